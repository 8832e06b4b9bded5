#include "runtime/decode.h"

ek_study *ek_decode_study(ek_task task, const ek_wire_input *input, const ek_budget *budget,
                          const ek_study_options *options, ek_decoded *decoded, ek_error *error) {
    ek_budget allowance = ek_budget_within(budget, options->limits, options->memory);
    if (!ek_wire_decode(task, input, &allowance, decoded, error)) return NULL;
    return ek_study_new(decoded->request, options, error);
}
