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
    03 36 06/0f ??                        # ld a2,572(a2)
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
