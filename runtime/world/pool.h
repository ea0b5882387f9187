/* Items of one size, packed in chunks that never move. A freed item keeps its bytes, but for its
 * second word, until it is handed out again. */
#pragma once
#include "base/array.h"

typedef struct Pool {
    size_t item_size; /* at least two pointers */
    ARRAY(char *) chunks;
    size_t used; /* items ever handed out */
    void *free_items;
} Pool;

void *pool_take(Pool *pool); /* zeroed */
void pool_give(Pool *pool, void *item);
void *pool_item(const Pool *pool, size_t index); /* below `used`; it may be free */
void pool_rewind(Pool *pool); /* once every item is free: hands them out in order again */
void pool_free(Pool *pool);
