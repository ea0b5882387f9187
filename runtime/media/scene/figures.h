/* The actors that have a picture, so that a frame costs what is on the screen. Those in view are in
 * a list that keeps its order from frame to frame. The rest wait in a spatial index, which hears
 * when they move. Both catch up with the world when they are asked, and cost nothing until then. */
#pragma once
#include "media/gfx/renderer.h"
#include "media/scene/picture.h"
#include "world/world.h"

typedef struct Figures Figures;

/* What decides the order of drawing. */
typedef struct {
    double z, depth;
    ActorId actor;
} Rank;

/* An actor in view. */
typedef struct {
    Rank rank;
    Position *position;
    const Render *render;
    /* How it was last drawn, which holds for as long as the fields after these three do. */
    Texture *texture; /* NULL if it takes more than the quad to draw it */
    Quad quad;        /* from the pixel on which the corner lies */
    Point corner;     /* from the actor to the top left of its picture */
    const ImageFrame *frame;
    float angle;
    int8_t facing; /* zero: nothing is known */
    bool is_plain; /* it has no blend mode or shader */
    bool is_animated;
} Figure;

typedef ARRAY(Figure) FigureList;

Figures *figures_create(World *world);
void figures_destroy(Figures *figures);
void figures_invalidate(Figures *figures);   /* after the sizes of images have changed */
void figures_forget_quads(Figures *figures); /* after the scale or the filter has changed */
/* Those that may touch the view and a few more, from back to front. Valid until the next call. */
FigureList *figures_in(Figures *figures, Box view, double blend);

Posture figure_posture(const Look *look, int facing, double angle); /* with its pivot at 0,0 */
/* In a level that is sorted by y, an actor stands at the bottom of its picture. It may have none.
 */
double figure_depth(const World *world, const Position *position, const Look *look, double blend);

static inline int ranks_compare(const Rank *a, const Rank *b) {
    if (a->z != b->z) return a->z < b->z ? -1 : 1;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    return (a->actor.bits > b->actor.bits) - (a->actor.bits < b->actor.bits);
}

/* Whether its place on the screen does not simply follow from its place in the world. */
static inline bool look_is_backdrop(const Look *look) {
    return look->repeat_x || look->repeat_y || look->parallax_x != 1 || look->parallax_y != 1;
}
