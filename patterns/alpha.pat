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

pattern alpha-glibc2.31-profile-new
arch    alpha
symbol  _dl_runtime_profile_new
kind    profile
glibc   2.31-
source  Debian libc6.1-alpha-cross 2.31-9cross4
    ?? ?? bb 27                           # ldah gp,3(t12)
    60 ff de 23                           # lda sp,-160(sp)
    00 00 5e b7                           # stq ra,0(sp)
    10 00 1e b6                           # stq a0,16(sp)
    18 00 3e b6                           # stq a1,24(sp)
    ?? ?? bd 23                           # lda gp,-30176(gp)
    20 00 5e b6                           # stq a2,32(sp)
    a0 00 3e 20                           # lda t0,160(sp)
    08 00 3e b4                           # stq t0,8(sp)
    28 00 7e b6                           # stq a3,40(sp)
    30 00 9e b6                           # stq a4,48(sp)
    10 04 fc 47                           # mov at,a0
    38 00 be b6                           # stq a5,56(sp)
    11 04 f9 47                           # mov t11,a1
    40 00 1e 9e                           # stt $f16,64(sp)
    12 04 fa 47                           # mov ra,a2
    48 00 3e 9e                           # stt $f17,72(sp)
    13 04 fe 47                           # mov sp,a3
    50 00 5e 9e                           # stt $f18,80(sp)
    70 00 9e 22                           # lda a4,112(sp)
    58 00 7e 9e                           # stt $f19,88(sp)
    60 00 9e 9e                           # stt $f20,96(sp)
    68 00 be 9e                           # stt $f21,104(sp)
    80 00 9e b7                           # stq at,128(sp)
    88 00 3e b7                           # stq t11,136(sp)
    ?? ?? 40/e0 d3             fixup      # bsr ra,_dl_profile_fixup
    1b 04 e0 47                           # mov v0,t12
    70 00 5e a6                           # ldq a2,112(sp)
    0f 00 40 fa                           # bge a2,.+0x40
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
    a0 00 de 23                           # lda sp,160(sp)
    00 00 fb 6b                exit jump  # jmp (t12)
    78 00 fe b5                           # stq fp,120(sp)
    0f 04 fe 47                           # mov sp,fp
    12 f4 41 42                           # addq a2,0xf,a2
    12 f1 41 46                           # andnot a2,0xf,a2
    3e 05 d2 43                           # subq sp,a2,sp
    70 00 1e b4                           # stq v0,112(sp)
    00 00 1e 22                           # lda a0,0(sp)
    a0 00 2f 22                           # lda a1,160(fp)
    00 00 fe 2f                           # unop
    ?? ?? 40/e0 d3                        # bsr ra,memcpy
    00 00 fe 2f                           # unop
    00 00 fe 2f                           # unop
    70 00 7e a7                           # ldq t12,112(sp)
    10 00 0f a6                           # ldq a0,16(fp)
    18 00 2f a6                           # ldq a1,24(fp)
    20 00 4f a6                           # ldq a2,32(fp)
    28 00 6f a6                           # ldq a3,40(fp)
    30 00 8f a6                           # ldq a4,48(fp)
    38 00 af a6                           # ldq a5,56(fp)
    40 00 0f 8e                           # ldt $f16,64(fp)
    48 00 2f 8e                           # ldt $f17,72(fp)
    50 00 4f 8e                           # ldt $f18,80(fp)
    58 00 6f 8e                           # ldt $f19,88(fp)
    60 00 8f 8e                           # ldt $f20,96(fp)
    68 00 af 8e                           # ldt $f21,104(fp)
    00 40 5b 6b                           # jsr ra,(t12),.+0x4
    ?? ?? ba 27                           # ldah gp,3(ra)
    ?? ?? bd 23                           # lda gp,-30456(gp)
    80 00 0f a6                           # ldq a0,128(fp)
    88 00 2f a6                           # ldq a1,136(fp)
    80 00 0f b4                           # stq v0,128(fp)
    00 00 4f 22                           # lda a2,0(fp)
    88 00 2f b4                           # stq t0,136(fp)
    80 00 6f 22                           # lda a3,128(fp)
    90 00 0f 9c                           # stt $f0,144(fp)
    98 00 2f 9c                           # stt $f1,152(fp)
    ?? ?? 40/e0 d3                        # bsr ra,_dl_audit_pltexit
    1e 04 ef 47                           # mov fp,sp
    00 00 5e a7                           # ldq ra,0(sp)
    78 00 fe a5                           # ldq fp,120(sp)
    a0 00 de 23                           # lda sp,160(sp)
    01 80 fa 6b                           # ret

pattern alpha-glibc2.31-profile-old
arch    alpha
symbol  _dl_runtime_profile_old
kind    profile
glibc   2.31-
source  Debian libc6.1-alpha-cross 2.31-9cross4
    70 fe de 23                           # lda sp,-400(sp)
    00 00 5e b7                           # stq ra,0(sp)
    10 00 1e b6                           # stq a0,16(sp)
    18 00 3e b6                           # stq a1,24(sp)
    20 00 5e b6                           # stq a2,32(sp)
    28 00 7e b6                           # stq a3,40(sp)
    30 00 9e b6                           # stq a4,48(sp)
    38 00 be b6                           # stq a5,56(sp)
    90 01 1e 22                           # lda a0,400(sp)
    40 00 1e 9e                           # stt $f16,64(sp)
    48 00 3e 9e                           # stt $f17,72(sp)
    50 00 5e 9e                           # stt $f18,80(sp)
    58 00 7e 9e                           # stt $f19,88(sp)
    60 00 9e 9e                           # stt $f20,96(sp)
    skip 172
    80 01 1e b6                           # stq a0,384(sp)
    88 01 3e b6                           # stq a1,392(sp)
    ?? ?? 40/e0 d3             fixup      # bsr ra,_dl_profile_fixup
    68 01 5e a6                           # ldq a2,360(sp)
    skip 168
    48 01 7e 8f                           # ldt $f27,328(sp)
    50 01 9e 8f                           # ldt $f28,336(sp)
    58 01 be 8f                           # ldt $f29,344(sp)
    60 01 de 8f                           # ldt $f30,352(sp)
    90 01 de 23                           # lda sp,400(sp)
    00 00 fb 6b                exit jump  # jmp (t12)
    68 01 fe b5                           # stq fp,360(sp)
    skip 24
    90 01 2f 22                           # lda a1,400(fp)
    00 00 fe 2f                           # unop
    ?? ?? 40/e0 d3                        # bsr ra,memcpy
    00 00 fe 2f                           # unop
    skip 80
    00 00 4f 22                           # lda a2,0(fp)
    78 01 2f b4                           # stq t0,376(fp)
    70 01 6f 22                           # lda a3,368(fp)
    80 01 0f 9c                           # stt $f0,384(fp)
    88 01 2f 9c                           # stt $f1,392(fp)
    ?? ?? 40/e0 d3                        # bsr ra,_dl_audit_pltexit
    1e 04 ef 47                           # mov fp,sp
    00 00 5e a7                           # ldq ra,0(sp)
    68 01 fe a5                           # ldq fp,360(sp)
    90 01 de 23                           # lda sp,400(sp)
    01 80 fa 6b                           # ret
