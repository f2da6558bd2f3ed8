#include "tests/support/test.h"

#include <stdlib.h>

#include "engine/core/array.h"
#include "engine/core/json.h"

TEST(comments_and_the_like_are_allowed_and_places_are_kept)
{
    scratch space = { arena_create(1 << 20) };
    const value *root = test_json(
        &space,
        "\xef\xbb\xbf{'$schema': 'x', // note\r\n 'é': [1, /* a\n b */ 'c//d',],\r'e': null,}");
    assert_int_equal(root->count, 2);
    const value *list = value_get(root, "é");
    assert_int_equal(list->at.line * 100 + list->at.col, 207);
    assert_string_equal(list->items[1].text, "c//d");
    assert_int_equal(list->items[1].at.line * 100 + list->items[1].at.col, 307);
    assert_int_equal(root->members[1].at.line, 4);
    arena_destroy(space.memory);
}

TEST(faults_say_where_and_why)
{
    static const char *const cases[][3] = {
        { "", "f:1:1", "expected a value, found the end of the file" },
        { "{\"a\": 1\n \"b\": 2}", "f:1:8", "a comma is missing" },
        { "{\"a\": [1, 2}", "f:1:12", "expected ',' or ']'" },
        { "{\n\"a\": {", "f:2:6", "never closed" },
        { "{a: 1}", "f:1:2", "a key in double quotes, found 'a'" },
        { "['a']", "f:1:2", "plain double quotes" },
        { "[\"a\n\"]", "f:1:2", "no closing quote" },
        { "[\"C:\\dir\"]", "f:1:5", "unknown escape" },
        { "[\"\\u0000\"]", "f:1:3", "cannot hold" },
        { "[\"\\ud800\"]", "f:1:3", "half of a character" },
        { "[\"\xff\"]", "f:1:3", "UTF-8" },
        { "[01]", "f:1:2", "'01' is not a JSON number" },
        { "[.5]", "f:1:2", "not a JSON number" },
        { "[1e999]", "f:1:2", "too large" },
        { "[True]", "f:1:2", "found 'True'" },
        { "[1,,2]", "f:1:4", "expected a value" },
        { "{\"a\":1},", "f:1:8", "the end of the file" },
        { "{\"a\":1,\n\"a\":2}", "f:2:1", "repeated (first on line 1)" },
        { "{\"a\":{\"b\":1,\n\"b\":2},\"c\":3}", "f:2:1", "repeated" },
        { "1 /* ", "f:1:3", "never closed" },
    };
    scratch space = { arena_create(1 << 20) };
    diag err;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(json_parse(cases[i][0], strlen(cases[i][0]), "f", &space, &err));
        assert_fault(&err, cases[i][1], cases[i][2]);
    }
    char deep[300];
    memset(deep, '[', sizeof deep);
    assert_null(json_parse(deep, sizeof deep, "f", &space, &err));
    assert_fault(&err, "f:1:101", "limit of 100");
    arena_destroy(space.memory);
}

TEST(whatever_the_scanner_accepts_cjson_reads)
{
    const char sample[] =
        "{\"a\": [1.5e3, -0, true, null, \"\\u00e9\\n\"], /* c */ \"b\": {\"c\": [],}} // d";
    const char pieces[] = "{}[]\",:\\/*-.0eu \n\t\xff";
    scratch space = { arena_create(1 << 24) };
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (int i = 0; i <= round % 3; i++) {
            text[(int)test_random(&seed, 0, sizeof text - 1)] =
                pieces[(int)test_random(&seed, 0, sizeof pieces)];
        }
        diag err;
        assert_true(json_parse(text, sizeof text - 1, "f", &space, &err) || err.line > 0);
        scratch_rewind(&space, (scratch_mark){ 0 });
    }
    arena_destroy(space.memory);
}

TEST(what_is_written_reads_back_exactly)
{
    scratch space = { arena_create(1 << 20) };
    value numbers = value_list(&space, 500);
    uint64_t seed = 2;
    for (int i = 0; i < numbers.count; i++) {
        numbers.items[i] =
            VALUE_OF_NUMBER(test_random(&seed, -1, 1) * exp2(test_random(&seed, -99, 99)));
    }
    value object = value_object(&space, 2);
    value_put(&object, "numbers", numbers);
    value_put(&object, "a\"b", VALUE_OF_TEXT("é\\\n\x01"));
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    json_write(&object, out);
    fclose(out);
    diag err;
    const value *read = json_parse(text, size, "f", &space, &err);
    assert_ok(read, &err);
    assert_true(value_equal(value_copy(space.memory, read), &object));
    free(text);
    arena_destroy(space.memory);
}

TEST(a_wrong_name_gets_the_nearest_or_the_choices)
{
    static const char *const names[] = { "mass", "drag", "move_speed", NULL };
    static const char *const cases[][2] = {
        { "mas", "(did you mean 'mass'?)" },
        { "DARG", "'drag'" },
        { "speed", "(did you mean 'move_speed'?)" },
        { "zzz", "(expected 'drag', 'mass' or 'move_speed')" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        diag err;
        int index;
        assert_false(value_read_enum(&VALUE_OF_TEXT(cases[i][0]), "it", names, &index, &err));
        assert_contains(err.message, cases[i][1]);
    }
}

TEST(a_fault_stays_on_one_line_whatever_text_is_in_it)
{
    diag err;
    diag_set(&err, (source_pos){ "a.json", 2, 3 }, "no '%s'", "x\n\x1b[2J");
    char text[64] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    diag_print(&err, out);
    fclose(out);
    assert_string_equal(text, "a.json:2:3: error: no 'x\\n\\x1b[2J'\n");
}

TEST(a_very_long_list_or_object_reads_as_a_short_one_does)
{
    enum { PARTS = 30000 };
    scratch space = { arena_create(64 << 20) };
    char *text = arena_alloc(space.memory, 4 << 20), *end = text;
    end += sprintf(end, "{ '$schema' : 1, 'list' : [");
    for (int i = 0; i < PARTS; i++) {
        end += sprintf(end, "\n%d , /* c */ { 'a': ['%d'] },", i, i);
    }
    sprintf(end, "] ,\n 'last\\u0021':true, }");
    const value *root = test_json(&space, text), *list = value_get(root, "list");
    assert_int_equal(root->count, 2);
    assert_int_equal(list->count, 2 * PARTS);
    for (int i = 0; i < 2 * PARTS; i += 2) {
        assert_true(2 * list->items[i].number == i && list->items[i].at.line == i / 2 + 2);
        assert_int_equal(2 * strtol(value_get(&list->items[i + 1], "a")->items[0].text, NULL, 10),
                         i);
    }
    assert_true(value_get(root, "last!")->flag);
    assert_int_equal(root->members[1].at.line * 100 + root->members[1].at.col,
                     (PARTS + 2) * 100 + 2);

    diag err;
    int size = sprintf(text, "{\"a\":1,%*s\n\"a\":2}", 1 << 20, "");
    assert_null(json_parse(text, (size_t)size, "f", &space, &err));
    assert_fault(&err, "f:2:1", "repeated (first on line 1)");
    arena_destroy(space.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_and_the_like_are_allowed_and_places_are_kept),
        cmocka_unit_test(faults_say_where_and_why),
        cmocka_unit_test(whatever_the_scanner_accepts_cjson_reads),
        cmocka_unit_test(what_is_written_reads_back_exactly),
        cmocka_unit_test(a_wrong_name_gets_the_nearest_or_the_choices),
        cmocka_unit_test(a_fault_stays_on_one_line_whatever_text_is_in_it),
        cmocka_unit_test(a_very_long_list_or_object_reads_as_a_short_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
