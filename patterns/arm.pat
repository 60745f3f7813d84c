format 1

pattern arm-glibc2.31
arch    arm
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6:armhf 2.31-13+deb11u11
    1f 00 2d e9                           # push {r0, r1, r2, r3, r4}
    04 00 1e e5                           # ldr r0, [lr, #-4]
    0e 10 4c e0                           # sub r1, ip, lr
    04 10 41 e2                           # sub r1, r1, #4
    01 10 81 e0                           # add r1, r1, r1
    ?? ?? ?? ea/ee             fixup      # blx _dl_fixup
    00 c0 a0 e1                           # mov ip, r0
    1f 40 bd e8                           # pop {r0, r1, r2, r3, r4, lr}
    1c ff 2f e1                exit jump  # bx ip
