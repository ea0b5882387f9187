#include "content/assets.h"

#include "base/hash.h"
#include "base/suggesting.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "content/images/formats.h"
#include "content/images/grid_sheet.h"
#include "content/images/sheet_files.h"

#include <math.h>
#include <string.h>

enum { PLACEHOLDER_SIDE = 32 };

static const char FOLDER[] = "assets/";
static const char *const SOUND_TYPES[] = {".wav", ".ogg", ".mp3", ".flac", ".opus",
                                          ".mod", ".xm",  ".it",  ".s3m",  NULL};

/* What one name stands for. */
typedef struct {
    const File *picture, *aseprite, *json, *sound;
    const File *foreign; /* in a format that we do not read */
    FileList frames;     /* the pictures in the folder of this name */
} Entry;

typedef struct {
    Image image;
    Sheet sheet;
    uint64_t origin; /* of the files that it was made from, as they were then */
} LoadedImage;

/* Where an image comes from. */
typedef struct {
    FileList files;
    const char *part; /* what follows a '#', or NULL */
} Origin;

struct Assets {
    Names *names;
    Diagnostics *diagnostics;
    Files *files;
    FileList all;
    ARRAY(Entry) entries;
    Map entry_by_name; /* 1 + its index */
    SheetFiles sheets;
    ARRAY(LoadedImage *) images;
    Map image_by_name;
    Map defined; /* the names of those that levels have defined */
    Map warned;  /* of the missing names since the files last changed */
    Name topic;
    uint32_t revision;
};

bool assets_is_sound(const char *path) {
    const char *const *type = SOUND_TYPES;
    while (*type && !text_ends_with(path, *type))
        type++;
    return *type != NULL;
}

bool assets_is_media(const char *path) {
    return path_is_image(path) || assets_is_sound(path);
}

static bool is_json(const File *file) {
    return text_starts_with(file->path, FOLDER) && text_ends_with(file->path, ".json");
}

/* Its path under assets/, without the extension or a frame size. hero.png.json has two. */
static Span short_name(const File *file) {
    const char *start = file->path + strlen(FOLDER);
    const char *mark = grid_mark(start);
    char name[NAME_MAX_LENGTH];
    size_t length = (mark ? mark : strrchr(start, '.')) - start;
    if (!is_json(file) || length >= sizeof name) return (Span){start, length};
    snprintf(name, sizeof name, "%.*s", (int)length, start);
    return (Span){start, length_without_image_type(name)};
}

/* Where an entry keeps a file of this kind, or NULL. */
static const File **place_for(Entry *entry, const File *file) {
    if (path_is_picture(file->path)) return &entry->picture;
    if (path_is_aseprite(file->path)) return &entry->aseprite;
    if (assets_is_sound(file->path)) return &entry->sound;
    if (is_json(file)) return &entry->json;
    return foreign_format_of_path(file->path) ? &entry->foreign : NULL;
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
    if (!place_for(&(Entry){0}, file)) return;
    Span bare = short_name(file);
    const char *name = bare.start;
    const char *extension = strrchr(name, '.');
    Buffer with_extension = {0};
    buffer_printf(&with_extension, "%.*s%s", (int)bare.length, name, extension);
    Span spellings[] = {bare,
                        {name, is_json(file) ? bare.length : (size_t)(extension - name)},
                        {name, strlen(name)},
                        {with_extension.bytes, with_extension.size}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Entry *entry = entry_for(assets, spellings[i].start, spellings[i].length);
        *place_for(entry, file) = file;
    }
    buffer_free(&with_extension);
    const char *slash = strrchr(name, '/');
    if (!path_is_picture(file->path) || !slash) return;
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
static const File *find_sound(const Assets *assets, const char *name) {
    const File *file = find_entry(assets, name)->sound;
    return file || !assets_is_sound(name) ? file : files_find(assets->files, name);
}

static bool is_in_later_layer(const File *file, const File *other) {
    return !other || (file && file->package->layer > other->package->layer);
}

/* Within a layer an export wins over its source: an atlas, then a picture, then Aseprite's file. An
 * atlas also wins over its own picture, so that a mod can repaint that. */
static const File *find_image_file(Assets *assets, const char *name, bool reports) {
    const Entry *entry = find_entry(assets, name);
    const File *file =
        is_in_later_layer(entry->aseprite, entry->picture) ? entry->aseprite : entry->picture;
    const SheetFile *atlas =
        entry->json ? sheet_files_get(&assets->sheets, entry->json, reports) : NULL;
    if (atlas && !atlas->is_data) {
        bool is_its_picture = atlas->sheet.frames.count && atlas->sheet.frames.items->file == file;
        if (is_its_picture || !is_in_later_layer(file, entry->json)) return entry->json;
    }
    return file || !path_is_image(name) ? file : files_find(assets->files, name);
}

static int compare_frame_files(const void *a, const void *b) {
    const File *left = *(const File *const *)a;
    const File *right = *(const File *const *)b;
    return text_compare_naturally(left->path, right->path);
}

/* The name before its last '#'. */
static Name whole_of(Assets *assets, const char *name) {
    const char *mark = strrchr(name, '#');
    return names_intern_bytes(assets->names, name, mark ? (size_t)(mark - name) : strlen(name));
}

/* The caller frees the files. */
static Origin find_origin(Assets *assets, const char *name, bool reports) {
    Origin origin = {0};
    const FileList *folder = &find_entry(assets, name)->frames;
    const File *single = find_image_file(assets, name, reports);
    if (!single && !folder->count && strchr(name, '#')) {
        origin.part = strrchr(name, '#') + 1;
        single = find_image_file(assets, whole_of(assets, name), reports);
    }
    if (single && (!folder->count || !is_in_later_layer(array_last(folder), single))) {
        array_push(&origin.files, single);
        return origin;
    }
    for (size_t i = 0; i < folder->count; i++)
        if (files_find(assets->files, folder->items[i]->path) == folder->items[i])
            array_push(&origin.files, folder->items[i]);
    array_sort(&origin.files, compare_frame_files);
    return origin;
}

static void offer(Suggestion *suggestion, const char *start, size_t length) {
    char name[SUGGESTION_MAX_LENGTH + 2];
    snprintf(name, sizeof name, "%.*s", (int)length, start);
    suggestion_offer(suggestion, name);
}

static void explain_missing_file(Assets *assets, PropertyType type, const char *name, bool suggests,
                                 Buffer *why) {
    const File *foreign = type == PROPERTY_IMAGE ? find_entry(assets, name)->foreign : NULL;
    if (foreign) {
        buffer_printf(why, "%s is %s, " NOT_READ_ADVICE, foreign->label,
                      foreign_format_of_path(foreign->path));
        return;
    }
    Suggestion suggestion = {.wrong = name};
    for (size_t i = 0; suggests && i < assets->all.count; i++) {
        const File *file = assets->all.items[i];
        if (!(type == PROPERTY_IMAGE ? path_is_image : assets_is_sound)(file->path)) continue;
        Span bare = short_name(file);
        const char *slash = strrchr(bare.start, '/');
        offer(&suggestion, bare.start, bare.length);
        if (slash && type == PROPERTY_IMAGE) offer(&suggestion, bare.start, slash - bare.start);
    }
    buffer_printf(why, "there is no %s '%s' under assets/%s", property_type_name(type), name,
                  suggestion_text(&suggestion));
}

/* A file that cannot be read has an error of its own, so it is taken to have every part. */
static bool has_part(Assets *assets, const File *file, const char *name) {
    const SheetFile *read = sheet_files_get(&assets->sheets, file, false);
    Sheet part = {0};
    bool found = read->is_broken || sheet_cut(&read->sheet, name, assets->names, &part);
    sheet_free(&part);
    return found;
}

static void explain_missing_part(Assets *assets, const File *file, const char *name, bool suggests,
                                 Buffer *why) {
    Suggestion suggestion = {.wrong = name};
    PartNames parts = {0};
    if (suggests) sheet_list_parts(&sheet_files_get(&assets->sheets, file, false)->sheet, &parts);
    array_each (part, &parts)
        suggestion_offer(&suggestion, *part);
    buffer_printf(why, "%s has no frame, slice or tag '%s'%s", file->label, name,
                  suggestion_text(&suggestion));
    array_free(&parts);
}

static bool exists(Assets *assets, PropertyType type, const char *name) {
    Name known = names_find(assets->names, name, strlen(name));
    if (known && map_find(&assets->defined, map_key(known))) return true;
    if (type != PROPERTY_IMAGE) return find_sound(assets, name);
    if (find_entry(assets, name)->frames.count) return true;
    Origin origin = find_origin(assets, name, false);
    bool found =
        origin.files.count && (!origin.part || has_part(assets, *origin.files.items, origin.part));
    array_free(&origin.files);
    return found;
}

static void warn_missing(Assets *assets, Diagnostics *diagnostics, PropertyType type,
                         const char *name, Source source, Name topic) {
    Origin origin = type == PROPERTY_IMAGE ? find_origin(assets, name, false) : (Origin){0};
    bool suggests = may_suggest(diagnostics);
    Buffer message = {0};
    if (origin.part && origin.files.count)
        explain_missing_part(assets, *origin.files.items, origin.part, suggests, &message);
    else
        explain_missing_file(assets, type, origin.part ? whole_of(assets, name) : name, suggests,
                             &message);
    diagnostics_add(diagnostics,
                    (Diagnostic){SEVERITY_WARNING, source, message.bytes, .topic = topic});
    buffer_free(&message);
    array_free(&origin.files);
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
    if (is_news(assets, type, name) && !exists(assets, type, name))
        warn_missing(assets, assets->diagnostics, type, name, source, assets->topic);
}

/* Takes the sheet. */
static void set_sheet(LoadedImage *loaded, Sheet sheet) {
    sheet_free(&loaded->sheet);
    loaded->sheet = sheet;
    Image *image = &loaded->image;
    image->frames = sheet.frames.items;
    image->frame_count = sheet.frames.count;
    image->width = image->height = sheet.frames.count ? 0 : PLACEHOLDER_SIDE;
    image->pivot_reach = (Point){0, 0};
    array_each (frame, &sheet.frames) {
        if (frame->width > image->width) image->width = frame->width;
        if (frame->height > image->height) image->height = frame->height;
        image->pivot_reach.x = greater(image->pivot_reach.x, fabsf(frame->pivot_x));
        image->pivot_reach.y = greater(image->pivot_reach.y, fabsf(frame->pivot_y));
    }
    image->version++;
}

static Sheet sheet_from(Assets *assets, const Origin *origin) {
    Sheet sheet = {0};
    array_each (file, &origin->files) {
        const Sheet *whole = &sheet_files_get(&assets->sheets, *file, true)->sheet;
        if (origin->part)
            sheet_cut(whole, origin->part, assets->names, &sheet);
        else
            sheet_append(&sheet, whole);
    }
    return sheet;
}

/* An image with a file that cannot be read stays as it was. */
static void bring_up_to_date(Assets *assets, LoadedImage *loaded) {
    Origin origin = find_origin(assets, loaded->image.name, true);
    uint64_t hash = 1;
    bool is_broken = false;
    array_each (file, &origin.files) {
        const SheetFile *read = sheet_files_get(&assets->sheets, *file, true);
        hash = hash_integer(hash_integer(hash + map_key(*file)) + read->version);
        is_broken = is_broken || read->is_broken;
    }
    if (hash != loaded->origin && (!is_broken || !loaded->image.frame_count)) {
        loaded->origin = hash;
        set_sheet(loaded, sheet_from(assets, &origin));
    }
    array_free(&origin.files);
}

static LoadedImage *image_named(Assets *assets, Name name) {
    LoadedImage *loaded = map_get(&assets->image_by_name, map_key(name));
    if (loaded) return loaded;
    loaded = memory_zeroed(1, sizeof *loaded);
    loaded->image = (Image){.name = name, .index = assets->images.count, .sheet = &loaded->sheet};
    array_push(&assets->images, loaded);
    map_put(&assets->image_by_name, map_key(name), loaded);
    return loaded;
}

const Image *assets_image_quietly(Assets *assets, Name name) {
    LoadedImage *loaded = image_named(assets, name);
    if (!loaded->image.version) bring_up_to_date(assets, loaded);
    return &loaded->image;
}

const Image *assets_image(Assets *assets, Name name, Source asked_by) {
    const Image *image = assets_image_quietly(assets, name);
    if (!image->frame_count) warn_once(assets, PROPERTY_IMAGE, name, asked_by);
    return image;
}

void assets_define_image(Assets *assets, Name name, const ImageFrame *frames, size_t count) {
    map_insert(&assets->defined, map_key(name));
    Sheet sheet = {0};
    for (size_t i = 0; i < count; i++)
        array_push(&sheet.frames, frames[i]);
    set_sheet(image_named(assets, name), sheet);
}

const File *assets_sound(Assets *assets, Name name, Source asked_by) {
    const File *file = find_sound(assets, name);
    if (!file) warn_once(assets, PROPERTY_SOUND, name, asked_by);
    return file;
}

void assets_refresh(Assets *assets, const FileList *changed) {
    Map media = {0};
    for (size_t i = 0; i < changed->count; i++) {
        const File *file = changed->items[i];
        if (!place_for(&(Entry){0}, file)) continue;
        map_insert(&media, map_key(file));
        if (file->deleted || is_json(file)) diagnostics_retract(assets->diagnostics, file->label);
    }
    if (!media.count) return;
    diagnostics_retract(assets->diagnostics, assets->topic);
    build_index(assets);
    sheet_files_refresh(&assets->sheets, &media);
    array_each (loaded, &assets->images)
        if (!map_find(&assets->defined, map_key((*loaded)->image.name)))
            bring_up_to_date(assets, *loaded);
    assets->revision++;
    map_free(&media);
}

uint32_t assets_revision(const Assets *assets) {
    return assets->revision;
}

void assets_check_images(Assets *assets) {
    array_each (file, &assets->all)
        if (path_is_image((*file)->path) || is_json(*file))
            sheet_files_check(&assets->sheets, *file);
}

static void list_parts(Assets *assets, Name name, const File *file, AssetNames *found) {
    if (path_is_picture(file->path)) return;
    PartNames parts = {0};
    sheet_list_parts(&sheet_files_get(&assets->sheets, file, false)->sheet, &parts);
    array_each (part, &parts) {
        Buffer text = {0};
        buffer_printf(&text, "%s#%s", name, *part);
        array_push(found, names_intern(assets->names, text.bytes));
        buffer_free(&text);
    }
    array_free(&parts);
}

void assets_list(Assets *assets, PropertyType type, AssetNames *found) {
    Map folders = {0};
    array_each (each, &assets->all) {
        const File *file = *each;
        if (!place_for(&(Entry){0}, file)) continue;
        Span bare = short_name(file);
        Name name = names_intern_bytes(assets->names, bare.start, bare.length);
        bool is_image = type == PROPERTY_IMAGE;
        if (file != (is_image ? find_image_file(assets, name, false) : find_sound(assets, name)))
            continue;
        const char *slash = is_image && path_is_picture(file->path) ? strrchr(name, '/') : NULL;
        if (slash && !map_insert(&folders, text_key(name, slash - name))->number++)
            array_push(found, names_intern_bytes(assets->names, name, slash - name));
        array_push(found, name);
        if (is_image) list_parts(assets, name, file, found);
    }
    map_free(&folders);
}

Assets *assets_create(Names *names, Diagnostics *diagnostics, Files *files) {
    Assets *assets = memory_zeroed(1, sizeof *assets);
    *assets = (Assets){.names = names, .diagnostics = diagnostics, .files = files};
    assets->sheets = (SheetFiles){names, diagnostics, files};
    assets->topic = names_intern(names, "missing assets");
    build_index(assets);
    return assets;
}

void assets_destroy(Assets *assets) {
    clear_index(assets);
    sheet_files_free(&assets->sheets);
    array_each (loaded, &assets->images) {
        sheet_free(&(*loaded)->sheet);
        free(*loaded);
    }
    array_free(&assets->images);
    map_free(&assets->image_by_name);
    map_free(&assets->defined);
    free(assets);
}
