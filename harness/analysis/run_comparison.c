#include "analysis/run_comparison.h"

#include "analysis/load.h"
#include "analysis/merge.h"
#include "analysis/pairing.h"
#include "analysis/sum.h"
#include "profile/events.h"

typedef struct {
    RunSource source;
    Profile *first;
    const Candidate *candidates; /* one for each file; NULL to keep no count of programs */
} Reader;

static void reader_clear(Reader *reader)
{
    profile_free(reader->first);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static guint file_count(const Reader *reader)
{
    return MAX(reader->source.files->files->len, 1);
}

static const char *file_path(const Reader *reader, guint index)
{
    const GPtrArray *files = reader->source.files->files;
    return files->len ? ((const RunFile *)files->pdata[index])->path : reader->source.path;
}

static const Profile *file_header(const Reader *reader, guint index)
{
    const GPtrArray *files = reader->source.files->files;
    return files->len ? ((const RunFile *)files->pdata[index])->header : reader->first;
}

static const char *command_of(const Profile *header)
{
    return header->command ? header->command : "?";
}

static Profile *read_file(const char *path, const RunReading *reading, GError **error)
{
    reading->on_reading(path);
    return load_profile(path, reading->event, error);
}

static bool start(Reader *reader, const RunReading *reading, GError **error)
{
    reader->first = read_file(file_path(reader, 0), reading, error);
    if (reader->first)
        run_files_confirm(reader->source.files, reader->first);
    return reader->first;
}

static bool has_many_programs(const Reader *reader)
{
    const Profile *first = file_header(reader, 0);
    for (guint i = 1; i < file_count(reader); i++) {
        const Profile *header = file_header(reader, i);
        if (header->pid != first->pid || header->lineage.exec_number != first->lineage.exec_number)
            return true;
    }
    return false;
}

/* Arguments often hold names of temporary files, and a program may have been renamed. */
static void add_candidates(GArray *candidates, const Reader *reader, Side side)
{
    for (guint i = 0; i < file_count(reader); i++) {
        const char *command = command_of(file_header(reader, i));
        bool is_first = g_str_equal(command, command_of(file_header(reader, 0)));
        Candidate candidate = {side,
                               {g_strdup(command), pairing_bare_command(command),
                                pairing_program(command), g_strdup(is_first ? "" : NULL),
                                g_strdup("")},
                               0};
        g_array_append_val(candidates, candidate);
    }
}

static GArray *pair_programs(GArray *candidates, Reader *const readers[SIDES])
{
    for (Side side = SIDE_OLD; side < SIDES; side++)
        add_candidates(candidates, readers[side], side);
    GArray *programs = g_array_new(FALSE, TRUE, sizeof(ProgramChange));
    g_array_set_size(programs, pairing_run(candidates, PAIRING_ROUNDS - 1));
    const Candidate *next = (const Candidate *)candidates->data;
    for (Side side = SIDE_OLD; side < SIDES; side++) {
        readers[side]->candidates = next;
        for (guint i = file_count(readers[side]); i-- > 0;)
            g_array_index(programs, ProgramChange, next[i].pair).commands[side] =
                g_intern_string(command_of(file_header(readers[side], i)));
        next += file_count(readers[side]);
    }
    return programs;
}

static bool add_file(Merge *merge, const Profile *profile, const char *path, Side side,
                     ProgramChange *program, GError **error)
{
    if (!program)
        return merge_add(merge, profile, path, NULL, 0, error);
    guint starts = profile->thread <= 1 && !run_file_is_dump(profile);
    if (!run_files_is_launcher(profile)) {
        program->processes[side] += starts;
        program->totals[side] = cost_sum(program->totals[side], profile->total);
    }
    g_autofree char *name =
        pairing_program(program->commands[program->commands[SIDE_NEW] ? SIDE_NEW : SIDE_OLD]);
    return merge_add(merge, profile, path, name, starts, error);
}

static Profile *merge_files(Reader *reader, GArray *programs, const RunReading *reading,
                            GError **error)
{
    g_autoptr(Merge) merge = merge_new();
    for (guint i = 0; i < file_count(reader); i++) {
        const char *path = file_path(reader, i);
        g_autoptr(Profile) profile =
            i ? read_file(path, reading, error) : g_steal_pointer(&reader->first);
        const Candidate *candidate = programs ? &reader->candidates[i] : NULL;
        if (!profile ||
            !add_file(merge, profile, path, candidate ? candidate->side : SIDE_NEW,
                      candidate ? &g_array_index(programs, ProgramChange, candidate->pair) : NULL,
                      error))
            return NULL;
    }
    return merge_finish(merge);
}

static Profile *finish(Reader *reader, GArray *programs, const RunReading *reading, GError **error)
{
    Profile *profile = programs || file_count(reader) > 1
                           ? merge_files(reader, programs, reading, error)
                           : g_steal_pointer(&reader->first);
    const RunFiles *files = reader->source.files;
    for (guint i = 0; profile && i < files->warnings->len; i++) {
        const Warning *warning = &g_array_index(files->warnings, Warning, i);
        warnings_add(profile->warnings, warning->kind, 0, "%s", warning->message);
    }
    if (profile && !profile->partial)
        profile->partial = profile_text(profile, files->missing);
    return profile;
}

Profile *run_comparison_read_one(RunSource source, const RunReading *reading, GError **error)
{
    g_auto(Reader) reader = {.source = source};
    return start(&reader, reading, error) ? finish(&reader, NULL, reading, error) : NULL;
}

static int largest_first(const void *left, const void *right)
{
    const ProgramChange *a = left, *b = right;
    int order = COMPARE(comparison_distance(b->totals[SIDE_OLD], b->totals[SIDE_NEW]),
                        comparison_distance(a->totals[SIDE_OLD], a->totals[SIDE_NEW]));
    return order ? order : COMPARE(b->totals[SIDE_NEW], a->totals[SIDE_NEW]);
}

/* With no id of the run, a file that is lost looks like a program that no longer ran. */
static void warn_of_lost_processes(RunComparison *result)
{
    for (guint i = 0; i < result->programs->len; i++) {
        const ProgramChange *program = &g_array_index(result->programs, ProgramChange, i);
        if (program->processes[SIDE_NEW] < program->processes[SIDE_OLD]) {
            warnings_add(result->comparison.warnings, "fewer-processes", 0,
                         "fewer processes ran %s; the new files do not state their run, so one may "
                         "be missing",
                         program->commands[SIDE_OLD]);
            return;
        }
    }
}

static bool check_units(Reader *const readers[SIDES], GError **error)
{
    const Profile *old = readers[SIDE_OLD]->first, *new = readers[SIDE_NEW]->first;
    if (!sum_has_one_unit(old, new, new->event))
        return fail(error, "%s and %s give %s in different units", file_path(readers[SIDE_OLD], 0),
                    file_path(readers[SIDE_NEW], 0), new->event);
    return g_ascii_strcasecmp(events_name(old, 0), events_name(new, 0)) == 0 ||
           fail(error, "%s counts %s, but %s counts %s", file_path(readers[SIDE_OLD], 0),
                old->event ? old->event : "instructions", file_path(readers[SIDE_NEW], 0),
                new->event ? new->event : "instructions");
}

RunComparison *run_comparison_new(const RunSource sources[SIDES], const RunReading *reading,
                                  GError **error)
{
    g_auto(Reader) old = {.source = sources[SIDE_OLD]};
    g_auto(Reader) new = {.source = sources[SIDE_NEW]};
    Reader *const readers[SIDES] = {&old, &new};
    if (!start(&old, reading, error) || !start(&new, reading, error) ||
        !check_units(readers, error))
        return NULL;
    bool states_run = new.first->lineage.run;
    g_autoptr(GArray) candidates = pairing_new();
    g_autoptr(GArray) programs = has_many_programs(&old) || has_many_programs(&new)
                                     ? pair_programs(candidates, readers)
                                     : NULL;
    g_autoptr(Profile) before = finish(&old, programs, reading, error);
    Profile *after = before ? finish(&new, programs, reading, error) : NULL;
    if (!after)
        return NULL;

    RunComparison *result = g_new(RunComparison, 1);
    *result = (RunComparison){.file_counts = {file_count(&old), file_count(&new)},
                              .programs = g_array_new(FALSE, FALSE, sizeof(ProgramChange)),
                              .comparison = comparison_make(before, after)};
    result->profiles[SIDE_OLD] = g_steal_pointer(&before);
    result->profiles[SIDE_NEW] = after;
    for (guint i = 0; programs && i < programs->len; i++) {
        const ProgramChange *program = &g_array_index(programs, ProgramChange, i);
        if (program->totals[SIDE_OLD] || program->totals[SIDE_NEW])
            g_array_append_vals(result->programs, program, 1);
    }
    g_array_sort(result->programs, largest_first);
    if (!states_run)
        warn_of_lost_processes(result);
    return result;
}

void run_comparison_free(RunComparison *result)
{
    comparison_clear(&result->comparison);
    g_array_unref(result->programs);
    profile_free(result->profiles[SIDE_OLD]);
    profile_free(result->profiles[SIDE_NEW]);
    g_free(result);
}
