#include "names/short_name.h"

#include "util/text.h"

#include <stdbool.h>

enum {
    LABEL_LENGTH = 72,
    DEEPEST_SHOWN = 4
};

/* The length of `word` if the text starts with it, or else 0. */
static size_t match(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 ? strlen(word) : 0;
}

/* The length of the text at `at` whose brackets are not a pair that could be folded, or 0. */
static size_t plain_length(const char *at)
{
    static const char *const operators[] = {"<=>", "<<=", ">>=", "->*", "<<", ">>",
                                            "<=",  ">=",  "->",  "()",  "<",  ">"};
    size_t keyword = match(at, "operator");
    for (size_t i = 0; keyword && i < G_N_ELEMENTS(operators); i++)
        if (match(at + keyword, operators[i]))
            return keyword + strlen(operators[i]);
    return match(at, "(anonymous namespace)") + match(at, "->");
}

/* Replaces what is inside more than `shown` pairs of brackets. Unbalanced text stays as it is. */
static char *fold(const char *name, const char brackets[2], int shown)
{
    GString *out = g_string_new(NULL);
    int depth = 0;
    for (const char *at = name; *at;) {
        size_t plain = plain_length(at);
        bool opens = !plain && *at == brackets[0], closes = !plain && *at == brackets[1] && depth;
        depth -= closes;
        if (depth <= shown)
            g_string_append_len(out, at, (gssize)MAX(plain, 1));
        if (opens && depth++ == shown && at[1] != brackets[1])
            g_string_append(out, "...");
        at += MAX(plain, 1);
    }
    return g_string_free(depth ? g_string_assign(out, name) : out, FALSE);
}

/* Frees `name`. */
static char *fold_to_fit(char *name, const char brackets[2], long length)
{
    for (int shown = DEEPEST_SHOWN; shown >= 0 && g_utf8_strlen(name, -1) > length; shown--) {
        g_autofree char *longer = name;
        name = fold(longer, brackets, shown);
    }
    return name;
}

char *short_name(const char *name, long length)
{
    g_autofree char *folded =
        fold_to_fit(fold_to_fit(text_escape(name), "<>", length), "()", length);
    long folded_length = g_utf8_strlen(folded, -1);
    if (folded_length <= length)
        return g_steal_pointer(&folded);
    /* The end says which function it is. */
    long head_length = length / 4, tail_length = length - head_length - 3;
    g_autofree char *head = g_utf8_substring(folded, 0, head_length);
    return g_strconcat(head, "...", g_utf8_offset_to_pointer(folded, folded_length - tail_length),
                       NULL);
}

char *short_label(const char *name, const char *object)
{
    g_autofree char *shown = short_name(name, LABEL_LENGTH);
    g_autofree char *file = g_path_get_basename(object);
    g_autofree char *safe_file = text_escape(file);
    bool names_it = g_str_has_prefix(shown, safe_file) && shown[strlen(safe_file)] == '+';
    return names_it || g_str_equal(file, "???") ? g_steal_pointer(&shown)
                                                : g_strdup_printf("%s (%s)", shown, safe_file);
}
