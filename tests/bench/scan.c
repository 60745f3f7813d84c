/*
 * Times the module beside other ways to search, on real linkers. docs/performance.md has the
 * method.
 *
 * usage: bench-scan MODULE PATTERN-DIRECTORY LINKER...
 */
#include "object/elf_file.h"
#include "rivals.h"

/* The public interface cannot run the search without the checks. */
#include "arch.h"
#include "context.h"
#include "matcher/scan.h"

#include <dlfcn.h>
#include <rtldsig.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    WARM_ROUNDS = 41,
    COLD_ROUNDS = 9,
    BATCH_NANOSECONDS = 1000000,
    MAX_JOBS = 20,
    PAGE = 4096
};

typedef struct Job Job;
struct Job {
    const char *name;
    void (*run)(Job *job);
    const uint8_t *code;
    size_t size;
    struct rtldsig_context *context;
    const Rival *rival;
    void *compiled;
    double nanoseconds;
};

static const struct rtldsig_api *api;
static const char *module_path;
static ElfFile *linker;
static GPtrArray *patterns;
static GArray *starts;
static GString *ratios;
static volatile uintptr_t sink;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static const void *read_code(void *job, uint64_t address G_GNUC_UNUSED,
                             uint64_t length G_GNUC_UNUSED)
{
    return ((Job *)job)->code;
}

static void send_event(const struct rtldsig_api *module, Job *job, const char *path,
                       uint64_t address)
{
    struct rtldsig_mapping mapping = {.size = sizeof mapping,
                                      .address = address,
                                      .length = job->size,
                                      .elf_machine = linker->header.e_machine,
                                      .elf_class = linker->header.e_ident[EI_CLASS],
                                      .elf_data = linker->header.e_ident[EI_DATA],
                                      .path = path,
                                      .read = read_code,
                                      .user = job};
    if (module->mapped(job->context, &mapping) < 0)
        g_error("%s failed", job->name);
}

static void run_event(Job *job)
{
    send_event(api, job, linker->path, 0);
}

/* The search: all that the rivals do. Every pattern is sought, and each match verified and listed.
 */
static void run_scan(Job *job)
{
    const GElf_Ehdr *header = &linker->header;
    struct scan scan = {.host = &job->context->host,
                        .table = &job->context->table,
                        .counters = job->context->counters,
                        .vectors = &job->context->vectors,
                        .code = {job->code, job->size, 0},
                        .arch = rtldsig_arch_by_elf(header->e_machine, header->e_ident[EI_CLASS],
                                                    header->e_ident[EI_DATA], header->e_flags),
                        .file_name = slice_of("ld.so")};
    if (rtldsig_scan_run(&scan) < 0)
        g_error("%s failed", job->name);
    rtldsig_host_release(scan.host, scan.matches);
}

static void run_skip(Job *job)
{
    send_event(api, job, "/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30", 1U << 30);
}

static void run_query(Job *job)
{
    sink = (uintptr_t)api->exit_kind_at(job->context, (sink + 4099) % job->size) + sink + 4099;
}

static void run_memchr(Job *job)
{
    sink = (uintptr_t)memchr(job->code, 1, job->size);
}

static void run_rival(Job *job)
{
    g_array_set_size(starts, 0);
    job->rival->scan(job->compiled, job->code, job->size, starts);
}

static void run_cold(Job *job)
{
    const struct rtldsig_api *module = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    module->context_new(NULL, &job->context);
    send_event(module, job, linker->path, 0);
}

static void run_cold_with_dlopen(Job *job)
{
    rtldsig_get_api_fn *get_api =
        (rtldsig_get_api_fn *)dlsym(dlopen(module_path, RTLD_NOW), "rtldsig_get_api");
    const struct rtldsig_api *module = get_api(RTLDSIG_ABI_VERSION);
    module->context_new(NULL, &job->context);
    send_event(module, job, linker->path, 0);
}

static void run_cold_rival(Job *job)
{
    job->compiled = job->rival->compile(patterns);
    run_rival(job);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    return samples[count / 2];
}

/* Repeats a job for a while, and returns the time of one run. */
static double time_batch(Job *job)
{
    double started = now(), elapsed = 0;
    unsigned runs = 0;
    for (unsigned batch = 1; elapsed < BATCH_NANOSECONDS; runs += batch, batch *= 2) {
        for (unsigned n = 0; n < batch; n++)
            job->run(job);
        elapsed = now() - started;
    }
    return elapsed / runs;
}

/*
 * The jobs take turns, so that a slow moment of the machine falls on all of them. The order is
 * shuffled, since whichever job follows the slowest rival, even memchr, is up to two fifths slower.
 */
static void time_warm(Job *jobs, size_t count)
{
    double samples[MAX_JOBS][WARM_ROUNDS];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t round = 0; round < WARM_ROUNDS; round++) {
        size_t order[MAX_JOBS] = {0};
        for (size_t i = 0; i < count; i++) {
            size_t place = (size_t)g_rand_int_range(random, 0, (gint32)i + 1);
            order[i] = order[place];
            order[place] = i;
        }
        for (size_t i = 0; i < count; i++) {
            Job *job = &jobs[order[i]];
            job->run(job);
            samples[order[i]][round] = time_batch(job);
        }
    }
    for (size_t i = 0; i < count; i++)
        jobs[i].nanoseconds = median(samples[i], WARM_ROUNDS);
}

/* Each run is the first in a new process. The linker's code is in memory, as a host would have it.
 */
static void time_cold(Job *job)
{
    double samples[COLD_ROUNDS];
    for (size_t round = 0; round < COLD_ROUNDS; round++) {
        int channel[2];
        if (pipe(channel) == 0 && fork() == 0) {
            job->code = g_memdup2(job->code, job->size);
            now();
            double started = now();
            job->run(job);
            double elapsed = now() - started;
            _exit(write(channel[1], &elapsed, sizeof elapsed) < 0);
        }
        close(channel[1]);
        if (wait(NULL) < 0 || read(channel[0], &samples[round], sizeof *samples) <= 0)
            g_error("%s failed", job->name);
        close(channel[0]);
    }
    job->nanoseconds = median(samples, COLD_ROUNDS);
}

static void check_same_routines(Job *rival, const Job *scan)
{
    run_rival(rival);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < starts->len; i++) {
        size_t start = g_array_index(starts, size_t, i);
        const struct rtldsig_routine *routine = api->routine_containing(scan->context, start);
        if (!routine)
            g_error("%s finds a routine that the module does not", rival->name);
        if (routine->address == start)
            g_hash_table_add(found, (void *)routine);
    }
    if (!g_hash_table_size(found) || api->routine_get(scan->context, g_hash_table_size(found)))
        g_error("%s misses a routine", rival->name);
}

static Job scan_job(const char *name, const uint8_t *code, size_t size)
{
    Job job = {.name = name, .run = run_scan, .code = code, .size = size};
    api->context_new(NULL, &job.context);
    run_event(&job);
    return job;
}

static Job event_job(const char *name, const uint8_t *code, size_t size)
{
    Job job = scan_job(name, code, size);
    job.run = run_event;
    return job;
}

/* Nine more copies of the table. Each pattern gets one instruction changed, as a new release would.
 */
static void add_variations(struct rtldsig_context *context, const char *text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int copy = 0; copy < 9; copy++) {
        g_auto(GStrv) parts = g_strsplit(text, "\npattern ", -1);
        for (char **part = parts + 1; *part; part++) {
            char *line;
            do
                line = strstr(*part + g_rand_int_range(random, 0, (gint32)strlen(*part)), "\n    ");
            while (!line || !g_ascii_isxdigit(line[5]));
            line[5] = line[5] == '1' ? '2' : '1';
        }
        g_autofree char *varied = g_strjoinv("\npattern ", parts);
        if (api->patterns_add(context, "varied", varied, strlen(varied)) < 0)
            g_error("the varied patterns were refused");
    }
}

static uint8_t *repeat(const uint8_t *bytes, size_t size, size_t total)
{
    uint8_t *copies = aligned_alloc(PAGE, (total / PAGE + 1) * PAGE);
    for (size_t i = 0; i < total; i++)
        copies[i] = bytes[i % size];
    return copies;
}

/* The byte that costs the module most, when code is made of nothing else. */
static uint8_t find_anchor(void)
{
    for (unsigned value = 0; value < 256; value++) {
        uint8_t byte = (uint8_t)value;
        Job job = scan_job("anchor", &byte, 1);
        struct rtldsig_counter counter = {.size = sizeof counter};
        for (size_t i = 0; api->counter_get(job.context, i, &counter) == 0; i++)
            if (g_str_equal(counter.group, "candidates") && counter.value)
                return byte;
        api->context_free(job.context);
    }
    g_error("no anchor");
}

static void report(const Job *jobs, size_t count, const char *arch)
{
    static const char *const pairs[][2] = {
        {"scan", "memchr"},         {"event", "memchr"},
        {"hyperscan", "scan"},      {"yara", "scan"},
        {"memmem", "scan"},         {"memcmp", "scan"},
        {"hyperscan-cold", "cold"}, {"hyperscan-cold", "dlopen-cold"},
        {"code-10x", "scan"},       {"code-10x", "memchr-10x"},
        {"event-10x", "event"},     {"anchors-10x", "anchors"},
        {"patterns-10x", "scan"}};
    g_autoptr(GHashTable) times = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        printf("  %-16s %12.3f us\n", jobs[i].name, jobs[i].nanoseconds / 1000);
        g_hash_table_insert(times, (char *)jobs[i].name, (void *)&jobs[i].nanoseconds);
    }
    bool main_arch = g_str_equal(arch, "amd64");
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        g_string_append_printf(ratios, "ratio %s%s%s/%s %.2f\n", main_arch ? "" : arch,
                               main_arch ? "" : ":", pairs[i][0], pairs[i][1],
                               *(double *)g_hash_table_lookup(times, pairs[i][0]) /
                                   *(double *)g_hash_table_lookup(times, pairs[i][1]));
}

static void bench(const char *directory)
{
    const GElf_Phdr *segment = linker->segments;
    while (!elf_file_is_code(linker, segment))
        segment++;
    size_t size;
    const uint8_t *code = elf_file_bytes(linker, segment->p_vaddr, &size, NULL);
    code = repeat(code, size, size); /* into the same kind of memory as memchr gets */
    const GElf_Ehdr *header = &linker->header;
    const char *arch = api->arch_name(header->e_machine, header->e_ident[EI_CLASS],
                                      header->e_ident[EI_DATA], header->e_flags);
    g_autofree char *path = g_strdup_printf("%s/%s.pat", directory, arch);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    patterns = rivals_read_patterns(text);
    printf("%s: %u patterns over the %zu bytes of code in %s\n", arch, patterns->len, size,
           linker->path);

    Job colds[] = {{"cold", run_cold, code, size, NULL, NULL, NULL, 0},
                   {"dlopen-cold", run_cold_with_dlopen, code, size, NULL, NULL, NULL, 0},
                   {"hyperscan-cold", run_cold_rival, code, size, NULL, &rivals[0], NULL, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(colds); i++)
        time_cold(&colds[i]);

    /* memchr gets as many bytes, none of which is the one that it looks for. */
    const uint8_t anchor = find_anchor(), *blank = repeat((const uint8_t *)"", 1, 10 * size);
    const uint8_t *anchors = repeat(&anchor, 1, 10 * size), *copies = repeat(code, size, 10 * size);
    Job jobs[MAX_JOBS] = {
        scan_job("scan", code, size),
        scan_job("patterns-10x", code, size),
        scan_job("code-10x", copies, 10 * size),
        event_job("event", code, size),
        event_job("event-10x", copies, 10 * size),
        scan_job("anchors", anchors, size),
        scan_job("anchors-10x", anchors, 10 * size),
        {.name = "memchr", .run = run_memchr, .code = blank, .size = size},
        {.name = "memchr-10x", .run = run_memchr, .code = blank, .size = 10 * size}};
    size_t count = 9;
    add_variations(jobs[1].context, text);
    jobs[count++] =
        (Job){.name = "skipped-event", .run = run_skip, .size = size, .context = jobs[0].context};
    jobs[count++] =
        (Job){.name = "query", .run = run_query, .size = size, .context = jobs[0].context};
    for (const Rival *rival = rivals; rival < rivals + RIVAL_COUNT; rival++) {
        jobs[count] =
            (Job){rival->name, run_rival, code, size, NULL, rival, rival->compile(patterns), 0};
        check_same_routines(&jobs[count++], &jobs[0]);
    }
    time_warm(jobs, count);
    memcpy(jobs + count, colds, sizeof colds);
    report(jobs, count + G_N_ELEMENTS(colds), arch);
}

int main(int argc, char **argv)
{
    api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    module_path = argv[1];
    starts = g_array_new(FALSE, FALSE, sizeof(size_t));
    ratios = g_string_new(NULL);
    for (int i = 3; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        linker = elf_file_open(argv[i], &error);
        if (!linker)
            g_error("%s", error->message);
        bench(argv[2]);
    }
    return fputs(ratios->str, stdout) < 0;
}
