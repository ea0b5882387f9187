#include "content/assets.h"

#include "base/suggesting.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "content/images/image_size.h"

#include <string.h>

enum { PLACEHOLDER_SIDE = 32 };

static const char FOLDER[] = "assets/";
static const char *const IMAGE_TYPES[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp", NULL};
static const char *const SOUND_TYPES[] = {".wav", ".ogg", ".mp3", ".flac", ".opus",
                                          ".mod", ".xm",  ".it",  ".s3m",  NULL};

/* What one name stands for. */
typedef struct {
    const File *picture, *sound;
    FileList frames; /* the pictures in the folder of this name */
} Entry;

struct Assets {
    Names *names;
    Diagnostics *diagnostics;
    Files *files;
    FileList all;
    ARRAY(Entry) entries;
    Map entry_by_name; /* 1 + its index */
    ARRAY(Image *) images;
    Map image_by_name;
    Map defined; /* the names of those that levels have defined */
    Map warned;  /* of the missing names since the files last changed */
    Name topic;
};

static bool has_type(const char *path, const char *const *types) {
    while (*types && !text_ends_with(path, *types))
        types++;
    return *types != NULL;
}

/* The "@24x16" of a sheet's name, or NULL. */
static const char *sheet_mark(const File *file, long *width, long *height) {
    const char *mark = strrchr(file->path, '@');
    if (!mark) return NULL;
    char *end;
    *width = strtol(mark + 1, &end, 10);
    if (*end != 'x' && *end != 'X') return NULL;
    *height = strtol(end + 1, &end, 10);
    return end == strrchr(file->path, '.') && *width > 0 && *height > 0 ? mark : NULL;
}

/* Its path under assets/, without the extension or a frame size. */
static Span short_name(const File *file) {
    long width, height;
    const char *start = file->path + strlen(FOLDER);
    const char *mark = sheet_mark(file, &width, &height);
    return (Span){start, (mark ? mark : strrchr(start, '.')) - start};
}

static Entry *entry_for(Assets *assets, const char *name, size_t length) {
    MapSlot *slot = map_insert(&assets->entry_by_name, text_key(name, length));
    if (!slot->number) {
        array_push(&assets->entries, (Entry){0});
        slot->number = assets->entries.count;
    }
    return &assets->entries.items[slot->number - 1];
}

/* Files come by layer, so the later one takes the name. */
static void index_file(Assets *assets, const File *file) {
    bool is_image = has_type(file->path, IMAGE_TYPES);
    if (!is_image && !has_type(file->path, SOUND_TYPES)) return;
    Span bare = short_name(file);
    const char *name = bare.start;
    const char *extension = strrchr(name, '.');
    Buffer with_extension = {0};
    buffer_printf(&with_extension, "%.*s%s", (int)bare.length, name, extension);
    Span spellings[] = {bare,
                        {name, extension - name},
                        {name, strlen(name)},
                        {with_extension.bytes, with_extension.size}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Entry *entry = entry_for(assets, spellings[i].start, spellings[i].length);
        *(is_image ? &entry->picture : &entry->sound) = file;
    }
    buffer_free(&with_extension);
    const char *slash = strrchr(name, '/');
    if (!is_image || !slash) return;
    Entry *folder = entry_for(assets, name, slash - name);
    array_push(&folder->frames, file);
}

static void clear_index(Assets *assets) {
    array_each (entry, &assets->entries)
        array_free(&entry->frames);
    array_free(&assets->entries);
    array_free(&assets->all);
    map_free(&assets->entry_by_name);
    map_free(&assets->warned);
}

static void build_index(Assets *assets) {
    clear_index(assets);
    files_list(assets->files, FOLDER, NULL, &assets->all);
    array_each (file, &assets->all)
        index_file(assets, *file);
}

static uint64_t key_of(const char *name) {
    char path[NAME_MAX_LENGTH];
    size_t length = 0;
    name += strspn(name, "/\\");
    if (name[0] == '.' && (name[1] == '/' || name[1] == '\\')) name += 2;
    for (; *name && length < sizeof path; name++)
        path[length++] = *name == '\\' ? '/' : *name;
    return text_key(path, length - (length && path[length - 1] == '/'));
}

/* A name may also be a whole path, as Tiled writes one. Never NULL. */
static const Entry *find_entry(const Assets *assets, const char *name) {
    static const Entry NONE = {0};
    const MapSlot *slot = map_find(&assets->entry_by_name, key_of(name));
    if (!slot && (text_starts_with(name, FOLDER) || text_starts_with(name, "assets\\")))
        slot = map_find(&assets->entry_by_name, key_of(name + strlen(FOLDER)));
    return slot ? &assets->entries.items[slot->number - 1] : &NONE;
}

/* Maps may point at files outside assets/. */
static const File *find_file(const Assets *assets, PropertyType type, const char *name) {
    const Entry *entry = find_entry(assets, name);
    const File *file = type == PROPERTY_IMAGE ? entry->picture : entry->sound;
    if (file || !has_type(name, type == PROPERTY_IMAGE ? IMAGE_TYPES : SOUND_TYPES)) return file;
    return files_find(assets->files, name);
}

static bool exists(const Assets *assets, PropertyType type, const char *name) {
    Name known = names_find(assets->names, name, strlen(name));
    if (known && map_find(&assets->defined, map_key(known))) return true;
    return find_file(assets, type, name) ||
           (type == PROPERTY_IMAGE && find_entry(assets, name)->frames.count);
}

static void offer(Suggestion *suggestion, const char *start, size_t length) {
    char name[SUGGESTION_MAX_LENGTH + 2];
    snprintf(name, sizeof name, "%.*s", (int)length, start);
    suggestion_offer(suggestion, name);
}

static void warn_missing(Assets *assets, Diagnostics *diagnostics, PropertyType type,
                         const char *name, Source source, Name topic) {
    Suggestion suggestion = {.wrong = name};
    array_each (file, &assets->all) {
        if (!may_suggest(diagnostics)) break;
        if (!has_type((*file)->path, type == PROPERTY_IMAGE ? IMAGE_TYPES : SOUND_TYPES)) continue;
        Span bare = short_name(*file);
        const char *slash = strrchr(bare.start, '/');
        offer(&suggestion, bare.start, bare.length);
        if (slash && type == PROPERTY_IMAGE) offer(&suggestion, bare.start, slash - bare.start);
    }
    Buffer message = {0};
    buffer_printf(&message, "there is no %s '%s' under assets/%s", property_type_name(type), name,
                  suggestion_text(&suggestion));
    diagnostics_add(diagnostics,
                    (Diagnostic){SEVERITY_WARNING, source, message.bytes, .topic = topic});
    buffer_free(&message);
}

/* Whether nobody has been warned of it yet. From now on, somebody has. */
static bool is_news(Assets *assets, PropertyType type, const char *name) {
    return map_insert(&assets->warned, key_of(name) + type)->number++ == 0;
}

void assets_check(Assets *assets, Diagnostics *diagnostics, PropertyType type, const char *name,
                  Source source) {
    if (exists(assets, type, name)) return;
    is_news(assets, type, name);
    warn_missing(assets, diagnostics, type, name, source, NULL);
}

static void warn_once(Assets *assets, PropertyType type, const char *name, Source source) {
    if (!exists(assets, type, name) && is_news(assets, type, name))
        warn_missing(assets, assets->diagnostics, type, name, source, assets->topic);
}

typedef ARRAY(ImageFrame) Frames;

bool assets_is_sound(const char *path) {
    return has_type(path, SOUND_TYPES);
}

bool assets_is_media(const char *path) {
    return has_type(path, IMAGE_TYPES) || has_type(path, SOUND_TYPES);
}

static bool add_frames(Assets *assets, const File *file, Frames *frames) {
    Source source = {file->label};
    Name outer = diagnostics_begin(assets->diagnostics, file->label);
    size_t before = frames->count;
    int width, height;
    bool is_image = image_size_of(assets->files, file, &width, &height);
    long frame_width, frame_height;
    if (!sheet_mark(file, &frame_width, &frame_height)) {
        frame_width = width;
        frame_height = height;
    }
    if (!is_image) {
        report_error(assets->diagnostics, source, "this is not a PNG, JPEG, GIF or BMP image");
    } else if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE) {
        report_error(assets->diagnostics, source, "the image is %dx%d; the limit is %d a side",
                     width, height, IMAGE_MAX_SIDE);
    } else if (frame_width > width || frame_height > height) {
        report_error(assets->diagnostics, source, "the sheet is %dx%d, smaller than one frame",
                     width, height);
    } else if ((width / frame_width) * (height / frame_height) > IMAGE_MAX_FRAMES) {
        report_error(assets->diagnostics, source, "a sheet has at most %d frames",
                     IMAGE_MAX_FRAMES);
    } else {
        if (width % frame_width || height % frame_height)
            report_warning(assets->diagnostics, source,
                           "the sheet is %dx%d, which is not a whole number of frames", width,
                           height);
        for (int y = 0; y + frame_height <= height; y += frame_height)
            for (int x = 0; x + frame_width <= width; x += frame_width)
                array_push(frames, (ImageFrame){file, x, y, frame_width, frame_height});
    }
    diagnostics_end(assets->diagnostics, outer);
    return frames->count > before;
}

static int compare_frame_files(const void *a, const void *b) {
    const File *left = *(const File *const *)a;
    const File *right = *(const File *const *)b;
    return text_compare_naturally(left->path, right->path);
}

static void find_pictures(Assets *assets, const char *name, FileList *pictures) {
    const FileList *folder = &find_entry(assets, name)->frames;
    const File *single = find_file(assets, PROPERTY_IMAGE, name);
    if (single &&
        (!folder->count || single->package->layer >= array_last(folder)->package->layer)) {
        array_push(pictures, single);
        return;
    }
    for (size_t i = 0; i < folder->count; i++)
        if (files_find(assets->files, folder->items[i]->path) == folder->items[i])
            array_push(pictures, folder->items[i]);
    array_sort(pictures, compare_frame_files);
}

/* Takes the frames. */
static void set_frames(Image *image, ImageFrame *frames, size_t count) {
    free(image->frames);
    image->frames = frames;
    image->frame_count = count;
    image->width = image->height = count ? 0 : PLACEHOLDER_SIDE;
    for (size_t i = 0; i < count; i++) {
        if (frames[i].width > image->width) image->width = frames[i].width;
        if (frames[i].height > image->height) image->height = frames[i].height;
    }
    image->version++;
}

/* An image with a picture that cannot be read stays as it was. */
static void load_image(Assets *assets, Image *image, const FileList *pictures) {
    Frames frames = {0};
    bool fine = true;
    for (size_t i = 0; i < pictures->count; i++)
        fine = add_frames(assets, pictures->items[i], &frames) && fine;
    if (fine || !image->frame_count)
        set_frames(image, frames.items, frames.count);
    else
        array_free(&frames);
}

static Image *image_named(Assets *assets, Name name) {
    Image *image = map_get(&assets->image_by_name, map_key(name));
    if (image) return image;
    image = memory_zeroed(1, sizeof *image);
    *image = (Image){.name = name, .index = assets->images.count};
    array_push(&assets->images, image);
    map_put(&assets->image_by_name, map_key(name), image);
    return image;
}

const Image *assets_image(Assets *assets, Name name, Source asked_by) {
    Image *image = image_named(assets, name);
    if (!image->version) {
        FileList pictures = {0};
        find_pictures(assets, name, &pictures);
        load_image(assets, image, &pictures);
        array_free(&pictures);
    }
    if (!image->frame_count) warn_once(assets, PROPERTY_IMAGE, name, asked_by);
    return image;
}

void assets_define_image(Assets *assets, Name name, const ImageFrame *frames, size_t count) {
    map_insert(&assets->defined, map_key(name));
    set_frames(image_named(assets, name),
               count ? memory_copy(frames, count * sizeof *frames) : NULL, count);
}

const File *assets_sound(Assets *assets, Name name, Source asked_by) {
    const File *file = find_file(assets, PROPERTY_SOUND, name);
    if (!file) warn_once(assets, PROPERTY_SOUND, name, asked_by);
    return file;
}

static void refresh_image(Assets *assets, Image *image, const Map *changed) {
    FileList pictures = {0};
    find_pictures(assets, image->name, &pictures);
    bool differs = false;
    array_each (file, &pictures)
        differs = differs || map_find(changed, map_key(*file));
    for (size_t i = 0; i < image->frame_count; i++)
        differs = differs || map_find(changed, map_key(image->frames[i].file));
    if (differs) load_image(assets, image, &pictures);
    array_free(&pictures);
}

void assets_refresh(Assets *assets, const FileList *changed) {
    Map media = {0};
    for (size_t i = 0; i < changed->count; i++) {
        const File *file = changed->items[i];
        if (!assets_is_media(file->path)) continue;
        map_insert(&media, map_key(file));
        if (file->deleted) diagnostics_retract(assets->diagnostics, file->label);
    }
    if (!media.count) return;
    diagnostics_retract(assets->diagnostics, assets->topic);
    build_index(assets);
    array_each (image, &assets->images)
        if (!map_find(&assets->defined, map_key((*image)->name)))
            refresh_image(assets, *image, &media);
    map_free(&media);
}

void assets_check_images(Assets *assets) {
    Frames frames = {0};
    array_each (file, &assets->all) {
        frames.count = 0;
        if (has_type((*file)->path, IMAGE_TYPES)) add_frames(assets, *file, &frames);
    }
    array_free(&frames);
}

Assets *assets_create(Names *names, Diagnostics *diagnostics, Files *files) {
    Assets *assets = memory_zeroed(1, sizeof *assets);
    *assets = (Assets){.names = names, .diagnostics = diagnostics, .files = files};
    assets->topic = names_intern(names, "missing assets");
    build_index(assets);
    return assets;
}

void assets_destroy(Assets *assets) {
    clear_index(assets);
    array_each (image, &assets->images) {
        free((*image)->frames);
        free(*image);
    }
    array_free(&assets->images);
    map_free(&assets->image_by_name);
    map_free(&assets->defined);
    free(assets);
}
