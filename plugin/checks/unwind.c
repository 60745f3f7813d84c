/*
 * The table is a header and then pairs of signed 32-bit offsets from that header, sorted: the start
 * of a function, and its record. Linkers write no other form. The record has the function's length.
 */
#include "checks/unwind.h"

enum {
    HEADER_SIZE = 12,
    ENTRY_SIZE = 8,
    RECORD_START = 8, /* offsets in a record */
    RECORD_LENGTH = 12,
    RECORD_SIZE = 16,
    /* DWARF's encodings of pointers */
    UNSIGNED_32 = 0x03,
    SIZE_BITS = 0x07,
    SIGNED_32_FROM_TABLE = 0x3b
};

static uint32_t read_number(const struct unwind_table *table, const struct code *code,
                            size_t offset)
{
    return code_number(code, offset, 4, table->mapping->elf_data == 2);
}

static uint64_t read_address(const struct unwind_table *table, const struct code *code,
                             size_t offset, uint64_t base)
{
    return base + (uint64_t)(int64_t)(int32_t)read_number(table, code, offset);
}

static uint64_t entry_address(const struct unwind_table *table, size_t index, size_t within)
{
    return read_address(table, &table->header, HEADER_SIZE + index * ENTRY_SIZE + within,
                        table->header.address);
}

static const char *read_header(struct unwind_table *table)
{
    const struct rtldsig_mapping *mapping = table->mapping;
    uint64_t length = mapping->unwind_table_length;
    if (length < HEADER_SIZE || length > PTRDIFF_MAX)
        return "it has no index";
    const uint8_t *bytes = mapping->read(mapping->user, mapping->unwind_table, length);
    if (!bytes)
        return "it cannot be read";
    if (bytes[0] != 1 || (bytes[1] & SIZE_BITS) != UNSIGNED_32 || bytes[2] != UNSIGNED_32 ||
        bytes[3] != SIGNED_32_FROM_TABLE)
        return "its encoding is unknown";
    table->header = (struct code){bytes, (size_t)length, mapping->unwind_table};
    uint32_t count = read_number(table, &table->header, HEADER_SIZE - 4);
    if (count > (table->header.size - HEADER_SIZE) / ENTRY_SIZE)
        return "it is cut short";
    table->count = count;
    return NULL;
}

struct unwind_table rtldsig_unwind_open(const struct rtldsig_options *host,
                                        const struct rtldsig_mapping *mapping)
{
    struct unwind_table table = {.mapping = mapping};
    const char *fault = mapping->unwind_table ? read_header(&table) : NULL;
    if (fault)
        rtldsig_host_log(host, RTLDSIG_LOG_DETAIL, "%s: the unwind table is not used: %s",
                         mapping->path, fault);
    return table;
}

bool rtldsig_unwind_find(const struct unwind_table *table, uint64_t address,
                         struct unwind_record *record)
{
    size_t low = 0, high = table->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (entry_address(table, middle, 0) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return false;
    struct code raw = {.size = RECORD_SIZE, .address = entry_address(table, low - 1, 4)};
    raw.bytes = table->mapping->read(table->mapping->user, raw.address, raw.size);
    record->address = entry_address(table, low - 1, 0);
    /* The record repeats the start. If that agrees, it has the usual 32-bit encoding. */
    if (!raw.bytes ||
        read_address(table, &raw, RECORD_START, raw.address + RECORD_START) != record->address)
        return false;
    record->length = read_number(table, &raw, RECORD_LENGTH);
    /*
     * UINT32_MAX means a little-endian record with 64-bit fields: we read the start's upper half.
     */
    return record->length != UINT32_MAX && address - record->address < record->length;
}
