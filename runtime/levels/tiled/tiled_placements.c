/* Which of a map's objects become actors, and which stay pictures in their layer. */
#include "levels/tiled/tiled.h"

Point tiled_centre(const Tiled *tiled, const TiledObject *object) {
    const Layer *layer = &tiled->reading->level->layers.items[object->layer];
    return (Point){object->shown.x + layer->offset_x, object->shown.y + layer->offset_y};
}

static void place(Tiled *tiled, TiledObject *object, Name name) {
    Reading *reading = tiled->reading;
    LayerObject *shown = &object->shown;
    if (shown->angle != 0 && shown->cell) tiled_set_position(tiled, object, "angle", shown->angle);
    if (shown->cell & CELL_FLIP_X) tiled_set_position(tiled, object, "facing", -1);
    Point centre = tiled_centre(tiled, object);
    Placement placement = {
        .key = object->id,
        .type = object->type ? object->type : names_intern(reading->names, "Object"),
        .x = centre.x,
        .y = centre.y,
        .source = object->lineage.nodes[0]->source,
        .width = (float)lesser(shown->width, COORDINATE_LIMIT),
        .height = (float)lesser(shown->height, COORDINATE_LIMIT),
        .has_x = true,
        .has_y = true,
        .lenient = object->type != NULL,
    };
    PlacementDetails details = {name, object->overrides, .one_off = !object->type};
    if (details.one_off && !details.overrides)
        details.overrides =
            xml_add_child(&reading->level->arena, NULL, placement.type, placement.source);
    if (name || details.overrides) placement.details = reading_details(reading, details);
    shown->key = reading_place(reading, placement);
    shown->editor_only = !shown->text;
}

static int compare_depths(const void *a, const void *b) {
    const TiledObject *left = *(TiledObject *const *)a;
    const TiledObject *right = *(TiledObject *const *)b;
    if (left->depth != right->depth) return left->depth < right->depth ? -1 : 1;
    return (left > right) - (left < right);
}

static void fill_layers(Tiled *tiled) {
    Level *level = tiled->reading->level;
    ARRAY(const TiledObject *) visible = {0};
    array_each (object, &tiled->objects)
        if (object->visible) array_push(&visible, object);
    array_sort(&visible, compare_depths);
    array_each (object, &visible)
        array_push(&level->layers.items[(*object)->layer].objects, (*object)->shown);
    array_free(&visible);
    array_each (layer, &level->layers)
        reading_index_objects(layer);
}

void tiled_place_objects(Tiled *tiled) {
    array_each (object, &tiled->objects)
        if (object->id && !map_get(&tiled->object_by_id, object->id))
            map_put(&tiled->object_by_id, object->id, object);
    array_each (object, &tiled->objects)
        tiled_read_overrides(tiled, object);
    array_each (object, &tiled->objects) {
        Name name = read_name(tiled->reading, lineage_giver(&object->lineage, "name"), "name");
        if (object->type || name || object->overrides || object->referenced)
            place(tiled, object, name);
    }
    fill_layers(tiled);
}
