#include "engine/probe/channel.h"

#include "engine/probe/platform.h"

enum {
    FIRST_EXTENT = 1 << 19,
    CACHE_LINE = 64
};

static struct {
    StoreHeader *store;
    ProcessHeader *process;
    Identity identity;
    bool is_heard; /* the command knows of this process, and is still there */
    bool has_stopped;
    /* The record's own list of extents is not to be trusted after a fork: its owner may be gone. */
    struct {
        Extent extent;
        char *memory;
    } pieces[PROCESS_MAX_EXTENTS];
    unsigned piece_count;
    uint64_t used; /* of the newest piece */
} channel;

const StoreHeader *channel_store(void)
{
    return channel.store;
}

ProcessHeader *channel_process(void)
{
    return channel.process;
}

void channel_set_linker(uint32_t object)
{
    channel.process->identity.linker = channel.identity.linker = object;
}

static void wait_for_answer(ProcessHeader *process)
{
    while (channel.is_heard && __atomic_load_n(&process->is_asking, __ATOMIC_ACQUIRE))
        if (!platform_wait(&process->is_asking, 1) && !channel.identity.has_other_pid)
            channel.is_heard = platform_process_exists(channel.store->command);
}

/* Joining a stack takes no lock, so a process that is killed meanwhile holds nobody up. */
static void ring(ProcessHeader *process)
{
    StoreHeader *store = channel.store;
    process->is_asking = 1;
    process->next_asking = __atomic_load_n(&store->asking, __ATOMIC_RELAXED);
    for (uint64_t head = process->next_asking;
         !__atomic_compare_exchange_n(&store->asking, &head, channel.pieces[0].extent.offset, true,
                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED);)
        process->next_asking = head;
    __atomic_fetch_add(&store->doorbell, 1, __ATOMIC_RELEASE);
    platform_wake(&store->doorbell);
}

Extent channel_ask(Asked asked)
{
    platform_lock();
    Question *question = &channel.process->question;
    question->topic = asked.topic;
    question->descriptor = asked.descriptor;
    question->number = asked.number;
    question->address = asked.address;
    question->answer = (Extent){0, 0};
    copy_text(question->text, sizeof question->text, 0, asked.text);
    if (channel.is_heard) {
        ring(channel.process);
        wait_for_answer(channel.process);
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

static void stop(Limit limit)
{
    platform_lock();
    if (!channel.has_stopped)
        channel_ask((Asked){ASK_STOP, .number = limit});
    channel.has_stopped = true;
    platform_unlock();
}

/* Each is at least twice the last, so that there are few. */
static bool add_piece(uint64_t size)
{
    unsigned count = channel.piece_count;
    uint64_t least = count ? 2 * channel.pieces[count - 1].extent.size : FIRST_EXTENT;
    Extent extent = count < PROCESS_MAX_EXTENTS
                        ? store_claim(channel.store, size > least ? size : least)
                        : (Extent){0, 0};
    char *memory = extent.size ? platform_map(extent) : NULL;
    if (!memory)
        return false;
    channel.pieces[count].extent = extent;
    channel.pieces[count].memory = memory;
    channel.piece_count++;
    channel.used = 0;
    ((ProcessHeader *)channel.pieces[0].memory)->extents[count] = extent;
    return true;
}

static void *share_if_room(size_t size, uint64_t *offset)
{
    size = (size + CACHE_LINE - 1) & -(size_t)CACHE_LINE;
    unsigned count = channel.piece_count;
    if ((!count || size > channel.pieces[count - 1].extent.size - channel.used) && !add_piece(size))
        return NULL;
    count = channel.piece_count;
    *offset = channel.pieces[count - 1].extent.offset + channel.used;
    channel.used += size;
    return channel.pieces[count - 1].memory + channel.used - size;
}

static void *share(size_t size, uint64_t *offset)
{
    platform_lock();
    void *memory = channel.has_stopped ? NULL : share_if_room(size, offset);
    if (!memory) {
        stop(LIMIT_SHARED_MEMORY);
        *offset = 0;
    }
    platform_unlock();
    return memory ? memory : platform_allocate(size);
}

const Memory channel_memory = {platform_allocate, platform_release, share, stop};

static void start(bool is_fork)
{
    uint64_t offset;
    ProcessHeader *process = share_if_room(sizeof *process, &offset);
    channel.is_heard = process != NULL;
    channel.has_stopped = !process;
    if (!process) {
        __atomic_fetch_add(&channel.store->lost, 1, __ATOMIC_RELAXED);
        process = platform_allocate(sizeof *process);
    }
    channel.process = process;
    process->pid = platform_pid();
    /* The first process in a namespace sees no parent. */
    channel.identity.has_other_pid |= platform_parent_pid() == 0;
    process->identity = channel.identity;
    channel_ask((Asked){ASK_START, .number = is_fork});
}

bool channel_open(const char *const *argv, const char *cpu)
{
    channel.store = platform_map((Extent){0, STORE_PAGE});
    if (!channel.store || channel.store->version != PROTOCOL_VERSION)
        return false;
    Identity *identity = &channel.identity;
    copy_text(identity->cpu, sizeof identity->cpu, 0, cpu);
    size_t length = 0;
    for (size_t i = 0; argv[i]; i++) {
        length = copy_text(identity->command, sizeof identity->command, length, i ? " " : "");
        length = copy_text(identity->command, sizeof identity->command, length, argv[i]);
    }
    start(false);
    return true;
}

void channel_reopen(void)
{
    while (channel.piece_count) {
        channel.piece_count--;
        platform_unmap(channel.pieces[channel.piece_count].memory,
                       channel.pieces[channel.piece_count].extent);
    }
    start(true);
}
