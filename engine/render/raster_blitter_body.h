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
    wide mask;
} slot;

static ALWAYS_INLINE wide load(const color *from)
{
    wide pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

static ALWAYS_INLINE void store(color *to, wide pixels)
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
    wide_ints lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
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
    wide_ints columns = lane_numbers() + start;
    return (slot){ start, (wide)((columns >= x) & (columns < right)) };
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
    wide shade = splat(fill->factor);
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
        blend(row + tail.x, shade & tail.mask, multiplied);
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

// The texels for a vector of pixels, given the one for the first.
static ALWAYS_INLINE wide load_texels(const color *first, bool flipped)
{
    return flipped ? reverse(load(first - (LANES - 1))) : load(first);
}

static ALWAYS_INLINE void copy_texels(const ink *with, color *pixels, wide texels)
{
    if (with->kind == INK_PLAIN && is_opaque(texels)) {
        store(pixels, texels);
    } else if (!is_clear(texels)) {
        blend(pixels, tint_packed(with, texels), with->kind == INK_MULTIPLIED);
    }
}

static ALWAYS_INLINE void copy_rows(const ink *with, const band *target, const brush *fill,
                                    block box, bool flipped)
{
    int width = target->width, last = last_start(box.left, box.right);
    slot tail = slot_at(last, box.right, width);
    ptrdiff_t across = flipped ? -1 : 1, down = box.flip_y ? -fill->pitch : fill->pitch;
    const color *texels = fill->texels;
    ptrdiff_t origin = (box.v >> 8) * fill->pitch + (box.u >> 8) - across * box.left;
    color *row = band_row(target, box.top);
    for (int y = box.top; y < box.bottom; y++, row += width, origin += down) {
        for (ptrdiff_t x = box.left; x < last; x += LANES) {
            copy_texels(with, row + x, load_texels(texels + (origin + across * x), flipped));
        }
        copy_texels(with, row + tail.x,
                    load_texels(texels + (origin + across * tail.x), flipped) & tail.mask);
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
        blend(pixels, tint(with, mix_channels(previous, next, down)) & strip.mask,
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

// Spans of an image that is scaled or turned.

// One texel coordinate. It is summed in 64 bits, shifted so that the top 32 are 16.16 fixed point.
enum { SAMPLER_SHIFT = 48 - TEXEL_BITS };

typedef struct axis {
    uint64_t step;
    longs even, odd; // How far each lane is from the first.
} axis;

typedef struct sampler {
    const color *texels;
    int pitch;
    signed_halves first, last; // The source's corner texels.
    axis u, v;
} sampler;

static ALWAYS_INLINE axis axis_of(int64_t step)
{
    axis along = { (uint64_t)step << SAMPLER_SHIFT };
    for (int i = 0; i < LANES / 2; i++) {
        along.even[i] = along.step * 2 * i;
    }
    along.odd = along.even + along.step;
    return along;
}

static ALWAYS_INLINE wide spread(const axis *along, uint64_t first)
{
    return (wide)((along->even + first) >> 32 | ((along->odd + first) & 0xffffffff00000000));
}

static ALWAYS_INLINE signed_halves cell_of(int column, int row)
{
    return (signed_halves)((wide){ 0 } + (uint32_t)(row << 16 | column));
}

static ALWAYS_INLINE wide sample(const ink *with, const sampler *from, uint64_t u, uint64_t v,
                                 bool smooth)
{
    wide x = spread(&from->u, u), y = spread(&from->v, v);
    signed_halves cells = (signed_halves)(x >> 16 | (y & 0xffff0000));
    wide found = offsets_of(hold_within(cells, from->first, from->last), from->pitch);
    uint32_t offsets[LANES];
    memcpy(offsets, &found, sizeof offsets);
    if (!smooth) {
        return tint_packed(with, gather(from->texels, offsets));
    }
    // At the source's edge, the next texel is read but is given no weight.
    halves inside = (halves)((cells >= from->first) & (cells < from->last));
    wide weights = (wide)prepare_weights((halves)((x & 0xffff) | y << 16) >> 8 & inside);
    halves across = (halves)((weights & 0xffff) | weights << 16);
    halves down = (halves)((weights & 0xffff0000) | weights >> 16);
    neighbours upper = gather_neighbours(from->texels, offsets);
    neighbours lower = gather_neighbours(from->texels + from->pitch, offsets);
    return tint(with,
                mix_channels(mix_channels(split(upper.left), split(upper.right), across),
                             mix_channels(split(lower.left), split(lower.right), across), down));
}

static ALWAYS_INLINE void sample_rows(const ink *with, band target, const sampler *from,
                                      const span *spans, int count, bool smooth)
{
    for (const span *s = spans; s < spans + count; s++) {
        color *row = band_row(&target, s->y);
        uint64_t u = (uint64_t)(s->u - (smooth ? SMOOTH_OFFSET : 0)) << SAMPLER_SHIFT;
        uint64_t v = (uint64_t)(s->v - (smooth ? SMOOTH_OFFSET : 0)) << SAMPLER_SHIFT;
        for (int x = s->left, left = x, right = s->right; x < right; x += LANES) {
            slot at = slot_at(x, right, target.width);
            uint64_t steps = (uint64_t)(at.x - left);
            wide texels =
                sample(with, from, u + from->u.step * steps, v + from->v.step * steps, smooth);
            blend(row + at.x, texels & at.mask, with->kind == INK_MULTIPLIED);
        }
    }
}

static void sample_spans(const band *target, const brush *fill, const span *spans, int count,
                         int64_t step_u, int64_t step_v)
{
    sampler from = { fill->texels,
                     fill->pitch,
                     cell_of(fill->source.left, fill->source.top),
                     cell_of(fill->source.right - 1, fill->source.bottom - 1),
                     axis_of(step_u),
                     axis_of(step_v) };
    if (fill->smooth) {
        WITH_INK(fill, sample_rows, *target, &from, spans, count, true);
    } else {
        WITH_INK(fill, sample_rows, *target, &from, spans, count, false);
    }
}

static const blitter tools = { LANES,       clear_band, cover_block, copy_block,
                               slide_block, fill_spans, sample_spans };
