/*
 * rtldsig finds the runtime linker's lazy-binding trampolines by their bytes.
 *
 * A host (a profiler, say) gets the function table, makes one context for each address space and
 * tells it about each executable range that is mapped or unmapped. It then lists the routines that
 * were found, or asks about an address. When control leaves a routine through one of its exits, a
 * call-graph profiler should record "the routine returns; its caller calls the target".
 *
 * Threads. The module has no mutable globals, so separate contexts are independent. Calls that take
 * a const context may run in parallel on it; any other call needs that context to itself. Callbacks
 * run on the calling thread, and must not call into the context that called them.
 *
 * Ownership. The module copies what it keeps: a host's structs, strings and bytes need only last
 * for the call. Whatever the module returns stays the module's, for the time each function states.
 *
 * Failure. The module does no I/O and never aborts. A call that fails leaves the patterns,
 * routines and warnings of its context as they were.
 *
 * Compatibility. Each struct starts with its size and only grows. A host zeroes the structs it
 * passes and sets `size` to their sizeof. Fields that an older host lacks count as zero; fields
 * that this module lacks must be zero, or the call gives RTLDSIG_ERROR_ABI. A host that asked for
 * an older ABI than a member's checks `size` before it uses that member. Everything here is part of
 * ABI 1 unless it says otherwise. Later releases may add values to any enum: a host must tolerate
 * those that it gets, and a module gives RTLDSIG_ERROR_ABI for one that it does not know.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef RTLDSIG_H
#define RTLDSIG_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RTLDSIG_ABI_VERSION 2

/* The newest pattern file format that this release reads. It reads all older ones too. */
#define RTLDSIG_PATTERN_FORMAT 2

/* Every limit of the module. Passing one gives RTLDSIG_ERROR_LIMIT. Later releases only raise them.
 */
#define RTLDSIG_MAX_FILE_SIZE (4 << 20) /* bytes in one pattern file */
#define RTLDSIG_MAX_PATTERNS 1024       /* patterns in one file */
#define RTLDSIG_MAX_SPAN 32768          /* bytes that one pattern covers, gaps included */
#define RTLDSIG_MAX_PIECES 512          /* runs of bytes, optional runs and gaps in one pattern */
#define RTLDSIG_MAX_OPTIONAL 60         /* optional bytes in one pattern */
#define RTLDSIG_MAX_EXITS 16            /* exits of one pattern */
#define RTLDSIG_MAX_VALUE_LENGTH 255    /* bytes in a pattern's name, symbol, glibc or source */
#define RTLDSIG_MAX_MATCHES 4096        /* matches in one mapped range */

/* ABI 2. Past this many warnings about one range, one more says that the rest are left out. */
#define RTLDSIG_MAX_WARNINGS 64

/* The normal answers to a mapped event. */
enum rtldsig_status {
    RTLDSIG_FOUND = 0,           /* at least one resolver was found */
    RTLDSIG_NOT_A_LINKER = 1,    /* the object is not a runtime linker */
    RTLDSIG_NO_LAZY_BINDING = 2, /* a linker with no trampoline by design: musl, bionic */
    RTLDSIG_UNRECOGNISED = 3     /* a linker with no known resolver: first calls will be wrong */
};

/* X(name, value, message) for each error. */
#define RTLDSIG_ERRORS(X)                                                                          \
    X(RTLDSIG_ERROR_ARGUMENT, -1, "invalid argument")                                              \
    X(RTLDSIG_ERROR_ABI, -2, "struct size or option that this module does not support")            \
    X(RTLDSIG_ERROR_MEMORY, -3, "out of memory")                                                   \
    X(RTLDSIG_ERROR_READ, -4, "the object's code could not be read")                               \
    X(RTLDSIG_ERROR_LIMIT, -5, "a limit was exceeded")                                             \
    X(RTLDSIG_ERROR_MALFORMED, -6, "malformed pattern file")                                       \
    X(RTLDSIG_ERROR_WEAK, -7, "weak pattern")                                                      \
    X(RTLDSIG_ERROR_COLLISION, -8, "colliding patterns")                                           \
    X(RTLDSIG_ERROR_INDEX, -9, "index past the end")

enum rtldsig_error {
#define RTLDSIG_ERROR_ENUMERATOR(name, value, message) name = (value),
    RTLDSIG_ERRORS(RTLDSIG_ERROR_ENUMERATOR)
#undef RTLDSIG_ERROR_ENUMERATOR
};

/* What a log line is. A context's `verbosity` chooses among them. */
enum rtldsig_log_level {
    RTLDSIG_LOG_ERROR = 0,   /* always: why a pattern file was refused, as "FILE:LINE: cause" */
    RTLDSIG_LOG_WARNING = 1, /* from verbosity 1: the message of each warning */
    RTLDSIG_LOG_MATCH = 2,   /* from verbosity 1: each match */
    RTLDSIG_LOG_DETAIL = 3   /* from verbosity 2: objects skipped, patterns tried, nearest miss */
};

enum rtldsig_option_flag {
    RTLDSIG_OPTION_NO_BUILTIN = 1, /* start with no patterns */
    RTLDSIG_OPTION_DISPATCH = 2    /* ABI 2: report routines and patterns of kind DISPATCH */
};

struct rtldsig_options {
    uint32_t size;
    uint32_t flags;     /* of enum rtldsig_option_flag */
    uint32_t verbosity; /* 0, 1 or 2, as -v and -vv; not a log level */
    uint32_t reserved;  /* zero */
    void *user;         /* passed to the three callbacks */
    /*
     * Gets one line, without a newline, as a printf format that uses only %s, %.*s, %u and %llx.
     * Paths are passed on as they came, so escape the line before showing it. NULL: no log.
     */
    void (*log)(void *user, int level, const char *format, va_list arguments);
    /*
     * Both or neither. `allocate` returns memory aligned for uint64_t, or NULL; `deallocate` never
     * gets NULL. The default is malloc and free, unless built with --disable-default-allocator.
     */
    void *(*allocate)(void *user, size_t size);
    void (*deallocate)(void *user, void *memory);
};

/* What the host knows of an object being the process's runtime linker. */
enum rtldsig_interpreter {
    RTLDSIG_INTERPRETER_UNKNOWN = 0, /* the file name decides */
    RTLDSIG_INTERPRETER_YES = 1,     /* scanned whatever its name */
    RTLDSIG_INTERPRETER_NO = 2       /* skipped whatever its name, but for ALWAYS_SCAN */
};

enum rtldsig_mapping_flag {
    /*
     * Scan the object even if it would be skipped. For static programs, which can carry the
     * routines. If nothing matches, the answer is the one that skipping would have given.
     */
    RTLDSIG_MAPPING_ALWAYS_SCAN = 1
};

/* One executable range of one object: normally a PT_LOAD segment with PF_X. */
struct rtldsig_mapping {
    uint32_t size;
    uint32_t flags;       /* of enum rtldsig_mapping_flag */
    uint64_t address;     /* where the range starts in the address space */
    uint64_t length;      /* of the range, in bytes */
    uint64_t bias;        /* address minus ELF virtual address */
    uint32_t interpreter; /* enum rtldsig_interpreter */
    uint32_t elf_flags;   /* e_flags */
    uint16_t elf_machine; /* e_machine */
    uint8_t elf_class;    /* e_ident[EI_CLASS] */
    uint8_t elf_data;     /* e_ident[EI_DATA] */
    uint32_t reserved;    /* zero */
    const char *path;     /* may be NULL, and may end in " (deleted)" */
    /*
     * Returns the `length` bytes at `address`, which must stay readable until the event returns, or
     * NULL if it cannot. Called only for an object that will be scanned, but required for all. An
     * event calls it once, and again only to read the `unwind_table` and its records.
     */
    const void *(*read)(void *user, uint64_t address, uint64_t length);
    void *user; /* passed to `read` */

    /* ABI 2: what else the host knows, each 0 if it does not. They affect only the warnings. */
    uint64_t unwind_table;        /* the address of the object's PT_GNU_EH_FRAME segment */
    uint64_t unwind_table_length; /* and its p_memsz */
    /*
     * The code address that the linker has put in the resolver slot of any object's GOT. Ignored
     * unless it is in this range. The slot is filled after the linker is mapped, so a live host
     * sends the event again.
     */
    uint64_t active_resolver;
};

enum rtldsig_routine_kind {
    RTLDSIG_KIND_RESOLVE = 1, /* the lazy-binding trampoline */
    RTLDSIG_KIND_PROFILE = 2, /* its twin under LD_AUDIT or LD_PROFILE */
    /*
     * ABI 2, and only with RTLDSIG_OPTION_DISPATCH. A stub that the PLT enters, and that branches
     * or falls into a resolver. It has no lookup call and no exit: count it as part of the
     * resolver.
     */
    RTLDSIG_KIND_DISPATCH = 3
};

/* How a routine enters the function that it looked up. */
enum rtldsig_exit_kind {
    RTLDSIG_EXIT_NONE = 0,
    RTLDSIG_EXIT_JUMP =
        1,               /* an indirect jump; its delay slot, if any, follows within the routine */
    RTLDSIG_EXIT_RET = 2 /* a return instruction that does not return to the caller */
};

struct rtldsig_pattern {
    uint32_t size;
    uint32_t kind;       /* enum rtldsig_routine_kind */
    uint32_t min_length; /* of a match with none of the optional bytes */
    uint32_t max_length; /* of a match with all of them */
    uint32_t builtin;    /* 1 if compiled in, 0 if added */
    uint32_t line;       /* where it starts in `origin` */
    const char *origin;  /* the name of its file */
    const char *name;
    const char *arch;
    const char *symbol; /* the routine's name in an unstripped linker */
    const char *glibc;  /* the releases it is known from: a label, never a condition; may be "" */
    const char *source; /* where its bytes came from; may be "" */
};

struct rtldsig_routine {
    uint32_t size;
    uint32_t length;  /* as its symbol would give it */
    uint64_t address; /* in the address space */
    uint64_t vaddr;   /* as its symbol would give it: address minus bias */
    /*
     * The address of the lookup function that it calls, or 0 if the bytes do not tell. That is
     * _dl_fixup; _dl_profile_fixup for a profile routine; __dl_runtime_resolve for the
     * _dl_runtime_resolve of MIPS.
     */
    uint64_t fixup;
    uint32_t fixup_call_offset;            /* of that call in the routine, or RTLDSIG_NO_OFFSET */
    uint32_t exit_count;                   /* at least 1, but 0 for a dispatch stub */
    const uint32_t *exit_offsets;          /* ascending; each the first byte of an instruction */
    const uint8_t *exit_kinds;             /* enum rtldsig_exit_kind, one for each offset */
    const struct rtldsig_pattern *pattern; /* gives its symbol, kind and pattern name */
    /*
     * ABI 2. 1 if it came from routines_add. Its `pattern` then has the origin "", is in no table,
     * and lasts as long as the routine.
     */
    uint32_t inferred;
    uint32_t reserved;
};

enum rtldsig_inferred_flag {
    /*
     * The code may be a trampoline, but the host is not sure. It gives a "stray-caller" warning,
     * unless it starts within a routine. Only `address` and `length` are used.
     */
    RTLDSIG_INFERRED_UNSURE = 1
};

/* ABI 2. A routine that the host located without a pattern, for routines_add. */
struct rtldsig_inferred {
    uint32_t size;
    uint32_t flags;             /* of enum rtldsig_inferred_flag */
    uint64_t address;           /* in the address space */
    uint32_t length;            /* from 1 to RTLDSIG_MAX_SPAN */
    uint32_t kind;              /* enum rtldsig_routine_kind */
    uint64_t fixup;             /* the lookup function, or 0 to have it read from the call */
    uint32_t fixup_call_offset; /* or RTLDSIG_NO_OFFSET */
    uint32_t exit_count;        /* this and the next two as in struct rtldsig_routine */
    const uint32_t *exit_offsets;
    const uint8_t *exit_kinds;
    const char *symbol;
    const char *name; /* stands for the name of a pattern */
};

/*
 * ABI 2. A reason to think that a range's routines are not the whole truth. Later releases may add
 * kinds to these:
 *   "unrecognised"      a linker's range holds no known resolver
 *   "stray-caller"      code that is in no routine calls the lookup function
 *   "near-miss"         code beside a routine nearly matches a pattern
 *   "late-start"        the code before a match seems to run into it
 *   "wrong-range"       a match disagrees with its unwind record
 *   "unknown-resolver"  no routine starts at `active_resolver`
 *   "too-many"          see RTLDSIG_MAX_WARNINGS
 */
struct rtldsig_warning {
    uint32_t size;
    uint32_t reserved;
    uint64_t address; /* of the place; of the range, if it is about no one place */
    uint64_t vaddr;   /* address minus bias; 0 if it is about no one place */
    const char *kind; /* static */
    /* One line that starts with the path, as it came: escape it before showing it. */
    const char *message;
};

#define RTLDSIG_NO_OFFSET UINT32_MAX
#define RTLDSIG_MASK_GAP 0x100

/*
 * The host sets `size`. The module fills in the members that both know, and lowers `size` to cover
 * just those. The strings are static.
 */
struct rtldsig_counter {
    uint32_t size;
    uint32_t reserved;
    uint64_t value;
    const char *group; /* counters of one group are adjacent, and count the same unit */
    const char *name;
};

struct rtldsig_context;

/* Pointer arguments must not be NULL unless stated. */
struct rtldsig_api {
    uint32_t size;
    uint32_t abi_version; /* the newest that the module speaks */
    const char *version;  /* such as "1.0.0" */

    /*
     * Makes a context for one address space, with one allocation. `options` may be NULL.
     * Returns 0, or sets *context to NULL and returns RTLDSIG_ERROR_ABI, _MEMORY or _ARGUMENT (half
     * an allocator, or none where there is no default).
     */
    int (*context_new)(const struct rtldsig_options *options, struct rtldsig_context **context);

    /* Frees a context and all that it returned. NULL is allowed. */
    void (*context_free)(struct rtldsig_context *context);

    /*
     * Adds all the patterns of a pattern file's text, or none, for later mapped events. `origin`
     * names the file in messages. Patterns collide only within one file: where patterns of
     * different files match the same range, the one added last is reported.
     * Returns the number added, or RTLDSIG_ERROR_ARGUMENT or _MEMORY, or, with the line and cause
     * in the log, _MALFORMED, _WEAK, _COLLISION or _LIMIT.
     */
    int (*patterns_add)(struct rtldsig_context *context, const char *origin, const char *text,
                        size_t length);

    /* The built-in patterns, then those added; NULL past the last. Valid until context_free. */
    const struct rtldsig_pattern *(*pattern_get)(const struct rtldsig_context *context,
                                                 size_t index);

    /*
     * Reports a mapped range, which replaces whatever was there. If the object is a runtime linker,
     * every pattern of its architecture is tried. Of matches that overlap, the one that starts
     * first is kept, and of those the longest. An object that is skipped costs no allocation and no
     * read. A range that has matches but no resolver is RTLDSIG_UNRECOGNISED, whatever its
     * name, and those matches are still reported.
     * Returns an enum rtldsig_status, or RTLDSIG_ERROR_ABI, _MEMORY, _READ, _LIMIT or _ARGUMENT (no
     * `read`, or a range that wraps or is larger than the host's memory).
     */
    int (*mapped)(struct rtldsig_context *context, const struct rtldsig_mapping *mapping);

    /* Forgets each routine and warning in the range. Returns 0 or RTLDSIG_ERROR_ARGUMENT. */
    int (*unmapped)(struct rtldsig_context *context, uint64_t address, uint64_t length);

    /*
     * The routines in order of address; NULL past the last. A routine is valid until an event
     * overlaps it, or context_free.
     */
    const struct rtldsig_routine *(*routine_get)(const struct rtldsig_context *context,
                                                 size_t index);

    /* The routine that holds `address`, or NULL. Costs a few comparisons. */
    const struct rtldsig_routine *(*routine_containing)(const struct rtldsig_context *context,
                                                        uint64_t address);

    /* The enum rtldsig_exit_kind of the instruction that starts at `address`. As cheap. */
    int (*exit_kind_at)(const struct rtldsig_context *context, uint64_t address);

    /*
     * The bits of a routine's byte that its pattern compared: 0xff for all, 0 for none.
     * RTLDSIG_MASK_GAP for a byte in a gap, and RTLDSIG_ERROR_INDEX past the routine's end.
     */
    int (*routine_mask)(const struct rtldsig_routine *routine, uint32_t offset);

    /*
     * Reads a counter. Later releases may add counters, so know them by group and name.
     * Returns 0, RTLDSIG_ERROR_INDEX past the last, or RTLDSIG_ERROR_ABI or _ARGUMENT.
     */
    int (*counter_get)(const struct rtldsig_context *context, size_t index,
                       struct rtldsig_counter *counter);

    /* Sets all counters to zero. */
    void (*counters_reset)(struct rtldsig_context *context);

    /* The static name that patterns use for an object's architecture, or NULL if there is none. */
    const char *(*arch_name)(uint16_t elf_machine, uint8_t elf_class, uint8_t elf_data,
                             uint32_t elf_flags);

    /*
     * A static string, never NULL: "found", "not-a-linker", "no-lazy-binding" or "unrecognised" for
     * a status, and a message for an error.
     */
    const char *(*result_text)(int result);

    /*
     * ABI 2. The warnings in order of address; NULL past the last. A warning is valid until an
     * event covers its address, or context_free.
     */
    const struct rtldsig_warning *(*warning_get)(const struct rtldsig_context *context,
                                                 size_t index);

    /*
     * ABI 2. Follows a mapped event, with the same `mapping`, and gives all the routines that the
     * host has located in that range by other means. One that a match covers is dropped; any other
     * displaces the matches, and the routines earlier in the list, that it overlaps. The range's
     * routines, warnings and status are made anew, so pointers to the old ones lapse. Only what is
     * new is counted and logged.
     * Returns as `mapped` does. RTLDSIG_ERROR_ARGUMENT also means a routine that leaves the range,
     * lacks a string or an exit, or has offsets out of order or past its end.
     */
    int (*routines_add)(struct rtldsig_context *context, const struct rtldsig_mapping *mapping,
                        const struct rtldsig_inferred *const *routines, size_t count);
};

/*
 * The only exported symbol, for dlsym and for linking alike. Pass RTLDSIG_ABI_VERSION. Returns a
 * static table, or NULL if the module does not speak that version.
 */
const struct rtldsig_api *rtldsig_get_api(uint32_t abi_version);
typedef const struct rtldsig_api *rtldsig_get_api_fn(uint32_t abi_version);

#ifdef __cplusplus
}
#endif

#endif
