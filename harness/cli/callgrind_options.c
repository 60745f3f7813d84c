#include "cli/callgrind_options.h"

/* Callgrind's own, and those of Valgrind's core that bear on a profile. Some end in a number. */
static const char callgrind_options[] =
    "^--(callgrind:[^=]*|callgrind-out-file|branch-sim|cache-sim|cacheuse|I1|D1|LL|L2|simulate-[a-"
    "z]+|"
    "collect-[a-z]+|combine-dumps|compress-[a-z]+|dump-[a-z-]+|zero-before|fn-skip|fn-group\\d*|"
    "instr-atstart|toggle-collect|mangle-names|pop-on-jump|separate-[a-z]+\\d*|skip-plt|"
    "skip-direct-rec|trace-jump|trace-children[a-z-]*|child-silent-after-fork|log-(file|fd)|"
    "vgdb[a-z-]*|extra-debuginfo-path|allow-mismatched-debuginfo|demangle|fair-sched|smc-check|"
    "max-threads|max-stackframe|main-stacksize|num-callers|read-inline-info|time-stamp|tool)(=|$)";

static int words_of_option(const struct argp_option *option, const char *word)
{
    bool needs_value = option->arg && !(option->flags & OPTION_ARG_OPTIONAL);
    if (word[1] != '-') {
        bool matches = word[1] && word[1] == option->key;
        return !matches ? 0 : needs_value && !word[2] ? 2 : 1;
    }
    size_t length = strcspn(word + 2, "=");
    if (!option->name || strlen(option->name) != length ||
        strncmp(word + 2, option->name, length) != 0)
        return 0;
    return needs_value && !word[2 + length] ? 2 : 1;
}

static int words_in_table(const struct argp_option *table, const char *word)
{
    int words = 0;
    for (const struct argp_option *option = table;
         !words && option && (option->name || option->key || option->doc); option++)
        words = words_of_option(option, word);
    return words;
}

/* How many words make up the option of ours that starts with `word`; 0 if it is not ours. */
static int own_words(const struct argp *ours, const char *word)
{
    static const char *const of_argp[] = {"-?", "--help", "--usage", NULL};
    int words = g_strv_contains(of_argp, word) ? 1 : words_in_table(ours->options, word);
    for (const struct argp_child *child = ours->children; !words && child->argp; child++)
        words = words_in_table(child->argp->options, word);
    return words;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && !g_str_equal(word, "--");
}

int callgrind_options_take(const struct argp *ours, int argc, char **argv, GPtrArray *taken)
{
    int from = 1, kept = 1;
    while (from < argc && is_option(argv[from])) {
        int words = own_words(ours, argv[from]);
        if (!words)
            g_ptr_array_add(taken, argv[from++]);
        for (; words > 0 && from < argc; words--)
            argv[kept++] = argv[from++];
    }
    memmove(argv + kept, argv + from, (size_t)(argc - from + 1) * sizeof *argv);
    return kept + argc - from;
}

bool callgrind_options_refuse(const struct argp *ours, int argc, char **argv, GError **error)
{
    for (int i = 1, words; i < argc && is_option(argv[i]); i += MAX(words, 1)) {
        words = own_words(ours, argv[i]);
        /* That is an abbreviation of our --dump-disasm. */
        if (words || g_str_has_prefix("--dump-disasm", argv[i]) ||
            !g_regex_match_simple(callgrind_options, argv[i], G_REGEX_RAW, 0))
            continue;
        return fail(
            error,
            "%s is an option of Callgrind that this command lacks; %srun: rtldsig callgrind "
            "%s -- PROG",
            argv[i], g_str_has_prefix(argv[i], "--callgrind-out-file") ? "use -o, or " : "",
            argv[i]);
    }
    return true;
}
