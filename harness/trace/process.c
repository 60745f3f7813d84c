#include "trace/process.h"

#include "object/dynamic.h"
#include "util/input.h"

#include <signal.h>

Process *process_new(pid_t pid)
{
    Process *process = g_rc_box_new0(Process);
    process->pid = pid;
    process->audited =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return process;
}

static void process_clear(void *data)
{
    Process *process = data;
    g_clear_pointer(&process->subject, subject_free);
    g_clear_pointer(&process->exits, g_array_unref);
    g_hash_table_unref(process->audited);
}

void process_unref(Process *process)
{
    g_rc_box_release_full(process, process_clear);
}

Process *process_for_new_thread(Process *parent, Inspector *inspector, pid_t tid, GError **error)
{
    if (tgkill(parent->pid, tid, 0) == 0 || errno == EPERM)
        return g_rc_box_acquire(parent);
    Process *process = process_new(tid);
    if (!parent->exits)
        return process;
    process->exits = g_array_ref(parent->exits);
    Space *space = space_open_memory(tid, error);
    process->subject = space ? subject_new(inspector, space) : NULL;
    return process;
}

LoadedObject process_open(Process *process, Inspector *inspector, GError **error)
{
    Space *space = space_open_process(process->pid, error);
    if (!space)
        return (LoadedObject){0};
    process->subject = subject_new(inspector, space);
    layout_visit(process->subject->layout, process->pid);
    LoadedObject linker = layout_object_at(process->subject->layout, space->linker->address);
    if (!linker.on_disk)
        return (LoadedObject){.file = space->linker};
    linker.file->is_interpreter |= space->linker->is_interpreter;
    return linker;
}

static bool has_bind_now_set(pid_t pid)
{
    static const char variable[] = "LD_BIND_NOW=";
    g_autofree char *path = g_strdup_printf("/proc/%d/environ", pid);
    g_autoptr(GString) all = input_read(path, G_MAXINT, NULL);
    for (size_t at = 0; all && at < all->len; at += strlen(all->str + at) + 1)
        if (g_str_has_prefix(all->str + at, variable) && all->str[at + strlen(variable)])
            return true;
    return false;
}

char *process_why_eager(const Process *process)
{
    const Space *space = process->subject->space;
    Role role = dynamic_role(space->linker);
    if (role == ROLE_STATIC_PROGRAM)
        return g_strdup_printf(
            "%s is linked statically, so only what it loads with dlopen can bind lazily",
            space->linker->path);
    if (!process->exits->len)
        return g_strdup_printf("%s has no lazy binding: it binds everything at start",
                               space->linker->path);
    if (has_bind_now_set(process->pid))
        return g_strdup("LD_BIND_NOW is set, so everything is bound at start");
    for (guint i = 0; i < space->objects->len; i++) {
        ElfFile *object = space->objects->pdata[i];
        if (dynamic_role(object) == ROLE_PROGRAM && dynamic_binds_now(object))
            return g_strdup_printf("%s was linked with -z now, so its own calls are bound at start",
                                   object->path);
    }
    return NULL;
}

bool process_describe_bind(Process *process, Inspector *inspector, const Exit *exit,
                           const struct user_regs_struct *registers, Bind *bind)
{
    PltWords words;
    if (!process->subject || !inspect_plt_words(process->subject->space, registers, &words))
        return false;
    /* Under an auditor the slot is never filled, and every call comes this way. */
    if (exit->is_profile && !g_hash_table_add(process->audited, g_bytes_new(&words, sizeof words)))
        return false;
    inspect_bind(inspector, process->subject, registers, words, bind);
    return true;
}
