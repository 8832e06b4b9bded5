#include "engine/decision.h"

#include "base/value/flat_forms.h"

static bool add_name(const ek_flat *flat, ek_bytes *name, ek_error *error) {
    if (!flat->failed) ek_flat_name(flat->nodes, name);
    return !(flat->failed || name->failed) || ek_fail_memory(error);
}

bool ek_decision_tag_name(const ek_decision *decision, ek_flat *scratch, ek_bytes *name, ek_error *error) {
    ek_flat_clear(scratch);
    return decision->details->tag(decision, scratch, error) && add_name(scratch, name, error);
}

bool ek_decision_option_name(const ek_decision *decision, size_t option, ek_flat *scratch, ek_bytes *name,
                             ek_error *error) {
    ek_flat_clear(scratch);
    return decision->details->option(decision, option, scratch, error) && add_name(scratch, name, error);
}

bool ek_decision_flatten(const ek_decision *decision, ek_flat *out, ek_error *error) {
    const ek_decision_details *details = decision->details;
    if (!details->tag(decision, out, error) || !details->view(decision, out, error)) return false;
    for (size_t option = 0; option < decision->option_count; option++)
        if (!details->option(decision, option, out, error)) return false;
    return !out->failed || ek_fail_memory(error);
}
