// Reading UTF-8.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xfffd };

// Decodes the character at `text`, which ends with a NUL, and returns its length in bytes. A byte
// that starts no valid character has length 1 and reads as UTF8_REPLACEMENT.
int utf8_decode(const char *text, uint32_t *codepoint);

// Converts text that starts with UTF-16's byte order mark, and returns its new size; or SIZE_MAX
// if it has no such mark. `out` may be NULL.
size_t utf8_from_utf16(const char *text, size_t size, char *out);
// The other way, with the mark. `text` ends with a NUL, and `out` may be NULL.
size_t utf8_to_utf16(const char *text, bool big_endian, char *out);
