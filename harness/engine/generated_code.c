#include "engine/generated_code.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *name; /* NULL for a piece */
    uint64_t entry;
    /* The rest is of a piece. */
    unsigned depth;    /* of the process that made it */
    uint64_t mark;     /* of that process's file, at the time */
    uint32_t previous; /* the piece that had this entry before it, or 0 */
} GeneratedFunction;

/* Shared by a program and the children of its forks. */
typedef struct {
    GArray *functions;   /* GeneratedFunction, by number less one */
    GHashTable *by_name; /* owns the names */
} Numbering;

struct GeneratedCode {
    Numbering *numbering;
    GeneratedCode *parent;
    unsigned depth;       /* how many parents it has */
    uint64_t parent_mark; /* of the parent's file, at the fork */
    time_t started;
    PerfMap *map; /* NULL until it is needed */
    uint64_t mark;
    GHashTable *by_entry; /* address -> the number of the newest function that started there */
    bool is_told_to_write, reused_entry;
};

static void numbering_clear(void *data)
{
    Numbering *numbering = data;
    g_array_unref(numbering->functions);
    g_hash_table_unref(numbering->by_name);
}

GeneratedCode *generated_code_new(void)
{
    GeneratedCode *code = g_rc_box_new0(GeneratedCode);
    code->numbering = g_rc_box_new(Numbering);
    *code->numbering = (Numbering){g_array_new(FALSE, FALSE, sizeof(GeneratedFunction)),
                                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    code->by_entry = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    code->started = time(NULL);
    return code;
}

static void code_clear(void *data)
{
    GeneratedCode *code = data;
    g_rc_box_release_full(code->numbering, numbering_clear);
    g_clear_pointer(&code->parent, generated_code_unref);
    g_clear_pointer(&code->map, perf_map_free);
    g_hash_table_unref(code->by_entry);
}

void generated_code_unref(GeneratedCode *code)
{
    g_rc_box_release_full(code, code_clear);
}

bool generated_code_has_run(const GeneratedCode *code)
{
    return code->map || code->parent;
}

void generated_code_inherit(GeneratedCode *child, GeneratedCode *parent)
{
    if (!generated_code_has_run(parent))
        return;
    g_rc_box_release_full(child->numbering, numbering_clear);
    child->numbering = g_rc_box_acquire(parent->numbering);
    child->parent = g_rc_box_acquire(parent);
    child->depth = parent->depth + 1;
    child->parent_mark = parent->map ? perf_map_update(parent->map) : 0;
}

/* Java makes no file until it exits, so only its options show that it will. */
static bool has_java_option(pid_t pid, const char *list)
{
    static const char option[] = "+DumpPerfMapAtExit";
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, list), *words = NULL;
    size_t size;
    return g_file_get_contents(path, &words, &size, NULL) &&
           memmem(words, size, option, strlen(option));
}

static PerfMap *open_map(pid_t pid, pid_t own_pid, time_t started)
{
    g_autofree char *process = g_strdup_printf("/proc/%d", pid);
    g_autofree char *its_tmp = g_strconcat(process, "/root/tmp", NULL);
    struct stat its, ours, owner;
    bool is_private =
        stat(its_tmp, &its) == 0 &&
        (stat("/tmp", &ours) < 0 || its.st_dev != ours.st_dev || its.st_ino != ours.st_ino);
    g_autofree char *path =
        g_strdup_printf("%s/perf-%d.map", is_private ? its_tmp : "/tmp", own_pid);
    return perf_map_new(path, stat(process, &owner) == 0 ? owner.st_uid : geteuid(), started);
}

void generated_code_update(GeneratedCode *code, pid_t pid, pid_t own_pid)
{
    if (!code->map) {
        code->map = open_map(pid, own_pid, code->started);
        code->is_told_to_write = has_java_option(pid, "cmdline") || has_java_option(pid, "environ");
    }
    code->mark = perf_map_update(code->map);
}

static const GeneratedFunction *function_of(const GeneratedCode *code, uint32_t number)
{
    const GArray *functions = code->numbering->functions;
    return number - 1 < functions->len ? &g_array_index(functions, GeneratedFunction, number - 1)
                                       : NULL;
}

static uint32_t add_function(GeneratedCode *code, GeneratedFunction function)
{
    return g_array_append_val(code->numbering->functions, function)->len;
}

/* Returns the number of the function that started there before, or 0. */
static uint32_t note_entry(GeneratedCode *code, uint64_t entry, uint32_t number)
{
    uint32_t previous = GPOINTER_TO_UINT(g_hash_table_lookup(code->by_entry, &entry));
    if (previous != number)
        g_hash_table_insert(code->by_entry, g_memdup2(&entry, sizeof entry),
                            GUINT_TO_POINTER(number));
    return previous;
}

/* After a fork, what a parent adds to its file is about its own memory. */
static const PerfMapEntry *find_inherited(const GeneratedCode *code, uint64_t address)
{
    for (; code->parent; code = code->parent) {
        PerfMap *map = code->parent->map;
        const PerfMapEntry *entry = map ? perf_map_find(map, address, 0, code->parent_mark) : NULL;
        if (entry && entry->mark < code->parent_mark)
            return entry;
    }
    return NULL;
}

const PerfMapEntry *generated_code_find(GeneratedCode *code, uint64_t address, uint32_t *number)
{
    const PerfMapEntry *entry = perf_map_find(code->map, address, 0, code->mark);
    if (!entry && !(entry = find_inherited(code, address)))
        return NULL;
    *number = GPOINTER_TO_UINT(g_hash_table_lookup(code->numbering->by_name, entry->name));
    if (!*number) {
        char *name = g_strdup(entry->name);
        *number = add_function(code, (GeneratedFunction){.name = name, .entry = entry->start});
        g_hash_table_insert(code->numbering->by_name, name, GUINT_TO_POINTER(*number));
    }
    uint32_t previous = note_entry(code, entry->start, *number);
    code->reused_entry |= previous != *number && generated_code_listed_name(code, previous);
    return entry;
}

static bool expects_names(const GeneratedCode *code)
{
    for (; code; code = code->parent)
        if (code->is_told_to_write || (code->map && perf_map_exists(code->map)))
            return true;
    return false;
}

uint32_t generated_code_add_piece(GeneratedCode *code, uint64_t address)
{
    if (!expects_names(code))
        return 0;
    uint32_t previous = note_entry(code, address, code->numbering->functions->len + 1);
    return add_function(code,
                        (GeneratedFunction){NULL, address, code->depth, code->mark, previous});
}

const char *generated_code_listed_name(const GeneratedCode *code, uint32_t number)
{
    const GeneratedFunction *function = function_of(code, number);
    return function ? function->name : NULL;
}

uint64_t generated_code_entry(const GeneratedCode *code, uint32_t number)
{
    const GeneratedFunction *function = function_of(code, number);
    return function ? function->entry : 0;
}

/* Of the pieces that have had one entry in turn, each takes the next line that lists it. */
static const PerfMapEntry *find_in_turn(const GeneratedCode *code, PerfMap *map,
                                        const GeneratedFunction *piece, uint64_t address,
                                        uint64_t ran)
{
    const PerfMapEntry *entry = perf_map_find(map, address, 0, ran), *next;
    while (entry && piece && (piece = function_of(code, piece->previous)) && piece->mark == ran &&
           (next = perf_map_find(map, address, entry->mark + 1, ran)))
        entry = next;
    return entry;
}

const char *generated_code_late_name(GeneratedCode *code, uint32_t number, uint64_t address)
{
    const GeneratedFunction *piece = function_of(code, number);
    /* A piece may be listed by the process that made it, or by a child that inherited it. */
    for (; code && (!piece || code->depth >= piece->depth); code = code->parent) {
        uint64_t ran = piece && code->depth == piece->depth ? piece->mark : 0;
        const PerfMapEntry *entry =
            code->map ? find_in_turn(code, code->map, piece, address, ran) : NULL;
        if (entry)
            return entry->name;
    }
    return NULL;
}

bool generated_code_reused_entry(const GeneratedCode *code)
{
    return code->reused_entry;
}

const GArray *generated_code_warnings(const GeneratedCode *code)
{
    return code->map ? perf_map_warnings(code->map) : NULL;
}
