#include "engine/probe/channel.h"

#include "engine/probe/platform.h"

enum {
    LARGEST_COMMON_PIECE = 1 << 22,
    CACHE_LINE = 64,
    FUTEX_OWNER_BITS = 0x3fffffff
};

typedef struct Piece {
    Extent extent;
    char *memory;
    struct Piece *older;
} Piece;

static struct {
    uint32_t *doorbell;
    const StoreHeader *store;
    ProcessHeader *process;
    bool is_heard; /* this process has a lease, and the command is still there */
    bool has_stopped;
    Piece *pieces;
    /* The rest of the piece that small things are cut from. */
    Extent rest;
    char *rest_memory;
    uint64_t next_size;
    Delay delay;
} channel;

const StoreHeader *channel_store(void)
{
    return channel.store;
}

ProcessHeader *channel_process(void)
{
    return channel.process;
}

bool channel_has_stopped(void)
{
    return channel.has_stopped;
}

/* The mutex is free for a moment when the command hands over to its background process. */
static void wait_for_command(uint32_t *futex, uint32_t bits, bool is_hold)
{
    uint32_t value;
    for (unsigned absences = 0;
         channel.is_heard && (value = __atomic_load_n(futex, __ATOMIC_ACQUIRE)) & bits;) {
        /* A wild write may have set the bit, and then nobody would clear it. */
        if (is_hold && !__atomic_load_n(&channel.store->holds, __ATOMIC_SEQ_CST))
            return;
        if (platform_wait(futex, value))
            continue;
        bool is_there = __atomic_load_n(channel.store->life, __ATOMIC_RELAXED) & FUTEX_OWNER_BITS;
        absences = is_there ? 0 : absences + 1;
        if (absences == 2)
            channel.is_heard = false;
    }
}

void channel_hold(Attention *attention)
{
    union {
        Attention attention;
        uint32_t bits;
    } held = {{.is_held = 1}};
    wait_for_command((uint32_t *)attention, held.bits, true);
    if (!channel.is_heard)
        attention->is_held = false;
}

static void ring(ProcessHeader *process)
{
    __atomic_store_n(&process->is_asking, 1, __ATOMIC_RELEASE);
    __atomic_fetch_add(channel.doorbell, 1, __ATOMIC_SEQ_CST);
    platform_wake(channel.doorbell);
}

static void add_delay(uint64_t time)
{
    int thread = platform_thread_id();
    channel.delay =
        (Delay){thread, time + (thread == channel.delay.thread ? channel.delay.time : 0)};
}

Delay channel_delay(void)
{
    return channel.delay;
}

Extent channel_ask(Asked asked)
{
    platform_lock();
    Question *question = &channel.process->question;
    question->topic = asked.topic;
    question->descriptor = asked.descriptor;
    question->number = asked.number;
    question->address = asked.address;
    for (unsigned i = 0; i < CARRIED_WORDS; i++)
        question->carried[i] = asked.carried ? asked.carried[i] : 0;
    question->answer = (Extent){0, 0};
    copy_text(question->text, sizeof question->text, 0, asked.text);
    if (channel.is_heard) {
        uint64_t began = channel.store->syscall_unit ? platform_time() : 0;
        ring(channel.process);
        wait_for_command(&channel.process->is_asking, UINT32_MAX, false);
        if (began)
            add_delay(platform_time() - began);
    }
    Extent answer = question->answer;
    platform_unlock();
    return answer;
}

void channel_say_list(Topic topic, const char *format, va_list arguments)
{
    char text[PROTOCOL_TEXT];
    platform_format(text, sizeof text, format, arguments);
    channel_ask((Asked){topic, .text = text});
}

void channel_say(Topic topic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    channel_say_list(topic, format, arguments);
    va_end(arguments);
}

static void stop_once(Asked asked)
{
    platform_lock();
    if (!channel.has_stopped)
        channel_ask(asked);
    channel.has_stopped = true;
    platform_unlock();
}

static void stop_at(Limit limit)
{
    stop_once((Asked){ASK_STOP, .number = limit});
}

void channel_stop(const char *cause)
{
    stop_once((Asked){ASK_STOP, .text = cause});
}

static char *map_piece(Extent extent)
{
    char *memory = extent.size ? platform_map(extent, true) : NULL;
    if (memory) {
        Piece *piece = platform_allocate(sizeof *piece);
        *piece = (Piece){extent, memory, channel.pieces};
        channel.pieces = piece;
    }
    return memory;
}

/* Pieces double in size, so that there are few. A large thing gets one to itself. */
static void *share_if_room(size_t size, uint64_t *offset)
{
    size = (size + CACHE_LINE - 1) & -(size_t)CACHE_LINE;
    if (size > channel.rest.size) {
        bool is_large = size > channel.next_size / 2;
        Extent extent =
            channel_ask((Asked){ASK_MEMORY, .number = is_large ? size : channel.next_size});
        char *memory = map_piece(extent);
        *offset = extent.offset;
        if (!memory || is_large)
            return memory;
        channel.rest = extent;
        channel.rest_memory = memory;
        channel.next_size *= channel.next_size < LARGEST_COMMON_PIECE ? 2 : 1;
    }
    *offset = channel.rest.offset;
    channel.rest = (Extent){channel.rest.offset + size, channel.rest.size - size};
    channel.rest_memory += size;
    return channel.rest_memory - size;
}

static void *share(size_t size, uint64_t *offset)
{
    platform_lock();
    void *memory = channel.has_stopped ? NULL : share_if_room(size, offset);
    if (!memory) {
        stop_at(LIMIT_SHARED_MEMORY);
        *offset = 0;
    }
    platform_unlock();
    return memory ? memory : platform_allocate(size);
}

const Memory channel_memory = {platform_allocate, platform_release, share,
                               stop_at,           platform_lock,    platform_unlock};

/* With no lease the process runs on, and counts into memory that nobody reads. */
static void take_lease(Extent lease)
{
    channel.rest = lease;
    channel.rest_memory = map_piece(lease);
    channel.next_size = FIRST_PIECE_SIZE;
    channel.is_heard = channel.rest_memory != NULL;
    channel.has_stopped = !channel.is_heard;
    uint64_t offset;
    channel.process = share(sizeof *channel.process, &offset);
}

static void introduce(void)
{
    channel_ask(
        (Asked){ASK_START, (uint64_t)platform_pid(), .address = (uint64_t)platform_parent_pid()});
}

bool channel_open(uint64_t lease, const char *const *argv, const char *cpu)
{
    channel.doorbell = platform_map((Extent){DOORBELL_OFFSET, STORE_PAGE}, true);
    channel.store = platform_map((Extent){HEADER_OFFSET, STORE_PAGE}, false);
    if (!channel.doorbell || !channel.store || channel.store->version != PROTOCOL_VERSION)
        return false;
    take_lease((Extent){lease, FIRST_PIECE_SIZE});
    ProcessHeader *process = channel.process;
    process->is_uninstrumented = channel_has(SETTING_START_UNINSTRUMENTED);
    copy_text(process->cpu, sizeof process->cpu, 0, cpu);
    size_t length = 0;
    for (size_t i = 0; argv[i]; i++) {
        length = copy_text(process->command, sizeof process->command, length, i ? " " : "");
        length = copy_text(process->command, sizeof process->command, length, argv[i]);
    }
    introduce();
    return true;
}

void channel_reopen(Extent lease)
{
    while (channel.pieces) {
        Piece *piece = channel.pieces;
        channel.pieces = piece->older;
        platform_unmap(piece->memory, piece->extent);
        platform_release(piece, sizeof *piece);
    }
    take_lease(lease);
    introduce();
}
