#include "engine/task.h"

#include "engine/attention.h"
#include "engine/load_log.h"

enum {
    MOST_LOG_LINES = 100,
    MOST_WARNINGS = 100
};

Task *task_new(Store *store, Catalogue *catalogue, const Engine *engine)
{
    Lease *lease = lease_new(store);
    if (!lease)
        return NULL;
    Task *task = g_new(Task, 1);
    *task = (Task){.engine = engine,
                   .catalogue = catalogue,
                   .lease = lease,
                   .objects = g_hash_table_new(NULL, NULL),
                   .warnings = warnings_new(),
                   .ended_threads = g_hash_table_new(NULL, NULL),
                   .generated = generated_code_new(),
                   .loads = load_log_new(),
                   .graph = graph_copy_new(),
                   .given = g_ptr_array_new_with_free_func(counts_free)};
    return task;
}

Task *task_new_for_fork(const Task *parent)
{
    Task *task = task_new(parent->lease->store, parent->catalogue, parent->engine);
    if (!task)
        return NULL;
    task->is_fork = true;
    task_inherit_control(task, parent);
    task->command = g_strdup(parent->command);
    task->cpu = g_strdup(parent->cpu);
    task->linker = parent->linker;
    generated_code_inherit(task->generated, parent->generated);
    load_log_inherit(task->loads, parent->loads);
    GHashTableIter objects;
    g_hash_table_iter_init(&objects, parent->objects);
    for (void *object; g_hash_table_iter_next(&objects, &object, NULL);)
        task_hold(task, object);
    return task;
}

void task_free(Task *task)
{
    GHashTableIter objects;
    g_hash_table_iter_init(&objects, task->objects);
    for (void *object; g_hash_table_iter_next(&objects, &object, NULL);)
        catalogue_let_go(task->catalogue, object);
    g_hash_table_unref(task->objects);
    g_hash_table_unref(task->ended_threads);
    lease_free(task->lease);
    g_clear_pointer(&task->at_entry, g_ptr_array_unref);
    g_clear_pointer(&task->owed, g_ptr_array_unref);
    g_ptr_array_unref(task->given);
    activity_clear(&task->activity);
    generated_code_unref(task->generated);
    load_log_free(task->loads);
    graph_copy_clear(&task->graph);
    g_array_unref(task->warnings);
    g_queue_clear_full(&task->log, g_free);
    g_free(task->command);
    g_free(task->cpu);
    g_free(task->next_program);
    g_free(task->not_followed);
    g_free(task);
}

void task_hold(Task *task, KnownObject *object)
{
    if (g_hash_table_add(task->objects, object))
        catalogue_hold(task->catalogue, object);
}

void task_warn(Task *task, const char *kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (guint i = 0; i < task->warnings->len; i++)
        if (g_str_equal(g_array_index(task->warnings, Warning, i).message, message))
            return;
    if (task->warnings->len <= MOST_WARNINGS)
        warnings_add(task->warnings, kind, 0, "%s",
                     task->warnings->len < MOST_WARNINGS ? message : "more warnings are left out");
}

void task_note_log(Task *task, const char *line)
{
    g_queue_push_tail(&task->log, g_strdup(line));
    if (task->log.length > MOST_LOG_LINES)
        g_free(g_queue_pop_head(&task->log));
}

static Counts *counts_at(const GPtrArray *all, guint tally)
{
    return tally < all->len ? all->pdata[tally] : NULL;
}

static const Counts *given_of(const Task *task, guint tally)
{
    return counts_at(task->given, tally);
}

/* Takes over `counts`, which may be NULL. */
static void replace(GPtrArray *all, guint tally, Counts *counts)
{
    if (all->len <= tally)
        g_ptr_array_set_size(all, (gint)tally + 1);
    counts_free(all->pdata[tally]);
    all->pdata[tally] = counts;
}

/* During a pause, all but what is owed is taken to have been given. */
static GPtrArray *read_counts(Task *task, uint32_t first, uint32_t last)
{
    bool is_asking = task->lease->header->is_asking;
    if (first != last) /* else it is that of the thread which asks */
        attention_hold(task->lease, task->lease->header->ending ? G_MAXUINT : is_asking);
    GPtrArray *now = counts_read(task->lease, &task->graph, first, last);
    if (first != last)
        attention_release(task->lease);
    for (guint i = 0; i < now->len; i++) {
        Counts *counts = now->pdata[i];
        if (g_hash_table_lookup(task->ended_threads, GUINT_TO_POINTER(first + i)) ==
            GUINT_TO_POINTER(counts->thread))
            counts->thread = 0;
    }
    for (guint i = 0; task->owed && i < now->len; i++)
        replace(task->given, first + i,
                counts_since(now->pdata[i], counts_at(task->owed, first + i)));
    return now;
}

static GPtrArray *read_new_counts(Task *task)
{
    g_autoptr(GPtrArray) now = read_counts(task, 0, UINT32_MAX);
    GPtrArray *added = g_ptr_array_new_with_free_func(counts_free);
    for (guint i = 0; i < now->len; i++)
        g_ptr_array_add(added, counts_since(now->pdata[i], given_of(task, i)));
    return added;
}

uint64_t task_instructions(Task *task)
{
    g_autoptr(GPtrArray) all = read_new_counts(task);
    uint64_t total = 0;
    for (guint t = 0; t < all->len; t++) {
        const GArray *executions = counts_at(all, t)->executions;
        for (guint i = 0; i < executions->len; i++) {
            Executions block = g_array_index(executions, Executions, i);
            total += block.count *
                     g_array_index(task->graph.blocks, BlockRecord, block.block).instructions;
        }
    }
    return total;
}

void task_forget_syscall_time(const Task *task)
{
    task->lease->header->timed_from = (uint64_t)g_get_monotonic_time() * 1000;
}

void task_pause(Task *task)
{
    task->is_ordered_on = false;
    if (!task->owed)
        task->owed = read_new_counts(task);
}

void task_resume(Task *task)
{
    task->is_ordered_on = true;
    if (task->owed)
        task_forget_syscall_time(task);
    if (task->owed)
        g_ptr_array_unref(read_counts(task, 0, UINT32_MAX));
    g_clear_pointer(&task->owed, g_ptr_array_unref);
}

void task_inherit_control(Task *task, const Task *earlier)
{
    if (earlier->owed)
        task_pause(task);
    task->is_ordered_on = earlier->is_ordered_on;
    /* The child of a fork has its parent's state, and needs only what that has yet to obey. */
    task->lease->header->order = task->is_fork         ? earlier->lease->header->order
                                 : task->is_ordered_on ? ORDER_START_INSTRUMENTING
                                                       : ORDER_NONE;
}

bool task_is_counting(const Task *task, bool collects_at_start)
{
    const ProcessHeader *header = task->lease->header;
    return !task->owed &&
           (!header->is_uninstrumented || header->order == ORDER_START_INSTRUMENTING) &&
           (collects_at_start || attention_census(task->lease).has_open_region);
}

void task_note_entry(Task *task)
{
    g_clear_pointer(&task->at_entry, g_ptr_array_unref);
    task->at_entry = read_new_counts(task);
    task->has_entered = true;
}

Part task_take_part(Task *task, int tally)
{
    bool is_one = tally != ALL_TALLIES;
    guint first = is_one ? (guint)tally : 0;
    g_autoptr(GPtrArray) now = read_counts(task, first, is_one ? first : UINT32_MAX);
    Part part = {g_ptr_array_new_with_free_func(counts_free),
                 g_ptr_array_new_with_free_func(counts_free)};
    for (guint i = 0; i < now->len; i++) {
        const Counts *given = given_of(task, first + i);
        g_ptr_array_add(part.all, counts_since(now->pdata[i], given));
        if (!task->has_entered && !task->is_fork)
            g_ptr_array_add(part.early, counts_since(now->pdata[i], given));
        else if (task->at_entry && first + i < task->at_entry->len)
            g_ptr_array_add(part.early, g_steal_pointer(&task->at_entry->pdata[first + i]));
        else
            g_ptr_array_add(part.early, NULL);
        replace(task->given, first + i, g_steal_pointer(&now->pdata[i]));
        if (task->owed)
            replace(task->owed, first + i, NULL);
    }
    return part;
}

void task_note_thread_end(Task *task, guint tally)
{
    const Counts *last = given_of(task, tally);
    if (last)
        g_hash_table_insert(task->ended_threads, GUINT_TO_POINTER(tally),
                            GUINT_TO_POINTER(last->thread));
}

void task_note_thread_names(Task *task, int tally)
{
    if (!task->process->is_in_namespace)
        activity_note_names(&task->activity, task->lease, task->process->pid, (guint)tally);
}

void part_clear(Part *part)
{
    g_ptr_array_unref(part->all);
    g_ptr_array_unref(part->early);
}

uint32_t task_last_function(Task *task)
{
    g_autoptr(GPtrArray) all = read_counts(task, 0, UINT32_MAX);
    const Counts *last = NULL;
    for (guint i = 0; i < all->len; i++) {
        const Counts *counts = all->pdata[i];
        if (counts->running && counts->thread && (!last || !counts->is_waiting))
            last = counts;
    }
    return last ? last->running : FUNCTION_STUB;
}

KnownObject *task_object_of(const Task *task, uint32_t function, guint *range)
{
    FunctionRecord record = g_array_index(task->graph.functions, FunctionRecord, function);
    KnownObject *object = catalogue_get(task->catalogue, record.object);
    *range = record.range;
    return object && record.range < object->ranges->len ? object : NULL;
}

const char *task_function_name(const Task *task, uint32_t function)
{
    static const char *const names[FIRST_FUNCTION] = {[FUNCTION_STUB] = "(stubs)",
                                                      [FUNCTION_SIGNAL] = "(signal)",
                                                      [FUNCTION_ANONYMOUS] = "(anonymous code)",
                                                      [FUNCTION_VDSO] = "(vdso)"};
    guint range;
    KnownObject *object = task_object_of(task, function, &range);
    if (object)
        return known_object_name(object, range);
    const char *name =
        function < FIRST_FUNCTION
            ? names[function]
            : generated_code_listed_name(task->generated, task_generated_number(task, function));
    return name ? name : names[FUNCTION_ANONYMOUS];
}

uint32_t task_generated_number(const Task *task, uint32_t function)
{
    FunctionRecord record = g_array_index(task->graph.functions, FunctionRecord, function);
    return record.object == GENERATED_OBJECT ? record.range : 0;
}

void task_read_map_file(const Task *task)
{
    generated_code_update(task->generated, task->process->pid, task->process->own_pid);
}
