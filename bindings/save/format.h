/* What the writer and the readers agree on. These numbers are in saves: never change one. */
#pragma once

typedef enum {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_ACTOR,
    TAG_NEW_STRING, /* only in format 1 */
    TAG_OBJECT,
    TAG_FIRST_STRING, /* and upwards: the strings, in order */
} Tag;

/* The parts of scripts' data, each written as bytes. */
typedef enum { PART_STRINGS, PART_PATHS, PART_HEADS, PART_AGES, PART_RECORDS, PART_COUNT } Part;

/* What to create for an object. */
typedef enum {
    HEAD_TABLE,
    HEAD_CELL,
    HEAD_CLOSURE,
    HEAD_C_CLOSURE,
    HEAD_THREAD,
    HEAD_SELF,
    HEAD_GONE_SELF,
    HEAD_REFERENCE,
    HEAD_LOST, /* only its path can find it, if it has one */
    HEAD_KEPT, /* in memory: the object itself, if it still lives */
} HeadKind;

/* What to put into one. */
typedef enum {
    RECORD_STALE,    /* nothing: a later record has taken its place */
    RECORD_CONTENTS, /* for an object with a path, the baseline's, used only if that has gone */
    RECORD_CHANGES,  /* to its baseline */
    RECORD_RUN,      /* of a `self`: its `run`, and its timers' functions */
    RECORD_DEFAULT,  /* of a `self`: a property's name, and its unchanged but shared table */
} RecordKind;

enum { PATH_WAS_GHOST = 1 };
