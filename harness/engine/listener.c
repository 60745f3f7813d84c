#include "engine/listener.h"

#include "engine/control_message.h"

#include <sys/epoll.h>
#include <unistd.h>

int listener_open(int poll_fd, pid_t pid, void *owner)
{
    struct sockaddr_un address;
    socklen_t length = control_address(pid, &address);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0 ||
        (bind(fd, (struct sockaddr *)&address, length) == 0 && listen(fd, SOMAXCONN) == 0 &&
         epoll_ctl(poll_fd, EPOLL_CTL_ADD, fd,
                   &(struct epoll_event){.events = EPOLLIN, .data.ptr = owner}) == 0))
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

void listener_close(int poll_fd, int listener)
{
    epoll_ctl(poll_fd, EPOLL_CTL_DEL, listener, NULL);
    close(listener);
}

int listener_accept(int listener)
{
    static const struct timeval patience = {.tv_sec = 2};
    int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (fd >= 0 && !control_peer_is_own_user(fd)) {
        close(fd);
        return -1;
    }
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    return fd;
}
