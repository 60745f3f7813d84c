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

pattern sh4-glibc2.31-profile
arch    sh4
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-
source  Debian libc6-sh4-cross 2.31-9cross4
    c6 2f                                 # mov.l r12,@-r15
    62 4f                                 # sts.l fpscr,@-r15
    08 ec                                 # mov 8,r12
    c9 6c                                 # swap.w r12,r12
    6a 4c                                 # lds r12,fpscr
    bb ff                                 # fmov fr11,@-r15
    ab ff                                 # fmov fr10,@-r15
    9b ff                                 # fmov fr9,@-r15
    8b ff                                 # fmov fr8,@-r15
    7b ff                                 # fmov fr7,@-r15
    6b ff                                 # fmov fr6,@-r15
    5b ff                                 # fmov fr5,@-r15
    4b ff                                 # fmov fr4,@-r15
    76 2f                                 # mov.l r7,@-r15
    66 2f                                 # mov.l r6,@-r15
    56 2f                                 # mov.l r5,@-r15
    46 2f                                 # mov.l r4,@-r15
    36 2f                                 # mov.l r3,@-r15
    26 2f                                 # mov.l r2,@-r15
    12 4f                                 # sts.l macl,@-r15
    02 4f                                 # sts.l mach,@-r15
    29 03                                 # movt r3
    36 2f                                 # mov.l r3,@-r15
    22 4f                                 # sts.l pr,@-r15
    08 20                                 # tst r0,r0
    00 89                                 # bt .+0x4
    03 62                                 # mov r0,r2
    03 64                                 # mov r0,r4
    23 65                                 # mov r2,r5
    2a 07                                 # sts pr,r7
    e8 7f                                 # add -24,r15
    28 e0                                 # mov 40,r0
    fc 30                                 # add r15,r0
    02 2f                                 # mov.l r0,@r15
    ff e0                                 # mov -1,r0
    02 1f                                 # mov.l r0,@(8,r15)
    08 e0                                 # mov 8,r0
    fc 30                                 # add r15,r0
    01 1f                                 # mov.l r0,@(4,r15)
    53 1f                                 # mov.l r5,@(12,r15)
    14 1f                                 # mov.l r1,@(16,r15)
    10 dc                                 # mov.l DATA,r12
    0f c7                                 # mova DATA,r0
    0c 3c                                 # add r0,r12
    0f d0                                 # mov.l DATA,r0
    cc 30                                 # add r12,r0
    0b 40                      fixup      # jsr @r0
    13 66                                 # mov r1,r6
    f2 51                                 # mov.l @(8,r15),r1
    11 41                                 # cmp/pz r1
    1a 89                                 # bt .+0x38
    18 7f                                 # add 24,r15
    26 4f                                 # lds.l @r15+,pr
    f6 63                                 # mov.l @r15+,r3
    20 43                                 # shal r3
    06 4f                                 # lds.l @r15+,mach
    16 4f                                 # lds.l @r15+,macl
    f6 62                                 # mov.l @r15+,r2
    f6 63                                 # mov.l @r15+,r3
    f6 64                                 # mov.l @r15+,r4
    f6 65                                 # mov.l @r15+,r5
    f6 66                                 # mov.l @r15+,r6
    f6 67                                 # mov.l @r15+,r7
    f9 f4                                 # fmov @r15+,fr4
    f9 f5                                 # fmov @r15+,fr5
    f9 f6                                 # fmov @r15+,fr6
    f9 f7                                 # fmov @r15+,fr7
    f9 f8                                 # fmov @r15+,fr8
    f9 f9                                 # fmov @r15+,fr9
    f9 fa                                 # fmov @r15+,fr10
    f9 fb                                 # fmov @r15+,fr11
    66 4f                                 # lds.l @r15+,fpscr
    2b 40                      exit jump  # jmp @r0
    f6 6c                                 # mov.l @r15+,r12
    ?? ??                                 # (data)
    ?? ??                                 # (data)
    ?? ??                                 # (data)
    ?? ??                                 # (data)
    68 e3                                 # mov 104,r3
    fc 33                                 # add r15,r3
    85 1f                                 # mov.l r8,@(20,r15)
    f3 68                                 # mov r15,r8
    18 3f                                 # sub r1,r15
    09 4f                                 # shlr2 r15
    08 4f                                 # shll2 r15
    f3 64                                 # mov r15,r4
    09 41                                 # shlr2 r1
    18 21                                 # tst r1,r1
    04 8d                                 # bt.s .+0xc
    10 41                                 # dt r1
    36 62                                 # mov.l @r3+,r2
    22 24                                 # mov.l r2,@r4
    fa af                                 # bra .-0x8
    04 74                                 # add 4,r4
    82 6c                                 # mov.l @r8,r12
    c6 62                                 # mov.l @r12+,r2
    c6 63                                 # mov.l @r12+,r3
    c6 64                                 # mov.l @r12+,r4
    c6 65                                 # mov.l @r12+,r5
    c6 66                                 # mov.l @r12+,r6
    c6 67                                 # mov.l @r12+,r7
    c9 f4                                 # fmov @r12+,fr4
    c9 f5                                 # fmov @r12+,fr5
    c9 f6                                 # fmov @r12+,fr6
    c9 f7                                 # fmov @r12+,fr7
    c9 f8                                 # fmov @r12+,fr8
    c9 f9                                 # fmov @r12+,fr9
    c9 fa                                 # fmov @r12+,fr10
    c9 fb                                 # fmov @r12+,fr11
    66 4c                                 # lds.l @r12+,fpscr
    0b 40                                 # jsr @r0
    09 00                                 # nop
    83 6f                                 # mov r8,r15
    f3 54                                 # mov.l @(12,r15),r4
    f4 55                                 # mov.l @(16,r15),r5
    f2 66                                 # mov.l @r15,r6
    10 e8                                 # mov 16,r8
    fc 38                                 # add r15,r8
    1b f8                                 # fmov fr1,@-r8
    0b f8                                 # fmov fr0,@-r8
    16 28                                 # mov.l r1,@-r8
    06 28                                 # mov.l r0,@-r8
    f5 58                                 # mov.l @(20,r15),r8
    11 dc                                 # mov.l DATA,r12
    10 c7                                 # mova DATA,r0
    0c 3c                                 # add r0,r12
    10 d0                                 # mov.l DATA,r0
    cc 30                                 # add r12,r0
    0b 40                                 # jsr @r0
    f3 67                                 # mov r15,r7
    f6 60                                 # mov.l @r15+,r0
    f6 61                                 # mov.l @r15+,r1
    f9 f0                                 # fmov @r15+,fr0
    f9 f1                                 # fmov @r15+,fr1
    08 7f                                 # add 8,r15
    26 4f                                 # lds.l @r15+,pr
    f6 63                                 # mov.l @r15+,r3
    20 43                                 # shal r3
    06 4f                                 # lds.l @r15+,mach
    16 4f                                 # lds.l @r15+,macl
    f6 62                                 # mov.l @r15+,r2
    f6 63                                 # mov.l @r15+,r3
    f6 64                                 # mov.l @r15+,r4
    f6 65                                 # mov.l @r15+,r5
    f6 66                                 # mov.l @r15+,r6
    f6 67                                 # mov.l @r15+,r7
    f9 f4                                 # fmov @r15+,fr4
    f9 f5                                 # fmov @r15+,fr5
    f9 f6                                 # fmov @r15+,fr6
    f9 f7                                 # fmov @r15+,fr7
    f9 f8                                 # fmov @r15+,fr8
    f9 f9                                 # fmov @r15+,fr9
    f9 fa                                 # fmov @r15+,fr10
    f9 fb                                 # fmov @r15+,fr11
    66 4f                                 # lds.l @r15+,fpscr
    0b 00                                 # rts
    f6 6c                                 # mov.l @r15+,r12
    09 00                                 # nop
    ?? ??                                 # (data)
    ?? ??                                 # (data)
    ?? ??                                 # (data)
    ?? ??                                 # (data)
