#include "locate/handover.h"

/* What the module is given, and the memory behind it. */
typedef struct {
    struct rtldsig_inferred routine;
    uint32_t exit_offsets[RTLDSIG_MAX_EXITS];
    uint8_t exit_kinds[RTLDSIG_MAX_EXITS];
    char name[RTLDSIG_MAX_VALUE_LENGTH + 1];
} Item;

/* Adds the range as a suspect. NULL if it is not all in the mapping. */
static Item *add_item(GPtrArray *items, const struct rtldsig_mapping *mapping, Range range)
{
    uint64_t offset = mapping->bias + range.vaddr - mapping->address;
    if (offset >= mapping->length || range.size > mapping->length - offset)
        return NULL;
    Item *item = g_new0(Item, 1);
    item->routine =
        (struct rtldsig_inferred){.size = sizeof item->routine,
                                  .flags = RTLDSIG_INFERRED_UNSURE,
                                  .address = mapping->address + offset,
                                  .length = (uint32_t)MIN(range.size, RTLDSIG_MAX_SPAN)};
    g_ptr_array_add(items, item);
    return item;
}

/* Turns a suspect into a sure routine, unless it has more exits than the module allows. */
static void describe(Item *item, const Architecture *architecture, const Candidate *candidate)
{
    struct rtldsig_inferred *routine = &item->routine;
    uint64_t start = candidate->range.vaddr;
    for (guint i = 0; i < candidate->lines->len; i++) {
        const Line *line = &g_array_index(candidate->lines, Line, i);
        if (!line->is_exit)
            continue;
        if (routine->exit_count == RTLDSIG_MAX_EXITS)
            return;
        item->exit_offsets[routine->exit_count] = (uint32_t)(line->instruction.address - start);
        item->exit_kinds[routine->exit_count++] =
            line->instruction.flow == FLOW_RETURN ? RTLDSIG_EXIT_RET : RTLDSIG_EXIT_JUMP;
    }
    g_autofree char *name =
        routine_pattern_name(architecture, candidate->symbol, candidate->kind, "inferred");
    g_strlcpy(item->name, name, sizeof item->name);
    routine->flags = 0;
    routine->kind = candidate->kind;
    routine->fixup_call_offset =
        range_holds(candidate->range, candidate->fixup_call) && routine->exit_count
            ? (uint32_t)(candidate->fixup_call - start)
            : RTLDSIG_NO_OFFSET;
    routine->exit_offsets = item->exit_offsets;
    routine->exit_kinds = item->exit_kinds;
    routine->symbol = candidate->symbol;
    routine->name = item->name;
}

int handover_send(const Inference *inference, const struct rtldsig_api *api,
                  struct rtldsig_context *context, const struct rtldsig_mapping *mapping)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < inference->routines->len; i++) {
        const Candidate *candidate = inference->routines->pdata[i];
        Item *item = add_item(items, mapping, candidate->range);
        if (item)
            describe(item, inference->architecture, candidate);
    }
    for (guint i = 0; i < inference->suspects->len; i++)
        add_item(items, mapping, g_array_index(inference->suspects, Range, i));
    return api->routines_add(context, mapping, (const struct rtldsig_inferred *const *)items->pdata,
                             items->len);
}
