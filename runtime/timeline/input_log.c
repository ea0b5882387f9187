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
    CHANGE_PLAYER, /* whose the actions after it are; the first player's until then */
    CHANGE_JOINED,
    CHANGE_CONTROL_PLAYER,
    CHANGE_TEXT,
    CHANGE_COMPOSITION,
    /* Only in saves. */
    CHANGE_HELD_TICKS,
    CHANGE_CURSOR,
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
        if ((from->went_down ^ to->went_down) & action_bit(i)) {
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

static void put_number(Buffer *out, int change, uint64_t number) {
    buffer_put_unsigned(out, change);
    buffer_put_unsigned(out, number);
}

static void put_text(Buffer *out, int change, const char *text) {
    buffer_put_unsigned(out, change);
    buffer_put_bytes(out, text, strlen(text));
}

static void put_text_changes(Buffer *out, const InputFrame *from, const InputFrame *to) {
    if (strcmp(from->control, to->control) != 0) put_text(out, CHANGE_CONTROL, to->control);
    if (strcmp(from->text, to->text) != 0) put_text(out, CHANGE_TEXT, to->text);
    if (strcmp(from->composition, to->composition) != 0 ||
        from->composition_caret != to->composition_caret) {
        put_text(out, CHANGE_COMPOSITION, to->composition);
        buffer_put_unsigned(out, to->composition_caret);
    }
}

void input_log_put_change(Buffer *out, const InputFrame *from, const InputFrame *to) {
    if (from->mouse_x != to->mouse_x || from->mouse_y != to->mouse_y) {
        buffer_put_unsigned(out, CHANGE_MOUSE);
        buffer_put_signed(out, to->mouse_x - from->mouse_x);
        buffer_put_signed(out, to->mouse_y - from->mouse_y);
    }
    put_text_changes(out, from, to);
    if (from->control_player != to->control_player)
        put_number(out, CHANGE_CONTROL_PLAYER, to->control_player);
    if (from->focus_lost != to->focus_lost) buffer_put_unsigned(out, CHANGE_FOCUS_LOST);
    if (from->joined != to->joined) put_number(out, CHANGE_JOINED, to->joined);
    for (size_t i = 0; i < MAX_PLAYERS; i++) {
        if (memcmp(&from->players[i], &to->players[i], sizeof(PlayerInput)) == 0) continue;
        if (i > 0) put_number(out, CHANGE_PLAYER, i);
        put_player_change(out, &from->players[i], &to->players[i]);
    }
    put_layout_change(out, from, to);
    buffer_put_unsigned(out, CHANGE_END);
}

void input_log_put_state(Buffer *out, const Actions *actions) {
    for (size_t player = 0; player < MAX_PLAYERS; player++) {
        for (size_t action = 0; action < MAX_ACTIONS; action++) {
            if (!actions->held_ticks[player][action]) continue;
            put_number(out, CHANGE_HELD_TICKS, player);
            buffer_put_unsigned(out, action);
            buffer_put_unsigned(out, actions->held_ticks[player][action]);
        }
    }
    if (actions->cursor != CURSOR_ARROW || actions->confines_cursor) {
        put_number(out, CHANGE_CURSOR, actions->cursor);
        buffer_put_unsigned(out, actions->confines_cursor);
    }
    input_log_put_change(out, &(InputFrame){0}, &actions->now);
}

static size_t read_index(Reader *in, size_t count) {
    uint64_t index = reader_unsigned(in);
    if (index >= count) in->failed = true;
    return in->failed ? 0 : (size_t)index;
}

static void read_text(Reader *in, char *text, size_t size) {
    Reader given = reader_bytes(in);
    memset(text, 0, size);
    if (reader_left(&given) >= size) in->failed = true;
    if (!in->failed && reader_left(&given)) strncpy(text, given.next, reader_left(&given));
}

static void read_frame_change(Reader *in, uint64_t change, InputFrame *frame) {
    switch (change) {
    case CHANGE_MOUSE:
        frame->mouse_x = (int16_t)(frame->mouse_x + (int16_t)reader_signed(in));
        frame->mouse_y = (int16_t)(frame->mouse_y + (int16_t)reader_signed(in));
        break;
    case CHANGE_CONTROL: read_text(in, frame->control, sizeof frame->control); break;
    case CHANGE_CONTROL_PLAYER: frame->control_player = (uint8_t)read_index(in, MAX_PLAYERS); break;
    case CHANGE_FOCUS_LOST: frame->focus_lost = !frame->focus_lost; break;
    case CHANGE_JOINED: frame->joined = (PlayerSet)read_index(in, 1 << MAX_PLAYERS); break;
    case CHANGE_TEXT: read_text(in, frame->text, sizeof frame->text); break;
    case CHANGE_COMPOSITION:
        read_text(in, frame->composition, sizeof frame->composition);
        frame->composition_caret = (uint8_t)read_index(in, sizeof frame->composition);
        break;
    case CHANGE_LAYOUT: {
        size_t key = read_index(in, LAYOUT_KEYS);
        frame->layout[key] = (uint16_t)read_index(in, UINT16_MAX);
        break;
    }
    default: in->failed = true;
    }
}

static void read_changes(Reader *in, uint64_t change, const ActionMap *map, InputFrame *frame) {
    PlayerInput *player = &frame->players[0];
    for (; change != CHANGE_END; change = reader_unsigned(in)) {
        if (change == CHANGE_PLAYER) {
            player = &frame->players[read_index(in, MAX_PLAYERS)];
        } else if (change - CHANGE_FIRST_ACTION < MAX_ACTIONS) {
            const char *strength = reader_take(in, 1);
            int action = map->today[change - CHANGE_FIRST_ACTION];
            if (strength && action >= 0) player->strength[action] = (uint8_t)*strength;
        } else if (change == CHANGE_WENT_DOWN) {
            int action = map->today[read_index(in, MAX_ACTIONS)];
            if (action >= 0) player->went_down ^= action_bit(action);
        } else {
            read_frame_change(in, change, frame);
        }
    }
}

void input_log_read_change(Reader *in, const ActionMap *map, InputFrame *frame) {
    read_changes(in, reader_unsigned(in), map, frame);
}

void input_log_read_state(Reader *in, const ActionMap *map, Actions *actions) {
    *actions = (Actions){0};
    uint64_t change = reader_unsigned(in);
    for (; change == CHANGE_HELD_TICKS; change = reader_unsigned(in)) {
        size_t player = read_index(in, MAX_PLAYERS);
        int action = map->today[read_index(in, MAX_ACTIONS)];
        uint8_t ticks = (uint8_t)read_index(in, UINT8_MAX);
        if (action >= 0) actions->held_ticks[player][action] = ticks;
    }
    if (change == CHANGE_CURSOR) {
        actions->cursor = read_index(in, CURSOR_SHAPE_COUNT);
        actions->confines_cursor = read_index(in, 2);
        change = reader_unsigned(in);
    }
    read_changes(in, change, map, &actions->now);
    actions->before = actions->now;
}
