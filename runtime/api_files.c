#include "runtime/api_files.h"

#include "bindings/reference.h"
#include "bindings/stubs.h"
#include "engine/core/json.h"
#include "runtime/schema.h"

const api_file api_files[] = {
    { "api.lua", API_LUA },
    { "game.schema.json", API_SCHEMA, "game" },
    { "scene.schema.json", API_SCHEMA, "scene" },
    { "prefab.schema.json", API_SCHEMA, "prefab" },
    { "tileset.schema.json", API_SCHEMA, "tileset" },
    { "sheet.schema.json", API_SCHEMA, "sheet" },
    { "API.md", API_MARKDOWN },
    { 0 },
};

void api_file_write(const api_file *file, catalog *known, FILE *out)
{
    if (file->format == API_LUA) {
        stubs_write(known, out);
    } else if (file->format == API_MARKDOWN) {
        reference_write(known, out);
    } else {
        value schema = schema_build(known, file->kind);
        json_write(&schema, out);
    }
}
