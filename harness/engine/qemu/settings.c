#include "engine/qemu/settings.h"

#include "report/counters.h"
#include "util/text.h"

#define LAYOUT "(ubbbbbss^ay^aay)"

char *settings_encode(const Settings *settings)
{
    const SessionOptions *session = &settings->session;
    g_autoptr(GPtrArray) files = g_ptr_array_copy(session->pattern_files, NULL, NULL);
    g_ptr_array_add(files, NULL);
    g_autoptr(GVariant) value = g_variant_ref_sink(
        g_variant_new(LAYOUT, session->verbosity, session->no_builtin, session->no_infer,
                      session->dump_disasm, session->show_counters != NULL, settings->follow_exits,
                      settings->arch, settings->collector, session->plugin_path, files->pdata));
    return g_base64_encode(g_variant_get_data(value), g_variant_get_size(value));
}

bool settings_decode(const char *word, Settings *settings)
{
    gsize size;
    guchar *bytes = g_base64_decode(word, &size);
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_new_from_data(
        G_VARIANT_TYPE("(ubbbbbssayaay)"), bytes, size, FALSE, g_free, bytes));
    SessionOptions *session = &settings->session;
    gboolean flags[5];
    char **files;
    g_variant_get(value, LAYOUT, &session->verbosity, &flags[0], &flags[1], &flags[2], &flags[3],
                  &flags[4], &settings->arch, &settings->collector, &session->plugin_path, &files);
    session->no_builtin = flags[0];
    session->no_infer = flags[1];
    session->dump_disasm = flags[2];
    session->show_counters = flags[3] ? counters_print : NULL;
    session->log = text_log;
    settings->follow_exits = flags[4];
    session->pattern_files = g_ptr_array_new();
    for (char **file = files; *file; file++)
        g_ptr_array_add(session->pattern_files, *file);
    g_free(files);
    return *settings->collector;
}
