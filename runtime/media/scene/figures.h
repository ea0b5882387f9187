/* The actors that have a picture, in a spatial index, so that a frame costs what is on the screen.
 * The index catches up with the world when it is asked, and costs nothing until then. */
#pragma once
#include "media/scene/picture.h"
#include "world/world.h"

typedef struct Figures Figures;
typedef ARRAY(const Render *) RenderList;

Figures *figures_create(World *world);
void figures_destroy(Figures *figures);
void figures_invalidate(Figures *figures); /* after the sizes of images have changed */
/* Replaces `found` with the visible Renders that may touch the box, in no particular order. */
void figures_find(Figures *figures, Box box, RenderList *found);

Posture figure_posture(const Look *look, int facing, double angle); /* with its pivot at 0,0 */

/* Whether its place on the screen does not simply follow from its place in the world. */
static inline bool look_is_backdrop(const Look *look) {
    return look->repeat_x || look->repeat_y || look->parallax_x != 1 || look->parallax_y != 1;
}
