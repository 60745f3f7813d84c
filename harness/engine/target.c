#include "engine/target.h"

#include "object/program.h"

#include <sys/stat.h>
#include <sys/xattr.h>

bool target_open(Target *target, const Session *session, const char *path, char *const *words,
                 GError **error)
{
    target->path = g_strdup(path);
    target->given_words = words;
    target->words = g_ptr_array_new_with_free_func(g_free);
    for (; *words; words++)
        g_ptr_array_add(target->words, g_strdup(*words));
    target->file = program_open(path, target->words, error);
    target->arch = target->file ? session_arch(session, target->file) : NULL;
    return target->file != NULL;
}

void target_clear(Target *target)
{
    g_clear_pointer(&target->file, elf_file_free);
    g_clear_pointer(&target->words, g_ptr_array_unref);
    g_clear_pointer(&target->path, g_free);
}

bool target_gains_rights(const Target *target)
{
    struct stat status;
    return (stat(target->file->path, &status) == 0 && status.st_mode & (S_ISUID | S_ISGID)) ||
           getxattr(target->file->path, "security.capability", NULL, 0) > 0;
}

bool target_check_own_linker(const Target *target, GError **error)
{
    if (!elf_file_segment(target->file, PT_INTERP))
        return true;
    g_autofree char *root = NULL;
    g_autofree char *path = program_find_interpreter(target->file, NULL, &root, error);
    return path && (!root || fail(error, "%s needs the linker in %s, and only QEMU takes a sysroot",
                                  target->file->path, root));
}
