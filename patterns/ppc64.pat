format 1

pattern ppc64-glibc2.31
arch    ppc64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-2.36
source  Debian libc6-ppc64-cross 2.31-9cross4
    f8 21 ff 51                           # stdu r1, -0xb0(r1)
    f8 61 00 70                           # std r3, 0x70(r1)
    7d 63 5b 78                           # mr r3, r11
    f8 81 00 78                           # std r4, 0x78(r1)
    78 04 0f a4                           # sldi r4, r0, 1
    f8 a1 00 80                           # std r5, 0x80(r1)
    7c 84 02 14                           # add r4, r4, r0
    f8 c1 00 88                           # std r6, 0x88(r1)
    78 84 1f 24                           # sldi r4, r4, 3
    f8 e1 00 90                           # std r7, 0x90(r1)
    7c 08 02 a6                           # mflr r0
    f9 01 00 98                           # std r8, 0x98(r1)
    f8 01 00 c0                           # std r0, 0xc0(r1)
    f9 21 00 a0                           # std r9, 0xa0(r1)
    f9 41 00 a8                           # std r10, 0xa8(r1)
    48/fc ?? ?? 01/03          fixup      # bl _dl_fixup
    [60 00 00 00]                         # nop, in static programs
    e8 01 00 c0                           # ld r0, 0xc0(r1)
    e9 41 00 a8                           # ld r10, 0xa8(r1)
    e9 21 00 a0                           # ld r9, 0xa0(r1)
    e9 01 00 98                           # ld r8, 0x98(r1)
    e8 e1 00 90                           # ld r7, 0x90(r1)
    7c 08 03 a6                           # mtlr r0
    e8 c1 00 88                           # ld r6, 0x88(r1)
    e8 a1 00 80                           # ld r5, 0x80(r1)
    e8 81 00 78                           # ld r4, 0x78(r1)
    e9 83 00 00                           # ld r12, 0(r3)
    e8 43 00 08                           # ld r2, 8(r3)
    7d 89 03 a6                           # mtctr r12
    e9 63 00 10                           # ld r11, 0x10(r3)
    e8 61 00 70                           # ld r3, 0x70(r1)
    38 21 00 b0                           # addi r1, r1, 0xb0
    4e 80 04 20                exit jump  # bctr
    00 00 00 00                           # (traceback table)
    00 0c 20 40                           # (traceback table)
    00 00 00 00                           # (traceback table)
    00 00 ?? ??                           # (the length of the code)
    00 13 5f 64                           # (traceback table)
    6c 5f 72 75                           # (traceback table)
    6e 74 69 6d                           # (traceback table)
    65 5f 72 65                           # (traceback table)
    73 6f 6c 76                           # (traceback table)
    65 00 00 00                           # (traceback table)

pattern ppc64-glibc2.41
arch    ppc64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.41-
source  Debian libc6-ppc64-cross 2.41-11cross1
    f8 61 ff c0                           # std r3, -0x40(r1)
    7d 63 5b 78                           # mr r3, r11
    f8 81 ff c8                           # std r4, -0x38(r1)
    78 04 0f a4                           # sldi r4, r0, 1
    f8 a1 ff d0                           # std r5, -0x30(r1)
    7c 84 02 14                           # add r4, r4, r0
    f8 c1 ff d8                           # std r6, -0x28(r1)
    78 84 1f 24                           # sldi r4, r4, 3
    f8 e1 ff e0                           # std r7, -0x20(r1)
    7c 08 02 a6                           # mflr r0
    f9 01 ff e8                           # std r8, -0x18(r1)
    f8 01 00 10                           # std r0, 0x10(r1)
    f9 21 ff f0                           # std r9, -0x10(r1)
    f9 41 ff f8                           # std r10, -8(r1)
    f8 21 ff 51                           # stdu r1, -0xb0(r1)
    48/fc ?? ?? 01/03          fixup      # bl _dl_fixup
    [60 00 00 00]                         # nop, in static programs
    38 21 00 b0                           # addi r1, r1, 0xb0
    e8 01 00 10                           # ld r0, 0x10(r1)
    e9 41 ff f8                           # ld r10, -8(r1)
    e9 21 ff f0                           # ld r9, -0x10(r1)
    e9 01 ff e8                           # ld r8, -0x18(r1)
    e8 e1 ff e0                           # ld r7, -0x20(r1)
    7c 08 03 a6                           # mtlr r0
    e8 c1 ff d8                           # ld r6, -0x28(r1)
    e8 a1 ff d0                           # ld r5, -0x30(r1)
    e8 81 ff c8                           # ld r4, -0x38(r1)
    e9 83 00 00                           # ld r12, 0(r3)
    e8 43 00 08                           # ld r2, 8(r3)
    7d 89 03 a6                           # mtctr r12
    e9 63 00 10                           # ld r11, 0x10(r3)
    e8 61 ff c0                           # ld r3, -0x40(r1)
    4e 80 04 20                exit jump  # bctr
    00 00 00 00                           # (traceback table)
    00 0c 20 40                           # (traceback table)
    00 00 00 00                           # (traceback table)
    00 00 ?? ??                           # (the length of the code)
    00 13 5f 64                           # (traceback table)
    6c 5f 72 75                           # (traceback table)
    6e 74 69 6d                           # (traceback table)
    65 5f 72 65                           # (traceback table)
    73 6f 6c 76                           # (traceback table)
    65 00 00 00                           # (traceback table)

pattern ppc64-glibc2.31-profile
arch    ppc64
symbol  _dl_profile_resolve
kind    profile
glibc   2.31-
source  Debian libc6-ppc64-cross 2.36-8cross1
    fb e1 ff f8                           # std r31,-8(r1)
    fb c1 ff f0                           # std r30,-16(r1)
    f8 21 fd b1                           # stdu r1,-592(r1)
    f8 61 00 70                           # std r3,112(r1)
    7d 63 5b 78                           # mr r3,r11
    f8 81 00 78                           # std r4,120(r1)
    78 04 0f a4                           # sldi r4,r0,1
    f8 a1 00 80                           # std r5,128(r1)
    7c 84 02 14                           # add r4,r4,r0
    f8 c1 00 88                           # std r6,136(r1)
    78 84 1f 24                           # sldi r4,r4,3
    7c a8 02 a6                           # mflr r5
    f8 e1 00 90                           # std r7,144(r1)
    f9 01 00 98                           # std r8,152(r1)
    skip 16
    f9 41 00 a8                           # std r10,168(r1)
    f9 01 01 e0                           # std r8,480(r1)
    [60 00 00 00]                         # nop, where the linker drops the addis
    [3d 82 ?? ??]                         # addis r12,r2, in later releases
    29/2f 80/e0 ?? ??                     # addi or ld: the address of _rtld_global_ro, to r12
    e9 8c ?? ??                           # ld r12,hwcap(r12)
    skip 160
    7c 9e 23 78                           # mr r30,r4
    f8 07 00 00                           # std r0,0(r7)
    48/fc ?? ?? 01/03          fixup      # bl _dl_profile_fixup
    [60 00 00 00]                         # nop, in static programs
    e8 01 01 f0                           # ld r0,496(r1)
    skip 196
    c9 81 01 08                           # lfd f12,264(r1)
    c9 a1 01 10                           # lfd f13,272(r1)
    eb e1 02 48                           # ld r31,584(r1)
    eb c1 02 40                           # ld r30,576(r1)
    38 21 02 50                           # addi r1,r1,592
    4e 80 04 20                exit jump  # bctr
    39 41 01 20                           # addi r10,r1,288
    skip 236
    7f c4 f3 78                           # mr r4,r30
    41 82 ?? 00/03                        # beq ahead
    7c 40 51 ce                           # stvx v2,0,r10
    38 a1 00 70                           # addi r5,r1,112
    38 c1 02 00                           # addi r6,r1,512
    48/fc ?? ?? 01/03                     # bl _dl_audit_pltexit
    [60 00 00 00]                         # nop, in static programs
    81 81 01 1c                           # lwz r12,284(r1)
    skip 40
    e8 01 02 60                           # ld r0,608(r1)
    eb e1 02 48                           # ld r31,584(r1)
    eb c1 02 40                           # ld r30,576(r1)
    7c 08 03 a6                           # mtlr r0
    e8 21 00 00                           # ld r1,0(r1)
    4e 80 00 20                           # blr
    00 00 00 00                           # (traceback table)
    00 0c 20 40                           # (traceback table)
    00 00 00 00                           # (traceback table)
    00 00 ?? ??                           # (the length of the code)
    00 13 5f 64                           # (traceback table)
    6c 5f 70 72                           # (traceback table)
    6f 66 69 6c                           # (traceback table)
    65 5f 72 65                           # (traceback table)
    73 6f 6c 76                           # (traceback table)
    65 00 00 00                           # (traceback table)
