#include "analysis/startup/replay.h"

#include "analysis/startup/relocations.h"
#include "object/dynamic.h"

/* Of the plain relocations, or of the PLT slots. */
typedef struct {
    Effort all, own;
    double *passing; /* by member */
} Tally;

typedef struct {
    Members *members;
    Member *member;
    GPtrArray *scope;
    Tally plain, slots;
    GHashTable *own_functions; /* a set of indexes */
    /* The linker remembers an object's last lookup. */
    uint64_t last_symbol;
    unsigned last_class;
    const Member *last_found;
} Walk;

/* The run does not say which objects were opened with RTLD_GLOBAL, so we try them last. */
static const Member *look_in_earlier(const Walk *walk, const Reference *reference)
{
    Effort ignored = {0};
    for (const Member *other = walk->members->all; other < walk->member; other++)
        if (other->load->kind >= LOAD_OPENED &&
            symbol_table_defines(&other->table, reference, &ignored))
            return other;
    return NULL;
}

static const Member *look_up(const Walk *walk, const Reference *reference, bool is_copy,
                             Effort *effort, double *passing)
{
    effort->steps[STEP_LOOKUP]++;
    effort->steps[STEP_HASHED_BYTE] += reference->length;
    double spent = effort_of_lookups(effort);
    for (guint i = 0; i < walk->scope->len; i++) {
        const Member *other = walk->scope->pdata[i];
        uint64_t buckets = effort->steps[STEP_BUCKET];
        if (!(is_copy && other->index == LOAD_PROGRAM) &&
            symbol_table_defines(&other->table, reference, effort))
            return other;
        double cost = effort->steps[STEP_BUCKET] == buckets
                          ? effort_price(STEP_OBJECT, other->machine)
                          : effort_of_lookups(effort) - spent;
        passing[other->index] += cost;
        spent += cost;
    }
    return reference->symbol.binding == STB_WEAK ? NULL : look_in_earlier(walk, reference);
}

static bool is_own_function(const Walk *walk, Relocation relocation, DynamicSymbol symbol)
{
    return symbol.section != SHN_UNDEF && walk->member->index != LOAD_PROGRAM &&
           (symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC ||
            relocation.kind == RELOCATION_SLOT);
}

static void note_own_function(Walk *walk, uint64_t index, DynamicSymbol symbol, const Member *found)
{
    Replay *replay = &walk->member->replay;
    if (!g_hash_table_add(walk->own_functions, GSIZE_TO_POINTER(index)))
        return;
    replay->own_functions++;
    if (found && found != walk->member && !replay->interposed++)
        replay->first_interposed = symbol.name;
}

static void apply(Walk *walk, Relocation relocation)
{
    Member *member = walk->member;
    bool is_slot = relocation.kind == RELOCATION_SLOT, is_copy = relocation.kind == RELOCATION_COPY;
    Tally *tally = is_slot ? &walk->slots : &walk->plain;
    DynamicSymbol symbol = symbol_table_get(&member->table, relocation.symbol);
    if (!relocation.symbol || !symbol.name || symbol.binding == STB_LOCAL ||
        symbol.visibility == STV_HIDDEN || symbol.visibility == STV_INTERNAL) {
        walk->plain.all.steps[relocation.kind == RELOCATION_RELATIVE ? STEP_STRAY : STEP_PLAIN]++;
        return;
    }
    Effort effort = {0};
    bool skips_plt_entries = is_slot || symbol.type == STT_TLS;
    unsigned class = 2U * is_copy + skips_plt_entries;
    if (relocation.symbol == walk->last_symbol && class == walk->last_class) {
        effort.steps[STEP_CACHED]++;
    } else {
        Reference reference = symbol_table_refer(&member->table, relocation.symbol, symbol);
        reference.skips_plt_entries = skips_plt_entries;
        effort.steps[STEP_LOOKED_UP]++;
        walk->last_found = look_up(walk, &reference, is_copy, &effort, tally->passing);
        walk->last_symbol = relocation.symbol;
        walk->last_class = class;
    }
    effort_add(&tally->all, &effort);
    /* Of a template or an inline function, any copy will do. */
    if (walk->last_found &&
        (symbol.section == SHN_UNDEF || symbol.binding == STB_GLOBAL || is_copy))
        g_hash_table_add(member->uses, (void *)walk->last_found);
    if (is_own_function(walk, relocation, symbol)) {
        effort_add(&tally->own, &effort);
        note_own_function(walk, relocation.symbol, symbol, walk->last_found);
    }
}

/* RTLD_NOW and LD_BIND_NOW leave no mark in the file, but the run has counted the lookups. */
static bool was_bound_at_load(const Walk *walk)
{
    const Member *member = walk->member;
    const LoadCosts *costs = &member->load->costs;
    if (dynamic_binds_now(member->file) || member->index == LOAD_LINKER)
        return true;
    if (!costs->timings)
        return member->load->kind >= LOAD_OPENED ? !member->binds
                                                 : !walk->members->profile->linking.binds;
    return !member->binds &&
           costs->lookups / costs->timings >
               walk->plain.all.steps[STEP_LOOKUP] + walk->slots.all.steps[STEP_LOOKUP] / 2;
}

static void finish(Walk *walk)
{
    Member *member = walk->member;
    Replay *replay = &member->replay;
    uint64_t slots = walk->slots.all.steps[STEP_LOOKUP];
    double rounds = (double)member->times; /* of binding all slots */
    replay->at_load = walk->plain.all;
    replay->own = walk->plain.own;
    replay->own_slots = walk->slots.own.steps[STEP_LOOKUP];
    if (was_bound_at_load(walk)) {
        effort_add(&replay->at_load, &walk->slots.all);
        effort_add(&replay->own, &walk->slots.own);
    } else {
        replay->slots = walk->slots.all;
        replay->at_load.steps[STEP_LAZY_SLOT] = slots;
        replay->own.steps[STEP_LAZY_SLOT] = replay->own_slots;
        rounds = (double)member->binds / (double)MAX(slots, 1);
    }
    for (guint i = 0; i < walk->members->count; i++)
        walk->members->all[i].replay.passing +=
            (double)member->times * walk->plain.passing[i] + rounds * walk->slots.passing[i];
}

static void replay_one(Members *members, Member *member)
{
    g_autoptr(GPtrArray) scope = members_scope(members, member);
    g_autoptr(GHashTable) own_functions = g_hash_table_new(NULL, NULL);
    g_autofree double *passing = g_new0(double, 2 * (size_t)members->count);
    Walk walk = {members,
                 member,
                 scope,
                 {relocations_packed(member->file), .passing = passing},
                 {.passing = passing + members->count},
                 .own_functions = own_functions};
    Relocations relocations = relocations_open(member->file);
    walk.plain.all.steps[STEP_START] = 1;
    walk.plain.all.steps[STEP_RELATIVE] = relocations.leading;
    relocations_skip_leading(&relocations);
    for (Relocation relocation; relocations_next(&relocations, &relocation);)
        apply(&walk, relocation);
    finish(&walk);
}

typedef struct {
    double measured, modelled;
} Ratio;

static double ratio_or(Ratio ratio, double otherwise)
{
    return ratio.measured > 0 && ratio.modelled > 0 ? ratio.measured / ratio.modelled : otherwise;
}

static void add_ratios(const Member *member, Ratio *lookups, Ratio *other)
{
    const LoadCosts *costs = &member->load->costs;
    if (!member->file)
        return;
    lookups->measured += (double)costs->lookup_cost;
    lookups->modelled += (double)costs->timings * effort_of_lookups(&member->replay.at_load);
    other->measured +=
        (double)costs->relocation - (double)costs->lookup_cost - (double)costs->ifunc_cost;
    other->modelled +=
        (double)costs->timings * effort_around_lookups(&member->replay.at_load, member->machine);
}

/* An object that was not timed apart goes by the others. */
static void set_scales(Members *members)
{
    Ratio all_lookups = {0}, all_other = {0};
    for (guint i = 0; i < members->count; i++)
        add_ratios(&members->all[i], &all_lookups, &all_other);
    for (Member *member = members->all; member < members->all + members->count; member++) {
        Ratio lookups = {0}, other = {0};
        add_ratios(member, &lookups, &other);
        member->lookup_scale = ratio_or(lookups, ratio_or(all_lookups, 1));
        member->other_scale = ratio_or(other, ratio_or(all_other, 1));
    }
}

void replay_all(Members *members)
{
    for (guint i = 0; i < members->count; i++)
        if (members->all[i].file)
            replay_one(members, &members->all[i]);
    set_scales(members);
}
