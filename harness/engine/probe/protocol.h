/*
 * The store is one sparse file in memory, which the command and every profiled process map. Each
 * process keeps its counts there, and asks the command through it for whatever needs files or
 * libraries. So a process needs no descriptor, right or resource once it has started. The layout is
 * the same for 32-bit and 64-bit code.
 */
#ifndef ENGINE_PROBE_PROTOCOL_H
#define ENGINE_PROBE_PROTOCOL_H

#include "graph/record.h"

enum {
    /* Raise it with any change to this file or to record.h. */
    PROTOCOL_VERSION = 1,
    STORE_PAGE = 1 << 16, /* every piece starts at a multiple */
    PROTOCOL_TEXT = 4096
};

typedef enum {
    SETTING_IGNORE_EXITS = 1 << 0,
    SETTING_NO_BUILTIN = 1 << 1,
    SETTING_NO_MODULE = 1 << 2, /* the command hosts another build of it, and lists every exit */
    SETTING_SEPARATE_THREADS = 1 << 3,
    SETTING_HAS_TOGGLES = 1 << 4,
    SETTING_START_UNCOLLECTED = 1 << 5,
    SETTING_START_UNINSTRUMENTED = 1 << 6,
    SETTING_KEEP_COUNTERS = 1 << 7
} Setting;

typedef struct {
    uint64_t offset, size;
} Extent;

/* At offset 0. */
typedef struct {
    uint32_t version;
    uint32_t doorbell; /* a futex, raised with each question */
    uint64_t size, used;
    uint64_t asking; /* a stack of the processes that have a question, by offset */
    int32_t command; /* its process id */
    uint32_t lost;   /* processes for which there was no room */
    uint32_t settings, verbosity;
    /* The user's pattern files: for each its name, a NUL, its length as 4 bytes, and its text. */
    Extent patterns;
} StoreHeader;

typedef enum {
    ASK_START,       /* number: 1 in the child of a fork */
    ASK_FORKED,      /* number: the child's process id */
    ASK_OBJECT,      /* text: its path; number: 1 for the first code to run. Gives an ObjectTable */
    ASK_LANDING_PAD, /* number: an object; address: a return address. Gives an address, or 0 */
    ASK_LOG,         /* text: a line for the user */
    ASK_WARN,        /* text: a warning for the profile */
    ASK_ENTRY,       /* the program's entry point is about to run */
    ASK_DUMP,        /* number: a tally; text: the program's label */
    ASK_ZERO,        /* number: a tally */
    ASK_THREAD_END,  /* number: a tally */
    ASK_STOP,        /* number: a Limit */
    /*
     * text: a path; number: 1 if the process has found the ELF file itself, and has it open as
     * `descriptor`. Gives 1 and what the engine's `follow` said in `text`, or 0.
     */
    ASK_EXEC,
    ASK_NOT_FOLLOWED, /* that engine did not start; number: an errno */
} Topic;

typedef struct {
    uint32_t topic;
    int32_t descriptor; /* for ASK_OBJECT: one by which the process has the file open, or -1 */
    uint64_t number, address;
    Extent answer; /* a plain number is in `offset` */
    char text[PROTOCOL_TEXT];
} Question;

typedef enum {
    ENDING_UNKNOWN, /* it is running, or was ended with no warning */
    ENDING_EXIT,
    ENDING_SIGNAL,
    ENDING_EXEC,
    ENDING_FAILURE /* the engine gave up */
} Ending;

enum {
    PROCESS_MAX_EXTENTS = 40,
    PROCESS_MAX_COUNTERS = 32
};

typedef struct {
    uint64_t value;
    char group[64], name[64];
} CounterRecord;

/* What a child inherits. */
typedef struct {
    uint32_t linker;        /* the object that ran first, or 0 */
    uint32_t has_other_pid; /* it is in a namespace of process ids that the command is not */
    char cpu[128];
    char command[PROTOCOL_TEXT];
} Identity;

/* At the start of a process's first extent. */
typedef struct {
    uint64_t next_asking;
    uint32_t is_asking; /* a futex, which the command clears */
    int32_t pid;
    uint32_t ending, signal;
    uint32_t counter_count, log_size;
    uint8_t undecoded[16];  /* the last instruction that the engine did not know, or zeros */
    char undecoded_arch[8]; /* its instruction set, if the engine says */
    Record record;
    Extent extents[PROCESS_MAX_EXTENTS];
    Identity identity;
    Question question;
    CounterRecord counters[PROCESS_MAX_COUNTERS]; /* the module's */
    char log[PROTOCOL_TEXT];                      /* what the engine itself has printed */
} ProcessHeader;

typedef enum {
    RANGE_STUB = 1 << 0,
    RANGE_NAMED = 1 << 1,
    RANGE_TOGGLES = 1 << 2,
    RANGE_SETJMP = 1 << 3,
    RANGE_LONGJMP = 1 << 4,
    RANGE_PROGRAM_ENTRY = 1 << 5
} RangeFlag;

/* A function, up to where the next starts. */
typedef struct {
    uint64_t vaddr;
    uint64_t flags;
} RangeRecord;

typedef struct {
    uint64_t vaddr, file_offset, file_size, memory_size;
    uint64_t is_code;
} SegmentRecord;

/* Followed by the loaded segments, by the ranges in order from 0, and by the exits' addresses. */
typedef struct {
    uint32_t id; /* from 1 */
    uint32_t segment_count, range_count;
    uint32_t exit_count;  /* those that the process's own module will not find */
    uint32_t interpreter; /* this and the rest as in struct rtldsig_mapping */
    uint32_t elf_flags;
    uint32_t mapping_flags;
    uint16_t elf_machine;
    uint8_t elf_class, elf_data;
} ObjectTable;

static inline SegmentRecord *table_segments(const ObjectTable *table)
{
    return (SegmentRecord *)(table + 1);
}

static inline RangeRecord *table_ranges(const ObjectTable *table)
{
    return (RangeRecord *)(table_segments(table) + table->segment_count);
}

static inline uint64_t *table_exits(const ObjectTable *table)
{
    return (uint64_t *)(table_ranges(table) + table->range_count);
}

/* Its size is 0 if the store is full. */
static inline Extent store_claim(StoreHeader *store, uint64_t size)
{
    size = (size + STORE_PAGE - 1) & -(uint64_t)STORE_PAGE;
    uint64_t offset = __atomic_load_n(&store->used, __ATOMIC_RELAXED);
    while (size <= store->size - offset)
        if (__atomic_compare_exchange_n(&store->used, &offset, offset + size, true,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return (Extent){offset, size};
    return (Extent){0, 0};
}

#endif
