// cJSON's own printer is not used, because it rounds numbers.
#include "engine/core/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/files.h"
#include "engine/core/utf8.h"

void json_write_number(double number, FILE *out)
{
    char text[32] = "null";
    for (int digits = 15; digits <= 17 && isfinite(number); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    fputs(text, out);
}

void json_write_text(const char *text, FILE *out)
{
    fputc('"', out);
    while (*text) {
        uint32_t codepoint;
        int length = utf8_decode(text, &codepoint);
        if (codepoint == '"' || codepoint == '\\') {
            fprintf(out, "\\%c", *text);
        } else if (codepoint == '\n') {
            fputs("\\n", out);
        } else if (codepoint < ' ' || codepoint == UTF8_REPLACEMENT) {
            fprintf(out, "\\u%04x", (unsigned)codepoint);
        } else {
            fwrite(text, 1, (size_t)length, out);
        }
        text += length;
    }
    fputc('"', out);
}

static bool fits_a_line(const value *item)
{
    size_t width = 0;
    for (int i = 0; i < item->count; i++) {
        const value *child = value_part(item, i);
        width += item->kind == VALUE_OBJECT ? strlen(item->members[i].key) + 4 : 0;
        width += child->kind == VALUE_TEXT ? strlen(child->text) + 4 : 6;
        width += child->count > 0 ? 100 : 0;
    }
    return width <= 72;
}

static void write_value(const value *item, int depth, FILE *out);

static void write_container(const value *item, int depth, FILE *out)
{
    bool keyed = item->kind == VALUE_OBJECT;
    bool one_line = fits_a_line(item);
    fputc(keyed ? '{' : '[', out);
    for (int i = 0; i < item->count; i++) {
        if (one_line) {
            fputs(i ? ", " : "", out);
        } else {
            fprintf(out, "%s\n%*s", i ? "," : "", 2 * depth + 2, "");
        }
        if (keyed) {
            json_write_text(item->members[i].key, out);
            fputs(": ", out);
        }
        write_value(value_part(item, i), depth + 1, out);
    }
    if (!one_line) {
        fprintf(out, "\n%*s", 2 * depth, "");
    }
    fputc(keyed ? '}' : ']', out);
}

static void write_value(const value *item, int depth, FILE *out)
{
    switch (item->kind) {
    case VALUE_BOOL:
        fputs(item->flag ? "true" : "false", out);
        break;
    case VALUE_NUMBER:
        json_write_number(item->number, out);
        break;
    case VALUE_TEXT:
        json_write_text(item->text, out);
        break;
    case VALUE_LIST:
    case VALUE_OBJECT:
        write_container(item, depth, out);
        break;
    default:
        fputs("null", out);
        break;
    }
}

void json_write(const value *item, FILE *out)
{
    write_value(item, 0, out);
    fputc('\n', out);
}

bool json_save(const value *item, const char *path, diag *err)
{
    FILE *out = file_create(path, err);
    if (!out) {
        return false;
    }
    json_write(item, out);
    return file_finish(out, path, err);
}
