/* A reply on its way into a buffer, within a budget. */
#ifndef EK_WIRE_WRITE_OUTPUT_H
#define EK_WIRE_WRITE_OUTPUT_H

#include "base/budget.h"

typedef struct {
    ek_bytes *bytes;
    size_t max_size;         /* of all that `bytes` holds */
    const ek_budget *budget; /* or NULL, and then nothing but memory stops it */
    ek_account account;
    ek_error *error;
    bool stopped; /* by the budget, and `error` is filled */
} ek_output;

/* False once writing should stop. A writer asks after each row, or each few thousand bytes. */
bool ek_output_continues(ek_output *output);

#endif
