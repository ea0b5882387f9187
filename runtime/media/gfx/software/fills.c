#include "media/gfx/software/raster.h"
#include "media/gfx/software/rows.h"

void raster_fill(const Pipeline *pipeline, PixelBox box, uint32_t color) {
    box = pixel_box_intersection(box, pipeline->clip);
    if (pixel_box_is_empty(box)) return;
    uint32_t run[RASTER_RUN];
    row_fill(run, run_length(box.left, box.right), color);
    Paint paint = {UINT32_MAX, pipeline->blend, color >> 24 == 0xff};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x += RASTER_RUN)
            row_paint(pixel_at(pipeline->target, x, y), run, run_length(x, box.right), paint);
}

/* From here on, places are in squares of the pipeline's grid. */
static Point on_grid(const Pipeline *pipeline, Corner corner) {
    return (Point){((double)corner.x - pipeline->grid_x) / pipeline->grain,
                   ((double)corner.y - pipeline->grid_y) / pipeline->grain};
}

typedef struct {
    int first, end;
} Rows;

static Rows rows_of(const Pipeline *pipeline, const Quad *quad) {
    PixelBox box = quad_bounds_within(quad, pipeline->clip);
    int grain = pipeline->grain;
    return (Rows){(box.top - pipeline->grid_y) / grain - 1,
                  (box.bottom - pipeline->grid_y) / grain + 1};
}

static int pixel_column(const Pipeline *pipeline, double place) {
    return (int)clamp(snap(place) * pipeline->grain + pipeline->grid_x, 0, pipeline->clip.right);
}

static void fill_span(const Pipeline *pipeline, int row, double left, double right,
                      uint32_t color) {
    int top = row * pipeline->grain + pipeline->grid_y;
    PixelBox box = {pixel_column(pipeline, left), top, pixel_column(pipeline, right),
                    top + pipeline->grain};
    raster_fill(pipeline, box, color);
}

void raster_convex(const Pipeline *pipeline, const Quad *quad) {
    Point corners[5];
    double slopes[4];
    for (int i = 0; i < 5; i++)
        corners[i] = on_grid(pipeline, quad->corners[i % 4]);
    for (int i = 0; i < 4; i++) {
        double rise = corners[i + 1].y - corners[i].y;
        slopes[i] = rise == 0 ? 0 : (corners[i + 1].x - corners[i].x) / rise;
    }
    Rows rows = rows_of(pipeline, quad);
    for (int row = rows.first; row < rows.end; row++) {
        double y = row + 0.5 - ROW_BIAS;
        double left = INFINITY;
        double right = -INFINITY;
        for (int i = 0; i < 4; i++) {
            if ((corners[i].y <= y) == (corners[i + 1].y <= y)) continue;
            double x = corners[i].x + (y - corners[i].y) * slopes[i];
            left = lesser(left, x);
            right = greater(right, x);
        }
        if (left < right) fill_span(pipeline, row, left, right, quad->tint);
    }
}

/* A slanted ellipse is an upright one whose rows are shifted. */
void raster_ring(const Pipeline *pipeline, const Quad *quad) {
    Point centre = on_grid(pipeline, quad_point(quad, 0.5F, 0.5F));
    Point right = on_grid(pipeline, quad_point(quad, 1, 0.5F));
    Point bottom = on_grid(pipeline, quad_point(quad, 0.5F, 1));
    Point across = {right.x - centre.x, right.y - centre.y};
    Point down = {bottom.x - centre.x, bottom.y - centre.y};
    double height = sqrt(across.y * across.y + down.y * down.y);
    if (height == 0) return;
    double width = fabs(across.x * down.y - across.y * down.x) / height;
    double slant = (across.x * across.y + down.x * down.y) / height;

    Rows rows = rows_of(pipeline, quad);
    for (int row = rows.first; row < rows.end; row++) {
        double rise = (row + 0.5 - centre.y) / height;
        double middle = centre.x + rise * slant;
        double reach = width * sqrt(greater(1 - rise * rise, 0));
        if (fabs(rise) >= quad->hole) {
            fill_span(pipeline, row, middle - reach, middle + reach, quad->tint);
        } else {
            double hole = width * sqrt((double)quad->hole * quad->hole - rise * rise);
            fill_span(pipeline, row, middle - reach, middle - hole, quad->tint);
            fill_span(pipeline, row, middle + hole, middle + reach, quad->tint);
        }
    }
}
