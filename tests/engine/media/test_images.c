#include "tests/support/fixture.h"

#include <unistd.h>

#include "engine/assets/unpack.h"
#include "engine/core/bytes.h"
#include "engine/core/hash.h"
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

#define FILE_OF(text) ((file_data){ text, sizeof(text) - 1 })

// `expected` is its first two pixels.
static void check_picture(file_data file, int width, int height, const char *expected,
                          int tolerance)
{
    arena *memory = arena_create(1 << 20);
    image read = { 0 };
    diag err;
    assert_ok(image_decode(file, memory, &read, &err), &err);
    assert_int_equal(read.width, width);
    assert_int_equal(read.height, height);
    for (int i = 0; i < 8; i++) {
        assert_near(((const uint8_t *)read.pixels)[i], (uint8_t)expected[i], tolerance);
    }
    image_free(memory, &read);
    assert_int_equal(arena_live_bytes(memory), 0);
    arena_destroy(memory);
}

static void check_refusal(file_data file, const char *message)
{
    arena *memory = arena_create(1 << 20);
    image read;
    diag err;
    assert_false(image_decode(file, memory, &read, &err));
    assert_contains(err.message, message);
    arena_destroy(memory);
}

TEST(a_gif_keeps_its_clear_colour)
{
    char gif[] = "GIF89a\2\0\1\0\xf0\0\0"
                 "\xff\0\0\0\0\0"       // Red and black,
                 "\x21\xf9\4\1\0\0\1\0" // of which the second is clear.
                 "\x2c\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0\x3b";
    check_picture(FILE_OF(gif), 2, 1, "\xff\0\0\xff\0\0\0\0", 0);
    assert_null(image_rare_format(FILE_OF(gif)));
    check_refusal((file_data){ gif, 16 }, "this GIF file is damaged");
    gif[9] = 0x40;
    check_refusal(FILE_OF(gif), "2 by 16385 pixels");
}

// 2 by 2, of 24 bits. The oldest kind of header has 12 bytes, and sides of 16 bits.
static file_data build_bmp(arena *memory, int header_size, int height)
{
    int side_size = header_size == 12 ? 2 : 4;
    byte_writer out = { memory };
    bytes_put(&out, "BM\0\0\0\0\0\0\0\0", 10);
    bytes_put_fixed(&out, 4, 14 + (uint64_t)header_size);
    bytes_put_fixed(&out, 4, (uint64_t)header_size);
    bytes_put_fixed(&out, side_size, 2);
    bytes_put_fixed(&out, side_size, (uint64_t)height);
    bytes_put(&out, "\1\0\x18\0", 4);
    bytes_put(&out, (const char[24]){ 0 }, 14 + (size_t)header_size - out.size);
    bytes_put(&out, "\3\2\1\6\5\4\0\0\x09\x08\7\x0c\x0b\x0a\0\0", 16);
    return (file_data){ (const char *)out.bytes, out.size };
}

TEST(a_bmp_runs_either_way_up_and_has_either_header)
{
    static const char first_row[] = "\1\2\3\xff\4\5\6\xff";
    static const char last_row[] = "\7\x08\x09\xff\x0a\x0b\x0c\xff";
    arena *memory = arena_create(1 << 20);
    check_picture(build_bmp(memory, 40, 2), 2, 2, last_row, 0);
    check_picture(build_bmp(memory, 40, -2), 2, 2, first_row, 0);
    check_picture(build_bmp(memory, 12, 2), 2, 2, last_row, 0);
    check_refusal(build_bmp(memory, 40, -20000), "2 by 20000 pixels");
    check_refusal(build_bmp(memory, 12, 20000), "2 by 20000 pixels");
    arena_destroy(memory);
}

#define RUST "\xc8\x64\x32\xff"

// 16 by 8 pixels of RUST. Its frame's marker, which the sizes follow, is at FRAME_AT.
enum { FRAME_AT = 158 };
static const char jpeg_text[] =
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAIBAQEBAQIBAQECAgICAgQDAgICAgUEBAMEBgUGBgYFBgYGBwkIBgcJBwYG"
    "CAsICQoKCgoKBggLDAsKDAkKCgr/2wBDAQICAgICAgUDAwUKBwYHCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoK"
    "CgoKCgoKCgoKCgoKCgoKCgoKCgr/wAARCAAIABADAREAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAX/xAAUEAEA"
    "AAAAAAAAAAAAAAAAAAAA/8QAFQEBAQAAAAAAAAAAAAAAAAAAAAj/xAAUEQEAAAAAAAAAAAAAAAAAAAAA/9oADAMBAAIR"
    "AxEAPwCeldbAD//Z";

static file_data from_base64(const char *text, uint8_t *bytes)
{
    file_data file = { (const char *)bytes };
    diag err;
    assert_ok(unpack_base64(text, bytes, &file.size, &err), &err);
    return file;
}

TEST(a_jpeg_is_measured_before_it_is_decoded_however_it_is_coded)
{
    uint8_t bytes[sizeof jpeg_text];
    file_data file = from_base64(jpeg_text, bytes);
    check_picture(file, 16, 8, RUST RUST, 2);
    assert_null(image_rare_format(file));
    check_refusal((file_data){ file.bytes, FRAME_AT }, "this JPG file is damaged");
    bytes[FRAME_AT + 7] = 0x40;
    check_refusal(file, "16400 by 8 pixels");
    bytes[FRAME_AT + 1] = 0xc9;
    assert_string_equal(image_rare_format(file), "arithmetic or lossless JPEG");
    // With no data to decode, only the header can have told.
    check_refusal((file_data){ file.bytes, FRAME_AT + 19 }, "16400 by 8 pixels");
}

TEST(a_jpeg_may_have_padding_before_a_marker)
{
    uint8_t bytes[sizeof jpeg_text];
    file_data file = from_base64(jpeg_text, bytes);
    memmove(bytes + FRAME_AT + 1, bytes + FRAME_AT, file.size++ - FRAME_AT);
    check_picture(file, 16, 8, RUST RUST, 2);
    assert_null(image_rare_format(file));
}

TEST(a_webp_is_known_for_one_that_not_every_platform_reads)
{
    uint8_t bytes[64];
    file_data file = from_base64("UklGRh4AAABXRUJQVlA4TBEAAAAvAQAAAAdQsiJXpv+BiOh/AAA=", bytes);
    check_picture(file, 2, 1, RUST RUST, 0);
    assert_string_equal(image_rare_format(file), "WebP");
}

static file_data add_faulty_profile(arena *memory, file_data png)
{
    enum { HEADER_END = 33 };
    static const char chunk[] = "\0\0\0\x10iCCPsRGB\0\0not zlib..";
    byte_writer out = { memory };
    bytes_put(&out, png.bytes, HEADER_END);
    bytes_put(&out, chunk, sizeof chunk - 1);
    bytes_put_fixed(&out, 4, __builtin_bswap32(hash_crc32(0, chunk + 4, sizeof chunk - 5)));
    bytes_put(&out, png.bytes + HEADER_END, png.size - HEADER_END);
    return (file_data){ (const char *)out.bytes, out.size };
}

TEST(a_pngs_colour_profile_is_ignored_in_silence)
{
    const color pixels[] = { { 200, 100, 50, 255 }, { 1, 2, 3, 4 } };
    fixture f = fixture_create();
    arena *memory = arena_create(1 << 20);
    char full[FILE_PATH_SIZE];
    file_data file = { "" };
    image read = { 0 };
    fixture_write_image(&f, "a.png", 2, 1, pixels);
    snprintf(full, sizeof full, "%s/a.png", f.folder.path);
    assert_ok(file_read(full, "a", memory, &file, &f.err), &f.err);
    file = add_faulty_profile(memory, file);

    FILE *said = tmpfile();
    int usual = dup(STDERR_FILENO);
    dup2(fileno(said), STDERR_FILENO);
    bool ok = image_decode(file, memory, &read, &f.err);
    dup2(usual, STDERR_FILENO);
    close(usual);

    assert_ok(ok, &f.err);
    assert_memory_equal(read.pixels, pixels, sizeof pixels);
    assert_int_equal(lseek(fileno(said), 0, SEEK_END), 0);
    fclose(said);
    arena_destroy(memory);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_survives_a_file_and_damage_is_refused),
        cmocka_unit_test(a_gif_keeps_its_clear_colour),
        cmocka_unit_test(a_bmp_runs_either_way_up_and_has_either_header),
        cmocka_unit_test(a_jpeg_is_measured_before_it_is_decoded_however_it_is_coded),
        cmocka_unit_test(a_jpeg_may_have_padding_before_a_marker),
        cmocka_unit_test(a_webp_is_known_for_one_that_not_every_platform_reads),
        cmocka_unit_test(a_pngs_colour_profile_is_ignored_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
