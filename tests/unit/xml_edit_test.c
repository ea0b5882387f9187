/* Writing a value back changes the bytes that it must, and no others. */
#include "editor/documents/xml_edit.h"
#include "scratch_content.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static const char ACTORS[] = "actors/a.xml";

typedef struct {
    const char *before, *property, *value, *after;
} Case;

static PropertyEdit edit_of(Scratch *scratch, const char *name, const char *text) {
    const Schema *stats = schemas_find(scratch->content->schemas, "Stats");
    PropertyEdit edit = {stats, schema_property(stats, name)};
    assert_true(property_parse(edit.property, text, &edit.value, &scratch->text));
    return edit;
}

static Editing begin(Scratch *scratch, const Level *level) {
    static Documents documents;
    documents = (Documents){scratch->names};
    buffer_truncate(&scratch->text, 0);
    return (Editing){scratch->content, &documents, level, &scratch->text};
}

static void save(Editing *editing) {
    assert_true(documents_save(editing->documents, editing->why));
    documents_free(editing->documents);
}

/* The line that was written; zero if it was refused. */
static int keep(Scratch *scratch, const char *name, const char *text) {
    PropertyEdit edit = edit_of(scratch, name, text);
    Editing editing = begin(scratch, NULL);
    bool kept = xml_edit_prototype(&editing, "Rat", &edit);
    save(&editing);
    scratch_reload(scratch, "actors");
    if (kept) assert_true(value_equal(scratch_value(scratch, "Rat", "Stats", name), edit.value));
    value_release(edit.value);
    return kept ? editing.written.line : 0;
}

static void changes_only_the_value(void **state) {
    static const Case CASES[] = {
        {"\xef\xbb\xbf<!-- <Stats max='4'/> -->\r\n<Actor type='Rat'>\r\n\t<StatsComponent "
         "title='>' MAX = '4' />\r\n</Actor>",
         "max", "12",
         "\xef\xbb\xbf<!-- <Stats max='4'/> -->\r\n<Actor type='Rat'>\r\n\t<StatsComponent "
         "title='>' MAX = '12' />\r\n</Actor>"},
        {"<Actor type='Rat'><Stats><TopSpeed> <!-- px --> 4\n</TopSpeed></Stats></Actor>",
         "top_speed", "0.1",
         "<Actor type='Rat'><Stats><TopSpeed> <!-- px --> 0.1\n</TopSpeed></Stats></Actor>"},
        {"<Actor type='Rat'><Stats><Title><![CDATA[<a>]]></Title></Stats></Actor>", "title", "]]>",
         "<Actor type='Rat'><Stats><Title>]]&gt;</Title></Stats></Actor>"},
        {"<Actor type='Rat'><Stats><Title/></Stats></Actor>", "title", "é",
         "<Actor type='Rat'><Stats><Title>é</Title></Stats></Actor>"},
        {"<Actor type='Rat'><Stats max='4' /></Actor>", "title", "\"a\" & 'b'\n<",
         "<Actor type='Rat'><Stats max='4' title='&quot;a&quot; &amp; &apos;b&apos;&#10;&lt;' "
         "/></Actor>"},
        {"<Actor type='Rat'>\r\n  <Position/> <!-- here -->\r\n</Actor>\r\n", "tint", "#f80",
         "<Actor type='Rat'>\r\n  <Position/> <!-- here -->\r\n  <Stats "
         "tint=\"#ff8800\"/>\r\n</Actor>\r\n"},
        {"<Actor type='Rat'/>", "awake", "yes",
         "<Actor type='Rat'><Stats awake=\"true\"/></Actor>"},
        {"<Actor type='Rat'><Stats>\n <Line>a</Line>\n</Stats></Actor>", "line", "b c, d",
         "<Actor type='Rat'><Stats>\n <Line>b c</Line>\n <Line>d</Line>\n</Stats></Actor>"},
        {"<Actor type='Rat'><Stats>\n <Line>a</Line>\n <Line>b</Line>\n</Stats></Actor>", "line",
         "c", "<Actor type='Rat'><Stats>\n <Line>c</Line>\n</Stats></Actor>"},
        {"<Actors><Actor type='Base'><Stats max='4'/></Actor><Actor type='Bat'><Stats "
         "max='4'/></Actor><Actor type='Rat' parent='Base'/></Actors>",
         "max", "6",
         "<Actors><Actor type='Base'><Stats max='4'/></Actor><Actor type='Bat'><Stats "
         "max='4'/></Actor><Actor type='Rat' parent='Base'><Stats max=\"6\"/></Actor></Actors>"},
        {"<Actors><Patch type='Rat'><Stats max='5'/></Patch><Actor type='Rat'><Stats "
         "max='4'/></Actor></Actors>",
         "max", "6",
         "<Actors><Patch type='Rat'><Stats max='6'/></Patch><Actor type='Rat'><Stats "
         "max='4'/></Actor></Actors>"},
        {"<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xe9 --><Actor type='Rat'><Stats "
         "title=''/></Actor>",
         "title", "é€",
         "<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xe9 --><Actor type='Rat'><Stats "
         "title='&#233;&#8364;'/></Actor>"},
    };
    Scratch *scratch = *state;
    scratch_open(scratch);
    for (const Case *test = CASES; test < CASES + COUNT_OF(CASES); test++) {
        scratch_write(scratch, ACTORS, test->before);
        scratch_reload(scratch, ACTORS);
        assert_int_not_equal(keep(scratch, test->property, test->value), 0);
        assert_string_equal(scratch_read(scratch, ACTORS), test->after);
    }
    assert_int_equal(scratch->diagnostics.errors, 0);
}

static void append_utf16(Buffer *bytes, const char *ascii, bool big_endian) {
    buffer_append_text(bytes, big_endian ? "\xfe\xff" : "\xff\xfe");
    for (; *ascii; ascii++) {
        /* A tilde stands for U+3C3C, whose two bytes both look like "<". */
        char unit[2] = {*ascii == '~' ? '<' : 0, *ascii == '~' ? '<' : 0};
        if (*ascii != '~') unit[big_endian] = *ascii;
        buffer_append(bytes, unit, 2);
    }
}

static void keeps_utf16(void **state) {
    Scratch *scratch = *state;
    scratch_open(scratch);
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        Buffer before = {0};
        Buffer after = {0};
        append_utf16(&before, "<Actor type='Rat'>\r\n<Stats title='~'\r\n max='4'/></Actor>",
                     big_endian);
        append_utf16(&after, "<Actor type='Rat'>\r\n<Stats title='~'\r\n max='42'/></Actor>",
                     big_endian);
        scratch_write_bytes(scratch, ACTORS, before.bytes, before.size);
        scratch_reload(scratch, ACTORS);
        assert_int_equal(keep(scratch, "max", "42"), 3);
        scratch_read(scratch, ACTORS);
        assert_int_equal(scratch->text.size, after.size);
        assert_memory_equal(scratch->text.bytes, after.bytes, after.size);
        buffer_free(&before);
        buffer_free(&after);
    }
}

static void refuses_what_would_break_the_file(void **state) {
    static const char WHOLE[] = "<Actor type='Rat'><Stats title='a'/></Actor>";
    Scratch *scratch = *state;
    scratch_write(scratch, ACTORS, WHOLE);
    scratch_open(scratch);
    assert_int_equal(keep(scratch, "title", "\x01"), 0);
    assert_string_equal(scratch_read(scratch, ACTORS), WHOLE);
    scratch_write(scratch, ACTORS, "<Actor type='Rat'><Stats");
    assert_int_equal(keep(scratch, "title", "b"), 0);
    assert_string_equal(scratch_read(scratch, ACTORS), "<Actor type='Rat'><Stats");
}

/* Sets a property of the level's last placement or, without one, moves it by 10 and -5. */
static void check_placement(Scratch *scratch, const char *path, const Case *test) {
    scratch_write(scratch, path, test->before);
    scratch_reload(scratch, "levels");
    Level *level = content_load_level(scratch->content, path, NO_SOURCE);
    assert_non_null(level);
    const Placement *placement = &array_last(&level->placements);
    Editing editing = begin(scratch, level);
    if (test->property) {
        PropertyEdit edit = edit_of(scratch, test->property, test->value);
        assert_true(xml_edit_placement(&editing, placement, &edit));
        value_release(edit.value);
    } else {
        Point place = {placement->x + 10, placement->y - 5};
        assert_true(xml_edit_positions(&editing, &(Placings){&(Placing){placement, place}, 1}));
    }
    save(&editing);
    level_free(level);
    assert_string_equal(scratch_read(scratch, path), test->after);
}

#define LEVEL(last) "<Level><Spawn type='Rat' x='1' y='2'/>" last "</Level>"
#define MAP(last)                                                                                  \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"             \
    "<objectgroup offsetx='100'><object id='1' type='Rat' x='0' y='0'/>" last                      \
    "</objectgroup></map>"
#define OBJECT(properties)                                                                         \
    MAP("<object id='2' type='Rat' x='0' y='0'><properties>" properties "</properties></object>")

static void changes_one_placement(void **state) {
    static const Case SPAWNS[] = {
        {LEVEL("<Spawn type='Rat' x='3' y='4'/>"), "max", "9",
         LEVEL("<Spawn type='Rat' x='3' y='4'><Stats max=\"9\"/></Spawn>")},
        {LEVEL("<Actor name='a'><Stats max='2'/></Actor>"), "max", "9",
         LEVEL("<Actor name='a'><Stats max='9'/></Actor>")},
        {LEVEL("<Spawn y='4.5' type='Rat' x='3'/>"),
         .after = LEVEL("<Spawn y='-0.5' type='Rat' x='13'/>")},
        {LEVEL("<Spawn type='Rat'/>"), .after = LEVEL("<Spawn type='Rat' x='10' y='-5'/>")},
    };
    static const Case OBJECTS[] = {
        {MAP("<object id='2' type='Rat' x='4' y='8' width='6' height='6'/>"),
         .after = MAP("<object id='2' type='Rat' x='14' y='3' width='6' height='6'/>")},
        {MAP("<object id='2' type='Rat' x='0' y='0'/>"), "tint", "#ff880040",
         OBJECT("<property name=\"Stats.tint\" type=\"color\" value=\"#40ff8800\"/>")},
        {OBJECT("<property name='stats.TopSpeed' type='int' value='1'/>"), "top_speed", "1.5",
         OBJECT("<property name='stats.TopSpeed' type='float' value='1.5'/>")},
        {OBJECT("<property name='Stats.title'>a\nb</property>"), "title", "c",
         OBJECT("<property name='Stats.title'>c</property>")},
    };
    Scratch *scratch = *state;
    scratch_write(scratch, ACTORS, "<Actor type='Rat'><Stats/></Actor>");
    scratch_open(scratch);
    for (size_t i = 0; i < COUNT_OF(SPAWNS); i++)
        check_placement(scratch, "levels/one.xml", &SPAWNS[i]);
    for (size_t i = 0; i < COUNT_OF(OBJECTS); i++)
        check_placement(scratch, "levels/one.tmx", &OBJECTS[i]);
    assert_int_equal(scratch->diagnostics.errors, 0);
}

#define KEYED(first, second, rows, spawn)                                                          \
    "<Level>\n <Tiles decoration='true'>#</Tiles>\n <Key char='q' spawn='Rat'/>" first             \
    "\n <Tiles size='10'>" second "\n" rows "\n </Tiles>" spawn "\n</Level>"
#define PLAIN_KEY "<Key char='r' spawn='Rat'/>"
#define FULL_KEY                                                                                   \
    "<Key char='r' spawn='Rat' offset_x='1' align='floor' tags='a'><Stats title='r&amp;'/></Key>"

static void gives_a_characters_actor_a_spawn(void **state) {
    static const Case CASES[] = {
        {KEYED(PLAIN_KEY, "", "qr <!-- r -->\r\n.r#", ""), "max", "9",
         KEYED(PLAIN_KEY, "", "qr <!-- r -->\r\n..#",
               "\n <Spawn type=\"Rat\" x=\"15\" y=\"15\"><Stats max=\"9\"/></Spawn>")},
        {KEYED("", FULL_KEY, "rr", ""), "max", "9",
         KEYED("", FULL_KEY, "r.",
               "\n <Spawn type=\"Rat\" x=\"16\" y=\"10\" align=\"floor\" tags=\"a\"><Stats "
               "title=\"r&amp;\" max=\"9\"/></Spawn>")},
        {KEYED("", "", "#q", ""),
         .after = KEYED("", "", "#.", "\n <Spawn type=\"Rat\" x=\"25\" y=\"0\"/>")},
    };
    Scratch *scratch = *state;
    scratch_write(scratch, ACTORS, "<Actor type='Rat'><Stats/></Actor>");
    scratch_open(scratch);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        check_placement(scratch, "levels/one.xml", &CASES[i]);
    assert_int_equal(scratch->diagnostics.errors, 0);
}

static void keep_in_patch(Scratch *scratch, const char *type, const char *max) {
    PropertyEdit edit = edit_of(scratch, "max", max);
    Editing editing = begin(scratch, NULL);
    assert_true(xml_edit_prototype(&editing, type, &edit));
    save(&editing);
    assert_string_equal(editing.written.file, "actors/patches.xml");
    scratch_reload(scratch, "actors");
    assert_true(value_equal(scratch_value(scratch, type, "Stats", "max"), edit.value));
}

static void patches_a_standard_prototype(void **state) {
    Scratch *scratch = *state;
    scratch_open(scratch);
    /* This uncovers the standard Hud. */
    assert_int_equal(remove(scratch_path(scratch, "actors/std/std.xml")), 0);
    schemas_declare(scratch->content->schemas, &(SchemaDef){"Hud"});
    scratch_reload(scratch, "actors");
    keep_in_patch(scratch, "Hud", "7");
    keep_in_patch(scratch, "Hud", "8");
    assert_string_equal(
        scratch_read(scratch, "actors/patches.xml"),
        "<Actors>\n  <Patch type=\"Hud\">\n    <Stats max=\"8\"/>\n  </Patch>\n</Actors>\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(changes_only_the_value),
        SCRATCH_TEST(keeps_utf16),
        SCRATCH_TEST(refuses_what_would_break_the_file),
        SCRATCH_TEST(changes_one_placement),
        SCRATCH_TEST(gives_a_characters_actor_a_spawn),
        SCRATCH_TEST(patches_a_standard_prototype),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
