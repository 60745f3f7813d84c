format 1

pattern hppa-glibc2.31
arch    hppa
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-hppa-cross 2.31-9cross4
    6b c2 3f d9                           # stw rp,-14(sp)
    0f dd 12 81                           # stw ret1,-10(sp)
    6b da 3f b9                           # stw r26,-24(sp)
    6b d9 3f b1                           # stw r25,-28(sp)
    6b d8 3f a9                           # stw r24,-2c(sp)
    6b d7 3f a1                           # stw r23,-30(sp)
    08 1e 02 41                           # copy sp,r1
    6f dc 01 00                           # stw,ma ret0,80(sp)
    0f c1 12 99                           # stw r1,-4(sp)
    6b d5 3f c1                           # stw r21,-20(sp)
    37 c1 3f 81                           # ldo -40(sp),r1
    2c 31 12 24                           # fstd,ma fr4,-8(r1)
    2c 31 12 25                           # fstd,ma fr5,-8(r1)
    2c 31 12 26                           # fstd,ma fr6,-8(r1)
    c7 f3 c0 b8                           # bb,>= r19,1f,_dl_runtime_resolve+0x9c
    2c 31 12 27                           # fstd,ma fr7,-8(r1)
    0e 98 10 9a                           # ldw c(r20),r26
    08 13 02 59                           # copy r19,r25
    e8 40/e0 00/e0 00/02       fixup      # b,l _dl_fixup
    08 15 02 53                           # copy r21,r19
    87 80 20 70                           # cmpib,= 0,ret0,_dl_runtime_resolve+0x90
    08 1c 02 56                           # copy ret0,r22
    08 1d 02 53                           # copy ret1,r19
    37 c1 3f 81                           # ldo -40(sp),r1
    2c 31 10 24                           # fldd,ma -8(r1),fr4
    2c 31 10 25                           # fldd,ma -8(r1),fr5
    2c 31 10 26                           # fldd,ma -8(r1),fr6
    2c 31 10 27                           # fldd,ma -8(r1),fr7
    4f dc 3f 01                           # ldw,mb -80(sp),ret0
    0f c1 10 9d                           # ldw -10(sp),ret1
    4b da 3f b9                           # ldw -24(sp),r26
    4b d9 3f b1                           # ldw -28(sp),r25
    4b d8 3f a9                           # ldw -2c(sp),r24
    4b d7 3f a1                           # ldw -30(sp),r23
    ea c0 c0 00                exit jump  # bv r0(r22)
    4b c2 3f d9                           # ldw -14(sp),rp
    4b c2 3e d9                           # ldw -94(sp),rp
    e8 40 c0 00                           # bv r0(rp)
    37 de 3f 01                           # ldo -80(sp),sp
    08 16 02 5a                           # copy r22,r26
    d7 40 1c 1e                           # depwi 0,31,2,r26
    0e 98 10 99                           # ldw c(r20),r25
    6b d5 3f 91                           # stw r21,-38(sp)
    6b d9 3f 89                           # stw r25,-3c(sp)
    e8 40/e0 00/e0 00/02                  # b,l 12288
    08 15 02 53                           # copy r21,r19
    4b d5 3f 91                           # ldw -38(sp),r21
    4b da 3f 89                           # ldw -3c(sp),r26
    e8 1f 1f 05                           # b,l _dl_runtime_resolve+0x48
    08 1c 02 59                           # copy ret0,r25

pattern hppa-glibc2.31-profile
arch    hppa
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-
source  Debian libc6-hppa-cross 2.31-9cross4
    6b c2 3f d9                           # stw rp,-14(sp)
    0f dd 12 81                           # stw ret1,-10(sp)
    08 1e 02 41                           # copy sp,r1
    6f dc 01 80                           # stw,ma ret0,c0(sp)
    0f c1 12 99                           # stw r1,-4(sp)
    6b d5 3f c1                           # stw r21,-20(sp)
    6b da 3f 29                           # stw r26,-6c(sp)
    6b d9 3f 31                           # stw r25,-68(sp)
    6b d8 3f 39                           # stw r24,-64(sp)
    6b d7 3f 41                           # stw r23,-60(sp)
    37 c1 3f 51                           # ldo -58(sp),r1
    2c 30 12 24                           # fstd,ma fr4,8(r1)
    2c 30 12 25                           # fstd,ma fr5,8(r1)
    2c 30 12 26                           # fstd,ma fr6,8(r1)
    2c 30 12 27                           # fstd,ma fr7,8(r1)
    c7 f3 c2 08                           # bb,>= r19,1f,.+0x10c
    6b de 3f 91                           # stw sp,-38(sp)
    0e 98 10 9a                           # ldw c(r20),r26
    6b da 3f 19                           # stw r26,-74(sp)
    08 13 02 59                           # copy r19,r25
    6b d9 3f 11                           # stw r25,-78(sp)
    08 02 02 58                           # copy rp,r24
    37 d7 3f 91                           # ldo -38(sp),r23
    37 c1 3f 21                           # ldo -70(sp),r1
    6b c1 3f 99                           # stw r1,-34(sp)
    e8 40/e0 00/e0 00/02       fixup      # b,l _dl_profile_fixup
    08 15 02 53                           # copy r21,r19
    08 1c 02 56                           # copy ret0,r22
    08 1d 02 53                           # copy ret1,r19
    4b da 3f 29                           # ldw -6c(sp),r26
    4b d9 3f 31                           # ldw -68(sp),r25
    4b d8 3f 39                           # ldw -64(sp),r24
    4b d7 3f 41                           # ldw -60(sp),r23
    37 c1 3f 51                           # ldo -58(sp),r1
    2c 30 10 24                           # fldd,ma 8(r1),fr4
    2c 30 10 25                           # fldd,ma 8(r1),fr5
    2c 30 10 26                           # fldd,ma 8(r1),fr6
    2c 30 10 27                           # fldd,ma 8(r1),fr7
    4b c2 3e 59                           # ldw -d4(sp),rp
    4b dd 3e 61                           # ldw -d0(sp),ret1
    4b dc 3f 21                           # ldw -70(sp),ret0
    8b 80 80 2a                           # cmpb,>>=,n r0,ret0,.+0x1c
    4f dc 3e 81                           # ldw,mb -c0(sp),ret0
    ea c0 c0 00                exit jump  # bv r0(r22)
    4b c2 3f d9                           # ldw -14(sp),rp
    ea c0 c0 00                           # bv r0(r22)
    08 00 02 40                           # nop
    e8 00 00 72                           # b,l,n .+0x40,r0
    b7 9c 00 7e                           # addi 3f,ret0,ret0
    d7 80 1c 9a                           # depwi 0,27,6,ret0
    37 c2 3e 81                           # ldo -c0(sp),rp
    08 1e 02 41                           # copy sp,r1
    0b 9e 06 1e                           # add sp,ret0,sp
    0f c1 12 99                           # stw r1,-4(sp)
    0c 5c 00 01                           # ldb ret0(rp),r1
    0b dc 06 1a                           # add ret0,sp,r26
    0f 41 12 00                           # stb r1,0(r26)
    b7 9c 47 ff                           # addi,< -1,ret0,ret0
    e8 1f 1f d7                           # b,l,n .-0x10,r0
    0c 40 10 9c                           # ldw 0(rp),ret0
    48 5a 00 a8                           # ldw 54(rp),r26
    e8 5f 1f 75                           # b,l .-0x40,rp
    d4 40 1c 1e                           # depwi 0,31,2,rp
    0f d9 10 81                           # ldw -4(sp),r1
    08 01 02 5e                           # copy r1,sp
    4b da 3f 19                           # ldw -74(sp),r26
    4b d9 3f 11                           # ldw -78(sp),r25
    37 d8 3f 91                           # ldo -38(sp),r24
    37 d7 3f 09                           # ldo -7c(sp),r23
    6b dc 3e e9                           # stw ret0,-8c(sp)
    6b dd 3e f1                           # stw ret1,-88(sp)
    37 c1 3f 01                           # ldo -80(sp),r1
    2c 20 12 04                           # fstd fr4,0(r1)
    e8 40/e0 00/e0 00/02                  # b,l a helper
    08 00 02 40                           # nop
    4b dc 3e e9                           # ldw -8c(sp),ret0
    4b dd 3e f1                           # ldw -88(sp),ret1
    37 c1 3f 01                           # ldo -80(sp),r1
    2c 20 10 04                           # fldd 0(r1),fr4
    37 de 01 80                           # ldo c0(sp),sp
    4b c2 3f d9                           # ldw -14(sp),rp
    e8 40 c0 02                           # bv,n r0(rp)
    08 16 02 5a                           # copy r22,r26
    d7 40 1c 1e                           # depwi 0,31,2,r26
    0e 98 10 99                           # ldw c(r20),r25
    6b d5 3f 49                           # stw r21,-5c(sp)
    6b d9 3f 19                           # stw r25,-74(sp)
    e8 40/e0 00/e0 00/02                  # b,l a helper
    08 15 02 53                           # copy r21,r19
    4b d5 3f 49                           # ldw -5c(sp),r21
    4b da 3f 19                           # ldw -74(sp),r26
    08 1c 02 59                           # copy ret0,r25
    6b d9 3f 11                           # stw r25,-78(sp)
    4b d8 3e 59                           # ldw -d4(sp),r24
    37 d7 3f 91                           # ldo -38(sp),r23
    37 c1 3f 21                           # ldo -70(sp),r1
    e8 1f 1d bd                           # b,l .-0x11c,r0
    6b c1 3f 99                           # stw r1,-34(sp)
