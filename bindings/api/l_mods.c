/* The `mods` table: the game's mods, the player's choice among them, and their settings. */
#include "base/suggestion.h"
#include "bindings/script/loader.h"
#include "session/mod_choices.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

static void set_number(lua_State *L, const char *key, const Property *property, double number) {
    if (fabs(number) == DBL_MAX) return;
    lua_Integer whole;
    if (property->type == PROPERTY_INTEGER && lua_numbertointeger(floor(number), &whole))
        lua_pushinteger(L, whole);
    else
        lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static void append_top(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void push_setting_value(lua_State *L, const Mod *mod, const ModSetting *setting) {
    Value value = session_mod_setting(bound_session(L), mod, setting);
    vm_lift_cap(vm_of(L));
    push_value(L, value);
    vm_restore_cap(vm_of(L));
    value_release(value);
}

static void push_setting(lua_State *L, const Mod *mod, const ModSetting *setting) {
    const Property *property = &setting->property;
    lua_newtable(L);
    set_text(L, "name", property->name);
    set_text(L, "type", property_type_name(property->type));
    set_text(L, "title", setting->title);
    set_text(L, "description", setting->description);
    push_setting_value(L, mod, setting);
    lua_setfield(L, -2, "value");
    push_value(L, property->initial);
    lua_setfield(L, -2, "default");
    if (value_is_numeric(property->initial)) {
        set_number(L, "min", property, property->min);
        set_number(L, "max", property, property->max);
        set_number(L, "step", property, setting->step);
    }
    if (property->type != PROPERTY_ENUM) return;
    lua_newtable(L);
    for (const char *const *choice = property->choices; *choice; choice++) {
        lua_pushstring(L, *choice);
        append_top(L);
    }
    lua_setfield(L, -2, "choices");
}

static bool is_in_mod(const Mod *mod, Name label) {
    size_t length = strlen(mod->manifest.id);
    return label && strncmp(label, mod->manifest.id, length) == 0 && label[length] == ':';
}

static void push_messages(lua_State *L, const Mod *mod) {
    lua_newtable(L);
    array_each (diagnostic, &bound_session(L)->diagnostics.current) {
        if (!is_in_mod(mod, diagnostic->source.file)) continue;
        lua_newtable(L);
        set_text(L, "severity", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
        set_text(L, "text", diagnostic->message);
        set_text(L, "file", diagnostic->source.file);
        lua_pushinteger(L, diagnostic->source.line);
        lua_setfield(L, -2, "line");
        append_top(L);
    }
}

static void set_lists(lua_State *L, const Mod *mod) {
    lua_newtable(L);
    array_each (setting, &mod->manifest.settings) {
        push_setting(L, mod, setting);
        append_top(L);
    }
    lua_setfield(L, -2, "settings");
    lua_newtable(L);
    array_each (action, &mod->manifest.additions.actions) {
        lua_pushstring(L, action->name);
        append_top(L);
    }
    lua_setfield(L, -2, "actions");
    push_messages(L, mod);
    lua_setfield(L, -2, "messages");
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
    set_lists(L, mod);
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

/* mods.rejected() -> string[] */
static int l_mods_rejected(lua_State *L) {
    lua_newtable(L);
    Name path;
    for (size_t i = 0; (path = mods_rejected(bound_mods(L), i)); i++) {
        lua_pushstring(L, path);
        append_top(L);
    }
    return 1;
}

/* mods.rescan() */
static int l_mods_rescan(lua_State *L) {
    check_not_drawing(L, "mods.rescan");
    bound_session(L)->rescan_wanted = true;
    return 0;
}

/* mods.loaded(id) -> boolean */
static int l_mods_loaded(lua_State *L) {
    const Mod *mod = mods_find(bound_mods(L), luaL_checkstring(L, 1));
    lua_pushboolean(L, mod && mod->loaded);
    return 1;
}

static const Mod *check_mod(lua_State *L, int index) {
    const char *id = luaL_checkstring(L, index);
    const Mod *mod = mods_find(bound_mods(L), id);
    if (mod) return mod;
    Suggestion suggestion = {.wrong = id};
    for (size_t i = 0; i < mods_count(bound_mods(L)); i++)
        suggestion_offer(&suggestion, mods_at(bound_mods(L), i)->manifest.id);
    luaL_error(L, "unknown mod '%s'%s", id, suggestion_text(&suggestion));
    __builtin_unreachable();
}

static const Mod *callers_mod(lua_State *L) {
    const File *file = files_find_label(bound_session(L)->content->files, caller_source(L).file);
    bool is_mods = file && file->package->layer >= LAYER_FIRST_MOD;
    const Mod *mod = is_mods ? mods_find(bound_mods(L), file->package->id) : NULL;
    if (mod) return mod;
    luaL_error(L, "outside a mod's scripts, name the mod too: mods.setting(name, id)");
    __builtin_unreachable();
}

static const ModSetting *check_setting(lua_State *L, int index, const Mod *mod) {
    const char *name = luaL_checkstring(L, index);
    const ModSetting *setting = manifest_setting(&mod->manifest, name);
    if (setting) return setting;
    Suggestion suggestion = {.wrong = name};
    array_each (other, &mod->manifest.settings)
        suggestion_offer(&suggestion, other->property.name);
    luaL_error(L, "the mod '%s' has no setting '%s'%s", mod->manifest.id, name,
               suggestion_text(&suggestion));
    __builtin_unreachable();
}

/* mods.set_enabled(id, enabled) */
static int l_mods_set_enabled(lua_State *L) {
    check_not_drawing(L, "mods.set_enabled");
    luaL_checktype(L, 2, LUA_TBOOLEAN);
    session_choose_mod(bound_session(L), check_mod(L, 1), lua_toboolean(L, 2));
    return 0;
}

/* mods.setting(name, id?) -> any */
static int l_mods_setting(lua_State *L) {
    const Mod *mod = is_left_out(L, 2) ? callers_mod(L) : check_mod(L, 2);
    push_setting_value(L, mod, check_setting(L, 1, mod));
    if (host_of(L)->loading) loader_note_read(host_of(L), files_find_in(mod->package, "mod.xml"));
    return 1;
}

/* mods.set_setting(name, id, value) */
static int l_mods_set_setting(lua_State *L) {
    check_not_drawing(L, "mods.set_setting");
    const Mod *mod = check_mod(L, 2);
    const ModSetting *setting = check_setting(L, 1, mod);
    Value value = is_left_out(L, 3) ? NIL_VALUE : check_property(L, 3, &setting->property);
    bool is_kept = session_set_mod_setting(bound_session(L), mod, setting, value);
    value_release(value);
    return is_kept ? 0 : luaL_error(L, "there is no room for more settings");
}

void open_mods(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"list", l_mods_list},
                                         {"rejected", l_mods_rejected},
                                         {"rescan", l_mods_rescan},
                                         {"loaded", l_mods_loaded},
                                         {"set_enabled", l_mods_set_enabled},
                                         {"setting", l_mods_setting},
                                         {"set_setting", l_mods_set_setting},
                                         {NULL, NULL}};
    push_api_table(L, "mods", FUNCTIONS, NULL);
    vm_share(L, "mods");
}
