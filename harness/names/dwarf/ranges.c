#include "names/dwarf/ranges.h"

#include <dwarf.h>

typedef struct {
    const Unit *unit;
    GArray *intervals;
    uint32_t value;
} Collector;

static void collect(const Collector *collector, uint64_t start, uint64_t end)
{
    if (start >= collector->unit->file->code_start)
        intervals_add(collector->intervals, start, end, collector->value);
}

/* A linker may give dropped code the base -1, and what is counted from that wraps around. */
static void collect_from_base(const Collector *collector, uint64_t base, uint64_t start,
                              uint64_t end)
{
    if (base + start >= base)
        collect(collector, base + start, base + end);
}

static uint64_t base_address(const Unit *unit)
{
    return (unit->skeleton ? unit->skeleton : unit)->base_address;
}

/* Before DWARF 5: pairs of addresses, which stay in the object even for a split unit. */
static bool read_pairs(const Collector *collector, uint64_t offset)
{
    const Unit *unit = collector->unit, *skeleton = unit->skeleton;
    ByteStream list = stream_from(unit_section(skeleton ? skeleton : unit, DEBUG_RANGES),
                                  offset + (skeleton ? skeleton->split_range_base : 0));
    unsigned width = unit->format.address_size;
    for (uint64_t base = base_address(unit);;) {
        uint64_t start = stream_number(&list, width), end = stream_number(&list, width);
        if (!start && !end)
            return !list.failed;
        if (start == (width == 4 ? UINT32_MAX : UINT64_MAX))
            base = end;
        else
            collect_from_base(collector, base, start, end);
    }
}

static uint64_t read_address(const Unit *unit, ByteStream *list, bool is_index)
{
    return value_address(unit,
                         value_read(list, unit->format, is_index ? DW_FORM_addrx : DW_FORM_addr));
}

static bool read_list(const Collector *collector, DwarfValue place)
{
    const Unit *unit = collector->unit;
    ByteStream section = unit_section(unit, DEBUG_RNGLISTS);
    uint64_t offset = place.number, width = unit->format.offset_size;
    if (place.form == DW_FORM_rnglistx)
        offset = unit->range_list_base +
                 stream_peek(section, unit->range_list_base + place.number * width, width);
    ByteStream list = stream_from(section, offset);
    for (uint64_t base = base_address(unit), start;;) {
        unsigned kind = stream_number(&list, 1);
        switch (kind) {
        case DW_RLE_base_addressx:
        case DW_RLE_base_address:
            base = read_address(unit, &list, kind == DW_RLE_base_addressx);
            break;
        case DW_RLE_offset_pair:
            start = stream_uleb(&list);
            collect_from_base(collector, base, start, stream_uleb(&list));
            break;
        case DW_RLE_startx_endx:
        case DW_RLE_start_end:
            start = read_address(unit, &list, kind == DW_RLE_startx_endx);
            collect(collector, start, read_address(unit, &list, kind == DW_RLE_startx_endx));
            break;
        case DW_RLE_startx_length:
        case DW_RLE_start_length:
            start = read_address(unit, &list, kind == DW_RLE_startx_length);
            collect(collector, start, start + stream_uleb(&list));
            break;
        default:
            return kind == DW_RLE_end_of_list && !list.failed;
        }
    }
}

void ranges_add(EntryRef ref, GArray *intervals, uint32_t value)
{
    Collector collector = {ref.unit, intervals, value};
    DwarfEntry entry;
    if (!entry_read(ref, &entry))
        return;
    DwarfValue ranges = entry.values[AT_RANGES], high = entry.values[AT_HIGH_PC];
    if (!ranges.form) {
        uint64_t start = value_address(ref.unit, entry.values[AT_LOW_PC]);
        uint64_t end = value_address(ref.unit, high);
        collect(&collector, start, end ? end : start + high.number); /* an address, or a length */
    } else if (ref.unit->format.version < 5) {
        if (!read_pairs(&collector, ranges.number))
            unit_warn_of_damage(ref.unit, ".debug_ranges");
    } else if (!read_list(&collector, ranges)) {
        unit_warn_of_damage(ref.unit, ".debug_rnglists");
    }
}
