/* What casts a shadow: solid tiles, Movers that are solid from every side, and bodies. These only
 * read, and take the world whose hooks physics has set. */
#pragma once
#include "physics/geometry/convex.h"
#include "world/world.h"

typedef void SolidVisitor(void *context, const Convex *shape);

/* Each visits, in no set order, the shapes that may touch the box. */
void solid_tiles_visit(const World *world, Box box, SolidVisitor *visit, void *context);
/* They are placed as they are drawn at `blend`, between the last two ticks. */
void solid_actors_visit(const World *world, Box box, double blend, ActorId except,
                        SolidVisitor *visit, void *context);
