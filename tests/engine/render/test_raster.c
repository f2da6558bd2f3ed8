// Holds every fast path of the CPU back end to the plain one, bit for bit.
#include "tests/support/test.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/render/raster.h"
#include "engine/render/raster_plain.h"

enum { IMAGE_COUNT = 7 };

typedef struct stage {
    uint64_t seed;
    arena *memory;
    atlas images;
    draw_list list;
    job_pool *jobs;
} stage;

static double between(stage *s, double low, double high)
{
    return test_random(&s->seed, low, high);
}

static int below(stage *s, int end)
{
    return (int)between(s, 0, end);
}

static color any_color(stage *s)
{
    return (color){ (uint8_t)below(s, 256), (uint8_t)below(s, 256), (uint8_t)below(s, 256),
                    (uint8_t)below(s, 256) };
}

// With runs of clear, opaque and translucent texels. Its margins hold noise that must never show,
// and are no larger than promised, so that the sanitizer sees any read past them.
static atlas_image make_image(stage *s, int width, int height)
{
    int count = width * (height + 1) + 2 * ATLAS_MARGIN;
    color *pixels = malloc(sizeof(color) * (size_t)count);
    for (int i = 0, kind = 2; i < count; i++) {
        bool inside = i >= ATLAS_MARGIN && i < ATLAS_MARGIN + width * height;
        kind = !inside ? 2 : below(s, 14) ? kind : below(s, 3);
        color shade = any_color(s);
        shade.a = kind == 2 ? shade.a : (uint8_t)(255 * kind);
        pixels[i] = premultiply(shade);
    }
    return (atlas_image){ .width = width, .height = height, .pixels = pixels + ATLAS_MARGIN };
}

static stage stage_create(uint64_t seed)
{
    static const int sizes[IMAGE_COUNT][2] = {
        { 1, 1 },
        { 3, 2 },
        { 16, 16 },
        { 37, 50 },
        { 150, 90 },
        { IMAGE_MAX_SIDE, 2 },
        { 1, IMAGE_MAX_SIDE },
    };
    stage s = { seed, arena_create(1 << 26), .jobs = jobs_create(3) };
    s.list.memory = s.memory;
    array_resize(s.memory, &s.images.images, IMAGE_COUNT + 1);
    for (int i = 0; i < IMAGE_COUNT; i++) {
        s.images.images.items[i + 1] = make_image(&s, sizes[i][0], sizes[i][1]);
    }
    return s;
}

static void stage_destroy(stage *s)
{
    for (int i = 1; i <= IMAGE_COUNT; i++) {
        free(s->images.images.items[i].pixels - ATLAS_MARGIN);
    }
    jobs_destroy(s->jobs);
    arena_destroy(s->memory);
}

static void start_frame(stage *s, int width, int height)
{
    draw_list_reset(&s->list);
    s->list.width = width;
    s->list.height = height;
    s->list.clear = premultiply(any_color(s));
}

static paint any_paint(stage *s)
{
    paint fill = { .image = (asset_id)below(s, IMAGE_COUNT + 1),
                   .tint = below(s, 2) ? COLOR_WHITE : any_color(s),
                   .blend = (uint8_t)(below(s, 5) % 3 ? BLEND_ALPHA : below(s, 3)),
                   .crisp = below(s, 8) == 0 };
    fill.tint.a = below(s, 2) ? 255 : fill.tint.a;
    int width = s->images.images.items[fill.image].width;
    int height = s->images.images.items[fill.image].height;
    fill.source = (texel_box){ 0, 0, (uint16_t)width, (uint16_t)height };
    if (fill.image && below(s, 2)) {
        fill.source.left = (uint16_t)below(s, width);
        fill.source.top = (uint16_t)below(s, height);
        fill.source.right -= below(s, width - fill.source.left);
        fill.source.bottom -= below(s, height - fill.source.top);
    }
    return fill;
}

// Rounding goes wrong at pixels' edges and centres, so most places are on or next to one.
static double any_place(stage *s, int size)
{
    double place = between(s, -12, size + 12);
    return below(s, 3) ? floor(2 * place) / 2 + (below(s, 4) - 1) / 256.0 : place;
}

static vec2 any_point(stage *s)
{
    double x = any_place(s, s->list.width);
    return (vec2){ x, any_place(s, s->list.height) };
}

typedef enum form {
    UNSCALED,
    SCALED,
    TURNED,
    SKEWED,
    TRIANGLE,
    TANGLED,
    SLIVER,
    HUGE_QUAD,
    FORM_COUNT,
} form;

static void choose_sides(stage *s, form kind, const paint *fill, vec2 *across, vec2 *down)
{
    vec2 size = { fill->source.right - fill->source.left, fill->source.bottom - fill->source.top };
    if (!fill->image || (kind != UNSCALED && below(s, 2))) {
        size.x = below(s, 2) ? between(s, 0, 70) : below(s, 40);
        size.y = below(s, 2) ? between(s, 0, 70) : below(s, 40);
    } else if (kind != UNSCALED) {
        size = vec2_scale(size, (1 + below(s, 6)) / 2.0);
    }
    if (kind == HUGE_QUAD) {
        size = vec2_scale((vec2){ between(s, 1, 9), between(s, 1, 9) }, pow(10, below(s, 7)));
    }
    bool upright = kind == UNSCALED || kind == SCALED || (kind == HUGE_QUAD && below(s, 2));
    double angle = upright ? 0 : below(s, 4) ? between(s, 0, 7) : below(s, 4) * M_PI / 2;
    double corner = kind == SKEWED ? between(s, 0, 3) : M_PI / 2;
    corner = kind == SLIVER ? pow(10, -between(s, 1, 5)) : corner;
    *across = vec2_scale((vec2){ cos(angle), sin(angle) }, below(s, 3) ? size.x : -size.x);
    *down =
        vec2_scale(upright ? (vec2){ 0, 1 } : (vec2){ cos(angle + corner), sin(angle + corner) },
                   below(s, 3) ? size.y : -size.y);
}

static void add_quad(stage *s, form kind)
{
    paint fill = any_paint(s);
    vec2 across, down;
    choose_sides(s, kind, &fill, &across, &down);
    // Any corner may be the one in view, or none of them.
    double back = kind == HUGE_QUAD ? between(s, 0, 1) : below(s, 2);
    vec2 start = vec2_along(any_point(s), across, -back);
    start = vec2_along(start, down, below(s, 2) ? -back : 0);
    vec2 corners[4] = { start, vec2_add(start, across), vec2_add(vec2_add(start, across), down),
                        vec2_add(start, down) };
    if (kind == TRIANGLE) {
        int repeated = below(s, 4);
        corners[repeated] = corners[(repeated + 1) % 4];
    }
    for (int i = 0; kind == TANGLED && i < 4; i++) {
        corners[i] = below(s, 2) ? any_point(s) : corners[below(s, 4)];
    }
    if (kind == TANGLED && below(s, 2)) { // The fourth corner is then far outside the source.
        corners[1] = vec2_add(corners[0], (vec2){ 0.02, 0 });
    }
    draw_list_add(&s->list, corners, &fill);
}

static color *paint_plainly(const stage *s, bool smooth)
{
    int count = s->list.width * s->list.height;
    band whole = { malloc(sizeof(color) * (size_t)count), s->list.width, 0, s->list.height };
    for (int i = 0; i < count; i++) {
        whole.pixels[i] = s->list.clear;
    }
    for (int i = 0; i < s->list.quads.count; i++) {
        raster_plain(&whole, &s->list.quads.items[i], &s->images, smooth);
    }
    return whole.pixels;
}

static void check_with(const stage *s, raster painter, bool smooth, const color *expected)
{
    int count = s->list.width * s->list.height;
    color *pixels = calloc((size_t)count, sizeof(color));
    raster_draw(&painter, pixels, &s->list, &s->images, smooth);
    raster_free(&painter);
    int same = 0;
    while (same < count && memcmp(&pixels[same], &expected[same], sizeof(color)) == 0) {
        same++;
    }
    free(pixels);
    if (same < count) {
        fail_msg("pixel %d, %d differs in %d lanes, %s, before seed %llu", same % s->list.width,
                 same / s->list.width, painter.blitter->lanes, smooth ? "smooth" : "nearest",
                 (unsigned long long)s->seed);
    }
}

static void check_frame(const stage *s)
{
    const blitter *blitters[] = { blitter_portable, blitter_sse2,
                                  blitter_choose() == blitter_avx2 ? blitter_avx2 : NULL };
    for (int smooth = 0; smooth < 2; smooth++) {
        color *expected = paint_plainly(s, smooth);
        for (int i = 0; i < COUNT_OF(blitters); i++) {
            if (blitters[i]) {
                check_with(s, (raster){ s->memory, blitters[i] }, smooth, expected);
                check_with(s, (raster){ s->memory, blitters[i], s->jobs }, smooth, expected);
            }
        }
        free(expected);
    }
}

// A frame has few quads, so that they seldom hide each other's faults.
TEST(every_blitter_paints_every_form_of_quad_as_the_plain_path_does)
{
    stage s = stage_create(1);
    int drawn[FORM_COUNT] = { 0 };
    for (int i = 0; i < 200 * FORM_COUNT; i++) {
        int width = 1 + below(&s, 80);
        start_frame(&s, width, 1 + below(&s, 80));
        for (int quad = 0; quad < 4; quad++) {
            add_quad(&s, (form)(i % FORM_COUNT));
        }
        drawn[i % FORM_COUNT] += s.list.quads.count;
        check_frame(&s);
    }
    for (int i = 0; i < FORM_COUNT; i++) {
        assert_true(drawn[i] > 300);
    }
    stage_destroy(&s);
}

// From fractions of a pixel, undoing the bias.
static vec2 exactly(int x, int y)
{
    return (vec2){ (double)x / SUBPIXELS + CORNER_BIAS, (double)y / SUBPIXELS + CORNER_BIAS };
}

// Chance would never draw these: each has an edge that meets a pixel's centre some rows down, or
// misses it by the least that is possible.
TEST(an_edge_that_grazes_a_centre_falls_on_the_same_side)
{
    stage s = stage_create(5);
    const int center = 16 * SUBPIXELS + PIXEL_CENTER, drop = 1009; // A prime, so a height is found.
    for (int i = 0; i < 90; i++) {
        int shift = (1 + below(&s, drop - 1)) * (i % 2 ? 1 : -1), miss = i % 3 - 1;
        int height = drop + 1;
        while ((shift * height + miss) % drop != 0) {
            height++;
        }
        int x = center - shift, y = center - drop;
        vec2 bottom = exactly(x + (shift * height + miss) / drop, y + height);
        vec2 side = { i % 4 < 2 ? 0 : 32, bottom.y };
        start_frame(&s, 32, 32);
        draw_list_add(&s.list, (vec2[]){ exactly(x, y), bottom, side, side },
                      &(paint){ .tint = COLOR_WHITE });
        check_frame(&s);
    }
    stage_destroy(&s);
}

TEST(the_widest_and_the_tallest_views_are_painted_alike)
{
    stage s = stage_create(2);
    for (int i = 0; i < 6; i++) {
        start_frame(&s, i % 2 ? IMAGE_MAX_SIDE : 9, i % 2 ? 3 : IMAGE_MAX_SIDE);
        for (int quad = 0; quad < 5 * FORM_COUNT; quad++) {
            add_quad(&s, (form)(quad % FORM_COUNT));
        }
        check_frame(&s);
    }
    stage_destroy(&s);
}

// Enough for both the binning and the painting to be shared out.
static void start_crowded_frame(stage *s)
{
    start_frame(s, 101, 300);
    while (s->list.quads.count < 17000) {
        vec2 at = any_point(s);
        paint fill = any_paint(s);
        draw_list_add(
            &s->list,
            (vec2[]){ at, { at.x + 4, at.y + 1 }, { at.x + 3, at.y + 5 }, { at.x - 1, at.y + 4 } },
            &fill);
        if (below(s, 100) == 0) {
            add_quad(s, (form)below(s, HUGE_QUAD));
        }
    }
}

TEST(threads_keep_the_order_of_a_crowd)
{
    stage s = stage_create(3);
    start_crowded_frame(&s);
    check_frame(&s);
    stage_destroy(&s);
}

static pthread_t caller;
static atomic_bool helped;
static int patience; // How many more milliseconds the caller will wait to be helped.

static void clear_and_note_thread(const band *target, color shade)
{
    if (!pthread_equal(pthread_self(), caller)) {
        helped = true;
    }
    while (!helped && patience-- > 0) {
        usleep(1000);
    }
    blitter_portable->clear(target, shade);
}

static bool is_helped(const stage *s, int milliseconds)
{
    blitter spy = *blitter_portable;
    spy.clear = clear_and_note_thread;
    caller = pthread_self();
    helped = false;
    patience = milliseconds;
    color *pixels =
        arena_alloc(s->memory, sizeof(color) * (size_t)(s->list.width * s->list.height));
    raster_draw(&(raster){ s->memory, &spy, s->jobs }, pixels, &s->list, &s->images, false);
    return helped;
}

TEST(a_light_frame_wakes_no_worker_and_every_heavy_one_does)
{
    stage s = stage_create(4);
    start_frame(&s, 320, 180);
    for (int i = 0; i < 300; i++) {
        add_quad(&s, UNSCALED);
    }
    assert_false(is_helped(&s, 30));
    start_crowded_frame(&s);
    for (int i = 0; i < 4; i++) {
        assert_true(is_helped(&s, 20000));
    }
    stage_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_blitter_paints_every_form_of_quad_as_the_plain_path_does),
        cmocka_unit_test(an_edge_that_grazes_a_centre_falls_on_the_same_side),
        cmocka_unit_test(the_widest_and_the_tallest_views_are_painted_alike),
        cmocka_unit_test(threads_keep_the_order_of_a_crowd),
        cmocka_unit_test(a_light_frame_wakes_no_worker_and_every_heavy_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
