format 1

pattern loongarch64-glibc2.41-lasx
arch    loongarch64
symbol  _dl_runtime_resolve_lasx
kind    resolve
glibc   2.41-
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
    a5 05 41 00                           # slli.d $a1, $t1, 1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/fe                     # pcaddi $a2, -2549
    c1 00/03 ?? 4c/fc          fixup      # jirl $ra, $a2, 0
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
glibc   2.41-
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
    a5 05 41 00                           # slli.d $a1, $t1, 1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/fe                     # pcaddi $a2, -2691
    c1 00/03 ?? 4c/fc          fixup      # jirl $ra, $a2, 0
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
glibc   2.41-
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
    a5 05 41 00                           # slli.d $a1, $t1, 1
    84 01 15 00                           # move $a0, $t0
    a5 b4 10 00                           # add.d $a1, $a1, $t1
    06/1f ?? ?? 18/fe                     # pcaddi $a2, -2833
    c1 00/03 ?? 4c/fc          fixup      # jirl $ra, $a2, 0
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
