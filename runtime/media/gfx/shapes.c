/* Circles, lines and polygons are cut into rows of the game's pixels. So they match the pixel art
 * around them, and look the same on every renderer. */
#include "media/gfx/canvas_target.h"

/* In this file a Point is in grains from the view's 0,0, unless it is a parameter of the API. */
static Point to_grains(const Canvas *canvas, Point point) {
    double zoom = canvas->scale / canvas->grain;
    return (Point){point.x * zoom, point.y * zoom};
}

typedef struct {
    double first;
    int count;
} Rows;

/* The visible rows whose centres lie between two heights. */
static Rows rows_between(const Canvas *canvas, double top, double bottom) {
    double first = greater(snap(top), floor((canvas->clip.top - canvas->offset.y) / canvas->grain));
    double end =
        lesser(snap(bottom), ceil((canvas->clip.bottom - canvas->offset.y) / canvas->grain));
    return (Rows){first, (int)clamp(end - first, 0, canvas->raster.height + 1)};
}

static void fill_span(Canvas *canvas, double row, double left, double right, uint32_t color) {
    double top = row * canvas->grain + canvas->offset.y;
    canvas_fill_pixels(canvas,
                       (Box){snap(left) * canvas->grain + canvas->offset.x, top,
                             snap(right) * canvas->grain + canvas->offset.x, top + canvas->grain},
                       color);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void canvas_fill_polygon(Canvas *canvas, const Point *points, size_t count, uint32_t color) {
    if (count < 3) return;
    double top = INFINITY;
    double bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        top = lesser(top, to_grains(canvas, points[i]).y);
        bottom = greater(bottom, to_grains(canvas, points[i]).y);
    }
    Rows rows = rows_between(canvas, top, bottom);
    if (!rows.count) return;

    double *crossings = memory_resize(NULL, count, sizeof *crossings);
    for (int row = 0; row < rows.count; row++) {
        double y = clamp(rows.first + row + 0.5, top, nextafter(bottom, top));
        size_t crossed = 0;
        Point from = to_grains(canvas, points[count - 1]);
        for (size_t i = 0; i < count; i++) {
            Point to = to_grains(canvas, points[i]);
            if ((from.y <= y) != (to.y <= y))
                crossings[crossed++] = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
            from = to;
        }
        sort_items(crossings, crossed, sizeof *crossings, compare_doubles);
        for (size_t i = 0; i + 1 < crossed; i += 2)
            fill_span(canvas, rows.first + row, crossings[i], crossings[i + 1], color);
    }
    free(crossings);
}

/* Nothing is thinner than a grain, or it would have gaps. */
static double visible_thickness(const Canvas *canvas, double thickness) {
    return greater(thickness, canvas->grain / canvas->scale);
}

void canvas_line(Canvas *canvas, Point from, Point to, double thickness, uint32_t color) {
    Point along = {to.x - from.x, to.y - from.y};
    double length = hypot(along.x, along.y);
    if (length == 0 || thickness <= 0) return;
    double half = visible_thickness(canvas, thickness) / 2;
    Point side = {-along.y / length * half, along.x / length * half};
    /* The thinnest line has one pixel in each row or column, as a pixel artist would draw it. */
    if (thickness * canvas->scale <= canvas->grain)
        side = fabs(along.x) > fabs(along.y) ? (Point){0, half} : (Point){half, 0};
    const Point corners[4] = {{from.x + side.x, from.y + side.y},
                              {to.x + side.x, to.y + side.y},
                              {to.x - side.x, to.y - side.y},
                              {from.x - side.x, from.y - side.y}};
    canvas_fill_polygon(canvas, corners, 4, color);
}

void canvas_stroke_circle(Canvas *canvas, Point centre, double radius, double thickness,
                          uint32_t color) {
    if (thickness <= 0) return;
    centre = to_grains(canvas, centre);
    double outer = radius * canvas->scale / canvas->grain;
    double inner = outer - visible_thickness(canvas, thickness) * canvas->scale / canvas->grain;
    Rows rows = rows_between(canvas, centre.y - outer, centre.y + outer);
    for (int i = 0; i < rows.count; i++) {
        double row = rows.first + i;
        double rise = fabs(row + 0.5 - centre.y);
        double reach = sqrt(greater(outer * outer - rise * rise, 0));
        if (rise >= inner) {
            fill_span(canvas, row, centre.x - reach, centre.x + reach, color);
        } else {
            double hole = sqrt(inner * inner - rise * rise);
            fill_span(canvas, row, centre.x - reach, centre.x - hole, color);
            fill_span(canvas, row, centre.x + hole, centre.x + reach, color);
        }
    }
}

void canvas_fill_circle(Canvas *canvas, Point centre, double radius, uint32_t color) {
    canvas_stroke_circle(canvas, centre, radius, 2 * radius, color);
}

void canvas_stroke_box(Canvas *canvas, Box box, double thickness, uint32_t color) {
    if (thickness <= 0) return;
    thickness = visible_thickness(canvas, thickness);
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
