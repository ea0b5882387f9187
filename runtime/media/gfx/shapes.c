/* Circles, lines and polygons are made of the game's pixels, so they match the pixel art around
 * them. Here they become rings and convex quads, which a back end cuts into those. */
#include "media/gfx/canvas_target.h"

/* ---- Polygons, in which a Point is in squares of the grid ---- */

/* One side of a polygon, where it crosses a row. */
typedef struct {
    double x, slope;
} Crossing;

enum { FEW_POINTS = 16 }; /* for which nothing is allocated */

static Point on_grid(const Pipeline *pipeline, Point pixel) {
    return (Point){(pixel.x - pipeline->grid_x) / pipeline->grain,
                   (pixel.y - pipeline->grid_y) / pipeline->grain};
}

static Corner off_grid(const Pipeline *pipeline, double x, double y) {
    return corner_of(
        (Point){x * pipeline->grain + pipeline->grid_x, y * pipeline->grain + pipeline->grid_y});
}

/* Rows are sampled at their middles, less a little. */
static double first_row_below(double y) {
    return ceil(y - 0.5 + ROW_BIAS);
}

static int compare_crossings(const void *a, const void *b) {
    const Crossing *left = a;
    const Crossing *right = b;
    if (left->x != right->x) return left->x < right->x ? -1 : 1;
    return (left->slope > right->slope) - (left->slope < right->slope);
}

/* Finds them from left to right, and brings `until` up to the next corner or meeting of two. */
static size_t find_crossings(const Point *points, size_t count, double y, Crossing *crossings,
                             double *until) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        Point from = points[i];
        Point to = points[i + 1 < count ? i + 1 : 0];
        if (from.y > y) *until = lesser(*until, from.y);
        if ((from.y <= y) == (to.y <= y)) continue;
        double slope = (to.x - from.x) / (to.y - from.y);
        crossings[found++] = (Crossing){from.x + (y - from.y) * slope, slope};
    }
    sort_items(crossings, found, sizeof *crossings, compare_crossings);
    for (size_t i = 0; i + 1 < found; i++) {
        double closing = crossings[i].slope - crossings[i + 1].slope;
        if (closing > 0)
            *until = lesser(*until, y + (crossings[i + 1].x - crossings[i].x) / closing);
    }
    return found;
}

/* Between two sides, for some rows. It ends just past the samples of the first and the last, and a
 * single row has upright sides, so that it is convex however steeply the two meet. */
static void fill_band(Canvas *canvas, const Crossing sides[2], double y, double rows,
                      uint32_t color) {
    const Pipeline *pipeline = &canvas->state.pipeline;
    const double margin = 1.0 / 256;
    Quad quad = {.tint = color, .kind = QUAD_CONVEX};
    for (int i = 0; i < 4; i++) {
        const Crossing *side = &sides[i / 2];
        double down = i == 1 || i == 2 ? rows - 1 + margin : -margin;
        double x = rows > 1 ? side->x + down * side->slope : side->x;
        quad.corners[i] = off_grid(pipeline, x, y + down);
    }
    canvas_draw_quad(canvas, NULL, &quad);
}

void canvas_fill_polygon(Canvas *canvas, const Point *points, size_t count, uint32_t color) {
    const Pipeline *pipeline = &canvas->state.pipeline;
    if (count < 3 || !(color & 0xff)) return;
    Point few_points[FEW_POINTS];
    Crossing few_crossings[FEW_POINTS];
    bool few = count <= FEW_POINTS;
    Point *placed = few ? few_points : memory_resize(NULL, count, sizeof *placed);
    Crossing *crossings = few ? few_crossings : memory_resize(NULL, count, sizeof *crossings);
    for (size_t i = 0; i < count; i++)
        placed[i] = on_grid(pipeline, canvas_pixel_of(canvas, points[i]));

    double row = floor(on_grid(pipeline, (Point){0, pipeline->clip.top}).y);
    double end = ceil(on_grid(pipeline, (Point){0, pipeline->clip.bottom}).y);
    while (row < end) {
        double y = row + 0.5 - ROW_BIAS;
        double until = end;
        size_t crossed = find_crossings(placed, count, y, crossings, &until);
        double rows = greater(first_row_below(until) - row, 1);
        for (size_t i = 0; i + 1 < crossed; i += 2)
            fill_band(canvas, &crossings[i], y, rows, pixel_of_color(color));
        row += rows;
    }
    if (few) return;
    free(placed);
    free(crossings);
}

/* ---- Lines and rings ---- */

enum { NEAR_PIXELS = 1 << 15 };

/* Nothing is thinner than a square of the grid, or it would have gaps. */
static double least_thickness(const Canvas *canvas) {
    const CanvasState *state = &canvas->state;
    double stretch = state->is_transformed ? sqrt(fabs(transform_area(&state->transform))) : 1;
    return state->pipeline.grain / (state->scale * stretch);
}

/* From the middle of a line to its edge, in pixels. */
static Point side_of_line(const Canvas *canvas, Point along, double thickness) {
    const CanvasState *state = &canvas->state;
    /* The thinnest line has one pixel in each row or column, as a pixel artist would draw it. */
    if (thickness <= least_thickness(canvas)) {
        double half = state->pipeline.grain / 2.0;
        along = transform_step(&state->transform, along);
        return fabs(along.x) > fabs(along.y) ? (Point){0, half} : (Point){half, 0};
    }
    double reach = thickness / 2 * state->scale / sqrt(along.x * along.x + along.y * along.y);
    return transform_step(&state->transform, (Point){-along.y * reach, along.x * reach});
}

/* Moves an end that is far outside the canvas along the line, to where floats are exact enough. */
static Point brought_near(Point end, Point other) {
    const double limit = NEAR_PIXELS;
    for (int axis = 0; axis < 2; axis++) {
        double from = axis ? end.y : end.x;
        double to = axis ? other.y : other.x;
        if (fabs(from) <= limit || from == to) continue;
        double part = clamp((copysign(limit, from) - from) / (to - from), 0, 1);
        end = (Point){end.x + (other.x - end.x) * part, end.y + (other.y - end.y) * part};
    }
    return end;
}

void canvas_line(Canvas *canvas, Point from, Point to, double thickness, uint32_t color) {
    Point along = {to.x - from.x, to.y - from.y};
    if ((along.x == 0 && along.y == 0) || thickness <= 0 || !(color & 0xff)) return;
    Point side = side_of_line(canvas, along, thickness);
    from = canvas_pixel_of(canvas, from);
    to = canvas_pixel_of(canvas, to);
    if (fabs(from.x) + fabs(from.y) + fabs(to.x) + fabs(to.y) > NEAR_PIXELS) {
        from = brought_near(from, to);
        to = brought_near(to, from);
    }
    Doubles start = doubles_of(from);
    Doubles end = doubles_of(to);
    Doubles aside = doubles_of(side);
    Quad quad;
    quad_vectors(&quad)[0] = two_corners(start + aside, end + aside);
    quad_vectors(&quad)[1] = two_corners(end - aside, start - aside);
    quad_set_rest(&quad, QUAD_CONVEX, false, pixel_of_color(color), 0, 0);
    canvas_draw_quad(canvas, NULL, &quad);
}

static inline Doubles pixel_at(const Canvas *canvas, double x, double y) {
    return doubles_of(canvas_pixel_of(canvas, (Point){x, y}));
}

void canvas_stroke_circle(Canvas *canvas, Point centre, double radius, double thickness,
                          uint32_t color) {
    if (thickness <= 0 || radius <= 0 || !(color & 0xff)) return;
    thickness = greater(thickness, least_thickness(canvas));
    Box box = {centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius};
    Quad quad;
    quad_vectors(&quad)[0] =
        two_corners(pixel_at(canvas, box.left, box.top), pixel_at(canvas, box.right, box.top));
    quad_vectors(&quad)[1] = two_corners(pixel_at(canvas, box.right, box.bottom),
                                         pixel_at(canvas, box.left, box.bottom));
    quad_set_rest(&quad, QUAD_RING, false, pixel_of_color(color), 0, 0);
    quad_vectors(&quad)[2][0] = (float)greater(1 - thickness / radius, 0); /* its `hole` */
    canvas_draw_quad(canvas, NULL, &quad);
}

void canvas_fill_circle(Canvas *canvas, Point centre, double radius, uint32_t color) {
    canvas_stroke_circle(canvas, centre, radius, radius, color);
}

void canvas_stroke_box(Canvas *canvas, Box box, double thickness, uint32_t color) {
    if (thickness <= 0) return;
    thickness = greater(thickness, least_thickness(canvas));
    Box hole = {box.left + thickness, box.top + thickness, box.right - thickness,
                box.bottom - thickness};
    if (hole.left >= hole.right || hole.top >= hole.bottom) {
        canvas_fill_box(canvas, box, color);
        return;
    }
    canvas_fill_box(canvas, (Box){box.left, box.top, box.right, hole.top}, color);
    canvas_fill_box(canvas, (Box){box.left, hole.top, hole.left, hole.bottom}, color);
    canvas_fill_box(canvas, (Box){hole.right, hole.top, box.right, hole.bottom}, color);
    canvas_fill_box(canvas, (Box){box.left, hole.bottom, box.right, box.bottom}, color);
}

void canvas_stroke_polygon(Canvas *canvas, const Point *points, size_t count, double thickness,
                           uint32_t color) {
    for (size_t i = 0; i < count; i++) {
        canvas_line(canvas, points[i], points[(i + 1) % count], thickness, color);
        if (thickness > 2) canvas_fill_circle(canvas, points[i], thickness / 2, color);
    }
}
