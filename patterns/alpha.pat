format 1

pattern alpha-glibc2.31-new
arch    alpha
symbol  _dl_runtime_resolve_new
kind    resolve
glibc   2.31-
source  Debian libc6.1-alpha-cross 2.31-9cross4
    ?? ?? bb 27                           # ldah gp,3(t12)
    90 ff de 23                           # lda sp,-112(sp)
    00 00 5e b7                           # stq ra,0(sp)
    10 00 1e b6                           # stq a0,16(sp)
    18 00 3e b6                           # stq a1,24(sp)
    ?? ?? bd 23                           # lda gp,-30032(gp)
    20 00 5e b6                           # stq a2,32(sp)
    10 04 fc 47                           # mov at,a0
    28 00 7e b6                           # stq a3,40(sp)
    11 04 f9 47                           # mov t11,a1
    30 00 9e b6                           # stq a4,48(sp)
    12 04 fa 47                           # mov ra,a2
    38 00 be b6                           # stq a5,56(sp)
    40 00 1e 9e                           # stt $f16,64(sp)
    48 00 3e 9e                           # stt $f17,72(sp)
    50 00 5e 9e                           # stt $f18,80(sp)
    58 00 7e 9e                           # stt $f19,88(sp)
    60 00 9e 9e                           # stt $f20,96(sp)
    68 00 be 9e                           # stt $f21,104(sp)
    ?? ?? 40/e0 d3             fixup      # bsr ra,_dl_fixup
    1b 04 e0 47                           # mov v0,t12
    00 00 5e a7                           # ldq ra,0(sp)
    10 00 1e a6                           # ldq a0,16(sp)
    18 00 3e a6                           # ldq a1,24(sp)
    20 00 5e a6                           # ldq a2,32(sp)
    28 00 7e a6                           # ldq a3,40(sp)
    30 00 9e a6                           # ldq a4,48(sp)
    38 00 be a6                           # ldq a5,56(sp)
    40 00 1e 8e                           # ldt $f16,64(sp)
    48 00 3e 8e                           # ldt $f17,72(sp)
    50 00 5e 8e                           # ldt $f18,80(sp)
    58 00 7e 8e                           # ldt $f19,88(sp)
    60 00 9e 8e                           # ldt $f20,96(sp)
    68 00 be 8e                           # ldt $f21,104(sp)
    70 00 de 23                           # lda sp,112(sp)
    00 00 fb 6b                exit jump  # jmp (t12)

pattern alpha-glibc2.31-old
arch    alpha
symbol  _dl_runtime_resolve_old
kind    resolve
glibc   2.31-
source  Debian libc6.1-alpha-cross 2.31-9cross4
    a0 fe de 23                           # lda sp,-352(sp)
    00 00 5e b7                           # stq ra,0(sp)
    08 00 1e b4                           # stq v0,8(sp)
    10 00 3e b4                           # stq t0,16(sp)
    18 00 5e b4                           # stq t1,24(sp)
    20 00 7e b4                           # stq t2,32(sp)
    28 00 9e b4                           # stq t3,40(sp)
    30 00 be b4                           # stq t4,48(sp)
    38 00 de b4                           # stq t5,56(sp)
    40 00 fe b4                           # stq t6,64(sp)
    48 00 1e b5                           # stq t7,72(sp)
    50 00 1e b6                           # stq a0,80(sp)
    skip 148
    08 00 1b a6                           # ldq a0,8(t12)
    31 95 22 42                           # subq a1,0x14,a1
    12 04 fa 47                           # mov ra,a2
    11 04 31 42                           # addq a1,a1,a1
    ?? ?? 40/e0 d3             fixup      # bsr ra,_dl_fixup
    1b 04 e0 47                           # mov v0,t12
    skip 168
    50 01 be 8f                           # ldt $f29,336(sp)
    58 01 de 8f                           # ldt $f30,344(sp)
    86 00 00 00                           # imb
    60 01 de 23                           # lda sp,352(sp)
    00 00 fb 6b                exit jump  # jmp (t12)
