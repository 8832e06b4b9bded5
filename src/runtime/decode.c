#include "runtime/decode.h"

/* jansson takes up to 74 MiB for 1 MiB of empty objects, and far less for 1 MiB of text. Each value follows one of
 * these marks. Those inside strings are counted too, which errs on the safe side. */
bool ek_charge_parse(ek_account *account, const ek_wire_input *input, ek_error *error) {
    enum { BYTES_A_MARK = 128, COPIES_OF_TEXT = 4 };
    size_t marks = 0;
    for (size_t index = 0; index < input->body_size; index++) {
        char letter = input->body[index];
        marks += letter == ',' || letter == '{' || letter == '[' || letter == '&';
    }
    return ek_account_charge(account, marks * BYTES_A_MARK + input->body_size * COPIES_OF_TEXT, error);
}

ek_study *ek_decode_study(ek_task task, const ek_wire_input *input, const ek_budget *budget,
                          const ek_study_options *options, ek_decoded *decoded, ek_error *error) {
    ek_budget allowance = *budget;
    allowance.limits = options->limits;
    allowance.memory = options->memory;
    ek_account parse = ek_account_open(&allowance, SIZE_MAX, "Reading the request");
    bool is_decoded = ek_charge_parse(&parse, input, error) && ek_wire_decode(task, input, &allowance, decoded, error);
    ek_account_close(&parse);
    return is_decoded ? ek_study_new(decoded->request, options, error) : NULL;
}
