// Faults in a game: where, why, and what was probably meant. Our own mistakes are asserts instead.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "engine/core/attributes.h"

// Lines and columns count from 1, columns in characters. Parts that are unknown are zero.
typedef struct source_pos {
    const char *file;
    int line, col;
} source_pos;

#define NOWHERE ((source_pos){ 0 })

// Holds copies, so it outlives whatever it describes. It needs no initialising.
typedef struct diag {
    char file[512];
    int line, col;
    char message[1024];
    char detail[2048]; // Further lines, such as a traceback. Usually empty.
} diag;

void diag_set(diag *err, source_pos at, const char *format, ...) PRINTF_LIKE(3);
// Fills `err` and gives false, so reporting and leaving are one statement.
#define diag_fail(...) (diag_set(__VA_ARGS__), false)

void diag_append(diag *err, const char *format, ...) PRINTF_LIKE(2);
// Adds a line to the detail.
void diag_add_line(diag *err, const char *format, ...) PRINTF_LIKE(2);
// Gives `err` this place if it has none yet. Returns false.
bool diag_locate(diag *err, source_pos at);

// Writes "file:line:col: error: message" on one line, then the detail.
void diag_print(const diag *err, FILE *out);
void diag_print_as(const diag *err, const char *severity, FILE *out);

enum { DIAG_TEXT_SIZE = sizeof(diag) };

// For a window or a log: "file:line: message", without the parts that are unknown. Returns `out`.
const char *diag_format(const diag *err, char out[DIAG_TEXT_SIZE]);
const char *diag_format_at(source_pos at, const char *message, char out[DIAG_TEXT_SIZE]);

// Finds the valid name nearest to a wrong one. Set `wrong`, zero the rest, offer every valid name,
// and then call diag_suggest. The names are borrowed.
typedef struct suggestion {
    const char *wrong, *best;
    int distance;
    const char *offered[12];
    int count;
} suggestion;

// The letters to add, drop, change or swap with a neighbour, ignoring case.
int diag_edit_distance(const char *a, const char *b);
void suggestion_offer(suggestion *search, const char *name);
// Offers a list that ends with NULL.
void suggestion_offer_all(suggestion *search, const char *const *names);
// Appends " (did you mean 'x'?)"; if nothing is near and the choices are few, lists them instead.
// Returns false.
bool diag_suggest(diag *err, const suggestion *search);
