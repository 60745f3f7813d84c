/* From a request to a run that is ready to start. Any mistake should show now, not after the run.
 */
#include "engine/run_state.h"
#include "object/program.h"
#include "object/sysroot.h"
#include "util/child.h"

bool target_open(Target *target, const Session *session, const char *path, char *const *words,
                 GError **error)
{
    target->words = g_ptr_array_new_with_free_func(g_free);
    for (; *words; words++)
        g_ptr_array_add(target->words, g_strdup(*words));
    target->file = program_open(path, target->words, error);
    target->arch = target->file ? session_arch(session, target->file) : NULL;
    return target->file != NULL;
}

void target_clear(Target *target)
{
    g_clear_pointer(&target->file, elf_file_free);
    g_clear_pointer(&target->words, g_ptr_array_unref);
}

/* Each is read once, since it may be a pipe, and both the command and the processes need it. */
static bool load_patterns(Run *run, GError **error)
{
    const GPtrArray *paths = run->request.session.pattern_files;
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GString) text = session_read_patterns(path, error);
        int count = text ? session_add_patterns(run->session, path, text, error) : -1;
        if (count <= 0)
            return count == 0 && fail(error, "%s: holds no patterns", path);
        uint32_t length = (uint32_t)text->len;
        g_string_append_len(all, path, (gssize)strlen(path) + 1);
        g_string_append_len(all, (const char *)&length, sizeof length);
        g_string_append_len(all, text->str, length);
    }
    Store *store = run->study.store;
    return !all->len || (store->header->patterns = store_put(store, all->str, all->len)).size ||
           fail(error, "%s leaves no room for the patterns; raise it", store->limit);
}

/* The processes' own module gives the log and the counters, unless --plugin names another. */
static bool start_module(Run *run, GError **error)
{
    SessionOptions options = run->request.session;
    options.pattern_files = NULL;
    if (!options.plugin_path) {
        options.verbosity = 0;
        options.show_counters = NULL;
    }
    run->session = session_new(&options, error);
    return run->session && load_patterns(run, error);
}

static void publish_settings(const RunRequest *request, StoreHeader *header)
{
    const SessionOptions *session = &request->session;
    header->verbosity = session->verbosity;
    header->settings = (request->ignores_exits ? SETTING_IGNORE_EXITS : 0) |
                       (session->no_builtin ? SETTING_NO_BUILTIN : 0) |
                       (session->plugin_path ? SETTING_NO_MODULE : 0) |
                       (session->show_counters ? SETTING_KEEP_COUNTERS : 0) |
                       (request->separates_threads ? SETTING_SEPARATE_THREADS : 0) |
                       (request->toggles ? SETTING_HAS_TOGGLES : 0) |
                       (request->starts_uncollected ? SETTING_START_UNCOLLECTED : 0) |
                       (request->starts_uninstrumented ? SETTING_START_UNINSTRUMENTED : 0);
}

static bool choose_engine(Run *run, const Target *target, GError **error)
{
    const RunRequest *request = &run->request;
    g_autoptr(GError) why_not = NULL;
    run->engine = request->engine                             ? request->engine
                  : valgrind_engine.can_run(target, &why_not) ? &valgrind_engine
                                                              : &qemu_engine;
    if (!run->engine->can_run(target, error))
        return false;
    const char *option = request->starts_uninstrumented                     ? "--instr-atstart=no"
                         : request->starts_uncollected && !request->toggles ? "--collect-atstart=no"
                                                                            : NULL;
    if (option && !run->engine->hears_requests)
        return fail(error,
                    "with %s nothing would be counted, since %s does not hear the program's "
                    "requests; use --toggle-collect, or %s",
                    option, run->engine->title, "Valgrind where it can run the program");
    if (run->engine->prepare(&run->launch, target, request->executable, run->study.store->fd,
                             error))
        return true;
    if (why_not && g_strcmp0(target->arch, "amd64") == 0)
        g_prefix_error(error, "%s. Nor can QEMU be used: ", why_not->message);
    return false;
}

Run *run_new(const RunRequest *request, GError **error)
{
    static Run the_run;
    Run *run = &the_run;
    run->request = *request;
    run->launch =
        (Launch){g_ptr_array_new_with_free_func(g_free), g_strdupv(request->environment), NULL};
    const char *name = request->command[0];
    g_autofree char *located = sysroot_locate_program(name);
    g_autofree char *path = child_find_program(located, error);
    g_auto(Target) target = {0};
    if (!path || !(run->study.store = store_new(error)) || !start_module(run, error) ||
        !target_open(&target, run->session, path, request->command, error) ||
        !choose_engine(run, &target, error))
        return NULL;
    g_ptr_array_add(run->launch.argv, NULL);
    publish_settings(request, run->study.store->header);
    run->study.catalogue = catalogue_new(run->study.store, run->session, request->toggles,
                                         request->session.plugin_path != NULL);
    run->study.detail = request->has_addresses ? DETAIL_INSTRUCTIONS : DETAIL_LINES;
    return run;
}

GPtrArray *run_unmatched_toggles(const Run *run)
{
    GPtrArray *unmatched = g_ptr_array_new();
    for (guint i = 0; run->request.toggles && i < run->request.toggles->len; i++)
        if (!catalogue_has_matched(run->study.catalogue, i))
            g_ptr_array_add(unmatched, run->request.toggles->pdata[i]);
    return unmatched;
}
