#include "editor/editor.h"

#include "editor/console.h"
#include "editor/inspector.h"
#include "editor/problems.h"
#include "editor/profiler.h"

#include <math.h>

struct Editor {
    Session *session;
    Ui ui;
    Box window;
    bool skips_text; /* the console's key types a letter too */
    bool asks_about_quitting;
    Console console;
    Inspector inspector;
    Problems problems;
    Profiler profiler;
};

typedef struct {
    Box game, problems, inspector, transport, console;
} Layout;

static Layout lay_out(const Editor *editor) {
    Layout layout = {.game = editor->window};
    bool inspecting = editor->inspector.open;
    /* In a narrow window, the bar runs under the inspector too. */
    bool is_narrow = editor->window.right < INSPECTOR_WIDTH + TRANSPORT_MIN_WIDTH;
    if (inspecting && is_narrow) layout.transport = cut_bottom(&layout.game, TRANSPORT_HEIGHT);
    if (inspecting) layout.inspector = cut_right(&layout.game, INSPECTOR_WIDTH);
    if (editor->console.open)
        layout.console = cut_bottom(&layout.game, floor(greater(editor->window.bottom * 0.3, 120)));
    if (inspecting && !is_narrow) layout.transport = cut_bottom(&layout.game, TRANSPORT_HEIGHT);
    layout.problems = layout.game;
    if (editor->profiler.open && layout.game.right >= 2 * PROFILER_WIDTH)
        cut_right(&layout.problems, PROFILER_WIDTH + PADDING);
    return layout;
}

static void take_shortcuts(Editor *editor) {
    Ui *ui = &editor->ui;
    if (editor->skips_text) ui_take(ui, WINDOW_TEXT);
    editor->skips_text = ui_take_key(ui, "`");
    if (editor->skips_text) console_toggle(&editor->console, ui);
    if (ui_take_key(ui, "F1")) inspector_toggle(&editor->inspector, ui);
    if (ui_take_key(ui, "F2")) editor->profiler.open = !editor->profiler.open;
    if (transport_take_keys(editor->session, ui)) editor->inspector.open = true;
    /* With the tools closed, these keys are the game's. */
    if (editor->inspector.open || editor->console.open) changes_take_keys(&editor->inspector, ui);
}

/* The question has the whole window, and the game waits for its answer. */
static void ask_about_quitting(Editor *editor) {
    QuitAnswer answer = changes_ask_about_quitting(&editor->inspector, &editor->ui, editor->window);
    if (answer == QUIT_UNDECIDED) return;
    editor->asks_about_quitting = false;
    editor->session->quit = answer == QUIT_AGREED;
}

/* The stage lies under the panels: it is drawn first, and has events last. */
static void show(Editor *editor) {
    Ui *ui = &editor->ui;
    Layout layout = lay_out(editor);
    bool inspecting = editor->inspector.open;
    ui_clip(ui, editor->window);
    if (ui->canvas) stage_draw_loop(&editor->inspector, ui);
    if (inspecting && ui->canvas) stage_show(&editor->inspector, ui);
    if (editor->profiler.open) profiler_show(&editor->profiler, ui, layout.game);
    problems_show(&editor->problems, ui, layout.problems);
    if (inspecting) transport_show(&editor->inspector, ui, layout.transport);
    if (inspecting) inspector_show(&editor->inspector, ui, layout.inspector);
    if (editor->console.open) console_show(&editor->console, ui, layout.console);
    if (inspecting && ui->event) stage_show(&editor->inspector, ui);
}

static bool is_open(void *context) {
    const Editor *editor = context;
    return editor->inspector.open || editor->console.open;
}

static bool handle(void *context, const WindowEvent *event) {
    Editor *editor = context;
    Ui *ui = &editor->ui;
    /* A designer who turns to a text editor wants to go on seeing the game, not its pause menu. */
    if (event->type == WINDOW_FOCUS_LOST) return is_open(editor);
    ui->mouse = event->mouse;
    if (editor->asks_about_quitting) {
        ui->event = event;
        ask_about_quitting(editor);
        ui->event = NULL;
        return true;
    }
    if (event->type == WINDOW_MOTION && !ui->held) return false;
    if (event->type == WINDOW_PRESS) {
        /* A click elsewhere enters the value that was being typed. */
        if (ui->focus == &editor->inspector.entry)
            handle(editor, &(WindowEvent){WINDOW_KEY, "Return", .mouse = event->mouse});
        ui->focus = NULL;
    }
    ui->event = event;
    take_shortcuts(editor);
    if (ui->event) show(editor);
    if (ui->held) edits_join_steps(editor->session->edits, true);
    /* Many motions may come in one frame, and only the last is worth a reload. */
    if (event->type != WINDOW_MOTION) inspector_make_wanted(&editor->inspector);
    if (event->type == WINDOW_RELEASE) ui->held = NULL;
    edits_join_steps(editor->session->edits, ui->held != NULL);
    media_want_text(editor->session->media, ui->focus != NULL);
    bool taken = !ui->event;
    ui->event = NULL;
    return taken;
}

static void draw(void *context, Canvas *canvas) {
    Editor *editor = context;
    editor->window = canvas_visible(canvas);
    editor->ui.zoom = media_overlay_zoom(editor->session->media);
    editor->ui.canvas = canvas;
    editor->ui.controls.count = 0;
    show(editor);
    if (editor->asks_about_quitting) ask_about_quitting(editor);
    editor->ui.canvas = NULL;
}

static bool locate(void *context, const char *name, Box *box) {
    const Ui *ui = &((Editor *)context)->ui;
    if (!ui_locate(ui, name, box)) return false;
    *box = (Box){box->left * ui->zoom, box->top * ui->zoom, box->right * ui->zoom,
                 box->bottom * ui->zoom};
    return true;
}

static void printed(void *context, const char *text, size_t length) {
    Editor *editor = context;
    console_print(&editor->console, text, length);
}

static void restored(void *context) {
    Editor *editor = context;
    actor_history_after_load(&editor->inspector.history);
}

Editor *editor_create(Session *session) {
    Editor *editor = memory_zeroed(1, sizeof *editor);
    editor->session = session;
    editor->ui.zoom = media_overlay_zoom(session->media);
    editor->console.session = session;
    editor->problems.session = session;
    editor->profiler.profile = &session->world->profile;
    inspector_init(&editor->inspector, session);
    session->observer = (SessionObserver){editor, printed, restored};
    session->edits->window = editor;
    session->edits->locate = locate;
    media_set_overlay(session->media, (Overlay){editor, handle, draw, is_open});
    return editor;
}

void editor_destroy(Editor *editor) {
    if (!editor) return;
    media_set_overlay(editor->session->media, (Overlay){0});
    editor->session->observer = (SessionObserver){0};
    editor->session->edits->locate = NULL;
    inspector_free(&editor->inspector);
    console_free(&editor->console);
    problems_free(&editor->problems);
    profiler_free(&editor->profiler);
    ui_free(&editor->ui);
    free(editor);
}

bool editor_puts_off_quitting(Editor *editor) {
    Session *session = editor->session;
    if (!session->quit || !documents_unsaved_count(&session->edits->documents)) return false;
    session->quit = false;
    session->frozen = editor->inspector.open = editor->asks_about_quitting = true;
    editor->ui.held = editor->ui.focus = NULL;
    edits_join_steps(session->edits, false);
    buffer_truncate(&session->edits->why, 0);
    return true;
}

void editor_update(Editor *editor) {
    inspector_update(&editor->inspector);
    problems_update(&editor->problems);
    profiler_update(&editor->profiler);
    Box game = lay_out(editor).game;
    media_reserve(editor->session->media, (int)(editor->window.right - game.right),
                  (int)(editor->window.bottom - game.bottom));
}
