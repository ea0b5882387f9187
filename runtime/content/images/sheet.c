#include "content/images/sheet.h"

#include "base/text.h"
#include "content/images/formats.h"
#include "content/images/image_size.h"

#include <string.h>

ImageFrame frame_crop(const ImageFrame *frame, int x, int y, int width, int height) {
    ImageFrame part = {frame->file, frame->x, frame->y, width, height, frame->color_key};
    part.rotated = frame->rotated;
    part.milliseconds = frame->milliseconds;
    Box kept = {frame->trim.left, frame->trim.top, frame->width - frame->trim.right,
                frame->height - frame->trim.bottom};
    Box both = {greater(kept.left, x), greater(kept.top, y), lesser(kept.right, (double)x + width),
                lesser(kept.bottom, (double)y + height)};
    if (both.left >= both.right || both.top >= both.bottom) {
        part.trim.left = width;
        return part;
    }
    part.x += (int)(frame->rotated ? kept.bottom - both.bottom : both.left - kept.left);
    part.y += (int)(frame->rotated ? both.left - kept.left : both.top - kept.top);
    part.trim.left = (uint16_t)(both.left - x);
    part.trim.top = (uint16_t)(both.top - y);
    part.trim.right = (uint16_t)(x + width - both.right);
    part.trim.bottom = (uint16_t)(y + height - both.bottom);
    return part;
}

/* ---- Tags ---- */

const char *sheet_add_tag(Sheet *sheet, TagDef def) {
    if (def.from > def.to || def.to >= sheet->frames.count) return "its frames are not in the file";
    uint64_t length = (uint64_t)def.to - def.from + 1;
    bool turns = def.direction >= TAG_PING_PONG && length > 1;
    /* A ping-pong shows the frame at which it turns only once. */
    uint64_t round = turns ? 2 * (length - 1) : length;
    uint64_t count = turns ? def.repeats * (length - 1) + 1 : def.repeats * length;
    if (!def.repeats) count = round;
    if (sheet->steps.count + count > SHEET_MAX_STEPS)
        return "a file's tags, with their repeats, show at most a million frames";
    array_push(&sheet->tags, (Tag){def.name, sheet->steps.count, count, .loops = !def.repeats});
    bool starts_at_end = def.direction == TAG_REVERSE || def.direction == TAG_PING_PONG_REVERSE;
    for (uint64_t step = 0, place = 0; step < count; step++) {
        uint64_t along = place < length ? place : round - place;
        place = place + 1 < round ? place + 1 : 0;
        array_push(&sheet->steps, starts_at_end ? def.to - along : def.from + along);
    }
    return NULL;
}

typedef struct {
    Name run, name;
    uint32_t frame;
} NamedFrame;

static int compare_named_frames(const void *a, const void *b) {
    const NamedFrame *left = a;
    const NamedFrame *right = b;
    int order = strcmp(left->run, right->run);
    if (!order) order = text_compare_naturally(left->name, right->name);
    return order ? order : (left->frame > right->frame) - (left->frame < right->frame);
}

/* "walk" of "walk_01", "walk/1" and "walk (1)". */
static Name run_of(Name name, Names *names) {
    size_t length = strlen(name);
    while (length && strchr("0123456789()", name[length - 1]))
        length--;
    while (length && strchr(" _-./", name[length - 1]))
        length--;
    return names_intern_bytes(names, name, length);
}

void sheet_tag_by_names(Sheet *sheet, Names *names) {
    ARRAY(NamedFrame) sorted = {0};
    for (size_t i = 0; i < sheet->frame_names.count; i++) {
        Name name = sheet->frame_names.items[i];
        array_push(&sorted, (NamedFrame){run_of(name, names), name, i});
    }
    array_sort(&sorted, compare_named_frames);
    array_each (each, &sorted) {
        if (!*each->run) continue;
        if (!sheet->tags.count || array_last(&sheet->tags).name != each->run)
            array_push(&sheet->tags, (Tag){each->run, sheet->steps.count, .loops = true});
        array_push(&sheet->steps, each->frame);
        array_last(&sheet->tags).step_count++;
    }
    array_free(&sorted);
}

/* ---- Slices ---- */

void sheet_add_slice(Sheet *sheet, Name name) {
    array_push(&sheet->slices, (Slice){name, sheet->keys.count});
}

const char *sheet_add_slice_key(Sheet *sheet, SliceKey key) {
    Slice *slice = &array_last(&sheet->slices);
    if (sheet->keys.count == SHEET_MAX_SLICE_KEYS) return "a file's slices have at most 65536 keys";
    if (slice->key_count && key.frame <= array_last(&sheet->keys).frame)
        return "its keys are out of order";
    if (llabs(key.x) > SLICE_MAX_COORDINATE || llabs(key.y) > SLICE_MAX_COORDINATE ||
        key.width < 0 || key.width > IMAGE_MAX_SIDE || key.height < 0 ||
        key.height > IMAGE_MAX_SIDE)
        return "it is far outside the picture";
    array_push(&sheet->keys, key);
    slice->key_count++;
    return NULL;
}

const SliceKey *slice_at(const Sheet *sheet, const Slice *slice, size_t frame) {
    size_t low = slice->first_key;
    for (size_t high = low + slice->key_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (sheet->keys.items[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    const SliceKey *key = low > slice->first_key ? &sheet->keys.items[low - 1] : NULL;
    return key && key->width && key->height ? key : NULL;
}

bool sheet_slices_move(const Sheet *sheet) {
    array_each (key, &sheet->keys)
        if (key->frame) return true;
    return false;
}

/* ---- Parts ---- */

/* A part's number is one more than its place among the named frames, the slices and the tags. */
static Name part_name(const Sheet *sheet, size_t index) {
    if (index < sheet->frame_names.count) return sheet->frame_names.items[index];
    index -= sheet->frame_names.count;
    if (index < sheet->slices.count) return sheet->slices.items[index].name;
    index -= sheet->slices.count;
    return index < sheet->tags.count ? sheet->tags.items[index].name : NULL;
}

static size_t part_number(const Sheet *sheet, const char *name, size_t length) {
    const MapSlot *slot = map_find(&sheet->parts, text_key(name, length));
    return slot ? slot->number : 0;
}

void sheet_index(Sheet *sheet) {
    Name name;
    for (size_t i = 0; (name = part_name(sheet, i)); i++) {
        MapSlot *slot = map_insert(&sheet->parts, text_key(name, strlen(name)));
        if (!slot->number) slot->number = i + 1;
    }
}

void sheet_list_parts(const Sheet *sheet, PartNames *found) {
    Name name;
    for (size_t i = 0; (name = part_name(sheet, i)); i++)
        if (*name && part_number(sheet, name, strlen(name)) == i + 1) array_push(found, name);
}

static void cut_slice(const Sheet *sheet, const Slice *slice, Sheet *part) {
    static const SliceKey NOWHERE = {.x = -1, .y = -1, .width = 1, .height = 1};
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const SliceKey *key = slice_at(sheet, slice, i);
        if (!key) key = &NOWHERE;
        ImageFrame frame =
            frame_crop(&sheet->frames.items[i], key->x, key->y, key->width, key->height);
        frame.pivot_x = key->pivot_x;
        frame.pivot_y = key->pivot_y;
        array_push(&part->frames, frame);
    }
}

static void cut_tag(const Sheet *sheet, const Tag *tag, Name name, Sheet *part) {
    array_push(&part->tags, (Tag){name, part->steps.count, tag->step_count, tag->loops});
    for (size_t i = 0; i < tag->step_count; i++) {
        array_push(&part->steps, part->frames.count);
        array_push(&part->frames, sheet->frames.items[sheet->steps.items[tag->first_step + i]]);
    }
}

static void cut_folder(const Sheet *sheet, const char *folder, Names *names, Sheet *part) {
    size_t length = strlen(folder);
    array_each (tag, &sheet->tags)
        if (text_starts_with(tag->name, folder) && tag->name[length] == '/')
            cut_tag(sheet, tag, names_intern(names, tag->name + length + 1), part);
}

static void cut_numbered(const Sheet *sheet, size_t index, Sheet *part) {
    size_t first_slice = sheet->frame_names.count;
    size_t first_tag = first_slice + sheet->slices.count;
    if (index < first_slice)
        array_push(&part->frames, sheet->frames.items[index]);
    else if (index < first_tag)
        cut_slice(sheet, &sheet->slices.items[index - first_slice], part);
    else
        cut_tag(sheet, &sheet->tags.items[index - first_tag], part_name(sheet, index), part);
}

bool sheet_cut(const Sheet *sheet, const char *name, Names *names, Sheet *part) {
    size_t number = part_number(sheet, name, strlen(name));
    if (!number) number = part_number(sheet, name, length_without_image_type(name));
    if (number)
        cut_numbered(sheet, number - 1, part);
    else
        cut_folder(sheet, name, names, part);
    char *end;
    unsigned long frame = strtoul(name, &end, 10);
    if (!part->frames.count && !*end && frame >= 1 && frame <= sheet->frames.count)
        array_push(&part->frames, sheet->frames.items[frame - 1]);
    return part->frames.count > 0;
}

void sheet_append(Sheet *copy, const Sheet *sheet) {
    array_each (frame, &sheet->frames)
        array_push(&copy->frames, *frame);
    array_each (tag, &sheet->tags)
        array_push(&copy->tags, *tag);
    array_each (step, &sheet->steps)
        array_push(&copy->steps, *step);
    array_each (slice, &sheet->slices)
        array_push(&copy->slices, *slice);
    array_each (key, &sheet->keys)
        array_push(&copy->keys, *key);
}

void sheet_free(Sheet *sheet) {
    array_free(&sheet->frames);
    array_free(&sheet->frame_names);
    array_free(&sheet->tags);
    array_free(&sheet->steps);
    array_free(&sheet->slices);
    array_free(&sheet->keys);
    map_free(&sheet->parts);
}
