/* From a request to a run that is ready to start. Any mistake should show now, not after the run.
 */
#include "engine/family.h"
#include "engine/watches.h"
#include "object/sysroot.h"
#include "util/child.h"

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
    Store *store = run->store;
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

static void publish_settings(const Run *run)
{
    const RunRequest *request = &run->request;
    StoreHeader *header = run->store->header;
    const SessionOptions *session = &request->session;
    header->verbosity = session->verbosity;
    header->syscall_unit = request->syscall_unit;
    header->cpu_level = request->cpu_level;
    header->settings =
        (request->follows_exec ? SETTING_FOLLOW_EXEC : 0) |
        (request->ignores_exits ? SETTING_IGNORE_EXITS : 0) |
        (session->no_builtin ? SETTING_NO_BUILTIN : 0) |
        (session->plugin_path ? SETTING_NO_MODULE : 0) |
        (session->show_counters ? SETTING_KEEP_COUNTERS : 0) |
        (request->separates_threads ? SETTING_SEPARATE_THREADS : 0) |
        (request->is_stable ? SETTING_STABLE : 0) | (request->toggles ? SETTING_HAS_TOGGLES : 0) |
        (request->starts_uncollected ? SETTING_START_UNCOLLECTED : 0) |
        (request->starts_uninstrumented ? SETTING_START_UNINSTRUMENTED : 0) |
        (request->records_stacks ? SETTING_STACKS : 0) |
        (run->watches->len ? SETTING_HAS_WATCHES : 0) |
        (request->stands_in_for_valgrind || request->separates_threads ? SETTING_ASK_AT_END : 0) |
        (g_getenv("RTLDSIG_SELF_CHECK") ? SETTING_SELF_CHECK : 0);
}

/* The option that counts nothing until the program makes a request; or NULL. */
static const char *option_needing_requests(const RunRequest *request)
{
    return request->starts_uninstrumented                     ? "--instr-atstart=no"
           : request->starts_uncollected && !request->toggles ? "--collect-atstart=no"
                                                              : NULL;
}

static bool try_engine(Run *run, const Engine *engine, const Target *target, GError **error)
{
    const char *option = option_needing_requests(&run->request);
    return engine->can_run(target, error) &&
           (!option || engine->hears_requests ||
            fail(error,
                 "with %s nothing would be counted, since %s does not hear the program's "
                 "requests; use --toggle-collect, or Valgrind where it can run the program",
                 option, engine->title)) &&
           engine->prepare(&run->launch, target, run->request.executable, error);
}

static const Engine *choose_engine(Run *run, const Target *target, GError **error)
{
    const Engine *asked = run->request.engine;
    if (asked)
        return try_engine(run, asked, target, error) ? asked : NULL;
    /* Under a limit, Valgrind's threads share one tally, and so it has room for more of them. */
    g_autoptr(GError) why_not_native = NULL;
    if (!store_is_limited(run->store) && try_engine(run, &native_engine, target, &why_not_native))
        return &native_engine;
    if (run->request.session.verbosity && g_strcmp0(target->arch, "amd64") == 0)
        event_add(&run->events, EVENT_LOG,
                  why_not_native ? g_strdup(why_not_native->message)
                                 : g_strdup_printf("the native engine is not the default under %s",
                                                   run->store->limit));
    g_autoptr(GError) why_not = NULL;
    if (try_engine(run, &valgrind_engine, target, &why_not))
        return &valgrind_engine;
    if (run->request.stands_in_for_valgrind) { /* QEMU does not hear requests */
        g_propagate_error(error, g_steal_pointer(&why_not));
        return NULL;
    }
    if (try_engine(run, &qemu_engine, target, error))
        return &qemu_engine;
    if (g_strcmp0(target->arch, "amd64") == 0)
        g_prefix_error(error, "%s. Nor can QEMU be used: ", why_not->message);
    return NULL;
}

static bool prepare_first(Run *run, const Target *target, GError **error)
{
    Task *task = task_new(run->store, run->catalogue, NULL);
    if (!task)
        return fail(error, "%s leaves no room for the counts; raise it", run->store->limit);
    run->first = family_add(run, task);
    run->first->is_first = true;
    run->launch =
        (Launch){run->store->fd, lease_first_piece(task->lease).offset,
                 g_ptr_array_new_with_free_func(g_free), g_strdupv(run->request.environment), NULL};
    task->engine = choose_engine(run, target, error);
    g_ptr_array_add(run->launch.argv, NULL);
    return task->engine != NULL;
}

Run *run_new(const RunRequest *request, GError **error)
{
    static Run the_run;
    Run *run = &the_run;
    run->request = *request;
    run->id = (uint64_t)g_random_int_range(1, 1 << 20) << 32 | g_random_int(); /* exact in JSON */
    run->processes = g_hash_table_new(NULL, NULL);
    g_autofree char *located = sysroot_locate_program(request->command[0]);
    g_autofree char *path = child_find_program(located, error);
    g_auto(Target) target = {0};
    if (!path || !(run->store = store_new(error)) || !start_module(run, error) ||
        !target_open(&target, run->session, path, request->command, error))
        return NULL;
    run->watches = watches_new(request);
    publish_settings(run);
    run->catalogue = catalogue_new(run->store, run->session, &run->request, run->watches);
    return prepare_first(run, &target, error) ? run : NULL;
}

GPtrArray *run_unmatched_toggles(const Run *run)
{
    GPtrArray *unmatched = g_ptr_array_new();
    for (guint i = 0; i < run->watches->len; i++) {
        const Watch *watch = &g_array_index(run->watches, Watch, i);
        if (watch->trait == TRAIT_TOGGLES && !watch->has_matched)
            g_ptr_array_add(unmatched, (char *)watch->glob);
    }
    return unmatched;
}

const char *run_find_inlined(const Run *run, const char *glob)
{
    return catalogue_find_inlined(run->catalogue, glob);
}
