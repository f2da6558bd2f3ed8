#include "tests/support/test.h"

#include "engine/core/maths.h"
#include "engine/core/sort.h"
#include "engine/core/utf8.h"

TEST(our_maths_agrees_with_libm)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double x = test_random(&seed, -1, 1) * exp2(test_random(&seed, -20, 16));
        double y = test_random(&seed, -40, 40);
        assert_near(maths_sin(x), sin(x), 4e-16);
        assert_near(maths_cos(x), cos(x), 4e-16);
        assert_near(maths_atan2(y, x), atan2(y, x), 1e-15);
        assert_near(maths_exp2(y) / exp2(y), 1, 5e-16);
    }
    assert_true(maths_cos(0) == 1 && maths_exp2(-2000) == 0 && maths_atan2(0, -1) == MATHS_PI);
}

TEST(sorting_is_stable_and_follows_numbers)
{
    enum { MOST = 1000 };
    uint64_t seed = 2;
    for (int count = 0; count < MOST; count += count / 2 + 1) {
        sort_item items[2 * MOST];
        double numbers[MOST];
        uint64_t integers[MOST];
        for (int i = 0; i < count; i++) {
            numbers[i] = floor(test_random(&seed, -40, 40)) / 4;
            integers[i] = sort_key_of(numbers[i]);
            items[i] = (sort_item){ integers[i], (uint32_t)i };
        }
        sort_items(items, items + count, count);
        sort_integers(integers, count);
        for (int i = 1; i < count; i++) {
            double rise = numbers[items[i].index] - numbers[items[i - 1].index];
            assert_true(rise > 0 || (rise == 0 && items[i].index > items[i - 1].index));
            assert_true(integers[i] == items[i].key);
        }
    }
}

TEST(colours_are_read_in_three_forms)
{
    color shade;
    char text[COLOR_TEXT_SIZE];
    assert_true(color_parse("#F80", &shade));
    color_format(shade, text);
    assert_string_equal(text, "#ff8800");
    assert_true(color_parse("#01020304", &shade));
    assert_memory_equal(&shade, "\1\2\3\4", 4);
    assert_false(color_parse("#12345", &shade) || color_parse("red", &shade) ||
                 color_parse("", &shade));
}

TEST(broken_utf8_is_replaced_a_byte_at_a_time)
{
    uint32_t codepoint;
    assert_int_equal(utf8_decode("\xe2\x82\xac", &codepoint), 3);
    assert_int_equal(codepoint, 0x20ac);
    const char *broken[] = { "\xe2\x82", "\xc0\x80", "\xed\xa0\x80", "\xff", "\x80" };
    for (int i = 0; i < 5; i++) {
        assert_int_equal(utf8_decode(broken[i], &codepoint), 1);
        assert_int_equal(codepoint, UTF8_REPLACEMENT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_maths_agrees_with_libm),
        cmocka_unit_test(sorting_is_stable_and_follows_numbers),
        cmocka_unit_test(colours_are_read_in_three_forms),
        cmocka_unit_test(broken_utf8_is_replaced_a_byte_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
