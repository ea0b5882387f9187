#include "timeline/input_log.h"

#include <string.h>

/* A change is a list of these, each with its values. */
enum { CHANGE_END, CHANGE_MOUSE, CHANGE_CONTROL, CHANGE_FIRST_ACTION };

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
    for (size_t i = 0; i < MAX_ACTIONS; i++) {
        if (from->strength[i] == to->strength[i]) continue;
        buffer_put_unsigned(out, CHANGE_FIRST_ACTION + i);
        buffer_append(out, &to->strength[i], 1);
    }
    buffer_put_unsigned(out, CHANGE_END);
}

static void read_control(Reader *in, InputFrame *frame) {
    Reader text = reader_bytes(in);
    memset(frame->control, 0, sizeof frame->control);
    if (reader_left(&text) >= sizeof frame->control) in->failed = true;
    if (!in->failed && reader_left(&text)) memcpy(frame->control, text.next, reader_left(&text));
}

void input_log_read_change(Reader *in, const ActionMap *map, InputFrame *frame) {
    for (uint64_t change; (change = reader_unsigned(in)) != CHANGE_END;) {
        if (change == CHANGE_MOUSE) {
            frame->mouse_x = (int16_t)(frame->mouse_x + (int16_t)reader_signed(in));
            frame->mouse_y = (int16_t)(frame->mouse_y + (int16_t)reader_signed(in));
        } else if (change == CHANGE_CONTROL) {
            read_control(in, frame);
        } else if (change - CHANGE_FIRST_ACTION < MAX_ACTIONS) {
            const char *strength = reader_take(in, 1);
            int action = map->today[change - CHANGE_FIRST_ACTION];
            if (strength && action >= 0) frame->strength[action] = (uint8_t)*strength;
        } else {
            in->failed = true;
        }
    }
}
