/*
 * A translation is cut into blocks: at each side exit, and where it leaves a function. A block
 * starts with two additions in line, to its own count and to the clock. It ends with a call to a
 * helper only if it calls, returns, or may leave its function.
 */
#include "engine/valgrind/instrument.h"

#include "engine/probe/channel.h"
#include "engine/probe/code.h"
#include "engine/probe/x86.h"
#include "engine/valgrind/threads.h"

#if VG_WORDSIZE == 8
#define WORD(name) name##64
#define WORD_BELOW Iop_CmpLT64U
#else
#define WORD(name) name##32
#define WORD_BELOW Iop_CmpLT32U
#endif

enum {
    MOST_INSTRUCTIONS = 1024, /* VEX takes at most 100, and unrolls a loop at most 8 times */
    X86_CALL = 0xe8
};

typedef struct {
    const IRSB *in;
    IRSB *out;
    Int sp_offset;
    /* By instruction. */
    Addr addresses[MOST_INSTRUCTIONS];
    uint8_t lengths[MOST_INSTRUCTIONS];
    bool has_side_exit[MOST_INSTRUCTIONS];
    Int first_statement[MOST_INSTRUCTIONS + 1];
    unsigned count;
    Addr likely_return; /* that of the call which is open as this is about to run first; or 0 */
    CodePlace place;    /* of the block in hand */
    IRExpr *counts;     /* the tally's array, until a helper may have changed it; or NULL */
} Translation;

typedef VG_REGPARM(3) void Helper(Block *from, UWord target, UWord sp);

static VG_REGPARM(3) __attribute__((noinline)) void on_transfer(Block *from, UWord target, UWord sp)
{
    follow_sp_transfer(&stacks, &running, from, target, sp);
}

/* Each helper tries one short cut. With attention, the same runs out of line and does more. */
#define HELPER(name, short_cut)                                                                    \
    static VG_REGPARM(3)                                                                           \
        __attribute__((noinline)) void name##_attentively(Block *from, UWord target, UWord sp)     \
    {                                                                                              \
        tally_wait_if_held(&running);                                                              \
        if (short_cut)                                                                             \
            tally_follow_contexts(&running);                                                       \
        else                                                                                       \
            on_transfer(from, target, sp);                                                         \
    }                                                                                              \
    static VG_REGPARM(3) void name(Block *from, UWord target, UWord sp)                            \
    {                                                                                              \
        if (tally_needs_attention(&running))                                                       \
            name##_attentively(from, target, sp);                                                  \
        else if (!(short_cut))                                                                     \
            on_transfer(from, target, sp);                                                         \
    }
#define WAY follow_sp_shortcut(running.graph, from, target)

HELPER(on_call, follow_sp_try_call(&running, from, WAY, sp))
HELPER(on_call_to_stub, follow_sp_try_call_stub(&running, from, sp))
HELPER(on_jump, follow_sp_try_jump(&running, from, WAY))
HELPER(on_indirect_jump, follow_sp_try_tail_call(&running, from, WAY, sp))
HELPER(on_jump_from_stub,
       follow_sp_try_leave_stub(&running, follow_sp_pending_shortcut(&running, target)))
HELPER(on_return, follow_sp_try_return(&running, target, sp))

static VG_REGPARM(3) void on_syscall(Block *from, UWord target, UWord sp)
{
    calling_block = token_block(from->token);
}

static VG_REGPARM(3) void on_request(Block *from, UWord target, UWord sp)
{
    requesting_block = from->token;
}

static VG_REGPARM(3) void on_undecoded(Block *from, UWord address, UWord sp)
{
    uint8_t *bytes = channel_process()->undecoded;
    for (size_t i = 0; i < sizeof channel_process()->undecoded; i++)
        bytes[i] = program_can_read(address + i, 1) ? ((const uint8_t *)address)[i] : 0;
}

/* mov (%esp), %REGISTER; ret */
static bool is_pc_thunk(Addr address)
{
    const uint8_t *code = (const uint8_t *)address;
    return VG_WORDSIZE == 4 && program_can_read(address, 4) && code[0] == 0x8b &&
           (code[1] & 0xc7) == 0x04 && code[2] == 0x24 && code[3] == 0xc3;
}

static CodePlace find_place(uint64_t address)
{
    CodePlace place = code_find(address);
    if (!(place.flags & RANGE_NAMED) && is_pc_thunk(address))
        place.site.function = graph_function(running.graph, FUNCTION_STUB);
    return place;
}

Site instrument_find_site(uint64_t address)
{
    return find_place(address).site;
}

static IRExpr *assign(Translation *translation, IRType type, IRExpr *value)
{
    IRTemp temporary = newIRTemp(translation->out->tyenv, type);
    addStmtToIRSB(translation->out, IRStmt_WrTmp(temporary, value));
    return IRExpr_RdTmp(temporary);
}

static IRExpr *stack_pointer(Translation *translation)
{
    return assign(translation, WORD(Ity_I), IRExpr_Get(translation->sp_offset, WORD(Ity_I)));
}

/* Each use gets a sum of its own, which VEX can then fold into the access. */
static IRExpr *count_address(Translation *translation, uint32_t index)
{
    IRExpr *offset = mkIRExpr_HWord(index * sizeof(uint64_t));
    return assign(translation, WORD(Ity_I),
                  IRExpr_Binop(WORD(Iop_Add), translation->counts, offset));
}

static void emit_addition(Translation *translation, uint32_t index, ULong amount)
{
    IRExpr *old = assign(translation, Ity_I64,
                         IRExpr_Load(Iend_LE, Ity_I64, count_address(translation, index)));
    IRExpr *sum = assign(translation, Ity_I64,
                         IRExpr_Binop(Iop_Add64, old, IRExpr_Const(IRConst_U64(amount))));
    addStmtToIRSB(translation->out, IRStmt_Store(Iend_LE, count_address(translation, index), sum));
}

/* What tally_count does. */
static void emit_count(Translation *translation, const Block *block)
{
    if (!translation->counts)
        translation->counts =
            assign(translation, WORD(Ity_I),
                   IRExpr_Load(Iend_LE, WORD(Ity_I), mkIRExpr_HWord((HWord)&running.counts)));
    emit_addition(translation, COUNT_CLOCK, block->record.instructions);
    emit_addition(translation, token_block(block->token), 1);
}

/* `guard` and `sp` may be NULL: for always, and for the stack pointer as it is now. */
static void emit_event(Translation *translation, Helper *helper, const Block *from, IRExpr *target,
                       IRExpr *sp, IRExpr *guard)
{
    IRDirty *call = unsafeIRDirty_0_N(
        3, "rtldsig", VG_(fnptr_to_fnentry)(helper),
        mkIRExprVec_3(mkIRExpr_HWord((HWord)from), target, sp ? sp : stack_pointer(translation)));
    if (guard)
        call->guard = guard;
    addStmtToIRSB(translation->out, IRStmt_Dirty(call));
    translation->counts = NULL;
}

static bool is_plain(const Block *block)
{
    return !block_is_stub(block) && !block->is_exit;
}

static Addr constant_value(const IRConst *constant)
{
    return constant->Ico.WORD(U);
}

static void emit_direct_jump(Translation *translation, const Block *from, Addr target,
                             IRExpr *guard)
{
    /* Most stay within the function, and need no search. */
    const CodePlace *place = &translation->place;
    if (is_plain(from) && place->flags & RANGE_NAMED && target >= place->start &&
        target < place->end)
        return;
    if (from->is_exit || find_place(target).site.function != from->function)
        emit_event(translation, is_plain(from) ? on_jump : on_transfer, from,
                   mkIRExpr_HWord(target), NULL, guard);
}

/* Whether the target is anywhere but inside the function: a jump through a table needs no event. */
static IRExpr *leaves(Translation *translation, IRExpr *target)
{
    CodePlace place = translation->place;
    IRExpr *offset = assign(translation, WORD(Ity_I),
                            IRExpr_Binop(WORD(Iop_Sub), target, mkIRExpr_HWord(place.start + 1)));
    uint64_t inside = VG_MIN(place.end, ~(Addr)0) - place.start - 1;
    return assign(translation, Ity_I1,
                  IRExpr_Binop(WORD_BELOW, mkIRExpr_HWord(inside ? inside - 1 : 0), offset));
}

/* The core links an exit to a known address, where any other takes a search in its tables. */
static void emit_likely_exit(Translation *translation, IRExpr *target, Addr likely)
{
    IRExpr *is_likely =
        assign(translation, Ity_I1, IRExpr_Binop(WORD(Iop_CmpEQ), target, mkIRExpr_HWord(likely)));
    addStmtToIRSB(translation->out, IRStmt_Exit(is_likely, Ijk_Boring, WORD(IRConst_U)(likely),
                                                translation->in->offsIP));
}

static void emit_departure(Translation *translation, const Block *block, IRExpr *target,
                           IRExpr *sp_before)
{
    Helper *helper = on_transfer;
    if (block->flow == FLOW_NEXT || block->flow == FLOW_JUMP) {
        emit_direct_jump(translation, block, block->target, NULL);
        return;
    }
    if (block->flow == FLOW_INDIRECT_JUMP && block_is_stub(block))
        helper = on_jump_from_stub;
    else if (block->flow == FLOW_INDIRECT_JUMP && is_plain(block))
        helper = on_indirect_jump;
    else if (block->flow == FLOW_RETURN && is_plain(block))
        helper = on_return;
    else if (block->flow == FLOW_CALL && is_plain(block) &&
             find_place(block->target).site.function->id == FUNCTION_STUB)
        helper = on_call_to_stub;
    else if (is_plain(block))
        helper = on_call;
    IRExpr *guard = helper == on_indirect_jump ? leaves(translation, target) : NULL;
    emit_event(translation, helper, block, target, sp_before, guard);
    if (block->flow == FLOW_CALL)
        translation->likely_return = block->end;
    else if (block->flow == FLOW_RETURN && target->tag != Iex_Const && translation->likely_return)
        emit_likely_exit(translation, target, translation->likely_return);
}

/* Where VEX has followed a branch, only the bytes tell a call from a jump. */
static bool is_direct_call(Addr address, unsigned length)
{
    const uint8_t *code = (const uint8_t *)address;
    for (unsigned i = 0; i + 5 < length; i++)
        if (code[i] != 0x66 && code[i] != 0x67 && code[i] != 0xf2 && code[i] != 0x48)
            return false;
    return length >= 5 && code[length - 5] == X86_CALL;
}

/* Sets the model's flow and target, given the instruction that follows it in the translation. */
static void describe_end(const Translation *translation, Block *model, unsigned next)
{
    const IRSB *in = translation->in;
    bool is_last = next == translation->count;
    bool is_direct = !is_last || in->next->tag == Iex_Const;
    if (is_direct)
        model->target =
            is_last ? constant_value(in->next->Iex.Const.con) : translation->addresses[next];
    bool is_call =
        is_last && in->jumpkind != Ijk_NoDecode
            ? in->jumpkind == Ijk_Call
            : is_direct_call(translation->addresses[next - 1], translation->lengths[next - 1]);
    bool reads_pc = model->target == model->end && model->end < translation->place.end;
    if (is_last && in->jumpkind == Ijk_Ret)
        model->flow = FLOW_RETURN;
    else if (is_call && !reads_pc)
        model->flow = is_direct ? FLOW_CALL : FLOW_INDIRECT_CALL;
    else
        model->flow = is_direct ? FLOW_JUMP : FLOW_INDIRECT_JUMP;
}

/* Returns the stack pointer as the last instruction found it, if the block returns. */
static IRExpr *copy_statements(Translation *translation, const Block *block, unsigned first,
                               unsigned next, bool counts)
{
    IRExpr *sp_before = NULL;
    for (Int i = translation->first_statement[first]; i < translation->first_statement[next]; i++) {
        IRStmt *statement = translation->in->stmts[i];
        if (statement->tag == Ist_Exit && statement->Ist.Exit.jk == Ijk_Boring)
            emit_direct_jump(translation, block, constant_value(statement->Ist.Exit.dst),
                             statement->Ist.Exit.guard);
        addStmtToIRSB(translation->out, statement);
        if (i == translation->first_statement[first] && counts)
            emit_count(translation, block);
        if (i == translation->first_statement[next - 1] && block->flow == FLOW_RETURN)
            sp_before = stack_pointer(translation);
    }
    return sp_before;
}

/* Returns the instruction after the block, or 0 if the graph is full. */
static unsigned add_block(Translation *translation, unsigned first)
{
    const IRSB *in = translation->in;
    unsigned next = first + 1;
    while (next < translation->count && !translation->has_side_exit[next - 1] &&
           translation->addresses[next] ==
               translation->addresses[next - 1] + translation->lengths[next - 1])
        next++;
    CodePlace place = translation->place = find_place(translation->addresses[first]);
    code_note_translation(place);
    Block model = code_block_model(place, translation->addresses[first],
                                   &translation->lengths[first], next - first);
    next = first + model.record.instructions;
    describe_end(translation, &model, next);
    model.loads_sp = x86_loads_sp(&model.record, (const uint8_t *)translation->addresses[first]);
    const Block *block = graph_add_block(running.graph, &model);
    if (!block)
        return 0;

    IRJumpKind kind = next == translation->count ? in->jumpkind : Ijk_Boring;
    IRExpr *target = next == translation->count ? in->next : mkIRExpr_HWord(block->target);
    IRExpr *sp_before = copy_statements(translation, block, first, next, kind != Ijk_ClientReq);
    /* After any other kind, such as a system call, the core decides where the thread goes on. */
    if (kind == Ijk_Boring || kind == Ijk_Call || kind == Ijk_Ret || kind == Ijk_NoDecode)
        emit_departure(translation, block, target, sp_before);
    else if (kind == Ijk_ClientReq)
        emit_event(translation, on_request, block, target, NULL, NULL);
    else if (kind == Ijk_Sys_syscall || kind == Ijk_Sys_int128 || kind == Ijk_Sys_sysenter)
        emit_event(translation, on_syscall, block, target, NULL, NULL);
    return next;
}

/*
 * Assemblers since 2023 pad i386 code with "lea %cs:0(%esi), %esi", which does nothing. Valgrind
 * before 3.23 cannot decode it, so it is stepped over here.
 */
static void step_over_padding(IRSB *in)
{
    static const struct {
        UInt length;
        UChar bytes[8];
    } paddings[] = {{5, {0x2e, 0x8d, 0x74, 0x26, 0}}, {8, {0x2e, 0x8d, 0xb4, 0x26, 0, 0, 0, 0}}};
    if (VG_WORDSIZE == 8 || in->jumpkind != Ijk_NoDecode)
        return;
    Addr address = constant_value(in->next->Iex.Const.con);
    for (unsigned i = 0; i < sizeof paddings / sizeof *paddings; i++) {
        UInt length = paddings[i].length;
        if (!program_can_read(address, length) ||
            VG_(memcmp)((const void *)address, paddings[i].bytes, length))
            continue;
        addStmtToIRSB(in, IRStmt_IMark(address, length, 0));
        in->next = mkIRExpr_HWord(address + length);
        in->jumpkind = Ijk_Boring;
    }
}

/* An instruction that VEX could not decode has no length, and does not run. */
static void list_instructions(Translation *translation)
{
    const IRSB *in = translation->in;
    unsigned count = 0;
    for (Int i = 0; i < in->stmts_used; i++) {
        const IRStmt *statement = in->stmts[i];
        if (statement->tag == Ist_IMark && statement->Ist.IMark.len) {
            tl_assert(count < MOST_INSTRUCTIONS);
            translation->addresses[count] = statement->Ist.IMark.addr;
            translation->lengths[count] = (uint8_t)statement->Ist.IMark.len;
            translation->has_side_exit[count] = false;
            translation->first_statement[count++] = i;
        } else if (count && statement->tag == Ist_Exit && statement->Ist.Exit.jk == Ijk_Boring) {
            translation->has_side_exit[count - 1] = true;
        }
    }
    translation->first_statement[count] = in->stmts_used;
    translation->count = count;
}

IRSB *instrument(VgCallbackClosure *closure, IRSB *original, const VexGuestLayout *layout,
                 const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                 IRType host_word)
{
    static Translation translation;
    step_over_padding(original);
    translation.in = original;
    translation.out = deepCopyIRSBExceptStmts(original);
    translation.sp_offset = layout->offset_SP;
    translation.counts = NULL;
    translation.likely_return = running.stack.depth ? (Addr)tally_top(&running)->return_address : 0;
    list_instructions(&translation);
    if (!is_instrumenting) {
        code_note_translation(code_find(extents->base[0]));
        translation.first_statement[translation.count = 0] = original->stmts_used;
    }

    for (Int i = 0; i < translation.first_statement[0]; i++)
        addStmtToIRSB(translation.out, original->stmts[i]);
    bool has_room = true;
    for (unsigned next = 0; has_room && next < translation.count;)
        has_room = (next = add_block(&translation, next)) != 0;
    if (original->jumpkind == Ijk_NoDecode)
        emit_event(&translation, on_undecoded, NULL, original->next, NULL, NULL);
    tally_make_room(&running);
    return has_room ? translation.out : original;
}
