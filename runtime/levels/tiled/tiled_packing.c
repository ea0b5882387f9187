/* Writes tile numbers in each of Tiled's encodings. */
#include "levels/tiled/tiled_blocks.h"

#include <inttypes.h>
#include <zlib.h>
#include <zstd.h>

static void append_deflated(const Buffer *plain, bool as_gzip, Buffer *packed) {
    enum { GZIP_WRAPPER = 16, MEMORY_LEVEL = 8 };
    z_stream stream = {.next_in = (Bytef *)plain->bytes, .avail_in = (uInt)plain->size};
    /* The quickest, since a brush packs the whole layer again in each frame. */
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + (as_gzip ? GZIP_WRAPPER : 0),
                 MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, plain->size);
    stream.next_out = (Bytef *)buffer_extend(packed, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buffer_truncate(packed, stream.total_out);
    deflateEnd(&stream);
}

static void append_zstd(const Buffer *plain, Buffer *packed) {
    size_t room = ZSTD_compressBound(plain->size);
    size_t size = ZSTD_compress(buffer_extend(packed, room), room, plain->bytes, plain->size,
                                ZSTD_CLEVEL_DEFAULT);
    buffer_truncate(packed, ZSTD_isError(size) ? 0 : size);
}

static void append_base64(const Buffer *bytes, Buffer *text) {
    char *out = buffer_extend(text, (bytes->size + 2) / 3 * 4);
    for (size_t first = 0; first < bytes->size; first += 3) {
        size_t left = bytes->size - first;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < left ? (uint8_t)bytes->bytes[first + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *out++ = i <= left ? BASE64_DIGITS[bits >> (18 - 6 * i) & 63] : '=';
    }
}

static void pack_base64(int compression, const uint32_t *gids, size_t count, Buffer *text) {
    Buffer plain = {0};
    Buffer packed = {0};
    char *out = buffer_extend(&plain, count * sizeof *gids);
    for (size_t i = 0; i < count; i++)
        for (int shift = 0; shift < 32; shift += 8)
            *out++ = (char)(gids[i] >> shift);
    if (compression == COMPRESSION_ZSTD)
        append_zstd(&plain, &packed);
    else if (compression != COMPRESSION_NONE)
        append_deflated(&plain, compression == COMPRESSION_GZIP, &packed);
    append_base64(compression == COMPRESSION_NONE ? &plain : &packed, text);
    buffer_free(&plain);
    buffer_free(&packed);
}

void tiled_pack_block(TiledFormat format, const uint32_t *gids, int columns, int rows,
                      Buffer *markup) {
    size_t count = (size_t)columns * rows;
    if (format.encoding == ENCODING_BASE64) {
        pack_base64(format.compression, gids, count, markup);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (format.encoding == ENCODING_XML)
            buffer_printf(markup, "<tile gid=\"%" PRIu32 "\"/>", gids[i]);
        else
            buffer_printf(markup, "%s%" PRIu32 "%s", i % columns ? "" : "\n", gids[i],
                          i + 1 < count ? "," : "\n");
    }
}
