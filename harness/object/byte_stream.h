/* Reads numbers and strings from foreign bytes, one after another. */
#ifndef OBJECT_BYTE_STREAM_H
#define OBJECT_BYTE_STREAM_H

#include "util/bytes.h"

#include <endian.h>
#include <string.h>

typedef struct {
    const uint8_t *at, *end;
    bool big_endian;
    bool failed; /* a read went past the end; it and all later reads give 0 */
} ByteStream;

static inline uint64_t stream_left(const ByteStream *stream)
{
    return (uint64_t)(stream->end - stream->at);
}

static inline void stream_fail(ByteStream *stream)
{
    stream->at = stream->end;
    stream->failed = true;
}

static inline bool stream_skip(ByteStream *stream, uint64_t size)
{
    if (size > stream_left(stream))
        stream_fail(stream);
    else if (size)
        stream->at += size;
    return !stream->failed;
}

/* What follows the first `offset` bytes. */
static inline ByteStream stream_from(ByteStream stream, uint64_t offset)
{
    stream_skip(&stream, offset);
    return stream;
}

/* The next `size` bytes, as a stream of their own. */
static inline ByteStream stream_take(ByteStream *stream, uint64_t size)
{
    ByteStream part = *stream;
    if (!stream_skip(stream, size))
        return *stream;
    part.end = stream->at;
    return part;
}

static inline uint64_t stream_number(ByteStream *stream, size_t size)
{
    const uint8_t *at = stream->at;
    uint64_t word;
    if (size - 1 < sizeof word && stream_left(stream) >= sizeof word) { /* spares a loop */
        size_t unwanted = 8 * (sizeof word - size);
        memcpy(&word, at, sizeof word);
        stream->at += size;
        return stream->big_endian ? be64toh(word) >> unwanted
                                  : le64toh(word) << unwanted >> unwanted;
    }
    return stream_skip(stream, size) ? bytes_read(at, size, stream->big_endian) : 0;
}

/* The number of `size` bytes at `offset`, or 0. */
static inline uint64_t stream_peek(ByteStream stream, uint64_t offset, size_t size)
{
    stream_skip(&stream, offset);
    return stream_number(&stream, size);
}

/* LEB128: seven bits to a byte, the lowest first. A negative number comes as two's complement. */
static inline uint64_t stream_leb(ByteStream *stream, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; stream->at < stream->end; shift += 7) {
        uint8_t byte = *stream->at++;
        if (shift < 64)
            value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return is_signed && shift < 57 ? bits_sign_extend(value, shift + 7) : value;
    }
    stream_fail(stream);
    return 0;
}

static inline uint64_t stream_uleb(ByteStream *stream)
{
    return stream->at < stream->end && *stream->at < 0x80 ? *stream->at++
                                                          : stream_leb(stream, false);
}

/* NULL if no zero byte ends it. */
static inline const char *stream_string(ByteStream *stream)
{
    const uint8_t *start = stream->at;
    const uint8_t *zero = start < stream->end ? memchr(start, 0, stream_left(stream)) : NULL;
    if (!zero) {
        stream_fail(stream);
        return NULL;
    }
    stream->at = zero + 1;
    return (const char *)start;
}

static inline const char *stream_string_at(ByteStream stream, uint64_t offset)
{
    stream_skip(&stream, offset);
    return stream_string(&stream);
}

#endif
