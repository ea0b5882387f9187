#include "base/memory.h"

#include <stdio.h>
#include <string.h>

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the heap is global too
static _Thread_local MemoryMeter thread_meter;

void memory_set_meter(MemoryMeter meter) {
    thread_meter = meter;
}

static void *checked(void *block, size_t size) {
    if (!block) {
        fputs("troupe: error: the machine is out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    MemoryMeter *meter = &thread_meter;
    meter->unreported += size;
    if (meter->unreported >= meter->interval && meter->ring) {
        meter->ring(meter->context, meter->unreported);
        meter->unreported = 0;
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1), count * size);
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) return checked(NULL, 0);
    return checked(realloc(block, total ? total : 1), total);
}

void *memory_copy(const void *bytes, size_t size) {
    void *copy = memory_resize(NULL, size, 1);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

char *memory_copy_text(const char *text) {
    return memory_copy(text, strlen(text) + 1);
}
