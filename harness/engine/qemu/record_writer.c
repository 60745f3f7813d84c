#include "engine/qemu/record_writer.h"

#include "util/text.h"

#include <stddef.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static bool send_descriptor(int fd, const char *collector)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = g_strlcpy(address.sun_path + 1, collector, sizeof address.sun_path - 1);
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof fd)] = {0};
    struct msghdr message = {.msg_name = &address,
                             .msg_namelen = offsetof(struct sockaddr_un, sun_path) + 1 + length,
                             .msg_iov = &(struct iovec){"", 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    *rights = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), &fd, sizeof fd);
    int channel = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool sent = channel >= 0 && TEMP_FAILURE_RETRY(sendmsg(channel, &message, MSG_NOSIGNAL)) == 1;
    if (channel >= 0)
        close(channel);
    return sent;
}

/* The lock lasts as long as the mapping, so it ends with the process or its exec. */
static Record *create(RecordHeader header, const char *collector, const Record *parent,
                      GError **error)
{
    int fd = memfd_create("rtldsig profile", MFD_CLOEXEC);
    Record *record = fd < 0 || ftruncate(fd, sizeof(Record)) < 0 || flock(fd, LOCK_EX) < 0
                         ? MAP_FAILED
                         : mmap(NULL, sizeof(Record), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (record == MAP_FAILED) {
        (void)fail_errno(error,
                         "cannot reserve address space for the counts (see ulimit -v and -f)");
        record = NULL;
    } else {
        madvise(record, sizeof(Record), MADV_DONTDUMP);
        header.pid = getpid();
        record->header = header;
        if (parent) {
            memcpy(record->functions, parent->functions,
                   header.function_count * sizeof(FunctionRecord));
            memcpy(record->blocks, parent->blocks, header.block_count * sizeof(BlockRecord));
            memcpy(record->text, parent->text, header.text_size);
        }
        if (collector && !send_descriptor(fd, collector))
            (void)fail_errno(error, "cannot reach the rtldsig command");
    }
    if (fd >= 0)
        close(fd);
    return record;
}

Record *record_create(const char *collector, GError **error)
{
    Record *record = create((RecordHeader){.text_size = 1}, collector, NULL, error);
    return *error ? NULL : record;
}

bool record_renew(Record *record, const RecordHeader *header, const char *collector, GError **error)
{
    Record *fresh = create(*header, collector, record, error);
    void *replaced =
        fresh ? mremap(fresh, sizeof(Record), sizeof(Record), MREMAP_MAYMOVE | MREMAP_FIXED, record)
              : mmap(record, sizeof(Record), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
    if (replaced == MAP_FAILED)
        _exit(EXIT_ERROR); /* it would go on counting in its parent's record */
    record->header = *header;
    record->header.pid = getpid();
    return !*error;
}

uint32_t record_add_text(Record *record, const void *bytes, size_t size)
{
    uint32_t offset = record->header.text_size;
    record_require_room(record, offset + size + 1, RECORD_MAX_TEXT, "bytes of names and code");
    memcpy(record->text + offset, bytes, size);
    record->header.text_size += (uint32_t)size + 1;
    return offset;
}

void record_require_room(Record *record, size_t count, size_t limit, const char *things)
{
    if (count < limit)
        return;
    text_message("process %d passed the profiler's limit of %zu %s", getpid(), limit, things);
    record->header.overflowed = true;
    _exit(EXIT_ERROR);
}
