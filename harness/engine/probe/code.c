#include "engine/probe/code.h"

#include "engine/probe/channel.h"
#include "engine/probe/generated.h"
#include "engine/probe/module.h"
#include "engine/probe/platform.h"

enum {
    PAGE = 4096
};

/* A file, kept after dlclose so that its functions are the same ones if it comes back. */
typedef struct {
    const ObjectTable *table;
    const Function **functions; /* by range; each made when it is first needed */
} Object;

static struct {
    Graph *graph;
    uintptr_t memory;
    Map objects;     /* by the offset of the table */
    Regions regions; /* each holds an Object */
    Regions former;  /* where files' code was, since a program may put a copy of it there */
    bool has_entered;
    char name[PROTOCOL_TEXT]; /* of the object that was last asked about */
} code;

static void mark(uint32_t tally, uint32_t function, Trait trait)
{
    channel_ask((Asked){ASK_MARK, tally, function, .carried = (uint64_t[CARRIED_WORDS]){trait}});
}

Graph *code_start(uintptr_t memory, bool threads_run_in_parallel)
{
    module_start();
    code.memory = memory;
    code.graph = graph_new(&channel_memory, &channel_process()->record,
                           threads_run_in_parallel ? channel_store()->fixed_room : 0);
    code.graph->has_toggles = channel_has(SETTING_HAS_TOGGLES);
    code.graph->has_watches = channel_has(SETTING_HAS_WATCHES);
    code.graph->has_contexts = channel_has(SETTING_STACKS);
    if (code.graph->has_contexts || channel_store()->syscall_unit)
        code.graph->ledger_room =
            channel_store()->fixed_room / (RECORD_MAX_BLOCKS / LEDGER_MAX_ENTRIES);
    code.graph->hold = channel_hold;
    code.graph->mark = mark;
    code.graph->collects_at_start = !channel_has(SETTING_START_UNCOLLECTED);
    return code.graph;
}

static const Region *region_at(uint64_t address)
{
    return regions_at(&code.regions, address);
}

static const ObjectTable *table_of(const Region *region)
{
    return ((const Object *)region->content)->table;
}

const uint8_t *code_bytes_at(uint64_t address)
{
    return (const uint8_t *)(code.memory + (uintptr_t)address);
}

bool code_unmapped(uint64_t address, uint64_t length)
{
    uint64_t end = length > UINT64_MAX - address ? UINT64_MAX : address + length;
    bool held_file = regions_remove(&code.regions, address, end, &code.former);
    if (held_file)
        module_unmapped(address, end - address);
    return generated_forget(address, end) || held_file;
}

bool code_is_mapped(uint64_t address)
{
    return region_at(address) != NULL;
}

/* `name`, of PROTOCOL_TEXT bytes, gets the text of the answer. */
static Extent ask_about_bytes(Asked asked, MappedBytes bytes, char *name)
{
    platform_lock();
    channel_process()->question.mapped = bytes;
    Extent answer = channel_ask(asked);
    copy_text(name, PROTOCOL_TEXT, 0, channel_process()->question.text);
    platform_unlock();
    return answer;
}

/* `name`, of PROTOCOL_TEXT bytes, gets the name by which the command knows it. */
static Object *find_object(const CodeMapping *mapping, char *name)
{
    Extent extent =
        ask_about_bytes((Asked){ASK_OBJECT, .number = mapping->is_first, .address = mapping->inode,
                                .text = mapping->path, .descriptor = mapping->descriptor},
                        (MappedBytes){(uintptr_t)code_bytes_at(mapping->address), mapping->length,
                                      mapping->file_offset},
                        name);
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
static Region mapped_part(Object *object, const CodeMapping *mapping)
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

static void add_region(Region region, const char *name)
{
    code_unmapped(region.start, region.end - region.start);
    regions_remove(&code.former, region.start, region.end, NULL);
    regions_put(&code.regions, region);
    module_mapped(table_of(&region), name, region.start, region.end - region.start, region.bias,
                  code_bytes_at(region.start));
}

bool code_mapped(const CodeMapping *mapping)
{
    Object *object = find_object(mapping, code.name);
    Region region = object ? mapped_part(object, mapping) : (Region){0};
    const Region *known = region_at(region.start);
    if (!region.content || (known && known->content == object && known->bias == region.bias &&
                            known->end >= region.end))
        return false;
    add_region(region, code.name);
    return true;
}

bool code_adopt(uint64_t address)
{
    size_t index = regions_index_after(&code.regions, address);
    if (!index || regions_at(&code.former, address))
        return false;
    Region below = code.regions.items[index - 1], gap = regions_gap_at(&code.regions, address);
    for (uint32_t i = 0; i < table_of(&below)->segment_count; i++) {
        const SegmentRecord *segment = &table_segments(table_of(&below))[i];
        uint64_t start = below.bias + segment->vaddr, end = start + segment->memory_size;
        if (address < start || address >= end || start < gap.start || end > gap.end)
            continue;
        regions_put(&code.regions, (Region){start, end, below.bias, below.content});
        return true;
    }
    return false;
}

/* A program that moves its text to huge pages puts the same bytes back at the same addresses. */
static const Region *find_copy(uint64_t address)
{
    const Region *former = regions_at(&code.former, address);
    if (!former)
        return NULL;
    uint64_t size = former->end - former->start;
    Extent same = ask_about_bytes(
        (Asked){ASK_COPY, table_of(former)->id, address - former->bias, .descriptor = -1},
        (MappedBytes){(uintptr_t)code_bytes_at(former->start), size, former->start - former->bias},
        code.name);
    uint64_t start = former->bias + same.offset;
    if (same.size)
        add_region(region_within(*former, start, start + same.size), code.name);
    return region_at(address);
}

static uint32_t find_range(const ObjectTable *table, uint64_t vaddr)
{
    static uint32_t low; /* the same function is usually asked for many times over */
    uint32_t high = table->range_count;
    if (low + 1 < high && table_ranges(table)[low].vaddr <= vaddr &&
        vaddr < table_ranges(table)[low + 1].vaddr)
        return low;
    low = 0;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (table_ranges(table)[middle].vaddr <= vaddr)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static CodePlace generated_place(uint64_t address)
{
    return generated_find(code.graph, address, regions_gap_at(&code.regions, address));
}

CodePlace code_find(uint64_t address)
{
    const Region *region = region_at(address);
    if (!region && !(region = find_copy(address)))
        return generated_place(address);
    const ObjectTable *table = table_of(region);
    uint64_t vaddr = address - region->bias, last = region->end - region->bias;
    uint32_t index = find_range(table, vaddr);
    const RangeRecord *range = &table_ranges(table)[index];
    const Function **function = &((Object *)region->content)->functions[index];
    if (!*function)
        *function =
            range->flags & RANGE_STUB
                ? graph_function(code.graph, FUNCTION_STUB)
                : graph_add_function(code.graph, (FunctionRecord){table->id, index}, range->traits);
    if (index + 1 < table->range_count && range[1].vaddr < last)
        last = range[1].vaddr;
    uint64_t start = vaddr - range->vaddr > address - region->start ? region->start
                                                                    : region->bias + range->vaddr;
    return (CodePlace){
        {*function, vaddr == range->vaddr}, start, region->bias + last, region->bias, range->flags};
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
    const ObjectTable *table = table_of(region);
    for (uint32_t i = 0; i < table->exit_count; i++)
        if (table_exits(table)[i] == address - region->bias)
            return true;
    return module_is_exit(address);
}

static Block model_in(CodePlace place, uint64_t address, const uint8_t *lengths, size_t count)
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

Block code_block_model(CodePlace place, uint64_t address, const uint8_t *lengths, size_t count)
{
    Block block = model_in(place, address, lengths, count);
    const Function *function = block.function;
    if (function->id != FUNCTION_ANONYMOUS && function->record.object != GENERATED_OBJECT)
        return block;
    if (region_at(address)) /* the graph has no room for more functions */
        return block;
    /* What runs in this page is no copy of a file's code. */
    regions_remove(&code.former, address & -(uint64_t)PAGE, (address | (PAGE - 1)) + 1, NULL);
    generated_note_block(code.graph, address, code_bytes_at(address), block.end - address);
    Site site = generated_place(address).site;
    block.function = site.function;
    block.is_entry = site.is_entry;
    return block;
}
