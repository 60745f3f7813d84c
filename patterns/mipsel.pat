format 1

pattern mipsel-glibc2.31
arch    mipsel
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-mipsel-cross 2.31-11cross1
    25 18 80 03                           # move $v1, $gp
    d8 ff bd 27                           # addiu $sp, $sp, -0x28
    0c 00 39 27                           # addiu $t9, $t9, 0xc
    ?? ?? 1c 3c                           # lui $gp, 2
    ?? ?? 9c 27                           # addiu $gp, $gp, 0x4f54
    21 e0 99 03                           # addu $gp, $gp, $t9
    25 10 e0 03                           # move $v0, $ra
    20 00 bc af                           # sw $gp, 0x20($sp)
    24 00 af af                           # sw $t7, 0x24($sp)
    10 00 a4 af                           # sw $a0, 0x10($sp)
    14 00 a5 af                           # sw $a1, 0x14($sp)
    18 00 a6 af                           # sw $a2, 0x18($sp)
    1c 00 a7 af                           # sw $a3, 0x1c($sp)
    25 20 00 03                           # move $a0, $t8
    25 28 e0 01                           # move $a1, $t7
    25 30 60 00                           # move $a2, $v1
    25 38 40 00                           # move $a3, $v0
    ?? ?? 99 8f                           # lw $t9, -0x7fb0($gp)
    ?? ?? 39 27                           # addiu $t9, $t9, -0x6e2c
    ?? ?? 11 04                fixup      # bal __dl_runtime_resolve
    00 00 00 00                           # nop
    20 00 bc 8f                           # lw $gp, 0x20($sp)
    24 00 bf 8f                           # lw $ra, 0x24($sp)
    10 00 a4 8f                           # lw $a0, 0x10($sp)
    14 00 a5 8f                           # lw $a1, 0x14($sp)
    18 00 a6 8f                           # lw $a2, 0x18($sp)
    1c 00 a7 8f                           # lw $a3, 0x1c($sp)
    28 00 bd 27                           # addiu $sp, $sp, 0x28
    25 c8 40 00                           # move $t9, $v0
    08/fe 00 20 03             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    00 00 00 00                           # nop

pattern mipsel-glibc2.31-pltresolve
arch    mipsel
symbol  _dl_runtime_pltresolve
kind    resolve
glibc   2.31-
source  Debian libc6-mipsel-cross 2.31-11cross1
    d0 ff bd 27                           # addiu $sp, $sp, -0x30
    ?? ?? 8d 8f                           # lw $t5, 4($gp)
    0c 00 39 27                           # addiu $t9, $t9, 0xc
    ?? ?? 1c 3c                           # lui $gp, 2
    ?? ?? 9c 27                           # addiu $gp, $gp, 0x4ed8
    21 e0 99 03                           # addu $gp, $gp, $t9
    20 00 bc af                           # sw $gp, 0x20($sp)
    24 00 af af                           # sw $t7, 0x24($sp)
    10 00 a4 af                           # sw $a0, 0x10($sp)
    14 00 a5 af                           # sw $a1, 0x14($sp)
    18 00 a6 af                           # sw $a2, 0x18($sp)
    1c 00 a7 af                           # sw $a3, 0x1c($sp)
    28 00 a2 af                           # sw $v0, 0x28($sp)
    2c 00 a3 af                           # sw $v1, 0x2c($sp)
    25 20 a0 01                           # move $a0, $t5
    c0 28 18 00                           # sll $a1, $t8, 3
    ?? ?? 99 8f                           # lw $t9, -0x7e08($gp)
    ?? ?? 11 04                fixup      # bal _dl_fixup
    00 00 00 00                           # nop
    20 00 bc 8f                           # lw $gp, 0x20($sp)
    25 c8 40 00                           # move $t9, $v0
    24 00 bf 8f                           # lw $ra, 0x24($sp)
    10 00 a4 8f                           # lw $a0, 0x10($sp)
    14 00 a5 8f                           # lw $a1, 0x14($sp)
    18 00 a6 8f                           # lw $a2, 0x18($sp)
    1c 00 a7 8f                           # lw $a3, 0x1c($sp)
    28 00 a2 8f                           # lw $v0, 0x28($sp)
    2c 00 a3 8f                           # lw $v1, 0x2c($sp)
    08/fe 00 20 03             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    30 00 bd 27                           # addiu $sp, $sp, 0x30
