/* The input is an ELF file or an archive. It goes through all that reads one. */
#include "learn/pattern_file.h"
#include "learn/sources.h"
#include "locate/scan.h"
#include "object/archive.h"
#include "object/debug_file.h"
#include "object/dynamic.h"
#include "object/functions.h"
#include "object/maps.h"
#include "report/disassembly.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_functions(ElfFile *file)
{
    Functions *functions = functions_new(file);
    for (guint i = 0; i < functions->records->len; i++) {
        const UnwindRecord *record = &g_array_index(functions->records, UnwindRecord, i);
        unwind_landing_pad(file, record, record->start + 8);
        g_free(functions_name(functions, functions_find(functions, record->start)));
    }
    functions_free(functions);
    g_array_unref(maps_of_core(file));
    dynamic_interpreter(file);
    dynamic_plt_symbol(file, 0);
}

static void scan_and_learn(Session *session, ElfFile *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Scan) scan = scan_object(session, file, &error);
    if (!scan || !scan->arch)
        return;
    g_autoptr(GArray) symbols = scan_symbols(scan);
    g_string_free(disasm_format(session, file, scan->routines, symbols, -1), TRUE);
    g_bytes_unref(debug_file_build(file, symbols, NULL));
    g_autoptr(Learner) learner = learner_new(session, file, &error);
    g_autoptr(GPtrArray) routines = learner ? sources_find_in_file(learner, &error) : NULL;
    if (routines) {
        g_autoptr(GString) text = pattern_file_write(learner, routines, &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) contents = g_bytes_new(data, size);
    g_autoptr(ElfFile) file = archive_detect(contents)
                                  ? archive_open_member("input", contents, "dl-", NULL)
                                  : elf_file_from_bytes("input", contents, NULL);
    if (!file)
        return 0;
    g_autoptr(Session) session =
        session_new(&(SessionOptions){.plugin_path = MODULE, .no_builtin = size % 2}, NULL);
    g_assert(session);
    read_functions(file);
    scan_and_learn(session, file);
    return 0;
}
