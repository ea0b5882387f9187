#include "session/reports.h"

#include "base/date.h"
#include "platform/platform.h"

enum { LARGEST_LOG = 1 << 20, SECONDS_BETWEEN_RECORDINGS = 10 };

struct Reports {
    Session *session;
    const char *folder;
    FILE *log; /* NULL if it cannot be written */
    size_t logged, errors;
    bool owes_recording;
    double next_recording;
};

static Name path_of(const Reports *reports, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", reports->folder, name);
    Name whole = names_intern(reports->session->names, path.bytes);
    buffer_free(&path);
    return whole;
}

static void write_heading(const Reports *reports) {
    Date now = date_at(clock_calendar(), 0);
    char day[DATE_TEXT_SIZE], hour[DATE_TEXT_SIZE];
    date_write(day, 'F', &now);
    date_write(hour, 'T', &now);
    const Content *content = reports->session->content;
    fprintf(reports->log, "\n%s %s UTC: %s, on Troupe " TROUPE_VERSION " for %s\n", day, hour,
            content->game.id, system_name());
    for (size_t i = 0; i < mods_count(content->mods); i++) {
        const Mod *mod = mods_at(content->mods, i);
        if (mod->loaded)
            fprintf(reports->log, "with the mod %s %s\n", mod->manifest.id, mod->manifest.version);
    }
    fflush(reports->log);
}

Reports *reports_open(Session *session) {
    Reports *reports = memory_zeroed(1, sizeof *reports);
    *reports = (Reports){session, timeline_user_folder(session->timeline)};
    Name log = path_of(reports, "log.txt");
    disk_make_folders(reports->folder);
    if (disk_status(log).size > LARGEST_LOG) disk_rename(log, path_of(reports, "log-older.txt"));
    reports->log = disk_open(log, "ab");
    if (reports->log) write_heading(reports);
    process_log_aborts(log);
    return reports;
}

static void write_log(Reports *reports) {
    Buffer *transcript = reports->session->diagnostics.transcript;
    if (reports->log && transcript->size && reports->logged < LARGEST_LOG) {
        reports->logged += fwrite(transcript->bytes, 1, transcript->size, reports->log);
        fflush(reports->log);
    }
    buffer_truncate(transcript, 0);
}

static void record_error(Reports *reports) {
    reports->owes_recording = false;
    reports->next_recording = clock_seconds() + SECONDS_BETWEEN_RECORDINGS;
    timeline_write_recent(reports->session->timeline, path_of(reports, "last-error.replay"));
}

/* An error that repeats is counted again, but not printed again. */
bool reports_update(Reports *reports) {
    const Diagnostics *diagnostics = &reports->session->diagnostics;
    bool is_new = diagnostics->errors > reports->errors && diagnostics->transcript->size;
    reports->owes_recording |= is_new;
    if (reports->owes_recording && clock_seconds() >= reports->next_recording)
        record_error(reports);
    reports->errors = diagnostics->errors;
    write_log(reports);
    return is_new;
}

void reports_close(Reports *reports) {
    if (!reports) return;
    reports->next_recording = 0;
    reports_update(reports);
    timeline_write_recent(reports->session->timeline, path_of(reports, "last-played.replay"));
    write_log(reports);
    if (reports->log) fclose(reports->log);
    free(reports);
}
