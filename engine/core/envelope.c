#include "engine/core/envelope.h"

#include "engine/core/bytes.h"
#include "engine/core/hash.h"

enum { VERSION_AT = 8, SIZE_AT = 12, CRC_AT = 20 };

void envelope_seal(const envelope_kind *kind, uint64_t body_size, uint32_t body_crc,
                   uint8_t header[ENVELOPE_SIZE])
{
    memcpy(header, kind->magic, VERSION_AT);
    bytes_store(header + VERSION_AT, 4, kind->version);
    bytes_store(header + SIZE_AT, 8, body_size);
    bytes_store(header + CRC_AT, 4, hash_crc32(body_crc, header, CRC_AT));
}

envelope_state envelope_open(const envelope_kind *kind, file_data file, file_data *body)
{
    const uint8_t *header = (const uint8_t *)file.bytes;
    if (file.size < VERSION_AT || memcmp(header, kind->magic, VERSION_AT) != 0) {
        return ENVELOPE_FOREIGN;
    }
    if (file.size < ENVELOPE_SIZE || bytes_load(header + SIZE_AT, 8) > file.size - ENVELOPE_SIZE) {
        return ENVELOPE_DAMAGED;
    }
    *body = (file_data){ file.bytes + ENVELOPE_SIZE, bytes_load(header + SIZE_AT, 8) };
    // The checksum comes first, or one changed byte could pass for a newer version.
    uint32_t crc = hash_crc32(hash_crc32(0, body->bytes, body->size), header, CRC_AT);
    if (crc != bytes_load(header + CRC_AT, 4)) {
        return ENVELOPE_DAMAGED;
    }
    return bytes_load(header + VERSION_AT, 4) > kind->version ? ENVELOPE_NEWER : ENVELOPE_WHOLE;
}
