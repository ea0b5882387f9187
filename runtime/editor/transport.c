/* The bar under the game: pause, step, slow motion, rewind and loop. */
#include "editor/inspector.h"

#include "base/color.h"
#include "timeline/rewind.h"

#define DEFAULT_LOOP_SECONDS 3.0 /* if the user has not gone back first */

static void step(Session *session) {
    session->frozen = true;
    session->steps++;
}

bool transport_take_keys(Session *session, Ui *ui) {
    if (ui_take_key(ui, "F3"))
        session->frozen = !session->frozen;
    else if (ui_take_key(ui, "F4"))
        step(session);
    else
        return false;
    return true;
}

static Box cut_button(Box *row, double width) {
    Box box = cut_left(row, width);
    cut_left(row, GAP);
    return box;
}

static void show_pace(Session *session, Ui *ui, Box *row) {
    static const struct {
        const char *label;
        double speed;
    } speeds[] = {{"0.1×", 0.1}, {"0.3×", 0.3}, {"1×", 1}};
    if (ui_button(ui, cut_button(row, 56), session->frozen ? "Play" : "Pause", session->frozen))
        session->frozen = !session->frozen;
    if (ui_button(ui, cut_button(row, 46), "Step", false)) step(session);
    cut_left(row, GAP);
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        if (ui_button(ui, cut_button(row, 40), speeds[i].label, session->speed == speeds[i].speed))
            session->speed = speeds[i].speed;
}

static void toggle_loop(Session *session, RewindStatus status) {
    if (status.looping) {
        rewind_stop_loop(session->rewind);
        return;
    }
    if (!rewind_loop(session->rewind, status.position > 0 ? status.position : DEFAULT_LOOP_SECONDS))
        return;
    session_settle(session);
    session->frozen = false;
}

/* Many motions may come in one frame, and only the last is worth a load. */
static void scrub(Inspector *inspector, double seconds) {
    Session *session = inspector->session;
    rewind_stop_loop(session->rewind);
    if (!rewind_to(session->rewind, seconds)) return;
    session->frozen = true;
    inspector->has_scrubbed = true;
}

/* The track is the last REWIND_SECONDS, with the newest tick at its right end. */
static void show_track(Inspector *inspector, Ui *ui, Box box, RewindStatus status) {
    const void *widget = inspector->session->rewind;
    Box track = inset(box, 6, 8);
    double per_second = (track.right - track.left) / REWIND_SECONDS;
    if (per_second <= 0) return;
    double oldest = greater(track.right - status.available * per_second, track.left);
    double now = greater(track.right - status.position * per_second, track.left);
    ui_name(ui, track, "Time");
    ui_rounded(ui, track, COLOR_SUNKEN);
    ui_fill(ui, (Box){oldest, track.top, track.right, track.bottom}, COLOR_CHOSEN);
    if (status.looping)
        ui_fill(ui,
                (Box){track.right - status.loop_length * per_second, track.top, track.right,
                      track.bottom},
                color_faded(COLOR_EDITED, 0.8));
    ui_rounded(ui, box_around(now, (box.top + box.bottom) / 2, 8, 16), COLOR_TEXT);

    if (ui_hovers(ui, box))
        buffer_append_text(&inspector->hint, "Drag back in time, then Play on from there, or Loop "
                                             "the same input from there while you edit.");
    bool pressed = ui_take_press(ui, box);
    if (pressed) ui->held = widget;
    if (pressed || (ui->held == widget && ui_take(ui, WINDOW_MOTION)))
        scrub(inspector, greater(track.right - ui->mouse.x, 0) / per_second);
}

static void show_rewind(Inspector *inspector, Ui *ui, Box row) {
    RewindStatus status = rewind_status(inspector->session->rewind);
    Ink dim = {FACE_PLAIN, COLOR_DIM, 0.5};
    if (status.notice && status.available <= 0) {
        ui_label(ui, row, dim, "%s", status.notice);
        return;
    }
    if (ui_button(ui, cut_right(&row, 52), "Loop", status.looping))
        toggle_loop(inspector->session, status);
    if (status.position >= 0.05)
        ui_label(ui, cut_right(&row, 64), dim, "-%.1f s", status.position);
    else
        ui_label(ui, cut_right(&row, 64), dim, "now");
    if (status.notice) {
        Box box = cut_right(&row, 120);
        ui_label(ui, box, (Ink){FACE_PLAIN, COLOR_EDITED, 0.5}, "every %.1f s", status.interval);
        if (ui_hovers(ui, box)) buffer_append_text(&inspector->hint, status.notice);
    }
    show_track(inspector, ui, inset(row, GAP, 0), status);
}

void transport_show(Inspector *inspector, Ui *ui, Box box) {
    ui_fill(ui, box, COLOR_PANEL);
    ui_fill(ui, (Box){box.left, box.top, box.right, box.top + 1}, COLOR_LINE);
    Box row = inset(box, PADDING, (TRANSPORT_HEIGHT - ROW_HEIGHT) / 2.0);
    show_pace(inspector->session, ui, &row);
    show_rewind(inspector, ui, row);
    ui_absorb(ui, box);
}
