/* Hashes that are the same in every process. They spread keys and notice changes; they are not
 * cryptographic. */
#pragma once
#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_integer(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
/* Another hash, which is quicker for whole files. */
uint64_t hash_bulk(const void *bytes, size_t size);
