format 1

pattern arm-glibc2.31
arch    arm
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-2.42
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

pattern arm-glibc2.31-no-bx
arch    arm
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-2.42
source  Debian glibc-source 2.36, assembled for ARMv4
    1f 00 2d e9                           # push {r0, r1, r2, r3, r4}
    04 00 1e e5                           # ldr r0, [lr, -4]
    0e 10 4c e0                           # sub r1, ip, lr
    04 10 41 e2                           # sub r1, r1, 4
    01 10 81 e0                           # add r1, r1, r1
    ?? ?? ?? ea/ee             fixup      # bl _dl_fixup
    00 c0 a0 e1                           # mov ip, r0
    1f 40 bd e8                           # pop {r0, r1, r2, r3, r4, lr}
    0c f0 a0 e1                exit jump  # mov pc, ip

pattern arm-glibc2.43
arch    arm
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.43-
source  Debian libc6:armhf 2.43-7
    1f 00 2d e9                           # push {r0, r1, r2, r3, r4}
    ?? 40/f0 00/f0 e3                     # movw r4, half of an offset
    ?? 30/f0 00/f0 e3                     # movw r3, half of an offset
    ?? 40/f0 40/f0 e3                     # movt r4, half of an offset
    ?? 30/f0 40/f0 e3                     # movt r3, half of an offset
    0f 40 84 e0                           # add r4, r4, pc
    03 30 9f e7                           # ldr r3, [pc, r3]
    03 40 94 e7                           # ldr r4, [r4, r3]
    ?? 40/f0 94 e5                        # ldr r4, [r4, hwcap]
    40 00 14 e3                           # tst r4, 64
    07 00 00 0a                           # beq .+0x24
    42 df 4d e2                           # sub sp, sp, 264
    0d 30 a0 e1                           # mov r3, sp
    20 0b a3 ec                           # vstmia r3!, {d0-d15}
    02 07 14 e3                           # tst r4, 524288
    00 00 00 0a                           # beq .+0x8
    20 0b e3 ec                           # vstmia r3!, {d16-d31}
    10 2a f1 ee                           # vmrs r2, fpscr
    00 20 83 e5                           # str r2, [r3]
    04 00 1e e5                           # ldr r0, [lr, -4]
    0e 10 4c e0                           # sub r1, ip, lr
    04 10 41 e2                           # sub r1, r1, 4
    01 10 81 e0                           # add r1, r1, r1
    ?? ?? ?? ea/ee             fixup      # blx _dl_fixup
    00 c0 a0 e1                           # mov ip, r0
    40 00 14 e3                           # tst r4, 64
    07 00 00 0a                           # beq .+0x24
    0d 30 a0 e1                           # mov r3, sp
    20 0b b3 ec                           # vldmia r3!, {d0-d15}
    02 07 14 e3                           # tst r4, 524288
    00 00 00 0a                           # beq .+0x8
    20 0b f3 ec                           # vldmia r3!, {d16-d31}
    00 20 93 e5                           # ldr r2, [r3]
    10 2a e1 ee                           # vmsr fpscr, r2
    42 df 8d e2                           # add sp, sp, 264
    1f 40 bd e8                           # pop {r0, r1, r2, r3, r4, lr}
    1c ff 2f e1                exit jump  # bx ip

pattern arm-glibc2.31-profile
arch    arm
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-2.42
source  Debian libc6:armhf 2.31-13+deb11u11
    c4 d0 4d e2                           # sub sp, sp, 196
    0f 00 8d e8                           # stm sp, {r0, r1, r2, r3}
    10 d0 4d e2                           # sub sp, sp, 16
    d8 00 8d e2                           # add r0, sp, 216
    20 00 8d e5                           # str r0, [sp, 32]
    d4 20 9d e5                           # ldr r2, [sp, 212]
    24 20 8d e5                           # str r2, [sp, 36]
    04 00 1e e5                           # ldr r0, [lr, -4]
    0e 10 4c e0                           # sub r1, ip, lr
    04 10 41 e2                           # sub r1, r1, 4
    01 10 81 e0                           # add r1, r1, r1
    08 30 8d e2                           # add r3, sp, 8
    03 00 a3 e8                           # stmia r3!, {r0, r1}
    d0 c0 8d e2                           # add ip, sp, 208
    00 c0 8d e5                           # str ip, [sp]
    ?? ?? ?? ea/ee             fixup      # blx _dl_profile_fixup
    d0 c0 9d e5                           # ldr ip, [sp, 208]
    00 00 5c e3                           # cmp ip, 0
    03 00 00 aa                           # bge .+0x14
    00 c0 a0 e1                           # mov ip, r0
    10 d0 8d e2                           # add sp, sp, 16
    0f 60 9d e8                           # ldm sp, {r0, r1, r2, r3, sp, lr}
    1c ff 2f e1                exit jump  # bx ip
    d4 70 8d e5                           # str r7, [sp, 212]
    38 70 4d e2                           # sub r7, sp, 56
    0c d0 4d e0                           # sub sp, sp, ip
    07 d0 cd e3                           # bic sp, sp, 7
    08 01 87 e5                           # str r0, [r7, 264]
    0d 00 a0 e1                           # mov r0, sp
    11 1e 87 e2                           # add r1, r7, 272
    0c 20 a0 e1                           # mov r2, ip
    ?? ?? ?? ea/ee                        # bl memcpy
    48 c0 87 e2                           # add ip, r7, 72
    0f 00 9c e8                           # ldm ip, {r0, r1, r2, r3}
    08 c1 97 e5                           # ldr ip, [r7, 264]
    [0f e0 a0 e1]                         # mov lr, pc, before ARMv5
    1c/df ff 2f e1                        # blx ip, or bx ip
    0f 00 87 e8                           # stm r7, {r0, r1, r2, r3}
    40 c0 87 e2                           # add ip, r7, 64
    03 00 9c e8                           # ldm ip, {r0, r1}
    48 20 87 e2                           # add r2, r7, 72
    00 30 87 e2                           # add r3, r7, 0
    ?? ?? ?? ea/ee                        # blx _dl_audit_pltexit
    0f 00 97 e8                           # ldm r7, {r0, r1, r2, r3}
    07 d0 a0 e1                           # mov sp, r7
    0c 71 9d e5                           # ldr r7, [sp, 268]
    5c e0 9d e5                           # ldr lr, [sp, 92]
    11 de 8d e2                           # add sp, sp, 272
    1e ff 2f e1                           # bx lr

pattern arm-glibc2.31-profile-no-bx
arch    arm
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-2.42
source  Debian glibc-source 2.36, assembled for ARMv4
    c4 d0 4d e2                           # sub sp, sp, 196
    0f 00 8d e8                           # stm sp, {r0, r1, r2, r3}
    10 d0 4d e2                           # sub sp, sp, 16
    d8 00 8d e2                           # add r0, sp, 216
    20 00 8d e5                           # str r0, [sp, 32]
    d4 20 9d e5                           # ldr r2, [sp, 212]
    24 20 8d e5                           # str r2, [sp, 36]
    04 00 1e e5                           # ldr r0, [lr, -4]
    0e 10 4c e0                           # sub r1, ip, lr
    04 10 41 e2                           # sub r1, r1, 4
    01 10 81 e0                           # add r1, r1, r1
    08 30 8d e2                           # add r3, sp, 8
    03 00 a3 e8                           # stmia r3!, {r0, r1}
    d0 c0 8d e2                           # add ip, sp, 208
    00 c0 8d e5                           # str ip, [sp]
    ?? ?? ?? ea/ee             fixup      # bl _dl_profile_fixup
    d0 c0 9d e5                           # ldr ip, [sp, 208]
    00 00 5c e3                           # cmp ip, 0
    03 00 00 aa                           # bge .+0x14
    00 c0 a0 e1                           # mov ip, r0
    10 d0 8d e2                           # add sp, sp, 16
    0f 60 9d e8                           # ldm sp, {r0, r1, r2, r3, sp, lr}
    0c f0 a0 e1                exit jump  # mov pc, ip
    d4 70 8d e5                           # str r7, [sp, 212]
    38 70 4d e2                           # sub r7, sp, 56
    0c d0 4d e0                           # sub sp, sp, ip
    07 d0 cd e3                           # bic sp, sp, 7
    08 01 87 e5                           # str r0, [r7, 264]
    0d 00 a0 e1                           # mov r0, sp
    11 1e 87 e2                           # add r1, r7, 272
    0c 20 a0 e1                           # mov r2, ip
    ?? ?? ?? ea/ee                        # bl memcpy
    48 c0 87 e2                           # add ip, r7, 72
    0f 00 9c e8                           # ldm ip, {r0, r1, r2, r3}
    08 c1 97 e5                           # ldr ip, [r7, 264]
    0f e0 a0 e1                           # mov lr, pc
    0c f0 a0 e1                           # mov pc, ip
    0f 00 87 e8                           # stm r7, {r0, r1, r2, r3}
    40 c0 87 e2                           # add ip, r7, 64
    03 00 9c e8                           # ldm ip, {r0, r1}
    48 20 87 e2                           # add r2, r7, 72
    00 30 87 e2                           # add r3, r7, 0
    ?? ?? ?? ea/ee                        # bl _dl_audit_pltexit
    0f 00 97 e8                           # ldm r7, {r0, r1, r2, r3}
    07 d0 a0 e1                           # mov sp, r7
    0c 71 9d e5                           # ldr r7, [sp, 268]
    5c e0 9d e5                           # ldr lr, [sp, 92]
    11 de 8d e2                           # add sp, sp, 272
    0e f0 a0 e1                           # mov pc, lr

pattern arm-glibc2.43-profile
arch    arm
symbol  _dl_runtime_profile
kind    profile
glibc   2.43-
source  Debian libc6:armhf 2.43-7
    c4 d0 4d e2                           # sub sp, sp, 196
    0f 00 8d e8                           # stm sp, {r0, r1, r2, r3}
    10 d0 4d e2                           # sub sp, sp, 16
    d8 00 8d e2                           # add r0, sp, 216
    20 00 8d e5                           # str r0, [sp, 32]
    d4 20 9d e5                           # ldr r2, [sp, 212]
    24 20 8d e5                           # str r2, [sp, 36]
    04 00 1e e5                           # ldr r0, [lr, -4]
    0e 10 4c e0                           # sub r1, ip, lr
    04 10 41 e2                           # sub r1, r1, 4
    01 10 81 e0                           # add r1, r1, r1
    08 30 8d e2                           # add r3, sp, 8
    03 00 a3 e8                           # stmia r3!, {r0, r1}
    46 df 4d e2                           # sub sp, sp, 280
    08 20 8d e5                           # str r2, [sp, 8]
    ?? 20/f0 00/f0 e3                     # movw r2, half of an offset
    ?? c0/f0 00/f0 e3                     # movw ip, half of an offset
    ?? 20/f0 40/f0 e3                     # movt r2, half of an offset
    ?? c0/f0 40/f0 e3                     # movt ip, half of an offset
    0f 20 82 e0                           # add r2, r2, pc
    0c c0 9f e7                           # ldr ip, [pc, ip]
    0c 20 92 e7                           # ldr r2, [r2, ip]
    ?? 20/f0 92 e5                        # ldr r2, [r2, hwcap]
    04 20 8d e5                           # str r2, [sp, 4]
    40 00 12 e3                           # tst r2, 64
    06 00 00 0a                           # beq .+0x20
    10 c0 8d e2                           # add ip, sp, 16
    20 0b ac ec                           # vstmia ip!, {d0-d15}
    02 07 12 e3                           # tst r2, 524288
    00 00 00 0a                           # beq .+0x8
    20 0b ec ec                           # vstmia ip!, {d16-d31}
    10 2a f1 ee                           # vmrs r2, fpscr
    00 20 8c e5                           # str r2, [ip]
    08 20 9d e5                           # ldr r2, [sp, 8]
    46 cf 8d e2                           # add ip, sp, 280
    d0 c0 8c e2                           # add ip, ip, 208
    00 c0 8d e5                           # str ip, [sp]
    ?? ?? ?? ea/ee             fixup      # blx _dl_profile_fixup
    04 10 9d e5                           # ldr r1, [sp, 4]
    40 00 11 e3                           # tst r1, 64
    06 00 00 0a                           # beq .+0x20
    10 c0 8d e2                           # add ip, sp, 16
    20 0b bc ec                           # vldmia ip!, {d0-d15}
    02 07 11 e3                           # tst r1, 524288
    00 00 00 0a                           # beq .+0x8
    20 0b fc ec                           # vldmia ip!, {d16-d31}
    00 20 9c e5                           # ldr r2, [ip]
    10 2a e1 ee                           # vmsr fpscr, r2
    46 df 8d e2                           # add sp, sp, 280
    d0 c0 9d e5                           # ldr ip, [sp, 208]
    00 00 5c e3                           # cmp ip, 0
    03 00 00 aa                           # bge .+0x14
    00 c0 a0 e1                           # mov ip, r0
    10 d0 8d e2                           # add sp, sp, 16
    0f 60 9d e8                           # ldm sp, {r0, r1, r2, r3, sp, lr}
    1c ff 2f e1                exit jump  # bx ip
    d4 70 8d e5                           # str r7, [sp, 212]
    38 70 4d e2                           # sub r7, sp, 56
    0c d0 4d e0                           # sub sp, sp, ip
    07 d0 cd e3                           # bic sp, sp, 7
    08 01 87 e5                           # str r0, [r7, 264]
    0d 00 a0 e1                           # mov r0, sp
    11 1e 87 e2                           # add r1, r7, 272
    0c 20 a0 e1                           # mov r2, ip
    ?? ?? ?? ea/ee                        # bl memcpy
    48 c0 87 e2                           # add ip, r7, 72
    0f 00 9c e8                           # ldm ip, {r0, r1, r2, r3}
    08 c1 97 e5                           # ldr ip, [r7, 264]
    3c ff 2f e1                           # blx ip
    0f 00 87 e8                           # stm r7, {r0, r1, r2, r3}
    40 c0 87 e2                           # add ip, r7, 64
    03 00 9c e8                           # ldm ip, {r0, r1}
    48 20 87 e2                           # add r2, r7, 72
    00 30 87 e2                           # add r3, r7, 0
    ?? ?? ?? ea/ee                        # blx _dl_audit_pltexit
    0f 00 97 e8                           # ldm r7, {r0, r1, r2, r3}
    07 d0 a0 e1                           # mov sp, r7
    0c 71 9d e5                           # ldr r7, [sp, 268]
    5c e0 9d e5                           # ldr lr, [sp, 92]
    11 de 8d e2                           # add sp, sp, 272
    1e ff 2f e1                           # bx lr

pattern arm-uclibc
arch    arm
symbol  _dl_linux_resolve
kind    resolve
source  Debian uclibc-source 1.0.54-1, built
    1f 00 2d e9                           # push {r0, r1, r2, r3, r4}
    04 00 1e e5                           # ldr r0, [lr, -4]
    0c 10 4e e0                           # sub r1, lr, ip
    41 11 e0 e1                           # mvn r1, r1, asr 2
    ?? ?? ?? ea/ee             fixup      # blx _dl_linux_resolver
    00 c0 a0 e1                           # mov ip, r0
    1f 40 bd e8                           # pop {r0, r1, r2, r3, r4, lr}
    1c ff 2f e1                exit jump  # bx ip
