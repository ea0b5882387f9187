/* Writes tile numbers in each of Tiled's encodings. */
#include "levels/tiled/tiled_blocks.h"

#include "base/bytes.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { PIECE_SIZE = 1 << 17, GID_SIZE = sizeof(uint32_t) };
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "numbers lie in memory as Tiled has them");

/* It refers to nothing before it and ends on a whole byte, so that pieces join into one stream. */
static void deflate_piece(const char *plain, size_t size, Buffer *piece) {
    enum { MEMORY_LEVEL = 8, FLUSH_SIZE = 16 };
    z_stream stream = {.next_in = (Bytef *)plain, .avail_in = (uInt)size};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, size) + FLUSH_SIZE;
    buffer_truncate(piece, 0);
    stream.next_out = (Bytef *)buffer_extend(piece, stream.avail_out);
    deflate(&stream, Z_SYNC_FLUSH);
    buffer_truncate(piece, stream.total_out);
    deflateEnd(&stream);
}

/* The packer still has the last block, with its pieces unless it has none. */
static void append_pieces(TiledPacker *packer, const Buffer *plain, Buffer *packed) {
    static const char LAST_BLOCK[] = {3, 0};
    for (size_t i = 0, start = 0; start < plain->size; i++, start += PIECE_SIZE) {
        size_t size = plain->size - start < PIECE_SIZE ? plain->size - start : PIECE_SIZE;
        bool is_new = i == packer->pieces.count;
        if (is_new) array_push(&packer->pieces, (Buffer){0});
        Buffer *piece = &packer->pieces.items[i];
        if (is_new || memcmp(plain->bytes + start, packer->plain.bytes + start, size) != 0)
            deflate_piece(plain->bytes + start, size, piece);
        buffer_append(packed, piece->bytes, piece->size);
    }
    buffer_append(packed, LAST_BLOCK, sizeof LAST_BLOCK);
}

static void append_zlib(TiledPacker *packer, const Buffer *plain, Buffer *packed) {
    buffer_append_text(packed, "\x78\x01");
    append_pieces(packer, plain, packed);
    uint32_t sum = (uint32_t)adler32(1, (const Bytef *)plain->bytes, (uInt)plain->size);
    put_little_endian(buffer_extend(packed, sizeof sum), sizeof sum, __builtin_bswap32(sum));
}

static void append_gzip(TiledPacker *packer, const Buffer *plain, Buffer *packed) {
    static const uint8_t HEADER[] = {0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0xff};
    buffer_append(packed, HEADER, sizeof HEADER);
    append_pieces(packer, plain, packed);
    uint32_t sum = (uint32_t)crc32(0, (const Bytef *)plain->bytes, (uInt)plain->size);
    put_little_endian(buffer_extend(packed, sizeof sum), sizeof sum, sum);
    put_little_endian(buffer_extend(packed, sizeof sum), sizeof sum, plain->size);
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

const char *tiled_packer_pack(TiledPacker *packer, TiledFormat format, const uint32_t *gids,
                              size_t count) {
    if (packer->compression != format.compression || packer->plain.size != count * GID_SIZE)
        tiled_packer_free(packer);
    Buffer plain = {0};
    Buffer packed = {0};
    buffer_append(&plain, gids, count * GID_SIZE);
    if (format.compression == COMPRESSION_ZSTD) append_zstd(&plain, &packed);
    if (format.compression == COMPRESSION_ZLIB) append_zlib(packer, &plain, &packed);
    if (format.compression == COMPRESSION_GZIP) append_gzip(packer, &plain, &packed);
    buffer_truncate(&packer->text, 0);
    append_base64(format.compression == COMPRESSION_NONE ? &plain : &packed, &packer->text);
    buffer_free(&packed);
    buffer_free(&packer->plain);
    packer->plain = plain;
    packer->compression = format.compression;
    return packer->text.bytes;
}

bool tiled_packer_recall(const TiledPacker *packer, TiledFormat format, const char *text,
                         uint32_t *gids, size_t count) {
    Span digits = text_trim(text, strlen(text));
    if (packer->compression != format.compression || packer->plain.size != count * GID_SIZE ||
        digits.length != packer->text.size ||
        memcmp(digits.start, buffer_text(&packer->text), digits.length) != 0)
        return false;
    memcpy(gids, buffer_text(&packer->plain), packer->plain.size);
    return true;
}

void tiled_packer_free(TiledPacker *packer) {
    buffer_free(&packer->plain);
    buffer_free(&packer->text);
    array_each (piece, &packer->pieces)
        buffer_free(piece);
    array_free(&packer->pieces);
}

void tiled_pack_block(TiledFormat format, const uint32_t *gids, int columns, int rows,
                      Buffer *markup) {
    size_t count = (size_t)columns * rows;
    if (format.encoding == ENCODING_BASE64) {
        TiledPacker packer = {0};
        buffer_append_text(markup, tiled_packer_pack(&packer, format, gids, count));
        tiled_packer_free(&packer);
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
