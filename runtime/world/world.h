/* The simulation: a function of content, seed and input, advanced in fixed ticks. The fields are
 * open for reading; change them through the functions of this folder unless a comment says so. */
#pragma once
#include "base/calendar.h"
#include "base/random.h"
#include "content/content.h"
#include "world/actions.h"
#include "world/actors.h"
#include "world/camera.h"
#include "world/events.h"
#include "world/profile.h"
#include "world/sounds.h"
#include "world/tags.h"
#include "world/tiles.h"
#include "world/timers.h"

enum { TICKS_PER_SECOND = 60 };
#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
#define TIME_SCALE_MAX 4.0
#define TIME_SCALE_STILL 0.001 /* below this, time stands still */

/* How the world calls physics/, which it does not include. */
typedef struct {
    void *context;
    void (*step)(void *context);   /* while the world is paused too, for actors tagged ui */
    void (*settle)(void *context); /* once nothing more will change before the next tick */
    void (*tiles_replaced)(void *context);
    void (*tile_changed)(void *context, int column, int row);
    void (*gravity_changed)(void *context);
    /* From an Animation: the area is live only on some frames, and this is or is not one of them.
     */
    void (*switch_area)(void *context, ActorId actor, Name area, bool live);
    void (*slices_moved)(void *context, ActorId actor); /* see `animation_place_slices` */
    /* Around the release of many components at once, when nothing needs to be undone one by one. */
    void (*clearing)(void *context, bool everything);
    void (*cleared)(void *context);
    /* What belongs to no one component, such as touching pairs. `load` runs after every `attach`.
     */
    void (*save)(void *context, Buffer *out);
    void (*load)(void *context, Reader *in);
} PhysicsHooks;

typedef struct {
    void *context;
    void (*release_payload)(void *context, const Event *event);
} PayloadHooks;

/* Sees each event before its handlers do: for the inspector and for tests. */
typedef struct {
    void *context;
    void (*observe)(void *context, Event *event);
} EventObserver;

/* Finds an actor's slot from its serial. Each bucket is a chain through the actors themselves. */
typedef struct {
    uint32_t *buckets; /* 1 + the first one's slot, or zero */
    unsigned bits;     /* there are 2 to this power of them, and no fewer than slots */
} SerialIndex;

struct World {
    Content *content;
    Names *names;
    Diagnostics *diagnostics;
    Profile profile;

    uint64_t tick;        /* 1 during the first */
    uint64_t game_tick;   /* stands still while paused, and goes at the time scale */
    double tick_fraction; /* how far it is on its way to the next */
    double time_scale;    /* write freely */
    bool paused;          /* write freely */
    bool drawing;         /* set by media/ around draw hooks, which may change nothing */
    bool hashing;         /* a save is being made only to be compared with another */
    Calendar calendar;    /* write freely; it is saved, and not hashed */
    double gravity;
    uint32_t ambient; /* write freely; zero leaves it to the level. See `world_ambient`. */
    Random random;    /* use freely, but never for drawing */
    Actions actions;
    Sounds sounds;
    Camera camera;          /* write freely */
    Level *level;           /* never NULL */
    uint32_t level_version; /* grows when `level` is replaced */
    Tiles tiles;
    uint32_t clear_count; /* grows at each `world_clear`, after which old ids may name new actors */

    ARRAY(Actor) actors; /* by slot */
    SerialIndex serials;
    size_t actor_count; /* live ones */
    ARRAY(ComponentType *) types;
    Map engine_events; /* a set of Names; see `events_declare` */
    ComponentType *position_type, *render_type, *animation_type, *light_type;

    PhysicsHooks physics;           /* set by physics/ */
    PayloadHooks payloads;          /* set by the script host */
    ARRAY(EventObserver) observers; /* push freely */
    ActorIds moved[WATCHER_COUNT];  /* see `world_take_moved` */
    struct WorldInternals *internals;
};

World *world_create(Content *content); /* with the types of components/, and an empty level */
void world_destroy(World *world);
/* Releases every actor without running a script, and starts again at tick zero. */
void world_clear(World *world, uint64_t seed);
void world_spawn_globals(World *world); /* those of the game's that are not there yet */

typedef struct {
    const ActorId *carry;
    size_t carry_count;
    Name at;       /* the carried actors go to the actor of this name */
    bool keep_all; /* for the first level: what scripts spawned as they loaded stays */
} LevelChange;

/* Between ticks. Takes the level. The old actors get `on_destroy`, but no `destroyed`. A carried
 * actor takes the place of a placement with its name or, if it is tagged player, of its type. */
void world_enter_level(World *world, Level *level, const LevelChange *change);
/* Between ticks, after content or types changed: brings every actor up to its new baseline.
 * Takes `edited_level`, a new reading of the current level, which may be NULL. */
void world_reload(World *world, Level *edited_level, bool images_changed);

void world_tick(World *world, const InputFrame *input);
void world_settle(
    World *world); /* after a change between ticks: drains events and removes the destroyed */
void world_set_gravity(World *world, double gravity);

/* NULL once the actor is removed. */
static inline Actor *world_actor(const World *world, ActorId id) {
    uint32_t slot = actor_slot(id);
    if (slot >= world->actors.count || !id.bits) return NULL;
    Actor *actor = &world->actors.items[slot];
    return actor->id.bits == id.bits ? actor : NULL;
}

/* Neighbours stay neighbours, for the cache's sake, and serials a power of two apart spread out. */
static inline uint32_t *serial_bucket(const SerialIndex *index, uint32_t serial) {
    return &index->buckets[(serial + (serial >> index->bits)) & ((1U << index->bits) - 1)];
}

static inline Actor *world_actor_of_serial(const World *world, uint32_t serial) { /* or NULL */
    for (uint32_t link = *serial_bucket(&world->serials, serial); link;) {
        Actor *actor = &world->actors.items[link - 1];
        if (actor_serial(actor->id) == serial) return actor;
        link = actor->next_in_bucket;
    }
    return NULL;
}

/* Once the actor is removed its slot is forgotten, so compare such ids by `actor_serial`. */
static inline ActorId world_id_of_serial(const World *world, uint32_t serial) {
    const Actor *actor = world_actor_of_serial(world, serial);
    return actor ? actor->id : (ActorId){(uint64_t)serial << ACTOR_SLOT_BITS};
}

static inline bool actor_alive(const World *world, ActorId id) {
    const Actor *actor = world_actor(world, id);
    return actor && !(actor->flags & ACTOR_DESTROYED);
}

static inline Position *position_find(const World *world, ActorId id) {
    const Actor *actor = world_actor(world, id);
    return actor ? actor->position : NULL;
}

static inline Component *actor_component(const Actor *actor, const ComponentType *type) {
    Component *component = (Component *)actor->position;
    while (component && component->type != type->index)
        component = component->next;
    return component;
}

static inline ComponentType *component_type(const World *world, const Component *component) {
    return world->types.items[component->type];
}

/* The ticks that this component has lived by: those of a ui actor go on while the world is paused.
 */
static inline uint64_t world_clock(const World *world, const Component *component) {
    return component->flags & COMPONENT_UI ? world->tick : world->game_tick;
}

/* Whether only the actors tagged ui go on. */
static inline bool world_is_halted(const World *world) {
    return world->paused || world->time_scale < TIME_SCALE_STILL;
}

/* How much of a tick passes in each, for those that are not halted. It is never zero. */
static inline double world_pace(const World *world) {
    return world->time_scale < TIME_SCALE_STILL ? 1 : world->time_scale;
}

static inline double world_tick_seconds(const World *world) {
    return TICK_SECONDS * world_pace(world);
}

static inline double world_tick_rate(const World *world) { /* ticks in a second of play */
    return TICKS_PER_SECOND / world_pace(world);
}

static inline double component_pace(const World *world, const Component *component) {
    return component->flags & COMPONENT_UI ? 1 : world_pace(world);
}

/* The length of this tick for the component: its `dt`. */
static inline double component_seconds(const World *world, const Component *component) {
    return TICK_SECONDS * component_pace(world, component);
}

static inline double world_time(const World *world) {
    return ((double)world->game_tick + world->tick_fraction) / TICKS_PER_SECOND;
}
