/* Growable arrays of any type: `ARRAY(ActorId) ids = {0};`. A push may move the items.
 * The macros evaluate the array argument more than once. */
#pragma once
#include "base/sort.h"

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

#define array_reserve(array, wanted)                                                               \
    ((wanted) > (array)->capacity                                                                  \
         ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, (wanted),        \
                                              sizeof *(array)->items))                             \
         : (void)0)

#define array_push(array, ...)                                                                     \
    do {                                                                                           \
        __typeof__(*(array)->items) pushed_item = __VA_ARGS__;                                     \
        if (!(array)->items || (array)->count == (array)->capacity)                                \
            (array)->items = array_grow((array)->items, &(array)->capacity, (array)->count + 1,    \
                                        sizeof pushed_item);                                       \
        (array)->items[(array)->count++] = pushed_item;                                            \
    } while (0)

#define array_last(array) ((array)->items[(array)->count - 1])
#define array_pop(array) ((array)->items[--(array)->count])
#define array_free(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

#define array_sort(array, compare)                                                                 \
    sort_items((array)->items, (array)->count, sizeof *(array)->items, compare)

/* `item` points at each item in turn. The body must not push to the array. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declarator
#define array_each(item, array)                                                                    \
    for (__typeof__(*(array)->items) *item = (array)->items;                                       \
         item && item < (array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)
