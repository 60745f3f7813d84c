format 1

pattern s390x-glibc2.31
arch    s390x
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-s390x-cross 2.31-9cross4
    e3 00 f0 28 00 24                     # stg %r0, 0x28(%r15)
    eb 25 f0 40 00 24                     # stmg %r2, %r5, 0x40(%r15)
    eb ef f0 60 00 24                     # stmg %r14, %r15, 0x60(%r15)
    60 00 f0 70                           # std %f0, 0x70(%r15)
    60 20 f0 78                           # std %f2, 0x78(%r15)
    60 40 f0 80                           # std %f4, 0x80(%r15)
    60 60 f0 88                           # std %f6, 0x88(%r15)
    eb 23 f0 30 00 04                     # lmg %r2, %r3, 0x30(%r15)
    b9 04 00 0f                           # lgr %r0, %r15
    a7 fb ff 60                           # aghi %r15, -0xa0
    e3 00 f0 00 00 24                     # stg %r0, 0(%r15)
    c0 e5 ?? ?? ?? ??          fixup      # brasl %r14, _dl_fixup
    b9 04 00 12                           # lgr %r1, %r2
    eb ef f1 00 00 04                     # lmg %r14, %r15, 0x100(%r15)
    68 00 f0 70                           # ld %f0, 0x70(%r15)
    68 20 f0 78                           # ld %f2, 0x78(%r15)
    68 40 f0 80                           # ld %f4, 0x80(%r15)
    68 60 f0 88                           # ld %f6, 0x88(%r15)
    eb 25 f0 40 00 04                     # lmg %r2, %r5, 0x40(%r15)
    e3 00 f0 28 00 04                     # lg %r0, 0x28(%r15)
    07 f1                      exit jump  # br %r1

pattern s390x-glibc2.36-vx
arch    s390x
symbol  _dl_runtime_resolve_vx
kind    resolve
glibc   2.36-
source  Debian libc6:s390x 2.36-9+deb12u14
    e3 00 f0 28 00 24                     # stg %r0, 0x28(%r15)
    eb 25 f0 40 00 24                     # stmg %r2, %r5, 0x40(%r15)
    eb ef f0 60 00 24                     # stmg %r14, %r15, 0x60(%r15)
    60 00 f0 70                           # std %f0, 0x70(%r15)
    60 20 f0 78                           # std %f2, 0x78(%r15)
    60 40 f0 80                           # std %f4, 0x80(%r15)
    60 60 f0 88                           # std %f6, 0x88(%r15)
    eb 23 f0 30 00 04                     # lmg %r2, %r3, 0x30(%r15)
    b9 04 00 0f                           # lgr %r0, %r15
    a7 fb fe e0                           # aghi %r15, -0x120
    e7 8f f0 a0 0c 3e                     # vstm %v24,%v31,160(%r15)
    e3 00 f0 00 00 24                     # stg %r0, 0(%r15)
    c0 e5 ?? ?? ?? ??          fixup      # brasl %r14, _dl_fixup
    b9 04 00 12                           # lgr %r1, %r2
    e7 8f f0 a0 0c 36                     # vlm %v24,%v31,160(%r15)
    eb ef f1 80 00 04                     # lmg %r14, %r15, 0x180(%r15)
    68 00 f0 70                           # ld %f0, 0x70(%r15)
    68 20 f0 78                           # ld %f2, 0x78(%r15)
    68 40 f0 80                           # ld %f4, 0x80(%r15)
    68 60 f0 88                           # ld %f6, 0x88(%r15)
    eb 25 f0 40 00 04                     # lmg %r2, %r5, 0x40(%r15)
    e3 00 f0 28 00 04                     # lg %r0, 0x28(%r15)
    07 f1                      exit jump  # br %r1

pattern s390x-glibc2.31-profile
arch    s390x
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-
source  Debian libc6-s390x-cross 2.31-9cross4
    e3 00 f0 10 00 24                     # stg %r0,16(%r15)
    e3 c0 f0 18 00 24                     # stg %r12,24(%r15)
    e3 e0 f0 20 00 24                     # stg %r14,32(%r15)
    b9 04 00 cf                           # lgr %r12,%r15
    a7 fb fe 98                           # aghi %r15,-360
    e3 c0 f0 00 00 24                     # stg %r12,0(%r15)
    eb 26 f0 a0 00 24                     # stmg %r2,%r6,160(%r15)
    60 00 f0 c8                           # std %f0,200(%r15)
    60 20 f0 d0                           # std %f2,208(%r15)
    60 40 f0 d8                           # std %f4,216(%r15)
    60 60 f0 e0                           # std %f6,224(%r15)
    eb 23 c0 30 00 04                     # lmg %r2,%r3,48(%r12)
    b9 04 00 4e                           # lgr %r4,%r14
    41 50 f0 a0                           # la %r5,160(%r15)
    41 60 c0 28                           # la %r6,40(%r12)
    c0 e5 ?? ?? ?? ??          fixup      # brasl %r14,_dl_profile_fixup
    b9 04 00 12                           # lgr %r1,%r2
    68 00 f0 c8                           # ld %f0,200(%r15)
    68 20 f0 d0                           # ld %f2,208(%r15)
    68 40 f0 d8                           # ld %f4,216(%r15)
    68 60 f0 e0                           # ld %f6,224(%r15)
    e3 00 c0 28 00 04                     # lg %r0,40(%r12)
    b9 02 00 00                           # ltgr %r0,%r0
    a7 b4 00 11                           # jnl .+0x22
    eb 26 f0 a0 00 04                     # lmg %r2,%r6,160(%r15)
    b9 04 00 fc                           # lgr %r15,%r12
    e3 e0 f0 20 00 04                     # lg %r14,32(%r15)
    e3 c0 f0 18 00 04                     # lg %r12,24(%r15)
    e3 00 f0 10 00 04                     # lg %r0,16(%r15)
    07 f1                      exit jump  # br %r1
    41 40 f0 a0                           # la %r4,160(%r15)
    e3 40 c0 40 00 24                     # stg %r4,64(%r12)
    a7 84 00 1b                           # je .+0x36
    a7 0b 00 07                           # aghi %r0,7
    a5 07 ff f8                           # nill %r0,65528
    b9 0b 00 f0                           # slgr %r15,%r0
    e3 c0 f0 00 00 24                     # stg %r12,0(%r15)
    41 20 f0 a0                           # la %r2,160(%r15)
    41 30 c0 a0                           # la %r3,160(%r12)
    eb 00 00 03 00 0c                     # srlg %r0,%r0,3
    d2 07 20 00 30 00                     # mvc 0(8,%r2),0(%r3)
    41 20 20 08                           # la %r2,8(%r2)
    41 30 30 08                           # la %r3,8(%r3)
    a7 07 ff f9                           # brctg %r0,.-0xe
    eb 26 40 00 00 04                     # lmg %r2,%r6,0(%r4)
    0d e1                                 # basr %r14,%r1
    e3 20 c0 48 00 24                     # stg %r2,72(%r12)
    60 00 c0 50                           # std %f0,80(%r12)
    eb 24 c0 30 00 04                     # lmg %r2,%r4,48(%r12)
    41 50 c0 48                           # la %r5,72(%r12)
    c0 e5 ?? ?? ?? ??                     # brasl %r14,_dl_audit_pltexit
    b9 04 00 fc                           # lgr %r15,%r12
    e3 e0 f0 20 00 04                     # lg %r14,32(%r15)
    e3 c0 f0 18 00 04                     # lg %r12,24(%r15)
    e3 00 f0 10 00 04                     # lg %r0,16(%r15)
    e3 20 f0 48 00 04                     # lg %r2,72(%r15)
    68 00 f0 50                           # ld %f0,80(%r15)
    07 fe                                 # br %r14

pattern s390x-glibc2.36-profile-vx
arch    s390x
symbol  _dl_runtime_profile_vx
kind    profile
glibc   2.36-
source  Debian libc6:s390x 2.36-9+deb12u14
    e3 00 f0 10 00 24                     # stg %r0,16(%r15)
    e3 c0 f0 18 00 24                     # stg %r12,24(%r15)
    e3 e0 f0 20 00 24                     # stg %r14,32(%r15)
    b9 04 00 cf                           # lgr %r12,%r15
    a7 fb fe 98                           # aghi %r15,-360
    e3 c0 f0 00 00 24                     # stg %r12,0(%r15)
    eb 26 f0 a0 00 24                     # stmg %r2,%r6,160(%r15)
    60 00 f0 c8                           # std %f0,200(%r15)
    60 20 f0 d0                           # std %f2,208(%r15)
    60 40 f0 d8                           # std %f4,216(%r15)
    60 60 f0 e0                           # std %f6,224(%r15)
    e7 8f f0 e8 0c 3e                     # vstm %v24,%v31,232(%r15)
    eb 23 c0 30 00 04                     # lmg %r2,%r3,48(%r12)
    b9 04 00 4e                           # lgr %r4,%r14
    41 50 f0 a0                           # la %r5,160(%r15)
    41 60 c0 28                           # la %r6,40(%r12)
    c0 e5 ?? ?? ?? ??          fixup      # brasl %r14,_dl_profile_fixup
    b9 04 00 12                           # lgr %r1,%r2
    68 00 f0 c8                           # ld %f0,200(%r15)
    68 20 f0 d0                           # ld %f2,208(%r15)
    68 40 f0 d8                           # ld %f4,216(%r15)
    68 60 f0 e0                           # ld %f6,224(%r15)
    e7 8f f0 e8 0c 36                     # vlm %v24,%v31,232(%r15)
    e3 00 c0 28 00 04                     # lg %r0,40(%r12)
    b9 02 00 00                           # ltgr %r0,%r0
    a7 b4 00 11                           # jnl .+0x22
    eb 26 f0 a0 00 04                     # lmg %r2,%r6,160(%r15)
    b9 04 00 fc                           # lgr %r15,%r12
    e3 e0 f0 20 00 04                     # lg %r14,32(%r15)
    e3 c0 f0 18 00 04                     # lg %r12,24(%r15)
    e3 00 f0 10 00 04                     # lg %r0,16(%r15)
    07 f1                      exit jump  # br %r1
    41 40 f0 a0                           # la %r4,160(%r15)
    e3 40 c0 40 00 24                     # stg %r4,64(%r12)
    a7 84 00 1b                           # je .+0x36
    a7 0b 00 07                           # aghi %r0,7
    a5 07 ff f8                           # nill %r0,65528
    b9 0b 00 f0                           # slgr %r15,%r0
    e3 c0 f0 00 00 24                     # stg %r12,0(%r15)
    41 20 f0 a0                           # la %r2,160(%r15)
    41 30 c0 a0                           # la %r3,160(%r12)
    eb 00 00 03 00 0c                     # srlg %r0,%r0,3
    d2 07 20 00 30 00                     # mvc 0(8,%r2),0(%r3)
    41 20 20 08                           # la %r2,8(%r2)
    41 30 30 08                           # la %r3,8(%r3)
    a7 07 ff f9                           # brctg %r0,.-0xe
    eb 26 40 00 00 04                     # lmg %r2,%r6,0(%r4)
    0d e1                                 # basr %r14,%r1
    e3 20 c0 48 00 24                     # stg %r2,72(%r12)
    60 00 c0 50                           # std %f0,80(%r12)
    e7 80 c0 58 08 0e                     # vst %v24,88(%r12)
    eb 24 c0 30 00 04                     # lmg %r2,%r4,48(%r12)
    41 50 c0 48                           # la %r5,72(%r12)
    c0 e5 ?? ?? ?? ??                     # brasl %r14,_dl_audit_pltexit
    b9 04 00 fc                           # lgr %r15,%r12
    e3 e0 f0 20 00 04                     # lg %r14,32(%r15)
    e3 c0 f0 18 00 04                     # lg %r12,24(%r15)
    e3 00 f0 10 00 04                     # lg %r0,16(%r15)
    e3 20 f0 48 00 04                     # lg %r2,72(%r15)
    68 00 f0 50                           # ld %f0,80(%r15)
    e7 80 f0 58 08 06                     # vl %v24,88(%r15)
    07 fe                                 # br %r14
