#include "tests/support/test.h"

#include "engine/core/array.h"
#include "engine/core/maths.h"
#include "engine/core/sort.h"
#include "engine/core/utf8.h"

// In units of the last place. libm's own error is under 1.
#define assert_close(ours, theirs, units) \
    assert_near(ours, theirs, (units) * (nextafter(fabs(theirs), HUGE_VAL) - fabs(theirs)))

TEST(our_maths_agrees_with_libm)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double unit = test_random(&seed, -1, 1);
        double x = i % 3 == 0 ? i * (MATHS_PI / 2)
                              : unit * exp2(test_random(&seed, -20, i % 2 ? 16 : 1023));
        double y = test_random(&seed, -40, 40);
        assert_close(maths_sin(x), sin(x), 3);
        assert_close(maths_cos(x), cos(x), 3);
        assert_close(maths_tan(x), tan(x), 5);
        assert_close(maths_asin(unit), asin(unit), 4);
        assert_close(maths_acos(unit), acos(unit), 4);
        assert_close(maths_atan2(y, x), atan2(y, x), 3);
        assert_close(maths_exp2(y), exp2(y), 1);
        assert_close(maths_exp(y * 17), exp(y * 17), 1);
        assert_close(maths_log(fabs(x) + 1e-9), log(fabs(x) + 1e-9), 1);
        assert_close(maths_log10(1 + unit), log10(1 + unit), 2);
        assert_close(maths_pow(1.5 + unit, y * 19), (double)powl(1.5 + unit, y * 19), 1);
    }
}

static bool is_alike(double a, double b)
{
    return isnan(a) ? isnan(b)
                    : signbit(a) == signbit(b) && (a == b || fabs(a - b) < 1e-15 * fabs(b));
}

TEST(zeroes_infinities_and_nan_are_treated_as_in_c)
{
    const double sizes[] = { 0, 5e-324, 0.5, 1, 2, 3, 1e308, HUGE_VAL, NAN };
    for (int i = 0; i < 2 * COUNT_OF(sizes); i++) {
        double x = i % 2 ? -sizes[i / 2] : sizes[i / 2];
        assert_true(is_alike(maths_sin(x), sin(x)) && is_alike(maths_cos(x), cos(x)) &&
                    is_alike(maths_tan(x), tan(x)));
        assert_true(is_alike(maths_asin(x), asin(x)) && is_alike(maths_acos(x), acos(x)));
        assert_true(is_alike(maths_exp(x), exp(x)) && is_alike(maths_log2(x), log2(x)));
        for (int j = 0; j < 2 * COUNT_OF(sizes); j++) {
            double y = j % 2 ? -sizes[j / 2] : sizes[j / 2];
            assert_true(is_alike(maths_pow(x, y), (double)powl(x, y)));
            assert_true(is_alike(maths_atan2(y, x), atan2(y, x)));
        }
    }
}

TEST(powers_that_a_double_holds_are_exact)
{
    for (int base = 2; base < 200; base++) {
        int64_t power = base;
        for (int exponent = 1; power < INT64_C(1) << 53; exponent++, power *= base) {
            assert_true(maths_pow(base, exponent) == (double)power);
            assert_true(base != 10 || maths_log10((double)power) == exponent);
        }
    }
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
        cmocka_unit_test(zeroes_infinities_and_nan_are_treated_as_in_c),
        cmocka_unit_test(powers_that_a_double_holds_are_exact),
        cmocka_unit_test(sorting_is_stable_and_follows_numbers),
        cmocka_unit_test(colours_are_read_in_three_forms),
        cmocka_unit_test(broken_utf8_is_replaced_a_byte_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
