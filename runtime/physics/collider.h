/* What a Mover and a rigid body have in common: a shape on a layer, which queries find, triggers
 * see and Movers may be stopped by. */
#pragma once
#include "base/spatial.h"
#include "physics/geometry/convex.h"
#include "physics/layers.h"

#define MAX_SPEED 1e6
#define MAX_SIZE 1e6
#define MIN_SIZE 0.01

typedef struct Trigger Trigger;
typedef struct Contact Contact;

/* The start of a Mover's or a body's shared block. */
typedef struct {
    Name layer_name;
    Value collides_with_names;
    int layer_index;
    LayerSet layer, collides_with;
} ColliderFilter;

// clang-format off
#define FILTER_PROPERTIES \
    {"layer", PROPERTY_STRING, "The layer that it is on.", "default", \
     SHARED(ColliderFilter, layer_name)}, \
    {"collides_with", PROPERTY_LIST, "The layers that stop it: names, 'tiles', 'all' or 'none'.", \
     "all", .item_type = PROPERTY_STRING, SHARED(ColliderFilter, collides_with_names)}
// clang-format on

typedef enum { BLOCKS_NOTHING, BLOCKS_FROM_ABOVE, BLOCKS_ALL } Blocking;

enum { COLLIDER_AWAKE = COMPONENT_FIRST_OWN_FLAG, SIZE_KEPT = COMPONENT_FIRST_OWN_FLAG << 1 };

typedef struct {
    float width, height;
} Size;

/* What a query reads comes first, to share a line of the cache. */
typedef struct Collider {
    Component base;
    const ColliderFilter *filter;
    uint8_t layer_index;
    uint8_t blocking;
    bool is_body;
    bool yields;   /* a dynamic body */
    bool carrying; /* it is pushing others just now, so it is not in their way */
    Box box;
    Position *position; /* NULL unless it is in play: attached, and not retired */
    Point at;           /* where physics last saw or put the actor */
    Point start;        /* where it set out from, if `moved_step` is the present step */
    uint32_t moved_step, changed_epoch;
    uint32_t unindexed;         /* 1 + its place in its layer's list of those, or zero */
    uint32_t quiet_box_version; /* of the still triggers; zero if it has no quiet box */
    Floats indexed_edges;       /* while its box is within these, its entry in the index stands */
    Box quiet_box; /* while its box is within this, it enters and leaves none of them */
    Trigger *trigger;
    SpatialEntry entry, obstacle_entry;
    uint32_t looked_step;
    Contact *contacts;
    const Convex *parts; /* a body's shape; a Mover is its box */
    int part_count;
    Size natural_size;
    Point declared_size; /* zero where it is automatic */
} Collider;

typedef ARRAY(Collider *) Colliders;
typedef enum { MOVERS = 1, BODIES = 2, MOVERS_AND_BODIES = 3 } ColliderKinds;

void filter_prepare(void *physics, void *shared);

Collider *collider_find(const Physics *physics, ActorId actor); /* NULL unless in play */
/* The box must be set. A second call is harmless. */
void collider_enter(Physics *physics, Collider *collider, Position *position);
void collider_leave(Physics *physics, Collider *collider);
/* After anything about it changed, other than by moving. */
void collider_changed(Physics *physics, Collider *collider);
/* Its shape's parts; a Mover's is built in `spare`. */
const Convex *collider_parts(const Collider *collider, Convex *spare);
bool collider_parts_overlap(const Collider *collider, const Convex *box_or_circle); /* a body's */

static inline bool collider_overlaps(const Collider *collider, const Convex *box_or_circle) {
    return collider->is_body ? collider_parts_overlap(collider, box_or_circle)
                             : box_overlaps_shape(collider->box, box_or_circle);
}

/* These append those whose box, or path in this step, may touch the box, in no set order. */
void colliders_near(Physics *physics, Box box, LayerSet layers, ColliderKinds kinds,
                    Colliders *found);
void obstacles_near(Physics *physics, Box box, LayerSet layers, Colliders *found);
void colliders_sort(Collider **colliders, size_t count); /* by id */
/* Wakes whatever touches the box, since what it rests on or against may have changed. */
void colliders_disturb(Physics *physics, Box box);

/* ---- sizes.c ---- */

/* The first properties of a Mover and of a body. Each reads as the size in use. */
enum { WIDTH_PROPERTY, HEIGHT_PROPERTY };

// clang-format off
#define SIZE_PROPERTIES \
    {"width", PROPERTY_NUMBER, \
     "0 takes the width of its Tiled rectangle, else of its image, else 32.", .max = MAX_SIZE, \
     .handle = DRAG_WIDTH}, \
    {"height", PROPERTY_NUMBER, "0 is automatic, as for `width`.", .max = MAX_SIZE, .handle = DRAG_HEIGHT}
// clang-format on

Point size_in_spec(const ComponentSpec *spec);
Point size_in_use(const Collider *collider);
/* Whether its natural size changed. */
bool size_refresh(const Physics *physics, Collider *collider);
void size_save(const Physics *physics, const Collider *collider, Buffer *out);
void size_load(const Physics *physics, Collider *collider, Reader *in);

/* The size of an unsized shape: its placement's, else `fallback`'s, else its image's, else 32. It
 * is taken once, so that a script can change the image, and a save notes it only if that was done.
 */
Size natural_size(const Physics *physics, ActorId actor, const Collider *fallback);
void natural_size_save(Size in_use, Size natural, Buffer *out);
void natural_size_load(Component *component, Size *in_use, Reader *in); /* may set SIZE_KEPT */
