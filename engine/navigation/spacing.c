#include "engine/navigation/spacing.h"

#include "engine/core/hash.h"
#include "engine/core/maths.h"

enum {
    MOST_NEIGHBOURS = 10, // That one member looks for. It bounds the work when all are in a heap.
    YIELDING_ROUNDS = 2,
};

#define NOTICE 1.25      // Members notice each other at this many times the sum of their radii.
#define PUSH_RATE 20.0   // The share of an overlap that is undone in a second.
#define LEAST_SWERVE 0.2 // Of the speed that a follower gives up: how fast it at least goes round.
#define NUDGE_SHARE 0.45 // Of its speed: the most that a member is nudged by.

typedef struct neighbours {
    int leader, follower;
    vec2 toward; // From the follower to the leader, of unit length.
    double gap;
    bool together; // Whether they have one goal. If not, neither leads.
} neighbours;

typedef struct square {
    int64_t x, y;
} square;

typedef struct filed {
    square home;
    vec2 position;
    double radius;
    int member;
} filed;

// A hash table of squares, with the members of each bucket side by side.
typedef struct directory {
    double per_pixel;
    uint32_t mask;
    int *starts;
    filed *entries;
} directory;

static square square_at(const directory *d, vec2 point, double shift)
{
    return (square){ (int64_t)floor((point.x + shift) * d->per_pixel),
                     (int64_t)floor((point.y + shift) * d->per_pixel) };
}

static uint32_t bucket_of(const directory *d, square s)
{
    return (uint32_t)((uint64_t)s.x + (uint64_t)s.y * 0x9e3779b1U) & d->mask;
}

// Squares suit the usual member, but are never so small that the largest has many to look through.
static directory file_all(const spaced *crowd, int count, scratch *space)
{
    double sum = 0, largest = 0;
    uint32_t size = 1;
    int present = 0;
    for (int i = 0; i < count; i++) {
        sum += crowd[i].radius;
        largest = max_of(largest, crowd[i].radius);
        present += crowd[i].radius > 0;
        size *= size < 2 * (uint32_t)present ? 2 : 1;
    }
    double radius = max_of(max_of(sum / max_of(present, 1), largest / 8), 1e-3);
    directory d = { 1 / (2 * NOTICE * radius), size - 1, scratch_new(space, int, size + 1),
                    scratch_new(space, filed, present) };
    for (int i = 0; i < count; i++) {
        d.starts[bucket_of(&d, square_at(&d, crowd[i].position, 0))] += crowd[i].radius > 0;
    }
    for (uint32_t i = 1; i <= size; i++) {
        d.starts[i] += d.starts[i - 1];
    }
    for (int i = count - 1; i >= 0; i--) {
        filed entry = { square_at(&d, crowd[i].position, 0), crowd[i].position, crowd[i].radius,
                        i };
        if (entry.radius > 0) {
            d.entries[--d.starts[bucket_of(&d, entry.home)]] = entry;
        }
    }
    return d;
}

static neighbours introduce(const spaced *crowd, int a, int b)
{
    bool first_leads =
        crowd[a].distance != crowd[b].distance ? crowd[a].distance < crowd[b].distance : a < b;
    neighbours pair = { first_leads ? a : b, first_leads ? b : a };
    vec2 line = vec2_sub(crowd[pair.leader].position, crowd[pair.follower].position);
    double length = vec2_length(line);
    // Those on the very same spot part in all directions.
    uint64_t lot = hash_integer(HASH_START, (uint64_t)pair.follower) % 360;
    pair.toward = length > 1e-9 ? vec2_scale(line, 1 / length)
                                : vec2_from_angle((double)lot * MATHS_PI / 180);
    pair.gap = length - crowd[a].radius - crowd[b].radius;
    pair.together = crowd[a].has_goal && crowd[b].has_goal && crowd[a].goal.x == crowd[b].goal.x &&
                    crowd[a].goal.y == crowd[b].goal.y;
    return pair;
}

// A pair is found by the larger of the two, or else the later. Returns how many this one finds.
static int find_neighbours(const directory *d, const spaced *crowd, int own, neighbours *out)
{
    const spaced *self = &crowd[own];
    square low = square_at(d, self->position, -2 * NOTICE * self->radius);
    square high = square_at(d, self->position, 2 * NOTICE * self->radius);
    int found = 0;
    for (square s = low; s.y <= high.y; s.y++) {
        for (s.x = low.x; s.x <= high.x; s.x++) {
            uint32_t bucket = bucket_of(d, s);
            for (int i = d->starts[bucket]; i < d->starts[bucket + 1]; i++) {
                const filed *other = &d->entries[i];
                vec2 line = vec2_sub(other->position, self->position);
                double reach = NOTICE * (self->radius + other->radius);
                bool mine = other->radius != self->radius ? other->radius < self->radius
                                                          : other->member < own;
                if (mine && vec2_dot(line, line) < reach * reach && other->home.x == s.x &&
                    other->home.y == s.y) {
                    out[found++] = introduce(crowd, own, other->member);
                }
                if (found == MOST_NEIGHBOURS) {
                    return found;
                }
            }
        }
    }
    return found;
}

// Takes `excess` off the speed towards a leader. One that is dead behind goes round to its right,
// or else a queue would stay a queue.
static vec2 swerve(vec2 velocity, vec2 toward, double excess)
{
    vec2 side = vec2_perp(toward);
    double sideways = vec2_dot(velocity, side);
    double lacking = max_of(LEAST_SWERVE * excess - fabs(sideways), 0);
    return vec2_along(vec2_along(velocity, toward, -excess), side,
                      sideways < 0 ? -lacking : lacking);
}

// Lets it close in only fast enough to shut the gap and to keep up. True if that changed anything.
static bool hold_back(spaced *self, const spaced *other, vec2 toward, double room, bool may_swerve)
{
    double closing = vec2_dot(self->velocity, toward);
    double allowed = room + max_of(vec2_dot(other->last_velocity, toward), 0);
    if (closing <= allowed + 1e-9) {
        return false;
    }
    self->velocity = may_swerve ? swerve(self->velocity, toward, closing - allowed)
                                : vec2_scale(self->velocity, allowed / closing);
    return true;
}

// Followers slide round their leaders, and where that leads into another they slow down. A leader
// with a clear way shoves through, which breaks up any jam. One that is itself held back does not,
// or a crowd would churn for ever.
static void give_way(spaced *crowd, const neighbours *pairs, int count, double rate, bool *held)
{
    for (int round = 0; round <= YIELDING_ROUNDS; round++) {
        for (const neighbours *pair = pairs; pair < pairs + count; pair++) {
            spaced *follower = &crowd[pair->follower], *leader = &crowd[pair->leader];
            double room = max_of(pair->gap, 0) * rate;
            bool may_swerve = round < YIELDING_ROUNDS;
            if (pair->together) {
                held[pair->follower] |= hold_back(follower, leader, pair->toward, room, may_swerve);
            }
            if (pair->together && !may_swerve && held[pair->leader]) {
                hold_back(leader, follower, vec2_scale(pair->toward, -1), room, false);
            }
        }
    }
}

// Away from a stranger, and to the side of one that is ahead. Head on, both keep to their right.
static vec2 nudge_from(const spaced *self, vec2 toward, double overlap, double rate)
{
    vec2 side = vec2_perp(toward);
    double closing = max_of(vec2_dot(self->velocity, toward), 0);
    double sidestep = vec2_dot(self->velocity, side) < 0 ? -closing : closing;
    return vec2_along(vec2_scale(side, sidestep), toward, -overlap * rate / 2);
}

static vec2 limit(vec2 velocity, double most)
{
    double speed = vec2_length(velocity);
    return speed > most ? vec2_scale(velocity, most / speed) : velocity;
}

void spacing_apply(spaced *crowd, int count, double dt, scratch *space)
{
    directory d = file_all(crowd, count, space);
    neighbours *pairs = scratch_new(space, neighbours, (size_t)count * MOST_NEIGHBOURS);
    int pair_count = 0;
    for (int i = 0; i < count; i++) {
        pair_count += crowd[i].radius > 0 ? find_neighbours(&d, crowd, i, pairs + pair_count) : 0;
    }
    double rate = min_of(PUSH_RATE, 0.5 / dt);
    give_way(crowd, pairs, pair_count, rate, scratch_new(space, bool, count));

    vec2 *pushes = scratch_new(space, vec2, count), *nudges = scratch_new(space, vec2, count);
    for (const neighbours *pair = pairs; pair < pairs + pair_count; pair++) {
        int a = pair->follower, b = pair->leader;
        double overlap = max_of(-pair->gap, 0);
        if (pair->together) {
            pushes[a] = vec2_along(pushes[a], pair->toward, -overlap * rate);
        } else {
            vec2 back = vec2_scale(pair->toward, -1);
            nudges[a] = vec2_add(nudges[a], nudge_from(&crowd[a], pair->toward, overlap, rate));
            nudges[b] = vec2_add(nudges[b], nudge_from(&crowd[b], back, overlap, rate));
        }
    }
    for (int i = 0; i < count; i++) {
        double most = min_of(NUDGE_SHARE * crowd[i].speed, crowd[i].radius * rate);
        vec2 more = vec2_add(pushes[i], limit(nudges[i], most));
        crowd[i].velocity = limit(vec2_add(crowd[i].velocity, more), crowd[i].speed);
    }
}
