#include "analysis/assess.h"

#include "analysis/bind_now.h"
#include "analysis/cycles.h"
#include "analysis/damage.h"
#include "analysis/entry_point.h"
#include "analysis/linking.h"
#include "names/short_name.h"
#include "profile/format.h"

#include <inttypes.h>

static const char unknown_resolver[] = "unknown-resolver";

static bool has_warning(const Profile *profile, const char *kind)
{
    for (guint i = 0; i < profile->warnings->len; i++)
        if (g_str_equal(g_array_index(profile->warnings, Warning, i).kind, kind))
            return true;
    return false;
}

bool assess_is_damaged(const Profile *profile)
{
    return has_warning(profile, unknown_resolver);
}

bool assess_is_empty(const Profile *profile)
{
    return has_warning(profile, WARNING_EMPTY);
}

static const char *remedy(const Profile *profile)
{
    if (profile->origin == ORIGIN_FOREIGN_FILE)
        return "record again with 'rtldsig callgrind -- PROG' or 'rtldsig profile -- PROG', or "
               "with LD_BIND_NOW=1";
    if (profile->ignores_exits)
        return "record again without --no-resolver";
    return "record again with a pattern from 'rtldsig learn' (and without --no-resolver), or with "
           "LD_BIND_NOW=1";
}

static void warn_of_damage(Profile *profile, const Damage *damage)
{
    const Node *trampoline = damage->trampolines->pdata[0];
    g_autofree char *label = short_label(trampoline->name, trampoline->object);
    warnings_add(profile->warnings, unknown_resolver, 0,
                 "the call graph is damaged: %s is the linker's lazy-binding resolver, but was "
                 "taken for an ordinary function, so %" PRIu64 " first call%s %s; %s",
                 label, damage->binds, damage->binds == 1 ? " is" : "s are",
                 damage->has_false_edges ? "hung under it as false edges, which can form cycles"
                                         : "lost, and counted as part of other functions",
                 remedy(profile));
}

static void assess_run(Profile *profile)
{
    g_auto(Damage) damage = damage_find(profile);
    if (damage_is_found(&damage))
        warn_of_damage(profile, &damage);
    profile->binds_unknown |= damage.trampolines->len && !profile->ignores_exits;
    linking_measure(profile, 0);
    bind_now_estimate(profile);
}

static const char *find_linker(const Profile *profile)
{
    const char *named = profile_find_linker(profile);
    const Node *root = named ? NULL : entry_point_find_root(profile);
    return root ? root->object : named;
}

/* Callgrind's files do not say how a run ended, but a call of abort does. */
static void notice_abort(Profile *profile)
{
    for (guint n = 0; !profile->partial && n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; !profile->partial && i < node->costs->len; i++) {
            const Node *callee = node_cost(node, i)->callee;
            if (!callee || !g_str_equal(callee->name, "abort") || !node_in_libc(callee))
                continue;
            g_autofree char *why = g_strconcat("the program called abort in ", node->name, NULL);
            profile->partial = profile_text(profile, why);
        }
    }
}

static bool has_function(const Profile *profile, const char *const *names)
{
    for (guint i = 0; i < profile->nodes->len; i++) {
        const Node *node = profile->nodes->pdata[i];
        g_autofree char *name = g_strndup(node->name, strcspn(node->name, "@'"));
        if (g_strv_contains(names, name))
            return true;
    }
    return false;
}

/* Only a warning, since a program can also stop the collection, or exit by a bare system call. */
static void notice_missing_exit(Profile *profile)
{
    static const char *const starts[] = {"__libc_start_main", "(below main)", NULL};
    static const char *const ends[] = {"_exit", "_Exit", "syscall", "pthread_exit", NULL};
    if (profile->before_entry && !profile->partial && profile->part == 1 && profile->thread <= 1 &&
        g_strcmp0(profile->trigger, TRIGGER_TERMINATION) == 0 && !assess_is_damaged(profile) &&
        has_function(profile, starts) && !has_function(profile, ends))
        warnings_add(profile->warnings, "no-exit", 0,
                     "the program never called _exit, so it may have crashed or been killed; "
                     "Callgrind does not record that, and 'rtldsig profile' does");
}

static void mark_trampolines(Profile *profile, const Damage *damage)
{
    bool has_calls = false;
    for (guint i = 0; i < profile->nodes->len; i++) {
        Node *node = profile->nodes->pdata[i];
        node->is_trampoline = damage_is_named_trampoline(node);
        has_calls |= node->calls > 0;
    }
    for (guint i = 0; i < damage->trampolines->len; i++)
        ((Node *)damage->trampolines->pdata[i])->is_trampoline = true;
    profile->binds_unknown = !has_calls || profile->event;
}

/* For a file that does not say which object is the linker, or which functions are trampolines. */
static void assess_graph(Profile *profile)
{
    profile->linker = find_linker(profile);
    g_auto(Damage) damage = damage_find(profile);
    if (damage_is_found(&damage))
        warn_of_damage(profile, &damage);
    mark_trampolines(profile, &damage);
    double bind_cost = damage.binds ? (double)damage.bind_cost / (double)damage.binds : 0;
    profile->before_entry = entry_point_estimate(profile, bind_cost);
    linking_measure(profile, bind_cost);
    profile->linking.is_estimate = profile->before_entry != NULL;
    if (profile->counts_inner_calls)
        cycles_limit_inclusive(profile);
    notice_abort(profile);
    notice_missing_exit(profile);
}

/* The total is no guide, since a header can state one that no line of the file bears out. */
void assess_emptiness(Profile *profile)
{
    for (guint i = 0; i < profile->nodes->len; i++)
        if (((const Node *)profile->nodes->pdata[i])->self)
            return;
    if (!assess_is_empty(profile))
        warnings_add(
            profile->warnings, WARNING_EMPTY, 0,
            "nothing was counted here: the process may never have reached the region to collect");
}

void assess_profile(Profile *profile)
{
    if (profile->origin == ORIGIN_RUN) {
        assess_run(profile);
        return;
    }
    if (profile->origin != ORIGIN_ASSESSED_FILE)
        assess_graph(profile);
    assess_emptiness(profile);
}
