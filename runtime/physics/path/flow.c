#include "physics/path/flow.h"

#include "physics/internal.h"
#include "physics/path/graph.h"

#include <math.h>

/* Costs are whole numbers, so equal ways compare as equal, and no link costs as much as there are
 * buckets. A cell's side is 12, which makes its diagonal 17. */
enum { CELL_COST = 12, BUCKETS = 64, LINKS_IN_THE_OPEN = 8 };
#define NO_PLACE UINT32_MAX

typedef struct {
    uint32_t place, cost;
} Link;

typedef struct {
    uint32_t first_link;
    uint16_t link_count;
    bool has_links;
    bool is_open; /* no wall is next to it */

    uint32_t spread; /* the rest holds only if this is the present one */
    uint32_t cost;
    uint32_t target;
    bool is_settled;
    bool sees_target;
    float aim_x, aim_y;
} Node;

typedef ARRAY(uint32_t) Places;

struct Flow {
    Physics *physics;
    PathRequest follower;
    const FlowTargets *targets;
    Graph graph;
    uint32_t terrain_version; /* zero until the graph is begun */
    uint64_t actors_hash;
    bool has_walls;
    bool holds_targets; /* none is off the grid */
    Box bounds;         /* of the grid */
    Point cells_per_pixel;
    double pixels_per_cost;

    ARRAY(Node) nodes; /* by place */
    ARRAY(Link) links;
    Places sources; /* by target */
    uint32_t spread;
    uint32_t frontier; /* every place that costs less is settled */
    size_t waiting;
    Places buckets[BUCKETS]; /* by cost */
};

Flow *flow_create(Physics *physics, const PathRequest *follower) {
    const Point nowhere = {4 * COORDINATE_LIMIT, 4 * COORDINATE_LIMIT};
    Flow *flow = memory_zeroed(1, sizeof *flow);
    flow->physics = physics;
    flow->follower = *follower;
    flow->follower.from = flow->follower.to = nowhere;
    flow->follower.diagonal = true;
    flow->graph.clearance = (Clearance){physics, flow->follower};
    return flow;
}

void flow_destroy(Flow *flow) {
    graph_free(&flow->graph);
    array_free(&flow->nodes);
    array_free(&flow->links);
    array_free(&flow->sources);
    for (size_t i = 0; i < BUCKETS; i++)
        array_free(&flow->buckets[i]);
    free(flow);
}

static double distance_between(Point a, Point b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static Point point_of(const Flow *flow, uint32_t place) {
    return flow->graph.places.items[place].at;
}

/* ---- Places and links, which last until the walls change ---- */

static void note_new_places(Flow *flow) {
    while (flow->nodes.count < flow->graph.places.count)
        array_push(&flow->nodes, (Node){0});
}

static void find_links(Flow *flow, uint32_t place) {
    Neighbours neighbours;
    graph_neighbours(&flow->graph, place, &neighbours);
    note_new_places(flow);
    Node *node = &flow->nodes.items[place];
    node->first_link = (uint32_t)flow->links.count;
    for (int i = 0; i < neighbours.count; i++) {
        uint32_t other = neighbours.places[i];
        if (other == place || !graph_links(&flow->graph, place, other)) continue;
        double pixels = distance_between(point_of(flow, place), point_of(flow, other));
        uint32_t cost = (uint32_t)greater(pixels / flow->pixels_per_cost + 0.5, 1);
        array_push(&flow->links, (Link){other, cost});
    }
    node->link_count = (uint16_t)(flow->links.count - node->first_link);
    node->is_open =
        node->link_count == LINKS_IN_THE_OPEN && flow->graph.places.items[place].is_plain;
    node->has_links = true;
}

static bool is_on_grid(const Flow *flow, Point point) {
    Box bounds = flow->bounds;
    return point.x > bounds.left && point.x < bounds.right && point.y > bounds.top &&
           point.y < bounds.bottom;
}

static uint32_t place_at(Flow *flow, Point point) {
    GridCell cell = {0};
    if (is_on_grid(flow, point))
        cell =
            graph_cell(&flow->graph, (int)((point.x - flow->bounds.left) * flow->cells_per_pixel.x),
                       (int)((point.y - flow->bounds.top) * flow->cells_per_pixel.y));
    uint32_t place = cell.first_place;
    if (!(cell.is_plain && cell.place_count) && !graph_entrance(&flow->graph, point, &place))
        place = NO_PLACE;
    note_new_places(flow);
    return place;
}

/* True if the walls have changed. */
static bool follow_walls(Flow *flow) {
    Clearance *clearance = &flow->graph.clearance;
    const Terrain *terrain = &flow->physics->terrain;
    clearance_find_actors(clearance, box_around(0, 0, 4 * COORDINATE_LIMIT, 4 * COORDINATE_LIMIT));
    uint64_t hash = 0;
    array_each (actor, &clearance->actors)
        hash += clearance_hash_shape(*actor, (*actor)->base.actor.bits);
    if (terrain->version == flow->terrain_version && hash == flow->actors_hash) return false;
    flow->terrain_version = terrain->version;
    flow->actors_hash = hash;
    flow->has_walls = clearance->actors.count || (terrain->grid->columns && terrain->grid->rows);

    graph_begin(&flow->graph, flow->physics, &flow->follower);
    const Grid *grid = &flow->graph.grid;
    Point cell = grid->cell_size;
    Point corner = {grid->first_middle.x - cell.x / 2, grid->first_middle.y - cell.y / 2};
    flow->bounds = (Box){corner.x, corner.y, corner.x + grid->columns * cell.x,
                         corner.y + grid->rows * cell.y};
    flow->cells_per_pixel = (Point){1 / cell.x, 1 / cell.y};
    flow->pixels_per_cost = greater(cell.x, cell.y) / CELL_COST;
    flow->nodes.count = flow->links.count = 0;
    return true;
}

/* ---- Spreading ---- */

static bool is_settled(const Flow *flow, const Node *node) {
    return node->spread == flow->spread && node->is_settled;
}

/* False if it had been reached as cheaply before. */
static inline bool reach(Flow *flow, uint32_t place, uint32_t cost) {
    Node *node = &flow->nodes.items[place];
    if (node->spread == flow->spread && node->cost <= cost) return false;
    node->spread = flow->spread;
    node->cost = cost;
    node->is_settled = false;
    array_push(&flow->buckets[cost % BUCKETS], place);
    flow->waiting++;
    return true;
}

static void start_spreading(Flow *flow) {
    if (++flow->spread == 0) flow->spread = 1;
    flow->frontier = 0;
    flow->waiting = 0;
    for (size_t i = 0; i < BUCKETS; i++)
        flow->buckets[i].count = 0;
    for (uint32_t target = 0; target < flow->sources.count; target++) {
        uint32_t place = flow->sources.items[target];
        if (place != NO_PLACE && reach(flow, place, 0)) flow->nodes.items[place].target = target;
    }
}

/* The steps from a place that begin a shortest way. In the open there are two, a straight and a
 * diagonal one, and the mean of where they aim is the true direction. Beside a wall, a follower
 * goes from place to place. */
typedef struct {
    int count;
    Point first_step, sum_of_aims;
    uint32_t target;
    bool sees_target;
} Steps;

static void add_step(const Flow *flow, Steps *steps, uint32_t from, uint32_t to) {
    const Node *next = &flow->nodes.items[to];
    Point at = point_of(flow, to);
    Point step = {at.x - point_of(flow, from).x, at.y - point_of(flow, from).y};
    if (steps->count == 0) *steps = (Steps){0, step, {0, 0}, next->target, true};
    bool goes_the_same_way = step.x * steps->first_step.x + step.y * steps->first_step.y > 0 &&
                             next->target == steps->target && flow->nodes.items[from].is_open;
    if (steps->count > 0 && !goes_the_same_way) return;
    steps->count++;
    steps->sum_of_aims.x += next->is_open ? next->aim_x : at.x;
    steps->sum_of_aims.y += next->is_open ? next->aim_y : at.y;
    steps->sees_target &= next->cost == 0 || (next->is_open && next->sees_target);
}

static void settle(Flow *flow, uint32_t place) {
    if (!flow->nodes.items[place].has_links) find_links(flow, place);
    Node *node = &flow->nodes.items[place];
    Steps steps = {0};
    for (uint32_t i = node->first_link; i < node->first_link + node->link_count; i++) {
        Link link = flow->links.items[i];
        if (reach(flow, link.place, node->cost + link.cost)) continue;
        if (flow->nodes.items[link.place].cost + link.cost == node->cost)
            add_step(flow, &steps, place, link.place);
    }
    if (steps.count == 0)
        steps = (Steps){1, {0, 0}, point_of(flow, place), node->cost ? 0 : node->target, true};
    node->is_settled = true;
    node->target = steps.target;
    node->sees_target = steps.sees_target;
    node->aim_x = (float)(steps.sum_of_aims.x / steps.count);
    node->aim_y = (float)(steps.sum_of_aims.y / steps.count);
}

static void spread_to(Flow *flow, uint32_t place, double most_cost) {
    while (!is_settled(flow, &flow->nodes.items[place]) && flow->waiting &&
           flow->frontier <= most_cost) {
        Places *bucket = &flow->buckets[flow->frontier++ % BUCKETS];
        array_each (each, bucket)
            if (!flow->nodes.items[*each].is_settled) settle(flow, *each);
        flow->waiting -= bucket->count;
        bucket->count = 0;
    }
}

void flow_refresh(Flow *flow, const FlowTargets *targets) {
    flow->targets = targets;
    bool has_changed = follow_walls(flow) || flow->sources.count != targets->count;
    if (!flow->has_walls) return;
    array_reserve(&flow->sources, targets->count);
    flow->sources.count = targets->count;
    flow->holds_targets = true;
    for (size_t i = 0; i < targets->count; i++) {
        uint32_t place = place_at(flow, targets->items[i]);
        flow->holds_targets &= is_on_grid(flow, targets->items[i]);
        has_changed = has_changed || place != flow->sources.items[i];
        flow->sources.items[i] = place;
    }
    if (has_changed) start_spreading(flow);
}

/* ---- Asking ---- */

static bool follow_field(Flow *flow, Point from, double longest, Way *way) {
    uint32_t place = place_at(flow, from);
    if (place == NO_PLACE) return false;
    /* Steps along the grid are up to a twelfth longer than the line. */
    double most_cost = longest / flow->pixels_per_cost * 13 / 12 + 2 * CELL_COST;
    spread_to(flow, place, most_cost);
    const Node *node = &flow->nodes.items[place];
    if (!is_settled(flow, node) || node->cost > most_cost) return false;
    Point target = flow->targets->items[node->target];
    double to_target = distance_between(from, target);
    Point corner = {node->aim_x, node->aim_y};
    if (node->sees_target)
        *way = (Way){target, to_target, to_target, true};
    else
        *way = (Way){corner, distance_between(from, corner),
                     greater(to_target, node->cost * flow->pixels_per_cost)};
    return true;
}

bool flow_way(Flow *flow, Point from, double longest, Way *way) {
    bool tries_straight = !flow->has_walls || !flow->holds_targets || !is_on_grid(flow, from);
    if (tries_straight) {
        *way = flow_straight_way(flow->targets, from);
        if (way->length > longest) return false;
        if (!flow->has_walls || clearance_allows(&flow->graph.clearance, from, way->aim))
            return true;
    }
    return follow_field(flow, from, longest, way) && way->length <= longest;
}
