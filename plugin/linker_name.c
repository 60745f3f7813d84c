#include "linker_name.h"

struct slice rtldsig_file_name(const char *path)
{
    struct slice name = slice_of(path);
    slice_take_suffix(&name, " (deleted)");
    size_t start = name.length;
    while (start > 0 && name.start[start - 1] != '/')
        start--;
    slice_advance(&name, start);
    return name;
}

/* Takes off each trailing ".N", and says whether there was one. */
static bool take_version(struct slice *name)
{
    for (bool taken = false;; taken = true) {
        size_t end = name->length;
        while (end > 0 && is_digit(name->start[end - 1]))
            end--;
        if (end == name->length || end == 0 || name->start[end - 1] != '.')
            return taken;
        name->length = end - 1;
    }
}

static bool is(struct slice name, const char *string)
{
    return slice_equals(name, slice_of(string));
}

static bool is_abi_after(struct slice stem, const char *prefix)
{
    return slice_take_prefix(&stem, prefix) && stem.length && !memchr(stem.start, '.', stem.length);
}

/*
 * Whether `stem` is a linker's real file name, such as ld-2.31.so or ld-uClibc-1.0.54.so, without
 * the ".so". The usual name is a link to that file.
 */
static bool is_release_name(struct slice stem)
{
    if (!take_version(&stem))
        return false;
    if (is(stem, "ld-2"))
        return true;
    return (slice_take_prefix(&stem, "ld-uClibc-") || slice_take_prefix(&stem, "ld64-uClibc-")) &&
           stem.length == 1 && is_digit(*stem.start);
}

enum linker_name rtldsig_linker_name_classify(const char *path)
{
    struct slice stem = rtldsig_file_name(path);
    /* musl's linker is its libc, and bionic's is "linker". */
    if (is(stem, "libc.so") || is(stem, "linker") || is(stem, "linker64"))
        return NAME_EAGER_IF_INTERPRETER;

    /* NetBSD's, which binds lazily. The one for 32-bit programs is ld.elf_so-i386, or the like. */
    if (is(stem, "ld.elf_so") || is_abi_after(stem, "ld.elf_so-"))
        return NAME_LAZY_LINKER;

    bool has_version = take_version(&stem);
    if (!slice_take_suffix(&stem, ".so"))
        return NAME_OTHER;
    if (is(stem, "ld"))
        return NAME_LAZY_LINKER;
    if (!has_version)
        return is_release_name(stem) ? NAME_LAZY_LINKER : NAME_OTHER;
    if (is_abi_after(stem, "ld-musl-") || is_abi_after(stem, "libc.musl-"))
        return NAME_EAGER_LINKER;
    if (is(stem, "ld64") || is(stem, "ld-linux") || is_abi_after(stem, "ld-linux-") ||
        is(stem, "ld-x86-64"))
        return NAME_LAZY_LINKER;
    /* FreeBSD binds lazily too, so missing its routine must not be silent. */
    if (is(stem, "ld-uClibc") || is(stem, "ld64-uClibc") || is(stem, "ld-elf"))
        return NAME_LAZY_LINKER;
    return NAME_OTHER;
}
