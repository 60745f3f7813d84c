#include "object/names.h"

#include <inttypes.h>

Names *names_new(ElfFile *file)
{
    Names *names = g_new(Names, 1);
    names->symbols = symbols_of(file);
    names->list = symbols_list(names->symbols);
    return names;
}

void names_free(Names *names)
{
    g_array_unref(names->list);
    g_free(names);
}

void names_add(Names *names, const char *name, uint64_t vaddr, uint64_t size)
{
    Symbol symbol = {name, vaddr, size, STT_FUNC, STB_LOCAL};
    g_array_append_val(names->list, symbol);
}

char *names_describe(void *user, uint64_t vaddr)
{
    const GArray *list = ((Names *)user)->list;
    for (guint i = 0; i < list->len; i++) {
        const Symbol *symbol = &g_array_index(list, Symbol, i);
        uint64_t offset = vaddr - symbol->vaddr;
        if ((symbol->type != STT_FUNC && symbol->type != STT_OBJECT) ||
            offset >= MAX(symbol->size, 1))
            continue;
        return offset ? g_strdup_printf("%s+0x%" PRIx64, symbol->name, offset)
                      : g_strdup(symbol->name);
    }
    return NULL;
}
