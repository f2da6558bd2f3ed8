// Random maps, judged by a plain Dijkstra's search and by geometry that share no code with the
// engine.
#include "tests/support/fixture.h"

#include <stdio.h>

#include "engine/ecs/labels.h"
#include "engine/navigation/agent.h"
#include "engine/navigation/route.h"

enum { WIDTH = 19, HEIGHT = 14, CELLS = WIDTH * HEIGHT, TILE = 16, TRIALS = 60 };

// By tile number.
static const char symbols[] = ".#~%";
static const double tile_costs[] = { 1, INFINITY, 2.5, 40 };

typedef struct trial {
    fixture f;
    uint64_t seed;
    int tiles[HEIGHT][WIDTH];
    vec2 origin, cell;
    entity map;
    navigation nav;
} trial;

static int pick(trial *t, int count)
{
    return (int)test_random(&t->seed, 0, count);
}

// Every other map has only open ground and walls, and some are stretched.
static void open_trial(trial *t, int number, double walls)
{
    char scene[1024], *end = scene;
    bool costly = number % 2;
    *t = (trial){ fixture_create(), 1000 + (uint64_t)number };
    t->origin = (vec2){ pick(t, 200) - 100.5, pick(t, 200) - 100 };
    t->cell = (vec2){ TILE, number % 3 ? TILE : TILE * 1.5 };
    end += sprintf(end,
                   "{'entities':[{'name':'map','transform':{'x':%g,'y':%g,'scale_y':%g},'tilemap':{"
                   "'tileset':{'tiles':{'#':{'collision':'solid'}%s}},'rows':[",
                   t->origin.x, t->origin.y, t->cell.y / TILE,
                   costly ? ",'~':{'cost':2.5},'%':{'cost':40}" : "");
    for (int row = 0; row < HEIGHT; row++, end = stpcpy(end, "',")) {
        *end++ = '\'';
        for (int col = 0; col < WIDTH; col++) {
            double lot = test_random(&t->seed, 0, 1);
            t->tiles[row][col] = lot < walls ? 1 : !costly || lot < 0.7 ? 0 : lot < 0.9 ? 2 : 3;
            *end++ = symbols[t->tiles[row][col]];
        }
    }
    stpcpy(end, "]}}]}");
    fixture_load(&t->f, scene);
    t->map = labels_find(t->f.w, "map");
}

static void edit(trial *t)
{
    int col = pick(t, WIDTH), row = pick(t, HEIGHT);
    t->tiles[row][col] = t->tiles[row][col] != 1 && pick(t, 4) == 0;
    tilemap_set_cell(t->f.w, t->map, col, row, t->tiles[row][col]);
}

static navigator prepare(trial *t, navigation *nav, double radius, bool diagonal)
{
    navigator n;
    scratch_rewind(&t->f.g->space, (scratch_mark){ 0 });
    navigation_begin(nav, t->f.w);
    assert_ok(navigation_prepare(nav, t->f.w, &(nav_profile){ .radius = radius, diagonal },
                                 &t->f.g->space, &n, &t->f.err),
              &t->f.err);
    return n;
}

// Of the dearest cell in a block, whose top-left cell this is.
static double cost_at(const trial *t, int col, int row, int span)
{
    double most = col < 0 || row < 0 || col + span > WIDTH || row + span > HEIGHT ? INFINITY : 0;
    for (int i = 0; i < span * span && most < INFINITY; i++) {
        most = fmax(most, tile_costs[t->tiles[row + i / span][col + i % span]]);
    }
    return most;
}

static void dijkstra(const trial *t, int goal, int span, bool diagonal, double costs[CELLS])
{
    bool done[CELLS] = { 0 };
    for (int i = 0; i < CELLS; i++) {
        costs[i] = i == goal && cost_at(t, i % WIDTH, i / WIDTH, span) < INFINITY ? 0 : INFINITY;
    }
    for (int round = 0; round < CELLS; round++) {
        int at = -1;
        for (int i = 0; i < CELLS; i++) {
            at = !done[i] && (at < 0 || costs[i] < costs[at]) ? i : at;
        }
        done[at] = true;
        int col = at % WIDTH, row = at / WIDTH;
        for (int i = 0; i < 9; i++) {
            int dx = i % 3 - 1, dy = i / 3 - 1;
            double there = cost_at(t, col + dx, row + dy, span);
            double flanks = cost_at(t, col + dx, row, span) + cost_at(t, col, row + dy, span);
            if (there + flanks < INFINITY && (diagonal || !dx || !dy)) {
                double step = hypot(dx * t->cell.x, dy * t->cell.y) *
                              (cost_at(t, col, row, span) + there) / 2;
                costs[at + dy * WIDTH + dx] = fmin(costs[at + dy * WIDTH + dx], costs[at] + step);
            }
        }
    }
}

static vec2 center_of(const trial *t, int cell, int span)
{
    int row = cell / WIDTH;
    return (vec2){ t->origin.x + (cell % WIDTH + span / 2.0) * t->cell.x,
                   t->origin.y + (row + span / 2.0) * t->cell.y };
}

static vec2 any_point(trial *t)
{
    double x = test_random(&t->seed, 0, WIDTH * t->cell.x);
    return vec2_add(t->origin, (vec2){ x, test_random(&t->seed, 0, HEIGHT * t->cell.y) });
}

static int cell_of(const trial *t, vec2 point)
{
    return (int)floor((point.y - t->origin.y) / t->cell.y) * WIDTH +
           (int)floor((point.x - t->origin.x) / t->cell.x);
}

// Whether a square overlaps no wall, and nothing off the map.
static bool fits(const trial *t, vec2 point, double radius)
{
    vec2 at = vec2_sub(point, t->origin);
    radius = fmax(radius - 1e-3, 0);
    for (int row = (int)floor((at.y - radius) / t->cell.y); row * t->cell.y <= at.y + radius;
         row++) {
        for (int col = (int)floor((at.x - radius) / t->cell.x); col * t->cell.x <= at.x + radius;
             col++) {
            if (cost_at(t, col, row, 1) == INFINITY) {
                return false;
            }
        }
    }
    return true;
}

// Checks the room all along a route, and adds up the costs under its centre in small steps.
static double walk(const trial *t, const route *way, double radius)
{
    double cost = 0;
    for (int i = 1; i < way->count; i++) {
        vec2 line = vec2_sub(way->points[i], way->points[i - 1]);
        int steps = 2 * (1 + (int)(vec2_length(line) * 4));
        for (int j = 0; j < steps; j++) {
            vec2 point = vec2_along(way->points[i - 1], line, (j + 0.5) / steps);
            assert_true(fits(t, point, radius));
            cost += cost_at(t, cell_of(t, point) % WIDTH, cell_of(t, point) / WIDTH, 1) *
                    vec2_length(line) / steps;
        }
    }
    return cost;
}

// Returns how many of the starts had a way.
static int compare_with_dijkstra(trial *t, int span, bool diagonal)
{
    double costs[CELLS], radius = span == 1 ? test_random(&t->seed, 0, 8) : span * 8;
    int goal = pick(t, CELLS), reached = 0;
    dijkstra(t, goal, span, diagonal, costs);
    navigator n = prepare(t, &t->nav, radius, diagonal);
    const graph *g = n.fit.places;
    vec2 to = center_of(t, goal, span);
    for (int round = 0; round < 12 && costs[goal] == 0; round++) {
        int start = pick(t, CELLS);
        vec2 from = center_of(t, start, span);
        if (cost_at(t, start % WIDTH, start / WIDTH, span) == INFINITY) {
            continue;
        }
        route way;
        int node = graph_node_at(g, lattice_from_world(&g->nodes, from));
        const cost_map *flow =
            navigator_search(&n, node, graph_node_at(g, lattice_from_world(&g->nodes, to)), true);
        bool found = route_find(&n, from, to, false, &t->f.g->space, &way);
        assert_int_equal(found, costs[start] < INFINITY);
        assert_int_equal(flow != NULL, found);
        if (found && flow) {
            assert_near(way.cost, costs[start], 1e-6);
            assert_near(flow->to_goal[node], costs[start], 1e-6);
            double walked = walk(t, &way, radius);
            assert_true(span > 1 || fabs(walked - costs[start]) < 1e-6);
            reached++;
        }
    }
    return reached;
}

TEST(paths_and_flow_fields_cost_what_dijkstra_says_as_tiles_are_edited)
{
    int reached[4] = { 0 };
    for (int number = 0; number < 48; number++) {
        trial t;
        int span = number % 3 && number % 4 < 2 ? 2 + number / 24 : 1;
        open_trial(&t, number, span > 1 ? 0.04 : 0.1 + number % 5 * 0.07);
        for (int round = 0; round < 8; round++) {
            reached[span] += compare_with_dijkstra(&t, span, round % 4 != 3);
            for (int i = 0; i < round; i++) {
                edit(&t);
            }
        }
        fixture_destroy(&t.f);
    }
    assert_true(reached[1] > 1000 && reached[2] > 100 && reached[3] > 100);
}

TEST(smoothing_keeps_clear_of_walls_and_never_costs_more)
{
    int found = 0, rough_points = 0, smooth_points = 0;
    for (int number = 0; number < 30; number++) {
        trial t;
        open_trial(&t, number, 0.05 + number % 5 * 0.05);
        for (int round = 0; round < 30; round++) {
            double radius = (double[]){ 0, 3, 8, 11 }[round % 4];
            navigator n = prepare(&t, &t.nav, radius, true);
            vec2 from = any_point(&t), to = any_point(&t);
            route rough, smooth;
            bool exists = route_find(&n, from, to, false, &t.f.g->space, &rough);
            assert_int_equal(route_find(&n, from, to, true, &t.f.g->space, &smooth), exists);
            if (exists) {
                double walked = walk(&t, &smooth, radius);
                assert_true(smooth.cost <= rough.cost + 1e-6);
                assert_true(radius > 8 || fabs(walked - smooth.cost) < 5 + smooth.cost * 0.03);
                assert_true(!fits(&t, from, radius + 0.3) ||
                            (smooth.points[0].x == from.x && smooth.points[0].y == from.y));
                found++;
                rough_points += rough.count;
                smooth_points += smooth.count;
            }
        }
        fixture_destroy(&t.f);
    }
    assert_true(found > 400 && smooth_points < rough_points / 2);
}

TEST(no_answer_depends_on_what_was_asked_before_and_nothing_is_left_behind)
{
    trial t;
    open_trial(&t, 1, 0.15);
    vec2 goals[20];
    for (int i = 0; i < COUNT_OF(goals); i++) {
        goals[i] = any_point(&t);
    }
    size_t live = 0;
    for (int round = 0; round < 400; round++) {
        navigation fresh = { 0 };
        vec2 from = any_point(&t), to = goals[pick(&t, round < 200 ? 2 : 20)], ways[2] = { 0 };
        double costs[2] = { 0 };
        navigator n[] = { prepare(&t, &t.nav, round % 2 * 10, true),
                          prepare(&t, &fresh, round % 2 * 10, true) };
        assert_int_equal(route_direction(&n[0], from, to, &ways[0], &costs[0]),
                         route_direction(&n[1], from, to, &ways[1], &costs[1]));
        assert_true(ways[0].x == ways[1].x && ways[0].y == ways[1].y && costs[0] == costs[1]);
        assert_int_equal(n[0].fit.places->ground->stamp, n[1].fit.places->ground->stamp);
        navigation_clear(&fresh, t.f.w);
        if (round % 10 == 9) {
            edit(&t);
        }
        if (round % 100 == 99) {
            navigation_clear(&t.nav, t.f.w);
            live = live ? live : arena_live_bytes(t.f.g->memory);
            assert_int_equal(arena_live_bytes(t.f.g->memory), live);
        }
    }
    fixture_destroy(&t.f);
}

static vec2 position_of(const trial *t, entity e)
{
    return (vec2){ transform_world(t->f.w, e)->x, transform_world(t->f.w, e)->y };
}

static vec2 open_point(trial *t, double radius)
{
    vec2 point = any_point(t);
    while (!fits(t, point, fmax(radius, 0.2))) {
        point = pick(t, 2) ? any_point(t) : center_of(t, pick(t, CELLS), 1);
    }
    return point;
}

// Each leaves as it arrives, so that the way is never full for good.
static int run_agents(trial *t, const agent *kind, int count, bool one_goal)
{
    entity all[24];
    bool has_way[24];
    int arrived = 0, left = count;
    vec2 goal = open_point(t, kind->radius);
    navigator n = prepare(t, &t->nav, kind->radius, kind->diagonal);
    for (int i = 0; i < count; i++) {
        vec2 from = open_point(t, kind->radius);
        goal = one_goal ? goal : open_point(t, kind->radius);
        has_way[i] = route_find(&n, from, goal, false, &t->f.g->space, &(route){ 0 });
        all[i] = world_spawn(t->f.w);
        transform_teleport(t->f.w, all[i], from);
        world_add(t->f.w, all[i], agent_type.needs);
        agent_move_to(memcpy(world_add(t->f.w, all[i], &agent_type), kind, sizeof *kind), goal);
    }
    for (int tick = 0; tick < 3000 && left > 0; tick++) {
        fixture_step(&t->f, 1);
        for (int i = 0; i < count; i++) {
            const agent *a = world_get(t->f.w, all[i], &agent_type);
            if (!a) {
                continue;
            }
            assert_true(fits(t, position_of(t, all[i]), kind->radius));
            assert_true(hypot(a->vx, a->vy) <= kind->speed + 1e-6);
            assert_int_equal(a->status != AGENT_UNREACHABLE, has_way[i]);
            // One that waits its turn in a crowd is blocked for a while, and must still arrive.
            if (a->status != AGENT_MOVING && a->status != AGENT_BLOCKED) {
                assert_true(!has_way[i] ||
                            vec2_length(vec2_sub(position_of(t, all[i]), a->destination)) <
                                2 * kind->speed / 60);
                world_destroy(t->f.w, all[i]);
                arrived += has_way[i];
                left--;
            }
        }
    }
    assert_int_equal(left, 0);
    return arrived;
}

TEST(agents_of_any_size_and_speed_arrive_if_there_is_a_way_and_touch_no_wall)
{
    int arrived = 0;
    for (int number = 0; number < TRIALS; number++) {
        trial t;
        agent kind = *(const agent *)agent_type.defaults;
        kind.radius = (double[]){ 0, 3, 6, 8, 12 }[number % 5];
        kind.speed = (double[]){ 70, 200, 200, 5000 }[number / 5 % 4];
        kind.diagonal = number % 7 != 0;
        open_trial(&t, number, kind.radius > 8 ? 0.06 : 0.25);
        arrived += run_agents(&t, &kind, 24, true) + run_agents(&t, &kind, 12, false);
        fixture_destroy(&t.f);
    }
    assert_true(arrived > 24 * TRIALS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_and_flow_fields_cost_what_dijkstra_says_as_tiles_are_edited),
        cmocka_unit_test(smoothing_keeps_clear_of_walls_and_never_costs_more),
        cmocka_unit_test(no_answer_depends_on_what_was_asked_before_and_nothing_is_left_behind),
        cmocka_unit_test(agents_of_any_size_and_speed_arrive_if_there_is_a_way_and_touch_no_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
