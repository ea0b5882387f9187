#include "editor/actor_history.h"

#include "timeline/rewind.h"

enum { MOST_SHOWN = 30, AGE_WIDTH = 70, PAUSE_WIDTH = 52 };

/* ---- Noting ---- */

static HappeningKind *find_pause(const ActorHistory *history, HappeningKind kind) {
    array_each (pause, &history->pauses)
        if (actor_serial(pause->actor) == actor_serial(kind.actor) && pause->name == kind.name &&
            pause->is_state == kind.is_state)
            return pause;
    return NULL;
}

static Happening *add_happening(ActorHistory *history, HappeningKind kind) {
    Session *session = history->session;
    if (!session->is_silent && find_pause(history, kind)) session->frozen = true;
    Happening *happening = &history->happenings[history->count++ % HAPPENINGS_KEPT];
    *happening = (Happening){kind, session->world->tick, timeline_tick(session->timeline)};
    return happening;
}

static void note_event(void *context, Event *event) {
    ActorHistory *history = context;
    if (!event->target.bits) return;
    Happening *happening = add_happening(history, (HappeningKind){event->target, event->name});
    if (!(event->facts & EVENT_OTHER)) happening->sender = event->other;
    if (!*history->wants_payloads) return;
    ScriptHost *scripts = history->session->scripts;
    Buffer payload = {0};
    scripts->describe_payload(scripts, event, &payload);
    snprintf(happening->detail, sizeof happening->detail, "%s", buffer_text(&payload));
    buffer_free(&payload);
}

static void note_state(void *context, const StateChange *change) {
    Happening *happening = add_happening(context, (HappeningKind){change->actor, change->to, true});
    happening->source = change->source;
    snprintf(happening->detail, sizeof happening->detail, "%s%s%s", change->how,
             change->event ? " on " : "", change->event ? change->event : "");
}

void actor_history_init(ActorHistory *history, Session *session, const bool *wants_payloads) {
    history->session = session;
    history->wants_payloads = wants_payloads;
    array_push(&session->world->observers, (EventObserver){history, note_event});
    session->scripts->state_observer = (StateObserver){history, note_state};
}

void actor_history_free(ActorHistory *history) {
    World *world = history->session->world;
    for (size_t i = world->observers.count; i-- > 0;)
        if (world->observers.items[i].context == history)
            world->observers.items[i] = array_pop(&world->observers);
    history->session->scripts->state_observer = (StateObserver){0};
    array_free(&history->pauses);
}

/* After a rewind, the latest have not happened yet. */
void actor_history_after_load(ActorHistory *history) {
    for (size_t i = 0; i < HAPPENINGS_KEPT && history->count; i++) {
        Happening *last = &history->happenings[(history->count - 1) % HAPPENINGS_KEPT];
        if (last->world_tick <= history->session->world->tick) break;
        *last = (Happening){0};
        history->count--;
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
    if (happening->sender.bits) {
        buffer_append_text(text, "from ");
        actor_describe(world, happening->sender, text);
        buffer_append_text(text, " ");
    }
    buffer_append_text(text, happening->detail);
    if (happening->source.file)
        buffer_printf(text, ", %s:%d", happening->source.file, happening->source.line);
}

static bool show_happening(ActorHistory *history, Ui *ui, Box *room, const Happening *happening,
                           Buffer *hint) {
    const World *world = history->session->world;
    HappeningKind kind = happening->kind;
    Buffer text = {0};
    explain(world, happening, &text);
    Box whole = cut_top(room, ROW_HEIGHT + (text.size ? LINE_HEIGHT : 0));
    if (ui_hovers(ui, whole)) {
        ui_fill(ui, whole, COLOR_HOVER);
        buffer_printf(hint, "%s%sClick to go back to it. Catch pauses when it next happens.",
                      buffer_text(&text), text.size ? ". " : "");
    }
    Box lines = inset(whole, PADDING + GAP, 0);
    Box row = cut_top(&lines, ROW_HEIGHT);
    show_pause_button(history, ui, inset(cut_right(&row, PAUSE_WIDTH), 0, 2), kind);
    cut_right(&row, GAP);
    ui_label(ui, cut_right(&row, AGE_WIDTH), (Ink){FACE_PLAIN, COLOR_DIM, 1}, "%.1f s ago",
             ((double)world->tick - (double)happening->world_tick) * TICK_SECONDS);
    ui_name(ui, row, "%s", kind.name);
    ui_label(ui, row, (Ink){FACE_PLAIN, kind.is_state ? COLOR_GOOD : COLOR_TEXT}, "%s%s",
             kind.is_state ? "→ " : "", kind.name);
    if (text.size) ui_label(ui, lines, (Ink){FACE_PLAIN, COLOR_DIM}, "%s", text.bytes);
    buffer_free(&text);
    return ui_take_press(ui, whole) && go_back_to(history->session, happening);
}

bool actor_history_show(ActorHistory *history, Ui *ui, Box *room, ActorId actor, Buffer *hint) {
    int shown = 0;
    bool has_asked = false;
    for (size_t back = 1; back <= history->count && back <= HAPPENINGS_KEPT && shown < MOST_SHOWN;
         back++) {
        const Happening *happening =
            &history->happenings[(history->count - back) % HAPPENINGS_KEPT];
        if (actor_serial(happening->kind.actor) != actor_serial(actor)) continue;
        has_asked |= show_happening(history, ui, room, happening, hint);
        shown++;
    }
    if (!shown)
        ui_label(ui, inset(cut_top(room, ROW_HEIGHT), PADDING + GAP, 0),
                 (Ink){FACE_PLAIN, COLOR_DIM}, "Nothing yet");
    return has_asked;
}
