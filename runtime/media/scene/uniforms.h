/* Fills in a Shading from the world. */
#pragma once
#include "media/gfx/shading.h"
#include "media/scene/scene.h"

/* The uniforms are the properties of the actor's component for that shader, or their defaults. Its
 * `place` is in the units of the canvas's view. False if it has never been read without a fault. */
bool shading_begin(Shading *shading, Scene *scene, const Canvas *canvas, const Shader *shader,
                   ActorId actor);
/* `index` says which of the uniform's properties. The value has that one's type. */
void shading_set(Shading *shading, Scene *scene, const Uniform *uniform, int index, Value value);

/* Puts all of the canvas through the shaders of the Effects, those that cover the interface or the
 * others. `spare` is the caller's, to keep between frames. */
void effects_apply(Scene *scene, Canvas *canvas, Canvas **spare, bool over_ui);
