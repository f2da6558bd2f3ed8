#include "engine/core/diag.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "engine/core/array.h"
#include "engine/core/sort.h"

void diag_set(diag *err, source_pos at, const char *format, ...)
{
    // Formatted aside, since the arguments may point into `err`.
    char message[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(err->message, message, strlen(message) + 1);
    err->file[0] = err->detail[0] = '\0';
    err->line = err->col = 0;
    diag_locate(err, at);
}

void diag_append(diag *err, const char *format, ...)
{
    size_t length = strlen(err->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message + length, sizeof err->message - length, format, arguments);
    va_end(arguments);
}

void diag_add_line(diag *err, const char *format, ...)
{
    size_t length = strlen(err->detail);
    if (length > 0 && length + 1 < sizeof err->detail) {
        err->detail[length++] = '\n';
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->detail + length, sizeof err->detail - length, format, arguments);
    va_end(arguments);
}

bool diag_locate(diag *err, source_pos at)
{
    if (!err->file[0] && at.file) {
        snprintf(err->file, sizeof err->file, "%s", at.file);
        err->line = at.line;
        err->col = at.col;
    }
    return false;
}

// A game's text must not break the line or command the terminal.
static void print_text(const char *text, bool keep_lines, FILE *out)
{
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if ((c >= ' ' && c != 0x7f) || (keep_lines && c == '\n')) {
            fputc(c, out);
        } else if (c == '\n') {
            fputs("\\n", out);
        } else {
            fprintf(out, "\\x%02x", c);
        }
    }
}

void diag_print(const diag *err, FILE *out)
{
    diag_print_as(err, "error", out);
}

void diag_print_as(const diag *err, const char *severity, FILE *out)
{
    if (err->file[0]) {
        print_text(err->file, false, out);
        if (err->line) {
            fprintf(out, ":%d", err->line);
        }
        if (err->col) {
            fprintf(out, ":%d", err->col);
        }
        fputs(": ", out);
    }
    fprintf(out, "%s: ", severity);
    print_text(err->message, false, out);
    fputc('\n', out);
    if (err->detail[0]) {
        print_text(err->detail, true, out);
        fputc('\n', out);
    }
}

const char *diag_format(const diag *err, char out[DIAG_TEXT_SIZE])
{
    return diag_format_at((source_pos){ err->file, err->line }, err->message, out);
}

const char *diag_format_at(source_pos at, const char *message, char out[DIAG_TEXT_SIZE])
{
    if (!at.file || !at.file[0]) {
        snprintf(out, DIAG_TEXT_SIZE, "%s", message);
    } else if (at.line) {
        snprintf(out, DIAG_TEXT_SIZE, "%s:%d: %s", at.file, at.line, message);
    } else {
        snprintf(out, DIAG_TEXT_SIZE, "%s: %s", at.file, message);
    }
    return out;
}

enum { LONGEST_NAME = 96, FAR = 1000 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

int diag_edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a);
    size_t columns = strlen(b);
    if (rows > LONGEST_NAME || columns > LONGEST_NAME) {
        return FAR;
    }
    int cost[3][LONGEST_NAME + 1] = { 0 };
    for (size_t i = 0; i <= rows; i++) {
        int *row = cost[i % 3];
        const int *above = cost[(i + 2) % 3];
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                row[j] = (int)(i + j);
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], cost[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return cost[rows % 3][columns];
}

// How far a name may be from the wrong one and still be worth suggesting.
static int allowance(const char *wrong)
{
    return least((int)strnlen(wrong, LONGEST_NAME) / 3 + 1, 4) - (strlen(wrong) <= 1);
}

void suggestion_offer(suggestion *search, const char *name)
{
    int distance = diag_edit_distance(search->wrong, name);
    // 'speed' for 'move_speed' is a good guess, though a misspelling would be a better one.
    bool part = (strlen(name) >= 3 && strstr(search->wrong, name)) ||
                (strlen(search->wrong) >= 3 && strstr(name, search->wrong));
    bool near = distance <= allowance(search->wrong);
    distance += near ? 0 : FAR;
    // Ties go by the alphabet, so the order of offering does not matter.
    bool better = !search->best || distance < search->distance ||
                  (distance == search->distance && strcmp(name, search->best) < 0);
    if ((near || part) && better) {
        search->best = name;
        search->distance = distance;
    }
    if (search->count < COUNT_OF(search->offered)) {
        search->offered[search->count] = name;
    }
    search->count++;
}

void suggestion_offer_all(suggestion *search, const char *const *names)
{
    for (; *names; names++) {
        suggestion_offer(search, *names);
    }
}

bool diag_suggest(diag *err, const suggestion *search)
{
    if (search->best) {
        diag_append(err, " (did you mean '%s'?)", search->best);
    } else if (search->count > 0 && search->count <= COUNT_OF(search->offered)) {
        suggestion sorted = *search;
        text_sort(sorted.offered, sorted.count);
        for (int i = 0; i < sorted.count; i++) {
            const char *joint = i == 0 ? " (expected" : i + 1 == sorted.count ? " or" : ",";
            diag_append(err, "%s '%s'", joint, sorted.offered[i]);
        }
        diag_append(err, ")");
    }
    return false;
}
