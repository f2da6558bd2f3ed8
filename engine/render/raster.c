#include "engine/render/raster.h"

#include "engine/core/prefetch.h"
#include "engine/render/raster_fast.h"

// A band is at least 32 rows high, or most sprites would be set up twice.
enum { BAND_LIMIT = 20, LEAST_BAND_SHIFT = 5 };
enum { GROUP_SIZE = 64, GROUP_GRAIN = 128 };
enum { QUEUE_SIZE = 512, PREFETCH_DISTANCE = 6 };
// Work is counted in pixels. With less than this, workers would spin for longer than they paint.
enum { WORK_OF_A_QUAD = 128, WORK_FOR_THREADS = 1 << 21 };

// Quads that are neighbours in the list. Bits need no sorting to keep their order, and take the
// same room however many bands a quad crosses.
typedef struct quad_group {
    uint64_t in_band[BAND_LIMIT];
    int64_t work;
} quad_group;

typedef struct frame {
    const raster *painter;
    color *pixels;
    const draw_list *list;
    const atlas *images;
    bool smooth, clears;
    int band_shift;
} frame;

// The pixels along one side of the view that may be covered by corners at these four places.
typedef struct reach {
    int first, last;
} reach;

static inline reach reach_of(float a, float b, float c, float d, int size)
{
    float low = a < b ? a : b, other_low = c < d ? c : d;
    float high = a > b ? a : b, other_high = c > d ? c : d;
    int first = (int)(low < other_low ? low : other_low);
    int last = (int)((high > other_high ? high : other_high) - 0.5F);
    return (reach){ confine(first, 0, size - 1), confine(last, 0, size - 1) };
}

static void bin_group(const frame *f, quad_group *group, const draw_quad *quads, int count)
{
    // A quad's bit is flipped in the band where it starts, and again in the one after its last.
    uint64_t flips[BAND_LIMIT + 1] = { 0 };
    int64_t work = 0;
    for (int i = 0; i < count; i++) {
        const draw_point *c = quads[i].corners;
        reach across = reach_of(c[0].x, c[1].x, c[2].x, c[3].x, f->list->width);
        reach down = reach_of(c[0].y, c[1].y, c[2].y, c[3].y, f->list->height);
        flips[down.first >> f->band_shift] ^= UINT64_C(1) << i;
        flips[(down.last >> f->band_shift) + 1] ^= UINT64_C(1) << i;
        work += WORK_OF_A_QUAD + (across.last + 1 - across.first) * (down.last + 1 - down.first);
    }
    uint64_t inside = 0;
    for (int i = 0; i < BAND_LIMIT; i++) {
        group->in_band[i] = inside ^= flips[i];
    }
    group->work = work;
}

static void bin_groups(void *context, int first, int end)
{
    const frame *f = context;
    for (int i = first; i < end; i++) {
        bin_group(f, &f->painter->groups.items[i], f->list->quads.items + i * GROUP_SIZE,
                  confine(f->list->quads.count - i * GROUP_SIZE, 0, GROUP_SIZE));
    }
}

static void paint_queue(const frame *f, const band *target, const int *queue, int count)
{
    const draw_quad *quads = f->list->quads.items;
    for (int i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count) {
            prefetch(&quads[queue[i + PREFETCH_DISTANCE]], sizeof *quads);
        }
        raster_fast(f->painter->blitter, target, &quads[queue[i]], f->images, f->smooth);
    }
}

static void paint_band(const frame *f, int index)
{
    band target = { f->pixels, f->list->width, index << f->band_shift,
                    confine((index + 1) << f->band_shift, 0, f->list->height) };
    if (f->clears) {
        f->painter->blitter->clear(&target, f->list->clear);
    }
    int queue[QUEUE_SIZE];
    int count = 0;
    for (int i = 0; i < f->painter->groups.count; i++) {
        for (uint64_t bits = f->painter->groups.items[i].in_band[index]; bits; bits &= bits - 1) {
            queue[count++] = i * GROUP_SIZE + __builtin_ctzll(bits);
        }
        if (count > QUEUE_SIZE - GROUP_SIZE || i == f->painter->groups.count - 1) {
            paint_queue(f, &target, queue, count);
            count = 0;
        }
    }
}

static void paint_bands(void *context, int first, int end)
{
    for (int i = first; i < end; i++) {
        paint_band(context, i);
    }
}

static bool is_worth_threads(const raster *painter)
{
    int64_t work = 0;
    for (int i = 0; i < painter->groups.count; i++) {
        work += painter->groups.items[i].work;
    }
    return work >= WORK_FOR_THREADS;
}

static void paint_frame(raster *painter, frame f)
{
    const draw_list *list = f.list;
    f.band_shift = LEAST_BAND_SHIFT;
    while (list->height > BAND_LIMIT << f.band_shift) {
        f.band_shift++;
    }
    int groups = (list->quads.count + GROUP_SIZE - 1) / GROUP_SIZE;
    array_resize(painter->memory, &painter->groups, groups);
    jobs_run_long(painter->jobs, groups, GROUP_GRAIN, bin_groups, &f);
    jobs_run_long(is_worth_threads(painter) ? painter->jobs : NULL,
                  ((list->height - 1) >> f.band_shift) + 1, 1, paint_bands, &f);
}

void raster_draw(raster *painter, color *pixels, const draw_list *list, const atlas *images,
                 bool smooth)
{
    paint_frame(painter, (frame){ painter, pixels, list, images, smooth, .clears = true });
}

void raster_draw_over(raster *painter, color *pixels, const draw_list *list, const atlas *images)
{
    paint_frame(painter, (frame){ painter, pixels, list, images });
}

void raster_free(raster *painter)
{
    array_free(painter->memory, &painter->groups);
}
