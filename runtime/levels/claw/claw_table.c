/* The table that turns a WWD file's objects into placements. */
#include "base/text.h"
#include "content/xml_values.h"
#include "levels/claw/claw.h"
#include "levels/overrides.h"
#include "levels/xml/xml_level.h"

#define TABLE_PATH "assets/std/claw.xml"

enum { DRAW_HIDDEN = 1, DRAW_MIRRORED = 2, DRAW_UPSIDE_DOWN = 4, LOGICS_LISTED = 12 };

/* An attribute holds patterns with spaces between; an absent one matches anything. */
static bool matches(const XmlNode *node, const char *attribute, const char *text) {
    const char *patterns = xml_attribute(node, attribute);
    if (!patterns) return true;
    for (Span pattern; text_next(&patterns, WHITESPACE, &pattern);)
        if (text_matches(text, pattern)) return true;
    return false;
}

static void read_rule(Claw *claw, const XmlNode *node) {
    Reading *reading = claw->reading;
    if (xml_is(node, "Attribute")) {
        xml_check_attributes(reading->diagnostics, node, "number collision");
        int number = read_integer(reading, node, "number", 0, 0, CLAW_ATTRIBUTES - 1);
        int shape = read_choice(reading, node, "collision", SHAPE_NAMES, SHAPE_EMPTY);
        claw->collision_of[number] = shape <= SHAPE_DEADLY ? (Collision)shape : COLLISION_SOLID;
    } else if (xml_is(node, "Logic")) {
        xml_check_attributes(reading->diagnostics, node, "name image spawn");
        if (!xml_attribute(node, "spawn"))
            report_error(reading->diagnostics, node->source, "<Logic> needs a 'spawn'");
    } else if (xml_is(node, "Drop")) {
        xml_check_attributes(reading->diagnostics, node, "code to spawn");
    } else {
        xml_report_unexpected(reading->diagnostics, node, "Logic Drop Attribute");
    }
}

static const XmlNode *find_rules(Claw *claw, Name level_name) {
    Reading *reading = claw->reading;
    const File *file = files_find(reading->files, TABLE_PATH);
    const XmlNode *root = file ? reading_parse_root(reading, file, "Claw") : NULL;
    for (const XmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (!xml_is(node, "Levels"))
            xml_report_unexpected(reading->diagnostics, node, "Levels");
        else if (matches(node, "name", level_name))
            return node;
    }
    return NULL;
}

void claw_open_table(Claw *claw, Name level_name, Point start) {
    Reading *reading = claw->reading;
    for (Collision kind = COLLISION_SOLID; kind <= COLLISION_DEADLY; kind++)
        claw->collision_of[kind] = kind; /* Claw numbers them as we do */
    const XmlNode *rules = claw->rules = find_rules(claw, level_name);
    if (!rules) return;
    xml_check_attributes(reading->diagnostics, rules,
                         "name player gravity sort background ambient");
    xml_level_read_settings(reading, rules);
    for (const XmlNode *node = rules->children; node; node = node->next)
        read_rule(claw, node);
    Placement player = {.type = read_name(reading, rules, "player"),
                        .x = start.x,
                        .y = start.y,
                        .source = rules->source,
                        .has_x = true,
                        .has_y = true};
    player.details =
        reading_details(reading, (PlacementDetails){names_intern(reading->names, "player")});
    if (player.type) reading_place(reading, player);
}

static const XmlNode *rule_for(Claw *claw, const ClawObject *object) {
    uint64_t kind = ((uint64_t)name_index(object->logic) << 32 | name_index(object->image_set)) + 1;
    const MapSlot *known = map_find(&claw->rule_by_kind, kind);
    if (known) return known->pointer;
    const XmlNode *rule = claw->rules ? claw->rules->children : NULL;
    while (rule && !(xml_is(rule, "Logic") && matches(rule, "name", object->logic) &&
                     matches(rule, "image", object->image_set)))
        rule = rule->next;
    map_put(&claw->rule_by_kind, kind, (void *)rule);
    return rule;
}

/* Copies the rule's components, with the object's fields put in. */
static void fill_in(Claw *claw, const ClawObject *object, const XmlNode *rule, XmlNode *into) {
    Arena *arena = &claw->reading->level->arena;
    Buffer text = {0};
    for (const XmlNode *child = rule->children; child; child = child->next) {
        XmlNode *copy = xml_add_child(arena, into, child->name, child->source);
        if (*child->text) copy->text = arena_copy_text(arena, child->text);
        for (const XmlAttribute *given = child->attributes; given; given = given->next) {
            buffer_truncate(&text, 0);
            claw_evaluate(claw, object, given->value, (Source){child->source.file, given->line},
                          &text);
            if (text.size) xml_set_attribute(arena, copy, given->name, text.bytes);
        }
        fill_in(claw, object, child, copy);
    }
    buffer_free(&text);
}

static void show(Claw *claw, const ClawObject *object, XmlNode *spawn) {
    Overrider overrider = {&claw->reading->level->arena, claw->reading->names, spawn};
    int32_t flags = claw_field(object, "draw_flags");
    if (flags & DRAW_MIRRORED) override_number(&overrider, "Position", "facing", -1);
    Name image = claw_image_name(claw, object->image_set);
    if (!image) return;
    override_text(&overrider, "Render", "image", image);
    override_text(&overrider, "Render", "tint", "white");
    override_number(&overrider, "Render", "frame", greater(claw_field(object, "frame"), 1));
    double z = claw_field(object, "z");
    if (z != 0) override_number(&overrider, "Render", "z", within_limit(z - claw->main_z));
    if (flags & DRAW_UPSIDE_DOWN) override_number(&overrider, "Render", "scale_y", -1);
    if (flags & DRAW_HIDDEN) override_text(&overrider, "Render", "visible", "false");
}

static void count_unknown(Claw *claw, Name logic) {
    MapSlot *place = map_insert(&claw->unknown_by_name, map_key(logic));
    if (!place->number) {
        array_push(&claw->unknown, {logic});
        place->number = claw->unknown.count;
    }
    claw->unknown.items[place->number - 1].count++;
}

void claw_place(Claw *claw, const ClawObject *object) {
    Reading *reading = claw->reading;
    const XmlNode *rule = rule_for(claw, object);
    Placement placement = {.type = rule ? read_name(reading, rule, "spawn") : NULL,
                           .x = claw_field(object, "x"),
                           .y = claw_field(object, "y"),
                           .source = rule ? rule->source : claw->source,
                           .has_x = true,
                           .has_y = true};
    PlacementDetails details = {*object->name ? object->name : NULL, .one_off = !placement.type};
    if (details.one_off) {
        placement.type = *object->logic ? object->logic : names_intern(reading->names, "Object");
        count_unknown(claw, placement.type);
    }
    XmlNode spawn = {.name = placement.type, .text = "", .source = placement.source};
    if (rule) fill_in(claw, object, rule, &spawn);
    show(claw, object, &spawn);
    if (spawn.children)
        details.overrides = arena_copy(&reading->level->arena, &spawn, sizeof spawn);
    if (details.name || details.overrides || details.one_off)
        placement.details = reading_details(reading, details);
    reading_place(reading, placement);
}

static int compare_counts(const void *a, const void *b) {
    const UnknownLogic *left = a;
    const UnknownLogic *right = b;
    if (left->count != right->count) return left->count > right->count ? -1 : 1;
    return compare_names(&left->name, &right->name);
}

void claw_warn_of_unknown_logics(Claw *claw) {
    if (!claw->unknown.count) return;
    array_sort(&claw->unknown, compare_counts);
    Buffer list = {0};
    for (size_t i = 0; i < claw->unknown.count && i < LOGICS_LISTED; i++)
        buffer_printf(&list, "%s%s (%zu)", i ? ", " : "", claw->unknown.items[i].name,
                      claw->unknown.items[i].count);
    if (claw->unknown.count > LOGICS_LISTED)
        buffer_printf(&list, " and %zu more", claw->unknown.count - LOGICS_LISTED);
    report_warning(claw->reading->diagnostics, claw->source,
                   "these logics are not in " TABLE_PATH ", so their objects are plain actors: %s",
                   list.bytes);
    buffer_free(&list);
}

void claw_close_table(Claw *claw) {
    map_free(&claw->rule_by_kind);
    map_free(&claw->unknown_by_name);
    array_free(&claw->unknown);
}
