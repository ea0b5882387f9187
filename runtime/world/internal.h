/* What the files of world/ share, and nothing outside it needs. */
#pragma once
#include "levels/identity.h"
#include "world/point_tree.h"
#include "world/pool.h"
#include "world/world.h"

typedef ARRAY(Component *) Components;
typedef ARRAY(ComponentType *) ComponentTypes;

/* The actors with one tag or one name. */
typedef struct {
    ActorIds ids;        /* oldest first, among some that have left */
    ActorIds latecomers; /* a heap of those that joined after a younger one */
    size_t live, stale;
    size_t first;      /* no member comes before this index */
    PointTree *places; /* once `nearest` is asked of a large group */
} Group;

/* An owner's timers of one name, kind and scope form a run, so that a cancel passes over the others
 * at once, however many they are. The newest of each run leads to the next run. */
typedef struct {
    Timer timer;
    Component *owner;       /* NULL while the node is free */
    uint32_t newer, older;  /* within the run; `older` also chains the free nodes */
    uint32_t next_run;      /* in the run's newest */
    uint32_t heap_position; /* from 1; zero while its owner is suspended and it is overdue */
    uint32_t owned;         /* in the owner's `first_timer`: how many the owner has */
} TimerNode;

typedef struct {
    uint64_t due, order;
    uint32_t node;
} TimerHeapEntry;

typedef ARRAY(TimerHeapEntry) TimerHeap;

typedef struct {
    ARRAY(TimerNode) nodes; /* the first is never used, so zero means none */
    uint32_t first_free;
    size_t count;
    TimerHeap game_heap, ui_heap;
    uint64_t next_order;
} Timers;

typedef struct {
    ARRAY(Event) queue;
    uint32_t depth; /* of the event being handled, plus one; zero outside a drain */
    Map listeners;  /* event Name to ComponentTypes, in name order */
} Events;

typedef struct {
    Component *component;
    ComponentSpec *spec; /* kept alive for it */
} Removal;

typedef struct WorldInternals {
    uint64_t last_serial;
    ARRAY(uint32_t) free_slots; /* the last is taken first */
    ActorIds destroyed;         /* in order, until the sweep */
    ARRAY(Removal) removed;
    Components fresh;
    Components scratch; /* a stack of lists to walk while scripts change the originals */
    int spawn_depth;
    size_t sweep_rounds;

    ComponentTypes type_by_name; /* by `name_index` */
    struct Shaders *shaders;
    ComponentTypes update_order; /* by phase, then name */
    bool update_order_stale;

    Events events;
    Timers timers;
    Map tags, names; /* Name to Group */
    ActorIds moved_scratch;

    /* For each of the level's placements, the actor that it gave, dead or alive; none if it has not
     * spawned. */
    ActorIds placed;
    Map placement_by_key; /* built when first needed */
    LevelLines lines;     /* likewise */
    bool has_lines;
    PlacementRecords absent_placements; /* that gave an actor, and may be back with their mod */
    struct Dormant *dormant;            /* NULL while nothing is */
    Map missed_mods;                    /* a set of ids; see `world_note_missed_mod` */
    double baseline_gravity;
    ARRAY(Name) spawned_globals; /* those that have had their actor */
    bool wants_globals; /* a test that never started the game does not get them from a reload */
    Name ui_tag, destroyed_event, level_loaded_event, added_event;
} WorldInternals;

/* The registry. */
Actor *registry_create(World *world, Blueprint *blueprint); /* retains it; no components yet */
void registry_index_serials(World *world); /* afresh, for as many slots as there are */
Actor *registry_restore(World *world, ActorId id,
                        Blueprint *blueprint);   /* from a save; NULL if the slot is taken */
void registry_release(World *world, ActorId id); /* with its components */
ActorExtras *actor_extras(Actor *actor);         /* made if missing */
void actor_pin(Actor *actor, Name component, Name property);
void actor_set_name(World *world, Actor *actor, Name name);

/* Instances. These run no script. */
Component *component_create(World *world, ActorId id, ComponentType *type,
                            ComponentSpec *spec); /* the last sibling */
/* Links it in last, or else ahead of the first sibling that its schema says it comes before. */
void component_join_siblings(World *world, Component *component);
void component_attach(World *world, Component *component);
void component_retire(World *world, Component *component);
void component_release(World *world, Component *component);
/* Pushes the actor's components on `scratch`, and returns where they start. Set its count back. */
size_t push_siblings(World *world, ActorId id);

/* Properties. */
void properties_fill(World *world, Component *component, ComponentSpec *spec);
/* As `component_set`, for before `attach`: without the `written` hook. */
void component_store(World *world, Component *component, const Property *property, Value value);
void component_note_edit(World *world, Component *component, const Property *property);
void properties_rebase(World *world, Component *component, ComponentSpec *spec);
void properties_release(World *world, Component *component);

/* The lifecycle. */
/* Creates and attaches; runs no script. `placement` is as in Actor. */
ActorId actor_assemble(World *world, const SpawnDef *def, size_t placement);
void actor_init(World *world, ActorId id);
void actor_post_init(World *world, ActorId id);
/* Every `init`, then every `post_init`. */
void components_start(World *world, Component *const *components, size_t count);
/* The same for those that a running actor has gained, which is then told. */
void components_start_late(World *world, ActorId id, Component *const *components, size_t count);
void component_dismiss(World *world, Component *component); /* `component_remove`, unchecked */
void actor_unload(World *world, ActorId id);
void world_release_removed(World *world);
void world_sweep(World *world);

/* Tags and names. `tags_join` enters an actor in the groups of all its tags. */
void group_add(World *world, Map *groups, Name name, ActorId id);
void group_note_gone(Map *groups, Name name, ActorId id);
void tags_join(World *world, const Actor *actor);
void tags_leave(World *world, const Actor *actor);
void tags_apply_ui(World *world, const Actor *actor);
ActorId names_first(World *world, Name name);
void groups_free(Map *groups);

/* Levels. `level_install` takes the level, resets the tiles, gravity and `placed`, spawns nothing
 * and frees the old one. */
void world_empty(World *world, uint64_t seed); /* `world_clear`, but for the level */
void level_install(World *world, Level *level);
void level_forget_indexes(World *world); /* those of a level that is being replaced */
double level_gravity(const World *world);
size_t placement_find(World *world, uint64_t key); /* 1 + its index, or zero */
Point placement_point(const Placement *placement, const Blueprint *blueprint);
bool globals_lists(const World *world, Name type);
void globals_forget(World *world, Name type); /* so it spawns if it is listed again */
void globals_spawn_new(World *world);         /* those that an edit has just listed or mended */
void placements_spawn_missing(World *world);  /* those for which `placed` has no actor */
void tiles_install(World *world);             /* of a new level */
void tiles_free(Tiles *tiles);
void tiles_follow_edit(World *world, const CollisionGrid *before, const TileShift *shift);

/* Baselines. `actor_rebase` moves an actor to a new blueprint, and keeps what the game changed. */
void actor_rebase(World *world, ActorId id, Blueprint *blueprint);
void actor_leave_level(World *world, ActorId id); /* what its placement gave becomes its own */

void positions_begin_tick(World *world);
void timers_fire(World *world);
void timers_resume(World *world, Component *owner);
void timers_follow(World *world, Component *owner, const Property *property);
void timers_change_clock(World *world, Component *owner, bool ui);
void timers_free(Timers *timers);
void events_forget_listener(World *world, const ComponentType *type);
void events_discard(World *world);
void events_free(Events *events);
void types_update(World *world, Phase phase);
void types_order(World *world);
void types_free(World *world);
