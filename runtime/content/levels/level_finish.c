/* What a level takes from the game's prototypes and images, which the readers do not see. */
#include "content/content.h"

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

/* How far below its centre an actor ends. */
static double depth_of_feet(Content *content, const Blueprint *blueprint) {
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
    placement->y -= depth_of_feet(content, blueprint);
    placement->on_floor = false;
    blueprint_release(blueprint);
}

void level_finish(Level *level, Content *content) {
    array_each (layer, &level->layers)
        if (layer->tileset) content_image(content, layer->tileset, layer->source);
    array_each (placement, &level->placements)
        if (placement->on_floor) stand_on_floor(content, placement);
}
