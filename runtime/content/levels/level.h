/* The one level model that the XML, Tiled and Claw readers fill. It is immutable once loaded; the
 * world keeps the tiles that a game changes. */
#pragma once
#include "base/geometry.h"
#include "content/files.h"
#include "content/xml.h"

typedef enum {
    COLLISION_NONE,
    COLLISION_SOLID,
    COLLISION_ONE_WAY,
    COLLISION_LADDER,
    COLLISION_DEADLY
} Collision;

/* A trapezoid with upright sides, in pixels from its cell's top left corner, and inside the cell.
 * Readers cut every colliding tile, mask and object into these. */
typedef struct {
    Collision kind;
    float left, right;
    float top_left, top_right, bottom_left, bottom_right;
} TilePiece;

typedef struct {
    const TilePiece *pieces;
    size_t piece_count;
} TileShape;

/* Every grid's first shapes are these, which `physics.set_tile` can name. */
enum {
    SHAPE_EMPTY,
    SHAPE_SOLID,
    SHAPE_ONE_WAY,
    SHAPE_LADDER,
    SHAPE_DEADLY,
    SHAPE_SLOPE_UP,
    SHAPE_SLOPE_DOWN,
    BASIC_SHAPE_COUNT
};

/* Outside it is empty. A level without tiles has no cells, but has a cell size and the shapes. */
typedef struct {
    double left, top, cell_width, cell_height;
    int columns, rows;
    uint16_t *cells; /* indexes into `shapes`, row by row */
    const TileShape *shapes;
    size_t shape_count;
} CollisionGrid;

typedef struct {
    Name name;
    /* Shaped like <Spawn> or, when `one_off`, <Actor>: its children are components, and it may have
     * `tags`. A reference to a Tiled object is the text "#12", followed, if that is a polyline or a
     * polygon, by its points as offsets from this placement: "#12 0,0 64,-32". May be NULL. */
    const XmlNode *overrides;
    bool one_off;
} PlacementDetails;

typedef struct {
    /* Not zero, and unique in the level. Editing other placements does not change it: it is a Tiled
     * object's id, or a hash of the name, or of the type and position and a count of twins. */
    uint64_t key;
    Name type;
    double x, y;
    Source source;
    const PlacementDetails *details; /* NULL for most */
    float width, height;             /* zero, or the size for an unsized Trigger or Mover */
    bool has_x, has_y;
    bool lenient; /* an unknown type warns once and leaves a plain actor */
} Placement;

typedef struct Level {
    Name path; /* as `files_find` takes it; NULL for a level given as text */
    Arena arena;
    bool has_gravity, sort_by_y;
    double gravity;
    Box bounds; /* of the tiles, for the camera; empty without any */
    CollisionGrid grid;
    ARRAY(Placement) placements;
    FileList files; /* every file that it was read from, for reloads */
} Level;

/* Each reports all that is wrong. NULL if nothing can be used; else the level without its broken
 * parts. */
Level *level_read(Files *files, Names *names, Diagnostics *diagnostics, const File *file);
Level *level_parse(Files *files, Names *names, Diagnostics *diagnostics, Name label,
                   const char *xml);
Level *level_empty(void);
/* Applies the <Spawn>, <Actor> and <Remove> children of a <Patch level="...">. */
void level_patch(Level *level, Names *names, Diagnostics *diagnostics, const XmlNode *patch);
void level_free(Level *level); /* takes NULL */
