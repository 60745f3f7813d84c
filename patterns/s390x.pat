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
