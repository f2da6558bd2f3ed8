// A fuzzer whose seed is refused would test little but that refusal.
#include "tests/support/test.h"

#include "tests/fuzz/targets.h"

static bool run(const fuzz_target *target, const char *path, diag *err)
{
    arena *memory = arena_create(1 << 24);
    file_data input;
    assert_ok(file_read(path, path, memory, &input, err), err);
    bool ok = target->run(target, input, err);
    arena_destroy(memory);
    return ok;
}

TEST(each_seed_is_read_to_its_end)
{
#if !defined(ENGINE_HAS_ZLIB) || !defined(ENGINE_HAS_EXPAT)
    skip();
#endif
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        char path[FILE_PATH_SIZE];
        diag err;
        snprintf(path, sizeof path, SOURCE_ROOT "/tests/fuzz/game/%s", target->name);
        assert_ok(run(target, path, &err), &err);
        assert_false(target->run(target, (file_data){ "{[<", 3 }, &err));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seed_is_read_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
