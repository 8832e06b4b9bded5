#include "games/race/instance.h"

#include <stdlib.h>

#include "games/race/decision.h"
#include "games/race/narration.h"

enum { SAVED_AS_CAUGHT = 0 }; /* no fish is ever on strip 0 */

ek_instance *race_open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                ek_error *error) {
    (void)lineup, (void)budget;
    race_instance *instance = calloc(1, sizeof *instance);
    if (instance == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    instance->base.setup = setup;
    return &instance->base;
}

void race_close_instance(ek_instance *base) { free(base); }

static void clear(race_instance *instance) {
    instance->boat = instance->caught = instance->saved = 0;
    instance->roll = RACE_NO_ROLL;
}

ek_step race_begin(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    (void)oracle, (void)ending, (void)error;
    race_instance *instance = (race_instance *)base;
    const race_setup *race = race_setup_of(base->setup);
    clear(instance);
    for (unsigned i = 0; i < race->fish; i++) instance->fish[i] = (race_fish){race->starts[i], RACE_SWIMMING};
    return EK_STEP_PLAYING;
}

static void move_boat(race_instance *instance, const race_setup *race) {
    instance->boat++;
    for (race_fish *fish = instance->fish; fish < instance->fish + race->fish; fish++) {
        if (fish->status != RACE_SWIMMING || fish->strip != instance->boat) continue;
        fish->status = RACE_CAUGHT;
        instance->caught++;
    }
}

static void move_fish(race_instance *instance, const race_setup *race, unsigned number) {
    race_fish *fish = &instance->fish[number];
    if (++fish->strip <= race->length) return;
    fish->status = RACE_SAFE;
    instance->saved++;
}

static race_action action_of(const race_instance *instance, const race_setup *race, unsigned face) {
    if (face < race->fishers) return RACE_BOAT_MOVES;
    switch (instance->fish[face - race->fishers].status) {
    case RACE_CAUGHT: return race->caught_moves_boat ? RACE_BOAT_MOVES : RACE_NOTHING_MOVES;
    case RACE_SAFE: return race->safe_moves_fish ? RACE_CHOSEN_FISH_MOVES : RACE_NOTHING_MOVES;
    default: return RACE_OWN_FISH_MOVES;
    }
}

ek_step race_turn(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    race_instance *instance = (race_instance *)base;
    const race_setup *race = race_setup_of(base->setup);
    ek_answer face = oracle->roll(oracle, EK_STREAM_DICE, race->colours);
    if (face == EK_STOP) return EK_STEP_STOPPED;

    race_action action = action_of(instance, race, (unsigned)face);
    unsigned mover = action == RACE_OWN_FISH_MOVES ? (unsigned)face - race->fishers : 0;
    if (action == RACE_CHOSEN_FISH_MOVES && !race_choose_fish(instance, oracle, &mover)) return EK_STEP_STOPPED;

    instance->roll = (int)face;
    if (action == RACE_BOAT_MOVES) {
        move_boat(instance, race);
    } else if (action != RACE_NOTHING_MOVES) {
        move_fish(instance, race, mover);
    }

    if (oracle->say != NULL && !race_narrate_turn(instance, action, mover, oracle, error)) return EK_STEP_FAILED;
    if (instance->caught + instance->saved < race->fish) return EK_STEP_PLAYING;
    race_fill_ending(race, instance->caught, ending);
    return EK_STEP_ENDED;
}

bool race_save(ek_instance *base, ek_bytes *out, ek_error *error) {
    const race_instance *instance = (const race_instance *)base;
    const race_setup *race = race_setup_of(base->setup);
    ek_pack_unsigned(out, instance->boat);
    for (const race_fish *fish = instance->fish; fish < instance->fish + race->fish; fish++) {
        ek_pack_unsigned(out, fish->status == RACE_CAUGHT ? SAVED_AS_CAUGHT : fish->strip);
    }
    return !out->failed || ek_fail_memory(error);
}

/* False where no game could have led to this strip. */
static bool load_fish(race_instance *instance, const race_setup *race, race_fish *fish, uint64_t strip) {
    if (strip == SAVED_AS_CAUGHT) {
        *fish = (race_fish){(uint16_t)instance->boat, RACE_CAUGHT};
        instance->caught++;
        return true;
    }
    *fish = (race_fish){(uint16_t)strip, strip > race->length ? RACE_SAFE : RACE_SWIMMING};
    instance->saved += fish->status == RACE_SAFE;
    return strip > instance->boat && strip <= race->length + 1;
}

bool race_load(ek_instance *base, const uint8_t *state, size_t size, ek_error *error) {
    race_instance *instance = (race_instance *)base;
    const race_setup *race = race_setup_of(base->setup);
    ek_reader reader = {.data = state, .left = size};
    clear(instance);
    uint64_t boat = ek_unpack_unsigned(&reader);
    instance->boat = (unsigned)boat;
    bool valid = boat <= race->length;
    for (unsigned i = 0; valid && i < race->fish; i++) {
        valid = load_fish(instance, race, &instance->fish[i], ek_unpack_unsigned(&reader));
    }
    if (valid && !reader.failed && reader.left == 0) return true;
    return ek_fail(error, EK_INTERNAL, NULL, "This saved state does not belong to a fish race under these rules.");
}

bool race_show_state(ek_instance *base, ek_arena *arena, ek_value *parent, const char *name, ek_error *error) {
    static const char *const status_names[] = {
        [RACE_SWIMMING] = "swimming", [RACE_CAUGHT] = "caught", [RACE_SAFE] = "safe"};
    const race_instance *instance = (const race_instance *)base;
    const race_setup *race = race_setup_of(base->setup);
    ek_value *view = ek_put_object(arena, parent, name);
    ek_put_integer(arena, view, "length", race->length);
    ek_put_integer(arena, view, "boat", instance->boat);
    ek_value *list = ek_put_list(arena, view, "fish");
    for (unsigned i = 0; i < race->fish; i++) {
        ek_value *fish = ek_put_object(arena, list, NULL);
        ek_put_text(arena, fish, "colour", race->colour_names[race->fishers + i]);
        ek_put_integer(arena, fish, "strip", instance->fish[i].strip);
        ek_put_text(arena, fish, "status", status_names[instance->fish[i].status]);
    }
    if (instance->roll == RACE_NO_ROLL) {
        ek_put_null(arena, view, "roll");
    } else {
        ek_put_text(arena, view, "roll", race->colour_names[instance->roll]);
    }
    return !arena->failed || ek_fail_memory(error);
}
