format 1

pattern x86-glibc2.0
arch    x86
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.0-2.6
source  the bytes of Callgrind's x86-def
    [f3 0f 1e fb]                         # endbr32, in CET builds
    50                                    # push %eax
    51                                    # push %ecx
    52                                    # push %edx
    8b 54 24 10                           # mov 0x10(%esp), %edx
    8b 44 24 0c                           # mov 0xc(%esp), %eax
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    5a                                    # pop %edx
    59                                    # pop %ecx
    87 04 24                              # xchg %eax, (%esp)
    [f2] c2 08 00              exit ret   # ret $0x8

# Callgrind's x86-glibc2.8.
pattern x86-glibc2.7
arch    x86
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.7-
source  Debian libc6:i386 2.31-13+deb11u11
    [f3 0f 1e fb]                         # endbr32, in CET builds
    50                                    # push %eax
    51                                    # push %ecx
    52                                    # push %edx
    8b 54 24 10                           # mov 0x10(%esp), %edx
    8b 44 24 0c                           # mov 0xc(%esp), %eax
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    5a                                    # pop %edx
    8b 0c 24                              # mov (%esp), %ecx
    89 04 24                              # mov %eax, (%esp)
    8b 44 24 04                           # mov 0x4(%esp), %eax
    [f2] c2 0c 00              exit ret   # ret $0xc

pattern x86-glibc2.28-shstk
arch    x86
symbol  _dl_runtime_resolve_shstk
kind    resolve
glibc   2.28-2.38
source  Debian libc6:i386 2.31-13+deb11u11
    [f3 0f 1e fb]                         # endbr32, in CET builds
    50                                    # push %eax
    52                                    # push %edx
    8b 54 24 0c                           # mov 0xc(%esp), %edx
    8b 44 24 08                           # mov 0x8(%esp), %eax
    e8 ?? ?? ?? ??             fixup      # call _dl_fixup
    8b 14 24                              # mov (%esp), %edx
    89 c1                                 # mov %eax, %ecx
    8b 44 24 04                           # mov 0x4(%esp), %eax
    83 c4 10                              # add $0x10, %esp
    [f2] ff e1                 exit jump  # jmp *%ecx

pattern x86-glibc2.28-profile-shstk
arch    x86
symbol  _dl_runtime_profile_shstk
kind    profile
glibc   2.28-2.38
source  Debian libc6:i386 2.31-13+deb11u11
    [f3 0f 1e fb]                         # endbr32, in CET builds
    54                                    # push %esp
    83 04 24 08                           # addl $0x8, (%esp)
    55                                    # push %ebp
    50                                    # push %eax
    51                                    # push %ecx
    52                                    # push %edx
    89 e1                                 # mov %esp, %ecx
    83 ec 08                              # sub $0x8, %esp
    c7 44 24 04 ff ff ff ff               # movl $-0x1, 0x4(%esp)
    8d 54 24 04                           # lea 0x4(%esp), %edx
    89 14 24                              # mov %edx, (%esp)
    51                                    # push %ecx
    8b 4c 24 28                           # mov 0x28(%esp), %ecx
    8b 54 24 24                           # mov 0x24(%esp), %edx
    8b 44 24 20                           # mov 0x20(%esp), %eax
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    8b 14 24                              # mov (%esp), %edx
    85 d2                                 # test %edx, %edx
    [f2] 79 ??                            # jns 0x169b5
    8b 54 24 04                           # mov 0x4(%esp), %edx
    89 c1                                 # mov %eax, %ecx
    8b 44 24 0c                           # mov 0xc(%esp), %eax
    83 c4 20                              # add $0x20, %esp
    [f2] ff e1                 exit jump  # jmp *%ecx

pattern x86-glibc2.31-profile
arch    x86
symbol  _dl_runtime_profile
kind    profile
glibc   2.31
source  Debian libc6:i386 2.31-13+deb11u11
    [f3 0f 1e fb]                         # endbr32, in CET builds
    54                                    # push %esp
    83 04 24 08                           # addl $0x8, (%esp)
    55                                    # push %ebp
    50                                    # push %eax
    51                                    # push %ecx
    52                                    # push %edx
    89 e1                                 # mov %esp, %ecx
    83 ec 08                              # sub $0x8, %esp
    c7 44 24 04 ff ff ff ff               # movl $-0x1, 0x4(%esp)
    8d 54 24 04                           # lea 0x4(%esp), %edx
    89 14 24                              # mov %edx, (%esp)
    51                                    # push %ecx
    8b 4c 24 28                           # mov 0x28(%esp), %ecx
    8b 54 24 24                           # mov 0x24(%esp), %edx
    8b 44 24 20                           # mov 0x20(%esp), %eax
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    8b 14 24                              # mov (%esp), %edx
    85 d2                                 # test %edx, %edx
    [f2] 79 ??                            # jns _dl_runtime_profile+0x45
    5a                                    # pop %edx
    5a                                    # pop %edx
    8b 0c 24                              # mov (%esp), %ecx
    89 04 24                              # mov %eax, (%esp)
    8b 44 24 04                           # mov 0x4(%esp), %eax
    [f2] c2 14 00              exit ret   # ret $0x14
    89 1c 24                              # mov %ebx, (%esp)
    89 d3                                 # mov %edx, %ebx
    57                                    # push %edi
    56                                    # push %esi
    8d 74 24 2c                           # lea 0x2c(%esp), %esi
    89 d9                                 # mov %ebx, %ecx
    83 cb 04                              # or $0x4, %ebx
    83 e3 fc                              # and $-0x4, %ebx
    89 e7                                 # mov %esp, %edi
    29 df                                 # sub %ebx, %edi
    89 e3                                 # mov %esp, %ebx
    89 fc                                 # mov %edi, %esp
    c1 e9 02                              # shr $0x2, %ecx
    f3 a5                                 # rep movsd
    8b 33                                 # mov (%ebx), %esi
    8b 7b 04                              # mov 0x4(%ebx), %edi
    89 03                                 # mov %eax, (%ebx)
    8b 53 0c                              # mov 0xc(%ebx), %edx
    8b 4b 10                              # mov 0x10(%ebx), %ecx
    8b 43 14                              # mov 0x14(%ebx), %eax
    [f2] ff 13                            # call *(%ebx)
    89 dc                                 # mov %ebx, %esp
    8b 5c 24 08                           # mov 0x8(%esp), %ebx
    83 ec 24                              # sub $0x24, %esp
    89 04 24                              # mov %eax, (%esp)
    89 54 24 04                           # mov %edx, 0x4(%esp)
    db 7c 24 08                           # fstp 0x8(%esp)
    db 7c 24 14                           # fstp 0x14(%esp)
    66 0f 1b 44 24 20                     # bndmovq %bnd0, 0x20(%esp)
    66 0f 1b 4c 24 28                     # bndmovq %bnd1, 0x28(%esp)
    54                                    # push %esp
    8d 4c 24 34                           # lea 0x34(%esp), %ecx
    8b 44 24 48                           # mov 0x48(%esp), %eax
    8b 54 24 4c                           # mov 0x4c(%esp), %edx
    e8 ?? ?? ?? ??                        # call 0x10e90
    8b 04 24                              # mov (%esp), %eax
    8b 54 24 04                           # mov 0x4(%esp), %edx
    db 6c 24 14                           # fld 0x14(%esp)
    db 6c 24 08                           # fld 0x8(%esp)
    66 0f 1a 44 24 20                     # bndmovq 0x20(%esp), %bnd0
    66 0f 1a 4c 24 28                     # bndmovq 0x28(%esp), %bnd1
    83 c4 4c                              # add $0x4c, %esp
    [f2] c3                               # bnd ret

pattern x86-glibc2.36-profile
arch    x86
symbol  _dl_runtime_profile
kind    profile
glibc   2.36-
source  Debian libc6:i386 2.36-9+deb12u14
    [f3 0f 1e fb]                         # endbr32, in CET builds
    54                                    # push %esp
    83 04 24 08                           # addl $0x8, (%esp)
    55                                    # push %ebp
    50                                    # push %eax
    51                                    # push %ecx
    52                                    # push %edx
    89 e1                                 # mov %esp, %ecx
    83 ec 08                              # sub $0x8, %esp
    c7 44 24 04 ff ff ff ff               # movl $-0x1, 0x4(%esp)
    8d 54 24 04                           # lea 0x4(%esp), %edx
    89 14 24                              # mov %edx, (%esp)
    51                                    # push %ecx
    8b 4c 24 28                           # mov 0x28(%esp), %ecx
    8b 54 24 24                           # mov 0x24(%esp), %edx
    8b 44 24 20                           # mov 0x20(%esp), %eax
    e8 ?? ?? ?? ??             fixup      # call _dl_profile_fixup
    8b 14 24                              # mov (%esp), %edx
    85 d2                                 # test %edx, %edx
    [f2] 79 ??                            # jns _dl_runtime_profile+0x45
    5a                                    # pop %edx
    5a                                    # pop %edx
    8b 0c 24                              # mov (%esp), %ecx
    89 04 24                              # mov %eax, (%esp)
    8b 44 24 04                           # mov 0x4(%esp), %eax
    [f2] c2 14 00              exit ret   # ret $0x14
    89 1c 24                              # mov %ebx, (%esp)
    89 d3                                 # mov %edx, %ebx
    57                                    # push %edi
    56                                    # push %esi
    8d 74 24 2c                           # lea 0x2c(%esp), %esi
    89 d9                                 # mov %ebx, %ecx
    83 cb 04                              # or $0x4, %ebx
    83 e3 fc                              # and $-0x4, %ebx
    89 e7                                 # mov %esp, %edi
    29 df                                 # sub %ebx, %edi
    89 e3                                 # mov %esp, %ebx
    89 fc                                 # mov %edi, %esp
    c1 e9 02                              # shr $0x2, %ecx
    f3 a5                                 # rep movsd
    8b 33                                 # mov (%ebx), %esi
    8b 7b 04                              # mov 0x4(%ebx), %edi
    89 03                                 # mov %eax, (%ebx)
    8b 53 0c                              # mov 0xc(%ebx), %edx
    8b 4b 10                              # mov 0x10(%ebx), %ecx
    8b 43 14                              # mov 0x14(%ebx), %eax
    [f2] ff 13                            # call *(%ebx)
    89 dc                                 # mov %ebx, %esp
    8b 5c 24 08                           # mov 0x8(%esp), %ebx
    83 ec 24                              # sub $0x24, %esp
    89 04 24                              # mov %eax, (%esp)
    89 54 24 04                           # mov %edx, 0x4(%esp)
    db 7c 24 08                           # fstp 0x8(%esp)
    db 7c 24 14                           # fstp 0x14(%esp)
    54                                    # push %esp
    8d 4c 24 34                           # lea 0x34(%esp), %ecx
    8b 44 24 48                           # mov 0x48(%esp), %eax
    8b 54 24 4c                           # mov 0x4c(%esp), %edx
    e8 ?? ?? ?? ??                        # call 0x17ac0
    8b 04 24                              # mov (%esp), %eax
    8b 54 24 04                           # mov 0x4(%esp), %edx
    db 6c 24 14                           # fld 0x14(%esp)
    db 6c 24 08                           # fld 0x8(%esp)
    83 c4 4c                              # add $0x4c, %esp
    [f2] c3                               # ret

pattern x86-uclibc
arch    x86
symbol  _dl_linux_resolve
kind    resolve
source  Debian uclibc-source 1.0.54-1, built
    60                                    # pusha
    8d 44 24 20                           # lea 0x20(%esp),%eax
    ff 70 04                              # push 0x4(%eax)
    ff 30                                 # push (%eax)
    e8 00 00 00 00                        # call .+0x5
    5b                                    # pop %ebx
    81 c3 ?? ?? ?? ??                     # add $GOT, %ebx
    89/f9 9b ?? ?? ?? ??                  # lea or mov: the address of _dl_linux_resolver, to %ebx
    ff d3                      fixup      # call *%ebx
    89 44 24 28                           # mov %eax,0x28(%esp)
    83 c4 08                              # add $0x8,%esp
    61                                    # popa
    c2 04 00                   exit ret   # ret $0x4
