#include "bindings/footprint.h"

static void add_line(footprint *print, uint32_t line)
{
    for (uint32_t i = 0; i < print->count; i++) {
        if (print->lines[i] == line) {
            return;
        }
    }
    if (print->count < FOOTPRINT_LINES) {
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
