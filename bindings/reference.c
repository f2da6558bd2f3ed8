#include "bindings/reference.h"

#include "bindings/bind.h"

static void write_functions(const api_module *module, const char *prefix, bool methods, FILE *out)
{
    for (const api_function *f = module->functions; f->signature; f++) {
        const char *separator = !prefix[0] ? "" : methods && api_is_callable(f) ? ":" : ".";
        fprintf(out, "- `%s%s%s`  \n  %s\n", prefix, separator, f->signature, f->doc);
    }
}

static void write_module(const api_module *module, const char *prefix, bool methods, FILE *out)
{
    fprintf(out, "\n### %s\n\n%s\n\n", module->name, module->doc);
    write_functions(module, prefix, methods, out);
}

// A bound of a million or more only guards the arithmetic, and would be noise here.
static void write_range(const field *f, FILE *out)
{
    if (f->max <= 0 || f->min <= -1e6) {
        return;
    }
    fprintf(out,
            f->flags & FIELD_ABOVE_MIN ? ", above %g"
            : f->max < 1e6             ? ", %g"
                                       : ", from %g",
            f->min);
    if (f->max < 1e6) {
        fprintf(out, f->flags & FIELD_ABOVE_MIN ? ", up to %g" : " to %g", f->max);
    }
}

static void write_kind(const field *f, FILE *out)
{
    static const char *const kinds[] = {
        [FIELD_BOOL] = "boolean",  [FIELD_INTEGER] = "integer",
        [FIELD_NUMBER] = "number", [FIELD_ANGLE] = "angle",
        [FIELD_COLOR] = "colour",  [FIELD_ENUM] = "",
        [FIELD_STRING] = "string", [FIELD_ASSET] = "path",
        [FIELD_ENTITY] = "entity", [FIELD_RECT] = "[x, y, width, height]",
        [FIELD_LAYER] = "layer",   [FIELD_LAYERS] = "list of layers",
        [FIELD_LIST] = "table",
    };
    fputs(kinds[f->kind], out);
    for (int i = 0; f->kind == FIELD_ENUM && f->names[i]; i++) {
        fprintf(out, "%s`%s`", i ? ", " : "", f->names[i]);
    }
    write_range(f, out);
}

static void write_default(catalog *known, const component_type *type, const field *f, FILE *out)
{
    if (f->flags & FIELD_READ_ONLY) {
        fputs("read-only", out);
        return;
    }
    value item = catalog_default(known, type, f);
    if (item.kind == VALUE_BOOL) {
        fputs(item.flag ? "true" : "false", out);
    } else if (item.kind == VALUE_NUMBER) {
        fprintf(out, "%.4g", item.number);
    } else if (item.kind == VALUE_TEXT && item.text[0]) {
        fprintf(out, "`%s`", item.text);
    }
}

static void write_component(catalog *known, const component_type *type, FILE *out)
{
    fprintf(out, "\n### %s\n\n%s\n\n| Field | Kind | Default | |\n|---|---|---|---|\n", type->name,
            catalog_doc(type));
    for (const field *f = type->fields; f->name; f++) {
        fprintf(out, "| `%s` | ", f->name);
        write_kind(f, out);
        fputs(" | ", out);
        write_default(known, type, f, out);
        fprintf(out, " | %s%s |\n", f->doc ? f->doc : "",
                f->flags & FIELD_LOAD_ONLY ? " It cannot be assigned later." : "");
    }
    const api_module *methods = api_find_module(component_modules, type->name);
    if (methods) {
        fputc('\n', out);
        write_functions(methods, type->name, true, out);
    }
}

void reference_write(catalog *known, FILE *out)
{
    fputs("# API reference\n\n"
          "<!-- Written from the engine's own tables by `./dev docs`. Edit those, not this. -->\n\n"
          "Units are pixels, seconds and radians. `y` points down, and angles turn clockwise.\n"
          "[Scripts](scripts.md) explains how these parts work together.\n\n## Components\n\n"
          "The same fields are written in JSON and in Lua. A number reads back exactly as written. "
          "A table,\n"
          "which in JSON is a list or an object, reads as a copy, and is assigned whole.\n",
          out);
    for (const component_type *const *type = known->types; *type; type++) {
        write_component(known, *type, out);
    }
    fputs("\n## Scripts\n", out);
    write_module(&callbacks_module, "", false, out);
    write_module(&entity_module, entity_module.name, true, out);
    write_module(&task_module, task_module.name, true, out);
    for (const api_module *const *module = global_modules; *module; module++) {
        write_module(*module, (*module)->name, false, out);
        if (*module == &audio_module) {
            write_module(&voice_module, voice_module.name, true, out);
        }
    }
    write_module(&sandbox_module, "", false, out);
    fputs("\n## Tests\n", out);
    write_module(&test_module, test_module.name, false, out);
}
