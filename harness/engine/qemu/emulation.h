/*
 * How QEMU is started: by the command for the first program, and by the plugin for an exec. The
 * settings are a list of KEY=VALUE, as an environment is, and become the plugin's arguments.
 */
#ifndef ENGINE_QEMU_EMULATION_H
#define ENGINE_QEMU_EMULATION_H

#include "object/elf_file.h"

#define KEY_EMULATOR "emulator"
#define KEY_PLUGIN "plugin"
#define KEY_API "api" /* the plugin API to claim, for a QEMU whose API the plugin cannot detect */
#define KEY_ARCH "arch"
#define KEY_FIRST_ARCH "first"    /* that of the run's first program */
#define KEY_ROOT "root"           /* the tree, if there is one */
#define KEY_LIBRARIES "libraries" /* the directory of the tree's linker */
#define KEY_TREE_NOTES "notes"    /* the id from tree_notes_create */
#define KEY_STORE "store"         /* a descriptor. With none, the program runs uncounted */
#define KEY_LEASE "lease"         /* an offset in the store */
#define KEY_SIGNAL_MASK "mask"    /* to put back after an exec */
#define KEY_PROGRAM "program"
#define KEY_NAME "name" /* for /proc/self/comm */
#define KEY_COMMAND "command"

/* QEMU reads the plugin's version before it passes any argument, so that goes by this variable. */
#define API_VARIABLE "RTLDSIG_QEMU_API"

/* Removes the key if `value` is NULL. */
void emulation_set(char ***settings, const char *key, const char *value);

/* Names the process as the kernel would after an exec of `path`. */
void emulation_set_name(char ***settings, const char *path);

/* Whether this machine runs the program with no emulator. */
bool emulation_is_native(const ElfFile *program);

/* Uses `root`, or if that is NULL any cross sysroot that the program's linker is in. */
bool emulation_choose_tree(char ***settings, ElfFile *program, const char *root, GError **error);

/* Adds the command line to `argv`, and changes the program's environment into the emulator's. */
void emulation_command(char **settings, const char *program, const GPtrArray *words,
                       GPtrArray *argv, char ***environment);

#endif
