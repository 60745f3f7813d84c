format 1

pattern m68k-glibc2.31
arch    m68k
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-m68k-cross 2.31-9cross4
    2f 08                                 # move.l a0, -(a7)
    2f 09                                 # move.l a1, -(a7)
    61 ff ?? ?? ?? ??          fixup      # bsr.l _dl_fixup
    22 5f                                 # movea.l (a7)+, a1
    20 5f                                 # movea.l (a7)+, a0
    50 8f                                 # addq.l #$8, a7
    4e f0 09 90                exit jump  # jmp (d0.l)

pattern m68k-glibc2.31-profile
arch    m68k
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-
source  Debian libc6-m68k-cross 2.31-9cross4
    48 6f 00 08                           # pea %sp@(8)
    2f 09                                 # movel %a1,%sp@-
    2f 08                                 # movel %a0,%sp@-
    48 78 ff ff                           # pea ffffffff
    48 57                                 # pea %sp@
    48 6f 00 08                           # pea %sp@(8)
    2f 2f 00 20                           # movel %sp@(32),%sp@-
    2f 2f 00 20                           # movel %sp@(32),%sp@-
    2f 2f 00 20                           # movel %sp@(32),%sp@-
    51 8f                                 # subql 8,%sp
    61 ff ?? ?? ?? ??          fixup      # bsrl _dl_profile_fixup
    4f ef 00 1c                           # lea %sp@(28),%sp
    22 17                                 # movel %sp@,%d1
    6a 0e                                 # bpls .+0x10
    58 8f                                 # addql 4,%sp
    20 5f                                 # moveal %sp@+,%a0
    22 5f                                 # moveal %sp@+,%a1
    4f ef 00 0c                           # lea %sp@(12),%sp
    4e f0 09 90                exit jump  # jmp @(0,%d0:l)
    2e 8a                                 # movel %a2,%sp@
    24 4f                                 # moveal %sp,%a2
    20 4f                                 # moveal %sp,%a0
    43 ef 00 1c                           # lea %sp@(28),%a1
    56 81                                 # addql 3,%d1
    02 81 ff ff ff fd                     # andil -3,%d1
    91 c1                                 # subal %d1,%a0
    2e 48                                 # moveal %a0,%sp
    e4 89                                 # lsrl 2,%d1
    60 02                                 # bras .+0x4
    20 d9                                 # movel %a1@+,%a0@+
    51 c9 ff fc                           # dbf %d1,.-0x2
    20 6a 00 04                           # moveal %a2@(4),%a0
    22 6a 00 08                           # moveal %a2@(8),%a1
    4e b0 09 90                           # jsr @(0,%d0:l)
    2e 4a                                 # moveal %a2,%sp
    24 5f                                 # moveal %sp@+,%a2
    f2 27 68 00                           # fmovex %fp0,%sp@-
    2f 08                                 # movel %a0,%sp@-
    2f 01                                 # movel %d1,%sp@-
    2f 00                                 # movel %d0,%sp@-
    48 57                                 # pea %sp@
    48 6f 00 1c                           # pea %sp@(28)
    2f 2f 00 2c                           # movel %sp@(44),%sp@-
    2f 2f 00 2c                           # movel %sp@(44),%sp@-
    61 ff ?? ?? ?? ??                     # bsrl _dl_audit_pltexit
    4f ef 00 10                           # lea %sp@(16),%sp
    20 1f                                 # movel %sp@+,%d0
    22 1f                                 # movel %sp@+,%d1
    20 5f                                 # moveal %sp@+,%a0
    f2 1f 48 00                           # fmovex %sp@+,%fp0
    4f ef 00 14                           # lea %sp@(20),%sp
    4e 75                                 # rts
