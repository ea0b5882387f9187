/* The parts of the reader for Claw's WWD files. What the objects mean is not in the file: a table
 * that a mod can replace, assets/std/claw.xml, turns their logics and fields into prototypes. */
#pragma once
#include "base/bytes.h"
#include "levels/reading.h"

enum {
    CLAW_IMAGE_FOLDERS = 4,
    CLAW_PLANE_SIZE = 160,
    CLAW_OBJECT_SIZE = 284,
    CLAW_ATTRIBUTES = 256
};

typedef struct {
    const uint8_t *record; /* CLAW_OBJECT_SIZE bytes */
    Name name, logic, image_set;
} ClawObject;

typedef struct {
    Name name;
    size_t count;
} UnknownLogic;

typedef struct {
    Reading *reading;
    Source source;
    const uint8_t *bytes; /* the header, and the body as though it were not compressed */
    size_t size;
    const XmlNode *rules; /* the table's <Levels> for this one; NULL without a table */
    Collision collision_of[CLAW_ATTRIBUTES];
    int32_t main_z;
    Map rule_by_kind, image_by_set;
    ARRAY(UnknownLogic) unknown;
    Map unknown_by_name; /* to its index + 1 */
} Claw;

static inline uint32_t claw_unsigned(const uint8_t *at) {
    return (uint32_t)little_endian(at, 4);
}

static inline int32_t claw_signed(const uint8_t *at) {
    return (int32_t)claw_unsigned(at);
}

/* claw.c */
/* NULL, after a report that names `what`, unless all of it is inside the file. */
const uint8_t *claw_part(const Claw *claw, uint64_t offset, uint64_t size, const char *what);
Name claw_text(const Claw *claw, const uint8_t *text,
               size_t size);                      /* to the first zero; as Latin-1 */
Name claw_image_name(Claw *claw, Name image_set); /* NULL unless the game has that image */

/* claw_tiles.c */
bool claw_read_planes(Claw *claw, const uint8_t *first, uint32_t count);

/* claw_table.c */
void claw_open_table(Claw *claw, Name level_name, Point start);
void claw_place(Claw *claw, const ClawObject *object);
void claw_warn_of_unknown_logics(Claw *claw);
void claw_close_table(Claw *claw);

/* claw_fields.c */
/* Appends what "$speed_x/1000|1.5" comes to for the object: nothing if no choice is set. */
void claw_evaluate(Claw *claw, const ClawObject *object, const char *formula, Source source,
                   Buffer *text);
int32_t claw_field(const ClawObject *object, const char *name); /* which must exist */
