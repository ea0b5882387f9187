#include "media/preferences.h"

const char *const VOLUME_NAMES[VOLUME_COUNT + 1] = {"master", "sound", "music", NULL};

static void resolve_binding(Preferences *preferences, size_t index) {
    const ActionDef *action = &preferences->game->actions.items[index];
    Value chosen = value_field(preferences->rebound, action->name);
    preferences->bindings[index] =
        chosen.type == VALUE_LIST ? binding_of_value(chosen) : binding_of_action(action, NULL);
}

void preferences_follow_game(Preferences *preferences) {
    for (size_t i = 0; i < preferences->game->actions.count; i++)
        resolve_binding(preferences, i);
}

void preferences_load(Preferences *preferences, Value value) {
    for (Volume which = 0; which < VOLUME_COUNT; which++) {
        Value given = value_field(value, VOLUME_NAMES[which]);
        double volume = value_as_number(given);
        bool is_number = value_is_numeric(given);
        preferences->volumes[which] = is_number && volume >= 0 && volume <= 1 ? volume : 1;
    }
    preferences->fullscreen = value_equal(value_field(value, "fullscreen"), value_boolean(true));
    Value rebound = value_field(value, "controls");
    rebound = rebound.type == VALUE_TABLE ? value_retain(rebound) : value_table();
    value_release(preferences->rebound);
    preferences->rebound = rebound;
    preferences_follow_game(preferences);
}

Value preferences_save(const Preferences *preferences) {
    Value table = value_table();
    for (Volume which = 0; which < VOLUME_COUNT; which++)
        value_put(table, value_string(VOLUME_NAMES[which]),
                  value_number(preferences->volumes[which]));
    value_put(table, value_string("fullscreen"), value_boolean(preferences->fullscreen));
    value_put(table, value_string("controls"), value_retain(preferences->rebound));
    return table;
}

void preferences_rebind(Preferences *preferences, int action, const Binding *binding) {
    Value name = value_string(preferences->game->actions.items[action].name);
    Value old = preferences->rebound;
    preferences->rebound = value_table();
    for (size_t i = 0; i < value_count(old); i++)
        if (!value_equal(value_key(old, i), name))
            value_put(preferences->rebound, value_retain(value_key(old, i)),
                      value_retain(value_item(old, i)));
    if (binding) value_put(preferences->rebound, value_retain(name), binding_to_value(binding));
    value_release(old);
    value_release(name);
    resolve_binding(preferences, action);
}

void preferences_free(Preferences *preferences) {
    value_release(preferences->rebound);
}
