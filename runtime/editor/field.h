/* One line of text that can be typed into. All zero is an empty one. */
#pragma once
#include "editor/ui.h"

typedef struct {
    Buffer text;
    size_t cursor;
    bool selected; /* all of it, so that typing replaces it */
} Field;

typedef enum { FIELD_IDLE, FIELD_ENTERED, FIELD_CANCELLED } FieldResult;

void field_set(Field *field, const char *text);
void field_insert(Field *field, const char *text);
/* A click gives it the focus. It then takes every key that has not been taken before this call. */
FieldResult field_show(Ui *ui, Field *field, Box box, Face face, const char *hint);
