/* The bar under the game: pause, step, slow motion, rewind and loop. */
#include "editor/inspector.h"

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

void transport_show(Inspector *inspector, Ui *ui, Box box) {
    ui_fill(ui, box, COLOR_PANEL);
    ui_fill(ui, (Box){box.left, box.top, box.right, box.top + 1}, COLOR_LINE);
    Box row = inset(box, PADDING, (TRANSPORT_HEIGHT - ROW_HEIGHT) / 2.0);
    show_pace(inspector->session, ui, &row);
    ui_absorb(ui, box);
}
