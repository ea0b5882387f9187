/* Entities: the actors that they place, and how they look in the editor. */
#include "base/hash.h"
#include "content/images/image_size.h"
#include "levels/ldtk/ldtk.h"

#include <string.h>

static const uint32_t OUTLINE_COLOR = 0xffd75eff;

/* Zero if it has none, or one of LDtk's own icons. */
static Cell read_picture(Ldtk *ldtk, const json_t *entity) {
    JsonFile *json = ldtk->json;
    const json_t *tile = json_file_object(json, entity, "__tile");
    TileArt art = ldtk_tileset_image(
        ldtk, ldtk_definition(json, &ldtk->project->tileset_by_uid, tile, "tilesetUid"));
    ImageFrame *frame = &art.frame;
    if (!frame->file) return 0;
    int x = (int)json_file_integer(json, tile, "x", 0, 0, LDTK_MAX_PIXELS);
    int y = (int)json_file_integer(json, tile, "y", 0, 0, LDTK_MAX_PIXELS);
    int width = (int)json_file_integer(json, tile, "w", 1, 1, IMAGE_MAX_SIDE);
    int height = (int)json_file_integer(json, tile, "h", 1, 1, IMAGE_MAX_SIDE);
    *frame = frame_crop(frame, x, y, width, height);
    int rectangle[] = {x, y, width, height};
    MapSlot *known = map_insert(&ldtk->art_by_rectangle,
                                hash_bytes(rectangle, sizeof rectangle, map_key(frame->file)) | 1);
    art.width = frame->width;
    art.height = frame->height;
    if (!known->number) known->number = reading_add_art(ldtk->reading, art);
    return (Cell)known->number;
}

/* A picture that is to be repeated, cropped or sliced is stretched over the entity instead. */
static void fit_picture(Ldtk *ldtk, const json_t *entity, Point pivot, LayerObject *shown) {
    const json_t *definition =
        ldtk_definition(ldtk->json, &ldtk->project->entity_by_uid, entity, "defUid");
    const char *mode = json_file_text(ldtk->defs, definition, "tileRenderMode", "Stretch");
    const TileArt *art = &ldtk->reading->level->arts.items[shown->cell];
    double scale = 1;
    if (strcmp(mode, "FitInside") == 0)
        scale = lesser(shown->width / art->width, shown->height / art->height);
    else if (!text_starts_with(mode, "FullSize"))
        return;
    shown->x += (shown->width - art->width * scale) * (pivot.x - 0.5);
    shown->y += (shown->height - art->height * scale) * (pivot.y - 0.5);
    shown->width = (float)(art->width * scale);
    shown->height = (float)(art->height * scale);
}

static void read_entity(Ldtk *ldtk, const LdtkLayer *from, Layer *layer, const json_t *entity) {
    Reading *reading = ldtk->reading;
    JsonFile *json = ldtk->json;
    reading->level->object_count++;
    if (!json_file_require(json, entity, "__identifier") || !json_file_require(json, entity, "px"))
        return;
    Point at = ldtk_pair(json, entity, "px", (Point){0});
    Point pivot = ldtk_pair(json, entity, "__pivot", (Point){0});
    LayerObject shown = {
        .width = (float)json_file_integer(json, entity, "width", 1, 1, LDTK_MAX_PIXELS),
        .height = (float)json_file_integer(json, entity, "height", 1, 1, LDTK_MAX_PIXELS),
        .opacity = 1,
        .cell = read_picture(ldtk, entity),
        .editor_only = true,
    };
    shown.x = within_limit((at.x + shown.width * (0.5 - pivot.x)) * from->scale);
    shown.y = within_limit((at.y + shown.height * (0.5 - pivot.y)) * from->scale);
    Placement placement = {
        .key = ldtk_key(json_file_text(json, entity, "iid", NULL)),
        .type = ldtk_name(ldtk, entity, "__identifier"),
        .x = shown.x + layer->offset_x,
        .y = shown.y + layer->offset_y,
        .source = json_file_source(json, entity),
        .width = shown.width,
        .height = shown.height,
        .has_x = true,
        .has_y = true,
        .lenient = true,
    };
    if (!placement.type) return;
    PlacementDetails details = ldtk_read_fields(ldtk, from, entity);
    if (details.name || details.overrides) placement.details = reading_details(reading, details);
    shown.key = reading_place(reading, placement);
    if (shown.cell) fit_picture(ldtk, entity, pivot, &shown);
    array_push(&layer->objects, shown);
}

void ldtk_read_entities(Ldtk *ldtk, const LdtkLayer *from) {
    Layer *layer = ldtk_add_layer(ldtk, from, LAYER_OBJECTS);
    if (!layer) return;
    layer->outline_color = OUTLINE_COLOR;
    const json_t *entities = json_file_objects(ldtk->json, from->json, "entityInstances");
    for (size_t i = 0; i < json_array_size(entities); i++)
        read_entity(ldtk, from, layer, json_array_get(entities, i));
}
