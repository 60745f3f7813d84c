format 1

pattern aarch64-glibc2.17
arch    aarch64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.17-2.18
source  conda-forge sysroot_linux-aarch64 2.17
    [1f/bf 20/fb 03 d5]                   # bti c, or a nop in its place
    e8 27 bb a9                           # stp x8, x9, [sp, #-0x50]!
    e6 1f 01 a9                           # stp x6, x7, [sp, #0x10]
    e4 17 02 a9                           # stp x4, x5, [sp, #0x20]
    e2 0f 03 a9                           # stp x2, x3, [sp, #0x30]
    e0 07 04 a9                           # stp x0, x1, [sp, #0x40]
    00 82 5f f8                           # ldur x0, [x16, #-8]
    e1 2b 40 f9                           # ldr x1, [sp, #0x50]
    21 00 10 cb                           # sub x1, x1, x16
    21 04 01 8b                           # add x1, x1, x1, lsl #1
    21 f0 7d d3                           # lsl x1, x1, #3
    21 00 03 d1                           # sub x1, x1, #0xc0
    21 fc 43 d3                           # lsr x1, x1, #3
    ?? ?? ?? 94/fc             fixup      # bl _dl_fixup
    f0 03 00 aa                           # mov x16, x0
    e0 07 44 a9                           # ldp x0, x1, [sp, #0x40]
    e2 0f 43 a9                           # ldp x2, x3, [sp, #0x30]
    e4 17 42 a9                           # ldp x4, x5, [sp, #0x20]
    e6 1f 41 a9                           # ldp x6, x7, [sp, #0x10]
    e8 27 c5 a8                           # ldp x8, x9, [sp], #0x50
    f1 7b c1 a8                           # ldp x17, x30, [sp], #0x10
    00 02 1f d6                exit jump  # br x16

pattern aarch64-glibc2.19
arch    aarch64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.19-
source  conda-forge sysroot_linux-aarch64 2.28
    [1f/bf 20/fb 03 d5]                   # bti c, or a nop in its place
    e8 27 b3 a9                           # stp x8, x9, [sp, #-0xd0]!
    e6 1f 01 a9                           # stp x6, x7, [sp, #0x10]
    e4 17 02 a9                           # stp x4, x5, [sp, #0x20]
    e2 0f 03 a9                           # stp x2, x3, [sp, #0x30]
    e0 07 04 a9                           # stp x0, x1, [sp, #0x40]
    e0 87 02 ad                           # stp q0, q1, [sp, #0x50]
    e2 8f 03 ad                           # stp q2, q3, [sp, #0x70]
    e4 97 04 ad                           # stp q4, q5, [sp, #0x90]
    e6 9f 05 ad                           # stp q6, q7, [sp, #0xb0]
    00 82 5f f8                           # ldur x0, [x16, #-8]
    e1 6b 40 f9                           # ldr x1, [sp, #0xd0]
    21 00 10 cb                           # sub x1, x1, x16
    21 04 01 8b                           # add x1, x1, x1, lsl #1
    21 f0 7d d3                           # lsl x1, x1, #3
    21 00 03 d1                           # sub x1, x1, #0xc0
    21 fc 43 d3                           # lsr x1, x1, #3
    ?? ?? ?? 94/fc             fixup      # bl _dl_fixup
    f0 03 00 aa                           # mov x16, x0
    e0 87 42 ad                           # ldp q0, q1, [sp, #0x50]
    e2 8f 43 ad                           # ldp q2, q3, [sp, #0x70]
    e4 97 44 ad                           # ldp q4, q5, [sp, #0x90]
    e6 9f 45 ad                           # ldp q6, q7, [sp, #0xb0]
    e0 07 44 a9                           # ldp x0, x1, [sp, #0x40]
    e2 0f 43 a9                           # ldp x2, x3, [sp, #0x30]
    e4 17 42 a9                           # ldp x4, x5, [sp, #0x20]
    e6 1f 41 a9                           # ldp x6, x7, [sp, #0x10]
    e8 27 cd a8                           # ldp x8, x9, [sp], #0xd0
    f1 7b c1 a8                           # ldp x17, x30, [sp], #0x10
    00 02 1f d6                exit jump  # br x16

pattern aarch64-glibc2.17-profile
arch    aarch64
symbol  _dl_runtime_profile
kind    profile
glibc   2.17-2.31
source  conda-forge sysroot_linux-aarch64 2.17
    [1f/bf 20/fb 03 d5]                   # bti c, or a nop in its place
    ff c3 03 d1                           # sub sp, sp, #0xf0
    fd 7b 00 a9                           # stp x29, x30, [sp]
    fd 03 00 91                           # mov x29, sp
    a0 07 06 a9                           # stp x0, x1, [x29, #0x60]
    a2 0f 07 a9                           # stp x2, x3, [x29, #0x70]
    a4 17 08 a9                           # stp x4, x5, [x29, #0x80]
    a6 1f 09 a9                           # stp x6, x7, [x29, #0x90]
    a0 07 0a 6d                           # stp d0, d1, [x29, #0xa0]
    a2 0f 0b 6d                           # stp d2, d3, [x29, #0xb0]
    a4 17 0c 6d                           # stp d4, d5, [x29, #0xc0]
    a6 1f 0d 6d                           # stp d6, d7, [x29, #0xd0]
    a0 03 04 91                           # add x0, x29, #0x100
    skip 36
    a0 87 01 a9                           # stp x0, x1, [x29, #0x18]
    a2 7f 40 f9                           # ldr x2, [x29, #0xf8]
    a3 83 01 91                           # add x3, x29, #0x60
    a4 a3 00 91                           # add x4, x29, #0x28
    ?? ?? ?? 94/fc             fixup      # bl _dl_profile_fixup
    b0 17 40 f9                           # ldr x16, [x29, #0x28]
    skip 36
    a4 17 4c 6d                           # ldp d4, d5, [x29, #0xc0]
    a6 1f 4d 6d                           # ldp d6, d7, [x29, #0xd0]
    bd 7b 40 a9                           # ldp x29, x30, [x29]
    ff 03 04 91                           # add sp, sp, #0x100
    00 02 1f d6                exit jump  # br x16
    a1 03 10 cb                           # sub x1, x29, x16
    skip 108
    bf 03 00 91                           # mov sp, x29
    bd 03 40 f9                           # ldr x29, [x29]
    ff 03 04 91                           # add sp, sp, #0x100
    c0 03 1f d6                           # br x30

pattern aarch64-glibc2.28-profile
arch    aarch64
symbol  _dl_runtime_profile
kind    profile
glibc   2.28-2.36
source  conda-forge sysroot_linux-aarch64 2.28
    [1f/bf 20/fb 03 d5]                   # bti c, or a nop in its place
    ff c3 07 d1                           # sub sp, sp, #0x1f0
    fd 7b 00 a9                           # stp x29, x30, [sp]
    fd 03 00 91                           # mov x29, sp
    a0 07 10 a9                           # stp x0, x1, [x29, #0x100]
    a2 0f 11 a9                           # stp x2, x3, [x29, #0x110]
    a4 17 12 a9                           # stp x4, x5, [x29, #0x120]
    a6 1f 13 a9                           # stp x6, x7, [x29, #0x130]
    a8 a3 00 f9                           # str x8, [x29, #0x140]
    a0 87 0a ad                           # stp q0, q1, [x29, #0x150]
    a2 8f 0b ad                           # stp q2, q3, [x29, #0x170]
    a4 97 0c ad                           # stp q4, q5, [x29, #0x190]
    a6 9f 0d ad                           # stp q6, q7, [x29, #0x1b0]
    skip 44
    a0 87 01 a9                           # stp x0, x1, [x29, #0x18]
    a2 ff 40 f9                           # ldr x2, [x29, #0x1f8]
    a3 03 04 91                           # add x3, x29, #0x100
    a4 a3 00 91                           # add x4, x29, #0x28
    ?? ?? ?? 94/fc             fixup      # bl _dl_profile_fixup
    b0 17 40 f9                           # ldr x16, [x29, #0x28]
    skip 40
    a4 97 4c ad                           # ldp q4, q5, [x29, #0x190]
    a6 9f 4d ad                           # ldp q6, q7, [x29, #0x1b0]
    bd 7b 40 a9                           # ldp x29, x30, [x29]
    ff 03 08 91                           # add sp, sp, #0x200
    00 02 1f d6                exit jump  # br x16
    a1 03 10 cb                           # sub x1, x29, x16
    skip 156
    bf 03 00 91                           # mov sp, x29
    bd 03 40 f9                           # ldr x29, [x29]
    ff 03 08 91                           # add sp, sp, #0x200
    c0 03 1f d6                           # br x30

pattern aarch64-glibc2.39-profile
arch    aarch64
symbol  _dl_runtime_profile
kind    profile
glibc   2.39-
source  conda-forge sysroot_linux-aarch64 2.39
    [1f/bf 20/fb 03 d5]                   # bti c, or a nop in its place
    3f 23 03 d5                           # hint #0x19
    ff c3 07 d1                           # sub sp, sp, #0x1f0
    fd 7b 00 a9                           # stp x29, x30, [sp]
    fd 03 00 91                           # mov x29, sp
    a0 07 10 a9                           # stp x0, x1, [x29, #0x100]
    a2 0f 11 a9                           # stp x2, x3, [x29, #0x110]
    a4 17 12 a9                           # stp x4, x5, [x29, #0x120]
    a6 1f 13 a9                           # stp x6, x7, [x29, #0x130]
    a8 a3 00 f9                           # str x8, [x29, #0x140]
    a0 87 0a ad                           # stp q0, q1, [x29, #0x150]
    a2 8f 0b ad                           # stp q2, q3, [x29, #0x170]
    a4 97 0c ad                           # stp q4, q5, [x29, #0x190]
    skip 48
    a0 87 01 a9                           # stp x0, x1, [x29, #0x18]
    a2 ff 40 f9                           # ldr x2, [x29, #0x1f8]
    a3 03 04 91                           # add x3, x29, #0x100
    a4 a3 00 91                           # add x4, x29, #0x28
    ?? ?? ?? 94/fc             fixup      # bl _dl_profile_fixup
    b0 17 40 f9                           # ldr x16, [x29, #0x28]
    skip 48
    bd 7b 40 a9                           # ldp x29, x30, [x29]
    ff c3 07 91                           # add sp, sp, #0x1f0
    bf 23 03 d5                           # hint #0x1d
    ff 43 00 91                           # add sp, sp, #0x10
    00 02 1f d6                exit jump  # br x16
    a1 03 10 cb                           # sub x1, x29, x16
    skip 156
    bf 03 00 91                           # mov sp, x29
    bd 03 40 f9                           # ldr x29, [x29]
    ff 03 08 91                           # add sp, sp, #0x200
    c0 03 1f d6                           # br x30
