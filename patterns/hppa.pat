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
