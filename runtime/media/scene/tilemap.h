/* Turns a level's layers into stamps and filled shapes for a Painter: the window's batch, or the
 * canvas of `troupe render`. It costs what is in view. Everything is in world coordinates. */
#pragma once
#include "content/content.h"
#include "world/tiles.h"

typedef struct {
    ImageFrame frame;
    double x, y, width, height; /* x and y are the centre */
    double angle;               /* degrees clockwise, after the flips */
    bool flip_x, flip_y;
    uint32_t tint;
} Stamp;

typedef struct {
    const char *text;
    double x, y, width, height; /* its box; x and y are the top left */
    double size;                /* of a line, in pixels */
    uint32_t color;
    TextAlign align, vertical_align;
    bool wrap;
} Caption;

typedef struct Tilemap Tilemap;

typedef struct {
    void *context;
    void (*stamp)(void *context, const Stamp *stamp);
    void (*fill)(void *context, const Point corners[4], uint32_t color); /* convex */
    void (*text)(void *context, const Caption *caption);
    /* Optional: draws the cells in view of a layer that is shifted so. False leaves them to `stamp`
     * and `fill`. */
    bool (*cells)(void *context, const Tilemap *map, const Layer *layer, Point shift);
} Painter;

struct Tilemap {
    Content *content;
    const Level *level;
    const Tiles *tiles; /* NULL: as the level has them */
    Box view;
    double seconds; /* for animated tiles */
    Painter painter;
    /* As an editor shows the whole map: without parallax, and with every object. */
    bool as_editor;
};

void tilemap_draw(const Tilemap *map, const Layer *layer); /* nothing if it is hidden */

typedef struct {
    double from, until; /* seconds, both included */
} Period;

/* Draws, unshifted, the cells whose anchors lie in the box, less its right and bottom edges. It
 * gives the time for which they look so. */
Period tilemap_draw_anchored(const Tilemap *map, const Layer *layer, Box anchors);
