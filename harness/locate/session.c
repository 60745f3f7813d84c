#include "locate/session.h"

#include "locate/handover.h"
#include "util/input.h"
#include "util/install.h"

#include <dlfcn.h>

G_GNUC_PRINTF(3, 0)
static void log_line(void *user, int level, const char *format, va_list arguments)
{
    Session *session = user;
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    if (level == RTLDSIG_LOG_ERROR) {
        g_free(session->refusal);
        session->refusal = g_steal_pointer(&line);
    } else if (session->options.log && !(level == RTLDSIG_LOG_WARNING && session->omits_warnings)) {
        g_autofree char *shown =
            g_strconcat(level == RTLDSIG_LOG_WARNING ? "warning: " : "", line, NULL);
        session->options.log(shown);
    }
}

static bool load_module(Session *session, GError **error)
{
    const char *given = session->options.plugin_path;
    g_autofree char *path = given ? g_canonicalize_filename(given, NULL) : install_find_module();
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, "cannot load the module: %s is missing, or is not a file", path);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return fail(error, "cannot load the module: %s", dlerror());
    rtldsig_get_api_fn *get_api = (rtldsig_get_api_fn *)dlsym(library, "rtldsig_get_api");
    if (!get_api)
        return fail(error, "%s: not an rtldsig module: it has no rtldsig_get_api", path);
    session->api = get_api(RTLDSIG_ABI_VERSION);
    return (session->api && session->api->size >= sizeof *session->api) ||
           fail(error, "%s: the module does not speak ABI version %d", path, RTLDSIG_ABI_VERSION);
}

static bool start(Session *session, GError **error)
{
    const SessionOptions *options = &session->options;
    if (!load_module(session, error))
        return false;
    struct rtldsig_options wanted = {
        .size = sizeof wanted,
        .flags = RTLDSIG_OPTION_DISPATCH | (options->no_builtin ? RTLDSIG_OPTION_NO_BUILTIN : 0),
        .verbosity = options->verbosity,
        .user = session,
        .log = log_line,
    };
    int result = session->api->context_new(&wanted, &session->context);
    if (result < 0)
        return fail(error, "cannot start the module: %s", session->api->result_text(result));
    for (guint i = 0; options->pattern_files && i < options->pattern_files->len; i++)
        if (session_add_pattern_file(session, options->pattern_files->pdata[i], error) < 0)
            return false;
    return true;
}

Session *session_new(const SessionOptions *options, GError **error)
{
    g_autoptr(Session) session = g_new0(Session, 1);
    session->options = *options;
    if (start(session, error))
        return g_steal_pointer(&session);
    session->options.show_counters = NULL;
    return NULL;
}

void session_free(Session *session)
{
    if (session->options.show_counters)
        session->options.show_counters(session->api, session->context);
    if (session->context)
        session->api->context_free(session->context);
    g_free(session->refusal);
    g_free(session);
}

int session_add_patterns(Session *session, const char *origin, const GString *text, GError **error)
{
    g_clear_pointer(&session->refusal, g_free);
    int count = session->api->patterns_add(session->context, origin, text->str, text->len);
    if (count >= 0)
        return count;
    if (session->refusal)
        (void)fail(error, "%s", session->refusal);
    else
        (void)fail(error, "%s: %s", origin, session->api->result_text(count));
    return -1;
}

GString *session_read_patterns(const char *path, GError **error)
{
    return input_read(path, RTLDSIG_MAX_FILE_SIZE, error);
}

int session_add_pattern_file(Session *session, const char *path, GError **error)
{
    g_autoptr(GString) text = session_read_patterns(path, error);
    int count = text ? session_add_patterns(session, path, text, error) : -1;
    if (count == 0)
        (void)fail(error, "%s: holds no patterns", path);
    return count > 0 ? count : -1;
}

const char *session_arch(const Session *session, const ElfFile *file)
{
    const GElf_Ehdr *header = &file->header;
    return session->api->arch_name(header->e_machine, header->e_ident[EI_CLASS],
                                   header->e_ident[EI_DATA], header->e_flags);
}

typedef struct {
    ElfFile *file;
    GError *problem; /* with the first read that failed */
} Reader;

static const void *read_object(void *user, uint64_t address, uint64_t length)
{
    Reader *reader = user;
    size_t available;
    const uint8_t *bytes = elf_file_bytes(reader->file, address - reader->file->bias, &available,
                                          reader->problem ? NULL : &reader->problem);
    return available >= length ? bytes : NULL;
}

static int send_range(Session *session, ElfFile *file, const GElf_Phdr *segment,
                      const MappedEvent *event, GError **error)
{
    const GElf_Phdr *unwind_table = elf_file_segment(file, PT_GNU_EH_FRAME);
    Reader reader = {file, NULL};
    struct rtldsig_mapping mapping = {
        .size = sizeof mapping,
        .flags = event->flags,
        .address = file->bias + segment->p_vaddr,
        .length = segment->p_filesz,
        .bias = file->bias,
        .interpreter = event->interpreter,
        .elf_flags = file->header.e_flags,
        .elf_machine = file->header.e_machine,
        .elf_class = file->header.e_ident[EI_CLASS],
        .elf_data = file->header.e_ident[EI_DATA],
        .path = file->path,
        .read = read_object,
        .user = &reader,
        .unwind_table = unwind_table ? file->bias + unwind_table->p_vaddr : 0,
        .unwind_table_length = unwind_table ? unwind_table->p_memsz : 0,
        .active_resolver = event->active_resolver,
    };
    int status = event->inference
                     ? handover_send(event->inference, session->api, session->context, &mapping)
                     : session->api->mapped(session->context, &mapping);
    g_autoptr(GError) problem = reader.problem;
    if (status == RTLDSIG_ERROR_READ && problem)
        g_propagate_error(error, g_steal_pointer(&problem));
    else if (status < 0)
        (void)fail(error, "%s: %s", file->path, session->api->result_text(status));
    return status;
}

int session_send(Session *session, ElfFile *file, const MappedEvent *event, GError **error)
{
    int best = RTLDSIG_NOT_A_LINKER;
    for (size_t i = 0; i < file->segment_count; i++) {
        if (!elf_file_is_code(file, &file->segments[i]))
            continue;
        int status = send_range(session, file, &file->segments[i], event, error);
        if (status < 0)
            return -1;
        if (status == RTLDSIG_FOUND || best == RTLDSIG_NOT_A_LINKER)
            best = status;
    }
    return best;
}

int session_map(Session *session, ElfFile *file, enum rtldsig_interpreter interpreter,
                uint32_t flags, GError **error)
{
    return session_send(session, file, &(MappedEvent){interpreter, .flags = flags}, error);
}

void session_unmap(Session *session, const ElfFile *file)
{
    for (size_t i = 0; i < file->segment_count; i++)
        if (elf_file_is_code(file, &file->segments[i]))
            session->api->unmapped(session->context, file->bias + file->segments[i].p_vaddr,
                                   file->segments[i].p_filesz);
}

GPtrArray *session_routines(const Session *session, const ElfFile *file)
{
    GPtrArray *routines = g_ptr_array_new();
    const struct rtldsig_routine *routine;
    for (size_t i = 0; (routine = session->api->routine_get(session->context, i)); i++)
        if (elf_file_segment_at(file, routine->address - file->bias))
            g_ptr_array_add(routines, (void *)routine);
    return routines;
}

void session_append_warnings(const Session *session, const ElfFile *file, bool is_unrecognised,
                             GArray *warnings)
{
    const struct rtldsig_warning *warning, *unrecognised = NULL;
    for (size_t i = 0; (warning = session->api->warning_get(session->context, i)); i++) {
        if (!elf_file_segment_at(file, warning->address - file->bias))
            continue;
        if (g_str_equal(warning->kind, "unrecognised"))
            unrecognised = warning;
        else
            warnings_add(warnings, warning->kind, warning->vaddr, "%s", warning->message);
    }
    if (unrecognised && is_unrecognised)
        warnings_add(warnings, unrecognised->kind, 0, "%s", unrecognised->message);
}
