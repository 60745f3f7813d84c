/* The matcher equals a naive one, on random patterns and on code between two unreadable pages. */
#include "fixture.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ROUNDS = 300,
    MAX_PATTERNS = 6,
    MAX_ITEMS = 40,
    MAX_CODE = 2000
};

/* One byte, an optional run of one or two, or a gap. */
typedef struct {
    uint8_t value[2], mask[2];
    unsigned length;
    bool optional, gap;
} Item;

typedef struct {
    Item items[MAX_ITEMS];
    unsigned count, exit_item;
} Pattern;

typedef struct {
    size_t length, exit_offset;
    int pattern;
} Match;

static uint64_t state;

static unsigned below(unsigned limit)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((state >> 32) * limit >> 32);
}

/* Few values, so that near misses are common. 52 and 54 are the anchors of x86. */
static uint8_t some_byte(void)
{
    static const uint8_t values[] = {0x00, 0xff, 0x52, 0x54, 0x41, 0x42, 0x8b, 0xe3};
    return values[below(sizeof values)];
}

static Item some_item(bool first)
{
    unsigned choice = below(10);
    Item item = {{some_byte(), some_byte()}, {0xff, 0xff}, 1, choice == 0, choice == 1 && !first};
    if (item.optional || item.gap)
        item.length = 1 + below(item.gap ? 9 : 2);
    else if (choice == 2)
        item.mask[0] = below(2) ? 0 : (uint8_t)below(256);
    return item;
}

/* Returns whether the module took it: a random pattern may be too weak. */
static bool add_pattern(Host *host, Pattern *pattern, int number)
{
    char text[2048];
    FILE *out = fmemopen(text, sizeof text, "w");
    fprintf(out, "pattern %d\narch x86\nsymbol s\nkind resolve\n", number);
    pattern->count = 18 + below(MAX_ITEMS - 18);
    pattern->exit_item = below(pattern->count);
    for (unsigned i = 0; i < pattern->count; i++) {
        const Item *item = &pattern->items[i];
        pattern->items[i] = some_item(i == 0);
        if (item->gap)
            fprintf(out, "skip %u", item->length);
        fputs(item->optional ? "[" : "", out);
        for (unsigned j = 0; !item->gap && j < item->length; j++)
            fprintf(out, "%02x/%02x ", item->value[j], item->mask[j]);
        fprintf(out, "%s%s\n", item->optional ? "]" : "",
                i == pattern->exit_item ? " exit jump" : "");
    }
    fclose(out);
    return host_add(host, text) == 1;
}

static size_t instantiate(const Pattern *pattern, uint8_t *bytes)
{
    size_t length = 0;
    for (const Item *item = pattern->items; item < pattern->items + pattern->count; item++) {
        for (unsigned j = 0, present = !item->optional || below(2); present && j < item->length;
             j++) {
            uint8_t mask = item->gap ? 0 : item->mask[j];
            bytes[length++] = (uint8_t)((mask ? item->value[j] & mask : 0) | (some_byte() & ~mask));
        }
    }
    return length;
}

static void fill_code(uint8_t *code, size_t size, const Pattern *patterns, int count)
{
    for (size_t i = 0; i < size; i++)
        code[i] = some_byte();
    for (unsigned copy = below(6); copy-- > 0;) {
        uint8_t bytes[MAX_ITEMS * 9];
        size_t length = instantiate(&patterns[below((unsigned)count)], bytes);
        if (below(4) == 0)
            bytes[below((unsigned)length)] = some_byte();
        length -= below(8) == 0; /* cut short */
        if (length <= size)
            memcpy(code + (copy == 0   ? 0
                           : copy == 1 ? size - length
                                       : below((unsigned)(size - length + 1))),
                   bytes, length);
    }
}

static bool naive_match(const Pattern *pattern, const uint8_t *code, size_t size, Match *match)
{
    size_t at = 0;
    for (unsigned i = 0; i < pattern->count; i++) {
        const Item *item = &pattern->items[i];
        bool fits = at + item->length <= size;
        for (unsigned j = 0; fits && !item->gap && j < item->length; j++)
            fits = ((code[at + j] ^ item->value[j]) & item->mask[j]) == 0;
        if (!fits && !item->optional)
            return false;
        if (i == pattern->exit_item)
            match->exit_offset = at;
        at += fits ? item->length : 0;
    }
    match->length = at;
    return true;
}

/* Returns the number of routines. */
static size_t compare(Host *host, const Pattern *patterns, int count, const uint8_t *code,
                      size_t size)
{
    host->code = code;
    struct rtldsig_mapping mapping = host_mapping(host, "ld.so", 0x1000);
    mapping.length = size;
    int status = api->mapped(host->context, &mapping);
    size_t found = 0;
    for (size_t start = 0; start < size; start++) {
        Match best = {0};
        for (Match match = {0}; match.pattern < count; match.pattern++)
            if (naive_match(&patterns[match.pattern], code + start, size - start, &match) &&
                match.length >= best.length)
                best = match;
        if (!best.length)
            continue;
        const struct rtldsig_routine *routine = api->routine_get(host->context, found++);
        ck_assert(routine && routine->address == 0x1000 + start && routine->length == best.length &&
                  routine->exit_offsets[0] == best.exit_offset &&
                  *routine->pattern->name == '0' + best.pattern);
        start += best.length - 1;
    }
    ck_assert(host_routine_count(host) == found &&
              status == (found ? RTLDSIG_FOUND : RTLDSIG_UNRECOGNISED));
    return found;
}

START_TEST(matcher_equals_a_naive_one)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), found = 0;
    uint8_t *pages = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_int_eq(mprotect(pages + page, page, PROT_READ | PROT_WRITE), 0);
    state = (uint64_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        Host host;
        host_start(&host, RTLDSIG_OPTION_NO_BUILTIN, round % 10 ? 0 : 2);
        Pattern patterns[MAX_PATTERNS] = {0};
        int count = 0;
        for (int wanted = 1 + (int)below(MAX_PATTERNS); count < wanted;)
            count += add_pattern(&host, &patterns[count], count);
        size_t size = below(MAX_CODE);
        uint8_t *code = round % 2 ? pages + page : pages + 2 * page - size;
        fill_code(code, size, patterns, count);
        found += compare(&host, patterns, count, code, size);
        host_stop(&host);
    }
    ck_assert_uint_gt(found, ROUNDS / 2);
    munmap(pages, 3 * page);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, matcher_equals_a_naive_one, 1, 9);
}
