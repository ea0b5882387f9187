#include "session/input_script.h"

#include "base/text.h"
#include "platform/platform.h"
#include "world/typed_text.h"

#include <errno.h>
#include <string.h>

enum { MAX_FILE_SIZE = 256 << 20 };

static int compare_changes(const void *a, const void *b) {
    const InputChange *left = a;
    const InputChange *right = b;
    if (left->tick != right->tick) return left->tick < right->tick ? -1 : 1;
    return (left->line > right->line) - (left->line < right->line);
}

static Name action_named(const Game *game, const char *name) {
    array_each (action, &game->actions)
        if (names_alike(action->name, name)) return action->name;
    return NULL;
}

typedef struct {
    const char *rest;
    const Game *game;
    Buffer *why;
} Line;

/* Empty at the line's end, or at a comment. */
static Span take_word(Line *line) {
    line->rest += strspn(line->rest, WHITESPACE);
    Span word = {line->rest, strcspn(line->rest, WHITESPACE "#")};
    line->rest += word.length;
    return word;
}

static bool word_is(Span word, const char *wanted) {
    return word.length == strlen(wanted) && text_starts_with(word.start, wanted);
}

static bool is_whole_number(Span word) {
    return word.length && strspn(word.start, "0123456789") == word.length;
}

static int take_number(Line *line, const char *what, int least, int most) {
    Span word = take_word(line);
    long number = strtol(word.start, NULL, 10);
    if (is_whole_number(word) && number >= least && number <= most) return (int)number;
    if (!line->why->size) buffer_printf(line->why, "expected %s from %d to %d", what, least, most);
    return least;
}

static char *take_quoted(Line *line) {
    Buffer text = {0};
    const char *next = line->rest + strspn(line->rest, WHITESPACE);
    bool opens = *next == '"';
    for (next += opens; opens && *next && *next != '"'; next++) {
        bool is_escaped = *next == '\\' && next[1] && strchr("b\"\\", next[1]);
        next += is_escaped;
        buffer_append(&text, is_escaped && *next == 'b' ? "\b" : next, 1);
    }
    if (opens && *next)
        line->rest = next + 1;
    else
        buffer_append_text(line->why, "expected text in quotes, as in '30 type \"Ann\"'");
    return text.bytes ? text.bytes : memory_copy_text("");
}

static void read_action(Line *line, Span word, InputChange *change) {
    Buffer name = {0};
    buffer_append(&name, word.start + 1, word.length - 1);
    change->kind = *word.start == '+' ? INPUT_DOWN : INPUT_UP;
    change->action = action_named(line->game, buffer_text(&name));
    if (!change->action) action_explain_unknown(line->game, buffer_text(&name), line->why);
    buffer_free(&name);
}

static const char EXPECTED[] = "expected a tick, then +action or -action, as in '30 +jump', or "
                               "one of: player N, leave N, mouse X Y, type \"text\"";

/* `player N` joins, and says whose the actions after it on the line are. */
static void read_change(Line *line, Span word, InputChange *change) {
    if (*word.start == '+' || *word.start == '-') {
        read_action(line, word, change);
    } else if (word_is(word, "player") || word_is(word, "leave")) {
        change->kind = word_is(word, "player") ? INPUT_JOIN : INPUT_LEAVE;
        change->player = take_number(line, "a player of this game", 1, line->game->players) - 1;
    } else if (word_is(word, "mouse")) {
        change->kind = INPUT_MOUSE;
        change->x = (int16_t)take_number(line, "an x", 0, line->game->width - 1);
        change->y = (int16_t)take_number(line, "a y", 0, line->game->height - 1);
    } else if (word_is(word, "type")) {
        change->kind = INPUT_TYPE;
        change->text = take_quoted(line);
    } else {
        buffer_append_text(line->why, EXPECTED);
    }
}

static bool read_line(InputScript *script, const char *text, int number, const Game *game,
                      Buffer *why) {
    Line line = {text, game, why};
    Span tick = take_word(&line);
    if (!tick.length) return true;
    Span word = take_word(&line);
    if (!is_whole_number(tick) || !word.length) buffer_append_text(why, EXPECTED);
    for (int player = 0; word.length && !why->size; word = take_word(&line)) {
        InputChange change = {strtoull(tick.start, NULL, 10), number, .player = player};
        read_change(&line, word, &change);
        if (change.kind == INPUT_JOIN) player = change.player;
        array_push(&script->changes, change);
    }
    return !why->size;
}

/* A line ends in LF, CRLF or CR. `rest` becomes NULL with the last. */
static char *take_line(char **rest) {
    char *line = *rest;
    char *end = line ? strpbrk(line, "\r\n") : NULL;
    *rest = end ? end + 1 + (strncmp(end, "\r\n", 2) == 0) : NULL;
    if (end) *end = '\0';
    return line;
}

bool input_script_read(InputScript *script, const char *path, const Game *game, Names *names,
                       Diagnostics *diagnostics) {
    Source source = {.file = names_intern(names, path)};
    size_t errors = diagnostics->errors;
    Buffer bytes = {0};
    if (!disk_read(path, MAX_FILE_SIZE, &bytes)) {
        report_error(diagnostics, source, "cannot be read: %s", strerror(errno));
    } else if (strlen(buffer_text(&bytes)) != bytes.size) {
        report_error(diagnostics, source, "is not UTF-8 text");
    }
    char *rest = diagnostics->errors == errors ? bytes.bytes : NULL;
    if (rest) rest += text_bom_size(rest, bytes.size);
    for (char *text; (text = take_line(&rest));) {
        Buffer why = {0};
        if (!read_line(script, text, ++source.line, game, &why))
            report_error(diagnostics, source, "%s", buffer_text(&why));
        buffer_free(&why);
    }
    buffer_free(&bytes);
    array_sort(&script->changes, compare_changes);
    return diagnostics->errors == errors;
}

static ActionLatch *latch_of(InputScript *script, const InputChange *change) {
    array_each (known, &script->actions)
        if (known->action == change->action && known->player == change->player)
            return &known->latch;
    array_push(&script->actions, (ScriptedAction){change->action, change->player});
    return &array_last(&script->actions).latch;
}

static void dismiss(InputScript *script, PlayerSet players) {
    players &= script->joined;
    script->joined &= ~players;
    array_each (scripted, &script->actions)
        if (players & player_bit(scripted->player)) scripted->latch = (ActionLatch){0};
}

/* Of the ticks before a loaded save's, only what lasts matters. */
static void apply_change(InputScript *script, const InputChange *change, bool is_past) {
    uint8_t strength = change->kind == INPUT_DOWN ? ACTION_FULL : 0;
    switch (change->kind) {
    case INPUT_DOWN:
    case INPUT_UP:
        if (is_past)
            *latch_of(script, change) = (ActionLatch){.held = strength};
        else
            latch_set(latch_of(script, change), strength);
        break;
    case INPUT_JOIN: script->joined |= player_bit(change->player) & ~player_bit(0); break;
    case INPUT_LEAVE: dismiss(script, player_bit(change->player)); break;
    case INPUT_MOUSE: script->mouse = change; break;
    case INPUT_TYPE:
        if (!is_past) typed_add_text(&script->typed, change->text);
        break;
    }
}

void input_script_apply(InputScript *script, const World *world, InputFrame *frame) {
    uint64_t tick = world->tick + 1;
    dismiss(script, world->actions.wishes.dismissed);
    for (; script->next < script->changes.count; script->next++) {
        const InputChange *change = &script->changes.items[script->next];
        if (change->tick > tick) break;
        apply_change(script, change, change->tick < tick);
    }
    array_each (scripted, &script->actions) {
        int action = action_find(&world->content->game, scripted->action);
        if (action >= 0) latch_take(&scripted->latch, &frame->players[scripted->player], action);
    }
    frame->joined |= script->joined;
    typed_take(&script->typed, frame);
    if (!script->mouse) return;
    frame->mouse_x = script->mouse->x;
    frame->mouse_y = script->mouse->y;
}

void input_script_free(InputScript *script) {
    array_each (change, &script->changes)
        free(change->text);
    array_free(&script->changes);
    array_free(&script->actions);
    buffer_free(&script->typed);
}
