#include "engine/media/image_decode.h"

#include <SDL_image.h>

#include "engine/assets/peek.h"
#include "engine/core/hash.h"

// SDL2_image has no limit of its own, and a tiny file may claim a vast picture.
typedef struct claimed_size {
    const char *format;                  // NULL if it is none that we read.
    SDL_Surface *(*load)(SDL_RWops *in); // The general one would guess at yet other formats.
    int64_t width, height;
    const char *rare; // As image_rare_format gives it.
} claimed_size;

static claimed_size jpeg_size(file_data file)
{
    // The markers from BASELINE to LAST_FRAME each begin a frame in some coding, but for three.
    enum { BASELINE = 0xc0, PROGRESSIVE = 0xc2, LAST_FRAME = 0xcf, PADDING = 0xff };
    for (uint64_t at = 2; at + 9 < file.size;) {
        int marker = peek_byte(file, at + 1);
        if (marker >= BASELINE && marker <= LAST_FRAME && marker != 0xc4 && marker != 0xc8 &&
            marker != 0xcc) {
            return (claimed_size){ "JPG", IMG_LoadJPG_RW, peek_big(file, at + 7, 2),
                                   peek_big(file, at + 5, 2),
                                   marker > PROGRESSIVE ? "arithmetic or lossless JPEG" : NULL };
        }
        at += marker == PADDING ? 1 : 2 + peek_big(file, at + 2, 2);
    }
    return (claimed_size){ "JPG", IMG_LoadJPG_RW };
}

static claimed_size bmp_size(file_data file)
{
    enum { OLDEST_HEADER_SIZE = 12 };
    if (peek_little(file, 14, 4) == OLDEST_HEADER_SIZE) {
        return (claimed_size){ "BMP", IMG_LoadBMP_RW, peek_little(file, 18, 2),
                               peek_little(file, 20, 2) };
    }
    // A negative height says that the top row comes first.
    return (claimed_size){ "BMP", IMG_LoadBMP_RW, peek_little(file, 18, 4),
                           llabs((int32_t)peek_little(file, 22, 4)) };
}

static claimed_size read_header(file_data file)
{
    if (peek_is(file, 0, "\x89PNG")) {
        return (claimed_size){ "PNG", IMG_LoadPNG_RW, peek_big(file, 16, 4),
                               peek_big(file, 20, 4) };
    }
    if (peek_is(file, 0, "GIF8")) {
        return (claimed_size){ "GIF", IMG_LoadGIF_RW, peek_little(file, 6, 2),
                               peek_little(file, 8, 2) };
    }
    if (peek_is(file, 0, "BM")) {
        return bmp_size(file);
    }
    if (peek_is(file, 0, "RIFF") && peek_is(file, 8, "WEBP")) {
        return (claimed_size){ "WEBP", IMG_LoadWEBP_RW,
                               .rare = "WebP" }; // The format stops short of the limit.
    }
    return peek_is(file, 0, "\xff\xd8") ? jpeg_size(file) : (claimed_size){ 0 };
}

const char *image_rare_format(file_data file)
{
    return read_header(file).rare;
}

static bool check_size(int64_t width, int64_t height, diag *err)
{
    return (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE) ||
           diag_fail(err, NOWHERE, "it is %lld by %lld pixels, past the limit of %d a side",
                     (long long)width, (long long)height, IMAGE_MAX_SIDE);
}

// Where the first chunk of this kind starts, or 0 if the file does not hold all of one.
static size_t find_png_chunk(file_data file, const char *kind)
{
    for (uint64_t at = 8, end; (end = at + 12 + peek_big(file, at, 4)) <= file.size; at = end) {
        if (peek_is(file, at + 4, kind)) {
            return (size_t)at;
        }
    }
    return 0;
}

// Colour profiles are ignored in any case, and libpng complains of a common one on stderr. So the
// chunk gets a name that means nothing, in a copy. NULL if there is none.
static char *hide_png_profile(file_data file, arena *memory)
{
    size_t at = find_png_chunk(file, "iCCP");
    if (!at) {
        return NULL;
    }
    size_t length = peek_big(file, at, 4);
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
    bool is_png = strcmp(claim.format, "PNG") == 0;
    // The most common damage is caught here, since libpng would print a complaint of its own.
    if (is_png && !find_png_chunk(file, "IEND")) {
        return diag_fail(err, NOWHERE, "this PNG file is cut short or damaged");
    }
    char *copy = is_png ? hide_png_profile(file, memory) : NULL;
    SDL_RWops *in = SDL_RWFromConstMem(copy ? copy : file.bytes, (int)file.size);
    SDL_Surface *loaded = in ? claim.load(in) : NULL;
    if (in) {
        SDL_RWclose(in);
    }
    arena_free(memory, copy, copy ? file.size : 0);
    SDL_Surface *rgba = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(loaded);
    if (!rgba || rgba->w < 1 || rgba->h < 1) {
        SDL_FreeSurface(rgba);
        return strcmp(SDL_GetError(), "Out of memory") == 0
                   ? diag_fail(err, NOWHERE, "it needs more memory than the system's limit allows")
                   : diag_fail(err, NOWHERE, "this %s file is damaged (%s)", claim.format,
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
