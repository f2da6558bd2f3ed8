// The cascades against a tracer that follows 1,024 rays from each point, and shares no code with
// them.
#include "tests/support/gl_scene.h"

#include "engine/core/maths.h"

enum { WIDTH = 256, HEIGHT = 180, RAYS = 1024, SPACING = 5, PATCHES = 16 };
#define WALL_COLOR (192 / 255.0)

// Lists end at a size of zero.
typedef struct layout {
    const char *name;
    rect walls[6];
    struct {
        vec2 center;
        double radius, intensity;
    } lamps[4];
    rect panel; // Emissive, with an intensity of 1.
} layout;

static const layout layouts[] = {
    { "one lamp and a pillar", { { 128, 72, 16, 32 } }, { { { 61.3, 93.7 }, 6, 1 } } },
    { "a room with a door",
      { { 24, 24, 128, 8 },
        { 24, 32, 8, 112 },
        { 24, 144, 128, 8 },
        { 144, 32, 8, 40 },
        { 144, 104, 8, 40 } },
      { { { 70.5, 60.2 }, 8, 1.2 } } },
    { "three lamps, a panel and blocks",
      { { 80, 40, 24, 24 }, { 160, 96, 40, 16 }, { 48, 120, 16, 40 }, { 200, 16, 8, 48 } },
      { { { 30, 30 }, 4, 0.4 }, { { 120.7, 140.1 }, 10, 0.5 }, { { 236, 150 }, 5, 0.3 } },
      { 128, 20, 32, 8 } },
};

// What each stretch of each side of each wall reflects. The sides are left, right, top and bottom.
typedef struct reflections {
    double light[6][4][PATCHES];
} reflections;

// How far along the ray it enters and leaves the box; false if it misses.
static bool cross(rect box, vec2 from, vec2 way, double *enter, double *leave, int *side)
{
    double x1 = (box.x - from.x) / way.x, x2 = (box.x + box.width - from.x) / way.x;
    double y1 = (box.y - from.y) / way.y, y2 = (box.y + box.height - from.y) / way.y;
    *enter = max_of(min_of(x1, x2), min_of(y1, y2));
    *leave = min_of(max_of(x1, x2), max_of(y1, y2));
    *side = min_of(x1, x2) > min_of(y1, y2) ? way.x < 0 : 2 + (way.y < 0);
    return *enter<*leave && * leave> 0;
}

static double trace(const layout *l, const reflections *walls, vec2 from, vec2 way)
{
    double reach = HUGE_VAL, light = 0, enter, leave;
    int side;
    for (int i = 0; l->walls[i].width > 0; i++) {
        rect box = l->walls[i];
        if (cross(box, from, way, &enter, &leave, &side) && enter < reach) {
            vec2 hit = vec2_along(from, way, enter);
            double along = side < 2 ? (hit.y - box.y) / box.height : (hit.x - box.x) / box.width;
            reach = enter;
            light = walls->light[i][side][(int)clamp(along * PATCHES, 0, PATCHES - 1)];
        }
    }
    if (l->panel.width > 0 && cross(l->panel, from, way, &enter, &leave, &side) && enter < reach) {
        light += (leave - max_of(enter, 0)) * 2 * MATHS_PI / 16;
    }
    for (int i = 0; l->lamps[i].radius > 0; i++) { // A lamp's glow falls as 1 - r^2 to its rim.
        vec2 to = vec2_sub(l->lamps[i].center, from);
        double r = l->lamps[i].radius, miss = vec2_cross(way, to) / r;
        if (fabs(miss) < 1 && vec2_dot(way, to) > 0 && vec2_dot(way, to) < reach) {
            light += l->lamps[i].intensity * 16 / r * 16 / 3 * pow(1 - miss * miss, 1.5);
        }
    }
    return light;
}

// The mean of the light from all sides; or with a normal, what a white surface would reflect.
static double gather(const layout *l, const reflections *walls, vec2 at, const vec2 *normal)
{
    static vec2 ways[RAYS];
    double sum = 0;
    for (int i = 0; i < RAYS; i++) {
        ways[i] = ways[i].x != 0 ? ways[i] : vec2_from_angle((i + 0.5) * 2 * MATHS_PI / RAYS);
        double weight = normal ? MATHS_PI * max_of(vec2_dot(ways[i], *normal), 0) : 1;
        sum += weight > 0 ? weight * trace(l, walls, at, ways[i]) : 0;
    }
    return sum / RAYS;
}

static void reflect_once(const layout *l, reflections *out)
{
    static const vec2 normals[] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
    static const reflections dark;
    for (int i = 0; l->walls[i / (4 * PATCHES)].width > 0; i++) {
        rect box = l->walls[i / (4 * PATCHES)];
        int side = i / PATCHES % 4;
        double along = (i % PATCHES + 0.5) / PATCHES;
        vec2 at = { box.x + box.width * (side < 2 ? side : along),
                    box.y + box.height * (side < 2 ? along : side - 2) };
        out->light[i / (4 * PATCHES)][side][i % PATCHES] =
            WALL_COLOR * WALL_COLOR *
            gather(l, &dark, vec2_along(at, normals[side], 0.01), &normals[side]);
    }
}

static bool holds(rect box, vec2 at)
{
    return at.x > box.x && at.y > box.y && at.x < box.x + box.width && at.y < box.y + box.height;
}

static bool is_open(const layout *l, vec2 at)
{
    bool open = !holds(l->panel, at);
    for (int i = 0; l->walls[i].width > 0; i++) {
        open &= !holds(l->walls[i], at);
    }
    for (int i = 0; l->lamps[i].radius > 0; i++) {
        open &= vec2_length(vec2_sub(at, l->lamps[i].center)) > l->lamps[i].radius;
    }
    return open;
}

static void show(gl_scene *s, const layout *l, const char *quality, int bounces)
{
    char text[4096] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    for (const rect *box = l->walls; box->width > 0; box++) {
        fprintf(out,
                "{'transform':{'x':%g,'y':%g},'collider':{'width':%g,'height':%g},'occluder':{'"
                "color':'#c0c0c0'}},",
                box->x + box->width / 2, box->y + box->height / 2, box->width, box->height);
    }
    for (int i = 0; l->lamps[i].radius > 0; i++) {
        fprintf(out, "{'transform':{'x':%g,'y':%g},'light':{'radius':%g,'intensity':%g}},",
                l->lamps[i].center.x, l->lamps[i].center.y, l->lamps[i].radius,
                l->lamps[i].intensity);
    }
    if (l->panel.width > 0) {
        fprintf(out,
                "{'transform':{'x':%g,'y':%g},'emissive':{},'sprite':{'width':%g,'height':%g,'"
                "origin_x':0,'origin_y':0}},",
                l->panel.x, l->panel.y, l->panel.width, l->panel.height);
    }
    fclose(out);
    gl_scene_show(s,
                  "{'background':'#fff','entities':[%s{'lighting':{'ambient':'#000','margin':0,'"
                  "quality':'%s','bounces':%d}}]}",
                  text, quality, bounces);
}

// In levels of 255, over the points that are in the open.
static double mean_error(const gl_scene *s, const double *expected, double *worst)
{
    double sum = 0;
    int count = 0;
    for (int y = 2, i = 0; y < HEIGHT; y += SPACING) {
        for (int x = 2; x < WIDTH; x += SPACING, i++) {
            double error = expected[i] < 0 ? 0 : fabs(gl_scene_pixel(s, x, y).g - expected[i]);
            *worst = max_of(*worst, error);
            sum += error;
            count += expected[i] >= 0;
        }
    }
    return sum / count;
}

TEST(the_cascades_are_near_a_ray_traced_picture)
{
    static const char *const qualities[] = { "low", "medium", "high" };
    static const double most_error[2][3] = { { 3, 2, 1.5 }, { 3.5, 3.5, 3.5 } }; // By bounces.
    static double expected[(WIDTH / SPACING + 1) * (HEIGHT / SPACING + 1)];
    gl_scene s;
    gl_scene_open(&s, "'view':{'width':256,'height':180},");
    for (int run = 0; run < 2 * COUNT_OF(layouts); run++) {
        const layout *l = &layouts[run / 2];
        int bounces = run % 2;
        reflections walls = { 0 };
        if (bounces) {
            reflect_once(l, &walls);
        }
        for (int y = 2, i = 0; y < HEIGHT; y += SPACING) {
            for (int x = 2; x < WIDTH; x += SPACING, i++) {
                vec2 at = { x + 0.5, y + 0.5 };
                expected[i] =
                    is_open(l, at) ? 255 * min_of(sqrt(gather(l, &walls, at, NULL)), 1) : -1;
            }
        }
        for (int q = 0; q < COUNT_OF(qualities); q++) {
            double worst = 0;
            show(&s, l, qualities[q], bounces);
            double error = mean_error(&s, expected, &worst);
            printf("%s, %d bounces, %s: mean error %.2f, worst %.0f\n", l->name, bounces,
                   qualities[q], error, worst);
            assert_true(error <= most_error[bounces][q]);
        }
    }
    gl_scene_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(
        the_cascades_are_near_a_ray_traced_picture) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
