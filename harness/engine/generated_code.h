/*
 * The generated code of one program, as the command knows it. It numbers two kinds of function,
 * from 1. A *listed* one was in perf's map file when it first ran. A *piece* was not, and is
 * the process's guess at a function (see probe/generated.c), to be named when the file has more.
 */
#ifndef ENGINE_GENERATED_CODE_H
#define ENGINE_GENERATED_CODE_H

#include "names/perf_map.h"

typedef struct GeneratedCode GeneratedCode;

GeneratedCode *generated_code_new(void);
void generated_code_unref(GeneratedCode *code);

/* The child of a fork has its parent's code, under the same numbers. */
void generated_code_inherit(GeneratedCode *child, GeneratedCode *parent);

bool generated_code_has_run(const GeneratedCode *code);

/* Reads what is new in the file. `pid` may be 0; `own_pid` is as the process sees it. */
void generated_code_update(GeneratedCode *code, pid_t pid, pid_t own_pid);

/* The entry for the code that is at `address` now, or NULL. Those of one name get one `number`. */
const PerfMapEntry *generated_code_find(GeneratedCode *code, uint64_t address, uint32_t *number);

/* 0 if nothing suggests that names will come. */
uint32_t generated_code_add_piece(GeneratedCode *code, uint64_t address);

/* NULL unless the number is that of a listed function. */
const char *generated_code_listed_name(const GeneratedCode *code, uint32_t number);

/* Where a function was first entered; 0 if there is none of that number. */
uint64_t generated_code_entry(const GeneratedCode *code, uint32_t number);

/* The name that came late for `address` in a piece, or in FUNCTION_ANONYMOUS for 0; or NULL. */
const char *generated_code_late_name(GeneratedCode *code, uint32_t number, uint64_t address);

/* Whether two listed functions have started at one address. */
bool generated_code_reused_entry(const GeneratedCode *code);

/* An array of Warning about the file; NULL before the first update. */
const GArray *generated_code_warnings(const GeneratedCode *code);

#endif
