/*
 * Asks harness/names/ what the lines of its input say, and prints an answer to each.
 *   names source OBJECT   ADDRESS -> function, then FILE:LINE and inlined function, by turns
 *   names inlined OBJECT  GLOB -> an inlined function that matches
 *   names text            NAME -> readable, lasting and short name, and whether it is a system path
 *   names map FILE UID    "update" -> the mark; "ADDRESS SINCE RAN" -> the name
 * Warnings and advice go to standard error.
 */
#include "names/debug_info.h"
#include "names/demangle.h"
#include "names/perf_map.h"
#include "names/short_name.h"
#include "object/functions.h"

#include <stdio.h>

static const char *next_line(void)
{
    static char *line;
    static size_t size;
    return getline(&line, &size, stdin) > 0 ? g_strchomp(line) : NULL;
}

static void print_warnings(const GArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        fprintf(stderr, "warning: %s\n", g_array_index(warnings, Warning, i).message);
}

static void print_line(SourceLine source)
{
    printf("\t%s:%d", source.file ? source.file : "??", source.line);
}

static void print_source(DebugInfo *info, const Functions *functions, uint64_t vaddr)
{
    g_autofree char *symbol = functions_name(functions, functions_find(functions, vaddr));
    g_autofree char *name = symbols_readable_name(symbol);
    fputs(name, stdout);
    print_line(debug_info_line(info, vaddr));
    for (const InlineFrame *frame = debug_info_inlined(info, vaddr); frame; frame = frame->outer) {
        printf("\t%s", frame->name);
        print_line(frame->call);
    }
    putchar('\n');
}

static int ask_object(const char *path, bool for_globs)
{
    g_autoptr(ElfFile) file = elf_file_open(path, NULL);
    if (!file)
        return 1;
    Functions *functions = functions_new(file);
    DebugInfo *info = debug_info_of(file);
    for (const char *line; (line = next_line());) {
        if (for_globs) {
            const char *name = debug_info_find_inlined(info, line);
            puts(name ? name : "-");
        } else {
            print_source(info, functions, strtoull(line, NULL, 16));
        }
    }
    if (debug_info_advice(info))
        fprintf(stderr, "advice: %s\n", debug_info_advice(info));
    print_warnings(debug_info_warnings(info));
    functions_free(functions);
    return 0;
}

static int ask_text(void)
{
    for (const char *line; (line = next_line());) {
        g_autofree char *readable = symbols_readable_name(line);
        g_autofree char *lasting = demangle_lasting_name(line);
        g_autofree char *shown = short_name(line, 60);
        printf("%s\t%s\t%s\t%d\n", readable, lasting, shown, source_is_system(line));
    }
    return 0;
}

static int ask_map(const char *path, uid_t owner)
{
    PerfMap *map = perf_map_new(path, owner, time(NULL) - 3600);
    for (const char *line; (line = next_line()); fflush(stdout)) {
        if (g_str_equal(line, "update")) {
            printf("%" G_GUINT64_FORMAT "\n", perf_map_update(map));
            continue;
        }
        char *rest;
        uint64_t address = strtoull(line, &rest, 16), since = strtoull(rest, &rest, 10);
        const PerfMapEntry *entry = perf_map_find(map, address, since, strtoull(rest, NULL, 10));
        puts(entry ? entry->name : "-");
    }
    print_warnings(perf_map_warnings(map));
    perf_map_free(map);
    return 0;
}

int main(int count, char **arguments)
{
    if (count == 4)
        return ask_map(arguments[2], (uid_t)strtoul(arguments[3], NULL, 10));
    return count == 3 ? ask_object(arguments[2], g_str_equal(arguments[1], "inlined")) : ask_text();
}
