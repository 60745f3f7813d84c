#include "engine/control_message.h"

#include <sys/stat.h>
#include <unistd.h>

/* Containers can share abstract sockets and still have process ids of their own. */
socklen_t control_address(pid_t pid, struct sockaddr_un *address)
{
    struct stat ids = {0};
    stat("/proc/self/ns/pid", &ids);
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length = g_snprintf(address->sun_path + 1, sizeof address->sun_path - 1,
                            "rtldsig/control-1/%" G_GUINT64_FORMAT "/%d", (guint64)ids.st_ino, pid);
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
}

bool control_peer_is_own_user(int fd)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

int control_connect(pid_t pid)
{
    struct sockaddr_un address;
    socklen_t length = control_address(pid, &address);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || connect(fd, (struct sockaddr *)&address, length) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static bool exchange(int fd, const ControlRequest *request, GString *reply, GError **error)
{
    if (!control_peer_is_own_user(fd))
        return fail(error,
                    "that run is another user's; only the user who started it may control it");
    send(fd, request, sizeof *request, MSG_NOSIGNAL);
    char buffer[4096];
    for (ssize_t size; (size = read(fd, buffer, sizeof buffer)) > 0;)
        g_string_append_len(reply, buffer, size);
    int outcome = reply->len ? reply->str[reply->len - 1] : 0;
    if (outcome != CONTROL_DONE && outcome != CONTROL_FAILED)
        return fail(error, "the process ended before it had answered");
    g_string_truncate(reply, reply->len - 1);
    return outcome == CONTROL_DONE || fail(error, "%s", g_strchomp(reply->str));
}

char *control_ask(int fd, ControlAction action, const char *label, GError **error)
{
    ControlRequest request = {.action = action};
    GString *reply = g_string_new(NULL);
    bool is_done = (g_strlcpy(request.label, label, sizeof request.label) <= CONTROL_MOST_LABEL ||
                    fail(error, "a label has at most %d bytes", CONTROL_MOST_LABEL)) &&
                   exchange(fd, &request, reply, error);
    close(fd);
    return g_string_free(reply, !is_done);
}
