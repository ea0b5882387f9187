/* Values by name, in memory and as bytes. All zero is an empty table. */
#pragma once
#include "base/value.h"

enum { SETTINGS_MAX_COUNT = 10000, SETTINGS_MAX_SIZE = 4 << 20 };

typedef struct {
    char *key;
    Value value;
    size_t size; /* as bytes */
} Setting;

typedef struct {
    ARRAY(Setting) all; /* by key */
    size_t size;
} SettingTable;

Value setting_table_get(const SettingTable *table, const char *key); /* borrowed; nil if absent */
/* Retains the value; nil removes the setting. False past the limits above. */
bool setting_table_set(SettingTable *table, const char *key, Value value);
void setting_table_clear(SettingTable *table); /* frees all that it holds */
void setting_table_copy(SettingTable *table, const SettingTable *other);
void setting_table_write(const SettingTable *table, Buffer *out);
bool setting_table_read(SettingTable *table, Reader *in); /* replaces them all */

/* Makes in `theirs` the changes that led from `before` to `ours`, field by field where both have a
 * table. False if that passes a limit. */
bool setting_table_merge(SettingTable *theirs, const SettingTable *before,
                         const SettingTable *ours);
bool setting_is_same(Value a, Value b); /* 1 is not 1.0 */
