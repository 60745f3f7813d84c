/* What the compiler, the module and Zydis need of a C library. */
#include "engine/native/runtime/platform.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED void *memcpy(void *to, const void *from, size_t size);
EXPORTED void *memset(void *to, int value, size_t size);
EXPORTED size_t strlen(const char *text);
void *memmove(void *to, const void *from, size_t size);
void *memchr(const void *bytes, int wanted, size_t size);
int memcmp(const void *left, const void *right, size_t size);
EXPORTED void decoder_failed(void) __asm__("__assert_fail");
EXPORTED void stack_damaged(void) __asm__("__stack_chk_fail");

typedef uint64_t __attribute__((may_alias, aligned(1))) Word;

/* Nearly all are of a few hundred bytes at most, for which `rep` takes too long to start. */
void *memcpy(void *to, const void *from, size_t size)
{
    size_t i = 0;
    for (; i + sizeof(Word) <= size; i += sizeof(Word))
        *(Word *)((char *)to + i) = *(const Word *)((const char *)from + i);
    for (; i < size; i++)
        ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *to, int value, size_t size)
{
    size_t i = 0;
    for (; i + sizeof(Word) <= size; i += sizeof(Word))
        *(Word *)((char *)to + i) = (uint8_t)value * UINT64_C(0x0101010101010101);
    for (; i < size; i++)
        ((char *)to)[i] = (char)value;
    return to;
}

void *memmove(void *to, const void *from, size_t size)
{
    if (to <= from)
        return memcpy(to, from, size);
    while (size--)
        ((char *)to)[size] = ((const char *)from)[size];
    return to;
}

void *memchr(const void *bytes, int wanted, size_t size)
{
    for (const uint8_t *at = bytes; size; at++, size--)
        if (*at == (uint8_t)wanted)
            return (void *)at;
    return NULL;
}

int memcmp(const void *left, const void *right, size_t size)
{
    for (const uint8_t *a = left, *b = right; size; a++, b++, size--)
        if (*a != *b)
            return *a - *b;
    return 0;
}

size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

void decoder_failed(void)
{
    platform_fail("an assertion failed in Zydis");
}

void stack_damaged(void)
{
    platform_fail("Zydis overran its stack");
}
