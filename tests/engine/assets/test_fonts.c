// A game's own fonts, tried with one that is built here, whose glyphs are rectangles.
#include "tests/support/gl_scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/core/array.h"
#include "engine/core/bytes.h"
#include "engine/graphics/text.h"
#include "engine/media/font_raster.h"
#include "runtime/display.h"

// At the default size of 16, a pixel is 100 units.
enum { EM = 1600, ASCENT = 1200, DESCENT = 400, LINE_GAP = 200, KERNING = -150 };
enum { GLYPH_SPACE = 1, GLYPH_A, GLYPH_V, GLYPH_ACCENTED, GLYPH_KANJI, GLYPH_SMILE, GLYPH_COUNT };

static const struct {
    int codepoint, advance, left, bottom, right, top;
} glyphs[GLYPH_COUNT] = {
    { 0, 900, 100, 0, 800, 300 },         { ' ', 400 },
    { 'A', 800, 100, 0, 700, 1000 },      { 'V', 650, 0, 0, 500, 1000 },
    { 0xe9, 500, -200, -300, 300, 1400 }, { 0x65e5, 1600, 0, 0, 1500, 1000 },
    { 0x1f600, 1100, 0, 0, 1000, 1000 },
};

typedef enum kerning_form { KERN_TABLE, GPOS_PAIRS, GPOS_CLASSES } kerning_form;

static void put_words(byte_writer *out, const int *words, int count)
{
    for (int i = 0; i < count; i++) {
        bytes_put(out, (const uint8_t[]){ (uint8_t)(words[i] >> 8), (uint8_t)words[i] }, 2);
    }
}

#define PUT(out, ...) \
    put_words(out, (const int[]){ __VA_ARGS__ }, COUNT_OF(((const int[]){ __VA_ARGS__ })))

static void put_characters(byte_writer *out, bool wide)
{
    PUT(out, 0, 1, 3, wide ? 10 : 1, 0, 12);
    if (wide) {
        PUT(out, 12, 0, 0, 16 + 12 * (GLYPH_COUNT - 1), 0, 0, 0, GLYPH_COUNT - 1);
        for (int i = 1; i < GLYPH_COUNT; i++) {
            int c = glyphs[i].codepoint;
            PUT(out, c >> 16, c, c >> 16, c, 0, i);
        }
        return;
    }
    // 'V' goes through the array of glyphs at the end, and the others by a difference.
    PUT(out, 4, 66, 0, 12, 8, 2, 4, ' ', 'A', 'V', 0xe9, 0x65e5, 0xffff, 0);
    PUT(out, ' ', 'A', 'V', 0xe9, 0x65e5, 0xffff);
    PUT(out, GLYPH_SPACE - ' ', GLYPH_A - 'A', 0, GLYPH_ACCENTED - 0xe9, GLYPH_KANJI - 0x65e5, 1);
    PUT(out, 0, 0, 8, 0, 0, 0, GLYPH_V);
}

// Each form moves a V towards the A before it.
static void put_kerning(byte_writer *out, kerning_form form)
{
    if (form == KERN_TABLE) {
        PUT(out, 0, 1, 0, 20, 1, 1, 6, 0, 0, GLYPH_A, GLYPH_V, KERNING);
        return;
    }
    PUT(out, 1, 0, 10, 12, 26, 0, 1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8, 0, 1, 0, 1, 4);
    if (form == GPOS_PAIRS) {
        PUT(out, 2, 0, 1, 8, 1, 12, 4, 0, 1, 18, 1, 1, GLYPH_A, 1, GLYPH_V, KERNING);
        return;
    }
    PUT(out, 9, 0, 1, 8, 1, 2, 0, 8); // Through an extension, with a placement before each advance.
    PUT(out, 2, 32, 5, 0, 42, 50, 2, 2, 0, 0, 0, 0, 0, 0, 7, KERNING);
    PUT(out, 2, 1, GLYPH_A, GLYPH_V, 0, 1, GLYPH_A, 1, 1, 2, 1, GLYPH_V, GLYPH_V, 1);
}

// The tables' checksums are left out, as nothing reads them.
static file_data build_font(arena *memory, kerning_form form, bool wide)
{
    enum { KERN, CMAP, GLYF, HEAD, HHEA, HMTX, LOCA, MAXP, TABLES };
    const char *tags[] = {
        form == KERN_TABLE ? "kern" : "GPOS", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"
    };
    byte_writer out = { memory }, tables[TABLES];
    for (int i = 0; i < TABLES; i++) {
        tables[i] = out;
    }
    put_kerning(&tables[KERN], form);
    put_characters(&tables[CMAP], wide);
    PUT(&tables[HEAD], 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, EM, 0, 0, 0, 0, 0, 0, 0, 0, -200, -300,
        1500, 1400, 0, 8, 2, 0, 0);
    PUT(&tables[HHEA], 1, 0, ASCENT, -DESCENT, LINE_GAP, 1600, -200, 0, 1500, 1, 0, 0, 0, 0, 0, 0,
        0, GLYPH_COUNT);
    PUT(&tables[MAXP], 1, 0, GLYPH_COUNT, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT(&tables[LOCA], 0);
    for (int i = 0; i < GLYPH_COUNT; i++) {
        int l = glyphs[i].left, b = glyphs[i].bottom, r = glyphs[i].right, t = glyphs[i].top;
        if (r > l) {
            PUT(&tables[GLYF], 1, l, b, r, t, 3, 0, 0x101, 0x101, l, 0, r - l, 0, b, t - b, 0,
                b - t);
        }
        PUT(&tables[HMTX], glyphs[i].advance, l);
        PUT(&tables[LOCA], (int)tables[GLYF].size / 2);
    }
    PUT(&out, 1, 0, TABLES, 128, 3, 0);
    for (int i = 0, offset = 12 + 16 * TABLES; i < TABLES; offset += (int)tables[i++].size) {
        bytes_put(&out, tags[i], 4);
        PUT(&out, 0, 0, 0, offset, 0, (int)tables[i].size);
    }
    for (int i = 0; i < TABLES; i++) {
        bytes_put(&out, tables[i].bytes, tables[i].size);
    }
    return (file_data){ (const char *)out.bytes, out.size };
}

TEST(text_is_measured_from_the_files_own_numbers)
{
    arena *memory = arena_create(1 << 22);
    for (int i = 0; i < 6; i++) {
        font_file font = { 0 };
        diag err;
        assert_ok(font_metrics_read(build_font(memory, (kerning_form)(i / 2), i % 2), &font.metrics,
                                    &err),
                  &err);
        text_style style = { .font = &font };
        assert_near(text_measure("VA", &style).x, 14.5, 0);
        assert_near(text_measure("AV", &style).x, 13, 0);
        assert_near(text_measure("AA", &style).x, 16, 0);
        assert_near(text_measure("é\t?\xff", &style).x, 5 + 16 + 9 + 9, 0);
        assert_near(text_measure("😀", &style).x, i % 2 ? 11 : 9, 0);
        assert_near(text_measure("A\nA", &style).y, 16 + 18, 0);
        style = (text_style){ .font = &font, .size = 40, .scale = 2, .line_spacing = 2 };
        assert_near(text_measure("AV\nA", &style).x, 65, 0);
        assert_near(text_measure("AV\nA", &style).y, 2 * (40 + 90), 0);
    }
    arena_destroy(memory);
}

TEST(lines_break_between_words_and_before_ideographs)
{
    arena *memory = arena_create(1 << 22);
    font_file font = { 0 };
    diag err;
    assert_ok(font_metrics_read(build_font(memory, KERN_TABLE, false), &font.metrics, &err), &err);
    text_style style = { .font = &font, .wrap = 36 };
    assert_string_equal(text_first_line("AA AA  AA", &style).next, "AA");
    assert_near(text_first_line("AA AA  AA", &style).width, 36, 0);
    assert_string_equal(text_first_line("AAAAAA", &style).next, "AA");
    assert_string_equal(text_first_line("A 日日", &style).next, "日");
    arena_destroy(memory);
}

static fixture game_with_font(const char *filter)
{
    fixture f = fixture_create();
    arena *memory = arena_create(1 << 22);
    file_data file = build_font(memory, GPOS_PAIRS, true);
    char settings[128];
    test_folder_write_bytes(&f.folder, "f.ttf", file.bytes, file.size);
    test_folder_write_bytes(&f.folder, "cut.ttf", file.bytes, 200);
    arena_destroy(memory);
    snprintf(settings, sizeof settings, "'view': {'width': 96, 'height': 64, 'filter': '%s'},",
             filter);
    assert_ok(fixture_open(&f, settings), &f.err);
    return f;
}

TEST(a_font_that_cannot_be_used_says_why)
{
    const char *const cases[][2] = {
        { "game.json", "not a TrueType or OpenType font" },
        { "cut.ttf", "cut short or damaged" },
        { "f.ttf", "install libsdl2-ttf-dev" },
    };
    fixture f = game_with_font("linear");
    assets *bare = assets_create(&(assets_desc){ f.folder.path });
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(
            assets_load(bare, ASSET_FONT, cases[i][0], (source_pos){ "s.json", 2, 3 }, &f.err), 0);
        assert_fault(&f.err, "s.json:2:3", cases[i][1]);
    }
    assets_destroy(bare);
    fixture_destroy(&f);
}

// Smoothing samples a thousandth of a texel off centre, which can cost a channel its last step.
static bool is_alike(color a, color b)
{
    return abs(a.r - b.r) <= 1 && abs(a.g - b.g) <= 1 && abs(a.b - b.b) <= 1;
}

// The box around the pixels of this colour.
static void assert_ink(const image *picture, color shade, rect expected)
{
    vec2 from = { INFINITY, INFINITY }, to = { 0 };
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (is_alike(picture->pixels[y * picture->width + x], shade)) {
                from = (vec2){ min_of(from.x, x), min_of(from.y, y) };
                to = (vec2){ max_of(to.x, x + 1), max_of(to.y, y + 1) };
            }
        }
    }
    assert_near(from.x, expected.x, 0);
    assert_near(from.y, expected.y, 0);
    assert_near(to.x - from.x, expected.width, 0);
    assert_near(to.y - from.y, expected.height, 0);
}

TEST(glyphs_are_drawn_where_the_metrics_put_them)
{
    if (!font_raster()) {
        skip();
    }
    for (int i = 0; i < 4; i++) {
        fixture f = game_with_font(i % 2 ? "linear" : "nearest");
        fixture_load(&f, "{'entities': ["
                         "{'transform': {'x': 10, 'y': 5}, 'text': {'font': 'f.ttf', 'text': 'AA', "
                         "'outline': '#f00', 'outline_width': 2}},"
                         "{'transform': {'x': 40, 'y': 5}, 'text': {'font': 'f.ttf', 'text': 'é', "
                         "'color': '#0f0'}},"
                         "{'transform': {'x': 60, 'y': 5}, 'text': {'font': 'f.ttf', 'text': '?', "
                         "'color': '#ff0'}},"
                         "{'transform': {'x': 90, 'y': 30}, 'text': {'font': 'f.ttf', 'text': 'A', "
                         "'color': '#00f', 'align': 'right', 'scale': 2}}]}");
        display screen;
        assert_ok(display_open(&screen, f.source, i / 2 ? RENDERER_GL : RENDERER_CPU, NULL, &f.err),
                  &f.err);
        if (i / 2) {
            gl_scene_is_available(&screen); // Without GL, the CPU draws these again.
        }
        image picture = display_capture(&screen, f.g);
        assert_ink(&picture, COLOR_WHITE, (rect){ 11, 7, 14, 10 });
        assert_ink(&picture, (color){ 255, 0, 0, 255 }, (rect){ 9, 5, 18, 14 });
        assert_ink(&picture, (color){ 0, 255, 0, 255 }, (rect){ 38, 3, 5, 17 });
        assert_ink(&picture, (color){ 255, 255, 0, 255 }, (rect){ 61, 14, 7, 3 });
        assert_ink(&picture, (color){ 0, 0, 255, 255 }, (rect){ 76, 34, 12, 20 });
        assert_int_equal(renderer_draw_calls(screen.output), 1);
        asset_id made = assets_count(f.source->cache);
        display_capture(&screen, f.g);
        assert_int_equal(assets_count(f.source->cache), made);
        display_close(&screen);
        fixture_destroy(&f);
    }
}

TEST(a_damaged_font_is_refused_or_harmless)
{
    arena *memory = arena_create(1 << 26);
    assets *cache = assets_create(&(assets_desc){ "." });
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < 600; round++) {
        file_data file = build_font(memory, (kerning_form)(round % 3), round % 2);
        char *bytes = memcpy(test_malloc(file.size), file.bytes, file.size);
        for (int i = 0; i < 4; i++) {
            bytes[(size_t)test_random(&seed, 0, (double)file.size)] =
                (char)(int)test_random(&seed, 0, 256);
        }
        font_file font;
        diag err;
        file.bytes = bytes;
        if (font_metrics_read(file, &font.metrics, &err)) {
            accepted++;
            assert_true(
                isfinite(text_measure("AVé 日😀?", &(text_style){ .font = &font, .wrap = 20 }).x));
        }
        const font_file *opened = font_file_open(cache, font_raster(), file, &err);
        for (int i = 0; opened && i < GLYPH_COUNT; i++) {
            glyph_picture made =
                font_file_picture(opened, (glyph_style){ 16, 1 }, (uint32_t)glyphs[i].codepoint);
            assert_in_range(made.width, 0, 16 * 9);
        }
        if (opened) {
            font_file_close(opened);
        }
        test_free(bytes);
    }
    assert_in_range(accepted, 300, 599);
    assets_destroy(cache);
    arena_destroy(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_measured_from_the_files_own_numbers),
        cmocka_unit_test(lines_break_between_words_and_before_ideographs),
        cmocka_unit_test(a_font_that_cannot_be_used_says_why),
        cmocka_unit_test(glyphs_are_drawn_where_the_metrics_put_them),
        cmocka_unit_test(a_damaged_font_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
