/*
 * Valgrind's tool interface, and the few things of its core that we use beyond that. The core is
 * linked in, so a release that lacks one of them fails to link.
 */
#ifndef ENGINE_VALGRIND_CORE_H
#define ENGINE_VALGRIND_CORE_H

#include <pub_tool_basics.h>

#include <pub_tool_aspacemgr.h>
#include <pub_tool_clientstate.h>
#include <pub_tool_libcassert.h>
#include <pub_tool_libcbase.h>
#include <pub_tool_libcfile.h>
#include <pub_tool_libcprint.h>
#include <pub_tool_libcproc.h>
#include <pub_tool_machine.h>
#include <pub_tool_mallocfree.h>
#include <pub_tool_options.h>
#include <pub_tool_threadstate.h>
#include <pub_tool_tooliface.h>
#include <pub_tool_vki.h>
#include <pub_tool_vkiscnums.h>
#include <stdbool.h>

/* Moves a descriptor to where the program cannot close it, and sets FD_CLOEXEC. */
Int VG_(safe_fd)(Int fd);
SysRes VG_(am_shared_mmap_file_float_valgrind)(SizeT length, UInt rights, Int fd, Off64T offset);
SysRes VG_(am_mmap_anon_float_valgrind)(SizeT length);
SysRes VG_(am_mmap_anon_float_client)(SizeT length, Int rights);
void VG_(discard_translations)(Addr start, ULong length, const HChar *who);
SysRes VG_(do_sys_sigprocmask)(ThreadId thread, Int how, vki_sigset_t *set, vki_sigset_t *old);

extern Int VG_(cl_exec_fd); /* the program's file */

/* The limits that the core keeps for the program, in place of the kernel. */
extern Int VG_(fd_soft_limit), VG_(fd_hard_limit);
extern struct vki_rlimit VG_(client_rlimit_stack);
extern Word VG_(clo_main_stacksize);

#ifdef __NR_mmap2
#define NUMBER_OF_MMAP __NR_mmap2
#define NUMBER_OF_GETRLIMIT __NR_ugetrlimit
#else
#define NUMBER_OF_MMAP __NR_mmap
#define NUMBER_OF_GETRLIMIT __NR_getrlimit
#endif

/* The linker's --wrap sends the core's own calls of a function to us first. Each needs its name in
 * m4/valgrind.m4, which checks that it takes effect. */
#define WRAPPED(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

static inline bool program_can_read(Addr address, SizeT size)
{
    return VG_(am_is_valid_for_client)(address, size, VKI_PROT_READ);
}

static inline void discard_all_translations(void)
{
    VG_(discard_translations)(0x1000, ~(Addr)0xfff, "rtldsig");
}

#endif
