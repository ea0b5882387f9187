/* troupe new: copies templates/ out of the binary, with the name filled in. It writes all of its
 * files or, if any exists already, none. */
#include "base/text.h"
#include "cli/authoring.h"
#include "content/prototypes.h"
#include "platform/platform.h"
#include "xml/xml_text.h"

#include <ctype.h>
#include <string.h>

enum { NAME_MAX_BYTES = 60 };

typedef struct {
    const char *name, *folder;
    bool has_hopper; /* the enemy of templates/enemy */
} Template;

static const Template MOD_TEMPLATE = {"mod", "templates/mod", true};
static const Template GAME_TEMPLATES[] = {{"platformer", "templates/platformer", true},
                                          {"top-down", "templates/top-down", false},
                                          {"empty", "templates/empty", false}};

typedef struct {
    Files *files;
    Diagnostics *diagnostics;
    Buffer folder;
    Buffer title, id;  /* of a game or a mod; the title is escaped for XML */
    Buffer name, file; /* of the enemy: CaveBat and cave_bat */
    FileList templates;
} Project;

static void fill_in(const Project *project, const char *text, Buffer *filled) {
    const struct {
        const char *mark;
        const Buffer *value;
    } blanks[] = {{"__title__", &project->title},
                  {"__id__", &project->id},
                  {"__Name__", &project->name},
                  {"__file__", &project->file}};
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(blanks) && strncmp(text, blanks[i].mark, strlen(blanks[i].mark)) != 0)
            i++;
        if (i == COUNT_OF(blanks)) {
            buffer_append(filled, text++, 1);
            continue;
        }
        buffer_append_text(filled, buffer_text(blanks[i].value));
        text += strlen(blanks[i].mark);
    }
}

static void add_templates(Project *project, const char *folder) {
    files_list_in(files_package(project->files, LAYER_STD), folder, NULL, &project->templates);
}

/* Less its "templates/KIND/". The caller frees it. */
static char *path_for(const Project *project, const File *template) {
    Buffer path = {0};
    fill_in(project, strchr(strchr(template->path, '/') + 1, '/') + 1, &path);
    return path.bytes;
}

static bool write_template(Project *project, const File *template) {
    Buffer bytes = {0};
    Buffer filled = {0};
    char *path = path_for(project, template);
    bool written = files_read(project->files, template, &bytes);
    bool is_text = !assets_is_media(path);
    if (is_text) fill_in(project, buffer_text(&bytes), &filled);
    written = written && write_output(project->diagnostics, project->folder.bytes, path,
                                      is_text ? &filled : &bytes);
    if (written) printf("%s/%s\n", project->folder.bytes, path);
    free(path);
    buffer_free(&bytes);
    buffer_free(&filled);
    return written;
}

static void write_project(Project *project) {
    bool is_clear = true;
    array_each (template, &project->templates) {
        char *path = path_for(project, *template);
        if (folder_has(project->folder.bytes, path)) {
            report_error(project->diagnostics, NO_SOURCE,
                         "%s/%s exists already; nothing was written", project->folder.bytes, path);
            is_clear = false;
        }
        free(path);
    }
    array_each (template, &project->templates)
        is_clear = is_clear && write_template(project, *template);
}

static void free_project(Project *project) {
    buffer_free(&project->folder);
    buffer_free(&project->title);
    buffer_free(&project->id);
    buffer_free(&project->name);
    buffer_free(&project->file);
    array_free(&project->templates);
}

/* "caveBat" and "Cave bat" both give CaveBat and cave_bat. */
static void name_enemy(Project *project, const char *text) {
    for (const char *at = text; *at; at++) {
        unsigned char letter = *at;
        unsigned char before = at > text ? at[-1] : ' ';
        if (!isalnum(letter) || (!project->name.size && !isalpha(letter))) continue;
        bool starts_word =
            !project->name.size || !isalnum(before) || (isupper(letter) && islower(before));
        buffer_printf(&project->name, "%c", starts_word ? toupper(letter) : letter);
        buffer_printf(&project->file, "%s%c", starts_word && project->file.size ? "_" : "",
                      tolower(letter));
    }
}

/* A mod's enemy bears the mod's name, so that it clashes with no other's, nor with the game's. */
static void name_mods_enemy(Project *project, const char *id, const char *enemy) {
    Buffer text = {0};
    if (!text_starts_with(enemy, id) || strlen(enemy) <= strlen(id))
        buffer_printf(&text, "%s%s ", isalpha((unsigned char)*id) ? "" : "mod", id);
    buffer_append_text(&text, enemy);
    name_enemy(project, text.bytes);
    buffer_free(&text);
}

static void make_id(const char *title, Buffer *id) {
    for (const unsigned char *at = (const unsigned char *)title; *at; at++) {
        if (isalnum(*at) || *at == '_')
            buffer_printf(id, "%c", tolower(*at));
        else if (id->size && isalnum(at[1]))
            buffer_append_text(id, "-");
    }
}

static bool is_plain_text(const char *text) {
    for (const char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at)) return false;
    return xml_is_utf8(text);
}

static const char *take_title(Project *project, const char *title) {
    if (!is_plain_text(title)) return "it must be UTF-8 text without control characters";
    if (strlen(title) > NAME_MAX_BYTES) return "it is longer than 60 bytes";
    if (*title == '.') return "it starts with a dot";
    xml_append_escaped(&project->title, title);
    make_id(title, &project->id);
    if (!project->id.size) return "it needs a letter from a to z or a digit, to make an id from";
    return text_is_id(project->id.bytes) ? NULL : "that id is the standard library's";
}

/* The cause, if the name is refused. */
static const char *name_package(Project *project, const char *path) {
    buffer_append_text(&project->folder, path);
    while (project->folder.size > 1 && text_ends_with(project->folder.bytes, "/"))
        buffer_truncate(&project->folder, project->folder.size - 1);
    const char *folder = buffer_text(&project->folder);
    char *here = strcmp(folder, ".") == 0 ? path_resolve(folder) : NULL;
    const char *refusal = take_title(project, path_name(here ? here : folder));
    free(here);
    return refusal;
}

static int new_package(const Options *options, const Template *template) {
    bool is_mod = template == &MOD_TEMPLATE;
    Names *names = names_create();
    Diagnostics diagnostics = {.stream = stderr};
    Project project = {files_open(names, &diagnostics, NULL), &diagnostics};
    const char *name = options->operands[1];
    Buffer path = {0};
    if (is_mod && options->game_given) buffer_printf(&path, "%s/mods/", options->game);
    buffer_append_text(&path, name);
    const char *refusal = name_package(&project, buffer_text(&path));
    if (!refusal && project.files) {
        if (is_mod)
            name_mods_enemy(&project, project.id.bytes, "hopper");
        else
            name_enemy(&project, "hopper");
        add_templates(&project, template->folder);
        if (template->has_hopper) add_templates(&project, "templates/enemy");
        write_project(&project);
    }
    int status = diagnostics.errors ? EXIT_REPORTED : EXIT_FINE;
    if (refusal) status = usage_error("cannot use the name '%s': %s", name, refusal);
    if (project.files) files_close(project.files);
    free_project(&project);
    buffer_free(&path);
    diagnostics_free(&diagnostics);
    names_destroy(names);
    return status;
}

static bool is_enemy_name(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || (name[length] && strchr("_- ", name[length])))
        length++;
    return isalpha((unsigned char)*name) && !name[length] && length <= NAME_MAX_BYTES;
}

static bool is_taken(Content *content, const char *name) {
    Buffer brain = {0};
    buffer_printf(&brain, "%sBrain", name);
    bool has_prototype = prototypes_defines(content->prototypes, name);
    bool has_component = schemas_find(content->schemas, brain.bytes) != NULL;
    if (has_prototype || has_component)
        report_error(content->diagnostics, NO_SOURCE,
                     "the %s '%s' exists already; nothing was written",
                     has_prototype ? "prototype" : "component", has_prototype ? name : brain.bytes);
    buffer_free(&brain);
    return has_prototype || has_component;
}

static int new_enemy(const Options *options) {
    const char *name = options->operands[1];
    if (!is_enemy_name(name))
        return usage_error(
            "cannot use the name '%s': an enemy's name is also a Lua name, so it is a "
            "letter from a to z, then up to 59 letters, digits or spaces",
            name);
    const char *folder = authors_folder(options);
    if (!folder)
        return usage_error(
            "an enemy goes into a game's or a mod's folder: run this in one, or name "
            "it as GAME or with --mod");
    Session *session = open_to_inspect(options);
    if (!session) return EXIT_REPORTED;
    Project project = {session->content->files, &session->diagnostics};
    buffer_append_text(&project.folder, folder);
    const Mod *mod = named_mod(session, options);
    if (mod)
        name_mods_enemy(&project, mod->manifest.id, name);
    else
        name_enemy(&project, name);
    add_templates(&project, "templates/enemy");
    if (!is_taken(session->content, project.name.bytes)) write_project(&project);
    free_project(&project);
    return command_close(session);
}

static int new_game(const Options *options) {
    const char *name = options->template ? options->template : GAME_TEMPLATES[0].name;
    for (size_t i = 0; i < COUNT_OF(GAME_TEMPLATES); i++)
        if (strcmp(name, GAME_TEMPLATES[i].name) == 0)
            return new_package(options, &GAME_TEMPLATES[i]);
    return usage_error("the templates are platformer, top-down and empty, not '%s'", name);
}

int command_new(const Options *options) {
    const char *kind = options->operands[0];
    if (strcmp(kind, "game") == 0) return new_game(options);
    if (options->template) return usage_error("--template is only for a new game");
    if (strcmp(kind, "enemy") == 0) return new_enemy(options);
    if (strcmp(kind, "mod") == 0) return new_package(options, &MOD_TEMPLATE);
    return usage_error("new makes a game, a mod or an enemy, not '%s'", kind);
}
