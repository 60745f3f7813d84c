/* The input is a profile. It is read, shown in every form, compared, written, and read again. */
#include "analysis/assess.h"
#include "profile/events.h"
#include "profile/read_callgrind.h"
#include "profile/write_callgrind.h"
#include "report/overview.h"
#include "report/write_comparison.h"
#include "report/write_dot.h"
#include "report/write_json.h"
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
    g_string_free(write_comparison(&comparison, 3), TRUE);
    g_string_free(write_comparison_json(&comparison, 3), TRUE);
    g_autoptr(Overview) overview = overview_new(SUMMARY_TOP);
    overview_add(overview, old, "old");
    overview_add(overview, new, "new");
    g_string_free(overview_text(overview), TRUE);
}

static uint64_t sum_of_self_costs(const Profile *profile, guint event)
{
    uint64_t sum = 0;
    for (guint i = 0; i < profile->nodes->len; i++)
        sum += *events_self(profile->nodes->pdata[i], event);
    return sum;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Profile) profile = size ? read_bytes(data, size) : NULL;
    if (!profile)
        return 0;
    g_string_free(write_json(profile, "input", G_MAXUINT), TRUE);
    g_string_free(write_dot(profile), TRUE);

    g_autoptr(GString) text = write_callgrind(profile);
    g_autoptr(Profile) copy = read_bytes(text->str, text->len);
    g_assert(copy && events_count(copy) == events_count(profile));
    for (guint event = 0; event < events_count(profile); event++)
        g_assert(sum_of_self_costs(copy, event) == sum_of_self_costs(profile, event));
    g_autoptr(Profile) half = read_bytes(data, size - size / 2);
    compare(profile, half ? half : copy);
    events_select(profile, events_count(profile) - 1);
    compare(profile, copy);
    return 0;
}
