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
    static const char *const operators[] = {
        "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "()", "[]", "<", ">"};
    size_t keyword = match(at, "operator");
    for (size_t i = 0; keyword && i < G_N_ELEMENTS(operators); i++)
        if (match(at + keyword, operators[i]))
            return keyword + strlen(operators[i]);
    /* The receiver of a Go method, as in "main.(*Parser).next", tells it from others. */
    return match(at, ".(") + match(at, "(anonymous namespace)") + match(at, "->") +
           match(at, "[clone ");
}

/* In Rust, "<Type as Trait>::f" and "m::<impl Trait for Type>::f" have brackets that hold no
 * arguments. */
static bool is_rust_method(const char *name)
{
    return *name == '<' || strstr(name, "::<impl ");
}

static bool is_word(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static bool opens_rust_type(const char *name, const char *at)
{
    return *at == '<' && (at == name || match(at, "<impl ") || !(is_word(at[-1]) || at[-1] == ':'));
}

/* "<Map<I,F> as Iterator>::next", with no modules before the names within the brackets. */
static char *drop_rust_modules(const char *name)
{
    GString *out = g_string_new(NULL);
    size_t word_start = 0;
    int depth = 0;
    for (const char *at = name; *at; at++) {
        depth += (*at == '<') - (*at == '>' && at > name && at[-1] != '-');
        if (depth > 0 && match(at, "::") && word_start < out->len && is_word(at[2])) {
            g_string_truncate(out, word_start);
            at++;
        } else {
            g_string_append_c(out, *at);
            if (!is_word(*at))
                word_start = out->len;
        }
    }
    return g_string_free(out, FALSE);
}

/* Replaces what is inside more than `shown` pairs of brackets. Unbalanced text stays as it is. */
static char *fold(const char *name, const char brackets[2], int shown)
{
    GString *out = g_string_new(NULL);
    bool is_rust = is_rust_method(name);
    int depth = 0;
    for (const char *at = name; *at;) {
        size_t plain = is_rust && !depth && opens_rust_type(name, at) ? 1 : plain_length(at);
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

/* A C++ template's name has its return type in front. Its arguments must have been folded. */
static const char *skip_return_type(const char *folded)
{
    const char *arguments = strstr(folded, "<...>("), *keyword = strstr(folded, "operator");
    if (!arguments)
        return folded;
    for (const char *at = keyword && keyword < arguments ? keyword : arguments; at > folded; at--)
        if (at[-1] == ' ' && !match(at, "namespace)"))
            return at;
    return folded;
}

char *short_name_bare(const char *name)
{
    g_autofree char *no_arguments = fold(name, "<>", 0);
    g_autofree char *no_types = fold(no_arguments, "[]", 0);
    g_autofree char *folded = fold(no_types, "()", 0);
    GString *bare = g_string_new(NULL);
    for (const char *at = skip_return_type(folded); *at && !match(at, " [clone ");) {
        size_t skipped = match(at, "<...>") + match(at, "[...]") + match(at, "(...)") +
                         match(at, "()") + match(at, " const") + match(at, "::<...>");
        size_t kept = skipped ? 0 : MAX(plain_length(at), 1);
        g_string_append_len(bare, at, (gssize)kept);
        at += skipped + kept;
    }
    return g_strchomp(g_string_free(bare, FALSE));
}

char *short_name(const char *name, long length)
{
    g_autofree char *safe = text_escape(name);
    char *start = is_rust_method(safe) && g_utf8_strlen(safe, -1) > length ? drop_rust_modules(safe)
                                                                           : g_strdup(safe);
    /* Go has its type arguments in square brackets. */
    g_autofree char *folded =
        fold_to_fit(fold_to_fit(fold_to_fit(start, "<>", length), "[]", length), "()", length);
    if (g_utf8_strlen(folded, -1) <= length)
        return g_steal_pointer(&folded);
    const char *rest = skip_return_type(folded);
    memmove(folded, rest, strlen(rest) + 1);
    char *clone = strstr(folded, " [clone ");
    if (clone && g_utf8_strlen(folded, -1) > length)
        *clone = '\0';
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
