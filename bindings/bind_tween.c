// Tweens. A component's fields are written from C, so that they cost no script time.
#include "bindings/bind.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "engine/animation/tween.h"
#include "engine/scene/fields.h"

// How near a tween that overshoots may come to a minimum that has a meaning of its own.
#define SPECIAL_MARGIN 1e-3

typedef struct tween_part {
    tween_track track;
    const field *f;   // Of a component;
    const char *name; // or else the key in a table. It is the end of `claim`.
    char *claim;      // Owned. Names the target and the field, as a key of the VM's `tweened`.
    bool superseded;  // A tween that began later moves the field now.
} tween_part;

typedef struct tween {
    tween_timing timing;
    int target;
    const component_ref *component; // The target, unless that is a table.
    bool started;
    int count;
    tween_part parts[];
} tween;

static size_t size_for(int count)
{
    return sizeof(tween) + sizeof(tween_part) * (size_t)count;
}

// With the target on top of the stack.
static void read_start(lua_State *L, const component_ref *component, tween_part *part)
{
    value now;
    if (component) {
        now = field_read(component->home->w, component->e, part->f,
                         pool_get(component->items, component->e), &vm_of(L)->g->space);
        lua_pushnil(L);
    } else {
        lua_getfield(L, -1, part->name);
        now = to_value(L, -1, CONVERT_PLAIN);
    }
    diag err;
    if (!tween_track_start(&part->track, &now, part->name, &err)) {
        raise_error(L, "to be tweened, the target's %s", err.message);
    }
    lua_pop(L, 1);
}

static const field *check_field(lua_State *L, const component_type *type, const char *name)
{
    const field *f = component_find_field(type, name);
    diag err;
    if (f ? !field_check_writable(type, f, NOWHERE, &err)
          : !component_no_such_field(type, name, NOWHERE, &err)) {
        raise_fault(L, &err);
    }
    return f;
}

// A curve may overshoot what a field allows, so that is held back; but its end must be allowed.
static void check_end(lua_State *L, const tween_part *part, const value *end)
{
    double min, max, number;
    diag err;
    field_range(part->f, &min, &max);
    if (end->kind == VALUE_NUMBER && !value_read_number(end, part->name, min, max, &number, &err)) {
        raise_fault(L, &err);
    }
}

static void read_parts(lua_State *L, const value *fields, tween *moving)
{
    lua_pushvalue(L, 2);
    for (int i = 0; i < moving->count; i++) {
        tween_part *part = &moving->parts[i];
        diag err;
        part->name = fields->members[i].key;
        if (!tween_track_end(&part->track, &fields->members[i].value, part->name, &err)) {
            raise_fault(L, &err);
        }
        if (moving->component) {
            part->f = check_field(L, moving->component->items->type, part->name);
            check_end(L, part, &fields->members[i].value);
        }
        read_start(L, moving->component, part);
    }
    lua_pop(L, 1);
}

static bool read_timing(const value *options, tween_timing *timing, diag *err)
{
    const value *loop = value_get(options, "loop");
    if (!value_option_enum(options, "ease", ease_names, &timing->ease, err)) {
        diag_append(err, "; an ease is 'linear', or like 'in_quad', 'out_back' or 'in_out_sine'");
        return false;
    }
    if (!value_option_number(options, "delay", 0, 1e12, &timing->delay, err) ||
        !value_option_bool(options, "yoyo", &timing->yoyo, err)) {
        return false;
    }
    timing->passes = timing->yoyo ? 2 : 1;
    if (loop && loop->kind == VALUE_BOOL) {
        timing->passes = loop->flag ? 0 : timing->passes;
        return true;
    }
    return value_option_int(options, "loop", 1, INT_MAX, &timing->passes, err);
}

static void push_on_complete(lua_State *L)
{
    if (!lua_istable(L, 5)) {
        lua_pushnil(L);
    } else if (lua_getfield(L, 5, "on_complete") != LUA_TNIL && !lua_isfunction(L, -1)) {
        raise_error(L, "on_complete must be a function, got a %s", luaL_typename(L, -1));
    }
}

// A component is known by its entity and its type, since it may have had several Lua objects.
static char *make_claim(lua_State *L, const component_ref *component, const char *name)
{
    uint64_t target = component ? component->e : (uintptr_t)lua_topointer(L, 2);
    const char *type = component ? component->items->type->name : "";
    size_t size = sizeof "0123456789abcdef." + strlen(type) + strlen(name);
    char *claim = arena_alloc(vm_of(L)->g->memory, size);
    snprintf(claim, size, "%016" PRIx64 "%s.%s", target, type, name);
    return claim;
}

static void take_over(vm *v, tween_part *part)
{
    tween_part *earlier = map_get(&v->tweened, part->claim);
    if (earlier) {
        earlier->superseded = true;
        map_remove(&v->tweened, earlier->claim); // The map borrows that very text.
    }
    map_put(v->g->memory, &v->tweened, part->claim, part);
}

static void begin(vm *v, tween *moving)
{
    moving->started = true;
    for (int i = 0; i < moving->count; i++) {
        take_over(v, &moving->parts[i]);
    }
}

// Moves a tween from the scratch space to the arena, once nothing more can go wrong with it.
static tween *keep(lua_State *L, const tween *draft)
{
    arena *memory = vm_of(L)->g->memory;
    tween *kept = arena_alloc(memory, size_for(draft->count));
    *kept = *draft;
    for (int i = 0; i < draft->count; i++) {
        tween_part *part = &kept->parts[i];
        *part = draft->parts[i];
        part->claim = make_claim(L, draft->component, part->name);
        part->name = strchr(part->claim, '.') + 1;
    }
    lua_pushvalue(L, 2);
    kept->target = take_ref(L);
    return kept;
}

int tween_create(lua_State *L)
{
    static const char *const keys[] = { "ease",     "delay",       "loop", "yoyo",
                                        "unscaled", "on_complete", NULL };
    check_existing(L, 1);
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    const component_ref *component = to_component(L, 2);
    check_kind(L, 2, component || lua_istable(L, 2), "a component or a table");
    if (component && !pool_get(component->items, component->e)) {
        raise_error(L, "this tween's target is a component that no longer exists");
    }
    check_kind(L, 3, lua_istable(L, 3), "a table of named fields");
    value fields = check_object(L, 3, CONVERT_PLAIN);
    tween *draft = scratch_alloc(space, size_for(fields.count));
    *draft = (tween){ .timing.seconds = check_number(L, 4, 0, 1e12),
                      .component = component,
                      .count = fields.count };
    value options = check_options(L, 5, "a tween's options", keys);
    bool unscaled = false;
    diag err;
    if (!read_timing(&options, &draft->timing, &err) ||
        !value_option_bool(&options, "unscaled", &unscaled, &err)) {
        raise_fault(L, &err);
    }
    read_parts(L, &fields, draft);
    push_on_complete(L);
    task *job = task_add(L, NULL, TASK_TWEEN, unscaled);
    job->interval = draft->timing.delay;
    job->tween = keep(L, draft);
    if (draft->timing.delay == 0) { // Otherwise it starts from where things are by then.
        begin(vm_of(L), job->tween);
    }
    scratch_rewind(space, mark);
    return 1;
}

static void write_component(lua_State *L, const component_ref *ref, const tween_part *part,
                            value item)
{
    const field *f = part->f;
    if (item.kind == VALUE_NUMBER) {
        double min, max;
        field_range(f, &min, &max);
        if (f->flags & FIELD_SPECIAL_MIN) {
            min = min_of(min + SPECIAL_MARGIN, min_of(part->track.from[0], part->track.to[0]));
        }
        item.number =
            clamp(f->kind == FIELD_INTEGER ? floor(item.number + 0.5) : item.number, min, max);
    }
    diag err;
    if (!field_write(ref->home->w, ref->e, ref->items->type, f, &item, &err)) {
        raise_fault(L, &err);
    }
}

tween_state tween_advance(lua_State *L, tween *moving, double elapsed)
{
    if (moving->component && !pool_get(moving->component->items, moving->component->e)) {
        return TWEEN_ORPHANED;
    }
    bool done, has_work = moving->count == 0;
    double progress = tween_progress(&moving->timing, elapsed, &done);
    push_ref(L, moving->target);
    if (!moving->started) {
        // Any of these may raise an error, and then the tween must have taken nothing over.
        for (int i = 0; i < moving->count; i++) {
            read_start(L, moving->component, &moving->parts[i]);
        }
        begin(vm_of(L), moving);
    }
    for (tween_part *part = moving->parts; part < moving->parts + moving->count; part++) {
        char buffer[COLOR_TEXT_SIZE];
        if (part->superseded) {
            continue;
        }
        has_work = true;
        value item = tween_track_at(&part->track, progress, buffer);
        if (moving->component) {
            write_component(L, moving->component, part, item);
        } else {
            push_value(L, NULL, &item, NULL, ENTITY_NONE);
            lua_setfield(L, -2, part->name);
        }
    }
    lua_pop(L, 1);
    bool is_endless = moving->timing.passes == 0;
    return done ? TWEEN_COMPLETE : is_endless && !has_work ? TWEEN_ORPHANED : TWEEN_RUNNING;
}

void tween_free(lua_State *L, tween *moving)
{
    arena *memory = vm_of(L)->g->memory;
    if (moving) {
        for (int i = 0; i < moving->count; i++) {
            if (map_get(&vm_of(L)->tweened, moving->parts[i].claim) == &moving->parts[i]) {
                map_remove(&vm_of(L)->tweened, moving->parts[i].claim);
            }
            arena_free_text(memory, moving->parts[i].claim);
        }
        drop_ref(L, &moving->target);
        arena_free(memory, moving, size_for(moving->count));
    }
}
