// The clock and the calendar. Time starts at the date that the game was given and passes with its
// ticks, in UTC.
#include "bindings/libraries.h"

#include <string.h>

#include "bindings/bind.h"

enum { DAY = 86400, DAYS_IN_400_YEARS = 146097, DAYS_BEFORE_1970 = 719468 };

typedef struct moment {
    int64_t year;
    int month, day, hour, minute, second;
    int weekday, day_of_year; // From 1; the week starts on Sunday.
} moment;

static int64_t floor_divide(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

// Since 1970. Years are counted from March, so that the leap day comes last. A month or a day
// that is out of range spills over.
static int64_t days_until(int64_t year, int64_t month, int64_t day)
{
    int64_t months = year * 12 + month - 3;
    year = floor_divide(months, 12);
    int64_t leap_days = floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
    return year * 365 + leap_days + (153 * (months - year * 12) + 2) / 5 + day - 1 -
           DAYS_BEFORE_1970;
}

static moment moment_at(int64_t time)
{
    int64_t days = floor_divide(time, DAY);
    int seconds = (int)(time - days * DAY);
    moment m = { 1971 + floor_divide(days * 400, DAYS_IN_400_YEARS), 12, .hour = seconds / 3600,
                 .minute = seconds / 60 % 60, .second = seconds % 60 };
    while (days_until(m.year, 1, 1) > days) {
        m.year--;
    }
    while (days_until(m.year, m.month, 1) > days) {
        m.month--;
    }
    m.day = (int)(days - days_until(m.year, m.month, 0));
    m.day_of_year = (int)(days - days_until(m.year, 1, 0));
    m.weekday = (int)(days + 4 - floor_divide(days + 4, 7) * 7) + 1;
    return m;
}

static int64_t present(lua_State *L)
{
    const vm *v = vm_of(L);
    return v->date + v->g->tick / v->g->source->tick_rate;
}

static int os_clock(lua_State *L)
{
    const game *g = vm_of(L)->g;
    lua_pushnumber(L, (double)g->tick / g->source->tick_rate);
    return 1;
}

// A `fallback` below 0 makes the field required.
static int64_t check_part(lua_State *L, const char *name, int fallback)
{
    int whole;
    bool absent = lua_getfield(L, 1, name) == LUA_TNIL;
    lua_Integer part = lua_tointegerx(L, -1, &whole);
    if (absent ? fallback < 0 : !whole || part < INT32_MIN || part > INT32_MAX) {
        raise_error(L, "the date needs a whole number as its '%s'", name);
    }
    return absent ? fallback : part;
}

// In the table on top of the stack.
static void set_parts(lua_State *L, moment m)
{
    set_number_field(L, "year", (double)m.year);
    set_number_field(L, "month", m.month);
    set_number_field(L, "day", m.day);
    set_number_field(L, "hour", m.hour);
    set_number_field(L, "min", m.minute);
    set_number_field(L, "sec", m.second);
    set_number_field(L, "wday", m.weekday);
    set_number_field(L, "yday", m.day_of_year);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "isdst");
}

static int os_time(lua_State *L)
{
    int64_t time = present(L);
    if (!lua_isnoneornil(L, 1)) {
        luaL_checktype(L, 1, LUA_TTABLE);
        int64_t year = check_part(L, "year", -1);
        int64_t month = check_part(L, "month", -1);
        time = days_until(year, month, check_part(L, "day", -1)) * DAY;
        time += check_part(L, "hour", 12) * 3600;
        time += check_part(L, "min", 0) * 60;
        time += check_part(L, "sec", 0);
        lua_settop(L, 1);
        set_parts(L, moment_at(time));
    }
    lua_pushinteger(L, time);
    return 1;
}

static void add_date(luaL_Buffer *out, const char *format, const moment *m);

static void add_field(luaL_Buffer *out, char letter, const moment *m)
{
    static const char *const days[] = { "Sunday",   "Monday", "Tuesday", "Wednesday",
                                        "Thursday", "Friday", "Saturday" };
    static const char *const months[] = { "January",   "February", "March",    "April",
                                          "May",       "June",     "July",     "August",
                                          "September", "October",  "November", "December" };
    const struct {
        char letter;
        const char *form; // For printf if there is a number or a name, and else for add_date.
        long long number;
        const char *name;
    } fields[] = {
        { 'Y', "%lld", m->year },
        { 'y', "%02lld", m->year - floor_divide(m->year, 100) * 100 },
        { 'm', "%02lld", m->month },
        { 'd', "%02lld", m->day },
        { 'e', "%2lld", m->day },
        { 'H', "%02lld", m->hour },
        { 'I', "%02lld", (m->hour + 11) % 12 + 1 },
        { 'M', "%02lld", m->minute },
        { 'S', "%02lld", m->second },
        { 'j', "%03lld", m->day_of_year },
        { 'w', "%lld", m->weekday - 1 },
        { 'A', "%s", .name = days[m->weekday - 1] },
        { 'a', "%.3s", .name = days[m->weekday - 1] },
        { 'B', "%s", .name = months[m->month - 1] },
        { 'b', "%.3s", .name = months[m->month - 1] },
        { 'p', "%s", .name = m->hour < 12 ? "AM" : "PM" },
        { '%', "%s", .name = "%" },
        { 'c', "%a %b %e %T %Y" },
        { 'x', "%m/%d/%y" },
        { 'D', "%x" },
        { 'X', "%T" },
        { 'F', "%Y-%m-%d" },
        { 'T', "%R:%S" },
        { 'R', "%H:%M" },
        { 'Z', "UTC" },
        { 'z', "+0000" },
    };
    int i = 0;
    while (i < COUNT_OF(fields) && fields[i].letter != letter) {
        i++;
    }
    char text[32];
    if (i == COUNT_OF(fields)) {
        raise_error(out->L, "os.date has no conversion '%%%c'", letter);
    } else if (fields[i].name) {
        snprintf(text, sizeof text, fields[i].form, fields[i].name);
        luaL_addstring(out, text);
    } else if (strstr(fields[i].form, "lld")) {
        snprintf(text, sizeof text, fields[i].form, fields[i].number);
        luaL_addstring(out, text);
    } else {
        add_date(out, fields[i].form, m);
    }
}

static void add_date(luaL_Buffer *out, const char *format, const moment *m)
{
    for (; *format; format++) {
        if (format[0] == '%' && format[1]) {
            add_field(out, *++format, m);
        } else {
            luaL_addchar(out, *format);
        }
    }
}

static int os_date(lua_State *L)
{
    const char *format = luaL_optstring(L, 1, "%c");
    int64_t time =
        lua_isnoneornil(L, 2) ? present(L) : (int64_t)floor(check_number(L, 2, -1e15, 1e15));
    moment m = moment_at(time);
    format += format[0] == '!';
    if (strcmp(format, "*t") == 0) {
        lua_createtable(L, 0, 9);
        set_parts(L, m);
        return 1;
    }
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    add_date(&out, format, &m);
    luaL_pushresult(&out);
    return 1;
}

static int os_difftime(lua_State *L)
{
    double end = luaL_checknumber(L, 1);
    lua_pushnumber(L, end - luaL_checknumber(L, 2));
    return 1;
}

int os_open(lua_State *L)
{
    lua_newtable(L);
    library_set(L, "clock", os_clock);
    library_set(L, "time", os_time);
    library_set(L, "date", os_date);
    library_set(L, "difftime", os_difftime);
    return 1;
}
