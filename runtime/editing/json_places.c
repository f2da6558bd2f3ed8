#include "runtime/editing/json_places.h"

#include <cJSON.h>
#include <string.h>

#include "engine/core/utf8.h"

static size_t mark_length(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

size_t json_comment_end(const char *text, size_t at)
{
    return text[at + 1] == '/' ? at + strcspn(text + at, "\r\n")
                               : (size_t)(strstr(text + at + 2, "*/") - text) + 2;
}

size_t json_skip(const char *text, size_t at)
{
    for (;;) {
        while (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r') {
            at++;
        }
        if (text[at] != '/') {
            return at;
        }
        at = json_comment_end(text, at);
    }
}

static size_t string_end(const char *text, size_t at)
{
    for (at++; text[at] != '"'; at++) {
        at += text[at] == '\\';
    }
    return at + 1;
}

static size_t value_end(const char *text, size_t at)
{
    if (text[at] != '"' && text[at] != '{' && text[at] != '[') {
        return at + strcspn(text + at, ",]}/ \t\r\n");
    }
    int depth = 0;
    do {
        char c = text[at];
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        at = c == '"' ? string_end(text, at) : c == '/' ? json_comment_end(text, at) : at + 1;
    } while (depth > 0);
    return at;
}

json_item json_value_at(const char *text, size_t at)
{
    return (json_item){ at, at, value_end(text, at) };
}

json_item json_root(const char *text)
{
    return json_value_at(text, json_skip(text, mark_length(text)));
}

static json_item item_from(const char *text, size_t container, size_t at)
{
    at = json_skip(text, at);
    if (text[at] == '}' || text[at] == ']') {
        return (json_item){ 0 };
    }
    size_t start =
        text[container] == '{' ? json_skip(text, json_skip(text, string_end(text, at)) + 1) : at;
    return (json_item){ at, start, value_end(text, start) };
}

json_item json_first(const char *text, size_t container)
{
    bool has_items = text[container] == '{' || text[container] == '[';
    return has_items ? item_from(text, container, container + 1) : (json_item){ 0 };
}

json_item json_next(const char *text, size_t container, json_item item)
{
    size_t at = json_skip(text, item.end);
    return item_from(text, container, at + (text[at] == ','));
}

json_item json_before(const char *text, size_t container, json_item item)
{
    json_item before = { 0 };
    json_each (text, container, one) {
        if (one.start == item.start) {
            break;
        }
        before = one;
    }
    return before;
}

json_item json_element(const char *text, size_t list, int index)
{
    json_each (text, list, one) {
        if (index-- == 0) {
            return one;
        }
    }
    return (json_item){ 0 };
}

bool json_string_is(const char *text, size_t at, const char *wanted)
{
    if (text[at] != '"') {
        return false;
    }
    size_t length = string_end(text, at) - at;
    if (!memchr(text + at, '\\', length)) {
        return strlen(wanted) == length - 2 && memcmp(text + at + 1, wanted, length - 2) == 0;
    }
    cJSON *decoded = cJSON_ParseWithLength(text + at, length);
    bool same = decoded && strcmp(decoded->valuestring, wanted) == 0;
    cJSON_Delete(decoded);
    return same;
}

json_item json_member(const char *text, size_t object, const char *key)
{
    json_each (text, object, one) {
        if (text[object] == '{' && json_string_is(text, one.start, key)) {
            return one;
        }
    }
    return (json_item){ 0 };
}

static size_t pass_character(const char *text, size_t offset, source_pos *at)
{
    uint32_t codepoint;
    offset += (size_t)utf8_decode(text + offset, &codepoint);
    bool ends_line = codepoint == '\n' || (codepoint == '\r' && text[offset] != '\n');
    at->line += ends_line;
    at->col = ends_line ? 1 : at->col + 1;
    return offset;
}

size_t json_offset_of(const char *text, source_pos at)
{
    size_t offset = mark_length(text);
    source_pos now = { NULL, 1, 1 };
    while (text[offset] && (now.line < at.line || (now.line == at.line && now.col < at.col))) {
        offset = pass_character(text, offset, &now);
    }
    return offset;
}

source_pos json_position_of(const char *text, size_t offset)
{
    source_pos now = { NULL, 1, 1 };
    for (size_t at = mark_length(text); at < offset && text[at];) {
        at = pass_character(text, at, &now);
    }
    return now;
}
