/* The one sort. It is stable, so that items which compare equal come out alike on every system, as
 * they do not from qsort. It is inline, so that each caller's comparison is too. */
#pragma once
#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

typedef bool ComesBefore(const void *a, const void *b, const void *context);
typedef int Comparison(const void *a, const void *b); /* negative if `a` comes first */

typedef struct {
    size_t item_size;
    ComesBefore *before;
    const void *context;
    void *scratch; /* room for half of the items, and at least one */
} SortOrder;

enum { SORT_FIRST_RUN = 4 };

static ALWAYS_INLINE void sort_by_insertion(char *items, size_t count, SortOrder order) {
    size_t size = order.item_size;
    for (char *next = items + size; next < items + count * size; next += size) {
        memcpy(order.scratch, next, size);
        char *hole = next;
        for (; hole > items && order.before(order.scratch, hole - size, order.context);
             hole -= size)
            memcpy(hole, hole - size, size);
        memcpy(hole, order.scratch, size);
    }
}

/* From the back, because the second run is never the longer. */
static ALWAYS_INLINE void sort_merge_runs(char *start, char *middle, char *end, SortOrder order) {
    size_t size = order.item_size;
    if (!order.before(middle, middle - size, order.context)) return;
    char *second = memcpy(order.scratch, middle, (size_t)(end - middle));
    char *second_end = second + (end - middle);
    while (middle > start && second_end > second) {
        end -= size;
        if (order.before(second_end - size, middle - size, order.context)) {
            middle -= size;
            memcpy(end, middle, size);
        } else {
            second_end -= size;
            memcpy(end, second_end, size);
        }
    }
    memcpy(start, second, (size_t)(second_end - second));
}

/* It allocates nothing, so `before` may raise. One that contradicts itself does no harm. */
static ALWAYS_INLINE void merge_sort(void *items, size_t count, SortOrder order) {
    char *bytes = items;
    size_t size = order.item_size;
    for (size_t at = 0; at < count; at += SORT_FIRST_RUN) {
        size_t left = count - at;
        sort_by_insertion(bytes + at * size, left < SORT_FIRST_RUN ? left : SORT_FIRST_RUN, order);
    }
    for (size_t run = SORT_FIRST_RUN; run < count; run *= 2) {
        for (size_t at = 0; at + run < count; at += 2 * run) {
            size_t end = count - at < 2 * run ? count : at + 2 * run;
            sort_merge_runs(bytes + at * size, bytes + (at + run) * size, bytes + end * size,
                            order);
        }
    }
}

static inline bool comparison_says_before(const void *a, const void *b, const void *comparison) {
    return (*(Comparison *const *)comparison)(a, b) < 0;
}

static ALWAYS_INLINE bool is_in_order(const char *items, size_t count, size_t size,
                                      Comparison *compare) {
    for (size_t i = 1; i < count; i++)
        if (compare(items + i * size, items + (i - 1) * size) < 0) return false;
    return true;
}

/* Takes what qsort takes. */
static ALWAYS_INLINE void sort_items(void *items, size_t count, size_t size, Comparison *compare) {
    if (is_in_order(items, count, size, compare)) return;
    max_align_t small[16];
    void *scratch = count / 2 * size <= sizeof small ? small : memory_resize(NULL, count / 2, size);
    merge_sort(items, count, (SortOrder){size, comparison_says_before, &compare, scratch});
    if (scratch != small) free(scratch);
}
