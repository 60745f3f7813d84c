/*
 * Functions are matched in rounds, from the surest key to the weakest. No key holds a directory,
 * and an address counts only for a function with no name.
 */
#include "analysis/comparison.h"

#include "profile/events.h"

#include <inttypes.h>
#include <math.h>

enum {
    OLD,
    NEW,
    SIDES
};

typedef struct {
    const Node *node;
    int side;
    const char *object; /* empty if the other side has none of that name, as after a renaming */
    const char *name;   /* without suffixes that a rebuild changes; or else the address */
    bool is_nameless, is_matched;
} Entry;

/* The entries that have one key. */
typedef struct {
    guint counts[SIDES];
    uint64_t costs[SIDES];
    const Node *dearest[SIDES];
} Group;

enum {
    BY_NAME = 1,
    BY_FILE = 2,
    BY_SELF = 4,
    BY_CALLS = 8
};

typedef struct {
    int key;
    bool is_for_nameless;
    bool only_pairs; /* the key is too weak to match a group of more than one on each side */
    bool takes_rest; /* a group need not have both sides */
} Round;

static const Round rounds[] = {
    {.key = BY_NAME | BY_FILE},
    {.key = BY_NAME},
    {.key = BY_NAME | BY_FILE, .takes_rest = true},
    {.is_for_nameless = true, .key = BY_NAME | BY_SELF | BY_CALLS},
    {.is_for_nameless = true, .key = BY_SELF | BY_CALLS},
    {.is_for_nameless = true, .key = BY_NAME | BY_CALLS},
    {.is_for_nameless = true, .key = BY_CALLS, .only_pairs = true},
    {.is_for_nameless = true, .key = 0, .only_pairs = true},
    {.is_for_nameless = true, .key = BY_NAME, .takes_rest = true},
};

static const char *file_name(const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path ? path : "";
}

/* "libz.so" for /lib/libz.so.1.2.13. */
static const char *lasting_object(GStringChunk *text, const char *object)
{
    const char *name = file_name(object), *version = strstr(name, ".so.");
    g_autofree char *kept = g_strndup(name, version ? (gsize)(version - name) + 3 : strlen(name));
    return g_string_chunk_insert_const(text, kept);
}

/* Leaves off a symbol's version, the suffixes of a compiler's clones, and Rust's hash. */
static const char *lasting_name(GStringChunk *text, const char *name)
{
    static const char *const suffixes[] = {"@",      " [clone ",    ".cold",      ".part.",
                                           ".isra.", ".constprop.", ".lto_priv.", ".localalias",
                                           ".llvm.", ".__uniq.",    " (.",        "::h"};
    size_t length = strlen(name);
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        bool is_hash = g_str_equal(suffixes[i], "::h");
        const char *found = is_hash ? g_strrstr(name, suffixes[i]) : strstr(name, suffixes[i]);
        if (found && found > name && (!is_hash || strspn(found + 3, "0123456789abcdef") == 16))
            length = MIN(length, (size_t)(found - name));
    }
    g_autofree char *kept = g_strndup(name, length);
    return g_string_chunk_insert_const(text, kept);
}

static Entry make_entry(GStringChunk *text, const Node *node, int side)
{
    Entry entry = {.node = node, .side = side, .object = lasting_object(text, node->object)};
    const char *digits = node_nameless_address(node);
    entry.is_nameless = digits != NULL;
    entry.name = digits ? digits + strspn(digits, "0") : lasting_name(text, node->name);
    return entry;
}

static GArray *make_entries(GStringChunk *text, const Profile *const profiles[SIDES])
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autoptr(GHashTable) sides_of_object = g_hash_table_new(NULL, NULL);
    for (int side = OLD; side < SIDES; side++) {
        for (guint i = 0; i < profiles[side]->nodes->len; i++) {
            Entry entry = make_entry(text, profiles[side]->nodes->pdata[i], side);
            g_array_append_val(entries, entry);
            int sides = GPOINTER_TO_INT(g_hash_table_lookup(sides_of_object, entry.object));
            g_hash_table_insert(sides_of_object, (char *)entry.object,
                                GINT_TO_POINTER(sides | 1 << side));
        }
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if (GPOINTER_TO_INT(g_hash_table_lookup(sides_of_object, entry->object)) !=
            (1 << OLD | 1 << NEW))
            entry->object = "";
    }
    return entries;
}

static Group *find_group(GHashTable *groups, const Entry *entry, int parts)
{
    const Node *node = entry->node;
    g_autofree char *key = g_strdup_printf(
        "%s/%s/%" PRIu64 "/%" PRIu64 "/%s", entry->object,
        parts & BY_FILE ? file_name(node->position.file) : "", parts & BY_SELF ? node->self : 0,
        parts & BY_CALLS ? node->calls : 0, parts & BY_NAME ? entry->name : "");
    Group *group = g_hash_table_lookup(groups, key);
    if (!group)
        g_hash_table_insert(groups, g_steal_pointer(&key), group = g_new0(Group, 1));
    return group;
}

static bool is_match(const Round *round, const Group *group)
{
    if (round->only_pairs)
        return group->counts[OLD] == 1 && group->counts[NEW] == 1;
    return round->takes_rest || (group->counts[OLD] && group->counts[NEW]);
}

static void match_round(const Round *round, GArray *entries, GArray *changes)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree Group **group_of = g_new0(Group *, entries->len);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->is_matched || entry->is_nameless != round->is_for_nameless)
            continue;
        Group *group = group_of[i] = find_group(groups, entry, round->key);
        group->counts[entry->side]++;
        group->costs[entry->side] += entry->node->self;
        if (!group->dearest[entry->side] || entry->node->self > group->dearest[entry->side]->self)
            group->dearest[entry->side] = entry->node;
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        const Group *group = group_of[i];
        if (!group || !is_match(round, group))
            continue;
        entry->is_matched = true;
        Change change = {entry->node, group->costs[OLD], group->costs[NEW]};
        int shown_side = group->counts[NEW] ? NEW : OLD;
        if (entry->side == shown_side && entry->node == group->dearest[shown_side] &&
            change.old_cost != change.new_cost)
            g_array_append_val(changes, change);
    }
}

static uint64_t distance(uint64_t a, uint64_t b)
{
    return a > b ? a - b : b - a;
}

static int largest_first(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    int order = COMPARE(distance(b->old_cost, b->new_cost), distance(a->old_cost, a->new_cost));
    return order ? order : strcmp(a->node->name, b->node->name);
}

static void warn_if_different(GArray *warnings, const char *kind, const char *what, const char *old,
                              const char *new)
{
    if (g_strcmp0(old, new) != 0)
        warnings_add(warnings, kind, 0,
                     "the %s differs, which can change the count by itself: %s before, %s now",
                     what, old ? old : "not recorded", new ? new : "not recorded");
}

static void warn_of_flaws(GArray *warnings, const char *which, const Profile *profile)
{
    if (profile->partial)
        warnings_add(warnings, "partial", 0, "the %s profile is partial: %s", which,
                     profile->partial);
    for (guint i = 0; i < profile->warnings->len; i++) {
        const Warning *warning = &g_array_index(profile->warnings, Warning, i);
        warnings_add(warnings, warning->kind, warning->vaddr, "in the %s profile, %s", which,
                     warning->message);
    }
}

static GArray *compare_events(const Profile *old, const Profile *new)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(EventChange));
    for (guint event = 0; event < events_count(new); event++) {
        int old_event = events_find(old, events_name(new, event));
        if (old_event < 0)
            continue;
        EventChange change = {events_name(new, event), *events_total(old, (guint)old_event),
                              *events_total(new, event)};
        g_array_append_val(events, change);
    }
    return events;
}

Comparison comparison_make(const Profile *old, const Profile *new)
{
    Comparison comparison = {old, new, g_array_new(FALSE, FALSE, sizeof(Change)),
                             compare_events(old, new), warnings_new()};
    g_autoptr(GStringChunk) text = g_string_chunk_new(4096);
    g_autoptr(GArray) entries = make_entries(text, (const Profile *[SIDES]){old, new});
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        match_round(&rounds[i], entries, comparison.changes);
    g_array_sort(comparison.changes, largest_first);

    GArray *warnings = comparison.warnings;
    warn_if_different(warnings, "different-engine", "engine", old->engine, new->engine);
    if (!warnings->len)
        warn_if_different(warnings, "different-engine-version", "engine's version",
                          old->engine_version, new->engine_version);
    warn_if_different(warnings, "different-cpu", "CPU model", old->cpu, new->cpu);
    warn_of_flaws(warnings, "old", old);
    warn_of_flaws(warnings, "new", new);
    return comparison;
}

void comparison_clear(Comparison *comparison)
{
    g_array_unref(comparison->changes);
    g_array_unref(comparison->events);
    g_array_unref(comparison->warnings);
}

static double percent_of(uint64_t total, uint64_t old_cost, uint64_t new_cost)
{
    uint64_t change = distance(old_cost, new_cost);
    double size = !change ? 0 : total ? 100.0 * (double)change / (double)total : INFINITY;
    return new_cost < old_cost ? -size : size;
}

double comparison_percent(const Comparison *comparison, uint64_t old_cost, uint64_t new_cost)
{
    return percent_of(comparison->old->total, old_cost, new_cost);
}

double comparison_event_percent(const EventChange *event)
{
    return percent_of(event->old_total, event->old_total, event->new_total);
}
