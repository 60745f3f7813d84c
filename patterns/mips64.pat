format 1

pattern mips64-glibc2.31
arch    mips64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-mips64-cross 2.31-11cross1
    03 80 18 25                           # move $v1, $gp
    67 bd ff b0                           # daddiu $sp, $sp, -0x50
    ff bc 00 00                           # sd $gp, ($sp)
    3c 1c ?? ??                           # lui $gp, 2
    27 9c ?? ??                           # addiu $gp, $gp, 0x5f50
    03 99 e0 2d                           # daddu $gp, $gp, $t9
    03 e0 10 25                           # move $v0, $ra
    ff af 00 48                           # sd $t7, 0x48($sp)
    ff a4 00 08                           # sd $a0, 8($sp)
    ff a5 00 10                           # sd $a1, 0x10($sp)
    ff a6 00 18                           # sd $a2, 0x18($sp)
    ff a7 00 20                           # sd $a3, 0x20($sp)
    ff a8 00 28                           # sd $t0, 0x28($sp)
    ff a9 00 30                           # sd $t1, 0x30($sp)
    ff aa 00 38                           # sd $t2, 0x38($sp)
    ff ab 00 40                           # sd $t3, 0x40($sp)
    03 00 20 25                           # move $a0, $t8
    01 e0 28 25                           # move $a1, $t7
    00 60 30 25                           # move $a2, $v1
    00 40 38 25                           # move $a3, $v0
    df 99 ?? ??                           # ld $t9, -0x7bc8($gp)
    04 11 ?? ??                fixup      # bal __dl_runtime_resolve
    00 00 00 00                           # nop
    df bf 00 48                           # ld $ra, 0x48($sp)
    df a4 00 08                           # ld $a0, 8($sp)
    df a5 00 10                           # ld $a1, 0x10($sp)
    df a6 00 18                           # ld $a2, 0x18($sp)
    df a7 00 20                           # ld $a3, 0x20($sp)
    df a8 00 28                           # ld $t0, 0x28($sp)
    df a9 00 30                           # ld $t1, 0x30($sp)
    df aa 00 38                           # ld $t2, 0x38($sp)
    df ab 00 40                           # ld $t3, 0x40($sp)
    df bc 00 00                           # ld $gp, ($sp)
    67 bd 00 50                           # daddiu $sp, $sp, 0x50
    00 40 c8 25                           # move $t9, $v0
    03 20 00 08/fe             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    00 00 00 00                           # nop

pattern mips64-glibc2.31-pltresolve
arch    mips64
symbol  _dl_runtime_pltresolve
kind    resolve
glibc   2.31-
source  Debian libc6-mips64-cross 2.31-11cross1
    67 bd ff a0                           # daddiu $sp, $sp, -0x60
    dd cd 00 08                           # ld $t5, 8($t6)
    ff bc 00 00                           # sd $gp, ($sp)
    3c 1c ?? ??                           # lui $gp, 2
    27 9c ?? ??                           # addiu $gp, $gp, 0x5ebc
    03 99 e0 2d                           # daddu $gp, $gp, $t9
    ff af 00 48                           # sd $t7, 0x48($sp)
    ff a4 00 08                           # sd $a0, 8($sp)
    ff a5 00 10                           # sd $a1, 0x10($sp)
    ff a6 00 18                           # sd $a2, 0x18($sp)
    ff a7 00 20                           # sd $a3, 0x20($sp)
    ff a8 00 28                           # sd $t0, 0x28($sp)
    ff a9 00 30                           # sd $t1, 0x30($sp)
    ff aa 00 38                           # sd $t2, 0x38($sp)
    ff ab 00 40                           # sd $t3, 0x40($sp)
    ff a2 00 50                           # sd $v0, 0x50($sp)
    ff a3 00 58                           # sd $v1, 0x58($sp)
    01 a0 20 25                           # move $a0, $t5
    00 18 29 00                           # sll $a1, $t8, 4
    df 99 ?? ??                           # ld $t9, -0x7c18($gp)
    04 11 ?? ??                fixup      # bal _dl_fixup
    00 00 00 00                           # nop
    00 40 c8 25                           # move $t9, $v0
    df bf 00 48                           # ld $ra, 0x48($sp)
    df a4 00 08                           # ld $a0, 8($sp)
    df a5 00 10                           # ld $a1, 0x10($sp)
    df a6 00 18                           # ld $a2, 0x18($sp)
    df a7 00 20                           # ld $a3, 0x20($sp)
    df a8 00 28                           # ld $t0, 0x28($sp)
    df a9 00 30                           # ld $t1, 0x30($sp)
    df aa 00 38                           # ld $t2, 0x38($sp)
    df ab 00 40                           # ld $t3, 0x40($sp)
    df a2 00 50                           # ld $v0, 0x50($sp)
    df a3 00 58                           # ld $v1, 0x58($sp)
    df bc 00 00                           # ld $gp, ($sp)
    03 20 00 08/fe             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    67 bd 00 60                           # daddiu $sp, $sp, 0x60
