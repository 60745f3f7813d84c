#include "engine/qemu/guest.h"

#include "arch/decoder.h"
#include "object/maps.h"
#include "util/bytes.h"

#include <sys/uio.h>
#include <unistd.h>

enum {
    PAGE = 4096
};

static struct {
    const GuestAbi *abi;
    Graph *graph;
    Decoder *decoder;
    uintptr_t memory;
    bool has_run;
    GHashTable *pages_of_no_file; /* as they were since a file was last mapped */
} guest;

Graph *guest_start(const GuestAbi *abi, uintptr_t memory)
{
    guest.abi = abi;
    guest.decoder = decoder_new(abi->arch);
    guest.memory = memory;
    guest.pages_of_no_file = g_hash_table_new(NULL, NULL);
    return guest.graph = code_start(memory, true);
}

static const uint8_t *bytes_at(uint64_t address)
{
    return (const uint8_t *)(guest.memory + address);
}

void guest_mapped(uint64_t address, uint64_t length, bool is_code, int fd, uint64_t file_offset)
{
    code_unmapped(address, length);
    if (fd < 0)
        return;
    g_hash_table_remove_all(guest.pages_of_no_file);
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);
    g_autofree char *path = is_code ? g_file_read_link(link, NULL) : NULL;
    if (path)
        code_mapped(&(CodeMapping){address, length, file_offset, path, fd, false});
}

/* For what the emulator loaded itself, and for a file that became code after it was mapped. */
static void discover(uint64_t address)
{
    if (code_is_mapped(address) || code_adopt(address) ||
        !g_hash_table_add(guest.pages_of_no_file, GSIZE_TO_POINTER(address / PAGE)))
        return;
    g_autoptr(GArray) maps = maps_of_thread(gettid());
    const Mapping *mapping = maps ? maps_find(maps, guest.memory + address) : NULL;
    if (mapping && mapping->path[0] == '/')
        code_mapped(&(CodeMapping){mapping->start - guest.memory, mapping->end - mapping->start,
                                   mapping->file_offset, mapping->path, -1, !guest.has_run});
    guest.has_run = true;
}

static void describe_end(Block *block, uint64_t function_end)
{
    size_t length = block->record.lengths[block->record.instructions - 1];
    uint64_t address = block->end - length;
    Instruction last;
    if (!decoder_decode(guest.decoder, bytes_at(address), length, address, &last))
        return;
    bool direct = last.flow == FLOW_CALL || last.flow == FLOW_JUMP;
    bool reads_pc =
        last.flow == FLOW_CALL && last.target == block->end && block->end < function_end;
    block->flow = reads_pc ? FLOW_NEXT : last.flow;
    block->conditional = last.conditional;
    block->target = direct ? last.target : 0;
}

Described guest_describe(uint64_t address, const uint8_t *lengths, size_t count)
{
    discover(address);
    CodePlace place = code_find(address);
    code_note_translation(place);
    Block model = code_block_model(place, address, lengths, count);
    describe_end(&model, place.end);
    if (guest.abi->is_stub && guest.abi->is_stub(bytes_at(address), model.end - address,
                                                 place.flags & RANGE_NAMED ? "" : NULL))
        model.function = graph_function(guest.graph, FUNCTION_STUB);
    return (Described){graph_add_block(guest.graph, &model), place.flags};
}

bool guest_is_instruction(uint64_t address, size_t length)
{
    Instruction instruction;
    return decoder_decode(guest.decoder, bytes_at(address), length, address, &instruction);
}

bool guest_accesses_pointer(uint64_t address, size_t length, bool store, int64_t *offset)
{
    Instruction instruction;
    if (!decoder_decode(guest.decoder, bytes_at(address), length, address, &instruction))
        return false;
    Effects effects = decoder_effects(guest.decoder, &instruction);
    Place place = store ? effects.moves[0].to : effects.moves[0].from;
    *offset = place.offset;
    return place.in_memory && place.reg != guest.abi->sp;
}

static bool read_safely(uint64_t address, void *buffer, size_t size)
{
    return process_vm_readv(gettid(), &(struct iovec){buffer, size}, 1,
                            &(struct iovec){(void *)bytes_at(address), size}, 1,
                            0) == (ssize_t)size;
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
