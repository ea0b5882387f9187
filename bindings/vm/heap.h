/* The heap holds Lua's memory. Small blocks are cut from pages of one size each and carry no
 * header, since Lua says how big a block is when it frees it. A block that will be a Lua object has
 * eight bytes in front of it for its serial. Empty pages are reused for any size.
 * Under AddressSanitizer every block comes from malloc, where misuse is seen. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HEAP_SIZE_CLASSES = 65 };

typedef struct HeapPage HeapPage;

/* All zero is an empty heap. */
typedef struct {
    HeapPage *open[2][HEAP_SIZE_CLASSES]; /* pages with room, without and with serials */
    HeapPage *empty;
    HeapPage *regions; /* the first page of each run taken from the system */
    size_t pages_cut;  /* from the newest region */
    uint64_t last_serial;
} Heap;

void *heap_allocate(Heap *heap, size_t size, bool is_object); /* NULL if the system refuses */
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size); /* not for objects */
void heap_free(Heap *heap, void *block, size_t size);
void heap_destroy(Heap *heap); /* every block must have been freed */

static inline uint64_t *heap_serial(const void *object) {
    return (uint64_t *)object - 1;
}
