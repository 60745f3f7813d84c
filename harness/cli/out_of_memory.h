/* Turns a lack of memory into a message and exit status 2, where GLib would abort. */
#ifndef CLI_OUT_OF_MEMORY_H
#define CLI_OUT_OF_MEMORY_H

/* Names the file that the command is working on, for that message. Call it for each file. */
void out_of_memory_blame(const char *path);

#endif
