/* Which cells a point can see, with soft edges. */
#pragma once
#include "media/lighting/field.h"

/* Fills `seen`, over the cells of `cover`, with how much of a light at `origin` comes to each, from
 * 0 to 1. The origin must be among those cells. Those beyond `radius` may be left dark. */
void shadows_cast(Field *seen, const Field *cover, Point origin, double radius);
/* The middle of the nearest open cell, for a torch that hangs on a wall. It is the point itself if
 * that is in the open, or if all of the box is solid. */
Point nearest_opening(const Field *cover, Point point, Box within);
