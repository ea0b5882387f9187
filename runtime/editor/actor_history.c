#include "editor/actor_history.h"

#include "editor/payload_note.h"
#include "timeline/rewind.h"

#include <inttypes.h>
#include <string.h>

enum { RING_SIZE = 32, STREAK_KEPT = 4, SWEEP_INTERVAL = 20000, AGE_WIDTH = 70, PAUSE_WIDTH = 52 };

/* How many alike have come with no tick missed, up to one in this tick. */
typedef struct {
    Name name;
    uint64_t world_tick, count;
} Streak;

typedef struct {
    Streak streak;
    uint64_t order, timeline_tick;
    Buffer note;     /* of an event: the payload and the sender */
    const char *how; /* of a change of state: these three are its cause */
    Name event;
    Source source;
} Happening;

typedef struct {
    ARRAY(Happening) kept;
    size_t end, length;
    Streak streak; /* the latest's, since many actors' rings outgrow the processor's cache */
} Ring;

/* One actor's. Changes of state have a ring of their own, so that events cannot crowd them out. */
struct Trail {
    ActorId actor;
    Ring rings[2];
    bool was_dead; /* at the last sweep */
};

/* ---- Noting ---- */

static HappeningKind *find_pause(const ActorHistory *history, HappeningKind kind) {
    array_each (pause, &history->pauses)
        if (actor_serial(pause->actor) == actor_serial(kind.actor) && pause->name == kind.name &&
            pause->is_state == kind.is_state)
            return pause;
    return NULL;
}

static void free_trail(Trail *trail) {
    for (size_t i = 0; i < COUNT_OF(trail->rings); i++) {
        array_each (happening, &trail->rings[i].kept)
            buffer_free(&happening->note);
        array_free(&trail->rings[i].kept);
    }
    free(trail);
}

/* A rewind may bring an actor back, so its history outlasts it for a while. */
static void forget_the_dead(ActorHistory *history) {
    const World *world = history->session->world;
    Map kept = {0};
    for (size_t i = 0; i < history->trails.capacity; i++) {
        MapSlot slot = history->trails.slots[i];
        if (!slot.key) continue;
        Trail *trail = slot.pointer;
        if (trail->was_dead && !actor_alive(world, trail->actor)) {
            free_trail(trail);
            continue;
        }
        trail->was_dead = !actor_alive(world, trail->actor);
        map_put(&kept, slot.key, trail);
    }
    map_free(&history->trails);
    history->trails = kept;
    history->by_slot.count = 0;
    history->swept_at = history->count;
}

/* NULL if the ring does not reach so far back. */
static Happening *happening_before(const Ring *ring, size_t back) {
    return back < ring->length ? &ring->kept.items[(ring->end - 1 - back) % RING_SIZE] : NULL;
}

static Happening *next_in_ring(Ring *ring) {
    size_t index = ring->end++ % RING_SIZE;
    if (ring->length < RING_SIZE) ring->length++;
    if (index == ring->kept.count) array_push(&ring->kept, (Happening){0});
    return &ring->kept.items[index];
}

static Trail *trail_of(ActorHistory *history, ActorId actor) {
    while (history->by_slot.count <= actor_slot(actor))
        array_push(&history->by_slot, NULL);
    Trail **at_hand = &history->by_slot.items[actor_slot(actor)];
    if (*at_hand && (*at_hand)->actor.bits == actor.bits) return *at_hand;
    MapSlot *slot = map_insert(&history->trails, actor_serial(actor));
    if (!slot->pointer) slot->pointer = memory_zeroed(1, sizeof(Trail));
    *at_hand = slot->pointer;
    (*at_hand)->actor = actor;
    return *at_hand;
}

/* Of one that comes in every tick only the first few and the latest are kept, so that it neither
 * crowds out the rest nor runs through much memory. */
static Happening *add_happening(ActorHistory *history, HappeningKind kind) {
    Session *session = history->session;
    if (!session->is_silent && find_pause(history, kind)) session->frozen = true;
    if (history->count - history->swept_at > SWEEP_INTERVAL + history->trails.count)
        forget_the_dead(history);
    Ring *ring = &trail_of(history, kind.actor)->rings[kind.is_state];
    uint64_t tick = session->world->tick;
    bool goes_on = ring->streak.name == kind.name && tick - ring->streak.world_tick <= 1;
    Streak streak = {kind.name, tick, goes_on ? ring->streak.count + 1 : 1};
    Happening *happening =
        streak.count > STREAK_KEPT ? happening_before(ring, 0) : next_in_ring(ring);
    happening->streak = ring->streak = streak;
    happening->order = ++history->count;
    happening->timeline_tick = timeline_tick(session->timeline);
    return happening;
}

static void note_words(Buffer *note, const char *words) {
    note_text(note, words, strlen(words));
}

static void note_event(void *context, Event *event) {
    ActorHistory *history = context;
    if (!event->target.bits) return;
    Session *session = history->session;
    Buffer *note = &add_happening(history, (HappeningKind){event->target, event->name})->note;
    buffer_truncate(note, 0);
    session->scripts->describe_payload(session->scripts, event, note);
    if (event->facts & EVENT_OTHER || !event->other.bits) return;
    note_words(note, note->size ? "; from " : "from ");
    note_actor(note, session->world, event->other);
}

static void note_state(void *context, const StateChange *change) {
    Happening *happening = add_happening(context, (HappeningKind){change->actor, change->to, true});
    happening->source = change->source;
    happening->how = change->how;
    happening->event = change->event;
}

void actor_history_init(ActorHistory *history, Session *session) {
    history->session = session;
    array_push(&session->world->observers, (EventObserver){history, note_event});
    session->scripts->state_observer = (StateObserver){history, note_state};
}

void actor_history_free(ActorHistory *history) {
    World *world = history->session->world;
    for (size_t i = world->observers.count; i-- > 0;)
        if (world->observers.items[i].context == history)
            world->observers.items[i] = array_pop(&world->observers);
    history->session->scripts->state_observer = (StateObserver){0};
    for (size_t i = 0; i < history->trails.capacity; i++)
        if (history->trails.slots[i].key) free_trail(history->trails.slots[i].pointer);
    map_free(&history->trails);
    array_free(&history->by_slot);
    array_free(&history->pauses);
}

static void drop_later(Ring *ring, uint64_t world_tick) {
    while (ring->length && happening_before(ring, 0)->streak.world_tick > world_tick) {
        ring->length--;
        ring->end--;
    }
    ring->streak = ring->length ? happening_before(ring, 0)->streak : (Streak){0};
}

/* After a rewind, the latest have not happened yet. */
void actor_history_after_load(ActorHistory *history) {
    const World *world = history->session->world;
    for (size_t i = 0; i < history->trails.capacity; i++) {
        if (!history->trails.slots[i].key) continue;
        Trail *trail = history->trails.slots[i].pointer;
        trail->actor = world_id_of_serial(world, (uint32_t)actor_serial(trail->actor));
        for (size_t k = 0; k < COUNT_OF(trail->rings); k++)
            drop_later(&trail->rings[k], world->tick);
    }
}

/* ---- Showing ---- */

static bool go_back_to(Session *session, const Happening *happening) {
    double ticks_ago = (double)timeline_tick(session->timeline) - (double)happening->timeline_tick;
    double before_newest = rewind_status(session->rewind).position + ticks_ago * TICK_SECONDS;
    rewind_stop_loop(session->rewind);
    if (!rewind_to(session->rewind, before_newest)) return false;
    session->frozen = true;
    return true;
}

static void show_pause_button(ActorHistory *history, Ui *ui, Box box, HappeningKind kind) {
    HappeningKind *pause = find_pause(history, kind);
    ui_name(ui, box, "Catch %s", kind.name);
    if (!ui_button(ui, box, "Catch", pause != NULL)) return;
    if (pause)
        *pause = array_pop(&history->pauses);
    else
        array_push(&history->pauses, kind);
}

static void explain(const World *world, const Happening *happening, Buffer *text) {
    note_read(&happening->note, world, text);
    if (happening->how) buffer_append_text(text, happening->how);
    if (happening->event) buffer_printf(text, " on %s", happening->event);
    if (happening->source.file)
        buffer_printf(text, ", %s:%d", happening->source.file, happening->source.line);
    if (happening->streak.count > STREAK_KEPT)
        buffer_printf(text, "%sthe last of %" PRIu64 " in a row", text->size ? "; " : "",
                      happening->streak.count);
}

static bool show_happening(ActorHistory *history, Ui *ui, Box *room, ActorId actor,
                           const Happening *happening, Buffer *hint) {
    const World *world = history->session->world;
    HappeningKind kind = {actor, happening->streak.name, happening->how != NULL};
    Buffer text = {0};
    explain(world, happening, &text);
    double width = room->right - room->left - 2 * (PADDING + GAP);
    double height = text.size ? ui_paragraph_height(ui, width, FACE_PLAIN, text.bytes) + 2 : 0;
    Box whole = cut_top(room, ROW_HEIGHT + height);
    if (ui_hovers(ui, whole)) {
        ui_fill(ui, whole, COLOR_HOVER);
        buffer_append_text(hint, "Click to go back to it. Catch pauses when it next happens.");
    }
    Box lines = inset(whole, PADDING + GAP, 0);
    Box row = cut_top(&lines, ROW_HEIGHT);
    show_pause_button(history, ui, inset(cut_right(&row, PAUSE_WIDTH), 0, 2), kind);
    cut_right(&row, GAP);
    ui_label(ui, cut_right(&row, AGE_WIDTH), (Ink){FACE_PLAIN, COLOR_DIM, 1}, "%.1f s ago",
             ((double)world->tick - (double)happening->streak.world_tick) * TICK_SECONDS);
    ui_name(ui, row, "%s", kind.name);
    ui_label(ui, row, (Ink){FACE_PLAIN, kind.is_state ? COLOR_GOOD : COLOR_TEXT}, "%s%s",
             kind.is_state ? "→ " : "", kind.name);
    ui_name(ui, whole, "%s: %s", kind.name, buffer_text(&text));
    if (text.size) ui_paragraph(ui, &lines, (Ink){FACE_PLAIN, COLOR_DIM}, text.bytes);
    buffer_free(&text);
    return ui_take_press(ui, whole) && go_back_to(history->session, happening);
}

bool actor_history_show(ActorHistory *history, Ui *ui, Box *room, ActorId actor, Buffer *hint) {
    const Trail *trail = map_get(&history->trails, actor_serial(actor));
    size_t shown[2] = {0};
    bool has_asked = false;
    while (trail) {
        const Happening *event = happening_before(&trail->rings[0], shown[0]);
        const Happening *state = happening_before(&trail->rings[1], shown[1]);
        const Happening *newer = !event || (state && state->order > event->order) ? state : event;
        if (!newer) break;
        has_asked |= show_happening(history, ui, room, actor, newer, hint);
        shown[newer == state]++;
    }
    if (!shown[0] && !shown[1])
        ui_label(ui, inset(cut_top(room, ROW_HEIGHT), PADDING + GAP, 0),
                 (Ink){FACE_PLAIN, COLOR_DIM}, "Nothing yet");
    return has_asked;
}
