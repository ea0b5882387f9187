#include "bindings/api/media_support.h"

#include <string.h>

static const char *const DEVICES[] = {"key", "button", NULL};

static const Game *bound_game(lua_State *L) {
    return &bound_world(L)->content->game;
}

static double check_strength(lua_State *L, int index) {
    return (double)bound_world(L)->actions.now.player.strength[check_action(L, index)] /
           ACTION_FULL;
}

static int l_down(lua_State *L) {
    lua_pushboolean(L, action_down(&bound_world(L)->actions, check_action(L, 1)));
    return 1;
}

static int l_pressed(lua_State *L) {
    lua_pushboolean(L, action_pressed(&bound_world(L)->actions, check_action(L, 1)));
    return 1;
}

static int l_released(lua_State *L) {
    lua_pushboolean(L, action_released(&bound_world(L)->actions, check_action(L, 1)));
    return 1;
}

static int l_strength(lua_State *L) {
    lua_pushnumber(L, check_strength(L, 1));
    return 1;
}

static int l_axis(lua_State *L) {
    double negative = check_strength(L, 1);
    lua_pushnumber(L, check_strength(L, 2) - negative);
    return 1;
}

static int l_mouse(lua_State *L) {
    const InputFrame *frame = &bound_world(L)->actions.now;
    lua_pushinteger(L, frame->mouse_x);
    lua_pushinteger(L, frame->mouse_y);
    return 2;
}

static int l_focus_lost(lua_State *L) {
    lua_pushboolean(L, bound_world(L)->actions.now.focus_lost);
    return 1;
}

static int l_device(lua_State *L) {
    if (!bound_world(L)->drawing)
        return luaL_error(L, "input.device works only in draw and draw_ui");
    lua_pushstring(L, DEVICES[media_gamepad_was_last(bound_media(L))]);
    return 1;
}

/* ---- Remapping ---- */

static Control check_control(lua_State *L, int index) {
    const char *text = luaL_checkstring(L, index);
    Buffer *why = scratch_text(L);
    Control control = control_parse(text, why);
    if (!control) raise_buffer(L, why);
    return control;
}

static int l_actions(lua_State *L) {
    const Game *game = bound_game(L);
    lua_createtable(L, (int)game->actions.count, 0);
    for (size_t i = 0; i < game->actions.count; i++) {
        push_name(L, game->actions.items[i].name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_bindings(lua_State *L) {
    const Binding *binding = &media_choices(bound_media(L))->bindings[check_action(L, 1)];
    int device = lua_isnoneornil(L, 2) ? -1 : check_choice(L, 2, "device", DEVICES);
    lua_newtable(L);
    lua_Integer count = 0;
    for (size_t i = 0; i < binding->count; i++) {
        if (device >= 0 && control_is_gamepad(binding->controls[i]) != device) continue;
        Buffer *text = scratch_text(L);
        control_format(binding->controls[i], text);
        lua_pushstring(L, buffer_text(text));
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int l_control(lua_State *L) {
    const InputFrame *frame = &bound_world(L)->actions.now;
    if (frame->control[0])
        lua_pushlstring(L, frame->control, strnlen(frame->control, sizeof frame->control));
    else
        lua_pushnil(L);
    return 1;
}

static int l_label(lua_State *L) {
    Control control = check_control(L, 1);
    Buffer *text = scratch_text(L);
    control_label(control, bound_world(L)->actions.now.layout, text);
    lua_pushstring(L, buffer_text(text));
    return 1;
}

static Binding check_control_list(lua_State *L, int index) {
    Binding binding = {0};
    if (lua_rawlen(L, index) > MAX_BOUND_CONTROLS)
        luaL_error(L, "an action takes at most %d controls", MAX_BOUND_CONTROLS);
    for (lua_Integer i = 1; lua_rawgeti(L, index, i) != LUA_TNIL; i++) {
        binding_add(&binding, check_control(L, lua_gettop(L)));
        lua_pop(L, 1);
    }
    return binding;
}

static int l_rebind(lua_State *L) {
    check_not_drawing(L, "input.rebind");
    Preferences *preferences = media_choices(bound_media(L));
    int action = check_action(L, 1);
    Binding binding = {0};
    if (lua_istable(L, 2)) {
        binding = check_control_list(L, 2);
    } else {
        Control control = check_control(L, 2);
        const Binding *old = &preferences->bindings[action];
        binding_add(&binding, control);
        for (size_t i = 0; i < old->count; i++)
            if (control_is_gamepad(old->controls[i]) != control_is_gamepad(control))
                binding_add(&binding, old->controls[i]);
    }
    preferences_rebind(preferences, action, &binding);
    session_keep_preferences(bound_session(L));
    return 0;
}

static int l_reset(lua_State *L) {
    check_not_drawing(L, "input.reset");
    int only = lua_isnoneornil(L, 1) ? -1 : check_action(L, 1);
    for (int action = 0; action < (int)bound_game(L)->actions.count; action++)
        if (only < 0 || action == only)
            preferences_rebind(media_choices(bound_media(L)), action, NULL);
    session_keep_preferences(bound_session(L));
    return 0;
}

void open_input(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"down", l_down},
        {"pressed", l_pressed},
        {"released", l_released},
        {"strength", l_strength},
        {"axis", l_axis},
        {"mouse", l_mouse},
        {"device", l_device},
        {"actions", l_actions},
        {"bindings", l_bindings},
        {"control", l_control},
        {"label", l_label},
        {"rebind", l_rebind},
        {"reset", l_reset},
        {"focus_lost", l_focus_lost},
        {NULL, NULL},
    };
    push_api_table(L, "input", functions, NULL);
    vm_share(L, "input");
}
