#include "physics/path/regions.h"

#include "physics/internal.h"

static uint32_t *marks_of(const Region *region, int column, int row) {
    return &region->marks.items[(size_t)row * region->grid.columns + column];
}

static bool has_member(const Region *region, const Graph *graph, uint32_t index) {
    const Place *place = &graph->places.items[index];
    return *marks_of(region, place->column, place->row) >> place->index_in_cell & 1;
}

static void add_member(Region *region, const Graph *graph, uint32_t index) {
    const Place *place = &graph->places.items[index];
    *marks_of(region, place->column, place->row) |= 1U << place->index_in_cell;
    array_push(&region->members, (Member){place->column, place->row, place->index_in_cell});
    region->bounds = box_union(region->bounds, box_between(place->at, place->at));
}

static bool is_near(const Region *region, const Graph *graph, Box box) {
    CellSpan cells = graph_cells_near(graph, box);
    for (int row = cells.first_row; row <= cells.last_row; row++)
        for (int column = cells.first_column; column <= cells.last_column; column++)
            if (*marks_of(region, column, row)) return true;
    return false;
}

static uint64_t hash_actors_near(const Region *region, Graph *graph) {
    Point cell = region->grid.cell_size;
    double reach = 3 * greater(cell.x, cell.y) + greater(region->half.x, region->half.y);
    Colliders *actors = &graph->clearance.actors;
    clearance_find_actors(&graph->clearance, box_grown(region->bounds, reach));
    if (actors->count) colliders_sort(actors->items, actors->count);
    uint64_t hash = 0;
    array_each (actor, actors) {
        if (!is_near(region, graph, (*actor)->box)) continue;
        hash = clearance_hash_shape(*actor, hash);
    }
    return hash;
}

static bool same_point(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_for(const Region *region, const Graph *graph) {
    const Grid *grid = &graph->grid;
    const Clearance *clearance = &graph->clearance;
    return region->terrain_version == clearance->physics->terrain.version &&
           region->diagonal == clearance->request.diagonal &&
           same_point(region->half, clearance->half) && region->grid.columns == grid->columns &&
           region->grid.rows == grid->rows && same_point(region->grid.cell_size, grid->cell_size) &&
           same_point(region->grid.first_middle, grid->first_middle);
}

void region_restart(Region *region, Graph *graph, uint32_t place) {
    array_each (member, &region->members)
        *marks_of(region, member->column, member->row) = 0;
    size_t cells = (size_t)graph->grid.columns * graph->grid.rows;
    if (region->marks.count < cells) {
        free(region->marks.items);
        region->marks.items = memory_zeroed(cells, sizeof *region->marks.items);
        region->marks.count = cells;
    }
    region->grid = graph->grid;
    region->half = graph->clearance.half;
    region->diagonal = graph->clearance.request.diagonal;
    region->terrain_version = graph->clearance.physics->terrain.version;
    region->members.count = region->explored = 0;
    region->bounds = box_between(graph->places.items[place].at, graph->places.items[place].at);
    add_member(region, graph, place);
}

Region *regions_find(Regions *regions, Graph *graph, uint32_t start, uint32_t goal) {
    Region *spare = &regions->kept[0];
    for (Region *region = regions->kept; region < regions->kept + KEPT_REGIONS; region++) {
        if (is_for(region, graph) &&
            (has_member(region, graph, goal) || region_parts(region, graph, start, goal)) &&
            region->actors_hash == hash_actors_near(region, graph)) {
            region->last_use = ++regions->uses;
            return region;
        }
        if (region->last_use < spare->last_use) spare = region;
    }
    region_restart(spare, graph, goal);
    spare->last_use = ++regions->uses;
    return spare;
}

void regions_free(Regions *regions) {
    for (int i = 0; i < KEPT_REGIONS; i++) {
        array_free(&regions->kept[i].marks);
        array_free(&regions->kept[i].members);
    }
}

void region_grow(Region *region, Graph *graph, size_t most, uint32_t start, uint32_t goal) {
    for (; most > 0 && region->explored < region->members.count; most--) {
        if (has_member(region, graph, start) && has_member(region, graph, goal)) return;
        Member member = region->members.items[region->explored++];
        uint32_t place =
            graph_cell(graph, member.column, member.row).first_place + member.index_in_cell;
        Neighbours neighbours;
        graph_neighbours(graph, place, &neighbours);
        for (int i = 0; i < neighbours.count; i++) {
            uint32_t next = neighbours.places[i];
            if (!has_member(region, graph, next) && graph_links(graph, place, next))
                add_member(region, graph, next);
        }
    }
}

bool region_parts(const Region *region, const Graph *graph, uint32_t start, uint32_t goal) {
    return region->explored == region->members.count &&
           has_member(region, graph, start) != has_member(region, graph, goal);
}

void region_keep(Region *region, Graph *graph) {
    region->actors_hash = hash_actors_near(region, graph);
}
