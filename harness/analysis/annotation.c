#include "analysis/annotation.h"

#include "profile/inlined.h"
#include "util/text.h"

typedef struct {
    AnnotatedLine line;
    uint64_t callee_cost;
    bool is_subjects_file;
} Part;

/* One cost counts once for a line, even if a recursion was inlined there again and again. */
static bool has_line(const GArray *parts, guint from, Position position)
{
    for (guint i = from; i < parts->len; i++) {
        const AnnotatedLine *line = &g_array_index(parts, Part, i).line;
        if (line->file == position.file && line->line == position.line)
            return true;
    }
    return false;
}

/* `first` is the index of the first part that this cost gave. That is the one that ran it. */
static void add_part(GArray *parts, guint first, const Cost *cost, Position position,
                     bool is_subjects_file)
{
    if (!position.file || position.line <= 0 || has_line(parts, first, position))
        return;
    Part part = {.line = {position.file, position.line, .inclusive = cost->cost},
                 .is_subjects_file = is_subjects_file};
    if (parts->len == first && cost->callee) {
        part.line.callee = cost->callee;
        part.line.calls = cost->calls;
        part.callee_cost = cost->cost;
    } else if (parts->len == first) {
        part.line.self = cost->cost;
    }
    g_array_append_val(parts, part);
}

static int by_place(const void *left, const void *right, void *first_file)
{
    const AnnotatedLine *a = left, *b = right;
    int order = COMPARE(b->file == first_file, a->file == first_file);
    if (!order && a->file != b->file)
        order = strcmp(a->file, b->file);
    order = order ? order : COMPARE(a->line, b->line);
    return order ? order
                 : COMPARE(a->callee ? a->callee->index + 1 : 0,
                           b->callee ? b->callee->index + 1 : 0);
}

/* In a recursion, calls take in deeper rounds of the same lines, so `most` is the limit. */
static GArray *merge_parts(GArray *parts, uint64_t most)
{
    const char *first_file = NULL;
    for (guint i = 0; !first_file && i < parts->len; i++)
        if (g_array_index(parts, Part, i).is_subjects_file)
            first_file = g_array_index(parts, Part, i).line.file;
    g_array_sort_with_data(parts, by_place, (char *)first_file);

    GArray *lines = g_array_new(FALSE, FALSE, sizeof(AnnotatedLine));
    AnnotatedLine *line = NULL;
    Part called = {0}; /* the sum of the latest parts, which have one callee */
    uint64_t dearest_call = 0;
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (!line || line->file != part->line.file || line->line != part->line.line) {
            AnnotatedLine fresh = {.file = part->line.file, .line = part->line.line};
            g_array_append_val(lines, fresh);
            line = &g_array_index(lines, AnnotatedLine, lines->len - 1);
            called.line.callee = NULL;
            dearest_call = 0;
        }
        line->self += part->line.self;
        line->inclusive = MIN(cost_sum(line->inclusive, part->line.inclusive), most);
        if (!part->line.callee)
            continue;
        if (called.line.callee != part->line.callee)
            called = (Part){.line.callee = part->line.callee};
        called.line.calls += part->line.calls;
        called.callee_cost += part->callee_cost;
        if (called.callee_cost >= dearest_call) {
            dearest_call = called.callee_cost;
            line->callee = called.line.callee;
            line->calls = called.line.calls;
        }
    }
    return lines;
}

static void add_subjects_parts(OwnCode *own, GArray *parts, const Subject *subject,
                               const Node *holder)
{
    for (guint i = 0; i < holder->costs->len; i++) {
        const Cost *cost = node_cost(holder, i);
        const Inlined *entry;
        if (!subject_has(subject, holder, cost->position, &entry))
            continue;
        guint first = parts->len;
        Position position = cost->position;
        for (; position.inlined != entry; position = inlined_call(position.inlined))
            if (!own_code_is_library_file(own, position.file))
                add_part(parts, first, cost, position, false);
        /* A file with no chains has inlined code at this level too. */
        add_part(parts, first, cost, position,
                 entry || position.file == holder->position.file || first < parts->len);
    }
}

GArray *annotation_of_subject(OwnCode *own, const Profile *profile, const Subject *subject)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    if (subject->node)
        add_subjects_parts(own, parts, subject, subject->node);
    for (guint n = 0; !subject->node && n < profile->nodes->len; n++)
        add_subjects_parts(own, parts, subject, profile->nodes->pdata[n]);
    return merge_parts(parts, MAX(subject->inclusive, subject->self));
}

typedef struct {
    const char *glob, *longer_glob;
    GHashTable *answers; /* by file */
} FileChoice;

static bool is_chosen(const FileChoice *choice, const char *file)
{
    void *answer = NULL;
    if (file && !g_hash_table_lookup_extended(choice->answers, file, NULL, &answer)) {
        answer = GINT_TO_POINTER(text_matches(choice->glob, file) ||
                                 text_matches(choice->longer_glob, file));
        g_hash_table_insert(choice->answers, (char *)file, answer);
    }
    return answer;
}

/* The lines of the user's other files get parts too, since they keep their own self costs. */
static void add_files_parts(OwnCode *own, GArray *parts, const FileChoice *choice, const Cost *cost)
{
    guint first = parts->len;
    for (Position position = cost->position;; position = inlined_call(position.inlined)) {
        if (is_chosen(choice, position.file) || !own_code_is_library_file(own, position.file))
            add_part(parts, first, cost, position, false);
        if (!position.inlined)
            break;
    }
    for (guint i = parts->len; i-- > first;)
        if (!is_chosen(choice, g_array_index(parts, Part, i).line.file))
            g_array_remove_index_fast(parts, i);
}

GArray *annotation_of_files(OwnCode *own, const Profile *profile, const char *glob)
{
    g_autofree char *longer_glob = g_strconcat("*/", glob, NULL);
    g_autoptr(GHashTable) answers = g_hash_table_new(NULL, NULL);
    FileChoice choice = {glob, longer_glob, answers};
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++)
            add_files_parts(own, parts, &choice, node_cost(node, i));
    }
    return merge_parts(parts, profile->total);
}
