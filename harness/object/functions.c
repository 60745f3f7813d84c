#include "object/functions.h"

#include "object/address_sort.h"
#include "object/dynamic.h"
#include "object/quirks.h"
#include "object/symbols.h"

#include <inttypes.h>

/*
 * In a stripped file, a name with no size is given the code up to the next function only if that is
 * no more than a start-up routine could fill. Beyond that there are other, nameless functions.
 */
enum {
    REACH_IN_PROGRAM = 128,
    REACH_IN_LINKER = 512
};

/* Something that says where a function starts. At one address, the earlier kind wins. */
typedef enum {
    CLAIM_PLT,
    CLAIM_SYMBOL,
    CLAIM_RECORD,
    CLAIM_LABEL,
    CLAIM_SECTION,
    CLAIM_CALL
} ClaimKind;

typedef struct {
    uint64_t start, size; /* a size of 0 runs up to the next claim */
    const char *symbol;
    ClaimKind kind;
} Claim;

static void add_claim(GArray *claims, Claim claim)
{
    g_array_append_val(claims, claim);
}

/* Of aliases the shortest is the public one (puts, _IO_puts), as Valgrind also has it. */
static int compare_claims(const Claim *a, const Claim *b)
{
    if (a->kind != b->kind || !a->symbol)
        return (int)a->kind - (int)b->kind;
    size_t length_a = strcspn(a->symbol, "@"), length_b = strcspn(b->symbol, "@");
    if (length_a != length_b)
        return length_a < length_b ? -1 : 1;
    int versioned = (b->symbol[length_b] != '\0') - (a->symbol[length_a] != '\0');
    return versioned ? versioned : strcmp(a->symbol, b->symbol);
}

/* Leaves them in order, and one for each address. */
static void keep_best_claims(GArray *claims)
{
    address_sort(claims);
    Claim *all = (Claim *)claims->data;
    guint kept = 0;
    for (guint i = 0; i < claims->len; i++) {
        if (!kept || all[i].start != all[kept - 1].start)
            all[kept++] = all[i];
        else if (compare_claims(&all[i], &all[kept - 1]) < 0)
            all[kept - 1] = all[i];
    }
    g_array_set_size(claims, kept);
}

static void claim_records(const Functions *functions, GArray *claims)
{
    bool cover_several = quirks_of(functions->file)->add_records;
    for (guint i = 0; i < functions->records->len; i++) {
        const UnwindRecord *record = &g_array_index(functions->records, UnwindRecord, i);
        add_claim(claims,
                  (Claim){record->start, cover_several ? 0 : record->size, NULL, CLAIM_RECORD});
    }
}

static void add_call_targets(ElfFile *file, uint64_t vaddr, uint64_t size, GArray *targets)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &available, NULL);
    if (bytes)
        quirks_of(file)->add_call_targets((Text){bytes, vaddr, MIN(size, available)}, targets);
}

static void claim_call_targets(ElfFile *file, GArray *claims)
{
    if (!quirks_of(file)->add_call_targets || file->big_endian)
        return;
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    GElf_Shdr text, init;
    if (elf_file_section(file, ".text", &text)) {
        /* .init calls the function that follows _start. */
        bool init_leads = elf_file_section(file, ".init", &init) && init.sh_addr < text.sh_addr;
        uint64_t start = init_leads ? init.sh_addr : text.sh_addr;
        add_call_targets(file, start, text.sh_addr + text.sh_size - start, targets);
    } else {
        for (size_t i = 0; i < file->segment_count; i++)
            if (elf_file_is_code(file, &file->segments[i]))
                add_call_targets(file, file->segments[i].p_vaddr, UINT64_MAX, targets);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < targets->len; i++)
        if (g_hash_table_add(seen, &g_array_index(targets, uint64_t, i)))
            add_claim(claims, (Claim){g_array_index(targets, uint64_t, i), 0, NULL, CLAIM_CALL});
}

/* The size of the unwind record that describes just the function at `start`, or 0. */
static uint64_t recorded_size(const Functions *functions, uint64_t start)
{
    const UnwindRecord *record = unwind_find(functions->records, start);
    bool is_exact = record && record->start == start && !quirks_of(functions->file)->add_records;
    return is_exact ? record->size : 0;
}

static bool is_of_gnat(const char *symbol)
{
    return !g_str_has_prefix(symbol, "_Z") &&
           (g_str_equal(symbol, "adainit") || g_str_has_prefix(symbol, "__gnat_") ||
            strstr(symbol, "___elab"));
}

static void claim_symbols(Functions *functions, GArray *claims)
{
    uint64_t mode_bits = quirks_of(functions->file)->mode_bits;
    g_autoptr(GArray) list = symbols_list(symbols_of(functions->file));
    for (guint i = 0; i < list->len; i++) {
        const Symbol *symbol = &g_array_index(list, Symbol, i);
        bool function = symbol->type == STT_FUNC || symbol->type == STT_GNU_IFUNC;
        /* Hand-written code may leave the type out. */
        if (!function && (symbol->type != STT_NOTYPE || symbol->binding == STB_LOCAL))
            continue;
        uint64_t start = symbol->vaddr & ~mode_bits;
        add_claim(claims,
                  (Claim){start, symbol->size ? symbol->size : recorded_size(functions, start),
                          g_string_chunk_insert(functions->names, symbol->name),
                          function || symbol->size ? CLAIM_SYMBOL : CLAIM_LABEL});
        functions->has_ada = functions->has_ada || is_of_gnat(symbol->name);
    }
}

/* Returns whether there was a PLT among them. */
static bool claim_sections(const ElfFile *file, GArray *claims)
{
    bool has_plt = false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        const char *name = elf_file_section_name(file, section, &header);
        if (!(header.sh_flags & SHF_EXECINSTR) || !header.sh_size)
            continue;
        bool plt = g_str_equal(name, ".plt") || g_str_has_prefix(name, ".plt.") ||
                   g_str_equal(name, ".iplt") || g_str_equal(name, ".glink");
        add_claim(claims, plt ? (Claim){header.sh_addr, header.sh_size, NULL, CLAIM_PLT}
                              : (Claim){header.sh_addr, 0, NULL, CLAIM_SECTION});
        has_plt |= plt;
    }
    return has_plt;
}

static void add_range(GArray *ranges, uint64_t start, const Claim *claim)
{
    FunctionRange range = {start, UINT64_MAX, claim ? claim->symbol : NULL,
                           claim && claim->kind == CLAIM_PLT};
    FunctionRange *last = &g_array_index(ranges, FunctionRange, ranges->len - 1);
    if (last->start == start) {
        *last = range;
    } else {
        last->end = start;
        g_array_append_val(ranges, range);
    }
}

static void divide(GArray *ranges, const GArray *claims)
{
    g_array_append_val(ranges, (FunctionRange){.end = UINT64_MAX});
    const Claim *current = NULL;
    for (guint i = 0; i <= claims->len; i++) {
        const Claim *claim = i < claims->len ? &g_array_index(claims, Claim, i) : NULL;
        if (current && claim && claim->start - current->start < current->size) {
            /* Inside a function a symbol is a second entry, and only it or a PLT starts another. */
            if (claim->kind > CLAIM_SYMBOL || current->kind == CLAIM_PLT)
                continue;
        } else if (current && current->size && current->start + current->size > current->start) {
            add_range(ranges, current->start + current->size, NULL);
        }
        if (claim)
            add_range(ranges, claim->start, claim);
        current = claim;
    }
}

/* Returns whether the machine has a way to find a PLT that no section marks, and found one. */
static bool claim_unmarked_plt(ElfFile *file, GArray *claims)
{
    const Quirks *quirks = quirks_of(file);
    Span plt = quirks->find_plt ? quirks->find_plt(file) : (Span){0};
    if (plt.size)
        add_claim(claims, (Claim){plt.start, plt.size, NULL, CLAIM_PLT});
    return plt.size;
}

/* With no section headers: a slot that is not yet bound points into the PLT. */
static void mark_plt_by_slot(Functions *functions)
{
    uint64_t slot, stub;
    if (!dynamic_plt_slot(functions->file, 0, &slot) ||
        !elf_file_word(functions->file, slot, &stub) || !stub)
        return;
    FunctionRange *range = (FunctionRange *)functions_find(functions, stub);
    range->is_plt = !range->symbol;
}

static void mark_stubs_by_name(Functions *functions)
{
    const Quirks *quirks = quirks_of(functions->file);
    for (guint i = 0; i < functions->ranges->len; i++) {
        FunctionRange *range = &g_array_index(functions->ranges, FunctionRange, i);
        range->is_plt |= range->symbol && quirks_names_stub(quirks, range->symbol);
    }
}

static GArray *read_records(ElfFile *file)
{
    const Quirks *quirks = quirks_of(file);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(UnwindRecord));
    if (quirks->add_records)
        quirks->add_records(file, own);
    return own->len ? g_steal_pointer(&own) : unwind_records(file);
}

uint64_t functions_entry_point(const ElfFile *file)
{
    return file->header.e_entry & ~quirks_of(file)->mode_bits;
}

static bool is_within_reach(const Functions *functions, uint64_t start, uint64_t end)
{
    bool is_linker = dynamic_role(functions->file) == ROLE_LINKER;
    return !symbols_of(functions->file)->is_stripped || recorded_size(functions, start) ||
           end - start <= (is_linker ? REACH_IN_LINKER : REACH_IN_PROGRAM);
}

static void drop_names_out_of_reach(Functions *functions, const GArray *claims)
{
    for (guint i = 0; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        if (!claim->symbol || claim->size)
            continue;
        FunctionRange *range = (FunctionRange *)functions_find(functions, claim->start);
        if (range->symbol == claim->symbol && !is_within_reach(functions, range->start, range->end))
            range->symbol = NULL;
    }
}

/* A linker's entry point has no unwind record, and at best a local label. */
static void name_entry_point(Functions *functions)
{
    uint64_t entry = functions_entry_point(functions->file);
    const FunctionRange *range = functions_find(functions, entry);
    if (!entry || entry == UINT64_MAX || dynamic_role(functions->file) == ROLE_LIBRARY ||
        range->symbol || range->is_plt)
        return;
    const char *name = is_within_reach(functions, entry, range->end) ? "_start" : NULL;
    functions_cut_out(functions->ranges, (FunctionRange){entry, range->end, name, false});
}

Functions *functions_new(ElfFile *file)
{
    Functions *functions = g_new0(Functions, 1);
    functions->file = file;
    functions->records = read_records(file);
    functions->ranges = g_array_new(FALSE, FALSE, sizeof(FunctionRange));
    functions->names = g_string_chunk_new(1 << 16);

    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    claim_records(functions, claims);
    claim_call_targets(file, claims);
    claim_symbols(functions, claims);
    bool has_plt = claim_sections(file, claims) || claim_unmarked_plt(file, claims);
    keep_best_claims(claims);
    divide(functions->ranges, claims);
    drop_names_out_of_reach(functions, claims);
    if (!has_plt)
        mark_plt_by_slot(functions);
    mark_stubs_by_name(functions);
    name_entry_point(functions);
    return functions;
}

void functions_free(Functions *functions)
{
    g_array_unref(functions->records);
    g_array_unref(functions->ranges);
    g_string_chunk_free(functions->names);
    g_free(functions);
}

static guint index_of(const GArray *ranges, uint64_t vaddr)
{
    guint low = 0, high = ranges->len;
    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(ranges, FunctionRange, middle).start <= vaddr)
            low = middle;
        else
            high = middle;
    }
    return low;
}

const FunctionRange *functions_find(const Functions *functions, uint64_t vaddr)
{
    return &g_array_index(functions->ranges, FunctionRange, index_of(functions->ranges, vaddr));
}

void functions_cut_out(GArray *ranges, FunctionRange range)
{
    guint first = index_of(ranges, range.start), last = index_of(ranges, range.end - 1);
    FunctionRange before = g_array_index(ranges, FunctionRange, first);
    FunctionRange after = {range.end, g_array_index(ranges, FunctionRange, last).end, NULL, false};
    before.end = range.start;
    g_array_remove_range(ranges, first, last - first + 1);
    if (after.start < after.end)
        g_array_insert_val(ranges, first, after);
    g_array_insert_val(ranges, first, range);
    if (before.start < before.end)
        g_array_insert_val(ranges, first, before);
}

uint64_t functions_landing_pad(const Functions *functions, uint64_t return_vaddr)
{
    const UnwindRecord *record = unwind_find(functions->records, return_vaddr - 1);
    return record ? unwind_landing_pad(functions->file, record, return_vaddr) : 0;
}

char *functions_name(const Functions *functions, const FunctionRange *range)
{
    if (range->symbol)
        return functions->has_ada ? symbols_ada_name(range->symbol) : g_strdup(range->symbol);
    g_autofree char *object = g_path_get_basename(functions->file->path);
    return g_strdup_printf("%s+0x%" PRIx64, object, range->start);
}
