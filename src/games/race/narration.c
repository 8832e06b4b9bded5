#include "games/race/narration.h"

static const char *fish_name(const race_setup *race, unsigned number) {
    return race->colour_names[race->fishers + number];
}

static bool just_caught(const race_instance *instance, unsigned number) {
    return instance->fish[number].status == RACE_CAUGHT && instance->fish[number].strip == instance->boat;
}

static void describe_boat(const race_instance *instance, const race_setup *race, ek_bytes *words) {
    ek_bytes_format(words, "the boat moves to strip %u", instance->boat);
    unsigned catches = 0, named = 0;
    for (unsigned number = 0; number < race->fish; number++) catches += just_caught(instance, number);
    for (unsigned number = 0; number < race->fish; number++) {
        if (!just_caught(instance, number)) continue;
        named++;
        const char *joint = named == 1 ? " and catches the " : named == catches ? " and " : ", ";
        ek_bytes_format(words, "%s%s%s", joint, fish_name(race, number), named == catches ? " fish" : "");
    }
}

static void describe_swim(const race_fish *fish, ek_bytes *words) {
    if (fish->status == RACE_SAFE) {
        ek_bytes_add_text(words, "reaches the sea");
    } else {
        ek_bytes_format(words, "swims to strip %u", fish->strip);
    }
}

static void describe_roll(const race_instance *instance, const race_setup *race, race_action action, unsigned mover,
                          ek_bytes *words) {
    unsigned face = (unsigned)instance->roll;
    ek_bytes_format(words, "The die shows %s", race->colour_names[face]);
    if (face >= race->fishers && action != RACE_OWN_FISH_MOVES) {
        bool safe = instance->fish[face - race->fishers].status == RACE_SAFE;
        ek_bytes_format(words, ", whose fish is %s", safe ? "safe" : "caught");
    }
    ek_bytes_add_text(words, ": ");
    switch (action) {
    case RACE_NOTHING_MOVES: ek_bytes_add_text(words, "nothing moves"); break;
    case RACE_BOAT_MOVES: describe_boat(instance, race, words); break;
    case RACE_OWN_FISH_MOVES:
        ek_bytes_format(words, "the %s fish ", fish_name(race, mover));
        describe_swim(&instance->fish[mover], words);
        break;
    case RACE_CHOSEN_FISH_MOVES:
        ek_bytes_format(words, "the %s fish is picked instead, and ", fish_name(race, mover));
        describe_swim(&instance->fish[mover], words);
        break;
    }
    ek_bytes_add_text(words, ".");
}

static void describe_ending(const race_instance *instance, const race_setup *race, ek_bytes *words) {
    static const char *const results[] = {
        [RACE_FISH_WIN] = "the fish win", [RACE_FISHERS_WIN] = "the fishers win", [RACE_DRAW] = "it is a draw"};
    ek_bytes_format(words, "With %u fish caught and %u safe, %s.", instance->caught, instance->saved,
                    results[race_outcome(race, instance->caught)]);
}

bool race_narrate_turn(const race_instance *instance, race_action action, unsigned mover, ek_oracle *oracle,
                       ek_error *error) {
    const race_setup *race = race_setup_of(instance->base.setup);
    ek_bytes words = {0};
    describe_roll(instance, race, action, mover, &words);
    oracle->say(oracle, ek_bytes_text(&words));
    if (instance->caught + instance->saved == race->fish) {
        words.size = 0;
        describe_ending(instance, race, &words);
        oracle->say(oracle, ek_bytes_text(&words));
    }
    bool failed = words.failed;
    ek_bytes_free(&words);
    return !failed || ek_fail_memory(error);
}
