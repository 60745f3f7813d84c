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

static void put(char *code, const char *bytes, size_t size)
{
    memcpy(code, bytes, size);
}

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

static FILE *open_map(void)
{
    char path[64];
    sprintf(path, "/tmp/perf-%d.map", getpid());
    puts(path);
    fflush(stdout);
    return fopen(path, "w");
}

/* The second function is put where the first would go on if its branch were not taken. */
static void generate_neighbours(void)
{
    char *code = mmap(NULL, PAGE, ANY_ACCESS, ANONYMOUS, -1, 0);
    FILE *map = open_map();
    setlinebuf(map);
    put(code, "\xeb\x01\xc3\x31\xc0\x74\xfb", 7); /* jmp 2f; 1: ret; 2: xor; jz 1b */
    fprintf(map, "%lx 7 first\n", (long)code);
    call(code, 2);
    put(code + 7, "\x90\xc3", 2);
    fprintf(map, "%lx 2 second\n", (long)code + 7);
    call(code + 7, 3);
}

/* Three functions have one address in turn. They start alike, so a first block never changes. */
static void generate_in_turn(void)
{
    char *code = mmap(NULL, PAGE, ANY_ACCESS, ANONYMOUS, -1, 0);
    FILE *map = open_map();
    setlinebuf(map);
    put(code, "\x31\xc0\x75\x00", 4); /* xor; jnz 1f; 1: */
    for (int nops = 0; nops < 3; nops++) {
        memset(code + 4, 0x90, nops);
        code[4 + nops] = '\xc3';
        fprintf(map, "%lx %x turn%d\n", (long)code, 5 + nops, nops);
        call(code, 100);
    }
}

static void generate(int is_late)
{
    char *code = mmap(NULL, PAGE, ANY_ACCESS, ANONYMOUS, -1, 0);
    FILE *map = open_map();
    setvbuf(map, NULL, is_late ? _IOFBF : _IOLBF, PAGE);
    put(code, "\xe8\x3b\0\0\0\xc3", 6); /* call code + 64; ret */
    put(code + 64, "\x90\xc3", 2);      /* nop; ret */
    fprintf(map, "%lx 6 outer\n%lx 2 inner\n", (long)code, (long)code + 64);
    call(code, 5);
    put(code, "\x90\x90\xc3", 3);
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
    if (!strcmp(argv[1], "neighbours"))
        generate_neighbours();
    else if (!strcmp(argv[1], "in-turn"))
        generate_in_turn();
    else if (argc == 2)
        generate(!strcmp(argv[1], "late"));
    else
        move_text(!strcmp(argv[1], "mremap"), !strcmp(argv[2], "copy"));
}
