#include "engine/native/runtime/dispatch.h"

#include "engine/native/runtime/cpu.h"
#include "engine/native/runtime/platform.h"
#include "engine/native/runtime/requests.h"
#include "engine/native/runtime/restartable.h"
#include "engine/native/runtime/sequences.h"
#include "engine/native/runtime/signals.h"
#include "engine/native/runtime/syscalls.h"
#include "engine/native/runtime/translate.h"
#include "engine/probe/channel.h"
#include "engine/probe/generated.h"

void dispatch_give_up(const char *cause)
{
    char text[PROTOCOL_TEXT];
    size_t length = copy_text(text, sizeof text, 0, "the program runs on uncounted, since ");
    copy_text(text, sizeof text, copy_text(text, sizeof text, length, cause),
              "; try --engine valgrind");
    platform_lock();
    channel_stop(text);
    runtime.has_given_up = true;
    cache_recall_threads();
    platform_unlock();
}

void dispatch_flush(void)
{
    this_thread()->cache = NULL;
    cache_flush();
}

static void set_instrumenting(bool wanted)
{
    if (wanted == runtime.is_instrumenting)
        return;
    runtime.is_instrumenting = wanted;
    channel_process()->is_uninstrumented = !wanted;
    runtime.mode++;
    dispatch_flush();
}

void dispatch_obey(RequestOutcome outcome)
{
    if (USUALLY(outcome != REQUEST_START_INSTRUMENTING && outcome != REQUEST_STOP_INSTRUMENTING))
        return;
    platform_lock();
    set_instrumenting(outcome == REQUEST_START_INSTRUMENTING && !channel_has_stopped());
    platform_unlock();
}

/* A thread in an old cache may only be waiting for a processor, or for the lock. */
static void wait_for_cache(void)
{
    enum {
        PAUSE_NS = 1000000,
        MOST_PAUSES = 5000
    };
    for (unsigned pauses = 0; !runtime.has_given_up && !cache_begin_next(); pauses++) {
        this_thread()->cache = NULL;
        if (pauses == MOST_PAUSES)
            dispatch_give_up("too many threads stay in old copies of its code");
        platform_unlock();
        OWN_CALL(SYS_nanosleep, (long)&(struct timespec){.tv_nsec = PAUSE_NS});
        platform_lock();
    }
}

/* Needs the lock. NULL if the runtime has given up. */
static Cache *enter_cache_with_room(Thread *thread)
{
    if (channel_has_stopped())
        set_instrumenting(false);
    if (current_cache && !cache_has_room(current_cache))
        dispatch_flush();
    wait_for_cache();
    return runtime.has_given_up ? NULL : cache_enter(thread);
}

static uint8_t *entry_of(Cache *cache, uint64_t address)
{
    uint8_t *entry = map_get(&cache->entries, address);
    return entry ? entry : translate(cache, address);
}

/* NULL if the address holds no code, which is not to be remembered. */
static uint8_t *stack_entry_of(Cache *cache, uint64_t address)
{
    const uint8_t *entry = entry_of(cache, address);
    uint8_t *known = map_get(&cache->stack_entries, address);
    if (known || !map_get(&cache->entries, address))
        return known;
    known = cache->hot.at;
    emit_stack_entry(&cache->hot);
    emit_jump(&cache->hot, entry);
    map_put(&cache->stack_entries, &channel_memory, address, known);
    return known;
}

/* Another thread may be running there, so the five bytes change in one write. */
static void redirect(uint8_t *entry, const uint8_t *to)
{
    uint64_t *word = (uint64_t *)((uintptr_t)entry & -sizeof *word), patched = *word;
    uint8_t *copy = (uint8_t *)&patched + (entry - (uint8_t *)word);
    copy[0] = 0xe9;
    __builtin_memcpy(copy + 1, &(int32_t){(int32_t)(to - entry - 5)}, sizeof(int32_t));
    __atomic_store_n(word, patched, __ATOMIC_RELEASE);
}

/* Links go to a block's first copy, and that to the newest. So no chain of old copies forms. */
static void replace_stale(Cache *cache, const ExitSite *site)
{
    uint8_t *first = entry_of(cache, site->target);
    redirect(first, translate(cache, site->target));
    if (site->patch != first)
        redirect(site->patch, first);
}

/* The copies in the range are made anew when they next run, and calls find them the long way. */
static void expire(Cache *cache, Region range)
{
    const uint8_t *first_exit = cache->cold.at;
    for (uint64_t address = range.start; address < range.end && cache_has_room(cache); address++) {
        uint8_t *first = map_get(&cache->entries, address), *stale = cache->cold.at;
        if (!first || !mappings_find(address).is_checked)
            continue;
        emit_exit(cache, &cache->cold,
                  (ExitSite){.target = address, .patch = first, .kind = EXIT_STALE});
        redirect(first, stale);
    }
    if (cache->cold.at == first_exit)
        return;
    for (Thread *thread = runtime.newest_thread; thread; thread = thread->older)
        for (RecentCall *call = thread->recent; call < thread->recent + RECENT_COUNT; call++)
            if (call->target >= range.start && call->target < range.end)
                __atomic_store_n(&call->target, 0, __ATOMIC_RELAXED);
}

/* A new generated function may share bytes with the one whose place it takes, and pass the checks.
 */
static void expire_replaced_code(Cache *cache)
{
    Regions *replaced = generated_replaced();
    while (replaced->count)
        expire(cache, replaced->items[--replaced->count]);
}

static void link_direct(Cache *cache, ExitSite *site)
{
    const Shortcut *way = follow_sp_shortcut(runtime.graph, site->block, site->target);
    const uint8_t *entry = stack_entry_of(cache, site->target);
    if (!entry || (!way && translate_find_site(site->target).function->id != FUNCTION_STUB))
        return;
    if (way) {
        site->function = way->function;
        site->edge = way->edge;
        site->is_entry = way->is_entry;
        site->reach = way->reach == ANY_REACH ? UINT16_MAX : (uint16_t)way->reach;
    }
    if (!site->is_linked)
        aim(site->patch, entry);
    __atomic_store_n(&site->is_linked, true, __ATOMIC_RELEASE);
}

static void link_plain_call(Cache *cache, const ExitSite *site)
{
    const Shortcut *way = follow_sp_shortcut(runtime.graph, site->block, site->target);
    const uint8_t *entry = way ? stack_entry_of(cache, site->target) : NULL;
    if (entry)
        patch_plain_call(site->patch, way->function, way->edge, entry);
}

/* `from` is the block whose Shortcut the next such call or jump will look for. */
static void link_indirect(Cache *cache, const ExitSite *site, const Block *from, uint64_t target)
{
    Site to = translate_find_site(target);
    if (site->kind == EXIT_TABLE_JUMP &&
        (!from || (to.function == from->function && !to.is_entry))) {
        const uint8_t *entry = entry_of(cache, target);
        if (map_get(&cache->entries, target))
            emit_table_entry(cache, from, target, entry);
        return;
    }
    Shortcut *way = from ? follow_sp_shortcut(runtime.graph, from, target) : NULL;
    if (way)
        way->code = stack_entry_of(cache, target);
}

/* So that the thread need not come here again from this site. */
static void link_site(Cache *cache, ExitSite *site, const Block *from, uint64_t target)
{
    if (site->kind == EXIT_LINK) {
        const uint8_t *entry = entry_of(cache, target);
        if (map_get(&cache->entries, target))
            aim(site->patch, entry);
    } else if (site->kind == EXIT_STALE) {
        replace_stale(cache, site);
    } else if (site->kind != EXIT_TABLE_JUMP && (!site->block || channel_has(SETTING_SELF_CHECK))) {
        return; /* every call then follows the plain rule, for the tests to compare */
    } else if (site->kind == EXIT_PLAIN_CALL) {
        link_plain_call(cache, site);
    } else if (site->kind == EXIT_CALL || site->kind == EXIT_JUMP) {
        link_direct(cache, site);
    } else if (site->kind != EXIT_RETURN && site->kind != EXIT_PLAIN_RETURN) {
        link_indirect(cache, site, from, target);
    }
}

static void follow(Thread *thread, const ExitSite *site, uint64_t target)
{
    Tally *tally = &thread->tally;
    Block *from = site->block;
    uint64_t sp = thread->registers.values[RSP];
    if (from->flow == FLOW_RETURN)
        sp -= sizeof(uint64_t) + (site->kind == EXIT_RETURN ? site->target : 0);
    if (site->kind == EXIT_INDIRECT_CALL && site->stub) {
        follow_sp_transfer(&runtime.stacks, tally, from, site->stub->address, sp);
        tally_count(tally, site->stub->token);
        from = site->stub;
    }
    follow_sp_transfer(&runtime.stacks, tally, from, target, sp);
}

static void transfer(Thread *thread, ExitSite *site, uint64_t target)
{
    platform_lock();
    const Block *from = site->block;
    if (from && block_is_stub(from))
        from = thread->tally.stack.pending.site;
    if (site->block && thread_is_followed(thread))
        follow(thread, site, target);
    thread->address = target;
    if (current_cache && thread->cache == current_cache && cache_has_room(thread->cache)) {
        link_site(thread->cache, site, from, target);
        expire_replaced_code(thread->cache);
    }
    platform_unlock();
}

void dispatch_after_step(Thread *thread, const ExitSite *site)
{
    Block *block = site->block;
    if (!block || !thread_is_followed(thread))
        return;
    tally_count(&thread->tally, block->token);
    platform_lock();
    if (block->flow != FLOW_JUMP ||
        translate_find_site(thread->address).function != block->function)
        follow(thread, site, thread->address);
    platform_unlock();
}

void dispatch_cut_block(Thread *thread, Block *block, unsigned index, bool is_counted)
{
    Tally *tally = &thread->tally;
    if (!block->record.instructions)
        return;
    if (is_counted) {
        tally->counts[token_block(block->token)]--;
        tally->counts[COUNT_CLOCK] -= block->record.instructions;
    }
    Block model = {.address = block->address,
                   .end = block->address,
                   .function = block->function,
                   .flow = FLOW_JUMP,
                   .is_entry = block->is_entry,
                   .record = block->record};
    model.record.instructions = (uint8_t)index;
    for (unsigned i = 0; i < index; i++)
        model.end += model.record.lengths[i];
    platform_lock();
    const Block *start = index ? graph_add_block(runtime.graph, &model) : NULL;
    platform_unlock();
    if (start)
        tally_count(tally, start->token);
}

/* For an exit that ends its block and goes straight on, though that may be into another function.
 */
static void go_on_from(Thread *thread, Block *block)
{
    if (!block || !thread_is_followed(thread))
        return;
    platform_lock();
    follow(thread, &(ExitSite){block, .kind = EXIT_JUMP}, thread->address);
    platform_unlock();
}

static void put_back_borrowed(Thread *thread)
{
    uint64_t *values = thread->registers.values;
    int64_t borrowed = (int64_t)SCRATCH(GS_BORROWED);
    if (borrowed == BORROWED_RAX_AND_RCX) {
        values[RAX] = SCRATCH(GS_RAX);
        values[RCX] = SCRATCH(GS_RCX);
    } else if (borrowed) {
        values[borrowed - 1] = SCRATCH(GS_SPARE);
    }
    SCRATCH(GS_BORROWED) = 0;
}

static ExitSite plain_site(const Registers *registers)
{
    Block *block = graph_block(runtime.graph, token_block((Token)registers->site));
    return (ExitSite){block, block->target, .patch = (uint8_t *)registers->way_back,
                      .kind = block->flow == FLOW_CALL ? EXIT_PLAIN_CALL : EXIT_PLAIN_RETURN};
}

void dispatch(Thread *thread)
{
    /* A system call may flush the cache that the site is in, so this works from a copy. */
    bool is_plain = thread->registers.site >= 0;
    ExitSite copy = is_plain ? plain_site(&thread->registers) : *site_at(thread->registers.site);
    ExitSite *site = is_plain ? &copy : site_at(thread->registers.site);
    thread->address = copy.target;
    switch ((ExitKind)copy.kind) {
    case EXIT_LINK:
    case EXIT_STALE:
    case EXIT_PLAIN_CALL:
    case EXIT_CALL:
    case EXIT_JUMP:
        return transfer(thread, site, copy.target);
    case EXIT_INDIRECT_CALL:
    case EXIT_INDIRECT_JUMP:
    case EXIT_PLAIN_RETURN:
    case EXIT_RETURN:
        return transfer(thread, site, SCRATCH(GS_TARGET));
    case EXIT_TABLE_JUMP:
        return transfer(thread, site, SCRATCH(GS_TARGET) - table_salt(copy.block));
    case EXIT_ABORT:
        return put_back_borrowed(thread);
    case EXIT_IN_PLACE:
        return signals_step_in_place(thread, site);
    case EXIT_SYSCALL:
        syscalls_serve(thread, copy.block);
        break;
    case EXIT_CPUID:
        cpu_serve_cpuid(thread->registers.values);
        break;
    case EXIT_XGETBV:
        cpu_serve_xgetbv(thread->registers.values);
        break;
    case EXIT_REQUEST:
        requests_serve_native(thread, copy.block);
        break;
    }
    if (copy.falls_out && thread->address == copy.target)
        go_on_from(thread, copy.block);
}

/* Its stack is empty, or of a time since which calls have gone unseen. */
static void pick_up(Thread *thread)
{
    if (thread->mode)
        follow_sp_lose_track(&runtime.stacks, &thread->tally);
    thread->mode = runtime.mode;
    if (runtime.is_instrumenting)
        follow_sp_arrive(&runtime.stacks, &thread->tally, thread->address,
                         thread->registers.values[RSP]);
}

static const uint8_t *find_entry(Thread *thread)
{
    Cache *cache = cache_enter(thread);
    const uint8_t *entry =
        cache && thread->mode == cache->mode ? map_get(&cache->entries, thread->address) : NULL;
    if (entry && !runtime.has_given_up)
        return entry;
    platform_lock();
    cache = enter_cache_with_room(thread);
    if (thread->mode != runtime.mode)
        pick_up(thread);
    entry = cache ? entry_of(cache, thread->address) : NULL;
    platform_unlock();
    return entry;
}

void dispatch_resume(Thread *thread)
{
    signals_resend_late(thread);
    Tally *tally = &thread->tally;
    dispatch_obey(requests_take_order(tally));
    tally_wait_if_held(tally);
    const uint8_t *entry = find_entry(thread);
    /* A toggle changes the array, and so does a fork. Code that counts nothing listens in the
     * record. */
    uint64_t *counts = thread->cache && thread->cache->counts ? tally->counts : tally->collected,
             base;
    __asm__ volatile("rdgsbase %0" : "=r"(base));
    if (base != (uintptr_t)counts)
        __asm__ volatile("wrgsbase %0" : : "r"(counts) : "memory");
    if (runtime.has_given_up)
        signals_run_free(thread);
    if (channel_has(SETTING_SELF_CHECK))
        thread->is_stale = true;
    SCRATCH(GS_STACK) = (uintptr_t)(&thread->registers + 1);
    SCRATCH(GS_SP) = thread->registers.values[RSP];
    SCRATCH(GS_NEXT) = (uintptr_t)entry;
}
