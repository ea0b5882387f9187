/* troupe test: runs the game's tests or, with --mod, those of the mods named. */
#include "bindings/testing/testing.h"
#include "cli/commands.h"

#include <string.h>

/* Whether a folder above the file is a game or a mod of its own. */
static bool belongs_to_another(const File *file) {
    static const char *const MANIFESTS[] = {"game.xml", "mod.xml"};
    bool found = false;
    Buffer path = {0};
    for (const char *slash = strchr(file->path, '/'); slash; slash = strchr(slash + 1, '/')) {
        for (size_t i = 0; i < COUNT_OF(MANIFESTS); i++) {
            buffer_truncate(&path, 0);
            buffer_printf(&path, "%.*s/%s", (int)(slash - file->path), file->path, MANIFESTS[i]);
            found = found || files_find_in(file->package, path.bytes);
        }
    }
    buffer_free(&path);
    return found;
}

static void find_tests(const Content *content, const Options *options, FileList *found) {
    if (!options->mods.count)
        files_list_in(files_package(content->files, LAYER_GAME), "tests", "_test.lua", found);
    for (size_t i = 0; i < mods_count(content->mods); i++) {
        const Mod *mod = mods_at(content->mods, i);
        if (mod->forced && mod->loaded) files_list_in(mod->package, "tests", "_test.lua", found);
    }
}

int command_test(const Options *options) {
    Session *session = command_open(options);
    if (!session) return EXIT_REPORTED;
    FileList files = {0};
    find_tests(session->content, options, &files);
    TestRun run = {.filter = options->filter, .seed = options->seed};
    array_each (file, &files)
        if (!belongs_to_another(*file)) testing_run_file(session, *file, &run);
    array_free(&files);

    if (!run.passed && !run.failed && options->filter)
        report_error(&session->diagnostics, NO_SOURCE, "no test has '%s' in its name or its file's",
                     options->filter);
    else if (!run.passed && !run.failed)
        report_error(&session->diagnostics, NO_SOURCE,
                     "there are no tests; they go in files such as tests/rat_test.lua");
    printf("%zu passed, %zu failed\n", run.passed, run.failed);
    int status = command_close(session);
    return run.failed ? EXIT_REPORTED : status;
}
