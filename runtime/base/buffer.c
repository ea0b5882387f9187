#include "base/buffer.h"

#include "base/array.h"
#include "base/bytes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

char *buffer_extend(Buffer *buffer, size_t size) {
    size_t wanted = buffer->size + size + 1;
    if (!buffer->bytes || wanted > buffer->capacity)
        buffer->bytes = array_grow(buffer->bytes, &buffer->capacity, wanted, 1);
    char *room = buffer->bytes + buffer->size;
    buffer->size += size;
    room[size] = '\0';
    return room;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    char *room = buffer_extend(buffer, size);
    if (size) memcpy(room, bytes, size);
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

/* The text is made elsewhere first, since an argument may point into the buffer. */
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    char nearby[512];
    char *text = nearby;
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(nearby, sizeof nearby, format, arguments);
    if (size >= (int)sizeof nearby) {
        text = memory_resize(NULL, (size_t)size + 1, 1);
        vsnprintf(text, (size_t)size + 1, format, again);
    }
    va_end(again);
    if (size >= 0) buffer_append(buffer, text, size);
    if (text != nearby) free(text);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_append_number(Buffer *buffer, double number) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    buffer_append_text(buffer, text);
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size >= buffer->size) return;
    buffer->size = size;
    buffer->bytes[size] = '\0';
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void buffer_put_unsigned(Buffer *buffer, uint64_t number) {
    enum { MOST_BYTES = 10 };
    if (buffer->size + MOST_BYTES >= buffer->capacity)
        buffer->bytes =
            array_grow(buffer->bytes, &buffer->capacity, buffer->size + MOST_BYTES + 1, 1);
    char *bytes = buffer->bytes;
    size_t size = buffer->size;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (char)(number | 0x80);
    bytes[size++] = (char)number;
    bytes[size] = '\0';
    buffer->size = size;
}

void buffer_put_signed(Buffer *buffer, int64_t number) {
    uint64_t doubled = (uint64_t)number << 1;
    buffer_put_unsigned(buffer, number < 0 ? ~doubled : doubled);
}

void buffer_put_double(Buffer *buffer, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    put_little_endian(buffer_extend(buffer, sizeof bits), sizeof bits, bits);
}

void buffer_put_bytes(Buffer *buffer, const void *bytes, size_t size) {
    buffer_put_unsigned(buffer, size);
    buffer_append(buffer, bytes, size);
}

Reader reader_of(const void *bytes, size_t size) {
    const char *start = bytes ? bytes : "";
    return (Reader){.next = start, .end = start + size};
}

size_t reader_left(const Reader *reader) {
    return reader->failed ? 0 : reader->end - reader->next;
}

const char *reader_take(Reader *reader, size_t size) {
    if (size > reader_left(reader)) reader->failed = true;
    if (reader->failed) return NULL;
    reader->next += size;
    return reader->next - size;
}

uint64_t reader_unsigned(Reader *reader) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const char *byte = reader_take(reader, 1);
        if (!byte) return 0;
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (!(*byte & 0x80)) return number;
    }
    reader->failed = true;
    return 0;
}

int64_t reader_signed(Reader *reader) {
    uint64_t zigzag = reader_unsigned(reader);
    return (int64_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
}

double reader_double(Reader *reader) {
    uint64_t bits;
    const char *bytes = reader_take(reader, sizeof bits);
    if (!bytes) return 0;
    bits = little_endian(bytes, sizeof bits);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

double reader_finite(Reader *reader, double limit) {
    double number = reader_double(reader);
    if (fabs(number) <= limit) return number;
    reader->failed = true;
    return 0;
}

size_t reader_count(Reader *reader) {
    uint64_t count = reader_unsigned(reader);
    if (count <= reader_left(reader)) return count;
    reader->failed = true;
    return 0;
}

Reader reader_bytes(Reader *reader) {
    size_t size = reader_count(reader);
    Reader part = reader_of(reader_take(reader, size), size);
    part.failed = reader->failed;
    part.format = reader->format;
    return part;
}
