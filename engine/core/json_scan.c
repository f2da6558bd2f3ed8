#include "engine/core/json_scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/utf8.h"
#include "engine/core/value.h"

enum { VERY_LONG = 1 << 18 };

typedef struct scanner {
    char *next;
    const char *end;
    source_pos at; // Of `next`.
    arena *memory;
    json_marks *marks;
    diag *err;
    bool loose;
} scanner;

static void advance(scanner *s)
{
    char c = *s->next++;
    if (c == '\n' || (c == '\r' && *s->next != '\n')) {
        s->at.line++;
        s->at.col = 1;
    } else if ((c & 0xc0) != 0x80) {
        s->at.col++;
    }
}

static void advance_by(scanner *s, size_t count)
{
    while (count--) {
        advance(s);
    }
}

static void blank(scanner *s)
{
    advance(s);
    s->next[-1] = ' ';
}

static bool skip_block_comment(scanner *s)
{
    const char *close = strstr(s->next + 2, "*/");
    if (!close) {
        return diag_fail(s->err, s->at, "this comment is never closed with */");
    }
    while (s->next < close + 2) {
        blank(s);
    }
    return true;
}

static bool skip_space(scanner *s)
{
    for (;;) {
        if (*s->next == ' ' || *s->next == '\t' || *s->next == '\n' || *s->next == '\r') {
            advance(s);
        } else if (s->next[0] == '/' && s->next[1] == '/') {
            while (s->next < s->end && *s->next != '\n' && *s->next != '\r') {
                blank(s);
            }
        } else if (s->next[0] != '/' || s->next[1] != '*') {
            return true;
        } else if (!skip_block_comment(s)) {
            return false;
        }
    }
}

static int word_length(const char *text)
{
    int length = 0;
    while (length < 40 && (isalnum((unsigned char)text[length]) || text[length] == '_')) {
        length++;
    }
    return length;
}

static bool unexpected(scanner *s, const char *wanted)
{
    uint32_t codepoint;
    int length = utf8_decode(s->next, &codepoint);
    diag_set(s->err, s->at, "expected %s, found ", wanted);
    if (s->next == s->end) {
        diag_append(s->err, "the end of the file");
    } else if (codepoint == '\'' || codepoint == 0x201c || codepoint == 0x201d) {
        diag_append(s->err, "%.*s (JSON needs plain double quotes)", length, s->next);
    } else if (codepoint < ' ' || codepoint == UTF8_REPLACEMENT) {
        diag_append(s->err, "the byte 0x%02x (is this a UTF-8 text file?)", (uint8_t)*s->next);
    } else if (codepoint >= 0x7f) {
        diag_append(s->err, "'%.*s' (U+%04X)", length, s->next, (unsigned)codepoint);
    } else {
        diag_append(s->err, "'%.*s'", word_length(s->next) ? word_length(s->next) : 1, s->next);
    }
    return false;
}

// The number in a \u escape at `text`, or -1.
static long unicode_escape(const char *text)
{
    char digits[5] = { 0 };
    if (text[0] != '\\' || text[1] != 'u') {
        return -1;
    }
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)text[i + 2])) {
            return -1;
        }
        digits[i] = text[i + 2];
    }
    return strtol(digits, NULL, 16);
}

static bool scan_escape(scanner *s)
{
    if (s->next[1] && strchr("\"\\/bfnrt", s->next[1])) {
        advance_by(s, 2);
        return true;
    }
    long code = unicode_escape(s->next);
    if (code < 0) {
        return diag_fail(s->err, s->at,
                         "unknown escape in a string (write a backslash as \\\\; paths use /)");
    }
    if (code == 0) {
        return diag_fail(s->err, s->at, "a string cannot hold \\u0000");
    }
    bool paired = code >> 10 == 0x36 && unicode_escape(s->next + 6) / 1024 == 0x37;
    if (code >> 11 == 0x1b && !paired) {
        return diag_fail(s->err, s->at, "\\u%04lx is only half of a character", code);
    }
    advance_by(s, paired ? 12 : 6);
    return true;
}

static bool scan_string(scanner *s)
{
    source_pos start = s->at;
    advance(s);
    while (*s->next != '"') {
        uint32_t codepoint;
        int length = utf8_decode(s->next, &codepoint);
        if (s->next == s->end || ((codepoint == '\n' || codepoint == '\r') && !s->loose)) {
            return diag_fail(s->err, start, "this string has no closing quote on its line");
        }
        if ((codepoint < (s->loose ? 1 : ' ') && codepoint != '\t') ||
            (codepoint == UTF8_REPLACEMENT && length == 1)) {
            return unexpected(s, "a character");
        }
        if (codepoint != '\\') {
            advance_by(s, (size_t)length);
        } else if (!scan_escape(s)) {
            return false;
        }
    }
    advance(s);
    return true;
}

static bool skip_digits(const char **text)
{
    size_t count = strspn(*text, "0123456789");
    *text += count;
    return count > 0;
}

static bool scan_number(scanner *s)
{
    enum { LONGEST = 63 }; // cJSON reads no more.
    const char *end = s->next + (*s->next == '-');
    bool valid = !(end[0] == '0' && isdigit((unsigned char)end[1])) && skip_digits(&end);
    if (valid && *end == '.') {
        end++;
        valid = skip_digits(&end);
    }
    if (valid && (*end == 'e' || *end == 'E')) {
        end += 1 + (end[1] == '+' || end[1] == '-');
        valid = skip_digits(&end);
    }
    int length = (int)strspn(s->next, "0123456789+-.eE");
    if (!valid || word_length(end) || *end == '.') {
        return diag_fail(s->err, s->at,
                         "'%.*s' is not a JSON number (write them as 7, -0.5 or 1e3)",
                         length + word_length(s->next + length), s->next);
    }
    if (length > LONGEST || !isfinite(strtod(s->next, NULL))) {
        return diag_fail(s->err, s->at, "this number is too %s",
                         length > LONGEST ? "long" : "large");
    }
    advance_by(s, (size_t)(end - s->next));
    return true;
}

static bool scan_word(scanner *s)
{
    static const char *const words[] = { "true", "false", "null" };
    size_t length = (size_t)word_length(s->next);
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (length == strlen(words[i]) && memcmp(s->next, words[i], length) == 0) {
            advance_by(s, length);
            return true;
        }
    }
    unexpected(s, "a value");
    if (length) {
        diag_append(s->err, " (text needs double quotes; the only words are true, false and null)");
    }
    return false;
}

static void mark(scanner *s)
{
    array_push(s->memory, s->marks, (json_mark){ s->at.line, s->at.col });
}

static bool scan_key(scanner *s)
{
    mark(s);
    if (*s->next != '"') {
        return unexpected(s, "a key in double quotes");
    }
    if (!scan_string(s) || !skip_space(s)) {
        return false;
    }
    if (*s->next != ':') {
        return unexpected(s, "':' after the key");
    }
    advance(s);
    return skip_space(s);
}

// What follows an item: a comma, the closing bracket, or both.
static bool scan_separator(scanner *s, char close)
{
    source_pos after_item = s->at;
    if (!skip_space(s)) {
        return false;
    }
    if (*s->next == ',') {
        char *comma = s->next;
        advance(s);
        bool ok = skip_space(s);
        *comma = *s->next == close ? ' ' : ',';
        return ok;
    }
    if (*s->next == close || s->next == s->end) {
        return true;
    }
    if (*s->next && (strchr("\"{[-", *s->next) || word_length(s->next))) {
        return diag_fail(s->err, after_item, "a comma is missing here");
    }
    return unexpected(s, close == '}' ? "',' or '}'" : "',' or ']'");
}

static bool scan_value(scanner *s, int depth);

static bool scan_container(scanner *s, int depth)
{
    source_pos start = s->at;
    const char *first = s->next;
    int own_mark = s->marks->count - 1, parts = 0;
    char open = *s->next;
    char close = open == '{' ? '}' : ']';
    if (depth >= VALUE_MAX_DEPTH) {
        return diag_fail(s->err, start, "nesting is deeper than the limit of %d", VALUE_MAX_DEPTH);
    }
    advance(s);
    if (!skip_space(s)) {
        return false;
    }
    for (; *s->next != close; parts++) {
        if (s->next == s->end) {
            return diag_fail(s->err, start, "this '%c' is never closed with '%c'", open, close);
        }
        if ((open == '{' && !scan_key(s)) || !scan_value(s, depth + 1) ||
            !scan_separator(s, close)) {
            return false;
        }
    }
    s->marks->items[own_mark].parts = s->next - first > VERY_LONG ? parts : 0;
    advance(s);
    return true;
}

static bool scan_value(scanner *s, int depth)
{
    mark(s);
    char c = *s->next;
    if (c == '{' || c == '[') {
        return scan_container(s, depth);
    }
    if (c == '"') {
        return scan_string(s);
    }
    return c && strchr("0123456789+-.", c) ? scan_number(s) : scan_word(s);
}

bool json_is_loose(const char *text)
{
    return strstr(text, "\"spriteSourceSize\"") != NULL;
}

bool json_scan(char *text, size_t size, const char *file, arena *memory, json_marks *marks,
               diag *err)
{
    scanner s = { text, text + size, { file, 1, 1 }, memory, marks, err, json_is_loose(text) };
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) {
        memset(text, ' ', 3);
        s.next += 3;
    }
    return skip_space(&s) && scan_value(&s, 0) && skip_space(&s) &&
           (s.next == s.end || unexpected(&s, "the end of the file"));
}
