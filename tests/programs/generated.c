/* Generates amd64 code and lists it in perf's map file, or moves its own text to other pages. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    ANONYMOUS = MAP_PRIVATE | MAP_ANONYMOUS,
    ANY_ACCESS = PROT_READ | PROT_WRITE | PROT_EXEC
};

extern char moved[];
__asm__(".pushsection .text.moved, \"ax\"; .balign 4096; .type moved, @function\n"
        "moved: nop; ret; .size moved, 2; .balign 4096; .popsection");

static void call(char *code, int times)
{
    while (times--)
        ((void (*)(void))code)();
}

static void move_text(int by_mremap, int is_copy)
{
    char *copy = mmap(NULL, PAGE, ANY_ACCESS, ANONYMOUS, -1, 0);
    memcpy(copy, is_copy ? moved : "\x90\x90\xc3", is_copy ? PAGE : 3);
    if (by_mremap)
        mremap(copy, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, moved);
    else
        memcpy(mmap(moved, PAGE, ANY_ACCESS, ANONYMOUS | MAP_FIXED, -1, 0), copy, PAGE);
    call(moved, 5);
}

static void generate(int is_late)
{
    char path[64], *code = mmap(NULL, PAGE, ANY_ACCESS, ANONYMOUS, -1, 0);
    sprintf(path, "/tmp/perf-%d.map", getpid());
    puts(path);
    fflush(stdout);
    FILE *map = fopen(path, "w");
    setvbuf(map, NULL, is_late ? _IOFBF : _IOLBF, PAGE);
    memcpy(code, "\xe8\x3b\0\0\0\xc3", 6); /* call code + 64; ret */
    memcpy(code + 64, "\x90\xc3", 2);      /* nop; ret */
    fprintf(map, "%lx 6 outer\n%lx 2 inner\n", (long)code, (long)code + 64);
    call(code, 5);
    memcpy(code, "\x90\x90\xc3", 3);
    fprintf(map, "%lx 3 second\n", (long)code);
    call(code, 7);
    fclose(map);
    if (fork())
        wait(NULL);
    else
        call(code + 64, 3);
}

int main(int argc, char **argv)
{
    if (argc == 2)
        generate(!strcmp(argv[1], "late"));
    else
        move_text(!strcmp(argv[1], "mremap"), !strcmp(argv[2], "copy"));
}
