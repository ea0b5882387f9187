/* The stream is led into a file, since a pipe would fill up while its one reader is writing. */
#include "base/memory.h"
#include "platform/backend.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

struct Diversion {
    FILE *stream, *file;
    int original;
};

Diversion *diversion_begin(FILE *stream) {
    FILE *file = disk_open_temporary();
    if (!file) return NULL;
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN);
#endif
    fflush(stream);
    Diversion diversion = {stream, file, dup(fileno(stream))};
    dup2(fileno(file), fileno(stream));
    return memory_copy(&diversion, sizeof diversion);
}

void diversion_take(Diversion *diversion, Buffer *text) {
    fflush(diversion->stream);
    int file = fileno(diversion->file);
    off_t left = lseek(file, 0, SEEK_CUR);
    if (left <= 0) return;
    lseek(file, 0, SEEK_SET);
    char bytes[16384];
    while (left > 0) {
        ssize_t size = read(file, bytes, left < (off_t)sizeof bytes ? (size_t)left : sizeof bytes);
        if (size <= 0) break;
        buffer_append(text, bytes, (size_t)size);
        left -= size;
    }
    lseek(file, 0, SEEK_SET);
}

bool diversion_write_past(Diversion *diversion, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(diversion->original, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

void diversion_end(Diversion *diversion) {
    if (!diversion) return;
    fflush(diversion->stream);
    dup2(diversion->original, fileno(diversion->stream));
    close(diversion->original);
    fclose(diversion->file);
    free(diversion);
}
