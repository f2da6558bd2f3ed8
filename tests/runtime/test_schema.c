// Holds runtime/data/formats.json to the loaders. The linker sends their calls of value.h through
// this file, which compares the keys, choices and ranges that they pass with the schema's.
#include "tests/support/fixture.h"

#include "engine/core/array.h"
#include "engine/scene/blueprint.h"
#include "runtime/schema.h"

// Each kind of object, as a loader's messages name it, and where the schema describes it.
static const struct {
    const char *what, *definition, *key;
} objects[] = {
    { "game.json", "game" },        { "view", "game", "view" }, { "window", "game", "window" },
    { "limits", "game", "limits" }, { "a player", "player" },   { "a scene", "scene" },
    { "a tileset", "tileset" },     { "a tile", "tile" },       { "a sheet", "grid_sheet" },
    { "a clip", "clip" },
};

// The wrappers are given no context, so they have to find this by name.
static struct {
    const value *definitions;
    const value *last[COUNT_OF(objects)]; // The latest object of each kind.
} seen;

static const value *keys_of(int kind)
{
    const value *schema = value_get(seen.definitions, objects[kind].definition);
    if (objects[kind].key) {
        schema = value_get(value_get(schema, "properties"), objects[kind].key);
    }
    return value_get(schema, "properties");
}

// NULL unless `object` has had its keys checked.
static const value *schema_of_member(const value *object, const char *key)
{
    for (int i = 0; object && i < COUNT_OF(objects); i++) {
        if (seen.last[i] == object) {
            return value_get(keys_of(i), key);
        }
    }
    return NULL;
}

static bool is_listed(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static void compare_keys(const char *what, const char *const *keys, const value *described)
{
    for (const char *const *key = keys; *key; key++) {
        if (!value_get(described, *key)) {
            fail_msg("runtime/data/formats.json lacks the key '%s' of %s", *key, what);
        }
    }
    for (int i = 0; i < described->count; i++) {
        const char *key = described->members[i].key;
        if (strcmp(key, "$schema") != 0 && !is_listed(keys, key)) {
            fail_msg("runtime/data/formats.json gives %s the key '%s', which does not load", what,
                     key);
        }
    }
}

// A schema has no maximum where the loader's depends on an image.
static void compare_range(const value *object, const char *key, double min, double max)
{
    const value *least = value_get(schema_of_member(object, key), "minimum");
    const value *most = value_get(schema_of_member(object, key), "maximum");
    if ((least && least->number != min) || (most && most->number != max)) {
        fail_msg("runtime/data/formats.json should have '%s' run from %g to %g", key, min, max);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
__typeof__(value_expect_keys) __real_value_expect_keys, __wrap_value_expect_keys;
__typeof__(value_option_enum) __real_value_option_enum, __wrap_value_option_enum;
__typeof__(value_option_int) __real_value_option_int, __wrap_value_option_int;
__typeof__(value_option_number) __real_value_option_number, __wrap_value_option_number;

bool __wrap_value_expect_keys(const value *item, const char *what, const char *const *keys,
                              diag *err)
{
    for (int i = 0; i < COUNT_OF(objects); i++) {
        if (strcmp(objects[i].what, what) == 0) {
            compare_keys(what, keys, keys_of(i));
            seen.last[i] = item;
            return __real_value_expect_keys(item, what, keys, err);
        }
    }
    fail_msg("no schema is known for %s", what);
    return false;
}

bool __wrap_value_option_enum(const value *object, const char *key, const char *const *names,
                              int *out, diag *err)
{
    const value *choices = value_get(schema_of_member(object, key), "enum");
    for (int i = 0; choices && i <= choices->count; i++) {
        assert_string_equal(i < choices->count ? choices->items[i].text : "",
                            names[i] ? names[i] : "");
    }
    return __real_value_option_enum(object, key, names, out, err);
}

bool __wrap_value_option_int(const value *object, const char *key, int min, int max, int *out,
                             diag *err)
{
    compare_range(object, key, min, max);
    return __real_value_option_int(object, key, min, max, out, err);
}

bool __wrap_value_option_number(const value *object, const char *key, double min, double max,
                                double *out, diag *err)
{
    compare_range(object, key, min, max);
    return __real_value_option_number(object, key, min, max, out, err);
}
// NOLINTEND(bugprone-reserved-identifier)

TEST(the_schemas_have_the_keys_choices_and_ranges_that_the_loaders_have)
{
    fixture f = fixture_create();
    catalog *known = catalog_create(NULL, &f.err);
    value document = schema_build(known, NULL);
    seen.definitions = value_get(&document, "$defs");
    fixture_borrow(&f, "strip.png");
    test_folder_write(&f.folder, "sheet.json",
                      "{'image':'strip.png','clips':{'a':{'frames':[0]}}}");
    assert_ok(fixture_open(&f, "'view':{},'window':{},'limits':{},'players':[{}],"), &f.err);
    fixture_load(&f, "{'entities':[{'animation':{'sheet':'sheet.json'}},"
                     "{'tilemap':{'tileset':{'tiles':{'#':{'frames':[0]}}},'rows':['#']}}]}");
    for (int i = 0; i < COUNT_OF(objects); i++) {
        assert_non_null(seen.last[i]);
    }
    const value *format = value_get(keys_of(0), "format");
    assert_int_equal(value_get(format, "maximum")->number, PROJECT_FORMAT);
    catalog_destroy(known);
    fixture_destroy(&f);
}

TEST(an_entity_has_the_keys_that_the_loader_has_and_every_component)
{
    diag err;
    catalog *known = catalog_create(NULL, &err);
    const char *keys[256] = { 0 };
    int count = 0;
    for (const char *const *key = blueprint_keys; *key; key++) {
        keys[count++] = *key;
    }
    for (const component_type *const *type = known->types; *type; type++) {
        keys[count++] = (*type)->name;
    }
    value document = schema_build(known, "prefab");
    const value *described = value_get(value_get(&document, "$defs"), "entity");
    compare_keys("an entity", keys, value_get(described, "properties"));
    catalog_destroy(known);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schemas_have_the_keys_choices_and_ranges_that_the_loaders_have),
        cmocka_unit_test(an_entity_has_the_keys_that_the_loader_has_and_every_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
