#include "tests/support/test.h"

#include "engine/core/array.h"
#include "engine/core/hash.h"
#include "engine/core/map.h"

TEST(blocks_keep_their_contents_through_any_mix_of_calls)
{
    enum { BLOCKS = 200 };
    arena *memory = arena_create(64 << 20);
    size_t empty = arena_used_bytes(memory);
    char *blocks[BLOCKS] = { 0 };
    size_t sizes[BLOCKS] = { 0 };
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        int i = (int)test_random(&seed, 0, BLOCKS);
        size_t size = (size_t)exp2(test_random(&seed, -2, 16));
        blocks[i] = arena_resize(memory, blocks[i], sizes[i], size);
        size_t kept = size < sizes[i] ? size : sizes[i];
        assert_true(kept == 0 ||
                    (blocks[i][0] == (char)i && memcmp(blocks[i], blocks[i] + 1, kept - 1) == 0));
        assert_int_equal((uintptr_t)blocks[i] % 16, 0);
        if (size > 0) {
            memset(blocks[i], i, size);
        }
        sizes[i] = size;
    }
    assert_true(arena_used_bytes(memory) - empty < 4 << 20);
    for (int i = 0; i < BLOCKS; i++) {
        arena_free(memory, blocks[i], sizes[i]);
    }
    assert_int_equal(arena_live_bytes(memory), 0);
    arena_destroy(memory);
}

TEST(a_chained_arena_grows_by_regions_up_to_its_limit)
{
    enum { BLOCKS = 200, LIMIT = 64 << 20 };
    arena *memory = arena_create_chained(LIMIT);
    char *blocks[BLOCKS] = { 0 };
    size_t sizes[BLOCKS] = { 0 };
    uint64_t seed = 2;
    for (int round = 0; round < 4000; round++) {
        int i = (int)test_random(&seed, 0, BLOCKS);
        size_t size = (size_t)exp2(test_random(&seed, 0, round % 500 ? 18 : 23));
        blocks[i] = arena_resize(memory, blocks[i], sizes[i], size);
        size_t kept = size < sizes[i] ? size : sizes[i];
        assert_true(kept == 0 ||
                    (blocks[i][0] == (char)i && memcmp(blocks[i], blocks[i] + 1, kept - 1) == 0));
        assert_true((uintptr_t)blocks[i] % 16 == 0 && arena_holds(memory, blocks[i] + size - 1));
        memset(blocks[i], i, sizes[i] = size);
    }
    assert_false(arena_holds(memory, blocks));
    while (arena_try_resize(memory, NULL, 0, 100000)) {
        assert_true(arena_used_bytes(memory) <= LIMIT);
    }
    assert_in_range(arena_live_bytes(memory), LIMIT - (8 << 20), LIMIT);
    arena_destroy(memory);
}

TEST(a_long_checksum_is_that_of_its_parts)
{
    static uint8_t bytes[100003];
    uint64_t seed = 3;
    uint32_t crc = 0;
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)test_random(&seed, 0, 256);
        crc = hash_crc32(crc, &bytes[i], 1);
    }
    assert_int_equal(hash_crc32(hash_crc32(0, bytes, 1), bytes + 1, sizeof bytes - 1), crc);
    assert_int_equal(hash_crc32(0, "123456789", 9), 0xcbf43926);
}

TEST(freed_neighbours_merge)
{
    arena *memory = arena_create(1 << 20);
    size_t empty = arena_used_bytes(memory);
    void *blocks[] = { arena_alloc(memory, 1000), arena_alloc(memory, 2000),
                       arena_alloc(memory, 3000) };
    arena_free(memory, blocks[0], 1000);
    arena_free(memory, blocks[1], 2000);
    assert_ptr_equal(arena_alloc(memory, 2900), blocks[0]);
    arena_free(memory, blocks[0], 2900);
    arena_free(memory, blocks[2], 3000);
    assert_int_equal(arena_used_bytes(memory), empty);
    arena_destroy(memory);
}

static void escape(void *context)
{
    longjmp(*(jmp_buf *)context, 1);
}

TEST(running_out_calls_the_handler_or_gives_null)
{
    arena *memory = arena_create(1 << 20);
    jmp_buf way_out;
    assert_null(arena_try_resize(memory, NULL, 0, 1 << 20));
    assert_null(arena_try_resize(memory, NULL, 0, SIZE_MAX));
    arena_on_exhausted(memory, escape, &way_out);
    if (setjmp(way_out) == 0) {
        arena_alloc(memory, 1 << 20);
        fail();
    }
    assert_non_null(arena_alloc(memory, 1 << 19));
    arena_destroy(memory);
}

TEST(rewound_scratch_is_used_again_and_zeroed)
{
    scratch space = { arena_create(1 << 24) };
    size_t live = 0;
    for (int round = 0; round < 5; round++) {
        for (size_t size = 1; size < 100000; size *= 3) {
            char *block = scratch_alloc(&space, size);
            assert_int_equal(block[size - 1], 0);
            memset(block, 1, size);
        }
        scratch_rewind(&space, (scratch_mark){ 0 });
        assert_true(round == 0 || live == arena_live_bytes(space.memory));
        live = arena_live_bytes(space.memory);
    }
    scratch_free(&space);
    assert_int_equal(arena_live_bytes(space.memory), 0);
    arena_destroy(space.memory);
}

TEST(a_map_agrees_with_a_list)
{
    enum { KEYS = 300 };
    arena *memory = arena_create(1 << 20);
    char keys[KEYS][16];
    bool present[KEYS] = { 0 };
    map table = { 0 };
    uint64_t seed = 2;
    for (int i = 0; i < KEYS; i++) {
        snprintf(keys[i], sizeof keys[i], "k%d", i);
    }
    for (int round = 0; round < 20000; round++) {
        int i = (int)test_random(&seed, 0, KEYS);
        assert_ptr_equal(map_get(&table, keys[i]), present[i] ? keys[i] : NULL);
        present[i] = test_random(&seed, 0, 1) < 0.5;
        if (present[i]) {
            map_put(memory, &table, keys[i], keys[i]);
        } else {
            map_remove(&table, keys[i]);
        }
    }
    arena_destroy(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_contents_through_any_mix_of_calls),
        cmocka_unit_test(a_chained_arena_grows_by_regions_up_to_its_limit),
        cmocka_unit_test(a_long_checksum_is_that_of_its_parts),
        cmocka_unit_test(freed_neighbours_merge),
        cmocka_unit_test(running_out_calls_the_handler_or_gives_null),
        cmocka_unit_test(rewound_scratch_is_used_again_and_zeroed),
        cmocka_unit_test(a_map_agrees_with_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
