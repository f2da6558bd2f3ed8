// A short pass over every fuzz target, which is the same each time.
#include "tests/support/test.h"

#include "engine/core/hash.h"
#include "tests/fuzz/swap_number.h"
#include "tests/fuzz/targets.h"

enum { ROUNDS = 100, ROOM = 8192 };

static file_data read_seed(const fuzz_target *target, arena *memory)
{
#if !defined(ENGINE_HAS_ZLIB) || !defined(ENGINE_HAS_EXPAT)
    skip();
#endif
    char path[FILE_PATH_SIZE];
    file_data seed;
    diag err;
    snprintf(path, sizeof path, SOURCE_ROOT "/tests/fuzz/game/%s", target->name);
    assert_ok(file_read(path, path, memory, &seed, &err), &err);
    assert_in_range(seed.size, 1, ROOM);
    return seed;
}

// A fuzzer whose seed is refused would test little but that refusal.
TEST(each_seed_is_read_to_its_end)
{
    arena *memory = arena_create(1 << 24);
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        diag err;
        assert_ok(target->run(target, read_seed(target, memory), &err), &err);
    }
    arena_destroy(memory);
}

static file_data spoil(file_data seed, char text[ROOM], int round)
{
    uint32_t chance = (uint32_t)(hash_bytes(0, &round, sizeof round) >> 32);
    memcpy(text, seed.bytes, seed.size);
    if (is_json_or_xml(text, seed.size) && round % 4 != 0) {
        return (file_data){ text, swap_number(text, seed.size, ROOM, chance) };
    }
    text[(chance >> 8) % seed.size] = (char)chance;
    return (file_data){ text, seed.size };
}

TEST(a_spoilt_seed_is_played_or_refused_with_a_reason)
{
    arena *memory = arena_create(1 << 24);
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        file_data seed = read_seed(target, memory);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            char text[ROOM];
            diag err = { 0 };
            bool ok = target->run(target, spoil(seed, text, round), &err);
            assert_true(ok || err.message[0]);
            refused += !ok;
        }
        assert_true(refused > 0);
    }
    arena_destroy(memory);
}

// findings/TARGET/NAME is an input that once crashed that target, or made it leak.
TEST(what_fuzzing_has_found_stays_mended)
{
    scratch space = { arena_create(1 << 24) };
    int total = 0;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        int count;
        const char **names =
            file_list(SOURCE_ROOT "/tests/fuzz/findings", target->name, "", &space, &count);
        for (int i = 0; i < count; i++, total++) {
            char path[FILE_PATH_SIZE];
            file_data input;
            diag err = { 0 };
            snprintf(path, sizeof path, SOURCE_ROOT "/tests/fuzz/findings/%s", names[i]);
            assert_ok(file_read(path, path, space.memory, &input, &err), &err);
            assert_true(target->run(target, input, &err) || err.message[0]);
        }
    }
    assert_true(total > 0);
    arena_destroy(space.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seed_is_read_to_its_end),
        cmocka_unit_test(a_spoilt_seed_is_played_or_refused_with_a_reason),
        cmocka_unit_test(what_fuzzing_has_found_stays_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
