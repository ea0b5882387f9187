/* troupe info: facts about a level file. */
#include "cli/commands.h"
#include "cli/level_file.h"

#include <inttypes.h>

static void print_layers(const Level *level) {
    size_t layers[LAYER_OBJECTS + 1] = {0};
    size_t cells = 0;
    for (size_t i = 0; i < level->layers.count; i++) {
        const Layer *layer = &level->layers.items[i];
        layers[layer->kind] += !layer->stacked;
        for (size_t j = 0; j < (size_t)layer->range.columns * layer->range.rows; j++)
            cells += layer->cells[j] != 0;
    }
    printf("tile_layers: %zu\n", layers[LAYER_TILES]);
    printf("image_layers: %zu\n", layers[LAYER_IMAGE]);
    printf("object_layers: %zu\n", layers[LAYER_OBJECTS]);
    printf("cells: %zu\n", cells);
}

static void print_collision(const CollisionGrid *grid) {
    size_t cells = 0;
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++)
        cells += grid->cells[i] != SHAPE_EMPTY;
    printf("colliding_cells: %zu\n", cells);
}

static void print_types(const Level *level) {
    ARRAY(Name) types = {0};
    Map count_by_type = {0};
    for (size_t i = 0; i < level->placements.count; i++) {
        Name type = level->placements.items[i].type;
        if (!map_insert(&count_by_type, map_key(type))->number++) array_push(&types, type);
    }
    array_sort(&types, compare_names);
    printf("types:");
    array_each (type, &types)
        printf("%s %s (%" PRIu64 ")", type == types.items ? "" : ",", *type,
               map_insert(&count_by_type, map_key(*type))->number);
    printf("\n");
    array_free(&types);
    map_free(&count_by_type);
}

static void print_facts(const Level *level) {
    Box bounds = level->bounds;
    printf("format: %s\n", level->format);
    printf("orientation: %s\n", ORIENTATION_NAMES[level->orientation]);
    printf("pixels: %.0f x %.0f\n", bounds.right - bounds.left, bounds.bottom - bounds.top);
    printf("tile_size: %.0f x %.0f\n", level->grid.cell_width, level->grid.cell_height);
    print_layers(level);
    print_collision(&level->grid);
    printf("objects: %zu\n", level->object_count);
    printf("actors: %zu\n", level->placements.count);
    print_types(level);
    printf("files: %zu\n", level->files.count);
}

int command_info(const Options *options) {
    LevelFile opened;
    if (level_file_open(&opened, options)) print_facts(opened.level);
    return level_file_close(&opened);
}
