/* The parts of the Tiled reader. The map's layers are read first; objects become placements and
 * collision is cut afterwards, when every id and the whole extent are known. */
#pragma once
#include "levels/reading.h"

enum { TEMPLATE_MAX_DEPTH = 4, COLLISION_UNSET = -1, TILED_MAX_INDEX = 1 << 24 };

typedef struct {
    const File *file;    /* that its paths start from */
    const XmlNode *node; /* NULL if it could not be read */
    TileArt sheet;       /* the whole image; no file in a collection of images */
    bool is_collection, fits_grid, keeps_aspect, lacks_tile;
    int tile_width, tile_height, margin, spacing, columns, rows;
    int alignment; /* of objects: zero, or 1 to 9 from the top left in reading order */
    Map node_by_id, art_by_id;
} Tileset;

typedef struct {
    uint32_t first_gid;
    Tileset *tileset;
} TilesetUse;

/* A map or a template: what its gids and its paths are relative to. */
typedef struct {
    const File *file;
    TilesetUse *tilesets; /* by gid */
    size_t tileset_count;
} Scope;

/* Where one of the level's arts came from. */
typedef struct {
    const Tileset *tileset;
    const XmlNode *node; /* its <tile>, if it has one */
    bool animation_read;
} TileOrigin;

/* An object's element, then those of its templates; the first to give something wins. */
typedef struct {
    const XmlNode *nodes[TEMPLATE_MAX_DEPTH];
    const Scope *scopes[TEMPLATE_MAX_DEPTH];
    size_t count;
} Lineage;

typedef enum { FIGURE_POINT, FIGURE_BOX, FIGURE_ROUNDED, FIGURE_POLYGON, FIGURE_LINE } Figure;

typedef struct {
    Lineage lineage;
    size_t layer;
    uint32_t id;
    double depth; /* orders it in its layer */
    Figure figure;
    LayerObject shown;
    bool visible, referenced;
    Name type;
    XmlNode *overrides;
} TiledObject;

/* What the reader keeps beside each of the level's layers. */
typedef struct {
    int collision; /* a basic shape, or COLLISION_UNSET */
    bool has_z;
} LayerNotes;

typedef struct {
    Reading *reading;
    Source source;
    bool infinite, lacks_tileset;
    Projection projection;
    CellRange range;
    CellRange painted; /* the blocks of an infinite map that hold tiles */
    Scope scope;
    Map tileset_by_file, template_by_file, object_by_id;
    ARRAY(Tileset *) tilesets;
    ARRAY(TileOrigin) origins; /* by art */
    ARRAY(LayerNotes) notes;   /* by layer */
    ARRAY(TiledObject) objects;
    Cell missing_art;
    size_t spent;
} Tiled;

/* tiled.c */
/* Templates and tiles multiply what objects hold. False, after a report, once that is too much. */
bool tiled_spend(Tiled *tiled, size_t bytes);
bool tiled_is_spent(const Tiled *tiled);
/* NULL after a report that names the file and who asked for it. */
const File *tiled_find_file(Tiled *tiled, const File *from, const XmlNode *node,
                            const char *attribute, const char *what);
uint32_t tiled_color(Tiled *tiled, Source source, const char *text, uint32_t otherwise);

/* tiled_tileset.c */
Scope tiled_read_tilesets(Tiled *tiled, const File *file, const XmlNode *parent);
TileArt tiled_read_image(Tiled *tiled, const File *from, const XmlNode *image);
Cell tiled_add_art(Tiled *tiled, TileArt art, TileOrigin origin);
Cell tiled_cell(Tiled *tiled, const Scope *scope, uint32_t gid, Source source);
void tiled_free_tilesets(Tiled *tiled);

/* tiled_data.c */
void tiled_read_cells(Tiled *tiled, const XmlNode *node, Layer *layer);

/* tiled_patches.c */
void tiled_patch_cells(Tiled *tiled);

/* tiled_objects.c */
Lineage tiled_lineage(Tiled *tiled, const Scope *scope, const XmlNode *node);
const XmlNode *lineage_giver(const Lineage *lineage, const char *attribute); /* never NULL */
/* Replaces `outline` with the object's, turned, where the projection puts it. */
Figure tiled_outline(Tiled *tiled, const Lineage *lineage, const Projection *projection,
                     Points *outline);
void tiled_read_objects(Tiled *tiled, const XmlNode *group, size_t layer);

/* tiled_properties.c */
const XmlNode *tiled_property(const XmlNode *owner, const char *name); /* the owner may be NULL */
const char *tiled_property_text(const XmlNode *property);              /* NULL for NULL */
void tiled_read_overrides(Tiled *tiled, TiledObject *object);
/* Overrides a property of its Position, unless a custom property has. */
void tiled_set_position(Tiled *tiled, TiledObject *object, const char *property, double value);

/* tiled_placements.c */
Point tiled_centre(const Tiled *tiled, const TiledObject *object); /* with its layer's offset */
void tiled_place_objects(Tiled *tiled);

/* tiled_collision.c */
int tiled_collision_of(Tiled *tiled, const XmlNode *owner, int otherwise);
void tiled_build_grid(Tiled *tiled);
