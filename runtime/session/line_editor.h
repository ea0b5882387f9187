/* libedit, fed one key at a time so that the game never waits for a line. It writes to stderr. */
#pragma once
#include "session/host.h"

typedef struct LineEditor LineEditor;

typedef enum { LINE_UNFINISHED, LINE_ENTERED, LINE_CLOSED } LineEditorResult;

LineEditor *line_editor_create(ScriptHost *scripts); /* shows the prompt */
/* Call it when a key is waiting. After an entered line, `line_editor_prompt` starts the next. */
LineEditorResult line_editor_read(LineEditor *editor, Buffer *line);
void line_editor_prompt(LineEditor *editor);
void line_editor_destroy(LineEditor *editor);
