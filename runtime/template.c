// JSON is edited as text, which keeps its comments and its layout.
#include "runtime/template.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "engine/core/hash.h"
#include "engine/core/json.h"
#include "runtime/editing/json_places.h"

#define TEMPLATES "templates/"

enum { LONGEST_ID = 64 };

// What follows `prefix` in `text`, or NULL if it starts otherwise.
static const char *after(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

const char **template_names(scratch *space)
{
    int count = 0;
    while (built_in_files[count].path) {
        count++;
    }
    const char **names = scratch_new(space, const char *, count + 1);
    const char **next = names;
    for (int i = 0; i < count; i++) {
        const char *name = after(built_in_files[i].path, TEMPLATES);
        const char *slash = name ? strchr(name, '/') : NULL;
        if (slash && strcmp(slash, "/game.json") == 0) {
            *next++ = scratch_copy_text(space, name, (size_t)(slash - name));
        }
    }
    return names;
}

const char *template_path_of(const built_in_file *file, const char *name)
{
    return after(after(after(file->path, TEMPLATES), name), "/");
}

// "My Game!" gives "my-game". Titles with no ASCII letter or digit still get save folders apart.
static void make_id(const char *title, char id[LONGEST_ID + 1])
{
    int length = 0;
    for (const char *c = title; *c && length < LONGEST_ID; c++) {
        if (isalnum((unsigned char)*c) || *c == '_') {
            id[length++] = (char)tolower(*c);
        } else if (length > 0 && id[length - 1] != '-') {
            id[length++] = '-';
        }
    }
    id[length - (length > 0 && id[length - 1] == '-')] = '\0';
    if (length == 0) {
        uint32_t digest = (uint32_t)hash_bytes(HASH_START, title, strlen(title));
        snprintf(id, LONGEST_ID + 1, "game-%08" PRIx32, digest);
    }
}

static bool has_object(const value *root, const char *key)
{
    return value_get(root, key) && value_get(root, key)->kind == VALUE_OBJECT;
}

// NULL for plain data, and for the files of other programs.
static const char *kind_of(const char *path, const value *root)
{
    return strcmp(path, "game.json") == 0 ? "game"
           : after(path, "prefabs/")      ? "prefab"
           : value_get(root, "entities")  ? "scene"
           : has_object(root, "tiles")    ? "tileset"
           : has_object(root, "clips")    ? "sheet"
                                          : NULL;
}

static const char *skip_string(const char *quote)
{
    const char *c = quote + 1;
    while (*c != '"') {
        c += *c == '\\' ? 2 : 1;
    }
    return c + 1;
}

static void write_schema_key(const char *path, const char *kind, FILE *out)
{
    fputs("\n  \"$schema\": \"", out);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        fputs("../", out);
    }
    fprintf(out, "%s" TEMPLATE_API_FOLDER "/%s.schema.json\",", strchr(path, '/') ? "" : "./",
            kind);
}

// Copies `text` from `rest`, just inside the brace of `root`, giving it the members of `changes`.
static void write_changed(const char *text, const char *rest, const value *root,
                          const value *changes, FILE *out)
{
    for (int i = 0; i < changes->count; i++) {
        if (!value_get(root, changes->members[i].key)) {
            fprintf(out, "\n  \"%s\": ", changes->members[i].key);
            json_write_text(changes->members[i].value.text, out);
            fputc(',', out);
        }
    }
    for (int i = 0; i < root->count; i++) {
        const value *change = value_get(changes, root->members[i].key);
        if (change) {
            const char *old = text + json_offset_of(text, root->members[i].value.at);
            fwrite(rest, 1, (size_t)(old - rest), out);
            json_write_text(change->text, out);
            rest = skip_string(old);
        }
    }
    fputs(rest, out);
}

void template_write(const char *path, file_data original, const char *title, scratch *space,
                    FILE *out)
{
    const char *text = original.bytes;
    const char *extension = strrchr(path, '.');
    diag err;
    bool is_json = extension && strcmp(extension, ".json") == 0;
    const value *root = is_json ? json_parse(text, original.size, path, space, &err) : NULL;
    const char *kind = root ? kind_of(path, root) : NULL;
    if (!kind) {
        fwrite(text, 1, original.size, out);
        return;
    }
    const char *inside = text + json_offset_of(text, root->at) + 1;
    fwrite(text, 1, (size_t)(inside - text), out);
    if (!strstr(text, "\"$schema\"")) {
        write_schema_key(path, kind, out);
    }
    char id[LONGEST_ID + 1];
    value changes = value_object(space, 2);
    if (strcmp(kind, "game") == 0) {
        make_id(title, id);
        value_put(&changes, "id", VALUE_OF_TEXT(id));
        value_put(&changes, "title", VALUE_OF_TEXT(title));
    }
    write_changed(text, inside, root, &changes, out);
}
