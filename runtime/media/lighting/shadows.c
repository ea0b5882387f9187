/* Light goes out in four directions, a line of cells at a time. Each cell takes what passed the
 * three cells of the line before that are around its way to the light. Mixing those blurs the edge
 * of a shadow the more the further it falls, and the cost is the same however many solids there
 * are. */
#include "media/lighting/shadows.h"

#include <math.h>

/* Cells by which a direction's lines reach past its diagonals, so that no seam shows there. */
enum { OVERLAP = 5 };
enum { SPARE = 2 }; /* cells at either end of a line, which repeat that end */

/* Places are in cells, with the middle of the field's first cell at 0. */
typedef struct {
    float origin;
    int count;
    size_t stride;
} Course;

typedef struct {
    const float *cover;
    float *seen;
    float *before, *passed; /* two lines */
    Course along, aside;
    float radius;
} Sweep;

/* These weights blur by the same amount wherever the place lies between cells. */
static inline float mixed_around(const float *line, float place) {
    int nearest = (int)(place + 0.5F);
    float off = place - (float)nearest;
    float back = line[nearest - 1] - line[nearest];
    float on = line[nearest + 1] - line[nearest];
    return line[nearest] + 0.5F * ((off * off + 0.25F) * (back + on) + off * (on - back));
}

static int cell_within(float place, int count) {
    return (int)clamp(place, 0, count - 1);
}

static void sweep_line(const Sweep *sweep, int line, float distance) {
    Course aside = sweep->aside;
    float round = sqrtf(fmaxf(sweep->radius * sweep->radius - distance * distance, 0));
    float reach = fminf(distance, round) + OVERLAP;
    int first = cell_within(aside.origin - reach + 1, aside.count);
    int last = cell_within(aside.origin + reach, aside.count);
    float shrink = distance > 1 ? (distance - 1) / distance : 0;
    /* Within half a cell of the field's edge, the way to the light leads outside. */
    float origin = (float)clamp(aside.origin, 0, aside.count - 1);
    size_t index = line * sweep->along.stride + first * aside.stride;
    for (int cell = first; cell <= last; cell++, index += aside.stride) {
        float offset = (float)cell - origin;
        float light = mixed_around(sweep->before, origin + offset * shrink);
        sweep->passed[cell] = light * (1 - sweep->cover[index]);
        if (fabsf((float)cell - aside.origin) <= distance) sweep->seen[index] = light;
    }
    for (int i = 1; i <= SPARE; i++) {
        sweep->passed[first - i] = sweep->passed[first];
        sweep->passed[last + i] = sweep->passed[last];
    }
}

static void sweep_outwards(Sweep sweep, int step) {
    for (int cell = -SPARE; cell < sweep.aside.count + SPARE; cell++)
        sweep.before[cell] = sweep.passed[cell] = 1;
    int line = (int)floorf(sweep.along.origin) + (step > 0);
    for (; line >= 0 && line < sweep.along.count; line += step) {
        sweep_line(&sweep, line, fabsf((float)line - sweep.along.origin));
        float *done = sweep.passed;
        sweep.passed = sweep.before;
        sweep.before = done;
    }
}

void shadows_cast(Field *seen, const Field *cover, Point origin, double radius) {
    double size = cover->cell_size;
    field_reset(seen, cover->cells, size);
    Course across = {(float)(origin.x / size - cover->cells.left - 0.5), cover->width, 1};
    Course down = {(float)(origin.y / size - cover->cells.top - 0.5), cover->height, cover->width};
    size_t longest = (size_t)greater(cover->width, cover->height) + SPARE + SPARE;
    float *lines = memory_zeroed(2 * longest, sizeof *lines);
    Sweep sweep = {cover->values.items, seen->values.items, lines + SPARE, lines + SPARE + longest,
                   .radius = (float)(radius / size)};
    for (int direction = 0; direction < 4; direction++) {
        sweep.along = direction < 2 ? across : down;
        sweep.aside = direction < 2 ? down : across;
        sweep_outwards(sweep, direction % 2 ? 1 : -1);
    }
    free(lines);
}

Point nearest_opening(const Field *cover, Point point, Box within) {
    double size = cover->cell_size;
    PixelBox cells = pixel_box_intersection(cells_over(within, size), cover->cells);
    if (*field_at(cover, (int)floor(point.x / size), (int)floor(point.y / size)) < 1) return point;
    Point nearest = point;
    double least = INFINITY;
    /* Of two that are as near, the lower wins: seen from above, that is a wall's front. */
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            Point middle = {(column + 0.5) * size, (row + 0.5) * size};
            Point away = {middle.x - point.x, middle.y - point.y};
            double squared = away.x * away.x + away.y * away.y;
            if (squared > least || *field_at(cover, column, row) > 0) continue;
            least = squared;
            nearest = middle;
        }
    }
    return nearest;
}
