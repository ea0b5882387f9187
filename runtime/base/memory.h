/* Allocation for the engine's own data. Files have stated limits, and a meter stops a script that
 * takes too much. So running out here means that the machine is full: these print a message and
 * exit, and never return NULL. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))
#define ALWAYS_INLINE inline __attribute__((always_inline))

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *bytes, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

/* Hears how much this thread has asked for, each time that comes to `interval` bytes. It rings in
 * the middle of any work, so it may only take note. All zero is no meter. */
typedef struct {
    size_t interval;
    void (*ring)(void *context, size_t bytes);
    void *context;
    size_t unreported;
} MemoryMeter;

void memory_set_meter(MemoryMeter meter);

enum { CACHE_LINE = 64 };

/* Starts it on its way into the cache. Any address is safe. */
static ALWAYS_INLINE void fetch_memory(const void *start, size_t size) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)start + offset));
}
