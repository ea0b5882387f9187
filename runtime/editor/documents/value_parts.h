/* The insides of a list, a record or a free-form table. A part is named by a path from its
 * property, such as "[2].cues[1].area". Items count from 1, as in Lua. */
#pragma once
#include "content/schema.h"

typedef struct {
    Property property; /* a free-form part has one that suits its value */
    Value value;       /* borrowed */
    bool is_free_form; /* no schema says what it must be */
} Part;

typedef enum {
    PART_SET,
    PART_INSERT, /* into the list at the path */
    PART_DELETE,
    PART_MOVE,
} PartAction;

typedef struct {
    PartAction action;
    const char *path;
    Value value;  /* borrowed: what is set or inserted */
    size_t place; /* where an item is inserted or moved to; zero is the end */
} PartChange;

bool part_is_nested(const Part *part);
bool part_is_record(const Part *part);          /* a table whose keys are fixed */
bool part_is_written_element(const Part *part); /* of a table that is `as_written` */
Part part_at(const Part *whole, size_t index);
Part part_named(const Part *table, const char *key, Value value); /* which it may not have yet */
bool part_goes_unsaid(const Part *part); /* XML gives a field this value by leaving it out */
Part part_holding(const Part *part, Value value);
bool part_fits_attribute(const Part *part); /* it reads back from one text */

/* Gives a new value that the property has accepted, or false and the cause, which reads on from the
 * property's name. */
bool parts_change(const Property *property, Value whole, const PartChange *change, Value *changed,
                  Buffer *why);
/* Whether XML could tell the two apart. It has no order of keys, nor a list of one free-form item,
 * and does not know 5 from "5". */
bool values_read_alike(Value a, Value b);
