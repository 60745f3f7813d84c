#include "cli/valgrind/settings.h"

#include "external/valgrind_options.h"

#define YES_OR_NO "yes|no"
#define NUMBER "\\d+"
#define TEXT ".+"
/* Without %n, which counts the files that Valgrind's own core has named. */
#define FILE_NAME "([^%]|%[%p]|%q\\{[^}]+\\})+"

typedef struct {
    const char *name;
    const char *values;   /* a pattern of those that we can read */
    const char *fallback; /* Callgrind's default */
    bool needs_fallback;  /* our engines cannot honour any other value, if it comes last */
} Known;

static const Known known_options[] = {
    {"callgrind-out-file", FILE_NAME, .fallback = "callgrind.out.%p"},
    {"log-file", .values = FILE_NAME},
    {"log-fd", "\\d{1,9}", .fallback = "2"},
    {"time-stamp", YES_OR_NO, .fallback = "no"},
    {"child-silent-after-fork", YES_OR_NO, .fallback = "no"},
    {"vgdb", .values = "no"}, /* whoever spells out "yes" may want a debugger */
    {"vgdb-prefix", .values = TEXT},
    {"trace-children", YES_OR_NO, .fallback = "no"},
    {"trace-children-skip", .values = TEXT},
    {"separate-threads", YES_OR_NO, .fallback = "no"},
    {"combine-dumps", YES_OR_NO, .fallback = "no"},
    {"compress-strings", YES_OR_NO, .fallback = "yes"},
    {"dump-instr", YES_OR_NO, .fallback = "no"},
    {"dump-line", YES_OR_NO, .fallback = "yes"},
    {"instr-atstart", YES_OR_NO, .fallback = "yes"},
    {"collect-atstart", YES_OR_NO, .fallback = "yes"},
    {"collect-systime", "no|yes|msec|usec", .fallback = "no"},
    {"toggle-collect", .values = TEXT},
    {"zero-before", .values = TEXT},
    {"dump-before", .values = TEXT},
    {"dump-after", .values = TEXT},

    {"cache-sim", YES_OR_NO, "no", true},
    {"branch-sim", YES_OR_NO, "no", true},
    {"collect-jumps", YES_OR_NO, "no", true},
    {"collect-bus", YES_OR_NO, "no", true},
    {"skip-plt", YES_OR_NO, "yes", true},
    {"demangle", YES_OR_NO, "yes", true},
    {"track-fds", "yes|no|all", "no", true},
    {"separate-callers", NUMBER, "0", true},
    {"dump-every-bb", NUMBER, "0", true},

    /* Our engines always do as these ask. Positions may be compressed, but need not be. */
    {"compress-pos", .values = YES_OR_NO},
    {"separate-recs", .values = "1"},
    {"fair-sched", .values = "yes|no|try"},
    {"smc-check", .values = "none|stack|all|all-non-file"},
    {"read-inline-info", .values = YES_OR_NO},
    {"command-line-only", .values = YES_OR_NO},
    {"tool", .values = TEXT},

    /* These are about errors, which Callgrind never reports, or about room in Valgrind's core. */
    {"error-exitcode", .values = NUMBER},
    {"error-limit", .values = YES_OR_NO},
    {"exit-on-first-error", .values = YES_OR_NO},
    {"gen-suppressions", .values = "yes|no|all"},
    {"default-suppressions", .values = YES_OR_NO},
    {"suppressions", .values = TEXT},
    {"num-callers", .values = NUMBER},
    {"read-var-info", .values = YES_OR_NO},
    {"keep-debuginfo", .values = YES_OR_NO},
    {"run-libc-freeres", .values = YES_OR_NO},
    {"run-cxx-freeres", .values = YES_OR_NO},
    {"max-threads", .values = NUMBER},
    {"max-stackframe", .values = NUMBER},
    {"valgrind-stacksize", .values = NUMBER},
    {"num-transtab-sectors", .values = NUMBER},
};

/* An option that also sets another. Whichever of the two comes later counts. */
static const struct {
    const char *pattern, *name, *value;
} side_effects[] = {
    {"toggle-collect=.+", "collect-atstart", "no"},
    {"(I1|D1|LL|L2)=\\d+,\\d+,\\d+|(simulate-wb|simulate-hwpref|cacheuse)=(yes|no)", "cache-sim",
     "yes"},
    {"simulate-cache=yes", "cache-sim", "yes"},
    {"simulate-cache=no", "cache-sim", "no"},
    {"log-fd=.+", "log-file", NULL},
};

static bool matches(const char *pattern, const char *text)
{
    g_autofree char *whole = g_strdup_printf("^(%s)\\z", pattern);
    return g_regex_match_simple(whole, text, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

/* The word without "--" or "--callgrind:"; NULL if its prefix is that of another tool. */
static const char *without_prefix(const char *word)
{
    const char *end = word + strcspn(word, ":=");
    if (*end != ':')
        return g_str_has_prefix(word, "--") ? word + 2 : word;
    return g_str_has_prefix(word, "--callgrind:") ? end + 1 : NULL;
}

static const char *value_of(const char *option, const char *name)
{
    return g_str_has_prefix(option, name) && option[strlen(name)] == '=' ? option + strlen(name) + 1
                                                                         : NULL;
}

static bool take_option(Settings *settings, const char *option)
{
    bool is_read = false;
    for (size_t i = 0; i < G_N_ELEMENTS(known_options); i++) {
        const Known *known = &known_options[i];
        const char *value = value_of(option, known->name);
        if (value && matches(known->values, value)) {
            g_hash_table_insert(settings->values, (char *)known->name, (char *)value);
            is_read = true;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(side_effects); i++) {
        bool applies = matches(side_effects[i].pattern, option);
        if (applies)
            g_hash_table_insert(settings->values, (char *)side_effects[i].name,
                                (char *)side_effects[i].value);
        is_read |= applies && side_effects[i].value;
    }
    return is_read;
}

static void take_word(Settings *settings, const char *word)
{
    const char *option = without_prefix(word);
    if (matches("-v|--verbose", word))
        settings->verbosity++;
    else if (matches("-q|--quiet", word))
        settings->verbosity--;
    else if (option && !(g_str_has_prefix(word, "--") && take_option(settings, option)) &&
             !settings->unhonoured)
        settings->unhonoured = g_strdup(word);
}

static char *find_unhonoured_value(const Settings *settings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_options); i++) {
        const Known *known = &known_options[i];
        const char *value = settings_text(settings, known->name);
        if (known->needs_fallback && !g_str_equal(value, known->fallback))
            return g_strdup_printf("--%s=%s", known->name, value);
    }
    /* Without --dump-instr=yes, Callgrind writes lines whatever --dump-line says. */
    if (settings_flag(settings, "dump-instr") && !settings_flag(settings, "dump-line"))
        return g_strdup("--dump-line=no");
    return NULL;
}

Settings *settings_read(char **words)
{
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){g_ptr_array_new(), .verbosity = 1,
                           .values = g_hash_table_new(g_str_hash, g_str_equal)};
    for (; *words && **words == '-' && !g_str_equal(*words, "--"); words++)
        g_ptr_array_add(settings->given, *words);
    settings->command = words + (*words && **words == '-');
    settings->tool = valgrind_option(settings->given, "tool", "memcheck");
    settings->all = valgrind_options_gather(settings->given);
    for (size_t i = 0; i < G_N_ELEMENTS(known_options); i++)
        g_hash_table_insert(settings->values, (char *)known_options[i].name,
                            (char *)known_options[i].fallback);
    if (!g_str_equal(settings->tool, "callgrind"))
        settings->unhonoured = g_strconcat("--tool=", settings->tool, NULL);
    for (guint i = 0; i < settings->all->len; i++)
        take_word(settings, settings->all->pdata[i]);
    if (!settings->unhonoured)
        settings->unhonoured = find_unhonoured_value(settings);
    return settings;
}

void settings_free(Settings *settings)
{
    g_ptr_array_unref(settings->given);
    g_ptr_array_unref(settings->all);
    g_hash_table_unref(settings->values);
    g_free(settings->unhonoured);
    g_free(settings);
}

const char *settings_text(const Settings *settings, const char *name)
{
    return g_hash_table_lookup(settings->values, name);
}

GPtrArray *settings_list(const Settings *settings, const char *name)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < settings->all->len; i++) {
        const char *option = without_prefix(settings->all->pdata[i]);
        const char *value = option ? value_of(option, name) : NULL;
        if (value)
            g_ptr_array_add(values, (char *)value);
    }
    return values->len ? g_steal_pointer(&values) : NULL;
}

bool settings_has_word(const Settings *settings, const char *word)
{
    return g_ptr_array_find_with_equal_func(settings->all, word, g_str_equal, NULL);
}
