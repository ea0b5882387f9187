#include "session/input_script.h"

#include "base/text.h"
#include "platform/platform.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { MAX_FILE_SIZE = 256 << 20 };

static const char SPACES[] = " \t";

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

static bool read_line(InputScript *script, char *text, int line, const Game *game, Buffer *why) {
    text[strcspn(text, "#")] = '\0';
    char *rest;
    const char *word = strtok_r(text, SPACES, &rest);
    if (!word) return true;
    char *end;
    InputChange change = {.tick = strtoull(word, &end, 10), .line = line};
    bool has_tick = isdigit((unsigned char)*word) && !*end;
    word = strtok_r(NULL, SPACES, &rest);
    do {
        if (!has_tick || !word || (*word != '+' && *word != '-')) {
            buffer_append_text(why, "expected a tick, then +action or -action, as in '30 +jump'");
            return false;
        }
        change.down = *word == '+';
        change.action = action_named(game, word + 1);
        if (!change.action) {
            action_explain_unknown(game, word + 1, why);
            return false;
        }
        array_push(&script->changes, change);
    } while ((word = strtok_r(NULL, SPACES, &rest)));
    return true;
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

static ActionLatch *latch_of(InputScript *script, Name action) {
    array_each (known, &script->actions)
        if (known->action == action) return &known->latch;
    array_push(&script->actions, (ScriptedAction){.action = action});
    return &array_last(&script->actions).latch;
}

void input_script_apply(InputScript *script, const Game *game, uint64_t tick, InputFrame *frame) {
    for (; script->next < script->changes.count; script->next++) {
        const InputChange *change = &script->changes.items[script->next];
        if (change->tick > tick) break;
        ActionLatch *latch = latch_of(script, change->action);
        uint8_t strength = change->down ? ACTION_FULL : 0;
        /* Of the ticks before a loaded save's, only what is still held matters. */
        if (change->tick < tick)
            *latch = (ActionLatch){.held = strength};
        else
            latch_set(latch, strength);
    }
    array_each (scripted, &script->actions) {
        int action = action_find(game, scripted->action);
        if (action >= 0) latch_take(&scripted->latch, &frame->player, action);
    }
}

void input_script_free(InputScript *script) {
    array_free(&script->changes);
    array_free(&script->actions);
}
