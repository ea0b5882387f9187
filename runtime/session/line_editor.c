#include "session/line_editor.h"

#include "session/completion.h"

#include <histedit.h>
#include <locale.h>

enum { HISTORY_LINES = 1000, END_OF_TRANSMISSION = 4 };

struct LineEditor {
    EditLine *line;
    History *history;
    ScriptHost *scripts;
};

static const char *prompt_text(EditLine *line) {
    (void)line;
    return "> ";
}

static unsigned char complete(EditLine *line, int key) {
    (void)key;
    LineEditor *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    const LineInfo *info = el_line(line);
    Buffer typed = {0};
    Buffer addition = {0};
    Buffer choices = {0};
    buffer_append(&typed, info->buffer, info->cursor - info->buffer);
    completion_find(editor->scripts, buffer_text(&typed), &addition, &choices);
    if (addition.size) el_insertstr(line, addition.bytes);
    if (choices.size) fprintf(stderr, "\n%s\n", choices.bytes);
    unsigned char outcome = choices.size ? CC_REDISPLAY : CC_REFRESH;
    buffer_free(&typed);
    buffer_free(&addition);
    buffer_free(&choices);
    return outcome;
}

LineEditor *line_editor_create(ScriptHost *scripts) {
    /* For accents. The user's own locale could change how scripts compare text and read numbers. */
    setlocale(LC_CTYPE, "C.UTF-8");
    LineEditor *editor = memory_zeroed(1, sizeof *editor);
    *editor = (LineEditor){el_init("troupe", stdin, stderr, stderr), history_init(), scripts};
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_PROMPT, prompt_text);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_set(editor->line, EL_ADDFN, "complete", "Completes a Lua name", complete);
    el_set(editor->line, EL_BIND, "^I", "complete", NULL);
    line_editor_prompt(editor);
    return editor;
}

void line_editor_prompt(LineEditor *editor) {
    el_set(editor->line, EL_UNBUFFERED, 1);
}

LineEditorResult line_editor_read(LineEditor *editor, Buffer *line) {
    int count;
    const char *text = el_gets(editor->line, &count);
    if (count < 0 || (text && text[0] == END_OF_TRANSMISSION)) {
        el_set(editor->line, EL_UNBUFFERED, 0);
        return LINE_CLOSED;
    }
    if (!text || count == 0 || text[count - 1] != '\n') return LINE_UNFINISHED;
    buffer_append(line, text, count - 1);
    HistEvent event;
    if (line->size) history(editor->history, &event, H_ENTER, line->bytes);
    el_set(editor->line, EL_UNBUFFERED, 0);
    return LINE_ENTERED;
}

void line_editor_destroy(LineEditor *editor) {
    el_end(editor->line);
    history_end(editor->history);
    fputc('\n', stderr);
    free(editor);
}
