// The parts of the string library whose results would follow the platform's C types or its printf.
#include "bindings/libraries.h"

#include <ctype.h>
#include <inttypes.h>
#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FRACTION_DIGITS = 13, HEX_SIZE = 256 };

// As "1.8p+1". A negative precision gives as many digits as it takes.
static void write_hex_digits(double number, int precision, bool keeps_point, char out[HEX_SIZE])
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    int field = (int)(bits >> 52 & 0x7ff), exponent = field         ? field - 1023
                                                      : number != 0 ? -1022
                                                                    : 0;
    uint64_t digits = (bits & ((UINT64_C(1) << 52) - 1)) | (uint64_t)(field != 0) << 52;
    if (precision >= 0 && precision < FRACTION_DIGITS) { // To the nearest, and halves to even.
        int dropped = 4 * (FRACTION_DIGITS - precision);
        digits = (digits + (UINT64_C(1) << (dropped - 1)) - 1 + (digits >> dropped & 1)) >>
                 dropped << dropped;
    }
    char text[128];
    memset(text, '0', sizeof text);
    text[snprintf(text, sizeof text, "%014" PRIx64, digits)] = '0';
    int length = precision < 0 ? FRACTION_DIGITS : precision;
    while (precision < 0 && length > 0 && text[length] == '0') {
        length--;
    }
    snprintf(out, HEX_SIZE, "%c%s%.*sp%+d", text[0], length || keeps_point ? "." : "", length,
             text + 1, exponent);
}

bool portable_push_hex(lua_State *L, double number, const char *spec)
{
    size_t flags = strspn(spec, "-+ #0");
    char *rest;
    long width = isdigit((unsigned char)spec[flags]) ? strtol(spec + flags, &rest, 10)
                                                     : (rest = (char *)spec + flags, 0);
    long precision = *rest != '.'                      ? -1
                     : isdigit((unsigned char)*++rest) ? strtol(rest, &rest, 10)
                                                       : 0;
    if (!isfinite(number) || width > 99 || precision > 99 || !strchr("aAq", *rest) ||
        (*rest == 'q' && rest != spec)) {
        return false;
    }
    char digits[HEX_SIZE], text[2 * HEX_SIZE];
    write_hex_digits(number, (int)precision, memchr(spec, '#', flags), digits);
    const char *sign = signbit(number)            ? "-"
                       : memchr(spec, '+', flags) ? "+"
                       : memchr(spec, ' ', flags) ? " "
                                                  : "";
    int spare = (int)width - (int)(strlen(sign) + 2 + strlen(digits));
    int after = memchr(spec, '-', flags) && spare > 0 ? spare : 0;
    int zeroes = !after && memchr(spec, '0', flags) && spare > 0 ? spare : 0;
    int before = !after && !zeroes && spare > 0 ? spare : 0;
    snprintf(text, sizeof text, "%*s%s0x%.*d%s%*s", before, "", sign, zeroes, 0, digits, after, "");
    for (char *c = text; *rest == 'A' && *c; c++) {
        *c = (char)toupper((unsigned char)*c);
    }
    lua_pushstring(L, text);
    return true;
}

// A long and a size_t have eight bytes, whatever they have here.
static int call_with_fixed_sizes(lua_State *L)
{
    const char *format = luaL_checkstring(L, 1);
    if (strpbrk(format, "lLTs")) {
        luaL_Buffer fixed;
        luaL_buffinit(L, &fixed);
        for (; *format; format++) {
            bool is_native = strchr("lLTs", *format) && !isdigit((unsigned char)format[1]);
            luaL_addchar(&fixed, !is_native || *format == 's' ? *format
                                 : *format == 'l'             ? 'i'
                                                              : 'I');
            luaL_addstring(&fixed, is_native ? "8" : "");
        }
        luaL_pushresult(&fixed);
        lua_replace(L, 1);
    }
    return library_call_original(L);
}

void portable_wrap_packing(lua_State *L)
{
    library_wrap(L, "pack", call_with_fixed_sizes);
    library_wrap(L, "unpack", call_with_fixed_sizes);
    library_wrap(L, "packsize", call_with_fixed_sizes);
}
