/* Draws the world: level layers, pictures and `draw` hooks in order of z, then `draw_ui` hooks. */
#pragma once
#include "media/scene/named_canvases.h"
#include "media/scene/pen.h"
#include "media/text/font.h"
#include "world/world.h"

typedef struct Scene Scene;

Scene *scene_create(World *world, Textures *textures, Fonts *fonts);
void scene_destroy(Scene *scene);
void scene_reload(Scene *scene, bool assets_changed);
/* For the editor: in place of the camera, and without the `draw_ui` hooks. NULL ends that. */
void scene_look_at(Scene *scene, const Box *view);
void scene_lift_dark(Scene *scene, bool lifts); /* for the editor too */
void scene_draw(Scene *scene, Canvas *canvas, double blend);

World *scene_world(const Scene *scene);
Textures *scene_textures(const Scene *scene);
NamedCanvases *scene_canvases(Scene *scene);
const Image *scene_image(Scene *scene, Name name, Source asked_by); /* a canvas, or else a file */
Pen *scene_pen(Scene *scene);                                       /* NULL outside draw hooks */
double scene_blend(const Scene *scene); /* of the frame being drawn, or else the last */
Box scene_view(const Scene *scene);     /* likewise, with the camera's shake */
Pose scene_pose(const Scene *scene, const Position *position); /* as drawn; only in a draw hook */
/* The seconds that the frame shows. They stand still with the world, unless the actor, which may be
 * none, goes on through a pause. */
double scene_time(const Scene *scene, ActorId actor);
/* The topmost actor whose picture covers a point of the world; backdrops do not count. */
ActorId scene_pick(Scene *scene, Point point);
