/*
 * A trampoline passes the PLT's words to a function, and jumps to the result as if the caller had
 * called that. A small symbolic run shows it. Each register starts as "what it held on entry", and
 * moves carry that about:
 *
 *     push %rbx; mov %rsp,%rbx     rbx = entry rsp - 8
 *     mov 8(%rbx),%rdi             rdi = the word at entry rsp: the link map that the PLT pushed
 *     call f; mov %rax,%r11        r11 = the result of that call, which destroys other registers
 *     mov %rbx,%rsp; add $24,%rsp  rsp = entry rsp + 16: both of the PLT's words are gone
 *     jmp *%r11                    with the arguments and the return address as they were
 *
 * No compiled function does this, and the order of the other instructions makes no difference.
 */
#include "locate/behaviour.h"

#include "locate/symbolic_state.h"

enum {
    MAX_CALLS = 4,
    MAX_PATHS = 8,
    /* Lower limits for behaviour_jumps_to_result, which is tried on every call in a file. */
    MAX_CALLS_FROM_CALL = 2,
    MAX_PATHS_FROM_CALL = 2
};

typedef struct {
    uint64_t address;
    const PltEntry *entry;
    bool has_both_words_first;   /* its first two arguments are the PLT's words, unchanged */
    bool has_object_in_register; /* on the stack, the link map could be there by chance */
    bool passes_return_address;
    unsigned computed_before; /* how many values had been computed by then */
} Call;

typedef struct {
    uint64_t next; /* the address of the next instruction */
    Call calls[MAX_CALLS];
    unsigned call_count, backward_jumps;
    bool has_left; /* by an indirect jump or a return, at `last_address` and to `target` */
    uint64_t last_address;
    Value target;
    SymbolicState state;
} Path;

typedef struct {
    const Code *code;
    const Convention *convention;
    Range range;
    bool is_from_entry; /* the walk starts at a routine's entry, not at one of its calls */
    uint64_t steps;
    unsigned path_count;
    Path paths[MAX_PATHS]; /* the first, and one from the target of each branch that was passed */
} Walk;

static Value argument(const Walk *walk, const Path *path, size_t index)
{
    return symbolic_state_read(&path->state, walk->convention->arguments[index]);
}

static bool is_passed_as(const Walk *walk, const Path *path, size_t index, Place place)
{
    return place.known && value_equals(argument(walk, path, index), value_on_entry(place));
}

/* The argument that now holds what `place` held on entry, or NULL. */
static const Place *find_argument(const Walk *walk, const Path *path, Place place)
{
    for (size_t i = 0; i < G_N_ELEMENTS(walk->convention->arguments); i++)
        if (is_passed_as(walk, path, i, place))
            return &walk->convention->arguments[i];
    return NULL;
}

/*
 * Whether a call here would get both of the PLT's words. Many trampolines multiply the index first,
 * so any computed second argument counts as the index.
 */
static bool passes_words(const Walk *walk, const Path *path, const PltEntry *entry)
{
    return find_argument(walk, path, entry->object) &&
           (find_argument(walk, path, entry->index) ||
            argument(walk, path, 1).kind == VALUE_COMPUTED);
}

static bool is_return_address(const Convention *convention, Value value)
{
    return value_equals(value, value_on_entry(convention->return_address)) ||
           (convention->plt_keeps_link && value_equals(value, value_on_entry(convention->link)));
}

static void make_call(const Walk *walk, Path *path, uint64_t address)
{
    const Convention *convention = walk->convention;
    SymbolicState *state = &path->state;
    Call call = {address, .computed_before = state->computed_count};
    for (size_t i = 0; i < G_N_ELEMENTS(convention->entries); i++)
        if (passes_words(walk, path, &convention->entries[i]))
            call.entry = &convention->entries[i];
    call.has_both_words_first = call.entry && is_passed_as(walk, path, 0, call.entry->object) &&
                                is_passed_as(walk, path, 1, call.entry->index);
    call.has_object_in_register =
        call.entry && !find_argument(walk, path, call.entry->object)->in_memory;
    call.passes_return_address =
        convention->profile_symbol && is_return_address(convention, argument(walk, path, 2));

    symbolic_state_destroy(state, convention->scratch, convention->sp);
    state->registers[convention->result] = (Value){VALUE_RESULT, path->call_count, 0};
    if (call.passes_return_address && call.has_both_words_first)
        state->registers[convention->sp] =
            value_plus(state->registers[convention->sp], convention->profile_lookup_pops);
    path->calls[path->call_count++] = call;
}

/* If the function only copies its return address into a register, that register; otherwise none. */
static uint64_t pc_thunk_register(const Walk *walk, uint64_t address)
{
    Instruction first, second;
    if (!code_decode(walk->code, address, &first) ||
        !code_decode(walk->code, address + first.length, &second) || second.flow != FLOW_RETURN)
        return 0;
    Effects effects = decoder_effects(walk->code->decoder, &first);
    const Move *move = &effects.moves[0];
    bool copies = effects.move_count == 1 && move->to.known && !move->to.in_memory &&
                  value_equals(value_on_entry(move->from), value_on_entry(walk->convention->link));
    return copies ? REGISTER(move->to.reg) : 0;
}

static void follow_call(const Walk *walk, Path *path, const Instruction *call)
{
    Place link = walk->convention->link;
    bool is_direct = call->flow == FLOW_CALL;
    uint64_t gets_pc = is_direct ? pc_thunk_register(walk, call->target) : 0;
    if (gets_pc || (is_direct && call->target == path->next))
        symbolic_state_apply(
            &path->state,
            &(Effects){.clobbered = gets_pc | (link.in_memory ? 0 : REGISTER(link.reg))});
    else
        make_call(walk, path, call->address);
}

/* Queues a new path from the branch's target. A backward branch is a loop, and is not taken. */
static void branch_off(Walk *walk, const Path *path, const Instruction *branch)
{
    if (branch->target <= branch->address || path->backward_jumps || walk->path_count == MAX_PATHS)
        return;
    Path *other = &walk->paths[walk->path_count++];
    *other = *path;
    other->next = branch->target;
}

/*
 * Applies the next instruction to the path's state, but does not take its branch. *target is where
 * an indirect branch would go. False if the path cannot go on.
 */
static bool step(Walk *walk, Path *path, Instruction *instruction, Value *target)
{
    if (!range_holds(walk->range, path->next) || !code_decode(walk->code, path->next, instruction))
        return false;
    walk->steps++;
    path->next += instruction->length;
    if (instruction->conditional && instruction->flow != FLOW_JUMP)
        return true;
    Effects effects = decoder_effects(walk->code->decoder, instruction);
    *target = symbolic_state_read(&path->state, effects.destination);
    symbolic_state_apply(&path->state, &effects);
    return path->next <= range_end(walk->range);
}

/*
 * Whether the first call has destroyed an argument register that was saved nowhere. No trampoline
 * does that and most functions do, so this ends most walks early.
 */
static bool is_hopeless(const Walk *walk, const Path *path)
{
    uint64_t arguments = walk->convention->preserved & walk->convention->scratch;
    if (!walk->is_from_entry || !arguments || path->call_count != 1 || path->calls[0].entry)
        return false;
    Value last = {VALUE_ENTRY, 63 - (unsigned)__builtin_clzll(arguments), 0};
    return !symbolic_state_holds(&path->state, last);
}

/*
 * Runs one path to its end, falling through conditional branches. It follows one backward jump,
 * since blocks may be laid out in any order, and takes a second for a loop.
 */
static void follow_path(Walk *walk, Path *path)
{
    Instruction instruction, delayed;
    Value target = {0}, ignored;
    while (path->backward_jumps < 2 && step(walk, path, &instruction, &target)) {
        if (instruction.has_delay_slot && !step(walk, path, &delayed, &ignored))
            return;
        if (instruction_is_call(&instruction)) {
            if (path->call_count == (walk->is_from_entry ? MAX_CALLS : MAX_CALLS_FROM_CALL))
                return;
            follow_call(walk, path, &instruction);
            if (is_hopeless(walk, path))
                return;
        } else if (instruction.flow == FLOW_JUMP && instruction.conditional) {
            branch_off(walk, path, &instruction);
        } else if (instruction.flow == FLOW_JUMP) {
            path->next = instruction.target;
            path->backward_jumps += instruction.target <= instruction.address;
        } else if (instruction_ends_path(&instruction)) {
            path->has_left = true;
            path->last_address = instruction.address;
            path->target = target;
            return;
        }
    }
}

/* The call whose result the path finally jumps or returns to, or NULL. */
static const Call *call_jumped_to(const Walk *walk, const Path *path)
{
    ValueKind kind = path->target.kind;
    bool is_result =
        kind == VALUE_RESULT || (kind == VALUE_RESULT_MEMORY && walk->convention->has_descriptors);
    return path->has_left && is_result ? &path->calls[path->target.number] : NULL;
}

/* A value that we did not follow gets the benefit of the doubt. */
static Likeness judge_value(Value found, bool is_right)
{
    if (is_right)
        return BEHAVIOUR_PROVEN_TRAMPOLINE;
    return found.kind == VALUE_COMPUTED || found.kind == VALUE_UNKNOWN ? BEHAVIOUR_TRAMPOLINE
                                                                       : BEHAVIOUR_SUSPECT;
}

static Value callers_stack(const Convention *convention)
{
    return (Value){VALUE_ENTRY, convention->sp, convention->plt_bytes};
}

/* How closely the state at the exit resembles what a direct call of the target would give. */
static Likeness judge_state(const Convention *convention, const SymbolicState *state,
                            const Call *lookup)
{
    Value sp = state->registers[convention->sp];
    if (sp.kind == VALUE_COMPUTED && sp.number < lookup->computed_before)
        return BEHAVIOUR_SUSPECT; /* still the stack that was aligned for the lookup */
    Likeness stack = judge_value(sp, value_equals(sp, callers_stack(convention)));
    Value link = symbolic_state_read(state, convention->link);
    Likeness likeness = judge_value(link, is_return_address(convention, link));
    for (unsigned reg = 0; reg < REGISTER_COUNT; reg++) {
        Value value = state->registers[reg];
        Likeness kept = judge_value(value, value_equals(value, (Value){VALUE_ENTRY, reg, 0}));
        if (convention->preserved & REGISTER(reg))
            likeness = MIN(likeness, kept);
    }
    return MIN(stack, likeness);
}

static Behaviour describe(const Call *lookup, Likeness likeness, uint64_t exit_address)
{
    return (Behaviour){likeness, likeness >= BEHAVIOUR_TRAMPOLINE ? exit_address : 0,
                       lookup->address, lookup->entry, .is_profile = lookup->passes_return_address};
}

static bool returns_as_a_function(const Walk *walk, const Path *path)
{
    return path->has_left && value_equals(path->target, value_on_entry(walk->convention->link));
}

static Behaviour judge_path(const Walk *walk, const Path *path)
{
    const Convention *convention = walk->convention;
    const Call *lookup = call_jumped_to(walk, path);
    if (lookup) {
        Likeness likeness = judge_state(convention, &path->state, lookup);
        if (lookup->has_object_in_register || (lookup->entry && likeness >= BEHAVIOUR_TRAMPOLINE))
            return describe(lookup, likeness, path->last_address);
        /* Code that pops the PLT's words is a trampoline, even if we did not see it pass them. */
        if (convention->plt_bytes && likeness >= BEHAVIOUR_TRAMPOLINE &&
            value_equals(path->state.registers[convention->sp], callers_stack(convention)))
            return describe(lookup, BEHAVIOUR_TRAMPOLINE, path->last_address);
    }
    for (unsigned i = 0; i < path->call_count; i++) {
        const Call *call = &path->calls[i];
        if (call->has_both_words_first || (call->has_object_in_register && path->has_left))
            return describe(call, BEHAVIOUR_SUSPECT, 0);
    }
    return (Behaviour){0};
}

/* Sets each field by itself: an initialiser would zero all the paths, for each function tried. */
static void start_walk(Walk *walk, const Code *code, Range range, bool is_from_entry)
{
    walk->code = code;
    walk->convention = code->architecture->convention;
    walk->range = range;
    walk->is_from_entry = is_from_entry;
    walk->steps = 0;
    walk->path_count = 1;
    Path *first = &walk->paths[0];
    first->next = range.vaddr;
    first->call_count = first->backward_jumps = 0;
    first->has_left = false;
    first->target = (Value){0};
    symbolic_state_init(&first->state);
}

Behaviour behaviour_of(const Code *code, Range range)
{
    g_autofree Walk *walk = g_new(Walk, 1);
    start_walk(walk, code, range, true);
    Behaviour best = {0};
    for (unsigned i = 0; i < walk->path_count && best.likeness < BEHAVIOUR_TRAMPOLINE; i++) {
        follow_path(walk, &walk->paths[i]);
        if (returns_as_a_function(walk, &walk->paths[i]) || is_hopeless(walk, &walk->paths[i]))
            break;
        Behaviour behaviour = judge_path(walk, &walk->paths[i]);
        if (behaviour.likeness > best.likeness)
            best = behaviour;
    }
    best.steps = walk->steps;
    best.may_be_stub = !walk->paths[0].call_count && !walk->paths[0].has_left;
    return best;
}

bool behaviour_jumps_to_result(const Code *code, Range range)
{
    g_autofree Walk *walk = g_new(Walk, 1);
    start_walk(walk, code, range, false);
    for (unsigned i = 0; i < MIN(walk->path_count, MAX_PATHS_FROM_CALL); i++) {
        follow_path(walk, &walk->paths[i]);
        const Call *call = call_jumped_to(walk, &walk->paths[i]);
        if (call && call->address == range.vaddr)
            return true;
    }
    return false;
}
