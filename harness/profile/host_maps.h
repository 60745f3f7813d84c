/* Finds what is mapped at an address of this process. */
#ifndef PROFILE_HOST_MAPS_H
#define PROFILE_HOST_MAPS_H

#include <stdint.h>

typedef struct {
    uintptr_t start, end;
    uint64_t file_offset;
    char *path; /* NULL for anonymous memory; the caller frees it */
} HostMapping;

/* With no mapping there, the result covers just that address. */
HostMapping host_maps_find(uintptr_t address);

#endif
