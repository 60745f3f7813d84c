format 1

pattern armeb-glibc2.31
arch    armeb
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-2.42
source  Debian glibc-source 2.36, assembled for ARMv5
    e9 2d 00 1f                           # push {r0, r1, r2, r3, r4}
    e5 1e 00 04                           # ldr r0, [lr, -4]
    e0 4c 10 0e                           # sub r1, ip, lr
    e2 41 10 04                           # sub r1, r1, 4
    e0 81 10 01                           # add r1, r1, r1
    ea/ee ?? ?? ??             fixup      # bl _dl_fixup
    e1 a0 c0 00                           # mov ip, r0
    e8 bd 40 1f                           # pop {r0, r1, r2, r3, r4, lr}
    e1 2f ff 1c                exit jump  # bx ip

pattern armeb-glibc2.31-no-bx
arch    armeb
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-2.42
source  Debian glibc-source 2.36, assembled for ARMv4
    e9 2d 00 1f                           # push {r0, r1, r2, r3, r4}
    e5 1e 00 04                           # ldr r0, [lr, -4]
    e0 4c 10 0e                           # sub r1, ip, lr
    e2 41 10 04                           # sub r1, r1, 4
    e0 81 10 01                           # add r1, r1, r1
    ea/ee ?? ?? ??             fixup      # bl _dl_fixup
    e1 a0 c0 00                           # mov ip, r0
    e8 bd 40 1f                           # pop {r0, r1, r2, r3, r4, lr}
    e1 a0 f0 0c                exit jump  # mov pc, ip

pattern armeb-glibc2.31-profile
arch    armeb
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-2.42
source  Debian glibc-source 2.36, assembled for ARMv5
    e2 4d d0 c4                           # sub sp, sp, 196
    e8 8d 00 0f                           # stm sp, {r0, r1, r2, r3}
    e2 4d d0 10                           # sub sp, sp, 16
    e2 8d 00 d8                           # add r0, sp, 216
    e5 8d 00 20                           # str r0, [sp, 32]
    e5 9d 20 d4                           # ldr r2, [sp, 212]
    e5 8d 20 24                           # str r2, [sp, 36]
    e5 1e 00 04                           # ldr r0, [lr, -4]
    e0 4c 10 0e                           # sub r1, ip, lr
    e2 41 10 04                           # sub r1, r1, 4
    e0 81 10 01                           # add r1, r1, r1
    e2 8d 30 08                           # add r3, sp, 8
    e8 a3 00 03                           # stmia r3!, {r0, r1}
    e2 8d c0 d0                           # add ip, sp, 208
    e5 8d c0 00                           # str ip, [sp]
    ea/ee ?? ?? ??             fixup      # bl _dl_profile_fixup
    e5 9d c0 d0                           # ldr ip, [sp, 208]
    e3 5c 00 00                           # cmp ip, 0
    aa 00 00 03                           # bge .+0x14
    e1 a0 c0 00                           # mov ip, r0
    e2 8d d0 10                           # add sp, sp, 16
    e8 9d 60 0f                           # ldm sp, {r0, r1, r2, r3, sp, lr}
    e1 2f ff 1c                exit jump  # bx ip
    e5 8d 70 d4                           # str r7, [sp, 212]
    e2 4d 70 38                           # sub r7, sp, 56
    e0 4d d0 0c                           # sub sp, sp, ip
    e3 cd d0 07                           # bic sp, sp, 7
    e5 87 01 08                           # str r0, [r7, 264]
    e1 a0 00 0d                           # mov r0, sp
    e2 87 1e 11                           # add r1, r7, 272
    e1 a0 20 0c                           # mov r2, ip
    ea/ee ?? ?? ??                        # bl memcpy
    e2 87 c0 48                           # add ip, r7, 72
    e8 9c 00 0f                           # ldm ip, {r0, r1, r2, r3}
    e5 97 c1 08                           # ldr ip, [r7, 264]
    [e1 a0 e0 0f]                         # mov lr, pc, before ARMv5
    e1 2f ff 1c/df                        # blx ip, or bx ip
    e8 87 00 0f                           # stm r7, {r0, r1, r2, r3}
    e2 87 c0 40                           # add ip, r7, 64
    e8 9c 00 03                           # ldm ip, {r0, r1}
    e2 87 20 48                           # add r2, r7, 72
    e2 87 30 00                           # add r3, r7, 0
    ea/ee ?? ?? ??                        # bl _dl_audit_pltexit
    e8 97 00 0f                           # ldm r7, {r0, r1, r2, r3}
    e1 a0 d0 07                           # mov sp, r7
    e5 9d 71 0c                           # ldr r7, [sp, 268]
    e5 9d e0 5c                           # ldr lr, [sp, 92]
    e2 8d de 11                           # add sp, sp, 272
    e1 2f ff 1e                           # bx lr

pattern armeb-glibc2.31-profile-no-bx
arch    armeb
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-2.42
source  Debian glibc-source 2.36, assembled for ARMv4
    e2 4d d0 c4                           # sub sp, sp, 196
    e8 8d 00 0f                           # stm sp, {r0, r1, r2, r3}
    e2 4d d0 10                           # sub sp, sp, 16
    e2 8d 00 d8                           # add r0, sp, 216
    e5 8d 00 20                           # str r0, [sp, 32]
    e5 9d 20 d4                           # ldr r2, [sp, 212]
    e5 8d 20 24                           # str r2, [sp, 36]
    e5 1e 00 04                           # ldr r0, [lr, -4]
    e0 4c 10 0e                           # sub r1, ip, lr
    e2 41 10 04                           # sub r1, r1, 4
    e0 81 10 01                           # add r1, r1, r1
    e2 8d 30 08                           # add r3, sp, 8
    e8 a3 00 03                           # stmia r3!, {r0, r1}
    e2 8d c0 d0                           # add ip, sp, 208
    e5 8d c0 00                           # str ip, [sp]
    ea/ee ?? ?? ??             fixup      # bl _dl_profile_fixup
    e5 9d c0 d0                           # ldr ip, [sp, 208]
    e3 5c 00 00                           # cmp ip, 0
    aa 00 00 03                           # bge .+0x14
    e1 a0 c0 00                           # mov ip, r0
    e2 8d d0 10                           # add sp, sp, 16
    e8 9d 60 0f                           # ldm sp, {r0, r1, r2, r3, sp, lr}
    e1 a0 f0 0c                exit jump  # mov pc, ip
    e5 8d 70 d4                           # str r7, [sp, 212]
    e2 4d 70 38                           # sub r7, sp, 56
    e0 4d d0 0c                           # sub sp, sp, ip
    e3 cd d0 07                           # bic sp, sp, 7
    e5 87 01 08                           # str r0, [r7, 264]
    e1 a0 00 0d                           # mov r0, sp
    e2 87 1e 11                           # add r1, r7, 272
    e1 a0 20 0c                           # mov r2, ip
    ea/ee ?? ?? ??                        # bl memcpy
    e2 87 c0 48                           # add ip, r7, 72
    e8 9c 00 0f                           # ldm ip, {r0, r1, r2, r3}
    e5 97 c1 08                           # ldr ip, [r7, 264]
    e1 a0 e0 0f                           # mov lr, pc
    e1 a0 f0 0c                           # mov pc, ip
    e8 87 00 0f                           # stm r7, {r0, r1, r2, r3}
    e2 87 c0 40                           # add ip, r7, 64
    e8 9c 00 03                           # ldm ip, {r0, r1}
    e2 87 20 48                           # add r2, r7, 72
    e2 87 30 00                           # add r3, r7, 0
    ea/ee ?? ?? ??                        # bl _dl_audit_pltexit
    e8 97 00 0f                           # ldm r7, {r0, r1, r2, r3}
    e1 a0 d0 07                           # mov sp, r7
    e5 9d 71 0c                           # ldr r7, [sp, 268]
    e5 9d e0 5c                           # ldr lr, [sp, 92]
    e2 8d de 11                           # add sp, sp, 272
    e1 a0 f0 0e                           # mov pc, lr
