// The blitter, for a file that has first included raster_lanes.h and defined:
//
//     halves product(a, b), as channel_product
//     halves mix(a, b, weights), with weights from prepare_weights(halves from 0 to 256)
//     wide add_saturated(a, b), byte by byte
//     halves alphas(wide), with a pixel's alpha in both its halves
//     bool is_clear(wide) and is_opaque(wide), of every lane
//     wide reverse(wide)
//     signed_halves hold_within(cells, low, high), and wide offsets_of(cells, int pitch)
//     wide gather(texels, offsets), and neighbours gather_neighbours(texels, offsets)

typedef struct channels {
    halves even, odd;
} channels;

// What is done with a texel. Each loop is compiled once for each, so that it need not ask.
typedef enum ink_kind { INK_PLAIN, INK_TINTED, INK_MULTIPLIED } ink_kind;

typedef struct ink {
    ink_kind kind;
    channels factor;
} ink;

// A vector's place in a row, and which of its lanes are to be painted.
typedef struct slot {
    int x;
    int first_lane, end_lane;
} slot;

static ALWAYS_INLINE wide load(const void *from)
{
    wide pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

static ALWAYS_INLINE void store(void *to, wide pixels)
{
    memcpy(to, &pixels, sizeof pixels);
}

static ALWAYS_INLINE wide splat(color shade)
{
    uint32_t packed;
    memcpy(&packed, &shade, sizeof packed);
    return (wide){ 0 } + packed;
}

static ALWAYS_INLINE wide_ints lane_numbers(void)
{
    static const int32_t numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7 };
    return (wide_ints)load(numbers);
}

static ALWAYS_INLINE channels split(wide pixels)
{
    return (channels){ (halves)pixels & 255, (halves)pixels >> 8 };
}

static ALWAYS_INLINE wide join(channels parts)
{
    return (wide)(parts.even | parts.odd << 8);
}

static ALWAYS_INLINE channels multiply(channels a, channels b)
{
    return (channels){ product(a.even, b.even), product(a.odd, b.odd) };
}

static ALWAYS_INLINE channels mix_channels(channels a, channels b, halves weights)
{
    return (channels){ mix(a.even, b.even, weights), mix(a.odd, b.odd, weights) };
}

static ALWAYS_INLINE void blend(color *pixels, wide over, bool multiplied)
{
    channels under = split(load(pixels));
    halves clear = alphas(~over);
    wide top = multiplied ? join(multiply(split(over), under)) : over;
    store(pixels, add_saturated(top, join(multiply(under, (channels){ clear, clear }))));
}

static ALWAYS_INLINE wide tint(const ink *with, channels texels)
{
    return join(with->kind == INK_PLAIN ? texels : multiply(texels, with->factor));
}

static ALWAYS_INLINE wide tint_packed(const ink *with, wide texels)
{
    return with->kind == INK_PLAIN ? texels : tint(with, split(texels));
}

// Calls `loop` with an ink whose kind the compiler knows.
#define WITH_INK(fill, loop, ...)                                \
    do {                                                         \
        channels factor = split(splat((fill)->factor));          \
        if ((fill)->multiply) {                                  \
            loop(&(ink){ INK_MULTIPLIED, factor }, __VA_ARGS__); \
        } else if (splat((fill)->factor)[0] == UINT32_MAX) {     \
            loop(&(ink){ INK_PLAIN, factor }, __VA_ARGS__);      \
        } else {                                                 \
            loop(&(ink){ INK_TINTED, factor }, __VA_ARGS__);     \
        }                                                        \
    } while (0)

// For the pixels from `x` up to `right`, or as many of them as fit.
static ALWAYS_INLINE slot slot_at(int x, int right, int width)
{
    int start = x < width - LANES ? x : width - LANES;
    return (slot){ start, x - start, right - start < LANES ? right - start : LANES };
}

static ALWAYS_INLINE wide lanes_from(int first)
{
    static const int32_t ramp[] = { 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1 };
    return load(ramp + COUNT_OF(ramp) / 2 - first);
}

static ALWAYS_INLINE wide mask_of(slot at)
{
    return lanes_from(at.first_lane) & ~lanes_from(at.end_lane);
}

// Where the last vector of a row of pixels begins. Those before it are full.
static ALWAYS_INLINE int last_start(int left, int right)
{
    return left + ((right - left - 1) & -LANES);
}

// Plain colour.

static void clear_band(const band *target, color shade)
{
    color *pixel = band_row(target, target->top);
    color *end = band_row(target, target->bottom);
    for (; end - pixel >= LANES; pixel += LANES) {
        store(pixel, splat(shade));
    }
    while (pixel < end) {
        *pixel++ = shade;
    }
}

static ALWAYS_INLINE void cover_rows(const band *target, const brush *fill, block box)
{
    int width = target->width, last = last_start(box.left, box.right);
    slot tail = slot_at(last, box.right, width);
    wide shade = splat(fill->factor), tail_shade = shade & mask_of(tail);
    bool multiplied = fill->multiply, opaque = !multiplied && fill->factor.a == 255;
    color *row = band_row(target, box.top);
    for (int y = box.top; y < box.bottom; y++, row += width) {
        for (int x = box.left; x < last; x += LANES) {
            if (opaque) {
                store(row + x, shade);
            } else {
                blend(row + x, shade, multiplied);
            }
        }
        blend(row + tail.x, tail_shade, multiplied);
    }
}

static void cover_block(const band *target, const brush *fill, const block *box)
{
    cover_rows(target, fill, *box);
}

static void fill_spans(const band *target, const brush *fill, const span *spans, int count)
{
    for (const span *s = spans; s < spans + count; s++) {
        cover_rows(target, fill, (block){ s->left, s->y, s->right, s->y + 1 });
    }
}

// Unscaled blocks.

enum { NARROW_BLOCK = 48 };

// The texels for a vector of pixels, given the one for the first.
static ALWAYS_INLINE wide load_texels(const color *first, bool flipped)
{
    return flipped ? reverse(load(first - (LANES - 1))) : load(first);
}

static ALWAYS_INLINE void copy_texels(const ink *with, color *pixels, wide texels)
{
    if (with->kind == INK_PLAIN && is_opaque(texels)) {
        store(pixels, texels);
    } else {
        blend(pixels, tint_packed(with, texels), with->kind == INK_MULTIPLIED);
    }
}

// A wide block is painted row by row, as memory likes it, and skips what is clear. What that
// leaves, or all of a narrow one, is painted in strips, which have less to do for each row.
static ALWAYS_INLINE void copy_rows(const ink *with, const band *target, const brush *fill,
                                    block box, bool flipped)
{
    ptrdiff_t across = flipped ? -1 : 1, down = box.flip_y ? -fill->pitch : fill->pitch;
    const color *texels = fill->texels + (box.v >> 8) * fill->pitch + (box.u >> 8);
    color *pixels = band_row(target, box.top) + box.left;
    ptrdiff_t width = target->width, rows = box.bottom - box.top;
    int whole = box.right - box.left > NARROW_BLOCK ? (box.right - box.left) & -LANES : 0;
    for (ptrdiff_t y = 0; whole > 0 && y < rows; y++) {
        for (ptrdiff_t x = 0; x < whole; x += LANES) {
            wide found = load_texels(texels + y * down + x * across, flipped);
            if (!is_clear(found)) {
                copy_texels(with, pixels + y * width + x, found);
            }
        }
    }
    for (int next = box.left + whole; next < box.right; next += LANES) {
        slot strip = slot_at(next, box.right, (int)width);
        wide mask = mask_of(strip);
        ptrdiff_t x = strip.x - box.left;
        for (ptrdiff_t y = 0; y < rows; y++) {
            copy_texels(with, pixels + y * width + x,
                        load_texels(texels + y * down + x * across, flipped) & mask);
        }
    }
}

static void copy_block(const band *target, const brush *fill, const block *box)
{
    if (box->flip_x) {
        WITH_INK(fill, copy_rows, target, fill, *box, true);
    } else {
        WITH_INK(fill, copy_rows, target, fill, *box, false);
    }
}

static ALWAYS_INLINE channels mix_across(const color *first, bool flipped, halves weights)
{
    return mix_channels(split(load_texels(first, flipped)), split(load_texels(first + 1, flipped)),
                        weights);
}

// Every pixel has the same weights. Going down a strip, each row of texels is mixed across once and
// serves two rows of pixels. A texel outside the source is read, but is given no weight.
static ALWAYS_INLINE void slide_strip(const ink *with, const band *target, const brush *fill,
                                      const block *box, int x, bool flipped)
{
    const texel_box source = fill->source;
    int width = target->width, pitch = fill->pitch;
    slot strip = slot_at(x, box->right, width);
    wide mask = mask_of(strip);
    int u = box->u - PIXEL_CENTER, v = box->v - PIXEL_CENTER;
    int column = (u >> 8) + (flipped ? box->left - strip.x : strip.x - box->left);
    wide_ints columns = flipped ? column - lane_numbers() : column + lane_numbers();
    halves before = (halves)(columns < source.left), last = (halves)(columns >= source.right - 1);
    halves across = prepare_weights((before & 256) | (~(before | last) & (uint16_t)(u & 255)));
    // Going up the source, the row that was mixed last is the lower of the two.
    int step = box->flip_y ? -1 : 1, line = (v >> 8) + box->flip_y;
    halves down =
        prepare_weights((halves){ 0 } + (uint16_t)(box->flip_y ? 256 - (v & 255) : v & 255));
    const color *texels = fill->texels + column;
    int top = source.top, bottom = source.bottom - 1;
    channels previous = mix_across(texels + confine(line, top, bottom) * pitch, flipped, across);
    color *pixels = band_row(target, box->top) + strip.x;
    for (int rows = box->bottom - box->top; rows > 0; rows--, pixels += width) {
        line += step;
        channels next = mix_across(texels + confine(line, top, bottom) * pitch, flipped, across);
        blend(pixels, tint(with, mix_channels(previous, next, down)) & mask,
              with->kind == INK_MULTIPLIED);
        previous = next;
    }
}

static void slide_block(const band *target, const brush *fill, const block *box)
{
    for (int x = box->left; x < box->right; x += LANES) {
        if (box->flip_x) {
            WITH_INK(fill, slide_strip, target, fill, box, x, true);
        } else {
            WITH_INK(fill, slide_strip, target, fill, box, x, false);
        }
    }
}

// Spans of an image that is scaled or turned. The places that they show are laid end to end, so
// that short spans waste no lanes in sampling. Each stage is a loop of its own, short enough for
// the processor to overlap its rounds.

enum { PIECE_LIMIT = 64, SAMPLE_ROOM = (PIECE_LIMIT + 1) * LANES };

// A vector's worth of a span.
typedef struct piece {
    color *row;
    slot at;
    int first_sample; // That of its first lane, painted or not.
} piece;

typedef struct sample_queue {
    piece pieces[PIECE_LIMIT];
    uint32_t columns[SAMPLE_ROOM], rows[SAMPLE_ROOM]; // In 16.16 fixed point.
    uint32_t offsets[SAMPLE_ROOM];
    uint32_t weights[SAMPLE_ROOM];     // Across and down.
    color colors[LANES + SAMPLE_ROOM]; // After room for a piece that was moved back.
} sample_queue;

// One texel coordinate along a span. To be exact it is summed in 64 bits, the top 32 of which are
// the 16.16.
typedef struct axis {
    uint64_t per_vector;
    longs even, odd; // How far each lane is from the first.
} axis;

enum { AXIS_SHIFT = 48 - TEXEL_BITS };

static ALWAYS_INLINE axis axis_of(int64_t step)
{
    uint64_t per_lane = (uint64_t)step << AXIS_SHIFT;
    longs even = ((longs)lane_numbers() & UINT32_MAX) * per_lane;
    return (axis){ per_lane * LANES, even, even + per_lane };
}

static ALWAYS_INLINE wide spread(const axis *along, uint64_t first)
{
    return (wide)((along->even + first) >> 32 | ((along->odd + first) & 0xffffffff00000000));
}

static ALWAYS_INLINE signed_halves cell_of(int column, int row)
{
    return (signed_halves)((wide){ 0 } + (uint32_t)(row << 16 | column));
}

static ALWAYS_INLINE void locate_samples(sample_queue *queue, int count, const brush *fill,
                                         bool smooth)
{
    signed_halves first = cell_of(fill->source.left, fill->source.top);
    signed_halves last = cell_of(fill->source.right - 1, fill->source.bottom - 1);
    int pitch = fill->pitch;
    for (int i = 0; i < count; i += LANES) {
        wide x = load(queue->columns + i), y = load(queue->rows + i);
        signed_halves cells = (signed_halves)(x >> 16 | (y & 0xffff0000));
        signed_halves held = hold_within(cells, first, last);
        store(queue->offsets + i, offsets_of(held, pitch));
        if (smooth) {
            // At the source's edge, the next texel is read but is given no weight.
            halves inside = (halves)((cells == held) & (cells < last));
            halves fractions = (halves)((x & 0xffff) | y << 16) >> 8;
            store(queue->weights + i, (wide)prepare_weights(fractions & inside));
        }
    }
}

static ALWAYS_INLINE void sample_nearest(sample_queue *queue, int count, const brush *fill)
{
    locate_samples(queue, count, fill, false);
    const color *texels = fill->texels;
    for (int i = 0; i < count; i += LANES) {
        store(queue->colors + LANES + i, gather(texels, queue->offsets + i));
    }
}

static ALWAYS_INLINE void sample_smoothly(sample_queue *queue, int count, const brush *fill)
{
    locate_samples(queue, count, fill, true);
    const color *texels = fill->texels, *below = texels + fill->pitch;
    for (int i = 0; i < count; i += LANES) {
        wide weights = load(queue->weights + i);
        halves across = (halves)((weights & 0xffff) | weights << 16);
        halves down = (halves)((weights & 0xffff0000) | weights >> 16);
        neighbours top = gather_neighbours(texels, queue->offsets + i);
        neighbours bottom = gather_neighbours(below, queue->offsets + i);
        channels upper = mix_channels(split(top.left), split(top.right), across);
        channels lower = mix_channels(split(bottom.left), split(bottom.right), across);
        store(queue->colors + LANES + i, join(mix_channels(upper, lower, down)));
    }
}

static ALWAYS_INLINE void blend_pieces(const ink *with, sample_queue *queue, int pieces,
                                       int samples)
{
    color *colors = queue->colors + LANES;
    for (int i = 0; with->kind != INK_PLAIN && i < samples; i += LANES) {
        store(colors + i, tint_packed(with, load(colors + i)));
    }
    for (const piece *p = queue->pieces; p < queue->pieces + pieces; p++) {
        blend(p->row + p->at.x, load(colors + p->first_sample) & mask_of(p->at),
              with->kind == INK_MULTIPLIED);
    }
}

NOINLINE static void paint_queue(sample_queue *queue, int pieces, int samples, const brush *fill)
{
    // What is read past either end is never painted, but it must have a value.
    store(queue->columns + samples, (wide){ 0 });
    store(queue->rows + samples, (wide){ 0 });
    store(queue->colors, (wide){ 0 });
    store(queue->colors + LANES + samples, (wide){ 0 });
    if (fill->smooth) {
        sample_smoothly(queue, samples, fill);
    } else {
        sample_nearest(queue, samples, fill);
    }
    WITH_INK(fill, blend_pieces, queue, pieces, samples);
}

static void sample_spans(const band *target, const brush *fill, const span *spans, int count,
                         int64_t step_u, int64_t step_v)
{
    sample_queue queue;
    int pieces = 0, samples = 0;
    const band view = *target;
    const axis along_u = axis_of(step_u), along_v = axis_of(step_v);
    int64_t offset = fill->smooth ? SMOOTH_OFFSET : 0;
    for (const span *s = spans; s < spans + count; s++) {
        color *row = band_row(&view, s->y);
        uint64_t u = (uint64_t)(s->u - offset) << AXIS_SHIFT;
        uint64_t v = (uint64_t)(s->v - offset) << AXIS_SHIFT;
        __builtin_prefetch(row + s->left);
        for (int x = s->left, right = s->right; x < right; x += LANES) {
            if (pieces == PIECE_LIMIT) {
                paint_queue(&queue, pieces, samples, fill);
                pieces = samples = 0;
            }
            slot at = slot_at(x, right, view.width);
            queue.pieces[pieces++] = (piece){ row, at, samples - at.first_lane };
            store(queue.columns + samples, spread(&along_u, u));
            store(queue.rows + samples, spread(&along_v, v));
            samples += at.end_lane - at.first_lane;
            u += along_u.per_vector;
            v += along_v.per_vector;
        }
    }
    paint_queue(&queue, pieces, samples, fill);
}

static const blitter tools = { LANES,       clear_band, cover_block, copy_block,
                               slide_block, fill_spans, sample_spans };
