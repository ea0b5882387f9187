#include "content/images/image_size.h"

#include "base/bytes.h"
#include "content/images/aseprite.h"

#include <string.h>

typedef struct {
    uint64_t width, height;
} Size;

/* The size is in the first "start of frame" segment, which may come after long metadata. */
static Size jpeg_size(Files *files, const File *file) {
    Size size = {0};
    Buffer whole = {0};
    files_read(files, file, &whole);
    const uint8_t *bytes = (const uint8_t *)buffer_text(&whole);
    for (size_t at = 2; !size.width && at + 9 <= whole.size && bytes[at] == 0xff;) {
        uint8_t marker = bytes[at + 1];
        bool is_frame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
        if (is_frame) size = (Size){big_endian(bytes + at + 7, 2), big_endian(bytes + at + 5, 2)};
        at += marker == 0xff ? 1 : 2 + big_endian(bytes + at + 2, 2);
    }
    buffer_free(&whole);
    return size;
}

bool image_size_of(Files *files, const File *file, int *width, int *height) {
    uint8_t header[26] = {0};
    files_peek(file, header, sizeof header);
    Size size = {0};
    if (memcmp(header, "\x89PNG", 4) == 0)
        size = (Size){big_endian(header + 16, 4), big_endian(header + 20, 4)};
    else if (memcmp(header, "GIF8", 4) == 0)
        size = (Size){little_endian(header + 6, 2), little_endian(header + 8, 2)};
    else if (memcmp(header, "BM", 2) == 0) /* the height is negative if the top row comes first */
        size = (Size){little_endian(header + 18, 4), llabs((int32_t)little_endian(header + 22, 4))};
    else if (memcmp(header, "\xff\xd8", 2) == 0)
        size = jpeg_size(files, file);
    else if (file_is_aseprite(file))
        size = (Size){little_endian(header + 8, 2), little_endian(header + 10, 2)};
    *width = (int)(size.width > INT32_MAX ? INT32_MAX : size.width);
    *height = (int)(size.height > INT32_MAX ? INT32_MAX : size.height);
    return size.width > 0 && size.height > 0;
}
