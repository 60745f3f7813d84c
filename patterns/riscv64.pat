format 1

pattern riscv64-glibc2.31
arch    riscv64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian libc6-riscv64-cross 2.31-9cross4
    [17 00/0f ?? ??]                      # lpad, in Zicfilp builds
    75 71                                 # add sp,sp,-144
    86 e4                                 # sd ra,72(sp)
    2a e4                                 # sd a0,8(sp)
    2e e8                                 # sd a1,16(sp)
    32 ec                                 # sd a2,24(sp)
    36 f0                                 # sd a3,32(sp)
    3a f4                                 # sd a4,40(sp)
    3e f8                                 # sd a5,48(sp)
    42 fc                                 # sd a6,56(sp)
    c6 e0                                 # sd a7,64(sp)
    aa a8                                 # fsd fa0,80(sp)
    ae ac                                 # fsd fa1,88(sp)
    b2 b0                                 # fsd fa2,96(sp)
    b6 b4                                 # fsd fa3,104(sp)
    ba b8                                 # fsd fa4,112(sp)
    be bc                                 # fsd fa5,120(sp)
    42 a1                                 # fsd fa6,128(sp)
    46 a5                                 # fsd fa7,136(sp)
    93 15 13 00                           # sll a1,t1,0x1
    16 85                                 # mv a0,t0
    9a 95                                 # add a1,a1,t1
    17 06/0f ?? ??                        # auipc a2,0xa
    03/ef 06/cf 06/0f ??                  # ld or addi: the address of a function
    02 96                      fixup      # jalr a2
    2a 83                                 # mv t1,a0
    a6 60                                 # ld ra,72(sp)
    22 65                                 # ld a0,8(sp)
    c2 65                                 # ld a1,16(sp)
    62 66                                 # ld a2,24(sp)
    82 76                                 # ld a3,32(sp)
    22 77                                 # ld a4,40(sp)
    c2 77                                 # ld a5,48(sp)
    62 78                                 # ld a6,56(sp)
    86 68                                 # ld a7,64(sp)
    46 25                                 # fld fa0,80(sp)
    e6 25                                 # fld fa1,88(sp)
    06 36                                 # fld fa2,96(sp)
    a6 36                                 # fld fa3,104(sp)
    46 37                                 # fld fa4,112(sp)
    e6 37                                 # fld fa5,120(sp)
    0a 28                                 # fld fa6,128(sp)
    aa 28                                 # fld fa7,136(sp)
    49 61                                 # add sp,sp,144
    02 83                      exit jump  # jr t1

pattern riscv64-glibc2.31-soft
arch    riscv64
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.31-
source  Debian glibc-source 2.41, assembled for soft float
    [17 00/0f ?? ??]                      # lpad, in Zicfilp builds
    5d 71                                 # add sp,sp,-80
    86 e4                                 # sd ra,72(sp)
    2a e4                                 # sd a0,8(sp)
    2e e8                                 # sd a1,16(sp)
    32 ec                                 # sd a2,24(sp)
    36 f0                                 # sd a3,32(sp)
    3a f4                                 # sd a4,40(sp)
    3e f8                                 # sd a5,48(sp)
    42 fc                                 # sd a6,56(sp)
    c6 e0                                 # sd a7,64(sp)
    93 15 13 00                           # sll a1,t1,0x1
    16 85                                 # mv a0,t0
    9a 95                                 # add a1,a1,t1
    17 06/0f ?? ??                        # auipc a2
    03/ef 06/cf 06/0f ??                  # ld or addi: the address of a function
    02 96                      fixup      # jalr a2
    2a 83                                 # mv t1,a0
    a6 60                                 # ld ra,72(sp)
    22 65                                 # ld a0,8(sp)
    c2 65                                 # ld a1,16(sp)
    62 66                                 # ld a2,24(sp)
    82 76                                 # ld a3,32(sp)
    22 77                                 # ld a4,40(sp)
    c2 77                                 # ld a5,48(sp)
    62 78                                 # ld a6,56(sp)
    86 68                                 # ld a7,64(sp)
    61 61                                 # add sp,sp,80
    02 83                      exit jump  # jr t1

pattern riscv64-glibc2.39-profile
arch    riscv64
symbol  _dl_runtime_profile
kind    profile
glibc   2.39-
source  conda-forge sysroot_linux-riscv64 2.39=h3342cb4_6
    [17 00/0f ?? ??]                      # lpad, in Zicfilp builds
    15 71                                 # add sp,sp,-224
    06 e0                                 # sd ra,0(sp)
    22 e4                                 # sd s0,8(sp)
    0a 84                                 # mv s0,sp
    28 e8                                 # sd a0,80(s0)
    2c ec                                 # sd a1,88(s0)
    30 f0                                 # sd a2,96(s0)
    34 f4                                 # sd a3,104(s0)
    38 f8                                 # sd a4,112(s0)
    3c fc                                 # sd a5,120(s0)
    23 30 04 09                           # sd a6,128(s0)
    23 34 14 09                           # sd a7,136(s0)
    48 a8                                 # fsd fa0,144(s0)
    4c ac                                 # fsd fa1,152(s0)
    50 b0                                 # fsd fa2,160(s0)
    54 b4                                 # fsd fa3,168(s0)
    58 b8                                 # fsd fa4,176(s0)
    5c bc                                 # fsd fa5,184(s0)
    27 30 04 0d                           # fsd fa6,192(s0)
    27 34 14 0d                           # fsd fa7,200(s0)
    93 15 13 00                           # sll a1,t1,0x1
    16 85                                 # mv a0,t0
    9a 95                                 # add a1,a1,t1
    06 86                                 # mv a2,ra
    93 06 04 05                           # add a3,s0,80
    13 07 84 02                           # add a4,s0,40
    08 ec                                 # sd a0,24(s0)
    0c f0                                 # sd a1,32(s0)
    97 03/0f ?? ??                        # auipc t2
    83/ef 83/cf 03/0f ??                  # ld or addi: the address of a function
    82 93                      fixup      # jalr t2
    03 3e 84 02                           # ld t3,40(s0)
    63 5c 0e 02                           # bgez t3,.+0x38
    aa 8e                                 # mv t4,a0
    28 68                                 # ld a0,80(s0)
    2c 6c                                 # ld a1,88(s0)
    30 70                                 # ld a2,96(s0)
    34 74                                 # ld a3,104(s0)
    38 78                                 # ld a4,112(s0)
    3c 7c                                 # ld a5,120(s0)
    03 38 04 08                           # ld a6,128(s0)
    83 38 84 08                           # ld a7,136(s0)
    48 28                                 # fld fa0,144(s0)
    4c 2c                                 # fld fa1,152(s0)
    50 30                                 # fld fa2,160(s0)
    54 34                                 # fld fa3,168(s0)
    58 38                                 # fld fa4,176(s0)
    5c 3c                                 # fld fa5,184(s0)
    07 38 04 0c                           # fld fa6,192(s0)
    87 38 84 0c                           # fld fa7,200(s0)
    83 30 04 00                           # ld ra,0(s0)
    00 64                                 # ld s0,8(s0)
    2d 61                                 # add sp,sp,224
    82 8e                      exit jump  # jr t4
    33 01 c4 41                           # sub sp,s0,t3
    13 71 01 ff                           # and sp,sp,-16
    08 e8                                 # sd a0,16(s0)
    0a 85                                 # mv a0,sp
    93 05 04 0e                           # add a1,s0,224
    72 86                                 # mv a2,t3
    97 0e/0f ?? ??                        # auipc t4
    83/ef 8e/cf 0e/0f ??                  # ld or addi: the address of a function
    82 9e                                 # jalr t4
    83 3e 04 01                           # ld t4,16(s0)
    28 68                                 # ld a0,80(s0)
    2c 6c                                 # ld a1,88(s0)
    30 70                                 # ld a2,96(s0)
    34 74                                 # ld a3,104(s0)
    38 78                                 # ld a4,112(s0)
    3c 7c                                 # ld a5,120(s0)
    03 38 04 08                           # ld a6,128(s0)
    83 38 84 08                           # ld a7,136(s0)
    48 28                                 # fld fa0,144(s0)
    4c 2c                                 # fld fa1,152(s0)
    50 30                                 # fld fa2,160(s0)
    54 34                                 # fld fa3,168(s0)
    58 38                                 # fld fa4,176(s0)
    5c 3c                                 # fld fa5,184(s0)
    07 38 04 0c                           # fld fa6,192(s0)
    87 38 84 0c                           # fld fa7,200(s0)
    82 9e                                 # jalr t4
    08 ec                                 # sd a0,24(s0)
    0c f0                                 # sd a1,32(s0)
    08 b4                                 # fsd fa0,40(s0)
    0c b8                                 # fsd fa1,48(s0)
    08 6c                                 # ld a0,24(s0)
    0c 70                                 # ld a1,32(s0)
    13 06 04 05                           # add a2,s0,80
    93 06 04 03                           # add a3,s0,48
    97 0e/0f ?? ??                        # auipc t4
    83/ef 8e/cf 0e/0f ??                  # ld or addi: the address of a function
    82 9e                                 # jalr t4
    08 78                                 # ld a0,48(s0)
    0c 7c                                 # ld a1,56(s0)
    28 20                                 # fld fa0,64(s0)
    2c 24                                 # fld fa1,72(s0)
    83 30 04 0d                           # ld ra,208(s0)
    22 81                                 # mv sp,s0
    2d 61                                 # add sp,sp,224
    00 e4                                 # sd s0,8(s0)
    82 80                                 # ret

pattern riscv64-glibc2.39-profile-soft
arch    riscv64
symbol  _dl_runtime_profile
kind    profile
glibc   2.39-
source  Debian glibc-source 2.41, assembled for soft float
    [17 00/0f ?? ??]                      # lpad, in Zicfilp builds
    15 71                                 # add sp,sp,-224
    06 e0                                 # sd ra,0(sp)
    22 e4                                 # sd s0,8(sp)
    0a 84                                 # mv s0,sp
    28 e8                                 # sd a0,80(s0)
    2c ec                                 # sd a1,88(s0)
    30 f0                                 # sd a2,96(s0)
    34 f4                                 # sd a3,104(s0)
    38 f8                                 # sd a4,112(s0)
    3c fc                                 # sd a5,120(s0)
    23 30 04 09                           # sd a6,128(s0)
    23 34 14 09                           # sd a7,136(s0)
    93 15 13 00                           # sll a1,t1,0x1
    16 85                                 # mv a0,t0
    9a 95                                 # add a1,a1,t1
    06 86                                 # mv a2,ra
    93 06 04 05                           # add a3,s0,80
    13 07 84 02                           # add a4,s0,40
    08 ec                                 # sd a0,24(s0)
    0c f0                                 # sd a1,32(s0)
    97 03/0f ?? ??                        # auipc t2
    83/ef 83/cf 03/0f ??                  # ld or addi: the address of a function
    82 93                      fixup      # jalr t2
    03 3e 84 02                           # ld t3,40(s0)
    63 52 0e 02                           # bgez t3,.+0x24
    aa 8e                                 # mv t4,a0
    28 68                                 # ld a0,80(s0)
    2c 6c                                 # ld a1,88(s0)
    30 70                                 # ld a2,96(s0)
    34 74                                 # ld a3,104(s0)
    38 78                                 # ld a4,112(s0)
    3c 7c                                 # ld a5,120(s0)
    03 38 04 08                           # ld a6,128(s0)
    83 38 84 08                           # ld a7,136(s0)
    83 30 04 00                           # ld ra,0(s0)
    00 64                                 # ld s0,8(s0)
    2d 61                                 # add sp,sp,224
    82 8e                      exit jump  # jr t4
    33 01 c4 41                           # sub sp,s0,t3
    13 71 01 ff                           # and sp,sp,-16
    08 e8                                 # sd a0,16(s0)
    0a 85                                 # mv a0,sp
    93 05 04 0e                           # add a1,s0,224
    72 86                                 # mv a2,t3
    97 0e/0f ?? ??                        # auipc t4
    83/ef 8e/cf 0e/0f ??                  # ld or addi: the address of a function
    82 9e                                 # jalr t4
    83 3e 04 01                           # ld t4,16(s0)
    28 68                                 # ld a0,80(s0)
    2c 6c                                 # ld a1,88(s0)
    30 70                                 # ld a2,96(s0)
    34 74                                 # ld a3,104(s0)
    38 78                                 # ld a4,112(s0)
    3c 7c                                 # ld a5,120(s0)
    03 38 04 08                           # ld a6,128(s0)
    83 38 84 08                           # ld a7,136(s0)
    82 9e                                 # jalr t4
    08 ec                                 # sd a0,24(s0)
    0c f0                                 # sd a1,32(s0)
    08 6c                                 # ld a0,24(s0)
    0c 70                                 # ld a1,32(s0)
    13 06 04 05                           # add a2,s0,80
    93 06 04 03                           # add a3,s0,48
    97 0e/0f ?? ??                        # auipc t4
    83/ef 8e/cf 0e/0f ??                  # ld or addi: the address of a function
    82 9e                                 # jalr t4
    08 78                                 # ld a0,48(s0)
    0c 7c                                 # ld a1,56(s0)
    83 30 04 0d                           # ld ra,208(s0)
    22 81                                 # mv sp,s0
    2d 61                                 # add sp,sp,224
    00 e4                                 # sd s0,8(s0)
    82 80                                 # ret
