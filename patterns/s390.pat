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
