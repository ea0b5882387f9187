/* A clip's frames side by side, each with the Trigger's areas that are live on it. */
#include "base/color.h"
#include "editor/actor_view.h"
#include "editor/thumbnails.h"
#include "media/scene/figures.h"
#include "physics/trigger/areas.h"
#include "world/components/animation.h"
#include "world/components/clips.h"

#include <math.h>

enum { COLUMNS = 4, CELL_HEIGHT = 72, AREA_COLUMNS = 3 };

#define COLOR_AREA 0xf08cffffU

typedef struct {
    Inspector *inspector;
    Ui *ui;
    Subject subject;
    const char *path;
    const Clip *clip;
    const Image *image;     /* may be NULL */
    const Trigger *trigger; /* may be NULL */
    const Look *look;       /* NULL unless the image's slices are its areas */
    Posture posture;        /* as the actor looks when it faces right, with its centre at 0,0 */
    Box extent;             /* of every frame and area, so that all have one scale */
} Strip;

static size_t step_count(const Strip *strip) {
    if (strip->clip->frames.count) return strip->clip->frames.count;
    return strip->image ? strip->image->frame_count : 0;
}

static Picture picture_at(const Strip *strip, size_t step) {
    size_t frame = strip->clip->frames.count ? strip->clip->frames.items[step] : step;
    bool is_there = strip->image && frame < strip->image->frame_count;
    return is_there ? (Picture){strip->image, frame} : (Picture){0};
}

static Convex shape_of(const Strip *strip, const Area *area) {
    Convex shape;
    trigger_area_shape(strip->trigger, area, &(Position){.facing = 1}, &shape);
    return shape;
}

static size_t area_count(const Strip *strip) {
    return strip->trigger ? trigger_areas(strip->trigger)->count : 0;
}

/* The cue that makes the area live at this step, counted from 1; zero if there is none. */
static size_t find_cue(const Clip *clip, size_t step, Name area) {
    array_each (cue, &clip->cues)
        if (area && cue->area == area && (cue->step == step || step == SIZE_MAX))
            return (size_t)(cue - clip->cues.items) + 1;
    return 0;
}

static Box extent_of(const Strip *strip) {
    Box extent = box_around(0, 0, 1, 1);
    for (size_t step = 0; step < step_count(strip); step++)
        if (picture_at(strip, step).image)
            extent = box_union(extent, picture_box(picture_at(strip, step), &strip->posture));
    for (size_t i = 0; i < area_count(strip); i++) {
        const Area *area = &trigger_areas(strip->trigger)->items[i];
        if (find_cue(strip->clip, SIZE_MAX, area->name))
            extent = box_union(extent, shape_of(strip, area).box);
    }
    return extent;
}

static void draw_area(Canvas *canvas, Convex shape, Point origin, double scale) {
    Box box = {origin.x + shape.box.left * scale, origin.y + shape.box.top * scale,
               origin.x + shape.box.right * scale, origin.y + shape.box.bottom * scale};
    Point centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    if (shape.kind == CONVEX_CIRCLE) {
        canvas_fill_circle(canvas, centre, box.right - centre.x, color_faded(COLOR_AREA, 0.25));
        canvas_stroke_circle(canvas, centre, box.right - centre.x, 1, COLOR_AREA);
    } else {
        canvas_fill_box(canvas, box, color_faded(COLOR_AREA, 0.25));
        canvas_stroke_box(canvas, box, 1, COLOR_AREA);
    }
}

static void draw_slices(const Strip *strip, Picture picture, Point origin, double scale) {
    const Sheet *sheet = picture.image->sheet;
    array_each (slice, &sheet->slices) {
        const SliceKey *key = slice_at(sheet, slice, picture.frame);
        if (!key) continue;
        Convex shape;
        convex_set_box(&shape, slice_box(key, &picture.image->frames[picture.frame], strip->look));
        draw_area(strip->ui->canvas, shape, origin, scale);
    }
}

static void draw_step(const Strip *strip, size_t step, Box box) {
    Box extent = strip->extent;
    double scale = lesser((box.right - box.left) / (extent.right - extent.left),
                          (box.bottom - box.top) / (extent.bottom - extent.top));
    if (scale > 1) scale = floor(scale);
    Posture posture = strip->posture;
    posture.pivot = (Point){(box.left + box.right - (extent.left + extent.right) * scale) / 2,
                            (box.top + box.bottom - (extent.top + extent.bottom) * scale) / 2};
    posture.offset = (Point){posture.offset.x * scale, posture.offset.y * scale};
    posture.scale_x *= scale;
    posture.scale_y *= scale;
    Picture picture = picture_at(strip, step);
    if (picture.image)
        picture_draw(strip->ui->canvas, picture, &posture);
    else
        ui_label(strip->ui, box, (Ink){FACE_PLAIN, COLOR_BAD, 0.5}, "no frame");
    if (picture.image && strip->look) draw_slices(strip, picture, posture.pivot, scale);
    for (size_t i = 0; i < area_count(strip); i++) {
        const Area *area = &trigger_areas(strip->trigger)->items[i];
        if (find_cue(strip->clip, step, area->name))
            draw_area(strip->ui->canvas, shape_of(strip, area), posture.pivot, scale);
    }
}

static bool is_on_show(const Strip *strip, size_t step) {
    World *world = strip->inspector->session->world;
    Component *animation = (Component *)animation_find(world, strip->subject.actor);
    const Schema *schema = component_type(world, animation)->schema;
    Value clip = component_get(world, animation, schema_property(schema, "clip"));
    Value frame = component_get(world, animation, schema_property(schema, "frame"));
    bool is_it = value_name(clip, world->names) == strip->clip->name &&
                 value_as_number(frame) == (double)step + 1;
    value_release(clip);
    return is_it;
}

static uint64_t key_of(const Strip *strip, size_t step) {
    return control_key(strip->path) + step;
}

static void show_step(const Strip *strip, size_t step, Box box) {
    Inspector *inspector = strip->inspector;
    Ui *ui = strip->ui;
    if (show_choice(ui, box, inspector->chosen_frame == key_of(strip, step)))
        inspector->chosen_frame = key_of(strip, step);
    if (!ui->canvas) return;
    ui_name(ui, box, "%s frame %zu", strip->clip->name, step + 1);
    if (ui_hovers(ui, box))
        buffer_append_text(&inspector->hint, "Click a frame to say which areas hit on it.");
    if (is_on_show(strip, step)) canvas_stroke_box(ui->canvas, box, 1, COLOR_GOOD);
    Box caption = inset(cut_bottom(&box, LINE_HEIGHT), GAP, 0);
    ui_label(ui, cut_left(&caption, 20), (Ink){FACE_PLAIN, COLOR_DIM}, "%zu", step + 1);
    Name event = NULL;
    array_each (cue, &strip->clip->cues)
        if (cue->step == step && cue->event) event = cue->event;
    if (event) ui_label(ui, caption, (Ink){FACE_PLAIN, COLOR_EDITED, 1}, "%s", event);
    draw_step(strip, step, inset(box, 2, 2));
}

/* A cue that sends an event too stays for that. */
static void switch_area(const Strip *strip, size_t step, Name area) {
    size_t cue = find_cue(strip->clip, step, area);
    Buffer path = {0};
    PartChange change = {PART_INSERT};
    buffer_printf(&path, "%s.cues", strip->path);
    if (cue) {
        bool has_event = strip->clip->cues.items[cue - 1].event;
        buffer_printf(&path, "[%zu]%s", cue, has_event ? ".area" : "");
        change.action = PART_DELETE;
    } else {
        change.value = value_table();
        value_put(change.value, value_string("index"), value_integer((int64_t)step + 1));
        value_put(change.value, value_string("area"), value_string(area));
    }
    change.path = path.bytes;
    property_change(strip->inspector, strip->subject, &change);
    value_release(change.value);
    buffer_free(&path);
}

static void show_areas(const Strip *strip, size_t step, Box *room) {
    Ui *ui = strip->ui;
    Box title = inset(cut_top(room, ROW_HEIGHT), PADDING + 2, 0);
    size_t shown = 0;
    for (size_t i = 0; i < area_count(strip); i++) {
        const Area *area = &trigger_areas(strip->trigger)->items[i];
        if (!area->name || trigger_area(strip->trigger, area->name) != area) continue;
        Box box = next_in_grid(room, shown++, AREA_COLUMNS, ROW_HEIGHT + 2);
        ui_name(ui, box, "Area %s", area->name);
        if (ui_button(ui, box, area->name, find_cue(strip->clip, step, area->name)))
            switch_area(strip, step, area->name);
    }
    if (shown)
        ui_label(ui, title, (Ink){FACE_PLAIN, COLOR_DIM}, "Areas that hit on frame %zu", step + 1);
    else
        ui_label(ui, title, (Ink){FACE_PLAIN, COLOR_DIM}, "To hit, name an area of its Trigger.");
}

void clip_strip_show(Inspector *inspector, Ui *ui, Box *room, Subject subject, const char *path,
                     Value record) {
    Session *session = inspector->session;
    const Animation *animation = animation_find(session->world, subject.actor);
    ClipSet set = {.records = value_list(),
                   .from_name = animation ? animation_from(animation) : NULL};
    value_append(set.records, value_retain(record));
    clips_read(&set, session->content);
    Strip strip = {inspector,
                   ui,
                   subject,
                   path,
                   set.clips.items,
                   set.clips.items->image,
                   trigger_find(session->physics, subject.actor)};
    const Render *render = render_find(session->world, subject.actor);
    if (render) strip.posture = figure_posture(render->look, 1, 0);
    if (render && !strip.image) strip.image = render->look->image;
    if (render && strip.trigger && strip.image == set.from) strip.look = render->look;
    strip.posture.tint |= 0xff;
    strip.extent = extent_of(&strip);

    room->left += INDENT;
    size_t chosen = SIZE_MAX;
    for (size_t step = 0; step < step_count(&strip); step++) {
        Box box = next_in_grid(room, step, COLUMNS, CELL_HEIGHT);
        if (ui_shows(ui, box)) show_step(&strip, step, box);
        if (inspector->chosen_frame == key_of(&strip, step)) chosen = step;
    }
    if (chosen != SIZE_MAX) show_areas(&strip, chosen, room);
    room->left -= INDENT;
    cut_top(room, GAP);
    clips_free(&set);
    value_release(set.records);
}
