#include "editor/payload_note.h"

#include <inttypes.h>
#include <string.h>

enum { PIECE_TEXT, PIECE_NUMBER, PIECE_ACTOR };

typedef struct {
    ActorId id;
    Name type; /* NULL if it was gone already */
} NotedActor;

static void add_piece(Buffer *note, uint8_t kind, const void *bytes, uint8_t size) {
    char *piece = buffer_extend(note, 2 + (size_t)size);
    piece[0] = (char)kind;
    piece[1] = (char)size;
    memcpy(piece + 2, bytes, size);
}

void note_text(Buffer *note, const char *text, size_t length) {
    enum { LONGEST = 80 };
    size_t kept = length < LONGEST ? length : LONGEST;
    while (kept && kept < length && (text[kept] & 0xc0) == 0x80)
        kept--;
    add_piece(note, PIECE_TEXT, text, (uint8_t)kept);
    if (kept < length) add_piece(note, PIECE_TEXT, "…", strlen("…"));
}

void note_number(Buffer *note, double number) {
    add_piece(note, PIECE_NUMBER, &number, sizeof number);
}

void note_actor(Buffer *note, const World *world, ActorId id) {
    const Actor *actor = world_actor(world, id);
    NotedActor noted = {id, actor ? actor->blueprint->type : NULL};
    add_piece(note, PIECE_ACTOR, &noted, sizeof noted);
}

static void note_key(Buffer *note, const char *key) {
    if (note->size) note_text(note, ", ", 2);
    note_text(note, key, strlen(key));
}

void note_facts(Buffer *note, const World *world, const Event *event) {
    if (event->facts & EVENT_OTHER && event->other.bits) {
        note_key(note, "other = ");
        note_actor(note, world, event->other);
    }
    if (event->facts & (EVENT_NORMAL | EVENT_OFFSET)) {
        note_key(note, event->facts & EVENT_NORMAL ? "nx = " : "x = ");
        note_number(note, event->nx);
        note_key(note, event->facts & EVENT_NORMAL ? "ny = " : "y = ");
        note_number(note, event->ny);
    }
    if (event->facts & EVENT_SPEED) {
        note_key(note, "speed = ");
        note_number(note, event->speed);
    }
    if (!event->label) return;
    if (event->facts & EVENT_AREA) note_key(note, "area = ");
    if (event->facts & EVENT_CLIP) note_key(note, "clip = ");
    if (event->facts & EVENT_SLOT) note_key(note, "slot = ");
    note_text(note, event->label, strlen(event->label));
}

static void read_actor(const char *bytes, const World *world, Buffer *text) {
    NotedActor actor;
    memcpy(&actor, bytes, sizeof actor);
    if (actor.type && !actor_alive(world, actor.id))
        buffer_printf(text, "%s#%" PRIu64, actor.type, actor_serial(actor.id));
    else
        actor_describe(world, actor.id, text);
}

static void read_number(const char *bytes, Buffer *text) {
    double number;
    memcpy(&number, bytes, sizeof number);
    buffer_printf(text, "%.7g", number + 0.0);
}

void note_read(const Buffer *note, const World *world, Buffer *text) {
    for (size_t at = 0; at < note->size;) {
        int kind = (uint8_t)note->bytes[at];
        size_t size = (uint8_t)note->bytes[at + 1];
        const char *bytes = note->bytes + at + 2;
        if (kind == PIECE_ACTOR)
            read_actor(bytes, world, text);
        else if (kind == PIECE_NUMBER)
            read_number(bytes, text);
        else
            buffer_append(text, bytes, size);
        at += 2 + size;
    }
}
