/* Memory that is freed all at once, such as a parsed file. All zero is an empty arena. */
#pragma once
#include <stddef.h>

typedef struct {
    struct ArenaBlock *newest;
} Arena;

void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *bytes, size_t size); /* a zero byte follows the copy */
char *arena_copy_text(Arena *arena, const char *text);
void arena_free(Arena *arena); /* leaves it empty and usable */
