#include "media/preferences.h"

/* Values are shared, so this makes a new table. It takes the item; nil removes the field. */
static void replace_field(Value *table, const char *key, Value item) {
    Value old = *table;
    Value name = value_string(key);
    *table = value_table();
    for (size_t i = 0; i < value_count(old); i++)
        if (!value_equal(value_key(old, i), name))
            value_put(*table, value_retain(value_key(old, i)), value_retain(value_item(old, i)));
    if (item.type != VALUE_NIL) value_put(*table, value_retain(name), item);
    value_release(old);
    value_release(name);
}

static void take_table(Value *table, Value given) {
    given = given.type == VALUE_TABLE ? value_retain(given) : value_table();
    value_release(*table);
    *table = given;
}

/* "jump" for the first player, and "jump 2" for the second. The caller frees it. */
static Buffer rebound_key(const ActionDef *action, int player) {
    Buffer key = {0};
    buffer_append_text(&key, action->name);
    if (player > 0) buffer_printf(&key, " %d", player + 1);
    return key;
}

/* Until they choose their own, the other players have the first one's buttons. */
static void resolve_binding(Preferences *preferences, size_t index) {
    const ActionDef *action = &preferences->game->actions.items[index];
    const Binding *first = &preferences->bindings[0][index];
    for (int player = 0; player < MAX_PLAYERS; player++) {
        Buffer key = rebound_key(action, player);
        Value chosen = value_field(preferences->rebound, key.bytes);
        buffer_free(&key);
        bool is_chosen = chosen.type == VALUE_LIST;
        Binding *binding = &preferences->bindings[player][index];
        *binding = is_chosen ? binding_of_value(chosen) : binding_of_action(action, player, NULL);
        for (size_t i = 0; !is_chosen && player > 0 && i < first->count; i++)
            if (control_is_gamepad(first->controls[i])) binding_add(binding, first->controls[i]);
    }
}

void preferences_follow_game(Preferences *preferences) {
    for (size_t i = 0; i < preferences->game->actions.count; i++)
        resolve_binding(preferences, i);
}

void preferences_load(Preferences *preferences, Value value) {
    /* Settings of format 1 have these beside the rest. */
    static const char *const OLD_VOLUMES[] = {"master", "sound", "music"};
    take_table(&preferences->volumes, value_field(value, "volumes"));
    for (size_t i = 0; i < COUNT_OF(OLD_VOLUMES); i++) {
        Value volume = value_field(value, OLD_VOLUMES[i]);
        if (value_is_numeric(volume)) replace_field(&preferences->volumes, OLD_VOLUMES[i], volume);
    }
    preferences->fullscreen = value_equal(value_field(value, "fullscreen"), value_boolean(true));
    take_table(&preferences->rebound, value_field(value, "controls"));
    preferences_follow_game(preferences);
}

Value preferences_save(const Preferences *preferences) {
    Value table = value_table();
    value_put(table, value_string("volumes"), value_retain(preferences->volumes));
    value_put(table, value_string("fullscreen"), value_boolean(preferences->fullscreen));
    value_put(table, value_string("controls"), value_retain(preferences->rebound));
    return table;
}

void preferences_rebind(Preferences *preferences, int action, int player, const Binding *binding) {
    Buffer key = rebound_key(&preferences->game->actions.items[action], player);
    replace_field(&preferences->rebound, key.bytes,
                  binding ? binding_to_value(binding) : NIL_VALUE);
    buffer_free(&key);
    resolve_binding(preferences, action);
}

double preferences_volume(const Preferences *preferences, const char *bus) {
    Value given = value_field(preferences->volumes, bus);
    double volume = value_as_number(given);
    return value_is_numeric(given) && volume >= 0 && volume <= 1 ? volume : 1;
}

void preferences_set_volume(Preferences *preferences, const char *bus, double volume) {
    replace_field(&preferences->volumes, bus, value_number(volume));
}

void preferences_free(Preferences *preferences) {
    value_release(preferences->volumes);
    value_release(preferences->rebound);
}
