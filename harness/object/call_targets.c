#include "object/call_targets.h"

#include "util/bytes.h"

/* 0 outside the text. */
static uint32_t read_at(Text text, uint64_t offset, size_t size)
{
    return bytes_hold(text.size, offset, size)
               ? (uint32_t)bytes_read(text.bytes + offset, size, false)
               : 0;
}

static void add_target(Text text, uint64_t offset, GArray *targets)
{
    uint64_t vaddr = text.vaddr + offset;
    if (offset < text.size)
        g_array_append_val(targets, vaddr);
}

/* Most ARM instructions have the condition "always", and few words of Thumb code or data do. */
static bool starts_arm_code(Text text, uint64_t offset)
{
    unsigned always = 0;
    for (uint64_t i = 0; i < 5; i++)
        always += read_at(text, offset + 4 * i, 4) >> 28 == 0xe;
    return always >= 3;
}

static void add_arm_call(Text text, uint64_t at, GArray *targets)
{
    uint32_t word = read_at(text, at, 4);
    bool is_blx = word >> 25 == 0x7d;
    uint64_t target = at + 8 + 4 * bits_sign_extend(word & 0xffffff, 24);
    if ((is_blx || (word >> 24 == 0xeb && starts_arm_code(text, target))) &&
        (starts_arm_code(text, at - 20) || starts_arm_code(text, at + 4)))
        add_target(text, is_blx ? target + (word >> 23 & 2) : target, targets);
}

static void add_thumb_call(Text text, uint64_t at, GArray *targets)
{
    uint32_t first = read_at(text, at, 2), second = read_at(text, at + 2, 2);
    if (first >> 11 != 0x1e || (second & 0xf800) != 0xf800)
        return;
    uint64_t target = at + 4 + 2 * bits_sign_extend((first & 0x7ff) << 11 | (second & 0x7ff), 22);
    /* A small negative number among the code looks like a bl, unless it leads to a push of lr. */
    uint32_t there = read_at(text, target, 4);
    bool pushes_link = (there & 0xff00) == 0xb500 || (there & 0x4000ffff) == 0x4000e92d;
    if (pushes_link || at % 4 || second < 0xffe0)
        add_target(text, target, targets);
}

/* Literals lie among the code, and nothing marks the sets, so every place is tried in both. */
void call_targets_of_arm(Text text, GArray *targets)
{
    for (uint64_t at = 0; at + 4 <= text.size; at += 2) {
        if (text.bytes[at + 1] >> 3 == 0x1e)
            add_thumb_call(text, at, targets);
        if (at % 4 == 0 && text.bytes[at + 3] >= 0xeb)
            add_arm_call(text, at, targets);
    }
}

void call_targets_of_riscv(Text text, GArray *targets)
{
    enum {
        JAL_RA = 0x0ef,
        JAL_T0 = 0x2ef,
        AUIPC_RA = 0x097,
        JALR_RA_RA = 0x080e7
    };
    for (uint64_t at = 0; at < text.size; at += (text.bytes[at] & 3) == 3 ? 4 : 2) {
        uint32_t word = read_at(text, at, 4), next;
        if ((word & 0xfff) == JAL_RA || (word & 0xfff) == JAL_T0)
            add_target(text,
                       at + bits_sign_extend((word >> 11 & 0x100000) | (word & 0xff000) |
                                                 (word >> 9 & 0x800) | (word >> 20 & 0x7fe),
                                             21),
                       targets);
        else if ((word & 0xfff) == AUIPC_RA &&
                 ((next = read_at(text, at + 4, 4)) & 0xfffff) == JALR_RA_RA)
            add_target(text,
                       at + bits_sign_extend(word & 0xfffff000, 32) +
                           bits_sign_extend(next >> 20, 12),
                       targets);
    }
}
