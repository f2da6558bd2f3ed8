#include "runtime/web_page.h"

#include <string.h>

#include "engine/core/bytes.h"
#include "engine/core/hash.h"
#include "runtime/save_path.h"

// Safe between tags, and in an attribute.
static void put_escaped(byte_writer *out, const char *text)
{
    for (; *text; text++) {
        char code[8];
        bool is_special = strchr("<>&\"'", *text) != NULL;
        bytes_put(out, is_special ? code : text,
                  is_special ? (size_t)snprintf(code, sizeof code, "&#%d;", *text) : 1);
    }
}

// The pad's controls that the settings bind, for the buttons on a touch screen.
static void put_pad_controls(byte_writer *out, const value *item)
{
    if (item->kind == VALUE_TEXT && strncmp(item->text, "pad:", 4) == 0) {
        put_escaped(out, item->text + 4);
        bytes_put(out, " ", 1);
    }
    for (int i = 0; i < item->count; i++) {
        put_pad_controls(out, item->kind == VALUE_LIST ? &item->items[i] : &item->members[i].value);
    }
}

static void put_blank(const web_page *page, const char *name, byte_writer *out)
{
    char text[SAVE_PATH_NAME_SIZE] = "";
    if (strncmp(name, "title}}", 7) == 0) {
        put_escaped(out, page->source->window.title);
    } else if (strncmp(name, "pad}}", 5) == 0) {
        put_pad_controls(out, page->source->settings);
    } else if (strncmp(name, "id}}", 4) == 0) {
        save_path_name(page->source, text);
    } else if (strncmp(name, "size}}", 6) == 0) {
        snprintf(text, sizeof text, "%zu", page->wasm_size + page->packed.size);
    } else { // "version", which keeps a browser from mixing new files with those it has cached.
        snprintf(text, sizeof text, "%08x",
                 (unsigned)hash_crc32(page->runtime_crc, page->packed.bytes, page->packed.size));
    }
    put_escaped(out, text);
}

file_data web_page_fill(const web_page *page, arena *memory)
{
    byte_writer out = { memory };
    const char *rest = page->form.bytes;
    for (const char *blank; (blank = strstr(rest, "{{")) && strstr(blank, "}}");
         rest = strstr(blank, "}}") + 2) {
        bytes_put(&out, rest, (size_t)(blank - rest));
        put_blank(page, blank + 2, &out);
    }
    bytes_put(&out, rest, strlen(rest));
    return (file_data){ (const char *)out.bytes, out.size };
}
