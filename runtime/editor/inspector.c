#include "editor/inspector.h"

#include "base/text.h"
#include "platform/platform.h"
#include "timeline/rewind.h"

#include <math.h>
#include <string.h>

enum { FOOTER_HEIGHT = 64, LOW_PANEL_HEIGHT = 400, DRAG_THRESHOLD = 3 };

#define NOTICE_SECONDS 6.0
#define MATCH_SECONDS 0.25 /* between searches, which look at every actor */

void inspector_init(Inspector *inspector, Session *session) {
    inspector->session = session;
    inspector->for_prototype = inspector->snaps = true;
    session->edits->selected = &inspector->selected;
    actor_history_init(&inspector->history, session);
}

void inspector_free(Inspector *inspector) {
    inspector->session->edits->selected = NULL;
    actor_history_free(&inspector->history);
    value_release(inspector->wanted.value);
    stage_free(inspector);
    array_free(&inspector->selection);
    buffer_free(&inspector->filter.text);
    buffer_free(&inspector->level_name.text);
    array_free(&inspector->matches);
    map_free(&inspector->unfolded);
    picker_close(&inspector->picker);
    buffer_free(&inspector->search.text);
    buffer_free(&inspector->entry.text);
    buffer_free(&inspector->hint);
    buffer_free(&inspector->notice);
    buffer_free(&inspector->text);
}

/* Nothing else would say why a closed inspector's game is slow, still or deaf to its player. */
void inspector_toggle(Inspector *inspector, Ui *ui) {
    inspector->open = !inspector->open;
    if (inspector->open) return;
    const Field *fields[] = {&inspector->search, &inspector->entry, &inspector->filter,
                             &inspector->level_name, &inspector->picker.search};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (ui->focus == fields[i]) ui->focus = NULL;
    picker_close(&inspector->picker);
    inspector->picks_start = false;
    stage_follow_camera(inspector);
    ui->held = NULL;
    inspector->session->frozen = false;
    inspector->session->speed = 1;
    rewind_stop_loop(inspector->session->rewind);
}

void inspector_update(Inspector *inspector) {
    if (inspector->has_scrubbed) session_settle(inspector->session);
    inspector->has_scrubbed = false;
    inspector_make_wanted(inspector);
    media_lift_dark(inspector->session->media, inspector->open && !inspector->shows[SHOW_DARK]);
}

void inspector_select(Inspector *inspector, ActorId actor) {
    if (actor.bits != inspector->selected.bits) inspector->scroll.offset = 0;
    inspector->selected = actor;
    inspector->selection.count = 0;
    if (actor.bits) array_push(&inspector->selection, actor);
    rewind_follow(inspector->session->rewind, actor);
    field_set(&inspector->search, "");
    inspector->matched_time = 0;
}

Buffer *inspector_text(Inspector *inspector) {
    buffer_truncate(&inspector->text, 0);
    return &inspector->text;
}

Buffer *inspector_notice(Inspector *inspector, uint32_t color) {
    inspector->notice_color = color;
    inspector->notice_time = clock_seconds();
    buffer_truncate(&inspector->notice, 0);
    return &inspector->notice;
}

const char *component_state(const World *world, Component *component) {
    const ComponentType *type = component_type(world, component);
    if (!type->hooks.state_name || component->flags & COMPONENT_RETIRED) return NULL;
    return type->hooks.state_name(type->context, component);
}

bool inspector_dragged(Inspector *inspector, Ui *ui, const void *widget) {
    if (ui->held != widget || !ui_take(ui, WINDOW_MOTION)) return false;
    Point start = inspector->drag.start;
    if (hypot(ui->mouse.x - start.x, ui->mouse.y - start.y) > DRAG_THRESHOLD)
        inspector->drag.moved = true;
    return inspector->drag.moved;
}

static bool has_selection(const Inspector *inspector) {
    return actor_alive(inspector->session->world, inspector->selected);
}

/* ---- The list ---- */

static bool matches_search(Inspector *inspector, ActorId id) {
    const World *world = inspector->session->world;
    const char *wanted = buffer_text(&inspector->search.text);
    if (!*wanted) return true;
    Buffer *text = inspector_text(inspector);
    actor_describe(world, id, text);
    Name tag = names_find(world->names, wanted, inspector->search.text.size);
    return text_find_any_case(buffer_text(text), wanted) ||
           (tag && actor_has_tag(world_actor(world, id), tag));
}

static void find_matches(Inspector *inspector) {
    ActorIds *matches = &inspector->matches;
    world_all_actors(inspector->session->world, matches);
    size_t kept = 0;
    array_each (id, matches)
        if (matches_search(inspector, *id)) matches->items[kept++] = *id;
    matches->count = kept;
    inspector->matched_time = clock_seconds();
}

static void show_match(Inspector *inspector, Ui *ui, Box row, ActorId id) {
    const World *world = inspector->session->world;
    if (!actor_alive(world, id)) return;
    if (ui_hovers(ui, row)) ui_fill(ui, row, COLOR_HOVER);
    Buffer *text = inspector_text(inspector);
    for (Component *part = &position_find(world, id)->base; part; part = part->next)
        if (component_state(world, part))
            buffer_printf(text, "%s%s", text->size ? ", " : "", component_state(world, part));
    Box inner = inset(row, PADDING, 0);
    if (text->size)
        ui_label(ui, cut_right(&inner, 140), (Ink){FACE_PLAIN, COLOR_GOOD, 1}, "%s", text->bytes);
    text = inspector_text(inspector);
    actor_describe(world, id, text);
    ui_label(ui, inner, (Ink){FACE_PLAIN, COLOR_TEXT}, "%s", buffer_text(text));
    if (ui_take_press(ui, row)) inspector_select(inspector, id);
}

static void show_list(Inspector *inspector, Ui *ui, Box *room, bool follows_other_rows) {
    if (clock_seconds() > inspector->matched_time + MATCH_SECONDS) find_matches(inspector);
    size_t count = inspector->matches.count;
    if (!count && follows_other_rows) return;
    Box title = inset(cut_top(room, ROW_HEIGHT), PADDING, 0);
    Ink ink = {FACE_PLAIN, COLOR_DIM};
    if (count)
        ui_label(ui, title, ink, "%zu actor%s%s", count, count == 1 ? "" : "s",
                 inspector->search.text.size ? " found" : "");
    else
        ui_label(ui, title, ink, "Nothing found");
    for (size_t i = 0; i < count; i++) {
        Box row = cut_top(room, ROW_HEIGHT);
        if (ui_shows(ui, row)) show_match(inspector, ui, row, inspector->matches.items[i]);
    }
}

/* The actor of exactly that name, or else the one nearest the camera. */
static ActorId best_match(Inspector *inspector) {
    World *world = inspector->session->world;
    ActorId best = world_find(world, buffer_text(&inspector->search.text));
    if (best.bits && *buffer_text(&inspector->search.text) != '#') return best;
    double nearest = INFINITY;
    array_each (id, &inspector->matches) {
        const Position *position = position_find(world, *id);
        double distance = hypot(position->x - world->camera.x, position->y - world->camera.y);
        if (distance < nearest) best = *id;
        nearest = lesser(nearest, distance);
    }
    return best;
}

static void show_search(Inspector *inspector, Ui *ui, Box box) {
    const WindowEvent *event = ui->event;
    if (event && event->control && ui_take_key(ui, "F")) ui->focus = &inspector->search;
    const char *hint = has_selection(inspector) ? "Find a property, a field or an actor"
                                                : "Find by name, type or tag";
    ui_name(ui, box, "Search");
    FieldResult result = field_show(ui, &inspector->search, box, FACE_PLAIN, hint);
    if (event != ui->event) inspector->matched_time = inspector->scroll.offset = 0;
    if (result == FIELD_IDLE) return;
    ui->focus = NULL;
    find_matches(inspector);
    if (result == FIELD_CANCELLED)
        inspector_select(inspector, inspector->selected);
    else if (inspector->matches.count)
        inspector_select(inspector, best_match(inspector));
}

/* ---- The frame ---- */

static void show_toggles(Inspector *inspector, Ui *ui, Box row) {
    static const char *const names[SHOW_COUNT] = {"Shapes", "Triggers", "Rays", "States", "Dark"};
    double width = (row.right - row.left - (SHOW_COUNT - 1) * GAP) / SHOW_COUNT;
    for (Show show = 0; show < SHOW_COUNT; show++) {
        if (ui_button(ui, cut_left(&row, width), names[show], inspector->shows[show]))
            inspector->shows[show] = !inspector->shows[show];
        cut_left(&row, GAP);
    }
}

static Box cut_share(Box *row, int shares_left) {
    Box box = cut_left(row, (row->right - row->left - (shares_left - 1) * GAP) / shares_left);
    cut_left(row, GAP);
    return box;
}

static void show_view_buttons(Inspector *inspector, Ui *ui, Box row) {
    const World *world = inspector->session->world;
    if (ui_button(ui, cut_share(&row, 4), "Snap", inspector->snaps))
        inspector->snaps = !inspector->snaps;
    if (ui_button_if(ui, cut_share(&row, 3), "Go to", has_selection(inspector))) {
        const Position *position = position_find(world, inspector->selected);
        stage_centre_on(inspector, (Point){position->x, position->y});
    }
    if (ui_button_if(ui, cut_share(&row, 2), "Camera", inspector->has_own_view))
        stage_follow_camera(inspector);
    if (ui_button(ui, row, "Play here", inspector->picks_start))
        inspector->picks_start = !inspector->picks_start;
}

static void show_tabs(Inspector *inspector, Ui *ui, Box row) {
    static const char *const NAMES[TAB_COUNT] = {"Inspect", "Actors", "Tiles"};
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        if (!ui_button(ui, cut_share(&row, (int)(TAB_COUNT - tab)), NAMES[tab],
                       inspector->tab == tab))
            continue;
        inspector->tab = tab;
        inspector->palette_scroll.offset = 0;
        inspector->picks_start = false;
    }
}

static void show_heading(Inspector *inspector, Ui *ui, Box *room) {
    const World *world = inspector->session->world;
    Name type = world_actor(world, inspector->selected)->blueprint->type;
    Box row = inset(cut_top(room, ROW_HEIGHT + GAP), PADDING, GAP / 2.0);
    bool back = ui_button(ui, cut_right(&row, 72), "All actors", false);
    cut_right(&row, GAP);
    if (ui_button(ui, cut_right(&row, 58), "History", inspector->shows_history)) {
        inspector->shows_history = !inspector->shows_history;
        inspector->scroll.offset = 0;
        field_set(&inspector->search, "");
    }
    Buffer *text = inspector_text(inspector);
    actor_describe(world, inspector->selected, text);
    ui_label(ui, row, (Ink){FACE_BOLD, COLOR_TEXT}, "%s", buffer_text(text));
    if (back) inspector_select(inspector, NO_ACTOR);
    if (inspector->shows_history && !inspector->search.text.size) return;

    row = inset(cut_top(room, ROW_HEIGHT + 3 * GAP), PADDING, 1.5 * GAP);
    ui_label(ui, cut_left(&row, 60), (Ink){FACE_PLAIN, COLOR_DIM}, "Change");
    if (ui_button(ui, cut_right(&row, 96), "This actor", !inspector->for_prototype))
        inspector->for_prototype = false;
    cut_right(&row, GAP);
    buffer_printf(inspector_text(inspector), "Every %s", type);
    if (ui_button(ui, row, inspector->text.bytes, inspector->for_prototype))
        inspector->for_prototype = true;
}

static const char *advice_of(const Inspector *inspector) {
    if (inspector->picks_start) return "Click where the player is to play from.";
    if (inspector->tab == TAB_ACTORS)
        return "Choose a prototype, and click in the game to place it. The wheel zooms, and the "
               "right button pans.";
    if (inspector->tab == TAB_TILES)
        return "Choose a tile, and paint in the game. The wheel zooms, and the right button pans.";
    if (inspector->picker.picking) return "Click one, or type and press Enter. Escape goes back.";
    if (inspector->selected.bits)
        return "Drag a number sideways, or click to type. Drag the actor to move it. Delete, "
               "Ctrl+C and Ctrl+V work too.";
    return "Click an actor, or drag a box round several.\nF2 profiler, F3 pause, F4 step, ` "
           "console";
}

static void show_footer(Inspector *inspector, Ui *ui, Box box) {
    ui_fill(ui, cut_top(&box, 1), COLOR_LINE);
    box = inset(box, PADDING, GAP + 2);
    const char *advice = advice_of(inspector);
    if (inspector->notice.size && clock_seconds() < inspector->notice_time + NOTICE_SECONDS)
        ui_paragraph(ui, &box, (Ink){FACE_PLAIN, inspector->notice_color}, inspector->notice.bytes);
    else
        ui_paragraph(ui, &box, (Ink){FACE_PLAIN, COLOR_DIM},
                     inspector->hint.size ? inspector->hint.bytes : advice);
    buffer_truncate(&inspector->hint, 0);
}

static bool is_picking(Inspector *inspector, Ui *ui) {
    Picker *picker = &inspector->picker;
    if (has_selection(inspector) && picker->subject.actor.bits == inspector->selected.bits)
        return true;
    if (ui->focus == &picker->search) ui->focus = NULL;
    picker_close(picker);
    return false;
}

static void show_top(Inspector *inspector, Ui *ui, Box *room) {
    show_search(inspector, ui, inset(cut_top(room, ROW_HEIGHT + 18), PADDING, 8));
    if (has_selection(inspector)) show_heading(inspector, ui, room);
}

static void show_actors(Inspector *inspector, Ui *ui, Box room) {
    if (is_picking(inspector, ui)) {
        picker_show(inspector, ui, room);
        return;
    }
    /* In a low window, the top scrolls away to make room. */
    bool is_low = room.bottom - room.top < LOW_PANEL_HEIGHT;
    if (!is_low) show_top(inspector, ui, &room);
    Box rows = ui_scroll_begin(ui, &inspector->scroll, room);
    if (is_low) show_top(inspector, ui, &rows);
    double top = rows.top;
    if (has_selection(inspector)) {
        actor_view_show(inspector, ui, &rows);
    } else if (ui->focus == &inspector->entry) {
        ui->focus = NULL;
    }
    if (!has_selection(inspector) || inspector->search.text.size)
        show_list(inspector, ui, &rows, rows.top > top);
    ui_scroll_end(ui, &inspector->scroll, rows);
}

void inspector_show(Inspector *inspector, Ui *ui, Box box) {
    static void (*const ROWS[])(Inspector *, Ui *, Box) = {changes_show, show_view_buttons,
                                                           show_toggles};
    static void (*const TABS[TAB_COUNT])(Inspector *, Ui *, Box) = {
        show_actors, palette_show_prototypes, palette_show_tiles};
    Box room = box;
    ui_fill(ui, room, COLOR_PANEL);
    ui_fill(ui, cut_left(&room, 1), COLOR_LINE);
    cut_top(&room, PADDING);
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        ROWS[i](inspector, ui, inset(cut_top(&room, ROW_HEIGHT), PADDING, 0));
        cut_top(&room, GAP);
    }
    ui_fill(ui, inset(cut_top(&room, 1 + GAP), 0, GAP / 2.0), COLOR_LINE);
    cut_top(&room, GAP);
    show_tabs(inspector, ui, inset(cut_top(&room, ROW_HEIGHT + GAP), PADDING, 0));
    Box footer = cut_bottom(&room, FOOTER_HEIGHT);
    TABS[inspector->tab](inspector, ui, room);
    show_footer(inspector, ui, footer);
    ui_absorb(ui, box);
}
