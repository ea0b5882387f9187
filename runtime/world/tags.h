/* Finding actors by tag. Results are in id order, and never hold a destroyed actor. */
#pragma once
#include "world/actors.h"

bool actor_has_tag(const Actor *actor, Name tag);
void actor_set_tag(World *world, ActorId id, Name tag, bool has);
/* Valid until the next spawn, or the next call into this file. */
const ActorIds *tags_members(World *world, Name tag);
size_t tags_count(const World *world, Name tag);
ActorId tags_first(World *world, Name tag); /* the oldest, or none */
/* The nearest within the radius (which may be infinite), other than `except`; the lowest id of
 * equals. */
ActorId tags_nearest(World *world, Name tag, Point from, double radius, ActorId except);
