#include "timeline/record_format.h"

#include "timeline/snapshot.h"

#include <string.h>

static uint64_t hash_places(const World *world) {
    uint64_t hash = world->random.state;
    array_each (actor, &world->actors) {
        if (!actor->id.bits) continue;
        uint64_t x, y;
        memcpy(&x, &actor->position->x, sizeof x);
        memcpy(&y, &actor->position->y, sizeof y);
        hash += hash_integer(actor->id.bits + x + (y << 32 | y >> 32));
    }
    return hash_integer(hash);
}

Digest record_digest(Simulation *simulation, unsigned flags) {
    uint64_t hash =
        flags & RECORD_WHOLE ? snapshot_hash(simulation).bits : hash_places(simulation->world);
    return (Digest){{(uint8_t)hash, (uint8_t)(hash >> 8)}};
}

Fingerprints record_fingerprints(Files *files) {
    static const char *const KINDS[][2] = {
        {"scripts", ".lua"},  {"actors", ".xml"},       {"levels", ".xml"},  {"levels", ".tmx"},
        {"levels", ".tsx"},   {"levels", ".tx"},        {"levels", ".wwd"},  {"levels", ".tmj"},
        {"levels", ".tsj"},   {"levels", ".tj"},        {"levels", ".json"}, {"levels", ".ldtk"},
        {"levels", ".ldtkl"}, {"assets/locale", ".po"}, {"assets", ".json"}, {"assets", ".csv"},
        {"assets", ".txt"},   {"assets", ".aseprite"},  {"assets", ".ase"},
    };
    FileList found = {0};
    const File *game = files_find(files, "game.xml");
    if (game) array_push(&found, game);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        FileList some = {0};
        files_list(files, KINDS[i][0], KINDS[i][1], &some);
        array_each (file, &some)
            array_push(&found, *file);
        array_free(&some);
    }
    Fingerprints fingerprints = {0};
    Buffer bytes = {0};
    array_each (file, &found) {
        buffer_truncate(&bytes, 0);
        files_read(files, *file, &bytes);
        uint32_t hash = (uint32_t)hash_bytes(buffer_text(&bytes), bytes.size, 0);
        array_push(&fingerprints, (Fingerprint){(*file)->label, hash});
    }
    buffer_free(&bytes);
    array_free(&found);
    return fingerprints;
}
