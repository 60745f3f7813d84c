#include "locate/routine_names.h"

#include "object/dynamic.h"

static const PltEntry usual_entry = {USUAL_NAMES, {0}, {0}};

static bool is_variant(const Code *code, const GArray *lines, const char *text,
                       const Variant *variant)
{
    if (variant->text)
        return strstr(text, variant->text);
    for (guint i = 0; i < lines->len; i++) {
        const Instruction *instruction = listing_at(lines, i);
        if (instruction->length >= 4 &&
            (architecture_read_word(code->architecture, instruction->bytes, 4) & variant->mask) ==
                variant->value)
            return true;
    }
    return false;
}

static const char *variant_suffix(const Code *code, const GArray *lines)
{
    g_autofree char *text = listing_whole_text(code, lines);
    for (const Variant *variant = code->architecture->variants; variant && variant->suffix;
         variant++)
        if (is_variant(code, lines, text, variant))
            return variant->suffix;
    return "";
}

/* uClibc's linker is known by a function that only it exports, or else by its file name. */
static bool is_uclibc(ElfFile *file)
{
    g_autofree char *name = g_path_get_basename(file->path);
    return dynamic_mentions(file, "_dl_get_ready_to_run") || strstr(name, "-uClibc");
}

char *routine_name_guess(const Code *code, const GArray *lines, enum rtldsig_routine_kind kind,
                         const PltEntry *entry)
{
    const Convention *convention = code->architecture->convention;
    if (!entry)
        entry = convention ? &convention->entries[0] : &usual_entry;
    if (kind == RTLDSIG_KIND_RESOLVE && entry->uclibc_symbol && is_uclibc(code->file))
        return g_strdup(entry->uclibc_symbol);
    bool is_profile = convention && kind == RTLDSIG_KIND_PROFILE;
    return g_strconcat(is_profile ? convention->profile_symbol : entry->symbol,
                       variant_suffix(code, lines), NULL);
}

bool routine_name_is_known(const char *symbol)
{
    static const char *const prefixes[] = {"_dl_runtime_resolve", "_dl_runtime_pltresolve",
                                           "_dl_runtime_profile", "_dl_prof_resolve",
                                           "_dl_profile_resolve", "_rtld_bind_start"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(symbol, prefixes[i]))
            return true;
    /* Compare the whole name, since _dl_linux_resolver is the lookup function. */
    return g_str_equal(symbol, usual_entry.uclibc_symbol);
}

const char *routine_lookup_name(const Architecture *architecture, const char *symbol,
                                enum rtldsig_routine_kind kind)
{
    if (kind == RTLDSIG_KIND_PROFILE)
        return "_dl_profile_fixup";
    if (g_str_equal(symbol, usual_entry.uclibc_symbol))
        return "_dl_linux_resolver";
    const Convention *convention = architecture ? architecture->convention : NULL;
    for (size_t i = 0; convention && i < G_N_ELEMENTS(convention->entries); i++)
        if (g_strcmp0(convention->entries[i].symbol, symbol) == 0)
            return convention->entries[i].lookup_symbol;
    return usual_entry.lookup_symbol;
}

char *routine_pattern_name(const Architecture *architecture, const char *symbol,
                           enum rtldsig_routine_kind kind, const char *label)
{
    static const char *const common[] = {"",        "dl",      "linux", "runtime",
                                         "resolve", "profile", "prof",  NULL};
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%s-%s%s", architecture->name, label,
                    kind == RTLDSIG_KIND_PROFILE ? "-profile" : "");
    g_auto(GStrv) words = g_strsplit(symbol, "_", -1);
    for (char **word = words; *word; word++)
        if (!g_strv_contains(common, *word))
            g_string_append_printf(name, "-%s", *word);
    return g_string_free(name, FALSE);
}

const char *routine_kind_name(enum rtldsig_routine_kind kind)
{
    return kind == RTLDSIG_KIND_RESOLVE   ? "resolve"
           : kind == RTLDSIG_KIND_PROFILE ? "profile"
                                          : "dispatch";
}
