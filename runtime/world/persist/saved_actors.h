/* Actors as a save holds them, whether or not today's files can make them. */
#pragma once
#include "world/internal.h"

/* An actor's first number. */
enum {
    SAVED_GLOBAL = 1 << 0,
    SAVED_POSITIONED = 1 << 1,
    SAVED_PLACED = 1 << 2, /* the index of its placement follows */
    SAVED_PLAIN = 1 << 3,  /* it never had a prototype */
    SAVED_EXTRAS = 1 << 4,
};

/* A component's. */
enum {
    SAVED_ADDED = 1 << 0,
    SAVED_REMOVED = 1 << 1,
    SAVED_DORMANT = 1 << 2, /* its format and clocks follow */
};

typedef struct {
    Name name;
    Value value;
} SavedProperty;

typedef struct {
    Name name;
    unsigned flags;
    ARRAY(SavedProperty) properties;
    Reader state; /* with the format that it was written in */
    ARRAY(Timer) timers;
    uint64_t tick, game_tick; /* when it last lived, which is what its timers count from */
} SavedComponent;

typedef struct {
    ActorId id;
    unsigned flags;
    Name type;
    size_t placement; /* its index among the save's */
    ActorExtras extras;
    ARRAY(SavedComponent) components;
} SavedActor;

/* Its actors' arrays lie in the arena, and cannot grow. */
typedef struct {
    ARRAY(SavedActor) actors; /* by id */
    Arena arena;
    ARRAY(Value) values; /* all those of their properties */
} SavedActors;

void saved_actors_free(SavedActors *saved);

/* Retained. NULL, and the cause as a clause, if the files cannot make this actor today. `placement`
 * is as in Actor. */
Blueprint *saved_actor_blueprint(World *world, const SavedActor *saved, size_t placement,
                                 const char **why);
/* Whether the files can give this actor that component today. */
bool saved_component_fits(const World *world, const Actor *actor, const SavedComponent *saved);
