#include "base/suggestion.h"
#include "base/text.h"
#include "cli/commands.h"
#include "levels/level.h"
#include "platform/platform.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

typedef enum { FLAG_SWITCH, FLAG_TEXT, FLAG_TEXTS, FLAG_NUMBER } FlagKind;

typedef struct {
    const char *name, *argument;
    FlagKind kind;
    size_t offset;
    const char *help;
} Flag;

#define AT(field) offsetof(Options, field)

static const Flag FLAGS[] = {
    {"--level", "PATH", FLAG_TEXT, AT(level), "start in this level, relative to the game"},
    {"--mod", "PATH", FLAG_TEXTS, AT(mods),
     "load a mod's folder or zip, or one in mods/; may be repeated"},
    {"--seed", "N", FLAG_NUMBER, AT(seed),
     "seed the random numbers (default: 0 with --headless or --ticks)"},
    {"--headless", "", FLAG_SWITCH, AT(headless), "no window and no sound"},
    {"--ticks", "N", FLAG_NUMBER, AT(ticks), "run N more ticks as fast as possible, then exit"},
    {"--input", "FILE", FLAG_TEXT, AT(input),
     "press, type and point, by lines such as 'TICK +action'"},
    {"--eval", "LUA", FLAG_TEXTS, AT(evals), "after the last tick, run this and print its values"},
    {"--screenshot", "PNG", FLAG_TEXT, AT(screenshot), "after the last tick, write a picture"},
    {"--save", "FILE", FLAG_TEXT, AT(save), "after the last tick, write a save"},
    {"--hash", "", FLAG_SWITCH, AT(hash), "after the last tick, print a hash of the world"},
    {"--load", "FILE", FLAG_TEXT, AT(load), "start from a save"},
    {"--record", "FILE", FLAG_TEXT, AT(record), "write a recording"},
    {"--replay", "FILE", FLAG_TEXT, AT(replay), "play a recording"},
    {"--profile", "", FLAG_SWITCH, AT(profile),
     "print time and allocation by component type and stage"},
    {"--timings", "FILE", FLAG_TEXT, AT(timings),
     "with --ticks, write each tick's milliseconds, one a line"},
    {"--filter", "TEXT", FLAG_TEXT, AT(filter),
     "run only the tests whose file or name has this text"},
    {"--tiles-only", "", FLAG_SWITCH, AT(tiles_only), "draw only tile and image layers"},
    {"--output", "PATH", FLAG_TEXT, AT(output), "where to write"},
    {"--template", "KIND", FLAG_TEXT, AT(template), "platformer (the default), top-down or empty"},
    {"--keys", "NAMES", FLAG_TEXT, AT(keys), "more fields of JSON and Lua tables that hold text"},
    {"--target", "SYSTEM", FLAG_TEXT, AT(target),
     "pack for linux, windows or web, and write a zip too"},
    {"--developer-tools", "", FLAG_SWITCH, AT(developer_tools),
     "leave the console, the inspector and reloading on"},
};

static const Command COMMANDS[] = {
    {"run", command_run, "", 0,
     " --level --mod --seed --headless --ticks --input --eval --screenshot --save --hash --load "
     "--record --replay --profile --timings ",
     "play a game (the default command)"},
    {"debug", command_debug, "", 0, " ", "let an editor debug a game, over stdin and stdout"},
    {"check", command_check, "", 0, " --mod ", "report every error in a game without playing it"},
    {"test", command_test, "", 0, " --mod --seed --filter ",
     "run tests/**/*_test.lua; with --mod, the mod's"},
    {"show", command_show, "TYPE", 1, " --mod ", "print a prototype, and where each value was set"},
    {"info", command_info, "LEVEL", 1, " --mod ", "print facts about a level file"},
    {"render", command_render, "LEVEL PNG", 2, " --mod --tiles-only ", "draw a whole level"},
    {"new", command_new, "game|mod|enemy NAME", 2, " --mod --template ",
     "write a working start, with a test"},
    {"api", command_api, "", 0, " --mod --output ",
     "write editor support for LuaLS, XML and Tiled"},
    {"strings", command_strings, "", 0, " --mod --output --keys ",
     "write the template for translators"},
    {"pack", command_pack, "", 0, " --mod --output --target --developer-tools ",
     "check, then write a mod's zip or a game's folder"},
};

int usage_error(const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "troupe: error: %s\nTry 'troupe --help'.\n", buffer_text(&message));
    buffer_free(&message);
    return EXIT_USAGE;
}

static bool takes(const Command *command, const Flag *flag) {
    const char *found = strstr(command->flags, flag->name);
    return found && found[strlen(flag->name)] == ' ';
}

static void print_row(const char *name, const char *argument, const char *help) {
    printf("  %s %-*s %s\n", name, 24 - (int)strlen(name), argument, help);
}

static void print_help(const Command *command, bool named) {
    if (named) {
        printf("Usage: troupe %s [GAME] %s%s[options]\n\n", command->name, command->operands,
               command->operand_count ? " " : "");
        printf("%c%s.\n", toupper(command->summary[0]), command->summary + 1);
    } else {
        puts("Usage: troupe [COMMAND] [GAME] [options]\n\nCommands:");
        for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
            print_row(COMMANDS[i].name, COMMANDS[i].operands, COMMANDS[i].summary);
    }
    printf("\nOptions of %s:\n", command->name);
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (takes(command, &FLAGS[i])) print_row(FLAGS[i].name, FLAGS[i].argument, FLAGS[i].help);
    print_row("--help", "", "print this, or after a command, its own options");
    print_row("--version", "", "print the version");
    puts("\nGAME is a folder or a zip. The default is the current folder, else the sample game.\n"
         "Exit status: 0 fine, 1 an error in content or scripts was reported, 2 bad usage.");
}

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(COMMANDS[i].name, name) == 0) return &COMMANDS[i];
    return NULL;
}

static const Flag *find_flag(const Command *command, const char *word) {
    char name[SUGGESTION_MAX_LENGTH];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    Suggestion suggestion = {.wrong = name};
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
        if (!takes(command, flag)) continue;
        if (strcmp(flag->name, name) == 0) return flag;
        suggestion_offer(&suggestion, flag->name);
    }
    usage_error("%s has no option '%s'%s", command->name, name, suggestion_text(&suggestion));
    return NULL;
}

static int set_number(const Flag *flag, const char *text, Options *options, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno)
        return usage_error("%s takes a whole number, 0 or more, not '%s'", flag->name, text);
    options->has_seed |= number == &options->seed;
    options->has_ticks |= number == &options->ticks;
    return EXIT_FINE;
}

static bool takes_path(const Flag *flag) {
    return strcmp(flag->argument, "PATH") == 0 || strcmp(flag->argument, "FILE") == 0 ||
           strcmp(flag->argument, "PNG") == 0;
}

/* Moves `words` past the option and its value. */
static int take_flag(const Command *command, char ***words, Options *options) {
    char *word = *(*words)++;
    const Flag *flag = find_flag(command, word);
    if (!flag) return EXIT_USAGE;
    void *field = (char *)options + flag->offset;
    char *equals = strchr(word, '=');
    if (flag->kind == FLAG_SWITCH) {
        *(bool *)field = true;
        return equals ? usage_error("%s takes no value", flag->name) : EXIT_FINE;
    }
    if (!equals && !**words) return usage_error("%s needs %s after it", flag->name, flag->argument);
    char *value = equals ? equals + 1 : *(*words)++;
    if (flag->kind == FLAG_NUMBER) return set_number(flag, value, options, field);
    if (takes_path(flag)) path_adopt(value);
    if (flag->kind == FLAG_TEXTS) {
        array_push((Texts *)field, value);
    } else {
        *(const char **)field = value;
    }
    return EXIT_FINE;
}

static bool is_a_game(const char *path) {
    return disk_is_folder(path) || (disk_is_file(path) && !path_is_of_level(path));
}

static int no_such_game(const char *path, bool named_command) {
    if (path_is_of_level(path))
        return usage_error("'%s' is not a game's folder or zip; to play a level, use --level",
                           path);
    Suggestion suggestion = {.wrong = path};
    for (size_t i = 0; !named_command && i < COUNT_OF(COMMANDS); i++)
        suggestion_offer(&suggestion, COMMANDS[i].name);
    return usage_error("'%s' is not %sa game's folder or zip%s", path,
                       named_command ? "" : "a command, nor ", suggestion_text(&suggestion));
}

/* The game may come before the command's own operands or after them. */
static int take_operands(const Command *command, bool named, const Texts *words, Options *options) {
    size_t wanted = command->operand_count;
    if (words->count < wanted) return usage_error("%s needs %s", command->name, command->operands);
    if (!words->items) return EXIT_FINE;
    if (words->count > wanted + 1) return usage_error("unexpected '%s'", words->items[wanted + 1]);
    size_t first = 0;
    if (words->count > wanted) {
        bool game_last = !disk_is_folder(words->items[0]) && is_a_game(array_last(words)) &&
                         !text_find_any_case(words->items[0], ".zip");
        first = !game_last;
        options->game = game_last ? array_last(words) : words->items[0];
        options->game_given = true;
        if (!is_a_game(options->game)) return no_such_game(options->game, named);
    }
    for (size_t i = 0; i < wanted; i++)
        options->operands[i] = words->items[first + i];
    return EXIT_FINE;
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* False if it has answered --help or --version, or reported a mistake in `status`. */
static bool take_words(const Command *command, bool named, char **words, Options *options,
                       Texts *operands, int *status) {
    while (*words && *status == EXIT_FINE) {
        if (is_help(*words)) {
            print_help(command, named);
            return false;
        }
        if (strcmp(*words, "--version") == 0) {
            puts("troupe " TROUPE_VERSION);
            return false;
        }
        if (**words == '-') {
            *status = take_flag(command, &words, options);
        } else {
            path_adopt(*words);
            array_push(operands, *words++);
        }
    }
    if (*status == EXIT_FINE) *status = take_operands(command, named, operands, options);
    return *status == EXIT_FINE;
}

const Command *options_parse(char **words, Options *options, int *status) {
    const Command *named = *words ? find_command(*words) : NULL;
    const Command *command = named ? named : &COMMANDS[0];
    Texts operands = {0};
    *status = EXIT_FINE;
    bool runs = take_words(command, named, named ? words + 1 : words, options, &operands, status);
    array_free(&operands);
    return runs ? command : NULL;
}
