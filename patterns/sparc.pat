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
