#include "runtime/editing/json_text.h"

#include <string.h>

#include "engine/core/bytes.h"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_break(char c)
{
    return c == '\n' || c == '\r';
}

// A file that gives no example of something gets the style of the engine's own games.
static json_style learn_style(const char *text)
{
    const char *line = text + strcspn(text, "\r\n");
    const char *colon = strstr(text, "\":"), *tight = strstr(text, "{\""),
               *padded = strstr(text, "{ \"");
    json_style style = { line[0] != '\r'   ? "\n"
                         : line[1] == '\n' ? "\r\n"
                                           : "\r",
                         "  ", !tight || (padded && padded < tight), !colon || colon[2] == ' ',
                         colon && !line[strspn(line, " \t\r\n")] };
    for (; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, "\r\n");
        int depth = (int)strspn(line, " \t");
        if (depth > 0 && line[depth] == '"') {
            snprintf(style.indent, sizeof style.indent, "%.*s", depth, line);
            break;
        }
    }
    return style;
}

void json_text_splice(json_text *t, size_t at, size_t removed, file_data inserted)
{
    size_t size = t->size - removed + inserted.size;
    if (size >= t->capacity) {
        size_t capacity = size + size / 2 + 64;
        t->bytes = arena_resize(t->memory, t->bytes, t->capacity, capacity);
        t->capacity = capacity;
    }
    if (inserted.size != removed) {
        memmove(t->bytes + at + inserted.size, t->bytes + at + removed, t->size - at - removed);
    }
    if (inserted.size > 0) {
        memcpy(t->bytes + at, inserted.bytes, inserted.size);
    }
    t->bytes[t->size = size] = '\0';
    t->revision++;
    for (size_t *mark = t->marks.items, *end = mark ? mark + t->marks.count : NULL; mark != end;
         mark++) {
        *mark += *mark >= at + removed ? inserted.size - removed : 0;
    }
}

void json_text_set(json_text *t, file_data text)
{
    json_text_splice(t, 0, t->size, text);
    t->style = learn_style(t->bytes);
}

void json_text_free(json_text *t)
{
    arena_free(t->memory, t->bytes, t->capacity);
    array_free(t->memory, &t->marks);
    *t = (json_text){ t->memory };
}

// The blanks that begin the line on which `at` is.
static file_data indent_at(const json_text *t, size_t at)
{
    while (at > 0 && !is_break(t->bytes[at - 1])) {
        at--;
    }
    return (file_data){ t->bytes + at, strspn(t->bytes + at, " \t") };
}

static size_t back_over_blanks(const json_text *t, size_t at)
{
    while (at > 0 && is_blank(t->bytes[at - 1])) {
        at--;
    }
    return at;
}

static bool starts_line(const json_text *t, size_t at)
{
    at = back_over_blanks(t, at);
    return at > 0 && is_break(t->bytes[at - 1]);
}

// Where the line ends, if nothing but comments follows `at` on it; or else 0.
static size_t rest_of_line(const json_text *t, size_t at)
{
    const char *text = t->bytes;
    for (at += strspn(text + at, " \t"); text[at] == '/'; at += strspn(text + at, " \t")) {
        at = json_comment_end(text, at);
    }
    return is_break(text[at]) ? at : 0;
}

static size_t break_length(const char *text)
{
    return text[0] == '\r' && text[1] == '\n' ? 2 : 1;
}

const char *json_text_cut(const json_text *t, size_t start, size_t end, scratch *space)
{
    char *literal = scratch_alloc(space, end - start + 1), *next = literal;
    file_data indent = { 0 };
    for (size_t at = start; at < end;) {
        if (!is_break(t->bytes[at])) {
            *next++ = t->bytes[at++];
            continue;
        }
        indent = indent.bytes ? indent : indent_at(t, start);
        *next++ = '\n';
        at += break_length(t->bytes + at);
        for (size_t i = 0; i < indent.size && is_blank(t->bytes[at]); i++) {
            at++;
        }
    }
    return literal;
}

// New text, as it is put together.
typedef struct patch {
    json_text *t;
    byte_writer out;
    size_t near; // Its lines are indented as this offset's is,
    int deeper;  // and by so many levels more.
    size_t item_start;
} patch;

static patch patch_near(json_text *t, size_t near)
{
    return (patch){ t, { t->memory }, near };
}

static void put(patch *p, const char *text)
{
    bytes_put(&p->out, text, strlen(text));
}

static void put_line_end(patch *p)
{
    file_data indent = indent_at(p->t, p->near);
    put(p, p->t->style.line_end);
    bytes_put(&p->out, indent.bytes, indent.size);
    put(p, p->deeper ? p->t->style.indent : "");
}

static void put_literal(patch *p, const char *literal)
{
    for (size_t length; *literal; literal += length) {
        length = strcspn(literal, "\n");
        bytes_put(&p->out, literal, length);
        if (literal[length]) {
            length++;
            if (literal[length] == '\n') {
                put(p, p->t->style.line_end);
            } else {
                put_line_end(p);
            }
        }
    }
}

static void put_item(patch *p, const char *key, const char *literal)
{
    p->item_start = p->out.size;
    if (key) {
        scratch space = { p->t->memory };
        put(p, json_format(&VALUE_OF_TEXT(key), &p->t->style, &space));
        put(p, p->t->style.spaced ? ": " : ":");
        scratch_free(&space);
    }
    put_literal(p, literal);
}

// Returns where the item in it starts.
static size_t apply(patch *p, size_t at, size_t removed)
{
    json_text_splice(p->t, at, removed, (file_data){ (const char *)p->out.bytes, p->out.size });
    bytes_free(&p->out);
    return at + p->item_start;
}

static size_t insert_in_empty(json_text *t, size_t container, const char *key, const char *literal)
{
    size_t closer = json_skip(t->bytes, container + 1), line_end = rest_of_line(t, container + 1);
    bool wants_line = !t->style.flat && !key && (literal[0] == '{' || strchr(literal, '\n'));
    const char *padding = key && t->style.padded ? " " : "";
    patch p = patch_near(t, container);
    p.deeper = line_end || wants_line;
    if (p.deeper) {
        put_line_end(&p);
    }
    put(&p, p.deeper ? "" : padding);
    put_item(&p, key, literal);
    if (line_end) {
        return apply(&p, line_end, 0);
    }
    put(&p, p.deeper ? "" : padding);
    if (p.deeper) {
        p.deeper = 0;
        put_line_end(&p);
    }
    size_t from = back_over_blanks(t, closer);
    return apply(&p, from, closer - from);
}

static size_t insert_first(json_text *t, size_t container, json_item first, const char *key,
                           const char *literal)
{
    size_t line_end = rest_of_line(t, container + 1);
    patch p = patch_near(t, first.start);
    if (line_end) {
        put_line_end(&p);
    }
    put_item(&p, key, literal);
    put(&p, line_end || !t->style.spaced ? "," : ", ");
    return apply(&p, line_end ? line_end : first.start, 0);
}

static size_t insert_after(json_text *t, json_item previous, const char *key, const char *literal)
{
    size_t next = json_skip(t->bytes, previous.end);
    bool has_comma = t->bytes[next] == ',';
    size_t line_end =
        starts_line(t, previous.start) ? rest_of_line(t, has_comma ? next + 1 : previous.end) : 0;
    patch p = patch_near(t, previous.start);
    if (!line_end) {
        put(&p, t->style.spaced ? ", " : ",");
        put_item(&p, key, literal);
        return apply(&p, previous.end, 0);
    }
    put_line_end(&p);
    put_item(&p, key, literal);
    put(&p, has_comma ? "," : "");
    size_t start = apply(&p, line_end, 0);
    if (!has_comma) {
        json_text_splice(t, previous.end, 0, (file_data){ ",", 1 });
    }
    return start + !has_comma;
}

json_item json_insert(json_text *t, size_t container, json_item previous, const char *key,
                      const char *literal)
{
    json_item first = previous.end ? previous : json_first(t->bytes, container);
    size_t start = previous.end ? insert_after(t, previous, key, literal)
                   : first.end  ? insert_first(t, container, first, key, literal)
                                : insert_in_empty(t, container, key, literal);
    return json_next(t->bytes, container, (json_item){ .end = start });
}

json_item json_append(json_text *t, size_t container, const char *key, const char *literal)
{
    return json_insert(t, container, json_before(t->bytes, container, (json_item){ 0 }), key,
                       literal);
}

static void erase(json_text *t, size_t from, size_t to)
{
    json_text_splice(t, from, to - from, (file_data){ 0 });
}

// With its line, if it is alone there, or else with the blanks on one side of it.
static void erase_neatly(json_text *t, size_t from, size_t to)
{
    size_t before = back_over_blanks(t, from), after = to + strspn(t->bytes + to, " \t");
    char next = t->bytes[after];
    if (starts_line(t, from) && is_break(next)) {
        erase(t, before, after + break_length(t->bytes + after));
    } else if (!starts_line(t, from) && (is_break(next) || next == '}' || next == ']')) {
        erase(t, before, to);
    } else {
        erase(t, from, after);
    }
}

void json_remove(json_text *t, size_t container, json_item item)
{
    size_t next = json_skip(t->bytes, item.end);
    bool has_comma = t->bytes[next] == ',';
    json_item previous = has_comma ? (json_item){ 0 } : json_before(t->bytes, container, item);
    if (has_comma) {
        erase(t, next, next + 1);
    }
    erase_neatly(t, item.start, item.end);
    if (previous.end) {
        size_t comma = json_skip(t->bytes, previous.end);
        erase(t, comma, comma + 1);
    }
    size_t inside = container + 1 + strspn(t->bytes + container + 1, " \t\r\n");
    if (t->bytes[inside] == '}' || t->bytes[inside] == ']') {
        erase(t, container + 1, inside);
    }
}

void json_replace(json_text *t, json_item item, const char *literal)
{
    patch p = patch_near(t, item.start);
    put_literal(&p, literal);
    apply(&p, item.value, item.end - item.value);
}
