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

static uint32_t crc_by_nibbles(uint32_t crc, const uint8_t *bytes, size_t size)
{
    static const uint32_t nibbles[16] = {
        CRC_NIBBLE(0),  CRC_NIBBLE(1),  CRC_NIBBLE(2),  CRC_NIBBLE(3),
        CRC_NIBBLE(4),  CRC_NIBBLE(5),  CRC_NIBBLE(6),  CRC_NIBBLE(7),
        CRC_NIBBLE(8),  CRC_NIBBLE(9),  CRC_NIBBLE(10), CRC_NIBBLE(11),
        CRC_NIBBLE(12), CRC_NIBBLE(13), CRC_NIBBLE(14), CRC_NIBBLE(15),
    };
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        crc = crc >> 4 ^ nibbles[crc & 15];
        crc = crc >> 4 ^ nibbles[crc & 15];
    }
    return crc;
}

// Eight bytes at a step, through tables that take a moment to fill.
static uint32_t crc_by_words(uint32_t crc, const uint8_t *bytes, size_t words)
{
    uint32_t tables[8][256];
    for (int i = 0; i < 8 * 256; i++) {
        const uint8_t word[8] = { (uint8_t)i };
        tables[i / 256][i % 256] = crc_by_nibbles(0, word, (size_t)(8 - i / 256));
    }
    for (; words > 0; words--, bytes += 8) {
        uint64_t word = bytes_load(bytes, 8) ^ crc;
        crc = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            crc ^= tables[i][word >> 8 * i & 255];
        }
    }
    return crc;
}

uint32_t hash_crc32(uint32_t crc, const void *bytes, size_t size)
{
    enum { WORTH_TABLES = 32768 };
    size_t bulk = size >= WORTH_TABLES ? size / 8 * 8 : 0;
    if (size == 0) {
        return crc;
    }
    crc = bulk ? crc_by_words(~crc, bytes, bulk / 8) : ~crc;
    return ~crc_by_nibbles(crc, (const uint8_t *)bytes + bulk, size - bulk);
}
