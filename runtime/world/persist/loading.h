/* What world_load.c and actor_load.c share. Every number that they read is distrusted: one that
 * makes no sense fails the reader, and with it the load. */
#pragma once
#include "world/internal.h"
#include "world/persist/world_save.h"

/* No game lasts so long, and sums of such counts cannot overflow. */
#define LARGEST_COUNT (UINT64_C(1) << 41)

typedef struct {
    uint64_t key;
    Name type;
    ActorId actor;
    size_t today; /* 1 + its index in today's level, or zero */
} SavedPlacement;

typedef struct {
    Name name;
    unsigned flags;
    size_t first_property, property_count;
    Reader state;
    size_t first_timer, timer_count;
    bool is_used;
} SavedComponent;

typedef struct {
    Name name;
    Value value;
} SavedProperty;

struct WorldLoad {
    World *world;
    Reader *in;
    Source source;
    Level *level; /* NULL: the world's own serves */
    ARRAY(Name) names;
    ARRAY(SavedPlacement) placements;
    bool wants_globals, has_new_globals;
    Map prototypes; /* by type, for those found so far */
    Components loaded, created;
    /* Of the actor being read. */
    ARRAY(SavedComponent) components;
    ARRAY(SavedProperty) properties;
    ARRAY(Timer) timers;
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
    if (number > load->names.count)
        array_push(&load->names, reader_name(load->in, load->world->names));
    return number ? load->names.items[number - 1] : NULL;
}

static inline Name read_name(WorldLoad *load) {
    Name name = read_optional_name(load);
    return name ? name : names_intern(load->world->names, "");
}

void read_saved_actors(WorldLoad *load);
void forget_saved_components(WorldLoad *load);
