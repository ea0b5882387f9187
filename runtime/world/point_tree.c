#include "world/point_tree.h"

#include "base/map.h"

#include <math.h>

enum { LEAF_SIZE = 12 };
#define SMALLEST_HALF_SIZE 0x1p-12

typedef struct Node Node;

typedef struct {
    ActorId id;
    Point place;
    Node *leaf;
    size_t index;
} Item;

struct Node {
    Point centre;
    double half_size;
    Node *parent;
    Node *children; /* four, or NULL in a leaf */
    size_t count;   /* here and below */
    ARRAY(Item *) items;
    bool one_spot;     /* an overfull leaf whose items all stand on one point, so cannot be split */
    bool oldest_first; /* in such a leaf, the two lowest ids are at the front */
};

struct PointTree {
    Node root;
    Map items;
};

void nearest_consider(NearestSearch *search, ActorId id, Point place) {
    double dx = place.x - search->from.x;
    double dy = place.y - search->from.y;
    double distance_squared = dx * dx + dy * dy;
    if (distance_squared > search->distance_squared || id.bits == search->except.bits) return;
    bool tied = distance_squared == search->distance_squared && search->found.bits;
    if (tied && id.bits > search->found.bits) return;
    search->distance_squared = distance_squared;
    search->found = id;
}

PointTree *point_tree_create(void) {
    PointTree *tree = memory_zeroed(1, sizeof *tree);
    tree->root.half_size = 0x1p30; /* past COORDINATE_LIMIT */
    return tree;
}

static int quadrant_of(const Node *node, Point place) {
    return (place.x >= node->centre.x) + 2 * (place.y >= node->centre.y);
}

static bool holds(const Node *node, Point place) {
    return place.x >= node->centre.x - node->half_size &&
           place.x < node->centre.x + node->half_size &&
           place.y >= node->centre.y - node->half_size &&
           place.y < node->centre.y + node->half_size;
}

static bool same_place(const Item *a, const Item *b) {
    return a->place.x == b->place.x && a->place.y == b->place.y;
}

static void insert(Node *node, Item *item);

static void split(Node *leaf) {
    double half_size = leaf->half_size / 2;
    leaf->children = memory_zeroed(4, sizeof *leaf->children);
    for (int i = 0; i < 4; i++) {
        Point centre = {leaf->centre.x + (i & 1 ? half_size : -half_size),
                        leaf->centre.y + (i & 2 ? half_size : -half_size)};
        leaf->children[i] = (Node){.centre = centre, .half_size = half_size, .parent = leaf};
    }
    array_each (item, &leaf->items)
        insert(&leaf->children[quadrant_of(leaf, (*item)->place)], *item);
    array_free(&leaf->items);
}

static void insert(Node *node, Item *item) {
    for (node->count++; node->children; node->count++)
        node = &node->children[quadrant_of(node, item->place)];
    node->one_spot =
        !node->items.count || (node->one_spot && same_place(item, node->items.items[0]));
    node->oldest_first = false;
    item->leaf = node;
    item->index = node->items.count;
    array_push(&node->items, item);
    if (node->count > LEAF_SIZE && !node->one_spot && node->half_size > SMALLEST_HALF_SIZE)
        split(node);
}

static void free_below(Node *node) {
    for (int i = 0; node->children && i < 4; i++)
        free_below(&node->children[i]);
    free(node->children);
    node->children = NULL;
    array_free(&node->items);
}

/* Takes the item out of every node below the first that holds `next_place`, and returns that one.
 */
static Node *detach(Item *item, Point next_place) {
    Node *node = item->leaf;
    Item *last = array_pop(&node->items);
    node->items.items[item->index] = last;
    last->index = item->index;
    node->oldest_first = false;
    for (;; node = node->parent) {
        if (--node->count == 0 && node->children) free_below(node);
        if (!node->parent || holds(node, next_place)) return node;
    }
}

void point_tree_place(PointTree *tree, ActorId id, Point place) {
    MapSlot *slot = map_insert(&tree->items, id.bits);
    Node *from = slot->pointer ? detach(slot->pointer, place) : &tree->root;
    if (!slot->pointer) slot->pointer = memory_zeroed(1, sizeof(Item));
    Item *item = slot->pointer;
    *item = (Item){.id = id, .place = place};
    insert(from, item);
}

void point_tree_remove(PointTree *tree, ActorId id) {
    Item *item = map_get(&tree->items, id.bits);
    if (!item) return;
    detach(item, (Point){INFINITY, INFINITY});
    map_remove(&tree->items, id.bits);
    free(item);
}

static void bring_oldest_to(Node *leaf, size_t front) {
    Item **items = leaf->items.items;
    Item *oldest = items[front];
    for (size_t i = front + 1; i < leaf->items.count; i++)
        if (items[i]->id.bits < oldest->id.bits) oldest = items[i];
    items[oldest->index] = items[front];
    items[front]->index = oldest->index;
    items[front] = oldest;
    oldest->index = front;
}

static void search_leaf(Node *leaf, NearestSearch *search) {
    size_t count = leaf->items.count;
    if (leaf->one_spot && count > LEAF_SIZE) {
        /* All are equally near, and the oldest may be the one who asks. */
        count = 2;
        for (size_t i = 0; i < count && !leaf->oldest_first; i++)
            bring_oldest_to(leaf, i);
        leaf->oldest_first = true;
    }
    for (size_t i = 0; i < count; i++)
        nearest_consider(search, leaf->items.items[i]->id, leaf->items.items[i]->place);
}

static bool within_reach(const Node *node, const NearestSearch *search) {
    double dx = greater(fabs(search->from.x - node->centre.x) - node->half_size, 0);
    double dy = greater(fabs(search->from.y - node->centre.y) - node->half_size, 0);
    return node->count > 0 && dx * dx + dy * dy <= search->distance_squared;
}

static void search_node(Node *node, NearestSearch *search) {
    if (!node->children) {
        search_leaf(node, search);
        return;
    }
    int own = quadrant_of(node, search->from);
    for (int i = 0; i < 4; i++)
        if (within_reach(&node->children[own ^ i], search))
            search_node(&node->children[own ^ i], search);
}

void point_tree_search(PointTree *tree, NearestSearch *search) {
    search_node(&tree->root, search);
}

void point_tree_destroy(PointTree *tree) {
    if (!tree) return;
    free_below(&tree->root);
    for (size_t i = 0; i < tree->items.capacity; i++)
        free(tree->items.slots[i].pointer);
    map_free(&tree->items);
    free(tree);
}
