/* A hash map from a non-zero 64-bit key (an id, a pointer, a Name) to a pointer or a number.
 * All zero is an empty map. The order of `slots` must never reach the simulation. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key; /* zero: a free slot */
    union {
        void *pointer;
        uint64_t number;
    };
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

static inline uint64_t map_key(const void *pointer) {
    return (uintptr_t)pointer;
}

MapSlot *map_find(const Map *map, uint64_t key); /* NULL if absent */
MapSlot *map_insert(Map *map,
                    uint64_t key); /* the key's slot, zeroed if new; valid until the next change */
void *map_get(const Map *map, uint64_t key); /* NULL if absent */
void map_put(Map *map, uint64_t key, void *pointer);
bool map_remove(Map *map, uint64_t key);
void map_free(Map *map); /* leaves it empty and usable */
