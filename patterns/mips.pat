format 1

pattern mips-glibc2.31
arch    mips
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-mips-cross 2.31-11cross1
    03 80 18 25                           # move $v1, $gp
    27 bd ff d8                           # addiu $sp, $sp, -0x28
    27 39 00 0c                           # addiu $t9, $t9, 0xc
    3c 1c ?? ??                           # lui $gp, 2
    27 9c ?? ??                           # addiu $gp, $gp, 0x4f64
    03 99 e0 21                           # addu $gp, $gp, $t9
    03 e0 10 25                           # move $v0, $ra
    af bc 00 20                           # sw $gp, 0x20($sp)
    af af 00 24                           # sw $t7, 0x24($sp)
    af a4 00 10                           # sw $a0, 0x10($sp)
    af a5 00 14                           # sw $a1, 0x14($sp)
    af a6 00 18                           # sw $a2, 0x18($sp)
    af a7 00 1c                           # sw $a3, 0x1c($sp)
    03 00 20 25                           # move $a0, $t8
    01 e0 28 25                           # move $a1, $t7
    00 60 30 25                           # move $a2, $v1
    00 40 38 25                           # move $a3, $v0
    8f 99 ?? ??                           # lw $t9, -0x7fb0($gp)
    27 39 ?? ??                           # addiu $t9, $t9, -0x6e3c
    04 11 ?? ??                fixup      # bal __dl_runtime_resolve
    00 00 00 00                           # nop
    8f bc 00 20                           # lw $gp, 0x20($sp)
    8f bf 00 24                           # lw $ra, 0x24($sp)
    8f a4 00 10                           # lw $a0, 0x10($sp)
    8f a5 00 14                           # lw $a1, 0x14($sp)
    8f a6 00 18                           # lw $a2, 0x18($sp)
    8f a7 00 1c                           # lw $a3, 0x1c($sp)
    27 bd 00 28                           # addiu $sp, $sp, 0x28
    00 40 c8 25                           # move $t9, $v0
    03 20 00 08/fe             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    00 00 00 00                           # nop

pattern mips-glibc2.31-pltresolve
arch    mips
symbol  _dl_runtime_pltresolve
kind    resolve
glibc   2.31-
source  Debian libc6-mips-cross 2.31-11cross1
    27 bd ff d0                           # addiu $sp, $sp, -0x30
    8f 8d ?? ??                           # lw $t5, 4($gp)
    27 39 00 0c                           # addiu $t9, $t9, 0xc
    3c 1c ?? ??                           # lui $gp, 2
    27 9c ?? ??                           # addiu $gp, $gp, 0x4ee8
    03 99 e0 21                           # addu $gp, $gp, $t9
    af bc 00 20                           # sw $gp, 0x20($sp)
    af af 00 24                           # sw $t7, 0x24($sp)
    af a4 00 10                           # sw $a0, 0x10($sp)
    af a5 00 14                           # sw $a1, 0x14($sp)
    af a6 00 18                           # sw $a2, 0x18($sp)
    af a7 00 1c                           # sw $a3, 0x1c($sp)
    af a2 00 28                           # sw $v0, 0x28($sp)
    af a3 00 2c                           # sw $v1, 0x2c($sp)
    01 a0 20 25                           # move $a0, $t5
    00 18 28 c0                           # sll $a1, $t8, 3
    8f 99 ?? ??                           # lw $t9, -0x7e08($gp)
    04 11 ?? ??                fixup      # bal _dl_fixup
    00 00 00 00                           # nop
    8f bc 00 20                           # lw $gp, 0x20($sp)
    00 40 c8 25                           # move $t9, $v0
    8f bf 00 24                           # lw $ra, 0x24($sp)
    8f a4 00 10                           # lw $a0, 0x10($sp)
    8f a5 00 14                           # lw $a1, 0x14($sp)
    8f a6 00 18                           # lw $a2, 0x18($sp)
    8f a7 00 1c                           # lw $a3, 0x1c($sp)
    8f a2 00 28                           # lw $v0, 0x28($sp)
    8f a3 00 2c                           # lw $v1, 0x2c($sp)
    03 20 00 08/fe             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    27 bd 00 30                           # addiu $sp, $sp, 0x30
