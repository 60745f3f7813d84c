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
    00 00 00 00                           # (data)
    00 0c 20 40                           # (data)
    00 00 00 00                           # (data)
    00 00 00 80                           # (data)
    00 13 5f 64                           # (data)
    6c 5f 72 75                           # (data)
    6e 74 69 6d                           # (data)
    65 5f 72 65                           # (data)
    73 6f 6c 76                           # (data)
    65 00 00 00                           # (data)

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
    00 00 00 00                           # (data)
    00 0c 20 40                           # (data)
    00 00 00 00                           # (data)
    00 00 00 80                           # (data)
    00 13 5f 64                           # (data)
    6c 5f 72 75                           # (data)
    6e 74 69 6d                           # (data)
    65 5f 72 65                           # (data)
    73 6f 6c 76                           # (data)
    65 00 00 00                           # (data)
