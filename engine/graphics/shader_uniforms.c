// Finds the uniforms in a shader's text, and reads values for them.
#include "engine/graphics/shader.h"

#include <string.h>

static const char word_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else {
            return at;
        }
    }
}

// Takes a word or one other character. It is empty at the end, and a long word is cut short.
static void take_token(uniform_scan *scan, char token[UNIFORM_NAME_SIZE])
{
    const char *start = skip_blanks(scan->next);
    size_t length = strspn(start, word_letters);
    length += length == 0 && *start;
    scan->next = start + length;
    length = length < UNIFORM_NAME_SIZE ? length : UNIFORM_NAME_SIZE - 1;
    memcpy(token, start, length);
    token[length] = '\0';
}

static void skip_past(uniform_scan *scan, const char *wanted)
{
    char token[UNIFORM_NAME_SIZE];
    do {
        take_token(scan, token);
    } while (token[0] && strcmp(token, wanted) != 0);
}

static uniform_type take_type(uniform_scan *scan)
{
    static const char *const names[] = { "float", "vec2", "vec3", "vec4", "int", "bool" };
    char token[UNIFORM_NAME_SIZE];
    take_token(scan, token);
    if (strcmp(token, "lowp") == 0 || strcmp(token, "mediump") == 0 ||
        strcmp(token, "highp") == 0) {
        take_token(scan, token);
    }
    int type = 0;
    while (type < UNIFORM_OTHER && strcmp(token, names[type]) != 0) {
        type++;
    }
    return (uniform_type)type;
}

bool uniform_scan_next(uniform_scan *scan)
{
    char token[UNIFORM_NAME_SIZE];
    if (!scan->continues) {
        skip_past(scan, "uniform");
        scan->type = take_type(scan);
    }
    take_token(scan, scan->found.name);
    take_token(scan, token);
    scan->found.type = token[0] == '[' ? UNIFORM_OTHER : scan->type;
    if (token[0] == '[') {
        skip_past(scan, "]");
        take_token(scan, token);
    }
    scan->continues = token[0] == ',';
    return scan->found.name[0] != '\0';
}

static source_pos position_in(const char *path, const char *text, const char *at)
{
    source_pos place = { path, 1, 1 };
    for (; text < at; text++) {
        place.line += *text == '\n';
        place.col = *text == '\n' ? 1 : place.col + 1;
    }
    return place;
}

bool shader_check_text(const char *path, const char *text, diag *err)
{
    const char *first = skip_blanks(text);
    if (strncmp(first, "#version", strlen("#version")) == 0) {
        return diag_fail(err, position_in(path, text, first),
                         "remove #version: the engine supplies it");
    }
    for (uniform_scan scan = { text }; uniform_scan_next(&scan);) {
        if (scan.next[-1] == '=') {
            return diag_fail(err, position_in(path, text, scan.next - 1),
                             "a uniform cannot have a value here: give '%s' one in shader.uniforms",
                             scan.found.name);
        }
    }
    return true;
}

static bool read_vector(const value *item, const char *what, int count, double numbers[4],
                        diag *err)
{
    static const char *const shapes[] = { "[x, y]", "[x, y, z] or a colour",
                                          "[x, y, z, w] or a colour" };
    color shade;
    if (item->kind != VALUE_TEXT || count < 3) {
        return value_read_numbers(item, what, shapes[count - 2], count, numbers, err);
    }
    if (!value_read_color(item, what, &shade, err)) {
        return false;
    }
    memcpy(numbers,
           (double[]){ shade.r / 255.0, shade.g / 255.0, shade.b / 255.0, shade.a / 255.0 },
           sizeof(double[4]));
    return true;
}

bool uniform_read(const uniform *declared, const value *item, float numbers[4], diag *err)
{
    char what[UNIFORM_NAME_SIZE + 16];
    snprintf(what, sizeof what, "the uniform '%s'", declared->name);
    double parts[4] = { 0 };
    int whole = 0;
    bool flag = false, ok;
    switch (declared->type) {
    case UNIFORM_OTHER:
        return diag_fail(err, item->at,
                         "%s can be set only if it is a float, int, bool, vec2, vec3 or vec4",
                         what);
    case UNIFORM_FLOAT:
        ok = value_read_number(item, what, -1e30, 1e30, parts, err);
        break;
    case UNIFORM_INT:
        ok = value_read_int(item, what, -(1 << 24), 1 << 24, &whole, err);
        break;
    case UNIFORM_BOOL:
        ok = value_read_bool(item, what, &flag, err);
        break;
    default:
        ok = read_vector(item, what, (int)declared->type + 1, parts, err);
    }
    parts[0] += whole + flag;
    for (int i = 0; i < 4; i++) {
        numbers[i] = (float)clamp(parts[i], -1e30, 1e30);
    }
    return ok;
}
