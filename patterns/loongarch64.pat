format 1

pattern loongarch64-glibc2.36
arch    loongarch64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.36-2.37
source  Debian glibc-source 2.36, assembled
    63 c0 fd 02                           # addi.d $sp, $sp, -144
    61 20 c1 29                           # st.d $ra, $sp, 72
    64 20 c0 29                           # st.d $a0, $sp, 8
    65 40 c0 29                           # st.d $a1, $sp, 16
    66 60 c0 29                           # st.d $a2, $sp, 24
    67 80 c0 29                           # st.d $a3, $sp, 32
    68 a0 c0 29                           # st.d $a4, $sp, 40
    69 c0 c0 29                           # st.d $a5, $sp, 48
    6a e0 c0 29                           # st.d $a6, $sp, 56
    6b 00 c1 29                           # st.d $a7, $sp, 64
    60 40 c1 2b                           # fst.d $fa0, $sp, 80
    61 60 c1 2b                           # fst.d $fa1, $sp, 88
    62 80 c1 2b                           # fst.d $fa2, $sp, 96
    63 a0 c1 2b                           # fst.d $fa3, $sp, 104
    64 c0 c1 2b                           # fst.d $fa4, $sp, 112
    65 e0 c1 2b                           # fst.d $fa5, $sp, 120
    66 00 c2 2b                           # fst.d $fa6, $sp, 128
    67 20 c2 2b                           # fst.d $fa7, $sp, 136
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $a2
    [c6 00/03 c0/c0 28]                   # ld.d $a2, $a2, unless relaxed
    [c6 00/03 c0/c0 02]                   # addi.d $a2, $a2, unless relaxed
    c1 00 00 4c                fixup      # jirl $ra, $a2, 0
    8d 00 15 00                           # move $t1, $a0
    61 20 c1 28                           # ld.d $ra, $sp, 72
    64 20 c0 28                           # ld.d $a0, $sp, 8
    65 40 c0 28                           # ld.d $a1, $sp, 16
    66 60 c0 28                           # ld.d $a2, $sp, 24
    67 80 c0 28                           # ld.d $a3, $sp, 32
    68 a0 c0 28                           # ld.d $a4, $sp, 40
    69 c0 c0 28                           # ld.d $a5, $sp, 48
    6a e0 c0 28                           # ld.d $a6, $sp, 56
    6b 00 c1 28                           # ld.d $a7, $sp, 64
    60 40 81 2b                           # fld.d $fa0, $sp, 80
    61 60 81 2b                           # fld.d $fa1, $sp, 88
    62 80 81 2b                           # fld.d $fa2, $sp, 96
    63 a0 81 2b                           # fld.d $fa3, $sp, 104
    64 c0 81 2b                           # fld.d $fa4, $sp, 112
    65 e0 81 2b                           # fld.d $fa5, $sp, 120
    66 00 82 2b                           # fld.d $fa6, $sp, 128
    67 20 82 2b                           # fld.d $fa7, $sp, 136
    63 40 c2 02                           # addi.d $sp, $sp, 144
    a0 01 00 4c                exit jump  # jr $t1

pattern loongarch64-glibc2.38-lasx
arch    loongarch64
symbol  _dl_runtime_resolve_lasx
kind    resolve
glibc   2.38
source  Debian glibc-source 2.41, assembled with 2.38's frame layout
    63 c0 f9 02                           # addi.d $sp, $sp, -400
    61 00 c0 29                           # st.d $ra, $sp, 0
    64 20 c0 29                           # st.d $a0, $sp, 8
    65 40 c0 29                           # st.d $a1, $sp, 16
    66 60 c0 29                           # st.d $a2, $sp, 24
    67 80 c0 29                           # st.d $a3, $sp, 32
    68 a0 c0 29                           # st.d $a4, $sp, 40
    69 c0 c0 29                           # st.d $a5, $sp, 48
    6a e0 c0 29                           # st.d $a6, $sp, 56
    6b 00 c1 29                           # st.d $a7, $sp, 64
    60 20 c2 2c                           # xvst $xr0, $sp, 136
    61 a0 c2 2c                           # xvst $xr1, $sp, 168
    62 20 c3 2c                           # xvst $xr2, $sp, 200
    63 a0 c3 2c                           # xvst $xr3, $sp, 232
    64 20 c4 2c                           # xvst $xr4, $sp, 264
    65 a0 c4 2c                           # xvst $xr5, $sp, 296
    66 20 c5 2c                           # xvst $xr6, $sp, 328
    67 a0 c5 2c                           # xvst $xr7, $sp, 360
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $a2
    [c6 00/03 c0/c0 28]                   # ld.d $a2, $a2, unless relaxed
    [c6 00/03 c0/c0 02]                   # addi.d $a2, $a2, unless relaxed
    c1 00 00 4c                fixup      # jirl $ra, $a2, 0
    8d 00 15 00                           # move $t1, $a0
    61 00 c0 28                           # ld.d $ra, $sp, 0
    64 20 c0 28                           # ld.d $a0, $sp, 8
    65 40 c0 28                           # ld.d $a1, $sp, 16
    66 60 c0 28                           # ld.d $a2, $sp, 24
    67 80 c0 28                           # ld.d $a3, $sp, 32
    68 a0 c0 28                           # ld.d $a4, $sp, 40
    69 c0 c0 28                           # ld.d $a5, $sp, 48
    6a e0 c0 28                           # ld.d $a6, $sp, 56
    6b 00 c1 28                           # ld.d $a7, $sp, 64
    60 20 82 2c                           # xvld $xr0, $sp, 136
    61 a0 82 2c                           # xvld $xr1, $sp, 168
    62 20 83 2c                           # xvld $xr2, $sp, 200
    63 a0 83 2c                           # xvld $xr3, $sp, 232
    64 20 84 2c                           # xvld $xr4, $sp, 264
    65 a0 84 2c                           # xvld $xr5, $sp, 296
    66 20 85 2c                           # xvld $xr6, $sp, 328
    67 a0 85 2c                           # xvld $xr7, $sp, 360
    63 40 c6 02                           # addi.d $sp, $sp, 400
    a0 01 00 4c                exit jump  # jr $t1

pattern loongarch64-glibc2.38-lsx
arch    loongarch64
symbol  _dl_runtime_resolve_lsx
kind    resolve
glibc   2.38
source  Debian glibc-source 2.41, assembled with 2.38's frame layout
    63 c0 fb 02                           # addi.d $sp, $sp, -272
    61 00 c0 29                           # st.d $ra, $sp, 0
    64 20 c0 29                           # st.d $a0, $sp, 8
    65 40 c0 29                           # st.d $a1, $sp, 16
    66 60 c0 29                           # st.d $a2, $sp, 24
    67 80 c0 29                           # st.d $a3, $sp, 32
    68 a0 c0 29                           # st.d $a4, $sp, 40
    69 c0 c0 29                           # st.d $a5, $sp, 48
    6a e0 c0 29                           # st.d $a6, $sp, 56
    6b 00 c1 29                           # st.d $a7, $sp, 64
    60 20 42 2c                           # vst $vr0, $sp, 136
    61 60 42 2c                           # vst $vr1, $sp, 152
    62 a0 42 2c                           # vst $vr2, $sp, 168
    63 e0 42 2c                           # vst $vr3, $sp, 184
    64 20 43 2c                           # vst $vr4, $sp, 200
    65 60 43 2c                           # vst $vr5, $sp, 216
    66 a0 43 2c                           # vst $vr6, $sp, 232
    67 e0 43 2c                           # vst $vr7, $sp, 248
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $a2
    [c6 00/03 c0/c0 28]                   # ld.d $a2, $a2, unless relaxed
    [c6 00/03 c0/c0 02]                   # addi.d $a2, $a2, unless relaxed
    c1 00 00 4c                fixup      # jirl $ra, $a2, 0
    8d 00 15 00                           # move $t1, $a0
    61 00 c0 28                           # ld.d $ra, $sp, 0
    64 20 c0 28                           # ld.d $a0, $sp, 8
    65 40 c0 28                           # ld.d $a1, $sp, 16
    66 60 c0 28                           # ld.d $a2, $sp, 24
    67 80 c0 28                           # ld.d $a3, $sp, 32
    68 a0 c0 28                           # ld.d $a4, $sp, 40
    69 c0 c0 28                           # ld.d $a5, $sp, 48
    6a e0 c0 28                           # ld.d $a6, $sp, 56
    6b 00 c1 28                           # ld.d $a7, $sp, 64
    60 20 02 2c                           # vld $vr0, $sp, 136
    61 60 02 2c                           # vld $vr1, $sp, 152
    62 a0 02 2c                           # vld $vr2, $sp, 168
    63 e0 02 2c                           # vld $vr3, $sp, 184
    64 20 03 2c                           # vld $vr4, $sp, 200
    65 60 03 2c                           # vld $vr5, $sp, 216
    66 a0 03 2c                           # vld $vr6, $sp, 232
    67 e0 03 2c                           # vld $vr7, $sp, 248
    63 40 c4 02                           # addi.d $sp, $sp, 272
    a0 01 00 4c                exit jump  # jr $t1

pattern loongarch64-glibc2.41-lasx
arch    loongarch64
symbol  _dl_runtime_resolve_lasx
kind    resolve
glibc   2.39-
source  Debian libc6-loong64-cross 2.41-11cross1
    63 c0 fa 02                           # addi.d $sp, $sp, -336
    61 00 c0 29                           # st.d $ra, $sp, 0
    64 20 c0 29                           # st.d $a0, $sp, 8
    65 40 c0 29                           # st.d $a1, $sp, 16
    66 60 c0 29                           # st.d $a2, $sp, 24
    67 80 c0 29                           # st.d $a3, $sp, 32
    68 a0 c0 29                           # st.d $a4, $sp, 40
    69 c0 c0 29                           # st.d $a5, $sp, 48
    6a e0 c0 29                           # st.d $a6, $sp, 56
    6b 00 c1 29                           # st.d $a7, $sp, 64
    60 20 c1 2c                           # xvst $xr0, $sp, 72
    61 a0 c1 2c                           # xvst $xr1, $sp, 104
    62 20 c2 2c                           # xvst $xr2, $sp, 136
    63 a0 c2 2c                           # xvst $xr3, $sp, 168
    64 20 c3 2c                           # xvst $xr4, $sp, 200
    65 a0 c3 2c                           # xvst $xr5, $sp, 232
    66 20 c4 2c                           # xvst $xr6, $sp, 264
    67 a0 c4 2c                           # xvst $xr7, $sp, 296
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $a2
    [c6 00/03 c0/c0 28]                   # ld.d $a2, $a2, unless relaxed
    [c6 00/03 c0/c0 02]                   # addi.d $a2, $a2, unless relaxed
    c1 00 00 4c                fixup      # jirl $ra, $a2, 0
    8d 00 15 00                           # move $t1, $a0
    61 00 c0 28                           # ld.d $ra, $sp, 0
    64 20 c0 28                           # ld.d $a0, $sp, 8
    65 40 c0 28                           # ld.d $a1, $sp, 16
    66 60 c0 28                           # ld.d $a2, $sp, 24
    67 80 c0 28                           # ld.d $a3, $sp, 32
    68 a0 c0 28                           # ld.d $a4, $sp, 40
    69 c0 c0 28                           # ld.d $a5, $sp, 48
    6a e0 c0 28                           # ld.d $a6, $sp, 56
    6b 00 c1 28                           # ld.d $a7, $sp, 64
    60 20 81 2c                           # xvld $xr0, $sp, 72
    61 a0 81 2c                           # xvld $xr1, $sp, 104
    62 20 82 2c                           # xvld $xr2, $sp, 136
    63 a0 82 2c                           # xvld $xr3, $sp, 168
    64 20 83 2c                           # xvld $xr4, $sp, 200
    65 a0 83 2c                           # xvld $xr5, $sp, 232
    66 20 84 2c                           # xvld $xr6, $sp, 264
    67 a0 84 2c                           # xvld $xr7, $sp, 296
    63 40 c5 02                           # addi.d $sp, $sp, 336
    a0 01 00 4c                exit jump  # jr $t1

pattern loongarch64-glibc2.41-lsx
arch    loongarch64
symbol  _dl_runtime_resolve_lsx
kind    resolve
glibc   2.39-
source  Debian libc6-loong64-cross 2.41-11cross1
    63 c0 fc 02                           # addi.d $sp, $sp, -208
    61 00 c0 29                           # st.d $ra, $sp, 0
    64 20 c0 29                           # st.d $a0, $sp, 8
    65 40 c0 29                           # st.d $a1, $sp, 16
    66 60 c0 29                           # st.d $a2, $sp, 24
    67 80 c0 29                           # st.d $a3, $sp, 32
    68 a0 c0 29                           # st.d $a4, $sp, 40
    69 c0 c0 29                           # st.d $a5, $sp, 48
    6a e0 c0 29                           # st.d $a6, $sp, 56
    6b 00 c1 29                           # st.d $a7, $sp, 64
    60 20 41 2c                           # vst $vr0, $sp, 72
    61 60 41 2c                           # vst $vr1, $sp, 88
    62 a0 41 2c                           # vst $vr2, $sp, 104
    63 e0 41 2c                           # vst $vr3, $sp, 120
    64 20 42 2c                           # vst $vr4, $sp, 136
    65 60 42 2c                           # vst $vr5, $sp, 152
    66 a0 42 2c                           # vst $vr6, $sp, 168
    67 e0 42 2c                           # vst $vr7, $sp, 184
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $a2
    [c6 00/03 c0/c0 28]                   # ld.d $a2, $a2, unless relaxed
    [c6 00/03 c0/c0 02]                   # addi.d $a2, $a2, unless relaxed
    c1 00 00 4c                fixup      # jirl $ra, $a2, 0
    8d 00 15 00                           # move $t1, $a0
    61 00 c0 28                           # ld.d $ra, $sp, 0
    64 20 c0 28                           # ld.d $a0, $sp, 8
    65 40 c0 28                           # ld.d $a1, $sp, 16
    66 60 c0 28                           # ld.d $a2, $sp, 24
    67 80 c0 28                           # ld.d $a3, $sp, 32
    68 a0 c0 28                           # ld.d $a4, $sp, 40
    69 c0 c0 28                           # ld.d $a5, $sp, 48
    6a e0 c0 28                           # ld.d $a6, $sp, 56
    6b 00 c1 28                           # ld.d $a7, $sp, 64
    60 20 01 2c                           # vld $vr0, $sp, 72
    61 60 01 2c                           # vld $vr1, $sp, 88
    62 a0 01 2c                           # vld $vr2, $sp, 104
    63 e0 01 2c                           # vld $vr3, $sp, 120
    64 20 02 2c                           # vld $vr4, $sp, 136
    65 60 02 2c                           # vld $vr5, $sp, 152
    66 a0 02 2c                           # vld $vr6, $sp, 168
    67 e0 02 2c                           # vld $vr7, $sp, 184
    63 40 c3 02                           # addi.d $sp, $sp, 208
    a0 01 00 4c                exit jump  # jr $t1

pattern loongarch64-glibc2.41
arch    loongarch64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.38-
source  Debian libc6-loong64-cross 2.41-11cross1
    63 c0 fd 02                           # addi.d $sp, $sp, -144
    61 00 c0 29                           # st.d $ra, $sp, 0
    64 20 c0 29                           # st.d $a0, $sp, 8
    65 40 c0 29                           # st.d $a1, $sp, 16
    66 60 c0 29                           # st.d $a2, $sp, 24
    67 80 c0 29                           # st.d $a3, $sp, 32
    68 a0 c0 29                           # st.d $a4, $sp, 40
    69 c0 c0 29                           # st.d $a5, $sp, 48
    6a e0 c0 29                           # st.d $a6, $sp, 56
    6b 00 c1 29                           # st.d $a7, $sp, 64
    60 20 c1 2b                           # fst.d $fa0, $sp, 72
    61 40 c1 2b                           # fst.d $fa1, $sp, 80
    62 60 c1 2b                           # fst.d $fa2, $sp, 88
    63 80 c1 2b                           # fst.d $fa3, $sp, 96
    64 a0 c1 2b                           # fst.d $fa4, $sp, 104
    65 c0 c1 2b                           # fst.d $fa5, $sp, 112
    66 e0 c1 2b                           # fst.d $fa6, $sp, 120
    67 00 c2 2b                           # fst.d $fa7, $sp, 128
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $a2
    [c6 00/03 c0/c0 28]                   # ld.d $a2, $a2, unless relaxed
    [c6 00/03 c0/c0 02]                   # addi.d $a2, $a2, unless relaxed
    c1 00 00 4c                fixup      # jirl $ra, $a2, 0
    8d 00 15 00                           # move $t1, $a0
    61 00 c0 28                           # ld.d $ra, $sp, 0
    64 20 c0 28                           # ld.d $a0, $sp, 8
    65 40 c0 28                           # ld.d $a1, $sp, 16
    66 60 c0 28                           # ld.d $a2, $sp, 24
    67 80 c0 28                           # ld.d $a3, $sp, 32
    68 a0 c0 28                           # ld.d $a4, $sp, 40
    69 c0 c0 28                           # ld.d $a5, $sp, 48
    6a e0 c0 28                           # ld.d $a6, $sp, 56
    6b 00 c1 28                           # ld.d $a7, $sp, 64
    60 20 81 2b                           # fld.d $fa0, $sp, 72
    61 40 81 2b                           # fld.d $fa1, $sp, 80
    62 60 81 2b                           # fld.d $fa2, $sp, 88
    63 80 81 2b                           # fld.d $fa3, $sp, 96
    64 a0 81 2b                           # fld.d $fa4, $sp, 104
    65 c0 81 2b                           # fld.d $fa5, $sp, 112
    66 e0 81 2b                           # fld.d $fa6, $sp, 120
    67 00 82 2b                           # fld.d $fa7, $sp, 128
    63 40 c2 02                           # addi.d $sp, $sp, 144
    a0 01 00 4c                exit jump  # jr $t1

pattern loongarch64-glibc2.41-soft
arch    loongarch64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.38-
source  Debian glibc-source 2.41, assembled for soft float
    63 c0 fe 02                           # addi.d $sp, $sp, -80
    61 00 c0 29                           # st.d $ra, $sp, 0
    64 20 c0 29                           # st.d $a0, $sp, 8
    65 40 c0 29                           # st.d $a1, $sp, 16
    66 60 c0 29                           # st.d $a2, $sp, 24
    67 80 c0 29                           # st.d $a3, $sp, 32
    68 a0 c0 29                           # st.d $a4, $sp, 40
    69 c0 c0 29                           # st.d $a5, $sp, 48
    6a e0 c0 29                           # st.d $a6, $sp, 56
    6b 00 c1 29                           # st.d $a7, $sp, 64
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $a2
    [c6 00/03 c0/c0 28]                   # ld.d $a2, $a2, unless relaxed
    [c6 00/03 c0/c0 02]                   # addi.d $a2, $a2, unless relaxed
    c1 00 00 4c                fixup      # jirl $ra, $a2, 0
    8d 00 15 00                           # move $t1, $a0
    61 00 c0 28                           # ld.d $ra, $sp, 0
    64 20 c0 28                           # ld.d $a0, $sp, 8
    65 40 c0 28                           # ld.d $a1, $sp, 16
    66 60 c0 28                           # ld.d $a2, $sp, 24
    67 80 c0 28                           # ld.d $a3, $sp, 32
    68 a0 c0 28                           # ld.d $a4, $sp, 40
    69 c0 c0 28                           # ld.d $a5, $sp, 48
    6a e0 c0 28                           # ld.d $a6, $sp, 56
    6b 00 c1 28                           # ld.d $a7, $sp, 64
    63 40 c1 02                           # addi.d $sp, $sp, 80
    a0 01 00 4c                exit jump  # jr $t1

pattern loongarch64-glibc2.41-profile-lasx
arch    loongarch64
symbol  _dl_runtime_profile_lasx
kind    profile
glibc   2.41-
source  Debian libc6-loong64-cross 2.41-11cross1
    63 80 f7 02                           # addi.d $sp, $sp, -544
    61 00 c0 29                           # st.d $ra, $sp, 0
    76 20 c0 29                           # st.d $fp, $sp, 8
    76 00 15 00                           # move $fp, $sp
    c4 42 c3 29                           # st.d $a0, $fp, 208
    c5 62 c3 29                           # st.d $a1, $fp, 216
    c6 82 c3 29                           # st.d $a2, $fp, 224
    c7 a2 c3 29                           # st.d $a3, $fp, 232
    c8 c2 c3 29                           # st.d $a4, $fp, 240
    c9 e2 c3 29                           # st.d $a5, $fp, 248
    ca 02 c4 29                           # st.d $a6, $fp, 256
    cb 22 c4 29                           # st.d $a7, $fp, 264
    c0 42 c4 2c                           # xvst $xr0, $fp, 272
    c1 c2 c4 2c                           # xvst $xr1, $fp, 304
    c2 42 c5 2c                           # xvst $xr2, $fp, 336
    c3 c2 c5 2c                           # xvst $xr3, $fp, 368
    c4 42 c6 2c                           # xvst $xr4, $fp, 400
    c5 c2 c6 2c                           # xvst $xr5, $fp, 432
    c6 42 c7 2c                           # xvst $xr6, $fp, 464
    c7 c2 c7 2c                           # xvst $xr7, $fp, 496
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    26 00 15 00                           # move $a2, $ra
    c7 42 c3 02                           # addi.d $a3, $fp, 208
    c8 c2 c1 02                           # addi.d $a4, $fp, 112
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    0e/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t2
    [ce 01/03 c0/c0 28]                   # ld.d $t2, $t2, unless relaxed
    [ce 01/03 c0/c0 02]                   # addi.d $t2, $t2, unless relaxed
    c1 01 00 4c                fixup      # jirl $ra, $t2, 0
    cf c2 c1 28                           # ld.d $t3, $fp, 112
    e0 59 00 64                           # bgez $t3, 88
    90 00 15 00                           # move $t4, $a0
    c4 42 c3 28                           # ld.d $a0, $fp, 208
    c5 62 c3 28                           # ld.d $a1, $fp, 216
    c6 82 c3 28                           # ld.d $a2, $fp, 224
    c7 a2 c3 28                           # ld.d $a3, $fp, 232
    c8 c2 c3 28                           # ld.d $a4, $fp, 240
    c9 e2 c3 28                           # ld.d $a5, $fp, 248
    ca 02 c4 28                           # ld.d $a6, $fp, 256
    cb 22 c4 28                           # ld.d $a7, $fp, 264
    c0 42 84 2c                           # xvld $xr0, $fp, 272
    c1 c2 84 2c                           # xvld $xr1, $fp, 304
    c2 42 85 2c                           # xvld $xr2, $fp, 336
    c3 c2 85 2c                           # xvld $xr3, $fp, 368
    c4 42 86 2c                           # xvld $xr4, $fp, 400
    c5 c2 86 2c                           # xvld $xr5, $fp, 432
    c6 42 87 2c                           # xvld $xr6, $fp, 464
    c7 c2 87 2c                           # xvld $xr7, $fp, 496
    c1 02 c0 28                           # ld.d $ra, $fp, 0
    d6 22 c0 28                           # ld.d $fp, $fp, 8
    63 80 c8 02                           # addi.d $sp, $sp, 544
    00 02 00 4c                exit jump  # jr $t4
    c3 be 11 00                           # sub.d $sp, $fp, $t3
    03 00 83 00                           # bstrins.d $sp, $zero, 0x3, 0x0
    c4 42 c0 29                           # st.d $a0, $fp, 16
    64 00 15 00                           # move $a0, $sp
    c5 82 c8 02                           # addi.d $a1, $fp, 544
    e6 01 15 00                           # move $a2, $t3
    11/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t5
    [31 02/03 c0/c0 28]                   # ld.d $t5, $t5, unless relaxed
    [31 02/03 c0/c0 02]                   # addi.d $t5, $t5, unless relaxed
    21 02 00 4c                           # jirl $ra, $t5, 0
    d2 42 c0 28                           # ld.d $t6, $fp, 16
    c4 42 c3 28                           # ld.d $a0, $fp, 208
    c5 62 c3 28                           # ld.d $a1, $fp, 216
    c6 82 c3 28                           # ld.d $a2, $fp, 224
    c7 a2 c3 28                           # ld.d $a3, $fp, 232
    c8 c2 c3 28                           # ld.d $a4, $fp, 240
    c9 e2 c3 28                           # ld.d $a5, $fp, 248
    ca 02 c4 28                           # ld.d $a6, $fp, 256
    cb 22 c4 28                           # ld.d $a7, $fp, 264
    c0 42 84 2c                           # xvld $xr0, $fp, 272
    c1 c2 84 2c                           # xvld $xr1, $fp, 304
    c2 42 85 2c                           # xvld $xr2, $fp, 336
    c3 c2 85 2c                           # xvld $xr3, $fp, 368
    c4 42 86 2c                           # xvld $xr4, $fp, 400
    c5 c2 86 2c                           # xvld $xr5, $fp, 432
    c6 42 87 2c                           # xvld $xr6, $fp, 464
    c7 c2 87 2c                           # xvld $xr7, $fp, 496
    41 02 00 4c                           # jirl $ra, $t6, 0
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    c0 a2 c0 2c                           # xvst $xr0, $fp, 40
    c1 22 c1 2c                           # xvst $xr1, $fp, 72
    c4 62 c0 28                           # ld.d $a0, $fp, 24
    c5 82 c0 28                           # ld.d $a1, $fp, 32
    c6 42 c3 02                           # addi.d $a2, $fp, 208
    c7 02 c2 02                           # addi.d $a3, $fp, 128
    13/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t7
    [73 02/03 c0/c0 28]                   # ld.d $t7, $t7, unless relaxed
    [73 02/03 c0/c0 02]                   # addi.d $t7, $t7, unless relaxed
    61 02 00 4c                           # jirl $ra, $t7, 0
    c4 02 c2 28                           # ld.d $a0, $fp, 128
    c5 22 c2 28                           # ld.d $a1, $fp, 136
    c0 a2 80 2c                           # xvld $xr0, $fp, 40
    c1 22 81 2c                           # xvld $xr1, $fp, 72
    c1 42 c8 28                           # ld.d $ra, $fp, 528
    c3 02 15 00                           # move $sp, $fp
    63 80 c8 02                           # addi.d $sp, $sp, 544
    d6 22 c0 29                           # st.d $fp, $fp, 8
    20 00 00 4c                           # ret

pattern loongarch64-glibc2.41-profile-lsx
arch    loongarch64
symbol  _dl_runtime_profile_lsx
kind    profile
glibc   2.41-
source  Debian libc6-loong64-cross 2.41-11cross1
    63 80 f7 02                           # addi.d $sp, $sp, -544
    61 00 c0 29                           # st.d $ra, $sp, 0
    76 20 c0 29                           # st.d $fp, $sp, 8
    76 00 15 00                           # move $fp, $sp
    c4 42 c3 29                           # st.d $a0, $fp, 208
    c5 62 c3 29                           # st.d $a1, $fp, 216
    c6 82 c3 29                           # st.d $a2, $fp, 224
    c7 a2 c3 29                           # st.d $a3, $fp, 232
    c8 c2 c3 29                           # st.d $a4, $fp, 240
    c9 e2 c3 29                           # st.d $a5, $fp, 248
    ca 02 c4 29                           # st.d $a6, $fp, 256
    cb 22 c4 29                           # st.d $a7, $fp, 264
    c0 42 44 2c                           # vst $vr0, $fp, 272
    c1 82 44 2c                           # vst $vr1, $fp, 288
    c2 c2 44 2c                           # vst $vr2, $fp, 304
    c3 02 45 2c                           # vst $vr3, $fp, 320
    c4 42 45 2c                           # vst $vr4, $fp, 336
    c5 82 45 2c                           # vst $vr5, $fp, 352
    c6 c2 45 2c                           # vst $vr6, $fp, 368
    c7 02 46 2c                           # vst $vr7, $fp, 384
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    26 00 15 00                           # move $a2, $ra
    c7 42 c3 02                           # addi.d $a3, $fp, 208
    c8 c2 c1 02                           # addi.d $a4, $fp, 112
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    0e/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t2
    [ce 01/03 c0/c0 28]                   # ld.d $t2, $t2, unless relaxed
    [ce 01/03 c0/c0 02]                   # addi.d $t2, $t2, unless relaxed
    c1 01 00 4c                fixup      # jirl $ra, $t2, 0
    cf c2 c1 28                           # ld.d $t3, $fp, 112
    e0 59 00 64                           # bgez $t3, 88
    90 00 15 00                           # move $t4, $a0
    c4 42 c3 28                           # ld.d $a0, $fp, 208
    c5 62 c3 28                           # ld.d $a1, $fp, 216
    c6 82 c3 28                           # ld.d $a2, $fp, 224
    c7 a2 c3 28                           # ld.d $a3, $fp, 232
    c8 c2 c3 28                           # ld.d $a4, $fp, 240
    c9 e2 c3 28                           # ld.d $a5, $fp, 248
    ca 02 c4 28                           # ld.d $a6, $fp, 256
    cb 22 c4 28                           # ld.d $a7, $fp, 264
    c0 42 04 2c                           # vld $vr0, $fp, 272
    c1 82 04 2c                           # vld $vr1, $fp, 288
    c2 c2 04 2c                           # vld $vr2, $fp, 304
    c3 02 05 2c                           # vld $vr3, $fp, 320
    c4 42 05 2c                           # vld $vr4, $fp, 336
    c5 82 05 2c                           # vld $vr5, $fp, 352
    c6 c2 05 2c                           # vld $vr6, $fp, 368
    c7 02 06 2c                           # vld $vr7, $fp, 384
    c1 02 c0 28                           # ld.d $ra, $fp, 0
    d6 22 c0 28                           # ld.d $fp, $fp, 8
    63 80 c8 02                           # addi.d $sp, $sp, 544
    00 02 00 4c                exit jump  # jr $t4
    c3 be 11 00                           # sub.d $sp, $fp, $t3
    03 00 83 00                           # bstrins.d $sp, $zero, 0x3, 0x0
    c4 42 c0 29                           # st.d $a0, $fp, 16
    64 00 15 00                           # move $a0, $sp
    c5 82 c8 02                           # addi.d $a1, $fp, 544
    e6 01 15 00                           # move $a2, $t3
    11/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t5
    [31 02/03 c0/c0 28]                   # ld.d $t5, $t5, unless relaxed
    [31 02/03 c0/c0 02]                   # addi.d $t5, $t5, unless relaxed
    21 02 00 4c                           # jirl $ra, $t5, 0
    d2 42 c0 28                           # ld.d $t6, $fp, 16
    c4 42 c3 28                           # ld.d $a0, $fp, 208
    c5 62 c3 28                           # ld.d $a1, $fp, 216
    c6 82 c3 28                           # ld.d $a2, $fp, 224
    c7 a2 c3 28                           # ld.d $a3, $fp, 232
    c8 c2 c3 28                           # ld.d $a4, $fp, 240
    c9 e2 c3 28                           # ld.d $a5, $fp, 248
    ca 02 c4 28                           # ld.d $a6, $fp, 256
    cb 22 c4 28                           # ld.d $a7, $fp, 264
    c0 42 04 2c                           # vld $vr0, $fp, 272
    c1 82 04 2c                           # vld $vr1, $fp, 288
    c2 c2 04 2c                           # vld $vr2, $fp, 304
    c3 02 05 2c                           # vld $vr3, $fp, 320
    c4 42 05 2c                           # vld $vr4, $fp, 336
    c5 82 05 2c                           # vld $vr5, $fp, 352
    c6 c2 05 2c                           # vld $vr6, $fp, 368
    c7 02 06 2c                           # vld $vr7, $fp, 384
    41 02 00 4c                           # jirl $ra, $t6, 0
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    c0 a2 40 2c                           # vst $vr0, $fp, 40
    c1 e2 40 2c                           # vst $vr1, $fp, 56
    c4 62 c0 28                           # ld.d $a0, $fp, 24
    c5 82 c0 28                           # ld.d $a1, $fp, 32
    c6 42 c3 02                           # addi.d $a2, $fp, 208
    c7 02 c2 02                           # addi.d $a3, $fp, 128
    13/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t7
    [73 02/03 c0/c0 28]                   # ld.d $t7, $t7, unless relaxed
    [73 02/03 c0/c0 02]                   # addi.d $t7, $t7, unless relaxed
    61 02 00 4c                           # jirl $ra, $t7, 0
    c4 02 c2 28                           # ld.d $a0, $fp, 128
    c5 22 c2 28                           # ld.d $a1, $fp, 136
    c0 a2 00 2c                           # vld $vr0, $fp, 40
    c1 e2 00 2c                           # vld $vr1, $fp, 56
    c1 42 c8 28                           # ld.d $ra, $fp, 528
    c3 02 15 00                           # move $sp, $fp
    63 80 c8 02                           # addi.d $sp, $sp, 544
    d6 22 c0 29                           # st.d $fp, $fp, 8
    20 00 00 4c                           # ret

pattern loongarch64-glibc2.41-profile
arch    loongarch64
symbol  _dl_runtime_profile
kind    profile
glibc   2.41-
source  Debian libc6-loong64-cross 2.41-11cross1
    63 80 f7 02                           # addi.d $sp, $sp, -544
    61 00 c0 29                           # st.d $ra, $sp, 0
    76 20 c0 29                           # st.d $fp, $sp, 8
    76 00 15 00                           # move $fp, $sp
    c4 42 c3 29                           # st.d $a0, $fp, 208
    c5 62 c3 29                           # st.d $a1, $fp, 216
    c6 82 c3 29                           # st.d $a2, $fp, 224
    c7 a2 c3 29                           # st.d $a3, $fp, 232
    c8 c2 c3 29                           # st.d $a4, $fp, 240
    c9 e2 c3 29                           # st.d $a5, $fp, 248
    ca 02 c4 29                           # st.d $a6, $fp, 256
    cb 22 c4 29                           # st.d $a7, $fp, 264
    c0 42 c4 2b                           # fst.d $fa0, $fp, 272
    c1 62 c4 2b                           # fst.d $fa1, $fp, 280
    c2 82 c4 2b                           # fst.d $fa2, $fp, 288
    c3 a2 c4 2b                           # fst.d $fa3, $fp, 296
    c4 c2 c4 2b                           # fst.d $fa4, $fp, 304
    c5 e2 c4 2b                           # fst.d $fa5, $fp, 312
    c6 02 c5 2b                           # fst.d $fa6, $fp, 320
    c7 22 c5 2b                           # fst.d $fa7, $fp, 328
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    26 00 15 00                           # move $a2, $ra
    c7 42 c3 02                           # addi.d $a3, $fp, 208
    c8 c2 c1 02                           # addi.d $a4, $fp, 112
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    0e/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t2
    [ce 01/03 c0/c0 28]                   # ld.d $t2, $t2, unless relaxed
    [ce 01/03 c0/c0 02]                   # addi.d $t2, $t2, unless relaxed
    c1 01 00 4c                fixup      # jirl $ra, $t2, 0
    cf c2 c1 28                           # ld.d $t3, $fp, 112
    e0 59 00 64                           # bgez $t3, 88
    90 00 15 00                           # move $t4, $a0
    c4 42 c3 28                           # ld.d $a0, $fp, 208
    c5 62 c3 28                           # ld.d $a1, $fp, 216
    c6 82 c3 28                           # ld.d $a2, $fp, 224
    c7 a2 c3 28                           # ld.d $a3, $fp, 232
    c8 c2 c3 28                           # ld.d $a4, $fp, 240
    c9 e2 c3 28                           # ld.d $a5, $fp, 248
    ca 02 c4 28                           # ld.d $a6, $fp, 256
    cb 22 c4 28                           # ld.d $a7, $fp, 264
    c0 42 84 2b                           # fld.d $fa0, $fp, 272
    c1 62 84 2b                           # fld.d $fa1, $fp, 280
    c2 82 84 2b                           # fld.d $fa2, $fp, 288
    c3 a2 84 2b                           # fld.d $fa3, $fp, 296
    c4 c2 84 2b                           # fld.d $fa4, $fp, 304
    c5 e2 84 2b                           # fld.d $fa5, $fp, 312
    c6 02 85 2b                           # fld.d $fa6, $fp, 320
    c7 22 85 2b                           # fld.d $fa7, $fp, 328
    c1 02 c0 28                           # ld.d $ra, $fp, 0
    d6 22 c0 28                           # ld.d $fp, $fp, 8
    63 80 c8 02                           # addi.d $sp, $sp, 544
    00 02 00 4c                exit jump  # jr $t4
    c3 be 11 00                           # sub.d $sp, $fp, $t3
    03 00 83 00                           # bstrins.d $sp, $zero, 0x3, 0x0
    c4 42 c0 29                           # st.d $a0, $fp, 16
    64 00 15 00                           # move $a0, $sp
    c5 82 c8 02                           # addi.d $a1, $fp, 544
    e6 01 15 00                           # move $a2, $t3
    11/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t5
    [31 02/03 c0/c0 28]                   # ld.d $t5, $t5, unless relaxed
    [31 02/03 c0/c0 02]                   # addi.d $t5, $t5, unless relaxed
    21 02 00 4c                           # jirl $ra, $t5, 0
    d2 42 c0 28                           # ld.d $t6, $fp, 16
    c4 42 c3 28                           # ld.d $a0, $fp, 208
    c5 62 c3 28                           # ld.d $a1, $fp, 216
    c6 82 c3 28                           # ld.d $a2, $fp, 224
    c7 a2 c3 28                           # ld.d $a3, $fp, 232
    c8 c2 c3 28                           # ld.d $a4, $fp, 240
    c9 e2 c3 28                           # ld.d $a5, $fp, 248
    ca 02 c4 28                           # ld.d $a6, $fp, 256
    cb 22 c4 28                           # ld.d $a7, $fp, 264
    c0 42 84 2b                           # fld.d $fa0, $fp, 272
    c1 62 84 2b                           # fld.d $fa1, $fp, 280
    c2 82 84 2b                           # fld.d $fa2, $fp, 288
    c3 a2 84 2b                           # fld.d $fa3, $fp, 296
    c4 c2 84 2b                           # fld.d $fa4, $fp, 304
    c5 e2 84 2b                           # fld.d $fa5, $fp, 312
    c6 02 85 2b                           # fld.d $fa6, $fp, 320
    c7 22 85 2b                           # fld.d $fa7, $fp, 328
    41 02 00 4c                           # jirl $ra, $t6, 0
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    c0 a2 c0 2b                           # fst.d $fa0, $fp, 40
    c1 c2 c0 2b                           # fst.d $fa1, $fp, 48
    c4 62 c0 28                           # ld.d $a0, $fp, 24
    c5 82 c0 28                           # ld.d $a1, $fp, 32
    c6 42 c3 02                           # addi.d $a2, $fp, 208
    c7 02 c2 02                           # addi.d $a3, $fp, 128
    13/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t7
    [73 02/03 c0/c0 28]                   # ld.d $t7, $t7, unless relaxed
    [73 02/03 c0/c0 02]                   # addi.d $t7, $t7, unless relaxed
    61 02 00 4c                           # jirl $ra, $t7, 0
    c4 02 c2 28                           # ld.d $a0, $fp, 128
    c5 22 c2 28                           # ld.d $a1, $fp, 136
    c0 a2 80 2b                           # fld.d $fa0, $fp, 40
    c1 c2 80 2b                           # fld.d $fa1, $fp, 48
    c1 42 c8 28                           # ld.d $ra, $fp, 528
    c3 02 15 00                           # move $sp, $fp
    63 80 c8 02                           # addi.d $sp, $sp, 544
    d6 22 c0 29                           # st.d $fp, $fp, 8
    20 00 00 4c                           # ret

pattern loongarch64-glibc2.41-profile-soft
arch    loongarch64
symbol  _dl_runtime_profile
kind    profile
glibc   2.41
source  Debian glibc-source 2.41, assembled for soft float
    63 80 fc 02                           # addi.d $sp, $sp, -224
    61 00 c0 29                           # st.d $ra, $sp, 0
    76 20 c0 29                           # st.d $fp, $sp, 8
    76 00 15 00                           # move $fp, $sp
    c4 42 c2 29                           # st.d $a0, $fp, 144
    c5 62 c2 29                           # st.d $a1, $fp, 152
    c6 82 c2 29                           # st.d $a2, $fp, 160
    c7 a2 c2 29                           # st.d $a3, $fp, 168
    c8 c2 c2 29                           # st.d $a4, $fp, 176
    c9 e2 c2 29                           # st.d $a5, $fp, 184
    ca 02 c3 29                           # st.d $a6, $fp, 192
    cb 22 c3 29                           # st.d $a7, $fp, 200
    a5 05 41 00                           # slli.d $a1, $t1, 0x1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    26 00 15 00                           # move $a2, $ra
    c7 42 c2 02                           # addi.d $a3, $fp, 144
    c8 c2 c1 02                           # addi.d $a4, $fp, 112
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    0e/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t2
    [ce 01/03 c0/c0 28]                   # ld.d $t2, $t2, unless relaxed
    [ce 01/03 c0/c0 02]                   # addi.d $t2, $t2, unless relaxed
    c1 01 00 4c                fixup      # jirl $ra, $t2, 0
    cf c2 c1 28                           # ld.d $t3, $fp, 112
    e0 39 00 64                           # bgez $t3, 56
    90 00 15 00                           # move $t4, $a0
    c4 42 c2 28                           # ld.d $a0, $fp, 144
    c5 62 c2 28                           # ld.d $a1, $fp, 152
    c6 82 c2 28                           # ld.d $a2, $fp, 160
    c7 a2 c2 28                           # ld.d $a3, $fp, 168
    c8 c2 c2 28                           # ld.d $a4, $fp, 176
    c9 e2 c2 28                           # ld.d $a5, $fp, 184
    ca 02 c3 28                           # ld.d $a6, $fp, 192
    cb 22 c3 28                           # ld.d $a7, $fp, 200
    c1 02 c0 28                           # ld.d $ra, $fp, 0
    d6 22 c0 28                           # ld.d $fp, $fp, 8
    63 80 c3 02                           # addi.d $sp, $sp, 224
    00 02 00 4c                exit jump  # jr $t4
    c3 be 11 00                           # sub.d $sp, $fp, $t3
    03 00 83 00                           # bstrins.d $sp, $zero, 0x3, 0x0
    c4 42 c0 29                           # st.d $a0, $fp, 16
    64 00 15 00                           # move $a0, $sp
    c5 82 c3 02                           # addi.d $a1, $fp, 224
    e6 01 15 00                           # move $a2, $t3
    11/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t5
    [31 02/03 c0/c0 28]                   # ld.d $t5, $t5, unless relaxed
    [31 02/03 c0/c0 02]                   # addi.d $t5, $t5, unless relaxed
    21 02 00 4c                           # jirl $ra, $t5, 0
    d2 42 c0 28                           # ld.d $t6, $fp, 16
    c4 42 c2 28                           # ld.d $a0, $fp, 144
    c5 62 c2 28                           # ld.d $a1, $fp, 152
    c6 82 c2 28                           # ld.d $a2, $fp, 160
    c7 a2 c2 28                           # ld.d $a3, $fp, 168
    c8 c2 c2 28                           # ld.d $a4, $fp, 176
    c9 e2 c2 28                           # ld.d $a5, $fp, 184
    ca 02 c3 28                           # ld.d $a6, $fp, 192
    cb 22 c3 28                           # ld.d $a7, $fp, 200
    41 02 00 4c                           # jirl $ra, $t6, 0
    c4 62 c0 29                           # st.d $a0, $fp, 24
    c5 82 c0 29                           # st.d $a1, $fp, 32
    c4 62 c0 28                           # ld.d $a0, $fp, 24
    c5 82 c0 28                           # ld.d $a1, $fp, 32
    c6 42 c2 02                           # addi.d $a2, $fp, 144
    c7 02 c2 02                           # addi.d $a3, $fp, 128
    13/1f ?? ?? 18/f8                     # pcaddi, pcalau12i or pcaddu12i $t7
    [73 02/03 c0/c0 28]                   # ld.d $t7, $t7, unless relaxed
    [73 02/03 c0/c0 02]                   # addi.d $t7, $t7, unless relaxed
    61 02 00 4c                           # jirl $ra, $t7, 0
    c4 02 c2 28                           # ld.d $a0, $fp, 128
    c5 22 c2 28                           # ld.d $a1, $fp, 136
    c1 42 c3 28                           # ld.d $ra, $fp, 208
    c3 02 15 00                           # move $sp, $fp
    63 80 c3 02                           # addi.d $sp, $sp, 224
    d6 22 c0 29                           # st.d $fp, $fp, 8
    20 00 00 4c                           # ret
