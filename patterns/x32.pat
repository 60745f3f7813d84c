format 1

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

pattern x32-glibc2.31-profile-avx512
arch    x32
symbol  _dl_runtime_profile_avx512
kind    profile
glibc   2.31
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
glibc   2.31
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
glibc   2.31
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
