/* The clock and calendar of `os`, and nothing else of it. The clock is the game's, which starts
 * with the year 2000, and the calendar is UTC, so neither the day nor the machine changes a game.
 */
#include <limits.h>

#include "base/calendar.h"
#include "bindings/vm/internal.h"

enum { START_OF_2000 = 946684800 };

static double game_time(lua_State *L) {
    const VmDef *def = &vm_of(L)->def;
    return def->game_time ? def->game_time(def->owner) : 0;
}

static int l_clock(lua_State *L) {
    lua_pushnumber(L, game_time(L));
    return 1;
}

static lua_Integer calendar_time(lua_State *L) {
    return START_OF_2000 + (lua_Integer)game_time(L);
}

/* A negative `fallback` means that the field is required. */
static int date_field(lua_State *L, const char *name, int fallback) {
    bool is_absent = lua_getfield(L, 1, name) == LUA_TNIL;
    int is_whole;
    lua_Integer value = lua_tointegerx(L, -1, &is_whole);
    lua_pop(L, 1);
    if (is_absent && fallback >= 0) return fallback;
    if (!is_whole || value < INT_MIN / 2 || value > INT_MAX / 2) {
        return luaL_error(L, "field '%s' of the date is missing or not a usable integer", name);
    }
    return (int)value;
}

static int l_time(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        lua_pushinteger(L, calendar_time(L));
        return 1;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    int year = date_field(L, "year", -1);
    int month = date_field(L, "month", -1);
    int64_t hours = calendar_days(year, month, date_field(L, "day", -1)) * 24;
    int64_t minutes = (hours + date_field(L, "hour", 12)) * 60;
    int64_t seconds = (minutes + date_field(L, "min", 0)) * 60;
    lua_pushinteger(L, seconds + date_field(L, "sec", 0));
    return 1;
}

static int l_date(lua_State *L) {
    lua_settop(L, 2);
    const char *format = luaL_optstring(L, 1, "%c");
    lua_pushfstring(L, "%s%s", format[0] == '!' ? "" : "!", format);
    lua_replace(L, 1);
    if (lua_isnil(L, 2)) {
        lua_pushinteger(L, calendar_time(L));
        lua_replace(L, 2);
    }
    return call_wrapped(L);
}

void os_library_open(lua_State *L) {
    static const char *const kept[] = {"date", "difftime", NULL};
    static const luaL_Reg functions[] = {{"clock", l_clock}, {"time", l_time}, {NULL, NULL}};
    keep_only(L, kept);
    luaL_setfuncs(L, functions, 0);
    wrap_function(L, "date", l_date);
}
