#include "engine/render/renderer.h"

#include <unistd.h>

#include "engine/render/gl_painter.h"
#include "engine/render/raster.h"
#include "engine/render/window_blit.h"

// A page's canvas keeps the first kind of context that it is given, and the page sets its size.
#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#define IS_CANVAS true
#else
#define IS_CANVAS false
#endif

enum { FRAMES_BETWEEN_CHECKS = 30 };

struct renderer {
    renderer_desc desc;
    window_desc wanted_window;
    atlas images;
    raster cpu;
    color *pixels; // Of the view: the CPU's picture, or GL's last capture.
    int draw_calls;
    pixel_box area;
    ARRAY(color) sheet; // The CPU's picture of the whole window, for a frame that is drawn over.
    image drawn_over;   // That, until it is shown.
    bool started_video;
    SDL_Window *window; // With GL and no window to show, a hidden one.
    SDL_GLContext context;
    gl_painter *gl;       // NULL while the CPU paints.
    int frames_unchecked; // For a lost context.
    bool vsync;
    char warning[400];
    bool warning_waits, warned;
};

static bool is_unseen(const char *driver)
{
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
           strcmp(driver, "evdev") == 0;
}

bool renderer_display_exists(void)
{
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
#ifdef __linux__
    // Trying would make Wayland's library print a complaint of its own.
    if (!asked && !SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") &&
        access("/dev/dri", F_OK) != 0) {
        return false;
    }
#endif
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 &&
           ((asked && *asked) || !is_unseen(SDL_GetCurrentVideoDriver()));
}

// Starting GL only to learn that it runs on the CPU would treble the time to the first frame.
static bool may_have_gpu(void)
{
#ifdef __linux__
    return access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0 ||
           access("/dev/dxg", F_OK) == 0;
#else
    return true;
#endif
}

static bool start_video(renderer *r)
{
    if (!r->started_video && !r->desc.window && !SDL_WasInit(SDL_INIT_VIDEO)) {
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", true);
    }
    r->started_video = r->started_video || SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    return r->started_video;
}

static bool open_window(renderer *r, Uint32 flags)
{
    const window_desc *wanted = r->desc.window;
    if (!wanted) {
        r->window = SDL_CreateWindow("", 0, 0, 16, 16, flags | SDL_WINDOW_HIDDEN);
        return r->window != NULL;
    }
    SDL_Rect room = { .w = IMAGE_MAX_SIDE, .h = IMAGE_MAX_SIDE };
    SDL_GetDisplayUsableBounds(0, &room);
    pixel_box size = view_fit_window(&r->desc.view, wanted, room.w, room.h);
    flags |= SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    flags |= wanted->fullscreen && !IS_CANVAS ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    r->window = SDL_CreateWindow(wanted->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 size.width, size.height, flags);
    return r->window != NULL;
}

static void close_window(renderer *r)
{
    gl_painter_destroy(r->gl);
    if (r->context) {
        SDL_GL_DeleteContext(r->context);
    }
    if (r->window) {
        SDL_DestroyWindow(r->window);
    }
    r->gl = NULL;
    r->context = NULL;
    r->window = NULL;
    r->vsync = false;
}

static bool create_context(renderer *r, diag *err)
{
    // A driver that is not asked to report a reset may hang on one. Not all can be asked.
    for (int asks = !IS_CANVAS; r->window && !r->context && asks >= 0; asks--) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, asks);
        r->context = SDL_GL_CreateContext(r->window);
    }
    diag_set(err, NOWHERE, "%s", SDL_GetError());
    r->gl =
        r->context ? gl_painter_create(r->desc.memory, r->desc.cache, &r->desc.view, err) : NULL;
    return r->gl != NULL;
}

static bool try_gl(renderer *r, bool embedded, diag *err)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        embedded ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    if (start_video(r)) {
        open_window(r, SDL_WINDOW_OPENGL);
    }
    if (!create_context(r, err)) {
        close_window(r);
    }
    return r->gl != NULL;
}

static void warn_of_gl(renderer *r, const char *reason)
{
    snprintf(r->warning, sizeof r->warning,
             "GL cannot be used (%.300s), so the CPU is drawing, with no light or shaders", reason);
    r->warning_waits = r->warned = true;
}

static void warn_of_effects(renderer *r)
{
    snprintf(r->warning, sizeof r->warning,
             "the CPU is drawing, so there is no light, bloom or shader%s",
             r->desc.kind == RENDERER_CPU ? "" : ": they need \"renderer\": \"gl\" in game.json");
    r->warning_waits = r->warned = true;
}

static void start_gl(renderer *r)
{
    diag why;
    if (!try_gl(r, true, &why) && (IS_CANVAS || !try_gl(r, false, &why))) {
        warn_of_gl(r, why.message);
    } else if (r->desc.kind == RENDERER_AUTOMATIC && gl_painter_is_software(r->gl) && !IS_CANVAS) {
        close_window(r); // Our own rasteriser is the faster.
    } else if (r->desc.window) {
        bool wanted = r->desc.window->vsync || IS_CANVAS;
        r->vsync = SDL_GL_SetSwapInterval(wanted) == 0 && wanted;
    }
}

static bool show_window(renderer *r)
{
    if (!r->window && start_video(r)) {
        if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
            SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // Or SDL would start GL after all.
        }
        open_window(r, 0);
    }
    if (r->window) {
        SDL_ShowWindow(r->window);
    }
    return r->window != NULL;
}

static size_t picture_size(const renderer *r)
{
    return sizeof(color) * (size_t)r->desc.view.width * (size_t)r->desc.view.height;
}

renderer *renderer_create(const renderer_desc *desc, diag *err)
{
    renderer *r = arena_new(desc->memory, renderer);
    r->desc = *desc;
    if (desc->window) {
        r->wanted_window = *desc->window;
        r->desc.window = &r->wanted_window;
    }
    r->images.memory = desc->memory;
    r->cpu = (raster){ desc->memory, blitter_choose() };
    r->pixels = arena_alloc(desc->memory, picture_size(r));
    if (desc->kind == RENDERER_GL ||
        (desc->kind == RENDERER_AUTOMATIC && desc->window && may_have_gpu())) {
        start_gl(r);
    }
    if (desc->window && !show_window(r)) {
        diag_set(err, NOWHERE, "cannot open a window: %s", SDL_GetError());
        renderer_destroy(r);
        return NULL;
    }
    return r;
}

void renderer_destroy(renderer *r)
{
    if (!r) {
        return;
    }
    close_window(r);
    if (r->started_video) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    raster_free(&r->cpu);
    atlas_free(&r->images);
    array_free(r->desc.memory, &r->sheet);
    arena_free(r->desc.memory, r->pixels, picture_size(r));
    arena_free(r->desc.memory, r, sizeof *r);
}

void renderer_use_jobs(renderer *r, job_pool *jobs)
{
    r->cpu.jobs = jobs;
}

renderer_kind renderer_kind_in_use(const renderer *r)
{
    return r->gl ? RENDERER_GL : RENDERER_CPU;
}

const char *renderer_take_warning(renderer *r)
{
    const char *reason = r->gl ? gl_painter_take_warning(r->gl) : NULL;
    if (reason) {
        snprintf(r->warning, sizeof r->warning, "this GL can show no light or bloom (%.300s)",
                 reason);
    }
    bool waits = r->warning_waits || reason;
    r->warning_waits = false;
    return waits ? r->warning : NULL;
}

const diag *renderer_take_fault(renderer *r)
{
    return r->gl ? gl_painter_take_fault(r->gl) : NULL;
}

static void give_up_gl(renderer *r, const char *reason)
{
    warn_of_gl(r, reason);
    close_window(r);
    if (r->desc.window) {
        show_window(r);
    }
}

// A page tells its player of the loss itself.
static void replace_lost_context(renderer *r)
{
    r->frames_unchecked = 0;
    if (IS_CANVAS || !r->gl || !gl_painter_is_lost(r->gl)) {
        return;
    }
    gl_painter_destroy(r->gl);
    SDL_GL_DeleteContext(r->context);
    r->context = NULL;
    diag why;
    if (!create_context(r, &why)) {
        give_up_gl(r, why.message);
        return;
    }
    r->vsync = r->vsync && SDL_GL_SetSwapInterval(1) == 0;
    snprintf(r->warning, sizeof r->warning, "GL's context was lost, and has been made again");
    r->warning_waits = true;
}

int renderer_prepare(renderer *r, const draw_list *list)
{
    atlas_update(&r->images, r->desc.cache);
    atlas_split(&r->images, list);
    bool uploaded = !r->gl || gl_painter_upload(r->gl, &r->images);
    if (!uploaded || ++r->frames_unchecked >= FRAMES_BETWEEN_CHECKS) {
        replace_lost_context(r);
        if (r->gl && !gl_painter_upload(r->gl, &r->images)) {
            give_up_gl(r, "an image is too large for it");
        }
    }
    return r->draw_calls = r->images.batches.count;
}

pixel_box renderer_window_box(const renderer *r)
{
    pixel_box all = { 0, 0, 1, 1 };
    const SDL_Surface *surface = r->gl ? NULL : SDL_GetWindowSurface(r->window);
    if (surface) {
        all = (pixel_box){ 0, 0, surface->w, surface->h };
    } else {
        (r->gl ? SDL_GL_GetDrawableSize : SDL_GetWindowSize)(r->window, &all.width, &all.height);
    }
    return all;
}

pixel_box renderer_view_box(const renderer *r)
{
    pixel_box all = renderer_window_box(r), area = r->area;
    if (area.width <= 0 || area.height <= 0 || area.x + area.width > all.width ||
        area.y + area.height > all.height) {
        area = all;
    }
    pixel_box place = view_fit(&r->desc.view, area.width, area.height);
    return (pixel_box){ area.x + place.x, area.y + place.y, place.width, place.height };
}

static void paint_view(renderer *r, const draw_list *list)
{
    if (r->gl) {
        gl_painter_draw(r->gl, list, &r->images);
    } else {
        if (draw_list_needs_gl(list) && !r->warned) {
            warn_of_effects(r);
        }
        raster_draw(&r->cpu, r->pixels, list, &r->images, r->desc.view.filter == FILTER_LINEAR);
    }
}

void renderer_draw(renderer *r, const draw_list *list)
{
    renderer_prepare(r, list);
    if (r->gl && r->desc.window) {
        gl_painter_show(r->gl, list, &r->images, renderer_view_box(r),
                        renderer_window_box(r).height);
    } else {
        paint_view(r, list);
    }
}

static image picture_of(const renderer *r)
{
    return (image){ r->desc.view.width, r->desc.view.height, r->pixels };
}

void renderer_draw_over(renderer *r, const draw_list *list)
{
    int draw_calls = r->draw_calls;
    renderer_prepare(r, list);
    r->draw_calls = draw_calls;
    pixel_box all = renderer_window_box(r);
    if (r->gl) {
        gl_painter_show_over(r->gl, list, &r->images);
    } else if (list->width == all.width && list->height == all.height) {
        image picture = picture_of(r);
        array_reserve(r->desc.memory, &r->sheet, all.width * all.height);
        window_blit_pixels(r->sheet.items, all.width, all.height, &picture, renderer_view_box(r));
        raster_draw_over(&r->cpu, r->sheet.items, list, &r->images);
        r->drawn_over = (image){ all.width, all.height, r->sheet.items };
    }
}

static void show_pixels(renderer *r)
{
    SDL_Surface *target = SDL_GetWindowSurface(r->window);
    if (target && target->w > 0 && target->h > 0) {
        image picture = r->drawn_over.pixels ? r->drawn_over : picture_of(r);
        window_blit(target, &picture,
                    r->drawn_over.pixels ? renderer_window_box(r) : renderer_view_box(r));
        SDL_UpdateWindowSurface(r->window);
    }
    r->drawn_over = (image){ 0 };
}

void renderer_present(renderer *r)
{
    if (r->gl && r->desc.window) {
        SDL_GL_SwapWindow(r->window);
    } else if (r->gl) {
        gl_painter_finish(r->gl);
    } else if (r->window) {
        show_pixels(r);
    }
}

image renderer_capture(renderer *r, const draw_list *list)
{
    replace_lost_context(r);
    renderer_prepare(r, list);
    paint_view(r, list);
    if (r->gl) {
        gl_painter_read(r->gl, r->pixels);
    }
    return picture_of(r);
}

int renderer_draw_calls(const renderer *r)
{
    return r->draw_calls;
}

bool renderer_has_vsync(const renderer *r)
{
    return r->vsync;
}

int renderer_refresh_rate(const renderer *r)
{
    SDL_DisplayMode mode;
    bool known =
        r->window && SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(r->window), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

double renderer_density(const renderer *r)
{
    if (!r->gl || !r->desc.window || r->desc.view.filter != FILTER_LINEAR) {
        return 1;
    }
    return (double)renderer_view_box(r).width / r->desc.view.width;
}

void renderer_toggle_fullscreen(renderer *r UNUSED)
{
#ifdef __EMSCRIPTEN__
    EM_ASM(Module.toggleFullscreen());
#else
    bool full = SDL_GetWindowFlags(r->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(r->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
#endif
}

vec2 renderer_window_to_view(const renderer *r, vec2 point)
{
    int points_across = 1, points_down = 1;
    SDL_GetWindowSize(r->window, &points_across, &points_down);
    pixel_box all = renderer_window_box(r), place = renderer_view_box(r);
    return (vec2){
        (point.x * all.width / points_across - place.x) * r->desc.view.width / place.width,
        (point.y * all.height / points_down - place.y) * r->desc.view.height / place.height
    };
}

void renderer_set_cache(renderer *r, const assets *cache)
{
    r->desc.cache = cache;
    atlas_free(&r->images);
    if (r->gl) {
        gl_painter_set_cache(r->gl, cache);
    }
}

void renderer_set_view(renderer *r, const view_desc *view)
{
    size_t old_size = picture_size(r);
    r->desc.view = *view;
    if (picture_size(r) != old_size) {
        arena_free(r->desc.memory, r->pixels, old_size);
        r->pixels = arena_alloc(r->desc.memory, picture_size(r));
    }
    if (r->gl) {
        gl_painter_set_view(r->gl, view);
    }
}

void renderer_confine(renderer *r, pixel_box area)
{
    r->area = area;
}

const atlas *renderer_atlas(const renderer *r)
{
    return &r->images;
}

struct SDL_Window *renderer_window(const renderer *r)
{
    return r->window;
}
