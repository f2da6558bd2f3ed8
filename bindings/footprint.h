// Where the Lua objects of one entity lie in memory. Lua reaches a field through a chain of small
// blocks, and with thousands of entities each link is a cache miss that waits for the one before.
// Noting the blocks as they are allocated lets the update loop fetch them all ahead of time.
//
// It is only a hint: an entry for a block that has since been freed does no harm.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { FOOTPRINT_LINES = 15, FOOTPRINT_LINE_SIZE = 64, FOOTPRINT_LOG_SIZE = 16 };

typedef struct footprint {
    uint16_t count;
    uint16_t of_shell; // This many, from the first, stay with the entity's shell when it goes.
    uint32_t lines[FOOTPRINT_LINES]; // Cache lines, counted from the start of the arena.
} footprint;

// The latest allocations.
typedef struct footprint_log {
    const char *base;
    uint32_t count;
    struct {
        const char *start;
        size_t size;
    } blocks[FOOTPRINT_LOG_SIZE];
} footprint_log;

static inline void footprint_record(footprint_log *log, const void *start, size_t size)
{
    uint32_t next = log->count++ % FOOTPRINT_LOG_SIZE;
    log->blocks[next].start = start;
    log->blocks[next].size = size;
}

// Adds what was allocated since `log->count` was `since`, as far as there is room.
void footprint_add(footprint *print, const footprint_log *log, uint32_t since);
void footprint_join(footprint *print, const footprint *more);

static inline void footprint_prefetch(const footprint *print, const footprint_log *log)
{
    for (uint32_t i = 0; i < print->count; i++) {
        __builtin_prefetch(log->base + (size_t)print->lines[i] * FOOTPRINT_LINE_SIZE);
    }
}
