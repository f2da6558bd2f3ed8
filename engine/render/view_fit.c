#include "engine/render/view_fit.h"

#include "engine/core/geometry.h"

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };
// A window that has to shrink leaves this much of the desktop for its frame.
#define SHARE_OF_DESKTOP 0.9

static double scale_to_fit(const view_desc *view, double width, double height)
{
    double scale = min_of(width / view->width, height / view->height);
    return view->scaling == SCALING_INTEGER && scale >= 1 ? floor(scale) : scale;
}

static pixel_box scaled(int width, int height, double scale)
{
    return (pixel_box){ .width = (int)max_of(width * scale + 0.5, 1),
                        .height = (int)max_of(height * scale + 0.5, 1) };
}

pixel_box view_fit(const view_desc *view, int width, int height)
{
    pixel_box place = view->scaling == SCALING_STRETCH
                          ? scaled(width, height, 1)
                          : scaled(view->width, view->height, scale_to_fit(view, width, height));
    place.x = (width - place.width) / 2;
    place.y = (height - place.height) / 2;
    return place;
}

pixel_box view_fit_window(const view_desc *view, const window_desc *window, int room_width,
                          int room_height)
{
    double usual = max_of(
        floor(min_of((double)USUAL_WIDTH / view->width, (double)USUAL_HEIGHT / view->height)), 1);
    double scale = window->width    ? (double)window->width / view->width
                   : window->height ? (double)window->height / view->height
                                    : usual;
    pixel_box size = scaled(view->width, view->height, scale);
    size.height = window->height ? window->height : size.height;
    if (size.width <= room_width && size.height <= room_height) {
        return size;
    }
    return scaled(view->width, view->height,
                  scale_to_fit(view, min_of(size.width, room_width * SHARE_OF_DESKTOP),
                               min_of(size.height, room_height * SHARE_OF_DESKTOP)));
}
