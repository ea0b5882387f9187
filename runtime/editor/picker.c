#include "base/text.h"
#include "content/assets.h"
#include "editor/actor_view.h"
#include "editor/thumbnails.h"

#include <string.h>
#include <strings.h>

enum { COLUMNS = 3, CELL_HEIGHT = 80, PREVIEW_HANDLE = -1 };

/* ---- Opening ---- */

void picker_close(Picker *picker) {
    value_release(picker->choices);
    value_release(picker->current);
    buffer_free(&picker->path);
    buffer_free(&picker->search.text);
    *picker = (Picker){0};
}

static Picker *open_picker(Inspector *inspector, Ui *ui, Picking picking, Subject subject) {
    Picker *picker = &inspector->picker;
    picker_close(picker);
    *picker = (Picker){picking, value_list(), .subject = subject};
    ui->focus = &picker->search;
    return picker;
}

static Picking picking_for(PropertyType type) {
    switch (type) {
    case PROPERTY_IMAGE: return PICK_IMAGE;
    case PROPERTY_SOUND: return PICK_SOUND;
    case PROPERTY_PROTOTYPE: return PICK_PROTOTYPE;
    case PROPERTY_ENUM: return PICK_CHOICE;
    default: return PICK_NOTHING;
    }
}

bool picker_offers(PropertyType type) {
    return picking_for(type) != PICK_NOTHING;
}

static bool picks_name(const Picker *picker) {
    return picker->picking == PICK_IMAGE || picker->picking == PICK_SOUND ||
           picker->picking == PICK_PROTOTYPE;
}

/* Here and below, the game's own come first. */
static void list_assets(const Content *content, PropertyType type, Value names) {
    AssetNames found = {0};
    assets_list(content->assets, type, &found);
    for (int standard = 0; standard <= 1; standard++)
        array_each (name, &found)
            if (text_starts_with(*name, "std/") == standard)
                value_append(names, value_string(*name));
    array_free(&found);
}

static void list_prototypes(Content *content, Value names) {
    for (int rank = 0; rank < PROTOTYPE_RANKS; rank++)
        for (size_t i = 0; i < content_prototype_count(content); i++)
            if (prototype_rank(content, content_prototype_at(content, i)) == rank)
                value_append(names, value_string(content_prototype_at(content, i)->type));
}

void picker_open_for_value(Inspector *inspector, Ui *ui, Subject subject, const Part *part,
                           const PartChange *change) {
    Content *content = inspector->session->content;
    const Property *property = &part->property;
    Picker *picker = open_picker(
        inspector, ui, property->kinds ? PICK_KIND : picking_for(property->type), subject);
    picker->current = value_retain(part->value);
    picker->action = change->action;
    buffer_append_text(&picker->path, change->path);
    if (picker->picking == PICK_PROTOTYPE)
        list_prototypes(content, picker->choices);
    else if (picks_name(picker))
        list_assets(content, property->type, picker->choices);
    for (size_t i = 0; property->kinds && i < property->kind_count; i++)
        value_append(picker->choices, value_string(property->kinds[i].name));
    for (const char *const *choice = property->choices; choice && *choice; choice++)
        value_append(picker->choices, value_string(*choice));
}

static bool is_games_own(const Schema *schema) {
    return schema->source.file && !label_is_standard(schema->source.file);
}

void picker_open_for_component(Inspector *inspector, Ui *ui) {
    const World *world = inspector->session->world;
    const Schemas *schemas = world->content->schemas;
    Picker *picker = open_picker(inspector, ui, PICK_COMPONENT, (Subject){inspector->selected});
    for (int own = 1; own >= 0; own--) {
        for (size_t i = 0; i < schemas_count(schemas); i++) {
            const Schema *schema = schemas_at(schemas, i);
            const ComponentType *type = world_type_named(world, schema->name);
            if (is_games_own(schema) == own && type &&
                !component_find(world, inspector->selected, type))
                value_append(picker->choices, value_string(schema->name));
        }
    }
}

void picker_open_for_state(Inspector *inspector, Ui *ui, Component *component) {
    const World *world = inspector->session->world;
    const ComponentType *type = component_type(world, component);
    Picker *picker =
        open_picker(inspector, ui, PICK_STATE, (Subject){component->actor, type->name});
    picker->current = value_string(component_state(world, component));
    type->hooks.list_states(type->context, component, picker->choices);
}

/* ---- Choosing ---- */

static Value chosen_value(const Picker *picker, const char *name) {
    if (picker->picking != PICK_KIND) return value_string(name);
    Value branch = value_table();
    value_put(branch, value_string("kind"), value_string(name));
    value_put(branch, value_string("children"), value_list());
    return branch;
}

static void stop_sound(const Inspector *inspector) {
    audio_stop(media_audio(inspector->session->media), (SoundFilter){PREVIEW_HANDLE}, 0);
}

/* On the bus that goes on while the game is paused. */
void picker_play_sound(Inspector *inspector, const char *name) {
    Content *content = inspector->session->content;
    Sound sound = {PREVIEW_HANDLE, names_intern(content->names, name), .volume = 1, .pitch = 1};
    sound.file = content_sound(content, sound.name, NO_SOURCE);
    sound.bus = content->game.buses.items[BUS_UI].name;
    stop_sound(inspector);
    if (sound.file) audio_play_once(media_audio(inspector->session->media), &sound);
}

static void choose(Inspector *inspector, const char *name) {
    const Picker *picker = &inspector->picker;
    Subject subject = picker->subject;
    if (picker->picking == PICK_STATE) {
        self_go_to_state(inspector, subject, name);
    } else if (picker->picking == PICK_COMPONENT) {
        subject.component = names_intern(inspector->session->names, name);
        set_unfolded(inspector, name, true);
        inspector_want(inspector, (Wanted){subject, value_boolean(true)});
    } else {
        PartChange change = {picker->action, buffer_text(&picker->path),
                             chosen_value(picker, name)};
        property_change(inspector, subject, &change);
        value_release(change.value);
    }
}

static bool matches(const Picker *picker, const char *name) {
    return !picker->search.text.size || text_find_any_case(name, picker->search.text.bytes);
}

/* The one that was typed in full, or else the first that is shown. A file need not exist yet. */
static const char *best_match(const Picker *picker) {
    const char *typed = buffer_text(&picker->search.text);
    const char *first = NULL;
    for (size_t i = 0; i < value_count(picker->choices); i++) {
        const char *name = value_text(value_item(picker->choices, i));
        if (strcasecmp(name, typed) == 0) return name;
        if (!first && matches(picker, name)) first = name;
    }
    return first || !picks_name(picker) ? first : typed;
}

/* ---- Showing ---- */

static bool is_current(const Picker *picker, const char *name) {
    const char *current = value_text(picker->current);
    return current && strcasecmp(current, name) == 0;
}

static void draw_picture(Inspector *inspector, Ui *ui, Box box, const char *name) {
    Content *content = inspector->session->content;
    if (inspector->picker.picking == PICK_PROTOTYPE) {
        const Blueprint *prototype = content_prototype(content, name);
        if (prototype) draw_prototype(content, ui, prototype, box);
        return;
    }
    const Image *image = content_image(content, names_intern(content->names, name), NO_SOURCE);
    if (image->frame_count) draw_fitted(ui, &image->frames[0], box);
    if (image->frame_count > 1)
        ui_label(ui, cut_top(&box, LINE_HEIGHT - GAP), (Ink){FACE_PLAIN, COLOR_DIM, 1}, "×%zu",
                 image->frame_count);
}

static bool show_picture(Inspector *inspector, Ui *ui, Box box, const char *name) {
    bool is_pressed = show_choice(ui, box, is_current(&inspector->picker, name));
    const char *slash = strrchr(name, '/');
    if (ui_hovers(ui, box)) buffer_append_text(&inspector->hint, name);
    ui_label(ui, inset(cut_bottom(&box, LINE_HEIGHT + 2), 2, 0), (Ink){FACE_PLAIN, COLOR_TEXT, 0.5},
             "%s", slash ? slash + 1 : name);
    if (ui->canvas) draw_picture(inspector, ui, inset(box, GAP, GAP), name);
    return is_pressed;
}

static bool show_name(Inspector *inspector, Ui *ui, Box box, const char *name) {
    enum { COMPONENT_NAME_WIDTH = 130 };
    const Picker *picker = &inspector->picker;
    if (picker->picking == PICK_SOUND) {
        Box play = cut_left(&box, 2 * ICON_WIDTH);
        ui_name(ui, play, "Hear %s", name);
        if (ui_button(ui, play, "▶", false)) picker_play_sound(inspector, name);
        cut_left(&box, 2);
    }
    bool is_pressed = show_choice(ui, box, is_current(picker, name));
    const Schema *schema = picker->picking == PICK_COMPONENT
                               ? schemas_find(inspector->session->content->schemas, name)
                               : NULL;
    Box inner = inset(box, 6, 0);
    if (schema && schema->doc) {
        if (ui_hovers(ui, box)) buffer_append_text(&inspector->hint, schema->doc);
        ui_label(ui, cut_right(&inner, inner.right - inner.left - COMPONENT_NAME_WIDTH),
                 (Ink){FACE_PLAIN, COLOR_DIM}, "%s", schema->doc);
    }
    ui_label(ui, inner, (Ink){FACE_PLAIN, COLOR_TEXT}, "%s", name);
    return is_pressed;
}

/* Gives the one that was pressed, if any. */
static const char *show_choices(Inspector *inspector, Ui *ui, Box room) {
    Picker *picker = &inspector->picker;
    bool has_pictures = picker->picking == PICK_IMAGE || picker->picking == PICK_PROTOTYPE;
    const char *pressed = NULL;
    size_t shown = 0;
    Box rows = ui_scroll_begin(ui, &picker->scroll, room);
    for (size_t i = 0; i < value_count(picker->choices); i++) {
        const char *name = value_text(value_item(picker->choices, i));
        if (!matches(picker, name)) continue;
        Box box = has_pictures ? next_in_grid(&rows, shown++, COLUMNS, CELL_HEIGHT)
                               : next_in_grid(&rows, shown++, 1, ROW_HEIGHT + 2);
        if (!picker->was_shown && is_current(picker, name) && box.bottom > room.bottom)
            picker->scroll.offset = box.top - room.top;
        if (!ui_shows(ui, box)) continue;
        ui_name(ui, box, "Choose %s", name);
        if ((has_pictures ? show_picture : show_name)(inspector, ui, box, name)) pressed = name;
    }
    if (!shown)
        ui_label(ui, inset(cut_top(&rows, ROW_HEIGHT), PADDING, 0), (Ink){FACE_PLAIN, COLOR_DIM},
                 "Nothing found");
    if (!picker->was_shown) rows.top -= picker->scroll.offset;
    picker->was_shown = true;
    ui_scroll_end(ui, &picker->scroll, rows);
    return pressed;
}

static void show_title(const Picker *picker, Ui *ui, Box box) {
    Ink ink = {FACE_BOLD, COLOR_TEXT};
    Subject subject = picker->subject;
    if (picker->picking == PICK_COMPONENT)
        ui_label(ui, box, ink, "Add a component");
    else if (picker->picking == PICK_STATE)
        ui_label(ui, box, ink, "Send %s to a state", subject.component);
    else
        ui_label(ui, box, ink, "%s.%s%s", subject.component, subject.property,
                 buffer_text(&picker->path));
}

void picker_show(Inspector *inspector, Ui *ui, Box room) {
    enum { BUTTON_WIDTH = 56 };
    Picker *picker = &inspector->picker;
    const WindowEvent *event = ui->event;
    if (event && event->type == WINDOW_PRESS && ui_hovers(ui, room)) ui->focus = &picker->search;
    const char *chosen = NULL;
    Box row = inset(cut_top(&room, ROW_HEIGHT + 2 * GAP), PADDING, GAP);
    bool is_over = ui_button(ui, cut_right(&row, BUTTON_WIDTH), "Cancel", false);
    cut_right(&row, GAP);
    if (picks_name(picker) && picker->action == PART_SET &&
        ui_button(ui, cut_right(&row, BUTTON_WIDTH), "None", false))
        chosen = "";
    show_title(picker, ui, row);

    row = inset(cut_top(&room, ROW_HEIGHT + 2 + 2 * GAP), PADDING, GAP);
    FieldResult result =
        field_show(ui, &picker->search, row, FACE_PLAIN, "Type to find. Enter takes the first.");
    if (event != ui->event) picker->scroll.offset = 0;
    if (result == FIELD_ENTERED) chosen = best_match(picker);
    const char *pressed = show_choices(inspector, ui, room);
    if (pressed) chosen = pressed;
    if (chosen) choose(inspector, chosen);
    if (!chosen && !is_over && result != FIELD_CANCELLED) return;
    stop_sound(inspector);
    picker_close(picker);
    ui->focus = NULL;
}
