// Reading UTF-8.
#pragma once

#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xfffd };

// Decodes the character at `text`, which ends with a NUL, and returns its length in bytes. A byte
// that starts no valid character has length 1 and reads as UTF8_REPLACEMENT.
int utf8_decode(const char *text, uint32_t *codepoint);
