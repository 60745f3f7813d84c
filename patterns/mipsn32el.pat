format 1

pattern mipsn32el-glibc2.36
arch    mipsn32el
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.36
source  Debian libc6-mipsn32:mips64el 2.36-9+deb12u14
    25 18 80 03                           # move $v1, $gp
    b0 ff bd 23/fb                        # addi $sp, $sp, -0x50, or addiu in release 6
    00 00 bc ff                           # sd $gp, ($sp)
    ?? ?? 1c 3c                           # lui $gp, 3
    ?? ?? 9c 27                           # addiu $gp, $gp, 0x2ab0
    21 e0 99 03                           # addu $gp, $gp, $t9
    25 10 e0 03                           # move $v0, $ra
    48 00 af ff                           # sd $t7, 0x48($sp)
    08 00 a4 ff                           # sd $a0, 8($sp)
    10 00 a5 ff                           # sd $a1, 0x10($sp)
    18 00 a6 ff                           # sd $a2, 0x18($sp)
    20 00 a7 ff                           # sd $a3, 0x20($sp)
    28 00 a8 ff                           # sd $t0, 0x28($sp)
    30 00 a9 ff                           # sd $t1, 0x30($sp)
    38 00 aa ff                           # sd $t2, 0x38($sp)
    40 00 ab ff                           # sd $t3, 0x40($sp)
    25 20 00 03                           # move $a0, $t8
    25 28 e0 01                           # move $a1, $t7
    25 30 60 00                           # move $a2, $v1
    25 38 40 00                           # move $a3, $v0
    ?? ?? 99 8f                           # lw $t9, -0x7de8($gp)
    ?? ?? 11 04                fixup      # bal __dl_runtime_resolve
    00 00 00 00                           # nop
    48 00 bf df                           # ld $ra, 0x48($sp)
    08 00 a4 df                           # ld $a0, 8($sp)
    10 00 a5 df                           # ld $a1, 0x10($sp)
    18 00 a6 df                           # ld $a2, 0x18($sp)
    20 00 a7 df                           # ld $a3, 0x20($sp)
    28 00 a8 df                           # ld $t0, 0x28($sp)
    30 00 a9 df                           # ld $t1, 0x30($sp)
    38 00 aa df                           # ld $t2, 0x38($sp)
    40 00 ab df                           # ld $t3, 0x40($sp)
    00 00 bc df                           # ld $gp, ($sp)
    50 00 bd 23/fb                        # addi $sp, $sp, 0x50, or addiu in release 6
    25 c8 40 00                           # move $t9, $v0
    08/fe 00 20 03             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    00 00 00 00                           # nop

pattern mipsn32el-glibc2.36-pltresolve
arch    mipsn32el
symbol  _dl_runtime_pltresolve
kind    resolve
glibc   2.36
source  Debian libc6-mipsn32:mips64el 2.36-9+deb12u14
    a0 ff bd 23/fb                        # addi $sp, $sp, -0x60, or addiu in release 6
    04 00 cd 8d                           # lw $t5, 4($t6)
    00 00 bc ff                           # sd $gp, ($sp)
    ?? ?? 1c 3c                           # lui $gp, 3
    ?? ?? 9c 27                           # addiu $gp, $gp, 0x2a1c
    21 e0 99 03                           # addu $gp, $gp, $t9
    48 00 af ff                           # sd $t7, 0x48($sp)
    08 00 a4 ff                           # sd $a0, 8($sp)
    10 00 a5 ff                           # sd $a1, 0x10($sp)
    18 00 a6 ff                           # sd $a2, 0x18($sp)
    20 00 a7 ff                           # sd $a3, 0x20($sp)
    28 00 a8 ff                           # sd $t0, 0x28($sp)
    30 00 a9 ff                           # sd $t1, 0x30($sp)
    38 00 aa ff                           # sd $t2, 0x38($sp)
    40 00 ab ff                           # sd $t3, 0x40($sp)
    50 00 a2 ff                           # sd $v0, 0x50($sp)
    58 00 a3 ff                           # sd $v1, 0x58($sp)
    25 20 a0 01                           # move $a0, $t5
    c0 28 18 00                           # sll $a1, $t8, 3
    ?? ?? 99 8f                           # lw $t9, -0x7e10($gp)
    ?? ?? 11 04                fixup      # bal _dl_fixup
    00 00 00 00                           # nop
    25 c8 40 00                           # move $t9, $v0
    48 00 bf df                           # ld $ra, 0x48($sp)
    08 00 a4 df                           # ld $a0, 8($sp)
    10 00 a5 df                           # ld $a1, 0x10($sp)
    18 00 a6 df                           # ld $a2, 0x18($sp)
    20 00 a7 df                           # ld $a3, 0x20($sp)
    28 00 a8 df                           # ld $t0, 0x28($sp)
    30 00 a9 df                           # ld $t1, 0x30($sp)
    38 00 aa df                           # ld $t2, 0x38($sp)
    40 00 ab df                           # ld $t3, 0x40($sp)
    50 00 a2 df                           # ld $v0, 0x50($sp)
    58 00 a3 df                           # ld $v1, 0x58($sp)
    00 00 bc df                           # ld $gp, ($sp)
    08/fe 00 20 03             exit jump  # jr $t9, which release 6 encodes as jalr $zero
    60 00 bd 23/fb                        # addi $sp, $sp, 0x60, or addiu in release 6
