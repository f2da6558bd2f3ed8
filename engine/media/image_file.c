#include "engine/media/image_file.h"

#include <SDL_image.h>

static size_t write_to_file(SDL_RWops *stream, const void *bytes, size_t size, size_t count)
{
    return fwrite(bytes, size, count, stream->hidden.unknown.data1);
}

bool image_save_png(const image *picture, const char *path, diag *err)
{
    FILE *out = file_create(path, err);
    if (!out) {
        return false;
    }
    SDL_RWops stream = { .write = write_to_file, .hidden.unknown.data1 = out };
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (color *)picture->pixels, picture->width, picture->height, 32, picture->width * 4,
        SDL_PIXELFORMAT_RGBA32);
    bool encoded = surface && IMG_SavePNG_RW(surface, &stream, 0) == 0;
    SDL_FreeSurface(surface);
    return file_finish(out, path, err) &&
           (encoded || diag_fail(err, NOWHERE, "cannot write '%s': %s", path, SDL_GetError()));
}

int image_count_differences(const image *a, const image *b, int tolerance)
{
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        color p = a->pixels[i];
        color q = b->pixels[i];
        count += abs(p.r - q.r) > tolerance || abs(p.g - q.g) > tolerance ||
                 abs(p.b - q.b) > tolerance || abs(p.a - q.a) > tolerance;
    }
    return count;
}
