/*
 * The table's own section may have been merged into another, and its header lacks two addresses
 * that are needed. So the search starts at the runtime's `moduledata`, which points to all three.
 */
#include "object/go_table.h"

#include "object/dynamic.h"

#define MAGIC_1_18 0xfffffff0
#define MAGIC_1_20 0xfffffff1

/* Words of `moduledata`. */
enum {
    MODULE_HEADER = 0,
    MODULE_NAMES = 1,
    MODULE_TEXT = 22,
    MODULE_FUNCTION_DATA_1_18 = 38,
    MODULE_FUNCTION_DATA_1_20 = 40
};

/* Words of the header, after its first eight bytes. The last five are offsets of its parts. */
enum {
    HEADER_FUNCTION_COUNT = 0,
    HEADER_NAMES = 3,
    HEADER_UNIT_FILES,
    HEADER_PATHS,
    HEADER_VALUE_TABLES,
    HEADER_FUNCTIONS
};

/* Offsets in a function's record. Lists of further value tables and of data follow it. */
enum {
    RECORD_NAME = 4,
    RECORD_FILES = 20,
    RECORD_LINES = 24,
    RECORD_TABLE_COUNT = 28,
    RECORD_FIRST_UNIT_FILE = 32,
    RECORD_SIZE_1_18 = 40,
    RECORD_SIZE_1_20 = 44,
    TABLE_OF_INLINED_CALLS = 2,
    DATA_OF_INLINED_CALLS = 3
};

bool go_table_is_expected(const ElfFile *file)
{
    GElf_Shdr header;
    return elf_file_section(file, ".noptrdata", &header) ||
           elf_file_section(file, ".gopclntab", &header);
}

static ByteStream stream_at(ElfFile *file, uint64_t vaddr)
{
    size_t size;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &size, NULL);
    return (ByteStream){bytes, bytes ? bytes + size : NULL, .big_endian = file->big_endian};
}

/* In a PIE that lld linked, a pointer is 0 in the file, and its value is in a relocation. */
static void relocate(ElfFile *file, uint64_t start, GArray *words)
{
    uint64_t vaddr, size, width = file->word_size;
    if (!dynamic_vaddr(file, DT_RELA, &vaddr) || !dynamic_value(file, DT_RELASZ, &size))
        return;
    ByteStream rest = stream_at(file, vaddr);
    for (ByteStream list = stream_take(&rest, size); stream_left(&list);) {
        uint64_t index = (stream_number(&list, width) - start) / width;
        uint64_t addend = stream_peek(stream_take(&list, 2 * width), width, width);
        if (index < words->len)
            g_array_index(words, uint64_t, index) = addend;
    }
}

static GArray *read_words(ElfFile *file, const char *section)
{
    GArray *words = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    GElf_Shdr header;
    if (!elf_file_section(file, section, &header))
        return words;
    ByteStream rest = stream_at(file, header.sh_addr);
    for (ByteStream bytes = stream_take(&rest, header.sh_size); stream_left(&bytes);) {
        uint64_t word = stream_number(&bytes, file->word_size);
        g_array_append_val(words, word);
    }
    relocate(file, header.sh_addr, words);
    return words;
}

static uint64_t header_word(const ElfFile *file, ByteStream header, unsigned index)
{
    return stream_peek(header, 8 + index * file->word_size, file->word_size);
}

static bool read_module(ElfFile *file, const uint64_t *module, GoTable *table)
{
    uint64_t header_size = module[MODULE_NAMES] - module[MODULE_HEADER];
    if (!header_size || header_size > UINT8_MAX) /* which rules out most words quickly */
        return false;
    ByteStream header = stream_at(file, module[MODULE_HEADER]);
    uint64_t magic = stream_peek(header, 0, 4);
    if ((magic != MAGIC_1_18 && magic != MAGIC_1_20) ||
        header_word(file, header, HEADER_NAMES) != header_size)
        return false;
    *table = (GoTable){
        .function_count = header_word(file, header, HEADER_FUNCTION_COUNT),
        .text_start = module[MODULE_TEXT],
        .address_step = stream_peek(header, 6, 1),
        .is_before_1_20 = magic == MAGIC_1_18,
        .names = stream_from(header, header_size),
        .unit_files = stream_from(header, header_word(file, header, HEADER_UNIT_FILES)),
        .paths = stream_from(header, header_word(file, header, HEADER_PATHS)),
        .value_tables = stream_from(header, header_word(file, header, HEADER_VALUE_TABLES)),
        .functions = stream_from(header, header_word(file, header, HEADER_FUNCTIONS)),
        .function_data = stream_at(
            file,
            module[magic == MAGIC_1_18 ? MODULE_FUNCTION_DATA_1_18 : MODULE_FUNCTION_DATA_1_20])};
    return table->function_count < stream_left(&table->functions) / 8;
}

bool go_table_open(ElfFile *file, GoTable *table)
{
    static const char *const homes[] = {".go.module", ".noptrdata"};
    for (size_t home = 0; home < G_N_ELEMENTS(homes); home++) {
        g_autoptr(GArray) words = read_words(file, homes[home]);
        for (guint i = 0; i + MODULE_FUNCTION_DATA_1_20 < words->len; i++)
            if (read_module(file, &g_array_index(words, uint64_t, i), table))
                return true;
    }
    return false;
}

/* `functions` starts with pairs of offsets: of a function's code, and of its record. */
static uint64_t start_of(const GoTable *table, uint64_t index)
{
    return table->text_start + stream_peek(table->functions, 8 * index, 4);
}

GoFunction go_table_function(const GoTable *table, uint64_t index)
{
    ByteStream record =
        stream_from(table->functions, stream_peek(table->functions, 8 * index + 4, 4));
    GoFunction function = {.start = start_of(table, index),
                           .end = start_of(table, index + 1),
                           .name =
                               stream_string_at(table->names, stream_peek(record, RECORD_NAME, 4)),
                           .files = stream_peek(record, RECORD_FILES, 4),
                           .lines = stream_peek(record, RECORD_LINES, 4),
                           .first_unit_file = stream_peek(record, RECORD_FIRST_UNIT_FILE, 4)};
    uint64_t size = table->is_before_1_20 ? RECORD_SIZE_1_18 : RECORD_SIZE_1_20;
    uint64_t table_count = stream_peek(record, RECORD_TABLE_COUNT, 4);
    uint64_t data_count = stream_peek(record, size - 1, 1);
    if (table_count > TABLE_OF_INLINED_CALLS && data_count > DATA_OF_INLINED_CALLS) {
        function.inlined_calls = stream_peek(record, size + 4UL * TABLE_OF_INLINED_CALLS, 4);
        function.call_list =
            stream_from(table->function_data,
                        stream_peek(record, size + 4 * (table_count + DATA_OF_INLINED_CALLS), 4));
    }
    return function;
}

uint64_t go_table_find(const GoTable *table, uint64_t vaddr)
{
    uint64_t low = 0, high = table->function_count + 1;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (start_of(table, middle) <= vaddr)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? low - 1 : table->function_count;
}
