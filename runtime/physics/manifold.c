#include "physics/manifold.h"

#include <math.h>

static inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static inline Point difference(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline Point advanced(Point point, Point direction, double distance) {
    return (Point){point.x + direction.x * distance, point.y + direction.y * distance};
}

static inline int corner_after(const Convex *polygon, int corner) {
    return corner + 1 < polygon->corner_count ? corner + 1 : 0;
}

static double radius_of(const Convex *circle) {
    return (circle->box.right - circle->box.left) / 2;
}

void normals_of(const Convex *polygon, Normals *normals) {
    for (int i = 0; i < polygon->corner_count; i++) {
        Point edge = difference(polygon->corners[corner_after(polygon, i)], polygon->corners[i]);
        double length = sqrt(dot(edge, edge));
        normals->of[i] = length > 0 ? (Point){edge.y / length, -edge.x / length} : (Point){0, -1};
    }
}

int face_towards(Solid polygon, Point direction) {
    int best = 0;
    double most = -INFINITY;
    for (int i = 0; i < polygon.shape->corner_count; i++) {
        double alignment = dot(polygon.normals->of[i], direction);
        best = alignment > most ? i : best;
        most = greater(alignment, most);
    }
    return best;
}

double height_over_face(Solid polygon, int face, Point point) {
    return dot(polygon.normals->of[face], difference(point, polygon.shape->corners[face]));
}

static void set_one_point(Manifold *manifold, const Convex *circle, Point normal, double depth) {
    manifold->normal = normal;
    manifold->count = 1;
    manifold->points[0] = advanced(box_centre(circle->box), normal, -radius_of(circle));
    manifold->depths[0] = depth;
    manifold->features[0] = 0;
}

static bool round_against_circle(Point centre, double radius, const Convex *circle,
                                 Manifold *manifold) {
    Point offset = difference(box_centre(circle->box), centre);
    double reach = radius + radius_of(circle);
    if (dot(offset, offset) >= (reach + NEAR) * (reach + NEAR)) return false;
    double distance = sqrt(dot(offset, offset));
    Point normal = distance > 0 ? advanced((Point){0, 0}, offset, 1 / distance) : (Point){0, -1};
    set_one_point(manifold, circle, normal, reach - distance);
    return true;
}

static bool polygon_against_circle(Solid polygon, const Convex *circle, Manifold *manifold) {
    Point centre = box_centre(circle->box);
    int face = 0;
    double highest = -INFINITY;
    for (int i = 0; i < polygon.shape->corner_count; i++) {
        double height = height_over_face(polygon, i, centre);
        face = height > highest ? i : face;
        highest = greater(height, highest);
    }
    if (highest >= radius_of(circle) + NEAR) return false;
    Point start = polygon.shape->corners[face];
    Point end = polygon.shape->corners[corner_after(polygon.shape, face)];
    Point edge = difference(end, start);
    if (highest > 0 && dot(difference(centre, start), edge) < 0)
        return round_against_circle(start, 0, circle, manifold);
    if (highest > 0 && dot(difference(centre, end), edge) > 0)
        return round_against_circle(end, 0, circle, manifold);
    set_one_point(manifold, circle, polygon.normals->of[face], radius_of(circle) - highest);
    return true;
}

/* The edge of `b` that lies most against the face, cut to the face's length. */
static bool clip_to_face(Solid a, int face, Solid b, Manifold *manifold) {
    Point normal = a.normals->of[face];
    Point along = {-normal.y, normal.x};
    int edge = face_towards(b, (Point){-normal.x, -normal.y});
    Point ends[2] = {b.shape->corners[edge], b.shape->corners[corner_after(b.shape, edge)]};
    double places[2] = {dot(ends[0], along), dot(ends[1], along)};
    double low = dot(a.shape->corners[face], along);
    double high = dot(a.shape->corners[corner_after(a.shape, face)], along);
    if (greater(places[0], places[1]) < low || lesser(places[0], places[1]) > high) return false;
    manifold->normal = normal;
    manifold->count = 0;

    for (int i = 0; i < 2; i++) {
        double excess = clamp(places[i], low, high) - places[i];
        Point point = ends[i];
        if (excess != 0)
            point = advanced(point, difference(ends[1], ends[0]), excess / (places[1] - places[0]));
        double depth = -height_over_face(a, face, point);
        if (depth <= -NEAR) continue;

        manifold->points[manifold->count] = point;
        manifold->depths[manifold->count] = depth;
        manifold->features[manifold->count++] = (uint8_t)(face << 4 | edge << 1 | i);
    }
    return manifold->count > 0;
}

bool manifold_on_face(Solid a, int face, Solid b, Manifold *manifold) {
    if (b.shape->kind != CONVEX_CIRCLE) return clip_to_face(a, face, b, manifold);
    double depth = radius_of(b.shape) - height_over_face(a, face, box_centre(b.shape->box));
    set_one_point(manifold, b.shape, a.normals->of[face], depth);
    return depth > -NEAR;
}

/* The face of `a` that `b` is least far behind, and how far in front of it that is. */
static double best_face(Solid a, const Convex *b, int *face) {
    double highest = -INFINITY;
    for (int i = 0; i < a.shape->corner_count && highest < NEAR; i++) {
        Point normal = a.normals->of[i];
        double lowest = INFINITY;
        for (int corner = 0; corner < b->corner_count; corner++)
            lowest = lesser(lowest, dot(normal, b->corners[corner]));
        lowest -= dot(normal, a.shape->corners[i]);
        *face = lowest > highest ? i : *face;
        highest = greater(lowest, highest);
    }
    return highest;
}

/* Makes it a manifold of the same two shapes, taken in the other order. */
static bool turn_round(Manifold *manifold, int swap_ends) {
    for (int i = 0; i < manifold->count; i++) {
        manifold->points[i] = advanced(manifold->points[i], manifold->normal, manifold->depths[i]);
        int feature = manifold->features[i];
        manifold->features[i] =
            (uint8_t)((feature >> 1 & 7) << 4 | (feature >> 4) << 1 | ((feature & 1) ^ swap_ends));
    }
    manifold->normal = (Point){-manifold->normal.x, -manifold->normal.y};
    return true;
}

bool manifold_between(Solid a, Solid b, Manifold *manifold) {
    if (a.shape->kind == CONVEX_CIRCLE && b.shape->kind == CONVEX_CIRCLE)
        return round_against_circle(box_centre(a.shape->box), radius_of(a.shape), b.shape,
                                    manifold);
    if (b.shape->kind == CONVEX_CIRCLE) return polygon_against_circle(a, b.shape, manifold);
    if (a.shape->kind == CONVEX_CIRCLE)
        return polygon_against_circle(b, a.shape, manifold) && turn_round(manifold, 0);
    int face_a = 0;
    int face_b = 0;
    double apart_a = best_face(a, b.shape, &face_a);
    if (apart_a >= NEAR) return false;
    double apart_b = best_face(b, a.shape, &face_b);
    if (apart_b >= NEAR) return false;
    /* Two faces that lie together should not take turns. */
    const double preference = 0.02;
    if (apart_b <= apart_a + preference) return clip_to_face(a, face_a, b, manifold);
    return clip_to_face(b, face_b, a, manifold) && turn_round(manifold, 1);
}
