/* Tells a runtime linker by its file name. The name saves work; only the bytes are proof. */
#ifndef RTLDSIG_LINKER_NAME_H
#define RTLDSIG_LINKER_NAME_H

enum linker_name {
    NAME_OTHER,
    NAME_LAZY_LINKER,
    NAME_EAGER_LINKER,
    NAME_EAGER_IF_INTERPRETER /* too ordinary a name to mean anything by itself */
};

enum linker_name rtldsig_linker_name_classify(const char *path);

#endif
