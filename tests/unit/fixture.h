/* A host for the module's tests, which records what the module asks of it. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include "suite.h"

#include <rtldsig.h>

typedef struct {
    struct rtldsig_context *context;
    char log[8192];
    int allocations, live_allocations;
    int failing_allocation; /* counted from 1; 0 for none */
    int reads;
    const void *code;
} Host;

extern const struct rtldsig_api *api;

/* i386's resolver since glibc 2.7, at offset 16, with a call to offset 2 and its exit at 43. */
enum {
    CODE_SIZE = 64,
    ROUTINE_OFFSET = 16,
    ROUTINE_LENGTH = 30,
    EXIT_OFFSET = 27,
    FIXUP_OFFSET = 2
};
extern const uint8_t x86_code[CODE_SIZE];

struct rtldsig_options host_options(Host *host);
void host_start(Host *host, uint32_t flags, uint32_t verbosity);

/* Also checks that nothing leaked. */
void host_stop(Host *host);

/* An event for x86_code. */
struct rtldsig_mapping host_mapping(Host *host, const char *path, uint64_t address);
int host_map(Host *host, const char *path, uint64_t address);
int host_add(Host *host, const char *text);
size_t host_routine_count(const Host *host);
size_t host_pattern_count(const Host *host);

#endif
