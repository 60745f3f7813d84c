#include "report/callgrind_check.h"

#include "report/messages.h"
#include "util/child.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    bool has_profile, named, nameless, other_linker;
} Sightings;

static char *expand_name(const char *format, pid_t pid)
{
    GString *name = g_string_new(NULL);
    for (const char *at = format; *at; at++) {
        const char *close = g_str_has_prefix(at, "%q{") ? strchr(at, '}') : NULL;
        if (close) {
            g_autofree char *variable = g_strndup(at + 3, (gsize)(close - at - 3));
            const char *value = g_environ_getenv(child_environment(), variable);
            g_string_append(name, value ? value : "");
            at = close;
        } else if (*at == '%' && at[1] && strchr("pn%", at[1])) {
            at++;
            g_string_append_printf(name, *at == '%' ? "%%" : "%d", *at == 'p' ? pid : 1);
        } else {
            g_string_append_c(name, *at);
        }
    }
    return g_string_free(name, FALSE);
}

/* Callgrind calls a function with no symbol by its address, taken from the object's base. */
static void examine_name(const Scan *scan, const char *name, Sightings *seen)
{
    for (guint i = 0; i < scan->routines->len; i++) {
        const struct rtldsig_routine *routine = scan->routines->pdata[i];
        seen->named |= g_str_has_prefix(name, routine->pattern->symbol);
        seen->nameless |=
            g_str_has_prefix(name, "0x") && g_ascii_strtoull(name, NULL, 16) == routine->vaddr;
    }
}

/* The name in "fn=NAME" or "fn=(7) NAME". Empty in "fn=(7)". */
static const char *name_in(const char *line)
{
    const char *value = strchr(line, '=') + 1;
    size_t id_length = *value == '(' ? strspn(value, "(" G_CSET_DIGITS) + 1 : 0;
    value += strnlen(value, id_length);
    return value + strspn(value, " ");
}

/* With --trace-children, the profile can be that of another program. */
static bool is_other_linker(const Scan *scan, const char *object)
{
    g_autofree char *ours = realpath(scan->file->path, NULL);
    g_autofree char *path = g_strndup(object, strcspn(object, "\n"));
    const char *name = strrchr(path, '/');
    return name && (g_str_has_prefix(name, "/ld-") || g_str_has_prefix(name, "/ld.so")) &&
           g_strcmp0(path, ours) != 0;
}

static void examine_file(const Scan *scan, const char *path, time_t started, Sightings *seen)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) || status.st_mtime < started)
        return;
    FILE *file = fopen(path, "re");
    g_autofree char *line = NULL;
    for (size_t capacity = 0; file && getline(&line, &capacity, file) > 0;) {
        if (g_str_has_prefix(line, "ob=") || g_str_has_prefix(line, "cob="))
            seen->other_linker |= is_other_linker(scan, name_in(line));
        if (!g_str_has_prefix(line, "fn=") && !g_str_has_prefix(line, "cfn="))
            continue;
        seen->has_profile = true;
        examine_name(scan, name_in(line), seen);
    }
    if (file)
        fclose(file);
}

void callgrind_check_profile(const Scan *scan, const char *name_format, pid_t pid, time_t started)
{
    g_autofree char *path = expand_name(name_format, pid);
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *stem = g_path_get_basename(path);
    g_autoptr(GDir) entries = g_dir_open(directory, 0, NULL);
    Sightings seen = {0};
    /* Dumps and threads add ".1" and "-01" to the name. */
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        const char *suffix = g_str_has_prefix(name, stem) ? name + strlen(stem) : "other";
        if (g_ascii_isdigit(*suffix) || suffix[strspn(suffix, ".-" G_CSET_DIGITS)])
            continue;
        g_autofree char *part = g_build_filename(directory, name, NULL);
        examine_file(scan, part, started, &seen);
    }
    if (seen.named)
        return;
    if (seen.nameless)
        message_print(
            "warning: the fix did not take effect, so first calls are wrong in %s: Valgrind did "
            "not read the debug file for %s; another --extra-debuginfo-path would cause that",
            path, scan->file->path);
    else if (seen.other_linker)
        message_print("warning: the fix did not take effect: %s is of a program that does not use "
                      "%s; profile that program directly",
                      path, scan->file->path);
    else if (seen.has_profile)
        message_print("no trampoline of %s appears in %s: nothing was bound lazily, or Callgrind "
                      "was told to skip it",
                      scan->file->path, path);
    else
        message_print("warning: cannot check that the fix took effect: there is no profile at %s",
                      path);
}
