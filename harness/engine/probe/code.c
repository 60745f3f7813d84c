#include "engine/probe/code.h"

#include "engine/probe/channel.h"
#include "engine/probe/module.h"
#include "engine/probe/platform.h"

/* A file, kept after dlclose so that its functions are the same ones if it comes back. */
typedef struct {
    const ObjectTable *table;
    const Function **functions; /* by range; each made when it is first needed */
} Object;

typedef struct {
    uint64_t start, end, bias;
    const Object *object;
} Region;

static struct {
    Graph *graph;
    uintptr_t memory;
    Map objects;     /* by the offset of the table */
    Region *regions; /* in order, and apart */
    size_t count, capacity;
    bool has_entered;
} code;

Graph *code_start(uintptr_t memory, bool threads_run_in_parallel)
{
    module_start();
    code.memory = memory;
    code.graph = graph_new(&channel_memory, &channel_process()->record,
                           threads_run_in_parallel ? channel_store()->fixed_room : 0);
    code.graph->has_toggles = channel_has(SETTING_HAS_TOGGLES);
    code.graph->collects_at_start = !channel_has(SETTING_START_UNCOLLECTED);
    return code.graph;
}

/* The index of the first region that ends after `address`. */
static size_t index_after(uint64_t address)
{
    size_t low = 0, high = code.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (code.regions[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const Region *region_at(uint64_t address)
{
    size_t index = index_after(address);
    return index < code.count && code.regions[index].start <= address ? &code.regions[index] : NULL;
}

static void insert(Region region)
{
    if (code.count == code.capacity) {
        code.capacity = 2 * code.count + 16;
        code.regions = memory_grow(&channel_memory, code.regions, code.count * sizeof(Region),
                                   code.capacity * sizeof(Region));
    }
    size_t index = index_after(region.start);
    __builtin_memmove(&code.regions[index + 1], &code.regions[index],
                      (code.count++ - index) * sizeof(Region));
    code.regions[index] = region;
}

bool code_unmapped(uint64_t address, uint64_t length)
{
    uint64_t end = length > UINT64_MAX - address ? UINT64_MAX : address + length;
    bool removed = false;
    for (size_t index; length && (index = index_after(address)) < code.count &&
                       code.regions[index].start < end;) {
        Region old = code.regions[index];
        __builtin_memmove(&code.regions[index], &code.regions[index + 1],
                          (--code.count - index) * sizeof(Region));
        if (old.start < address)
            insert((Region){old.start, address, old.bias, old.object});
        if (old.end > end)
            insert((Region){end, old.end, old.bias, old.object});
        removed = true;
    }
    if (removed)
        module_unmapped(address, end - address);
    return removed;
}

bool code_is_mapped(uint64_t address)
{
    return region_at(address) != NULL;
}

/* `name`, of PROTOCOL_TEXT bytes, gets the name by which the command knows it. */
static const Object *find_object(const CodeMapping *mapping, char *name)
{
    Extent extent =
        channel_ask((Asked){ASK_OBJECT, .number = mapping->is_first, .address = mapping->inode,
                            .text = mapping->path, .descriptor = mapping->descriptor});
    copy_text(name, PROTOCOL_TEXT, 0, channel_process()->question.text);
    Object *object = map_get(&code.objects, extent.offset);
    if (object || !extent.size)
        return object;
    const ObjectTable *table = platform_map(extent, false);
    if (!table) {
        channel_memory.stop(LIMIT_SHARED_MEMORY);
        return NULL;
    }
    object = platform_allocate(sizeof *object);
    *object = (Object){table, platform_allocate(table->range_count * sizeof(Function *))};
    map_put(&code.objects, &channel_memory, extent.offset, object);
    return object;
}

/*
 * The part of a segment that a mapping holds. Neighbouring segments can share a page of the file,
 * and then the mapping is of the one that it holds most of.
 */
static Region mapped_part(const Object *object, const CodeMapping *mapping)
{
    Region best = {0};
    for (uint32_t i = 0; i < object->table->segment_count; i++) {
        const SegmentRecord *segment = &table_segments(object->table)[i];
        uint64_t first = segment->file_offset, last = first + segment->file_size;
        first = first > mapping->file_offset ? first : mapping->file_offset;
        if (last > mapping->file_offset + mapping->length)
            last = mapping->file_offset + mapping->length;
        uint64_t start = mapping->address + (first - mapping->file_offset);
        uint64_t vaddr = segment->vaddr + (first - segment->file_offset);
        if (segment->is_code && last > first && last - first > best.end - best.start)
            best = (Region){start, start + (last - first), start - vaddr, object};
    }
    return best;
}

bool code_mapped(const CodeMapping *mapping)
{
    static char name[PROTOCOL_TEXT];
    const Object *object = find_object(mapping, name);
    Region region = object ? mapped_part(object, mapping) : (Region){0};
    const Region *known = region_at(region.start);
    if (!region.object || (known && known->object == object && known->bias == region.bias &&
                           known->end >= region.end))
        return false;
    code_unmapped(region.start, region.end - region.start);
    insert(region);
    module_mapped(object->table, name, region.start, region.end - region.start, region.bias,
                  (const void *)(code.memory + (uintptr_t)region.start));
    return true;
}

bool code_adopt(uint64_t address)
{
    size_t index = index_after(address);
    if (!index)
        return false;
    Region below = code.regions[index - 1];
    for (uint32_t i = 0; i < below.object->table->segment_count; i++) {
        const SegmentRecord *segment = &table_segments(below.object->table)[i];
        uint64_t start = below.bias + segment->vaddr, end = start + segment->memory_size;
        if (address < start || address >= end || start < below.end ||
            (index < code.count && end > code.regions[index].start))
            continue;
        insert((Region){start, end, below.bias, below.object});
        return true;
    }
    return false;
}

static uint32_t find_range(const ObjectTable *table, uint64_t vaddr)
{
    uint32_t low = 0, high = table->range_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (table_ranges(table)[middle].vaddr <= vaddr)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static CodePlace anonymous_place(uint64_t address)
{
    size_t index = index_after(address);
    return (CodePlace){.site.function = graph_function(code.graph, FUNCTION_ANONYMOUS),
                       .start = index ? code.regions[index - 1].end : 0,
                       .end = index < code.count ? code.regions[index].start : UINT64_MAX};
}

CodePlace code_find(uint64_t address)
{
    const Region *region = region_at(address);
    if (!region)
        return anonymous_place(address);
    const ObjectTable *table = region->object->table;
    uint64_t vaddr = address - region->bias, last = region->end - region->bias;
    uint32_t index = find_range(table, vaddr);
    const RangeRecord *range = &table_ranges(table)[index];
    const Function **function = &region->object->functions[index];
    if (!*function)
        *function =
            range->flags & RANGE_STUB
                ? graph_function(code.graph, FUNCTION_STUB)
                : graph_add_function(code.graph, (FunctionRecord){table->id, index},
                                     (range->flags & RANGE_TOGGLES ? TRAIT_TOGGLES : 0) |
                                         (range->flags & RANGE_COLD_PART ? TRAIT_COLD_PART : 0));
    if (index + 1 < table->range_count && range[1].vaddr < last)
        last = range[1].vaddr;
    uint64_t start = vaddr - range->vaddr > address - region->start ? region->start
                                                                    : region->bias + range->vaddr;
    return (CodePlace){{*function, vaddr == range->vaddr},
                       start,
                       region->bias + last,
                       region->bias,
                       (unsigned)range->flags};
}

void code_note_translation(CodePlace place)
{
    if (!(place.flags & RANGE_PROGRAM_ENTRY) || !place.site.is_entry || code.has_entered)
        return;
    code.has_entered = true;
    channel_ask((Asked){.topic = ASK_ENTRY});
}

bool code_has_entered(void)
{
    return code.has_entered;
}

static bool is_exit(uint64_t address)
{
    const Region *region = region_at(address);
    if (!region || channel_has(SETTING_IGNORE_EXITS))
        return false;
    const ObjectTable *table = region->object->table;
    for (uint32_t i = 0; i < table->exit_count; i++)
        if (table_exits(table)[i] == address - region->bias)
            return true;
    return module_is_exit(address);
}

Block code_block_model(CodePlace place, uint64_t address, const uint8_t *lengths, size_t count)
{
    Block block = {.address = address,
                   .end = address,
                   .function = place.site.function,
                   .is_entry = place.site.is_entry,
                   .record.vaddr = address - place.bias};
    uint8_t *taken = &block.record.instructions;
    do {
        block.record.lengths[*taken] = lengths[*taken];
        block.end += lengths[(*taken)++];
    } while (*taken < count && *taken < BLOCK_MAX_INSTRUCTIONS && block.end < place.end);
    block.is_exit = is_exit(block.end - lengths[*taken - 1]);
    return block;
}
