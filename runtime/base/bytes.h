/* Numbers of up to eight bytes, as files hold them. */
#pragma once
#include <stdint.h>

static inline uint64_t little_endian(const void *bytes, int count) {
    uint64_t number = 0;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        number |= (uint64_t)((const uint8_t *)bytes)[i] << 8 * i;
    return number;
}

static inline void put_little_endian(void *bytes, int count, uint64_t number) {
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)(number >> 8 * i);
}

static inline uint64_t big_endian(const void *bytes, int count) {
    uint64_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | ((const uint8_t *)bytes)[i];
    return number;
}
