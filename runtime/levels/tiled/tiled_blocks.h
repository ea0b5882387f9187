/* The tile numbers in one <data> or <chunk>, for the editor to change. */
#pragma once
#include "xml/xml.h"

enum { ENCODING_XML, ENCODING_CSV, ENCODING_BASE64 };
enum { COMPRESSION_NONE, COMPRESSION_ZLIB, COMPRESSION_GZIP, COMPRESSION_ZSTD };

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

typedef struct {
    int encoding, compression;
} TiledFormat;

TiledFormat tiled_format_of(const XmlNode *data);
bool tiled_unpack_block(TiledFormat format, const XmlNode *node, uint32_t *gids, size_t count);
/* Appends the content of an element that holds these cells. */
void tiled_pack_block(TiledFormat format, const uint32_t *gids, int columns, int rows,
                      Buffer *markup);

/* Packs blocks as base64, and keeps the last. A brush changes a few cells of one layer in each
 * frame, and only the pieces with those are compressed again. All zero is a new one. */
typedef struct {
    int compression;
    Buffer plain, text;
    ARRAY(Buffer) pieces; /* of `plain`, each deflated by itself */
} TiledPacker;

const char *tiled_packer_pack(TiledPacker *packer, TiledFormat format, const uint32_t *gids,
                              size_t count);
/* Gives the cells, if this is the text that it made last. */
bool tiled_packer_recall(const TiledPacker *packer, TiledFormat format, const char *text,
                         uint32_t *gids, size_t count);
void tiled_packer_free(TiledPacker *packer);
