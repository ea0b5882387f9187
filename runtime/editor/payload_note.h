/* An event's payload, kept for an actor's history. Every event is noted and few are ever read, so a
 * note holds numbers and actors as they are, and becomes text only when it is shown. */
#pragma once
#include "world/world.h"

void note_text(Buffer *note, const char *text, size_t length);
void note_number(Buffer *note, double number);
void note_actor(Buffer *note, const World *world, ActorId actor);      /* its type outlasts it */
void note_facts(Buffer *note, const World *world, const Event *event); /* of the engine's event */
void note_read(const Buffer *note, const World *world, Buffer *text);
