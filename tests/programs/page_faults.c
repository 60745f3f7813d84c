/* Takes page faults at known places, so that a sampler of them cannot miss. */
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE = 4096
};

typedef struct {
    char *start;
    size_t size;
} Pages;

static Pages linker_code, relocations;

static int find_pages(struct dl_phdr_info *object, size_t size, void *linker)
{
    for (int i = 0; size && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        Pages pages = {(char *)(object->dlpi_addr + segment->p_vaddr), segment->p_filesz};
        if (segment->p_type != PT_LOAD)
            continue;
        if (object->dlpi_addr == (uintptr_t)linker && segment->p_flags & PF_X)
            linker_code = pages;
        if (!*object->dlpi_name && !segment->p_offset)
            relocations = pages;
    }
    return 0;
}

static __attribute__((noipa)) void touch_fresh_page(void)
{
    *(volatile char *)mmap(NULL, PAGE, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
}

int main(void)
{
    touch_fresh_page();
    dl_iterate_phdr(find_pages, (void *)getauxval(AT_BASE));
    /* The trampoline faults on its own first instruction, and _dl_fixup on the relocation. */
    int failed = madvise(linker_code.start, linker_code.size, MADV_DONTNEED) ||
                 madvise(relocations.start, relocations.size, MADV_DONTNEED);
    return failed || getppid() <= 0;
}
