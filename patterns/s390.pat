format 1

pattern s390-glibc2.31
arch    s390
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-s390-s390x-cross 2.31-9cross4
    50 00 f0 14                           # st %r0, 0x14(%r15)
    90 25 f0 20                           # stm %r2,%r5,32(%r15)
    90 ef f0 30                           # stm %r14,%r15,48(%r15)
    60 00 f0 38                           # std %f0, 0x38(%r15)
    60 20 f0 40                           # std %f2, 0x40(%r15)
    18 0f                                 # lr %r0, %r15
    98 23 f0 18                           # lm %r2,%r3,24(%r15)
    a7 fa ff a0                           # ahi %r15, -0x60
    50 00 f0 00                           # st %r0, 0(%r15)
    0d 10                                 # basr %r1, %r0
    58 e0 10 20                           # l %r14, 0x20(%r1)
    4d ee 10 00                fixup      # bas %r14,0(%r14,%r1)
    18 12                                 # lr %r1, %r2
    98 ef f0 90                           # lm %r14,%r15,144(%r15)
    68 00 f0 38                           # ld %f0, 0x38(%r15)
    68 20 f0 40                           # ld %f2, 0x40(%r15)
    98 25 f0 20                           # lm %r2,%r5,32(%r15)
    58 00 f0 14                           # l %r0, 0x14(%r15)
    07 f1                      exit jump  # br %r1
    ?? ?? ?? ??                           # (data)

pattern s390-glibc2.36-vx
arch    s390
symbol  _dl_runtime_resolve_vx
kind    resolve
glibc   2.36-
source  Debian libc6-s390:s390x 2.36-9+deb12u14
    50 00 f0 14                           # st %r0, 0x14(%r15)
    90 25 f0 20                           # stm %r2,%r5,32(%r15)
    90 ef f0 30                           # stm %r14,%r15,48(%r15)
    60 00 f0 38                           # std %f0, 0x38(%r15)
    60 20 f0 40                           # std %f2, 0x40(%r15)
    18 0f                                 # lr %r0, %r15
    98 23 f0 18                           # lm %r2,%r3,24(%r15)
    a7 fa ff 20                           # ahi %r15, -0xe0
    e7 8f f0 60 0c 3e                     # vstm %v24,%v31,96(%r15)
    50 00 f0 00                           # st %r0, 0(%r15)
    0d 10                                 # basr %r1, %r0
    58 e0 10 26                           # l %r14, 0x26(%r1)
    4d ee 10 00                fixup      # bas %r14,0(%r14,%r1)
    18 12                                 # lr %r1, %r2
    e7 8f f0 60 0c 36                     # vlm %v24,%v31,96(%r15)
    98 ef f1 10                           # lm %r14,%r15,272(%r15)
    68 00 f0 38                           # ld %f0, 0x38(%r15)
    68 20 f0 40                           # ld %f2, 0x40(%r15)
    98 25 f0 20                           # lm %r2,%r5,32(%r15)
    58 00 f0 14                           # l %r0, 0x14(%r15)
    07 f1                      exit jump  # br %r1
    ?? ?? ?? ??                           # (data)

pattern s390-glibc2.31-profile
arch    s390
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-
source  Debian libc6-s390-s390x-cross 2.31-9cross4
    50 00 f0 08                           # st %r0,8(%r15)
    50 c0 f0 0c                           # st %r12,12(%r15)
    50 e0 f0 10                           # st %r14,16(%r15)
    18 cf                                 # lr %r12,%r15
    a7 fa fe f8                           # ahi %r15,-264
    50 c0 f0 00                           # st %r12,0(%r15)
    90 26 f0 60                           # stm %r2,%r6,96(%r15)
    60 00 f0 78                           # std %f0,120(%r15)
    60 20 f0 80                           # std %f2,128(%r15)
    98 23 c0 18                           # lm %r2,%r3,24(%r12)
    18 4e                                 # lr %r4,%r14
    0d 10                                 # basr %r1,%r0
    58 e0 10 a8                           # l %r14,168(%r1)
    41 50 f0 60                           # la %r5,96(%r15)
    41 60 c0 14                           # la %r6,20(%r12)
    4d ee 10 00                fixup      # bas %r14,0(%r14,%r1)
    18 12                                 # lr %r1,%r2
    68 00 f0 78                           # ld %f0,120(%r15)
    68 20 f0 80                           # ld %f2,128(%r15)
    bf 0f c0 14                           # icm %r0,15,20(%r12)
    a7 b4 00 0c                           # jnl .+0x18
    98 26 f0 60                           # lm %r2,%r6,96(%r15)
    18 fc                                 # lr %r15,%r12
    58 e0 f0 10                           # l %r14,16(%r15)
    58 c0 f0 0c                           # l %r12,12(%r15)
    58 00 f0 08                           # l %r0,8(%r15)
    07 f1                      exit jump  # br %r1
    41 40 f0 60                           # la %r4,96(%r15)
    50 40 c0 20                           # st %r4,32(%r12)
    a7 84 00 19                           # je .+0x32
    a7 0a 00 07                           # ahi %r0,7
    a7 28 ff f8                           # lhi %r2,-8
    14 02                                 # nr %r0,%r2
    1f f0                                 # slr %r15,%r0
    50 c0 f0 00                           # st %r12,0(%r15)
    41 20 f0 60                           # la %r2,96(%r15)
    41 30 c0 60                           # la %r3,96(%r12)
    88 00 00 03                           # srl %r0,3
    d2 07 20 00 30 00                     # mvc 0(8,%r2),0(%r3)
    41 20 20 08                           # la %r2,8(%r2)
    41 30 30 08                           # la %r3,8(%r3)
    a7 06 ff f9                           # brct %r0,.-0xe
    98 26 40 00                           # lm %r2,%r6,0(%r4)
    0d e1                                 # basr %r14,%r1
    90 23 c0 28                           # stm %r2,%r3,40(%r12)
    60 00 c0 30                           # std %f0,48(%r12)
    98 24 c0 18                           # lm %r2,%r4,24(%r12)
    0d 10                                 # basr %r1,%r0
    58 e0 10 28                           # l %r14,40(%r1)
    41 50 c0 28                           # la %r5,40(%r12)
    4d ee 10 00                           # bas %r14,0(%r14,%r1)
    18 fc                                 # lr %r15,%r12
    58 e0 f0 10                           # l %r14,16(%r15)
    58 c0 f0 0c                           # l %r12,12(%r15)
    58 00 f0 08                           # l %r0,8(%r15)
    98 23 f0 28                           # lm %r2,%r3,40(%r15)
    68 00 f0 30                           # ld %f0,48(%r15)
    07 fe                                 # br %r14
    ?? ?? ?? ??                           # (data)
    ?? ?? ?? ??                           # (data)

pattern s390-glibc2.36-profile-vx
arch    s390
symbol  _dl_runtime_profile_vx
kind    profile
glibc   2.36-
source  Debian libc6-s390:s390x 2.36-9+deb12u14
    50 00 f0 08                           # st %r0,8(%r15)
    50 c0 f0 0c                           # st %r12,12(%r15)
    50 e0 f0 10                           # st %r14,16(%r15)
    18 cf                                 # lr %r12,%r15
    a7 fa fe f8                           # ahi %r15,-264
    50 c0 f0 00                           # st %r12,0(%r15)
    90 26 f0 60                           # stm %r2,%r6,96(%r15)
    60 00 f0 78                           # std %f0,120(%r15)
    60 20 f0 80                           # std %f2,128(%r15)
    e7 8f f0 88 0c 3e                     # vstm %v24,%v31,136(%r15)
    98 23 c0 18                           # lm %r2,%r3,24(%r12)
    18 4e                                 # lr %r4,%r14
    0d 10                                 # basr %r1,%r0
    58 e0 10 ba                           # l %r14,186(%r1)
    41 50 f0 60                           # la %r5,96(%r15)
    41 60 c0 14                           # la %r6,20(%r12)
    4d ee 10 00                fixup      # bas %r14,0(%r14,%r1)
    18 12                                 # lr %r1,%r2
    68 00 f0 78                           # ld %f0,120(%r15)
    68 20 f0 80                           # ld %f2,128(%r15)
    e7 8f f0 88 0c 36                     # vlm %v24,%v31,136(%r15)
    bf 0f c0 14                           # icm %r0,15,20(%r12)
    a7 b4 00 0c                           # jnl .+0x18
    98 26 f0 60                           # lm %r2,%r6,96(%r15)
    18 fc                                 # lr %r15,%r12
    58 e0 f0 10                           # l %r14,16(%r15)
    58 c0 f0 0c                           # l %r12,12(%r15)
    58 00 f0 08                           # l %r0,8(%r15)
    07 f1                      exit jump  # br %r1
    41 40 f0 60                           # la %r4,96(%r15)
    50 40 c0 20                           # st %r4,32(%r12)
    a7 84 00 19                           # je .+0x32
    a7 0a 00 07                           # ahi %r0,7
    a7 28 ff f8                           # lhi %r2,-8
    14 02                                 # nr %r0,%r2
    1f f0                                 # slr %r15,%r0
    50 c0 f0 00                           # st %r12,0(%r15)
    41 20 f0 60                           # la %r2,96(%r15)
    41 30 c0 60                           # la %r3,96(%r12)
    88 00 00 03                           # srl %r0,3
    d2 07 20 00 30 00                     # mvc 0(8,%r2),0(%r3)
    41 20 20 08                           # la %r2,8(%r2)
    41 30 30 08                           # la %r3,8(%r3)
    a7 06 ff f9                           # brct %r0,.-0xe
    98 26 40 00                           # lm %r2,%r6,0(%r4)
    0d e1                                 # basr %r14,%r1
    90 23 c0 28                           # stm %r2,%r3,40(%r12)
    60 00 c0 30                           # std %f0,48(%r12)
    e7 80 c0 38 08 0e                     # vst %v24,56(%r12)
    98 24 c0 18                           # lm %r2,%r4,24(%r12)
    0d 10                                 # basr %r1,%r0
    58 e0 10 2e                           # l %r14,46(%r1)
    41 50 c0 28                           # la %r5,40(%r12)
    4d ee 10 00                           # bas %r14,0(%r14,%r1)
    18 fc                                 # lr %r15,%r12
    58 e0 f0 10                           # l %r14,16(%r15)
    58 c0 f0 0c                           # l %r12,12(%r15)
    58 00 f0 08                           # l %r0,8(%r15)
    98 23 f0 28                           # lm %r2,%r3,40(%r15)
    68 00 f0 30                           # ld %f0,48(%r15)
    e7 80 f0 38 08 06                     # vl %v24,56(%r15)
    07 fe                                 # br %r14
    ?? ?? ?? ??                           # (data)
    ?? ?? ?? ??                           # (data)
