/* other_root FILE mmap|mprotect: enters ./root, and calls the start of the file's second page. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE = 4096
};

int main(int argc, char **argv)
{
    if (argc != 3 || chroot("root") < 0)
        return 1;
    int fd = open(argv[1], O_RDONLY), at_first = strcmp(argv[2], "mmap") ? 0 : PROT_EXEC;
    void *code = mmap(NULL, PAGE, PROT_READ | at_first, MAP_PRIVATE, fd, PAGE);
    close(fd);
    mprotect(code, PAGE, PROT_READ | PROT_EXEC);
    ((void (*)(void))code)();
    return 0;
}
