/* The command's end of the store. A wild write in a program can reach it, so it is not trusted. */
#ifndef ENGINE_STORE_H
#define ENGINE_STORE_H

#include "engine/probe/protocol.h"
#include "util/error.h"

typedef struct {
    int fd;   /* children inherit it */
    int bell; /* readable when a process may have a question */
    StoreHeader *header;
    uint64_t size;
    const char *limit; /* the resource limit that made it smaller, such as "ulimit -f"; or NULL */
} Store;

Store *store_new(GError **error);

/* Starts to watch for questions, in this process. */
void store_listen(Store *store);

/* NULL if it lies outside. Reading a page that was never written makes it cost memory. */
void *store_at(const Store *store, uint64_t offset, uint64_t size);

/* Its size is 0 if the store is full. */
Extent store_put(Store *store, const void *bytes, size_t size);

/* The first part of `within` that has been written to. Its size is 0 if there is none. */
Extent store_written_part(const Store *store, Extent within);

/* Appends the offset (uint64_t) of each process that has asked a question since the last call. */
void store_take_questions(Store *store, GArray *offsets);

/* Lets a process that has asked go on. */
void store_answer(ProcessHeader *process);

/* Gives the memory of a process that has ended back to the system. */
void store_release(Store *store, const ProcessHeader *process);

#endif
