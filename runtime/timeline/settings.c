#include "timeline/settings.h"

#include "platform/platform.h"
#include "timeline/envelope.h"

#include <errno.h>
#include <string.h>

static const char FILE_NAME[] = "settings";
static const char SET_ASIDE_NAME[] = "settings.old";
static const double SECONDS_BETWEEN_WRITES = 1;

typedef struct {
    char *key;
    Value value;
    size_t size; /* in the file */
} Setting;

struct Settings {
    UserFolder *folder;
    Names *names;
    Diagnostics *diagnostics;
    ARRAY(Setting) all; /* by key */
    size_t size;
    bool has_changed;
    double next_write;
    Buffer unusable_file;
};

Settings *settings_create(UserFolder *folder, Names *names, Diagnostics *diagnostics) {
    Settings *settings = memory_zeroed(1, sizeof *settings);
    settings->folder = folder;
    settings->names = names;
    settings->diagnostics = diagnostics;
    return settings;
}

/* Where the key is, or would go. */
static size_t find(const Settings *settings, const char *key, bool *is_present) {
    size_t low = 0, high = settings->all.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(settings->all.items[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *is_present = low < settings->all.count && strcmp(settings->all.items[low].key, key) == 0;
    return low;
}

Value settings_get(const Settings *settings, const char *key) {
    bool is_present;
    size_t index = find(settings, key, &is_present);
    return is_present ? settings->all.items[index].value : NIL_VALUE;
}

static void put_setting(Buffer *out, const char *key, Value value) {
    buffer_put_bytes(out, key, strlen(key));
    buffer_put_value(out, value);
}

/* Zero if it could not be read back, as a value that is nested too deeply cannot. */
static size_t stored_size(const char *key, Value value) {
    Buffer bytes = {0};
    put_setting(&bytes, key, value);
    Reader check = reader_of(bytes.bytes, bytes.size);
    reader_bytes(&check);
    value_release(reader_value(&check));
    size_t size = check.failed ? 0 : bytes.size;
    buffer_free(&bytes);
    return size;
}

static void remove_at(Settings *settings, size_t index) {
    Setting *setting = &settings->all.items[index];
    settings->size -= setting->size;
    free(setting->key);
    value_release(setting->value);
    memmove(setting, setting + 1, (--settings->all.count - index) * sizeof *setting);
}

static void insert_at(Settings *settings, size_t index, Setting setting) {
    array_push(&settings->all, setting);
    Setting *place = &settings->all.items[index];
    memmove(place + 1, place, (settings->all.count - 1 - index) * sizeof *place);
    *place = setting;
    settings->size += setting.size;
}

bool settings_set(Settings *settings, const char *key, Value value) {
    bool is_present;
    size_t index = find(settings, key, &is_present);
    Setting old = is_present ? settings->all.items[index] : (Setting){0};
    if (old.value.type == value.type && value_equal(old.value, value)) return true;
    size_t size = stored_size(key, value);
    if (value.type != VALUE_NIL) {
        if (!size || settings->size - old.size + size > SETTINGS_MAX_SIZE) return false;
        if (!is_present && settings->all.count == SETTINGS_MAX_COUNT) return false;
    }
    value_retain(value);
    if (is_present) remove_at(settings, index);
    if (value.type != VALUE_NIL)
        insert_at(settings, index, (Setting){memory_copy_text(key), value, size});
    settings->has_changed = true;
    return true;
}

void settings_write(const Settings *settings, Buffer *out) {
    buffer_put_unsigned(out, settings->all.count);
    array_each (setting, &settings->all)
        put_setting(out, setting->key, setting->value);
}

static void clear(Settings *settings) {
    while (settings->all.count)
        remove_at(settings, settings->all.count - 1);
}

bool settings_read(Settings *settings, Reader *in) {
    clear(settings);
    Buffer key = {0};
    for (size_t left = reader_count(in); left > 0 && !in->failed; left--) {
        Reader text = reader_bytes(in);
        buffer_truncate(&key, 0);
        buffer_append(&key, text.next, reader_left(&text));
        Value value = reader_value(in);
        if (!settings_set(settings, buffer_text(&key), value)) in->failed = true;
        value_release(value);
    }
    buffer_free(&key);
    if (in->failed) clear(settings);
    settings->has_changed = false;
    return !in->failed;
}

static bool read_file(Settings *settings, const Buffer *bytes, Buffer *why) {
    Reader file = reader_of(bytes->bytes, bytes->size);
    Buffer part = {0};
    bool is_whole = envelope_open(&file, FILE_SETTINGS, why) &&
                    envelope_next_part(&file, &part, why) && envelope_close(&file, why);
    Reader in = reader_of(part.bytes, part.size);
    if (is_whole && !settings_read(settings, &in)) buffer_append_text(why, "it is damaged");
    buffer_free(&part);
    return why->size == 0;
}

static Source source_of(Settings *settings) {
    return user_folder_source(settings->folder, FILE_NAME, settings->names);
}

void settings_load(Settings *settings) {
    Buffer bytes = {0};
    Buffer why = {0};
    clear(settings);
    buffer_free(&settings->unusable_file);
    settings->has_changed = false;
    if (!user_folder_read(settings->folder, FILE_NAME, &bytes)) {
        if (errno != ENOENT && errno != ENOTDIR) buffer_append_text(&why, strerror(errno));
    } else if (!read_file(settings, &bytes, &why)) {
        buffer_append(&settings->unusable_file, bytes.bytes, bytes.size);
    }
    if (why.size) {
        report_warning(settings->diagnostics, source_of(settings),
                       "cannot read the settings, so the defaults are used: %s", why.bytes);
    }
    buffer_free(&bytes);
    buffer_free(&why);
}

static bool set_aside_unusable_file(Settings *settings) {
    if (!settings->unusable_file.size) return true;
    if (!user_folder_write(settings->folder, SET_ASIDE_NAME, &settings->unusable_file))
        return false;
    buffer_free(&settings->unusable_file);
    return true;
}

static void write_changes(Settings *settings) {
    if (!settings->has_changed) return;
    Buffer part = {0};
    Buffer file = {0};
    settings_write(settings, &part);
    envelope_begin(&file, FILE_SETTINGS);
    envelope_add_part(&file, &part);
    if (set_aside_unusable_file(settings) &&
        user_folder_write(settings->folder, FILE_NAME, &file)) {
        settings->has_changed = false;
    } else {
        report_warning(settings->diagnostics, source_of(settings), "cannot keep the settings: %s",
                       strerror(errno));
    }
    buffer_free(&part);
    buffer_free(&file);
}

void settings_flush(Settings *settings) {
    if (!settings->has_changed || clock_seconds() < settings->next_write) return;
    write_changes(settings);
    settings->next_write = clock_seconds() + SECONDS_BETWEEN_WRITES;
}

void settings_destroy(Settings *settings) {
    write_changes(settings);
    clear(settings);
    array_free(&settings->all);
    buffer_free(&settings->unusable_file);
    free(settings);
}
