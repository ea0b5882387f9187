#include "timeline/input_log.h"

#include <string.h>

/* A change is a list of these, each with its values. New kinds go at the end, so that old logs read
 * as they did. */
enum {
    CHANGE_END,
    CHANGE_MOUSE,
    CHANGE_CONTROL,
    CHANGE_FIRST_ACTION,
    CHANGE_WENT_DOWN = CHANGE_FIRST_ACTION + MAX_ACTIONS,
    CHANGE_FOCUS_LOST,
    CHANGE_LAYOUT,
};
_Static_assert(CHANGE_WENT_DOWN == 67, "saves and recordings hold these numbers");

void input_log_put_actions(Buffer *out, const Game *game) {
    buffer_put_unsigned(out, game->actions.count);
    array_each (action, &game->actions)
        buffer_put_name(out, action->name);
}

ActionMap input_log_read_actions(Reader *in, Names *names, const Game *game) {
    ActionMap map;
    size_t count = reader_count(in);
    if (count > MAX_ACTIONS) in->failed = true;
    for (size_t i = 0; i < MAX_ACTIONS; i++) {
        Name name = i < count ? reader_name(in, names) : NULL;
        map.today[i] = name ? action_find(game, name) : -1;
    }
    return map;
}

static void put_player_change(Buffer *out, const PlayerInput *from, const PlayerInput *to) {
    for (size_t i = 0; i < MAX_ACTIONS; i++) {
        if (from->strength[i] != to->strength[i]) {
            buffer_put_unsigned(out, CHANGE_FIRST_ACTION + i);
            buffer_append(out, &to->strength[i], 1);
        }
        if (from->went_down[i] != to->went_down[i]) {
            buffer_put_unsigned(out, CHANGE_WENT_DOWN);
            buffer_put_unsigned(out, i);
        }
    }
}

static void put_layout_change(Buffer *out, const InputFrame *from, const InputFrame *to) {
    for (size_t key = 0; key < LAYOUT_KEYS; key++) {
        if (from->layout[key] == to->layout[key]) continue;
        buffer_put_unsigned(out, CHANGE_LAYOUT);
        buffer_put_unsigned(out, key);
        buffer_put_unsigned(out, to->layout[key]);
    }
}

void input_log_put_change(Buffer *out, const InputFrame *from, const InputFrame *to) {
    if (from->mouse_x != to->mouse_x || from->mouse_y != to->mouse_y) {
        buffer_put_unsigned(out, CHANGE_MOUSE);
        buffer_put_signed(out, to->mouse_x - from->mouse_x);
        buffer_put_signed(out, to->mouse_y - from->mouse_y);
    }
    if (strncmp(from->control, to->control, sizeof to->control) != 0) {
        buffer_put_unsigned(out, CHANGE_CONTROL);
        buffer_put_bytes(out, to->control, strnlen(to->control, sizeof to->control - 1));
    }
    if (from->focus_lost != to->focus_lost) buffer_put_unsigned(out, CHANGE_FOCUS_LOST);
    put_player_change(out, &from->player, &to->player);
    put_layout_change(out, from, to);
    buffer_put_unsigned(out, CHANGE_END);
}

static size_t read_index(Reader *in, size_t count) {
    uint64_t index = reader_unsigned(in);
    if (index >= count) in->failed = true;
    return in->failed ? 0 : (size_t)index;
}

static void read_control(Reader *in, InputFrame *frame) {
    Reader text = reader_bytes(in);
    memset(frame->control, 0, sizeof frame->control);
    if (reader_left(&text) >= sizeof frame->control) in->failed = true;
    if (!in->failed && reader_left(&text)) memcpy(frame->control, text.next, reader_left(&text));
}

void input_log_read_change(Reader *in, const ActionMap *map, InputFrame *frame) {
    PlayerInput *player = &frame->player;
    for (uint64_t change; (change = reader_unsigned(in)) != CHANGE_END;) {
        if (change == CHANGE_MOUSE) {
            frame->mouse_x = (int16_t)(frame->mouse_x + (int16_t)reader_signed(in));
            frame->mouse_y = (int16_t)(frame->mouse_y + (int16_t)reader_signed(in));
        } else if (change == CHANGE_CONTROL) {
            read_control(in, frame);
        } else if (change - CHANGE_FIRST_ACTION < MAX_ACTIONS) {
            const char *strength = reader_take(in, 1);
            int action = map->today[change - CHANGE_FIRST_ACTION];
            if (strength && action >= 0) player->strength[action] = (uint8_t)*strength;
        } else if (change == CHANGE_WENT_DOWN) {
            int action = map->today[read_index(in, MAX_ACTIONS)];
            if (action >= 0) player->went_down[action] = !player->went_down[action];
        } else if (change == CHANGE_FOCUS_LOST) {
            frame->focus_lost = !frame->focus_lost;
        } else if (change == CHANGE_LAYOUT) {
            size_t key = read_index(in, LAYOUT_KEYS);
            frame->layout[key] = (uint16_t)read_index(in, UINT16_MAX);
        } else {
            in->failed = true;
        }
    }
}
