/* What mods add to a level, change in it and take from it. A removed placement keeps its place,
 * with a key of zero, until the end. */
#include "content/xml_values.h"
#include "levels/patching.h"
#include "levels/xml/xml_level.h"

static void remove_placements(Selector *selector, const XmlNode *node) {
    Reading *reading = selector->reading;
    if (!xml_check_attributes(reading->diagnostics, node, "name type tag x y radius")) return;
    selector_find(selector, node);
    array_each (index, &selector->found) {
        Placement *placement = &reading->level->placements.items[*index];
        if (placement->key) map_remove(&reading->used_keys, placement->key);
        placement->key = 0;
    }
}

static void add_change(Reading *reading, Placement *placement, const XmlNode *change) {
    PlacementDetails details = placement->details ? *placement->details : (PlacementDetails){0};
    const XmlNode **changes =
        arena_zeroed(&reading->level->arena, details.change_count + 1, sizeof *changes);
    for (size_t i = 0; i < details.change_count; i++)
        changes[i] = details.changes[i];
    changes[details.change_count++] = change;
    details.changes = changes;
    placement->details = reading_details(reading, details);
}

/* The placement's own position would hide the one that the change gives. */
static void follow_position(Reading *reading, Placement *placement, const XmlNode *change) {
    const XmlNode *position = xml_child(change, "Position");
    if (position && xml_attribute(position, "x")) {
        placement->x = within_limit(read_number(reading, position, "x", placement->x));
        placement->has_x = true;
    }
    if (position && xml_attribute(position, "y")) {
        placement->y = within_limit(read_number(reading, position, "y", placement->y));
        placement->has_y = true;
        placement->on_floor = false;
    }
}

static void change_placements(Selector *selector, const XmlNode *node) {
    Reading *reading = selector->reading;
    if (!xml_check_attributes(reading->diagnostics, node, "name type tag x y radius tags")) return;
    selector_find(selector, node);
    const XmlNode *change = xml_copy(&reading->level->arena, node);
    array_each (index, &selector->found) {
        Placement *placement = &reading->level->placements.items[*index];
        add_change(reading, placement, change);
        follow_position(reading, placement, change);
    }
}

static void apply(Selector *selector, const XmlNode *patch) {
    Reading *reading = selector->reading;
    for (const XmlNode *node = patch->children; node; node = node->next) {
        if (xml_level_is_spawn(node))
            xml_level_read_spawn(reading, node);
        else if (xml_is(node, "Remove"))
            remove_placements(selector, node);
        else if (xml_is(node, "Change"))
            change_placements(selector, node);
        else if (xml_is(node, "Tiles"))
            patch_tiles(reading, patch, node);
        else if (!xml_is(node, "Key"))
            xml_report_unexpected(reading->diagnostics, node,
                                  "Spawn Actor Change Remove Tiles Key");
    }
}

void level_patch(Level *level, Content *content, const LevelPatches *patches) {
    if (!patches->count) return;
    Reading reading = {content->files, content->names, content->diagnostics, .level = level};
    array_each (placement, &level->placements)
        map_insert(&reading.used_keys, placement->key);
    Selector selector = {content, &reading};
    for (size_t i = 0; i < patches->count; i++)
        apply(&selector, patches->items[i]);
    size_t kept = 0;
    array_each (placement, &level->placements)
        if (placement->key) level->placements.items[kept++] = *placement;
    level->placements.count = kept;
    selector_free(&selector);
    reading_end(&reading);
}
