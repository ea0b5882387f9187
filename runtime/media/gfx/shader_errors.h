/* Has the card compile a game's shaders, and words its driver's complaints as our own. */
#pragma once
#include "base/text.h"
#include "media/gfx/renderer.h"
#include "world/components/shaders.h"

/* A shader that fails is reported, and goes on as it last compiled. */
void shader_compile(Renderer *renderer, const Shader *shader, Names *names,
                    Diagnostics *diagnostics);
/* The first error of a driver's log, and its line or zero. */
Span shader_log_error(const char *log, int *line);
