#include "wire/read/syntax/multipart.h"

#include <string.h>
#include <strings.h>

#include "wire/read/syntax/encoding.h"
#include "wire/read/syntax/form.h"

enum { LONGEST_BOUNDARY = 2 + 70 }; /* the two dashes, and RFC 2046's limit */

static const char HEADER_START[] = "\r\nContent-";

static const char *find(const char *start, const char *end, const char *text) {
    return memmem(start, (size_t)(end - start), text, strlen(text));
}

/* 0 unless the body starts with a boundary and a header. A Lua comment starts with two dashes too. */
static size_t boundary_length(const char *body, size_t size) {
    if (size < 2 || memcmp(body, "--", 2) != 0) return 0;
    const char *line_end = find(body, body + size, "\r\n");
    size_t length = line_end == NULL ? size : (size_t)(line_end - body);
    bool has_header =
        size - length > strlen(HEADER_START) && strncasecmp(body + length, HEADER_START, strlen(HEADER_START)) == 0;
    return has_header && length <= LONGEST_BOUNDARY && memchr(body, '\0', length) == NULL ? length : 0;
}

bool ek_is_multipart(const char *body, size_t size) { return boundary_length(body, size) > 0; }

static const char *name_in(const char *headers, ek_arena *arena) {
    const char *name = strcasestr(headers, "\r\nContent-Disposition:");
    while (name != NULL && (name = strchr(name + 1, ';')) != NULL) {
        const char *parameter = name + 1 + strspn(name + 1, " ");
        if (strncasecmp(parameter, "name=", 5) != 0) continue;
        const char *start = parameter + (parameter[5] == '"' ? 6 : 5);
        return ek_arena_text_n(arena, start, strcspn(start, "\";\r"));
    }
    return NULL;
}

static bool fail_malformed(ek_error *error) {
    return ek_fail(error, EK_BAD_REQUEST, NULL,
                   "The multipart form is cut short, or has a part with no name. Send it again, or send JSON.");
}

/* From the line break after one boundary to the line break before the next. */
static bool read_part(const char *start, const char *end, ek_arena *arena, ek_value *pairs, ek_error *error) {
    const char *blank_line = find(start, end, "\r\n\r\n");
    const char *name =
        blank_line == NULL ? NULL : name_in(ek_arena_text_n(arena, start, (size_t)(blank_line - start)), arena);
    if (name == NULL) return fail_malformed(error);
    const char *content = blank_line + 4;
    const char *text = ek_decode_text(content, (size_t)(end - content), name, "This part of the form", arena, error);
    return text != NULL && ek_add_pair(name, text, arena, pairs, error);
}

bool ek_read_multipart(const char *body, size_t size, ek_arena *arena, ek_value *pairs, ek_error *error) {
    size_t length = boundary_length(body, size);
    const char *divider = ek_arena_format(arena, "\r\n%.*s", (int)length, body), *end = body + size;
    if (arena->failed) return ek_fail_memory(error);
    for (const char *at = body + length; end - at < 2 || memcmp(at, "--", 2) != 0;) {
        const char *next = find(at, end, divider);
        if (next == NULL) return fail_malformed(error);
        if (!read_part(at, next, arena, pairs, error)) return false;
        at = next + strlen(divider);
    }
    return true;
}
