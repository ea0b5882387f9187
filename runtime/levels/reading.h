/* What the level readers share while they fill a Level. Only this folder includes it. */
#pragma once
#include "levels/grid.h"

enum {
    LAYER_MAX_CELLS = 1 << 26,
    LEVEL_MAX_CELLS = 1 << 27, /* in all its layers */
    LEVEL_MAX_LAYERS = 4096,
    LEVEL_MAX_PLACEMENTS = 2000000,
    LEVEL_MAX_ARTS = 1 << 20,
    CELL_MAX_SIZE = 1 << 14,
};

#define NAME_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define OPAQUE_WHITE 0xffffffffU

static inline double within_limit(double coordinate) {
    return clamp(coordinate, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

typedef struct {
    Files *files;
    Names *names;
    Diagnostics *diagnostics;
    const File *file; /* NULL for a level given as text */
    Level *level;
    Arena scratch; /* freed when the reading ends */
    GridBuilder grid;
    Map used_keys, duplicates_by_hash, used_files;
    size_t cell_count;
    LevelPatches patches; /* borrowed */
} Reading;

/* Each returns false, after a report, if nothing can be used. */
bool xml_level_read(Reading *reading, const XmlNode *root);
bool tiled_read(Reading *reading, const XmlNode *root);
bool claw_read(Reading *reading, const Buffer *bytes);
/* A map is read with only the tiles that it uses. This adds an art for each tile of its tilesets.
 */
void tiled_add_every_tile(Reading *reading, const XmlNode *tilesets, Projection projection);

void reading_end(Reading *reading); /* frees all but the level */
void reading_uses_file(Reading *reading, const File *file);
const XmlNode *reading_parse_file(Reading *reading, const File *file); /* NULL after a report */
const XmlNode *reading_parse_root(Reading *reading, const File *file,
                                  const char *root_name); /* likewise */

/* These take a path that is written in `from`, which may be NULL. If they find no file, they report
 * it and who asked for it. */
const File *reading_find_file(Reading *reading, const File *from, const char *path,
                              const char *what, Source source);
TileArt reading_image(Reading *reading, const File *from, const char *path, Source source);

/* A map's layer's z. Actors, whose z is near zero, come just above the highest that holds one. */
double layer_depth(size_t index, size_t highest);
/* As `grid_cover`, but false after a report past the limit. */
bool reading_cover(Reading *reading, CellRange extent, Source source);
/* NULL, after a report, past the limit. Valid until the next layer is added. */
Layer *reading_add_layer(Reading *reading, LayerKind kind, Source source);
bool reading_make_cells(Reading *reading, Layer *layer, CellRange range); /* false likewise */
Cell reading_add_art(Reading *reading, TileArt art);
/* Returns its key, which is a new one unless its own is free; zero past the limit. */
uint64_t reading_place(Reading *reading, Placement placement);
const PlacementDetails *reading_details(Reading *reading, PlacementDetails details);

/* The layer that a patch's <Tiles> names. NULL after a report. */
Layer *reading_find_layer(Reading *reading, const XmlNode *tiles);

/* Indexes its objects, of which no more may then be added. */
void reading_index_objects(Layer *layer);

/* Attributes. A wrong one is reported and, like an absent one, gives `otherwise`. */
double read_number(Reading *reading, const XmlNode *node, const char *name, double otherwise);
double read_within(Reading *reading, const XmlNode *node, const char *name, double otherwise,
                   double min, double max);
int read_integer(Reading *reading, const XmlNode *node, const char *name, int otherwise, int min,
                 int max);
bool read_flag(Reading *reading, const XmlNode *node, const char *name, bool otherwise);
int read_choice(Reading *reading, const XmlNode *node, const char *name, const char *const *choices,
                int otherwise);
Name read_name(Reading *reading, const XmlNode *node, const char *name); /* NULL if empty */
/* Likewise for any text, of which `what` is the name in the report. */
double parse_number(Reading *reading, Source source, const char *what, const char *text,
                    double otherwise, double min, double max);
int parse_choice(Reading *reading, Source source, const char *what, const char *text,
                 const char *const *choices, int otherwise);
