/* The input is a profile. It is read, shown in every form, compared, written, and read again. */
#include "analysis/annotation.h"
#include "analysis/assess.h"
#include "profile/events.h"
#include "profile/read_callgrind.h"
#include "profile/write_callgrind.h"
#include "report/overview.h"
#include "report/page/page.h"
#include "report/write_comparison.h"
#include "report/write_dot.h"
#include "report/write_folded.h"
#include "report/write_json.h"
#include "report/write_pprof.h"
#include "report/write_selection.h"
#include "report/write_summary.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Profile *read_bytes(const void *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    int fd = memfd_create("input", 0);
    g_assert(pwrite(fd, data, size, 0) == (ssize_t)size);
    Profile *profile = read_callgrind_descriptor(fd, "input", &error);
    if (profile)
        assess_profile(profile);
    g_assert(!profile != !error);
    return profile;
}

static void compare(const Profile *old, const Profile *new)
{
    g_auto(Comparison) comparison = comparison_make(old, new);
    g_autoptr(GArray) programs = g_array_new(FALSE, FALSE, sizeof(ProgramChange));
    g_string_free(write_comparison(&comparison, 3), TRUE);
    RunComparison run = {{(Profile *)old, (Profile *)new}, {1, 1}, programs, comparison};
    json_decref(write_comparison_json(&run, 3));
    g_autoptr(Overview) overview = overview_new(SUMMARY_TOP);
    overview_add(overview, old, "old");
    overview_add(overview, new, "new");
    g_string_free(overview_text(overview), TRUE);
}

static void export_stacks(const Profile *profile)
{
    g_auto(Flame) flame = flame_make(profile);
    uint64_t sum = 0;
    for (guint i = 0; i < flame.frames->len; i++)
        sum = cost_sum(sum, ((const FlameFrame *)flame.frames->pdata[i])->self);
    g_assert(sum == profile->total || !profile->nodes->len);
    g_autoptr(Output) output = output_open("/dev/null", NULL);
    write_folded(output, profile, &flame);
    PprofWriter *pprof = pprof_writer_new(output);
    pprof_writer_add(pprof, profile, &flame);
    pprof_writer_finish(pprof);
    pprof_writer_free(pprof);
}

static void show(const Profile *profile)
{
    g_autoptr(GString) text = write_json(profile, "input", (Rows){.top = G_MAXUINT}, NULL);
    write_selected_functions(text, profile, "*", (Rows){.top = 3});
    g_string_free(write_dot(profile), TRUE);
    export_stacks(profile);
    /* Not the source itself: the paths would be the fuzzer's. */
    g_autoptr(Page) page = page_new(false);
    page_add(page, profile, "input");
    g_string_free(page_text(page), TRUE);
    g_autoptr(OwnCode) own = own_code_new();
    g_autoptr(GArray) subjects = subjects_find(profile, "*", ORDER_INCLUSIVE);
    for (guint i = 0; i < MIN(subjects->len, 5); i++)
        g_array_unref(annotation_of_subject(own, profile, &g_array_index(subjects, Subject, i)));
    g_array_unref(annotation_of_files(own, profile, "*.c"));
}

/* The same for any order of events, since Ir leads whenever a file's first part has it. */
static uint64_t checksum_of_self_costs(const Profile *profile)
{
    uint64_t checksum = 0;
    for (guint event = 0; event < events_count(profile); event++) {
        uint64_t sum = 0;
        for (guint i = 0; i < profile->nodes->len; i++)
            sum += *events_self(profile->nodes->pdata[i], event);
        checksum += sum * sum + sum;
    }
    return checksum;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Profile) profile = size ? read_bytes(data, size) : NULL;
    if (!profile)
        return 0;
    show(profile);

    g_autoptr(GString) text = write_callgrind(profile);
    g_autoptr(Profile) copy = read_bytes(text->str, text->len);
    g_assert(copy && events_count(copy) == events_count(profile));
    g_assert(checksum_of_self_costs(copy) == checksum_of_self_costs(profile));
    g_autoptr(Profile) half = read_bytes(data, size - size / 2);
    compare(profile, half ? half : copy);
    events_select(profile, events_count(profile) - 1);
    compare(profile, copy);
    return 0;
}
