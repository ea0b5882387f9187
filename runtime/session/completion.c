#include "session/completion.h"

#include <ctype.h>
#include <string.h>

/* How much of the first word all the words share. There is one on each line. */
static size_t shared_length(const char *words) {
    size_t length = strcspn(words, "\n");
    for (const char *end = strchr(words, '\n'); end && end[1]; end = strchr(end + 1, '\n')) {
        size_t same = 0;
        while (same < length && end[1 + same] == words[same])
            same++;
        length = same;
    }
    return length;
}

static size_t last_word_length(const char *text) {
    size_t end = strlen(text);
    size_t start = end;
    while (start > 0 && (isalnum((unsigned char)text[start - 1]) || text[start - 1] == '_'))
        start--;
    return end - start;
}

void completion_find(ScriptHost *scripts, const char *typed, Buffer *addition, Buffer *choices) {
    Buffer words = {0};
    scripts->complete(scripts, typed, &words);
    size_t known = last_word_length(typed);
    size_t shared = shared_length(buffer_text(&words));
    if (shared > known) {
        buffer_append(addition, words.bytes + known, shared - known);
    } else {
        for (size_t i = 0; i < words.size; i++)
            buffer_append(choices, words.bytes[i] == '\n' ? " " : &words.bytes[i], 1);
    }
    buffer_free(&words);
}
