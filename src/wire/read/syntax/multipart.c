#include "wire/read/syntax/multipart.h"

#include <string.h>
#include <strings.h>

#include "base/text/text.h"
#include "wire/read/syntax/encoding.h"
#include "wire/read/syntax/form.h"

enum { LONGEST_BOUNDARY = 2 + 70 }; /* the two dashes, and RFC 2046's limit */

static const char HEADER_START[] = "\r\nContent-";

static const char *find(const char *start, const char *end, const char *text) {
    return memmem(start, (size_t)(end - start), text, strlen(text));
}

static const char *skip_line_ends(const char *at, const char *end) {
    while (at < end && (*at == '\r' || *at == '\n')) at++;
    return at;
}

/* The body's first line, if a header follows it, or if it is the closing boundary of a form with no parts; else it has
 * no length. A Lua comment starts with two dashes too. */
static ek_text_span find_boundary(const char *body, size_t size) {
    ek_text_span none = {body, 0};
    if (size < 2) return none;
    const char *end = body + size, *start = skip_line_ends(body, end);
    if (end - start < 2 || memcmp(start, "--", 2) != 0) return none;
    const char *line_end = find(start, end, "\r\n");
    if (line_end == NULL) line_end = end;
    size_t length = (size_t)(line_end - start);
    bool has_header = (size_t)(end - line_end) > strlen(HEADER_START) &&
                      strncasecmp(line_end, HEADER_START, strlen(HEADER_START)) == 0;
    bool is_empty_form = length > 4 && memcmp(line_end - 2, "--", 2) == 0 && skip_line_ends(line_end, end) == end &&
                         memchr(start, '\n', length) == NULL && memchr(start, ' ', length) == NULL;
    if (is_empty_form) length -= 2;
    bool fits = length <= LONGEST_BOUNDARY && memchr(start, '\0', length) == NULL;
    return (has_header || is_empty_form) && fits ? (ek_text_span){start, length} : none;
}

bool ek_is_multipart(const char *body, size_t size) { return find_boundary(body, size).length > 0; }

/* `key` is "name=" or "filename=". */
static const char *parameter_in(const char *headers, const char *key, ek_arena *arena) {
    const char *at = strcasestr(headers, "\r\nContent-Disposition:");
    while (at != NULL && (at = strchr(at + 1, ';')) != NULL) {
        const char *start = at + 1 + strspn(at + 1, " ");
        if (strncasecmp(start, key, strlen(key)) != 0) continue;
        start += strlen(key) + (start[strlen(key)] == '"');
        return ek_arena_text_n(arena, start, strcspn(start, "\";\r"));
    }
    return NULL;
}

static bool fail_malformed(ek_error *error) {
    return ek_fail(error, EK_BAD_REQUEST, NULL,
                   "The multipart form is cut short, or has a part with no name. Send it again, or send JSON.");
}

/* A browser sends a file input that was left alone as an empty file with no name. */
static bool is_unchosen_file(const char *headers, const char *file, ek_text_span content) {
    return content.length == 0 &&
           (file != NULL ? *file == '\0' : strcasestr(headers, "application/octet-stream") != NULL);
}

/* Only a table may be in Windows-1252: any part of several lines that is neither the script nor JSON may be one. */
static const char *decode_part(const char *name, ek_text_span content, ek_arena *arena, ek_error *error) {
    const char *text = ek_decode_text(content.start, content.length, name, "This part of the form", arena, error);
    bool has_lines =
        memchr(content.start, '\n', content.length) != NULL || memchr(content.start, '\r', content.length) != NULL;
    if (ek_name_matches(name, "script")) return text;
    if (text == NULL && !ek_check_not_workbook(content.start, content.length, name, error)) return NULL;
    if (text != NULL || !has_lines || *content.start == '{' || *content.start == '[') return text;
    return ek_decode_table(content.start, content.length, name, arena, error);
}

/* From the line break after one boundary to the line break before the next. */
static bool read_part(const char *start, const char *end, ek_arena *arena, ek_value *pairs, ek_error *error) {
    const char *blank_line = find(start, end, "\r\n\r\n");
    if (blank_line == NULL) return fail_malformed(error);
    const char *headers = ek_arena_text_n(arena, start, (size_t)(blank_line - start));
    const char *name = parameter_in(headers, "name=", arena), *file = parameter_in(headers, "filename=", arena);
    ek_text_span content = {blank_line + 4, (size_t)(end - blank_line - 4)};
    if (name == NULL) return fail_malformed(error);
    if (is_unchosen_file(headers, file, content)) return true;
    const char *text = file != NULL && ek_is_table_file(file)
                           ? ek_decode_table(content.start, content.length, name, arena, error)
                           : decode_part(name, content, arena, error);
    return text != NULL && ek_add_pair(name, text, arena, pairs, error);
}

bool ek_read_multipart(const char *body, size_t size, ek_arena *arena, ek_value *pairs, ek_error *error) {
    ek_text_span boundary = find_boundary(body, size);
    const char *divider = ek_arena_format(arena, "\r\n%.*s", (int)boundary.length, boundary.start), *end = body + size;
    if (arena->failed) return ek_fail_memory(error);
    for (const char *at = boundary.start + boundary.length; end - at < 2 || memcmp(at, "--", 2) != 0;) {
        const char *next = find(at, end, divider);
        if (next == NULL) return fail_malformed(error);
        if (!read_part(at, next, arena, pairs, error)) return false;
        at = next + strlen(divider);
    }
    return true;
}
