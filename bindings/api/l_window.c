#include "bindings/api/media_support.h"

static int l_size(lua_State *L) {
    const Game *game = &bound_world(L)->content->game;
    lua_pushinteger(L, game->width);
    lua_pushinteger(L, game->height);
    return 2;
}

static int l_fullscreen(lua_State *L) {
    lua_pushboolean(L, media_choices(bound_media(L))->fullscreen);
    return 1;
}

static int l_set_fullscreen(lua_State *L) {
    check_not_drawing(L, "window.set_fullscreen");
    luaL_checktype(L, 1, LUA_TBOOLEAN);
    media_choices(bound_media(L))->fullscreen = lua_toboolean(L, 1);
    session_keep_preferences(bound_session(L));
    return 0;
}

void open_window(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"size", l_size},
        {"fullscreen", l_fullscreen},
        {"set_fullscreen", l_set_fullscreen},
        {NULL, NULL},
    };
    push_api_table(L, "window", functions, NULL);
    vm_share(L, "window");
}
