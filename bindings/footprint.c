#include "bindings/footprint.h"

// Blocks that were allocated in a row often share a line. Any other repeat only wastes an entry.
static void add_line(footprint *print, uint32_t line)
{
    if (print->count < FOOTPRINT_LINES &&
        (!print->count || print->lines[print->count - 1] != line)) {
        print->lines[print->count++] = line;
    }
}

void footprint_add(footprint *print, const footprint_log *log, uint32_t since)
{
    for (uint32_t i = since; i != log->count && log->count - since <= FOOTPRINT_LOG_SIZE; i++) {
        size_t start = (size_t)(log->blocks[i % FOOTPRINT_LOG_SIZE].start - log->base);
        size_t end = start + log->blocks[i % FOOTPRINT_LOG_SIZE].size;
        for (size_t line = start / FOOTPRINT_LINE_SIZE; line * FOOTPRINT_LINE_SIZE < end; line++) {
            add_line(print, (uint32_t)line);
        }
    }
}

void footprint_join(footprint *print, const footprint *more)
{
    for (int i = 0; i < more->count; i++) {
        add_line(print, more->lines[i]);
    }
}
