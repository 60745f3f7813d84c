format 1

pattern sparc64-glibc2.31-0
arch    sparc64
symbol  _dl_runtime_resolve_0
kind    resolve
glibc   2.31-
source  Debian libc6-sparc64-cross 2.31-9cross4
    9d e3 bf 40                           # save %sp, -0xc0, %sp
    25 00 03 ff                           # sethi 0x3ff, %l2
    d0 59 20 28                           # ldx [%g4+0x28], %o0
    a0 20 40 04                           # sub %g1, %g4, %l0
    a4 1c bc 08                           # xor %l2, -0x3f8, %l2
    27 00 00 05                           # sethi 5, %l3
    a0 04 00 12                           # add %l0, %l2, %l0
    29 00 00 20                           # sethi 0x20, %l4
    a6 6c 00 13                           # udivx %l0, %l3, %l3
    a3 2c f0 02                           # sllx %l3, 2, %l1
    a2 04 40 13                           # add %l1, %l3, %l1
    a5 2c 70 0a                           # sllx %l1, 0xa, %l2
    a8 25 20 04                           # sub %l4, 4, %l4
    a3 2c 70 05                           # sllx %l1, 5, %l1
    a0 24 00 12                           # sub %l0, %l2, %l0
    a0 6c 20 18                           # udivx %l0, 0x18, %l0
    a0 04 00 14                           # add %l0, %l4, %l0
    a2 04 40 10                           # add %l1, %l0, %l1
    a0 04 40 11                           # add %l1, %l1, %l0
    a0 04 00 11                           # add %l0, %l1, %l0
    40/c0 ?? ?? ??             fixup      # call _dl_fixup
    93 2c 30 03                           # sllx %l0, 3, %o1
    81 c2 00 00                exit jump  # jmp %o0
    81 e8 00 00                           # restore

pattern sparc64-glibc2.31-1
arch    sparc64
symbol  _dl_runtime_resolve_1
kind    resolve
glibc   2.31-
source  Debian libc6-sparc64-cross 2.31-9cross4
    9d e3 bf 40                           # save %sp, -0xc0, %sp
    93 30 70 0c                           # srlx %g1, 0xc, %o1
    d0 59 20 08                           # ldx [%g4+8], %o0
    96 02 40 09                           # add %o1, %o1, %o3
    92 22 60 60                           # sub %o1, 0x60, %o1
    40/c0 ?? ?? ??             fixup      # call _dl_fixup
    92 02 40 0b                           # add %o1, %o3, %o1
    81 c2 00 00                exit jump  # jmp %o0
    81 e8 00 00                           # restore

pattern sparc64-glibc2.31-profile-0
arch    sparc64
symbol  _dl_runtime_profile_0
kind    profile
glibc   2.31-
source  Debian libc6-sparc64-cross 2.31-9cross4
    9d e3 be b0                           # save %sp, -336, %sp
    25 00 03 ff                           # sethi %hi(0xffc00), %l2
    d0 59 20 28                           # ldx [ %g4 + 0x28 ], %o0
    a0 20 40 04                           # sub %g1, %g4, %l0
    a4 1c bc 08                           # xor %l2, -1016, %l2
    27 00 00 05                           # sethi %hi(0x1400), %l3
    a0 04 00 12                           # add %l0, %l2, %l0
    29 00 00 20                           # sethi %hi(0x8000), %l4
    a6 6c 00 13                           # udivx %l0, %l3, %l3
    a3 2c f0 02                           # sllx %l3, 2, %l1
    a2 04 40 13                           # add %l1, %l3, %l1
    a5 2c 70 0a                           # sllx %l1, 0xa, %l2
    a8 25 20 04                           # sub %l4, 4, %l4
    a3 2c 70 05                           # sllx %l1, 5, %l1
    a0 24 00 12                           # sub %l0, %l2, %l0
    a0 6c 20 18                           # udivx %l0, 0x18, %l0
    a0 04 00 14                           # add %l0, %l4, %l0
    a2 04 40 10                           # add %l1, %l0, %l1
    a0 04 40 11                           # add %l1, %l1, %l0
    a0 04 00 11                           # add %l0, %l1, %l0
    94 10 00 1f                           # mov %i7, %o2
    93 2c 30 03                           # sllx %l0, 3, %o1
    aa 10 00 08                           # mov %o0, %l5
    ac 10 00 09                           # mov %o1, %l6
    40/c0 ?? ?? ??                        # call _dl_profile_save_regs
    01 00 00 00                           # nop
    96 03 a7 ff                           # add %sp, 0x7ff, %o3
    40/c0 ?? ?? ??             fixup      # call _dl_profile_fixup
    98 03 a8 ff                           # add %sp, 0x8ff, %o4
    e0 5b a8 ff                           # ldx [ %sp + 0x8ff ], %l0
    06 cc 00 04                           # brlz %l0, .+0x10
    01 00 00 00                           # nop
    40/c0 ?? ?? ??                        # call _dl_profile_invoke
    01 00 00 00                           # nop
    81 c2 00 00                exit jump  # jmp %o0
    81 e8 00 00                           # restore

pattern sparc64-glibc2.31-profile-1
arch    sparc64
symbol  _dl_runtime_profile_1
kind    profile
glibc   2.31-
source  Debian libc6-sparc64-cross 2.31-9cross4
    9d e3 be b0                           # save %sp, -336, %sp
    93 30 70 0c                           # srlx %g1, 0xc, %o1
    d0 59 20 08                           # ldx [ %g4 + 8 ], %o0
    96 02 40 09                           # add %o1, %o1, %o3
    92 22 60 60                           # sub %o1, 0x60, %o1
    94 10 00 1f                           # mov %i7, %o2
    92 02 40 0b                           # add %o1, %o3, %o1
    aa 10 00 08                           # mov %o0, %l5
    ac 10 00 09                           # mov %o1, %l6
    40/c0 ?? ?? ??                        # call _dl_profile_save_regs
    01 00 00 00                           # nop
    96 03 a7 ff                           # add %sp, 0x7ff, %o3
    40/c0 ?? ?? ??             fixup      # call _dl_profile_fixup
    98 03 a8 ff                           # add %sp, 0x8ff, %o4
    e0 5b a8 ff                           # ldx [ %sp + 0x8ff ], %l0
    06 cc 00 04                           # brlz %l0, .+0x10
    01 00 00 00                           # nop
    40/c0 ?? ?? ??                        # call _dl_profile_invoke
    01 00 00 00                           # nop
    81 c2 00 00                exit jump  # jmp %o0
    81 e8 00 00                           # restore
