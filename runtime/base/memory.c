#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static void *checked(void *block) {
    if (block) return block;
    fputs("troupe: error: the machine is out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) return checked(NULL);
    return checked(realloc(block, total ? total : 1));
}

void *memory_copy(const void *bytes, size_t size) {
    void *copy = memory_resize(NULL, size, 1);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

char *memory_copy_text(const char *text) {
    return memory_copy(text, strlen(text) + 1);
}
