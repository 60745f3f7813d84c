#include "engine/native/runtime/blocks.h"

#include "engine/native/runtime/stable.h"
#include "engine/probe/channel.h"
#include "engine/probe/x86.h"

/*
 * The vDSO is the kernel's, and its clock loops a varying number of times. So it is one function
 * whose blocks cost nothing.
 */
static CodePlace place_in(CodeRange range, uint64_t address)
{
    if (!range.is_vdso)
        return code_find(address);
    return (CodePlace){.site.function = graph_function(runtime.graph, FUNCTION_VDSO),
                       .start = range.start,
                       .end = range.end,
                       .bias = range.start};
}

CodePlace blocks_find_place(uint64_t address)
{
    return place_in(mappings_find(address), address);
}

static bool needs_own_block(const X86Instruction *instruction)
{
    return instruction->runs_in_place || instruction->kind == KIND_REPEAT;
}

/* What follows such an instruction must be checked again. A write through a register is not seen.
 */
static bool may_change_own_block(const Reading *reading, const X86Instruction *instruction)
{
    return reading->range.is_checked && instruction->is_rip_relative &&
           instruction->target - reading->end < sizeof reading->bytes;
}

static X86Instruction decode_for_cpu(uint64_t address, const uint8_t *bytes, size_t size)
{
    X86Instruction instruction = decode_instruction(address, bytes, size);
    Kind kind = instruction.kind;
    if (!channel_store()->cpu_level &&
        (kind == KIND_XSAVE || kind == KIND_CPUID || kind == KIND_XGETBV))
        instruction.kind = KIND_PLAIN;
    return instruction;
}

void blocks_read(Reading *reading, uint64_t address, uint64_t stop)
{
    CodeRange range = reading->range = mappings_find(address);
    reading->place = place_in(range, address);
    reading->address = reading->end = address;
    reading->count = 0;
    size_t size = range.is_executable ? range.end - address : 0;
    size = gate_copy(reading->bytes, (const void *)address,
                     size < sizeof reading->bytes ? size : sizeof reading->bytes);
    stop = stop < reading->place.end ? stop : reading->place.end;
    for (bool is_over = false; !is_over;) {
        size_t done = reading->end - address;
        X86Instruction *instruction = &reading->instructions[reading->count];
        *instruction = decode_for_cpu(reading->end, reading->bytes + done, size - done);
        if (reading->count && needs_own_block(instruction))
            return;
        reading->end += instruction->length;
        is_over = ++reading->count == BLOCK_MAX_INSTRUCTIONS || instruction->kind >= KIND_JUMP ||
                  needs_own_block(instruction) || may_change_own_block(reading, instruction) ||
                  reading->end >= stop || reading->end >= range.end;
    }
}

static Flow flow_of(const Reading *reading)
{
    switch (reading_last(reading)->kind) {
    case KIND_CALL:
        return reading_only_reads_pc(reading) ? FLOW_JUMP : FLOW_CALL;
    case KIND_INDIRECT_CALL:
        return FLOW_INDIRECT_CALL;
    case KIND_INDIRECT_JUMP:
        return FLOW_INDIRECT_JUMP;
    case KIND_RETURN:
        return FLOW_RETURN;
    default:
        return FLOW_JUMP;
    }
}

Block *blocks_describe(const Reading *reading)
{
    uint8_t lengths[BLOCK_MAX_INSTRUCTIONS];
    for (unsigned i = 0; i < reading->count; i++)
        lengths[i] = reading->instructions[i].length;
    stable_notice_instructions(reading);
    Block model = code_block_model(reading->place, reading->address, lengths, reading->count);
    model.flow = flow_of(reading);
    model.target = model.flow == FLOW_CALL ? reading_last(reading)->target : 0;
    model.loads_sp = x86_loads_sp(&model.record, reading->bytes);
    if (reading->range.is_vdso)
        model.record.instructions = 0;
    return graph_add_block(runtime.graph, &model);
}
