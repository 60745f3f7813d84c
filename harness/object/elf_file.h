/*
 * An ELF object as the runtime linker sees it: by its program headers. It may come from a file or
 * from an address space, and needs no section headers. Addresses here are ELF virtual addresses.
 */
#ifndef OBJECT_ELF_FILE_H
#define OBJECT_ELF_FILE_H

#include "util/error.h"

#include <gelf.h>

typedef struct ElfFile ElfFile;

/* Reads the bytes of a segment of an object that is not in a file. */
typedef GBytes *ElfFetch(void *user, const ElfFile *file, const GElf_Phdr *segment, GError **error);

struct ElfFile {
    char *path;
    GBytes *contents; /* the whole file, or just its first page if there is a `fetch` */
    Elf *elf;
    GElf_Ehdr header;
    size_t word_size;
    bool big_endian;
    /* In a relocatable file these are its code sections, with their file offsets as addresses. */
    GElf_Phdr *segments;
    GBytes **segment_bytes;
    size_t segment_count;
    uint64_t address;    /* of its header in the address space */
    uint64_t bias;       /* what the address space adds to its addresses; 0 for a file */
    bool is_interpreter; /* it was found as that of a program */
    ElfFetch *fetch;
    void *fetch_user;
    /* What has been parsed from it: each is NULL until first used, and is freed with the file. */
    GArray *dynamic_entries, *unwind_records;
    struct Symbols *symbols;
    GDestroyNotify free_symbols;
};

ElfFile *elf_file_open(const char *path, GError **error);

/* For a separate debug file, whose segments may describe bytes that it lacks. NULL on failure. */
ElfFile *elf_file_open_debug(const char *path);

/* `contents` must be writable, and aligned as malloc would. */
ElfFile *elf_file_from_bytes(const char *path, GBytes *contents, GError **error);

ElfFile *elf_file_from_memory(const char *path, GBytes *first_page, uint64_t address,
                              ElfFetch *fetch, void *user, GError **error);
void elf_file_free(ElfFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ElfFile, elf_file_free)

/* The first segment of that type, or NULL. */
const GElf_Phdr *elf_file_segment(const ElfFile *file, uint32_t type);

/* The loaded segment whose file bytes include `vaddr`, or NULL. */
const GElf_Phdr *elf_file_segment_at(const ElfFile *file, uint64_t vaddr);

bool elf_file_is_code(const ElfFile *file, const GElf_Phdr *segment);

/* Fails for a core, a separate debug file, and a file with no segments. */
bool elf_file_check_has_code(const ElfFile *file, GError **error);

/* The bytes from `vaddr` to the end of its segment, valid as long as the file. */
const uint8_t *elf_file_bytes(ElfFile *file, uint64_t vaddr, size_t *available, GError **error);

/* Reads a word of the object's size and byte order. */
bool elf_file_word(ElfFile *file, uint64_t vaddr, uint64_t *word);

/* The section's name, or "" if it has none that can be read. */
const char *elf_file_section_name(const ElfFile *file, Elf_Scn *section, GElf_Shdr *header);
Elf_Scn *elf_file_section(const ElfFile *file, const char *name, GElf_Shdr *header);

/* In hexadecimal, or NULL. */
char *elf_file_build_id(const ElfFile *file);
char *elf_build_id_text(const void *id, size_t size);

/* Whether a file is the one that was mapped, by its segments and any build id. */
bool elf_file_same_build(const ElfFile *file, const ElfFile *mapped);

/* For an object in memory: a file with no section headers, of its segments that never change. */
GBytes *elf_file_reassemble(ElfFile *mapped);

#endif
