format 1

pattern sh4-glibc2.31
arch    sh4
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-sh4-cross 2.31-9cross4
    26 2f                                 # mov.l r2,@-r15
    36 2f                                 # mov.l r3,@-r15
    46 2f                                 # mov.l r4,@-r15
    56 2f                                 # mov.l r5,@-r15
    66 2f                                 # mov.l r6,@-r15
    76 2f                                 # mov.l r7,@-r15
    c6 2f                                 # mov.l r12,@-r15
    12 4f                                 # sts.l macl,@-r15
    02 4f                                 # sts.l mach,@-r15
    29 03                                 # movt r3
    36 2f                                 # mov.l r3,@-r15
    62 4f                                 # sts.l fpscr,@-r15
    08 e3                                 # mov
    39 63                                 # swap.w r3,r3
    6a 43                                 # lds r3,fpscr
    bb ff                                 # fmov fr11,@-r15
    ab ff                                 # fmov fr10,@-r15
    9b ff                                 # fmov fr9,@-r15
    8b ff                                 # fmov fr8,@-r15
    7b ff                                 # fmov fr7,@-r15
    6b ff                                 # fmov fr6,@-r15
    5b ff                                 # fmov fr5,@-r15
    4b ff                                 # fmov fr4,@-r15
    22 4f                                 # sts.l pr,@-r15
    08 20                                 # tst r0,r0
    00 89                                 # bt _dl_runtime_resolve+0x36
    03 62                                 # mov r0,r2
    03 64                                 # mov r0,r4
    23 65                                 # mov r2,r5
    0e d2                                 # mov.l 127f4
    0d c7                                 # mova 127f4
    0c 32                                 # add r0,r2
    0d d0                                 # mov.l 127f8
    2c 30                                 # add r2,r0
    0b 40                      fixup      # jsr @r0
    13 66                                 # mov r1,r6
    26 4f                                 # lds.l @r15+,pr
    f9 f4                                 # fmov @r15+,fr4
    f9 f5                                 # fmov @r15+,fr5
    f9 f6                                 # fmov @r15+,fr6
    f9 f7                                 # fmov @r15+,fr7
    f9 f8                                 # fmov @r15+,fr8
    f9 f9                                 # fmov @r15+,fr9
    f9 fa                                 # fmov @r15+,fr10
    f9 fb                                 # fmov @r15+,fr11
    66 4f                                 # lds.l @r15+,fpscr
    f6 63                                 # mov.l @r15+,r3
    20 43                                 # shal r3
    06 4f                                 # lds.l @r15+,mach
    16 4f                                 # lds.l @r15+,macl
    f6 6c                                 # mov.l @r15+,r12
    f6 67                                 # mov.l @r15+,r7
    f6 66                                 # mov.l @r15+,r6
    f6 65                                 # mov.l @r15+,r5
    f6 64                                 # mov.l @r15+,r4
    f6 63                                 # mov.l @r15+,r3
    2b 40                      exit jump  # jmp @r0
    f6 62                                 # mov.l @r15+,r2
    ?? ?? ?? ??                           # (data)
    ?? ?? ?? ??                           # (data)
