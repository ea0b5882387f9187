/* One level of an LDtk project: its settings, its background and its layers. */
#include "levels/ldtk/ldtk.h"

#include "base/color.h"

#include <math.h>
#include <string.h>

/* ---- Values ---- */

static double number_at(const json_t *list, size_t index) {
    return clamp(json_number_value(json_array_get(list, index)), -LDTK_MAX_PIXELS, LDTK_MAX_PIXELS);
}

/* NULL if it is null, or after a report. */
static const json_t *read_numbers(JsonFile *json, const json_t *object, const char *key,
                                  size_t count) {
    const json_t *list = json_file_list(json, object, key);
    bool is_fine = json_array_size(list) == count;
    for (size_t i = 0; is_fine && i < count; i++)
        is_fine = json_is_number(json_array_get(list, i));
    if (list && !is_fine)
        json_file_error(json, object, key, "\"%s\" must be a list of %zu numbers", key, count);
    return is_fine ? list : NULL;
}

Point ldtk_pair(JsonFile *json, const json_t *object, const char *key, Point otherwise) {
    const json_t *pair = read_numbers(json, object, key, 2);
    return pair ? (Point){number_at(pair, 0), number_at(pair, 1)} : otherwise;
}

uint32_t ldtk_color(JsonFile *json, const json_t *object, const char *key, uint32_t otherwise) {
    const char *text = json_file_text(json, object, key, NULL);
    if (!text) return otherwise;
    if (*text == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6)
        return (uint32_t)strtoul(text + 1, NULL, 16) << 8 | 0xff;
    json_file_error(json, object, key, "\"%s\" must be a colour such as #40465B, not '%.40s'", key,
                    text);
    return otherwise;
}

Name ldtk_name(Ldtk *ldtk, const json_t *object, const char *key) {
    const char *text = json_file_text(ldtk->json, object, key, NULL);
    if (!text || !*text) return NULL;
    Name name = names_admit(ldtk->reading->names, text, strlen(text));
    if (!name)
        json_file_error(ldtk->json, object, key,
                        "\"%s\" is past the limits of %d bytes in a name and %d names", key,
                        NAME_MAX_LENGTH, NAME_MAX_COUNT);
    return name;
}

/* ---- The level's own ---- */

static void read_setting(Reading *reading, JsonFile *json, const json_t *field) {
    Level *level = reading->level;
    const char *name = json_file_text(json, field, "__identifier", "");
    if (names_alike(name, "gravity")) {
        level->has_gravity = json_is_number(json_object_get(field, "__value"));
        level->gravity = within_limit(json_file_number(json, field, "__value", 0));
    } else if (names_alike(name, "ambient")) {
        if (strcmp(json_file_text(json, field, "__type", ""), "Color") == 0)
            level->ambient = ldtk_color(json, field, "__value", 0);
    } else if (names_alike(name, "sort")) {
        level->sort_by_y =
            parse_choice(reading, json_file_source(json, field), "sort",
                         json_file_text(json, field, "__value", NULL), NAME_LIST("z", "y"), 0);
    }
}

/* LDtk's crop is in parts of pixels. It is rounded, and the picture still covers the same box. */
static TileArt crop_background(JsonFile *json, const json_t *place, TileArt art) {
    const json_t *crop = read_numbers(json, place, "cropRect", 4);
    Point scale = ldtk_pair(json, place, "scale", (Point){1, 1});
    ImageFrame *frame = &art.frame;
    if (crop) {
        art.width = number_at(crop, 2);
        art.height = number_at(crop, 3);
        frame->x = (int)clamp(round(number_at(crop, 0)), 0, frame->width - 1);
        frame->y = (int)clamp(round(number_at(crop, 1)), 0, frame->height - 1);
        frame->width = (int)clamp(round(art.width), 1, frame->width - frame->x);
        frame->height = (int)clamp(round(art.height), 1, frame->height - frame->y);
    }
    art.width = clamp(round(art.width * scale.x), 1, LDTK_MAX_PIXELS);
    art.height = clamp(round(art.height * scale.y), 1, LDTK_MAX_PIXELS);
    return art;
}

static void read_background(Ldtk *ldtk, JsonFile *json, const json_t *level) {
    Reading *reading = ldtk->reading;
    reading->level->background = ldtk_color(json, level, "__bgColor", 0);
    reading->level->has_background = reading->level->background != 0;
    const char *path = json_file_text(json, level, "bgRelPath", NULL);
    if (!path) return;
    Source source = json_file_source(json, level);
    TileArt art = reading_image(reading, reading->file, path, source);
    Layer *layer = art.frame.file ? reading_add_layer(reading, LAYER_IMAGE, source) : NULL;
    if (!layer) return;
    const json_t *place = json_file_object(json, level, "__bgPos");
    art = crop_background(json, place, art);
    Point corner = ldtk_pair(json, place, "topLeftPx", (Point){0});
    layer->offset_x = corner.x;
    layer->offset_y = corner.y;
    layer->repeat_x = layer->repeat_y = !strcmp(json_file_text(json, level, "bgPos", ""), "Repeat");
    layer->image = reading_add_art(reading, art);
}

/* ---- Layers ---- */

Layer *ldtk_add_layer(Ldtk *ldtk, const LdtkLayer *from, LayerKind kind) {
    Layer *layer = reading_add_layer(ldtk->reading, kind, from->look.source);
    if (!layer) return NULL;
    *layer = from->look;
    layer->kind = kind;
    if (kind != LAYER_TILES || reading_make_cells(ldtk->reading, layer, from->range)) return layer;
    ldtk->reading->level->layers.count--;
    return NULL;
}

static double read_fraction(JsonFile *json, const json_t *object, const char *key, double lowest,
                            double otherwise) {
    return clamp(json_file_number(json, object, key, otherwise), lowest, 1);
}

/* A layer with parallax is in its place when the level's centre is in view. One that also shrinks
 * with it does so towards that centre. */
static void read_place(Ldtk *ldtk, LdtkLayer *layer) {
    Point lag = {read_fraction(ldtk->defs, layer->definition, "parallaxFactorX", -1, 0),
                 read_fraction(ldtk->defs, layer->definition, "parallaxFactorY", -1, 0)};
    bool shrinks = json_file_boolean(ldtk->defs, layer->definition, "parallaxScaling", false);
    layer->scale = shrinks ? greater(1 - lag.x, 0.01) : 1;
    Layer *look = &layer->look;
    look->parallax_x = 1 - lag.x;
    look->parallax_y = 1 - lag.y;
    Point offset = {(double)json_file_integer(ldtk->json, layer->json, "__pxTotalOffsetX", 0,
                                              -LDTK_MAX_PIXELS, LDTK_MAX_PIXELS),
                    (double)json_file_integer(ldtk->json, layer->json, "__pxTotalOffsetY", 0,
                                              -LDTK_MAX_PIXELS, LDTK_MAX_PIXELS)};
    look->offset_x = offset.x * layer->scale + (shrinks ? lag.x * ldtk->size.x / 2 : 0);
    look->offset_y = offset.y * layer->scale + (shrinks ? lag.y * ldtk->size.y / 2 : 0);
    look->projection.cell_width = look->projection.cell_height = layer->grid_size * layer->scale;
}

/* False after a report. */
static bool read_look(Ldtk *ldtk, LdtkLayer *layer) {
    JsonFile *json = ldtk->json;
    size_t errors = json->diagnostics->errors;
    const json_t *own = layer->json;
    for (const char *const *key = NAME_LIST("__type", "__gridSize", "__cWid", "__cHei"); *key;
         key++)
        json_file_require(json, own, *key);
    layer->definition = ldtk_definition(json, &ldtk->project->layer_by_uid, own, "layerDefUid");
    layer->grid_size = (int)json_file_integer(json, own, "__gridSize", 1, 1, CELL_MAX_SIZE);
    layer->range.columns = (int)json_file_integer(json, own, "__cWid", 1, 1, LDTK_MAX_PIXELS);
    layer->range.rows = (int)json_file_integer(json, own, "__cHei", 1, 1, LDTK_MAX_PIXELS);
    layer->look = (Layer){
        .name = ldtk_name(ldtk, own, "__identifier"),
        .source = json_file_source(json, own),
        .visible = json_file_boolean(json, own, "visible", true),
        .tint = color_faded(OPAQUE_WHITE, read_fraction(json, own, "__opacity", 0, 1)),
    };
    read_place(ldtk, layer);
    return json->diagnostics->errors == errors;
}

static void read_layer(Ldtk *ldtk, const json_t *own) {
    enum { ENTITIES, INT_GRID, TILES, AUTOMATIC, UNKNOWN };
    LdtkLayer layer = {own};
    if (!read_look(ldtk, &layer)) return;
    const json_t *tileset =
        ldtk_definition(ldtk->json, &ldtk->project->tileset_by_uid, own, "__tilesetDefUid");
    switch (parse_choice(ldtk->reading, layer.look.source, "__type",
                         json_file_text(ldtk->json, own, "__type", NULL),
                         NAME_LIST("Entities", "IntGrid", "Tiles", "AutoLayer"), UNKNOWN)) {
    case ENTITIES: ldtk_read_entities(ldtk, &layer); break;
    case INT_GRID: ldtk_read_int_grid(ldtk, &layer, tileset); break;
    case TILES: ldtk_read_tiles(ldtk, &layer, tileset, "gridTiles"); break;
    case AUTOMATIC: ldtk_read_tiles(ldtk, &layer, tileset, "autoLayerTiles"); break;
    default: break;
    }
}

/* The file lists them from the front. */
static void read_layers(Ldtk *ldtk) {
    Level *level = ldtk->reading->level;
    const json_t *layers = ldtk->json->root;
    size_t highest = SIZE_MAX;
    for (size_t i = json_array_size(layers); i-- > 0;) {
        size_t placed = level->placements.count;
        const json_t *layer = json_array_get(layers, i);
        if (json_is_object(layer))
            read_layer(ldtk, layer);
        else
            json_file_error(ldtk->json, layers, NULL, "layer %zu must be an object", i + 1);
        if (level->placements.count > placed) highest = level->layers.count - 1;
    }
    if (highest == SIZE_MAX) highest = level->layers.count;
    for (size_t i = 0; i < level->layers.count; i++) {
        Layer *layer = &level->layers.items[i];
        layer->z = layer_depth(i - layer->stacked, highest);
    }
}

static bool read_level(Ldtk *ldtk, SplitJson *file, const json_t *own) {
    Reading *reading = ldtk->reading;
    JsonFile *json = &file->outline;
    size_t errors = reading->diagnostics->errors;
    for (const char *const *key = NAME_LIST("pxWid", "pxHei", "layerInstances"); *key; key++)
        json_file_require(json, own, *key);
    ldtk->size.x = (double)json_file_integer(json, own, "pxWid", 1, 1, LDTK_MAX_PIXELS);
    ldtk->size.y = (double)json_file_integer(json, own, "pxHei", 1, 1, LDTK_MAX_PIXELS);
    const JsonPart *part = split_json_part(file, own, "layerInstances");
    if (!part && reading->diagnostics->errors == errors)
        json_file_error(json, own, "layerInstances", "\"layerInstances\" must be a list");
    if (reading->diagnostics->errors > errors) return false;
    SplitJson layers;
    bool is_whole = split_json_parse_part(file, part, &layers);
    if (is_whole) {
        ldtk->layers = &layers;
        ldtk->json = &layers.outline;
        reading->level->bounds = (Box){0, 0, ldtk->size.x, ldtk->size.y};
        reading->level->parallax_origin = (Point){ldtk->size.x / 2, ldtk->size.y / 2};
        const json_t *fields = json_file_objects(json, own, "fieldInstances");
        for (size_t i = 0; i < json_array_size(fields); i++)
            read_setting(reading, json, json_array_get(fields, i));
        read_background(ldtk, json, own);
        read_layers(ldtk);
        ldtk_build_grid(ldtk);
        ldtk->layers = NULL;
        ldtk->json = NULL;
    }
    split_json_free(&layers);
    return is_whole;
}

static bool read_separate_level(Ldtk *ldtk, const char *path) {
    Reading *reading = ldtk->reading;
    const File *file = reading_find_file(reading, reading->file, path, "level file",
                                         json_file_source(ldtk->defs, ldtk->own->json));
    Buffer bytes = {0};
    SplitJson json = {0};
    bool is_usable = file && files_read(reading->files, file, &bytes) &&
                     split_json_parse(&json, reading->diagnostics, file, &bytes) &&
                     read_level(ldtk, &json, json.outline.root);
    buffer_free(&bytes);
    split_json_free(&json);
    return is_usable;
}

bool ldtk_read(Reading *reading, LdtkProject *project, const LdtkLevel *level) {
    Ldtk ldtk = {reading, project, level, &project->json->outline};
    reading->level->format = "ldtk";
    reading->level->path = level->path;
    const char *path = json_file_text(ldtk.defs, level->json, "externalRelPath", NULL);
    bool is_usable =
        path ? read_separate_level(&ldtk, path) : read_level(&ldtk, project->json, level->json);
    map_free(&ldtk.image_by_tileset);
    map_free(&ldtk.art_by_rectangle);
    return is_usable;
}
