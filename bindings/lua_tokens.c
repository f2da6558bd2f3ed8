#include "bindings/lua_tokens.h"

#include <ctype.h>

enum { PADDING = 6 };

// The length of the long string at `text`, such as [==[ ... ]==], or 0.
static size_t long_string_length(const char *text)
{
    size_t level = text[0] == '[' ? strspn(text + 1, "=") : 0;
    if (text[0] != '[' || text[level + 1] != '[') {
        return 0;
    }
    const char *end = text + level + 2;
    while (*end && !(end[0] == ']' && strspn(end + 1, "=") == level && end[level + 1] == ']')) {
        end++;
    }
    return (size_t)(end - text) + (*end ? level + 2 : 0);
}

static size_t quoted_length(const char *text, bool *plain)
{
    size_t length = 1;
    for (*plain = true; text[length] && text[length] != text[0]; length++) {
        *plain &= text[length] != '\\';
        length += text[length] == '\\' && text[length + 1];
    }
    *plain &= text[length] != '\0';
    return length + (text[length] != '\0');
}

static size_t number_length(const char *text)
{
    char exponent = text[0] == '0' && tolower((unsigned char)text[1]) == 'x' ? 'p' : 'e';
    size_t length = 1;
    while (isalnum((unsigned char)text[length]) || text[length] == '.' ||
           ((text[length] == '-' || text[length] == '+') &&
            tolower((unsigned char)text[length - 1]) == exponent)) {
        length++;
    }
    return length;
}

static size_t mark_length(const char *text)
{
    static const char *const marks[] = {
        "...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"
    };
    for (int i = 0; i < COUNT_OF(marks); i++) {
        if (strncmp(text, marks[i], strlen(marks[i])) == 0) {
            return strlen(marks[i]);
        }
    }
    return 1;
}

// Returns its length. Space and comments are TOKEN_END.
static size_t measure(const char *text, token_kind *kind)
{
    size_t length = 0;
    *kind = TOKEN_END;
    if (isspace((unsigned char)*text)) {
        return 1;
    }
    if (strncmp(text, "--", 2) == 0) {
        length = long_string_length(text + 2);
        return length ? length + 2 : strcspn(text, "\r\n");
    }
    if (*text == '"' || *text == '\'') {
        bool plain;
        length = quoted_length(text, &plain);
        *kind = plain ? TOKEN_STRING : TOKEN_OTHER;
        return length;
    }
    if (isdigit((unsigned char)text[*text == '.'])) {
        *kind = TOKEN_OTHER;
        return number_length(text);
    }
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    *kind = length > 0 ? TOKEN_NAME : TOKEN_OTHER;
    length = length ? length : long_string_length(text);
    return length ? length : mark_length(text);
}

token *lua_tokens(const char *source, const char *path, scratch *space)
{
    ARRAY(token) found = { 0 };
    source_pos at = { path, 1, 1 };
    source += strncmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    source += *source == '#' ? strcspn(source, "\n") : 0;
    while (*source) {
        token_kind kind;
        size_t length = measure(source, &kind), quotes = kind == TOKEN_STRING;
        if (kind != TOKEN_END) {
            array_push(space->memory, &found,
                       (token){ kind,
                                scratch_copy_text(space, source + quotes, length - 2 * quotes),
                                at });
        }
        for (; length > 0; length--, source++) {
            bool ends_line = *source == '\n' || (*source == '\r' && source[1] != '\n');
            at.line += ends_line;
            at.col = ends_line ? 1 : at.col + ((*source & 0xc0) != 0x80);
        }
    }
    token *tokens = scratch_new(space, token, found.count + 2 * PADDING);
    for (int i = -PADDING; i < found.count + PADDING; i++) {
        tokens[PADDING + i] = i >= 0 && i < found.count ? found.items[i] : (token){ TOKEN_END, "" };
    }
    array_free(space->memory, &found);
    return tokens + PADDING;
}

bool token_is_among(const token *t, const char *const *texts)
{
    while (*texts && !token_is(t, *texts)) {
        texts++;
    }
    return *texts != NULL;
}

bool token_is_quoted(const token *t)
{
    return t->kind == TOKEN_STRING || t->text[0] == '"' || t->text[0] == '\'' ||
           (t->text[0] == '[' && t->text[1]);
}
