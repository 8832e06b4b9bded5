/* Whatever a request can cause comes back as one of these: a plain value that needs no freeing. */
#ifndef EK_ERROR_H
#define EK_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/value/value.h"

/* Code, name in replies, HTTP status, exit status, title. Checkpoints hold a code's number, so add new ones last.
 * BEYOND_LIMIT is counted work, so it is the same on every machine and a study may fall back on another method.
 * BEYOND_SERVER (time, --max-memory) and FULL depend on the machine, so they must never change an answer. */
#define EK_ERROR_MAP(X)                                                                                                \
    X(EK_BAD_REQUEST, "bad-request", 400, 2, "Bad request")                                                            \
    X(EK_BAD_SCRIPT, "faulty-script", 400, 2, "Faulty script")                                                         \
    X(EK_UNAUTHORIZED, "unauthorized", 401, 4, "Unauthorized")                                                         \
    X(EK_FORBIDDEN, "forbidden", 403, 4, "Forbidden")                                                                  \
    X(EK_NOT_FOUND, "not-found", 404, 2, "Not found")                                                                  \
    X(EK_WRONG_METHOD, "method-not-allowed", 405, 2, "Method not allowed")                                             \
    X(EK_TOO_LARGE, "too-large", 413, 3, "Request too large")                                                          \
    X(EK_BEYOND_LIMIT, "beyond-limit", 422, 3, "Beyond a limit")                                                       \
    X(EK_BEYOND_SERVER, "beyond-server-limit", 422, 3, "Beyond this server's limit")                                   \
    X(EK_NOT_APPLICABLE, "not-applicable", 422, 3, "Not possible for this game")                                       \
    X(EK_INTERNAL, "internal", 500, 4, "Internal error")                                                               \
    X(EK_FULL, "full", 503, 4, "The server is full")                                                                   \
    X(EK_STORE_FAILED, "store-failed", 503, 4, "The job store is not available")                                       \
    X(EK_CANCELLED, "cancelled", 503, 4, "Cancelled")                                                                  \
    X(EK_URL_TOO_LONG, "url-too-long", 414, 3, "URL too long")                                                         \
    X(EK_HEADERS_TOO_LARGE, "headers-too-large", 431, 3, "Headers too large")                                          \
    X(EK_UNSUPPORTED_ENCODING, "unsupported-encoding", 415, 2, "Unsupported encoding")

typedef enum {
    EK_OK,
#define EK_ERROR_CODE(code, name, status, exit_status, title) code,
    EK_ERROR_MAP(EK_ERROR_CODE)
#undef EK_ERROR_CODE
        EK_ERROR_CODE_COUNT
} ek_error_code;

/* Ways past a limit, as bits. They reach the reply as "remedies", and `detail` says them in words too. */
enum { EK_TRY_SIMULATE = 1, EK_TRY_JOB = 2 };

typedef struct {
    ek_error_code code;
    unsigned remedies;
    int line, column; /* in a script or in unparsed JSON; 0 when unknown */
    bool has_seed;
    uint64_t seed;   /* a replay with this seed meets the same fault */
    char field[160]; /* such as "rules.fishers"; empty when no field is at fault */
    char detail[768];
    char state[512]; /* a script's state at the start of the faulty turn, as a Lua table; else empty */
} ek_error;

/* Overwrites all of `error` and returns false, so that a caller can `return ek_fail(...)`. `field` may be NULL.
 * Overlong or invalid text is made valid UTF-8. The arguments may point into `error` itself. */
bool ek_fail(ek_error *error, ek_error_code code, const char *field, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

bool ek_fail_memory(ek_error *error);

/* Adds to the end of `detail`, and returns false. */
bool ek_error_append(ek_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

int ek_error_http_status(ek_error_code code);
int ek_error_exit_status(ek_error_code code);

/* The RFC 9457 object: type, title, status, code, detail, and those of field, line, column, state, seed and remedies
 * that are known. */
ek_value *ek_put_error(ek_arena *arena, ek_value *parent, const char *name, const ek_error *error);

void ek_error_pack(const ek_error *error, ek_bytes *out);
bool ek_error_unpack(ek_reader *reader, ek_error *error);

#endif
