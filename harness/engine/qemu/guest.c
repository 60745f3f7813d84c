#include "engine/qemu/guest.h"

#include "engine/probe/channel.h"
#include "object/maps.h"
#include "util/bytes.h"

#include <sys/uio.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    MARK_SIZE = 8,
    MOST_BEFORE_MARK = 96 /* from the store of a request's number */
};

static struct {
    const GuestAbi *abi;
    Graph *graph;
    Decoder *decoder, *other_decoder;
    uintptr_t memory;
    bool has_run;
    GHashTable *pages_of_no_file; /* emptied whenever a file is mapped */
    GHashTable *contexts;         /* Context, by address; emptied whenever code is unmapped */
} guest;

void guest_attach(const GuestAbi *abi, uintptr_t memory)
{
    guest.abi = abi;
    guest.memory = memory;
}

Graph *guest_start(void)
{
    guest.decoder = decoder_new(guest.abi->arch);
    guest.other_decoder = decoder_new(guest.abi->other_set);
    guest.pages_of_no_file = g_hash_table_new(NULL, NULL);
    guest.contexts = g_hash_table_new(NULL, NULL);
    return guest.graph = code_start(guest.memory, true);
}

bool guest_is_helper(uint64_t address)
{
    return guest.abi->helper_page && address >= guest.abi->helper_page;
}

static const uint8_t *bytes_at(uint64_t address)
{
    return (const uint8_t *)(guest.memory + address);
}

void guest_mapped(uint64_t address, uint64_t length, bool is_code, int fd, uint64_t file_offset)
{
    if (code_unmapped(address, length))
        g_hash_table_remove_all(guest.contexts);
    if (fd < 0)
        return;
    g_hash_table_remove_all(guest.pages_of_no_file);
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);
    g_autofree char *path = is_code ? g_file_read_link(link, NULL) : NULL;
    if (is_code)
        code_mapped(
            &(CodeMapping){address, length, file_offset, path ? path : "", fd, .is_first = false});
}

/* Not gettid: in a new PID namespace, /proc may still be the outer one's, with other numbers. */
static pid_t thread_in_proc(void)
{
    g_autofree char *link = g_file_read_link("/proc/thread-self", NULL); /* "PID/task/TID" */
    return link ? (pid_t)g_ascii_strtoll(strrchr(link, '/') + 1, NULL, 10) : 0;
}

/* After a chroot the process may have no /proc, but the command has. */
static void discover_through_command(uint64_t address)
{
    Extent extent =
        channel_ask((Asked){ASK_MAPPING, .address = guest.memory + address, .descriptor = -1});
    const Question *answer = &channel_process()->question;
    if (extent.size && answer->number & MAPPING_FILE)
        code_mapped(&(CodeMapping){extent.offset - guest.memory, extent.size, answer->address, "",
                                   -1, .is_first = !guest.has_run});
}

/*
 * Finds the file behind code whose mmap we did not see: the program and its linker, which QEMU
 * loads itself, or a file that mprotect made executable.
 */
static void discover(uint64_t address)
{
    if (code_is_mapped(address) || code_adopt(address) ||
        !g_hash_table_add(guest.pages_of_no_file, GSIZE_TO_POINTER(address / PAGE)))
        return;
    g_autoptr(GArray) maps = maps_of_thread(thread_in_proc());
    const Mapping *mapping = maps ? maps_find(maps, guest.memory + address) : NULL;
    if (!maps)
        discover_through_command(address);
    else if (mapping && mapping->path[0] == '/')
        code_mapped(&(CodeMapping){mapping->start - guest.memory, mapping->end - mapping->start,
                                   mapping->file_offset, mapping->path, -1, !guest.has_run,
                                   mapping->inode});
    guest.has_run = true;
}

/* Around code from no file, such as a JIT's, memory may be unmapped, so only the block is read. */
static GuestBlock block_to_read(const Block *model, CodePlace place)
{
    size_t size = model->end - model->address;
    bool is_in_file = code_is_mapped(model->address);
    return (GuestBlock){.address = model->address,
                        .bytes = bytes_at(model->address),
                        .lengths = model->record.lengths,
                        .size = size,
                        .count = model->record.instructions,
                        .before = is_in_file ? model->address - place.start : 0,
                        .after = is_in_file ? MAX(size, place.end - model->address) : size,
                        .ends_function = model->end >= place.end,
                        .is_named = place.flags & RANGE_NAMED,
                        .context = GPOINTER_TO_UINT(
                            g_hash_table_lookup(guest.contexts, GSIZE_TO_POINTER(model->address))),
                        .decoder = guest.decoder,
                        .other_decoder = guest.other_decoder,
                        .is_code = code_is_mapped};
}

static void remember_context(uint64_t address, Context context)
{
    if (address && context)
        g_hash_table_insert(guest.contexts, GSIZE_TO_POINTER(address), GUINT_TO_POINTER(context));
}

static uint64_t find_request(const GuestBlock *block, const BlockReading *reading)
{
    size_t size = block->size;
    if (reading->flow == FLOW_NEXT)
        size = MIN(size + MOST_BEFORE_MARK, block->after);
    const uint8_t *mark =
        memmem(block->bytes, size, guest.abi->request_marks[reading->uses_other_set], MARK_SIZE);
    return mark ? block->address + (uint64_t)(mark - block->bytes) : 0;
}

Described guest_describe(uint64_t address, const uint8_t *lengths, size_t count)
{
    bool is_helper = guest_is_helper(address);
    if (!is_helper)
        discover(address);
    CodePlace place = code_find(address);
    code_note_translation(place);
    Block model = code_block_model(place, address, lengths, count);
    GuestBlock block = block_to_read(&model, place);
    BlockReading reading = is_helper ? (BlockReading){.flow = FLOW_RETURN, .is_stub = true}
                                     : guest_abi_read_block(guest.abi, &block);
    if (!block.ends_function)
        remember_context(model.end, reading.at_end);
    remember_context(reading.target, reading.at_target);
    model.flow = reading.flow;
    model.conditional = reading.conditional;
    model.target = reading.target;
    model.is_entry |= reading.is_second_entry;
    if (reading.is_stub)
        model.function = graph_function(guest.graph, FUNCTION_STUB);
    return (Described){graph_add_block(guest.graph, &model), place.flags, reading.uses_other_set,
                       is_helper ? 0 : find_request(&block, &reading)};
}

static bool read_safely(uint64_t address, void *buffer, size_t size)
{
    return process_vm_readv(gettid(), &(struct iovec){buffer, size}, 1,
                            &(struct iovec){(void *)bytes_at(address), size}, 1,
                            0) == (ssize_t)size;
}

void guest_forget_last_instruction(void)
{
    ProcessHeader *process = channel_process();
    memset(process->undecoded, 0, sizeof process->undecoded);
}

/* On x86 QEMU stops reading at the byte that it does not know, so the length is no guide. */
void guest_note_last_instruction(const Described *described)
{
    const Block *block = described->block;
    ProcessHeader *process = channel_process();
    guest_forget_last_instruction();
    if (block->flow != FLOW_NEXT)
        return;
    size_t length = block->record.lengths[block->record.instructions - 1];
    uint64_t address = block->end - length;
    if (!read_safely(address, process->undecoded, sizeof process->undecoded))
        memcpy(process->undecoded, bytes_at(address), MIN(length, sizeof process->undecoded));
    g_strlcpy(process->undecoded_arch,
              described->uses_other_set ? guest.abi->other_set : guest.abi->arch,
              sizeof process->undecoded_arch);
}

Repeat guest_read_repeat(uint64_t address, size_t length)
{
    return guest.abi->read_repeat && !guest_is_helper(address)
               ? guest.abi->read_repeat(bytes_at(address), length)
               : (Repeat){0};
}

bool guest_is_instruction(uint64_t address, size_t length)
{
    Instruction instruction;
    return decoder_decode(guest.decoder, bytes_at(address), length, address, &instruction);
}

bool guest_accesses_pointer(const Described *block, uint64_t address, size_t length, bool store,
                            int64_t *offset)
{
    Decoder *decoder = block->uses_other_set ? guest.other_decoder : guest.decoder;
    Instruction instruction;
    return decoder_decode(decoder, bytes_at(address), length, address, &instruction) &&
           guest_abi_accesses_pointer(guest.abi, decoder, &instruction, store, offset);
}

bool guest_read_word(uint64_t address, uint64_t *word)
{
    uint8_t bytes[sizeof *word];
    if (!read_safely(address, bytes, guest.abi->word_size))
        return false;
    *word = bytes_read(bytes, guest.abi->word_size, guest.abi->big_endian);
    return true;
}

char *guest_read_string(uint64_t address)
{
    g_autoptr(GString) text = g_string_new(NULL);
    char page[PAGE];
    for (size_t size; size = PAGE - address % PAGE, read_safely(address, page, size);
         address += size) {
        size_t length = strnlen(page, size);
        g_string_append_len(text, page, (gssize)length);
        if (length < size)
            return g_string_free(g_steal_pointer(&text), FALSE);
    }
    return NULL;
}

char **guest_read_strings(uint64_t address)
{
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();
    for (uint64_t pointer; address; address += guest.abi->word_size) {
        if (!guest_read_word(address, &pointer))
            return NULL;
        if (!pointer)
            break;
        g_autofree char *string = guest_read_string(pointer);
        if (!string)
            return NULL;
        g_strv_builder_add(strings, string);
    }
    return g_strv_builder_end(strings);
}

uint64_t guest_read_accessed(uint64_t address, size_t size)
{
    return bytes_read(bytes_at(address), size, guest.abi->big_endian);
}

bool guest_read_stored_word(uint64_t address, uint64_t *word)
{
    if (address % guest.abi->word_size) /* so it stays within the page */
        return false;
    *word = guest_read_accessed(address, guest.abi->word_size);
    return true;
}
