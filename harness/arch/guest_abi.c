#include "arch/guest_abi.h"

#include "util/bytes.h"

#include <glib.h>

/* mov (%esp), %REGISTER; ret */
static bool is_pc_thunk(const uint8_t *bytes, size_t size, const char *symbol)
{
    return size == 4 && (bytes_read(bytes, 4, true) & 0xffc7ffff) == 0x8b0424c3 &&
           (!symbol || strstr(symbol, "get_pc_thunk"));
}

/* [addis r11, ...;] lwz r11, ...; mtctr r11; bctr */
static bool is_ppc_call_stub(const uint8_t *bytes, size_t size, const char *symbol G_GNUC_UNUSED)
{
    if (size == 4) /* the blrl by which older code finds its GOT */
        return bytes_read(bytes, 4, true) == 0x4e800021;
    if (size == 16 && bytes_read(bytes, 4, true) >> 21 == 0x1eb) {
        bytes += 4;
        size -= 4;
    }
    return size == 12 && bytes_read(bytes, 4, true) >> 21 == 0x40b &&
           bytes_read(bytes + 4, 8, true) == 0x7d6903a64e800420;
}

// clang-format off
static const GuestAbi abis[] = {
    {"amd64", "x86_64", "libc6", 8, false, 4, {-1, 13, -1, 15, 9, 11, 59}, NULL},
    {"x86", "i386", "libc6-i386", 4, false, 4, {67, 174, 119, 173, 192, 91, 11}, is_pc_thunk},
    {"ppc32", "ppc", "libc6-powerpc-cross", 4, true, 1, {67, 173, 119, 172, 192, 91, 11}, is_ppc_call_stub},
    {"aarch64", "aarch64", "libc6-arm64-cross", 8, false, 31, {-1, 134, -1, 139, 222, 215, 221}, NULL},
};
// clang-format on

const GuestAbi *guest_abi_find(const char *arch)
{
    for (size_t i = 0; i < G_N_ELEMENTS(abis); i++)
        if (g_strcmp0(abis[i].arch, arch) == 0)
            return &abis[i];
    return NULL;
}

Syscall guest_abi_syscall(const GuestAbi *abi, int64_t number)
{
    Syscall call = 0;
    while (call < SYSCALL_OTHER && (number < 0 || abi->syscalls[call] != number))
        call++;
    return call;
}
