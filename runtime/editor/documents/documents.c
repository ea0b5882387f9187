#include "editor/documents/documents.h"

#include "editor/documents/text_diff.h"
#include "files/drafts.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

static bool are_equal(const Buffer *a, const Buffer *b) {
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

static Buffer copy_of(const Buffer *text, size_t start, size_t end) {
    Buffer copy = {0};
    buffer_append(&copy, buffer_text(text) + start, end - start);
    return copy;
}

static void assign(Buffer *to, const Buffer *from) {
    buffer_truncate(to, 0);
    buffer_append(to, buffer_text(from), from->size);
}

static void replace_bytes(Buffer *text, size_t start, size_t end, const char *bytes, size_t size) {
    size_t rest = text->size - end;
    buffer_extend(text, size);
    memmove(text->bytes + start + size, text->bytes + end, rest);
    memcpy(text->bytes + start, bytes, size);
    buffer_truncate(text, start + size + rest);
}

static void update_draft(const Document *document) {
    files_set_draft(document->package, document->disk_path,
                    document->is_unsaved ? &document->text : NULL,
                    document->parsed ? xml_text_root(document->parsed) : NULL);
}

XmlText *document_take_parsed(Document *document) {
    XmlText *parsed = document->parsed;
    document->parsed = NULL;
    update_draft(document);
    return parsed;
}

static void note_change(Document *document) {
    document->needs_reload = true;
    document->is_unsaved = !are_equal(&document->text, &document->saved);
    xml_text_close(document_take_parsed(document));
}

/* Frees those from `start` up to `end`. */
static void drop_splices(Splices *splices, size_t start, size_t end) {
    if (start == end) return;
    for (size_t i = start; i < end; i++) {
        buffer_free(&splices->items[i].removed);
        buffer_free(&splices->items[i].inserted);
    }
    memmove(splices->items + start, splices->items + end, (splices->count - end) * sizeof(Splice));
    splices->count -= end - start;
}

void documents_free(Documents *documents) {
    drop_splices(&documents->done, 0, documents->done.count);
    documents_forget_undone(documents);
    array_free(&documents->done);
    array_free(&documents->undone);
    array_each (entry, &documents->all) {
        Document *document = *entry;
        document->is_unsaved = false;
        xml_text_close(document_take_parsed(document));
        buffer_free(&document->text);
        buffer_free(&document->saved);
        free(document->disk_path);
        free(document);
    }
    array_free(&documents->all);
    tiled_packer_free(&documents->packer);
}

static bool read_disk(const char *path, Buffer *bytes) {
    return !disk_has(path) || disk_read(path, FILE_MAX_SIZE, bytes);
}

Document *documents_open(Documents *documents, const Package *package, Name label,
                         const char *disk_path, Buffer *why) {
    array_each (known, &documents->all)
        if (strcmp((*known)->disk_path, disk_path) == 0) return *known;
    Document opened = {package, label, .disk_version = disk_status(disk_path).version};
    if (!read_disk(disk_path, &opened.saved)) {
        buffer_append_text(why, strerror(errno));
        buffer_free(&opened.saved);
        return NULL;
    }
    opened.disk_path = memory_copy_text(disk_path);
    assign(&opened.text, &opened.saved);
    Document *document = memory_zeroed(1, sizeof *document);
    *document = opened;
    array_push(&documents->all, document);
    return document;
}

void documents_take_changes(Documents *documents, FolderList *disk_paths) {
    array_each (entry, &documents->all) {
        Document *document = *entry;
        if (!document->needs_reload) continue;
        document->needs_reload = false;
        /* A new file's folder may be new too. */
        array_push(disk_paths, disk_has(document->disk_path) ? memory_copy_text(document->disk_path)
                                                             : path_folder(document->disk_path));
    }
}

/* ---- History ---- */

/* Makes the splice, and turns it into its inverse. */
static void apply(Splice *splice) {
    Buffer inserted = splice->inserted;
    replace_bytes(&splice->document->text, splice->start, splice->start + splice->removed.size,
                  buffer_text(&inserted), inserted.size);
    splice->inserted = splice->removed;
    splice->removed = inserted;
    note_change(splice->document);
}

/* A line may be megabytes of tiles, of which a few changed. */
static Hunk narrowed(Hunk hunk, const char *old, const char *new) {
    while (hunk.old_start < hunk.old_end && hunk.new_start < hunk.new_end) {
        if (old[hunk.old_start] == new[hunk.new_start])
            hunk.old_start++, hunk.new_start++;
        else if (old[hunk.old_end - 1] == new[hunk.new_end - 1])
            hunk.old_end--, hunk.new_end--;
        else
            break;
    }
    return hunk;
}

static void write_text(Documents *documents, Document *document, const Buffer *text) {
    Hunks hunks = text_diff(&document->text, text);
    while (hunks.count) {
        Hunk hunk = narrowed(array_pop(&hunks), buffer_text(&document->text), buffer_text(text));
        Splice splice = {document, hunk.old_start,
                         copy_of(&document->text, hunk.old_start, hunk.old_end),
                         copy_of(text, hunk.new_start, hunk.new_end), documents->step};
        apply(&splice);
        array_push(&documents->done, splice);
    }
    array_free(&hunks);
}

void documents_write(Documents *documents, Document *document, XmlText *text) {
    write_text(documents, document, xml_text_bytes(text));
    xml_text_close(document->parsed);
    document->parsed = text;
    update_draft(document);
}

void documents_roll_back(Documents *documents, size_t count) {
    for (size_t i = documents->done.count; i-- > count;)
        apply(&documents->done.items[i]);
    drop_splices(&documents->done, count, documents->done.count);
}

void documents_forget_undone(Documents *documents) {
    drop_splices(&documents->undone, 0, documents->undone.count);
}

void documents_end_step(Documents *documents) {
    documents->step++;
}

static bool move_step(Documents *documents, Splices *from, Splices *to) {
    if (!from->count) return false;
    uint64_t step = array_last(from).step;
    while (from->count && array_last(from).step == step) {
        apply(&array_last(from));
        array_push(to, array_pop(from));
    }
    documents_end_step(documents);
    return true;
}

bool documents_undo(Documents *documents) {
    return move_step(documents, &documents->done, &documents->undone);
}

bool documents_redo(Documents *documents) {
    return move_step(documents, &documents->undone, &documents->done);
}

/* ---- Other editors ---- */

/* Moves the splices past a change that is not among them, in which `size` bytes replace those from
 * `start` up to `end`. The step that it overlaps, and those beyond, can no longer be made. */
static void carry_history(Splices *splices, const Document *document, size_t start, size_t end,
                          size_t size) {
    for (size_t i = splices->count; i-- > 0;) {
        Splice *splice = &splices->items[i];
        if (splice->document != document) continue;
        if (splice->start + splice->removed.size <= start) {
            start = start - splice->removed.size + splice->inserted.size;
            end = end - splice->removed.size + splice->inserted.size;
        } else if (splice->start >= end) {
            splice->start = splice->start - (end - start) + size;
        } else {
            while (i + 1 < splices->count && splices->items[i + 1].step == splice->step)
                i++;
            drop_splices(splices, 0, i + 1);
            return;
        }
    }
}

/* Moves their hunks from the saved text's places to those in ours. False if two meet. */
static bool place_among(Hunks *theirs, const Hunks *ours) {
    size_t passed = 0;
    array_each (hunk, theirs) {
        while (passed < ours->count && ours->items[passed].old_end <= hunk->old_start)
            passed++;
        if (passed < ours->count && ours->items[passed].old_start < hunk->old_end) return false;
        if (!passed) continue;
        const Hunk *before = &ours->items[passed - 1];
        hunk->old_start = hunk->old_start - before->old_end + before->new_end;
        hunk->old_end = hunk->old_end - before->old_end + before->new_end;
    }
    return true;
}

static bool is_well_formed(Names *names, const Buffer *text) {
    Buffer why = {0};
    XmlText *xml = xml_text_open(names, NULL, buffer_text(text), text->size, &why);
    xml_text_close(xml);
    buffer_free(&why);
    return xml != NULL;
}

static bool merge(Documents *documents, Document *document, const Buffer *disk) {
    if (are_equal(disk, &document->saved) || are_equal(disk, &document->text)) return true;
    Hunks ours = text_diff(&document->saved, &document->text);
    Hunks theirs = text_diff(&document->saved, disk);
    Buffer merged = copy_of(&document->text, 0, document->text.size);
    bool fine = place_among(&theirs, &ours);
    for (size_t i = theirs.count; fine && i-- > 0;) {
        Hunk hunk = theirs.items[i];
        replace_bytes(&merged, hunk.old_start, hunk.old_end, buffer_text(disk) + hunk.new_start,
                      hunk.new_end - hunk.new_start);
    }
    fine = fine && (!ours.count || is_well_formed(documents->names, &merged));
    for (size_t i = theirs.count; fine && i-- > 0;) {
        Hunk hunk = theirs.items[i];
        size_t size = hunk.new_end - hunk.new_start;
        carry_history(&documents->done, document, hunk.old_start, hunk.old_end, size);
        carry_history(&documents->undone, document, hunk.old_start, hunk.old_end, size);
    }
    if (fine) assign(&document->text, &merged);
    buffer_free(&merged);
    array_free(&ours);
    array_free(&theirs);
    return fine;
}

static void merge_disk(Documents *documents, Document *document) {
    document->disk_version = disk_status(document->disk_path).version;
    Buffer disk = {0};
    document->conflicts =
        !read_disk(document->disk_path, &disk) || !merge(documents, document, &disk);
    if (!document->conflicts && !are_equal(&disk, &document->saved)) {
        assign(&document->saved, &disk);
        note_change(document);
    }
    buffer_free(&disk);
}

void documents_follow_disk(Documents *documents, Document *document) {
    bool may_be_resolved = document->conflicts && document->needs_reload;
    if (may_be_resolved || disk_status(document->disk_path).version != document->disk_version)
        merge_disk(documents, document);
}

/* ---- Saving ---- */

size_t documents_unsaved_count(const Documents *documents) {
    size_t count = 0;
    array_each (document, &documents->all)
        count += (*document)->is_unsaved;
    return count;
}

static bool write_disk(const Document *document) {
    if (!document->text.size) return disk_remove(document->disk_path);
    char *folder = path_folder(document->disk_path);
    disk_make_folders(folder);
    free(folder);
    return disk_write(document->disk_path, document->text.bytes, document->text.size);
}

bool documents_save(Documents *documents, Buffer *why) {
    array_each (entry, &documents->all) {
        Document *document = *entry;
        merge_disk(documents, document);
        if (!document->conflicts || !document->is_unsaved) continue;
        buffer_printf(why,
                      "another program has changed the same part of %s; undo or discard your "
                      "edits, or take that change back",
                      document->label);
        return false;
    }
    array_each (entry, &documents->all) {
        Document *document = *entry;
        if (!document->is_unsaved) continue;
        if (!write_disk(document)) {
            buffer_printf(why, "cannot write to %s: %s", document->label, strerror(errno));
            return false;
        }
        assign(&document->saved, &document->text);
        document->is_unsaved = false;
        update_draft(document);
    }
    return true;
}

void documents_discard(Documents *documents) {
    array_each (document, &documents->all)
        write_text(documents, *document, &(*document)->saved);
}
