#include "engine/qemu/path_calls.h"

#include "engine/qemu/hooks.h"
#include "engine/qemu/tree.h"
#include "object/sysroot.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/inotify.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    WORDS = 6
};

typedef enum {
    NO_PATH,
    FOLLOWS,
    KEEPS_LINK,
    MAKES,
    REMOVES,
    ENTERS,       /* changes the current directory */
    OPENS,        /* open's flags decide */
    OPENS_HOW,    /* so does openat2's struct open_how */
    MOUNTS,       /* may be only a label, such as "tmpfs" */
    NAMES_SOCKET, /* a struct sockaddr, and then its length */
    MAKES_SOCKET,
    SENDS_MESSAGE /* a struct msghdr */
} Use;

/* Arguments count from 1, and 0 means none. */
typedef struct {
    Use use;
    int path, directory, flags;
    long opposite; /* the bit of `flags` that swaps FOLLOWS and KEEPS_LINK */
} PathArgument;

typedef struct {
    PathArgument paths[2];
} Signature;

/* clang-format off */
#define ONE(...) {{{.use = __VA_ARGS__}}}
#define TWO(first, second) {{{.use = FIELDS first}, {.use = FIELDS second}}}
#define FIELDS(...) __VA_ARGS__
#define AT(use, path) use, path, .directory = (path) - 1
#define AT_UNLESS(use, path, flags, bit) use, path, (path) - 1, flags, bit

/*
 * QEMU's imports that take a path. The second column names the call in a warning if no import of
 * that name could be hooked. It is NULL where only some builds of QEMU have the call. The names that
 * start with two underscores are those of glibc before 2.33.
 */
#define IMPORTS(X) \
    X(access,            "access",     ONE(FOLLOWS, 1)) \
    X(acct,              "acct",       ONE(FOLLOWS, 1)) \
    X(bind,              "bind",       ONE(MAKES_SOCKET, 2)) \
    X(chdir,             "chdir",      ONE(ENTERS, 1)) \
    X(chmod,             NULL,         ONE(FOLLOWS, 1)) \
    X(chown,             NULL,         ONE(FOLLOWS, 1)) \
    X(chroot,            "chroot",     ONE(FOLLOWS, 1)) \
    X(creat64,           NULL,         ONE(FOLLOWS, 1)) \
    X(faccessat,         "faccessat",  ONE(AT_UNLESS(FOLLOWS, 2, 4, AT_SYMLINK_NOFOLLOW))) \
    X(fchdir,            "fchdir",     ONE(ENTERS)) \
    X(fchmodat,          "fchmodat",   ONE(AT_UNLESS(FOLLOWS, 2, 4, AT_SYMLINK_NOFOLLOW))) \
    X(fchownat,          "fchownat",   ONE(AT_UNLESS(FOLLOWS, 2, 5, AT_SYMLINK_NOFOLLOW))) \
    X(fstatat64,         "fstatat",    ONE(AT_UNLESS(FOLLOWS, 2, 4, AT_SYMLINK_NOFOLLOW))) \
    X(__fxstatat64,      "fstatat",    ONE(AT_UNLESS(FOLLOWS, 3, 5, AT_SYMLINK_NOFOLLOW))) \
    X(futimesat,         NULL,         ONE(AT(FOLLOWS, 2))) \
    X(getxattr,          NULL,         ONE(FOLLOWS, 1)) \
    X(inotify_add_watch, "inotify",    ONE(FOLLOWS, 2, 0, 3, IN_DONT_FOLLOW)) \
    X(lchown,            NULL,         ONE(KEEPS_LINK, 1)) \
    X(lgetxattr,         NULL,         ONE(KEEPS_LINK, 1)) \
    X(link,              NULL,         TWO((KEEPS_LINK, 1), (MAKES, 2))) \
    X(linkat,            "linkat",     TWO((AT_UNLESS(KEEPS_LINK, 2, 5, AT_SYMLINK_FOLLOW)), (AT(MAKES, 4)))) \
    X(listxattr,         NULL,         ONE(FOLLOWS, 1)) \
    X(llistxattr,        NULL,         ONE(KEEPS_LINK, 1)) \
    X(lremovexattr,      NULL,         ONE(KEEPS_LINK, 1)) \
    X(lsetxattr,         NULL,         ONE(KEEPS_LINK, 1)) \
    X(lstat64,           NULL,         ONE(KEEPS_LINK, 1)) \
    X(__lxstat64,        NULL,         ONE(KEEPS_LINK, 2)) \
    X(mkdir,             NULL,         ONE(MAKES, 1)) \
    X(mkdirat,           "mkdirat",    ONE(AT(MAKES, 2))) \
    X(mknod,             NULL,         ONE(MAKES, 1)) \
    X(__xmknod,          NULL,         ONE(MAKES, 2)) \
    X(mknodat,           "mknodat",    ONE(AT(MAKES, 2))) \
    X(__xmknodat,        "mknodat",    ONE(AT(MAKES, 3))) \
    X(mount,             "mount",      TWO((MOUNTS, 1, 0, 4), (FOLLOWS, 2))) \
    X(name_to_handle_at, NULL,         ONE(AT_UNLESS(KEEPS_LINK, 2, 5, AT_SYMLINK_FOLLOW))) \
    X(open64,            "open",       ONE(OPENS, 1, 0, 2)) \
    X(readlink,          "readlink",   ONE(KEEPS_LINK, 1)) \
    X(readlinkat,        "readlinkat", ONE(AT(KEEPS_LINK, 2))) \
    X(removexattr,       NULL,         ONE(FOLLOWS, 1)) \
    X(rename,            NULL,         TWO((REMOVES, 1), (MAKES, 2))) \
    X(renameat,          NULL,         TWO((AT(REMOVES, 2)), (AT(MAKES, 4)))) \
    X(rmdir,             NULL,         ONE(REMOVES, 1)) \
    X(setxattr,          NULL,         ONE(FOLLOWS, 1)) \
    X(stat64,            NULL,         ONE(FOLLOWS, 1)) \
    X(__xstat64,         NULL,         ONE(FOLLOWS, 2)) \
    X(statfs64,          "statfs",     ONE(FOLLOWS, 1)) \
    X(swapoff,           "swapoff",    ONE(FOLLOWS, 1)) \
    X(swapon,            "swapon",     ONE(FOLLOWS, 1)) \
    X(symlink,           NULL,         ONE(MAKES, 2)) \
    X(symlinkat,         "symlinkat",  ONE(AT(MAKES, 3))) \
    X(truncate64,        "truncate",   ONE(FOLLOWS, 1)) \
    X(umount,            NULL,         ONE(FOLLOWS, 1)) \
    X(umount2,           "umount2",    ONE(FOLLOWS, 1, 0, 2, UMOUNT_NOFOLLOW)) \
    X(unlink,            NULL,         ONE(REMOVES, 1)) \
    X(unlinkat,          "unlinkat",   ONE(AT(REMOVES, 2))) \
    X(utime,             NULL,         ONE(FOLLOWS, 1)) \
    X(utimes,            NULL,         ONE(FOLLOWS, 1))

/* The calls that QEMU makes by number. From 424 on, the numbers are the same on all machines. */
enum {
    NUMBER_OF_FCHMODAT2 = 452,
    FOLLOWS_FROM = 0x01, /* MOVE_MOUNT_F_SYMLINKS */
    FOLLOWS_TO = 0x10,   /* MOVE_MOUNT_T_SYMLINKS */
    PICKS_LINK = 0x02    /* FSPICK_SYMLINK_NOFOLLOW */
};
static const struct {
    long number;
    Signature signature;
} numbered[] = {
    {SYS_openat,          ONE(AT(OPENS, 2), .flags = 3)},
    {SYS_statx,           ONE(AT_UNLESS(FOLLOWS, 2, 3, AT_SYMLINK_NOFOLLOW))},
    {SYS_openat2,         ONE(AT(OPENS_HOW, 2), .flags = 3)},
    {SYS_connect,         ONE(NAMES_SOCKET, 2)},
    {SYS_sendto,          ONE(NAMES_SOCKET, 5)},
    {SYS_sendmsg,         ONE(SENDS_MESSAGE, 2)},
    {SYS_execve,          ONE(FOLLOWS, 1)},
    {SYS_execveat,        ONE(AT_UNLESS(FOLLOWS, 2, 5, AT_SYMLINK_NOFOLLOW))},
    {SYS_utimensat,       ONE(AT_UNLESS(FOLLOWS, 2, 4, AT_SYMLINK_NOFOLLOW))},
    {SYS_renameat2,       TWO((AT(REMOVES, 2)), (AT(MAKES, 4)))},
    {NUMBER_OF_FCHMODAT2, ONE(AT_UNLESS(FOLLOWS, 2, 4, AT_SYMLINK_NOFOLLOW))},
    {SYS_pivot_root,      TWO((FOLLOWS, 1), (FOLLOWS, 2))},
    {SYS_open_tree,       ONE(AT_UNLESS(FOLLOWS, 2, 3, AT_SYMLINK_NOFOLLOW))},
    {SYS_mount_setattr,   ONE(AT_UNLESS(FOLLOWS, 2, 3, AT_SYMLINK_NOFOLLOW))},
    {SYS_fspick,          ONE(AT_UNLESS(FOLLOWS, 2, 3, PICKS_LINK))},
    {SYS_move_mount,      TWO((AT_UNLESS(KEEPS_LINK, 2, 5, FOLLOWS_FROM)),
                              (AT_UNLESS(KEEPS_LINK, 4, 5, FOLLOWS_TO)))},
};
/* clang-format on */

/* A call on its way to the kernel, with all that its new arguments point to. */
typedef struct {
    long words[1 + WORDS]; /* from 1 */
    char *located[2];
    struct sockaddr_un address;
    struct msghdr message;
    int socket_directory; /* a descriptor, if the socket's path is too long for `address` */
} Call;

static int directory_of(const Call *call, const PathArgument *argument)
{
    return argument->directory ? (int)call->words[argument->directory] : AT_FDCWD;
}

static Links links_of_open(uint64_t flags)
{
    if (flags & O_CREAT && flags & O_EXCL)
        return LINKS_NAME_ITSELF;
    return flags & O_NOFOLLOW ? LINKS_KEEP_LAST : LINKS_FOLLOW;
}

/* False if the argument is to reach the kernel as it is. */
static bool choose_links(const PathArgument *argument, const char *path, long flags, Links *links)
{
    const struct open_how *how = (const void *)flags;
    switch (argument->use) {
    case MAKES:
    case REMOVES:
        *links = LINKS_NAME_ITSELF;
        return true;
    case OPENS:
        *links = links_of_open((uint64_t)flags);
        return true;
    case OPENS_HOW:
        *links = how->resolve & RESOLVE_NO_SYMLINKS ? LINKS_REFUSE : links_of_open(how->flags);
        return !(how->resolve & (RESOLVE_IN_ROOT | RESOLVE_BENEATH));
    case MOUNTS:
        *links = LINKS_FOLLOW;
        return *path == '/' || flags & (MS_BIND | MS_MOVE);
    default:
        *links = (argument->use == KEEPS_LINK) == !(flags & argument->opposite) ? LINKS_KEEP_LAST
                                                                                : LINKS_FOLLOW;
        return true;
    }
}

/* This and the next two return false, with errno set, if the call must fail. */
static bool set_socket_path(Call *call, const char *path)
{
    const size_t room = sizeof call->address.sun_path;
    call->address.sun_family = AF_UNIX;
    if (g_strlcpy(call->address.sun_path, path, room) < room)
        return true;
    const char *name = strchr(path, '\0');
    while (name > path && name[-1] == '/')
        name--;
    while (name > path && name[-1] != '/')
        name--;
    g_autofree char *directory = g_strndup(path, (size_t)(name - path));
    if ((call->socket_directory = open(directory, O_PATH | O_CLOEXEC)) < 0)
        return false;
    int length = g_snprintf(call->address.sun_path, room, "/proc/self/fd/%d/%s",
                            call->socket_directory, name);
    errno = ENAMETOOLONG;
    return (size_t)length < room;
}

static bool locate_socket(Call *call, void **address, socklen_t *length, Links links)
{
    const size_t start = offsetof(struct sockaddr_un, sun_path);
    const struct sockaddr_un *given = *address;
    /* QEMU passes an address of -1 on, to have the kernel answer EFAULT. */
    if (!given || (intptr_t)given == -1 || *length <= start || *length > sizeof *given ||
        given->sun_family != AF_UNIX)
        return true;
    g_autofree char *path = g_strndup(given->sun_path, *length - start);
    g_autofree char *located = tree_locate(AT_FDCWD, path, links);
    if (!located || g_str_equal(located, path))
        return located;
    *address = &call->address;
    *length = sizeof call->address;
    return set_socket_path(call, located);
}

static bool locate_argument(Call *call, const PathArgument *argument, char **located)
{
    long *word = &call->words[argument->path];
    if (!*word)
        return true;
    if (argument->use == SENDS_MESSAGE) {
        call->message = *(const struct msghdr *)*word;
        *word = (long)&call->message;
        return locate_socket(call, &call->message.msg_name, &call->message.msg_namelen,
                             LINKS_FOLLOW);
    }
    if (argument->use == NAMES_SOCKET || argument->use == MAKES_SOCKET) {
        void *address = (void *)word[0];
        socklen_t length = (socklen_t)word[1];
        bool is_located =
            locate_socket(call, &address, &length,
                          argument->use == MAKES_SOCKET ? LINKS_NAME_ITSELF : LINKS_FOLLOW);
        word[0] = (long)address;
        word[1] = length;
        return is_located;
    }
    Links links;
    if (!choose_links(argument, (const char *)*word, call->words[argument->flags], &links))
        return true;
    errno = ENOSPC;
    if (argument->use == REMOVES && !tree_can_note_removal())
        return false;
    *located = tree_locate(directory_of(call, argument), (const char *)*word, links);
    *word = (long)*located;
    return *located;
}

/* `given` has `leading` arguments for `real` alone, and then those of the call. */
static long make_call(const Signature *signature, HookedFunction *real, const long *given,
                      size_t leading)
{
    Call call = {.socket_directory = -1};
    memcpy(call.words + 1, given + leading, WORDS * sizeof *given);
    const PathArgument *first = &signature->paths[0];
    long result = -1;
    if (locate_argument(&call, first, &call.located[0]) &&
        locate_argument(&call, &signature->paths[1], &call.located[1])) {
        long all[2 + WORDS] = {given[0], given[1]};
        memcpy(all + leading, call.words + 1, WORDS * sizeof *given);
        result = real(all[0], all[1], all[2], all[3], all[4], all[5], all[6], all[7]);
    }
    int error = errno;
    if ((int)result == 0 && first->use == REMOVES)
        tree_note_removal(directory_of(&call, first),
                          (const char *)given[leading + (size_t)first->path - 1], call.located[0]);
    if ((int)result == 0 && first->use == ENTERS)
        tree_note_directory_change();
    if (call.socket_directory >= 0)
        close(call.socket_directory);
    g_free(call.located[0]);
    g_free(call.located[1]);
    errno = error;
    return result;
}

/* Declares `words`, with a hook's `count` arguments. Those that were not given are junk. */
#define TAKE_WORDS(first, count)                                                                   \
    long words[count] = {first};                                                                   \
    va_list rest;                                                                                  \
    va_start(rest, first);                                                                         \
    for (size_t i = 1; i < (count); i++)                                                           \
        words[i] = va_arg(rest, long);                                                             \
    va_end(rest)

#define DEFINE_HOOK(name, call, ...)                                                               \
    static HookedFunction *real_##name;                                                            \
    static long on_##name(long first, ...)                                                         \
    {                                                                                              \
        TAKE_WORDS(first, WORDS);                                                                  \
        return make_call(&(const Signature)__VA_ARGS__, real_##name, words, 0);                    \
    }
IMPORTS(DEFINE_HOOK)

static HookedFunction *real_syscall, *real_blocking_syscall;

static long get_directory(char *buffer, size_t size)
{
    char real[PATH_MAX];
    if (syscall(SYS_getcwd, real, sizeof real) < 0)
        return -1;
    const char *name = tree_name_directory(real);
    errno = ERANGE;
    return strlen(name) < size ? stpcpy(buffer, name) + 1 - buffer : -1;
}

/* The last of the `leading` words is the number of the call. */
static long make_numbered_call(HookedFunction *real, const long *words, size_t leading)
{
    long number = words[leading - 1];
    if (number == SYS_getcwd)
        return get_directory((char *)words[leading], (size_t)words[leading + 1]);
    for (size_t i = 0; i < G_N_ELEMENTS(numbered); i++)
        if (numbered[i].number == number)
            return make_call(&numbered[i].signature, real, words, leading);
    return real(words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7]);
}

static long on_syscall(long number, ...)
{
    TAKE_WORDS(number, 2 + WORDS);
    return make_numbered_call(real_syscall, words, 1);
}

static long on_blocking_syscall(long pending, ...)
{
    TAKE_WORDS(pending, 2 + WORDS);
    return make_numbered_call(real_blocking_syscall, words, 2);
}

/*
 * QEMU's -L joins the tree to a path with g_build_filename, and keeps the plain path if the result
 * does not exist. So an empty result switches -L off. But where open could not be hooked, this is
 * the only place left to give it the tree's file.
 */
static long on_build_filename(long first, ...)
{
    va_list rest;
    va_start(rest, first);
    char *path = NULL;
    if (g_strcmp0((const char *)first, sysroot_chosen()) != 0)
        path = g_build_filename_valist((const char *)first, &rest);
    else if (!real_blocking_syscall)
        path = tree_locate(AT_FDCWD, va_arg(rest, const char *), LINKS_FOLLOW);
    va_end(rest);
    return (long)(path ? path : g_strdup(""));
}

char *path_calls_hook(void)
{
#define HOOK(name, call, ...) {call, real_##name = hooks_replace_import(#name, on_##name)},
    const struct {
        const char *calls;
        HookedFunction *real;
    } hooks[] = {{"openat, connect, sendto, sendmsg, execve",
                  real_blocking_syscall = hooks_replace_blocking_syscall(on_blocking_syscall)},
                 {"statx, utimensat, renameat2, getcwd",
                  real_syscall = hooks_replace_import("syscall", on_syscall)},
                 {"the calls that QEMU's -L looks up",
                  hooks_replace_import("g_build_filename", on_build_filename)},
                 IMPORTS(HOOK)};
    GString *failed = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(hooks); i++) {
        bool is_hooked = hooks[i].real || !hooks[i].calls;
        /* A call's other import is on the next row. */
        if (i + 1 < G_N_ELEMENTS(hooks) && hooks[i].calls &&
            g_strcmp0(hooks[i].calls, hooks[i + 1].calls) == 0)
            is_hooked |= hooks[++i].real != NULL;
        if (!is_hooked)
            g_string_append_printf(failed, "%s%s", failed->len ? ", " : "", hooks[i].calls);
    }
    return g_string_free(failed, !failed->len);
}
