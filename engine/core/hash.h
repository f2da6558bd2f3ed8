// A 64-bit hash that is the same on every platform. Feed it values, never padding or addresses.
#pragma once

#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0x9e3779b97f4a7c15)

// For a table whose keys are addresses. It differs from run to run, so it must never set an order.
static inline uint32_t hash_address(const void *address)
{
    return (uint32_t)((uintptr_t)address * HASH_START >> 32);
}

static inline uint64_t hash_integer(uint64_t hash, uint64_t integer)
{
    hash = (hash ^ integer) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_number(uint64_t hash, double number)
{
    uint64_t bits;
    number += 0.0; // Turns -0 into 0, which a script cannot tell apart in a field.
    memcpy(&bits, &number, sizeof bits);
    return hash_integer(hash, bits);
}

static inline uint64_t hash_numbers(uint64_t hash, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        hash = hash_number(hash, numbers[i]);
    }
    return hash;
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
    }
    return hash_integer(hash, 0xff);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

// The CRC-32 of zlib and PNG, for stored data: no change of a single byte escapes it. Start from 0,
// or from the result for the bytes before these.
uint32_t hash_crc32(uint32_t crc, const void *bytes, size_t size);
