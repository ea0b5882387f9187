/* Draws actors' pictures, each on the pixel that keeps it steady. */
#pragma once
#include "media/scene/figures.h"
#include "media/scene/scene.h"

/* The canvas has the scene's view. Each keeps its quad, to be drawn from for as long as it holds.
 */
void figures_draw(Scene *scene, Canvas *canvas, Figure *figures, size_t count);
void render_draw(const Scene *scene, Canvas *canvas,
                 const Render *render); /* in the canvas's blend mode and shader */
