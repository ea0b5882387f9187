#include "levels/tile_shift.h"

#include "base/hash.h"

#include <math.h>

/* Of lines times lines put in or taken out. Past it, nothing is taken to have moved. */
enum { MAX_COMPARISONS = 1 << 22 };

/* ---- Hashing the lines ----
 * The high half is of exactly what lies where. The low half is only of what follows what, so that
 * it mostly outlasts lines being put in the other way too. */

typedef struct {
    uint64_t exact, loose, last;
} LineHash;

static inline void add_to_line(LineHash *hash, uint64_t thing, size_t place) {
    hash->exact = hash_integer(hash->exact + thing + ((uint64_t)place << 32));
    if (thing != hash->last) hash->loose = hash_integer(hash->loose + thing);
    hash->last = thing;
}

static void finish_lines(TileLines *lines, LineHash *hashes, size_t count) {
    for (size_t i = 0; i < count; i++)
        array_push(&lines->hashes, hashes[i].exact << 32 | (uint32_t)hashes[i].loose);
    free(hashes);
}

/* The nearest one. A point on a border counts for the line before it, as feet do. */
static size_t line_at(double start, double size, size_t count, double coordinate) {
    return (size_t)clamp(ceil((coordinate - start) / size) - 1, 0, (double)count - 1);
}

/* Without tiles that collide, it is the empty one of the first layer of tiles. */
static CollisionGrid grid_of(const Level *level) {
    if (level->grid.columns && level->grid.rows) return level->grid;
    array_each (layer, &level->layers)
        if (layer->kind == LAYER_TILES && layer->range.columns && layer->range.rows)
            return (CollisionGrid){.left = layer->range.column * layer->projection.cell_width,
                                   .top = layer->range.row * layer->projection.cell_height,
                                   .cell_width = layer->projection.cell_width,
                                   .cell_height = layer->projection.cell_height,
                                   .columns = layer->range.columns,
                                   .rows = layer->range.rows};
    return (CollisionGrid){0};
}

LevelLines level_lines(const Level *level) {
    CollisionGrid grid = grid_of(level);
    LevelLines lines = {{grid.left, grid.cell_width}, {grid.top, grid.cell_height}};
    size_t width = (size_t)grid.columns, height = (size_t)grid.rows;
    if (!width) return lines;
    LineHash *columns = memory_zeroed(width, sizeof *columns);
    LineHash *rows = memory_zeroed(height, sizeof *rows);
    size_t *filled = memory_zeroed(width, sizeof *filled);
    for (size_t row = 0; grid.cells && row < height; row++) {
        const uint16_t *shapes = &grid.cells[row * width];
        size_t count = 0;
        for (size_t i = 0; i < width; i++) { /* without a branch, which would often miss */
            filled[count] = i;
            count += shapes[i] != SHAPE_EMPTY;
        }
        for (size_t i = 0; i < count; i++) {
            size_t column = filled[i];
            uint16_t shape = shapes[column];
            /* The numbers of a level's own shapes change with any edit. */
            if (shape > BASIC_SHAPE_COUNT) shape = BASIC_SHAPE_COUNT;
            add_to_line(&columns[column], shape, row);
            add_to_line(&rows[row], shape, column);
        }
    }
    free(filled);
    array_each (placement, &level->placements) {
        if (!placement->symbol) continue;
        size_t column = line_at(grid.left, grid.cell_width, width, placement->x);
        size_t row = line_at(grid.top, grid.cell_height, height, placement->y + placement->lift);
        add_to_line(&columns[column], (uint64_t)placement->symbol, row);
        add_to_line(&rows[row], (uint64_t)placement->symbol, column);
    }
    finish_lines(&lines.columns, columns, width);
    finish_lines(&lines.rows, rows, height);
    return lines;
}

void level_lines_free(LevelLines *lines) {
    array_free(&lines->columns.hashes);
    array_free(&lines->rows.hashes);
}

static void write_lines(const TileLines *lines, Buffer *out) {
    buffer_put_double(out, lines->start);
    buffer_put_double(out, lines->size);
    buffer_put_unsigned(out, lines->hashes.count);
    array_each (hash, &lines->hashes)
        buffer_put_unsigned(out, *hash);
}

void level_lines_write(const LevelLines *lines, Buffer *out) {
    write_lines(&lines->columns, out);
    write_lines(&lines->rows, out);
}

static TileLines read_lines(Reader *in) {
    TileLines lines = {.start = reader_double(in)};
    lines.size = reader_double(in);
    if (!isfinite(lines.start) || !isfinite(lines.size)) in->failed = true;
    for (size_t left = reader_count(in); left > 0 && !in->failed; left--)
        array_push(&lines.hashes, reader_unsigned(in));
    return lines;
}

LevelLines level_lines_read(Reader *in) {
    LevelLines lines = {.columns = read_lines(in)};
    lines.rows = read_lines(in);
    return lines;
}

/* ---- Comparing them ---- */

static uint64_t likeness(uint64_t a, uint64_t b) {
    return (uint64_t)(a == b) + ((uint32_t)a == (uint32_t)b);
}

/* For each of the fewer lines, how many of the others are passed over before its partner, so that
 * partners are as alike as they can be. Where that leaves a choice, the most get `at_rest`. */
static size_t *pair_lines(const TileLines *fewer, const TileLines *more, double at_rest) {
    size_t count = fewer->hashes.count, choices = more->hashes.count - count + 1;
    /* A row for each line: the best score so far, having passed over at most so many. */
    uint64_t *scores = memory_zeroed((count + 1) * choices, sizeof *scores);
    for (size_t i = 0; i < count; i++) {
        uint64_t *row = scores + (i + 1) * choices;
        for (size_t passed = 0; passed < choices; passed++) {
            uint64_t alike = likeness(fewer->hashes.items[i], more->hashes.items[i + passed]);
            row[passed] =
                (row - choices)[passed] + alike * (count + 1) + ((double)passed == at_rest);
            if (passed && row[passed - 1] > row[passed]) row[passed] = row[passed - 1];
        }
    }
    size_t *passes = memory_zeroed(count, sizeof *passes);
    size_t passed = choices - 1;
    for (size_t i = count; i > 0; i--) {
        const uint64_t *row = scores + i * choices;
        while (passed && row[passed - 1] == row[passed])
            passed--;
        passes[i - 1] = passed;
    }
    free(scores);
    return passes;
}

static void follow_insertions(AxisShift *shift, const TileLines *before, const TileLines *after) {
    size_t *passes = pair_lines(before, after, round((before->start - after->start) / after->size));
    for (size_t i = 0; i < before->hashes.count; i++)
        array_push(&shift->moves, (LineMove){(int)passes[i]});
    free(passes);
}

static void follow_removals(AxisShift *shift, const TileLines *before, const TileLines *after) {
    size_t *passes = pair_lines(after, before, round((after->start - before->start) / after->size));
    int lines = 0;
    for (size_t i = 0; i < after->hashes.count; i++) {
        lines = -(int)passes[i];
        while (shift->moves.count < i + passes[i])
            array_push(&shift->moves, (LineMove){lines, .is_removed = true});
        array_push(&shift->moves, (LineMove){lines});
    }
    while (shift->moves.count < before->hashes.count)
        array_push(&shift->moves, (LineMove){lines, .is_removed = true});
    free(passes);
}

static AxisShift shift_between(const TileLines *before, const TileLines *after) {
    AxisShift shift = {before->start, before->size, after->start};
    double old_count = (double)before->hashes.count, new_count = (double)after->hashes.count;
    double comparisons = lesser(old_count, new_count) * fabs(new_count - old_count);
    if (before->size != after->size || comparisons == 0 || comparisons > MAX_COMPARISONS)
        return shift;
    if (new_count > old_count) {
        follow_insertions(&shift, before, after);
    } else {
        follow_removals(&shift, before, after);
    }
    return shift;
}

TileShift tile_shift_between(const LevelLines *before, const LevelLines *after) {
    return (TileShift){shift_between(&before->columns, &after->columns),
                       shift_between(&before->rows, &after->rows)};
}

void tile_shift_free(TileShift *shift) {
    array_free(&shift->x.moves);
    array_free(&shift->y.moves);
}

/* ---- Following them ---- */

static LineMove move_at(const AxisShift *shift, double coordinate) {
    if (!shift->moves.count) return (LineMove){0};
    return shift->moves.items[line_at(shift->start, shift->size, shift->moves.count, coordinate)];
}

static double shifted(const AxisShift *shift, double coordinate) {
    if (!shift->moves.count) return coordinate;
    double distance =
        shift->new_start - shift->start + move_at(shift, coordinate).lines * shift->size;
    return clamp(coordinate + distance, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

Point tile_shift_point(const TileShift *shift, Point point) {
    return (Point){shifted(&shift->x, point.x), shifted(&shift->y, point.y)};
}

bool tile_shift_removes(const TileShift *shift, Point point) {
    return move_at(&shift->x, point.x).is_removed || move_at(&shift->y, point.y).is_removed;
}

static bool shift_line(const AxisShift *shift, int *line) {
    if ((size_t)*line >= shift->moves.count) return true;
    LineMove move = shift->moves.items[*line];
    *line += move.lines;
    return !move.is_removed;
}

bool tile_shift_cell(const TileShift *shift, int *column, int *row) {
    return shift_line(&shift->x, column) && shift_line(&shift->y, row);
}
