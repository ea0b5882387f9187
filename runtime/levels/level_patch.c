/* What mods add to a level and take from it. */
#include "base/suggesting.h"
#include "base/suggestion.h"
#include "content/xml_values.h"
#include "levels/xml/xml_level.h"

/* Placements of one name form a chain, from each to the one before. Links hold an index plus one.
 * A removed placement keeps its place, with a key of zero, until the end. */
typedef struct {
    Reading reading;
    Map last_by_name;
    ARRAY(size_t) previous;
} Patching;

static void chain_new_placements(Patching *patching) {
    const Level *level = patching->reading.level;
    while (patching->previous.count < level->placements.count) {
        Name name = placement_name(&level->placements.items[patching->previous.count]);
        MapSlot *last = name ? map_insert(&patching->last_by_name, map_key(name)) : NULL;
        array_push(&patching->previous, last ? last->number : 0);
        if (last) last->number = patching->previous.count;
    }
}

static void warn_of_unknown_name(const Reading *reading, Source source, Name name) {
    Suggestion suggestion = {name};
    const Level *level = reading->level;
    for (size_t i = 0; may_suggest(reading->diagnostics) && i < level->placements.count; i++) {
        Name other = placement_name(&level->placements.items[i]);
        if (other) suggestion_offer(&suggestion, other);
    }
    report_warning(reading->diagnostics, source, "the level has no actor named '%s' to remove%s",
                   name, suggestion_text(&suggestion));
}

/* Two mods may well remove the same actor, so a name stays known. */
static void remove_named(Patching *patching, const XmlNode *node) {
    Reading *reading = &patching->reading;
    xml_check_attributes(reading->diagnostics, node, "name");
    Name name = read_name(reading, node, "name");
    if (!name) {
        report_error(reading->diagnostics, node->source, "<%s> needs a 'name'", node->name);
        return;
    }
    chain_new_placements(patching);
    if (!map_find(&patching->last_by_name, map_key(name))) {
        warn_of_unknown_name(reading, node->source, name);
        return;
    }
    MapSlot *last = map_insert(&patching->last_by_name, map_key(name));
    for (; last->number; last->number = patching->previous.items[last->number - 1]) {
        Placement *placement = &reading->level->placements.items[last->number - 1];
        map_remove(&reading->used_keys, placement->key);
        placement->key = 0;
    }
}

static void apply(Patching *patching, const XmlNode *patch) {
    for (const XmlNode *node = patch->children; node; node = node->next) {
        if (xml_level_is_spawn(node))
            xml_level_read_spawn(&patching->reading, node);
        else if (xml_is(node, "Remove"))
            remove_named(patching, node);
        else
            xml_report_unexpected(patching->reading.diagnostics, node, "Spawn Actor Remove");
    }
}

void level_patch(Level *level, Names *names, Diagnostics *diagnostics,
                 const LevelPatches *patches) {
    if (!patches->count) return;
    Patching patching = {.reading = {.names = names, .diagnostics = diagnostics, .level = level}};
    array_each (placement, &level->placements)
        map_insert(&patching.reading.used_keys, placement->key);
    for (size_t i = 0; i < patches->count; i++)
        apply(&patching, patches->items[i]);
    size_t kept = 0;
    array_each (placement, &level->placements)
        if (placement->key) level->placements.items[kept++] = *placement;
    level->placements.count = kept;
    map_free(&patching.last_by_name);
    array_free(&patching.previous);
    reading_end(&patching.reading);
}
