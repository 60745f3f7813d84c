/* libdw's own search knows no sysroot, keeps a descriptor open, and loads a network client. */
#include "object/debug_search.h"

#include "object/sysroot.h"

#include <elfutils/libdwelf.h>
#include <zlib.h>

static const char system_directory[] = "/usr/lib/debug";
static GSList *given_directories;

/* Links are resolved under `root`. */
typedef struct {
    const char *root, *path;
} Directory;

typedef struct {
    const char *id; /* NULL: the CRC decides */
    GElf_Word crc;
    const char *not_at; /* a debuglink may hold the object's own name */
    char **refused;     /* may be NULL */
} Wanted;

bool debug_search_add_directory(const char *directory, GError **error)
{
    g_autofree char *real = realpath(directory, NULL);
    if (!real || !g_file_test(real, G_FILE_TEST_IS_DIR))
        return fail(error, "--debug-dir %s: %s", directory, g_strerror(real ? ENOTDIR : errno));
    given_directories = g_slist_append(given_directories, g_steal_pointer(&real));
    return true;
}

GPtrArray *debug_search_chosen_directories(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const GSList *given = given_directories; given; given = given->next)
        g_ptr_array_add(paths, g_strdup(given->data));
    if (sysroot_chosen())
        g_ptr_array_add(paths, sysroot_resolve(sysroot_chosen(), system_directory));
    return paths;
}

static Directory directory_at(const char *path)
{
    g_autofree char *inner = sysroot_inner_path(sysroot_chosen(), path);
    return inner ? (Directory){sysroot_chosen(), g_intern_string(inner)}
                 : (Directory){"/", g_intern_string(path)};
}

static GArray *debug_directories(void)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Directory));
    g_autoptr(GPtrArray) chosen = debug_search_chosen_directories();
    for (guint i = 0; i < chosen->len; i++) {
        Directory directory = directory_at(chosen->pdata[i]);
        g_array_append_val(all, directory);
    }
    return g_array_append_val(all, ((Directory){"/", system_directory}));
}

/* A file of dwz -5 has no build id. It has a checksum, at the end of .debug_sup. */
static char *supplement_id(const ElfFile *file)
{
    GElf_Shdr header;
    Elf_Data *data = elf_rawdata(elf_file_section(file, ".debug_sup", &header), NULL);
    const size_t checksum_at = 5; /* after a version, a flag, an empty name and a length */
    if (!data || !data->d_buf || data->d_size <= checksum_at)
        return NULL;
    return elf_build_id_text((const char *)data->d_buf + checksum_at, data->d_size - checksum_at);
}

static bool is_wanted(const ElfFile *file, const Wanted *wanted)
{
    g_autofree char *id = elf_file_build_id(file);
    if (!id)
        id = supplement_id(file);
    if (wanted->id)
        return g_strcmp0(id, wanted->id) == 0;
    size_t size;
    const Bytef *bytes = g_bytes_get_data(file->contents, &size);
    return crc32_z(0, bytes, size) == wanted->crc;
}

static ElfFile *try_file(Directory directory, const char *middle, const char *name,
                         const Wanted *wanted)
{
    g_autofree char *inner = g_build_filename(directory.path, middle, name, NULL);
    g_autofree char *path = sysroot_resolve(directory.root, inner);
    if (g_strcmp0(path, wanted->not_at) == 0 || !g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    g_autoptr(ElfFile) file = elf_file_open_debug(path);
    if (file && is_wanted(file, wanted))
        return g_steal_pointer(&file);
    if (wanted->refused && !*wanted->refused)
        *wanted->refused = g_steal_pointer(&path);
    return NULL;
}

static ElfFile *open_by_id(const Wanted *wanted)
{
    if (!wanted->id || strlen(wanted->id) <= 2)
        return NULL;
    g_autoptr(GArray) directories = debug_directories();
    g_autofree char *name = g_strdup_printf("%.2s/%s.debug", wanted->id, wanted->id + 2);
    ElfFile *found = NULL;
    for (guint i = 0; !found && i < directories->len; i++)
        found = try_file(g_array_index(directories, Directory, i), ".build-id", name, wanted);
    return found;
}

static ElfFile *open_by_link(Directory home, const char *link, const Wanted *wanted)
{
    ElfFile *found = try_file(home, "", link, wanted);
    if (!found)
        found = try_file(home, ".debug", link, wanted);
    g_autoptr(GArray) directories = debug_directories();
    for (guint i = 0; !found && i < directories->len; i++) {
        /* For an object in /usr/lib: under usr/lib, under lib, and at the top. */
        for (const char *tail = home.path; !found; tail = strchrnul(tail + 1, '/')) {
            found = try_file(g_array_index(directories, Directory, i), tail, link, wanted);
            if (!*tail)
                break;
        }
    }
    return found;
}

ElfFile *debug_search_open_telling(const ElfFile *file, char **refused)
{
    g_autofree char *id = elf_file_build_id(file);
    g_autofree char *real = realpath(file->path, NULL);
    Wanted wanted = {.id = id, .not_at = real, .refused = refused};
    const char *link = dwelf_elf_gnu_debuglink(file->elf, &wanted.crc);
    ElfFile *found = open_by_id(&wanted);
    if (found || !link)
        return found;
    g_autofree char *path = g_canonicalize_filename(real ? real : file->path, NULL);
    g_autofree char *home = g_path_get_dirname(path);
    return open_by_link(directory_at(home), link, &wanted);
}

ElfFile *debug_search_open(const ElfFile *file)
{
    return debug_search_open_telling(file, NULL);
}

ElfFile *debug_search_open_shared(const ElfFile *debug, const char *link, const void *id,
                                  size_t id_size)
{
    g_autofree char *hex = elf_build_id_text(id, id_size);
    Wanted wanted = {.id = hex};
    ElfFile *found = open_by_id(&wanted);
    if (found)
        return found;
    g_autofree char *path = g_canonicalize_filename(debug->path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    Directory home = directory_at(parent);
    if (g_path_is_absolute(link))
        home.path = "/";
    return try_file(home, "", link, &wanted);
}

/* Beside the object, and at the top of each directory that the user gave. */
static void add_nearby_paths(GPtrArray *paths, const ElfFile *object, const char *name)
{
    g_autofree char *home = g_path_get_dirname(object->path);
    g_ptr_array_add(paths, g_build_filename(home, name, NULL));
    for (const GSList *given = given_directories; given; given = given->next)
        g_ptr_array_add(paths, g_build_filename(given->data, name, NULL));
}

GPtrArray *debug_search_package_paths(const ElfFile *object)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *base = g_path_get_basename(object->path);
    g_autofree char *name = g_strconcat(base, ".dwp", NULL);
    add_nearby_paths(paths, object, name);
    return paths;
}

GPtrArray *debug_search_split_paths(const ElfFile *object, const char *directory, const char *name)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *written =
        g_build_filename(directory && !g_path_is_absolute(name) ? directory : "", name, NULL);
    g_autofree char *base = g_path_get_basename(name);
    g_ptr_array_add(paths, sysroot_locate(written));
    add_nearby_paths(paths, object, name);
    if (!g_str_equal(base, name))
        add_nearby_paths(paths, object, base);
    return paths;
}
