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
