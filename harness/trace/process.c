#include "trace/process.h"

#include "object/dynamic.h"
#include "report/scan.h"
#include "util/input.h"
#include "util/text.h"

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
    g_clear_pointer(&process->space, space_free);
    g_clear_pointer(&process->exits, g_array_unref);
    g_hash_table_unref(process->audited);
}

void process_unref(Process *process)
{
    g_rc_box_release_full(process, process_clear);
}

Process *process_for_new_thread(Process *parent, pid_t tid)
{
    if (tgkill(parent->pid, tid, 0) == 0 || errno == EPERM)
        return g_rc_box_acquire(parent);
    Process *process = process_new(tid);
    g_autoptr(GError) error = NULL;
    process->space = parent->exits ? space_open_process(tid, &error) : NULL;
    process->exits = parent->exits ? g_array_ref(parent->exits) : NULL;
    if (error)
        text_message("warning: its binds are not traced: %s", error->message);
    return process;
}

bool process_arm(Process *process, Session *session, GError **error)
{
    process->space = space_open_process(process->pid, error);
    if (!process->space)
        return false;
    ElfFile *linker = process->space->linker;
    const char *arch = session_arch(session, linker);
    if (g_strcmp0(arch, "amd64") != 0 && g_strcmp0(arch, "x86") != 0)
        return fail(error, "trace runs amd64 and i386 programs only");
    g_autoptr(Scan) scan = scan_object(session, linker, error);
    if (scan)
        report_scan_messages(scan);
    if (!scan)
        return false;
    if (scan->status != RTLDSIG_UNRECOGNISED || scan_require_found(scan, error))
        process->exits = exits_plant(scan, process->pid, error);
    session_unmap(session, linker);
    return process->exits != NULL;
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
    const Space *space = process->space;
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
    if (!process->space || !inspect_plt_words(process->space, registers, &words))
        return false;
    /* Under an auditor the slot is never filled, and every call comes this way. */
    if (exit->is_profile && !g_hash_table_add(process->audited, g_bytes_new(&words, sizeof words)))
        return false;
    /* If the process has hidden its maps, the objects that were known still are. */
    space_refresh(process->space, bind->tid, NULL);
    inspect_bind(inspector, process->space, registers, words, bind);
    return true;
}
