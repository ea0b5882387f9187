#include "editor/notice.h"

#include "base/color.h"
#include "editor/ui.h"
#include "platform/platform.h"

enum { SECONDS_SHOWN = 12, MAX_WIDTH = 520 };

struct Notice {
    Media *media;
    Ui ui;
    Buffer text;
    double shown_until;
};

static bool pass_on(void *context, const WindowEvent *event) {
    (void)context, (void)event;
    return false;
}

static void draw(void *context, Canvas *canvas) {
    Notice *notice = context;
    if (clock_seconds() > notice->shown_until) return;
    Ui *ui = &notice->ui;
    ui->canvas = canvas;
    ui->zoom = media_overlay_zoom(notice->media);
    ui_clip(ui, canvas_visible(canvas));
    Box room = inset(canvas_visible(canvas), PADDING, PADDING);
    room.right = lesser(room.right, room.left + MAX_WIDTH);
    double width = room.right - room.left - 2 * PADDING;
    double height = ROW_HEIGHT + ui_paragraph_height(ui, width, FACE_PLAIN, notice->text.bytes);
    Box panel = cut_bottom(&room, height + 2 * PADDING);
    Box inner = inset(panel, PADDING, PADDING);
    ui_rounded(ui, panel, color_faded(COLOR_PANEL, 0.96));
    ui_label(ui, cut_top(&inner, ROW_HEIGHT), (Ink){FACE_BOLD, COLOR_BAD},
             "Something went wrong in this game");
    ui_paragraph(ui, &inner, (Ink){FACE_PLAIN, COLOR_TEXT}, notice->text.bytes);
    ui->canvas = NULL;
}

Notice *notice_create(Media *media, const char *report_folder) {
    Notice *notice = memory_zeroed(1, sizeof *notice);
    notice->media = media;
    buffer_printf(&notice->text,
                  "To help its maker, send them log.txt and last-error.replay from %s",
                  path_for_player(report_folder));
    return notice;
}

void notice_show(Notice *notice) {
    notice->shown_until = clock_seconds() + SECONDS_SHOWN;
    media_set_overlay(notice->media, (Overlay){notice, pass_on, draw});
}

void notice_destroy(Notice *notice) {
    if (!notice) return;
    media_set_overlay(notice->media, (Overlay){0});
    ui_free(&notice->ui);
    buffer_free(&notice->text);
    free(notice);
}
