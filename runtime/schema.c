#include "runtime/schema.h"

#include <assert.h>
#include <string.h>

#include "engine/core/json.h"
#include "runtime/built_in.h"
#include "runtime/schema_tables.h"

#define FORMATS "data/formats.json"
#define DEFINITION "#/$defs/"

static value all_definitions(catalog *known)
{
    diag err;
    file_data text = built_in_read(FORMATS);
    const value *written = json_parse(text.bytes, text.size, FORMATS, &known->space, &err);
    assert(written);
    value all = value_object(&known->space, written->count + 2);
    for (const member *one = written->members; one < written->members + written->count; one++) {
        bool is_entity = strcmp(one->key, "entity") == 0;
        value_put(&all, one->key, is_entity ? schema_of_entity(known, &one->value) : one->value);
    }
    value_put(&all, "layer", schema_of_layer(known));
    value_put(&all, "binding", schema_of_binding(&known->space));
    return all;
}

static bool has_type(const value *schema, const char *name)
{
    const value *type = value_get(schema, "type");
    return type && type->kind == VALUE_TEXT && strcmp(type->text, name) == 0;
}

// The loaders take [] for {} and the reverse, since an empty Lua table is both.
static void allow_either_empty(scratch *space, value *schema)
{
    bool list = has_type(schema, "array") && !value_get(schema, "minItems");
    bool object = has_type(schema, "object") && !value_get(schema, "required") &&
                  !value_get(schema, "minProperties");
    if (!list && !object) {
        return;
    }
    value types = value_list(space, 2);
    types.items[0] = *value_get(schema, "type");
    types.items[1] = VALUE_OF_TEXT(list ? "object" : "array");
    value wider = value_object(space, schema->count + 1);
    for (const member *one = schema->members; one < schema->members + schema->count; one++) {
        value_put(&wider, one->key, strcmp(one->key, "type") == 0 ? types : one->value);
    }
    value_put(&wider, list ? "maxProperties" : "maxItems", VALUE_OF_NUMBER(0));
    *schema = wider;
}

// Copies definitions from `all` to `used` as they are first referred to.
typedef struct gathering {
    scratch *space;
    value all, used;
} gathering;

static void gather(gathering *job, const char *name);
static void finish(gathering *job, value *part);

// A game chooses the names under "properties" and the data under "default", so neither may be
// taken for keywords.
static void finish_keyword(gathering *job, member *keyword)
{
    if (strcmp(keyword->key, "properties") == 0) {
        for (int i = 0; i < keyword->value.count; i++) {
            finish(job, &keyword->value.members[i].value);
        }
    } else if (strcmp(keyword->key, "default") != 0) {
        finish(job, &keyword->value);
    }
}

static void finish(gathering *job, value *part)
{
    const value *target = value_get(part, "$ref");
    if (target) {
        gather(job, target->text + strlen(DEFINITION));
    }
    for (int i = 0; i < part->count; i++) {
        if (part->kind == VALUE_LIST) {
            finish(job, &part->items[i]);
        } else {
            finish_keyword(job, &part->members[i]);
        }
    }
    allow_either_empty(job->space, part);
}

static void gather(gathering *job, const char *name)
{
    if (!value_get(&job->used, name)) {
        value_put(&job->used, name, *value_get(&job->all, name));
        finish(job, &job->used.members[job->used.count - 1].value);
    }
}

value schema_build(catalog *known, const char *kind)
{
    scratch *space = &known->space;
    gathering job = { space, all_definitions(known) };
    job.used = value_object(space, job.all.count);
    value document = value_object(space, 5);
    value_put(&document, "$schema", VALUE_OF_TEXT("https://json-schema.org/draft/2020-12/schema"));
    // The JSON language server reads these two.
    value_put(&document, "allowComments", VALUE_OF_BOOL(true));
    value_put(&document, "allowTrailingCommas", VALUE_OF_BOOL(true));
    if (kind) {
        size_t size = sizeof DEFINITION + strlen(kind);
        char *target = scratch_alloc(space, size);
        snprintf(target, size, DEFINITION "%s", kind);
        value_put(&document, "$ref", VALUE_OF_TEXT(target));
        gather(&job, kind);
    }
    for (int i = 0; !kind && i < job.all.count; i++) {
        gather(&job, job.all.members[i].key);
    }
    value_put(&document, "$defs", job.used);
    return document;
}
