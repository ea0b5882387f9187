#include "world/pool.h"

#include <string.h>

enum { CHUNK_ITEMS = 128 };

static void **next_free(void *item) {
    return (void **)item + 1;
}

void *pool_item(const Pool *pool, size_t index) {
    return pool->chunks.items[index / CHUNK_ITEMS] + index % CHUNK_ITEMS * pool->item_size;
}

void *pool_take(Pool *pool) {
    void *item = pool->free_items;
    if (item) {
        pool->free_items = *next_free(item);
    } else {
        if (pool->used == pool->chunks.count * CHUNK_ITEMS)
            array_push(&pool->chunks, memory_resize(NULL, CHUNK_ITEMS, pool->item_size));
        item = pool_item(pool, pool->used++);
    }
    return memset(item, 0, pool->item_size);
}

void pool_give(Pool *pool, void *item) {
    *next_free(item) = pool->free_items;
    pool->free_items = item;
}

void pool_rewind(Pool *pool) {
    pool->used = 0;
    pool->free_items = NULL;
}

void pool_free(Pool *pool) {
    array_each (chunk, &pool->chunks)
        free(*chunk);
    array_free(&pool->chunks);
}
