#include "arch/guest_abi.h"

#include "arch/architecture.h"

const GuestAbi *guest_abi_find(const char *arch)
{
    const Architecture *architecture = architecture_find(arch);
    return architecture ? architecture->guest : NULL;
}

Syscall guest_abi_syscall(const GuestAbi *abi, int64_t number)
{
    Syscall call = 0;
    while (call < SYSCALL_OTHER && (number < 0 || abi->syscalls[call] != number))
        call++;
    return call;
}
