#include "base/suggesting.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "content/prototypes.h"
#include "levels/patching.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_RADIUS 64

typedef struct {
    Name name, type, tag;
    bool has_point;
    Point point;
    double radius;
} Wanted;

static bool read_wanted(Selector *selector, const XmlNode *node, Wanted *wanted) {
    Reading *reading = selector->reading;
    size_t errors = reading->diagnostics->errors;
    *wanted = (Wanted){
        .name = read_name(reading, node, "name"),
        .type = read_name(reading, node, "type"),
        .tag = read_name(reading, node, "tag"),
        .has_point = xml_attribute(node, "x") || xml_attribute(node, "y"),
        .point = {read_number(reading, node, "x", 0), read_number(reading, node, "y", 0)},
        .radius = read_within(reading, node, "radius", USUAL_RADIUS, 0, COORDINATE_LIMIT),
    };
    if (wanted->has_point && !(xml_attribute(node, "x") && xml_attribute(node, "y")))
        report_error(reading->diagnostics, node->source, "<%s> needs both 'x' and 'y'", node->name);
    if (!wanted->name && !wanted->type && !wanted->tag && !wanted->has_point)
        report_error(reading->diagnostics, node->source,
                     "<%s> needs a 'name', a 'type', a 'tag', or 'x' and 'y'", node->name);
    return reading->diagnostics->errors == errors;
}

static Indexes *placements_of_type(Selector *selector, const char *type) {
    MapSlot *slot = map_insert(&selector->by_type, text_key(type, strlen(type)));
    if (!slot->pointer) slot->pointer = memory_zeroed(1, sizeof(Indexes));
    return slot->pointer;
}

static void list_under_its_types(Selector *selector, size_t index) {
    const Placement *placement = &selector->reading->level->placements.items[index];
    const PlacementDetails *details = placement->details;
    const char *type = placement->type;
    for (int steps = 0; type && steps <= PROTOTYPE_MAX_ANCESTORS + 1; steps++) {
        Indexes *list = placements_of_type(selector, type);
        if (!list->count || array_last(list) != index) array_push(list, index);
        if (steps == 0 && details && details->one_off)
            type = details->overrides ? xml_attribute(details->overrides, "parent") : NULL;
        else
            type = prototypes_parent(selector->content->prototypes, type);
    }
}

static int compare_indexes(const void *a, const void *b) {
    size_t left = *(const size_t *)a, right = *(const size_t *)b;
    return (left > right) - (left < right);
}

static bool is_among(const Indexes *list, size_t index) {
    return list->count && bsearch(&index, list->items, list->count, sizeof index, compare_indexes);
}

static bool has_tag(Content *content, const Placement *placement, Name tag) {
    Blueprint *blueprint = content_placed_blueprint(content, placement);
    bool found = false;
    for (size_t i = 0; blueprint && i < blueprint->tag_count; i++)
        found = found || blueprint->tags[i] == tag;
    blueprint_release(blueprint);
    return found;
}

static double distance_to(const Placement *placement, Point point) {
    return hypot(placement->x - point.x, placement->y - point.y);
}

static void consider(Selector *selector, const Wanted *wanted, size_t index) {
    const Placement *placements = selector->reading->level->placements.items;
    const Placement *placement = &placements[index];
    double distance = wanted->has_point ? distance_to(placement, wanted->point) : 0;
    if (distance > wanted->radius) return;
    if (wanted->tag && !has_tag(selector->content, placement, wanted->tag)) return;
    if (!wanted->has_point || !selector->found.count)
        array_push(&selector->found, index);
    else if (distance < distance_to(&placements[selector->found.items[0]], wanted->point))
        selector->found.items[0] = index;
}

static void chain_new_placements(Selector *selector) {
    const Level *level = selector->reading->level;
    while (selector->previous.count < level->placements.count) {
        Name name = placement_name(&level->placements.items[selector->previous.count]);
        MapSlot *last = name ? map_insert(&selector->last_by_name, map_key(name)) : NULL;
        array_push(&selector->previous, last ? last->number : 0);
        if (last) last->number = selector->previous.count;
    }
}

static void describe(const Wanted *wanted, Buffer *text) {
    buffer_append_text(text, wanted->type ? wanted->type : "actor");
    if (wanted->name) buffer_printf(text, " named '%s'", wanted->name);
    if (wanted->tag) buffer_printf(text, " tagged '%s'", wanted->tag);
    if (wanted->has_point)
        buffer_printf(text, " within %g of %g,%g", wanted->radius, wanted->point.x,
                      wanted->point.y);
}

static void warn_of_none(const Reading *reading, const XmlNode *node, const Wanted *wanted) {
    Suggestion suggestion = {wanted->name ? wanted->name : wanted->type ? wanted->type : ""};
    const Level *level = reading->level;
    for (size_t i = 0; may_suggest(reading->diagnostics) && i < level->placements.count; i++) {
        const Placement *placement = &level->placements.items[i];
        Name other = wanted->name ? placement_name(placement) : placement->type;
        if (other && other != suggestion.wrong) suggestion_offer(&suggestion, other);
    }
    Buffer text = {0};
    describe(wanted, &text);
    report_warning(reading->diagnostics, node->source, "the level has no %s to %s%s", text.bytes,
                   xml_is(node, "Remove") ? "remove" : "change",
                   *suggestion.wrong ? suggestion_text(&suggestion) : "");
    buffer_free(&text);
}

void selector_find(Selector *selector, const XmlNode *node) {
    selector->found.count = 0;
    Wanted wanted;
    if (!read_wanted(selector, node, &wanted)) return;
    while (wanted.type && selector->typed_count < selector->reading->level->placements.count)
        list_under_its_types(selector, selector->typed_count++);
    const Indexes *typed = wanted.type ? placements_of_type(selector, wanted.type) : NULL;
    if (wanted.name) {
        chain_new_placements(selector);
        const MapSlot *last = map_find(&selector->last_by_name, map_key(wanted.name));
        for (size_t link = last ? last->number : 0; link; link = selector->previous.items[link - 1])
            if (!typed || is_among(typed, link - 1)) consider(selector, &wanted, link - 1);
    } else if (typed) {
        array_each (index, typed)
            consider(selector, &wanted, *index);
    } else {
        for (size_t i = 0; i < selector->reading->level->placements.count; i++)
            consider(selector, &wanted, i);
    }
    if (!selector->found.count) warn_of_none(selector->reading, node, &wanted);
}

void selector_free(Selector *selector) {
    for (size_t i = 0; i < selector->by_type.capacity; i++) {
        if (!selector->by_type.slots[i].key) continue;
        array_free((Indexes *)selector->by_type.slots[i].pointer);
        free(selector->by_type.slots[i].pointer);
    }
    map_free(&selector->by_type);
    map_free(&selector->last_by_name);
    array_free(&selector->previous);
    array_free(&selector->found);
}
