#include "tests/support/test.h"

#include <ctype.h>
#include <stdlib.h>

#include "bindings/bind.h"
#include "bindings/stubs.h"

// The caller frees it.
static char *write_stubs(void)
{
    diag err;
    catalog *known = catalog_create(NULL, &err);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    stubs_write(known, out);
    fclose(out);
    catalog_destroy(known);
    return text;
}

TEST(the_stubs_are_lua_and_follow_the_signatures)
{
    char *text = write_stubs();
    lua_State *L = luaL_newstate();
    if (luaL_dostring(L, text) != LUA_OK) {
        fail_msg("%s", lua_tostring(L, -1));
    }
    assert_null(strstr(text, "(null)"));
    assert_contains(
        text, "---@param restart? boolean\nfunction animation_component:play(clip, restart) end");
    assert_contains(text, "---@return fun(): Entity?\nfunction world.each(...) end");
    assert_contains(text, "---@return number\n---@return number\nfunction input.mouse() end");
    assert_contains(text, "---@field update? fun(self: Entity, dt: number)");
    lua_close(L);
    free(text);
}

// On a line of annotation, a word with a capital is a type, up to where the comment starts.
static void check_types_on_line(const char *text, const char *line)
{
    for (const char *c = line; !strchr("#\n", *c); c++) {
        if (isupper((unsigned char)*c) && strchr(" |(<", c[-1])) {
            int length = (int)strcspn(c, " |?[,)>\n");
            char as_class[128], as_alias[128];
            snprintf(as_class, sizeof as_class, "---@class %.*s\n", length, c);
            snprintf(as_alias, sizeof as_alias, "---@alias %.*s\n", length, c);
            if (!strstr(text, as_class) && !strstr(text, as_alias)) {
                fail_msg("the stubs lack the type %.*s: see bindings/records.c", length, c);
            }
        }
    }
}

TEST(every_type_that_a_signature_names_is_declared)
{
    char *text = write_stubs();
    for (const char *line = text; (line = strstr(line, "\n---@"));) {
        check_types_on_line(text, ++line);
    }
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stubs_are_lua_and_follow_the_signatures),
        cmocka_unit_test(every_type_that_a_signature_names_is_declared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
