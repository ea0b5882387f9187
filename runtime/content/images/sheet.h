/* What one artist's file holds, whatever its format: frames, tags and slices. All zero is empty. */
#pragma once
#include "content/images.h"

enum { SHEET_MAX_STEPS = 1000000, SHEET_MAX_SLICE_KEYS = 65536, SLICE_MAX_COORDINATE = 65536 };

typedef struct {
    Name name;
    size_t first_step, step_count; /* in the sheet's `steps` */
    bool loops;
} Tag;

/* Where a slice is from this frame on. Without a width or a height, it is nowhere. */
typedef struct {
    uint32_t frame;
    int x, y, width, height;
    float pivot_x, pivot_y; /* from its middle */
} SliceKey;

typedef struct {
    Name name;
    size_t first_key, key_count; /* in the sheet's `keys`, by frame */
} Slice;

typedef struct Sheet {
    ARRAY(ImageFrame) frames;
    ARRAY(Name) frame_names; /* one for each frame, without an extension, or none */
    ARRAY(Tag) tags;
    ARRAY(uint32_t) steps; /* the frames of each tag, in the order in which they play */
    ARRAY(Slice) slices;
    ARRAY(SliceKey) keys;
    Map parts; /* filled by `sheet_index` */
} Sheet;

/* In the order of Aseprite's numbers. */
typedef enum { TAG_FORWARD, TAG_REVERSE, TAG_PING_PONG, TAG_PING_PONG_REVERSE } TagDirection;

typedef struct {
    Name name;
    uint32_t from, to;
    TagDirection direction;
    uint32_t repeats; /* zero: for ever. Each way of a ping-pong counts as one. */
} TagDef;

/* These give what is wrong, or NULL. A key belongs to the last slice, and follows its others. */
const char *sheet_add_tag(Sheet *sheet, TagDef def);
const char *sheet_add_slice_key(Sheet *sheet, SliceKey key);
void sheet_add_slice(Sheet *sheet, Name name);
/* Makes a tag of each run of frames whose names differ only in a last number. */
void sheet_tag_by_names(Sheet *sheet, Names *names);
void sheet_index(Sheet *sheet); /* once it is whole, for `sheet_cut` */

/* NULL where the slice is nowhere. */
const SliceKey *slice_at(const Sheet *sheet, const Slice *slice, size_t frame);
bool sheet_slices_move(const Sheet *sheet);

/* Fills an empty sheet with what follows a '#': a frame by its name, a slice, a tag, a folder of
 * tags, or a frame by its number. False if there is no such part. */
bool sheet_cut(const Sheet *sheet, const char *name, Names *names, Sheet *part);
typedef ARRAY(Name) PartNames;
void sheet_list_parts(const Sheet *sheet, PartNames *found); /* appends each name once */

/* Copies frames, tags and slices. Only the first sheet that is appended may have the last two. */
void sheet_append(Sheet *copy, const Sheet *sheet);
void sheet_free(Sheet *sheet); /* leaves it empty */
