format 1

# Callgrind's ppc32-def, but for a bl in either direction.
pattern ppc32-glibc2.1
arch    ppc32
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.1-2.3, 2.5-
source  Debian libc6-powerpc-cross 2.31-9cross4
    94 21 ff c0                           # stwu r1, -0x40(r1)
    90 01 00 0c                           # stw r0, 0xc(r1)
    90 61 00 10                           # stw r3, 0x10(r1)
    90 81 00 14                           # stw r4, 0x14(r1)
    7d 83 63 78                           # mr r3, r12
    90 a1 00 18                           # stw r5, 0x18(r1)
    7d 64 5b 78                           # mr r4, r11
    90 c1 00 1c                           # stw r6, 0x1c(r1)
    7c 08 02 a6                           # mflr r0
    90 e1 00 20                           # stw r7, 0x20(r1)
    90 01 00 30                           # stw r0, 0x30(r1)
    91 01 00 24                           # stw r8, 0x24(r1)
    7c 00 00 26                           # mfcr r0
    91 21 00 28                           # stw r9, 0x28(r1)
    91 41 00 2c                           # stw r10, 0x2c(r1)
    90 01 00 08                           # stw r0, 8(r1)
    48/fc ?? ?? 01/03          fixup      # bl _dl_fixup
    7c 69 03 a6                           # mtctr r3
    80 01 00 30                           # lwz r0, 0x30(r1)
    81 41 00 2c                           # lwz r10, 0x2c(r1)
    81 21 00 28                           # lwz r9, 0x28(r1)
    7c 08 03 a6                           # mtlr r0
    81 01 00 24                           # lwz r8, 0x24(r1)
    80 01 00 08                           # lwz r0, 8(r1)
    80 e1 00 20                           # lwz r7, 0x20(r1)
    80 c1 00 1c                           # lwz r6, 0x1c(r1)
    7c 0f f1 20                           # mtcrf 0xff, r0
    80 a1 00 18                           # lwz r5, 0x18(r1)
    80 81 00 14                           # lwz r4, 0x14(r1)
    80 61 00 10                           # lwz r3, 0x10(r1)
    80 01 00 0c                           # lwz r0, 0xc(r1)
    38 21 00 40                           # addi r1, r1, 0x40
    4e 80 04 20                exit jump  # bctr

pattern ppc32-glibc2.4
arch    ppc32
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.4
source  ppc32-glibc2.1 with the link register at offset 68
    94 21 ff c0                           # stwu r1, -0x40(r1)
    90 01 00 0c                           # stw r0, 0xc(r1)
    90 61 00 10                           # stw r3, 0x10(r1)
    90 81 00 14                           # stw r4, 0x14(r1)
    7d 83 63 78                           # mr r3, r12
    90 a1 00 18                           # stw r5, 0x18(r1)
    7d 64 5b 78                           # mr r4, r11
    90 c1 00 1c                           # stw r6, 0x1c(r1)
    7c 08 02 a6                           # mflr r0
    90 e1 00 20                           # stw r7, 0x20(r1)
    90 01 00 44                           # stw r0, 0x44(r1)
    91 01 00 24                           # stw r8, 0x24(r1)
    7c 00 00 26                           # mfcr r0
    91 21 00 28                           # stw r9, 0x28(r1)
    91 41 00 2c                           # stw r10, 0x2c(r1)
    90 01 00 08                           # stw r0, 8(r1)
    48/fc ?? ?? 01/03          fixup      # bl _dl_fixup
    7c 69 03 a6                           # mtctr r3
    80 01 00 44                           # lwz r0, 0x44(r1)
    81 41 00 2c                           # lwz r10, 0x2c(r1)
    81 21 00 28                           # lwz r9, 0x28(r1)
    7c 08 03 a6                           # mtlr r0
    81 01 00 24                           # lwz r8, 0x24(r1)
    80 01 00 08                           # lwz r0, 8(r1)
    80 e1 00 20                           # lwz r7, 0x20(r1)
    80 c1 00 1c                           # lwz r6, 0x1c(r1)
    7c 0f f1 20                           # mtcrf 0xff, r0
    80 a1 00 18                           # lwz r5, 0x18(r1)
    80 81 00 14                           # lwz r4, 0x14(r1)
    80 61 00 10                           # lwz r3, 0x10(r1)
    80 01 00 0c                           # lwz r0, 0xc(r1)
    38 21 00 40                           # addi r1, r1, 0x40
    4e 80 04 20                exit jump  # bctr

pattern ppc32-glibc2.31-profile
arch    ppc32
symbol  _dl_prof_resolve
kind    profile
glibc   2.31-
source  Debian libc6-powerpc-cross 2.31-9cross4
    94 21 fe c0                           # stwu r1, -0x140(r1)
    90 01 00 0c                           # stw r0, 0xc(r1)
    90 61 00 10                           # stw r3, 0x10(r1)
    90 81 00 14                           # stw r4, 0x14(r1)
    7d 83 63 78                           # mr r3, r12
    90 a1 00 18                           # stw r5, 0x18(r1)
    7d 64 5b 78                           # mr r4, r11
    90 c1 00 1c                           # stw r6, 0x1c(r1)
    7c a8 02 a6                           # mflr r5
    90 e1 00 20                           # stw r7, 0x20(r1)
    90 a1 01 34                           # stw r5, 0x134(r1)
    91 01 00 24                           # stw r8, 0x24(r1)
    7c 00 00 26                           # mfcr r0
    91 21 00 28                           # stw r9, 0x28(r1)
    91 41 00 2c                           # stw r10, 0x2c(r1)
    90 01 00 08                           # stw r0, 8(r1)
    d8 21 00 30                           # stfd f1, 0x30(r1)
    d8 41 00 38                           # stfd f2, 0x38(r1)
    d8 61 00 40                           # stfd f3, 0x40(r1)
    d8 81 00 48                           # stfd f4, 0x48(r1)
    d8 a1 00 50                           # stfd f5, 0x50(r1)
    d8 c1 00 58                           # stfd f6, 0x58(r1)
    d8 e1 00 60                           # stfd f7, 0x60(r1)
    d9 01 00 68                           # stfd f8, 0x68(r1)
    38 c1 00 10                           # addi r6, r1, 0x10
    38 e1 01 38                           # addi r7, r1, 0x138
    38 00 ff ff                           # li r0, 0xffff
    90 07 00 00                           # stw r0, 0(r7)
    48/fc ?? ?? 01/03          fixup      # bl _dl_profile_fixup
    7c 69 03 a6                           # mtctr r3
    80 01 01 34                           # lwz r0, 0x134(r1)
    81 41 00 2c                           # lwz r10, 0x2c(r1)
    81 21 00 28                           # lwz r9, 0x28(r1)
    7c 08 03 a6                           # mtlr r0
    81 01 00 24                           # lwz r8, 0x24(r1)
    80 01 00 08                           # lwz r0, 8(r1)
    80 e1 00 20                           # lwz r7, 0x20(r1)
    80 c1 00 1c                           # lwz r6, 0x1c(r1)
    7c 0f f1 20                           # mtcrf 0xff, r0
    80 a1 00 18                           # lwz r5, 0x18(r1)
    80 81 00 14                           # lwz r4, 0x14(r1)
    80 61 00 10                           # lwz r3, 0x10(r1)
    80 01 00 0c                           # lwz r0, 0xc(r1)
    c8 21 00 30                           # lfd f1, 0x30(r1)
    c8 41 00 38                           # lfd f2, 0x38(r1)
    c8 61 00 40                           # lfd f3, 0x40(r1)
    c8 81 00 48                           # lfd f4, 0x48(r1)
    c8 a1 00 50                           # lfd f5, 0x50(r1)
    c8 c1 00 58                           # lfd f6, 0x58(r1)
    c8 e1 00 60                           # lfd f7, 0x60(r1)
    c9 01 00 68                           # lfd f8, 0x68(r1)
    38 21 01 40                           # addi r1, r1, 0x140
    4e 80 04 20                exit jump  # bctr
