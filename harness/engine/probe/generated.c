/*
 * If the runtime has listed a function in perf's map file by the time it runs, the command gives
 * its range. Otherwise the code is cut into *pieces*, by a guess at where functions start: a
 * function is entered at its lowest address, and that is aligned. So an address that is new starts
 * a piece if it is aligned or far from the piece below it, and else that piece grows to reach it.
 *
 *     0x1000 is called    starts a piece
 *     0x1023 is jumped to joins it
 *     0x1080 is called    starts another
 *
 * The command joins the pieces of one function once it has their names. Where it expects no names,
 * every piece is FUNCTION_ANONYMOUS, and serves only to keep the questions few.
 */
#include "engine/probe/generated.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"
#include "graph/follow_sp.h"

enum {
    ENTRY_ALIGNMENT = 16,
    LONGEST_GAP_IN_PIECE = 1024,
    LONGEST_BLOCK = BLOCK_MAX_INSTRUCTIONS * 16,
    MOST_REWRITES = 16 /* of one piece; after that it is taken to be code that patches itself */
};

/* The content of a region. */
typedef struct {
    const Function *function;
    uint64_t entry;
    uint64_t first_bytes; /* a hash of a piece's first block, or 0 until that has run */
    uint32_t first_size, rewrites;
    uint32_t asked_at; /* the graph's count of blocks when the command last confirmed it */
    bool is_listed;    /* in the map file */
} Generated;

static struct {
    Regions regions, replaced;
    Map functions; /* by the command's number */
    bool has_functions, has_listed;
    const Generated *last_translated;
} generated;

static const Function *function_for(Graph *graph, const GeneratedAnswer *answer)
{
    if (!answer->number)
        return graph_function(graph, FUNCTION_ANONYMOUS);
    const Function *function = map_get(&generated.functions, answer->number);
    if (!function) {
        function = graph_add_function(graph, (FunctionRecord){GENERATED_OBJECT, answer->number},
                                      answer->traits);
        map_put(&generated.functions, &channel_memory, answer->number, (void *)function);
    }
    generated.has_functions = true;
    return function;
}

/*
 * Asks the command what is at `address`, and returns its region. If the map file does not say, that
 * is `piece`, which is new if it has no content.
 */
static Region ask(Graph *graph, uint64_t address, Region piece)
{
    platform_lock();
    channel_process()->question.generated = (GeneratedAnswer){0};
    Extent listed = channel_ask((Asked){ASK_GENERATED, !piece.content, address, .descriptor = -1});
    GeneratedAnswer answer = channel_process()->question.generated;
    platform_unlock();

    Generated *old = piece.content;
    if (old)
        old->asked_at = graph->block_count;
    if (old && !listed.size)
        return piece;
    generated.has_listed |= listed.size != 0;
    const Function *function = function_for(graph, &answer);
    if (old && old->is_listed && old->function == function && old->entry == listed.offset)
        return piece;
    Generated *content = platform_allocate(sizeof *content);
    *content = (Generated){function, listed.size ? listed.offset : piece.start,
                           .asked_at = graph->block_count, .is_listed = listed.size};
    Region region = listed.size ? (Region){listed.offset, listed.offset + listed.size, 0, content}
                                : (Region){piece.start, piece.end, 0, content};
    if (regions_remove(&generated.regions, region.start, region.end, &generated.replaced))
        follow_sp_forget_code(graph);
    regions_put(&generated.regions, region);
    return region;
}

/*
 * An engine may translate past the end of a function, and so make a piece of memory that is still
 * free. If the runtime lists its code early, such a piece must give way to what is put there later.
 */
static Region confirm(Graph *graph, uint64_t address, Region region)
{
    const Generated *known = region.content;
    bool may_be_stale = known->is_listed ? address == known->entry : generated.has_listed;
    return may_be_stale && known->asked_at != graph->block_count ? ask(graph, address, region)
                                                                 : region;
}

static Region region_for(Graph *graph, uint64_t address)
{
    size_t index = regions_index_after(&generated.regions, address);
    Region *items = generated.regions.items;
    if (index < generated.regions.count && items[index].start <= address)
        return confirm(graph, address, items[index]);
    Region *below = index ? &items[index - 1] : NULL;
    if (!below || ((const Generated *)below->content)->is_listed ||
        address - below->end > LONGEST_GAP_IN_PIECE ||
        (address != below->end && address % ENTRY_ALIGNMENT == 0))
        return ask(graph, address, (Region){.start = address, .end = address + 1});
    below->end = address + 1;
    return confirm(graph, address, *below);
}

CodePlace generated_find(Graph *graph, uint64_t address, Region gap)
{
    Region region = region_for(graph, address);
    const Generated *content = region.content;
    if (!generated.has_functions)
        return (CodePlace){.site.function = content->function, .start = gap.start, .end = gap.end};
    if (!content->is_listed && !regions_at(&generated.regions, region.end)) {
        /* The block at `address` may reach past what has been seen of the piece. */
        uint64_t reach =
            address + LONGEST_BLOCK > region.end ? address + LONGEST_BLOCK : region.end;
        uint64_t next = regions_gap_at(&generated.regions, region.end).end;
        region.end = reach < next ? reach : next;
    }
    region = region_within(region, gap.start, gap.end);
    bool is_entry = address == content->entry && content->function->id != FUNCTION_ANONYMOUS;
    return (CodePlace){{content->function, is_entry},
                       region.start,
                       region.end,
                       .flags = content->is_listed ? RANGE_NAMED : 0};
}

static uint64_t hash_of(const uint8_t *bytes, uint64_t size)
{
    uint64_t hash = size;
    for (uint64_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    return hash | 1;
}

/* A piece whose first block has changed is taken for a new function. */
static void note_first_block(Graph *graph, Region piece, const uint8_t *bytes, uint64_t size)
{
    Generated *content = piece.content;
    uint32_t rewrites = content->rewrites;
    if (content->first_bytes && rewrites < MOST_REWRITES &&
        (size < content->first_size ||
         content->first_bytes != hash_of(bytes, content->first_size))) {
        piece.content = NULL;
        content = ask(graph, piece.start, piece).content;
        content->rewrites = rewrites + 1;
    }
    content->first_bytes = hash_of(bytes, size);
    content->first_size = (uint32_t)size;
}

void generated_note_block(Graph *graph, uint64_t address, const uint8_t *bytes, uint64_t size)
{
    Region region = region_for(graph, address);
    const Generated *content = region.content;
    /* A question for each block would be slow, and new code is first entered from elsewhere. */
    if (content->is_listed && (content != generated.last_translated || address == content->entry ||
                               address % ENTRY_ALIGNMENT == 0))
        region = ask(graph, address, region);
    content = generated.last_translated = region.content;
    if (content->is_listed)
        return;
    if (address + size > region.end && !regions_at(&generated.regions, region.end)) {
        uint64_t next = regions_gap_at(&generated.regions, region.end).end;
        region.end = address + size < next ? address + size : next;
        regions_at(&generated.regions, address)->end = region.end;
    }
    if (address == content->entry)
        note_first_block(graph, region, bytes, size);
}

Regions *generated_replaced(void)
{
    return &generated.replaced;
}

bool generated_forget(uint64_t start, uint64_t end)
{
    return regions_remove(&generated.regions, start, end, NULL) && generated.has_functions;
}
