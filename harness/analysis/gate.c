#include "analysis/gate.h"

#include "analysis/assess.h"

char *gate_failure(const Profile *old, const Profile *new, double limit)
{
    if (!new)
        return NULL;
    if ((old && old->partial) || new->partial)
        return g_strdup("a partial profile never passes --fail-above");
    if ((old && assess_is_empty(old)) || assess_is_empty(new))
        return g_strdup("an empty profile never passes --fail-above");
    double growth = old ? comparison_growth(old->total, new->total) : limit;
    return growth > limit
               ? g_strdup_printf("the total changed by %+.4g%%, which is above %g%%", growth, limit)
               : NULL;
}

void gate_warn_of_other_events(Comparison *comparison, double limit)
{
    for (guint i = 1; i < comparison->events->len; i++) {
        const EventChange *event = &g_array_index(comparison->events, EventChange, i);
        double growth = comparison_growth(event->old_total, event->new_total);
        if (growth > MAX(limit, 0))
            warnings_add(comparison->warnings, "other-event", 0,
                         "%s changed by %+.4g%%, which fails only with --event %s", event->name,
                         growth, event->name);
    }
}
