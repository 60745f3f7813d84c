/*
 * The store is one sparse file in memory, through which a profiled process hands its counts to the
 * command and asks it for whatever needs files or libraries. The command gives out its pieces. A
 * process can write only to those of its own lease, and to the doorbell. The layout is the same for
 * 32-bit and 64-bit code. docs/architecture.md has a picture.
 */
#ifndef ENGINE_PROBE_PROTOCOL_H
#define ENGINE_PROBE_PROTOCOL_H

#include "engine/probe/linker_report.h"
#include "graph/record.h"

#define STORE_NAME "rtldsig profile"

enum {
    /* Raise it with any change to this file or to record.h. */
    PROTOCOL_VERSION = 5,
    STORE_PAGE = 1 << 16, /* every piece starts at a multiple */
    DOORBELL_OFFSET = 0,  /* a futex, raised with each question */
    HEADER_OFFSET = STORE_PAGE,
    FIRST_FREE_OFFSET = 2 * STORE_PAGE,
    FIRST_PIECE_SIZE = 1 << 19, /* of a lease; it starts with a ProcessHeader */
    CARRIED_WORDS = 8,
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
    SETTING_KEEP_COUNTERS = 1 << 7,
    SETTING_STABLE = 1 << 9,
    SETTING_HAS_WATCHES = 1 << 10,
    SETTING_STACKS = 1 << 11,
    SETTING_ASK_AT_END = 1 << 14,
    SETTING_FOLLOW_EXEC = 1 << 15,
    SETTING_SELF_CHECK = 1 << 8 /* for the tests: the engine checks itself, and is slow */
} Setting;

typedef struct {
    uint64_t offset, size;
} Extent;

typedef struct {
    /* A robust mutex that the command holds. Its first word names the holder, until that dies. */
    uint32_t life[16];
    uint32_t version;
    int32_t command; /* its process id */
    uint32_t settings, verbosity;
    uint32_t fixed_room; /* for an engine whose threads run at once; see graph_new */
    uint32_t cpu_level;
    uint32_t holds, unused; /* the processes whose threads the command is holding */
    uint64_t syscall_unit;  /* of their time, in nanoseconds; 0 if system calls are not counted */
    /* The user's pattern files: for each its name, a NUL, its length as 4 bytes, and its text. */
    Extent patterns;
} StoreHeader;

/* An answer of zeros means no, or that there is no room. */
typedef enum {
    ASK_START,  /* number: its process id; address: its parent's, both as it sees them */
    ASK_MEMORY, /* number: a size. Gives another piece for the lease */
    ASK_FORK,   /* gives the first piece of the child's lease */
    ASK_FORKED, /* address: that piece's offset; number: the child's id, or 0 if there is none */
    /*
     * text: a path, or ""; address: its inode, or 0; number: 1 for the first code to run. Gives an
     * ObjectTable, and the object's name in `text`.
     */
    ASK_OBJECT,
    /*
     * number: an object; address: one of its own, at which the process may have put a copy of its
     * code. Gives the range around that address in which it has, and the object's name in `text`.
     */
    ASK_COPY,
    /*
     * address: of code from no file; number: 1 for a new function even if perf's map file lists
     * none there. Gives the range that the file lists, if any, and fills in `generated`.
     */
    ASK_GENERATED,
    ASK_LANDING_PAD, /* number: an object; address: a return address. Gives an address */
    /*
     * address: one in the process. Gives the mapping that holds it, with MappingKind in `number`,
     * its offset in `address`, its inode in `carried` and its path in `text`.
     */
    ASK_MAPPING,
    ASK_LOG,        /* text: a line for the user */
    ASK_ENGINE_LOG, /* text: a line that the engine has printed, to be shown if it fails */
    ASK_WARN,       /* text: a warning for the profile */
    ASK_ENTRY,      /* the program's entry point is about to run */
    ASK_LINKER,     /* `linker` says what the runtime linker has done */
    ASK_DUMP,       /* number: a tally; text: what has asked for it */
    ASK_ZERO,       /* number: a tally */
    ASK_MARK,       /* number: a tally; address: a function; carried: the Trait that asks */
    ASK_THREAD_END, /* number: a tally */
    ASK_END,        /* the process is about to exit, or to die of a signal */
    ASK_STOP,       /* number: a Limit; or text: another cause */
    /*
     * text: a path; descriptor: its ELF file, if the process has found that itself. If the exec is
     * to be followed, gives the first piece of the next lease, and the engine's `follow` in `text`.
     * number, address and carried are those of a Caller.
     */
    ASK_EXEC,
    ASK_NOT_FOLLOWED, /* number: the errno with which that engine did not start */
    ASK_EXEC_FAILED   /* number: as for ASK_EXEC */
} Topic;

typedef enum {
    MAPPING_EXECUTABLE = 1 << 0,
    MAPPING_MAY_CHANGE = 1 << 1, /* with no system call: it is writable, shared, or of no file */
    MAPPING_FILE = 1 << 2,
    MAPPING_VDSO = 1 << 3
} MappingKind;

/* Bytes of a file in the memory of the process, which under an emulator is not the guest's. */
typedef struct {
    uint64_t address, size;
    uint64_t origin; /* their offset in the file; for ASK_COPY, their address in it */
} MappedBytes;

/* The `object` in the FunctionRecord of generated code, whose `range` is a `number` from here. */
#define GENERATED_OBJECT UINT32_MAX
typedef struct {
    uint32_t number; /* from 1; 0 for FUNCTION_ANONYMOUS */
    uint32_t toggles;
    uint32_t traits, unused;
} GeneratedAnswer;

typedef struct {
    uint32_t topic;
    int32_t descriptor; /* one by which the process has the file open, or -1 */
    uint64_t number, address;
    uint64_t carried[CARRIED_WORDS];
    Extent answer;      /* a plain number is in `offset` */
    MappedBytes mapped; /* for ASK_OBJECT and ASK_COPY */
    GeneratedAnswer generated;
    LinkerReport linker;
    char text[PROTOCOL_TEXT];
} Question;

typedef enum {
    ENDING_UNKNOWN, /* it is running, or was ended with no warning */
    ENDING_EXIT,
    ENDING_SIGNAL,
    ENDING_EXEC,
    ENDING_FAILURE /* the engine gave up */
} Ending;

typedef enum {
    ORDER_NONE,
    ORDER_START_INSTRUMENTING,
    ORDER_STOP_INSTRUMENTING
} InstrumentOrder;

enum {
    PROCESS_MAX_COUNTERS = 32
};

typedef struct {
    uint64_t value;
    char group[64], name[64];
} CounterRecord;

/* At the start of a lease. */
typedef struct {
    uint32_t is_asking; /* a futex, which the command clears */
    uint32_t ending, signal;
    uint32_t counter_count;
    uint32_t order; /* an InstrumentOrder from the command, which the process clears */
    uint32_t is_uninstrumented;
    uint64_t
        timed_from; /* on platform_time's clock: a system call's time before this is left out */
    uint8_t undecoded[16];  /* the last instruction that the engine did not know, or zeros */
    char undecoded_arch[8]; /* its instruction set, if the engine says */
    uint32_t borrowers;     /* other processes that run in this one's memory, as after vfork */
    uint32_t unsteady;      /* under --stable: a bit for each Unsteady thing that it has done */
    uint64_t inherited[CARRIED_WORDS]; /* what the program before this one carried to its exec */
    Record record;
    /* A program fills these in at its start. The child of a fork leaves them empty. */
    char cpu[128], command[PROTOCOL_TEXT];
    Question question;
    CounterRecord counters[PROCESS_MAX_COUNTERS]; /* the module's */
} ProcessHeader;

typedef enum {
    RANGE_STUB = 1 << 0,
    RANGE_NAMED = 1 << 1,
    RANGE_SETJMP = 1 << 3,
    RANGE_LONGJMP = 1 << 4,
    RANGE_PROGRAM_ENTRY = 1 << 5
} RangeFlag;

/* A function, up to where the next starts. */
typedef struct {
    uint64_t vaddr;
    uint32_t flags, traits;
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

#endif
