/* A body's convex parts and its mass. */
#include "physics/bodies/body_state.h"

#include <math.h>

enum { BODY_MAX_POINTS = 64 };

typedef struct {
    cpVect corners[BODY_MAX_POINTS];
    int count;
} Ring;

static double turn_at(cpVect before, cpVect corner, cpVect after) {
    return cpvcross(cpvsub(corner, before), cpvsub(after, corner));
}

static cpVect corner_of(const Ring *ring, int index) {
    return ring->corners[(index + ring->count) % ring->count];
}

static double turn_of(const Ring *ring, int index) {
    return turn_at(corner_of(ring, index - 1), corner_of(ring, index), corner_of(ring, index + 1));
}

static void drop_corner(Ring *ring, int index) {
    ring->count--;
    for (int i = index; i < ring->count; i++)
        ring->corners[i] = ring->corners[i + 1];
}

static void drop_straight_corners(Ring *ring) {
    for (int i = 0; i < ring->count && ring->count >= 3; i++) {
        if (fabs(turn_of(ring, i)) > MIN_SIZE * MIN_SIZE) continue;
        drop_corner(ring, i);
        i = -1;
    }
}

static bool crosses_itself(const Ring *ring) {
    for (int i = 0; i < ring->count; i++) {
        for (int j = 0; j < i; j++) {
            cpVect a = corner_of(ring, i);
            cpVect b = corner_of(ring, i + 1);
            cpVect c = corner_of(ring, j);
            cpVect d = corner_of(ring, j + 1);
            if (turn_at(a, b, c) * turn_at(a, b, d) < 0 && turn_at(c, d, a) * turn_at(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

/* Gives what is wrong with the points, or NULL and a clockwise ring of them. */
static const char *read_ring(Value points, Ring *ring) {
    if (value_count(points) / 2 > BODY_MAX_POINTS) return "has more than 64 points";
    ring->count = (int)(value_count(points) / 2);
    for (int i = 0; i < ring->count; i++) {
        ring->corners[i] = cpv(value_as_number(value_item(points, 2 * i)),
                               value_as_number(value_item(points, 2 * i + 1)));
        if (!(cpvlength(ring->corners[i]) <= MAX_SIZE)) return "has a point too far away";
    }
    drop_straight_corners(ring);
    if (ring->count < 3) return "needs three points that are not on one line";
    if (crosses_itself(ring)) return "has edges that cross";
    if (cpAreaForPoly(ring->count, ring->corners, 0) > 0) return NULL;
    for (int i = 0; i < ring->count / 2; i++) {
        cpVect swapped = ring->corners[i];
        ring->corners[i] = ring->corners[ring->count - 1 - i];
        ring->corners[ring->count - 1 - i] = swapped;
    }
    return NULL;
}

/* Whether `count` corners from `first` make a convex piece with no other corner in it. */
static bool cut_piece(const Ring *ring, int first, int count, Convex *piece) {
    Point corners[CONVEX_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        cpVect corner = corner_of(ring, first + i);
        if (turn_at(corner_of(ring, first + (i + count - 1) % count), corner,
                    corner_of(ring, first + (i + 1) % count)) <= 0)
            return false;
        corners[i] = point_of(corner);
    }
    convex_set_polygon(piece, corners, count);
    for (int i = count; i < ring->count; i++)
        if (convex_holds(piece, point_of(corner_of(ring, first + i)))) return false;
    return true;
}

/* Cuts off the piece with the most corners. False if there is none to cut. */
static bool cut_ear(Ring *ring, Convex *piece) {
    for (int count = (int)lesser(ring->count, CONVEX_MAX_CORNERS); count >= 3; count--) {
        for (int first = 0; first < ring->count; first++) {
            if (!cut_piece(ring, first, count, piece)) continue;
            for (int i = 2; i < count; i++) {
                int next = first + 1 < ring->count ? first + 1 : 0;
                drop_corner(ring, next);
                first -= next < first;
            }
            drop_straight_corners(ring);
            return true;
        }
    }
    return false;
}

static bool split_polygon(Value points, Convex *parts, int *count, Buffer *why) {
    Ring ring;
    const char *fault = read_ring(points, &ring);
    for (*count = 0; !fault && ring.count >= 3; ++*count)
        if (!cut_ear(&ring, &parts[*count])) fault = "touches itself";
    if (fault) buffer_printf(why, "is a polygon that %s", fault);
    return !fault;
}

bool body_points_are_valid(Value points, Buffer *why) {
    Convex parts[BODY_MAX_POINTS];
    int count;
    return value_count(points) == 0 || split_polygon(points, parts, &count, why);
}

static void plain_shape(const Body *body, Convex *part) {
    const BodySettings *settings = body_settings(body);
    Point size = size_in_use(&body->collider);
    double radius = settings->radius > 0 ? settings->radius : greater(size.x, size.y) / 2;
    if (settings->shape == BODY_CIRCLE) {
        convex_set_circle(part, (Point){0, 0}, greater(radius, MIN_SIZE));
        return;
    }
    convex_set_box(part, box_around(0, 0, size.x, size.y));
    convex_give_corners(part);
}

typedef struct {
    double area, moment; /* the moment of a unit mass, around the centre */
    cpVect centre;
    double thickness, reach; /* the reach is from the actor */
} Measures;

static Measures measure(const Convex *shape) {
    if (shape->kind == CONVEX_CIRCLE) {
        double radius = shape->box.right;
        return (Measures){cpAreaForCircle(0, radius), cpMomentForCircle(1, 0, radius, cpvzero),
                          cpvzero, radius, radius};
    }
    int count = shape->corner_count;
    cpVect corners[CONVEX_MAX_CORNERS];
    for (int i = 0; i < count; i++)
        corners[i] = cpvsub(vector_of(shape->corners[i]), vector_of(shape->corners[0]));
    cpVect centre = cpCentroidForPoly(count, corners);
    Measures measures = {cpAreaForPoly(count, corners, 0),
                         cpMomentForPoly(1, count, corners, cpvneg(centre), 0),
                         cpvadd(centre, vector_of(shape->corners[0])), INFINITY, 0};
    for (int i = 0; i < count; i++) {
        double inside = -height_over_face(shape, i, measures.centre);
        measures.thickness = lesser(measures.thickness, inside);
        measures.reach = greater(measures.reach, cpvlength(vector_of(shape->corners[i])));
    }
    return measures;
}

static void weigh(Body *body) {
    int count = body->collider.part_count;
    Measures whole = {0};
    for (int i = count; i < 2 * count; i++) {
        Measures part = measure(&body->parts[i]);
        whole.area += part.area;
        whole.centre = cpvadd(whole.centre, cpvmult(part.centre, part.area));
        whole.moment += part.area * (part.moment + cpvlengthsq(part.centre));
        whole.reach = greater(whole.reach, part.reach);
        if (i > count && part.thickness <= body->thickness) continue;
        body->thickness = part.thickness;
        body->core = part.centre;
    }
    const BodySettings *settings = body_settings(body);
    body->balance = cpvmult(whole.centre, 1 / whole.area);
    body->reach = whole.reach + cpvlength(body->balance);
    /* A speck would make a joint's equations singular. */
    double moment = greater(whole.moment / whole.area - cpvlengthsq(body->balance), 1);
    bool dynamic = settings->kind == BODY_DYNAMIC;
    body->mass = dynamic ? settings->mass : INFINITY;
    body->moment = dynamic && !settings->fixed_rotation ? settings->mass * moment : INFINITY;
}

/* Chipmunk can round a polygon out by a radius, but gets the depth of a circle in it wrong. */
static cpVect padded_corner(const Convex *polygon, int corner, double padding) {
    cpVect before = face_normal(polygon, (corner ? corner : polygon->corner_count) - 1);
    cpVect after = face_normal(polygon, corner);
    double stretch = padding / greater(1 + cpvdot(before, after), 0.5);
    return cpvadd(vector_of(polygon->corners[corner]), cpvmult(cpvadd(before, after), stretch));
}

cpShape *outline_new(const Convex *part, cpVect origin, double padding) {
    if (part->kind == CONVEX_CIRCLE)
        return cpCircleShapeNew(NULL, (part->box.right - part->box.left) / 2 + padding, cpvzero);
    cpVect corners[CONVEX_MAX_CORNERS];
    for (int i = 0; i < part->corner_count; i++)
        corners[i] = cpvsub(padded_corner(part, i, padding), origin);
    /* It is convex already, and the hull that cpPolyShapeNew takes reads past its array. */
    return cpPolyShapeNewRaw(NULL, part->corner_count, corners, 0);
}

cpShape *outline_in_place(const Convex *polygon) {
    cpVect centre = vector_of(box_centre(polygon->box));
    cpShape *outline = outline_new(polygon, centre, 0);
    cpShapeUpdate(outline, cpTransformTranslate(centre));
    return outline;
}

void body_free_parts(Body *body) {
    for (int i = 0; body->outlines && i < body->collider.part_count; i++)
        cpShapeFree(body->outlines[i]);
    if (body->outlines != &body->only_outline) free(body->outlines);
    free(body->parts);
    body->outlines = NULL;
    body->parts = NULL;
}

bool body_build(Body *body, Buffer *why) {
    const BodySettings *settings = body_settings(body);
    Convex parts[BODY_MAX_POINTS];
    int count = 1;
    bool is_polygon = settings->shape == BODY_POLYGON;
    bool is_valid = !is_polygon || split_polygon(settings->points, parts, &count, why);
    if (!is_valid || !is_polygon) {
        count = 1;
        plain_shape(body, &parts[0]);
    }
    body_free_parts(body);
    body->parts = memory_zeroed(2 * count, sizeof *body->parts);
    body->collider.parts = body->parts;
    body->collider.part_count = count;
    for (int i = 0; i < count; i++)
        body->parts[i] = body->parts[count + i] = parts[i];
    weigh(body);
    body->outlines =
        count == 1 ? &body->only_outline : memory_zeroed(count, sizeof *body->outlines);
    for (int i = 0; i < count; i++)
        body->outlines[i] = outline_new(&parts[i], body->balance, PADDING);
    return is_valid;
}

Point body_size(const Body *body) {
    int count = body->collider.part_count;
    Box box = body->parts[count].box;
    for (int i = count + 1; i < 2 * count; i++)
        box = box_union(box, body->parts[i].box);
    return (Point){box.right - box.left, box.bottom - box.top};
}

void body_place(Body *body) {
    cpVect rotation = body->rotation = cpvforangle(body->radians);
    cpTransform pose = cpTransformNew(rotation.x, rotation.y, -rotation.y, rotation.x,
                                      body->centre.x, body->centre.y);
    cpVect origin = cpvsub(body->centre, cpvrotate(body->balance, rotation));
    Collider *collider = &body->collider;
    collider->at = point_of(origin);
    for (int i = 0; i < collider->part_count; i++) {
        const Convex *local = &body->parts[collider->part_count + i];
        Convex *part = &body->parts[i];
        if (local->kind == CONVEX_CIRCLE) {
            part->box = box_moved(local->box, origin.x, origin.y);
        } else {
            part->box = (Box){INFINITY, INFINITY, -INFINITY, -INFINITY};
            for (int j = 0; j < local->corner_count; j++) {
                cpVect corner = body_to_world(body, vector_of(local->corners[j]));
                part->corners[j] = point_of(corner);
                part->box = box_union(part->box, (Box){corner.x, corner.y, corner.x, corner.y});
            }
        }
        cpShapeUpdate(body->outlines[i], pose);
        collider->box = i == 0 ? part->box : box_union(collider->box, part->box);
    }
}
