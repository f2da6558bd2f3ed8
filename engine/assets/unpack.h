// Base64 and compression. No fault here has a place.
#pragma once

#include <stdint.h>

#include "engine/core/files.h"

// In the order of Tiled's names for them.
typedef enum packing { PACKING_NONE, PACKING_ZLIB, PACKING_GZIP, PACKING_ZSTD } packing;

// `out` has room for three quarters of the text, in which white space is skipped.
bool unpack_base64(const char *text, uint8_t *out, size_t *size, diag *err);
// The result must be exactly `size` bytes, so a small file cannot grow without bound.
bool unpack(packing how, const uint8_t *packed, size_t packed_size, void *out, size_t size,
            diag *err);
