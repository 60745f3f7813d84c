/* The command's side of the native engine. */
#include "engine/engine.h"

#ifdef HAVE_NATIVE
#include "engine/native/entry.h"
#include "engine/native/image.h"
#include "engine/native/levels.h"

#include <asm/hwcap2.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <unistd.h>

static long number_after(const char *path, const char *label)
{
    g_autofree char *text = NULL;
    const char *at = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    return at ? g_ascii_strtoll(at + strlen(label), NULL, 10) : 0;
}

static bool may_trace(void)
{
    enum {
        ONLY_ROOT = 2
    };
    return number_after("/proc/sys/kernel/yama/ptrace_scope", "") < ONLY_ROOT + (geteuid() == 0) &&
           !number_after("/proc/self/status", "TracerPid:") &&
           ptrace(PTRACE_CONT, getpid(), 0, 0) < 0 && errno == ESRCH;
}

static bool may_take_descriptors(void)
{
    int pidfd = (int)syscall(SYS_pidfd_open, getpid(), 0),
        copy = (int)syscall(SYS_pidfd_getfd, pidfd, pidfd, 0);
    close(pidfd);
    return copy >= 0 && close(copy) == 0;
}

static bool may_generate_code(void)
{
    size_t size = (size_t)CACHE_COUNT * CACHE_SIZE;
    void *area = mmap(NULL, size, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return area != MAP_FAILED && munmap(area, size) == 0;
}

static const char *what_system_lacks(void)
{
    return !(getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE) ? "Linux 5.9 and a processor with FSGSBASE"
           : !may_trace()
               ? "to trace a program as it starts, which is forbidden here or is being done already"
           : !may_take_descriptors() ? "the system call pidfd_getfd"
           : !may_generate_code() ? "1.25 GB of address space that is both writable and executable"
                                  : NULL;
}

static bool suits(const Target *target, GError **error)
{
    if (g_strcmp0(target->arch, "amd64") != 0)
        return fail(error, "the native engine runs amd64 programs, and %s is for %s",
                    target->file->path, target->arch ? target->arch : "another machine");
    return !target_gains_rights(target) ||
           fail(error, "the native engine cannot run %s, which gains rights", target->file->path);
}

static bool can_run(const Target *target, GError **error)
{
    if (!suits(target, error) || !target_check_own_linker(target, error))
        return false;
    const char *lack = what_system_lacks();
    return lack ? fail(error, "the native engine needs %s; try --engine valgrind", lack)
                : image_get(error) != NULL;
}

static bool prepare(Launch *launch, const Target *target, const char *executable G_GNUC_UNUSED,
                    GError **error G_GNUC_UNUSED)
{
    launch->path = g_strdup(target->path);
    for (char *const *word = target->given_words; *word; word++)
        launch_add(launch, *word);
    return true;
}

static char *follow(const Target *target, GError **error)
{
    return suits(target, error) ? g_strdup("") : NULL;
}

bool native_has_level(unsigned level)
{
    Features wanted = features_of(level), real = {0};
    unsigned unused;
    __get_cpuid(1, &unused, &unused, &real.leaf_1_ecx, &unused);
    __get_cpuid_count(7, 0, &unused, &real.leaf_7_ebx, &unused, &unused);
    __get_cpuid(0x80000001, &unused, &unused, &real.extended_ecx, &unused);
    real.leaf_7_ebx |= FAST_REP_MOVSB; /* only a promise of speed: every processor runs it */
    return !(wanted.leaf_1_ecx & ~real.leaf_1_ecx) && !(wanted.leaf_7_ebx & ~real.leaf_7_ebx) &&
           !(wanted.extended_ecx & ~real.extended_ecx);
}

#define WHERE_BUILT                                                                                \
    .prepare = prepare, .follow = follow, .seize = entry_seize, .enter = entry_enter,
#else
static bool can_run(const Target *target G_GNUC_UNUSED, GError **error)
{
    return fail(error, "the native engine is only for amd64 machines");
}

bool native_has_level(unsigned level G_GNUC_UNUSED)
{
    return true;
}

#define WHERE_BUILT
#endif

static void diagnose(bool was_loaded G_GNUC_UNUSED, GError **error)
{
    (void)fail(error, "the native engine could not start the program; try --engine valgrind");
}

static const char *version(void)
{
    return PACKAGE_VERSION;
}

const Engine native_engine = {.name = "native",
                              .title = "the native engine",
                              .hears_requests = true,
                              .can_run = can_run,
                              .executor = "this processor",
                              .way_round_instruction =
                                  "try --engine qemu, or build the program for an older processor",
                              .diagnose = diagnose,
                              .version = version,
                              WHERE_BUILT};
