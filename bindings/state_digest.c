// Hashes the tables that entities and game.state reach, without sorting any keys.
//
// The walk goes level by level. Each table is labelled with a hash of the path that leads to it,
// the least of them if several are equally short, and each field adds a hash of that label, its key
// and its value to a sum. Functions' upvalues, metatables and weak tables are left out.
#include "bindings/bind.h"

#include "engine/core/hash.h"

typedef struct node {
    uint64_t label;
    entity owner; // Where that path starts; none for game.state.
} node;

typedef struct sighting {
    const void *table;
    int number;
} sighting;

typedef struct walk {
    lua_State *L;
    scratch *space;
    int tables;  // On the stack: an array that holds the table of each node.
    node *nodes; // With room for half as many as `seen` has.
    int count;
    int next_level; // The first node whose label may yet change.
    sighting *seen; // A hash table.
    uint32_t capacity;
} walk;

static sighting *probe(const walk *w, const void *table)
{
    for (uint32_t i = hash_address(table);; i++) {
        sighting *entry = &w->seen[i & (w->capacity - 1)];
        if (!entry->table || entry->table == table) {
            return entry;
        }
    }
}

static void grow(walk *w)
{
    const walk old = *w;
    w->capacity = old.capacity ? old.capacity * 4 : 64;
    w->seen = scratch_new(w->space, sighting, w->capacity);
    w->nodes = scratch_new(w->space, node, w->capacity / 2);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.seen[i].table) {
            *probe(w, old.seen[i].table) = old.seen[i];
            w->nodes[old.seen[i].number] = old.nodes[old.seen[i].number];
        }
    }
}

static void reach(walk *w, int index, node path)
{
    if ((uint32_t)w->count == w->capacity / 2) {
        grow(w);
    }
    const void *table = lua_topointer(w->L, index);
    sighting *entry = probe(w, table);
    if (!entry->table) {
        *entry = (sighting){ table, w->count };
        w->nodes[w->count++] = path;
        lua_pushvalue(w->L, index);
        lua_rawseti(w->L, w->tables, w->count);
    } else if (entry->number >= w->next_level && path.label < w->nodes[entry->number].label) {
        w->nodes[entry->number] = path;
    }
}

static bool is_weak(lua_State *L, int index)
{
    bool weak = luaL_getmetafield(L, index, "__mode") != LUA_TNIL;
    lua_pop(L, weak);
    return weak;
}

// Sets `leads_on` for a table that has to be walked.
static uint64_t hash_shallowly(lua_State *L, int index, uint64_t hash, bool *leads_on)
{
    int type = lua_type(L, index);
    hash = hash_integer(hash, (uint64_t)type);
    if (type == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(L, index, &size);
        return hash_bytes(hash, text, size);
    }
    if (type == LUA_TNUMBER && lua_isinteger(L, index)) {
        return hash_integer(~hash, (uint64_t)lua_tointeger(L, index));
    }
    if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        return isnan(number) ? hash : hash_number(hash, number); // NaN has many forms.
    }
    if (type == LUA_TBOOLEAN) {
        return hash_integer(hash, (uint64_t)lua_toboolean(L, index));
    }
    const entity_ref *ref = to_entity(L, index);
    const component_ref *component = to_component(L, index);
    *leads_on = type == LUA_TTABLE && !ref && !is_weak(L, index);
    return hash_integer(hash, ref ? entity_id(ref->e) : component ? entity_id(component->e) : 0);
}

static uint64_t hash_fields(walk *w, int number)
{
    lua_State *L = w->L;
    node from = w->nodes[number];
    int table = w->tables + 1;
    uint64_t sum = 0;
    lua_rawgeti(L, w->tables, number + 1);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
        bool key_leads_on = false, value_leads_on = false;
        uint64_t path = hash_shallowly(L, table + 1, from.label, &key_leads_on);
        path = hash_shallowly(L, table + 2, path, &value_leads_on);
        sum += path;
        if (key_leads_on) {
            reach(w, table + 1, (node){ ~path, from.owner });
        }
        if (value_leads_on) {
            reach(w, table + 2, (node){ path, from.owner });
        }
    }
    lua_settop(L, w->tables);
    return sum;
}

static void reach_entities(walk *w, const stage *home)
{
    for (int slot = 1; slot < home->scripts->entities.count; slot++) {
        int self = home->scripts->entities.items[slot].self;
        if (self) {
            entity e = home->w->records.items[slot].handle;
            push_ref(w->L, self);
            reach(w, -1, (node){ hash_integer(HASH_START, entity_id(e)), e });
            lua_pop(w->L, 1);
        }
    }
}

static void add_tables(vm *v, digest *state)
{
    lua_State *L = v->running;
    push_ref(L, v->digest_queue);
    walk w = { L, &v->g->space, lua_gettop(L) };
    push_ref(L, v->state);
    reach(&w, -1, (node){ HASH_START });
    lua_pop(L, 1);
    for (int i = 0; i < v->g->depth; i++) {
        reach_entities(&w, v->g->stack[i]);
    }
    for (int number = 0; number < w.count; number++) {
        w.next_level = number == w.next_level ? w.count : w.next_level;
        entity owner = w.nodes[number].owner;
        digest_add(state, owner ? DIGEST_FIELDS : DIGEST_STATE, owner, hash_fields(&w, number));
    }
    for (int number = 1; number <= w.count; number++) {
        lua_pushboolean(L, false); // Not nil, which would let the array shrink.
        lua_rawseti(L, w.tables, number);
    }
    lua_pop(L, 1);
}

void digest_scripts(void *context, digest *state)
{
    vm *v = context;
    scratch_mark mark = scratch_save(&v->g->space);
    luaL_checkstack(v->running, LUA_MINSTACK, NULL);
    add_tables(v, state);
    scratch_rewind(&v->g->space, mark);
    uint64_t hash = HASH_START;
    for (int i = 0; i < COUNT_OF(v->random.state); i++) {
        hash = hash_integer(hash, v->random.state[i]);
    }
    digest_add(state, DIGEST_RANDOM, ENTITY_NONE, hash);
}
