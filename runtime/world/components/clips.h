/* An Animation's <Clip> elements, read into the form in which they are played. */
#pragma once
#include "content/content.h"
#include "world/component.h"

typedef struct {
    size_t step; /* from 0, within the clip */
    Name area, event;
} Cue;

typedef struct {
    Name name;
    const Image *image;     /* NULL: the Render's */
    ARRAY(uint32_t) frames; /* from 0; none: every frame of the image */
    uint32_t highest_frame;
    double fps;
    bool loops, holds;
    ARRAY(Name) events;
    ARRAY(Cue) cues;
} Clip;

/* The Animation's shared block. */
typedef struct {
    Value records;
    double fps;
    Name start;
    ARRAY(Clip) clips; /* without records, one that loops every frame */
} ClipSet;

enum { CLIP_FIELD_COUNT = 8 };
extern const Property CLIP_FIELDS[CLIP_FIELD_COUNT];

void clips_read(ClipSet *set, Content *content);
void clips_free(ClipSet *set);
const Clip *clips_find(const ClipSet *set, const char *name); /* NULL if unknown */
const Clip *clips_first(const ClipSet *set); /* to play at the start; may be NULL */
void clips_explain_unknown(const ClipSet *set, const char *name, Buffer *why);
/* Warns of frames, areas and a first clip that are not there. */
void clips_check(World *world, const Component *animation, const ClipSet *set);
