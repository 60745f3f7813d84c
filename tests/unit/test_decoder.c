/* The decoder, on instructions as each machine's objdump reads them. */
#include "arch/decoder.h"
#include "suite.h"

static const struct {
    const char *arch, *bytes, *varying;
    uint64_t address, target;
    Flow flow;
    const char *text; /* how it starts */
} cases[] = {
    {"amd64", "e8eb96ffff", "00ffffffff", 0x14c50, 0xe340, FLOW_CALL, "call 0xe340 <here+0xe340>"},
    {"amd64", "833d63d2200000", "0000ffffffff00", 0x14d0e, 0x221f78, FLOW_NEXT, "cmpl $0x0,"},
    {"amd64", "f241ffe3", "00000000", 0, 0, FLOW_INDIRECT_JUMP, "bnd jmp *%r11"},
    {"x86", "795f", "00ff", 0x16954, 0x169b5, FLOW_JUMP, "jns"},
    {"x86", "c20c00", "000000", 0, 0, FLOW_RETURN, "ret $0xc"},
    {"ppc32", "4bffd3d1", "03fffffc", 0x16350, 0x13720, FLOW_CALL, "bl"},
    {"ppc32", "429f0005", "00000000", 0, 0, FLOW_NEXT, "b"},
    {"ppc64le", "1576ff4b", "fcffff03", 0x2b024, 0x22638, FLOW_CALL, "bl"},
    {"aarch64", "36f7ff97", "ffffff03", 0x10818, 0xe4f0, FLOW_CALL, "bl"},
    {"aarch64", "0a020054", "e0ffff00", 0x10fa0, 0x10fe0, FLOW_JUMP, "b.ge"},
    {"arm", "fee5ffeb", "ffffff11", 0x16bd0, 0x103d0, FLOW_CALL, "bl"},
    {"alpha", "9ef45fd3", "ffff1f00", 0x1545c, 0x126d8, FLOW_CALL, "? <here+0x126d8>"},
    {"hppa", "e85e0b15", "001f1ffd", 0x15b28, 0x130b8, FLOW_CALL, "?"},
    {"hppa", "c7f3c0b8", "00001ffd", 0x15b18, 0x15b7c, FLOW_JUMP, "?"},
    {"m68k", "61ffffffe32a", "0000ffffffff", 0x104f4, 0xe820, FLOW_CALL, "bsr"},
    {"mips", "0411f55a", "0000ffff", 0x173d4, 0x14940, FLOW_CALL, "bal"},
    {"s390x", "c0e5ffffecad", "0000ffffffff", 0x12ca6, 0x10600, FLOW_CALL, "brasl"},
    {"sh4", "0089", "ff00", 0xe1f2, 0xe1f6, FLOW_JUMP, "?"},
    {"sparc", "7ffff65d", "3fffffff", 0x12cec, 0x10660, FLOW_CALL, "call"},
    {"riscv64", "0283", "0000", 0, 0, FLOW_INDIRECT_JUMP, "?"},
};

static char *name(void *user G_GNUC_UNUSED, uint64_t address)
{
    return g_strdup_printf("here+%#x", (unsigned)address);
}

static size_t from_hex(const char *hex, uint8_t *bytes)
{
    size_t length = strlen(hex) / 2;
    for (size_t i = 0; i < length; i++)
        bytes[i] =
            (uint8_t)(g_ascii_xdigit_value(hex[2 * i]) << 4 | g_ascii_xdigit_value(hex[2 * i + 1]));
    return length;
}

START_TEST(instruction_is_decoded)
{
    uint8_t bytes[INSTRUCTION_MAX_LENGTH] = {0}, varying[INSTRUCTION_MAX_LENGTH] = {0};
    size_t length = from_hex(cases[_i].bytes, bytes);
    from_hex(cases[_i].varying, varying);
    g_autoptr(Decoder) decoder = decoder_new(cases[_i].arch);
    Instruction instruction;
    ck_assert(!decoder_decode(decoder, bytes, length - 1, cases[_i].address, &instruction));
    ck_assert(decoder_decode(decoder, bytes, sizeof bytes, cases[_i].address, &instruction));
    ck_assert_uint_eq(instruction.length, length);
    ck_assert_int_eq(instruction.flow, cases[_i].flow);
    ck_assert_uint_eq(instruction.has_target ? instruction.target : 0, cases[_i].target);
    ck_assert_mem_eq(instruction.varying, varying, sizeof varying);
    g_autofree char *text = decoder_text(decoder, &instruction, name, NULL);
    ck_assert_msg(g_str_has_prefix(text, cases[_i].text), "%s", text);
}

START_TEST(low_half_varies_only_after_the_high_half)
{
    static const uint8_t adrp_x15[] = {0x0f, 0, 0, 0x90}, ldr_from_x15[] = {0xef, 0x05, 0x40, 0xf9};
    g_autoptr(Decoder) decoder = decoder_new("aarch64");
    Instruction instruction;
    decoder_decode(decoder, adrp_x15, 4, 0, &instruction);
    decoder_decode(decoder, ldr_from_x15, 4, 4, &instruction);
    ck_assert_mem_eq(instruction.varying, "\x00\xfc\x3f\x00", 4);
    decoder_restart(decoder);
    decoder_decode(decoder, ldr_from_x15, 4, 4, &instruction);
    ck_assert_mem_eq(instruction.varying, "\0\0\0\0", 4);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, instruction_is_decoded, 0, COUNT_OF(cases));
    tcase_add_test(tests, low_half_varies_only_after_the_high_half);
}
