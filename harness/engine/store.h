/* The command's end of the store, and the giving out of its pieces. */
#ifndef ENGINE_STORE_H
#define ENGINE_STORE_H

#include "engine/probe/protocol.h"
#include "util/error.h"

typedef struct {
    int fd;   /* children inherit it */
    int bell; /* readable when a process may have a question */
    char *memory;
    StoreHeader *header;
    uint64_t size;
    const char *limit; /* the resource limit to name when it is full, such as "ulimit -f" */
    GArray *free;      /* Extent, in order and apart */
} Store;

/* A store lasts as long as the process. */
Store *store_new(GError **error);

/* Whether a resource limit leaves room for fewer threads than a program can have. */
bool store_is_limited(const Store *store);

/* Starts to watch for questions, and shows the processes that this one is there to answer. */
void store_listen(Store *store);

/* A piece of zeros. Its size is 0 if the store is full. */
Extent store_claim(Store *store, uint64_t size);
Extent store_put(Store *store, const void *bytes, size_t size);

/* No process may use the piece any longer, since it will be given out again. */
void store_release(Store *store, Extent piece);

/* The first part of `within` that has been written to. Its size is 0 if there is none. */
Extent store_written_part(const Store *store, Extent within);

/* Lets a process that has asked go on. */
void store_answer(ProcessHeader *process);

#endif
