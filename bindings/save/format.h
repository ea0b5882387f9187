/* What data_writer.c and data_reader.c agree on. These numbers are in saves: never change one. */
#pragma once

typedef enum {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_ACTOR,
    TAG_NEW_STRING,
    TAG_OBJECT,
    TAG_FIRST_STRING, /* and upwards: the strings so far, in order */
} Tag;

typedef enum {
    OBJECT_TABLE,
    OBJECT_ROOT,
    OBJECT_SELF,
    OBJECT_GONE_SELF,
    OBJECT_REFERENCE,
    OBJECT_EXPORT,
    OBJECT_LOST, /* what a lenient save could not hold */
} ObjectKind;
