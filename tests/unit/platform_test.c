#include "scratch_content.h"

#include "base/calendar.h"
#include "base/date.h"
#include "base/text.h"
#include "files/scan.h"
#include "platform/platform.h"

#include <errno.h>
#include <fnmatch.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <cmocka.h>

static const char *within(void **state, const char *name) {
    Scratch *scratch = *state;
    char path[256];
    snprintf(path, sizeof path, "%s/%s", scratch->folder, name);
    return names_intern(scratch->names, path);
}

static void add_name(void *names, const char *name, DiskKind kind) {
    (void)kind;
    buffer_printf(names, "%s ", name);
}

static void expect_only(void **state, const char *expected) {
    Buffer names = {0};
    assert_true(disk_list(within(state, ""), add_name, &names));
    assert_string_equal(buffer_text(&names), expected);
    buffer_free(&names);
}

static void a_killed_write_leaves_the_old_file_and_nothing_else(void **state) {
    const char *path = within(state, "slot");
    assert_true(disk_write(path, "old", 3));
    pid_t child = fork();
    if (child == 0) {
        static const char BYTES[8192];
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        _exit(disk_write(path, BYTES, sizeof BYTES));
    }
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(WTERMSIG(status), SIGXFSZ);
    assert_int_equal(disk_status(path).size, 3);
    expect_only(state, "slot ");
}

static void a_write_clears_away_a_temporary_file_that_was_left(void **state) {
    fclose(disk_open(within(state, ".troupe-0.tmp"), "wb"));
    assert_true(disk_write(within(state, "other"), "new", 3));
    expect_only(state, "other ");
}

static void a_lock_keeps_others_out_until_it_ends(void **state) {
    const char *path = within(state, "lock");
    DiskLock *lock = disk_lock(path, 0);
    assert_non_null(lock);
    assert_null(disk_lock(path, 0.01));
    assert_int_equal(errno, EAGAIN);
    disk_unlock(lock);
    lock = disk_lock(path, 0);
    assert_non_null(lock);
    disk_unlock(lock);
}

static void add_path(void *names, const char *path) {
    add_name(names, path_name(path), DISK_FILE);
}

static void expect_scanned(Scan *scan, const char *expected) {
    Buffer names = {0};
    for (double deadline = clock_seconds() + 60; !names.size && clock_seconds() < deadline;) {
        scan_continue(scan, add_path, &names);
        clock_sleep(0.005);
    }
    assert_string_equal(buffer_text(&names), expected);
    buffer_free(&names);
}

static void a_scan_finds_each_kind_of_change_once(void **state) {
    disk_write(within(state, "kept"), "1", 1);
    disk_write(within(state, "edited"), "1", 1);
    Scan *scan = scan_create();
    assert_true(scan_add_folder(scan, ((Scratch *)*state)->folder));
    disk_write(within(state, "edited"), "22", 2);
    expect_scanned(scan, "edited ");
    disk_write(within(state, "known"), "1", 1);
    scan_accept(scan, within(state, "known"));
    disk_make_folders(within(state, "new"));
    expect_scanned(scan, "new ");
    disk_remove(within(state, "edited"));
    expect_scanned(scan, "edited ");
    scan_destroy(scan);
}

static void a_folder_is_what_comes_before_the_last_name(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{"a/b/c", "a/b"}, {"a/b/", "a"}, {"a//b", "a"},
                                           {"/a", "/"},      {"/", "/"},    {"a", "."}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *folder = path_folder(CASES[i][0]);
        assert_string_equal(folder, CASES[i][1]);
        free(folder);
    }
}

static void the_zone_is_that_of_the_moment_asked_about(void **state) {
    (void)state;
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", true);
    tzset();
    assert_int_equal(clock_zone_offset(calendar_days(2024, 1, 15) * 86400), 3600);
    assert_int_equal(clock_zone_offset(calendar_days(2024, 7, 15) * 86400), 7200);
}

static void the_calendar_agrees_with_the_c_library(void **state) {
    (void)state;
    for (int year = -500; year < 2500; year += 7) {
        for (int month = -14; month < 27; month++) {
            struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = 31};
            assert_int_equal(calendar_days(year, month, 31) * 86400, timegm(&date));
        }
    }
}

static void dates_are_written_as_the_c_library_does(void **state) {
    (void)state;
    for (time_t time = -5000000000; time < 5000000000; time += 1000003) {
        Date date = date_at(time, 0);
        for (const char *letter = "aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%"; *letter; letter++) {
            char expected[DATE_TEXT_SIZE], text[DATE_TEXT_SIZE];
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
            strftime(expected, sizeof expected, (char[]){'%', *letter, '\0'}, gmtime(&time));
            assert_true(date_write(text, *letter, &date));
            assert_string_equal(text, expected);
        }
    }
}

/* Spells out `number` in these letters, so that counting gives every short text. */
static void spell(char *text, unsigned number, const char *letters) {
    for (; number; number = (number - 1) / strlen(letters))
        *text++ = letters[(number - 1) % strlen(letters)];
    *text = '\0';
}

static void wildcards_agree_with_the_c_library(void **state) {
    (void)state;
    char pattern[16];
    char text[16];
    for (unsigned i = 0; i < 1365 * 63; i++) {
        spell(pattern, i / 63, "aB*?");
        spell(text, i % 63, "Ab");
        assert_int_equal(text_matches(text, (Span){pattern, strlen(pattern)}),
                         fnmatch(pattern, text, FNM_CASEFOLD) == 0);
    }
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, scratch_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_killed_write_leaves_the_old_file_and_nothing_else),
        IN_SCRATCH(a_write_clears_away_a_temporary_file_that_was_left),
        IN_SCRATCH(a_lock_keeps_others_out_until_it_ends),
        IN_SCRATCH(a_scan_finds_each_kind_of_change_once),
        cmocka_unit_test(a_folder_is_what_comes_before_the_last_name),
        cmocka_unit_test(the_zone_is_that_of_the_moment_asked_about),
        cmocka_unit_test(the_calendar_agrees_with_the_c_library),
        cmocka_unit_test(dates_are_written_as_the_c_library_does),
        cmocka_unit_test(wildcards_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
