#include "content/images/atlas.h"

#include "base/text.h"
#include "content/images/formats.h"
#include "content/images/image_size.h"

#include <math.h>
#include <string.h>

enum { MAX_PIVOT = 100 }; /* in frames' sizes */

typedef struct {
    int x, y, width, height;
} Rectangle;

typedef struct {
    JsonFile *json;
    Names *names;
    Sheet *sheet;
    const File *picture;
    int width, height;
} Atlas;

bool json_is_atlas(const json_t *root) {
    const json_t *meta = json_object_get(root, "meta");
    if (json_object_get(root, "frames") && json_object_get(meta, "image")) return true;
    const char *program = json_string_value(json_object_get(meta, "app"));
    return program && (strstr(program, "aseprite") || strstr(program, "texturepacker"));
}

static int read_within(Atlas *atlas, const json_t *object, const char *key, int lowest,
                       int highest) {
    json_file_require(atlas->json, object, key);
    return (int)json_file_integer(atlas->json, object, key, 0, lowest, highest);
}

/* Of a member that must be there. */
static Rectangle read_rectangle(Atlas *atlas, const json_t *owner, const char *key, int lowest) {
    Rectangle rectangle = {0};
    json_file_require(atlas->json, owner, key);
    const json_t *object = json_file_object(atlas->json, owner, key);
    if (!object) return rectangle;
    rectangle.x = read_within(atlas, object, "x", lowest, IMAGE_MAX_SIDE);
    rectangle.y = read_within(atlas, object, "y", lowest, IMAGE_MAX_SIDE);
    rectangle.width = read_within(atlas, object, "w", 0, IMAGE_MAX_SIDE);
    rectangle.height = read_within(atlas, object, "h", 0, IMAGE_MAX_SIDE);
    return rectangle;
}

static Name admit_name(Atlas *atlas, const json_t *object, const char *text, size_t length) {
    Name name = names_admit(atlas->names, text, length);
    if (!name)
        json_file_error(atlas->json, object, NULL, "a name has at most %d bytes", NAME_MAX_LENGTH);
    return name ? name : "";
}

static Name read_name(Atlas *atlas, const json_t *object) {
    json_file_require(atlas->json, object, "name");
    const char *text = json_file_text(atlas->json, object, "name", "");
    return admit_name(atlas, object, text, strlen(text));
}

/* Some exporters write the whole path that the picture had on the artist's machine. */
static bool find_picture(Atlas *atlas, Files *files, const json_t *meta) {
    JsonFile *json = atlas->json;
    json_file_require(json, meta, "image");
    const char *path = json_file_text(json, meta, "image", NULL);
    if (!path) return false;
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1]))
        name--;
    atlas->picture = files_find_beside(files, json->file, path);
    if (!atlas->picture) atlas->picture = files_find_beside(files, json->file, name);
    const char *foreign = foreign_format_of_path(name);
    if (!atlas->picture)
        json_file_error(json, meta, "image", "there is no picture '%s' beside this atlas", path);
    else if (foreign)
        json_file_error(json, meta, "image", "'%s' is %s, " NOT_READ_ADVICE, name, foreign);
    else if (!image_size_of(files, atlas->picture, &atlas->width, &atlas->height))
        json_file_error(json, meta, "image", "'%s' is not an image that can be read", name);
    return !json->failed;
}

/* ---- Frames ---- */

/* `kept` is where the stored pixels lie in the whole frame. */
static void read_whole_size(Atlas *atlas, const json_t *object, Rectangle kept, ImageFrame *frame) {
    const json_t *size = json_file_object(atlas->json, object, "sourceSize");
    int64_t width = json_file_integer(atlas->json, size, "w", 0, 0, IMAGE_MAX_SIDE);
    int64_t height = json_file_integer(atlas->json, size, "h", 0, 0, IMAGE_MAX_SIDE);
    frame->width = (int)greater(greater((double)width, 1), kept.x + kept.width);
    frame->height = (int)greater(greater((double)height, 1), kept.y + kept.height);
    frame->trim.left = kept.x;
    frame->trim.top = kept.y;
    frame->trim.right = frame->width - kept.x - kept.width;
    frame->trim.bottom = frame->height - kept.y - kept.height;
}

static void read_pivot(Atlas *atlas, const json_t *object, ImageFrame *frame) {
    const char *key = json_object_get(object, "pivot") ? "pivot" : "anchor";
    const json_t *pivot = json_file_object(atlas->json, object, key);
    double x = json_file_number(atlas->json, pivot, "x", 0.5);
    double y = json_file_number(atlas->json, pivot, "y", 0.5);
    if (fabs(x) > MAX_PIVOT || fabs(y) > MAX_PIVOT) {
        json_file_error(atlas->json, object, key, "the %s is far outside its frame", key);
        return;
    }
    frame->pivot_x = (float)((x - 0.5) * frame->width);
    frame->pivot_y = (float)((y - 0.5) * frame->height);
}

static void read_frame(Atlas *atlas, const char *name, const json_t *object) {
    JsonFile *json = atlas->json;
    /* Its size is the upright one, even when it is rotated. */
    Rectangle stored = read_rectangle(atlas, object, "frame", 0);
    ImageFrame frame = {atlas->picture, stored.x, stored.y};
    frame.rotated = json_file_boolean(json, object, "rotated", false);
    frame.milliseconds = json_file_integer(json, object, "duration", 0, 0, UINT16_MAX);
    if (stored.x + (frame.rotated ? stored.height : stored.width) > atlas->width ||
        stored.y + (frame.rotated ? stored.width : stored.height) > atlas->height)
        json_file_error(json, object, "frame", "frame '%s' lies outside %s, which is %dx%d", name,
                        atlas->picture->label, atlas->width, atlas->height);

    Rectangle kept = {0, 0, stored.width, stored.height};
    if (json_object_get(object, "spriteSourceSize")) {
        Rectangle given = read_rectangle(atlas, object, "spriteSourceSize", 0);
        /* Aseprite's inner padding is in the stored rectangle alone. */
        int padding = (int)greater(lesser(kept.width - given.width, kept.height - given.height), 0);
        frame.x += padding / 2;
        frame.y += padding / 2;
        kept = (Rectangle){given.x, given.y, kept.width - padding, kept.height - padding};
    }
    read_whole_size(atlas, object, kept, &frame);
    read_pivot(atlas, object, &frame);
    array_push(&atlas->sheet->frames, frame);
    array_push(&atlas->sheet->frame_names,
               admit_name(atlas, object, name, length_without_image_type(name)));
}

static void read_frames(Atlas *atlas) {
    JsonFile *json = atlas->json;
    json_t *frames = json_object_get(json->root, "frames");
    size_t count = json_array_size(frames) + json_object_size(frames);
    if (!count || count > IMAGE_MAX_FRAMES) {
        json_file_error(json, json->root, "frames", "\"frames\" must hold from 1 to %d frames",
                        IMAGE_MAX_FRAMES);
        return;
    }
    const char *name;
    json_t *frame;
    json_object_foreach(frames, name, frame) {
        if (!json->failed && json_file_require(json, frames, name) &&
            json_file_object(json, frames, name))
            read_frame(atlas, name, frame);
    }
    const json_t *list =
        json_is_array(frames) ? json_file_objects(json, json->root, "frames") : NULL;
    for (size_t i = 0; i < json_array_size(list) && !json->failed; i++) {
        frame = json_array_get(list, i);
        read_frame(atlas, json_file_text(json, frame, "filename", ""), frame);
    }
}

/* ---- Tags and slices ---- */

static void read_tag(Atlas *atlas, const json_t *object) {
    static const char *const DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    JsonFile *json = atlas->json;
    TagDef tag = {read_name(atlas, object)};
    tag.from = read_within(atlas, object, "from", 0, IMAGE_MAX_FRAMES);
    tag.to = read_within(atlas, object, "to", 0, IMAGE_MAX_FRAMES);
    const char *direction = json_file_text(json, object, "direction", DIRECTIONS[0]);
    while (tag.direction < COUNT_OF(DIRECTIONS) &&
           !names_alike(direction, DIRECTIONS[tag.direction]))
        tag.direction++;
    if (tag.direction == COUNT_OF(DIRECTIONS))
        json_file_error(json, object, "direction", "there is no direction '%s'", direction);
    /* Aseprite writes this number as text. */
    const char *repeats = json_string_value(json_object_get(object, "repeat"));
    tag.repeats = repeats ? (uint32_t)clamp((double)strtol(repeats, NULL, 10), 0, UINT16_MAX)
                          : json_file_integer(json, object, "repeat", 0, 0, UINT16_MAX);
    const char *fault = json->failed ? NULL : sheet_add_tag(atlas->sheet, tag);
    if (fault) json_file_error(json, object, NULL, "tag '%s': %s", tag.name, fault);
}

static void read_slice(Atlas *atlas, const json_t *object) {
    JsonFile *json = atlas->json;
    Name name = read_name(atlas, object);
    const json_t *keys = json_file_objects(json, object, "keys");
    if (json_array_size(keys)) sheet_add_slice(atlas->sheet, name);
    for (size_t i = 0; i < json_array_size(keys) && !json->failed; i++) {
        const json_t *item = json_array_get(keys, i);
        Rectangle bounds = read_rectangle(atlas, item, "bounds", -IMAGE_MAX_SIDE);
        SliceKey key = {read_within(atlas, item, "frame", 0, IMAGE_MAX_FRAMES), bounds.x, bounds.y,
                        bounds.width, bounds.height};
        const json_t *pivot = json_file_object(json, item, "pivot");
        if (pivot) {
            int x = read_within(atlas, pivot, "x", -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
            int y = read_within(atlas, pivot, "y", -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
            key.pivot_x = (float)(x - key.width / 2.0);
            key.pivot_y = (float)(y - key.height / 2.0);
        }
        const char *fault = json->failed ? NULL : sheet_add_slice_key(atlas->sheet, key);
        if (fault) json_file_error(json, item, NULL, "slice '%s': %s", name, fault);
    }
}

static void read_each(Atlas *atlas, const json_t *meta, const char *key,
                      void (*read)(Atlas *, const json_t *)) {
    const json_t *list = json_file_objects(atlas->json, meta, key);
    for (size_t i = 0; i < json_array_size(list) && !atlas->json->failed; i++)
        read(atlas, json_array_get(list, i));
}

bool atlas_read(JsonFile *json, Files *files, Names *names, Sheet *sheet) {
    Atlas atlas = {json, names, sheet};
    const json_t *meta = json_object_get(json->root, "meta");
    if (json_object_get(json->root, "textures")) {
        json_file_error(json, json->root, "textures",
                        "this is Phaser's kind of atlas, which Troupe does not read; export it as "
                        "JSON (Hash) or JSON (Array)");
        return false;
    }
    if (!find_picture(&atlas, files, meta)) return false;
    read_frames(&atlas);
    read_each(&atlas, meta, "frameTags", read_tag);
    read_each(&atlas, meta, "slices", read_slice);
    if (!json->failed && !sheet->tags.count) sheet_tag_by_names(sheet, names);
    return !json->failed;
}
