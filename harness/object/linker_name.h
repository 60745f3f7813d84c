/* Tells a runtime linker by its file name, as the module does. */
#ifndef OBJECT_LINKER_NAME_H
#define OBJECT_LINKER_NAME_H

#include <stdbool.h>

bool linker_name_matches(const char *path);

#endif
