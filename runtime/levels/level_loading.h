/* For those who ask of many levels whether they are there. */
#pragma once
#include "content/content.h"

/* As `content_has_level`, but `known` remembers each LDtk project's levels, so that it is not read
 * for each of them. Begin with an empty map, and keep it only while no file changes. */
bool content_knows_level(Content *content, const char *path, Map *known);
