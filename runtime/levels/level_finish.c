/* What a level takes from the game's prototypes and images, which the readers do not see. */
#include "levels/feet.h"
#include "levels/level.h"
#include "levels/overrides.h"

#include <inttypes.h>

static Value value_of(Content *content, const Blueprint *blueprint, const char *component,
                      const char *name) {
    const ComponentSpec *spec =
        blueprint_component(blueprint, names_intern(content->names, component));
    const Property *property = spec ? schema_property(spec->schema, name) : NULL;
    return property ? spec->values[property - spec->schema->properties] : NIL_VALUE;
}

static double number_of(Content *content, const Blueprint *blueprint, const char *component,
                        const char *name) {
    return value_as_number(value_of(content, blueprint, component, name));
}

double depth_of_feet(Content *content, const Blueprint *blueprint) {
    double height = number_of(content, blueprint, "Mover", "height");
    if (height <= 0) height = number_of(content, blueprint, "Physics", "height");
    if (height <= 0) height = 2 * number_of(content, blueprint, "Physics", "radius");
    if (height > 0) return height / 2;
    const char *name = value_text(value_of(content, blueprint, "Render", "image"));
    if (name && *name) {
        const Image *image =
            content_image(content, names_intern(content->names, name), blueprint->source);
        return image->height / 2.0 + number_of(content, blueprint, "Render", "offset_y");
    }
    return number_of(content, blueprint, "Trigger", "height") / 2;
}

static void stand_on_floor(Content *content, Placement *placement) {
    Blueprint *blueprint = content_placed_blueprint(content, placement);
    if (!blueprint) return;
    double depth = depth_of_feet(content, blueprint);
    placement->y -= depth;
    placement->lift = (float)depth;
    placement->on_floor = false;
    blueprint_release(blueprint);
}

/* An image with the tile's frames, named after the first, so that saves and reloads find it again.
 */
static Name define_image(const Level *level, Content *content, const TileArt *art) {
    ARRAY(ImageFrame) frames = {0};
    for (size_t i = 0; i < art->step_count; i++) {
        const ImageFrame *frame = &level->arts.items[art->steps[i].art].frame;
        if (frame->file) array_push(&frames, *frame);
    }
    if (!frames.count) array_push(&frames, art->frame);
    char text[NAME_MAX_LENGTH];
    snprintf(text, sizeof text, "%.900s#%d,%d,%dx%d*%zu", art->frame.file->path, art->frame.x,
             art->frame.y, art->frame.width, art->frame.height, frames.count);
    Name name = names_intern(content->names, text);
    content_define_image(content, name, frames.items, frames.count);
    array_free(&frames);
    return name;
}

static void override_unless(const Overrider *overrider, const char *property, double value,
                            double usual) {
    if (value != usual) override_number(overrider, "Render", property, value);
}

static void override_picture(const Overrider *overrider, const Layer *layer,
                             const LayerObject *object, const TileArt *art) {
    double upright = object->cell & CELL_FLIP_Y ? -1 : 1;
    override_unless(overrider, "scale_x", lesser(object->width / art->frame.width, 1000), 1);
    override_unless(overrider, "scale_y",
                    upright * lesser(object->height / art->frame.height, 1000), 1);
    override_unless(overrider, "alpha", object->opacity, 1);
    override_unless(overrider, "parallax_x", layer->parallax_x, 1);
    override_unless(overrider, "parallax_y", layer->parallax_y, 1);
    char tint[sizeof "#rrggbbaa"];
    snprintf(tint, sizeof tint, "#%08" PRIx32, layer->tint);
    if (layer->tint != UINT32_MAX) override_text(overrider, "Render", "tint", tint);
    if (art->step_count < 2) return;
    double fps = (double)art->step_count / greater(art->steps[art->step_count - 1].until, 0.001);
    override_number(overrider, "Animation", "fps", clamp(fps, 0.001, 1000));
}

typedef struct {
    Level *level;
    Content *content;
    Map placement_by_key, image_by_art;
} Lending;

/* A Tiled tile object whose prototype has no image looks as it does in Tiled. */
static void lend_picture(Lending *lending, const Layer *layer, const LayerObject *object) {
    Content *content = lending->content;
    Arena *arena = &lending->level->arena;
    const TileArt *art = &lending->level->arts.items[cell_art(object->cell)];
    Placement *placement = map_get(&lending->placement_by_key, object->key);
    if (!placement || !art->frame.file) return;
    PlacementDetails details = placement->details ? *placement->details : (PlacementDetails){0};
    const Blueprint *prototype =
        details.one_off ? NULL : content_prototype(content, placement->type);
    if (prototype && value_text(value_of(content, prototype, "Render", "image"))) return;
    XmlNode *spawn = details.overrides
                         ? xml_copy(arena, details.overrides)
                         : xml_add_child(arena, NULL, placement->type, placement->source);
    const XmlNode *render = xml_child(spawn, "Render");
    if (render && xml_attribute(render, "image")) return;
    MapSlot *image = map_insert(&lending->image_by_art, map_key(art));
    if (!image->pointer) image->pointer = (void *)define_image(lending->level, content, art);
    Overrider overrider = {arena, content->names, spawn};
    override_text(&overrider, "Render", "image", image->pointer);
    override_picture(&overrider, layer, object, art);
    /* What plays no part in the game stays among the scenery of its layer. */
    if (!prototype) override_number(&overrider, "Render", "z", layer->z);
    details.overrides = spawn;
    placement->details = arena_copy(arena, &details, sizeof details);
}

static void lend_pictures(Level *level, Content *content) {
    Lending lending = {level, content};
    array_each (layer, &level->layers) {
        array_each (object, &layer->objects) {
            if (!layer->visible || !object->cell || !object->key) continue;
            if (!lending.placement_by_key.count)
                array_each (placement, &level->placements)
                    map_put(&lending.placement_by_key, placement->key, placement);
            lend_picture(&lending, layer, object);
        }
    }
    map_free(&lending.placement_by_key);
    map_free(&lending.image_by_art);
}

void level_finish(Level *level, Content *content) {
    array_each (layer, &level->layers)
        if (layer->tileset) content_image(content, layer->tileset, layer->source);
    array_each (placement, &level->placements)
        if (placement->on_floor) stand_on_floor(content, placement);
    lend_pictures(level, content);
}
