#include "base/map.h"

#include "base/memory.h"

static size_t home_of(const Map *map, uint64_t key) {
    uint64_t mixed = (key ^ (key >> 32)) * 0x9e3779b97f4a7c15U;
    return (mixed >> 32) & (map->capacity - 1);
}

/* The key's slot, or the free slot where it belongs. */
static MapSlot *probe(const Map *map, uint64_t key) {
    size_t index = home_of(map, key);
    while (map->slots[index].key && map->slots[index].key != key)
        index = (index + 1) & (map->capacity - 1);
    return &map->slots[index];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->slots = memory_zeroed(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key) *probe(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

MapSlot *map_find(const Map *map, uint64_t key) {
    if (!map->count) return NULL;
    MapSlot *slot = probe(map, key);
    return slot->key ? slot : NULL;
}

MapSlot *map_insert(Map *map, uint64_t key) {
    if (map->count * 8 >= map->capacity * 5) grow(map);
    MapSlot *slot = probe(map, key);
    if (!slot->key) {
        slot->key = key;
        map->count++;
    }
    return slot;
}

void *map_get(const Map *map, uint64_t key) {
    const MapSlot *slot = map_find(map, key);
    return slot ? slot->pointer : NULL;
}

void map_put(Map *map, uint64_t key, void *pointer) {
    map_insert(map, key)->pointer = pointer;
}

bool map_remove(Map *map, uint64_t key) {
    MapSlot *slot = map_find(map, key);
    if (!slot) return false;
    size_t mask = map->capacity - 1;
    size_t hole = slot - map->slots;
    /* Later entries of the run move back, so that no probe stops early at the hole. */
    for (size_t i = (hole + 1) & mask; map->slots[i].key; i = (i + 1) & mask) {
        size_t displacement = (i - home_of(map, map->slots[i].key)) & mask;
        if (displacement < ((i - hole) & mask)) continue;
        map->slots[hole] = map->slots[i];
        hole = i;
    }
    map->slots[hole] = (MapSlot){0};
    map->count--;
    return true;
}

void map_free(Map *map) {
    free(map->slots);
    *map = (Map){0};
}
