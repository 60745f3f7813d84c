#include "cli/exports.h"

#include "analysis/load.h"
#include "analysis/run_files.h"
#include "report/messages.h"
#include "report/page/page.h"
#include "report/summary_parts.h"
#include "report/write_dot.h"
#include "report/write_folded.h"
#include "report/write_pprof.h"

#include <sys/stat.h>

static const char *const option_names[EXPORT_KINDS] = {"--dot", "--folded", "--pprof", "--html"};

struct Exports {
    char *paths[EXPORT_KINDS];
    Output *outputs[EXPORT_KINDS]; /* NULL for those that are not wanted */
    PprofWriter *pprof;
    Page *page;
    char *unit; /* of the stacks so far */
    guint estimates;
};

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

static bool is_same_name(const char *path, const char *other_path)
{
    g_autofree char *one = g_canonicalize_filename(path, NULL);
    g_autofree char *other = g_canonicalize_filename(other_path, NULL);
    return (g_str_equal(one, other) && !g_str_equal(one, "/dev/null")) || is_same_file(one, other);
}

static bool check_not_operand(const Options *options, const char *option, const char *path,
                              GError **error)
{
    for (char **operand = options->operands; *operand; operand++)
        if (is_same_file(path, g_str_equal(*operand, "-") ? "/dev/stdin" : *operand))
            return fail(error, "%s names the profile itself", option);
    return true;
}

char *exports_expand_name(const Options *options, const char *option, const char *name,
                          GError **error)
{
    g_autofree char *path = output_expand_name(name, 0, NULL, error);
    bool is_usable = path && check_not_operand(options, option, path, error) &&
                     output_check_not_binary(path, error);
    return is_usable ? g_steal_pointer(&path) : NULL;
}

static bool check_path(const Exports *exports, const Options *options, ExportKind kind,
                       GError **error)
{
    const char *path = exports->paths[kind];
    if (kind == EXPORT_DOT && options->operand_count > 1)
        return fail(error, "--dot draws one profile, not %d", options->operand_count);
    for (ExportKind other = 0; other < kind; other++)
        if (exports->paths[other] && is_same_name(path, exports->paths[other]))
            return fail(error, "%s and %s name the same file", option_names[other],
                        option_names[kind]);
    return true;
}

Exports *exports_open(const Options *options, int first_key, bool with_source, GError **error)
{
    g_autoptr(Exports) exports = g_new0(Exports, 1);
    for (ExportKind kind = 0; kind < EXPORT_KINDS; kind++) {
        const char *name = options_text(options, first_key + (int)kind);
        if (!name)
            continue;
        exports->paths[kind] = exports_expand_name(options, option_names[kind], name, error);
        if (!exports->paths[kind] || !check_path(exports, options, kind, error))
            return NULL;
        exports->outputs[kind] = output_open(exports->paths[kind], error);
        if (!exports->outputs[kind])
            return NULL;
    }
    if (exports->outputs[EXPORT_PPROF])
        exports->pprof = pprof_writer_new(exports->outputs[EXPORT_PPROF]);
    if (exports->outputs[EXPORT_HTML])
        exports->page = page_new(with_source);
    return g_steal_pointer(&exports);
}

void exports_free(Exports *exports)
{
    g_clear_pointer(&exports->pprof, pprof_writer_free);
    g_clear_pointer(&exports->page, page_free);
    for (ExportKind kind = 0; kind < EXPORT_KINDS; kind++) {
        g_clear_pointer(&exports->outputs[kind], output_free);
        g_free(exports->paths[kind]);
    }
    g_free(exports->unit);
    g_free(exports);
}

bool exports_take_standard_output(const Exports *exports)
{
    for (ExportKind kind = 0; kind < EXPORT_KINDS; kind++)
        if (g_strcmp0(exports->paths[kind], "-") == 0)
            return true;
    return false;
}

static bool add_stacks(Exports *exports, const Profile *profile, const char *path, GError **error)
{
    if (!exports->unit)
        exports->unit = g_strdup(summary_unit(profile));
    if (g_ascii_strcasecmp(exports->unit, summary_unit(profile)) != 0)
        return fail(error, "%s counts %s, so its stacks cannot be added to stacks of %s", path,
                    summary_unit(profile), exports->unit);
    g_auto(Flame) flame = flame_make(profile);
    if (flame.is_estimate && flame.frames->len && !exports->estimates++)
        message_print("the stacks of %s are estimated from its call graph; 'rtldsig profile "
                      "--stacks' records the true stacks of instructions",
                      path);
    if (exports->outputs[EXPORT_FOLDED])
        write_folded(exports->outputs[EXPORT_FOLDED], profile, &flame);
    if (exports->pprof)
        pprof_writer_add(exports->pprof, profile, &flame);
    return true;
}

bool exports_add(Exports *exports, const Profile *profile, const char *path, GError **error)
{
    if (exports->outputs[EXPORT_DOT]) {
        g_autoptr(GString) graph = write_dot(profile);
        output_append(exports->outputs[EXPORT_DOT], graph->str, graph->len);
    }
    if (exports->page)
        page_add(exports->page, profile, path);
    return !(exports->outputs[EXPORT_FOLDED] || exports->pprof) ||
           add_stacks(exports, profile, path, error);
}

bool exports_add_rest_of_run(Exports *exports, const Profile *first, const char *path,
                             const char *event, GError **error)
{
    if (!exports->page)
        return true;
    g_autoptr(RunFolders) folders = run_folders_new();
    g_auto(RunFiles) run = run_files_find(folders, path);
    run_files_confirm(&run, first);
    if (run.missing) {
        message_print("the page is partial: %s", run.missing);
        page_mark_partial(exports->page, run.missing);
    }
    for (guint i = 0; i < run.files->len; i++) {
        const char *other = ((const RunFile *)run.files->pdata[i])->path;
        if (is_same_file(other, exports->paths[EXPORT_HTML]))
            return fail(error, "--html names a profile of the run");
        if (is_same_file(other, path))
            continue;
        g_autoptr(Profile) profile = load_profile(other, event, error);
        if (!profile)
            return false;
        page_add(exports->page, profile, other);
    }
    return true;
}

bool exports_commit(Exports *exports, GError **error)
{
    if (exports->pprof)
        pprof_writer_finish(exports->pprof);
    if (exports->page) {
        g_autoptr(GString) text = page_text(exports->page);
        output_append(exports->outputs[EXPORT_HTML], text->str, text->len);
    }
    for (ExportKind kind = 0; kind < EXPORT_KINDS; kind++)
        if (exports->outputs[kind] && !output_commit(exports->outputs[kind], error))
            return false;
    return true;
}
