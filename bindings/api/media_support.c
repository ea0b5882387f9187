#include "bindings/api/media_support.h"

#include "bindings/vm/lua_private.h"

#include <string.h>

int next_option(lua_State *L, int index, const char *what, const char *const *keys,
                uint32_t *place) {
    if (*place) {
        lua_pop(L, 1);
    } else {
        if (is_left_out(L, index)) return -1;
        luaL_checktype(L, index, LUA_TTABLE);
    }
    TablePlaces places = table_places(table_at(L, index));
    while (*place < places.count && !place_is_filled(places, *place))
        ++*place;
    if (*place >= places.count) return -1;
    Raw name = place_key(places, *place);
    place_push_value(L, places, (*place)++);
    const char *key = raw_is_string(name) ? raw_text(name, NULL) : "";
    for (int i = 0; keys[i]; i++)
        if (*keys[i] == *key && strcmp(keys[i], key) == 0) return i;
    check_keys(L, index, what, keys);
    return luaL_error(L, "%s takes only named options", what);
}

double option_number(lua_State *L, const char *key, double min, double max) {
    if (lua_type(L, -1) != LUA_TNUMBER)
        luaL_error(L, "'%s' must be a number, not a %s", key, luaL_typename(L, -1));
    double number = lua_tonumber(L, -1);
    if (!(number >= min && number <= max))
        luaL_error(L, "'%s' must be from %f to %f, not %f", key, min, max, number);
    return number;
}
