/* The command's side of the records: receives one from each process, and sees when it is done. */
#ifndef ENGINE_QEMU_COLLECTOR_H
#define ENGINE_QEMU_COLLECTOR_H

#include "engine/qemu/record.h"
#include "util/error.h"

typedef struct {
    int socket;
    char *name;
    GArray *open; /* those not yet taken */
} Collector;

Collector *collector_new(GError **error);
void collector_free(Collector *collector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collector, collector_free)

/* A record that its process is still writing, or may be. NULL if there is none. */
const Record *collector_peek(Collector *collector, pid_t pid);

/* Takes a record that nothing writes any more: that of `pid` if `wanted`, or else any other. */
const Record *collector_take(Collector *collector, pid_t pid, bool wanted);

/* Whether every process that sent a record has had it taken. */
bool collector_is_idle(Collector *collector);

void collector_release(const Record *record);

#endif
