#include "engine/qemu/tree.h"

#include "object/sysroot.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct {
    const char *root, *libraries;
} tree;

static bool is_below(const char *path, const char *directory)
{
    return g_str_has_prefix(path, directory) && path[strlen(directory)] == '/';
}

static bool matches_any(const char *path, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, path, FNM_PATHNAME) != 0)
        patterns++;
    return *patterns;
}

/* NULL if the tree lacks it. A last link stays one where it can, for lstat and readlink. */
static char *find_in_tree(const char *path)
{
    g_autofree char *resolved = sysroot_resolve(tree.root, path);
    if (access(resolved, F_OK) < 0)
        return NULL;
    g_autofree char *plain = g_strconcat(tree.root, path, NULL);
    g_autofree char *real = g_str_equal(plain, resolved) ? NULL : realpath(plain, NULL);
    return g_strcmp0(real, resolved) == 0 ? g_steal_pointer(&plain) : g_steal_pointer(&resolved);
}

/*
 * A cross sysroot keeps its libraries beside its linker, which looks elsewhere first and would find
 * this machine's there.
 */
static char *find_library(const char *path)
{
    static const char *const usual[] = {"/lib*/*.so*", "/lib*/*-linux-*/*.so*", "/usr/lib*/*.so*",
                                        "/usr/lib*/*-linux-*/*.so*", NULL};
    if (!tree.libraries || !is_below(tree.libraries, tree.root) || !matches_any(path, usual))
        return NULL;
    const char *const homes[] = {tree.libraries + strlen(tree.root), "/lib", "/usr/lib"};
    char *found = NULL;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(homes); i++) {
        g_autofree char *beside = g_strconcat(homes[i], strrchr(path, '/'), NULL);
        found = find_in_tree(beside);
    }
    return found;
}

/* The file that the program means by an absolute path: the tree's, or else this machine's. */
static char *locate(const char *path)
{
    static const char *const linkers_own[] = {"/etc/ld.so.cache", "/etc/ld.so.preload", NULL};
    if (is_below(path, "/proc") || is_below(path, "/sys") || is_below(path, "/dev"))
        return g_strdup(path);
    char *found = find_in_tree(is_below(path, tree.root) ? path + strlen(tree.root) : path);
    if (!found)
        found = find_library(path);
    return found ? found : g_strdup(g_strv_contains(linkers_own, path) ? "/dev/null" : path);
}

static char *build_filename(const char *first, ...)
{
    va_list rest;
    va_start(rest, first);
    char *path = g_strcmp0(first, tree.root) == 0 ? locate(va_arg(rest, const char *))
                                                  : g_build_filename_valist(first, &rest);
    va_end(rest);
    return path;
}

static int check_access(int directory, const char *path, int mode, int flags)
{
    g_autofree char *located = *path == '/' ? locate(path) : NULL;
    return faccessat(directory, located ? located : path, mode, flags);
}

static long make_syscall(long number, ...)
{
    va_list rest;
    va_start(rest, number);
    long words[6];
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = va_arg(rest, long);
    va_end(rest);
    const char *path = number == SYS_statx ? (const char *)words[1] : NULL;
    g_autofree char *located = path && *path == '/' ? locate(path) : NULL;
    return syscall(number, words[0], located ? (long)located : words[1], words[2], words[3],
                   words[4], words[5]);
}

/* QEMU is linked with -z now and -z relro, so its slots are bound, and in that segment. */
static int replace_slots(struct dl_phdr_info *emulator, size_t size G_GNUC_UNUSED, void *replaced)
{
    for (size_t i = 0; i < emulator->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &emulator->dlpi_phdr[i];
        uintptr_t start = emulator->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        uintptr_t page_mask = -(uintptr_t)getpagesize();
        void *pages = (void *)(start & page_mask);
        size_t length = (end & page_mask) - (start & page_mask);
        if (segment->p_type != PT_GNU_RELRO || mprotect(pages, length, PROT_READ | PROT_WRITE) < 0)
            continue;
        for (uintptr_t *slot = (uintptr_t *)start; slot < (uintptr_t *)end; slot++) {
            *(bool *)replaced |= *slot == (uintptr_t)g_build_filename;
            if (*slot == (uintptr_t)g_build_filename)
                *slot = (uintptr_t)build_filename;
            else if (*slot == (uintptr_t)faccessat)
                *slot = (uintptr_t)check_access;
            else if (*slot == (uintptr_t)syscall)
                *slot = (uintptr_t)make_syscall;
        }
        mprotect(pages, length, PROT_READ);
    }
    return 1; /* the first object is the emulator */
}

bool tree_start(const char *root, const char *libraries)
{
    tree.root = root;
    tree.libraries = libraries;
    bool replaced = false;
    dl_iterate_phdr(replace_slots, &replaced);
    return sysroot_choose(root, NULL) && replaced;
}
