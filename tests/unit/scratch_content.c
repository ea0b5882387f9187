#include "scratch_content.h"

#include "platform/platform.h"

#include <ftw.h>
#include <libgen.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static const Property POSITION[] = {{"x", PROPERTY_NUMBER}, {"y", PROPERTY_NUMBER}};
static const Property DROP[] = {{"type", PROPERTY_PROTOTYPE}, {"count", PROPERTY_INTEGER}};
static const char *const MOODS[] = {"calm", "angry", NULL};
static const Property STATS[] = {
    {"max", PROPERTY_INTEGER, .initial_text = "3", .min = 1, .max = 99},
    {"top_speed", PROPERTY_NUMBER},
    {"title", PROPERTY_STRING},
    {"tint", PROPERTY_COLOR},
    {"awake", PROPERTY_BOOLEAN},
    {"mood", PROPERTY_ENUM, .choices = MOODS},
    {"image", PROPERTY_IMAGE},
    {"route", PROPERTY_PATH},
    {"extra", PROPERTY_TABLE},
    {"line", PROPERTY_LIST, .item_type = PROPERTY_STRING},
    {"drops", PROPERTY_LIST, .item_type = PROPERTY_TABLE, .element = "Drop", .fields = DROP,
     .field_count = COUNT_OF(DROP)},
};

int scratch_set_up(void **state) {
    Scratch *scratch = memory_zeroed(1, sizeof *scratch);
    *scratch = (Scratch){"/tmp/troupe-test-XXXXXX", names_create()};
    *state = scratch;
    return mkdtemp(scratch->folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int scratch_tear_down(void **state) {
    Scratch *scratch = *state;
    if (scratch->content) content_close(scratch->content);
    int result = nftw(scratch->folder, remove_entry, FOLDER_MAX_DEPTH, FTW_DEPTH | FTW_PHYS);
    diagnostics_free(&scratch->diagnostics);
    names_destroy(scratch->names);
    buffer_free(&scratch->path);
    buffer_free(&scratch->text);
    free(scratch);
    return result;
}

const char *scratch_path(Scratch *scratch, const char *name) {
    buffer_truncate(&scratch->path, 0);
    buffer_printf(&scratch->path, "%s/%s", scratch->folder, name);
    return scratch->path.bytes;
}

const char *scratch_read(Scratch *scratch, const char *name) {
    buffer_truncate(&scratch->text, 0);
    assert_true(disk_read(scratch_path(scratch, name), FILE_MAX_SIZE, &scratch->text));
    return buffer_text(&scratch->text);
}

void scratch_write_bytes(Scratch *scratch, const char *name, const char *bytes, size_t size) {
    char *folder = memory_copy_text(scratch_path(scratch, name));
    disk_make_folders(dirname(folder));
    free(folder);
    FILE *file = fopen(scratch_path(scratch, name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

void scratch_write(Scratch *scratch, const char *name, const char *text) {
    scratch_write_bytes(scratch, name, text, strlen(text));
}

void scratch_open(Scratch *scratch) {
    /* The standard library's prototypes need its scripts, so the game replaces their file. */
    Files *files = files_open(scratch->names, &scratch->diagnostics, NULL);
    FileList standard = {0};
    files_list(files, "actors", ".xml", &standard);
    array_each (file, &standard)
        scratch_write(scratch, (*file)->path, "<Actors/>");
    array_free(&standard);
    files_close(files);

    scratch->content = content_open(scratch->names, &scratch->diagnostics,
                                    &(ContentOptions){.game = scratch->folder});
    assert_non_null(scratch->content);
    Schemas *schemas = scratch->content->schemas;
    schemas_declare(schemas, &(SchemaDef){"Position", .properties = POSITION,
                                          .property_count = COUNT_OF(POSITION)});
    schemas_declare(schemas,
                    &(SchemaDef){"Stats", .properties = STATS, .property_count = COUNT_OF(STATS)});
    content_resolve(scratch->content);
}

size_t scratch_reload(Scratch *scratch, const char *name) {
    FileList changed = {0};
    const char *path = scratch_path(scratch, name);
    content_refresh(scratch->content, &path, 1, &changed);
    content_resolve(scratch->content);
    size_t count = changed.count;
    array_free(&changed);
    return count;
}

Value scratch_value(Scratch *scratch, const char *type, const char *component,
                    const char *property) {
    const Blueprint *blueprint = content_prototype(scratch->content, type);
    assert_non_null(blueprint);
    const ComponentSpec *spec =
        blueprint_component(blueprint, names_intern(scratch->names, component));
    assert_non_null(spec);
    return spec->values[schema_property(spec->schema, property) - spec->schema->properties];
}
