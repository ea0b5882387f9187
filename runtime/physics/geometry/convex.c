#include "physics/geometry/convex.h"

#include <math.h>

static Point unit(double x, double y) {
    double length = sqrt(x * x + y * y);
    return length > 0 ? (Point){x / length, y / length} : (Point){0, 0};
}

static Point next_corner(const Convex *polygon, int index) {
    return polygon->corners[index + 1 < polygon->corner_count ? index + 1 : 0];
}

void convex_set_polygon(Convex *shape, const Point *corners, int count) {
    shape->kind = CONVEX_POLYGON;
    shape->corner_count = count;
    shape->box = box_between(corners[0], corners[0]);
    for (int i = 0; i < count; i++) {
        shape->corners[i] = corners[i];
        shape->box = box_union(shape->box, box_between(corners[i], corners[i]));
    }
}

void convex_give_corners(Convex *shape) {
    if (shape->kind != CONVEX_BOX) return;
    Box box = shape->box;
    const Point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    convex_set_polygon(shape, corners, 4);
}

/* The strip that a box sweeps. Depths along it are multiplied by `sign`, so less is nearer. */
typedef struct {
    Axis axis;
    double sign, low, high;
} Lane;

static double circle_depth(const Convex *circle, Lane lane, Point *normal) {
    Point centre = box_centre(circle->box);
    double radius = circle_radius(circle);
    double middle = point_on(centre, other_axis(lane.axis));
    double aside = clamp(middle, lane.low, lane.high) - middle;
    double half_chord = sqrt(greater(0, radius * radius - aside * aside));
    *normal = point_along(lane.axis, -lane.sign * half_chord / radius, aside / radius);
    return lane.sign * point_on(centre, lane.axis) - half_chord;
}

/* The nearest point is a corner within the lane, or where an edge crosses a side of the lane. */
static double polygon_depth(const Convex *polygon, Lane lane, Point *normal) {
    Axis across = other_axis(lane.axis);
    double nearest = INFINITY;
    double nearest_slant = 0;
    for (int i = 0; i < polygon->corner_count; i++) {
        Point a = polygon->corners[i];
        Point b = next_corner(polygon, i);
        double depth = lane.sign * point_on(a, lane.axis);
        double start = point_on(a, across);
        double end = point_on(b, across);
        if (start >= lane.low && start <= lane.high && depth < nearest) {
            nearest = depth;
            nearest_slant = 0;
        }
        const double sides[] = {lane.low, lane.high};
        for (int side = 0; side < 2; side++) {
            if ((start < sides[side]) == (end < sides[side])) continue;
            double slant = (lane.sign * point_on(b, lane.axis) - depth) / (end - start);
            double crossing = depth + slant * (sides[side] - start);
            if (crossing >= nearest) continue;
            nearest = crossing;
            nearest_slant = slant;
        }
    }
    Point facing = unit(-lane.sign, nearest_slant);
    *normal = point_along(lane.axis, facing.x, facing.y);
    return nearest;
}

static double leading_edge(Box box, Axis axis, double sign) {
    return sign > 0 ? box_high(box, axis) : -box_low(box, axis);
}

double convex_gap(const Convex *shape, Box box, Axis axis, double sign, Point *normal) {
    Axis across = other_axis(axis);
    Lane lane = {axis, sign, box_low(box, across) + SKIN, box_high(box, across) - SKIN};
    *normal = point_along(axis, -sign, 0);
    if (box_high(shape->box, across) <= lane.low || box_low(shape->box, across) >= lane.high)
        return INFINITY;
    double depth = -leading_edge(shape->box, axis, -sign);
    if (shape->kind == CONVEX_CIRCLE) depth = circle_depth(shape, lane, normal);
    if (shape->kind == CONVEX_POLYGON) depth = polygon_depth(shape, lane, normal);
    return depth - leading_edge(box, axis, sign);
}

static double squared_distance_to_edge(Point point, Point a, Point b) {
    Point edge = {b.x - a.x, b.y - a.y};
    Point offset = {point.x - a.x, point.y - a.y};
    double length = edge.x * edge.x + edge.y * edge.y;
    double along = length > 0 ? clamp((offset.x * edge.x + offset.y * edge.y) / length, 0, 1) : 0;
    double dx = offset.x - edge.x * along;
    double dy = offset.y - edge.y * along;
    return dx * dx + dy * dy;
}

bool convex_holds(const Convex *shape, Point point) {
    if (squared_distance_to_box(point, shape->box) > 0) return false;
    if (shape->kind == CONVEX_CIRCLE) {
        Point centre = box_centre(shape->box);
        double radius = circle_radius(shape);
        return squared_distance_to_box(point, box_between(centre, centre)) <= radius * radius;
    }
    for (int i = 0; shape->kind == CONVEX_POLYGON && i < shape->corner_count; i++) {
        Point a = shape->corners[i];
        Point b = next_corner(shape, i);
        if ((b.x - a.x) * (point.y - a.y) < (b.y - a.y) * (point.x - a.x)) return false;
    }
    return true;
}

static bool within_reach(const Convex *shape, Point point, double reach) {
    Box core = shape->box;
    if (shape->kind == CONVEX_CIRCLE) {
        core = box_between(box_centre(core), box_centre(core));
        reach += circle_radius(shape);
    }
    if (squared_distance_to_box(point, core) >= reach * reach) return false;
    if (shape->kind != CONVEX_POLYGON) return true;
    for (int i = 0; i < shape->corner_count; i++)
        if (squared_distance_to_edge(point, shape->corners[i], next_corner(shape, i)) <
            reach * reach)
            return true;
    return convex_holds(shape, point);
}

bool convex_overlaps_box(const Convex *shape, Box box) {
    if (!boxes_overlap(shape->box, box_grown(box, -SKIN))) return false;
    if (shape->kind == CONVEX_BOX) return true;
    Point normal;
    return convex_gap(shape, box, AXIS_Y, 1, &normal) < -SKIN &&
           convex_gap(shape, box, AXIS_Y, -1, &normal) < -SKIN;
}

bool convex_overlaps(const Convex *shape, const Convex *box_or_circle) {
    if (box_or_circle->kind == CONVEX_BOX) return convex_overlaps_box(shape, box_or_circle->box);
    return within_reach(shape, box_centre(box_or_circle->box), circle_radius(box_or_circle) - SKIN);
}

static double circle_ray(const Convex *circle, Point from, Point delta, Point *normal) {
    if (convex_holds(circle, from)) return 0;
    Point centre = box_centre(circle->box);
    Point offset = {from.x - centre.x, from.y - centre.y};
    double length = delta.x * delta.x + delta.y * delta.y;
    double closest = -(offset.x * delta.x + offset.y * delta.y);
    if (closest <= 0 || length == 0) return INFINITY;
    closest /= length;
    Point miss = {offset.x + delta.x * closest, offset.y + delta.y * closest};
    double spare =
        circle_radius(circle) * circle_radius(circle) - (miss.x * miss.x + miss.y * miss.y);
    if (spare < 0) return INFINITY;
    double entry = closest - sqrt(spare / length);
    *normal = unit(offset.x + delta.x * entry, offset.y + delta.y * entry);
    return entry <= 1 ? entry : INFINITY;
}

/* The part of a ray that is behind every face so far. */
typedef struct {
    Point from, delta, normal;
    double entry, exit;
} Clip;

static void clip_by_face(Clip *clip, Point on_face, Point outward) {
    double height = (clip->from.x - on_face.x) * outward.x + (clip->from.y - on_face.y) * outward.y;
    double climb = clip->delta.x * outward.x + clip->delta.y * outward.y;
    if (climb == 0) {
        if (height > 0) clip->exit = -1;
        return;
    }
    double crossing = -height / climb;
    if (climb > 0) {
        /* A ray that only leaves the surface does not hit it. */
        clip->exit = crossing > 0 ? lesser(clip->exit, crossing) : -1;
    } else if (crossing >= clip->entry) {
        clip->entry = crossing;
        clip->normal = outward;
    }
}

double convex_ray(const Convex *shape, Point from, Point delta, Point *normal) {
    *normal = (Point){0, 0};
    if (shape->kind == CONVEX_CIRCLE) return circle_ray(shape, from, delta, normal);
    Clip clip = {from, delta, .exit = 1};
    if (shape->kind == CONVEX_BOX) {
        Box box = shape->box;
        clip_by_face(&clip, (Point){box.left, box.top}, (Point){-1, 0});
        clip_by_face(&clip, (Point){box.right, box.bottom}, (Point){1, 0});
        clip_by_face(&clip, (Point){box.left, box.top}, (Point){0, -1});
        clip_by_face(&clip, (Point){box.right, box.bottom}, (Point){0, 1});
    }
    for (int i = 0; shape->kind == CONVEX_POLYGON && i < shape->corner_count; i++) {
        Point a = shape->corners[i];
        Point b = next_corner(shape, i);
        clip_by_face(&clip, a, (Point){b.y - a.y, a.x - b.x});
    }
    if (clip.entry > clip.exit) return INFINITY;
    *normal = unit(clip.normal.x, clip.normal.y);
    return fabs(clip.entry);
}

static bool path_within_reach(const Convex *shape, Point from, Point motion, double reach) {
    Point to = {from.x + motion.x, from.y + motion.y};
    if (shape->kind == CONVEX_CIRCLE) {
        reach += circle_radius(shape);
        return squared_distance_to_edge(box_centre(shape->box), from, to) < reach * reach;
    }
    Convex polygon = *shape;
    convex_give_corners(&polygon);
    for (int i = 0; i < polygon.corner_count; i++)
        if (squared_distance_to_edge(polygon.corners[i], from, to) < reach * reach) return true;
    Point normal;
    return within_reach(shape, from, reach) || within_reach(shape, to, reach) ||
           convex_ray(shape, from, motion, &normal) <= 1;
}

/* Whether their shadows on a line in that direction are apart, all along the box's way. */
static bool is_parted_along(Point direction, const Convex *polygon, Box box, Point motion) {
    Point line = unit(direction.x, direction.y);
    Point centre = box_centre(box);
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < polygon->corner_count; i++) {
        Point corner = polygon->corners[i];
        double shadow = (corner.x - centre.x) * line.x + (corner.y - centre.y) * line.y;
        low = lesser(low, shadow);
        high = greater(high, shadow);
    }
    double half = fabs(line.x) * (box.right - centre.x) + fabs(line.y) * (box.bottom - centre.y);
    double shift = motion.x * line.x + motion.y * line.y;
    return low > greater(shift, 0) + half || high < lesser(shift, 0) - half;
}

static bool polygon_is_swept(const Convex *polygon, Box box, Point motion) {
    if (!boxes_overlap(polygon->box, box_union(box, box_moved(box, motion.x, motion.y))))
        return false;
    for (int i = 0; i < polygon->corner_count; i++) {
        Point a = polygon->corners[i];
        Point b = next_corner(polygon, i);
        if (is_parted_along((Point){b.y - a.y, a.x - b.x}, polygon, box, motion)) return false;
    }
    return !is_parted_along((Point){motion.y, -motion.x}, polygon, box, motion);
}

bool convex_is_swept(const Convex *shape, const Convex *box_or_circle, Point motion) {
    /* Wider than for an overlap, so that what only touched a step ago is not met now. */
    const double slack = 4 * SKIN;
    Box box = box_or_circle->box;
    if (box_or_circle->kind == CONVEX_CIRCLE)
        return path_within_reach(shape, box_centre(box), motion,
                                 circle_radius(box_or_circle) - slack);
    if (shape->kind == CONVEX_CIRCLE)
        return path_within_reach(box_or_circle, box_centre(shape->box),
                                 (Point){-motion.x, -motion.y}, circle_radius(shape) - slack);
    Convex polygon = *shape;
    convex_give_corners(&polygon);
    return polygon_is_swept(&polygon, box_grown(box, -slack), motion);
}
