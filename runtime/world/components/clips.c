#include "world/components/clips.h"

#include "base/suggestion.h"

#include <ctype.h>
#include <string.h>

enum { CLIP_MAX_FRAMES = 100000 };

static bool read_frame_number(const char **text, long *number) {
    *text += strspn(*text, " \t\r\n");
    if (!isdigit((unsigned char)**text)) return false;
    char *end;
    *number = strtol(*text, &end, 10);
    *text = end + strspn(end, " \t\r\n");
    return *number >= 1 && *number <= CLIP_MAX_FRAMES;
}

/* Reads "4-8", "8-4" and "1, 2, 3, 2". */
static bool read_frames(const char *text, Clip *clip) {
    while (text && *(text += strspn(text, " \t\r\n,"))) {
        long first;
        if (!read_frame_number(&text, &first)) return false;
        long last = first;
        if (*text == '-') {
            text++;
            if (!read_frame_number(&text, &last)) return false;
        }
        if (clip->frames.count + labs(last - first) >= CLIP_MAX_FRAMES) return false;
        for (long frame = first; frame != last; frame += last > first ? 1 : -1)
            array_push(&clip->frames, frame - 1);
        array_push(&clip->frames, last - 1);
    }
    return true;
}

static bool are_frames(Value value, Buffer *why) {
    Clip scratch = {0};
    bool readable = read_frames(value_text(value), &scratch);
    array_free(&scratch.frames);
    if (!readable)
        buffer_printf(why, "must be frame numbers from 1 to %d, such as \"4-8\" or \"1 2 3 2\"",
                      CLIP_MAX_FRAMES);
    return readable;
}

static const Property CUE_FIELDS[] = {
    {"index", PROPERTY_INTEGER, "Which of the clip's frames, from 1.", "1", .min = 1,
     .max = CLIP_MAX_FRAMES},
    {"area", PROPERTY_STRING,
     "An area of the Trigger that is live only on the frames that name it."},
    {"event", PROPERTY_STRING, "Sent to the actor when this frame is reached."},
};

const Property CLIP_FIELDS[CLIP_FIELD_COUNT] = {
    {"name", PROPERTY_STRING,
     "For `play`. A clip named DAMAGE plays once on `hurt`, unless it has `on`."},
    {"frames", PROPERTY_STRING, "Such as \"4-8\" or \"1 2 3 2\". Left out: every frame.",
     .check = are_frames},
    {"image", PROPERTY_IMAGE, "Shown in place of the Render's image."},
    {"fps", PROPERTY_NUMBER, "Frames a second.", "10", .min = 0.001, .max = 1000},
    {"loop", PROPERTY_BOOLEAN,
     "If not, it ends with `clip_ended` and the last resting clip comes back.", "true"},
    {"hold", PROPERTY_BOOLEAN, "Plays once and rests on its last frame."},
    {"on", PROPERTY_LIST,
     "Events that play it. A looping clip waits for a running one-shot to end.",
     .item_type = PROPERTY_STRING},
    {"cues", PROPERTY_LIST, "What happens on its frames.", .item_type = PROPERTY_TABLE,
     .element = "Frame", .fields = CUE_FIELDS, .field_count = COUNT_OF(CUE_FIELDS)},
};

static Clip read_clip(Value record, Content *content) {
    Names *names = content->names;
    Clip clip = {.name = value_filled_name(value_field(record, "name"), names)};
    if (!clip.name) clip.name = names_intern(names, "default");
    clip.fps = value_as_number(value_field(record, "fps"));
    clip.holds = value_field(record, "hold").boolean;
    bool is_flinch = names_alike(clip.name, "damage") && !value_count(value_field(record, "on"));
    clip.loops = value_field(record, "loop").boolean && !clip.holds && !is_flinch;
    read_frames(value_text(value_field(record, "frames")), &clip);
    array_each (frame, &clip.frames)
        if (*frame > clip.highest_frame) clip.highest_frame = *frame;
    Name image = value_filled_name(value_field(record, "image"), names);
    if (image) clip.image = content_image(content, image, NO_SOURCE);

    Value events = value_field(record, "on");
    for (size_t i = 0; i < value_count(events); i++)
        array_push(&clip.events, value_filled_name(value_item(events, i), names));
    if (is_flinch) array_push(&clip.events, names_intern(names, "hurt"));

    Value cues = value_field(record, "cues");
    for (size_t i = 0; i < value_count(cues); i++) {
        Value cue = value_item(cues, i);
        size_t step = (size_t)value_as_number(value_field(cue, "index")) - 1;
        array_push(&clip.cues, (Cue){step, value_filled_name(value_field(cue, "area"), names),
                                     value_filled_name(value_field(cue, "event"), names)});
    }
    return clip;
}

void clips_read(ClipSet *set, Content *content) {
    for (size_t i = 0; i < value_count(set->records); i++)
        array_push(&set->clips, read_clip(value_item(set->records, i), content));
    if (!set->clips.count)
        array_push(&set->clips, (Clip){.name = names_intern(content->names, "default"),
                                       .fps = set->fps,
                                       .loops = true});
}

void clips_free(ClipSet *set) {
    array_each (clip, &set->clips) {
        array_free(&clip->frames);
        array_free(&clip->events);
        array_free(&clip->cues);
    }
    array_free(&set->clips);
}

const Clip *clips_find(const ClipSet *set, const char *name) {
    if (!name) return NULL;
    array_each (clip, &set->clips)
        if (clip->name == name) return clip;
    array_each (clip, &set->clips)
        if (names_alike(clip->name, name)) return clip;
    return NULL;
}

const Clip *clips_first(const ClipSet *set) {
    const Clip *first = clips_find(set, set->start);
    if (!first) first = clips_find(set, "idle");
    if (first) return first;
    array_each (clip, &set->clips)
        if (!clip->events.count && (clip->loops || set->clips.count == 1)) return clip;
    return NULL;
}

void clips_explain_unknown(const ClipSet *set, const char *name, Buffer *why) {
    Suggestion suggestion = {.wrong = name};
    array_each (clip, &set->clips)
        suggestion_offer(&suggestion, clip->name);
    buffer_printf(why, "Animation has no clip '%s'%s", name, suggestion_text(&suggestion));
}
