#include "engine/core/geometry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/maths.h"

vec2 vec2_from_angle(double angle)
{
    vec2 turn;
    maths_sincos(angle, &turn.y, &turn.x);
    return turn;
}

bool color_parse(const char *text, color *out)
{
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[digits + 1]) {
        return false;
    }
    unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 3) {
        bits = ((bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11;
    }
    if (digits != 8) {
        bits = bits << 8 | 0xff;
    }
    *out = (color){ (uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                    (uint8_t)bits };
    return true;
}

void color_format(color shade, char text[COLOR_TEXT_SIZE])
{
    snprintf(text, COLOR_TEXT_SIZE, "#%02x%02x%02x%02x", shade.r, shade.g, shade.b, shade.a);
    if (shade.a == 255) {
        text[7] = '\0';
    }
}
