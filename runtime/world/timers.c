#include "base/heap.h"
#include "world/internal.h"

#include <assert.h>
#include <math.h>

/* So that 0.1 s is six ticks, although 0.1 * 60 is a hair more. */
#define ROUNDING_SLACK 1e-6
#define LONGEST_DELAY 1e12

static TimerNode *node_at(const World *world, uint32_t index) {
    return &world->internals->timers.nodes.items[index];
}

static TimerHeap *heap_of(World *world, const Component *owner) {
    Timers *timers = &world->internals->timers;
    return owner->flags & COMPONENT_UI ? &timers->ui_heap : &timers->game_heap;
}

static bool earlier(const void *first, const void *second, const void *world) {
    (void)world;
    const TimerHeapEntry *a = first, *b = second;
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void note_position(const void *entry, size_t index, const void *world) {
    node_at(world, ((const TimerHeapEntry *)entry)->node)->heap_position = index + 1;
}

static void fill_hole(World *world, TimerHeap *heap, size_t hole, TimerHeapEntry entry) {
    HeapOrder order = {sizeof entry, earlier, note_position, world};
    heap_fill(heap->items, heap->count, hole, &entry, order);
}

static void schedule(World *world, uint32_t index) {
    const TimerNode *node = node_at(world, index);
    TimerHeap *heap = heap_of(world, node->owner);
    TimerHeapEntry entry = {node->timer.due, node->timer.order, index};
    if (!node->heap_position) array_push(heap, entry);
    fill_hole(world, heap, (node->heap_position ? node->heap_position : heap->count) - 1, entry);
}

static void unschedule(World *world, TimerNode *node) {
    if (!node->heap_position) return;
    TimerHeap *heap = heap_of(world, node->owner);
    size_t at = node->heap_position - 1;
    TimerHeapEntry last = array_pop(heap);
    if (at < heap->count) fill_hole(world, heap, at, last);
    node->heap_position = 0;
}

static double ticks_in(double seconds) {
    return clamp(seconds * TICKS_PER_SECOND, 1, LONGEST_DELAY);
}

static void read_delay(World *world, Component *owner, Timer *timer) {
    const Schema *schema = component_type(world, owner)->schema;
    const Property *property =
        timer->property && schema ? schema_property(schema, timer->property) : NULL;
    if (!property) return;
    Value value = component_get(world, owner, property);
    if (value_is_numeric(value)) timer->seconds = clamp(value_as_number(value), 0, LONGEST_DELAY);
    value_release(value);
}

static void set_due(World *world, Component *owner, Timer *timer) {
    read_delay(world, owner, timer);
    double next_tick = (double)world_clock(world, owner) + 1;
    double due = ceil(timer->started + ticks_in(timer->seconds) - ROUNDING_SLACK);
    timer->due = (uint64_t)clamp(due, next_tick, 0x1p62);
}

static uint32_t count_owned(const World *world, const Component *owner) {
    return owner->first_timer ? node_at(world, owner->first_timer)->owned : 0;
}

static bool are_alike(const Timer *a, const Timer *b) {
    return a->name == b->name && a->kind == b->kind && a->scope == b->scope;
}

/* The link to the newest of the owner's timers that are like this one. It holds zero if none is. */
static uint32_t *find_run(World *world, Component *owner, const Timer *timer) {
    uint32_t *link = &owner->first_timer;
    while (*link && !are_alike(&node_at(world, *link)->timer, timer))
        link = &node_at(world, *link)->next_run;
    return link;
}

static void join_run(World *world, uint32_t index) {
    TimerNode *node = node_at(world, index);
    uint32_t owned = count_owned(world, node->owner) + 1;
    uint32_t *link = find_run(world, node->owner, &node->timer);
    if (*link) {
        node->older = *link;
        node->next_run = node_at(world, *link)->next_run;
        node_at(world, *link)->newer = index;
        *link = index;
    } else {
        node->next_run = node->owner->first_timer;
        node->owner->first_timer = index;
    }
    node_at(world, node->owner->first_timer)->owned = owned;
}

static void leave_run(World *world, const TimerNode *node) {
    uint32_t left = count_owned(world, node->owner) - 1;
    if (node->older) {
        node_at(world, node->older)->newer = node->newer;
        node_at(world, node->older)->next_run = node->next_run;
    }
    if (node->newer) {
        node_at(world, node->newer)->older = node->older;
    } else {
        *find_run(world, node->owner, &node->timer) = node->older ? node->older : node->next_run;
    }
    if (left) node_at(world, node->owner->first_timer)->owned = left;
}

/* The owner's timer after this one, or zero. */
static uint32_t following(const World *world, uint32_t index) {
    const TimerNode *node = node_at(world, index);
    if (node->older) return node->older;
    while (node->newer)
        node = node_at(world, node->newer);
    return node->next_run;
}

void timers_restore(World *world, Component *owner, const Timer *timer) {
    Timers *timers = &world->internals->timers;
    if (!timers->nodes.count) array_push(&timers->nodes, (TimerNode){0});
    uint32_t index = timers->first_free;
    if (index) {
        timers->first_free = node_at(world, index)->older;
    } else {
        index = timers->nodes.count;
        array_push(&timers->nodes, (TimerNode){0});
    }
    *node_at(world, index) = (TimerNode){.timer = *timer, .owner = owner};
    join_run(world, index);
    timers->count++;
    if (timer->order >= timers->next_order) timers->next_order = timer->order + 1;
    schedule(world, index);
}

bool timers_start(World *world, Component *owner, const Timer *timer) {
    if (owner->flags & COMPONENT_RETIRED) return true;
    if (world->internals->timers.count >= TIMER_MAX_COUNT) return false;
    if (count_owned(world, owner) >= TIMER_MAX_OWNED) return false;
    Timer started = *timer;
    started.started = (double)world_clock(world, owner);
    started.order = world->internals->timers.next_order;
    set_due(world, owner, &started);
    timers_restore(world, owner, &started);
    return true;
}

static void discard(World *world, uint32_t index) {
    Timers *timers = &world->internals->timers;
    TimerNode *node = node_at(world, index);
    assert(node->owner); /* a free node is in no run */
    unschedule(world, node);
    leave_run(world, node);
    *node = (TimerNode){.older = timers->first_free};
    timers->first_free = index;
    timers->count--;
}

static bool matches(const Timer *timer, TimerFilter filter) {
    return (!filter.name || filter.name == timer->name) &&
           (!filter.kind || filter.kind == timer->kind) &&
           (!filter.scope || filter.scope == timer->scope);
}

void timers_cancel(World *world, Component *owner, TimerFilter filter) {
    for (uint32_t *link = &owner->first_timer; *link;) {
        TimerNode *newest = node_at(world, *link);
        if (matches(&newest->timer, filter)) {
            discard(world, *link);
        } else {
            link = &newest->next_run;
        }
    }
}

const Timer *timers_next(const World *world, const Component *owner, uint32_t *cursor) {
    *cursor = *cursor ? following(world, *cursor) : owner->first_timer;
    return *cursor ? &node_at(world, *cursor)->timer : NULL;
}

void timers_resume(World *world, Component *owner) {
    for (uint32_t index = owner->first_timer; index; index = following(world, index))
        schedule(world, index);
}

void timers_follow(World *world, Component *owner, const Property *property) {
    for (uint32_t index = owner->first_timer; index; index = following(world, index)) {
        Timer *timer = &node_at(world, index)->timer;
        if (!timer->property || !names_alike(timer->property, property->name)) continue;
        set_due(world, owner, timer);
        schedule(world, index);
    }
}

void timers_change_clock(World *world, Component *owner, bool ui) {
    double before = (double)world_clock(world, owner);
    for (uint32_t index = owner->first_timer; index; index = following(world, index))
        unschedule(world, node_at(world, index));
    owner->flags = ui ? owner->flags | COMPONENT_UI : owner->flags & ~COMPONENT_UI;
    for (uint32_t index = owner->first_timer; index; index = following(world, index)) {
        Timer *timer = &node_at(world, index)->timer;
        timer->started += (double)world_clock(world, owner) - before;
        set_due(world, owner, timer);
        schedule(world, index);
    }
}

static void repeat(World *world, uint32_t index) {
    TimerNode *node = node_at(world, index);
    double now = (double)world_clock(world, node->owner);
    double exact = node->timer.started + ticks_in(node->timer.seconds);
    /* One that was held up does not make up for the beats that it missed. */
    node->timer.started = exact > now - ceil(component_pace(world, node->owner)) ? exact : now;
    set_due(world, node->owner, &node->timer);
    schedule(world, index);
}

static void fire(World *world, uint32_t index) {
    TimerNode *node = node_at(world, index);
    Component *owner = node->owner;
    assert(owner); /* a free node is in no heap */
    if (owner->flags & COMPONENT_SUSPENDED) {
        unschedule(world, node);
        return;
    }
    Timer timer = node->timer;
    if (timer.repeats) {
        repeat(world, index);
    } else {
        discard(world, index);
    }
    const ComponentType *type = component_type(world, owner);
    profile_enter(&world->profile, type->name, true);
    if (type->hooks.on_timer) type->hooks.on_timer(type->context, owner, &timer);
    profile_leave(&world->profile);
}

static const TimerHeapEntry *first_due(const TimerHeap *heap, uint64_t now) {
    return heap->count && heap->items[0].due <= now ? heap->items : NULL;
}

void timers_fire(World *world) {
    const Timers *timers = &world->internals->timers;
    for (;;) {
        const TimerHeapEntry *game = first_due(&timers->game_heap, world->game_tick);
        const TimerHeapEntry *ui = first_due(&timers->ui_heap, world->tick);
        const TimerHeapEntry *next = game && (!ui || game->order < ui->order) ? game : ui;
        if (!next) return;
        fire(world, next->node);
    }
}

void timers_free(Timers *timers) {
    array_free(&timers->nodes);
    array_free(&timers->game_heap);
    array_free(&timers->ui_heap);
    *timers = (Timers){0};
}
