/*
 * Changes four bytes of each resolver and stub in its input, at every place in turn, and prints
 * each change that alters the routines without a warning. The last line is the number of changes.
 */
#include "input.h"

enum {
    WIDTH = 4,
    MAX_ROUTINES = 16
};

struct ranges {
    size_t count;
    struct {
        uint64_t address;
        uint32_t length, kind;
    } items[MAX_ROUTINES];
};

static const struct rtldsig_api *api;

static struct ranges scan(struct rtldsig_context *context, const struct rtldsig_mapping *mapping)
{
    struct ranges ranges = {0};
    if (api->mapped(context, mapping) < 0)
        exit(EXIT_FAILURE);
    const struct rtldsig_routine *routine;
    for (; ranges.count < MAX_ROUTINES && (routine = api->routine_get(context, ranges.count));
         ranges.count++) {
        ranges.items[ranges.count].address = routine->address;
        ranges.items[ranges.count].length = routine->length;
        ranges.items[ranges.count].kind = routine->pattern->kind;
    }
    return ranges;
}

static unsigned damage_at(struct rtldsig_context *context, struct input *input,
                          const struct ranges *intact, uint64_t address)
{
    uint8_t *bytes = input->code + (address - input->mapping.address), saved[WIDTH];
    memcpy(saved, bytes, WIDTH);
    /* Inverted bytes all differ, and zeros look most like padding. */
    const uint8_t keep_masks[] = {0xff, 0};
    for (size_t way = 0; way < sizeof keep_masks; way++) {
        for (size_t i = 0; i < WIDTH; i++)
            bytes[i] = ~saved[i] & keep_masks[way];
        struct ranges found = scan(context, &input->mapping);
        if (!api->warning_get(context, 0) &&
            (found.count != intact->count ||
             memcmp(found.items, intact->items, found.count * sizeof *found.items) != 0))
            printf("%s: silent with %s bytes at 0x%llx\n", input->mapping.path,
                   way ? "zero" : "inverted", (unsigned long long)(address - input->mapping.bias));
    }
    memcpy(bytes, saved, WIDTH);
    return sizeof keep_masks;
}

int main(void)
{
    static struct input input;
    api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_options options = {.size = sizeof options, .flags = RTLDSIG_OPTION_DISPATCH};
    struct rtldsig_context *context;
    if (api->context_new(&options, &context) < 0)
        return EXIT_FAILURE;
    unsigned changes = 0;
    while (input_next(&input)) {
        struct ranges intact = scan(context, &input.mapping);
        for (size_t i = 0; i < intact.count; i++)
            for (uint32_t offset = 0; intact.items[i].kind != RTLDSIG_KIND_PROFILE &&
                                      offset + WIDTH <= intact.items[i].length;
                 offset++)
                changes += damage_at(context, &input, &intact, intact.items[i].address + offset);
        api->unmapped(context, input.mapping.address, input.mapping.length);
    }
    api->context_free(context);
    return printf("%u\n", changes) < 0;
}
