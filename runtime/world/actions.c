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
