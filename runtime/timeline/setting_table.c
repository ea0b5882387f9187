#include "timeline/setting_table.h"

#include <string.h>

/* Where the key is, or would go. */
static size_t find(const SettingTable *table, const char *key, bool *is_present) {
    size_t low = 0, high = table->all.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(table->all.items[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *is_present = low < table->all.count && strcmp(table->all.items[low].key, key) == 0;
    return low;
}

Value setting_table_get(const SettingTable *table, const char *key) {
    bool is_present;
    size_t index = find(table, key, &is_present);
    return is_present ? table->all.items[index].value : NIL_VALUE;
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

static void remove_at(SettingTable *table, size_t index) {
    Setting *setting = &table->all.items[index];
    table->size -= setting->size;
    free(setting->key);
    value_release(setting->value);
    memmove(setting, setting + 1, (--table->all.count - index) * sizeof *setting);
}

static void insert_at(SettingTable *table, size_t index, Setting setting) {
    array_push(&table->all, setting);
    Setting *place = &table->all.items[index];
    memmove(place + 1, place, (table->all.count - 1 - index) * sizeof *place);
    *place = setting;
    table->size += setting.size;
}

bool setting_table_set(SettingTable *table, const char *key, Value value) {
    bool is_present;
    size_t index = find(table, key, &is_present);
    Setting old = is_present ? table->all.items[index] : (Setting){0};
    size_t size = stored_size(key, value);
    if (value.type != VALUE_NIL) {
        if (!size || table->size - old.size + size > SETTINGS_MAX_SIZE) return false;
        if (!is_present && table->all.count == SETTINGS_MAX_COUNT) return false;
    }
    value_retain(value);
    if (is_present) remove_at(table, index);
    if (value.type != VALUE_NIL)
        insert_at(table, index, (Setting){memory_copy_text(key), value, size});
    return true;
}

void setting_table_write(const SettingTable *table, Buffer *out) {
    buffer_put_unsigned(out, table->all.count);
    array_each (setting, &table->all)
        put_setting(out, setting->key, setting->value);
}

void setting_table_clear(SettingTable *table) {
    while (table->all.count)
        remove_at(table, table->all.count - 1);
    array_free(&table->all);
}

bool setting_table_read(SettingTable *table, Reader *in) {
    setting_table_clear(table);
    Buffer key = {0};
    for (size_t left = reader_count(in); left > 0 && !in->failed; left--) {
        Reader text = reader_bytes(in);
        buffer_truncate(&key, 0);
        buffer_append(&key, text.next, reader_left(&text));
        Value value = reader_value(in);
        if (!setting_table_set(table, buffer_text(&key), value)) in->failed = true;
        value_release(value);
    }
    buffer_free(&key);
    if (in->failed) setting_table_clear(table);
    return !in->failed;
}

void setting_table_copy(SettingTable *table, const SettingTable *other) {
    setting_table_clear(table);
    array_each (setting, &other->all)
        insert_at(
            table, table->all.count,
            (Setting){memory_copy_text(setting->key), value_retain(setting->value), setting->size});
}

/* ---- Merging ---- */

bool setting_is_same(Value a, Value b) {
    return a.type == b.type && value_equal(a, b);
}

/* Borrowed. */
static Value field_of(Value table, Value key) {
    for (size_t i = 0; table.type == VALUE_TABLE && i < value_count(table); i++)
        if (value_equal(value_key(table, i), key)) return value_item(table, i);
    return NIL_VALUE;
}

static Value merged(Value before, Value ours, Value theirs);

static void put_merged_field(Value table, Value key, Value before, Value ours, Value theirs) {
    Value item = merged(field_of(before, key), field_of(ours, key), field_of(theirs, key));
    if (item.type != VALUE_NIL) value_put(table, value_retain(key), item);
}

/* The caller releases it. */
static Value merged(Value before, Value ours, Value theirs) {
    if (setting_is_same(before, ours)) return value_retain(theirs);
    if (ours.type != VALUE_TABLE || theirs.type != VALUE_TABLE || value_equal(before, theirs))
        return value_retain(ours);
    Value table = value_table();
    for (size_t i = 0; i < value_count(ours); i++)
        put_merged_field(table, value_key(ours, i), before, ours, theirs);
    for (size_t i = 0; i < value_count(theirs); i++)
        if (field_of(ours, value_key(theirs, i)).type == VALUE_NIL)
            put_merged_field(table, value_key(theirs, i), before, ours, theirs);
    return table;
}

bool setting_table_merge(SettingTable *theirs, const SettingTable *before,
                         const SettingTable *ours) {
    bool fits = true;
    array_each (setting, &before->all)
        if (setting_table_get(ours, setting->key).type == VALUE_NIL)
            setting_table_set(theirs, setting->key, NIL_VALUE);
    array_each (setting, &ours->all) {
        Value old = setting_table_get(before, setting->key);
        if (setting_is_same(old, setting->value)) continue;
        Value value = merged(old, setting->value, setting_table_get(theirs, setting->key));
        fits &= setting_table_set(theirs, setting->key, value);
        value_release(value);
    }
    return fits;
}
