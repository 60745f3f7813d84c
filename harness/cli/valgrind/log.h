/* The log of one process, in Valgrind's form: "==PID== TEXT". */
#ifndef CLI_VALGRIND_LOG_H
#define CLI_VALGRIND_LOG_H

#include "cli/valgrind/settings.h"
#include "profile/profile.h"

typedef struct {
    const Settings *settings;
    pid_t pid;
    gint64 started;
    int fd; /* -1 for silence */
} Log;

/* `mark` stands on both sides of the id: '=' for a message, and '*' for the program's own text. */
void log_line(const Log *log, char mark, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The opening lines. With -q these two write nothing. */
void log_start(const Log *log, const char *command, pid_t parent);

/* The closing lines, from the EventTotal of each event, instructions first. */
void log_summary(const Log *log, const GArray *totals);

#endif
