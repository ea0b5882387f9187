/* The `settings` table. */
#include "bindings/api/api.h"
#include "timeline/settings.h"

#include <string.h>

static const char ENGINE_PREFIX[] = "troupe.";

static const char *check_key(lua_State *L) {
    size_t length;
    const char *key = luaL_checklstring(L, 1, &length);
    luaL_argcheck(L, strlen(key) == length, 1, "a setting's name cannot have a zero byte");
    luaL_argcheck(L, strncmp(key, ENGINE_PREFIX, sizeof ENGINE_PREFIX - 1) != 0, 1,
                  "names that start with 'troupe.' are the engine's");
    return key;
}

static int l_get(lua_State *L) {
    Value value = settings_get(bound_session(L)->settings, check_key(L));
    lua_settop(L, 2);
    if (value.type != VALUE_NIL) push_value(L, value);
    return 1;
}

static int l_set(lua_State *L) {
    check_not_drawing(L, "settings.set");
    const char *key = check_key(L);
    luaL_checkany(L, 2);
    Buffer *why = scratch_text(L);
    Value value;
    if (!to_value(L, 2, &value, why)) return luaL_argerror(L, 2, buffer_text(why));
    bool is_kept = settings_set(bound_session(L)->settings, key, value);
    value_release(value);
    if (is_kept) return 0;
    return luaL_error(L, "too many settings (the limits are %d of them and %d MiB in all)",
                      SETTINGS_MAX_COUNT, SETTINGS_MAX_SIZE >> 20);
}

void open_settings(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"get", l_get}, {"set", l_set}, {0}};
    push_api_table(L, "settings", FUNCTIONS, NULL);
    vm_share(L, "settings");
}
