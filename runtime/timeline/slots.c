#include "timeline/slots.h"

#include "timeline/snapshot.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char EXTENSION[] = ".save";

typedef struct {
    SlotAction action;
    Name slot;
    char file[SLOT_MAX_LENGTH + sizeof EXTENSION];
    Value label;
} Request;

typedef ARRAY(Request) Requests;

struct Slots {
    Simulation *simulation;
    UserFolder *folder;
    Requests requests;
    Value list; /* nil until it is asked for */
};

Slots *slots_create(Simulation *simulation, UserFolder *folder) {
    Slots *slots = memory_zeroed(1, sizeof *slots);
    slots->simulation = simulation;
    slots->folder = folder;
    return slots;
}

static void free_requests(Requests *requests) {
    array_each (request, requests)
        value_release(request->label);
    array_free(requests);
}

void slots_set_list(Slots *slots, Value list) {
    value_release(slots->list);
    slots->list = list;
}

void slots_reset(Slots *slots) {
    free_requests(&slots->requests);
    slots_set_list(slots, NIL_VALUE);
}

void slots_destroy(Slots *slots) {
    slots_reset(slots);
    free(slots);
}

const char *slot_name_problem(const char *name, size_t length) {
    if (length == 0 || length > SLOT_MAX_LENGTH) return "a slot's name has 1 to 64 bytes";
    if (name[0] == '.') return "a slot's name cannot start with a dot";
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ' || strchr("/\\:*?\"<>|\x7f", name[i]))
            return "a slot's name cannot have a control character or any of / \\ : * ? \" < > |";
    return NULL;
}

bool slots_request(Slots *slots, SlotAction action, const char *name, const char *label) {
    Request request = {.action = action,
                       .slot = names_intern(slots->simulation->names, name),
                       .label = value_string(label)};
    snprintf(request.file, sizeof request.file, "%s%s", name, EXTENSION);
    Request *last = slots->requests.count ? &array_last(&slots->requests) : NULL;
    if (last && last->action == action && last->slot == request.slot) {
        value_release(last->label);
        *last = request;
    } else if (slots->requests.count < SLOT_MAX_REQUESTS) {
        array_push(&slots->requests, request);
    } else {
        value_release(request.label);
        return false;
    }
    return true;
}

/* ---- The list ---- */

static int compare_newest_first(const void *a, const void *b) {
    const UserFile *left = a, *right = b;
    if (left->written != right->written) return left->written > right->written ? -1 : 1;
    return strcmp(left->name, right->name);
}

static void put_field(Value table, const char *key, Value value) {
    if (value.type != VALUE_NIL) value_put(table, value_string(key), value);
}

static bool is_slot(const UserFile *file) {
    const char *extension = strrchr(file->name, '.');
    return extension && strcmp(extension, EXTENSION) == 0;
}

static void list_slot(Slots *slots, const UserFile *file) {
    if (!is_slot(file)) return;
    size_t length = strlen(file->name) - strlen(EXTENSION);
    Buffer bytes = {0};
    SaveSummary summary = {0};
    if (!slot_name_problem(file->name, length) &&
        user_folder_read(slots->folder, file->name, &bytes) &&
        save_summarise(&bytes, slots->simulation->names, &summary) &&
        summary.game == slots->simulation->content->game.id) {
        Value entry = value_table();
        put_field(entry, "slot", value_string_bytes(file->name, length));
        put_field(entry, "label", value_string(value_text(summary.label)));
        put_field(entry, "level", value_string(summary.level));
        put_field(entry, "tick", value_integer((int64_t)summary.tick));
        int64_t saved_at = file->written / 1000000000;
        put_field(entry, "saved_at", value_integer(saved_at));
        put_field(entry, "local_time", value_integer(saved_at + clock_zone_offset(saved_at)));
        value_append(slots->list, entry);
    }
    value_release(summary.label);
    buffer_free(&bytes);
}

Value slots_list(Slots *slots) {
    if (slots->list.type != VALUE_NIL) return slots->list;
    slots->list = value_list();
    UserFiles files = user_folder_list(slots->folder);
    array_sort(&files, compare_newest_first);
    array_each (file, &files)
        list_slot(slots, file);
    user_files_free(&files);
    return slots->list;
}

void slots_journal_list(Slots *slots, const SlotJournal *journal) {
    if (journal->replay) slots_set_list(slots, reader_value(journal->replay));
    if (journal->record) buffer_put_value(journal->record, slots_list(slots));
}

/* ---- Carrying out requests ---- */

static Source source_of(Slots *slots, const Request *request) {
    return user_folder_source(slots->folder, request->file, slots->simulation->names);
}

static const char SAVED[] = "saved";
static const char SAVE_FAILED[] = "save_failed";
static const char LOADED[] = "loaded";
static const char LOAD_FAILED[] = "load_failed";

void slots_declare_events(World *world) {
    events_declare(world, SAVED);
    events_declare(world, SAVE_FAILED);
    events_declare(world, LOADED);
    events_declare(world, LOAD_FAILED);
}

static void announce(Slots *slots, const Request *request, const char *event) {
    World *world = slots->simulation->world;
    events_send(world, &(Event){.name = names_intern(world->names, event),
                                .facts = EVENT_SLOT,
                                .label = request->slot});
    world_settle(world);
}

static bool journal_outcome(const SlotJournal *journal, bool outcome) {
    if (journal->replay) outcome = reader_unsigned(journal->replay) != 0;
    if (journal->record) buffer_put_unsigned(journal->record, outcome);
    return outcome;
}

static bool has_room_for(const Slots *slots, const char *name) {
    UserFiles files = user_folder_list(slots->folder);
    size_t others = 0;
    bool is_replaced = false;
    array_each (file, &files) {
        is_replaced |= strcmp(file->name, name) == 0;
        others += is_slot(file);
    }
    user_files_free(&files);
    return is_replaced || others < SLOT_MAX_COUNT;
}

static bool write_slot(Slots *slots, const Request *request, const Buffer *bytes) {
    bool has_room = has_room_for(slots, request->file);
    if (has_room && user_folder_write(slots->folder, request->file, bytes)) return true;
    const char *cause = has_room ? strerror(errno) : "the game has 1000 saves already";
    report_error(slots->simulation->diagnostics, source_of(slots, request), "cannot save: %s",
                 cause);
    return false;
}

static void note_folder_changed(Slots *slots, const SlotJournal *journal) {
    slots_set_list(slots, NIL_VALUE);
    slots_journal_list(slots, journal);
}

/* What was reported of a slot goes from the window once another try at it has worked. */
static Name begin_reports(Slots *slots, const Request *request) {
    return diagnostics_begin(slots->simulation->diagnostics, source_of(slots, request).file);
}

static void save(Slots *slots, const Request *request, const SlotJournal *journal) {
    Name outer = begin_reports(slots, request);
    Buffer bytes = {0};
    bool is_saved =
        save_encode(slots->simulation, request->label, source_of(slots, request), &bytes);
    if (is_saved && !journal->replay && !journal->is_repeat)
        is_saved = write_slot(slots, request, &bytes);
    buffer_free(&bytes);
    diagnostics_end(slots->simulation->diagnostics, outer);
    is_saved = journal_outcome(journal, is_saved);
    note_folder_changed(slots, journal);
    announce(slots, request, is_saved ? SAVED : SAVE_FAILED);
}

static void delete_slot(Slots *slots, const Request *request, const SlotJournal *journal) {
    bool is_real = !journal->replay && !journal->is_repeat;
    if (is_real && !user_folder_remove(slots->folder, request->file) && errno != ENOENT) {
        const char *cause = strerror(errno);
        report_error(slots->simulation->diagnostics, source_of(slots, request), "cannot delete: %s",
                     cause);
    }
    note_folder_changed(slots, journal);
}

static bool read_slot(Slots *slots, const Request *request, const SlotJournal *journal,
                      Buffer *bytes) {
    bool was_read = !journal->replay && user_folder_read(slots->folder, request->file, bytes);
    const char *cause =
        journal->replay || errno == ENOENT ? "there is no such save" : strerror(errno);
    if (!journal_outcome(journal, was_read)) {
        report_error(slots->simulation->diagnostics, source_of(slots, request), "cannot load: %s",
                     cause);
        return false;
    }
    if (journal->record) buffer_put_bytes(journal->record, buffer_text(bytes), bytes->size);
    if (journal->replay) {
        Reader recorded = reader_bytes(journal->replay);
        buffer_append(bytes, recorded.next, reader_left(&recorded));
    }
    return true;
}

static bool load(Slots *slots, const Request *request, const SlotJournal *journal) {
    Name outer = begin_reports(slots, request);
    Buffer bytes = {0};
    bool is_loaded = read_slot(slots, request, journal, &bytes) &&
                     save_load(slots->simulation, &bytes, source_of(slots, request));
    buffer_free(&bytes);
    diagnostics_end(slots->simulation->diagnostics, outer);
    announce(slots, request, is_loaded ? LOADED : LOAD_FAILED);
    return is_loaded;
}

void slots_drop_requests(Slots *slots) {
    free_requests(&slots->requests);
}

bool slots_have_requests(const Slots *slots) {
    return slots->requests.count > 0;
}

/* What scripts ask for meanwhile, as from `on_reload`, waits for the next tick. */
bool slots_apply_requests(Slots *slots, const SlotJournal *given) {
    SlotJournal journal = *given;
    Requests requests = slots->requests;
    slots->requests = (Requests){0};
    bool has_loaded = false;
    array_each (request, &requests) {
        /* With edited scripts, a repeated tick may ask for what it did not the first time. */
        if (journal.is_repeat && journal.replay && !reader_left(journal.replay))
            journal.replay = NULL;
        switch (request->action) {
        case SLOT_SAVE: save(slots, request, &journal); break;
        case SLOT_LOAD: has_loaded |= load(slots, request, &journal); break;
        case SLOT_DELETE: delete_slot(slots, request, &journal); break;
        }
    }
    free_requests(&requests);
    return has_loaded;
}
