#include "wire/write/output.h"

bool ek_output_continues(ek_output *output) {
    size_t size = output->bytes->size, held = output->account.held;
    if (output->budget != NULL && !output->stopped)
        output->stopped = !ek_budget_check(output->budget, output->error) ||
                          (size > held + EK_MIB && !ek_account_charge(&output->account, size - held, output->error));
    return !output->stopped && !output->bytes->failed && size <= output->max_size;
}
