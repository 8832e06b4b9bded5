#include "http/manual/manual.h"

#include <string.h>

#include "base/embed.h"
#include "base/text/text.h"
#include "manual/table.h" /* written by render.mjs */

#define EMBED(symbol, name, content_type, file, size, gzip_size, etag)                                                 \
    EK_EMBED(symbol, file);                                                                                            \
    EK_EMBED(symbol##_gzip, file ".gz");
EK_MANUAL_TABLE(EMBED)

#define NAME(symbol, name, content_type, file, size, gzip_size, etag) name,
static const char *const names[] = {EK_MANUAL_TABLE(NAME)};

#define FILE_ROW(symbol, name, content_type, file, size, gzip_size, etag)                                              \
    {content_type, symbol, size, symbol##_gzip, gzip_size, etag},
static const ek_asset files[] = {EK_MANUAL_TABLE(FILE_ROW)};

enum { FILE_COUNT = sizeof files / sizeof *files };

static bool is_page_of(const char *file, const char *name) {
    size_t stem = strcspn(name, ".");
    return (name[stem] == '\0' || strcmp(name + stem, ".md") == 0) && strncmp(file, name, stem) == 0 &&
           strcmp(file + stem, ".html") == 0;
}

const ek_asset *ek_manual_find(const char *name, ek_error *error) {
    for (size_t index = 0; index < FILE_COUNT; index++)
        if (strcmp(names[index], name) == 0 || is_page_of(names[index], name)) return &files[index];
    ek_fail(error, EK_NOT_FOUND, NULL, "The manual has no page \"%s\".", name);
    ek_suggest_name(error, name, names, FILE_COUNT);
    return NULL;
}

/* render.mjs puts it first. */
const ek_asset *ek_openapi_file(void) { return &files[0]; }
