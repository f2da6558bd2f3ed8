#include "bindings/libraries.h"

#include <lualib.h>

#include "bindings/bind.h"
#include "engine/core/hash.h"
#include "engine/core/maths.h"

// Lua's `^` calls pow, even as it folds constants. The linker sends a static Lua's calls here; a
// shared one finds the program's own pow before libm's.
#ifdef ENGINE_WRAPS_POW
#define POW __wrap_pow          // NOLINT: the linker's name.
double POW(double x, double y); // NOLINT
#else
#define POW pow
#endif

double POW(double x, double y) // NOLINT
{
    return maths_pow(x, y);
}

static int give(lua_State *L, double number)
{
    lua_pushnumber(L, number);
    return 1;
}

static double hyperbolic_sine(double x)
{
    double square = x * x;
    if (square >= 1) {
        double root = maths_exp(x / 2); // Whose square may overflow before its half does.
        return root / 2 * root - 0.5 / root / root;
    }
    double sum = 1;
    for (int k = 18; k >= 2; k -= 2) {
        sum = 1 + square / (k * (k + 1)) * sum;
    }
    return x * sum;
}

static double hyperbolic_cosine(double x)
{
    double root = maths_exp(x / 2);
    return root / 2 * root + 0.5 / root / root;
}

static double hyperbolic_tangent(double x)
{
    return fabs(x) > 20 ? copysign(1, x) : hyperbolic_sine(x) / hyperbolic_cosine(x);
}

#define OF_ONE_NUMBER(name, function)                     \
    static int name(lua_State *L)                         \
    {                                                     \
        return give(L, function(luaL_checknumber(L, 1))); \
    }

OF_ONE_NUMBER(math_sin, maths_sin)
OF_ONE_NUMBER(math_cos, maths_cos)
OF_ONE_NUMBER(math_tan, maths_tan)
OF_ONE_NUMBER(math_asin, maths_asin)
OF_ONE_NUMBER(math_acos, maths_acos)
OF_ONE_NUMBER(math_exp, maths_exp)
OF_ONE_NUMBER(math_log10, maths_log10)
OF_ONE_NUMBER(math_sinh, hyperbolic_sine)
OF_ONE_NUMBER(math_cosh, hyperbolic_cosine)
OF_ONE_NUMBER(math_tanh, hyperbolic_tangent)

static int math_atan(lua_State *L)
{
    double y = luaL_checknumber(L, 1);
    return give(L, maths_atan2(y, luaL_optnumber(L, 2, 1)));
}

// A function of its own, so that a message names it the same way in every run.
static int math_atan2(lua_State *L)
{
    luaL_checknumber(L, 2);
    return math_atan(L);
}

static int math_pow(lua_State *L)
{
    double x = luaL_checknumber(L, 1);
    return give(L, maths_pow(x, luaL_checknumber(L, 2)));
}

static int math_log(lua_State *L)
{
    double x = luaL_checknumber(L, 1);
    if (lua_isnoneornil(L, 2)) {
        return give(L, maths_log(x));
    }
    double base = luaL_checknumber(L, 2);
    return give(L, base == 2    ? maths_log2(x)
                   : base == 10 ? maths_log10(x)
                                : maths_log(x) / maths_log(base));
}

static int math_frexp(lua_State *L)
{
    int exponent;
    double x = luaL_checknumber(L, 1);
    give(L, frexp(x, &exponent));
    lua_pushinteger(L, isfinite(x) ? exponent : 0);
    return 2;
}

static int math_ldexp(lua_State *L)
{
    double x = luaL_checknumber(L, 1);
    return give(L, ldexp(x, (int)clamp((double)luaL_checkinteger(L, 2), -1e4, 1e4)));
}

static int math_random(lua_State *L)
{
    random_stream *stream = &vm_of(L)->random;
    int arguments = lua_gettop(L);
    if (arguments == 0) {
        return give(L, random_fraction(stream));
    }
    luaL_argcheck(L, arguments <= 2, 3, "it takes at most a lowest and a highest number");
    lua_Integer low = arguments == 2 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, arguments);
    if (arguments == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)random_bits(stream));
        return 1;
    }
    luaL_argcheck(L, low <= high, arguments, "interval is empty");
    uint64_t drawn = (uint64_t)low + random_up_to(stream, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static uint64_t check_seed(lua_State *L, int index)
{
    int whole;
    lua_Integer seed = lua_tointegerx(L, index, &whole);
    return whole ? (uint64_t)seed : hash_number(HASH_START, luaL_checknumber(L, index));
}

// With no seed, Lua's own would read the clock.
static int math_randomseed(lua_State *L)
{
    random_stream *stream = &vm_of(L)->random;
    uint64_t seed = lua_isnone(L, 1) ? random_bits(stream) : check_seed(L, 1);
    uint64_t more = lua_isnoneornil(L, 2) ? 0 : check_seed(L, 2);
    *stream = random_seeded(seed, more);
    lua_pushinteger(L, (lua_Integer)seed);
    lua_pushinteger(L, (lua_Integer)more);
    return 2;
}

int math_open(lua_State *L)
{
    // Only some builds of Lua 5.4 have the older names, so they are all defined here.
    static const luaL_Reg own[] = {
        { "sin", math_sin },
        { "cos", math_cos },
        { "tan", math_tan },
        { "asin", math_asin },
        { "acos", math_acos },
        { "atan", math_atan },
        { "exp", math_exp },
        { "log", math_log },
        { "random", math_random },
        { "randomseed", math_randomseed },
        { "atan2", math_atan2 },
        { "pow", math_pow },
        { "log10", math_log10 },
        { "sinh", math_sinh },
        { "cosh", math_cosh },
        { "tanh", math_tanh },
        { "frexp", math_frexp },
        { "ldexp", math_ldexp },
        { 0 },
    };
    luaopen_math(L);
    luaL_setfuncs(L, own, 0);
    return 1;
}
