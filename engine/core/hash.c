#include "engine/core/hash.h"

#include "engine/core/bytes.h"

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    hash = hash_integer(hash, size);
    for (; size >= 8; size -= 8, next += 8) {
        hash = hash_integer(hash, bytes_load(next, 8));
    }
    return hash_integer(hash, bytes_load(next, (int)size));
}

#define CRC_BIT(c) ((c) >> 1 ^ ((c)&1 ? 0xedb88320U : 0))
#define CRC_NIBBLE(n) CRC_BIT(CRC_BIT(CRC_BIT(CRC_BIT(n##U))))

uint32_t hash_crc32(uint32_t crc, const void *bytes, size_t size)
{
    static const uint32_t nibbles[16] = {
        CRC_NIBBLE(0),  CRC_NIBBLE(1),  CRC_NIBBLE(2),  CRC_NIBBLE(3),
        CRC_NIBBLE(4),  CRC_NIBBLE(5),  CRC_NIBBLE(6),  CRC_NIBBLE(7),
        CRC_NIBBLE(8),  CRC_NIBBLE(9),  CRC_NIBBLE(10), CRC_NIBBLE(11),
        CRC_NIBBLE(12), CRC_NIBBLE(13), CRC_NIBBLE(14), CRC_NIBBLE(15),
    };
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const uint8_t *)bytes)[i];
        crc = crc >> 4 ^ nibbles[crc & 15];
        crc = crc >> 4 ^ nibbles[crc & 15];
    }
    return ~crc;
}
