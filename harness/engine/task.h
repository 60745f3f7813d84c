/* One program in one process, as the command knows it, and the counts that it has not yet given. */
#ifndef ENGINE_TASK_H
#define ENGINE_TASK_H

#include "engine/activity.h"
#include "engine/catalogue.h"
#include "engine/counts.h"
#include "engine/engine.h"
#include "engine/generated_code.h"

typedef struct Task Task;
typedef struct LoadLog LoadLog; /* see load_log.h */

typedef struct {
    pid_t pid;               /* as the command sees it; 0 if that is not known */
    pid_t own_pid;           /* as the process does */
    int pidfd;               /* -1 if its end cannot be watched for */
    bool is_first;           /* the command started it */
    bool is_in_namespace;    /* of process ids, and the command is not */
    pid_t lender;            /* for a borrower: the process whose memory it runs in */
    unsigned number, parent; /* as in a Lineage */
    gint64 born;
    int listener; /* for `rtldsig control`; or -1 */
    Task *task;
    Task *next; /* for the program that it is about to exec, if that is followed */
} Process;

struct Task {
    Process *process;
    const Engine *engine;
    Catalogue *catalogue;
    Lease *lease;
    bool has_started; /* it has asked its first question */
    bool is_fork;
    bool is_borrower;  /* it runs in its parent's memory, and is counted there */
    bool has_stopped;  /* at a limit, and has given its profiles */
    bool has_finished; /* it has given its last profiles, though its process may live on */
    char *command, *cpu;
    unsigned exec_number; /* of programs that the process ran before this one */
    unsigned dumps, children;
    char *next_program;        /* that it last tried to exec */
    char *not_followed;        /* why that is not followed, if it should have been */
    GHashTable *objects;       /* the set of KnownObject that it holds */
    const KnownObject *linker; /* the object that ran first, or NULL */
    GArray *warnings;          /* Warning */
    GQueue log;                /* the engine's last lines */
    GeneratedCode *generated;
    LoadLog *loads;
    GraphCopy graph;
    GPtrArray *given;    /* by tally: the Counts that earlier parts took, or NULL */
    GPtrArray *at_entry; /* Counts, from the entry point until a part has taken them */
    bool has_entered;
    GHashTable *ended_threads; /* by tally: the number of the last that has ended */
    /* While `control` has counting off: by tally, the Counts from before that. Else NULL. */
    GPtrArray *owed;
    bool is_ordered_on; /* `control` has turned counting on, which holds for its children too */
    Activity activity;
};

/* NULL if the store is full. */
Task *task_new(Store *store, Catalogue *catalogue, const Engine *engine);
Task *task_new_for_fork(const Task *parent);
void task_free(Task *task);

void task_hold(Task *task, KnownObject *object);

/* Adds a warning, unless the task has one with those words. */
void task_warn(Task *task, const char *kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

void task_note_log(Task *task, const char *line);
void task_note_entry(Task *task);

enum {
    ALL_TALLIES = -1
};

/* The counts between two dumps. Both arrays are of Counts, with one for each tally. */
typedef struct {
    GPtrArray *all;
    GPtrArray *early; /* the share from before the program's entry point; NULL for none */
} Part;

/* Takes all that is new since the last call, in one tally or in all. */
Part task_take_part(Task *task, int tally);

/* The thread has given its last part, though its tally may keep its number a little longer. */
void task_note_thread_end(Task *task, guint tally);

/* Of one tally's thread, or of all. */
void task_note_thread_names(Task *task, int tally);

/* The instructions that the next part would have. */
uint64_t task_instructions(Task *task);

/* A system call that is under way is timed from now. */
void task_forget_syscall_time(const Task *task);

/* What runs from the first until the second is in no part. */
void task_pause(Task *task);
void task_resume(Task *task);

/* For a task that has not started: it is as `control` has left `earlier`. */
void task_inherit_control(Task *task, const Task *earlier);

/* Whether what it runs now may be counted. */
bool task_is_counting(const Task *task, bool collects_at_start);

void part_clear(Part *part);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Part, part_clear)

/* The function that it was last in; FUNCTION_STUB if that is not known. */
uint32_t task_last_function(Task *task);

/* The object and range of a function of its graph. NULL if the function lies in no object. */
KnownObject *task_object_of(const Task *task, uint32_t function, guint *range);
const char *task_function_name(const Task *task, uint32_t function);

/* The number by which `generated` knows a function of its graph, or 0. */
uint32_t task_generated_number(const Task *task, uint32_t function);

/* Brings `generated` up to date. */
void task_read_map_file(const Task *task);

static inline pid_t process_id(const Process *process)
{
    return process->pid ? process->pid : process->own_pid;
}

#endif
