#include "timeline/settings.h"

#include "timeline/envelope.h"

#include <errno.h>
#include <string.h>

static const char FILE_NAME[] = "settings";
static const char SET_ASIDE_NAME[] = "settings.old";
static const double SECONDS_BETWEEN_WRITES = 1;

struct Settings {
    UserFolder *folder;
    Names *names;
    Diagnostics *diagnostics;
    SettingTable own;
    SettingTable written; /* `own`, as it was when the file was last read or written */
    SettingTable assumed;
    SettingTable *in_use;
    bool has_changed;
    double next_write;
};

Settings *settings_create(UserFolder *folder, Names *names, Diagnostics *diagnostics) {
    Settings *settings = memory_zeroed(1, sizeof *settings);
    settings->folder = folder;
    settings->names = names;
    settings->diagnostics = diagnostics;
    settings->in_use = &settings->own;
    return settings;
}

void settings_substitute(Settings *settings, SettingTable *substitute) {
    settings->in_use = substitute ? substitute : &settings->own;
}

Value settings_get(const Settings *settings, const char *key) {
    return setting_table_get(settings->in_use, key);
}

/* At the first change of a setting, what was assumed of it becomes what it is compared with. */
static void note_change(Settings *settings, const char *key) {
    Value assumed = setting_table_get(&settings->assumed, key);
    if (assumed.type != VALUE_NIL) setting_table_set(&settings->written, key, assumed);
    setting_table_set(&settings->assumed, key, NIL_VALUE);
    settings->has_changed = true;
}

bool settings_set(Settings *settings, const char *key, Value value) {
    if (setting_is_same(settings_get(settings, key), value)) return true;
    if (!setting_table_set(settings->in_use, key, value)) return false;
    if (settings->in_use == &settings->own) note_change(settings, key);
    return true;
}

void settings_assume(Settings *settings, const char *key, Value value) {
    setting_table_set(&settings->assumed, key, value);
}

void settings_write(const Settings *settings, Buffer *out) {
    setting_table_write(settings->in_use, out);
}

static void note_written(Settings *settings) {
    setting_table_copy(&settings->written, &settings->own);
    settings->has_changed = false;
}

bool settings_read(Settings *settings, Reader *in) {
    bool is_whole = setting_table_read(&settings->own, in);
    note_written(settings);
    return is_whole;
}

/* ---- The file ---- */

static void decode(const Buffer *bytes, SettingTable *table, Buffer *why) {
    Reader file = reader_of(bytes->bytes, bytes->size);
    Buffer part = {0};
    bool is_whole = envelope_open(&file, FILE_SETTINGS, why) &&
                    envelope_next_part(&file, &part, why) && envelope_close(&file, why);
    Reader in = reader_of(part.bytes, part.size);
    if (is_whole && !setting_table_read(table, &in)) buffer_append_text(why, "it is damaged");
    buffer_free(&part);
}

/* False if there is none, or if it cannot be used: `why` then has the cause. */
static bool read_file(const Settings *settings, SettingTable *table, Buffer *bytes, Buffer *why) {
    if (user_folder_read(settings->folder, FILE_NAME, bytes)) {
        decode(bytes, table, why);
        return why->size == 0;
    }
    if (errno != ENOENT && errno != ENOTDIR) buffer_append_text(why, strerror(errno));
    return false;
}

static Source source_of(Settings *settings) {
    return user_folder_source(settings->folder, FILE_NAME, settings->names);
}

void settings_load(Settings *settings) {
    Buffer bytes = {0};
    Buffer why = {0};
    setting_table_clear(&settings->own);
    read_file(settings, &settings->own, &bytes, &why);
    note_written(settings);
    if (why.size) {
        report_warning(settings->diagnostics, source_of(settings),
                       "cannot read the settings, so the defaults are used: %s", why.bytes);
    }
    buffer_free(&bytes);
    buffer_free(&why);
}

static bool write_file(Settings *settings, const SettingTable *table) {
    Buffer part = {0};
    Buffer file = {0};
    setting_table_write(table, &part);
    envelope_begin(&file, FILE_SETTINGS);
    envelope_add_part(&file, &part);
    bool is_written = user_folder_write(settings->folder, FILE_NAME, &file);
    buffer_free(&part);
    buffer_free(&file);
    return is_written;
}

static bool merge_into_file(Settings *settings) {
    SettingTable merged = {0};
    Buffer old = {0};
    Buffer why = {0};
    bool is_merged = read_file(settings, &merged, &old, &why) &&
                     setting_table_merge(&merged, &settings->written, &settings->own);
    bool is_old_safe =
        is_merged || !old.size || user_folder_write(settings->folder, SET_ASIDE_NAME, &old);
    bool is_written = is_old_safe && write_file(settings, is_merged ? &merged : &settings->own);
    setting_table_clear(&merged);
    buffer_free(&old);
    buffer_free(&why);
    return is_written;
}

void settings_write_now(Settings *settings) {
    if (!settings->has_changed) return;
    DiskLock *lock = user_folder_lock(settings->folder);
    if (merge_into_file(settings)) {
        note_written(settings);
    } else {
        report_warning(settings->diagnostics, source_of(settings), "cannot keep the settings: %s",
                       strerror(errno));
    }
    disk_unlock(lock);
}

void settings_flush(Settings *settings) {
    if (!settings->has_changed || clock_seconds() < settings->next_write) return;
    settings_write_now(settings);
    settings->next_write = clock_seconds() + SECONDS_BETWEEN_WRITES;
}

void settings_destroy(Settings *settings) {
    settings_write_now(settings);
    setting_table_clear(&settings->own);
    setting_table_clear(&settings->written);
    setting_table_clear(&settings->assumed);
    free(settings);
}
