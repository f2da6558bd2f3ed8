// A table that is iterated gets a listing: its keys in Lua's own order, and a sorted index to them.
// The listing is cached, and one pass over the table shows whether it still holds.
//
// Whether a listing is reused or made afresh depends on Lua's hashing, so nothing that a script can
// see may depend on that.
#include "bindings/order.h"

#include <string.h>

#include "bindings/bind.h"
#include "engine/core/sort.h"

typedef enum key_rank {
    RANK_POSITIVE,
    RANK_INTEGER,
    RANK_FLOAT,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_OBJECT,
} key_rank;

typedef struct key {
    union {
        uint64_t bits; // Sorts as the key does, within its rank.
        const char *text;
    };
    uint64_t shape; // The length of a string, above the rank.
} key;

enum { RANK_BITS = 3 };

// The first upvalue of an iterator. The second is an array of the keys themselves.
typedef struct listing {
    int count;
    int cursor;     // The place in `sorted` of the last key given out.
    bool traversed; // `next` is on its way through, and need not check the keys again.
    uint32_t *sorted;
    key keys[];
} listing;

// In the registry: the weak table from tables to their iterators, and a metatable for weak values.
static const char cache_key, weak_values_key;

static inline key key_at(lua_State *L, int index)
{
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        size_t length;
        key text = { .bits = 0 };
        text.text = lua_tolstring(L, index, &length);
        text.shape = (uint64_t)length << RANK_BITS | RANK_STRING;
        return text;
    }
    if (type != LUA_TNUMBER) {
        return type == LUA_TBOOLEAN ? (key){ { (uint64_t)lua_toboolean(L, index) }, RANK_BOOLEAN }
                                    : (key){ { heap_serial(L, index) }, RANK_OBJECT };
    }
    int whole;
    lua_Integer integer = lua_tointegerx(L, index, &whole);
    if (!whole) {
        return (key){ { sort_key_of(lua_tonumber(L, index)) }, RANK_FLOAT };
    }
    return (key){ { (uint64_t)integer ^ UINT64_C(1) << 63 },
                  integer > 0 ? RANK_POSITIVE : RANK_INTEGER };
}

static inline bool is_identical(key a, key b)
{
    return a.bits == b.bits && a.shape == b.shape;
}

static inline key_rank rank_of(key k)
{
    return (key_rank)(k.shape & ((1 << RANK_BITS) - 1));
}

static inline bool precedes(key a, key b)
{
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) < rank_of(b);
    }
    if (rank_of(a) != RANK_STRING) {
        return a.bits < b.bits;
    }
    int order = memcmp(a.text, b.text, (a.shape < b.shape ? a.shape : b.shape) >> RANK_BITS);
    return order != 0 ? order < 0 : a.shape < b.shape;
}

static bool listed_precedes(void *context, uint32_t a, uint32_t b)
{
    const key *keys = context;
    return precedes(keys[a], keys[b]);
}

// The place in `sorted` of the last key that is not after `k`, or -1.
static int place_of(const listing *list, key k)
{
    if (list->cursor >= 0 && is_identical(k, list->keys[list->sorted[list->cursor]])) {
        return list->cursor;
    }
    int low = 0;
    int high = list->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (precedes(k, list->keys[list->sorted[middle]])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low - 1;
}

// Pushes the first key after `place` that table 1 still has, and its value; or else nil.
static inline int give_next(lua_State *L, listing *list, int keys, int place)
{
    while (++place < list->count) {
        lua_rawgeti(L, keys, (lua_Integer)list->sorted[place] + 1);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) {
            list->cursor = place;
            return 2;
        }
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

static int iterate_listing(lua_State *L)
{
    listing *list = lua_touserdata(L, lua_upvalueindex(1));
    if (lua_type(L, 1) != LUA_TTABLE) {
        luaL_typeerror(L, 1, "table");
    }
    int place = lua_type(L, 2) <= LUA_TNIL ? -1 : place_of(list, key_at(L, 2));
    return give_next(L, list, lua_upvalueindex(2), place);
}

// For a table whose keys were 1 to the upvalue.
static int iterate_sequence(lua_State *L)
{
    lua_Integer last = lua_tointeger(L, lua_upvalueindex(1));
    if (lua_type(L, 1) != LUA_TTABLE) {
        luaL_typeerror(L, 1, "table");
    }
    for (lua_Integer i = lua_tointeger(L, 2); i < last; lua_pop(L, 2)) {
        lua_pushinteger(L, ++i);
        if (lua_rawgeti(L, 1, i) != LUA_TNIL) {
            return 2;
        }
    }
    lua_pushnil(L);
    return 1;
}

// These work on table 1.

static bool still_holds(lua_State *L, const listing *list)
{
    int top = lua_gettop(L);
    int count = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_settop(L, top + 1)) {
        if (count == list->count || !is_identical(key_at(L, top + 1), list->keys[count++])) {
            lua_settop(L, top);
            return false;
        }
    }
    return count == list->count;
}

// Also tells whether the keys are just 1 to that count.
static int count_keys(lua_State *L, bool *sequence)
{
    int count = 0;
    lua_Unsigned highest = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1), count++) {
        lua_Unsigned place =
            lua_isinteger(L, -2) ? (lua_Unsigned)lua_tointeger(L, -2) - 1 : LUA_MAXINTEGER;
        highest = place > highest ? place : highest;
    }
    *sequence = highest < (lua_Unsigned)count;
    return count;
}

// Pushes a new iterator. A collection meanwhile may leave a weak table fewer keys than `room`.
static listing *push_new_listing(lua_State *L, int room)
{
    listing *list =
        lua_newuserdatauv(L, sizeof *list + (sizeof(key) + sizeof(uint32_t)) * (size_t)room, 0);
    *list = (listing){ .cursor = -1, .sorted = (uint32_t *)(list->keys + room) };
    bool objects = false;
    lua_createtable(L, room, 0);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_copy(L, -2, -1);
        list->keys[list->count] = key_at(L, -1);
        objects |= rank_of(list->keys[list->count]) == RANK_OBJECT;
        lua_rawseti(L, -3, ++list->count);
    }
    if (objects) { // The listing must not keep them alive.
        lua_rawgetp(L, LUA_REGISTRYINDEX, &weak_values_key);
        lua_setmetatable(L, -2);
    }
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    sort_stably(list->sorted, scratch_new(space, uint32_t, room / 2), list->count, listed_precedes,
                list->keys);
    scratch_rewind(space, mark);
    lua_pushcclosure(L, iterate_listing, 2);
    return list;
}

enum { CACHE = 3, ITERATOR = 4 }; // Places on the stack, after the table and a key.

// Pushes the cache, and the cached iterator or nil.
static listing *push_cached(lua_State *L)
{
    lua_settop(L, 2);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &cache_key);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, CACHE) == LUA_TNIL) {
        return NULL;
    }
    lua_getupvalue(L, ITERATOR, 1);
    listing *list = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return list;
}

// Pops a new iterator into the cache, and into the place of the old one.
static void replace_cached(lua_State *L)
{
    lua_replace(L, ITERATOR);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, ITERATOR);
    lua_rawset(L, CACHE);
}

static void push_iterator(lua_State *L)
{
    listing *list = push_cached(L);
    if (list) {
        list->traversed = false;
    }
    if (list && list->count > 0 && still_holds(L, list)) {
        return;
    }
    bool sequence;
    int count = count_keys(L, &sequence);
    if (count == 0) {
        lua_pushcfunction(L, order_next);
    } else if (sequence) {
        lua_pushinteger(L, count);
        lua_pushcclosure(L, iterate_sequence, 1);
    } else {
        push_new_listing(L, count);
        replace_cached(L);
    }
}

static int pairs_called(lua_State *L UNUSED, int status UNUSED, lua_KContext context UNUSED)
{
    return 3;
}

int order_pairs(lua_State *L)
{
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, pairs_called);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    push_iterator(L);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

// It makes no listing, since most callers only ask whether the table is empty.
static int give_first(lua_State *L)
{
    listing *list = push_cached(L);
    if (list) {
        list->traversed = false;
    }
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, 1, 1) != LUA_TNIL) {
        return 2;
    }
    int found = lua_gettop(L); // It holds nil so far.
    key least = { { UINT64_MAX }, RANK_OBJECT };
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        key k = key_at(L, found + 1);
        if (precedes(k, least)) {
            least = k;
            lua_copy(L, found + 1, found);
        }
    }
    lua_pushvalue(L, found);
    return lua_rawget(L, 1) == LUA_TNIL ? 1 : 2;
}

static bool lists(const listing *list, int place, key k)
{
    return place >= 0 && !precedes(list->keys[list->sorted[place]], k);
}

int order_next(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    if (lua_isnoneornil(L, 2)) {
        return give_first(L);
    }
    key k = key_at(L, 2);
    if (rank_of(k) == RANK_POSITIVE && k.bits < UINT64_MAX) {
        lua_Integer following = lua_tointeger(L, 2) + 1;
        lua_pushinteger(L, following);
        if (lua_rawgeti(L, 1, following) != LUA_TNIL) {
            return 2;
        }
    }
    listing *list = push_cached(L);
    bool trusted = list && list->traversed && lists(list, place_of(list, k), k);
    if (!trusted && !(list && still_holds(L, list))) {
        bool sequence;
        list = push_new_listing(L, count_keys(L, &sequence));
        replace_cached(L);
    }
    lua_getupvalue(L, ITERATOR, 2);
    int results = give_next(L, list, ITERATOR + 1, place_of(list, k));
    list->traversed = results == 2;
    return results;
}

int order_step(lua_State *L, int index)
{
    luaL_checkstack(L, 3, NULL);
    lua_pushvalue(L, index);
    lua_pushcfunction(L, order_next);
    lua_rotate(L, -3, 1);
    lua_rotate(L, -2, 1);
    lua_call(L, 2, 2);
    if (lua_isnil(L, -2)) {
        lua_pop(L, 2);
        return false;
    }
    return true;
}

void order_reset(lua_State *L)
{
    push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &cache_key);
    push_weak_table(L, "v");
    lua_getmetatable(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &weak_values_key);
    lua_pop(L, 1);
}
