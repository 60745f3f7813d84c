#include "engine/control_message.h"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    STOP_CHECK_MS = 1000
};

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

static struct ucred peer_of(int fd)
{
    struct ucred peer = {.uid = (uid_t)-1};
    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return peer;
}

bool control_peer_is_own_user(int fd)
{
    return peer_of(fd).uid == geteuid();
}

static bool peer_is_stopped(int fd)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", peer_of(fd).pid), *status = NULL;
    return g_file_get_contents(path, &status, NULL, NULL) && strstr(status, "\nState:\tT");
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
    for (ssize_t size = 1; size > 0;) {
        if (poll(&(struct pollfd){fd, POLLIN, 0}, 1, STOP_CHECK_MS) == 0) {
            if (peer_is_stopped(fd))
                return fail(
                    error,
                    "the 'rtldsig profile' command is stopped; it will do this once it goes on");
        } else if ((size = read(fd, buffer, sizeof buffer)) > 0) {
            g_string_append_len(reply, buffer, size);
        }
    }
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
