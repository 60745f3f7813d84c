/* The object behind a mapped event, for inference to read. */
#ifndef LOCATE_LIBRARY_MAPPED_FILE_H
#define LOCATE_LIBRARY_MAPPED_FILE_H

#include "object/elf_file.h"

#include <rtldsig.h>

/* The file at the event's path; NULL unless it has the same code as the event, which is `bytes`. */
ElfFile *mapped_file_open(const struct rtldsig_mapping *mapping, const uint8_t *bytes);

/* An object that is only the event's range. `bytes` must outlive it. */
ElfFile *mapped_file_of_range(const struct rtldsig_mapping *mapping, const uint8_t *bytes);

#endif
