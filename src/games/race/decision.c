#include "games/race/decision.h"

#include <string.h>

typedef struct {
    ek_decision base;
    const race_instance *instance;
    unsigned options[RACE_MAX_FISH]; /* the swimming fish, from the back to the front */
} race_decision;

static ek_atom text_atom(ek_flat *out, const char *text) {
    return (ek_atom){.symbol = ek_flat_symbol(out, text, strlen(text))};
}

static size_t add_field(ek_flat *out, const char *key, ek_flat_kind kind, ek_atom value) {
    ek_flat_node node = {.key_kind = EK_FLAT_TEXT, .kind = (uint8_t)kind, .key = text_atom(out, key), .value = value};
    return ek_flat_add(out, node);
}

/* Where a fish was caught is no part of the saved state, so it is left out. */
static void add_fish(ek_flat *out, const race_instance *instance, unsigned number, ek_flat_node table) {
    const race_setup *race = race_setup_of(instance->base.setup);
    const race_fish *fish = &instance->fish[number];
    size_t start = ek_flat_add(out, table);
    if (fish->status == RACE_CAUGHT) add_field(out, "caught", EK_FLAT_BOOLEAN, (ek_atom){.integer = 1});
    add_field(out, "name", EK_FLAT_TEXT, text_atom(out, race->colour_names[race->fishers + number]));
    if (fish->status != RACE_CAUGHT) add_field(out, "strip", EK_FLAT_INTEGER, (ek_atom){.integer = fish->strip});
    ek_flat_end_table(out, start);
}

static bool show_tag(const ek_decision *base, ek_flat *out, ek_error *error) {
    (void)base;
    ek_flat_add(out, (ek_flat_node){.kind = EK_FLAT_NIL});
    return !out->failed || ek_fail_memory(error);
}

static bool show_option(const ek_decision *base, size_t option, ek_flat *out, ek_error *error) {
    const race_decision *decision = (const race_decision *)base;
    add_fish(out, decision->instance, decision->options[option], (ek_flat_node){.kind = EK_FLAT_TABLE});
    return !out->failed || ek_fail_memory(error);
}

static bool show_view(const ek_decision *base, ek_flat *out, ek_error *error) {
    const race_instance *instance = ((const race_decision *)base)->instance;
    size_t view = ek_flat_add(out, (ek_flat_node){.kind = EK_FLAT_TABLE});
    add_field(out, "boat", EK_FLAT_INTEGER, (ek_atom){.integer = instance->boat});
    size_t list = add_field(out, "fish", EK_FLAT_TABLE, (ek_atom){0});
    for (unsigned number = 0; number < race_setup_of(instance->base.setup)->fish; number++) {
        ek_flat_node item = {.key_kind = EK_FLAT_INTEGER, .kind = EK_FLAT_TABLE, .key.integer = number + 1};
        add_fish(out, instance, number, item);
    }
    ek_flat_end_table(out, list);
    ek_flat_end_table(out, view);
    return !out->failed || ek_fail_memory(error);
}

static const ek_decision_details details = {.tag = show_tag, .option = show_option, .view = show_view};

static size_t list_options(const race_instance *instance, unsigned options[RACE_MAX_FISH]) {
    size_t count = 0;
    for (unsigned number = 0; number < race_setup_of(instance->base.setup)->fish; number++) {
        if (instance->fish[number].status != RACE_SWIMMING) continue;
        size_t place = count++;
        for (; place > 0 && instance->fish[options[place - 1]].strip > instance->fish[number].strip; place--) {
            options[place] = options[place - 1];
        }
        options[place] = number;
    }
    return count;
}

/* Of several fish on the same strip, the first in colour order. */
static ek_answer pick_by_strategy(const race_decision *decision, size_t strategy, ek_oracle *oracle) {
    const race_fish *fish = decision->instance->fish;
    size_t count = decision->base.option_count, pick = count;
    for (size_t i = 0; i < count; i++) {
        if (oracle->offers != NULL && !oracle->offers(oracle, i)) continue;
        if (pick == count ||
            (strategy == RACE_FRONT && fish[decision->options[i]].strip > fish[decision->options[pick]].strip))
            pick = i;
    }
    return oracle->confirm != NULL ? oracle->confirm(oracle, &decision->base, pick) : (ek_answer)pick;
}

bool race_choose_fish(const race_instance *instance, ek_oracle *oracle, unsigned *number) {
    race_decision decision = {.base = {.side = RACE_FISH_WIN, .details = &details}, .instance = instance};
    decision.base.option_count = list_options(instance, decision.options);
    ek_answer answer = oracle->choose(oracle, &decision.base);
    if (ek_answer_is_own(answer)) answer = pick_by_strategy(&decision, ek_answer_strategy(answer), oracle);
    if (answer == EK_STOP) return false;
    *number = decision.options[answer];
    return true;
}
