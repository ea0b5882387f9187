#include "media/scene/chunks.h"

#include "media/gfx/canvas_target.h"
#include "world/world.h"

enum {
    CHUNKS_IN_VIEW = 6,          /* from its top to its bottom, at most, when their height is set */
    MAX_CELLS_IN_VIEW = 1 << 20, /* of a layer; more are drawn without being kept */
    MIN_CELLS = 256,             /* a smaller layer is not worth a draw of its own */
};

typedef struct {
    Box anchors; /* it has the cells whose anchors are in here */
    Period period;
    Batch batch;
    bool is_used;
} Chunk;

typedef struct {
    double height; /* of each chunk */
    ARRAY(Chunk) chunks;
} LayerChunks;

struct Chunks {
    Renderer *renderer;
    ARRAY(LayerChunks) layers; /* as the level's */
    uint32_t level_version;
    uint64_t change_count;
};

Chunks *chunks_create(void) {
    return memory_zeroed(1, sizeof(Chunks));
}

static void drop_unused(const Chunks *chunks, LayerChunks *kept) {
    for (size_t i = kept->chunks.count; i-- > 0;) {
        Chunk *chunk = &kept->chunks.items[i];
        if (chunk->is_used) {
            chunk->is_used = false;
        } else {
            renderer_free_batch(chunks->renderer, &chunk->batch);
            *chunk = array_pop(&kept->chunks);
        }
    }
}

static void drop_layer(const Chunks *chunks, LayerChunks *kept) {
    array_each (chunk, &kept->chunks)
        renderer_free_batch(chunks->renderer, &chunk->batch);
    array_free(&kept->chunks);
}

void chunks_drop_all(Chunks *chunks) {
    array_each (kept, &chunks->layers)
        drop_layer(chunks, kept);
    array_free(&chunks->layers);
}

void chunks_destroy(Chunks *chunks) {
    chunks_drop_all(chunks);
    free(chunks);
}

/* A plain tile is chosen by its neighbours, so they change with it. */
static void follow_change(LayerChunks *kept, const Level *level, const Layer *layer,
                          TileChange change) {
    if (change.layer ? change.layer != layer : !layer->collides) return;
    const Projection *projection = &layer->projection;
    const CollisionGrid *grid = &level->grid;
    Point anchor = {grid->left + change.column * grid->cell_width - layer->offset_x,
                    grid->top + (change.row + 1) * grid->cell_height - layer->offset_y};
    if (change.layer) anchor = projection_anchor(projection, change.column, change.row);
    Box around =
        box_around(anchor.x, anchor.y, 3 * projection->cell_width, 3 * projection->cell_height);
    array_each (chunk, &kept->chunks)
        if (boxes_overlap(chunk->anchors, around)) chunk->period = (Period){INFINITY, -INFINITY};
}

void chunks_begin_frame(Chunks *chunks, const World *world) {
    const Tiles *tiles = &world->tiles;
    if (chunks->level_version != world->level_version ||
        tiles->change_count - chunks->change_count > RECENT_TILE_CHANGES)
        chunks_drop_all(chunks);
    for (size_t i = 0; i < chunks->layers.count; i++) {
        LayerChunks *kept = &chunks->layers.items[i];
        drop_unused(chunks, kept);
        for (uint64_t n = chunks->change_count; n < tiles->change_count; n++)
            follow_change(kept, world->level, &world->level->layers.items[i],
                          tiles->recent[n % RECENT_TILE_CHANGES]);
    }
    chunks->level_version = world->level_version;
    chunks->change_count = tiles->change_count;
}

/* ---- Drawing ---- */

static Box overlap_of(Box a, Box b) {
    return (Box){greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
                 lesser(a.bottom, b.bottom)};
}

/* Where the anchors of the cells that can show in a box of the layer are. */
static Box anchors_for(const Layer *layer, Box box) {
    const Projection *projection = &layer->projection;
    return (Box){box.left - layer->overhang - projection->cell_width, box.top - layer->overhang,
                 box.right + layer->overhang + 1,
                 box.bottom + layer->overhang + projection->cell_height + 1};
}

static LayerChunks *chunks_of(Chunks *chunks, const Tilemap *map, const Layer *layer) {
    size_t index = layer - map->level->layers.items;
    while (chunks->layers.count <= index)
        array_push(&chunks->layers, (LayerChunks){0});
    LayerChunks *kept = &chunks->layers.items[index];
    double share = (map->view.bottom - map->view.top) / CHUNKS_IN_VIEW;
    double fitting = greater(share, 4 * layer->projection.cell_height);
    if (kept->height < fitting / 2 || kept->height > fitting * 2) {
        drop_layer(chunks, kept);
        kept->height = ceil(fitting);
    }
    return kept;
}

static Chunk *chunk_at(LayerChunks *kept, double top) {
    array_each (chunk, &kept->chunks)
        if (chunk->anchors.top == top) return chunk;
    array_push(&kept->chunks, (Chunk){{INFINITY, top, -INFINITY, top + kept->height}});
    return &array_last(&kept->chunks);
}

/* Most of the spare room is on the side to which the view is going. It differs from one chunk to
 * the next, so that they do not all run out in one frame. */
static void move_chunk(Chunk *chunk, Box wanted, double index) {
    double width = wanted.right - wanted.left;
    double ahead = width * (0.3 + 0.05 * fabs(fmod(index, CHUNKS_IN_VIEW)));
    double behind = width * 0.1;
    chunk->anchors.left = wanted.left - (wanted.left < chunk->anchors.left ? ahead : behind);
    chunk->anchors.right = wanted.right + (wanted.right > chunk->anchors.right ? ahead : behind);
    chunk->period = (Period){INFINITY, -INFINITY};
}

static void make_chunk(const Chunks *chunks, Chunk *chunk, const Tilemap *map, const Layer *layer,
                       Batch **recording) {
    renderer_reuse_batch(chunks->renderer, &chunk->batch);
    *recording = &chunk->batch;
    chunk->period = tilemap_draw_anchored(map, layer, chunk->anchors);
    *recording = NULL;
}

bool chunks_draw(Chunks *chunks, Canvas *canvas, const Tilemap *map, const Layer *layer,
                 Point shift, Batch **recording) {
    const Projection *projection = &layer->projection;
    Box view = {map->view.left - shift.x, map->view.top - shift.y, map->view.right - shift.x,
                map->view.bottom - shift.y};
    Box all = anchors_for(layer, projection_bounds(projection, layer->range));
    Box wanted = overlap_of(anchors_for(layer, view), all);
    if (wanted.left >= wanted.right || wanted.top >= wanted.bottom) return true;
    if (layer->repeat_x) wanted = (Box){all.left, wanted.top, all.right, wanted.bottom};
    double cells = (wanted.right - wanted.left) / projection->cell_width *
                   (wanted.bottom - wanted.top) / projection->cell_height;
    /* On a map that slants up or down, the order of drawing is not that of height. */
    if (cells > MAX_CELLS_IN_VIEW || projection->skew_y != 0 ||
        (double)layer->range.columns * layer->range.rows < MIN_CELLS)
        return false;

    chunks->renderer = canvas->renderer;
    LayerChunks *kept = chunks_of(chunks, map, layer);
    double first = floor(wanted.top / kept->height);
    int count = (int)(ceil(wanted.bottom / kept->height) - first);
    bool upwards = projection->upwards && (projection->orientation == ORIENTATION_ORTHOGONAL ||
                                           projection->orientation == ORIENTATION_OBLIQUE);
    for (int i = 0; i < count; i++) {
        double index = first + (upwards ? count - 1 - i : i);
        Chunk *chunk = chunk_at(kept, index * kept->height);
        if (wanted.left < chunk->anchors.left || wanted.right > chunk->anchors.right)
            move_chunk(chunk, wanted, index);
        if (map->seconds < chunk->period.from || map->seconds > chunk->period.until)
            make_chunk(chunks, chunk, map, layer, recording);
        chunk->is_used = true;
        canvas_draw_batch(canvas, &chunk->batch, shift);
    }
    return true;
}
