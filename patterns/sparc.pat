format 1

pattern sparc-glibc2.31
arch    sparc
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-sparc-sparc64-cross 2.31-9cross4
    9d e3 bf 98                           # save %sp, -0x68, %sp
    d0 00 a0 08                           # ld [%g2+8], %o0
    93 30 60 0a                           # srl %g1, 0xa, %o1
    40/c0 ?? ?? ??             fixup      # call _dl_fixup
    92 22 60 30                           # sub %o1, 0x30, %o1
    81 c2 00 00                exit jump  # jmp %o0
    81 e8 00 00                           # restore

pattern sparc-glibc2.31-profile
arch    sparc
symbol  _dl_runtime_profile
kind    profile
glibc   2.31-
source  Debian libc6-sparc-sparc64-cross 2.31-9cross4
    9d e3 bf 98                           # save %sp, -104, %sp
    d0 00 a0 08                           # ld [ %g2 + 8 ], %o0
    93 30 60 0a                           # srl %g1, 0xa, %o1
    94 10 00 1f                           # mov %i7, %o2
    92 22 60 30                           # sub %o1, 0x30, %o1
    aa 10 00 08                           # mov %o0, %l5
    ac 10 00 09                           # mov %o1, %l6
    40/c0 ?? ?? ??                        # call _dl_profile_save_regs
    01 00 00 00                           # nop
    96 10 00 0e                           # mov %sp, %o3
    40/c0 ?? ?? ??             fixup      # call _dl_profile_fixup
    98 03 a0 48                           # add %sp, 0x48, %o4
    e0 03 a0 48                           # ld [ %sp + 0x48 ], %l0
    80 a4 20 00                           # cmp %l0, 0
    06 80 00 04                           # bl .+0x10
    01 00 00 00                           # nop
    40/c0 ?? ?? ??                        # call _dl_profile_invoke
    01 00 00 00                           # nop
    81 c2 00 00                exit jump  # jmp %o0
    81 e8 00 00                           # restore
