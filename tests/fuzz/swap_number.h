// Most changes of bytes break a text's syntax. This one keeps it, and so reaches what lies behind.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_json_or_xml(const char *text, size_t size)
{
    return size > 0 && (text[0] == '{' || text[0] == '<');
}

// Puts an awkward value in the place of a number, and gives the new size. `size` must not be 0.
size_t swap_number(char *text, size_t size, size_t room, uint32_t chance);
