/* The methods of `t` that play the game. */
#include "bindings/api/arguments.h"
#include "bindings/testing/tester.h"
#include "world/typed_text.h"

#include <math.h>
#include <string.h>

static int check_game_player(lua_State *L, int index) {
    return check_player(L, index, bound_world(L)->content->game.players);
}

static PlayerInput *join(lua_State *L, Tester *tester, int index) {
    int player = lua_isnoneornil(L, index) ? 0 : check_game_player(L, index);
    bound_world(L)->actions.wishes.dismissed &= ~player_bit(player);
    tester->input.joined |= player_bit(player) & ~player_bit(0);
    return &tester->input.players[player];
}

void tester_dismiss(Tester *tester, PlayerSet players) {
    players &= tester->input.joined;
    tester->input.joined &= ~players;
    for (int player = 0; player < MAX_PLAYERS; player++)
        if (players & player_bit(player)) tester->input.players[player] = (PlayerInput){0};
}

static int l_join(lua_State *L) {
    Tester *tester = check_tester(L);
    luaL_checkinteger(L, 2);
    join(L, tester, 2);
    return 0;
}

static int l_leave(lua_State *L) {
    Tester *tester = check_tester(L);
    tester_dismiss(tester, player_bit(check_game_player(L, 2)));
    return 0;
}

static int l_hold(lua_State *L) {
    Tester *tester = check_tester(L);
    int action = check_action(L, 2);
    double strength = lua_isnoneornil(L, 3) ? 1 : check_range(L, 3, 0, 1);
    join(L, tester, 4)->strength[action] = (uint8_t)round(ACTION_FULL * strength);
    return 0;
}

static int l_release(lua_State *L) {
    Tester *tester = check_tester(L);
    int only = lua_isnoneornil(L, 2) ? -1 : check_action(L, 2);
    int whose = lua_isnoneornil(L, 3) ? ANY_PLAYER : check_game_player(L, 3);
    for (int player = 0; player < MAX_PLAYERS; player++)
        for (int action = 0; action < MAX_ACTIONS; action++)
            if ((only < 0 || action == only) && (whose == ANY_PLAYER || player == whose))
                tester->input.players[player].strength[action] = 0;
    return 0;
}

static int l_press(lua_State *L) {
    Tester *tester = check_driver(L);
    int action = check_action(L, 2);
    PlayerInput *player = join(L, tester, 3);
    player->strength[action] = ACTION_FULL;
    player->went_down = action_bit(action);
    tester_run_ticks(L, tester, 1);
    player->strength[action] = 0;
    player->went_down = 0;
    return 0;
}

static int l_lose_focus(lua_State *L) {
    Tester *tester = check_driver(L);
    tester->input.focus_lost = true;
    tester_run_ticks(L, tester, 1);
    tester->input.focus_lost = false;
    return 0;
}

static int l_key(lua_State *L) {
    Tester *tester = check_driver(L);
    Buffer *why = scratch_text(L);
    Control control = control_parse(luaL_checkstring(L, 2), why);
    if (!control) return raise_buffer(L, why);
    Buffer *text = scratch_text(L);
    control_format(control, text);
    snprintf(tester->input.control, sizeof tester->input.control, "%s", buffer_text(text));
    tester_run_ticks(L, tester, 1);
    memset(tester->input.control, 0, sizeof tester->input.control);
    return 0;
}

static int l_mouse(lua_State *L) {
    Tester *tester = check_tester(L);
    tester->input.mouse_x = (int16_t)check_range(L, 2, INT16_MIN, INT16_MAX);
    tester->input.mouse_y = (int16_t)check_range(L, 3, INT16_MIN, INT16_MAX);
    return 0;
}

static int deliver_typed(lua_State *L, Tester *tester) {
    typed_set_composition(&tester->input, "", 0);
    while (tester->typed.size) {
        typed_take(&tester->typed, &tester->input);
        tester_run_ticks(L, tester, 1);
    }
    memset(tester->input.text, 0, sizeof tester->input.text);
    return 0;
}

static int l_type(lua_State *L) {
    Tester *tester = check_driver(L);
    typed_add_text(&tester->typed, luaL_checkstring(L, 2));
    return deliver_typed(L, tester);
}

static int l_edit(lua_State *L) {
    Tester *tester = check_driver(L);
    typed_add_edit(&tester->typed, check_choice(L, 2, "editing key", EDIT_NAMES));
    return deliver_typed(L, tester);
}

static int l_compose(lua_State *L) {
    Tester *tester = check_tester(L);
    typed_set_composition(&tester->input, luaL_checkstring(L, 2), -1);
    return 0;
}

const luaL_Reg TESTER_INPUT_METHODS[] = {
    {"hold", l_hold},   {"press", l_press},     {"release", l_release},       {"key", l_key},
    {"mouse", l_mouse}, {"join", l_join},       {"leave", l_leave},           {"type", l_type},
    {"edit", l_edit},   {"compose", l_compose}, {"lose_focus", l_lose_focus}, {0},
};
