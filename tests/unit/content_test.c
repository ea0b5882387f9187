/* What the content layer promises to reloads, and the prototype reader under seeded damage. */
#include "base/random.h"
#include "files/zip_writer.h"
#include "levels/level.h"
#include "scratch_content.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static int64_t max_of(Scratch *scratch, const char *type) {
    return scratch_value(scratch, type, "Stats", "max").integer;
}

static void edit(Scratch *scratch, const char *name, const char *text) {
    scratch_write(scratch, name, text);
    scratch_reload(scratch, name);
}

static void open_two_files(Scratch *scratch) {
    scratch_write(scratch, "actors/a.xml",
                  "<Actors><Actor type='Rat'><Stats max='4'/></Actor>"
                  "<Actor type='Bat'><Stats max='5'/></Actor></Actors>");
    scratch_write(scratch, "actors/b.xml",
                  "<Actor type='King' parent='Rat'><Position x='1'/></Actor>");
    scratch_open(scratch);
    assert_int_equal(scratch->diagnostics.current.count, 0);
}

static void unchanged_parts_keep_their_addresses(void **state) {
    Scratch *scratch = *state;
    open_two_files(scratch);
    Blueprint *bat = blueprint_retain(content_prototype(scratch->content, "Bat"));
    Blueprint *king = blueprint_retain(content_prototype(scratch->content, "King"));
    edit(scratch, "actors/a.xml",
         "<Actors><Actor type='Rat'><Stats max='9'/></Actor>"
         "<Actor type='Bat'><Stats max='5'/></Actor></Actors>");
    assert_int_equal(max_of(scratch, "King"), 9);
    assert_ptr_equal(content_prototype(scratch->content, "Bat"), bat);
    assert_ptr_equal(content_prototype(scratch->content, "King")->components[0],
                     king->components[0]);
    blueprint_release(bat);
    blueprint_release(king);
}

static void saving_the_same_bytes_is_no_change(void **state) {
    Scratch *scratch = *state;
    open_two_files(scratch);
    scratch_write(scratch, "actors/b.xml", scratch_read(scratch, "actors/b.xml"));
    assert_int_equal(scratch_reload(scratch, "actors/b.xml"), 0);
    assert_int_equal(scratch_reload(scratch, "actors"), 0);
    scratch_write(scratch, "actors/b.xml~", "<");
    assert_int_equal(scratch_reload(scratch, "actors/b.xml~"), 0);
}

static void a_file_with_a_new_error_changes_nothing(void **state) {
    static const char *const BROKEN[] = {"", "<Actors><Actor type='Rat'><Stats max='9'/></Actor>",
                                         ("<Actors><Actor type='Rat'><Stats max='9'/></Actor>"
                                          "<Actor type='Bat'><Stats mox='1'/></Actor></Actors>")};
    Scratch *scratch = *state;
    open_two_files(scratch);
    for (size_t i = 0; i < COUNT_OF(BROKEN); i++) {
        edit(scratch, "actors/a.xml", BROKEN[i]);
        assert_int_equal(scratch->diagnostics.current.count, 1);
        assert_int_equal(max_of(scratch, "Rat"), 4);
        assert_int_equal(max_of(scratch, "Bat"), 5);
    }
    edit(scratch, "actors/a.xml", "<Actor type='Rat'><Stats max='9'/></Actor>");
    assert_int_equal(scratch->diagnostics.current.count, 0);
    assert_int_equal(max_of(scratch, "King"), 9);
    assert_null(content_prototype(scratch->content, "Bat"));
}

static void an_old_error_does_not_hold_back_an_edit(void **state) {
    Scratch *scratch = *state;
    scratch_write(
        scratch, "actors/a.xml",
        "<Actors><Actor type='Rat'><Stats/></Actor><Actor type='Bat'><No/></Actor></Actors>");
    scratch_open(scratch);
    edit(scratch, "actors/a.xml",
         "<Actors><Actor type='Rat'><Stats max='7'/></Actor>\n<Actor "
         "type='Bat'><No/></Actor></Actors>");
    assert_int_equal(max_of(scratch, "Rat"), 7);
    assert_null(content_prototype(scratch->content, "Bat"));
}

static void a_refused_edit_is_taken_once_what_it_needs_exists(void **state) {
    Scratch *scratch = *state;
    open_two_files(scratch);
    edit(scratch, "actors/b.xml", "<Actor type='King' parent='Royal'/>");
    assert_int_equal(max_of(scratch, "King"), 4);
    scratch_write(scratch, "actors/new/deep/royal.xml",
                  "<Actor type='Royal'><Stats max='20'/></Actor>");
    assert_int_equal(scratch_reload(scratch, "actors/new"), 1);
    assert_int_equal(max_of(scratch, "King"), 20);
    assert_int_equal(scratch->diagnostics.current.count, 0);
}

static void an_heir_outlives_its_deleted_parent(void **state) {
    Scratch *scratch = *state;
    open_two_files(scratch);
    remove(scratch_path(scratch, "actors/a.xml"));
    scratch_reload(scratch, "actors/a.xml");
    assert_null(content_prototype(scratch->content, "Rat"));
    assert_int_equal(max_of(scratch, "King"), 4);
    assert_int_equal(scratch->diagnostics.current.count, 1);
}

static void write_png_header(Scratch *scratch, const char *name, char width, char height) {
    char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0w\0\0\0h";
    header[19] = width;
    header[23] = height;
    scratch_write_bytes(scratch, name, header, sizeof header);
}

static void images_follow_their_files(void **state) {
    Scratch *scratch = *state;
    scratch_write(scratch, "actors/a.xml", "<Actor type='Rat'><Stats image='Foes\\RAT'/></Actor>");
    write_png_header(scratch, "assets/run/run10.png", 10, 8);
    write_png_header(scratch, "assets/run/Run9.png", 9, 12);
    scratch_open(scratch);
    const Image *run =
        content_image(scratch->content, names_intern(scratch->names, "run"), NO_SOURCE);
    assert_int_equal(run->frames[0].width, 9);
    assert_int_equal(run->width, 10);
    assert_int_equal(run->height, 12);

    const Image *rat =
        content_image(scratch->content, names_intern(scratch->names, "Foes\\RAT"), NO_SOURCE);
    assert_int_equal(rat->frame_count, 0);
    assert_int_equal(scratch->diagnostics.current.count, 1);
    write_png_header(scratch, "assets/foes/rat@24x16.png", 72, 32);
    scratch_reload(scratch, "assets/foes");
    assert_int_equal(rat->frame_count, 6);
    assert_int_equal(rat->frames[4].y, 16);
    assert_int_equal(scratch->diagnostics.current.count, 0);

    edit(scratch, "assets/foes/rat@24x16.png", "");
    assert_int_equal(rat->frame_count, 6);
    assert_int_equal(scratch->diagnostics.current.count, 1);
}

static void damaged_files_load_or_are_reported(void **state) {
    static const char WHOLE[] =
        "<?xml version='1.0'?><Actors><!-- c --><Actor type='Rat' tags='a b'><Position x='1e3'/>"
        "<Stats max='4' tint='#f80' mood='calm' route='0,0 1,2' awake='yes'><Title>a&amp;b</Title>"
        "<Line>x</Line><Line><![CDATA[y]]></Line><Drop type='Bat' count='2'/>"
        "<Extra a='1'><b>2</b><b c='3'/></Extra></Stats></Actor><Actor type='Bat' parent='Rat'>"
        "<Stats remove='true'/></Actor><Patch type='Rat'><Stats max='5'/></Patch></Actors>";
    static const char LETTERS[] = "0123456789-.,# abRe_\n<>/'&\xff";
    Scratch *scratch = *state;
    scratch_write(scratch, "actors/a.xml", WHOLE);
    scratch_open(scratch);
    assert_int_equal(scratch->diagnostics.current.count, 0);
    Random random = random_seeded(1);
    for (int round = 0; round < 3000; round++) {
        char text[sizeof WHOLE];
        memcpy(text, WHOLE, sizeof text);
        for (uint64_t changes = random_up_to(&random, 2) + 1; changes > 0; changes--)
            text[random_up_to(&random, sizeof text - 2)] =
                LETTERS[random_up_to(&random, sizeof LETTERS - 1)];
        scratch_write_bytes(scratch, "actors/a.xml", text, sizeof text - 1);
        scratch_reload(scratch, "actors/a.xml");
        assert_true(scratch->diagnostics.current.count ||
                    content_prototype_count(scratch->content) == 2);
    }
    edit(scratch, "actors/a.xml", WHOLE);
    assert_int_equal(scratch->diagnostics.current.count, 0);
    assert_int_equal(max_of(scratch, "Rat"), 5);
}

static void damaged_zips_open_or_are_reported(void **state) {
    static const char *const PATHS[] = {"mod.xml", "actors/a.xml", "assets/deep/b.png"};
    Scratch *scratch = *state;
    ZipFiles writer = {0};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++)
        buffer_printf(&zip_files_add(&writer, PATHS[i])->bytes, "%0200d", 1);
    Buffer zip = {0};
    assert_true(zip_files_write(&writer, &zip, &scratch->text));
    zip_files_free(&writer);
    Random random = random_seeded(2);
    int opened = 0;
    for (int round = 0; round < 500; round++) {
        char *byte = &zip.bytes[random_up_to(&random, zip.size - 1)];
        char whole = *byte;
        *byte = (char)random_next(&random);
        scratch_write_bytes(scratch, "game.zip", zip.bytes, zip.size);
        *byte = whole;
        size_t errors = scratch->diagnostics.errors;
        Files *files =
            files_open(scratch->names, &scratch->diagnostics, scratch_path(scratch, "game.zip"));
        FileList all = {0};
        if (files) files_list_in(files_package(files, LAYER_GAME), "", NULL, &all);
        bool fine = files != NULL;
        array_each (file, &all) {
            buffer_truncate(&scratch->text, 0);
            fine = files_read(files, *file, &scratch->text) && fine;
        }
        assert_int_equal(fine, scratch->diagnostics.errors == errors);
        opened += fine;
        array_free(&all);
        if (files) files_close(files);
    }
    assert_in_range(opened, 1, 499);
    buffer_free(&zip);
}

static void a_level_that_comes_back_takes_its_error_away(void **state) {
    Scratch *scratch = *state;
    scratch_open(scratch);
    assert_null(content_load_level(scratch->content, "Levels/Cave.xml", NO_SOURCE));
    assert_int_equal(scratch->diagnostics.current.count, 1);
    scratch_write(scratch, "levels/cave.xml", "<Level/>");
    scratch_reload(scratch, "levels");
    Level *level = content_load_level(scratch->content, "Levels/Cave.xml", NO_SOURCE);
    assert_non_null(level);
    level_free(level);
    assert_int_equal(scratch->diagnostics.current.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(unchanged_parts_keep_their_addresses),
        SCRATCH_TEST(saving_the_same_bytes_is_no_change),
        SCRATCH_TEST(a_file_with_a_new_error_changes_nothing),
        SCRATCH_TEST(an_old_error_does_not_hold_back_an_edit),
        SCRATCH_TEST(a_refused_edit_is_taken_once_what_it_needs_exists),
        SCRATCH_TEST(an_heir_outlives_its_deleted_parent),
        SCRATCH_TEST(images_follow_their_files),
        SCRATCH_TEST(a_level_that_comes_back_takes_its_error_away),
        SCRATCH_TEST(damaged_files_load_or_are_reported),
        SCRATCH_TEST(damaged_zips_open_or_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
