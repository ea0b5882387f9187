/* A binary heap in an array of the caller's, with the earliest item first. To add an item, grow the
 * array by one and fill that hole. To remove one, pop the last item and fill the hole with that. */
#pragma once
#include "base/sort.h"

typedef struct {
    size_t item_size;
    ComesBefore *before;
    void (*placed)(const void *item, size_t index, const void *context); /* may be NULL */
    const void *context;
} HeapOrder;

static ALWAYS_INLINE void heap_put(char *items, size_t index, const void *item, HeapOrder order) {
    memcpy(items + index * order.item_size, item, order.item_size);
    if (order.placed) order.placed(item, index, order.context);
}

/* Fills the hole with an item from outside the heap, and moves that to where it belongs. */
static ALWAYS_INLINE void heap_fill(void *heap, size_t count, size_t hole, const void *item,
                                    HeapOrder order) {
    char *items = heap;
    size_t size = order.item_size;
    while (hole > 0) {
        size_t parent = (hole - 1) / 2;
        if (!order.before(item, items + parent * size, order.context)) break;
        heap_put(items, hole, items + parent * size, order);
        hole = parent;
    }
    for (size_t child = hole * 2 + 1; child < count; child = hole * 2 + 1) {
        const char *first = items + child * size;
        if (child + 1 < count && order.before(first + size, first, order.context)) child++;
        if (!order.before(items + child * size, item, order.context)) break;
        heap_put(items, hole, items + child * size, order);
        hole = child;
    }
    heap_put(items, hole, item, order);
}
