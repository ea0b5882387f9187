#include "bindings/api/media_support.h"
#include "world/typed_text.h"

static const char *const DEVICES[] = {"key", "button", NULL};

static const Game *bound_game(lua_State *L) {
    return &bound_world(L)->content->game;
}

static Actions *bound_actions(lua_State *L) {
    return &bound_world(L)->actions;
}

/* A component made for two players works in a game for one, where the second does nothing. */
static int opt_player(lua_State *L, int index, int fallback) {
    return is_left_out(L, index) ? fallback : check_player(L, index, MAX_PLAYERS);
}

static double check_strength(lua_State *L, int index, int player) {
    return (double)action_strength(bound_actions(L), check_action(L, index), player) / ACTION_FULL;
}

static int push_test(lua_State *L, bool (*test)(const Actions *, int, int)) {
    int action = check_action(L, 1);
    lua_pushboolean(L, test(bound_actions(L), action, opt_player(L, 2, ANY_PLAYER)));
    return 1;
}

static int l_down(lua_State *L) {
    lua_pushboolean(L, check_strength(L, 1, opt_player(L, 2, ANY_PLAYER)) > 0);
    return 1;
}

static int l_pressed(lua_State *L) {
    return push_test(L, action_pressed);
}

static int l_released(lua_State *L) {
    return push_test(L, action_released);
}

static int l_repeated(lua_State *L) {
    return push_test(L, action_repeated);
}

static int l_strength(lua_State *L) {
    lua_pushnumber(L, check_strength(L, 1, opt_player(L, 2, ANY_PLAYER)));
    return 1;
}

static int l_axis(lua_State *L) {
    int player = opt_player(L, 3, ANY_PLAYER);
    double negative = check_strength(L, 1, player);
    lua_pushnumber(L, check_strength(L, 2, player) - negative);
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
    int player = opt_player(L, 1, ANY_PLAYER);
    lua_pushstring(L, DEVICES[media_gamepad_was_last(bound_media(L), player)]);
    return 1;
}

static int l_rumble(lua_State *L) {
    const double most_seconds = 60;
    check_not_drawing(L, "input.rumble");
    double strength = clamp(check_finite(L, 1), 0, 1);
    double seconds = clamp(check_finite(L, 2), 0, most_seconds);
    int player = opt_player(L, 3, ANY_PLAYER);
    if (!timeline_is_repeating(bound_session(L)->timeline))
        media_rumble(bound_media(L), player, strength, seconds);
    return 0;
}

static int l_cursor(lua_State *L) {
    static const char *const SHAPES[] = {"arrow", "hand", "text", "crosshair", "none", NULL};
    check_not_drawing(L, "input.cursor");
    bound_actions(L)->cursor = check_choice(L, 1, "cursor", SHAPES);
    return 0;
}

static int l_confine_cursor(lua_State *L) {
    check_not_drawing(L, "input.confine_cursor");
    luaL_checktype(L, 1, LUA_TBOOLEAN);
    bound_actions(L)->confines_cursor = lua_toboolean(L, 1);
    return 0;
}

/* ---- Players ---- */

static PlayerSet present_now(lua_State *L) {
    return players_present(bound_game(L), &bound_actions(L)->now);
}

static PlayerSet present_before(lua_State *L) {
    return players_present(bound_game(L), &bound_actions(L)->before);
}

static int l_players(lua_State *L) {
    PlayerSet present = present_now(L);
    lua_createtable(L, MAX_PLAYERS, 0);
    lua_Integer count = 0;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        if (!(present & player_bit(player))) continue;
        lua_pushinteger(L, player + 1);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int push_is_among(lua_State *L, PlayerSet players) {
    int player = opt_player(L, 1, ANY_PLAYER);
    lua_pushboolean(L, player == ANY_PLAYER ? players : players & player_bit(player));
    return 1;
}

static int l_joined(lua_State *L) {
    return push_is_among(L, present_now(L) & ~present_before(L));
}

static int l_left(lua_State *L) {
    return push_is_among(L, present_before(L) & ~present_now(L));
}

static int l_dismiss(lua_State *L) {
    check_not_drawing(L, "input.dismiss");
    bound_actions(L)->wishes.dismissed |= player_bit(check_player(L, 1, MAX_PLAYERS));
    return 0;
}

/* ---- Typing ---- */

static const InputFrame *listen_for_text(lua_State *L) {
    if (!bound_world(L)->drawing) bound_actions(L)->wishes.reads_text = true;
    return &bound_actions(L)->now;
}

static int l_start_text(lua_State *L) {
    check_not_drawing(L, "input.start_text");
    double x = opt_finite(L, 1, 0);
    double y = opt_finite(L, 2, 0);
    InputWishes *wishes = &bound_actions(L)->wishes;
    wishes->caret = (Box){x, y, x + opt_finite(L, 3, 0), y + opt_finite(L, 4, 0)};
    wishes->reads_text = wishes->has_field = true;
    return 0;
}

static int l_text(lua_State *L) {
    const InputFrame *frame = listen_for_text(L);
    lua_pushstring(L, typed_edit(frame) < 0 ? frame->text : "");
    return 1;
}

static int l_edit(lua_State *L) {
    int edit = typed_edit(listen_for_text(L));
    lua_pushstring(L, edit < 0 ? NULL : EDIT_NAMES[edit]);
    return 1;
}

static int l_composition(lua_State *L) {
    const InputFrame *frame = &bound_actions(L)->now;
    lua_pushstring(L, frame->composition);
    lua_pushinteger(L, frame->composition_caret);
    return 2;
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
    int action = check_action(L, 1);
    const Binding *binding = &media_choices(bound_media(L))->bindings[opt_player(L, 3, 0)][action];
    int device = is_left_out(L, 2) ? -1 : check_choice(L, 2, "device", DEVICES);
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
    lua_pushstring(L, frame->control[0] ? frame->control : NULL);
    if (!frame->control[0] || bound_game(L)->players == 1) return 1;
    lua_pushinteger(L, frame->control_player + 1);
    return 2;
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
    int player = opt_player(L, 3, 0);
    Binding binding = {0};
    if (lua_istable(L, 2)) {
        binding = check_control_list(L, 2);
    } else {
        Control control = check_control(L, 2);
        const Binding *old = &preferences->bindings[player][action];
        binding_add(&binding, control);
        for (size_t i = 0; i < old->count; i++)
            if (control_is_gamepad(old->controls[i]) != control_is_gamepad(control))
                binding_add(&binding, old->controls[i]);
    }
    preferences_rebind(preferences, action, player, &binding);
    session_keep_preferences(bound_session(L));
    return 0;
}

static int l_reset(lua_State *L) {
    check_not_drawing(L, "input.reset");
    int only = is_left_out(L, 1) ? -1 : check_action(L, 1);
    int whose = opt_player(L, 2, ANY_PLAYER);
    for (int action = 0; action < (int)bound_game(L)->actions.count; action++)
        for (int player = 0; player < MAX_PLAYERS; player++)
            if ((only < 0 || action == only) && (whose == ANY_PLAYER || player == whose))
                preferences_rebind(media_choices(bound_media(L)), action, player, NULL);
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
        {"repeated", l_repeated},
        {"rumble", l_rumble},
        {"cursor", l_cursor},
        {"confine_cursor", l_confine_cursor},
        {"players", l_players},
        {"joined", l_joined},
        {"left", l_left},
        {"dismiss", l_dismiss},
        {"start_text", l_start_text},
        {"text", l_text},
        {"edit", l_edit},
        {"composition", l_composition},
        {NULL, NULL},
    };
    push_api_table(L, "input", functions, NULL);
    vm_share(L, "input");
}
