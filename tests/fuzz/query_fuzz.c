/* A query string. Unless it names a game, it is about one that has every kind of rule. */
#include "fuzz/request_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ek_arena arena = {0};
    ek_error error;
    ek_wire_input input = {.query = ek_arena_text_n(&arena, (const char *)data, size)};
    if (strstr(input.query, "game=") == NULL) {
        input.script = EVERY_KIND_OF_RULE;
        input.script_size = strlen(EVERY_KIND_OF_RULE);
    }
    check_job(&input);
    if (ek_wire_parse_query(input.query, &arena, &error) == NULL) check_refusal(&error);
    ek_arena_free(&arena);
    return 0;
}
