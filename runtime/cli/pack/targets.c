/* What each system needs beside the game. A target's runtime is a folder that `./dev dist` built:
 * the program, or the page's files, and the licences of the libraries in it. */
#include "base/text.h"
#include "cli/pack/pack.h"
#include "cli/pack/windows_program.h"
#include "files/listing.h"
#include "media/gfx/icon.h"
#include "media/gfx/png_stream.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

static const unsigned char OWN_NOTICES[] = {
#include "notices.inc"
};

static bool add_from_disk(Pack *pack, const char *path, const char *name) {
    if (disk_read(path, FILE_MAX_SIZE, &zip_files_add(&pack->files, name)->bytes)) return true;
    report_error(pack->content->diagnostics, NO_SOURCE, "cannot read %s: %s", path,
                 strerror(errno));
    return false;
}

static bool add_runtime(Pack *pack) {
    static const char *const PLACES[] = {"runtimes", "../lib/troupe/runtimes"};
    char *program = path_of_program();
    char *beside = path_folder(program ? program : ".");
    Buffer path = {0};
    Listing listing = {0};
    for (size_t i = 0; i < COUNT_OF(PLACES) && !listing.count; i++) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s/%s/%s", beside, PLACES[i], pack->options->target);
        listing_read_disk(&listing, path.bytes);
    }
    bool fine = listing.count > 0;
    if (!fine)
        report_error(pack->content->diagnostics, NO_SOURCE,
                     "there is no runtime in %s/%s/%s; a release of Troupe comes with it, and "
                     "./dev dist builds it",
                     beside, PLACES[0], pack->options->target);
    listing_sort(&listing);
    size_t folder_size = path.size;
    array_each (entry, &listing) {
        bool is_for_tools = text_ends_with(entry->name, ".ttf"); /* a browser lends no fonts */
        if (is_for_tools && !pack->options->developer_tools) continue;
        buffer_truncate(&path, folder_size);
        buffer_printf(&path, "/%s", entry->name);
        fine = fine && add_from_disk(pack, path.bytes, entry->name);
    }
    listing_free(&listing);
    buffer_free(&path);
    free(beside);
    free(program);
    return fine;
}

static bool add_this_program(Pack *pack) {
    char *program = path_of_program();
    bool added =
        add_from_disk(pack, program ? program : "", TROUPE_FOR_WINDOWS ? "troupe.exe" : "troupe");
    buffer_append(&zip_files_add(&pack->files, "LICENSES.txt")->bytes, OWN_NOTICES,
                  sizeof OWN_NOTICES);
    free(program);
    return added;
}

static ZipFile *find_added(Pack *pack, const char *name) {
    array_each (file, &pack->files)
        if (strcmp(file->path, name) == 0) return file;
    report_error(pack->content->diagnostics, NO_SOURCE, "the runtime for %s has no %s",
                 pack->options->target, name);
    return NULL;
}

/* Gives the runtime's program the game's name. */
static ZipFile *name_program(Pack *pack, const char *suffix) {
    Buffer name = {0};
    buffer_printf(&name, "troupe%s", suffix);
    ZipFile *program = find_added(pack, name.bytes);
    Name id = pack->content->game.id;
    buffer_truncate(&name, 0);
    buffer_printf(&name, "%s%s", names_alike(id, "game") ? "play" : id, suffix); /* beside game/ */
    pack->start = names_intern(pack->content->names, name.bytes);
    buffer_free(&name);
    if (!program) return NULL;
    free(program->path);
    program->path = memory_copy_text(pack->start);
    program->is_program = true;
    return program;
}

/* Leaves it empty if the game has no icon. */
static void encode_icon(Content *content, int side, Buffer *png) {
    Textures *textures = textures_create(content->files, content->diagnostics);
    Texture *icon = icon_of_game(content, textures, side);
    if (icon) {
        png_encode(icon->pixels, side, side, png);
        texture_free(icon);
    }
    textures_destroy(textures);
}

static void add_icon(Pack *pack) {
    Buffer png = {0};
    encode_icon(pack->content, ICON_SIDE, &png);
    if (png.size) zip_files_add(&pack->files, "icon.png")->bytes = png;
}

static bool add_readme(Pack *pack, bool needs_libraries) {
    Content *content = pack->content;
    Buffer *text = &zip_files_add(&pack->files, "README.txt")->bytes;
    buffer_printf(text, "%s %s\n\nTo play, run %s. Mods go in game/mods/.\n", content->game.title,
                  content->game.version, pack->start);
    const Package *standard = files_package(content->files, LAYER_STD);
    return !needs_libraries ||
           files_read(content->files, files_find_in(standard, "templates/pack/libraries.txt"),
                      text);
}

static bool finish_for_linux(Pack *pack) {
    add_icon(pack);
    bool needs_libraries = !pack->options->target && !TROUPE_IS_STATIC;
    return name_program(pack, "") && pack_add_game_folder(pack) &&
           add_readme(pack, needs_libraries);
}

static bool brand_program(Pack *pack, ZipFile *program) {
    const Game *game = &pack->content->game;
    WindowsBrand brand = {game->title, game->version};
    for (size_t i = 0; i < COUNT_OF(brand.icons); i++)
        encode_icon(pack->content, WINDOWS_ICON_SIDES[i], &brand.icons[i]);
    bool fine = windows_program_brand(&program->bytes, &brand);
    if (!fine)
        report_error(pack->content->diagnostics, NO_SOURCE, "the runtime for windows is damaged");
    for (size_t i = 0; i < COUNT_OF(brand.icons); i++)
        buffer_free(&brand.icons[i]);
    return fine;
}

static bool has_windows_names(Pack *pack) {
    bool fine = true;
    array_each (file, &pack->files) {
        if (windows_allows_path(file->path)) continue;
        report_error(pack->content->diagnostics, NO_SOURCE,
                     "Windows cannot hold '%s': a name there has none of <>:\"|?*\\, does not end "
                     "in a dot or a space, and is not a device's, such as aux or con",
                     file->path);
        fine = false;
    }
    return fine;
}

static bool finish_for_windows(Pack *pack) {
    ZipFile *program = name_program(pack, ".exe");
    return program && brand_program(pack, program) && pack_add_game_folder(pack) &&
           add_readme(pack, false) && has_windows_names(pack);
}

/* Puts the game's facts in place of {{title}} and its like. */
static void fill_page(const Pack *pack, Buffer *page) {
    const Game *game = &pack->content->game;
    const char *const facts[][2] = {
        {"{{title}}", game->title},
        {"{{version}}", game->version},
        {"{{id}}", game->id},
        {"{{developer_tools}}", pack->options->developer_tools ? "true" : "false"}};
    Buffer filled = {0};
    for (const char *at = buffer_text(page); *at;) {
        size_t i = 0;
        while (i < COUNT_OF(facts) && !text_starts_with(at, facts[i][0]))
            i++;
        if (i == COUNT_OF(facts)) {
            buffer_append(&filled, at++, 1);
            continue;
        }
        xml_append_escaped(&filled, facts[i][1]);
        at += strlen(facts[i][0]);
    }
    buffer_free(page);
    *page = filled;
}

static bool finish_for_web(Pack *pack) {
    pack->start = "index.html";
    ZipFile *page = find_added(pack, pack->start);
    if (!page) return false;
    fill_page(pack, &page->bytes);
    add_icon(pack);
    return pack_game_zip(pack, &zip_files_add(&pack->files, "game.zip")->bytes);
}

typedef struct {
    const char *name;
    bool (*finish)(Pack *pack);
} Target;

static const Target *find_target(const char *name) {
    static const Target TARGETS[] = {
        {"linux", finish_for_linux}, {"windows", finish_for_windows}, {"web", finish_for_web}};
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0) return &TARGETS[i];
    return NULL;
}

bool pack_knows_target(const char *target) {
    return find_target(target) != NULL;
}

bool pack_add_all(Pack *pack) {
    const char *target = pack->options->target;
    if (target) return add_runtime(pack) && find_target(target)->finish(pack);
    return add_this_program(pack) &&
           (TROUPE_FOR_WINDOWS ? finish_for_windows(pack) : finish_for_linux(pack));
}
