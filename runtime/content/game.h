/* What game.xml says, with the defaults and with what mods add. */
#pragma once
#include "files/files.h"
#include "xml/xml.h"

enum { MAX_ACTIONS = 64, MAX_BUSES = 32, MAX_PLAYERS = 4 };
enum { FONT_MAX_SIZE = 512 };
enum { BUS_MASTER, BUS_SOUND, BUS_MUSIC, BUS_UI };

#define JOIN_ACTION "join"

typedef uint8_t PlayerSet; /* a bit for each */

static inline PlayerSet player_bit(int player) {
    return (PlayerSet)(1U << player);
}

typedef struct {
    Name name;
    Name keys[MAX_PLAYERS], buttons; /* separated by spaces, as written; media/ knows the names */
    Source source;
} ActionDef;

typedef struct {
    Name type;
    Source source;
} GlobalDef;

typedef struct {
    Name name;
    Name parent; /* an earlier one; NULL for the master */
    Source source;
} BusDef;

typedef struct {
    Name id, title, version;
    Name icon;     /* an image; may be NULL */
    Name language; /* that its own text is written in */
    Name font;     /* a list of them; NULL for the built-in one */
    int font_size;
    Name start; /* NULL: the world starts empty */
    Source source;
    int width, height;
    int players; /* the most at once */
    double gravity;
    uint32_t background;
    bool smooth;              /* its art is not pixels */
    double script_seconds;    /* the limit on one call */
    size_t script_bytes;      /* the limit on Lua's memory */
    bool developer_tools;     /* false in a packed game */
    bool mods_on;             /* whether those in mods/ load before the player has chosen */
    ARRAY(ActionDef) actions; /* the defaults first: left right up down jump attack pause click */
    ARRAY(GlobalDef) globals;
    struct {
        BusDef items[MAX_BUSES];
        size_t count;
    } buses;
} Game;

/* Fills in an all-zero Game. Whatever is missing or wrong keeps its default; false after a report.
 */
bool game_read(Game *game, Files *files, Names *names, Diagnostics *diagnostics);
/* Appends the <Action>, <Bus> and <Global> children of a <Game> or <Mod>. False after a report. */
bool game_read_additions(Game *game, Names *names, Diagnostics *diagnostics, const XmlNode *root);
/* Adds another's actions, buses and globals. A known action changes only in what is given. */
void game_merge(Game *game, const Game *additions, Diagnostics *diagnostics);
/* Those who need not join: the first, and any with keys of whom none joins. */
PlayerSet game_standing_players(const Game *game);
void game_free(Game *game);
int bus_find(const Game *game, Name name); /* -1 if unknown */

extern const struct SchemaDef GAME_ATTRIBUTES;
