/* The QEMU command line that profiles a program. */
#ifndef ENGINE_QEMU_EMULATOR_H
#define ENGINE_QEMU_EMULATOR_H

#include "engine/qemu/settings.h"

typedef struct {
    char *path;
    GPtrArray *argv; /* ends with NULL */
    char **environment;
} Emulator;

/* `qemu` and `sysroot` are what the user chose, or NULL. Fills in the architecture of `settings`.
 */
Emulator *emulator_prepare(const Session *session, char **command, const char *qemu,
                           const char *sysroot, Settings *settings, GError **error);
void emulator_free(Emulator *emulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Emulator, emulator_free)

/* For an emulator that ended without starting the plugin: sets the error to say what to do. */
void emulator_diagnose(const Emulator *emulator, GError **error);

#endif
