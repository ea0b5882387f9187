/* The parts of the LDtk reader. */
#pragma once
#include "levels/ldtk/ldtk_project.h"

enum { LDTK_MAX_PIXELS = 1 << 24 };

/* A layer of IntGrid values, until the level's grid is made of them. */
typedef struct {
    size_t first;        /* the level's layers from this one show them */
    size_t values;       /* the last of those, which holds them */
    Map shape_by_number; /* for the values that collide */
} IntGrid;

typedef struct {
    Reading *reading;
    LdtkProject *project;
    const LdtkLevel *own;
    JsonFile *defs;          /* the project's file */
    const SplitJson *layers; /* the level's */
    JsonFile *json;          /* their outline */
    Point size;
    Map image_by_tileset, art_by_rectangle;
    ARRAY(IntGrid) int_grids;
} Ldtk;

/* One of the level's layers in the file. */
typedef struct {
    const json_t *json, *definition;
    Layer look; /* what each Layer that shows it starts as */
    int grid_size;
    double scale; /* by its parallax */
    CellRange range;
} LdtkLayer;

/* ldtk_project.c */
uint64_t ldtk_key(const char *iid); /* as a placement's; zero for NULL */
/* What the object's `key` is the uid of. NULL if it is null, or after a report. */
const json_t *ldtk_definition(JsonFile *json, const Map *by_uid, const json_t *object,
                              const char *key);

/* ldtk.c */
Point ldtk_pair(JsonFile *json, const json_t *object, const char *key, Point otherwise);
uint32_t ldtk_color(JsonFile *json, const json_t *object, const char *key, uint32_t otherwise);
Name ldtk_name(Ldtk *ldtk, const json_t *object, const char *key); /* in the layers; may be NULL */
/* NULL after a report. Valid until the next layer is added. */
Layer *ldtk_add_layer(Ldtk *ldtk, const LdtkLayer *from, LayerKind kind);

/* ldtk_tiles.c */
/* The tileset's whole image. It has no file if that is missing, or is one of LDtk's own. */
TileArt ldtk_tileset_image(Ldtk *ldtk, const json_t *tileset);
void ldtk_read_tiles(Ldtk *ldtk, const LdtkLayer *from, const json_t *tileset, const char *key);

/* ldtk_int_grid.c */
void ldtk_read_int_grid(Ldtk *ldtk, const LdtkLayer *from, const json_t *tileset);
void ldtk_build_grid(Ldtk *ldtk); /* and frees `int_grids` */

/* ldtk_entities.c */
void ldtk_read_entities(Ldtk *ldtk, const LdtkLayer *from);

/* ldtk_fields.c */
PlacementDetails ldtk_read_fields(Ldtk *ldtk, const LdtkLayer *from, const json_t *entity);
