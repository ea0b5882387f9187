#include "content/images/sheet_files.h"

#include "base/text.h"
#include "content/images/aseprite.h"
#include "content/images/atlas.h"
#include "content/images/formats.h"
#include "content/images/grid_sheet.h"

typedef struct {
    SheetFiles *sheets;
    const File *file;
    Diagnostics *diagnostics;
    bool reads_pixels;
    Sheet sheet;
    bool is_data;
} Reading;

static bool read_json(Reading *reading) {
    SheetFiles *sheets = reading->sheets;
    JsonFile json;
    bool fine = json_file_read(&json, sheets->files, reading->diagnostics, reading->file);
    if (fine) reading->is_data = !json_is_atlas(json.root);
    if (fine && !reading->is_data)
        fine = atlas_read(&json, sheets->files, sheets->names, &reading->sheet);
    json_file_free(&json);
    return fine;
}

static bool read_aseprite(Reading *reading) {
    Buffer bytes = {0};
    AsepritePicture picture = {0};
    bool fine = files_read(reading->sheets->files, reading->file, &bytes) &&
                aseprite_read_sheet(reading->file, &bytes, reading->sheets->names,
                                    reading->diagnostics, &reading->sheet) &&
                (!reading->reads_pixels ||
                 aseprite_paint(reading->file, &bytes, reading->diagnostics, &picture));
    free(picture.pixels);
    buffer_free(&bytes);
    return fine;
}

static bool read_by_format(Reading *reading) {
    const File *file = reading->file;
    if (text_ends_with(file->path, ".json")) return read_json(reading);
    if (file_is_aseprite(file)) return read_aseprite(reading);
    return grid_read_sheet(reading->sheets->files, file, reading->diagnostics, &reading->sheet);
}

static void read_into(SheetFile *known, Reading reading) {
    Diagnostics *diagnostics = reading.diagnostics;
    size_t reports = diagnostics->errors + diagnostics->warnings;
    reading.is_data = known->is_data;
    Name outer = diagnostics_begin(diagnostics, reading.file->label);
    known->is_broken = !read_by_format(&reading);
    diagnostics_end(diagnostics, outer);
    known->is_data = reading.is_data;
    known->is_stale = false;
    known->is_reported = diagnostics == reading.sheets->diagnostics ||
                         reports == diagnostics->errors + diagnostics->warnings;
    if (known->is_broken) {
        sheet_free(&reading.sheet);
        return;
    }
    sheet_free(&known->sheet);
    known->sheet = reading.sheet;
    known->version++;
    sheet_index(&known->sheet);
}

static SheetFile *known_file(SheetFiles *sheets, const File *file) {
    MapSlot *slot = map_insert(&sheets->by_file, map_key(file));
    SheetFile unread = {.is_data = text_ends_with(file->path, ".json"), .is_stale = true};
    if (!slot->pointer) slot->pointer = memory_copy(&unread, sizeof unread);
    return slot->pointer;
}

const SheetFile *sheet_files_get(SheetFiles *sheets, const File *file, bool reports) {
    SheetFile *known = known_file(sheets, file);
    if (!known->is_stale && (known->is_reported || !reports)) return known;
    Diagnostics unheard = {0};
    read_into(known, (Reading){sheets, file, reports ? sheets->diagnostics : &unheard});
    diagnostics_free(&unheard);
    return known;
}

void sheet_files_check(SheetFiles *sheets, const File *file) {
    read_into(known_file(sheets, file),
              (Reading){sheets, file, sheets->diagnostics, .reads_pixels = true});
}

/* An atlas depends on its picture too, and a broken one may have been waiting for it. */
void sheet_files_refresh(SheetFiles *sheets, const Map *changed) {
    for (size_t i = 0; i < sheets->by_file.capacity; i++) {
        const MapSlot *slot = &sheets->by_file.slots[i];
        if (!slot->key) continue;
        SheetFile *known = slot->pointer;
        const File *picture = known->sheet.frames.count ? known->sheet.frames.items[0].file : NULL;
        if (known->is_broken || map_find(changed, slot->key) ||
            (picture && map_find(changed, map_key(picture))))
            known->is_stale = true;
    }
}

void sheet_files_free(SheetFiles *sheets) {
    for (size_t i = 0; i < sheets->by_file.capacity; i++) {
        if (!sheets->by_file.slots[i].key) continue;
        SheetFile *known = sheets->by_file.slots[i].pointer;
        sheet_free(&known->sheet);
        free(known);
    }
    map_free(&sheets->by_file);
}
