/* What must hold of any input to the decoder. A refusal is a well-formed problem that says something. A request that
 * is accepted has a portable form, which decodes to just the same request. */
#ifndef TESTS_FUZZ_REQUEST_CHECKS_H
#define TESTS_FUZZ_REQUEST_CHECKS_H

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "unit/wire/digest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void demand(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s\n", what);
    abort();
}

static inline void check_refusal(const ek_error *error) {
    ek_bytes problem = {0};
    ek_wire_problem(error, &problem);
    json_t *parsed = json_loads(ek_bytes_text(&problem), JSON_REJECT_DUPLICATES, NULL);
    demand(parsed != NULL && error->detail[0] != '\0' && ek_error_http_status(error->code) / 100 == 4,
           ek_bytes_text(&problem));
    json_decref(parsed);
    ek_bytes_free(&problem);
}

static inline void check_job(const ek_wire_input *input) {
    ek_budget budget = {.limits = ek_direct_limits};
    ek_decoded first, second;
    ek_error error = {0};
    if (!ek_wire_decode(EK_TASK_IN_REQUEST, input, &budget, &first, &error)) {
        check_refusal(&error);
        return;
    }
    ek_wire_input portable = {.body = first.portable, .body_size = strlen(first.portable), .is_stored = true};
    demand(ek_wire_decode(EK_TASK_IN_REQUEST, &portable, &budget, &second, &error), error.detail);
    ek_arena arena = {0};
    demand(strcmp(digest(first.request, &arena), digest(second.request, &arena)) == 0, first.portable);
    demand(strcmp(first.portable, second.portable) == 0, first.portable);
    ek_arena_free(&arena);
    ek_request_free(first.request);
    ek_request_free(second.request);
}

#endif
