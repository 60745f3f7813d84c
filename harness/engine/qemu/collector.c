#include "engine/qemu/collector.h"

#include "util/text.h"

#include <fcntl.h>
#include <stddef.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct {
    int fd;
    pid_t pid;
    const Record *mapped; /* only once it is needed: each takes much address space */
} Open;

Collector *collector_new(GError **error)
{
    g_autoptr(Collector) collector = g_new0(Collector, 1);
    collector->open = g_array_new(FALSE, FALSE, sizeof(Open));
    collector->socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    /* Bound to no name, it gets a fresh abstract one. */
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    socklen_t length = sizeof address;
    if (collector->socket < 0 ||
        setsockopt(collector->socket, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)) < 0 ||
        bind(collector->socket, (struct sockaddr *)&address, sizeof(sa_family_t)) < 0 ||
        getsockname(collector->socket, (struct sockaddr *)&address, &length) < 0) {
        (void)fail_errno(error, "cannot make a socket for the profiler");
        return NULL;
    }
    collector->name = g_strdup(address.sun_path + 1);
    return g_steal_pointer(&collector);
}

void collector_free(Collector *collector)
{
    for (guint i = 0; i < collector->open->len; i++) {
        close(g_array_index(collector->open, Open, i).fd);
        collector_release(g_array_index(collector->open, Open, i).mapped);
    }
    if (collector->socket >= 0)
        close(collector->socket);
    g_array_unref(collector->open);
    g_free(collector->name);
    g_free(collector);
}

/* The descriptor that arrives shares the sender's lock, so it is opened anew. */
static void accept_record(Collector *collector, int received, const struct ucred *sender)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", received);
    struct stat status;
    errno = EPERM;
    bool trusted = sender->uid == getuid() && fstat(received, &status) == 0 &&
                   status.st_size == sizeof(Record);
    Open record = {trusted ? open(path, O_RDONLY | O_CLOEXEC) : -1, sender->pid, NULL};
    if (record.fd >= 0)
        g_array_append_val(collector->open, record);
    else
        text_message("warning: process %d gets no profile: %s", sender->pid, g_strerror(errno));
}

static void receive(Collector *collector)
{
    for (;;) {
        _Alignas(
            struct cmsghdr) char control[CMSG_SPACE(sizeof(struct ucred)) + CMSG_LEN(sizeof(int))];
        struct msghdr message = {.msg_iov = &(struct iovec){&(char){0}, 1},
                                 .msg_iovlen = 1,
                                 .msg_control = control,
                                 .msg_controllen = sizeof control};
        if (recvmsg(collector->socket, &message, MSG_CMSG_CLOEXEC) < 0)
            return;
        struct ucred sender = {.uid = (uid_t)-1};
        int fd = -1;
        for (struct cmsghdr *part = CMSG_FIRSTHDR(&message); part;
             part = CMSG_NXTHDR(&message, part)) {
            if (part->cmsg_type == SCM_CREDENTIALS)
                memcpy(&sender, CMSG_DATA(part), sizeof sender);
            else if (part->cmsg_type == SCM_RIGHTS)
                memcpy(&fd, CMSG_DATA(part), sizeof fd);
        }
        accept_record(collector, fd, &sender);
        if (fd >= 0)
            close(fd);
    }
}

static const Record *map(Open *record)
{
    void *memory = record->mapped
                       ? (void *)record->mapped
                       : mmap(NULL, sizeof(Record), PROT_READ, MAP_SHARED, record->fd, 0);
    if (memory == MAP_FAILED)
        text_message("warning: process %d gets no profile: %s", record->pid, g_strerror(errno));
    else
        record->mapped = memory;
    return record->mapped;
}

const Record *collector_peek(Collector *collector, pid_t pid)
{
    receive(collector);
    for (guint i = 0; i < collector->open->len; i++)
        if (g_array_index(collector->open, Open, i).pid == pid)
            return map(&g_array_index(collector->open, Open, i));
    return NULL;
}

const Record *collector_take(Collector *collector, pid_t pid, bool wanted)
{
    receive(collector);
    for (guint i = collector->open->len; i-- > 0;) {
        Open record = g_array_index(collector->open, Open, i);
        /* For an instant after a fork the child holds its parent's lock, so that one is waited for.
         */
        if ((record.pid == pid) != wanted ||
            flock(record.fd, wanted ? LOCK_EX : LOCK_EX | LOCK_NB) < 0)
            continue;
        g_array_remove_index(collector->open, i);
        map(&record);
        close(record.fd);
        if (record.mapped)
            return record.mapped;
    }
    return NULL;
}

bool collector_is_idle(Collector *collector)
{
    receive(collector);
    return collector->open->len == 0;
}

void collector_release(const Record *record)
{
    if (record)
        munmap((void *)record, sizeof(Record));
}
