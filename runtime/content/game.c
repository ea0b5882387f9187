#include "content/game.h"

#include "base/text.h"
#include "content/actor_files.h"
#include "content/xml_values.h"
#include "platform/platform.h"

#include <ctype.h>
#include <string.h>

enum {
    ID,
    TITLE,
    VERSION,
    ICON,
    START,
    WIDTH,
    HEIGHT,
    PLAYERS,
    LANGUAGE,
    FONT,
    FONT_SIZE,
    GRAVITY,
    BACKGROUND,
    FILTER,
    MODS,
    SCRIPT_SECONDS,
    SCRIPT_MEGABYTES,
    DEVELOPER_TOOLS
};

static const char *const FILTERS[] = {"sharp", "smooth", NULL};

static const Property ATTRIBUTES[] = {
    [ID] = {"id", PROPERTY_STRING,
            "Names the folder for saves and settings. The default is its folder's or zip's name."},
    [TITLE] = {"title", PROPERTY_STRING, "The window's title. The default is the id."},
    [VERSION] = {"version", PROPERTY_STRING,
                 "Which release of the game this is, for `troupe pack`.", "1.0"},
    [ICON] = {"icon", PROPERTY_IMAGE,
              "The picture for the window, and for a packed game's program or page."},
    [START] = {"start", PROPERTY_STRING, "The first level. Without one, the world starts empty."},
    [WIDTH] = {"width", PROPERTY_INTEGER, "The picture's width, in pixels.", "640", .min = 1,
               .max = 8192},
    [HEIGHT] = {"height", PROPERTY_INTEGER, "The picture's height.", "360", .min = 1, .max = 8192},
    [PLAYERS] = {"players", PROPERTY_INTEGER, "How many can play at once, on one machine.", "1",
                 .min = 1, .max = MAX_PLAYERS},
    [LANGUAGE] = {"language", PROPERTY_STRING, "The code of the language that its text is in.",
                  "en"},
    [FONT] = {"font", PROPERTY_STRING,
              "Fonts under assets/, for all text. Each letter comes from the first that has it."},
    [FONT_SIZE] = {"font_size", PROPERTY_INTEGER, "Of TrueType and OpenType fonts, in pixels.",
                   "16", .min = 1, .max = FONT_MAX_SIZE},
    [GRAVITY] = {"gravity", PROPERTY_NUMBER, "In pixels a second squared; a level may set its own.",
                 "900", .min = -1e6, .max = 1e6},
    [BACKGROUND] = {"background", PROPERTY_COLOR, "What shows where nothing is drawn.", "#1c2030"},
    [FILTER] = {"filter", PROPERTY_ENUM,
                "How images are stretched: smooth is for art that is not pixels.",
                .choices = FILTERS},
    [MODS] = {"mods", PROPERTY_BOOLEAN,
              "Whether the mods in mods/ are on until the player chooses otherwise.", "on"},
    [SCRIPT_SECONDS] = {"script_seconds", PROPERTY_NUMBER,
                        "The processor time that one call to a script may take.", "1", .min = 0.01,
                        .max = 3600},
    [SCRIPT_MEGABYTES] = {"script_megabytes", PROPERTY_INTEGER,
                          "The memory that all scripts together may use, in MiB.", "512", .min = 8,
                          .max = 65536},
    [DEVELOPER_TOOLS] = {"developer_tools", PROPERTY_BOOLEAN,
                         "The console, the inspector and reloading. `troupe pack` turns them off.",
                         "true"},
};

const SchemaDef GAME_ATTRIBUTES = {"Game", .properties = ATTRIBUTES,
                                   .property_count = COUNT_OF(ATTRIBUTES)};

static Name default_id(Names *names, const Package *package) {
    const char *path = package_disk_path(package);
    char id[65];
    snprintf(id, sizeof id, "%s", path ? path_name(path) : "");
    if (!package->folder && text_ends_with(id, ".zip")) *strrchr(id, '.') = '\0';
    for (char *letter = id; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && *letter != '-') *letter = '_';
    return names_intern(names, *id ? id : "game");
}

static bool take_attributes(Game *game, Names *names, Diagnostics *diagnostics,
                            const ComponentSpec *spec) {
    const Value *values = spec->values;
    Name id = text_name(names, value_text(values[ID]));
    bool fine = !id || text_is_id(id);
    if (!fine) report_error(diagnostics, spec->sources[ID], "'%s' cannot be an id: " ID_RULE, id);
    if (id && fine) game->id = id;
    Name title = text_name(names, value_text(values[TITLE]));
    game->title = title ? title : game->id;
    Name version = text_name(names, value_text(values[VERSION]));
    game->version = version ? version : names_intern(names, ATTRIBUTES[VERSION].initial_text);
    game->icon = text_name(names, value_text(values[ICON]));
    game->start = text_name(names, value_text(values[START]));
    game->width = (int)values[WIDTH].integer;
    game->height = (int)values[HEIGHT].integer;
    game->players = (int)values[PLAYERS].integer;
    Name language = text_name(names, value_text(values[LANGUAGE]));
    game->language = language ? language : names_intern(names, ATTRIBUTES[LANGUAGE].initial_text);
    game->font = text_name(names, value_text(values[FONT]));
    game->font_size = (int)values[FONT_SIZE].integer;
    game->gravity = values[GRAVITY].number;
    game->background = values[BACKGROUND].integer;
    game->smooth = strcmp(value_text(values[FILTER]), "smooth") == 0;
    game->mods_on = values[MODS].boolean;
    game->script_seconds = values[SCRIPT_SECONDS].number;
    /* With 32-bit pointers, the engine needs the rest of the addresses. */
    uint64_t script_bytes = (uint64_t)values[SCRIPT_MEGABYTES].integer << 20;
    game->script_bytes = script_bytes <= SIZE_MAX / 4 ? (size_t)script_bytes : SIZE_MAX / 4 + 1;
    game->developer_tools = values[DEVELOPER_TOOLS].boolean;
    return fine;
}

static Name read_name(Names *names, Diagnostics *diagnostics, const XmlNode *node,
                      const char *key) {
    Name name = text_name(names, xml_attribute(node, key));
    if (!name) report_error(diagnostics, node->source, "<%s> needs a %s", node->name, key);
    return name;
}

/* Counted from zero; -1 after a report. */
static int read_player(Diagnostics *diagnostics, const XmlNode *node) {
    const char *text = xml_attribute(node, "player");
    if (!text) return 0;
    Span digits = text_trim(text, strlen(text));
    int player = digits.length == 1 ? *digits.start - '1' : -1;
    if (player < 0 || player >= MAX_PLAYERS)
        report_error(diagnostics, node->source, "player is from 1 to %d, not '%s'", MAX_PLAYERS,
                     text);
    else if (player > 0 && xml_attribute(node, "buttons"))
        report_error(diagnostics, node->source,
                     "every player's pad has the same buttons: give them without a player");
    else
        return player;
    return -1;
}

static bool read_action(Game *game, Names *names, Diagnostics *diagnostics, const XmlNode *node) {
    bool fine = xml_check_attributes(diagnostics, node, "name keys buttons player");
    ActionDef action = {read_name(names, diagnostics, node, "name"), .source = node->source};
    int player = read_player(diagnostics, node);
    if (!action.name || player < 0) return false;
    const char *keys = xml_attribute(node, "keys");
    const char *buttons = xml_attribute(node, "buttons");
    if (keys) action.keys[player] = names_intern(names, keys);
    if (buttons) action.buttons = names_intern(names, buttons);
    array_push(&game->actions, action);
    return fine;
}

static bool read_global(Game *game, Names *names, Diagnostics *diagnostics, const XmlNode *node) {
    bool fine = xml_check_attributes(diagnostics, node, "type");
    Name type = read_name(names, diagnostics, node, "type");
    if (type) array_push(&game->globals, (GlobalDef){type, node->source});
    return fine && type;
}

int bus_find(const Game *game, Name name) {
    for (size_t i = 0; i < game->buses.count; i++)
        if (game->buses.items[i].name == name) return (int)i;
    return -1;
}

/* One that is known already stays as it is. */
static bool add_bus(Game *game, BusDef bus, Diagnostics *diagnostics) {
    if (bus_find(game, bus.name) >= 0) return true;
    if (game->buses.count == MAX_BUSES) {
        report_error(diagnostics, bus.source, "a game has at most %d buses", MAX_BUSES);
        return false;
    }
    game->buses.items[game->buses.count++] = bus;
    return true;
}

static bool read_bus(Game *game, Names *names, Diagnostics *diagnostics, const XmlNode *node) {
    bool fine = xml_check_attributes(diagnostics, node, "name parent");
    Name name = read_name(names, diagnostics, node, "name");
    Name parent = text_name(names, xml_attribute(node, "parent"));
    if (!name) return false;
    BusDef bus = {name, parent ? parent : names_intern(names, "sound"), node->source};
    return add_bus(game, bus, diagnostics) && fine;
}

bool game_read_additions(Game *game, Names *names, Diagnostics *diagnostics, const XmlNode *root) {
    bool fine = true;
    for (const XmlNode *child = root->children; child; child = child->next) {
        if (xml_is(child, "Bus")) fine = read_bus(game, names, diagnostics, child) && fine;
        if (xml_is(child, "Action")) fine = read_action(game, names, diagnostics, child) && fine;
        if (xml_is(child, "Global")) fine = read_global(game, names, diagnostics, child) && fine;
    }
    return fine;
}

static void add_default_actions(Game *game, Names *names) {
    static const char *const DEFAULTS[][3] = {{"left", "Left A", "dpleft leftx-"},
                                              {"right", "Right D", "dpright leftx+"},
                                              {"up", "Up W", "dpup lefty-"},
                                              {"down", "Down S", "dpdown lefty+"},
                                              {"jump", "Space Z", "a"},
                                              {"attack", "X J", "x"},
                                              {"pause", "Escape P", "start"},
                                              {"click", "MouseLeft", ""}};
    for (size_t i = 0; i < COUNT_OF(DEFAULTS); i++)
        array_push(&game->actions, (ActionDef){names_intern(names, DEFAULTS[i][0]),
                                               {names_intern(names, DEFAULTS[i][1])},
                                               names_intern(names, DEFAULTS[i][2])});
}

static void add_default_buses(Game *game, Names *names) {
    Name master = names_intern(names, "master");
    Name sound = names_intern(names, "sound");
    game->buses.items[BUS_MASTER] = (BusDef){master};
    game->buses.items[BUS_SOUND] = (BusDef){sound, master};
    game->buses.items[BUS_MUSIC] = (BusDef){names_intern(names, "music"), master};
    game->buses.items[BUS_UI] = (BusDef){names_intern(names, "ui"), sound};
    game->buses.count = BUS_UI + 1;
}

static void warn_of_idle_keys(const Game *game, Diagnostics *diagnostics) {
    array_each (action, &game->actions) {
        for (int player = game->players; player < MAX_PLAYERS; player++) {
            if (!action->keys[player]) continue;
            report_warning(diagnostics, action->source,
                           "player %d can never play: give <Game> players=\"%d\"", player + 1,
                           player + 1);
            return;
        }
    }
}

bool game_read(Game *game, Files *files, Names *names, Diagnostics *diagnostics) {
    const Package *package = files_package(files, LAYER_GAME);
    const File *file = files_find_in(package, "game.xml");
    Arena arena = {0};
    const XmlNode *root = file ? xml_read_file(&arena, names, diagnostics, files, file) : NULL;
    if (root && !xml_is(root, "Game")) {
        xml_report_unexpected(diagnostics, root, "Game");
        root = NULL;
    }
    Schema *schema = schema_create(names, &GAME_ATTRIBUTES);
    ComponentSpec *spec = spec_of_defaults(schema);
    bool fine = root || !file;
    game->id = default_id(names, package);
    add_default_actions(game, names);
    add_default_buses(game, names);
    if (root) {
        game->source = root->source;
        fine = xml_read_values(&(ValueReader){diagnostics, .reserved = "Action Bus Global"}, root,
                               spec);
        if (spec->values[PLAYERS].integer > 1)
            array_push(&game->actions, (ActionDef){names_intern(names, JOIN_ACTION),
                                                   .buttons = names_intern(names, "back")});
        fine = game_read_additions(game, names, diagnostics, root) && fine;
    }
    fine = take_attributes(game, names, diagnostics, spec) && fine;
    if (fine) warn_of_idle_keys(game, diagnostics);
    spec_release(spec);
    schema_release(schema);
    arena_free(&arena);
    return fine;
}

static void merge_action(Game *game, const ActionDef *action, Diagnostics *diagnostics) {
    array_each (known, &game->actions) {
        if (!names_alike(known->name, action->name)) continue;
        for (size_t i = 0; i < MAX_PLAYERS; i++)
            if (action->keys[i]) known->keys[i] = action->keys[i];
        if (action->buttons) known->buttons = action->buttons;
        known->source = action->source;
        return;
    }
    if (game->actions.count == MAX_ACTIONS) {
        report_error(diagnostics, action->source, "a game has at most %d actions", MAX_ACTIONS);
        return;
    }
    array_push(&game->actions, *action);
}

static void merge_bus(Game *game, const BusDef *bus, Diagnostics *diagnostics) {
    if (!add_bus(game, *bus, diagnostics)) return;
    int index = bus_find(game, bus->name);
    int parent = bus_find(game, game->buses.items[index].parent);
    if (index == BUS_MASTER || (parent >= 0 && parent < index)) return;
    report_error(diagnostics, bus->source, "bus '%s': no bus '%s' is declared before it", bus->name,
                 bus->parent);
    game->buses.items[index].parent = game->buses.items[BUS_SOUND].name;
}

void game_merge(Game *game, const Game *additions, Diagnostics *diagnostics) {
    for (size_t i = 0; i < additions->buses.count; i++)
        merge_bus(game, &additions->buses.items[i], diagnostics);
    for (size_t i = 0; i < additions->actions.count; i++)
        merge_action(game, &additions->actions.items[i], diagnostics);
    for (size_t i = 0; i < additions->globals.count; i++) {
        const GlobalDef *global = &additions->globals.items[i];
        bool known = false;
        array_each (other, &game->globals)
            known = known || strcasecmp(other->type, global->type) == 0;
        if (!known) array_push(&game->globals, *global);
    }
}

PlayerSet game_standing_players(const Game *game) {
    PlayerSet with_keys = 0;
    PlayerSet joining = 0;
    for (int player = 1; player < game->players; player++) {
        array_each (action, &game->actions) {
            if (!action->keys[player] || text_is_blank(action->keys[player])) continue;
            with_keys |= player_bit(player);
            if (strcmp(action->name, JOIN_ACTION) == 0) joining |= player_bit(player);
        }
    }
    return player_bit(0) | (with_keys & ~joining);
}

void game_free(Game *game) {
    array_free(&game->actions);
    array_free(&game->globals);
}
