#include "engine/media/image_decode.h"

#include <SDL_image.h>

#include "engine/core/hash.h"

// SDL2_image has no limit of its own, and a tiny file may claim a vast picture.
typedef struct claimed_size {
    const char *format; // NULL if it is none that we read.
    int64_t width, height;
} claimed_size;

static int64_t number_at(file_data file, size_t offset, int count, bool big_endian)
{
    int64_t number = 0;
    for (int i = 0; i < count && offset + (size_t)count <= file.size; i++) {
        number =
            number << 8 | (uint8_t)file.bytes[offset + (size_t)(big_endian ? i : count - 1 - i)];
    }
    return number;
}

static claimed_size jpeg_size(file_data file)
{
    for (size_t at = 2; at + 9 < file.size; at += 2 + (size_t)number_at(file, at + 2, 2, true)) {
        int64_t marker = number_at(file, at, 2, true);
        if (marker >= 0xffc0 && marker <= 0xffc2) {
            return (claimed_size){ "JPG", number_at(file, at + 7, 2, true),
                                   number_at(file, at + 5, 2, true) };
        }
    }
    return (claimed_size){ "JPG" };
}

static bool starts_with(file_data file, size_t offset, const char *text)
{
    return file.size >= offset + strlen(text) &&
           memcmp(file.bytes + offset, text, strlen(text)) == 0;
}

static claimed_size read_header(file_data file)
{
    if (starts_with(file, 0, "\x89PNG")) {
        return (claimed_size){ "PNG", number_at(file, 16, 4, true), number_at(file, 20, 4, true) };
    }
    if (starts_with(file, 0, "GIF8")) {
        return (claimed_size){ "GIF", number_at(file, 6, 2, false), number_at(file, 8, 2, false) };
    }
    if (starts_with(file, 0, "BM")) {
        return (claimed_size){ "BMP", number_at(file, 18, 4, false),
                               llabs((int32_t)number_at(file, 22, 4, false)) };
    }
    if (starts_with(file, 0, "RIFF") && starts_with(file, 8, "WEBP")) {
        return (claimed_size){ "WEBP" }; // The format itself stops short of the limit.
    }
    return starts_with(file, 0, "\xff\xd8") ? jpeg_size(file) : (claimed_size){ 0 };
}

const char *image_rare_format(file_data file)
{
    claimed_size claim = read_header(file);
    return !claim.format                                      ? NULL
           : strcmp(claim.format, "WEBP") == 0                ? "WebP"
           : strcmp(claim.format, "JPG") == 0 && !claim.width ? "arithmetic or lossless JPEG"
                                                              : NULL;
}

static bool check_size(int64_t width, int64_t height, diag *err)
{
    return (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE) ||
           diag_fail(err, NOWHERE, "it is %lld by %lld pixels, past the limit of %d a side",
                     (long long)width, (long long)height, IMAGE_MAX_SIDE);
}

// Checked here for the most common damage, since libpng would print a complaint of its own.
static bool png_is_whole(file_data file)
{
    size_t at = 8;
    while (at + 12 <= file.size && !starts_with(file, at + 4, "IEND")) {
        at += 12 + (size_t)number_at(file, at, 4, true);
    }
    return at + 12 <= file.size;
}

// Colour profiles are ignored in any case, and libpng complains of a common one on stderr. So the
// chunk gets a name that means nothing, in a copy. NULL if there is none.
static char *hide_png_profile(file_data file, arena *memory)
{
    size_t at = 8;
    while (at + 12 <= file.size && !starts_with(file, at + 4, "iCCP")) {
        at += 12 + (size_t)number_at(file, at, 4, true);
    }
    size_t length = (size_t)number_at(file, at, 4, true);
    if (at + 12 + length > file.size) {
        return NULL;
    }
    char *copy = memcpy(arena_resize(memory, NULL, 0, file.size), file.bytes, file.size);
    copy[at + 5] = 'c';
    uint32_t sum = hash_crc32(0, copy + at + 4, length + 4);
    for (size_t i = 0; i < 4; i++) {
        copy[at + 8 + length + i] = (char)(sum >> (24 - 8 * i));
    }
    return copy;
}

static void free_surface(void *surface)
{
    SDL_FreeSurface(surface);
}

bool image_decode(file_data file, arena *memory, image *out, diag *err)
{
    claimed_size claim = read_header(file);
    if (!claim.format) {
        return diag_fail(err, NOWHERE, "it is not a PNG, JPEG, GIF, BMP or WebP image");
    }
    if (!check_size(claim.width, claim.height, err)) {
        return false;
    }
    if (strcmp(claim.format, "PNG") == 0 && !png_is_whole(file)) {
        return diag_fail(err, NOWHERE, "this PNG file is cut short or damaged");
    }
    char *copy = strcmp(claim.format, "PNG") == 0 ? hide_png_profile(file, memory) : NULL;
    SDL_Surface *loaded = IMG_LoadTyped_RW(
        SDL_RWFromConstMem(copy ? copy : file.bytes, (int)file.size), 1, claim.format);
    arena_free(memory, copy, copy ? file.size : 0);
    SDL_Surface *rgba = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(loaded);
    if (!rgba || rgba->w < 1 || rgba->h < 1) {
        SDL_FreeSurface(rgba);
        return diag_fail(err, NOWHERE, "this %s file is damaged (%s)", claim.format,
                         SDL_GetError());
    }
    arena_hold(memory, free_surface, rgba);
    bool ok = check_size(rgba->w, rgba->h, err);
    if (ok) {
        size_t row_size = sizeof(color) * (size_t)rgba->w;
        char *pixels = arena_resize(memory, NULL, 0, row_size * (size_t)rgba->h);
        for (size_t y = 0; y < (size_t)rgba->h; y++) {
            memcpy(pixels + y * row_size, (char *)rgba->pixels + y * (size_t)rgba->pitch, row_size);
        }
        *out = (image){ rgba->w, rgba->h, (const color *)pixels };
    }
    arena_let_go(memory);
    return ok;
}

void image_free(arena *memory, image *picture)
{
    arena_free(memory, (color *)picture->pixels,
               sizeof(color) * (size_t)picture->width * (size_t)picture->height);
    *picture = (image){ 0 };
}
