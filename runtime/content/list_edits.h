/* What a patch does to a list that is already there, in place of replacing it. */
#pragma once
#include "content/blueprint.h"

typedef struct {
    const Property *list;
    Value item; /* a record that is to be removed has only the fields that it must match */
    Source source;
    bool removes;
    bool is_repeat; /* an earlier patch did the same */
} ListEdit;

typedef ARRAY(ListEdit) ListEdits;

/* Applies the edits in order. An item that is added replaces its namesakes, or else goes last. */
void list_edits_apply(const ListEdits *edits, ComponentSpec *spec, Diagnostics *diagnostics);
void list_edits_free(ListEdits *edits);
/* What tells this item from the others: a word itself, or a record's key. Nil if nothing does. */
Value list_item_key(const Property *list, Value item);
