#include "base/hash.h"

#include <string.h>

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    const unsigned char *next = bytes;
    uint64_t hash = hash_integer(seed + size + 1);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_integer(hash ^ word);
    }
    word = 0;
    if (size) memcpy(&word, next, size);
    return hash_integer(hash ^ word);
}
