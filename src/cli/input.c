#include "cli/input.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text/text.h"
#include "games/registry.h"
#include "wire/read/syntax/encoding.h"

/* More than a server takes, so that a sweep's 100,000 variants fit. */
enum { MAX_FILE_MIB = 16, CHUNK = 65536 };

static bool is_standard_input(const char *path) { return path != NULL && strcmp(path, "-") == 0; }

static bool is_lua(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, ".lua") == 0;
}

/* A path may hold an '=' too, once it has a '/' before that. */
static bool is_pair(const char *operand) { return operand[strcspn(operand, "=/")] == '='; }

static bool fail_to_read(const char *path, int reason, ek_error *error) {
    ek_fail(error, EK_BAD_REQUEST, NULL, "Cannot read \"%.300s\": %s.", path, strerror(reason));
    if (reason != ENOENT || strpbrk(path, "./") != NULL) return false;
    for (size_t i = 0; i < ek_registry_count(); i++)
        if (ek_name_matches(path, ek_registry_name(i)))
            return ek_error_append(error, " To play that game, write game=%s.", ek_registry_name(i));
    return ek_error_append(error, " A field or a rule is written name=value, with no spaces.");
}

static bool read_stream(FILE *file, const char *path, ek_bytes *bytes, ek_error *error) {
    while (!feof(file)) {
        uint8_t *room = ek_bytes_room(bytes, CHUNK);
        if (room == NULL) return ek_fail_memory(error);
        bytes->size += fread(room, 1, CHUNK, file);
        if (ferror(file)) return fail_to_read(path, errno, error);
        if (bytes->size > MAX_FILE_MIB * EK_MIB)
            return ek_fail(error, EK_TOO_LARGE, NULL, "\"%.300s\" is over the limit of %d MiB.", path, MAX_FILE_MIB);
    }
    return true;
}

/* A file that an earlier step left empty must not pass a check as the default request. The bytes looked past are those
 * of spaces and byte order marks, in UTF-8 and UTF-16. */
static bool check_not_blank(const char *bytes, size_t size, const char *path, ek_error *error) {
    static const char blank[] = " \t\r\n\xef\xbb\xbf\xfe\xff";
    for (size_t at = 0; at < size; at++)
        if (memchr(blank, bytes[at], sizeof blank) == NULL) return true;
    return ek_fail(error, EK_BAD_REQUEST, NULL,
                   "%.300s is empty. It should hold a request, such as {}, or a game in Lua.",
                   is_standard_input(path) ? "Standard input" : path);
}

static bool read_any_file(const char *path, ek_arena *arena, const char **contents, size_t *size, ek_error *error) {
    FILE *file = is_standard_input(path) ? stdin : fopen(path, "rb");
    if (file == NULL) return fail_to_read(path, errno, error);
    ek_bytes bytes = {0};
    bool read = read_stream(file, path, &bytes, error);
    if (file != stdin) fclose(file);
    *contents = ek_arena_text_n(arena, (const char *)bytes.data, bytes.size);
    *size = bytes.size;
    ek_bytes_free(&bytes);
    return read && (!arena->failed || ek_fail_memory(error));
}

static bool read_file(const char *path, ek_arena *arena, const char **contents, size_t *size, ek_error *error) {
    return path == NULL ||
           (read_any_file(path, arena, contents, size, error) && check_not_blank(*contents, *size, path, error));
}

/* Standard input has no name to say that it holds Lua, so its text decides. */
static bool read_files(const char *request, const char *script, ek_arena *arena, ek_wire_input *input,
                       ek_error *error) {
    if (!read_file(request, arena, &input->body, &input->body_size, error)) return false;
    if (script != NULL || request == NULL || !ek_wire_is_script(input->body, input->body_size))
        return read_file(script, arena, &input->script, &input->script_size, error);
    input->script = input->body;
    input->script_size = input->body_size;
    input->body = NULL;
    input->body_size = 0;
    return true;
}

static bool claim(const char **place, const char *operand, const char *what, ek_error *error) {
    if (*place != NULL)
        return ek_fail(error, EK_BAD_REQUEST, NULL,
                       "Both \"%.200s\" and \"%.200s\" are given as %s. Give one; a field or a rule is written "
                       "name=value, with no spaces.",
                       *place, operand, what);
    *place = operand;
    return true;
}

bool ek_read_input(const ek_options *options, const char **game, ek_arena *arena, ek_wire_input *input,
                   ek_error *error) {
    const char **pairs = ek_arena_alloc(arena, options->operand_count + 1, sizeof *pairs);
    const char *request = NULL, *script = options->script;
    if (pairs == NULL) return ek_fail_memory(error);
    *input = (ek_wire_input){.arguments = pairs, .read_file = read_any_file};
    for (size_t i = 0; i < options->operand_count; i++) {
        const char *operand = options->operands[i];
        bool claimed = true;
        if (is_pair(operand))
            pairs[input->argument_count++] = operand;
        else if (ek_is_table_file(operand))
            claimed = ek_fail(error, EK_BAD_REQUEST, NULL,
                              "A table goes with the name of its rule, as in cards=@%.200s.", operand);
        else if (is_lua(operand))
            claimed = claim(&script, operand, "the script", error);
        else
            claimed = claim(game != NULL ? game : &request, operand, game != NULL ? "the game" : "the request", error);
        if (!claimed) return false;
    }
    if (is_standard_input(request) && is_standard_input(script))
        return ek_fail(error, EK_BAD_REQUEST, NULL, "Standard input can give the request or the script, not both.");
    return read_files(request, script, arena, input, error);
}
