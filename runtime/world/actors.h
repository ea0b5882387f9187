/* The registry knows which actors exist. Their state lives in components.
 * Ids are never reused, so keep an id across ticks, never an Actor pointer.
 * A destroyed actor stays readable until the tick ends. Any id is safe to pass. */
#pragma once
#include "levels/level.h"
#include "world/components/position.h"

/* A property that `world.spawn` or `add` gave a value, which reloads then leave alone. */
typedef struct {
    Name component, property;
} Pin;

/* What few actors have. */
typedef struct {
    Name name;
    ARRAY(Name) tags; /* added to the blueprint's */
    ARRAY(Name) dropped_tags;
    ARRAY(Pin) pins;
    Name key; /* of an actor that was carried out of its level */
} ActorExtras;

enum {
    ACTOR_DESTROYED = 1,
    ACTOR_GLOBAL = 2,
    ACTOR_UNLOADED = 4, /* destroyed with its level or its placement, so it sends no `destroyed` */
    ACTOR_POSITIONED = 8, /* `world.spawn` gave its x and y, which reloads then leave alone */
};

typedef struct {
    ActorId id;         /* none while the slot is free */
    Position *position; /* its first component; the others follow by `next` */
    Blueprint *blueprint;
    ActorExtras *extras; /* may be NULL */
    uint32_t placement;  /* 1 + its index in the level's, or zero */
    unsigned flags : 31 - ACTOR_SLOT_BITS;
    unsigned next_in_bucket : ACTOR_SLOT_BITS + 1; /* 1 + a slot, or zero; see SerialIndex */
} Actor;

typedef struct {
    ComponentType *type;
    const Property *property;
    Value value; /* accepted by the property; borrowed */
} Override;

typedef struct {
    Blueprint *blueprint;
    bool has_position;
    double x, y;
    Name name;
    const Override *overrides; /* each on a component that the blueprint has */
    size_t override_count;
} SpawnDef;

enum { ACTOR_MAX_COUNT = 2000000, SPAWN_MAX_DEPTH = 40 };

/* Runs `init` and `post_init` before it returns. No actor, and the cause, past a limit. */
ActorId actor_spawn(World *world, const SpawnDef *def, Buffer *why);
void actor_destroy(World *world, ActorId id); /* a second call does nothing */
/* Makes an actor without running any script, for what its components report of the way they are set
 * up. The world must be cleared before it is played. */
void actor_try_out(World *world, Blueprint *blueprint);
/* Removes the actor with this serial and all younger ones, without `destroyed` events. */
void actors_unload_from(World *world, uint32_t serial);
/* NULL, and the cause, if it has one already, lacks a requirement or is past a limit. */
Component *component_add(World *world, ActorId id, ComponentType *type, const Override *overrides,
                         size_t override_count, Buffer *why);
/* Runs `on_destroy`. False, and the cause, for Position or what a sibling requires. */
bool component_remove(World *world, Component *component, Buffer *why);

Name actor_name(const Actor *actor); /* NULL without one */
bool actor_key(const World *world, const Actor *actor,
               Buffer *key); /* false unless it was placed */
const Placement *actor_placement(const World *world,
                                 const Actor *actor); /* NULL unless placed in this level */
bool actor_is_pinned(const Actor *actor, Name component, Name property);
void actor_describe(const World *world, ActorId id, Buffer *text); /* Rat#12 'chief' */

/* The live actor of that name with the lowest id, or the one that "#12" placed. */
ActorId world_find(World *world, const char *name);
void world_all_actors(const World *world,
                      ActorIds *ids); /* replaces `ids` with the live ones, in order */
