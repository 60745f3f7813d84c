#include "locate/slots.h"

#include "arch/architecture.h"
#include "locate/addresses.h"
#include "object/dynamic.h"

static bool read_slot(ElfFile *file, ResolverSlot slot, uint64_t *address)
{
    uint64_t table;
    return dynamic_vaddr(file, slot.tag, &table) &&
           elf_file_word(file, table + slot.index * file->word_size, address);
}

GArray *slots_active_resolvers(const Space *space, const char *arch)
{
    const Architecture *architecture = architecture_find(arch);
    GArray *addresses = addresses_new();
    for (guint i = 0; architecture && i < space->objects->len; i++) {
        uint64_t address;
        if (read_slot(space->objects->pdata[i], architecture->resolver_slot, &address) &&
            !addresses_hold(addresses, address) && space_object_at(space, address) == space->linker)
            g_array_append_val(addresses, address);
    }
    return addresses;
}
