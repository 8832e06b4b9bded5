#include "web/assets.h"

#include <string.h>

#include "base/embed.h"
#include "web/asset_table.h" /* written by bundle.mjs */

#define EMBED(symbol, path, content_type, file, size, gzip_size, etag)                                                 \
    EK_EMBED(symbol, file);                                                                                            \
    EK_EMBED(symbol##_gzip, file ".gz");
EK_ASSET_TABLE(EMBED)

#define ROW(symbol, path, content_type, file, size, gzip_size, etag)                                                   \
    {path, {content_type, symbol, size, symbol##_gzip, gzip_size, etag}},
static const struct {
    const char *path;
    ek_asset asset;
} assets[] = {EK_ASSET_TABLE(ROW)};

const ek_asset *ek_asset_find(const char *path) {
    for (size_t i = 0; i < sizeof assets / sizeof assets[0]; i++)
        if (strcmp(assets[i].path, path) == 0) return &assets[i].asset;
    return NULL;
}
