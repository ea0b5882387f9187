#include "world/actions.h"

#include "base/suggestion.h"

#include <string.h>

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
    input->went_down[action] = true;
    if (--latch->presses == 0) latch->peak = 0;
}
