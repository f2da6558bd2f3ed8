#include "bindings/save_data.h"

#include <string.h>

#include "bindings/bind.h"
#include "bindings/order.h"
#include "engine/core/envelope.h"

// A value is one of these bytes and what follows it. Stored files hold these numbers.
typedef enum data_tag {
    TAG_END,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER, // A count: twice the integer, and for a negative one that inverted.
    TAG_FLOAT,   // 8 bytes.
    TAG_STRING,  // A block.
    TAG_TABLE,   // Keys and values by turns, up to TAG_END.
    TAG_REPEAT,  // A count: the number of an earlier table, from 1.
} data_tag;

enum { LARGEST_BODY = FILE_SIZE_LIMIT - ENVELOPE_SIZE };

typedef struct coder {
    lua_State *L;
    int tables; // On the stack: the number of each table so far, or the table of each number.
    lua_Integer table_count;
    int depth;
    int keys[VALUE_MAX_DEPTH]; // On the stack: those that lead to the value being encoded.
    byte_writer *out;
    byte_reader in;
} coder;

_Noreturn static void refuse(const coder *c, const char *what)
{
    diag err;
    diag_set(&err, NOWHERE, "a save holds only booleans, numbers, strings and tables, and data");
    for (int i = 0; i < c->depth; i++) {
        bool named = lua_type(c->L, c->keys[i]) == LUA_TSTRING;
        diag_append(&err, named ? ".%.40s" : "[%.40s]", push_text(c->L, c->keys[i]));
        lua_pop(c->L, 1);
    }
    diag_append(&err, " is %s", what);
    raise_fault(c->L, &err);
}

static void encode(coder *c, int index);

static void encode_table(coder *c, int index)
{
    lua_State *L = c->L;
    luaL_checkstack(L, 8, NULL);
    lua_pushvalue(L, index);
    lua_Integer number = lua_rawget(L, c->tables) == LUA_TNIL ? 0 : lua_tointeger(L, -1);
    lua_pop(L, 1);
    bytes_put_fixed(c->out, 1, number ? TAG_REPEAT : TAG_TABLE);
    if (number) {
        bytes_put_count(c->out, (uint64_t)number);
        return;
    }
    if (c->depth == VALUE_MAX_DEPTH) {
        raise_error(L, "a save's tables are nested deeper than the limit of %d", VALUE_MAX_DEPTH);
    }
    lua_pushvalue(L, index);
    lua_pushinteger(L, ++c->table_count);
    lua_rawset(L, c->tables);
    int key = c->keys[c->depth++] = lua_gettop(L) + 1;
    for (lua_pushnil(L); order_step(L, index); lua_pop(L, 1)) {
        encode(c, key);
        encode(c, key + 1);
    }
    c->depth--;
    bytes_put_fixed(c->out, 1, TAG_END);
}

static void encode_number(coder *c, int index)
{
    uint64_t bits = (uint64_t)lua_tointeger(c->L, index);
    if (lua_isinteger(c->L, index)) {
        bytes_put_fixed(c->out, 1, TAG_INTEGER);
        bytes_put_count(c->out, bits >> 63 ? ~(bits << 1) : bits << 1);
        return;
    }
    double number = lua_tonumber(c->L, index);
    memcpy(&bits, &number, sizeof bits);
    bytes_put_fixed(c->out, 1, TAG_FLOAT);
    bytes_put_fixed(c->out, 8, bits);
}

static void encode(coder *c, int index)
{
    lua_State *L = c->L;
    int type = lua_type(L, index);
    if (type == LUA_TBOOLEAN) {
        bytes_put_fixed(c->out, 1, lua_toboolean(L, index) ? TAG_TRUE : TAG_FALSE);
    } else if (type == LUA_TNUMBER) {
        encode_number(c, index);
    } else if (type == LUA_TSTRING) {
        bytes_put_fixed(c->out, 1, TAG_STRING);
        bytes_put_block(c->out, lua_tostring(L, index), lua_rawlen(L, index));
    } else if (to_entity(L, index) || to_component(L, index)) {
        refuse(c, type == LUA_TTABLE ? "an entity" : "a component");
    } else if (type == LUA_TTABLE) {
        encode_table(c, index);
    } else {
        refuse(c, lua_pushfstring(L, "a %s", lua_typename(L, type)));
    }
    if (c->out->size > LARGEST_BODY) {
        raise_error(L, "a save is larger than the limit of %d MB", FILE_SIZE_LIMIT >> 20);
    }
}

file_data save_data_encode(lua_State *L, int index)
{
    byte_writer *out = &vm_of(L)->save_body; // The VM's, so that an error leaks nothing.
    out->memory = vm_of(L)->g->memory;
    out->size = 0;
    lua_newtable(L);
    encode(&(coder){ L, lua_gettop(L), .out = out }, index);
    lua_pop(L, 1);
    return (file_data){ (const char *)out->bytes, out->size };
}

static void decode(coder *c);

static void decode_table(coder *c)
{
    lua_State *L = c->L;
    luaL_checkstack(L, 4, NULL);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, c->tables, ++c->table_count);
    c->in.failed |= c->depth++ == VALUE_MAX_DEPTH;
    while (bytes_remain(&c->in) && c->in.bytes[c->in.offset] != TAG_END) {
        decode(c);
        decode(c);
        c->in.failed |= !lua_rawequal(L, -2, -2); // NaN is no key.
        if (c->in.failed) {
            lua_pop(L, 2);
        } else {
            lua_rawset(L, -3);
        }
    }
    c->depth--;
    bytes_take_fixed(&c->in, 1);
}

// Pushes one value, even if it fails.
static void decode(coder *c)
{
    lua_State *L = c->L;
    uint64_t tag = bytes_take_fixed(&c->in, 1);
    if (tag == TAG_INTEGER) {
        uint64_t bits = bytes_take_count(&c->in);
        lua_pushinteger(L, (lua_Integer)(bits & 1 ? ~(bits >> 1) : bits >> 1));
    } else if (tag == TAG_FLOAT) {
        uint64_t bits = bytes_take_fixed(&c->in, 8);
        double number;
        memcpy(&number, &bits, sizeof number);
        lua_pushnumber(L, number);
    } else if (tag == TAG_STRING) {
        file_data text = bytes_take_block(&c->in);
        lua_pushlstring(L, text.bytes, text.size);
    } else if (tag == TAG_TABLE) {
        decode_table(c);
    } else if (tag == TAG_REPEAT) {
        bool known = lua_rawgeti(L, c->tables, (lua_Integer)bytes_take_count(&c->in)) != LUA_TNIL;
        c->in.failed |= !known;
    } else {
        lua_pushboolean(L, tag == TAG_TRUE);
        c->in.failed |= tag != TAG_TRUE && tag != TAG_FALSE;
    }
}

bool save_data_decode(lua_State *L, file_data data)
{
    lua_newtable(L);
    coder c = { L, lua_gettop(L), .in = bytes_reader(data) };
    decode(&c);
    lua_remove(L, c.tables);
    bool whole = !c.in.failed && !bytes_remain(&c.in) && lua_istable(L, -1);
    lua_pop(L, !whole);
    return whole;
}
