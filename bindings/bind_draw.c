#include "bindings/bind.h"

#include "engine/graphics/canvas.h"

static pen *check_pen(lua_State *L)
{
    pen *brush = &vm_of(L)->brush;
    if (!brush->w) {
        raise_error(L, "drawing works only inside a script's draw() callback");
    }
    return brush;
}

// One call's options, with the pen that they make of the entity's own.
typedef struct stroke {
    pen brush;
    value options;
    bool filled;
    scratch_mark mark;
} stroke;

static value check_style_table(lua_State *L, int index, const char *const *keys)
{
    value table = to_value(L, index, CONVERT_PLAIN);
    diag err;
    if (!value_expect_object(&table, "", &err)) {
        value_mismatch(&table, "", "a colour string such as \"#ff0000\" or a style table", &err);
        refuse_argument(L, index, &err);
    }
    if (!value_expect_keys(&table, "a drawing's style", keys, &err)) {
        raise_fault(L, &err);
    }
    return table;
}

// A colour may stand in place of the options.
static stroke begin_stroke(lua_State *L, int index, const char *const *keys)
{
    stroke s = { *check_pen(L), .filled = true, .mark = scratch_save(&vm_of(L)->g->space) };
    int blend = BLEND_ALPHA;
    double alpha = 1;
    diag err;
    if (lua_type(L, index) == LUA_TSTRING) {
        s.options = value_object(&vm_of(L)->g->space, 1);
        value_put(&s.options, "color", VALUE_OF_TEXT(lua_tostring(L, index)));
    } else {
        s.options = lua_isnoneornil(L, index) ? (value){ .kind = VALUE_OBJECT }
                                              : check_style_table(L, index, keys);
    }
    if (!value_option_color(&s.options, "color", &s.brush.color, &err) ||
        !value_option_number(&s.options, "alpha", -1e12, 1e12, &alpha, &err) ||
        !value_option_enum(&s.options, "blend", blend_mode_names, &blend, &err) ||
        !value_option_number(&s.options, "line_width", 0, 1e12, &s.brush.line_width, &err) ||
        !value_option_bool(&s.options, "fill", &s.filled, &err)) {
        raise_fault(L, &err);
    }
    s.brush.color = color_fade(s.brush.color, alpha);
    s.brush.blend = (blend_mode)blend;
    return s;
}

static int end_stroke(lua_State *L, const stroke *s)
{
    scratch_rewind(&vm_of(L)->g->space, s->mark);
    return 0;
}

static const char *const shape_keys[] = { "color", "alpha", "blend", "fill", "line_width", NULL };

static int rectangle(lua_State *L)
{
    static const char *const keys[] = { "color",      "alpha",  "blend", "fill",
                                        "line_width", "radius", NULL };
    vec2 corner = check_point(L, 1);
    vec2 size = check_point(L, 3);
    stroke s = begin_stroke(L, 5, keys);
    diag err;
    if (!value_option_number(&s.options, "radius", 0, 1e12, &s.brush.corner_radius, &err)) {
        raise_fault(L, &err);
    }
    pen_rect(&s.brush, (rect){ corner.x, corner.y, size.x, size.y }, s.filled);
    return end_stroke(L, &s);
}

static int circle(lua_State *L)
{
    vec2 center = check_point(L, 1);
    double radius = check_coordinate(L, 3);
    stroke s = begin_stroke(L, 4, shape_keys);
    pen_circle(&s.brush, center, radius, s.filled);
    return end_stroke(L, &s);
}

static int line(lua_State *L)
{
    vec2 ends[2];
    ends[0] = check_point(L, 1);
    ends[1] = check_point(L, 3);
    stroke s = begin_stroke(L, 5, shape_keys);
    pen_line(&s.brush, ends, 2);
    return end_stroke(L, &s);
}

// As x1, y1, x2, y2 and so on, or as a list of pairs.
static const vec2 *check_points(lua_State *L, int *count)
{
    const char *wanted = "a list of x1, y1, x2, y2 and so on, or of pairs";
    value list = to_value(L, 1, CONVERT_PLAIN);
    bool paired = list.kind == VALUE_LIST && list.count > 0 && list.items[0].kind == VALUE_LIST;
    *count = paired ? list.count : list.count / 2;
    scratch *space = &vm_of(L)->g->space;
    double *numbers = scratch_new(space, double, 2 * *count + 1);
    diag err;
    bool ok = paired || value_read_numbers(&list, "points", wanted, 2 * *count, numbers, &err);
    for (int i = 0; ok && paired && i < *count; i++) {
        ok = value_read_numbers(&list.items[i], "a point", "{ x, y }", 2, &numbers[2 * i], &err);
    }
    if (!ok) {
        raise_fault(L, &err);
    }
    if (*count > PEN_POINT_LIMIT) {
        raise_error(L, "more points than the limit of %d", PEN_POINT_LIMIT);
    }
    vec2 *points = scratch_new(space, vec2, *count);
    for (int i = 0; i < *count; i++, numbers += 2) {
        points[i] = (vec2){ numbers[0], numbers[1] };
    }
    return points;
}

static int path(lua_State *L)
{
    stroke s = begin_stroke(L, 2, shape_keys);
    int count;
    const vec2 *points = check_points(L, &count);
    pen_line(&s.brush, points, count);
    return end_stroke(L, &s);
}

static int polygon(lua_State *L)
{
    stroke s = begin_stroke(L, 2, shape_keys);
    int count;
    const vec2 *points = check_points(L, &count);
    pen_polygon(&s.brush, points, count, s.filled);
    return end_stroke(L, &s);
}

static const char *const text_keys[] = { "color",        "alpha", "blend",    "align",
                                         "scale",        "wrap",  "origin_y", "outline",
                                         "shadow",       "font",  "size",     "outline_width",
                                         "line_spacing", NULL };

static const font_file *check_font(lua_State *L, const value *path)
{
    assets *cache = vm_of(L)->g->source->cache;
    diag err;
    asset_id id = path ? assets_load_value(cache, ASSET_FONT, path, "font", &err) : 0;
    if (path && !id) {
        raise_fault(L, &err);
    }
    return assets_font(cache, id);
}

static text_style check_style(lua_State *L, const value *options)
{
    text_style style = { .scale = 1, .font = check_font(L, value_get(options, "font")) };
    int align = TEXT_LEFT;
    diag err;
    if (!value_option_enum(options, "align", text_align_names, &align, &err) ||
        !value_option_number(options, "scale", 1e-6, 1e6, &style.scale, &err) ||
        !value_option_number(options, "wrap", 0, 1e12, &style.wrap, &err) ||
        !value_option_number(options, "origin_y", -1e6, 1e6, &style.origin_y, &err) ||
        !value_option_number(options, "size", 1, 1e4, &style.size, &err) ||
        !value_option_number(options, "outline_width", 1e-6, FONT_WIDEST_RIM, &style.outline_width,
                             &err) ||
        !value_option_number(options, "line_spacing", 1e-6, 100, &style.line_spacing, &err) ||
        !value_option_color(options, "outline", &style.outline, &err) ||
        !value_option_color(options, "shadow", &style.shadow, &err)) {
        raise_fault(L, &err);
    }
    style.align = (text_align)align;
    return style;
}

static int text(lua_State *L)
{
    const char *words = check_words(L, 1);
    vec2 position = check_point(L, 2);
    stroke s = begin_stroke(L, 4, text_keys);
    text_style style = check_style(L, &s.options);
    style.outline = color_fade(style.outline, s.brush.color.a / 255.0);
    style.shadow = color_fade(style.shadow, s.brush.color.a / 255.0);
    pen_text(&s.brush, words, position, &style);
    return end_stroke(L, &s);
}

static int measure(lua_State *L)
{
    const char *words = check_words(L, 1);
    value options = check_options(L, 2, "a text's style", text_keys);
    text_style style = check_style(L, &options);
    return push_point(L, text_measure(words, &style));
}

static bool read_picture(const value *options, sprite *look, double *rotation, diag *err)
{
    const value *source = value_get(options, "source");
    const value *angle = value_get(options, "rotation");
    double box[4] = { 0 };
    bool ok =
        (!source || value_read_numbers(source, "source", "[x, y, width, height]", 4, box, err)) &&
        (!angle || value_read_angle(angle, "rotation", rotation, err)) &&
        value_option_number(options, "width", 0, 1e12, &look->width, err) &&
        value_option_number(options, "height", 0, 1e12, &look->height, err) &&
        value_option_number(options, "origin_x", -1e6, 1e6, &look->origin_x, err) &&
        value_option_number(options, "origin_y", -1e6, 1e6, &look->origin_y, err) &&
        value_option_bool(options, "flip_x", &look->flip_x, err) &&
        value_option_bool(options, "flip_y", &look->flip_y, err);
    look->source = (rect){ box[0], box[1], box[2], box[3] };
    return ok;
}

static int picture(lua_State *L)
{
    static const char *const keys[] = { "color",    "alpha",    "blend",    "source", "width",
                                        "height",   "origin_x", "origin_y", "flip_x", "flip_y",
                                        "rotation", "scale",    NULL };
    const char *file = check_text(L, 1);
    vec2 position = check_point(L, 2);
    stroke s = begin_stroke(L, 4, keys);
    sprite look = sprite_defaults();
    double rotation = 0, scale = 1;
    diag err;
    look.image = assets_load(vm_of(L)->g->source->cache, ASSET_IMAGE, file, NOWHERE, &err);
    if (!look.image || !read_picture(&s.options, &look, &rotation, &err) ||
        !value_option_number(&s.options, "scale", 0, 1e6, &scale, &err)) {
        raise_fault(L, &err);
    }
    if (scale != 1) {
        vec2 size = shape_sprite_size(&look, sprite_image_size(&look, s.brush.cache));
        look.width = size.x * scale;
        look.height = size.y * scale;
    }
    // A size of 0 would stand for the source's.
    if (scale == 1 || (look.width > 0 && look.height > 0)) {
        pen_image(&s.brush, &look, position, rotation);
    }
    return end_stroke(L, &s);
}

static int set_z(lua_State *L)
{
    const pen *brush = check_pen(L);
    canvas_set_z(brush->w, brush->owner, check_coordinate(L, 1));
    return 0;
}

const api_module draw_module = {
    "draw",
    "For the `draw()` callback. It draws in the entity's own space, above its sprite, and what it "
    "draws "
    "moves with the entity until the next tick. `style` is a colour, or a table of `color`, "
    "`alpha`, "
    "`blend`, and for shapes `fill` (true) and `line_width` (1).",
    (const api_function[]){
        { "rect(x: number, y: number, width: number, height: number, style?: string|table)",
          rectangle, "From its top-left corner. `style` also takes a `radius` for the corners." },
        { "circle(x: number, y: number, radius: number, style?: string|table)", circle,
          "Around its centre." },
        { "line(x1: number, y1: number, x2: number, y2: number, style?: string|table)", line,
          "One line." },
        { "path(points: number[]|number[][], style?: string|table)", path,
          "Lines through `{ x1, y1, x2, y2, ... }`, or through pairs: `{ { x1, y1 }, ... }`." },
        { "polygon(points: number[]|number[][], style?: string|table)", polygon,
          "Its points are as for `path`. It may be concave." },
        { "text(text: string|number, x: number, y: number, style?: string|table)", text,
          "`style` also takes `font`, `size`, `align`, `origin_y`, `scale`, `wrap`, "
          "`line_spacing`, `outline`, `outline_width` and `shadow`, as the component does." },
        { "image(path: string, x: number, y: number, style?: string|table)", picture,
          "Centred on the point, unless `origin_x` and `origin_y` say otherwise. `style` also "
          "takes `rotation`, `scale`, and a sprite's `source`, `width`, `height` and flips." },
        { "z(z: number)", set_z,
          "Adds to the entity's `z` for all that it draws in this tick, before the call or after "
          "it. The last call counts." },
        { "measure(text: string, style?: table): number, number", measure,
          "The width and height of a text. This one works anywhere." },
        { 0 },
    },
};
