# The LoongArch instructions of glibc 2.36's resolver, for an assembler that has none.
.irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
    .set r\number, \number
    .set f\number, \number
.endr

.macro encode opcode, rd, rj, rest
    .long \opcode | (\rest) << 10 | \rj << 5 | \rd
.endm
.macro instruction name, opcode, mask
    .macro \name rd, rj, rest:vararg
        encode \opcode, \rd, \rj, "(\rest) & \mask"
    .endm
.endm
instruction add.d, 0x00108000, 0x1f
instruction or, 0x00150000, 0x1f
instruction slli.d, 0x00410000, 0x3f
instruction addi.d, 0x02c00000, 0xfff
instruction ld.d, 0x28c00000, 0xfff
instruction st.d, 0x29c00000, 0xfff
instruction fld.d, 0x2b800000, 0xfff
instruction fst.d, 0x2bc00000, 0xfff
instruction jirl, 0x4c000000, 0xffff

# pcalau12i and ld.d, left as they are before relocation.
.macro la rd, symbol
    .long 0x1a000000 | \rd
    ld.d \rd, \rd, 0
.endm
