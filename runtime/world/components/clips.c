#include "world/components/clips.h"

#include "base/suggestion.h"
#include "base/text.h"
#include "content/assets.h"
#include "content/images/sheet.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { CLIP_MAX_FRAMES = 100000, USUAL_FPS = 10 };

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
    {"seconds", PROPERTY_NUMBER, "How long this frame shows. 0 leaves that to the clip.",
     .max = 3600},
};

const Property CLIP_FIELDS[CLIP_FIELD_COUNT] = {
    {"name", PROPERTY_STRING,
     "For `play`. A clip named DAMAGE plays once on `hurt`, unless it has `on`."},
    {"frames", PROPERTY_STRING, "Such as \"4-8\" or \"1 2 3 2\". Left out: its tag's, or all.",
     .check = are_frames},
    {"image", PROPERTY_IMAGE, "Shown in place of the Render's image."},
    {"fps", PROPERTY_NUMBER, "Frames a second. 0 takes the durations in its image's file, else 10.",
     .max = 1000},
    {"loop", PROPERTY_BOOLEAN,
     "If not, it ends with `clip_ended` and the last resting clip comes back.", "true"},
    {"hold", PROPERTY_BOOLEAN, "Plays once and rests on its last frame."},
    {"on", PROPERTY_LIST,
     "Events that play it. A looping clip waits for a running one-shot to end.",
     .item_type = PROPERTY_STRING},
    {"cues", PROPERTY_LIST, "What happens on its frames.", .item_type = PROPERTY_TABLE,
     .element = "Frame", .fields = CUE_FIELDS, .field_count = COUNT_OF(CUE_FIELDS)},
};

/* ---- Time ---- */

/* Within one round. */
static double beats_before(const Clip *clip, size_t step) {
    size_t timed = step < clip->ends.count ? step : clip->ends.count;
    return (timed ? clip->ends.items[timed - 1] : 0) + (double)(step - timed);
}

double clip_beats_before(const Clip *clip, size_t length, uint64_t step) {
    if (!clip->ends.count) return (double)step;
    uint64_t rounds = step / length;
    return (double)rounds * beats_before(clip, length) + beats_before(clip, step % length);
}

uint64_t clip_step_at(const Clip *clip, size_t length, double beats) {
    if (!clip->ends.count) return (uint64_t)lesser(beats, 0x1p62);
    double round = beats_before(clip, length);
    double rounds = floor(lesser(beats / round, 0x1p40));
    size_t low = 0;
    for (size_t high = length - 1; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (beats_before(clip, middle) <= beats - rounds * round)
            low = middle;
        else
            high = middle - 1;
    }
    return (uint64_t)rounds * length + low;
}

uint64_t image_step_at(const Image *image, double seconds) {
    double round = 0;
    for (size_t i = 0; i < image->frame_count; i++)
        round += image->frames[i].milliseconds;
    double left = fmod(seconds * 1000 + 1e-3, round);
    size_t step = 0;
    while (step + 1 < image->frame_count && left >= image->frames[step].milliseconds)
        left -= image->frames[step++].milliseconds;
    return step;
}

/* A step's own `seconds` come first, then the clip's fps if it is given, then the file's. */
static void time_steps(Clip *clip, bool has_own_fps) {
    ARRAY(double) seconds = {0};
    const Image *image = has_own_fps ? NULL : clip->image;
    size_t image_frames = image ? image->frame_count : 0;
    if (image_frames && image->frames[0].milliseconds) {
        for (size_t i = 0; i < (clip->frames.count ? clip->frames.count : image_frames); i++) {
            size_t frame = clip->frames.count ? clip->frames.items[i] % image_frames : i;
            array_push(&seconds, image->frames[frame].milliseconds / 1000.0);
        }
    }
    array_each (cue, &clip->cues) {
        if (cue->seconds == 0) continue;
        while (seconds.count <= cue->step)
            array_push(&seconds, 0);
        seconds.items[cue->step] = greater(cue->seconds, 0.001);
    }
    double end = 0;
    array_each (each, &seconds) {
        end += *each > 0 ? *each * clip->fps : 1;
        array_push(&clip->ends, end);
    }
    array_free(&seconds);
}

/* ---- Reading ---- */

typedef struct {
    ClipSet *set;
    Content *content;
    Map tag_by_name; /* by `name_key`; the first of each name */
    Map taken;       /* likewise, the names of the clips so far */
    bool slices_move;
} ClipReading;

static uint64_t name_key(Name name) {
    return text_key_alike((Span){name, strlen(name)});
}

static void take_tag(Clip *clip, const Tag *tag) {
    const uint32_t *steps = clip->image->sheet->steps.items + tag->first_step;
    for (size_t i = 0; i < tag->step_count; i++)
        array_push(&clip->frames, steps[i]);
    clip->loops = clip->loops && tag->loops;
}

/* Fills in what the clip leaves to its Animation and to its image's file. */
static void add_clip(ClipReading *reading, Clip clip) {
    ClipSet *set = reading->set;
    if (!clip.image) clip.image = set->from;
    bool is_of_file = set->from && clip.image == set->from;
    const Tag *tag = is_of_file ? map_get(&reading->tag_by_name, name_key(clip.name)) : NULL;
    if (tag && !clip.frames.count) take_tag(&clip, tag);
    array_each (frame, &clip.frames)
        if (*frame > clip.highest_frame) clip.highest_frame = *frame;
    if (names_alike(clip.name, "damage") && !clip.events.count) {
        array_push(&clip.events, names_intern(reading->content->names, "hurt"));
        clip.loops = false;
    }
    bool has_own_fps = clip.fps > 0;
    clip.fps = has_own_fps ? greater(clip.fps, 0.001) : is_of_file ? set->fps : USUAL_FPS;
    time_steps(&clip, has_own_fps);
    clip.moves_slices = is_of_file && reading->slices_move;
    map_insert(&reading->taken, name_key(clip.name));
    array_push(&set->clips, clip);
}

static Clip read_clip(Value record, Content *content) {
    Names *names = content->names;
    Clip clip = {.name = value_filled_name(value_field(record, "name"), names)};
    if (!clip.name) clip.name = names_intern(names, "default");
    clip.fps = value_as_number(value_field(record, "fps"));
    clip.holds = value_field(record, "hold").boolean;
    clip.loops = value_field(record, "loop").boolean && !clip.holds;
    read_frames(value_text(value_field(record, "frames")), &clip);
    Name image = value_filled_name(value_field(record, "image"), names);
    if (image) clip.image = content_image(content, image, NO_SOURCE);

    Value events = value_field(record, "on");
    for (size_t i = 0; i < value_count(events); i++)
        array_push(&clip.events, value_filled_name(value_item(events, i), names));

    Value cues = value_field(record, "cues");
    for (size_t i = 0; i < value_count(cues); i++) {
        Value cue = value_item(cues, i);
        size_t step = (size_t)value_as_number(value_field(cue, "index")) - 1;
        array_push(&clip.cues, (Cue){step, value_filled_name(value_field(cue, "area"), names),
                                     value_filled_name(value_field(cue, "event"), names),
                                     value_as_number(value_field(cue, "seconds"))});
    }
    return clip;
}

void clips_read(ClipSet *set, Content *content) {
    static const Sheet NO_SHEET = {0};
    bool has_file = set->from_name && *set->from_name;
    set->from = has_file ? content_image(content, set->from_name, NO_SOURCE) : NULL;
    set->revision = assets_revision(content->assets);
    const Sheet *sheet = has_file ? set->from->sheet : &NO_SHEET;
    ClipReading reading = {set, content, .slices_move = sheet_slices_move(sheet)};
    array_each (tag, &sheet->tags) {
        MapSlot *slot = map_insert(&reading.tag_by_name, name_key(tag->name));
        if (!slot->pointer) slot->pointer = tag;
    }
    for (size_t i = 0; i < value_count(set->records); i++)
        add_clip(&reading, read_clip(value_item(set->records, i), content));
    array_each (tag, &sheet->tags)
        if (*tag->name && !map_find(&reading.taken, name_key(tag->name)))
            add_clip(&reading, (Clip){.name = tag->name, .loops = true});
    if (!set->clips.count)
        add_clip(&reading, (Clip){.name = names_intern(content->names, "default"),
                                  .fps = has_file ? 0 : set->fps,
                                  .loops = true,
                                  .is_bare = !has_file});
    map_free(&reading.tag_by_name);
    map_free(&reading.taken);
}

void clips_follow_images(ClipSet *set, Content *content) {
    if (set->revision == assets_revision(content->assets)) return;
    clips_free(set);
    clips_read(set, content);
}

void clips_free(ClipSet *set) {
    array_each (clip, &set->clips) {
        array_free(&clip->frames);
        array_free(&clip->ends);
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
