#include "base/arena.h"

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_BLOCK = 512, LARGEST_BLOCK = 64 * 1024 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, capacity; /* in words */
    uint64_t words[];
} ArenaBlock;

static ArenaBlock *add_block(Arena *arena, size_t words) {
    size_t bytes = arena->newest ? arena->newest->capacity * sizeof(uint64_t) * 2 : FIRST_BLOCK;
    size_t capacity = (bytes < LARGEST_BLOCK ? bytes : LARGEST_BLOCK) / sizeof(uint64_t);
    if (capacity < words) capacity = words;
    ArenaBlock *block =
        memory_zeroed(capacity + sizeof *block / sizeof(uint64_t), sizeof(uint64_t));
    block->older = arena->newest;
    block->capacity = capacity;
    arena->newest = block;
    return block;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    size_t words = (count * size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    ArenaBlock *block = arena->newest;
    if (!block || block->capacity - block->used < words) block = add_block(arena, words);
    block->used += words;
    return block->words + block->used - words;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_zeroed(arena, size + 1, 1);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

char *arena_copy_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
