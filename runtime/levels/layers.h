/* What a level looks like: layers of tiles, images and objects, which name their art by index. */
#pragma once
#include "base/blend.h"
#include "base/spatial.h"
#include "content/images.h"
#include "levels/projection.h"
#include "levels/shapes.h"

/* An index into the level's `arts`, under Tiled's flags. Zero is empty. */
typedef uint32_t Cell;

#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U /* on a hexagonal map, a turn of 60 degrees */
#define CELL_TURN_120 0x10000000U
#define CELL_FLAGS 0xf0000000U

typedef struct {
    uint32_t art;
    double until; /* seconds from the start of the loop */
} ArtStep;

/* One kind of tile. Every level's first arts stand for the basic shapes, in their order. */
typedef struct {
    /* With no file it is drawn from its layer's tileset, or else as its colour and its shape. */
    ImageFrame frame;
    double width, height; /* as drawn */
    double offset_x, offset_y;
    const ArtStep *steps; /* of its animation */
    size_t step_count;
    double largest_side;    /* of all its frames */
    uint32_t sheet, number; /* what scripts call it, in the layers of that sheet; may be zero */
    uint32_t tileset_frame; /* from 1; zero: chosen by its shape and its neighbours */
    uint32_t color;
    uint16_t shape;
} TileArt;

/* An image that tiles are cut from as they are needed, which are numbered row by row from 1. */
typedef struct {
    ImageFrame image;
    int tile_size, columns, rows, spacing, padding;
    double scale; /* as drawn */
    Point corner; /* where a tile's top left is, from its cell's */
} TileSheet;

typedef enum { ALIGN_START, ALIGN_CENTER, ALIGN_END } TextAlign;

typedef struct {
    const char *text;
    double size;
    uint32_t color;
    TextAlign horizontal, vertical;
    bool wrap;
} ObjectText;

/* A tile, a text or an outline. */
typedef struct {
    SpatialEntry entry;
    double x, y; /* the centre */
    float width, height, angle, opacity;
    Cell cell;
    uint32_t point_count;
    const Point *points; /* from the centre, already turned; NULL for a plain box */
    const ObjectText *text;
    bool open;        /* a polyline */
    bool editor_only; /* a marker or an actor's picture, which a running game leaves out */
    uint64_t key;     /* of its placement, or zero */
} LayerObject;

typedef enum { LAYER_TILES, LAYER_IMAGE, LAYER_OBJECTS } LayerKind;

typedef struct {
    LayerKind kind;
    Name name;
    Source source;
    double z;       /* among actors; at the same z, layers come first, in their order */
    uint32_t order; /* in the file */
    bool visible, repeat_x, repeat_y;
    double offset_x, offset_y;
    double parallax_x, parallax_y; /* 1 moves with the world, 0 stays on the screen */
    uint32_t tint;                 /* with the opacity */
    Blend blend;

    Projection projection;
    CellRange range;
    Cell *cells;               /* row by row */
    double overhang;           /* how far any art reaches outside its cell */
    Name tileset;              /* an image with the frames of docs/levels.md; may be NULL */
    uint32_t sheet;            /* whose arts its tiles' numbers mean */
    const TileSheet *cut_from; /* may be NULL */
    /* Tiles that a file stacks in one cell lie in layers that follow each other. This is how many
     * of them are under this one. */
    uint32_t stacked;
    /* Whether it lies on the collision grid, and shows each changed cell as `changed_art`. */
    bool collides;
    Cell changed_art[BASIC_SHAPE_COUNT];

    Cell image;

    ARRAY(LayerObject) objects; /* back to front */
    Spatial index;
    uint32_t outline_color;
} Layer;

int layers_compare_order(const void *a, const void *b); /* for sorting */
void layer_make_room(Layer *layer, const TileArt *art); /* grows its overhang */

static inline uint32_t cell_art(Cell cell) {
    return cell & ~CELL_FLAGS;
}

/* The same picture from flips and then, for a diagonal flip, a clockwise turn of 90 degrees. */
static inline Cell cell_without_diagonal(Cell cell) {
    if (!(cell & CELL_FLIP_DIAGONAL)) return cell;
    return cell_art(cell) | (cell & CELL_FLIP_Y ? CELL_FLIP_X : 0) |
           (cell & CELL_FLIP_X ? 0 : CELL_FLIP_Y);
}

/* The cell must be in the layer's range. */
static inline Cell *layer_cell(const Layer *layer, int column, int row) {
    CellRange range = layer->range;
    return &layer->cells[(size_t)(row - range.row) * range.columns + (column - range.column)];
}
