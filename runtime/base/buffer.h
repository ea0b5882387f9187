/* A Buffer collects text or bytes; all zero is an empty one. A Reader takes back what the
 * `buffer_put` calls wrote. Reading past the end sets `failed` and gives zeros from then on, so a
 * caller checks once, after a whole record. */
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *bytes; /* once anything is written, a zero byte follows the last one */
    size_t size, capacity;
} Buffer;

char *buffer_extend(Buffer *buffer,
                    size_t size); /* room for `size` more bytes, counted as written */
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void buffer_append_number(Buffer *buffer,
                          double number);      /* the shortest text that reads back exactly */
const char *buffer_text(const Buffer *buffer); /* never NULL */
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer); /* leaves it empty and usable */

void buffer_put_unsigned(Buffer *buffer, uint64_t number); /* seven bits a byte, lowest first */
void buffer_put_signed(Buffer *buffer, int64_t number);    /* zigzag, then as above */
void buffer_put_double(Buffer *buffer, double number);     /* eight bytes, little-endian */
void buffer_put_bytes(Buffer *buffer, const void *bytes,
                      size_t size); /* the size, then the bytes */

typedef struct {
    const char *next, *end;
    bool failed;
    unsigned format; /* the version that the bytes were written in, where they have one */
} Reader;

Reader reader_of(const void *bytes, size_t size);
size_t reader_left(const Reader *reader);
const char *reader_take(Reader *reader, size_t size); /* NULL past the end */
uint64_t reader_unsigned(Reader *reader);
int64_t reader_signed(Reader *reader);
double reader_double(Reader *reader);
double reader_finite(Reader *reader, double limit); /* fails on NaN or a magnitude past the limit */
size_t reader_count(Reader *reader);                /* fails if more items than bytes are left */
Reader reader_bytes(Reader *reader);                /* what `buffer_put_bytes` wrote */
