#include "tests/support/fixture.h"

#include "engine/media/image_file.h"

TEST(a_picture_survives_a_file_and_damage_is_refused)
{
    const color pixels[] = { { 1, 2, 3, 4 }, { 250, 0, 9, 255 }, { 0, 0, 0, 0 }, { 7, 7, 7, 128 } };
    fixture f = fixture_create();
    arena *memory = arena_create(1 << 20);
    char full[FILE_PATH_SIZE];
    image read = { 0 };
    file_data file = { "" };
    fixture_write_image(&f, "new/a.png", 2, 2, pixels);
    snprintf(full, sizeof full, "%s/new/a.png", f.folder.path);
    assert_ok(file_read(full, "a", memory, &file, &f.err) &&
                  image_decode(file, memory, &read, &f.err),
              &f.err);
    assert_memory_equal(read.pixels, pixels, sizeof pixels);
    for (size_t size = 0; size < file.size; size++) {
        assert_false(image_decode((file_data){ file.bytes, size }, memory, &read, &f.err));
    }
    ((char *)file.bytes)[17] = 1; // The width.
    assert_false(image_decode(file, memory, &read, &f.err));
    assert_contains(f.err.message, "65538 by 2 pixels, past the limit of 16384");
    arena_destroy(memory);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_survives_a_file_and_damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
