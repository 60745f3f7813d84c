/*
 * path_calls DIRECTORY: makes every call that takes a path, on every kind of name, spelt in every
 * way. Each line gives the result and what DIRECTORY then holds, for comparison with a real chroot.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    OLD_TIME = 1000
};

static const char *home;
static int watcher, listener;
static char buffer[PATH_MAX];
static struct stat status;
static struct statx extended;

static const char *in_home(const char *name)
{
    static char paths[2][PATH_MAX];
    static int turn;
    snprintf(paths[turn ^= 1], PATH_MAX, "%s/%s", home, name);
    return paths[turn];
}

static long size_of(long fd)
{
    if (fd < 0)
        return -1;
    fstat((int)fd, &status);
    close((int)fd);
    return S_ISREG(status.st_mode) ? status.st_size : 0;
}

static long type_of(long result)
{
    return result < 0 ? -1 : (long)(status.st_mode >> 12);
}

static long open_how(int at, const char *path, unsigned resolve)
{
    return size_of(syscall(SYS_openat2, at, path, &(struct open_how){.resolve = resolve},
                           sizeof(struct open_how)));
}

static long use_socket(const char *path, char way)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    struct sockaddr *to = (struct sockaddr *)&address;
    socklen_t length = SUN_LEN(&address);
    struct msghdr message = {to, length, .msg_iov = &(struct iovec){buffer, 1}, .msg_iovlen = 1};
    int fd = socket(AF_UNIX, SOCK_DGRAM, 0);
    long result = way == 'b'   ? bind(fd, to, length)
                  : way == 'c' ? connect(fd, to, length)
                  : way == 't' ? sendto(fd, buffer, 1, 0, to, length)
                               : sendmsg(fd, &message, 0);
    close(fd);
    return result;
}

/* Two names of one file get the same watch. */
static long watch(const char *path, unsigned flags)
{
    int file = inotify_add_watch(watcher, in_home("file"), IN_ATTRIB);
    int other = inotify_add_watch(watcher, path, IN_ATTRIB | flags);
    return other < 0 ? -1 : other == file;
}

static long has_handle(int at, const char *path, int flags)
{
    int mount;
    int result = name_to_handle_at(at, path, &(struct file_handle){0}, &mount, flags);
    return result < 0 && errno != EOVERFLOW && errno != EOPNOTSUPP ? -1 : 0;
}

static long enter(const char *path)
{
    return chdir(path) < 0 || !getcwd(buffer, sizeof buffer) ? -1 : (long)strlen(buffer);
}

static const struct timespec old_times[] = {{OLD_TIME, 0}, {OLD_TIME, 0}};

/* `at` and `path` are for the *at forms, and `whole` is the same file for the others. */
#define CALLS(X)                                                                                   \
    X(open, size_of(open(whole, O_RDONLY)))                                                        \
    X(creat, size_of(creat(whole, 0600)))                                                          \
    X(open_to_write, size_of(openat(at, path, O_WRONLY | O_CREAT | O_TRUNC, 0600)))                \
    X(open_new, size_of(openat(at, path, O_WRONLY | O_CREAT | O_EXCL, 0600)))                      \
    X(open_no_link, size_of(openat(at, path, O_RDONLY | O_NOFOLLOW)))                              \
    X(openat2, open_how(at, path, 0))                                                              \
    X(openat2_no_links, open_how(at, path, RESOLVE_NO_SYMLINKS))                                   \
    X(stat, type_of(fstatat(at, path, &status, 0)))                                                \
    X(lstat, type_of(fstatat(at, path, &status, AT_SYMLINK_NOFOLLOW)))                             \
    X(statx, statx(at, path, 0, STATX_TYPE, &extended) ? -1 : extended.stx_mode >> 12)             \
    X(statfs, statfs(whole, &(struct statfs){0}))                                                  \
    X(access, access(whole, X_OK))                                                                 \
    X(faccessat, faccessat(at, path, X_OK, 0))                                                     \
    X(readlink, readlink(whole, buffer, sizeof buffer))                                            \
    X(readlinkat, readlinkat(at, path, buffer, sizeof buffer))                                     \
    X(truncate, truncate(whole, 1))                                                                \
    X(chmod, chmod(whole, 0700))                                                                   \
    X(fchmodat, fchmodat(at, path, 0700, 0))                                                       \
    X(chown, chown(whole, getuid(), getgid()))                                                     \
    X(lchown, lchown(whole, getuid(), getgid()))                                                   \
    X(fchownat, fchownat(at, path, getuid(), getgid(), AT_SYMLINK_NOFOLLOW))                       \
    X(utimensat, utimensat(at, path, old_times, 0))                                                \
    X(lutimensat, utimensat(at, path, old_times, AT_SYMLINK_NOFOLLOW))                             \
    X(setxattr, setxattr(whole, "user.b", "b", 1, 0))                                              \
    X(lsetxattr, lsetxattr(whole, "user.b", "b", 1, 0))                                            \
    X(getxattr, getxattr(whole, "user.a", buffer, sizeof buffer))                                  \
    X(lgetxattr, lgetxattr(whole, "user.a", buffer, sizeof buffer))                                \
    X(listxattr, listxattr(whole, buffer, sizeof buffer))                                          \
    X(llistxattr, llistxattr(whole, buffer, sizeof buffer))                                        \
    X(removexattr, removexattr(whole, "user.a"))                                                   \
    X(lremovexattr, lremovexattr(whole, "user.a"))                                                 \
    X(mkdir, mkdir(whole, 0700))                                                                   \
    X(mkdirat, mkdirat(at, path, 0700))                                                            \
    X(mknodat, mknodat(at, path, S_IFIFO | 0600, 0))                                               \
    X(symlink, symlink("/target", whole))                                                          \
    X(symlinkat, symlinkat("/target", at, path))                                                   \
    X(link_from, link(whole, in_home("new")))                                                      \
    X(link_through, linkat(at, path, AT_FDCWD, in_home("new"), AT_SYMLINK_FOLLOW))                 \
    X(link_to, linkat(AT_FDCWD, in_home("file"), at, path, 0))                                     \
    X(rename_from, rename(whole, in_home("new")))                                                  \
    X(rename_to, renameat(AT_FDCWD, in_home("file"), at, path))                                    \
    X(rename_if_new, renameat2(AT_FDCWD, in_home("file"), at, path, RENAME_NOREPLACE))             \
    X(unlink, unlink(whole))                                                                       \
    X(unlinkat, unlinkat(at, path, 0))                                                             \
    X(rmdir, rmdir(whole))                                                                         \
    X(chdir, enter(whole))                                                                         \
    X(inotify, watch(whole, 0))                                                                    \
    X(inotify_no_link, watch(whole, IN_DONT_FOLLOW))                                               \
    X(handle, has_handle(at, path, AT_SYMLINK_FOLLOW))                                             \
    X(bind, use_socket(whole, 'b'))                                                                \
    X(connect, use_socket(whole, 'c'))                                                             \
    X(sendto, use_socket(whole, 't'))                                                              \
    X(sendmsg, use_socket(whole, 'm'))

#define DEFINE(name, expression)                                                                   \
    static long call_##name(int at, const char *path, const char *whole)                           \
    {                                                                                              \
        (void)at, (void)path, (void)whole;                                                         \
        return expression;                                                                         \
    }
CALLS(DEFINE)

#define ROW(name, expression) {#name, call_##name},
static const struct {
    const char *name;
    long (*make)(int at, const char *path, const char *whole);
} calls[] = {CALLS(ROW)};

static const struct {
    const char *name, *link_to;
} entries[] = {{"file", NULL},          {"dir", NULL},       {"socket", NULL},
               {"new", NULL},           {"link", "file"},    {"to_dir", "dir"},
               {"to_socket", "socket"}, {"dangling", "new"}, {"loop", "loop"}};

static const char *const names[] = {"file",     "dir",  "new",     "link",           "to_socket",
                                    "dangling", "loop", "to_dir/", "to_dir/../link", "file/"};

static void set_up(void)
{
    close(listener);
    for (size_t i = 0; i < COUNT(entries); i++) {
        remove(in_home(entries[i].name));
        if (entries[i].link_to && symlink(in_home(entries[i].link_to), in_home(entries[i].name)))
            perror("symlink");
    }
    int file = creat(in_home("file"), 0644);
    dprintf(file, "board");
    fsetxattr(file, "user.a", "a", 1, 0);
    close(file);
    mkdir(in_home("dir"), 0755);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", home);
    listener = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) < 0)
        perror("bind");
}

/* Returns whether it differs from what set_up made, which the first call must see. */
static int describe(char *text)
{
    static char at_first[PATH_MAX];
    char *end = text + sprintf(text, "%zd", recv(listener, buffer, 1, MSG_DONTWAIT));
    for (size_t i = 0; i < COUNT(entries); i++) {
        const char *path = in_home(entries[i].name);
        if (lstat(path, &status) == 0)
            end += sprintf(end, " %s:%o,%d,%d,%zd", entries[i].name, status.st_mode,
                           S_ISREG(status.st_mode) ? (int)status.st_size : 0,
                           status.st_mtime == OLD_TIME, llistxattr(path, NULL, 0));
    }
    if (!*at_first)
        snprintf(at_first, sizeof at_first, "%s", text);
    return strcmp(text, at_first) != 0;
}

int main(int count, char **words)
{
    char state[PATH_MAX], paths[3][PATH_MAX];
    home = words[count - 1];
    int directory = open(home, O_RDONLY);
    watcher = inotify_init();
    listener = -1;
    set_up();
    describe(state);
    for (size_t call = 0; call < COUNT(calls); call++)
        for (size_t name = 0; name < COUNT(names); name++)
            for (int way = 0; way < 3; way++) { /* absolute; from home; from above the root */
                snprintf(paths[0], PATH_MAX, "%s/%s", home, names[name]);
                snprintf(paths[1], PATH_MAX, "%s", names[name]);
                snprintf(paths[2], PATH_MAX, "../../../../../../..%s/%s", home, names[name]);
                if (chdir(home) < 0)
                    return 1;
                long result =
                    calls[call].make(way == 1 ? directory : AT_FDCWD, paths[way], paths[way]);
                const char *error = result < 0 ? strerror(errno) : "";
                int has_changed = describe(state);
                printf("%s %s: %ld %s; %s\n", calls[call].name, paths[way], result, error,
                       has_changed ? state : "no change");
                if (has_changed)
                    set_up();
            }
    return 0;
}
