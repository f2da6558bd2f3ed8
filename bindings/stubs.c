// The types in a signature are already LuaCATS, so they are copied as they stand.
#include "bindings/stubs.h"

#include <ctype.h>
#include <string.h>

#include "bindings/bind.h"

// `separator` comes between the owner and the name: ":", "." or for a global "".
static void write_function(const api_function *f, const char *owner, const char *separator,
                           FILE *out)
{
    const char *parameters = api_first_parameter(f);
    const char *item = parameters;
    fprintf(out, "\n---%s\n", f->doc);
    for (; *item != ')'; item = api_next_item(item)) {
        int name = (int)strcspn(item, ":");
        fprintf(out, "---@param %.*s%.*s\n", name, item, api_item_length(item) - name - 1,
                item + name + 1);
    }
    for (item += strspn(item, "): "); *item; item = api_next_item(item)) {
        fprintf(out, "---@return %.*s\n", api_item_length(item), item);
    }
    fprintf(out, "function %s%s%.*s(", owner, separator, api_name_length(f), f->signature);
    for (item = parameters; *item != ')'; item = api_next_item(item)) {
        fprintf(out, "%s%.*s", item == parameters ? "" : ", ", (int)strcspn(item, "?:"), item);
    }
    fputs(") end\n", out);
}

static void write_functions(const api_module *module, const char *owner, const char *separator,
                            FILE *out)
{
    for (const api_function *f = module->functions; f->signature; f++) {
        if (api_is_callable(f)) {
            write_function(f, owner, separator, out);
        }
    }
}

static void write_members(const api_module *module, FILE *out)
{
    for (const api_function *f = module->functions; f->signature; f++) {
        if (!api_is_callable(f)) {
            fprintf(out, "---@field %.*s%s # %s\n", api_name_length(f), f->signature,
                    f->signature + api_name_length(f) + 1, f->doc);
        }
    }
}

// A class is named as its module is, but with a capital.
static void write_class(const api_module *module, FILE *out)
{
    fprintf(out, "\n---%s\n---@class %c%s\n", module->doc, toupper(module->name[0]),
            module->name + 1);
    write_members(module, out);
    fprintf(out, "local %s = {}\n", module->name);
    write_functions(module, module->name, ":", out);
}

static void write_global(const api_module *module, FILE *out)
{
    fprintf(out, "\n---%s\n---@class engine.%s\n", module->doc, module->name);
    write_members(module, out);
    fprintf(out, "%s = {}\n", module->name);
    write_functions(module, module->name, ".", out);
}

static void write_choices(const char *const *names, FILE *out)
{
    for (int i = 0; names[i]; i++) {
        fputs(i ? "|\"" : "\"", out);
        for (const char *c = names[i]; *c; c++) { // A game's layers may be named anything.
            bool plain = (unsigned char)*c >= ' ' && !strchr("\"\\", *c);
            fprintf(out, plain ? "%c" : "\\%03d", *c);
        }
        fputc('"', out);
    }
}

// A field has one type for reading and writing, so it gets the one that it reads as.
static void write_field_type(const field *f, FILE *out)
{
    static const char *const types[] = {
        [FIELD_BOOL] = "boolean",          [FIELD_INTEGER] = "integer",
        [FIELD_NUMBER] = "number",         [FIELD_ANGLE] = "number",
        [FIELD_COLOR] = "string",          [FIELD_STRING] = "string",
        [FIELD_ASSET] = "string?",         [FIELD_ENTITY] = "Entity?",
        [FIELD_RECT] = "number[]?",        [FIELD_LAYER] = "engine.Layer",
        [FIELD_LAYERS] = "engine.Layer[]", [FIELD_LIST] = "table",
    };
    if (f->kind == FIELD_ENUM) {
        write_choices(f->names, out);
    } else if (f->kind == FIELD_ASSET && f->asset == ASSET_TILESET) {
        fputs("string|table|nil", out);
    } else {
        fputs(types[f->kind], out);
    }
}

static void write_component(const component_type *type, FILE *out)
{
    fprintf(out, "\n---%s\n---@class Component.%s\n", catalog_doc(type), type->name);
    for (const field *f = type->fields; f->name; f++) {
        // Saying "public" lets a game call a field of its own "private" or "package".
        fprintf(out, "---@field public %s ", f->name);
        write_field_type(f, out);
        fprintf(out, "%s%s%s%s\n", f->doc ? " # " : "", f->doc ? f->doc : "",
                f->flags & FIELD_READ_ONLY ? " Read-only." : "",
                f->flags & FIELD_LOAD_ONLY ? " Fixed once it is added." : "");
    }
    const api_module *methods = api_find_module(component_modules, type->name);
    if (methods) {
        write_members(methods, out);
        char variable[64]; // Not the bare name, which would hide a module such as `fsm`.
        snprintf(variable, sizeof variable, "%s_component", type->name);
        fprintf(out, "local %s = {}\n", variable);
        write_functions(methods, variable, ":", out);
    }
}

static void write_components(const catalog *known, FILE *out)
{
    fputs("\n---@alias engine.Layer ", out);
    write_choices(known->layers->names, out);
    fputs(known->complete ? "\n" : "|string\n", out);
    fputs("\n---@alias Component\n", out);
    for (const component_type *const *type = known->types; *type; type++) {
        fprintf(out, "---| Component.%s\n", (*type)->name);
    }
    for (const component_type *const *type = known->types; *type; type++) {
        write_component(*type, out);
    }
}

// An absent component is nil, but saying so would have every script check for its own transform.
static void write_entity(const catalog *known, FILE *out)
{
    write_class(&entity_module, out);
    fputs("\n---@class Entity\n", out);
    for (const component_type *const *type = known->types; *type; type++) {
        fprintf(out, "---@field public %s Component.%s # %s\n", (*type)->name, (*type)->name,
                catalog_doc(*type));
    }
    for (const api_function *f = callbacks_module.functions; f->signature; f++) {
        const char *parameters = api_first_parameter(f);
        fprintf(out, "---@field %.*s? fun(self: Entity%s%s # %s\n", api_name_length(f),
                f->signature, *parameters == ')' ? "" : ", ", parameters, f->doc);
    }
}

static void write_globals(FILE *out)
{
    for (const api_module *const *module = global_modules; *module; module++) {
        write_global(*module, out);
    }
    for (const api_function *f = sandbox_module.functions; f->signature; f++) {
        // A language server follows its own `require` into the file, and would not follow this one.
        if (strncmp(f->signature, "require(", strlen("require(")) != 0) {
            write_function(f, "", "", out);
        }
    }
}

static void write_tests(FILE *out)
{
    fprintf(out, "\n---%s\n---@class engine.Test\n", test_module.doc);
    write_members(&test_module, out);
    fprintf(out, "local %s = {}\n", test_module.name);
    write_functions(&test_module, test_module.name, ".", out);
    write_functions(&test_file_module, "", "", out);
}

void stubs_write(catalog *known, FILE *out)
{
    fputs("---@meta\n-- Written by `engine-run api --format lua`, for editors. It is never run.\n",
          out);
    write_components(known, out);
    write_entity(known, out);
    write_class(&task_module, out);
    write_class(&voice_module, out);
    for (const api_module *const *record = record_modules; *record; record++) {
        write_class(*record, out);
    }
    write_globals(out);
    write_tests(out);
}
