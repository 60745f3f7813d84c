/*
 * A program of the build: turns pattern files into the C source of the built-in table, with the
 * parser that the module uses at run time. It runs on the build machine and writes only bytes and
 * numbers, so its output suits any target.
 */
#include "arch.h"
#include "parser/parser.h"
#include "parser/validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void log_line(void *user, int level, const char *format, va_list arguments)
{
    (void)user;
    (void)level;
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

static bool load_file(struct table *table, const struct rtldsig_options *host, const char *path)
{
    static char text[RTLDSIG_MAX_FILE_SIZE + 1];
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(text, 1, sizeof text, file) : 0;
    bool read = file && !ferror(file);
    if (!read)
        perror(path);
    if (file)
        fclose(file);
    return read && rtldsig_parser_load(table, host, path, text, length) >= 0;
}

static bool is_repeat(const struct pattern *a, const struct pattern *b)
{
    return a->arch == b->arch && a->info.kind == b->info.kind &&
           strcmp(a->info.symbol, b->info.symbol) == 0 && strcmp(a->filename, b->filename) == 0 &&
           a->piece_count == b->piece_count && a->data_size == b->data_size &&
           a->fixup_call_offset == b->fixup_call_offset &&
           memcmp(a->pieces, b->pieces, a->piece_count * sizeof *a->pieces) == 0 &&
           memcmp(a->values, b->values, a->data_size) == 0 &&
           memcmp(a->masks, b->masks, a->data_size) == 0 &&
           memcmp(a->exit_kinds, b->exit_kinds, sizeof a->exit_kinds) == 0 &&
           memcmp(a->exit_offsets, b->exit_offsets, sizeof a->exit_offsets) == 0;
}

/* A file from `rtldsig learn` also holds the routines that did not change. Those may repeat. */
static bool merge_files(struct table *table, const struct rtldsig_options *host)
{
    struct pattern **patterns = table->added;
    size_t kept = 0;
    bool sound = true;
    for (size_t i = 0; i < table->added_count; i++) {
        struct pattern *pattern = patterns[i];
        size_t same = 0;
        while (same < kept && !is_repeat(patterns[same], pattern))
            same++;
        if (same < kept) {
            fprintf(stderr, "%s:%u: note: %s repeats %s, and is left out\n", pattern->info.origin,
                    pattern->info.line, pattern->info.name, patterns[same]->info.name);
            rtldsig_host_release(host, pattern);
            continue;
        }
        for (size_t earlier = 0; earlier < kept; earlier++)
            sound &= rtldsig_validate_pair(host, patterns[earlier], pattern) == 0;
        patterns[kept++] = pattern;
    }
    table->added_count = kept;
    return sound;
}

static void print_string(const char *member, const char *text)
{
    printf("    .%s = \"", member);
    for (; *text; text++)
        printf("\\%03o", (unsigned char)*text);
    puts("\",");
}

static void print_bytes(const char *member, const char *type, const uint8_t *bytes, size_t count)
{
    printf("    .%s = %s{", member, type);
    for (size_t i = 0; i < count; i++)
        printf("%u,", bytes[i]);
    puts("},");
}

static void print_pattern(const struct pattern *pattern)
{
    const struct rtldsig_pattern *info = &pattern->info;
    const char *slash = strrchr(info->origin, '/');
    printf("{   /* %s */\n", info->name);
    printf("    .info.size = sizeof(struct rtldsig_pattern), .info.builtin = 1, .info.kind = %u,\n"
           "    .info.min_length = %u, .info.max_length = %u, .info.line = %u,\n",
           info->kind, info->min_length, info->max_length, info->line);
    print_string("info.origin", slash ? slash + 1 : info->origin);
    print_string("info.name", info->name);
    print_string("info.arch", info->arch);
    print_string("info.symbol", info->symbol);
    print_string("info.glibc", info->glibc);
    print_string("info.source", info->source);
    print_string("filename", pattern->filename);
    printf(
        "    .arch = %u, .piece_count = %u, .data_size = %u, .exit_count = %u,\n"
        "    .fixup_call_offset = %uU, .anchor.min_offset = %u, .anchor.extra_offsets = %lluULL,\n",
        pattern->arch, pattern->piece_count, pattern->data_size, pattern->exit_count,
        pattern->fixup_call_offset, pattern->anchor.min_offset,
        (unsigned long long)pattern->anchor.extra_offsets);
    printf("    .anchor.far_offset = %u,\n", pattern->anchor.far_offset);
    print_bytes("anchor.far_values", "", pattern->anchor.far_values, PROBE_SIZE);
    print_bytes("anchor.far_masks", "", pattern->anchor.far_masks, PROBE_SIZE);
    print_bytes("anchor.values", "", pattern->anchor.values, PROBE_SIZE);
    print_bytes("anchor.masks", "", pattern->anchor.masks, PROBE_SIZE);
    printf("    .head.compared = %u,\n", pattern->head.compared);
    print_bytes("head.values", "", pattern->head.values, HEAD_SIZE);
    print_bytes("head.masks", "", pattern->head.masks, HEAD_SIZE);
    print_bytes("values", "(const uint8_t[])", pattern->values, pattern->data_size);
    print_bytes("masks", "(const uint8_t[])", pattern->masks, pattern->data_size);
    print_bytes("exit_kinds", "", pattern->exit_kinds, pattern->exit_count);
    printf("    .exit_offsets = {");
    for (size_t i = 0; i < pattern->exit_count; i++)
        printf("%u,", pattern->exit_offsets[i]);
    printf("},\n    .pieces = (const struct piece[]){");
    for (size_t i = 0; i < pattern->piece_count; i++) {
        const struct piece *piece = &pattern->pieces[i];
        printf("{%u,%u,%u},", piece->kind, piece->length, piece->data);
    }
    puts("},\n},");
}

static bool print_table(const struct table *table)
{
    puts("/* Written by compile_patterns. Edit the files in patterns/ instead. */\n"
         "#include \"matcher/table.h\"\n"
         "const struct pattern rtldsig_builtin_patterns[] = {");
    size_t starts[ARCH_COUNT + 1] = {0};
    for (size_t group = 0, printed = 0; group <= ARCH_COUNT; group++) {
        starts[group] = printed;
        for (size_t i = 0; i < table->added_count; i++) {
            const struct pattern *pattern = table->added[i];
            if (group != (pattern->info.kind == RTLDSIG_KIND_DISPATCH ? ARCH_COUNT : pattern->arch))
                continue;
            print_pattern(pattern);
            printed++;
        }
    }
    printf("};\nconst uint32_t rtldsig_builtin_starts[] = {");
    for (size_t arch = 0; arch <= ARCH_COUNT; arch++)
        printf("%zu,", starts[arch]);
    printf("};\nconst size_t rtldsig_builtin_pattern_count = %zu;\n", table->added_count);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    perror("standard output");
    return false;
}

int main(int argc, char **argv)
{
    struct rtldsig_options host;
    rtldsig_host_init(&host, &(struct rtldsig_options){.size = sizeof host,
                                                       .flags = RTLDSIG_OPTION_DISPATCH,
                                                       .log = log_line});
    struct table table = {0};
    bool sound = true;
    for (int i = 1; i < argc; i++)
        sound &= load_file(&table, &host, argv[i]);
    sound = sound && merge_files(&table, &host) && print_table(&table);
    rtldsig_table_free(&table, &host);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
