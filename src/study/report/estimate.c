#include "study/report/estimate.h"

const char *const ek_standing_names[EK_STANDING_COUNT] = {"met", "missed", "undecided"};

ek_standing ek_standing_of_both(ek_standing first, ek_standing second) {
    return first == EK_MET || second == EK_MISSED ? second : first;
}

void ek_put_interval(ek_arena *arena, ek_value *parent, const char *name, ek_estimate estimate) {
    ek_value *interval = ek_put_list(arena, parent, name);
    ek_put_real(arena, interval, NULL, estimate.low);
    ek_put_real(arena, interval, NULL, estimate.high);
}

ek_estimate ek_code_estimate(ek_codec *codec, ek_estimate estimate) {
    estimate.value = ek_code_real(codec, estimate.value);
    if (ek_code_flag(codec, estimate.low == estimate.value && estimate.high == estimate.value))
        return ek_exactly(estimate.value);
    estimate.low = ek_code_real(codec, estimate.low);
    estimate.high = ek_code_real(codec, estimate.high);
    return estimate;
}
