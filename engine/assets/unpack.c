#include "engine/assets/unpack.h"

#include <string.h>

#ifdef ENGINE_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef ENGINE_HAS_ZSTD
#include <zstd.h>
#endif

static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    return c >= '0' && c <= '9' ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

bool unpack_base64(const char *text, uint8_t *out, size_t *size, diag *err)
{
    uint32_t bits = 0;
    int held = 0;
    for (*size = 0; *text; text++) {
        int digit = base64_digit(*text);
        if (digit < 0 && !strchr(" \t\r\n=", *text)) {
            return diag_fail(err, NOWHERE, "this data is not base64: it holds the byte 0x%02x",
                             (uint8_t)*text);
        }
        if (digit >= 0) {
            bits = (bits & 0xff) << 6 | (uint32_t)digit;
            held += 6;
        }
        if (held >= 8) {
            held -= 8;
            out[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

bool unpack(packing how, const uint8_t *packed, size_t packed_size, void *out, size_t size,
            diag *err)
{
    bool known = how == PACKING_NONE, whole = known && packed_size == size;
    if (whole && size > 0) {
        memcpy(out, packed, size);
    }
#ifdef ENGINE_HAS_ZLIB
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)packed_size, .next_out = out, .avail_out = (uInt)size
    };
    if (how == PACKING_ZLIB || how == PACKING_GZIP) {
        known = true;
        // The 32 has it tell the two from their headers.
        whole = inflateInit2(&stream, MAX_WBITS + 32) == Z_OK &&
                inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
        inflateEnd(&stream);
    }
#endif
#ifdef ENGINE_HAS_ZSTD
    if (how == PACKING_ZSTD) {
        known = true;
        whole = ZSTD_decompress(out, size, packed, packed_size) == size;
    }
#endif
    if (!known) {
        return diag_fail(err, NOWHERE,
                         "this data is compressed, and the engine was built without %s",
                         how == PACKING_ZSTD ? "zstd (libzstd-dev)" : "zlib (zlib1g-dev)");
    }
    return whole ||
           diag_fail(err, NOWHERE,
                     "this data is damaged, or is not the %zu bytes that it should be", size);
}
