#include "bindings/bind_effects.h"

#include "engine/graphics/particles.h"
#include "engine/graphics/shader.h"

static int emit(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &particles_type, &data);
    particles *p = data;
    int count = check_int(L, 2, 0, PARTICLE_LIMIT);
    if (count > PARTICLE_LIMIT - p->count) {
        raise_error(L, "this would pass the limit of %d particles for one emitter", PARTICLE_LIMIT);
    }
    particles_burst(ref->home->w, ref->e, p, count);
    return 0;
}

static int clear(lua_State *L)
{
    void *data;
    check_component(L, &particles_type, &data);
    ((particles *)data)->count = 0;
    return 0;
}

const api_module particles_methods = {
    "particles",
    NULL,
    (const api_function[]){
        { "emit(count: integer)", emit,
          "Emits this many at once, whether or not it is `emitting`." },
        { "clear()", clear, "Removes those that are out." },
        { 0 },
    },
};

static int set_uniform(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &shader_type, &data);
    const char *name = check_text(L, 2);
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    check_kind(L, 3, !lua_isnone(L, 3), "given");
    value given = to_value(L, 3, CONVERT_PLAIN);
    diag err;
    if (!shader_set(ref->home->w, data, name, &given, &err)) {
        raise_fault(L, &err);
    }
    scratch_rewind(space, mark);
    return 0;
}

const api_module shader_methods = {
    "shader",
    NULL,
    (const api_function[]){
        { "set(name: string, value: number|boolean|string|number[])", set_uniform,
          "Gives one uniform a value, and keeps the others." },
        { 0 },
    },
};
