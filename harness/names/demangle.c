#include "names/demangle.h"

#include <glib.h>
#include <libiberty/demangle.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdbool.h>

enum {
    STYLE = DMGL_PARAMS | DMGL_ANSI,
    /* Back references let a short symbol stand for gigabytes. Such a one stays mangled. */
    LONGEST_NAME = 16 << 20,
    /* libiberty keeps its whole parse of a C++ symbol on the stack. */
    LONGEST_ON_OWN_STACK = 1024,
    STACK_PER_BYTE = 1024,
    BASE_STACK = 8 << 20,
    RUST_HASH_DIGITS = 16
};

typedef struct {
    const char *symbol;
    GString *name;
    bool is_done;
    jmp_buf give_up;
} Job;

static void append_piece(const char *piece, size_t length, void *data)
{
    Job *job = data;
    if (job->name->len > LONGEST_NAME)
        longjmp(job->give_up, 1);
    g_string_append_len(job->name, piece, (gssize)length);
}

/* Rust comes first, since a symbol of its older scheme is also one of C++. */
static void *run_job(void *data)
{
    Job *job = data;
    if (setjmp(job->give_up))
        return NULL;
    job->is_done = rust_demangle_callback(job->symbol, STYLE, append_piece, job);
    if (!job->is_done) {
        g_string_truncate(job->name, 0);
        job->is_done = cplus_demangle_v3_callback(job->symbol, STYLE | DMGL_NO_RECURSE_LIMIT,
                                                  append_piece, job);
    }
    return NULL;
}

static void run_job_on_large_stack(Job *job)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, BASE_STACK + strlen(job->symbol) * STACK_PER_BYTE);
    if (pthread_create(&thread, &attributes, run_job, job) == 0)
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

char *demangle(const char *symbol)
{
    if (g_str_has_prefix(symbol, "_D"))
        return dlang_demangle(symbol, STYLE);
    if (!g_str_has_prefix(symbol, "_Z") && !g_str_has_prefix(symbol, "_R"))
        return NULL;
    Job job = {.symbol = symbol, .name = g_string_new(NULL)};
    if (strlen(symbol) <= LONGEST_ON_OWN_STACK)
        run_job(&job);
    else
        run_job_on_large_stack(&job);
    return g_string_free(job.name, !job.is_done);
}

char *symbols_readable_name(const char *symbol)
{
    g_autofree char *plain = g_strndup(symbol, strcspn(symbol, "@"));
    char *name = demangle(plain);
    return name ? name : g_steal_pointer(&plain);
}

/* These return where their suffix starts in `name`, or NULL. */

/* "memcpy@@GLIBC_2.14", but neither "puts@plt" nor a path such as "node_modules/@babel/core". */
static char *find_version(char *name)
{
    char *at = strchr(name, '@');
    bool is_version = at && !at[strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "@_.")];
    return is_version && !g_str_equal(at, "@plt") ? at : NULL;
}

/* "f(int) [clone .isra.0]" from libiberty, and "f(int) (.isra.0)" from LLVM. */
static char *find_demangled_clone(char *name)
{
    char *space = strrchr(name, ' ');
    if (space && g_str_has_prefix(space, " (.") && g_str_has_suffix(space, ")"))
        return space;
    char *clone = g_strrstr(name, " [clone .");
    return clone && clone + strlen(" [clone") == space && g_str_has_suffix(space, "]") ? clone
                                                                                       : NULL;
}

static char *find_clone(char *name)
{
    static const char *const plain[] = {".cold", ".localalias"};
    static const char *const numbered[] = {".cold.",      ".localalias.", ".part.", ".isra.",
                                           ".constprop.", ".lto_priv.",   ".llvm.", ".__uniq.",
                                           ".__part.",    ".specialized."};
    char *end = strchr(name, '\0'), *number = end;
    while (number > name && g_ascii_isdigit(number[-1]))
        number--;
    const char *const *words = number == end ? plain : numbered;
    size_t count = number == end ? G_N_ELEMENTS(plain) : G_N_ELEMENTS(numbered);
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(words[i]);
        if ((size_t)(number - name) > length && memcmp(number - length, words[i], length) == 0)
            return number - length;
    }
    return NULL;
}

static void cut_suffixes(char *name)
{
    for (char *suffix; ((suffix = find_demangled_clone(name)) || (suffix = find_version(name)) ||
                        (suffix = find_clone(name))) &&
                       suffix > name;)
        *suffix = '\0';
}

static size_t count_hex_digits(const char *text)
{
    return strspn(text, G_CSET_DIGITS "abcdef");
}

/* A C++ demangler leaves Rust's escapes and hash in, as in "a..B$LT$T$GT$::f::h0123456789abcdef".
 */
static char *finish_rust_name(const char *name)
{
    const char *hash = g_strrstr(name, "::h");
    if (!hash || count_hex_digits(hash + 3) != RUST_HASH_DIGITS || hash[3 + RUST_HASH_DIGITS])
        return NULL;
    g_auto(GStrv) parts = g_strsplit(name, "::", 0);
    g_autoptr(GString) symbol = g_string_new("_ZN");
    for (char **part = parts; *part; part++)
        g_string_append_printf(symbol, "%zu%s", strlen(*part), *part);
    char *finished =
        strchr(name, '$') ? rust_demangle(g_string_append_c(symbol, 'E')->str, STYLE) : NULL;
    return finished ? finished : g_strndup(name, (size_t)(hash - name));
}

/* Some demanglers show a Rust crate's hash, as in "core[8a3f60c1d2e4b795]::fmt::write". */
static void cut_crate_hashes(char *name)
{
    char *out = name;
    for (const char *at = name; *at; *out++ = *at++) {
        size_t digits = *at == '[' ? count_hex_digits(at + 1) : 0;
        if (digits >= RUST_HASH_DIGITS / 2 && g_str_has_prefix(at + 1 + digits, "]::"))
            at += digits + 2;
    }
    *out = '\0';
}

char *demangle_lasting_name(const char *name)
{
    g_autofree char *bare = g_strdup(name);
    cut_suffixes(bare);
    char *lasting = demangle(bare);
    if (!lasting)
        lasting = finish_rust_name(bare);
    if (!lasting)
        lasting = g_steal_pointer(&bare);
    cut_suffixes(lasting);
    cut_crate_hashes(lasting);
    return lasting;
}
