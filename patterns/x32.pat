format 2

pattern x32-glibc2.16
arch    x32
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.16-2.22
source  glibc's source of 2013 and 2014, assembled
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

pattern x32-glibc2.23-sse
arch    x32
symbol  _dl_runtime_resolve_sse
kind    resolve
glibc   2.23
source  glibc's source of 2016, assembled with the unaligned stack that amd64 has in 2.23
    [f3 0f 1e fa]                         # endbr64, in CET builds
    81 ec b8 00 00 00                     # sub $0xb8, %esp
    48 89 84 24 80 00 00 00               # mov %rax, 0x80(%rsp)
    48 89 8c 24 88 00 00 00               # mov %rcx, 0x88(%rsp)
    48 89 94 24 90 00 00 00               # mov %rdx, 0x90(%rsp)
    48 89 b4 24 98 00 00 00               # mov %rsi, 0x98(%rsp)
    48 89 bc 24 a0 00 00 00               # mov %rdi, 0xa0(%rsp)
    4c 89 84 24 a8 00 00 00               # mov %r8, 0xa8(%rsp)
    4c 89 8c 24 b0 00 00 00               # mov %r9, 0xb0(%rsp)
    0f 11 04 24                           # movups %xmm0, (%rsp)
    0f 11 4c 24 10                        # movups %xmm1, 0x10(%rsp)
    0f 11 54 24 20                        # movups %xmm2, 0x20(%rsp)
    0f 11 5c 24 30                        # movups %xmm3, 0x30(%rsp)
    0f 11 64 24 40                        # movups %xmm4, 0x40(%rsp)
    0f 11 6c 24 50                        # movups %xmm5, 0x50(%rsp)
    0f 11 74 24 60                        # movups %xmm6, 0x60(%rsp)
    0f 11 7c 24 70                        # movups %xmm7, 0x70(%rsp)
    8b b4 24 c0 00 00 00                  # mov 0xc0(%rsp), %esi
    8b bc 24 b8 00 00 00                  # mov 0xb8(%rsp), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
    4c 8b 8c 24 b0 00 00 00               # mov 0xb0(%rsp), %r9
    4c 8b 84 24 a8 00 00 00               # mov 0xa8(%rsp), %r8
    48 8b bc 24 a0 00 00 00               # mov 0xa0(%rsp), %rdi
    48 8b b4 24 98 00 00 00               # mov 0x98(%rsp), %rsi
    48 8b 94 24 90 00 00 00               # mov 0x90(%rsp), %rdx
    48 8b 8c 24 88 00 00 00               # mov 0x88(%rsp), %rcx
    48 8b 84 24 80 00 00 00               # mov 0x80(%rsp), %rax
    0f 10 04 24                           # movups (%rsp), %xmm0
    0f 10 4c 24 10                        # movups 0x10(%rsp), %xmm1
    0f 10 54 24 20                        # movups 0x20(%rsp), %xmm2
    0f 10 5c 24 30                        # movups 0x30(%rsp), %xmm3
    0f 10 64 24 40                        # movups 0x40(%rsp), %xmm4
    0f 10 6c 24 50                        # movups 0x50(%rsp), %xmm5
    0f 10 74 24 60                        # movups 0x60(%rsp), %xmm6
    0f 10 7c 24 70                        # movups 0x70(%rsp), %xmm7
    81 c4 c8 00 00 00                     # add $0xc8, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.24-sse
arch    x32
symbol  _dl_runtime_resolve_sse
kind    resolve
glibc   2.24-2.26
source  glibc's source of 2016, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    89 e3                                 # mov %esp, %ebx
    83 e4 f0                              # and $-0x10, %esp
    81 ec c0 00 00 00                     # sub $0xc0, %esp
    48 89 84 24 80 00 00 00               # mov %rax, 0x80(%rsp)
    48 89 8c 24 88 00 00 00               # mov %rcx, 0x88(%rsp)
    48 89 94 24 90 00 00 00               # mov %rdx, 0x90(%rsp)
    48 89 b4 24 98 00 00 00               # mov %rsi, 0x98(%rsp)
    48 89 bc 24 a0 00 00 00               # mov %rdi, 0xa0(%rsp)
    4c 89 84 24 a8 00 00 00               # mov %r8, 0xa8(%rsp)
    4c 89 8c 24 b0 00 00 00               # mov %r9, 0xb0(%rsp)
    0f 29 04 24                           # movaps %xmm0, (%rsp)
    0f 29 4c 24 10                        # movaps %xmm1, 0x10(%rsp)
    0f 29 54 24 20                        # movaps %xmm2, 0x20(%rsp)
    0f 29 5c 24 30                        # movaps %xmm3, 0x30(%rsp)
    0f 29 64 24 40                        # movaps %xmm4, 0x40(%rsp)
    0f 29 6c 24 50                        # movaps %xmm5, 0x50(%rsp)
    0f 29 74 24 60                        # movaps %xmm6, 0x60(%rsp)
    0f 29 7c 24 70                        # movaps %xmm7, 0x70(%rsp)
    8b 73 10                              # mov 0x10(%rbx), %esi
    8b 7b 08                              # mov 0x8(%rbx), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
    4c 8b 8c 24 b0 00 00 00               # mov 0xb0(%rsp), %r9
    4c 8b 84 24 a8 00 00 00               # mov 0xa8(%rsp), %r8
    48 8b bc 24 a0 00 00 00               # mov 0xa0(%rsp), %rdi
    48 8b b4 24 98 00 00 00               # mov 0x98(%rsp), %rsi
    48 8b 94 24 90 00 00 00               # mov 0x90(%rsp), %rdx
    48 8b 8c 24 88 00 00 00               # mov 0x88(%rsp), %rcx
    48 8b 84 24 80 00 00 00               # mov 0x80(%rsp), %rax
    0f 28 04 24                           # movaps (%rsp), %xmm0
    0f 28 4c 24 10                        # movaps 0x10(%rsp), %xmm1
    0f 28 54 24 20                        # movaps 0x20(%rsp), %xmm2
    0f 28 5c 24 30                        # movaps 0x30(%rsp), %xmm3
    0f 28 64 24 40                        # movaps 0x40(%rsp), %xmm4
    0f 28 6c 24 50                        # movaps 0x50(%rsp), %xmm5
    0f 28 74 24 60                        # movaps 0x60(%rsp), %xmm6
    0f 28 7c 24 70                        # movaps 0x70(%rsp), %xmm7
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 18                              # add $0x18, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.23-avx
arch    x32
symbol  _dl_runtime_resolve_avx
kind    resolve
glibc   2.23-2.26
source  glibc's source of 2016, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    89 e3                                 # mov %esp, %ebx
    83 e4 e0                              # and $-0x20, %esp
    81 ec 40 01 00 00                     # sub $0x140, %esp
    48 89 84 24 00 01 00 00               # mov %rax, 0x100(%rsp)
    48 89 8c 24 08 01 00 00               # mov %rcx, 0x108(%rsp)
    48 89 94 24 10 01 00 00               # mov %rdx, 0x110(%rsp)
    48 89 b4 24 18 01 00 00               # mov %rsi, 0x118(%rsp)
    48 89 bc 24 20 01 00 00               # mov %rdi, 0x120(%rsp)
    4c 89 84 24 28 01 00 00               # mov %r8, 0x128(%rsp)
    4c 89 8c 24 30 01 00 00               # mov %r9, 0x130(%rsp)
    c5 fd 7f 04 24                        # vmovdqa %ymm0, (%rsp)
    skip 36
    c5 fd 7f b4 24 c0 00 00 00            # vmovdqa %ymm6, 0xc0(%rsp)
    c5 fd 7f bc 24 e0 00 00 00            # vmovdqa %ymm7, 0xe0(%rsp)
    8b 73 10                              # mov 0x10(%rbx), %esi
    8b 7b 08                              # mov 0x8(%rbx), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 106
    c5 fd 6f bc 24 e0 00 00 00            # vmovdqa 0xe0(%rsp), %ymm7
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 18                              # add $0x18, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.23-avx512
arch    x32
symbol  _dl_runtime_resolve_avx512
kind    resolve
glibc   2.23-2.26
source  glibc's source of 2016, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    89 e3                                 # mov %esp, %ebx
    83 e4 c0                              # and $-0x40, %esp
    81 ec 40 02 00 00                     # sub $0x240, %esp
    48 89 84 24 00 02 00 00               # mov %rax, 0x200(%rsp)
    48 89 8c 24 08 02 00 00               # mov %rcx, 0x208(%rsp)
    48 89 94 24 10 02 00 00               # mov %rdx, 0x210(%rsp)
    48 89 b4 24 18 02 00 00               # mov %rsi, 0x218(%rsp)
    48 89 bc 24 20 02 00 00               # mov %rdi, 0x220(%rsp)
    4c 89 84 24 28 02 00 00               # mov %r8, 0x228(%rsp)
    4c 89 8c 24 30 02 00 00               # mov %r9, 0x230(%rsp)
    62 f1 fd 48 7f 04 24                  # vmovdqa64z %zmm0, (%rsp)
    skip 40
    62 f1 fd 48 7f 74 24 06               # vmovdqa64z %zmm6, 0x180(%rsp)
    62 f1 fd 48 7f 7c 24 07               # vmovdqa64z %zmm7, 0x1c0(%rsp)
    8b 73 10                              # mov 0x10(%rbx), %esi
    8b 7b 08                              # mov 0x8(%rbx), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 111
    62 f1 fd 48 6f 7c 24 07               # vmovdqa64z 0x1c0(%rsp), %zmm7
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 18                              # add $0x18, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.25-sse-vex
arch    x32
symbol  _dl_runtime_resolve_sse_vex
kind    resolve
glibc   2.25-2.26, and backports
source  glibc's source of 2016, assembled
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    89 e3                                 # mov %esp, %ebx
    83 e4 f0                              # and $-0x10, %esp
    81 ec c0 00 00 00                     # sub $0xc0, %esp
    48 89 84 24 80 00 00 00               # mov %rax, 0x80(%rsp)
    48 89 8c 24 88 00 00 00               # mov %rcx, 0x88(%rsp)
    48 89 94 24 90 00 00 00               # mov %rdx, 0x90(%rsp)
    48 89 b4 24 98 00 00 00               # mov %rsi, 0x98(%rsp)
    48 89 bc 24 a0 00 00 00               # mov %rdi, 0xa0(%rsp)
    4c 89 84 24 a8 00 00 00               # mov %r8, 0xa8(%rsp)
    4c 89 8c 24 b0 00 00 00               # mov %r9, 0xb0(%rsp)
    c5 f9 7f 04 24                        # vmovdqa %xmm0, (%rsp)
    c5 f9 7f 4c 24 10                     # vmovdqa %xmm1, 0x10(%rsp)
    c5 f9 7f 54 24 20                     # vmovdqa %xmm2, 0x20(%rsp)
    c5 f9 7f 5c 24 30                     # vmovdqa %xmm3, 0x30(%rsp)
    c5 f9 7f 64 24 40                     # vmovdqa %xmm4, 0x40(%rsp)
    c5 f9 7f 6c 24 50                     # vmovdqa %xmm5, 0x50(%rsp)
    c5 f9 7f 74 24 60                     # vmovdqa %xmm6, 0x60(%rsp)
    c5 f9 7f 7c 24 70                     # vmovdqa %xmm7, 0x70(%rsp)
    8b 73 10                              # mov 0x10(%rbx), %esi
    8b 7b 08                              # mov 0x8(%rbx), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
    4c 8b 8c 24 b0 00 00 00               # mov 0xb0(%rsp), %r9
    4c 8b 84 24 a8 00 00 00               # mov 0xa8(%rsp), %r8
    48 8b bc 24 a0 00 00 00               # mov 0xa0(%rsp), %rdi
    48 8b b4 24 98 00 00 00               # mov 0x98(%rsp), %rsi
    48 8b 94 24 90 00 00 00               # mov 0x90(%rsp), %rdx
    48 8b 8c 24 88 00 00 00               # mov 0x88(%rsp), %rcx
    48 8b 84 24 80 00 00 00               # mov 0x80(%rsp), %rax
    c5 f9 6f 04 24                        # vmovdqa (%rsp), %xmm0
    c5 f9 6f 4c 24 10                     # vmovdqa 0x10(%rsp), %xmm1
    c5 f9 6f 54 24 20                     # vmovdqa 0x20(%rsp), %xmm2
    c5 f9 6f 5c 24 30                     # vmovdqa 0x30(%rsp), %xmm3
    c5 f9 6f 64 24 40                     # vmovdqa 0x40(%rsp), %xmm4
    c5 f9 6f 6c 24 50                     # vmovdqa 0x50(%rsp), %xmm5
    c5 f9 6f 74 24 60                     # vmovdqa 0x60(%rsp), %xmm6
    c5 f9 6f 7c 24 70                     # vmovdqa 0x70(%rsp), %xmm7
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 18                              # add $0x18, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.25-avx-slow
arch    x32
symbol  _dl_runtime_resolve_avx_slow
kind    dispatch
glibc   2.25-2.26, and backports
source  glibc's source of 2016, assembled
    c5 75 56 c0                           # vorpd %ymm0, %ymm1, %ymm8
    c5 65 56 ca                           # vorpd %ymm2, %ymm3, %ymm9
    c5 55 56 d4                           # vorpd %ymm4, %ymm5, %ymm10
    c5 45 56 de                           # vorpd %ymm6, %ymm7, %ymm11
    c4 41 35 56 c8                        # vorpd %ymm8, %ymm9, %ymm9
    c4 41 25 56 d2                        # vorpd %ymm10, %ymm11, %ymm10
    c4 41 39 76 c0                        # vpcmpeqd %xmm8, %xmm8, %xmm8
    c4 41 2d 56 d1                        # vorpd %ymm9, %ymm10, %ymm10
    c4 42 7d 17 c2                        # vptest %ymm10, %ymm8
    73 ??                                 # jnb _dl_runtime_resolve_avx
    c5 f8 77                              # vzeroupper
    e9 ?? ?? ?? ??                        # jmp _dl_runtime_resolve_sse_vex

pattern x32-glibc2.25-avx-opt
arch    x32
symbol  _dl_runtime_resolve_avx_opt
kind    dispatch
glibc   2.25-2.26, and backports
source  glibc's source of 2016, assembled
    50                                    # push %rax
    51                                    # push %rcx
    52                                    # push %rdx
    b9 01 00 00 00                        # mov $0x1, %ecx
    0f 01 d0                              # xgetbv
    41 89 c3                              # mov %eax, %r11d
    5a                                    # pop %rdx
    59                                    # pop %rcx
    58                                    # pop %rax
    41 83 e3 04                           # and $0x4, %r11d
    0f 84 ?? ?? ?? ??                     # jz _dl_runtime_resolve_sse_vex

pattern x32-glibc2.25-avx512-opt
arch    x32
symbol  _dl_runtime_resolve_avx512_opt
kind    dispatch
glibc   2.25, and backports
source  glibc's source of 2016, assembled
    50                                    # push %rax
    51                                    # push %rcx
    52                                    # push %rdx
    b9 01 00 00 00                        # mov $0x1, %ecx
    0f 01 d0                              # xgetbv
    41 89 c3                              # mov %eax, %r11d
    5a                                    # pop %rdx
    59                                    # pop %rcx
    58                                    # pop %rax
    41 83 e3 44                           # and $0x44, %r11d
    41 83 fb 04                           # cmp $0x4, %r11d
    0f 8c ?? ?? ?? ??                     # jl _dl_runtime_resolve_sse_vex
    0f 84 ?? ?? ?? ??                     # jz _dl_runtime_resolve_avx

pattern x32-glibc2.26-avx512-opt
arch    x32
symbol  _dl_runtime_resolve_avx512_opt
kind    dispatch
glibc   2.26
source  glibc's source of 2016, assembled with the branches that amd64 has in 2.26
    50                                    # push %rax
    51                                    # push %rcx
    52                                    # push %rdx
    b9 01 00 00 00                        # mov $0x1, %ecx
    0f 01 d0                              # xgetbv
    41 89 c3                              # mov %eax, %r11d
    5a                                    # pop %rdx
    59                                    # pop %rcx
    58                                    # pop %rax
    41 83 e3 44                           # and $0x44, %r11d
    41 83 fb 04                           # cmp $0x4, %r11d
    0f 8f ?? ?? ?? ??                     # jnle _dl_runtime_resolve_avx512
    0f 84 ?? ?? ?? ??                     # jz _dl_runtime_resolve_avx

pattern x32-glibc2.27-fxsave
arch    x32
symbol  _dl_runtime_resolve_fxsave
kind    resolve
glibc   2.27-, and backports
source  Debian libc6-x32:amd64 2.31-13+deb11u11
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    89 e3                                 # mov %esp, %ebx
    83 e4 f0                              # and $-0x10, %esp
    81 ec 40 02 00 00                     # sub $0x240, %esp
    48 89 04 24                           # mov %rax, (%rsp)
    48 89 4c 24 08                        # mov %rcx, 0x8(%rsp)
    48 89 54 24 10                        # mov %rdx, 0x10(%rsp)
    48 89 74 24 18                        # mov %rsi, 0x18(%rsp)
    48 89 7c 24 20                        # mov %rdi, 0x20(%rsp)
    4c 89 44 24 28                        # mov %r8, 0x28(%rsp)
    4c 89 4c 24 30                        # mov %r9, 0x30(%rsp)
    0f ae 44 24 40                        # fxsave 0x40(%rsp)
    8b 73 10                              # mov 0x10(%rbx), %esi
    8b 7b 08                              # mov 0x8(%rbx), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
    0f ae 4c 24 40                        # fxrstor 0x40(%rsp)
    4c 8b 4c 24 30                        # mov 0x30(%rsp), %r9
    4c 8b 44 24 28                        # mov 0x28(%rsp), %r8
    48 8b 7c 24 20                        # mov 0x20(%rsp), %rdi
    48 8b 74 24 18                        # mov 0x18(%rsp), %rsi
    48 8b 54 24 10                        # mov 0x10(%rsp), %rdx
    48 8b 4c 24 08                        # mov 0x8(%rsp), %rcx
    48 8b 04 24                           # mov (%rsp), %rax
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 18                              # add $0x18, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.27-xsave
arch    x32
symbol  _dl_runtime_resolve_xsave
kind    resolve
glibc   2.27-, and backports
source  Debian libc6-x32:amd64 2.31-13+deb11u11
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    89 e3                                 # mov %esp, %ebx
    83 e4 c0                              # and $-0x40, %esp
    2b 25 ?? ?? ?? ??                     # sub 0x29808, %esp <_rtld_global_ro+0xc8>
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
    8b 73 10                              # mov 0x10(%rbx), %esi
    8b 7b 08                              # mov 0x8(%rbx), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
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
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 18                              # add $0x18, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.27-xsavec
arch    x32
symbol  _dl_runtime_resolve_xsavec
kind    resolve
glibc   2.27-, and backports
source  Debian libc6-x32:amd64 2.31-13+deb11u11
    [f3 0f 1e fa]                         # endbr64, in CET builds
    53                                    # push %rbx
    89 e3                                 # mov %esp, %ebx
    83 e4 c0                              # and $-0x40, %esp
    2b 25 ?? ?? ?? ??                     # sub 0x29808, %esp <_rtld_global_ro+0xc8>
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
    8b 73 10                              # mov 0x10(%rbx), %esi
    8b 7b 08                              # mov 0x8(%rbx), %edi
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    41 89 c3                              # mov %eax, %r11d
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
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 18                              # add $0x18, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11

pattern x32-glibc2.16-profile
arch    x32
symbol  _dl_runtime_profile
kind    profile
glibc   2.16-2.19
source  glibc's source of 2013, assembled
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

pattern x32-glibc2.20-profile
arch    x32
symbol  _dl_runtime_profile
kind    profile
glibc   2.20-2.22
source  glibc's source of 2014, assembled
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

# The next three date from 2.23: amd64's, which share their source, have the same bytes in 2.23 and 2.31.
pattern x32-glibc2.31-profile-avx512
arch    x32
symbol  _dl_runtime_profile_avx512
kind    profile
glibc   2.23-2.31
source  Debian libc6-x32:amd64 2.31-13+deb11u11
    [f3 0f 1e fa]                         # endbr64, in CET builds
    83 ec 20                              # sub $0x20, %esp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    89 e3                                 # mov %esp, %ebx
    83 e4 c0                              # and $-0x40, %esp
    81 ec 40 03 00 00                     # sub $0x340, %esp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 208
    8b 53 30                              # mov 0x30(%rbx), %edx
    8b 73 28                              # mov 0x28(%rbx), %esi
    8b 7b 20                              # mov 0x20(%rbx), %edi
    44 8d 43 10                           # lea 0x10(%rbx), %r8d
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 473
    [f2] 79 ??                            # jns _dl_runtime_profile_avx512+0x30e
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    8d 73 38                              # lea 0x38(%rbx), %esi
    skip 34
    [f2] 41 ff d3                         # call *%r11
    skip 178
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] c3                               # ret

pattern x32-glibc2.31-profile-avx
arch    x32
symbol  _dl_runtime_profile_avx
kind    profile
glibc   2.23-2.31
source  Debian libc6-x32:amd64 2.31-13+deb11u11
    [f3 0f 1e fa]                         # endbr64, in CET builds
    83 ec 20                              # sub $0x20, %esp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    89 e3                                 # mov %esp, %ebx
    83 e4 e0                              # and $-0x20, %esp
    81 ec 40 03 00 00                     # sub $0x340, %esp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 216
    8b 53 30                              # mov 0x30(%rbx), %edx
    8b 73 28                              # mov 0x28(%rbx), %esi
    8b 7b 20                              # mov 0x20(%rbx), %edi
    44 8d 43 10                           # lea 0x10(%rbx), %r8d
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 481
    [f2] 79 ??                            # jns _dl_runtime_profile_avx+0x31e
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    8d 73 38                              # lea 0x38(%rbx), %esi
    skip 34
    [f2] 41 ff d3                         # call *%r11
    skip 164
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] c3                               # ret

pattern x32-glibc2.31-profile-sse
arch    x32
symbol  _dl_runtime_profile_sse
kind    profile
glibc   2.23-2.31
source  Debian libc6-x32:amd64 2.31-13+deb11u11
    [f3 0f 1e fa]                         # endbr64, in CET builds
    83 ec 20                              # sub $0x20, %esp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    89 e3                                 # mov %esp, %ebx
    83 e4 f0                              # and $-0x10, %esp
    81 ec 40 03 00 00                     # sub $0x340, %esp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 72
    8b 53 30                              # mov 0x30(%rbx), %edx
    8b 73 28                              # mov 0x28(%rbx), %esi
    8b 7b 20                              # mov 0x20(%rbx), %edi
    44 8d 43 10                           # lea 0x10(%rbx), %r8d
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 77
    [f2] 79 ??                            # jns _dl_runtime_profile_sse+0xfa
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    8d 73 38                              # lea 0x38(%rbx), %esi
    skip 34
    [f2] 41 ff d3                         # call *%r11
    skip 76
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] c3                               # ret

pattern x32-glibc2.36-profile-sse
arch    x32
symbol  _dl_runtime_profile_sse
kind    profile
glibc   2.36-
source  Debian libc6-x32:amd64 2.36-9+deb12u14
    [f3 0f 1e fa]                         # endbr64, in CET builds
    83 ec 20                              # sub $0x20, %esp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    89 e3                                 # mov %esp, %ebx
    83 e4 f0                              # and $-0x10, %esp
    81 ec 40 03 00 00                     # sub $0x340, %esp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 72
    8b 53 30                              # mov 0x30(%rbx), %edx
    8b 73 28                              # mov 0x28(%rbx), %esi
    8b 7b 20                              # mov 0x20(%rbx), %edi
    44 8d 43 10                           # lea 0x10(%rbx), %r8d
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 75
    [f2] 79 ??                            # jns _dl_runtime_profile_sse+0xf8
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    8d 73 38                              # lea 0x38(%rbx), %esi
    skip 24
    [f2] 41 ff d3                         # call *%r11
    skip 76
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] c3                               # ret

pattern x32-glibc2.36-profile-avx512
arch    x32
symbol  _dl_runtime_profile_avx512
kind    profile
glibc   2.36-
source  Debian libc6-x32:amd64 2.36-9+deb12u14
    [f3 0f 1e fa]                         # endbr64, in CET builds
    83 ec 20                              # sub $0x20, %esp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    89 e3                                 # mov %esp, %ebx
    83 e4 c0                              # and $-0x40, %esp
    81 ec 40 03 00 00                     # sub $0x340, %esp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 220
    8b 53 30                              # mov 0x30(%rbx), %edx
    8b 73 28                              # mov 0x28(%rbx), %esi
    8b 7b 20                              # mov 0x20(%rbx), %edi
    44 8d 43 10                           # lea 0x10(%rbx), %r8d
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 451
    [f2] 79 ??                            # jns _dl_runtime_profile_avx512+0x304
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    8d 73 38                              # lea 0x38(%rbx), %esi
    skip 24
    [f2] 41 ff d3                         # call *%r11
    skip 182
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] c3                               # ret

pattern x32-glibc2.36-profile-avx
arch    x32
symbol  _dl_runtime_profile_avx
kind    profile
glibc   2.36-
source  Debian libc6-x32:amd64 2.36-9+deb12u14
    [f3 0f 1e fa]                         # endbr64, in CET builds
    83 ec 20                              # sub $0x20, %esp
    48 89 1c 24                           # mov %rbx, (%rsp)
    48 89 44 24 08                        # mov %rax, 0x8(%rsp)
    89 e3                                 # mov %esp, %ebx
    83 e4 e0                              # and $-0x20, %esp
    81 ec 40 03 00 00                     # sub $0x340, %esp
    48 89 63 18                           # mov %rsp, 0x18(%rbx)
    48 89 14 24                           # mov %rdx, (%rsp)
    4c 89 44 24 08                        # mov %r8, 0x8(%rsp)
    4c 89 4c 24 10                        # mov %r9, 0x10(%rsp)
    48 89 4c 24 18                        # mov %rcx, 0x18(%rsp)
    48 89 74 24 20                        # mov %rsi, 0x20(%rsp)
    skip 224
    8b 53 30                              # mov 0x30(%rbx), %edx
    8b 73 28                              # mov 0x28(%rbx), %esi
    8b 7b 20                              # mov 0x20(%rbx), %edi
    44 8d 43 10                           # lea 0x10(%rbx), %r8d
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    41 89 c3                              # mov %eax, %r11d
    skip 455
    [f2] 79 ??                            # jns _dl_runtime_profile_avx+0x30c
    skip 10
    48 8b 7c 24 28                        # mov 0x28(%rsp), %rdi
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] 41 ff e3              exit jump  # jmp *%r11
    8d 73 38                              # lea 0x38(%rbx), %esi
    skip 24
    [f2] 41 ff d3                         # call *%r11
    skip 160
    89 dc                                 # mov %ebx, %esp
    48 8b 1c 24                           # mov (%rsp), %rbx
    83 c4 30                              # add $0x30, %esp
    [f2] c3                               # ret
