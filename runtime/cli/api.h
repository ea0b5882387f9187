/* The files that `troupe api` makes from a game's schemas and prototypes, one for each editor. */
#pragma once
#include "content/content.h"

void api_write_lua_classes(const Content *content, Buffer *lua);
void api_write_xml_schema(const Content *content, Buffer *xsd);
void api_write_tiled_types(const Content *content, Buffer *xml);

/* For the debugger. `game_of_mod` is NULL unless the editor's folder is a mod's. */
void api_write_vscode_extension(const Content *content, Buffer *vsix);
void api_write_vscode_launch(const char *game_of_mod, Buffer *json);
void api_write_neovim_lines(const char *game_of_mod, Buffer *lua);

/* What a property means, then its range and default, on one line. */
void api_describe(const Property *property, Buffer *text);
/* Its `doc`, or else the --- comment above it in its script, on one line. */
void api_describe_component(const Content *content, const Schema *schema, Buffer *text);
void api_append_line(Buffer *text,
                     const char *prose); /* with spaces for its line ends; takes NULL */
