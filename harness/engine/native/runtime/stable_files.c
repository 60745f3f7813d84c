#include "engine/native/runtime/stable_files.h"

#include "engine/native/runtime/stable_start.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAPS_PATH_COLUMN = 73,
    MAPS_LINE_LENGTH = 255,
    LONGEST_MAPS_LINE = 2 * PAGE
};

static bool has_prefix(uint64_t path, const char *prefix, size_t size)
{
    char start[64] = "";
    read_program_text(path, start, size + 1);
    return __builtin_memcmp(start, prefix, size) == 0;
}

#define IS(path, name) has_prefix(path, name, sizeof(name))
#define IS_IN(path, directory) has_prefix(path, directory, sizeof(directory) - 1)

bool stable_files_is_in_proc(uint64_t path)
{
    return IS_IN(path, "/proc/");
}

static bool is_left_out(const char *line, size_t length)
{
    uint64_t start = 0;
    for (const char *at = line; at < line + length && *at != '-'; at++)
        start = start << 4 | (uint64_t)(*at <= '9' ? *at - '0' : *at - 'a' + 10);
    /* [vdso], [vsyscall], [vvar] and its like */
    return stable_start_is_ours(start) ||
           (length > MAPS_PATH_COLUMN + 2 && line[MAPS_PATH_COLUMN] == '[' &&
            line[MAPS_PATH_COLUMN + 1] == 'v');
}

static void write_padded(int to, char *line, size_t length)
{
    if (length > MAPS_PATH_COLUMN && length < MAPS_LINE_LENGTH) {
        char *path = line + MAPS_PATH_COLUMN;
        __builtin_memmove(path + MAPS_LINE_LENGTH - length, path, length - MAPS_PATH_COLUMN);
        __builtin_memset(path, ' ', MAPS_LINE_LENGTH - length);
        length = MAPS_LINE_LENGTH;
    }
    OWN_CALL(SYS_write, to, (long)line, (long)length);
}

/*
 * pthread_getattr_np reads every line to find the stack, and each Rust program calls it. So only
 * the program's own mappings are listed, with spaces that make their paths equally long.
 */
static void write_maps(int to, int from)
{
    char text[PAGE], line[LONGEST_MAPS_LINE];
    size_t length = 0;
    for (long size; (size = OWN_CALL(SYS_read, from, (long)text, sizeof text)) > 0;)
        for (long i = 0; i < size; i++) {
            length -= length == sizeof line;
            if ((line[length++] = text[i]) != '\n')
                continue;
            if (!is_left_out(line, length))
                write_padded(to, line, length);
            length = 0;
        }
}

static void write_first_cpu(int to, int from __attribute__((unused)))
{
    OWN_CALL(SYS_write, to, (long)"0\n", 2);
}

static bool replace(int fd, void (*write_text)(int to, int from))
{
    int made = (int)OWN_CALL(SYS_memfd_create, (long)"stable", MFD_CLOEXEC);
    if (made < 0)
        return false;
    write_text(made, fd);
    OWN_CALL(SYS_lseek, made, 0, SEEK_SET);
    OWN_CALL(SYS_dup3, made, fd, OWN_CALL(SYS_fcntl, fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0);
    OWN_CALL(SYS_close, made);
    return true;
}

Unsteady stable_files_opened(uint64_t path, int fd)
{
    if ((IS(path, "/proc/self/maps") && replace(fd, write_maps)) ||
        (IS(path, "/sys/devices/system/cpu/online") && replace(fd, write_first_cpu)))
        return 0;
    return IS_IN(path, "/proc/") || IS_IN(path, "/sys/") ? UNSTEADY_MACHINE : 0;
}
