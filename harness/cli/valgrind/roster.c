#include "cli/valgrind/roster.h"

#include "util/input.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* All of a name but the process id. Valgrind's own default prefix is in TMPDIR. */
static char *name_stem(const char *prefix)
{
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, prefix ? prefix : g_get_tmp_dir(), -1);
    return g_strdup_printf("rtldsig/valgrind/%u/%.16s/", geteuid(), digest);
}

int roster_join(const char *prefix, pid_t pid)
{
    g_autofree char *stem = name_stem(prefix);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int length = g_snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "%s%d", stem, pid);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd >= 0 &&
        bind(fd, (struct sockaddr *)&address,
             (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length)) < 0) {
        close(fd);
        return -1;
    }
    return fd;
}

GArray *roster_list(const char *prefix)
{
    GArray *pids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autofree char *stem = name_stem(prefix);
    g_autoptr(GString) sockets = input_read("/proc/net/unix", G_MAXINT, NULL);
    for (const char *at = sockets ? sockets->str : ""; (at = strstr(at, stem));) {
        pid_t pid = (pid_t)g_ascii_strtoll(at += strlen(stem), NULL, 10);
        g_array_append_val(pids, pid);
    }
    return pids;
}
