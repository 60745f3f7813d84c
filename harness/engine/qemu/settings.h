/* What the command tells the plugin, as one word that QEMU's option syntax leaves alone. */
#ifndef ENGINE_QEMU_SETTINGS_H
#define ENGINE_QEMU_SETTINGS_H

#include "locate/session.h"

typedef struct {
    SessionOptions session;
    const char *arch;
    const char *collector; /* the name of its abstract socket */
    bool follow_exits;
} Settings;

char *settings_encode(const Settings *settings);

/* The strings last as long as the process. */
bool settings_decode(const char *word, Settings *settings);

#endif
