#include "world/actions.h"

#include "base/suggestion.h"

#include <string.h>

/* In ticks. */
enum { REPEAT_DELAY = 20, REPEAT_INTERVAL = 5 };

_Static_assert(sizeof(InputFrame) == offsetof(InputFrame, composition_caret) + 1, "no padding");

static bool pressed_by(const Actions *actions, int action, int player) {
    const PlayerInput *now = &actions->now.players[player];
    return now->strength[action] && (!actions->before.players[player].strength[action] ||
                                     now->went_down & action_bit(action));
}

static bool released_by(const Actions *actions, int action, int player) {
    const PlayerInput *now = &actions->now.players[player];
    return actions->before.players[player].strength[action] &&
           (!now->strength[action] || now->went_down & action_bit(action));
}

static bool repeated_by(const Actions *actions, int action, int player) {
    return pressed_by(actions, action, player) ||
           actions->held_ticks[player][action] == REPEAT_DELAY;
}

void actions_advance(Actions *actions, const Game *game, const InputFrame *input) {
    actions->before = actions->now;
    actions->now = *input;
    actions->wishes = (InputWishes){0};
    for (int player = 0; player < game->players; player++) {
        for (int action = 0; action < (int)game->actions.count; action++) {
            uint8_t *ticks = &actions->held_ticks[player][action];
            if (!input->players[player].strength[action] || pressed_by(actions, action, player))
                *ticks = 0;
            else if (++*ticks >= REPEAT_DELAY + REPEAT_INTERVAL)
                *ticks = REPEAT_DELAY;
        }
    }
}

static bool holds_for(bool (*test)(const Actions *, int, int), const Actions *actions, int action,
                      int player) {
    if (player != ANY_PLAYER) return test(actions, action, player);
    for (int each = 0; each < MAX_PLAYERS; each++)
        if (test(actions, action, each)) return true;
    return false;
}

bool action_pressed(const Actions *actions, int action, int player) {
    return holds_for(pressed_by, actions, action, player);
}

bool action_released(const Actions *actions, int action, int player) {
    return holds_for(released_by, actions, action, player);
}

bool action_repeated(const Actions *actions, int action, int player) {
    return holds_for(repeated_by, actions, action, player);
}

uint8_t action_strength(const Actions *actions, int action, int player) {
    if (player != ANY_PLAYER) return actions->now.players[player].strength[action];
    uint8_t strongest = 0;
    for (int each = 0; each < MAX_PLAYERS; each++) {
        uint8_t strength = actions->now.players[each].strength[action];
        if (strength > strongest) strongest = strength;
    }
    return strongest;
}

int action_find(const Game *game, const char *name) {
    for (size_t i = 0; i < game->actions.count; i++)
        if (strcmp(game->actions.items[i].name, name) == 0) return (int)i;
    return -1;
}

void action_explain_unknown(const Game *game, const char *name, Buffer *why) {
    Suggestion suggestion = {.wrong = name};
    array_each (action, &game->actions)
        suggestion_offer(&suggestion, action->name);
    buffer_printf(why, "unknown action '%s'%s", name, suggestion_text(&suggestion));
}

void latch_set(ActionLatch *latch, uint8_t strength) {
    /* A stick that trembles at the edge of its dead zone is not being pressed again and again. */
    bool is_tremble = strength < ACTION_FULL && (latch->presses || latch->was_down);
    if (strength && !latch->held && !is_tremble && latch->presses < MAX_WAITING_PRESSES)
        latch->presses++;
    if (latch->presses && strength > latch->peak) latch->peak = strength;
    latch->held = strength;
}

void latch_take(ActionLatch *latch, PlayerInput *input, int action) {
    uint8_t strength = latch->presses ? latch->peak : latch->held;
    if (strength > input->strength[action]) input->strength[action] = strength;
    latch->was_down = strength > 0;
    if (!latch->presses) return;
    input->went_down |= action_bit(action);
    if (--latch->presses == 0) latch->peak = 0;
}
