#include "tests/fuzz/swap_number.h"

#include <ctype.h>
#include <string.h>

#include "engine/core/array.h"

size_t swap_number(char *text, size_t size, size_t room, uint32_t chance)
{
    static const char *const numbers[] = {
        "0",    "1",     "-1",    "2",       "7",          "0.001",       "1e-300",
        "255",  "16384", "65536", "1000000", "2147483647", "-2147483648", "4294967295",
        "1e12", "-1e12", "1e300", "null",    "[]",         "{}",
    };
    const char *number = numbers[chance % COUNT_OF(numbers)];
    size_t from = chance / COUNT_OF(numbers) % size;
    while (from < size && !isdigit((unsigned char)text[from])) {
        from++;
    }
    size_t to = from, length = strlen(number);
    while (to < size && text[to] && strchr("0123456789.e-", text[to])) {
        to++;
    }
    while (from > 0 && text[from - 1] && strchr("0123456789.e-", text[from - 1])) {
        from--;
    }
    if (to > from && size - (to - from) + length <= room) {
        memmove(text + from + length, text + to, size - to);
        memcpy(text + from, number, length); // NOLINT(bugprone-not-null-terminated-result)
        return size - (to - from) + length;
    }
    return size;
}
