/* The profiled process's side of a record. */
#ifndef ENGINE_QEMU_RECORD_WRITER_H
#define ENGINE_QEMU_RECORD_WRITER_H

#include "engine/qemu/record.h"
#include "util/error.h"

/* Sends the record to the abstract socket `collector`, unless that is NULL. Keeps no descriptor. */
Record *record_create(const char *collector, GError **error);

/*
 * In the child of a fork: puts a new record at the same address, with the functions and blocks that
 * `header` counts and no executions. If it cannot be sent, it still replaces the parent's.
 */
bool record_renew(Record *record, const RecordHeader *header, const char *collector,
                  GError **error);

uint32_t record_add_text(Record *record, const void *bytes, size_t size);

/* Ends the process if `count` has reached `limit`: a profile that went on would be wrong. */
void record_require_room(Record *record, size_t count, size_t limit, const char *things);

#endif
