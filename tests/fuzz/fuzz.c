// For libFuzzer. FUZZ_TARGET names the target.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/array.h"
#include "tests/fuzz/targets.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; name && target->name; target++) {
        if (strcmp(target->name, name) == 0) {
            diag ignored;
            target->run(target, (file_data){ (const char *)bytes, size }, &ignored);
            return 0;
        }
    }
    fputs("error: FUZZ_TARGET must name one of the targets in tests/fuzz/targets.c\n", stderr);
    exit(2);
}

// Most changes of bytes break a text's syntax. This one keeps it, and so reaches what lies behind.
static size_t swap_number(char *text, size_t size, size_t room, size_t from, const char *number)
{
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

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    static const char *const numbers[] = {
        "0",    "1",     "-1",    "2",       "7",          "0.001",       "1e-300",
        "255",  "16384", "65536", "1000000", "2147483647", "-2147483648", "4294967295",
        "1e12", "-1e12", "1e300", "null",    "[]",         "{}",
    };
    bool is_text = size > 0 && (bytes[0] == '{' || bytes[0] == '<');
    if (!is_text || seed % 2 == 0) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    return swap_number((char *)bytes, size, room, (seed >> 8) % size,
                       numbers[(seed >> 1) % 128 % COUNT_OF(numbers)]);
}
// NOLINTEND(readability-identifier-naming)
