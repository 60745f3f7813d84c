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
