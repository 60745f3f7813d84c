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
    [00 00 00 60]                         # nop, in static programs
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
    00 00 00 00                           # (traceback table)
    00 00 00 00                           # (traceback table)
    40 20 0c 00                           # (traceback table)
    ?? ?? 00 00                           # (the length of the code)
    13 00 5f 64                           # (traceback table)
    6c 5f 72 75                           # (traceback table)
    6e 74 69 6d                           # (traceback table)
    65 5f 72 65                           # (traceback table)
    73 6f 6c 76                           # (traceback table)
    65 00 00 00                           # (traceback table)

pattern ppc64le-glibc2.41
arch    ppc64le
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.41-
source  Debian libc6-ppc64el-cross 2.41-11cross1, and glibc-source 2.41 assembled with ROP protection
    ?? ?? 4c 3c                           # addis r2,r12,2
    ?? ?? 42 38                           # addi r2,r2,31840
    b8 ff 61 f8                           # std r3,-72(r1)
    78 5b 63 7d                           # mr r3,r11
    c0 ff 81 f8                           # std r4,-64(r1)
    a4 0f 04 78                           # sldi r4,r0,1
    c8 ff a1 f8                           # std r5,-56(r1)
    14 02 84 7c                           # add r4,r4,r0
    d0 ff c1 f8                           # std r6,-48(r1)
    24 1f 84 78                           # sldi r4,r4,3
    d8 ff e1 f8                           # std r7,-40(r1)
    a6 02 08 7c                           # mflr r0
    e0 ff 01 f9                           # std r8,-32(r1)
    10 00 01 f8                           # std r0,16(r1)
    e8 ff 21 f9                           # std r9,-24(r1)
    f0 ff 41 f9                           # std r10,-16(r1)
    [a5 05 e1 7f]                         # hashst r0,-8(r1), with ROP protection
    91 ff 21 f8                           # stdu r1,-112(r1)
    01/03 ?? ?? 48/fc          fixup      # bl _dl_fixup
    [00 00 00 60]                         # nop, in static programs
    70 00 21 38                           # addi r1,r1,112
    10 00 01 e8                           # ld r0,16(r1)
    f0 ff 41 e9                           # ld r10,-16(r1)
    e8 ff 21 e9                           # ld r9,-24(r1)
    e0 ff 01 e9                           # ld r8,-32(r1)
    d8 ff e1 e8                           # ld r7,-40(r1)
    a6 03 08 7c                           # mtlr r0
    d0 ff c1 e8                           # ld r6,-48(r1)
    c8 ff a1 e8                           # ld r5,-56(r1)
    c0 ff 81 e8                           # ld r4,-64(r1)
    78 1b 6c 7c                           # mr r12,r3
    a6 03 89 7d                           # mtctr r12
    b8 ff 61 e8                           # ld r3,-72(r1)
    18 00 41 e8                           # ld r2,24(r1)
    [e5 05 e1 7f]                         # hashchk r0,-8(r1), with ROP protection
    20 04 80 4e                exit jump  # bctr
    00 00 00 00                           # (traceback table)
    00 00 00 00                           # (traceback table)
    40 20 0c 00                           # (traceback table)
    ?? ?? 00 00                           # (the length of the code)
    13 00 5f 64                           # (traceback table)
    6c 5f 72 75                           # (traceback table)
    6e 74 69 6d                           # (traceback table)
    65 5f 72 65                           # (traceback table)
    73 6f 6c 76                           # (traceback table)
    65 00 00 00                           # (traceback table)

pattern ppc64le-glibc2.17-profile
arch    ppc64le
symbol  _dl_profile_resolve
kind    profile
glibc   2.17-
source  Debian libc6:ppc64el 2.36-9+deb12u14, and glibc-source 2.41 assembled with ROP protection
    ?? ?? 4c 3c                           # addis r2,r12,2
    ?? ?? 42 38                           # addi r2,r2,31648
    f8 ff e1 fb                           # std r31,-8(r1)
    f0 ff c1 fb                           # std r30,-16(r1)
    11 fd 21 f8                           # stdu r1,-752(r1)
    70 00 61 f8                           # std r3,112(r1)
    78 5b 63 7d                           # mr r3,r11
    78 00 81 f8                           # std r4,120(r1)
    a4 0f 04 78                           # sldi r4,r0,1
    80 00 a1 f8                           # std r5,128(r1)
    14 02 84 7c                           # add r4,r4,r0
    88 00 c1 f8                           # std r6,136(r1)
    24 1f 84 78                           # sldi r4,r4,3
    a6 02 a8 7c                           # mflr r5
    [f0 02 e1 3b]                         # addi r31,r1,752, with ROP protection
    [a5 2d 3f 7c]                         # hashst r5,-248(r31), with ROP protection
    90 00 e1 f8                           # std r7,144(r1)
    skip 20
    a8 00 41 f9                           # std r10,168(r1)
    e0 01 01 f9                           # std r8,480(r1)
    [00 00 00 60]                         # nop, where the linker drops the addis
    [?? ?? 82 3d]                         # addis r12,r2, in later releases
    ?? ?? 80/e0 29/2f                     # addi or ld: the address of _rtld_global_ro, to r12
    ?? ?? 8c e9                           # ld r12,hwcap(r12)
    skip 160
    78 23 9e 7c                           # mr r30,r4
    00 00 07 f8                           # std r0,0(r7)
    01/03 ?? ?? 48/fc          fixup      # bl _dl_profile_fixup
    [00 00 00 60]                         # nop, in static programs
    f0 01 01 e8                           # ld r0,496(r1)
    skip 196
    10 01 a1 c9                           # lfd f13,272(r1)
    e8 02 e1 eb                           # ld r31,744(r1)
    e0 02 c1 eb                           # ld r30,736(r1)
    f0 02 21 38                           # addi r1,r1,752
    [e5 05 21 7c]                         # hashchk r0,-248(r1), with ROP protection
    20 04 80 4e                exit jump  # bctr
    20 01 41 39                           # addi r10,r1,288
    skip 72
    ce 48 ab 7d                           # lvx v13,r11,r9
    00 03 01 e8                           # ld r0,768(r1)
    [f0 02 81 38]                         # addi r4,r1,752, with ROP protection
    [e5 05 24 7c]                         # hashchk r0,-248(r4), with ROP protection
    a8 00 41 e9                           # ld r10,168(r1)
    skip 212
    ce 61 e6 7c                           # stvx v7,r6,r12
    ce 51 05 7d                           # stvx v8,r5,r10
    ce 61 25 7d                           # stvx v9,r5,r12
    70 00 a1 38                           # addi r5,r1,112
    00 02 c1 38                           # addi r6,r1,512
    01/03 ?? ?? 48/fc                     # bl _dl_audit_pltexit
    [00 00 00 60]                         # nop, in static programs
    1c 01 81 81                           # lwz r12,284(r1)
    skip 112
    e8 02 e1 eb                           # ld r31,744(r1)
    e0 02 c1 eb                           # ld r30,736(r1)
    a6 03 08 7c                           # mtlr r0
    00 00 21 e8                           # ld r1,0(r1)
    [e5 05 21 7c]                         # hashchk r0,-248(r1), with ROP protection
    20 00 80 4e                           # blr
    00 00 00 00                           # (traceback table)
    00 00 00 00                           # (traceback table)
    40 20 0c 00                           # (traceback table)
    ?? ?? 00 00                           # (the length of the code)
    13 00 5f 64                           # (traceback table)
    6c 5f 70 72                           # (traceback table)
    6f 66 69 6c                           # (traceback table)
    65 5f 72 65                           # (traceback table)
    73 6f 6c 76                           # (traceback table)
    65 00 00 00                           # (traceback table)
