#include "learn/pattern_file.h"

#include "learn/provenance.h"
#include "learn/writer.h"
#include "locate/scan.h"
#include "util/text.h"

#include <inttypes.h>

static const struct rtldsig_routine *exact_match(const Session *session, const Code *code,
                                                 const Candidate *routine)
{
    const struct rtldsig_routine *match =
        session->api->routine_containing(session->context, code->file->bias + routine->range.vaddr);
    return match && match->vaddr == routine->range.vaddr && match->length == routine->range.size
               ? match
               : NULL;
}

static bool is_taken(const Session *known, const GPtrArray *chosen, const char *name)
{
    const struct rtldsig_pattern *pattern;
    for (size_t i = 0; (pattern = known->api->pattern_get(known->context, i)); i++)
        if (g_str_equal(pattern->name, name))
            return true;
    return g_ptr_array_find_with_equal_func((GPtrArray *)chosen, name, g_str_equal, NULL);
}

/* Chooses a name that no known pattern has, so that the new file can be built in. */
static char *choose_name(const Session *known, const GPtrArray *chosen, const Code *code,
                         const Candidate *routine, const char *release)
{
    g_autofree char *label = release ? g_strconcat("glibc", release, NULL) : g_strdup("learnt");
    g_autofree char *plain =
        routine_pattern_name(code->architecture, routine->symbol, routine->kind, label);
    char *name = g_strdup(plain);
    for (unsigned number = 2; is_taken(known, chosen, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s+%u", plain, number);
    }
    return name;
}

static bool verify(const Learner *learner, const GPtrArray *routines,
                   const GPtrArray *pattern_names, const GString *text, GError **error)
{
    const Code *code = learner->code;
    g_autoptr(Session) session = learner_new_empty_session(learner, error);
    if (!session || session_add_patterns(session, "the learnt file", text, error) < 0)
        return false;
    g_autoptr(Scan) scan = scan_object(session, code->file, error);
    for (guint i = 0; scan && i < routines->len; i++) {
        const char *name = pattern_names->pdata[i];
        unsigned matches = 0;
        for (guint j = 0; j < scan->routines->len; j++)
            matches += g_str_equal(
                ((struct rtldsig_routine *)scan->routines->pdata[j])->pattern->name, name);
        if (matches != 1 || !exact_match(session, code, routines->pdata[i]))
            return fail(error,
                        "%s: pattern %s should match once, at its own range, but matches %u times; "
                        "nothing was written",
                        code->file->path, name, matches);
    }
    return scan != NULL;
}

static void name_routine(Names *names, const Code *code, const Candidate *routine)
{
    names_add(names, routine->symbol, routine->range.vaddr, routine->range.size);
    for (guint i = 0; i < routine->lines->len; i++) {
        const Instruction *call = listing_at(routine->lines, i);
        if (call->address == routine->fixup_call && call->has_target)
            names_add(names,
                      routine_lookup_name(code->architecture, routine->symbol, routine->kind),
                      call->target, 0);
    }
}

static char *describe(const Session *known, const Code *code, const Candidate *routine)
{
    const struct rtldsig_routine *match = exact_match(known, code, routine);
    return g_strdup_printf("%s at 0x%" PRIx64 ", %" PRIu64 " bytes, located by %s: %s%s",
                           routine->symbol, routine->range.vaddr, routine->range.size,
                           routine->evidence, match ? "already in the table as " : "new",
                           match ? match->pattern->name : "");
}

/* The oldest format that can hold these routines, so that older modules can read the file. */
static unsigned format_needed(const GPtrArray *routines)
{
    for (guint i = 0; i < routines->len; i++)
        if (((const Candidate *)routines->pdata[i])->kind == RTLDSIG_KIND_DISPATCH)
            return 2;
    return 1;
}

GString *pattern_file_write(Learner *learner, const GPtrArray *routines, GError **error)
{
    Session *known = learner->session;
    const Code *code = learner->code;
    if (session_map(known, code->file, RTLDSIG_INTERPRETER_NO, RTLDSIG_MAPPING_ALWAYS_SCAN, error) <
        0)
        return NULL;
    g_autofree char *release = provenance_release(code->file);
    g_autofree char *source = provenance_source(code->file);
    g_autoptr(GPtrArray) pattern_names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    text_append_line(text, "format %u", format_needed(routines));
    for (guint i = 0; i < routines->len; i++)
        name_routine(learner->names, code, routines->pdata[i]);
    for (guint i = 0; i < routines->len; i++) {
        const Candidate *routine = routines->pdata[i];
        char *name = choose_name(known, pattern_names, code, routine, release);
        g_ptr_array_add(pattern_names, name);
        char *description = describe(known, code, routine);
        g_ptr_array_add(learner->descriptions, description);
        text_append_line(g_string_append_c(text, '\n'), "# %s", description);
        writer_append_pattern(text, code, routine, &(PatternLabels){name, source, release},
                              learner->names);
    }
    return verify(learner, routines, pattern_names, text, error) ? g_steal_pointer(&text) : NULL;
}
