/* Component types and their instances. A type is a schema and a set of hooks, and the core treats
 * C and Lua types alike. An instance is a struct that starts with a Component. It stays at its
 * address until it is removed at the end of a tick, and that memory is then only ever reused for
 * the same type: an old pointer is safe to read, and `component_is` says whether it still holds. */
#pragma once
#include "content/blueprint.h"

typedef struct World World;
typedef struct Event Event;
typedef struct Timer Timer;
typedef struct StateVisitor StateVisitor;

enum {
    COMPONENT_RETIRED = 1 << 0,   /* its actor was destroyed, or it was removed; still readable */
    COMPONENT_REMOVED = 1 << 1,   /* by `component_remove` */
    COMPONENT_UPDATING = 1 << 2,  /* see `component_set_updating` */
    COMPONENT_FRESH = 1 << 3,     /* made in this tick, so not updated yet */
    COMPONENT_SUSPENDED = 1 << 4, /* see `component_suspend` */
    COMPONENT_UI = 1 << 5,        /* its actor is tagged ui, and runs while the world is paused */
    COMPONENT_ADDED = 1 << 6,     /* by `component_add`, and not from the blueprint */
    COMPONENT_STARTED = 1 << 7,   /* `post_init` has begun, or it came from a save */
    COMPONENT_OWNS_SHARED = 1 << 8,
    COMPONENT_FINISHED = 1 << 9,        /* `on_destroy` has begun */
    COMPONENT_FIRST_OWN_FLAG = 1 << 10, /* this bit and the five above are the type's */
};

typedef struct Component {
    ActorId actor;          /* none while the memory is free */
    struct Component *next; /* its next sibling */
    uint16_t type;          /* see `component_type` */
    uint16_t flags;
    uint32_t first_timer;
} Component;

/* Where a property is kept:
 * - STORED(Mover, vx): in the instance. A number is a double, an integer an int32_t, a boolean a
 *   bool, an enum a uint8_t (the choice's index), a colour a uint32_t, an actor an ActorId, any
 *   string a Name (NULL for nil), and a list, path or table a Value.
 * - SHARED(Look, z): likewise, but in a block that the instances of one blueprint share until one
 *   is written to. It keeps idle actors small. The instance must start as SharingComponent does.
 * - Neither: the type's `get` and `set` hooks keep it. */
#define STORED(Type, field) .offset = offsetof(Type, field), .size = sizeof(((Type *)0)->field)
#define SHARED(Type, field) STORED(Type, field), .shared = true

typedef struct {
    Component base;
    void *shared;
} SharingComponent;

/* All optional. `context` is the type's. They are listed in the order of an instance's life. */
typedef struct {
    /* Stored and shared properties are set already; take the others from the spec. Run no script.
     */
    void (*create)(void *context, Component *self, ComponentSpec *spec);
    /* Its siblings exist and its overrides are set. After a load too. Run no script. */
    void (*attach)(void *context, Component *self);
    void (*init)(void *context, Component *self);      /* not after a load */
    void (*post_init)(void *context, Component *self); /* every sibling has had `init` */
    void (*update)(void *context, Component *self);
    void (*on_event)(void *context, Component *self, Event *event);
    void (*on_any_event)(void *context, Component *self, Event *event); /* see `events_listen` */
    void (*on_timer)(void *context, Component *self, const Timer *timer);
    void (*draw)(void *context, Component *self);
    void (*draw_ui)(void *context, Component *self);
    void (*retire)(void *context,
                   Component *self); /* at once on destroy or remove; run no script */
    void (*depart)(void *context, Component *self); /* before `on_destroy`: send last events */
    void (*on_destroy)(void *context, Component *self);
    void (*release)(void *context, Component *self); /* always, and last; siblings may be gone */

    Value (*get)(void *context, Component *self,
                 const Property *property); /* the caller releases it */
    void (*set)(void *context, Component *self, const Property *property, Value value);
    /* What a number that is left at zero stands for, such as a size that is taken from an image. */
    double (*automatic)(void *context, Component *self, const Property *property);
    /* Fills in what a shared block derives from its properties, after they are set or written. */
    void (*prepare_shared)(void *context, void *shared);
    void (*release_shared)(void *shared); /* frees what `prepare_shared` allocated */
    void (*written)(void *context, Component *self,
                    const Property *property); /* stored or shared, once attached */
    void (*edited)(void *context, Component *self,
                   const Property *property); /* by a reload or the inspector */

    /* A reload gave it a new spec. The properties whose baseline changed are set afterwards; a type
     * that reads through to its spec keeps the old value of those that are pinned. Run no script.
     */
    void (*rebase)(void *context, Component *self, ComponentSpec *spec);
    /* Its type was defined again, or an image or its placement changed, or a save was loaded. */
    void (*reload)(void *context, Component *self);
    /* State that is not a property. `load` runs before `attach`, must distrust what it reads, and
     * runs no script. */
    void (*save)(void *context, Component *self, Buffer *out);
    void (*load)(void *context, Component *self, Reader *in);
    /* For the inspector: lines of "name = value" to read, and the fields that it may change. */
    void (*describe)(void *context, Component *self, Buffer *text);
    void (*visit_fields)(void *context, Component *self, const StateVisitor *visitor);
    const char *(*state_name)(void *context, Component *self);        /* NULL without one */
    void (*list_states)(void *context, Component *self, Value names); /* appends to the list */
} ComponentHooks;

typedef enum { PHASE_INPUT, PHASE_AI, PHASE_LOGIC, PHASE_LATE } Phase;

typedef struct {
    SchemaDef schema;
    size_t size, shared_size; /* a type that is defined again keeps both */
    Phase phase;
    ComponentHooks hooks;
    void *context;
    bool saves_properties; /* so the core does not write those that are off their baseline */
    bool gives_way;        /* a script may take its name, as games did before it was built in */
} ComponentTypeDef;

/* Components in id order. Adding is cheap, and those that no longer belong drop out when the list
 * is next settled. All zero is an empty one. */
typedef struct {
    ActorId actor;
    Component *component;
} ComponentEntry;

typedef struct {
    ComponentEntry *items;
    size_t count, capacity;
    size_t ordered; /* how many at the start are in order */
    size_t stale;   /* how many may no longer belong */
} ComponentList;

void component_list_add(ComponentList *list, Component *component); /* again is harmless */
void component_list_note_stale(ComponentList *list); /* one of them retired or lost its flag */
/* Leaves, in id order and once each, those that are not retired and have all of `flags`. */
void component_list_settle(ComponentList *list, uint16_t flags);
/* Cheaper, but may leave a few that no longer belong, for the caller to pass over. */
void component_list_order(ComponentList *list, uint16_t flags);
void component_list_free(ComponentList *list);

static inline bool component_entry_belongs(const ComponentEntry *entry, uint16_t flags) {
    const Component *component = entry->component;
    return component->actor.bits == entry->actor.bits &&
           (component->flags & (flags | COMPONENT_RETIRED)) == flags;
}

/* Owned by the world, and at one address for as long as it lives. */
typedef struct ComponentType {
    Name name;
    uint16_t index;
    Schema *schema; /* NULL once the type is forgotten */
    ComponentHooks hooks;
    void *context;
    Phase phase;
    bool saves_properties, gives_way;
    size_t size, shared_size;
    uint64_t ignored_events; /* by `event_bit`: `on_event` would do nothing for any of those */
    size_t count;            /* instances */
    ComponentSpec *defaults; /* the baseline of added instances */
    ComponentSpec *defaults_before_reload;
    bool redefined; /* since the last `world_reload` */
    struct Pool *pool;
    ComponentList updating, all;
    bool keeps_all, stores_properties;
} ComponentType;

enum { MAX_COMPONENT_TYPES = 60000 };

/* Declares the schema too. One of the same name is replaced in place and keeps its instances; call
 * `world_reload` afterwards. NULL past the limit. */
ComponentType *world_define_type(World *world, const ComponentTypeDef *def);
void world_forget_type(World *world, ComponentType *type); /* removes its instances */
ComponentType *world_find_type(const World *world,
                               const char *name); /* spelt as in XML; NULL if unknown */
ComponentType *world_type_named(const World *world, Name name); /* spelt exactly */
/* Every live instance. Valid until the next call for this type; copy it before running scripts. */
const ComponentList *type_instances(ComponentType *type);

static inline bool component_is(const Component *component, ActorId actor) {
    return component->actor.bits == actor.bits && !(component->flags & COMPONENT_REMOVED);
}

Component *component_find(const World *world, ActorId actor,
                          const ComponentType *type); /* while readable */
ComponentSpec *component_baseline(const World *world, const Component *component);
/* Borrowed. As the spec says, but for the x and y that a placement gives. */
Value component_baseline_value(const World *world, const Component *component,
                               const Property *property);
/* Instances start without updates. Idle ones should turn them off, so that they cost nothing. */
void component_set_updating(World *world, Component *component, bool updating);
/* After a script error: no updates or events, and its timers wait. */
void component_suspend(World *world, Component *component, bool suspended);

Value component_get(World *world, Component *component,
                    const Property *property); /* the caller releases it */
/* Likewise, as scripts read it: an automatic number is the one in use, and not zero. */
Value component_in_use(World *world, Component *component, const Property *property);
/* The value must have come through `property_accept` or `property_parse`. */
void component_set(World *world, Component *component, const Property *property, Value value);
void component_edit(World *world, Component *component, const Property *property,
                    Value value); /* sets, then `edited` */
