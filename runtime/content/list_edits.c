#include "content/list_edits.h"

Value list_item_key(const Property *list, Value item) {
    if (property_is_word(list->item_type)) return item;
    const Property *field =
        properties_find(list->fields, list->field_count, list->key ? list->key : "name");
    Value key = field ? value_field(item, field->name) : NIL_VALUE;
    bool is_blank =
        key.type == VALUE_STRING ? !*value_text(key) : key.type == VALUE_LIST && !value_count(key);
    return is_blank ? NIL_VALUE : key;
}

static bool are_alike(Value a, Value b) {
    if (a.type != VALUE_STRING || b.type != VALUE_STRING) return value_equal(a, b);
    return names_alike(value_text(a), value_text(b));
}

static bool has_fields_of(Value record, Value wanted) {
    for (size_t i = 0; i < value_count(wanted); i++) {
        Value field = value_field(record, value_text(value_key(wanted, i)));
        if (!are_alike(field, value_item(wanted, i))) return false;
    }
    return true;
}

static bool is_displaced(const ListEdit *edit, Value item) {
    if (edit->removes)
        return item.type == VALUE_TABLE ? has_fields_of(item, edit->item)
                                        : are_alike(item, edit->item);
    Value key = list_item_key(edit->list, edit->item);
    return key.type != VALUE_NIL && are_alike(key, list_item_key(edit->list, item));
}

typedef struct {
    Value item;
    bool is_new; /* a patch may add two records with one key, and keeps both */
} Entry;

typedef ARRAY(Entry) Entries;

/* Returns whether anything was displaced. */
static bool apply_edit(const ListEdit *edit, Entries *entries) {
    size_t kept = 0;
    bool displaced = false;
    array_each (entry, entries) {
        bool is_spared = entry->is_new && !edit->removes && entry->item.type == VALUE_TABLE;
        if (is_spared || !is_displaced(edit, entry->item)) {
            entries->items[kept++] = *entry;
            continue;
        }
        if (!displaced && !edit->removes) entries->items[kept++] = (Entry){edit->item, true};
        displaced = true;
    }
    entries->count = kept;
    if (!displaced && !edit->removes) array_push(entries, (Entry){edit->item, true});
    return displaced;
}

static void warn_of_absence(const ListEdit *edit, const Schema *schema, Diagnostics *diagnostics) {
    const char *word = value_text(edit->item);
    if (word)
        report_warning(diagnostics, edit->source, "%s.%s has no '%s' to remove", schema->name,
                       edit->list->name, word);
    else
        report_warning(diagnostics, edit->source, "%s.%s has no such item to remove", schema->name,
                       edit->list->name);
}

static void edit_list(const ListEdits *edits, ComponentSpec *spec, const Property *list,
                      Diagnostics *diagnostics) {
    Value old = spec->values[list - spec->schema->properties];
    Entries entries = {0};
    Source source = NO_SOURCE;
    array_each (edit, edits) {
        if (edit->list != list) continue;
        for (size_t i = 0; !source.file && i < value_count(old); i++)
            array_push(&entries, (Entry){value_item(old, i)});
        if (!source.file) source = edit->source;
        if (!apply_edit(edit, &entries) && edit->removes && !edit->is_repeat)
            warn_of_absence(edit, spec->schema, diagnostics);
    }
    if (!source.file) return;
    Value edited = value_list();
    array_each (entry, &entries)
        value_append(edited, value_retain(entry->item));
    array_free(&entries);
    spec_set(spec, list, edited, source);
}

void list_edits_apply(const ListEdits *edits, ComponentSpec *spec, Diagnostics *diagnostics) {
    for (size_t i = 0; edits->count && i < spec->schema->property_count; i++)
        edit_list(edits, spec, &spec->schema->properties[i], diagnostics);
}

void list_edits_free(ListEdits *edits) {
    array_each (edit, edits)
        value_release(edit->item);
    array_free(edits);
}
