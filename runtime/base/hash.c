#include "base/hash.h"

#include "base/bytes.h"

#include <string.h>

/* By loads that overlap, since a call of memcpy would take longer than the rest of a name's hash.
 */
static uint64_t read_part_of_word(const unsigned char *bytes, size_t size) {
    if (size >= 4)
        return little_endian(bytes, 4) | little_endian(bytes + size - 4, 4) << 8 * (size - 4);
    if (size >= 2) return little_endian(bytes, 2) | (uint64_t)bytes[size - 1] << 8 * (size - 1);
    return size ? *bytes : 0;
}

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    const unsigned char *next = bytes;
    uint64_t hash = hash_integer(seed + size + 1);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_integer(hash ^ word);
    }
    return hash_integer(hash ^ read_part_of_word(next, size));
}

/* Each step waits for the one before, so several lanes go side by side. */
uint64_t hash_bulk(const void *bytes, size_t size) {
    enum { LANES = 4 };
    const unsigned char *next = bytes;
    uint64_t lanes[LANES] = {1, 2, 3, 4};
    for (; size >= sizeof lanes; size -= sizeof lanes) {
#pragma GCC unroll 4
        for (int i = 0; i < LANES; i++, next += sizeof *lanes) {
            uint64_t word;
            memcpy(&word, next, sizeof word);
            lanes[i] = hash_integer(lanes[i] ^ word);
        }
    }
    return hash_bytes(next, size, hash_bytes(lanes, sizeof lanes, 0));
}
