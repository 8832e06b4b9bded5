/* Requests in and replies out: the only place that forgives spelling, and the only one that knows JSON or CSV. */
#ifndef EK_WIRE_WIRE_H
#define EK_WIRE_WIRE_H

#include "study/result.h"

enum { EK_MAX_BODY = 1 << 20 };

typedef enum { EK_FORMAT_JSON, EK_FORMAT_CSV } ek_format;

/* A request as it arrived. Every part is borrowed, and may be empty. A name given in two parts is an error. */
typedef struct {
    const char *body; /* JSON or a form, in UTF-8 or UTF-16; the content type is not needed */
    size_t body_size;
    const char *query;            /* still percent-encoded, without the '?'; or NULL */
    const char *const *arguments; /* name=value, from the command line */
    size_t argument_count;
    const char *script; /* a Lua file's bytes, in UTF-8 or UTF-16 */
    size_t script_size;
    /* Reads a file that the request names for a table, into `arena`. NULL on a server, which never does. */
    bool (*read_file)(const char *path, ek_arena *arena, const char **contents, size_t *size, ek_error *error);
    bool is_stored;   /* the body is some release's `portable`, and keeps the meaning that it had there */
    bool prefers_csv; /* by the Accept header; it counts only where the task offers CSV */
} ek_wire_input;

typedef struct {
    ek_request *request; /* the caller's to free */
    ek_format format;
    bool format_given; /* by the `format` field, rather than by default or by the Accept header */
    /* In the request's arena: JSON with `task` and `seed` filled in, which ek_wire_decode(EK_TASK_IN_REQUEST) turns
     * into the same request in any process and any later release. Jobs store it, and remote workers are sent it. Only
     * under EK_TASK_IN_REQUEST; else NULL. */
    const char *portable;
} ek_decoded;

/* For a job: the request names its own `task`. */
#define EK_TASK_IN_REQUEST EK_TASK_COUNT

/* It may run Lua, so call it on the pool. `budget->limits.rows` bounds a sweep. A failure leaves nothing to free. */
bool ek_wire_decode(ek_task task, const ek_wire_input *input, const ek_budget *budget, ek_decoded *decoded,
                    ek_error *error);

/* Whether a file that could be either holds a game in Lua rather than a request. */
bool ek_wire_is_script(const char *bytes, size_t size);

bool ek_wire_offers_csv(ek_task task);

/* Appends a task's reply; JSON has no final newline. It keeps to the budget's clock and memory, and past its
 * `reply_bytes` fails with EK_BEYOND_LIMIT. A failure appends nothing. */
bool ek_wire_encode_result(const ek_result *result, ek_format format, const ek_budget *budget, ek_bytes *out,
                           ek_error *error);

/* Appends any value as compact JSON, with no newline. */
void ek_wire_json(const ek_value *value, ek_bytes *out);

/* Appends the application/problem+json body. */
void ek_wire_problem(const ek_error *error, ek_bytes *out);

/* Reads a raw query string into an object of decoded text, flat, for routes that take no study. */
ek_value *ek_wire_parse_query(const char *query, ek_arena *arena, ek_error *error);

/* The JSON of GET /v1/games, of GET /v1/games/{name} (EK_NOT_FOUND if unknown), and of POST /v1/games, whose `name`
 * is NULL. `input` may give a preset and rules, or be NULL. They may run Lua. */
bool ek_wire_list_games(const ek_budget *budget, ek_bytes *out, ek_error *error);
bool ek_wire_describe_game(const char *name, const ek_wire_input *input, const ek_budget *budget, ek_bytes *out,
                           ek_error *error);

#endif
