#include "tests/support/test.h"

#include <stdlib.h>

#include "engine/render/window_blit.h"

// The pixel of a side of `size` that holds the centre of pixel `at` of its enlargement. A centre
// that lies exactly between two may show either.
static bool may_show(int source, int size, int at, int enlarged)
{
    int center = (2 * at + 1) * size;
    return 2 * source * enlarged <= center && center <= 2 * (source + 1) * enlarged;
}

// Each pixel of the picture holds its own column and row.
static void check_blit(view_desc view, int width, int height)
{
    color *pixels = malloc(sizeof(color) * (size_t)(view.width * view.height));
    for (int i = 0; i < view.width * view.height; i++) {
        pixels[i] = (color){ (uint8_t)(i % view.width), (uint8_t)(i / view.width), 201, 77 };
    }
    SDL_Surface *target =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_FillRect(target, NULL, 0x12345678);
    window_blit(target, &(image){ view.width, view.height, pixels },
                view_fit(&view, target->w, target->h));
    pixel_box place = view_fit(&view, width, height);
    for (int i = 0; i < width * height; i++) {
        uint32_t shown = ((const uint32_t *)target->pixels)[i];
        int x = i % width - place.x, y = i / width - place.y;
        if (x < 0 || y < 0 || x >= place.width || y >= place.height) {
            assert_int_equal(shown, 0xff000000);
        } else {
            assert_int_equal(shown & 0xff0000ff, 0xff000000 | 201);
            assert_true(may_show(shown >> 16 & 255, view.width, x, place.width));
            assert_true(may_show(shown >> 8 & 255, view.height, y, place.height));
        }
    }
    SDL_FreeSurface(target);
    free(pixels);
}

TEST(a_whole_scale_repeats_each_pixel_and_spares_the_bars)
{
    for (int width = 1; width <= 19; width++) {
        for (int scale = 1; scale <= 9; scale++) {
            view_desc view = { .width = width, .height = 3, .scaling = SCALING_INTEGER };
            check_blit(view, width * scale, 3 * scale);
            check_blit(view, width * scale + 7, 3 * scale + 2);
        }
    }
}

TEST(any_other_scale_shows_the_nearest_pixel)
{
    for (int width = 1; width <= 70; width++) {
        check_blit((view_desc){ .width = 21, .height = 5, .scaling = SCALING_STRETCH }, width, 13);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_scale_repeats_each_pixel_and_spares_the_bars),
        cmocka_unit_test(any_other_scale_shows_the_nearest_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
