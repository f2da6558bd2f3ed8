#include "engine/core/utf8.h"

int utf8_decode(const char *text, uint32_t *codepoint)
{
    static const uint32_t smallest[] = { 0, 0, 0x80, 0x800, 0x10000 };
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        *codepoint = bytes[0];
        return 1;
    }
    *codepoint = UTF8_REPLACEMENT;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
        return 1;
    }
    int length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t bits = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 1;
        }
        bits = bits << 6 | (bytes[i] & 0x3fU);
    }
    if (bits < smallest[length] || bits > 0x10ffff || (bits >= 0xd800 && bits < 0xe000)) {
        return 1;
    }
    *codepoint = bits;
    return length;
}

static size_t encode(uint32_t codepoint, char *out)
{
    static const uint8_t leads[] = { 0, 0xc0, 0xe0, 0xf0 };
    int more = (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    for (int i = 0; out && i <= more; i++) {
        uint32_t bits = codepoint >> 6 * (more - i);
        out[i] = (char)(i == 0 ? leads[more] | bits : 0x80 | (bits & 0x3f));
    }
    return (size_t)more + 1;
}

size_t utf8_from_utf16(const char *text, size_t size, char *out)
{
    const uint8_t *bytes = (const uint8_t *)text;
    if (size < 2 || bytes[0] + bytes[1] != 0xfe + 0xff) {
        return SIZE_MAX;
    }
    size_t high = bytes[0] == 0xff, length = 0;
    for (size_t i = 2; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        uint32_t next = i + 3 < size ? (uint32_t)bytes[i + 2 + high] << 8 | bytes[i + 3 - high] : 0;
        if (unit >> 10 == 0x36 && next >> 10 == 0x37) {
            unit = 0x10000 + ((unit & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        length += encode(unit >> 11 == 0x1b ? UTF8_REPLACEMENT : unit, out ? out + length : NULL);
    }
    return length;
}

static size_t put_unit(uint32_t unit, bool big_endian, char *out, size_t length)
{
    if (out) {
        out[length + big_endian] = (char)(unit & 0xff);
        out[length + !big_endian] = (char)(unit >> 8);
    }
    return length + 2;
}

size_t utf8_to_utf16(const char *text, bool big_endian, char *out)
{
    size_t length = put_unit(0xfeff, big_endian, out, 0);
    while (*text) {
        uint32_t codepoint;
        text += utf8_decode(text, &codepoint);
        if (codepoint >= 0x10000) {
            length = put_unit(0xd800 | (codepoint - 0x10000) >> 10, big_endian, out, length);
            codepoint = 0xdc00 | (codepoint & 0x3ff);
        }
        length = put_unit(codepoint, big_endian, out, length);
    }
    return length;
}
