/* An Animation's <Clip> elements and its file's tags, read into the form in which they are played.
 */
#pragma once
#include "content/content.h"
#include "world/component.h"

typedef struct {
    size_t step; /* from 0, within the clip */
    Name area, event;
    double seconds; /* zero: as the clip says */
} Cue;

typedef struct {
    Name name;
    const Image *image;     /* NULL: the Render's */
    ARRAY(uint32_t) frames; /* from 0; none: every frame of the image */
    uint32_t highest_frame;
    double fps;
    /* When each of the first steps ends, in beats of 1 / fps seconds. Any others last one beat. */
    ARRAY(double) ends;
    bool loops, holds, moves_slices;
    bool is_bare; /* of an Animation with no clips and no file: it plays whatever the Render has */
    ARRAY(Name) events;
    ARRAY(Cue) cues;
} Clip;

/* The Animation's shared block. */
typedef struct {
    Value records;
    double fps;
    Name start, from_name;
    const Image *from; /* may be NULL */
    ARRAY(Clip) clips; /* without records or tags, one that loops every frame */
    uint32_t revision; /* of the assets that they were read from */
} ClipSet;

enum { CLIP_FIELD_COUNT = 8 };
extern const Property CLIP_FIELDS[CLIP_FIELD_COUNT];

void clips_read(ClipSet *set, Content *content);
void clips_free(ClipSet *set);
void clips_follow_images(ClipSet *set, Content *content); /* reads them again if any has changed */
const Clip *clips_find(const ClipSet *set, const char *name); /* NULL if unknown */
const Clip *clips_first(const ClipSet *set); /* to play at the start; may be NULL */
void clips_explain_unknown(const ClipSet *set, const char *name, Buffer *why);

/* A clip of `length` steps, played round and round. */
double clip_beats_before(const Clip *clip, size_t length, uint64_t step);
uint64_t clip_step_at(const Clip *clip, size_t length, double beats);
uint64_t image_step_at(const Image *image, double seconds); /* of one whose frames have durations */

/* Warns of frames, areas and a first clip that are not there. */
void clips_check(World *world, const Component *animation, const ClipSet *set);
