/* The dashboard's files, embedded in the binary both plain and compressed. */
#ifndef EK_WEB_ASSETS_H
#define EK_WEB_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *content_type;
    const char *data;
    size_t size;
    const char *gzip;
    size_t gzip_size;
    const char *etag; /* of `data`, with its double quotes */
} ek_asset;

/* The file at a URL's path, or NULL. "/" is the page, and the rest lie under "/assets/". A path keeps its name when its
 * content changes, so browsers must revalidate. The result is static, and any thread may ask. */
const ek_asset *ek_asset_find(const char *path);

#endif
