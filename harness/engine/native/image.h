/*
 * The runtime and Zydis, linked into one image that needs no runtime linker. Debian has Zydis only
 * as a shared library, and a program may have no linker, or not see the file.
 */
#ifndef ENGINE_NATIVE_IMAGE_H
#define ENGINE_NATIVE_IMAGE_H

#include "util/error.h"

#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size, file_size; /* the bytes from `file_size` on are zeros */
    GArray *pointers;       /* size_t: where a word holds an offset in the image */
    uint64_t entry, handover;
} Image;

/* Made once. NULL, with the error, if that failed. */
const Image *image_get(GError **error);

/* The first `file_size` bytes, as they must be at `address`. */
uint8_t *image_relocate(const Image *image, uint64_t address);

#endif
