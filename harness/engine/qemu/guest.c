#include "engine/qemu/guest.h"

#include "engine/qemu/record_writer.h"
#include "locate/scan.h"
#include "object/functions.h"
#include "object/maps.h"
#include "report/counters.h"
#include "report/scan.h"
#include "util/bytes.h"
#include "util/text.h"

#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

/* A file, kept after dlclose so that its functions are the same ones if it comes back. */
typedef struct {
    Functions *ranges;
    GHashTable *functions; /* ELF address of its start -> Function */
    uint32_t path, build_id;
} Library;

/* A range of code in the guest. */
typedef struct {
    uint64_t start, end, bias;
    Library *library; /* NULL for code that comes from no file */
} Region;

struct Guest {
    const GuestAbi *abi;
    Session *session;
    Graph *graph;
    Decoder *decoder;
    uintptr_t memory;
    bool follow_exits;
    GHashTable *libraries; /* by file identity */
    GArray *regions;
    const Function *anonymous;
    GHashTable *unreadable; /* the paths that were warned of */
};

static uint32_t add_string(const Guest *guest, const char *text)
{
    return text ? record_add_text(guest->graph->record, text, strlen(text)) : 0;
}

Guest *guest_new(const GuestAbi *abi, Session *session, Graph *graph, uintptr_t memory,
                 bool follow_exits)
{
    Guest *guest = g_new(Guest, 1);
    *guest = (Guest){abi,
                     session,
                     graph,
                     decoder_new(abi->arch),
                     memory,
                     follow_exits,
                     g_hash_table_new(g_str_hash, g_str_equal),
                     g_array_new(FALSE, FALSE, sizeof(Region)),
                     NULL,
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    guest->anonymous =
        graph_add_function(graph, &(FunctionRecord){.name = add_string(guest, "(anonymous code)")});
    return guest;
}

static const uint8_t *bytes_at(const Guest *guest, uint64_t address)
{
    return (const uint8_t *)(guest->memory + address);
}

static Library *find_library(Guest *guest, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return NULL;
    g_autofree char *identity =
        g_strdup_printf("%ju %jd.%ld %s", (uintmax_t)status.st_ino, (intmax_t)status.st_mtim.tv_sec,
                        status.st_mtim.tv_nsec, path);
    Library *library = g_hash_table_lookup(guest->libraries, identity);
    ElfFile *file = library ? NULL : elf_file_open(path, NULL);
    if (!file)
        return library;
    g_autofree char *build_id = elf_file_build_id(file);
    library = g_new(Library, 1);
    *library = (Library){functions_new(file), g_hash_table_new(NULL, NULL), add_string(guest, path),
                         add_string(guest, build_id)};
    g_hash_table_insert(guest->libraries, g_steal_pointer(&identity), library);
    return library;
}

static void publish_stats(const Guest *guest)
{
    if (!guest->session->options.show_counters)
        return;
    RecordHeader *header = &guest->graph->record->header;
    g_autoptr(GString) text = counters_format(guest->session->api, guest->session->context);
    g_strlcpy(header->stats, text->str, sizeof header->stats);
}

/* The first code to run is the interpreter's, or that of a static program. */
static void announce(Guest *guest, const Region *region)
{
    ElfFile *file = region->library->ranges->file;
    g_autoptr(GError) error = NULL;
    file->bias = region->bias;
    if (guest->regions->len == 0) {
        g_autoptr(Scan) scan = scan_object(guest->session, file, &error);
        if (scan)
            report_scan_messages(scan);
    } else {
        session_map(guest->session, file, RTLDSIG_INTERPRETER_UNKNOWN, 0, &error);
    }
    if (error)
        text_message("warning: %s", error->message);
    publish_stats(guest);
}

/* In an object that is already known. PowerPC's older PLT is code that the file has no bytes for.
 */
static bool find_other_segment(const Guest *guest, uint64_t address, Region *found)
{
    for (guint r = 0; r < guest->regions->len; r++) {
        Region known = g_array_index(guest->regions, Region, r);
        const ElfFile *file = known.library ? known.library->ranges->file : NULL;
        for (size_t i = 0; file && i < file->segment_count; i++) {
            const GElf_Phdr *segment = &file->segments[i];
            uint64_t start = known.bias + segment->p_vaddr;
            *found = (Region){start, start + segment->p_memsz, known.bias, known.library};
            if (segment->p_type == PT_LOAD && segment->p_flags & PF_W &&
                address - start < segment->p_memsz)
                return true;
        }
    }
    return false;
}

static void warn_unreadable(Guest *guest, const char *what)
{
    if (g_hash_table_add(guest->unreadable, g_strdup(what)))
        text_message("warning: cannot read %s; code there counts as one function, (anonymous code)",
                     what);
}

/* The emulator merges mappings and drops their rights, so the range comes from the program header.
 */
static Region discover(Guest *guest, uint64_t address)
{
    Region found;
    if (find_other_segment(guest, address, &found))
        return found;
    g_autoptr(GArray) maps = maps_of_thread(gettid());
    const Mapping *mapping = maps_find(maps, guest->memory + address);
    Library *library =
        mapping && mapping->path[0] == '/' ? find_library(guest, mapping->path) : NULL;
    uint64_t offset = mapping ? guest->memory + address - mapping->start + mapping->file_offset : 0;
    const ElfFile *file = library ? library->ranges->file : NULL;
    for (size_t i = 0; file && i < file->segment_count; i++) {
        const GElf_Phdr *segment = &file->segments[i];
        if (segment->p_type != PT_LOAD || offset - segment->p_offset >= segment->p_filesz)
            continue;
        uint64_t start = address - (offset - segment->p_offset);
        Region region = {start, start + segment->p_filesz, start - segment->p_vaddr, library};
        announce(guest, &region);
        return region;
    }
    if (!mapping || (mapping->path[0] == '/' && !library))
        warn_unreadable(guest, mapping ? mapping->path : "the process's own mappings");
    /* Only this page, since a merged mapping may hold a file's code as well. */
    uint64_t page = address & ~(uint64_t)0xfff;
    return (Region){page, page + 0x1000, 0, NULL};
}

static Region find_region(Guest *guest, uint64_t address)
{
    for (guint i = 0; i < guest->regions->len; i++) {
        Region region = g_array_index(guest->regions, Region, i);
        if (address >= region.start && address < region.end)
            return region;
    }
    Region region = discover(guest, address);
    g_array_append_val(guest->regions, region);
    return region;
}

void guest_unmap(Guest *guest, uint64_t address, uint64_t length)
{
    for (guint i = guest->regions->len; i-- > 0;) {
        Region region = g_array_index(guest->regions, Region, i);
        if (region.end <= address || (region.start > address && region.start - address >= length))
            continue;
        g_array_remove_index(guest->regions, i);
        if (!region.library)
            continue;
        guest->session->api->unmapped(guest->session->context, region.start,
                                      region.end - region.start);
        publish_stats(guest);
    }
}

static uint64_t landing_pad(const Function *function, uint64_t return_vaddr)
{
    const Functions *ranges = function->owner;
    const UnwindRecord *record = unwind_find(ranges->records, return_vaddr - 1);
    return record ? unwind_landing_pad(ranges->file, record, return_vaddr) : 0;
}

static const Function *find_function(const Guest *guest, const Library *library,
                                     const FunctionRange *range, bool is_trampoline)
{
    void *key = GSIZE_TO_POINTER(range->start);
    Function *function = g_hash_table_lookup(library->functions, key);
    if (function)
        return function;
    g_autofree char *name = functions_name(library->ranges, range);
    function = graph_add_function(
        guest->graph, &(FunctionRecord){range->start, add_string(guest, name), library->path,
                                        library->build_id, is_trampoline});
    function->landing_pad = landing_pad;
    function->owner = library->ranges;
    g_hash_table_insert(library->functions, key, function);
    return function;
}

/* These are libc's, under any of its aliases. */
static JumpRole jump_role(const char *symbol)
{
    if (!symbol || !strstr(symbol, "jmp"))
        return JUMP_ROLE_NONE;
    static const char *const setters[] = {"setjmp", "sigsetjmp", NULL};
    static const char *const jumpers[] = {"longjmp", "siglongjmp", "longjmp_chk", NULL};
    symbol += strspn(symbol, "_");
    g_autofree char *name = g_strndup(symbol, strcspn(symbol, "@"));
    return g_strv_contains(setters, name)   ? JUMP_ROLE_SETJMP
           : g_strv_contains(jumpers, name) ? JUMP_ROLE_LONGJMP
                                            : JUMP_ROLE_NONE;
}

static void describe_end(const Guest *guest, Block *block, size_t length, uint64_t function_end)
{
    uint64_t address = block->end - length;
    Instruction last;
    if (!decoder_decode(guest->decoder, bytes_at(guest, address), length, address, &last))
        return;
    bool direct = last.flow == FLOW_CALL || last.flow == FLOW_JUMP;
    bool reads_pc =
        last.flow == FLOW_CALL && last.target == block->end && block->end < function_end;
    block->flow = reads_pc ? FLOW_NEXT : last.flow;
    block->conditional = last.conditional;
    block->target = direct ? last.target : 0;
    const Session *session = guest->session;
    block->is_exit = guest->follow_exits && session->api->exit_kind_at(session->context, address);
}

Described guest_describe(Guest *guest, uint64_t address, const uint8_t *lengths, size_t count)
{
    Region region = find_region(guest, address);
    const Session *session = guest->session;
    const struct rtldsig_routine *routine =
        session->api->routine_containing(session->context, address);
    FunctionRange range = {.end = UINT64_MAX};
    if (routine)
        range = (FunctionRange){routine->vaddr, routine->vaddr + routine->length,
                                routine->pattern->symbol, false};
    else if (region.library)
        range = *functions_find(region.library->ranges, address - region.bias);

    Block block = {.address = address, .end = address, .bias = region.bias};
    do
        block.end += lengths[block.instructions++];
    while (block.instructions < MIN(count, TOKEN_MAX_INSTRUCTIONS) &&
           block.end - region.bias < range.end);
    describe_end(guest, &block, lengths[block.instructions - 1], range.end + region.bias);

    const GuestAbi *abi = guest->abi;
    if (range.is_plt ||
        (abi->is_stub && abi->is_stub(bytes_at(guest, address), block.end - address, range.symbol)))
        block.function = guest->graph->stub;
    else if (region.library)
        block.function = find_function(guest, region.library, &range, routine != NULL);
    else
        block.function = guest->anonymous;
    block.is_entry = address - region.bias == range.start;
    return (Described){graph_add_block(guest->graph, &block, lengths), jump_role(range.symbol)};
}

bool guest_is_instruction(Guest *guest, uint64_t address, size_t length)
{
    Instruction instruction;
    return decoder_decode(guest->decoder, bytes_at(guest, address), length, address, &instruction);
}

bool guest_accesses_pointer(Guest *guest, uint64_t address, size_t length, bool store,
                            int64_t *offset)
{
    Instruction instruction;
    if (!decoder_decode(guest->decoder, bytes_at(guest, address), length, address, &instruction))
        return false;
    Effects effects = decoder_effects(guest->decoder, &instruction);
    Place place = store ? effects.moves[0].to : effects.moves[0].from;
    *offset = place.offset;
    return place.in_memory && place.reg != guest->abi->sp;
}

bool guest_read_word(const Guest *guest, uint64_t address, uint64_t *word)
{
    uint8_t bytes[sizeof *word];
    size_t size = guest->abi->word_size;
    if (process_vm_readv(gettid(), &(struct iovec){bytes, size}, 1,
                         &(struct iovec){(void *)bytes_at(guest, address), size}, 1,
                         0) != (ssize_t)size)
        return false;
    *word = bytes_read(bytes, size, guest->abi->big_endian);
    return true;
}
