#include "editor/thumbnails.h"

#include "base/text.h"
#include "editor/edits.h"
#include "media/scene/picture.h"

#include <math.h>

Box next_in_grid(Box *room, size_t index, int columns, double height) {
    if (index % columns == 0) cut_top(room, height);
    double width = floor((room->right - room->left - 2 * PADDING) / columns);
    double left = room->left + PADDING + (double)(index % columns) * width;
    return inset((Box){left, room->top - height, left + width, room->top}, 1, 1);
}

bool show_choice(Ui *ui, Box box, bool chosen) {
    ui_rounded(ui, box, chosen ? COLOR_CHOSEN : ui_hovers(ui, box) ? COLOR_HOVER : COLOR_RAISED);
    return ui_take_press(ui, box);
}

void draw_frame(Ui *ui, const ImageFrame *frame, Box box, uint32_t tint) {
    frame_draw(ui->canvas, frame, box, 0, tint);
}

void draw_fitted(Ui *ui, const ImageFrame *frame, Box box) {
    double scale =
        lesser((box.right - box.left) / frame->width, (box.bottom - box.top) / frame->height);
    if (scale > 1) scale = floor(scale);
    draw_frame(ui, frame,
               box_around((box.left + box.right) / 2, (box.top + box.bottom) / 2,
                          frame->width * scale, frame->height * scale),
               COLOR_WHITE);
}

Value look_of(Content *content, const Blueprint *blueprint, const char *property) {
    return blueprint_value(blueprint, names_intern(content->names, "Render"), property);
}

const ImageFrame *frame_of(Content *content, const Blueprint *blueprint) {
    Name name = text_name(content->names, value_text(look_of(content, blueprint, "image")));
    const Image *image = name ? content_image(content, name, blueprint->source) : NULL;
    if (!image || !image->frame_count) return NULL;
    double number = value_as_number(look_of(content, blueprint, "frame"));
    return &image->frames[(size_t)clamp(number, 1, (double)image->frame_count) - 1];
}

void draw_prototype(Content *content, Ui *ui, const Blueprint *blueprint, Box box) {
    const ImageFrame *frame = frame_of(content, blueprint);
    Name shape = names_intern(content->names, "Shape");
    Value color = blueprint_value(blueprint, shape, "color");
    Point middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    double size = lesser(box.right - box.left, box.bottom - box.top) / 2;
    if (frame)
        draw_fitted(ui, frame, box);
    else if (color.type == VALUE_INTEGER && blueprint_value(blueprint, shape, "round").boolean)
        canvas_fill_circle(ui->canvas, middle, size / 2, (uint32_t)color.integer);
    else if (color.type == VALUE_INTEGER)
        ui_fill(ui, box_around(middle.x, middle.y, size, size), (uint32_t)color.integer);
    else
        ui_label(ui, box, (Ink){FACE_BOLD, COLOR_DIM, 0.5}, "◇");
}
