#include "report/write_selection.h"

#include "report/write_annotation.h"
#include "report/write_function.h"
#include "util/text.h"

static void start_section(GString *out)
{
    if (out->len)
        g_string_append_c(out, '\n');
}

static bool end_selection(GString *out, const GArray *subjects, unsigned top)
{
    if (subjects->len > top)
        text_append_line(out, "rtldsig: %u functions match, and --top shows more than these %u",
                         subjects->len, top);
    return subjects->len > 0;
}

bool write_selected_functions(GString *out, const Profile *profile, const char *glob, Rows rows)
{
    g_autoptr(GArray) subjects = subjects_find(profile, glob, rows.order);
    for (guint i = 0; i < MIN(subjects->len, rows.top); i++) {
        start_section(out);
        write_function(out, profile, &g_array_index(subjects, Subject, i), rows.top);
    }
    return end_selection(out, subjects, rows.top);
}

bool write_selected_source(GString *out, const Profile *profile, const char *glob, Rows rows)
{
    g_autoptr(OwnCode) own = own_code_new();
    g_autoptr(GArray) subjects = subjects_find(profile, glob, rows.order);
    for (guint i = 0; i < MIN(subjects->len, rows.top); i++) {
        const Subject *subject = &g_array_index(subjects, Subject, i);
        g_autoptr(GArray) lines = annotation_of_subject(own, profile, subject);
        start_section(out);
        write_function_heading(out, profile, subject);
        write_annotation(out, profile, lines, rows.top);
    }
    if (end_selection(out, subjects, rows.top))
        return true;
    g_autoptr(GArray) lines = annotation_of_files(own, profile, glob);
    if (lines->len)
        write_annotation(out, profile, lines, rows.top);
    return lines->len > 0;
}
