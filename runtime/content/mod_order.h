/* Decides which of the known mods load, and in what order. Only mods.c uses it. */
#pragma once
#include "content/mods.h"

typedef struct {
    ARRAY(Mod *) in_order; /* of id */
    Map by_id;
    Name game_id;
} KnownMods;

Mod *known_mod(const KnownMods *known, const char *id); /* NULL if there is none */
/* Sets each mod's `loaded`, or else reports and sets the `problem` of one that is wanted. */
void mods_put_in_order(const KnownMods *known, Diagnostics *diagnostics, PackageList *order);
