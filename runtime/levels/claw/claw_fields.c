/* The fields of a WWD object, and the formulas in which the table reads them. */
#include "base/suggestion.h"
#include "base/text.h"
#include "levels/claw/claw.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_FIELD = 20,
    MOVE_RECTANGLE = 76,
    USER_RECTANGLES = 140,
    PATH_STEPS = 8,
    LOOT_SLOTS = 8
};

/* Each takes four bytes. */
// clang-format off
static const char *const FIELDS[] = {
    "x", "y", "z", "frame", "inclusion_flags", "behaviour_flags", "draw_flags", "user_flags",
    "score", "points", "powerup", "damage", "smarts", "health", "move_left", "move_top",
    "move_right", "move_bottom", "hit_left", "hit_top", "hit_right", "hit_bottom", "attack_left",
    "attack_top", "attack_right", "attack_bottom", "clip_left", "clip_top", "clip_right",
    "clip_bottom", "rect1_left", "rect1_top", "rect1_right", "rect1_bottom", "rect2_left",
    "rect2_top", "rect2_right", "rect2_bottom", "user1", "user2", "user3", "user4", "user5",
    "user6", "user7", "user8", "min_x", "min_y", "max_x", "max_y", "speed_x", "speed_y", "tweak_x",
    "tweak_y", "counter", "speed", "width", "height", "direction", "facing", "time_delay",
    "frame_delay",
};
// clang-format on

static const uint8_t *find_field(const ClawObject *object, const char *name) {
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        if (names_alike(FIELDS[i], name)) return object->record + FIRST_FIELD + i * sizeof(int32_t);
    return NULL;
}

int32_t claw_field(const ClawObject *object, const char *name) {
    return claw_signed(find_field(object, name));
}

/* Directions are laid out like a number pad, on which 8 is up and 5 stands still. */
static Point heading(int32_t direction) {
    if (direction < 1 || direction > 9) return (Point){0, 0};
    int column = (direction - 1) % 3;
    int row = (direction - 1) / 3;
    return (Point){column - 1, 1 - row};
}

static double offset_to(const ClawObject *object, const char *bound, const char *position) {
    int32_t value = claw_field(object, bound);
    return value ? (double)value - claw_field(object, position) : 0;
}

/* From the object to the two ends of its range, first the one that it sets off for. */
static void find_ends(const ClawObject *object, Point ends[2]) {
    Point low = {offset_to(object, "min_x", "x"), offset_to(object, "min_y", "y")};
    Point high = {offset_to(object, "max_x", "x"), offset_to(object, "max_y", "y")};
    Point way = heading(claw_field(object, "direction"));
    bool left = low.x != 0 && (way.x < 0 || high.x == 0);
    bool up = low.y != 0 && (way.y < 0 || high.y == 0);
    ends[0] = (Point){left ? low.x : high.x, up ? low.y : high.y};
    ends[1] = (Point){left ? high.x : low.x, up ? high.y : low.y};
}

static void append_point(Buffer *text, Point point) {
    buffer_printf(text, " %.0f,%.0f", within_limit(point.x), within_limit(point.y));
}

static void append_range(const ClawObject *object, size_t end_count, Buffer *text) {
    Point ends[2];
    find_ends(object, ends);
    buffer_append_text(text, "0,0");
    for (size_t i = 0; i < end_count; i++)
        if (ends[i].x != 0 || ends[i].y != 0) append_point(text, ends[i]);
}

static void append_steps(const ClawObject *object, Buffer *text) {
    Point at = {0, 0};
    buffer_append_text(text, "0,0");
    for (size_t i = 0; i < PATH_STEPS; i++) {
        const uint8_t *step = object->record + MOVE_RECTANGLE + i * 2 * sizeof(int32_t);
        Point way = heading(claw_signed(step));
        double distance = claw_signed(step + sizeof(int32_t));
        if (distance == 0 || (way.x == 0 && way.y == 0)) continue;
        at = (Point){at.x + way.x * distance, at.y + way.y * distance};
        append_point(text, at);
    }
}

static void append_drop(Claw *claw, int32_t code, Buffer *text) {
    for (const XmlNode *node = claw->rules->children; code && node; node = node->next) {
        if (!xml_is(node, "Drop")) continue;
        int first = read_integer(claw->reading, node, "code", 0, 1, INT32_MAX);
        int last = read_integer(claw->reading, node, "to", first, 1, INT32_MAX);
        const char *type = xml_attribute(node, "spawn");
        if (code < first || code > last || !type) continue;
        buffer_printf(text, "%s%s", text->size ? " " : "", type);
        return;
    }
}

static void append_loot(Claw *claw, const ClawObject *object, Buffer *text) {
    append_drop(claw, claw_field(object, "powerup"), text);
    for (size_t i = 0; i < LOOT_SLOTS; i++)
        append_drop(claw, claw_signed(object->record + USER_RECTANGLES + i * sizeof(int32_t)),
                    text);
}

static void append_field(Claw *claw, const ClawObject *object, char *name, Source source,
                         Buffer *text) {
    char *divisor = strchr(name, '/');
    if (divisor) *divisor++ = '\0';
    bool is_signed = text_starts_with(name, "signed_");
    if (is_signed) name += strlen("signed_");
    const uint8_t *field = find_field(object, name);
    if (!field) {
        Suggestion suggestion = {name};
        for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
            suggestion_offer(&suggestion, FIELDS[i]);
        report_error(claw->reading->diagnostics, source, "a Claw object has no field '%s'%s", name,
                     suggestion_text(&suggestion));
        return;
    }
    double by =
        parse_number(claw->reading, source, "the divisor", divisor, 1, 1e-6, COORDINATE_LIMIT);
    int32_t value = claw_signed(field);
    if (value > 0 || (value < 0 && is_signed)) buffer_append_number(text, value / by);
}

static void append_choice(Claw *claw, const ClawObject *object, char *choice, Source source,
                          Buffer *text) {
    if (*choice != '$')
        buffer_append_text(text, choice);
    else if (names_alike(choice, "$round_trip"))
        append_range(object, 2, text);
    else if (names_alike(choice, "$one_way"))
        append_range(object, 1, text);
    else if (names_alike(choice, "$steps"))
        append_steps(object, text);
    else if (names_alike(choice, "$loot"))
        append_loot(claw, object, text);
    else
        append_field(claw, object, choice + 1, source, text);
}

void claw_evaluate(Claw *claw, const ClawObject *object, const char *formula, Source source,
                   Buffer *text) {
    for (Span span; !text->size && text_next(&formula, "|", &span);) {
        char choice[NAME_MAX_LENGTH];
        snprintf(choice, sizeof choice, "%.*s", (int)span.length, span.start);
        append_choice(claw, object, choice, source, text);
    }
}
