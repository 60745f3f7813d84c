/* All that the module asks of its host's C library. Declared here, as the host may have none. */
#ifndef RTLDSIG_LIBC_H
#define RTLDSIG_LIBC_H

#include <stddef.h>

void *memchr(const void *memory, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *memory, int byte, size_t size);
size_t strlen(const char *string);

#ifndef RTLDSIG_NO_DEFAULT_ALLOCATOR
void *malloc(size_t size);
void free(void *memory);
#endif

#endif
