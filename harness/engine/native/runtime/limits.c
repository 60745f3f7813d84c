#include "engine/native/runtime/limits.h"

#include "engine/native/handover.h"
#include "engine/probe/channel.h"
#include "engine/probe/platform.h"

#include <sys/mman.h>
#include <sys/resource.h>

static const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
enum {
    RESOURCES = sizeof resources / sizeof *resources
};

static uint64_t own_bytes;
static const Settings *process_settings;
static ResourceLimit real[RESOURCES];

static void set_real(unsigned which, uint64_t soft, uint64_t hard)
{
    ResourceLimit wanted = {soft < hard ? soft : hard, hard};
    OWN_CALL(SYS_prlimit64, 0, resources[which], (long)&wanted);
}

static void apply(const Settings *settings, unsigned which)
{
    uint64_t soft = settings->memory_limits[which].soft;
    set_real(which, soft > RLIM_INFINITY - own_bytes ? RLIM_INFINITY : soft + own_bytes,
             real[which].hard);
}

void limits_start(Settings *settings, const uint64_t *carried)
{
    for (unsigned i = 0; i < RESOURCES; i++) {
        OWN_CALL(SYS_prlimit64, 0, resources[i], 0, (long)&real[i]);
        settings->memory_limits[i] = real[i];
    }
    if (carried[CARRIED_HAS_LIMITS])
        __builtin_memcpy(settings->memory_limits, &carried[CARRIED_LIMITS],
                         sizeof settings->memory_limits);
    process_settings = settings;
    limits_lower(0);
}

static bool is_limited(unsigned which)
{
    return process_settings && process_settings->memory_limits[which].soft != RLIM_INFINITY;
}

void limits_lift(void)
{
    for (unsigned i = 0; i < RESOURCES; i++)
        if (is_limited(i))
            set_real(i, real[i].hard, real[i].hard);
}

void limits_lower(int64_t growth)
{
    own_bytes += (uint64_t)growth;
    for (unsigned i = 0; i < RESOURCES; i++)
        if (is_limited(i))
            apply(process_settings, i);
}

static long change(Settings *settings, unsigned which, uint64_t address)
{
    ResourceLimit wanted, *limit = &settings->memory_limits[which];
    if (!read_program(&wanted, address, sizeof wanted))
        return -EFAULT;
    if (wanted.soft > wanted.hard)
        return -EINVAL;
    if (wanted.hard > limit->hard && (wanted.hard > real[which].hard || OWN_CALL(SYS_geteuid)))
        return -EPERM;
    *limit = wanted;
    apply(settings, which);
    return 0;
}

bool limits_serve(Settings *settings, const Syscall *call, long *result)
{
    const long *words = call->words;
    bool is_both = words[0] == SYS_prlimit64;
    int resource = (int)words[1 + is_both];
    if ((resource != RLIMIT_AS && resource != RLIMIT_DATA) ||
        (is_both && (int)words[1] && (int)words[1] != platform_pid()))
        return false;
    uint64_t wanted = (uint64_t)(is_both ? words[3] : words[0] == SYS_setrlimit ? words[2] : 0);
    uint64_t asked = (uint64_t)(is_both ? words[4] : words[0] == SYS_getrlimit ? words[2] : 0);
    unsigned which = resource == RLIMIT_DATA;
    platform_lock();
    ResourceLimit old = settings->memory_limits[which];
    *result = wanted ? change(settings, which, wanted) : 0;
    platform_unlock();
    if (!*result && asked && !write_program(asked, &old, sizeof old))
        *result = -EFAULT;
    return true;
}

/*
 * The runtime's memory is sparse, so pages are locked only once they are used. Its caches are not
 * locked at all, since they are emptied with madvise.
 */
long limits_serve_mlockall(Syscall *call)
{
    long *flags = &call->words[1], caches = (long)handover.caches, size = (long)handover.area_size;
    if (!(*flags & (MCL_CURRENT | MCL_FUTURE)) ||
        *flags & ~(MCL_CURRENT | MCL_FUTURE | MCL_ONFAULT))
        return gate_syscall(call);
    *flags |= MCL_ONFAULT;
    platform_lock();
    long result = OWN_CALL(SYS_mlock2, caches, size, MLOCK_ONFAULT);
    if (result == -ENOMEM)
        channel_say(ASK_WARN, "mlockall had no effect, since ulimit -l is too low for the engine");
    result = result == -ENOMEM ? 0 : gate_syscall(call);
    OWN_CALL(SYS_munlock, caches, size);
    for (const Thread *thread = runtime.newest_thread; thread; thread = thread->older)
        OWN_CALL(SYS_munlock, (long)thread, THREAD_SIZE);
    platform_unlock();
    return result;
}

void limits_carry(const Settings *settings, uint64_t *carried)
{
    carried[CARRIED_HAS_LIMITS] = true;
    __builtin_memcpy(&carried[CARRIED_LIMITS], settings->memory_limits,
                     sizeof settings->memory_limits);
}

void limits_hand_over(const Settings *settings)
{
    for (unsigned i = 0; i < RESOURCES; i++)
        if (settings->memory_limits[i].soft != RLIM_INFINITY)
            set_real(i, settings->memory_limits[i].soft, settings->memory_limits[i].hard);
}
