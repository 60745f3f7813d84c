#include "report/scan.h"

#include "locate/addresses.h"
#include "locate/routine_names.h"
#include "report/disassembly.h"
#include "report/messages.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const char *exit_kind_name(const struct rtldsig_routine *routine, uint32_t index)
{
    return routine->exit_kinds[index] == RTLDSIG_EXIT_RET ? "ret" : "jump";
}

static bool is_active(const Scan *scan, const struct rtldsig_routine *routine)
{
    return scan->active && addresses_hold(scan->active, routine->address);
}

static const char *status_name(const Scan *scan)
{
    return scan->session->api->result_text((int)scan->status);
}

static void add_row(Table *table, const Scan *scan, const struct rtldsig_routine *routine)
{
    g_autoptr(GString) exits = g_string_new(NULL);
    for (uint32_t i = 0; i < routine->exit_count; i++)
        g_string_append_printf(exits, "%s%s+%u", i ? "," : "", exit_kind_name(routine, i),
                               routine->exit_offsets[i]);
    table_add(table, "%s", routine->pattern->symbol);
    table_add(table, "%s", routine_kind_name(routine->pattern->kind));
    table_add(table, "0x%" PRIx64, routine->vaddr);
    if (scan->active)
        table_add(table, "0x%" PRIx64, routine->address);
    table_add(table, "%u", routine->length);
    table_add(table, "%s", exits->len ? exits->str : "-");
    table_add(table, routine->fixup ? "0x%" PRIx64 : "-", routine->fixup - scan->file->bias);
    table_add(table, "%s%s", routine_is_inferred(routine) ? "inferred" : routine->pattern->name,
              is_active(scan, routine) ? " (active)" : "");
}

void report_append_table(GString *out, const Scan *scan)
{
    text_append_line(out, "%s (%s): %s", scan->file->path,
                     scan->arch ? scan->arch : "unknown architecture", status_name(scan));
    g_autoptr(Table) table =
        table_new(scan->active ? "SYMBOL KIND VADDR ADDRESS LENGTH EXITS FIXUP PATTERN"
                               : "SYMBOL KIND VADDR LENGTH EXITS FIXUP PATTERN");
    for (guint i = 0; i < scan->routines->len; i++)
        add_row(table, scan, scan->routines->pdata[i]);
    table_append(out, table, "  ");
}

static json_t *routine_json(const Scan *scan, const struct rtldsig_routine *routine)
{
    json_t *exits = json_array();
    for (uint32_t i = 0; i < routine->exit_count; i++)
        json_array_append_new(exits, json_pack("{si ss}", "offset", (int)routine->exit_offsets[i],
                                               "kind", exit_kind_name(routine, i)));
    const struct rtldsig_pattern *pattern = routine->pattern;
    return json_pack(
        "{ss ss ss ss so so* si so* so so*}", "symbol", pattern->symbol, "kind",
        routine_kind_name(pattern->kind), "evidence",
        routine_is_inferred(routine) ? "inferred" : "pattern", "pattern", pattern->name, "vaddr",
        text_json_address(routine->vaddr), "address",
        scan->active ? text_json_address(routine->address) : NULL, "length", (int)routine->length,
        "fixup", routine->fixup ? text_json_address(routine->fixup - scan->file->bias) : NULL,
        "exits", exits, "active", scan->active ? json_boolean(is_active(scan, routine)) : NULL);
}

static json_t *warnings_json(const GArray *warnings)
{
    json_t *list = json_array();
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = &g_array_index(warnings, Warning, i);
        json_array_append_new(list, json_pack("{ss so so}", "kind", warning->kind, "vaddr",
                                              text_json_address(warning->vaddr), "message",
                                              text_json_string(warning->message)));
    }
    return list;
}

void report_append_json(GString *out, const char *input, const Scan *scan)
{
    json_t *routines = json_array();
    for (guint i = 0; i < scan->routines->len; i++)
        json_array_append_new(routines, routine_json(scan, scan->routines->pdata[i]));
    g_autofree char *build_id = elf_file_build_id(scan->file);
    text_append_json(out, json_pack("{so so ss? ss? ss so so}", "path",
                                    text_json_string(scan->file->path), "input",
                                    text_json_string(input), "arch", scan->arch, "build_id",
                                    build_id, "status", status_name(scan), "routines", routines,
                                    "warnings", warnings_json(scan->warnings)));
}

void report_append_json_error(GString *out, const char *input, const GError *error)
{
    text_append_json(out, json_pack("{so so sn sn ss s[] s[] so}", "path", text_json_string(input),
                                    "input", text_json_string(input), "arch", "build_id", "status",
                                    "error", "routines", "warnings", "error",
                                    text_json_string(error->message)));
}

void report_warnings(const GArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        message_print("warning: %s", g_array_index(warnings, Warning, i).message);
}

void report_scan_messages(const Scan *scan)
{
    report_warnings(scan->warnings);
    unsigned inferred = 0;
    for (guint i = 0; i < scan->routines->len; i++)
        inferred += routine_is_inferred(scan->routines->pdata[i]);
    g_autofree char *word = text_shell_word(scan->file->path);
    if (inferred)
        message_print(
            "%u of %u routines inferred, with no pattern; to write patterns, run: rtldsig learn %s",
            inferred, scan->routines->len, word);
    if (!scan->session->options.dump_disasm)
        return;
    g_autoptr(GArray) symbols = scan_symbols(scan);
    g_autoptr(GString) text =
        disasm_format(scan->session, scan->file, scan->routines, symbols, STDERR_FILENO);
    fputs(text->str, stderr);
}
