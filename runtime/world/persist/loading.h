/* What the files of a load share. Every number that they read is distrusted: one that
 * makes no sense fails the reader, and with it the load. */
#pragma once
#include "world/persist/saved_actors.h"
#include "world/persist/world_save.h"

/* No game lasts so long, and sums of such counts cannot overflow. */
#define LARGEST_COUNT (UINT64_C(1) << 41)

struct WorldLoad {
    World *world;
    Reader *in;
    Source source;
    Level *level; /* NULL: the world's own serves */
    ARRAY(Name) names;
    TileShift shift; /* from the saved level to today's */
    PlacementRecords placements;
    SavedActors saved;
    ARRAY(SavedComponent) components; /* of the actor being read */
    bool wants_globals;
    Components loaded, created;
};

static inline void refuse_if(WorldLoad *load, bool is_nonsense) {
    if (is_nonsense) load->in->failed = true;
}

static inline uint64_t read_up_to(WorldLoad *load, uint64_t highest) {
    uint64_t number = reader_unsigned(load->in);
    refuse_if(load, number > highest);
    return load->in->failed ? 0 : number;
}

static inline Name read_optional_name(WorldLoad *load) {
    uint64_t number = read_up_to(load, load->names.count + 1);
    if (number > load->names.count) {
        Name name = reader_name(load->in, load->world->names);
        array_push(&load->names, name ? name : names_intern(load->world->names, ""));
    }
    return number ? load->names.items[number - 1] : NULL;
}

static inline Name read_name(WorldLoad *load) {
    Name name = read_optional_name(load);
    return name ? name : names_intern(load->world->names, "");
}

void read_saved_actors(WorldLoad *load);
void restore_saved_actors(WorldLoad *load); /* once the placements are matched */
