format 1

pattern ppc64le-glibc2.17
arch    ppc64le
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.17-2.36
source  conda-forge sysroot_linux-ppc64le 2.17
    ?? ?? 4c 3c                           # addis r2, r12, 2
    ?? ?? 42 38                           # addi r2, r2, 0x7510
    a1 ff 21 f8                           # stdu r1, -0x60(r1)
    20 00 61 f8                           # std r3, 0x20(r1)
    78 5b 63 7d                           # mr r3, r11
    28 00 81 f8                           # std r4, 0x28(r1)
    a4 0f 04 78                           # sldi r4, r0, 1
    30 00 a1 f8                           # std r5, 0x30(r1)
    14 02 84 7c                           # add r4, r4, r0
    38 00 c1 f8                           # std r6, 0x38(r1)
    24 1f 84 78                           # sldi r4, r4, 3
    40 00 e1 f8                           # std r7, 0x40(r1)
    a6 02 08 7c                           # mflr r0
    48 00 01 f9                           # std r8, 0x48(r1)
    70 00 01 f8                           # std r0, 0x70(r1)
    50 00 21 f9                           # std r9, 0x50(r1)
    58 00 41 f9                           # std r10, 0x58(r1)
    01/03 ?? ?? 48/fc          fixup      # bl _dl_fixup
    70 00 01 e8                           # ld r0, 0x70(r1)
    58 00 41 e9                           # ld r10, 0x58(r1)
    50 00 21 e9                           # ld r9, 0x50(r1)
    48 00 01 e9                           # ld r8, 0x48(r1)
    40 00 e1 e8                           # ld r7, 0x40(r1)
    a6 03 08 7c                           # mtlr r0
    38 00 c1 e8                           # ld r6, 0x38(r1)
    30 00 a1 e8                           # ld r5, 0x30(r1)
    28 00 81 e8                           # ld r4, 0x28(r1)
    78 1b 6c 7c                           # mr r12, r3
    a6 03 89 7d                           # mtctr r12
    20 00 61 e8                           # ld r3, 0x20(r1)
    78 00 41 e8                           # ld r2, 0x78(r1)
    60 00 21 38                           # addi r1, r1, 0x60
    20 04 80 4e                exit jump  # bctr
    00 00 00 00                           # (data)
    00 00 00 00                           # (data)
    40 20 0c 00                           # (data)
    84 00 00 00                           # (data)
    13 00 5f 64                           # (data)
    6c 5f 72 75                           # (data)
    6e 74 69 6d                           # (data)
    65 5f 72 65                           # (data)
    73 6f 6c 76                           # (data)
    65 00 00 00                           # (data)

pattern ppc64le-glibc2.41
arch    ppc64le
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.41-
source  Debian libc6-ppc64el-cross 2.41-11cross1
    ?? ?? 4c 3c                           # addis r2, r12, 4
    ?? ?? 42 38                           # addi r2, r2, 0xe120
    b8 ff 61 f8                           # std r3, -0x48(r1)
    78 5b 63 7d                           # mr r3, r11
    c0 ff 81 f8                           # std r4, -0x40(r1)
    a4 0f 04 78                           # sldi r4, r0, 1
    c8 ff a1 f8                           # std r5, -0x38(r1)
    14 02 84 7c                           # add r4, r4, r0
    d0 ff c1 f8                           # std r6, -0x30(r1)
    24 1f 84 78                           # sldi r4, r4, 3
    d8 ff e1 f8                           # std r7, -0x28(r1)
    a6 02 08 7c                           # mflr r0
    e0 ff 01 f9                           # std r8, -0x20(r1)
    10 00 01 f8                           # std r0, 0x10(r1)
    e8 ff 21 f9                           # std r9, -0x18(r1)
    f0 ff 41 f9                           # std r10, -0x10(r1)
    91 ff 21 f8                           # stdu r1, -0x70(r1)
    01/03 ?? ?? 48/fc          fixup      # bl _dl_fixup
    70 00 21 38                           # addi r1, r1, 0x70
    10 00 01 e8                           # ld r0, 0x10(r1)
    f0 ff 41 e9                           # ld r10, -0x10(r1)
    e8 ff 21 e9                           # ld r9, -0x18(r1)
    e0 ff 01 e9                           # ld r8, -0x20(r1)
    d8 ff e1 e8                           # ld r7, -0x28(r1)
    a6 03 08 7c                           # mtlr r0
    d0 ff c1 e8                           # ld r6, -0x30(r1)
    c8 ff a1 e8                           # ld r5, -0x38(r1)
    c0 ff 81 e8                           # ld r4, -0x40(r1)
    78 1b 6c 7c                           # mr r12, r3
    a6 03 89 7d                           # mtctr r12
    b8 ff 61 e8                           # ld r3, -0x48(r1)
    18 00 41 e8                           # ld r2, 0x18(r1)
    20 04 80 4e                exit jump  # bctr
    00 00 00 00                           # (data)
    00 00 00 00                           # (data)
    40 20 0c 00                           # (data)
    84 00 00 00                           # (data)
    13 00 5f 64                           # (data)
    6c 5f 72 75                           # (data)
    6e 74 69 6d                           # (data)
    65 5f 72 65                           # (data)
    73 6f 6c 76                           # (data)
    65 00 00 00                           # (data)
