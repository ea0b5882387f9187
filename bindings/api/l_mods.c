/* The `mods` table: the game's mods, and the player's choice among them. */
#include "base/suggestion.h"
#include "bindings/api/api.h"
#include "timeline/mod_choices.h"

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

static void push_mod(lua_State *L, const Mod *mod) {
    lua_newtable(L);
    set_text(L, "id", mod->manifest.id);
    set_text(L, "version", mod->manifest.version);
    set_text(L, "title", mod->manifest.title);
    set_text(L, "author", mod->manifest.author);
    set_text(L, "description", mod->manifest.description);
    set_text(L, "problem", mod->problem);
    set_flag(L, "enabled", session_wants_mod(bound_session(L), mod));
    set_flag(L, "loaded", mod->loaded);
    set_flag(L, "forced", mod->forced);
}

static const Mods *bound_mods(lua_State *L) {
    return bound_session(L)->content->mods;
}

/* mods.list() -> ModInfo[] */
static int l_mods_list(lua_State *L) {
    lua_newtable(L);
    for (size_t i = 0; i < mods_count(bound_mods(L)); i++) {
        push_mod(L, mods_at(bound_mods(L), i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* mods.loaded(id) -> boolean */
static int l_mods_loaded(lua_State *L) {
    const Mod *mod = mods_find(bound_mods(L), luaL_checkstring(L, 1));
    lua_pushboolean(L, mod && mod->loaded);
    return 1;
}

/* mods.set_enabled(id, enabled) */
static int l_mods_set_enabled(lua_State *L) {
    check_not_drawing(L, "mods.set_enabled");
    const char *id = luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TBOOLEAN);
    const Mod *mod = mods_find(bound_mods(L), id);
    if (mod) {
        session_choose_mod(bound_session(L), mod, lua_toboolean(L, 2));
        return 0;
    }
    Suggestion suggestion = {.wrong = id};
    for (size_t i = 0; i < mods_count(bound_mods(L)); i++)
        suggestion_offer(&suggestion, mods_at(bound_mods(L), i)->manifest.id);
    return luaL_error(L, "unknown mod '%s'%s", id, suggestion_text(&suggestion));
}

void open_mods(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"list", l_mods_list},
                                         {"loaded", l_mods_loaded},
                                         {"set_enabled", l_mods_set_enabled},
                                         {NULL, NULL}};
    push_api_table(L, "mods", FUNCTIONS, NULL);
    vm_share(L, "mods");
}
