// Edits of a JSON text touch only what they must.
#include "tests/support/test.h"

#include "runtime/editing/json_text.h"

typedef struct change {
    const char *before;
    const char *key;
    const char *item; // NULL drops the key.
    const char *after;
} change;

static char *quoted(scratch *space, const char *text)
{
    char *copy = scratch_copy_text(space, text, strlen(text));
    for (char *c = copy; (c = strchr(c, '\''));) {
        *c = '"';
    }
    return copy;
}

static void check_changes(const change *changes, int count)
{
    scratch space = { arena_create(1 << 24) };
    for (const change *one = changes; one < changes + count; one++) {
        json_text text = { space.memory };
        json_text_set(&text, (file_data){ quoted(&space, one->before), strlen(one->before) });
        if (one->item) {
            json_put(&text, json_root(text.bytes).value, one->key, test_json(&space, one->item));
        } else {
            json_drop(&text, json_root(text.bytes).value, one->key);
        }
        assert_string_equal(text.bytes, quoted(&space, one->after));
    }
    arena_destroy(space.memory);
}

TEST(a_value_is_replaced_down_to_the_parts_that_differ)
{
    static const change changes[] = {
        { "{'a': 1.50, /* b */ 'b': 2}", "b", "3", "{'a': 1.50, /* b */ 'b': 3}" },
        { "{'a': 1.50}", "a", "1.5", "{'a': 1.50}" },
        { "{'\\u0061': 1}", "a", "2", "{'\\u0061': 2}" },
        { "{'a': [1, /* mid */ 2,   3]}", "a", "[1, 5, 3]", "{'a': [1, /* mid */ 5,   3]}" },
        { "\xef\xbb\xbf{'a': '} // ['}", "a", "'\\n'", "\xef\xbb\xbf{'a': '\\n'}" },
        { "{'r': [\n  'x', // One.\n  'y'\n]}", "r", "['w', 'x', 'y']",
          "{'r': [\n  'w',\n  'x', // One.\n  'y'\n]}" },
    };
    check_changes(changes, COUNT_OF(changes));
}

TEST(a_new_member_is_written_as_its_neighbours_are)
{
    static const change changes[] = {
        { "{'a':1}", "b", "{'c':[1,2]}", "{'a':1,'b':{'c':[1,2]}}" },
        { "{ 'a': 1 }", "b", "{'c':[1,2]}", "{ 'a': 1, 'b': { 'c': [1, 2] } }" },
        { "{\r\n\t'a': 1, // Why.\r\n}\r\n", "b", "2",
          "{\r\n\t'a': 1, // Why.\r\n\t'b': 2,\r\n}\r\n" },
        { "{ // Nothing yet.\n}", "b", "2", "{ // Nothing yet.\n  'b': 2\n}" },
        // After the last it would cost that line a comma.
        { "{\n  'a': 1,\n  'z': 1\n}", "b", "2", "{\n  'a': 1,\n  'b': 2,\n  'z': 1\n}" },
    };
    check_changes(changes, COUNT_OF(changes));
}

TEST(a_member_that_goes_leaves_the_comments)
{
    static const change changes[] = {
        { "{ 'a': 1, 'b': 2 }", "a", NULL, "{ 'b': 2 }" },
        { "{ 'a': 1, 'b': 2 }", "b", NULL, "{ 'a': 1 }" },
        { "{ 'a': 1 }", "a", NULL, "{}" },
        { "{ 'a': 1 }", "b", NULL, "{ 'a': 1 }" },
        { "{\n  // Above.\n  'a': 1,\n  'b': 2 // Beside.\n}", "a", NULL,
          "{\n  // Above.\n  'b': 2 // Beside.\n}" },
        { "{\n  'a': 1, // Beside.\n  'b': 2\n}", "b", NULL, "{\n  'a': 1 // Beside.\n}" },
    };
    check_changes(changes, COUNT_OF(changes));
}

TEST(places_and_offsets_agree)
{
    const char *text = "{\r\n  \"é\": 1,\n\"b\": 2}";
    size_t offset = (size_t)(strchr(text, '1') - text);
    source_pos at = json_position_of(text, offset);
    assert_int_equal(at.line, 2);
    assert_int_equal(at.col, 8);
    assert_int_equal(json_offset_of(text, at), offset);
    assert_int_equal(json_offset_of(text, (source_pos){ .line = 99 }), strlen(text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_replaced_down_to_the_parts_that_differ),
        cmocka_unit_test(a_new_member_is_written_as_its_neighbours_are),
        cmocka_unit_test(a_member_that_goes_leaves_the_comments),
        cmocka_unit_test(places_and_offsets_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
