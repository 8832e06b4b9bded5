/* Replies and errors on their way out. */
#include "wire/wire.h"
#include "wire/write/csv.h"
#include "wire/write/json_writer.h"

bool ek_wire_offers_csv(ek_task task) { return ek_tasks[task]->offers_csv; }

static bool fail_too_large(const ek_result *result, size_t max_bytes, ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL, "The reply would pass the limit of %.3g MiB. %s",
                   (double)max_bytes / (double)EK_MIB,
                   result->table.columns != NULL
                       ? "Ask for fewer rows, leave out distributions, or use the command line."
                       : "The command line has no such limit.");
}

bool ek_wire_encode_result(const ek_result *result, ek_format format, const ek_budget *budget, ek_bytes *out,
                           ek_error *error) {
    size_t start = out->size, max_bytes = budget->limits.reply_bytes;
    ek_output output = {.bytes = out,
                        .max_size = max_bytes > SIZE_MAX - start ? SIZE_MAX : start + max_bytes,
                        .budget = budget,
                        .account = ek_account_open(budget, SIZE_MAX, "The reply"),
                        .error = error};
    if (format == EK_FORMAT_CSV && result->table.columns != NULL)
        ek_write_csv(&result->table, &output);
    else
        ek_write_json(result->document, &output);
    ek_account_close(&output.account);
    if (!output.stopped && !out->failed && out->size <= output.max_size) return true;
    out->size = start;
    if (output.stopped) return false;
    return out->failed ? ek_fail_memory(error) : fail_too_large(result, max_bytes, error);
}

void ek_wire_problem(const ek_error *error, ek_bytes *out) {
    ek_arena arena = {0};
    ek_wire_json(ek_put_error(&arena, NULL, NULL, error), out);
    out->failed |= arena.failed;
    ek_arena_free(&arena);
}
