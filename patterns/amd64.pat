format 2

pattern amd64-glibc2.3.3
arch    amd64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.3.3-2.9
source  the bytes of Callgrind's amd64-def
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 38                           # sub $0x38, %rsp
    48 89 04 24                           # mov %rax, (%rsp)
    48 89 4c 24 08                        # mov %rcx, 0x8(%rsp)
    48 89 54 24 10                        # mov %rdx, 0x10(%rsp)
    48 89 74 24 18                        # mov %rsi, 0x18(%rsp)
    48 89 7c 24 20                        # mov %rdi, 0x20(%rsp)
    4c 89 44 24 28                        # mov %r8, 0x28(%rsp)
    4c 89 4c 24 30                        # mov %r9, 0x30(%rsp)
    48 8b 74 24 40                        # mov 0x40(%rsp), %rsi
    49 89 f3                              # mov %rsi, %r11
    4c 01 de                              # add %r11, %rsi
    4c 01 de                              # add %r11, %rsi
    48 c1 e6 03                           # shl $0x3, %rsi
    48 8b 7c 24 38                        # mov 0x38(%rsp), %rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax, %r11
    4c 8b 4c 24 30                        # mov 0x30(%rsp), %r9
    4c 8b 44 24 28                        # mov 0x28(%rsp), %r8
    48 8b 7c 24 20                        # mov 0x20(%rsp), %rdi
    48 8b 74 24 18                        # mov 0x18(%rsp), %rsi
    48 8b 54 24 10                        # mov 0x10(%rsp), %rdx
    48 8b 4c 24 08                        # mov 0x8(%rsp), %rcx
    48 8b 04 24                           # mov (%rsp), %rax
    48 83 c4 48                           # add $0x48, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.10
arch    amd64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.10-2.19
source  conda-forge sysroot_linux-64 2.12
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 38                           # sub $0x38, %rsp
    48 89 04 24                           # mov %rax, (%rsp)
    48 89 4c 24 08                        # mov %rcx, 0x8(%rsp)
    48 89 54 24 10                        # mov %rdx, 0x10(%rsp)
    48 89 74 24 18                        # mov %rsi, 0x18(%rsp)
    48 89 7c 24 20                        # mov %rdi, 0x20(%rsp)
    4c 89 44 24 28                        # mov %r8, 0x28(%rsp)
    4c 89 4c 24 30                        # mov %r9, 0x30(%rsp)
    48 8b 74 24 40                        # mov 0x40(%rsp), %rsi
    48 8b 7c 24 38                        # mov 0x38(%rsp), %rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax, %r11
    4c 8b 4c 24 30                        # mov 0x30(%rsp), %r9
    4c 8b 44 24 28                        # mov 0x28(%rsp), %r8
    48 8b 7c 24 20                        # mov 0x20(%rsp), %rdi
    48 8b 74 24 18                        # mov 0x18(%rsp), %rsi
    48 8b 54 24 10                        # mov 0x10(%rsp), %rdx
    48 8b 4c 24 08                        # mov 0x8(%rsp), %rcx
    48 8b 04 24                           # mov (%rsp), %rax
    48 83 c4 48                           # add $0x48, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.20
arch    amd64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.20-2.22
source  glibc 2.20's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 78                           # sub $0x78,%rsp
    48 89 44 24 40                        # mov %rax,0x40(%rsp)
    48 89 4c 24 48                        # mov %rcx,0x48(%rsp)
    48 89 54 24 50                        # mov %rdx,0x50(%rsp)
    48 89 74 24 58                        # mov %rsi,0x58(%rsp)
    48 89 7c 24 60                        # mov %rdi,0x60(%rsp)
    4c 89 44 24 68                        # mov %r8,0x68(%rsp)
    4c 89 4c 24 70                        # mov %r9,0x70(%rsp)
    66 0f 1b 04 24                        # bndmov %bnd0,(%rsp)
    66 0f 1b 4c 24 10                     # bndmov %bnd1,0x10(%rsp)
    66 0f 1b 54 24 20                     # bndmov %bnd2,0x20(%rsp)
    66 0f 1b 5c 24 30                     # bndmov %bnd3,0x30(%rsp)
    48 8b b4 24 80 00 00 00               # mov 0x80(%rsp),%rsi
    48 8b 7c 24 78                        # mov 0x78(%rsp),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax,%r11
    66 0f 1a 5c 24 30                     # bndmov 0x30(%rsp),%bnd3
    66 0f 1a 54 24 20                     # bndmov 0x20(%rsp),%bnd2
    66 0f 1a 4c 24 10                     # bndmov 0x10(%rsp),%bnd1
    66 0f 1a 04 24                        # bndmov (%rsp),%bnd0
    4c 8b 4c 24 70                        # mov 0x70(%rsp),%r9
    4c 8b 44 24 68                        # mov 0x68(%rsp),%r8
    48 8b 7c 24 60                        # mov 0x60(%rsp),%rdi
    48 8b 74 24 58                        # mov 0x58(%rsp),%rsi
    48 8b 54 24 50                        # mov 0x50(%rsp),%rdx
    48 8b 4c 24 48                        # mov 0x48(%rsp),%rcx
    48 8b 44 24 40                        # mov 0x40(%rsp),%rax
    48 81 c4 88 00 00 00                  # add $0x88,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.20-long
arch    amd64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.20-2.21
source  glibc 2.20's source, as an assembler without MPX encodes it
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 78                           # sub $0x78,%rsp
    48 89 44 24 40                        # mov %rax,0x40(%rsp)
    48 89 4c 24 48                        # mov %rcx,0x48(%rsp)
    48 89 54 24 50                        # mov %rdx,0x50(%rsp)
    48 89 74 24 58                        # mov %rsi,0x58(%rsp)
    48 89 7c 24 60                        # mov %rdi,0x60(%rsp)
    4c 89 44 24 68                        # mov %r8,0x68(%rsp)
    4c 89 4c 24 70                        # mov %r9,0x70(%rsp)
    66 0f 1b 44 24 00                     # bndmov %bnd0,(%rsp)
    66 0f 1b 4c 24 10                     # bndmov %bnd1,0x10(%rsp)
    66 0f 1b 54 24 20                     # bndmov %bnd2,0x20(%rsp)
    66 0f 1b 5c 24 30                     # bndmov %bnd3,0x30(%rsp)
    48 8b b4 24 80 00 00 00               # mov 0x80(%rsp),%rsi
    48 8b 7c 24 78                        # mov 0x78(%rsp),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax,%r11
    66 0f 1a 5c 24 30                     # bndmov 0x30(%rsp),%bnd3
    66 0f 1a 54 24 20                     # bndmov 0x20(%rsp),%bnd2
    66 0f 1a 4c 24 10                     # bndmov 0x10(%rsp),%bnd1
    66 0f 1a 44 24 00                     # bndmov (%rsp),%bnd0
    4c 8b 4c 24 70                        # mov 0x70(%rsp),%r9
    4c 8b 44 24 68                        # mov 0x68(%rsp),%r8
    48 8b 7c 24 60                        # mov 0x60(%rsp),%rdi
    48 8b 74 24 58                        # mov 0x58(%rsp),%rsi
    48 8b 54 24 50                        # mov 0x50(%rsp),%rdx
    48 8b 4c 24 48                        # mov 0x48(%rsp),%rcx
    48 8b 44 24 40                        # mov 0x40(%rsp),%rax
    48 81 c4 88 00 00 00                  # add $0x88,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.23-sse
arch    amd64
symbol  _dl_runtime_resolve_sse
kind    resolve
glibc   2.23
source  glibc 2.23's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 81 ec f8 00 00 00                  # sub $0xf8,%rsp
    48 89 84 24 c0 00 00 00               # mov %rax,0xc0(%rsp)
    48 89 8c 24 c8 00 00 00               # mov %rcx,0xc8(%rsp)
    48 89 94 24 d0 00 00 00               # mov %rdx,0xd0(%rsp)
    48 89 b4 24 d8 00 00 00               # mov %rsi,0xd8(%rsp)
    48 89 bc 24 e0 00 00 00               # mov %rdi,0xe0(%rsp)
    4c 89 84 24 e8 00 00 00               # mov %r8,0xe8(%rsp)
    4c 89 8c 24 f0 00 00 00               # mov %r9,0xf0(%rsp)
    0f 11 04 24                           # movups %xmm0,(%rsp)
    0f 11 4c 24 10                        # movups %xmm1,0x10(%rsp)
    0f 11 54 24 20                        # movups %xmm2,0x20(%rsp)
    0f 11 5c 24 30                        # movups %xmm3,0x30(%rsp)
    0f 11 64 24 40                        # movups %xmm4,0x40(%rsp)
    0f 11 6c 24 50                        # movups %xmm5,0x50(%rsp)
    0f 11 74 24 60                        # movups %xmm6,0x60(%rsp)
    0f 11 7c 24 70                        # movups %xmm7,0x70(%rsp)
    66 0f 1b 84 24 80 00 00 00            # bndmov %bnd0,0x80(%rsp)
    66 0f 1b 8c 24 90 00 00 00            # bndmov %bnd1,0x90(%rsp)
    66 0f 1b 94 24 a0 00 00 00            # bndmov %bnd2,0xa0(%rsp)
    66 0f 1b 9c 24 b0 00 00 00            # bndmov %bnd3,0xb0(%rsp)
    48 8b b4 24 00 01 00 00               # mov 0x100(%rsp),%rsi
    48 8b bc 24 f8 00 00 00               # mov 0xf8(%rsp),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax,%r11
    66 0f 1a 9c 24 b0 00 00 00            # bndmov 0xb0(%rsp),%bnd3
    66 0f 1a 94 24 a0 00 00 00            # bndmov 0xa0(%rsp),%bnd2
    66 0f 1a 8c 24 90 00 00 00            # bndmov 0x90(%rsp),%bnd1
    66 0f 1a 84 24 80 00 00 00            # bndmov 0x80(%rsp),%bnd0
    4c 8b 8c 24 f0 00 00 00               # mov 0xf0(%rsp),%r9
    4c 8b 84 24 e8 00 00 00               # mov 0xe8(%rsp),%r8
    48 8b bc 24 e0 00 00 00               # mov 0xe0(%rsp),%rdi
    48 8b b4 24 d8 00 00 00               # mov 0xd8(%rsp),%rsi
    48 8b 94 24 d0 00 00 00               # mov 0xd0(%rsp),%rdx
    48 8b 8c 24 c8 00 00 00               # mov 0xc8(%rsp),%rcx
    48 8b 84 24 c0 00 00 00               # mov 0xc0(%rsp),%rax
    0f 10 04 24                           # movups (%rsp),%xmm0
    0f 10 4c 24 10                        # movups 0x10(%rsp),%xmm1
    0f 10 54 24 20                        # movups 0x20(%rsp),%xmm2
    0f 10 5c 24 30                        # movups 0x30(%rsp),%xmm3
    0f 10 64 24 40                        # movups 0x40(%rsp),%xmm4
    0f 10 6c 24 50                        # movups 0x50(%rsp),%xmm5
    0f 10 74 24 60                        # movups 0x60(%rsp),%xmm6
    0f 10 7c 24 70                        # movups 0x70(%rsp),%xmm7
    48 81 c4 08 01 00 00                  # add $0x108,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.24-sse
arch    amd64
symbol  _dl_runtime_resolve_sse
kind    resolve
glibc   2.24-2.26
source  glibc 2.24's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    48 89 e3                              # mov %rsp,%rbx
    48 83 e4 f0                           # and $0xfffffffffffffff0,%rsp
    48 81 ec 00 01 00 00                  # sub $0x100,%rsp
    48 89 84 24 c0 00 00 00               # mov %rax,0xc0(%rsp)
    48 89 8c 24 c8 00 00 00               # mov %rcx,0xc8(%rsp)
    48 89 94 24 d0 00 00 00               # mov %rdx,0xd0(%rsp)
    48 89 b4 24 d8 00 00 00               # mov %rsi,0xd8(%rsp)
    48 89 bc 24 e0 00 00 00               # mov %rdi,0xe0(%rsp)
    4c 89 84 24 e8 00 00 00               # mov %r8,0xe8(%rsp)
    4c 89 8c 24 f0 00 00 00               # mov %r9,0xf0(%rsp)
    0f 29 04 24                           # movaps %xmm0,(%rsp)
    0f 29 4c 24 10                        # movaps %xmm1,0x10(%rsp)
    0f 29 54 24 20                        # movaps %xmm2,0x20(%rsp)
    0f 29 5c 24 30                        # movaps %xmm3,0x30(%rsp)
    0f 29 64 24 40                        # movaps %xmm4,0x40(%rsp)
    0f 29 6c 24 50                        # movaps %xmm5,0x50(%rsp)
    0f 29 74 24 60                        # movaps %xmm6,0x60(%rsp)
    0f 29 7c 24 70                        # movaps %xmm7,0x70(%rsp)
    66 0f 1b 84 24 80 00 00 00            # bndmov %bnd0,0x80(%rsp)
    66 0f 1b 8c 24 90 00 00 00            # bndmov %bnd1,0x90(%rsp)
    66 0f 1b 94 24 a0 00 00 00            # bndmov %bnd2,0xa0(%rsp)
    66 0f 1b 9c 24 b0 00 00 00            # bndmov %bnd3,0xb0(%rsp)
    48 8b 73 10                           # mov 0x10(%rbx),%rsi
    48 8b 7b 08                           # mov 0x8(%rbx),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax,%r11
    66 0f 1a 9c 24 b0 00 00 00            # bndmov 0xb0(%rsp),%bnd3
    66 0f 1a 94 24 a0 00 00 00            # bndmov 0xa0(%rsp),%bnd2
    66 0f 1a 8c 24 90 00 00 00            # bndmov 0x90(%rsp),%bnd1
    66 0f 1a 84 24 80 00 00 00            # bndmov 0x80(%rsp),%bnd0
    4c 8b 8c 24 f0 00 00 00               # mov 0xf0(%rsp),%r9
    4c 8b 84 24 e8 00 00 00               # mov 0xe8(%rsp),%r8
    48 8b bc 24 e0 00 00 00               # mov 0xe0(%rsp),%rdi
    48 8b b4 24 d8 00 00 00               # mov 0xd8(%rsp),%rsi
    48 8b 94 24 d0 00 00 00               # mov 0xd0(%rsp),%rdx
    48 8b 8c 24 c8 00 00 00               # mov 0xc8(%rsp),%rcx
    48 8b 84 24 c0 00 00 00               # mov 0xc0(%rsp),%rax
    0f 28 04 24                           # movaps (%rsp),%xmm0
    0f 28 4c 24 10                        # movaps 0x10(%rsp),%xmm1
    0f 28 54 24 20                        # movaps 0x20(%rsp),%xmm2
    0f 28 5c 24 30                        # movaps 0x30(%rsp),%xmm3
    0f 28 64 24 40                        # movaps 0x40(%rsp),%xmm4
    0f 28 6c 24 50                        # movaps 0x50(%rsp),%xmm5
    0f 28 74 24 60                        # movaps 0x60(%rsp),%xmm6
    0f 28 7c 24 70                        # movaps 0x70(%rsp),%xmm7
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 18                           # add $0x18,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.23-avx
arch    amd64
symbol  _dl_runtime_resolve_avx
kind    resolve
glibc   2.23-2.26
source  glibc 2.23's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    48 89 e3                              # mov %rsp,%rbx
    48 83 e4 e0                           # and $0xffffffffffffffe0,%rsp
    48 81 ec 80 01 00 00                  # sub $0x180,%rsp
    48 89 84 24 40 01 00 00               # mov %rax,0x140(%rsp)
    48 89 8c 24 48 01 00 00               # mov %rcx,0x148(%rsp)
    48 89 94 24 50 01 00 00               # mov %rdx,0x150(%rsp)
    48 89 b4 24 58 01 00 00               # mov %rsi,0x158(%rsp)
    48 89 bc 24 60 01 00 00               # mov %rdi,0x160(%rsp)
    4c 89 84 24 68 01 00 00               # mov %r8,0x168(%rsp)
    4c 89 8c 24 70 01 00 00               # mov %r9,0x170(%rsp)
    c5 fd 7f 04 24                        # vmovdqa %ymm0,(%rsp)
    c5 fd 7f 4c 24 20                     # vmovdqa %ymm1,0x20(%rsp)
    c5 fd 7f 54 24 40                     # vmovdqa %ymm2,0x40(%rsp)
    c5 fd 7f 5c 24 60                     # vmovdqa %ymm3,0x60(%rsp)
    c5 fd 7f a4 24 80 00 00 00            # vmovdqa %ymm4,0x80(%rsp)
    c5 fd 7f ac 24 a0 00 00 00            # vmovdqa %ymm5,0xa0(%rsp)
    c5 fd 7f b4 24 c0 00 00 00            # vmovdqa %ymm6,0xc0(%rsp)
    c5 fd 7f bc 24 e0 00 00 00            # vmovdqa %ymm7,0xe0(%rsp)
    66 0f 1b 84 24 00 01 00 00            # bndmov %bnd0,0x100(%rsp)
    66 0f 1b 8c 24 10 01 00 00            # bndmov %bnd1,0x110(%rsp)
    66 0f 1b 94 24 20 01 00 00            # bndmov %bnd2,0x120(%rsp)
    66 0f 1b 9c 24 30 01 00 00            # bndmov %bnd3,0x130(%rsp)
    48 8b 73 10                           # mov 0x10(%rbx),%rsi
    48 8b 7b 08                           # mov 0x8(%rbx),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax,%r11
    66 0f 1a 9c 24 30 01 00 00            # bndmov 0x130(%rsp),%bnd3
    66 0f 1a 94 24 20 01 00 00            # bndmov 0x120(%rsp),%bnd2
    66 0f 1a 8c 24 10 01 00 00            # bndmov 0x110(%rsp),%bnd1
    66 0f 1a 84 24 00 01 00 00            # bndmov 0x100(%rsp),%bnd0
    4c 8b 8c 24 70 01 00 00               # mov 0x170(%rsp),%r9
    4c 8b 84 24 68 01 00 00               # mov 0x168(%rsp),%r8
    48 8b bc 24 60 01 00 00               # mov 0x160(%rsp),%rdi
    48 8b b4 24 58 01 00 00               # mov 0x158(%rsp),%rsi
    48 8b 94 24 50 01 00 00               # mov 0x150(%rsp),%rdx
    48 8b 8c 24 48 01 00 00               # mov 0x148(%rsp),%rcx
    48 8b 84 24 40 01 00 00               # mov 0x140(%rsp),%rax
    c5 fd 6f 04 24                        # vmovdqa (%rsp),%ymm0
    c5 fd 6f 4c 24 20                     # vmovdqa 0x20(%rsp),%ymm1
    c5 fd 6f 54 24 40                     # vmovdqa 0x40(%rsp),%ymm2
    c5 fd 6f 5c 24 60                     # vmovdqa 0x60(%rsp),%ymm3
    c5 fd 6f a4 24 80 00 00 00            # vmovdqa 0x80(%rsp),%ymm4
    c5 fd 6f ac 24 a0 00 00 00            # vmovdqa 0xa0(%rsp),%ymm5
    c5 fd 6f b4 24 c0 00 00 00            # vmovdqa 0xc0(%rsp),%ymm6
    c5 fd 6f bc 24 e0 00 00 00            # vmovdqa 0xe0(%rsp),%ymm7
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 18                           # add $0x18,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.23-avx512
arch    amd64
symbol  _dl_runtime_resolve_avx512
kind    resolve
glibc   2.23-2.26
source  glibc 2.23's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    48 89 e3                              # mov %rsp,%rbx
    48 83 e4 c0                           # and $0xffffffffffffffc0,%rsp
    48 81 ec 80 02 00 00                  # sub $0x280,%rsp
    48 89 84 24 40 02 00 00               # mov %rax,0x240(%rsp)
    48 89 8c 24 48 02 00 00               # mov %rcx,0x248(%rsp)
    48 89 94 24 50 02 00 00               # mov %rdx,0x250(%rsp)
    48 89 b4 24 58 02 00 00               # mov %rsi,0x258(%rsp)
    48 89 bc 24 60 02 00 00               # mov %rdi,0x260(%rsp)
    4c 89 84 24 68 02 00 00               # mov %r8,0x268(%rsp)
    4c 89 8c 24 70 02 00 00               # mov %r9,0x270(%rsp)
    62 f1 fd 48 7f 04 24                  # vmovdqa64 %zmm0,(%rsp)
    62 f1 fd 48 7f 4c 24 01               # vmovdqa64 %zmm1,0x40(%rsp)
    62 f1 fd 48 7f 54 24 02               # vmovdqa64 %zmm2,0x80(%rsp)
    62 f1 fd 48 7f 5c 24 03               # vmovdqa64 %zmm3,0xc0(%rsp)
    62 f1 fd 48 7f 64 24 04               # vmovdqa64 %zmm4,0x100(%rsp)
    62 f1 fd 48 7f 6c 24 05               # vmovdqa64 %zmm5,0x140(%rsp)
    62 f1 fd 48 7f 74 24 06               # vmovdqa64 %zmm6,0x180(%rsp)
    62 f1 fd 48 7f 7c 24 07               # vmovdqa64 %zmm7,0x1c0(%rsp)
    66 0f 1b 84 24 00 02 00 00            # bndmov %bnd0,0x200(%rsp)
    66 0f 1b 8c 24 10 02 00 00            # bndmov %bnd1,0x210(%rsp)
    66 0f 1b 94 24 20 02 00 00            # bndmov %bnd2,0x220(%rsp)
    66 0f 1b 9c 24 30 02 00 00            # bndmov %bnd3,0x230(%rsp)
    48 8b 73 10                           # mov 0x10(%rbx),%rsi
    48 8b 7b 08                           # mov 0x8(%rbx),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax,%r11
    66 0f 1a 9c 24 30 02 00 00            # bndmov 0x230(%rsp),%bnd3
    66 0f 1a 94 24 20 02 00 00            # bndmov 0x220(%rsp),%bnd2
    66 0f 1a 8c 24 10 02 00 00            # bndmov 0x210(%rsp),%bnd1
    66 0f 1a 84 24 00 02 00 00            # bndmov 0x200(%rsp),%bnd0
    4c 8b 8c 24 70 02 00 00               # mov 0x270(%rsp),%r9
    4c 8b 84 24 68 02 00 00               # mov 0x268(%rsp),%r8
    48 8b bc 24 60 02 00 00               # mov 0x260(%rsp),%rdi
    48 8b b4 24 58 02 00 00               # mov 0x258(%rsp),%rsi
    48 8b 94 24 50 02 00 00               # mov 0x250(%rsp),%rdx
    48 8b 8c 24 48 02 00 00               # mov 0x248(%rsp),%rcx
    48 8b 84 24 40 02 00 00               # mov 0x240(%rsp),%rax
    62 f1 fd 48 6f 04 24                  # vmovdqa64 (%rsp),%zmm0
    62 f1 fd 48 6f 4c 24 01               # vmovdqa64 0x40(%rsp),%zmm1
    62 f1 fd 48 6f 54 24 02               # vmovdqa64 0x80(%rsp),%zmm2
    62 f1 fd 48 6f 5c 24 03               # vmovdqa64 0xc0(%rsp),%zmm3
    62 f1 fd 48 6f 64 24 04               # vmovdqa64 0x100(%rsp),%zmm4
    62 f1 fd 48 6f 6c 24 05               # vmovdqa64 0x140(%rsp),%zmm5
    62 f1 fd 48 6f 74 24 06               # vmovdqa64 0x180(%rsp),%zmm6
    62 f1 fd 48 6f 7c 24 07               # vmovdqa64 0x1c0(%rsp),%zmm7
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 18                           # add $0x18,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.25-sse-vex
arch    amd64
symbol  _dl_runtime_resolve_sse_vex
kind    resolve
glibc   2.25-2.26, and backports
source  glibc 2.25's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    48 89 e3                              # mov %rsp,%rbx
    48 83 e4 f0                           # and $0xfffffffffffffff0,%rsp
    48 81 ec 00 01 00 00                  # sub $0x100,%rsp
    48 89 84 24 c0 00 00 00               # mov %rax,0xc0(%rsp)
    48 89 8c 24 c8 00 00 00               # mov %rcx,0xc8(%rsp)
    48 89 94 24 d0 00 00 00               # mov %rdx,0xd0(%rsp)
    48 89 b4 24 d8 00 00 00               # mov %rsi,0xd8(%rsp)
    48 89 bc 24 e0 00 00 00               # mov %rdi,0xe0(%rsp)
    4c 89 84 24 e8 00 00 00               # mov %r8,0xe8(%rsp)
    4c 89 8c 24 f0 00 00 00               # mov %r9,0xf0(%rsp)
    c5 f9 7f 04 24                        # vmovdqa %xmm0,(%rsp)
    c5 f9 7f 4c 24 10                     # vmovdqa %xmm1,0x10(%rsp)
    c5 f9 7f 54 24 20                     # vmovdqa %xmm2,0x20(%rsp)
    c5 f9 7f 5c 24 30                     # vmovdqa %xmm3,0x30(%rsp)
    c5 f9 7f 64 24 40                     # vmovdqa %xmm4,0x40(%rsp)
    c5 f9 7f 6c 24 50                     # vmovdqa %xmm5,0x50(%rsp)
    c5 f9 7f 74 24 60                     # vmovdqa %xmm6,0x60(%rsp)
    c5 f9 7f 7c 24 70                     # vmovdqa %xmm7,0x70(%rsp)
    66 0f 1b 84 24 80 00 00 00            # bndmov %bnd0,0x80(%rsp)
    66 0f 1b 8c 24 90 00 00 00            # bndmov %bnd1,0x90(%rsp)
    66 0f 1b 94 24 a0 00 00 00            # bndmov %bnd2,0xa0(%rsp)
    66 0f 1b 9c 24 b0 00 00 00            # bndmov %bnd3,0xb0(%rsp)
    48 8b 73 10                           # mov 0x10(%rbx),%rsi
    48 8b 7b 08                           # mov 0x8(%rbx),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax,%r11
    66 0f 1a 9c 24 b0 00 00 00            # bndmov 0xb0(%rsp),%bnd3
    66 0f 1a 94 24 a0 00 00 00            # bndmov 0xa0(%rsp),%bnd2
    66 0f 1a 8c 24 90 00 00 00            # bndmov 0x90(%rsp),%bnd1
    66 0f 1a 84 24 80 00 00 00            # bndmov 0x80(%rsp),%bnd0
    4c 8b 8c 24 f0 00 00 00               # mov 0xf0(%rsp),%r9
    4c 8b 84 24 e8 00 00 00               # mov 0xe8(%rsp),%r8
    48 8b bc 24 e0 00 00 00               # mov 0xe0(%rsp),%rdi
    48 8b b4 24 d8 00 00 00               # mov 0xd8(%rsp),%rsi
    48 8b 94 24 d0 00 00 00               # mov 0xd0(%rsp),%rdx
    48 8b 8c 24 c8 00 00 00               # mov 0xc8(%rsp),%rcx
    48 8b 84 24 c0 00 00 00               # mov 0xc0(%rsp),%rax
    c5 f9 6f 04 24                        # vmovdqa (%rsp),%xmm0
    c5 f9 6f 4c 24 10                     # vmovdqa 0x10(%rsp),%xmm1
    c5 f9 6f 54 24 20                     # vmovdqa 0x20(%rsp),%xmm2
    c5 f9 6f 5c 24 30                     # vmovdqa 0x30(%rsp),%xmm3
    c5 f9 6f 64 24 40                     # vmovdqa 0x40(%rsp),%xmm4
    c5 f9 6f 6c 24 50                     # vmovdqa 0x50(%rsp),%xmm5
    c5 f9 6f 74 24 60                     # vmovdqa 0x60(%rsp),%xmm6
    c5 f9 6f 7c 24 70                     # vmovdqa 0x70(%rsp),%xmm7
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 18                           # add $0x18,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern amd64-glibc2.25-avx-slow
arch    amd64
symbol  _dl_runtime_resolve_avx_slow
kind    dispatch
glibc   2.25-2.26, and backports
source  glibc 2.25's source, assembled
    c5 75 56 c0                           # vorpd %ymm0,%ymm1,%ymm8
    c5 65 56 ca                           # vorpd %ymm2,%ymm3,%ymm9
    c5 55 56 d4                           # vorpd %ymm4,%ymm5,%ymm10
    c5 45 56 de                           # vorpd %ymm6,%ymm7,%ymm11
    c4 41 35 56 c8                        # vorpd %ymm8,%ymm9,%ymm9
    c4 41 25 56 d2                        # vorpd %ymm10,%ymm11,%ymm10
    c4 41 39 76 c0                        # vpcmpeqd %xmm8,%xmm8,%xmm8
    c4 41 2d 56 d1                        # vorpd %ymm9,%ymm10,%ymm10
    c4 42 7d 17 c2                        # vptest %ymm10,%ymm8
    [f2] 73 ??                            # jae another resolver
    c5 f8 77                              # vzeroupper
    [f2] e9 ?? ?? ?? ??                   # jmp another resolver

pattern amd64-glibc2.25-avx-opt
arch    amd64
symbol  _dl_runtime_resolve_avx_opt
kind    dispatch
glibc   2.25-2.26, and backports
source  glibc 2.25's source, assembled
    50                                    # push %rax
    51                                    # push %rcx
    52                                    # push %rdx
    b9 01 00 00 00                        # mov $0x1,%ecx
    0f 01 d0                              # xgetbv
    41 89 c3                              # mov %eax,%r11d
    5a                                    # pop %rdx
    59                                    # pop %rcx
    58                                    # pop %rax
    41 83 e3 04                           # and $0x4,%r11d
    [f2] 0f 84 ?? ?? ?? ??                # je another resolver

pattern amd64-glibc2.25-avx512-opt
arch    amd64
symbol  _dl_runtime_resolve_avx512_opt
kind    dispatch
glibc   2.25, and backports
source  glibc 2.25's source, assembled
    50                                    # push %rax
    51                                    # push %rcx
    52                                    # push %rdx
    b9 01 00 00 00                        # mov $0x1,%ecx
    0f 01 d0                              # xgetbv
    41 89 c3                              # mov %eax,%r11d
    5a                                    # pop %rdx
    59                                    # pop %rcx
    58                                    # pop %rax
    41 83 e3 44                           # and $0x44,%r11d
    41 83 fb 04                           # cmp $0x4,%r11d
    [f2] 0f 8c ?? ?? ?? ??                # jl another resolver
    [f2] 0f 84 ?? ?? ?? ??                # je another resolver

pattern amd64-glibc2.26-avx512-opt
arch    amd64
symbol  _dl_runtime_resolve_avx512_opt
kind    dispatch
glibc   2.26
source  glibc 2.26's source, assembled
    50                                    # push %rax
    51                                    # push %rcx
    52                                    # push %rdx
    b9 01 00 00 00                        # mov $0x1,%ecx
    0f 01 d0                              # xgetbv
    41 89 c3                              # mov %eax,%r11d
    5a                                    # pop %rdx
    59                                    # pop %rcx
    58                                    # pop %rax
    41 83 e3 44                           # and $0x44,%r11d
    41 83 fb 04                           # cmp $0x4,%r11d
    [f2] 0f 8f ?? ?? ?? ??                # jg another resolver
    [f2] 0f 84 ?? ?? ?? ??                # je another resolver

pattern amd64-glibc2.27-fxsave
arch    amd64
symbol  _dl_runtime_resolve_fxsave
kind    resolve
glibc   2.27-, and backports
source  conda-forge sysroot_linux-64 2.17
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 f0                           # and $-0x10, %rsp
    48 81 ec 40 02 00 00                  # sub $0x240, %rsp
    48 89 04 24                           # mov %rax, (%rsp)
    48 89 4c 24 08                        # mov %rcx, 0x8(%rsp)
    48 89 54 24 10                        # mov %rdx, 0x10(%rsp)
    48 89 74 24 18                        # mov %rsi, 0x18(%rsp)
    48 89 7c 24 20                        # mov %rdi, 0x20(%rsp)
    4c 89 44 24 28                        # mov %r8, 0x28(%rsp)
    4c 89 4c 24 30                        # mov %r9, 0x30(%rsp)
    0f ae 44 24 40                        # fxsave 0x40(%rsp)
    48 8b 73 10                           # mov 0x10(%rbx), %rsi
    48 8b 7b 08                           # mov 0x8(%rbx), %rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax, %r11
    0f ae 4c 24 40                        # fxrstor 0x40(%rsp)
    4c 8b 4c 24 30                        # mov 0x30(%rsp), %r9
    4c 8b 44 24 28                        # mov 0x28(%rsp), %r8
    48 8b 7c 24 20                        # mov 0x20(%rsp), %rdi
    48 8b 74 24 18                        # mov 0x18(%rsp), %rsi
    48 8b 54 24 10                        # mov 0x10(%rsp), %rdx
    48 8b 4c 24 08                        # mov 0x8(%rsp), %rcx
    48 8b 04 24                           # mov (%rsp), %rax
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 18                           # add $0x18, %rsp
    [f2] 41 ff e3              exit jump  # bnd jmp *%r11

pattern amd64-glibc2.27-xsave
arch    amd64
symbol  _dl_runtime_resolve_xsave
kind    resolve
glibc   2.27-, and backports
source  conda-forge sysroot_linux-64 2.17
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 c0                           # and $-0x40, %rsp
    48 2b 25 ?? ?? ?? ??                  # sub 0x221cb0, %rsp <_rtld_global_ro+0xb0>
    48 89 04 24                           # mov %rax, (%rsp)
    48 89 4c 24 08                        # mov %rcx, 0x8(%rsp)
    48 89 54 24 10                        # mov %rdx, 0x10(%rsp)
    48 89 74 24 18                        # mov %rsi, 0x18(%rsp)
    48 89 7c 24 20                        # mov %rdi, 0x20(%rsp)
    4c 89 44 24 28                        # mov %r8, 0x28(%rsp)
    4c 89 4c 24 30                        # mov %r9, 0x30(%rsp)
    b8 ?? ?? ?? ??                        # mov $0xee, %eax
    31 d2                                 # xor %edx, %edx
    48 89 94 24 40 02 00 00               # mov %rdx, 0x240(%rsp)
    48 89 94 24 48 02 00 00               # mov %rdx, 0x248(%rsp)
    48 89 94 24 50 02 00 00               # mov %rdx, 0x250(%rsp)
    48 89 94 24 58 02 00 00               # mov %rdx, 0x258(%rsp)
    48 89 94 24 60 02 00 00               # mov %rdx, 0x260(%rsp)
    48 89 94 24 68 02 00 00               # mov %rdx, 0x268(%rsp)
    48 89 94 24 70 02 00 00               # mov %rdx, 0x270(%rsp)
    48 89 94 24 78 02 00 00               # mov %rdx, 0x278(%rsp)
    0f ae 64 24 40                        # xsave 0x40(%rsp)
    48 8b 73 10                           # mov 0x10(%rbx), %rsi
    48 8b 7b 08                           # mov 0x8(%rbx), %rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax, %r11
    b8 ?? ?? ?? ??                        # mov $0xee, %eax
    31 d2                                 # xor %edx, %edx
    0f ae 6c 24 40                        # xrstor 0x40(%rsp)
    4c 8b 4c 24 30                        # mov 0x30(%rsp), %r9
    4c 8b 44 24 28                        # mov 0x28(%rsp), %r8
    48 8b 7c 24 20                        # mov 0x20(%rsp), %rdi
    48 8b 74 24 18                        # mov 0x18(%rsp), %rsi
    48 8b 54 24 10                        # mov 0x10(%rsp), %rdx
    48 8b 4c 24 08                        # mov 0x8(%rsp), %rcx
    48 8b 04 24                           # mov (%rsp), %rax
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 18                           # add $0x18, %rsp
    [f2] 41 ff e3              exit jump  # bnd jmp *%r11

pattern amd64-glibc2.27-xsavec
arch    amd64
symbol  _dl_runtime_resolve_xsavec
kind    resolve
glibc   2.27-, and backports
source  conda-forge sysroot_linux-64 2.17
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 c0                           # and $-0x40, %rsp
    48 2b 25 ?? ?? ?? ??                  # sub 0x221cb0, %rsp <_rtld_global_ro+0xb0>
    48 89 04 24                           # mov %rax, (%rsp)
    48 89 4c 24 08                        # mov %rcx, 0x8(%rsp)
    48 89 54 24 10                        # mov %rdx, 0x10(%rsp)
    48 89 74 24 18                        # mov %rsi, 0x18(%rsp)
    48 89 7c 24 20                        # mov %rdi, 0x20(%rsp)
    4c 89 44 24 28                        # mov %r8, 0x28(%rsp)
    4c 89 4c 24 30                        # mov %r9, 0x30(%rsp)
    b8 ?? ?? ?? ??                        # mov $0xee, %eax
    31 d2                                 # xor %edx, %edx
    48 89 94 24 50 02 00 00               # mov %rdx, 0x250(%rsp)
    48 89 94 24 58 02 00 00               # mov %rdx, 0x258(%rsp)
    48 89 94 24 60 02 00 00               # mov %rdx, 0x260(%rsp)
    48 89 94 24 68 02 00 00               # mov %rdx, 0x268(%rsp)
    48 89 94 24 70 02 00 00               # mov %rdx, 0x270(%rsp)
    48 89 94 24 78 02 00 00               # mov %rdx, 0x278(%rsp)
    0f c7 64 24 40                        # xsavec 0x40(%rsp)
    48 8b 73 10                           # mov 0x10(%rbx), %rsi
    48 8b 7b 08                           # mov 0x8(%rbx), %rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    49 89 c3                              # mov %rax, %r11
    b8 ?? ?? ?? ??                        # mov $0xee, %eax
    31 d2                                 # xor %edx, %edx
    0f ae 6c 24 40                        # xrstor 0x40(%rsp)
    4c 8b 4c 24 30                        # mov 0x30(%rsp), %r9
    4c 8b 44 24 28                        # mov 0x28(%rsp), %r8
    48 8b 7c 24 20                        # mov 0x20(%rsp), %rdi
    48 8b 74 24 18                        # mov 0x18(%rsp), %rsi
    48 8b 54 24 10                        # mov 0x10(%rsp), %rdx
    48 8b 4c 24 08                        # mov 0x8(%rsp), %rcx
    48 8b 04 24                           # mov (%rsp), %rax
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 18                           # add $0x18, %rsp
    [f2] 41 ff e3              exit jump  # bnd jmp *%r11

pattern amd64-glibc2.12-profile
arch    amd64
symbol  _dl_runtime_profile
kind    profile
glibc   2.12
source  conda-forge sysroot_linux-64 2.12
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 f0                           # and $-0x10, %rsp
    48 81 ec 40 03 00 00                  # sub $0x340, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 312
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 473
    [f2] 79 ??                            # jns _dl_runtime_profile+0x37f
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 192
    [f2] c3                               # ret
    skip 689
    [f2] 79 ??                            # jns _dl_runtime_profile+0x73b
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 178
    [f2] c3                               # ret
    skip 111
    [f2] 79 ??                            # jns _dl_runtime_profile+0x8a7
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 79
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # ret

pattern amd64-glibc2.13-profile
arch    amd64
symbol  _dl_runtime_profile
kind    profile
glibc   2.13-2.14
source  glibc's source of mid-2011, assembled with its older test for AVX, which ignores XSAVE
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 f0                           # and $-0x10, %rsp
    48 81 ec 40 03 00 00                  # sub $0x340, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 270
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 481
    [f2] 79 ??                            # jns _dl_runtime_profile+0x35d
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 178
    [f2] c3                               # ret
    skip 109
    [f2] 79 ??                            # jns _dl_runtime_profile+0x4c7
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 79
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # ret

pattern amd64-glibc2.14-profile
arch    amd64
symbol  _dl_runtime_profile
kind    profile
glibc   2.14, and backports
source  glibc's source from between 2.14 and 2.15, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 f0                           # and $-0x10, %rsp
    48 81 ec 40 03 00 00                  # sub $0x340, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 290
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 481
    [f2] 79 ??                            # jns _dl_runtime_profile+0x371
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 178
    [f2] c3                               # ret
    skip 105
    [f2] 79 ??                            # jns _dl_runtime_profile+0x4d7
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 79
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # ret

pattern amd64-glibc2.15-profile
arch    amd64
symbol  _dl_runtime_profile
kind    profile
glibc   2.15-2.19
source  glibc's source of 2011 to 2013, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 f0                           # and $-0x10, %rsp
    48 81 ec 40 03 00 00                  # sub $0x340, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 282
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 481
    [f2] 79 ??                            # jns _dl_runtime_profile+0x369
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 178
    [f2] c3                               # ret
    skip 113
    [f2] 79 ??                            # jns _dl_runtime_profile+0x4d7
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # call *%r11
    skip 79
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # ret

pattern amd64-glibc2.20-profile
arch    amd64
symbol  _dl_runtime_profile
kind    profile
glibc   2.20-2.21
source  glibc 2.20's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20,%rsp
    48 89 1c 24                           # mov %rbx,(%rsp)
    48 89 44 24 08                        # mov %rax,0x8(%rsp)
    48 89 e3                              # mov %rsp,%rbx
    48 83 e4 f0                           # and $0xfffffffffffffff0,%rsp
    48 81 ec 80 03 00 00                  # sub $0x380,%rsp
    48 89 63 18                           # mov %rsp,0x18(%rbx)
    48 89 14 24                           # mov %rdx,(%rsp)
    4c 89 44 24 08                        # mov %r8,0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9,0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx,0x18(%rsp)
    48 89 74 24 20                        # mov %rsi,0x20(%rsp)
    48 89 7c 24 28                        # mov %rdi,0x28(%rsp)
    skip 351
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    4c 8d 43 10                           # lea 0x10(%rbx),%r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax,%r11
    skip 516
    48 8b 74 24 20                        # mov 0x20(%rsp),%rsi
    48 8b 7c 24 28                        # mov 0x28(%rsp),%rdi
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx),%rsi
    skip 28
    48 8b 77 20                           # mov 0x20(%rdi),%rsi
    48 8b 7f 28                           # mov 0x28(%rdi),%rdi
    [f2] 41 ff d3                         # call *%r11
    48 8b 63 18                           # mov 0x18(%rbx),%rsp
    skip 77
    db 79 30                              # fstpt 0x30(%rcx)
    db 79 40                              # fstpt 0x40(%rcx)
    48 8b 53 18                           # mov 0x18(%rbx),%rdx
    48 8b 73 28                           # mov 0x28(%rbx),%rsi
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    e8 ?? ?? ?? ??                        # call _dl_audit_pltexit
    48 8b 04 24                           # mov (%rsp),%rax
    skip 108
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] c3                               # ret
    83 e0 06                              # and $0x6,%eax
    skip 189
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    4c 8d 43 10                           # lea 0x10(%rbx),%r8
    e8 ?? ?? ?? ??                        # call _dl_profile_fixup
    49 89 c3                              # mov %rax,%r11
    skip 524
    48 8b 74 24 20                        # mov 0x20(%rsp),%rsi
    48 8b 7c 24 28                        # mov 0x28(%rsp),%rdi
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx),%rsi
    skip 28
    48 8b 77 20                           # mov 0x20(%rdi),%rsi
    48 8b 7f 28                           # mov 0x28(%rdi),%rdi
    [f2] 41 ff d3                         # call *%r11
    48 8b 63 18                           # mov 0x18(%rbx),%rsp
    skip 70
    db 79 30                              # fstpt 0x30(%rcx)
    db 79 40                              # fstpt 0x40(%rcx)
    48 8b 53 18                           # mov 0x18(%rbx),%rdx
    48 8b 73 28                           # mov 0x28(%rbx),%rsi
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    e8 ?? ?? ?? ??                        # call _dl_audit_pltexit
    48 8b 04 24                           # mov (%rsp),%rax
    skip 101
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] c3                               # ret
    66 66 2e 0f 1f 84 00 00 00 00 00      # data16 cs nopw 0x0(%rax,%rax,1)
    skip 11
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    4c 8d 43 10                           # lea 0x10(%rbx),%r8
    e8 ?? ?? ?? ??                        # call _dl_profile_fixup
    49 89 c3                              # mov %rax,%r11
    skip 120
    48 8b 74 24 20                        # mov 0x20(%rsp),%rsi
    48 8b 7c 24 28                        # mov 0x28(%rsp),%rdi
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx),%rsi
    skip 28
    48 8b 77 20                           # mov 0x20(%rdi),%rsi
    48 8b 7f 28                           # mov 0x28(%rdi),%rdi
    [f2] 41 ff d3                         # call *%r11
    48 8b 63 18                           # mov 0x18(%rbx),%rsp
    skip 41
    db 79 30                              # fstpt 0x30(%rcx)
    db 79 40                              # fstpt 0x40(%rcx)
    48 8b 53 18                           # mov 0x18(%rbx),%rdx
    48 8b 73 28                           # mov 0x28(%rbx),%rsi
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    e8 ?? ?? ?? ??                        # call _dl_audit_pltexit
    48 8b 04 24                           # mov (%rsp),%rax
    skip 31
    db 6c 24 40                           # fldt 0x40(%rsp)
    db 6c 24 30                           # fldt 0x30(%rsp)
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] c3                               # ret

pattern amd64-glibc2.22-profile
arch    amd64
symbol  _dl_runtime_profile
kind    profile
glibc   2.22
source  glibc 2.22's source, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20,%rsp
    48 89 1c 24                           # mov %rbx,(%rsp)
    48 89 44 24 08                        # mov %rax,0x8(%rsp)
    48 89 e3                              # mov %rsp,%rbx
    48 83 e4 f0                           # and $0xfffffffffffffff0,%rsp
    48 81 ec 80 03 00 00                  # sub $0x380,%rsp
    48 89 63 18                           # mov %rsp,0x18(%rbx)
    48 89 14 24                           # mov %rdx,(%rsp)
    4c 89 44 24 08                        # mov %r8,0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9,0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx,0x18(%rsp)
    48 89 74 24 20                        # mov %rsi,0x20(%rsp)
    48 89 7c 24 28                        # mov %rdi,0x28(%rsp)
    skip 351
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    4c 8d 43 10                           # lea 0x10(%rbx),%r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax,%r11
    skip 517
    48 8b 74 24 20                        # mov 0x20(%rsp),%rsi
    48 8b 7c 24 28                        # mov 0x28(%rsp),%rdi
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx),%rsi
    skip 28
    48 8b 77 20                           # mov 0x20(%rdi),%rsi
    48 8b 7f 28                           # mov 0x28(%rdi),%rdi
    [f2] 41 ff d3                         # call *%r11
    48 8b 63 18                           # mov 0x18(%rbx),%rsp
    skip 77
    db 79 30                              # fstpt 0x30(%rcx)
    db 79 40                              # fstpt 0x40(%rcx)
    48 8b 53 18                           # mov 0x18(%rbx),%rdx
    48 8b 73 28                           # mov 0x28(%rbx),%rsi
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    e8 ?? ?? ?? ??                        # call _dl_audit_pltexit
    48 8b 04 24                           # mov (%rsp),%rax
    skip 110
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] c3                               # ret
    83 e0 06                              # and $0x6,%eax
    skip 189
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    4c 8d 43 10                           # lea 0x10(%rbx),%r8
    e8 ?? ?? ?? ??                        # call _dl_profile_fixup
    49 89 c3                              # mov %rax,%r11
    skip 525
    48 8b 74 24 20                        # mov 0x20(%rsp),%rsi
    48 8b 7c 24 28                        # mov 0x28(%rsp),%rdi
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx),%rsi
    skip 28
    48 8b 77 20                           # mov 0x20(%rdi),%rsi
    48 8b 7f 28                           # mov 0x28(%rdi),%rdi
    [f2] 41 ff d3                         # call *%r11
    48 8b 63 18                           # mov 0x18(%rbx),%rsp
    skip 70
    db 79 30                              # fstpt 0x30(%rcx)
    db 79 40                              # fstpt 0x40(%rcx)
    48 8b 53 18                           # mov 0x18(%rbx),%rdx
    48 8b 73 28                           # mov 0x28(%rbx),%rsi
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    e8 ?? ?? ?? ??                        # call _dl_audit_pltexit
    48 8b 04 24                           # mov (%rsp),%rax
    skip 103
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] c3                               # ret
    66 66 2e 0f 1f 84 00 00 00 00 00      # data16 cs nopw 0x0(%rax,%rax,1)
    skip 15
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    4c 8d 43 10                           # lea 0x10(%rbx),%r8
    e8 ?? ?? ?? ??                        # call _dl_profile_fixup
    49 89 c3                              # mov %rax,%r11
    skip 121
    48 8b 74 24 20                        # mov 0x20(%rsp),%rsi
    48 8b 7c 24 28                        # mov 0x28(%rsp),%rdi
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx),%rsi
    skip 28
    48 8b 77 20                           # mov 0x20(%rdi),%rsi
    48 8b 7f 28                           # mov 0x28(%rdi),%rdi
    [f2] 41 ff d3                         # call *%r11
    48 8b 63 18                           # mov 0x18(%rbx),%rsp
    skip 41
    db 79 30                              # fstpt 0x30(%rcx)
    db 79 40                              # fstpt 0x40(%rcx)
    48 8b 53 18                           # mov 0x18(%rbx),%rdx
    48 8b 73 28                           # mov 0x28(%rbx),%rsi
    48 8b 7b 20                           # mov 0x20(%rbx),%rdi
    e8 ?? ?? ?? ??                        # call _dl_audit_pltexit
    48 8b 04 24                           # mov (%rsp),%rax
    skip 33
    db 6c 24 40                           # fldt 0x40(%rsp)
    db 6c 24 30                           # fldt 0x30(%rsp)
    48 89 dc                              # mov %rbx,%rsp
    48 8b 1c 24                           # mov (%rsp),%rbx
    48 83 c4 30                           # add $0x30,%rsp
    [f2] c3                               # ret

pattern amd64-glibc2.17-profile-avx512
arch    amd64
symbol  _dl_runtime_profile_avx512
kind    profile
glibc   2.17-2.34
source  conda-forge sysroot_linux-64 2.17
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 c0                           # and $-0x40, %rsp
    48 81 ec 80 03 00 00                  # sub $0x380, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 246
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 509
    [f2] 79 ??                            # bnd jns _dl_runtime_profile_avx512+0x363
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # bnd jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # bnd call *%r11
    skip 215
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # bnd ret

pattern amd64-glibc2.17-profile-avx
arch    amd64
symbol  _dl_runtime_profile_avx
kind    profile
glibc   2.17-2.34
source  conda-forge sysroot_linux-64 2.17
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 e0                           # and $-0x20, %rsp
    48 81 ec 80 03 00 00                  # sub $0x380, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 254
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 517
    [f2] 79 ??                            # bnd jns _dl_runtime_profile_avx+0x373
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # bnd jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # bnd call *%r11
    skip 201
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # bnd ret

pattern amd64-glibc2.17-profile-sse
arch    amd64
symbol  _dl_runtime_profile_sse
kind    profile
glibc   2.17-2.34
source  conda-forge sysroot_linux-64 2.17
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 f0                           # and $-0x10, %rsp
    48 81 ec 80 03 00 00                  # sub $0x380, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 110
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 113
    [f2] 79 ??                            # bnd jns _dl_runtime_profile_sse+0x14f
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # bnd jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 36
    [f2] 41 ff d3                         # bnd call *%r11
    skip 113
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # bnd ret

pattern amd64-glibc2.36-profile-sse
arch    amd64
symbol  _dl_runtime_profile_sse
kind    profile
glibc   2.36-
source  Debian libc6:amd64 2.36-9+deb12u14
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 f0                           # and $-0x10, %rsp
    48 81 ec 80 03 00 00                  # sub $0x380, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 74
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 77
    [f2] 79 ??                            # jns _dl_runtime_profile_sse+0x105
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 28
    [f2] 41 ff d3                         # call *%r11
    skip 79
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # ret

pattern amd64-glibc2.36-profile-avx512
arch    amd64
symbol  _dl_runtime_profile_avx512
kind    profile
glibc   2.36-
source  Debian libc6:amd64 2.36-9+deb12u14
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 c0                           # and $-0x40, %rsp
    48 81 ec 80 03 00 00                  # sub $0x380, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 222
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 453
    [f2] 79 ??                            # jns _dl_runtime_profile_avx512+0x311
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 28
    [f2] 41 ff d3                         # call *%r11
    skip 185
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # ret

pattern amd64-glibc2.36-profile-avx
arch    amd64
symbol  _dl_runtime_profile_avx
kind    profile
glibc   2.36-
source  Debian libc6:amd64 2.36-9+deb12u14
    [f3 0f 1e fa]                         # endbr64, in CET builds
    48 83 ec 20                           # sub $0x20, %rsp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    48 89 e3                              # mov %rsp, %rbx
    48 83 e4 e0                           # and $-0x20, %rsp
    48 81 ec 80 03 00 00                  # sub $0x380, %rsp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 226
    48 8b 53 30                           # mov 0x30(%rbx), %rdx
    48 8b 73 28                           # mov 0x28(%rbx), %rsi
    48 8b 7b 20                           # mov 0x20(%rbx), %rdi
    4c 8d 43 10                           # lea 0x10(%rbx), %r8
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    49 89 c3                              # mov %rax, %r11
    skip 457
    [f2] 79 ??                            # jns _dl_runtime_profile_avx+0x319
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    48 8d 73 38                           # lea 0x38(%rbx), %rsi
    skip 28
    [f2] 41 ff d3                         # call *%r11
    skip 163
    48 89 dc                              # mov %rbx, %rsp
    48 8b 1c 24                           # mov (%rsp), %rbx
    48 83 c4 30                           # add $0x30, %rsp
    [f2] c3                               # ret

# The same bytes as amd64-glibc2.3.3, so only the file's name tells them apart.
pattern amd64-uclibc
arch    amd64
symbol  _dl_linux_resolve
kind    resolve
source  Debian uclibc-source 1.0.54-1, built
filename uClibc
    48 83 ec 38                           # sub $0x38,%rsp
    48 89 04 24                           # mov %rax,(%rsp)
    48 89 4c 24 08                        # mov %rcx,0x8(%rsp)
    48 89 54 24 10                        # mov %rdx,0x10(%rsp)
    48 89 74 24 18                        # mov %rsi,0x18(%rsp)
    48 89 7c 24 20                        # mov %rdi,0x20(%rsp)
    4c 89 44 24 28                        # mov %r8,0x28(%rsp)
    4c 89 4c 24 30                        # mov %r9,0x30(%rsp)
    48 8b 74 24 40                        # mov 0x40(%rsp),%rsi
    49 89 f3                              # mov %rsi,%r11
    4c 01 de                              # add %r11,%rsi
    4c 01 de                              # add %r11,%rsi
    48 c1 e6 03                           # shl $0x3,%rsi
    48 8b 7c 24 38                        # mov 0x38(%rsp),%rdi
    e8 ?? ?? ?? ??             fixup      # call _dl_linux_resolver
    49 89 c3                              # mov %rax,%r11
    4c 8b 4c 24 30                        # mov 0x30(%rsp),%r9
    4c 8b 44 24 28                        # mov 0x28(%rsp),%r8
    48 8b 7c 24 20                        # mov 0x20(%rsp),%rdi
    48 8b 74 24 18                        # mov 0x18(%rsp),%rsi
    48 8b 54 24 10                        # mov 0x10(%rsp),%rdx
    48 8b 4c 24 08                        # mov 0x8(%rsp),%rcx
    48 8b 04 24                           # mov (%rsp),%rax
    48 83 c4 48                           # add $0x48,%rsp
    41 ff e3                   exit jump  # jmp *%r11
