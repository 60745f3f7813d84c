/* An amd64 host with no C library, as a Valgrind tool is. It brings all that the module needs. */
#include "routine.h"

void *memchr(const void *memory, int byte, size_t size)
{
    for (const uint8_t *at = memory; size--; at++)
        if (*at == (uint8_t)byte)
            return (void *)at;
    return NULL;
}

int memcmp(const void *left, const void *right, size_t size)
{
    for (const uint8_t *a = left, *b = right; size--; a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

void *memmove(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        size_t index = to < from ? i : size - 1 - i;
        ((uint8_t *)to)[index] = ((const uint8_t *)from)[index];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t size)
{
    return memmove(to, from, size);
}

void *memset(void *memory, int byte, size_t size)
{
    while (size--)
        ((uint8_t *)memory)[size] = (uint8_t)byte;
    return memory;
}

size_t strlen(const char *string)
{
    return (size_t)((const char *)memchr(string, 0, SIZE_MAX) - string);
}

static uint64_t arena[1 << 16];

static void *allocate(void *used, size_t size)
{
    size_t start = *(size_t *)used;
    *(size_t *)used += size / sizeof *arena + 1;
    return *(size_t *)used <= sizeof arena / sizeof *arena ? arena + start : NULL;
}

static void release(void *used, void *memory)
{
    (void)used, (void)memory;
}

__attribute__((force_align_arg_pointer)) void start(void)
{
    enum {
        SYSCALL_EXIT = 60,
        ALL_WELL = 42
    };
    size_t used = 0;
    struct rtldsig_options options = {
        .size = sizeof options, .user = &used, .allocate = allocate, .deallocate = release};
    int status = find_routine_twice(&options) && !find_routine_twice(NULL) ? ALL_WELL : 1;
    __asm__ volatile("syscall" : : "a"(SYSCALL_EXIT), "D"(status));
}
