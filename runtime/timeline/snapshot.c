#include "timeline/snapshot.h"

#include "platform/platform.h"
#include "timeline/envelope.h"
#include "timeline/input_log.h"
#include "world/persist/dormant.h"
#include "world/persist/world_save.h"

#include <errno.h>
#include <string.h>

static bool put_state(Simulation *simulation, SaveMode mode, Buffer *out, Buffer *why) {
    world_save(simulation->world, out);
    return simulation->scripts->save(simulation->scripts, mode, out, why);
}

/* The input is left out, since a window's mouse is in it whether or not the game looks. */
StateHash snapshot_hash(Simulation *simulation) {
    Buffer state = {0};
    Buffer why = {0};
    simulation->world->hashing = true;
    put_state(simulation, SAVE_LENIENT, &state, &why);
    simulation->world->hashing = false;
    StateHash hash = {hash_bytes(state.bytes, state.size, 0), state.size};
    buffer_free(&state);
    buffer_free(&why);
    return hash;
}

bool snapshot_take(Simulation *simulation, SaveMode mode, Buffer *out, Buffer *why) {
    if (!put_state(simulation, mode, out, why)) return false;
    input_log_put_actions(out, &simulation->content->game);
    input_log_put_state(out, &simulation->world->actions);
    sounds_save(simulation->world, out);
    buffer_put_calendar(out, simulation->world->calendar);
    return true;
}

static bool read_unhashed_state(Simulation *simulation, Reader *in) {
    ActionMap map = input_log_read_actions(in, simulation->names, &simulation->content->game);
    input_log_read_state(in, &map, &simulation->world->actions);
    if (in->format > 1) sounds_load(simulation->world, in);
    if (in->format > 1) simulation->world->calendar = reader_calendar(in);
    return !in->failed && reader_left(in) == 0;
}

static Reader reader_in_format(const Buffer *bytes, unsigned format) {
    Reader in = reader_of(bytes->bytes, bytes->size);
    in.format = format;
    return in;
}

typedef enum { RESTORED, REFUSED, LEFT_BROKEN } Outcome;

/* `lacks_level`: the save's level has gone, so the load stands only if a script asks for another.
 */
static Outcome restore(Simulation *simulation, Reader in, Source source, bool lacks_level,
                       Buffer *why) {
    WorldLoad *load = lacks_level ? world_load_begin_without_level(simulation->world, &in)
                                  : world_load_begin(simulation->world, &in, source, why);
    if (!load) return REFUSED;
    ScriptHost *scripts = simulation->scripts;
    simulation->hooks->loading(simulation->context);
    world_load_clear(load);
    scripts->reset(scripts);
    Name outer = simulation_begin_placing(simulation);
    bool is_whole = world_load_actors(load) && scripts->restore(scripts, &in, why) &&
                    read_unhashed_state(simulation, &in);
    if (is_whole) world_load_finish(load);
    diagnostics_end(simulation->diagnostics, outer);
    if (lacks_level)
        is_whole = is_whole && simulation->hooks->is_leaving_level(simulation->context);
    if (is_whole) simulation->hooks->loaded(simulation->context);
    if (!is_whole && !why->size) buffer_append_text(why, "it is damaged");
    world_load_free(load);
    return is_whole ? RESTORED : LEFT_BROKEN;
}

/* Only a save that lacks its level, a file whose checksum was made to fit, or too little memory,
 * can fail halfway. The game is then put back from `fallback`, or else left empty. */
static bool restore_or_fall_back(Simulation *simulation, Reader in, const Buffer *fallback,
                                 Source source, bool lacks_level, Buffer *why) {
    Outcome outcome = restore(simulation, in, source, lacks_level, why);
    if (outcome != LEFT_BROKEN) return outcome == RESTORED;
    Buffer ignored = {0};
    if (!fallback || restore(simulation, reader_in_format(fallback, SAVE_FORMAT), source, false,
                             &ignored) != RESTORED) {
        world_clear(simulation->world, 0);
        simulation->scripts->reset(simulation->scripts);
    }
    buffer_free(&ignored);
    return false;
}

bool snapshot_restore(Simulation *simulation, const Buffer *bytes, Buffer *why) {
    return restore_or_fall_back(simulation, reader_in_format(bytes, SAVE_FORMAT), NULL, NO_SOURCE,
                                false, why);
}

/* ---- Save files: a summary, then a snapshot ---- */

static Name mod_of_level(const Files *files, const Level *level) {
    if (!level->path || file_is_outside(level->files.items[0])) return NULL;
    const Package *package = level->files.items[0]->package;
    bool is_mod =
        package != files_package(files, LAYER_STD) && package != files_package(files, LAYER_GAME);
    return is_mod ? package->id : NULL;
}

static void put_summary(Simulation *simulation, Value label, Buffer *out) {
    const Files *files = simulation->content->files;
    buffer_put_name(out, simulation->content->game.id);
    buffer_put_name(out, simulation->world->level->path);
    buffer_put_unsigned(out, simulation->world->tick);
    buffer_put_value(out, label);
    buffer_put_name(out, mod_of_level(files, simulation->world->level));
    for (size_t layer = LAYER_FIRST_MOD; layer < files_package_count(files); layer++)
        buffer_put_name(out, files_package(files, layer)->id);
}

/* The mods follow. */
static SaveSummary read_summary(Reader *in, Names *names) {
    SaveSummary summary = {.game = reader_name(in, names)};
    summary.level = reader_name(in, names);
    summary.tick = reader_unsigned(in);
    summary.label = reader_value(in);
    if (in->format >= 2) summary.level_mod = reader_name(in, names);
    return summary;
}

bool save_encode(Simulation *simulation, Value label, Source source, Buffer *file) {
    Buffer summary = {0};
    Buffer snapshot = {0};
    Buffer why = {0};
    put_summary(simulation, label, &summary);
    if (snapshot_take(simulation, SAVE_EXACT, &snapshot, &why) &&
        snapshot.size > ENVELOPE_MAX_SIZE / 2)
        buffer_append_text(&why, "the game's state is larger than the limit of 512 MiB");
    bool is_whole = why.size == 0;
    if (is_whole) {
        envelope_begin(file, FILE_SAVE);
        envelope_add_part(file, &summary);
        envelope_add_part(file, &snapshot);
    } else {
        report_error(simulation->diagnostics, source, "cannot save: %s", why.bytes);
    }
    buffer_free(&summary);
    buffer_free(&snapshot);
    buffer_free(&why);
    return is_whole;
}

/* Returns its format, or zero if it is not a whole save. */
static unsigned unwrap(const Buffer *bytes, Buffer *summary, Buffer *snapshot, Buffer *why) {
    Reader file = reader_of(bytes->bytes, bytes->size);
    bool is_whole = envelope_open(&file, FILE_SAVE, why) &&
                    envelope_next_part(&file, summary, why) &&
                    envelope_next_part(&file, snapshot, why) && envelope_close(&file, why);
    return is_whole ? file.format : 0;
}

bool save_summarise(const Buffer *file, Names *names, SaveSummary *summary) {
    Buffer bytes = {0};
    Buffer snapshot = {0};
    Buffer why = {0};
    unsigned format = unwrap(file, &bytes, &snapshot, &why);
    Reader in = reader_in_format(&bytes, format);
    *summary = read_summary(&in, names);
    buffer_free(&bytes);
    buffer_free(&snapshot);
    buffer_free(&why);
    return format && !in.failed;
}

static bool has_package(const Files *files, Name id) {
    for (size_t layer = 0; layer < files_package_count(files); layer++)
        if (files_package(files, layer)->id == id) return true;
    return false;
}

/* The next of the save's mods that the game does not have now, or NULL. */
static Name next_missing_mod(const Simulation *simulation, Reader *mods) {
    for (Name mod; reader_left(mods) && (mod = reader_name(mods, simulation->names));)
        if (!has_package(simulation->content->files, mod)) return mod;
    return NULL;
}

/* Format 1 does not say whose the level is, so it may be any missing mod's. */
static bool lacks_mod_of_level(const Simulation *simulation, const SaveSummary *summary,
                               Reader mods, Buffer *why) {
    Files *files = simulation->content->files;
    if (!summary->level || summary->level == simulation->world->level->path ||
        level_path_file(files, summary->level))
        return false;
    Name mod = mods.format >= 2 ? summary->level_mod : next_missing_mod(simulation, &mods);
    if (!mod || has_package(files, mod)) return false;
    buffer_printf(why, "its level, %s, needs the mod '%s'", summary->level, mod);
    while (mods.format < 2 && (mod = next_missing_mod(simulation, &mods)))
        buffer_printf(why, " or '%s'", mod);
    buffer_append_text(why, ", which is off or missing");
    return true;
}

/* True, with the reason in `why` all the same, for a save that lacks only its level's mod. */
static bool check_summary(Simulation *simulation, Reader in, Source source, Buffer *why) {
    SaveSummary summary = read_summary(&in, simulation->names);
    value_release(summary.label);
    if (in.failed || !summary.game) {
        buffer_append_text(why, "it is damaged");
        return false;
    }
    if (summary.game != simulation->content->game.id) {
        buffer_printf(why, "it is from another game, '%s'", summary.game);
        return false;
    }
    bool lacks_level = lacks_mod_of_level(simulation, &summary, in, why);
    for (Name mod; (mod = next_missing_mod(simulation, &in));) {
        world_note_missed_mod(simulation->world, mod);
        if (lacks_level) continue;
        report_warning(simulation->diagnostics, source,
                       "the mod '%s' is missing, so what it added is kept dormant", mod);
    }
    return true;
}

bool save_load(Simulation *simulation, const Buffer *file, Source source) {
    Buffer summary = {0};
    Buffer snapshot = {0};
    Buffer fallback = {0};
    Buffer why = {0};
    unsigned format = unwrap(file, &summary, &snapshot, &why);
    bool fits =
        format && check_summary(simulation, reader_in_format(&summary, format), source, &why);
    bool lacks_level = fits && why.size;
    bool is_loaded = fits && snapshot_take(simulation, SAVE_LENIENT, &fallback, &why) &&
                     restore_or_fall_back(simulation, reader_in_format(&snapshot, format),
                                          &fallback, source, lacks_level, &why);
    if (!is_loaded) report_error(simulation->diagnostics, source, "cannot load: %s", why.bytes);
    if (is_loaded && lacks_level)
        report_warning(simulation->diagnostics, source, "%s, so the game goes on in another",
                       why.bytes);
    buffer_free(&summary);
    buffer_free(&snapshot);
    buffer_free(&fallback);
    buffer_free(&why);
    return is_loaded;
}

bool save_to_file(Simulation *simulation, const char *path) {
    Source source = {names_intern(simulation->names, path), 0};
    Buffer file = {0};
    bool is_saved = save_encode(simulation, NIL_VALUE, source, &file);
    if (is_saved && !disk_write(path, file.bytes, file.size)) {
        report_error(simulation->diagnostics, source, "cannot save: %s", strerror(errno));
        is_saved = false;
    }
    buffer_free(&file);
    return is_saved;
}
