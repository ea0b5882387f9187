#include "levels/polygon.h"

#include <math.h>

enum { CORNER_SEGMENTS = 4 };

/* Anything narrower is an accident of rounding, and would only snag. */
static const double SLIVER = 1e-3;
static const double LINE_THICKNESS = 1;

/* An edge, where it crosses the two sides of an upright strip. */
typedef struct {
    double left_y, right_y;
} Crossing;

Box box_of_points(const Point *points, size_t count) {
    Box box = {points[0].x, points[0].y, points[0].x, points[0].y};
    for (size_t i = 1; i < count; i++)
        box = box_union(box, (Box){points[i].x, points[i].y, points[i].x, points[i].y});
    return box;
}

Point point_turned(Point point, double degrees) {
    if (degrees == 0) return point;
    double cosine = cos(degrees * M_PI / 180);
    double sine = sin(degrees * M_PI / 180);
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    return (Point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

void outline_box(Box box, Points *outline) {
    array_push(outline, (Point){box.left, box.top});
    array_push(outline, (Point){box.right, box.top});
    array_push(outline, (Point){box.right, box.bottom});
    array_push(outline, (Point){box.left, box.bottom});
}

void outline_rounded(Box box, double radius_x, double radius_y, Points *outline) {
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 1 || corner == 2 ? box.right - radius_x : box.left + radius_x;
        double y = corner >= 2 ? box.bottom - radius_y : box.top + radius_y;
        for (int step = 0; step <= CORNER_SEGMENTS; step++) {
            Point ray = point_turned((Point){-1, 0}, 90.0 * corner + 90.0 * step / CORNER_SEGMENTS);
            array_push(outline, (Point){x + ray.x * radius_x, y + ray.y * radius_y});
        }
    }
}

static double height_at(Point from, Point to, double x) {
    if (x == to.x) return to.y;
    return from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
}

static int compare_numbers(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static int compare_crossings(const void *a, const void *b) {
    const Crossing *upper = a;
    const Crossing *lower = b;
    double difference = upper->left_y + upper->right_y - lower->left_y - lower->right_y;
    return (difference > 0) - (difference < 0);
}

/* Between two neighbouring corners, the edges that cross the strip pair up as tops and bottoms. */
void polygon_cut(const Point *points, size_t count, Trapezoids *parts) {
    ARRAY(double) sides = {0};
    ARRAY(Crossing) crossings = {0};
    for (size_t i = 0; i < count; i++)
        array_push(&sides, points[i].x);
    array_sort(&sides, compare_numbers);
    for (size_t side = 1; side < sides.count; side++) {
        double left = sides.items[side - 1];
        double right = sides.items[side];
        if (right - left < SLIVER) continue;
        crossings.count = 0;
        for (size_t i = 0; i < count; i++) {
            Point from = points[i];
            Point to = points[i + 1 < count ? i + 1 : 0];
            if (lesser(from.x, to.x) > left || greater(from.x, to.x) < right) continue;
            array_push(&crossings, {height_at(from, to, left), height_at(from, to, right)});
        }
        array_sort(&crossings, compare_crossings);
        for (size_t i = 1; i < crossings.count; i += 2) {
            Crossing top = crossings.items[i - 1];
            Crossing bottom = crossings.items[i];
            array_push(parts,
                       {left, right, top.left_y, top.right_y, greater(bottom.left_y, top.left_y),
                        greater(bottom.right_y, top.right_y)});
        }
    }
    array_free(&sides);
    array_free(&crossings);
}

void polyline_cut(const Point *points, size_t count, Trapezoids *parts) {
    for (size_t i = 1; i < count; i++) {
        bool rightwards = points[i - 1].x <= points[i].x;
        Point left = points[rightwards ? i - 1 : i];
        Point right = points[rightwards ? i : i - 1];
        if (right.x - left.x >= SLIVER) {
            array_push(parts, {left.x, right.x, left.y, right.y, left.y + LINE_THICKNESS,
                               right.y + LINE_THICKNESS});
            continue;
        }
        double top = lesser(left.y, right.y);
        double bottom = greater(left.y, right.y);
        array_push(parts, {left.x - LINE_THICKNESS / 2, left.x + LINE_THICKNESS / 2, top, top,
                           bottom, bottom});
    }
}

Trapezoid trapezoid_between(const Trapezoid *whole, double left, double right) {
    Point top[] = {{whole->left, whole->top_left}, {whole->right, whole->top_right}};
    Point bottom[] = {{whole->left, whole->bottom_left}, {whole->right, whole->bottom_right}};
    return (Trapezoid){left,
                       right,
                       height_at(top[0], top[1], left),
                       height_at(top[0], top[1], right),
                       height_at(bottom[0], bottom[1], left),
                       height_at(bottom[0], bottom[1], right)};
}

/* Where an edge of the trapezoid passes a height, or else its left side. */
static double passing(const Trapezoid *whole, double left_y, double right_y, double y) {
    if (y <= lesser(left_y, right_y) || y >= greater(left_y, right_y)) return whole->left;
    return whole->left + (whole->right - whole->left) * (y - left_y) / (right_y - left_y);
}

size_t trapezoid_clip(const Trapezoid *whole, double top, double bottom, Trapezoid parts[5]) {
    double sides[] = {
        whole->left,
        passing(whole, whole->top_left, whole->top_right, top),
        passing(whole, whole->top_left, whole->top_right, bottom),
        passing(whole, whole->bottom_left, whole->bottom_right, top),
        passing(whole, whole->bottom_left, whole->bottom_right, bottom),
        whole->right,
    };
    bool level = whole->top_left == whole->top_right && whole->bottom_left == whole->bottom_right;
    if (!level) sort_items(sides, COUNT_OF(sides), sizeof sides[0], compare_numbers);
    size_t count = 0;
    for (size_t i = 1; i < COUNT_OF(sides); i++) {
        if (sides[i] - sides[i - 1] < SLIVER) continue;
        Trapezoid part = trapezoid_between(whole, sides[i - 1], sides[i]);
        part.top_left = clamp(part.top_left, top, bottom);
        part.top_right = clamp(part.top_right, top, bottom);
        part.bottom_left = clamp(part.bottom_left, part.top_left, bottom);
        part.bottom_right = clamp(part.bottom_right, part.top_right, bottom);
        if (part.bottom_left - part.top_left + part.bottom_right - part.top_right >= SLIVER)
            parts[count++] = part;
    }
    return count;
}
