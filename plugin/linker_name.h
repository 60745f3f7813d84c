/* Tells a runtime linker by its file name. The name saves work; only the bytes are proof. */
#ifndef RTLDSIG_LINKER_NAME_H
#define RTLDSIG_LINKER_NAME_H

#include "slice.h"

enum linker_name {
    NAME_OTHER,
    NAME_LAZY_LINKER,
    NAME_EAGER_LINKER,
    NAME_EAGER_IF_INTERPRETER /* too ordinary a name to mean anything by itself */
};

/* The last part of the path, without any " (deleted)". */
struct slice rtldsig_file_name(const char *path);

enum linker_name rtldsig_linker_name_classify(const char *path);

#endif
