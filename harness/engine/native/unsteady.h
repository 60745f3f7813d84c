/* What can move a count even under --stable. The runtime notes each, and the command names them. */
#ifndef ENGINE_NATIVE_UNSTEADY_H
#define ENGINE_NATIVE_UNSTEADY_H

/* For ProcessHeader.unsteady. */
typedef enum {
    UNSTEADY_THREADS = 1 << 0,
    UNSTEADY_CHILDREN = 1 << 1,
    UNSTEADY_SIGNALS = 1 << 2,
    UNSTEADY_CLOCK = 1 << 3,
    UNSTEADY_RDRAND = 1 << 4,
    UNSTEADY_PROCESS_ID = 1 << 5,
    UNSTEADY_MACHINE = 1 << 6,
    UNSTEADY_OWN_PATH = 1 << 7,
    UNSTEADY_LISTING = 1 << 8,
    UNSTEADY_STREAM_KIND = 1 << 9,
    UNSTEADY_INPUT = 1 << 10
} Unsteady;

/* In that order. Each follows "the program". */
#define UNSTEADY_DEEDS                                                                             \
    {                                                                                              \
        "ran threads", "started processes", "handled signals", "read a clock",                     \
            "used rdrand or rdseed", "asked for a process id", "asked about the machine",          \
            "asked for its own path or directory", "listed a directory",                           \
            "asked whether a standard stream is a file, a pipe or a terminal",                     \
            "read from a pipe, a socket or a terminal"                                             \
    }

#endif
