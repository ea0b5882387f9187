#include "editor/profiler.h"

#include "base/color.h"
#include "platform/platform.h"

enum { GRAPH_HEIGHT = 40, MAX_ROWS = 18 };

#define SAMPLE_SECONDS 0.5

void profiler_free(Profiler *profiler) {
    array_free(&profiler->earlier);
    array_free(&profiler->sample);
}

static void begin_sample(Profiler *profiler, double now) {
    profiler->earlier.count = 0;
    array_each (row, &profiler->profile->rows)
        array_push(&profiler->earlier, *row);
    profiler->sample_start = now;
    profiler->frames = 0;
}

static void end_sample(Profiler *profiler, double now) {
    profiler->sample.count = 0;
    for (size_t i = 0; i < profiler->profile->rows.count; i++) {
        ProfileRow row = profiler->profile->rows.items[i];
        if (i < profiler->earlier.count && row.calls >= profiler->earlier.items[i].calls) {
            row.seconds -= profiler->earlier.items[i].seconds;
            row.bytes -= profiler->earlier.items[i].bytes;
            row.calls -= profiler->earlier.items[i].calls;
        }
        if (row.calls) array_push(&profiler->sample, row);
    }
    array_sort(&profiler->sample, profile_costliest_first);
    profiler->sample_frames = profiler->frames;
    profiler->sample_seconds = now - profiler->sample_start;
}

void profiler_update(Profiler *profiler) {
    double now = clock_seconds();
    if (profiler->frame_start > 0)
        profiler->frame_seconds[profiler->next_frame++ % PROFILER_FRAMES] =
            now - profiler->frame_start;
    profiler->frame_start = now;
    profiler->frames++;

    if (profiler->open != profiler->measuring) {
        if (profiler->open) profiler->was_enabled = profiler->profile->enabled;
        profiler->profile->enabled = profiler->open || profiler->was_enabled;
        profiler->measuring = profiler->open;
        profiler->sample_frames = 0;
        begin_sample(profiler, now);
    } else if (profiler->open && now - profiler->sample_start >= SAMPLE_SECONDS) {
        end_sample(profiler, now);
        begin_sample(profiler, now);
    }
}

/* The line across it is one tick's worth of time. */
static void draw_graph(const Profiler *profiler, Ui *ui, Box box) {
    ui_fill(ui, box, COLOR_SUNKEN);
    for (size_t i = 0; i < PROFILER_FRAMES; i++) {
        double seconds = profiler->frame_seconds[(profiler->next_frame + i) % PROFILER_FRAMES];
        double height = lesser(seconds / (2 * TICK_SECONDS), 1) * GRAPH_HEIGHT;
        double left = box.left + 2 * (double)i;
        ui_fill(ui, (Box){left, box.bottom - height, left + 2, box.bottom},
                seconds > 1.5 * TICK_SECONDS ? COLOR_BAD : COLOR_CHOSEN);
    }
    double middle = (box.top + box.bottom) / 2;
    ui_fill(ui, (Box){box.left, middle, box.right, middle + 1}, color_faded(COLOR_TEXT, 0.3));
}

static void draw_row(const Profiler *profiler, Ui *ui, Box box, const ProfileRow *row) {
    double frames = (double)profiler->sample_frames;
    double share = row->seconds / greater(profiler->sample.items[0].seconds, 1e-9);
    uint32_t color = row->is_type ? COLOR_GOOD : COLOR_ACCENT;
    Box bar = {box.left, box.top + 1, box.left + (box.right - box.left) * share, box.bottom - 1};
    ui_fill(ui, bar, color_faded(color, 0.16));
    box = inset(box, GAP, 0);
    Ink figures = {FACE_CODE, COLOR_TEXT, 1};
    double calls = (double)row->calls / frames;
    ui_label(ui, cut_right(&box, 64), figures, "%.*f", calls < 0.95 ? 2 : 0, calls);
    ui_label(ui, cut_right(&box, 72), figures, "%.0f", (double)row->bytes / frames);
    ui_label(ui, cut_right(&box, 64), figures, "%.3f", row->seconds * 1000 / frames);
    ui_label(ui, box, (Ink){FACE_PLAIN, color}, "%s", row->name);
}

static void draw_headings(const Profiler *profiler, Ui *ui, Box *room) {
    Box title = cut_top(room, ROW_HEIGHT);
    ui_label(ui, title, (Ink){FACE_BOLD, COLOR_TEXT}, "Profiler");
    double busy = 0;
    array_each (row, &profiler->sample)
        busy += row->seconds;
    double frames = (double)profiler->sample_frames;
    if (frames > 0)
        ui_label(ui, title, (Ink){FACE_PLAIN, COLOR_DIM, 1}, "%.0f fps, %.2f ms of work a frame",
                 frames / profiler->sample_seconds, busy * 1000 / frames);
    draw_graph(profiler, ui, cut_top(room, GRAPH_HEIGHT));

    Box row = inset(cut_top(room, ROW_HEIGHT), GAP, 0);
    Ink dim = {FACE_PLAIN, COLOR_DIM, 1};
    ui_label(ui, cut_right(&row, 64), dim, "calls");
    ui_label(ui, cut_right(&row, 72), dim, "bytes");
    ui_label(ui, cut_right(&row, 64), dim, "ms");
    ui_label(ui, row, (Ink){FACE_PLAIN, COLOR_DIM}, "each frame");
}

void profiler_show(Profiler *profiler, Ui *ui, Box room) {
    room = inset(room, PADDING, PADDING);
    double headings = 2 * ROW_HEIGHT + GRAPH_HEIGHT + 2 * PADDING;
    double fitting = clamp((room.bottom - room.top - headings) / LINE_HEIGHT, 0, MAX_ROWS);
    int rows = profiler->sample_frames ? (int)lesser((double)profiler->sample.count, fitting) : 0;
    room = cut_right(&room, PROFILER_WIDTH);
    Box panel = cut_top(&room, headings + rows * LINE_HEIGHT);
    ui_rounded(ui, panel, color_faded(COLOR_PANEL, 0.94));
    room = inset(panel, PADDING, PADDING);
    draw_headings(profiler, ui, &room);
    for (int i = 0; i < rows; i++)
        draw_row(profiler, ui, cut_top(&room, LINE_HEIGHT), &profiler->sample.items[i]);
    ui_absorb(ui, panel);
}
