format 1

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
