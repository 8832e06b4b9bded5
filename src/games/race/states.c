#include "games/race/states.h"

#include <string.h>

#include "games/race/race.h"

/* A state's key is this, cut off after the fish in the river. */
typedef struct {
    uint16_t boat, caught;
    uint16_t strips[RACE_MAX_FISH]; /* ascending */
} river;

typedef struct {
    const race_setup *race;
    ek_graph_builder *builder;
    river now; /* a move changes it, and then changes it back */
    unsigned swimming;
} expansion;

static size_t key_size(unsigned swimming) { return offsetof(river, strips) + swimming * sizeof(uint16_t); }

/* Adds one strip to `count` ascending ones. */
static void insert_strip(uint16_t *strips, unsigned count, uint16_t strip) {
    for (; count > 0 && strips[count - 1] > strip; count--) strips[count] = strips[count - 1];
    strips[count] = strip;
}

static river start_of(const race_setup *race) {
    river start = {0};
    for (unsigned fish = 0; fish < race->fish; fish++) insert_strip(start.strips, fish, race->starts[fish]);
    return start;
}

static void list_result(const expansion *turn, uint64_t weight, const river *after, unsigned swimming) {
    if (swimming > 0) {
        ek_builder_add_state(turn->builder, weight, after, key_size(swimming));
        return;
    }
    ek_ending ending;
    race_fill_ending(turn->race, after->caught, &ending);
    ek_builder_add_ending(turn->builder, weight, &ending);
}

/* The last of the fish on the same strip as this one. Moving that one keeps the strips in order. */
static unsigned last_alongside(const expansion *turn, unsigned fish) {
    while (fish + 1 < turn->swimming && turn->now.strips[fish + 1] == turn->now.strips[fish]) fish++;
    return fish;
}

static void list_swim(expansion *turn, uint64_t weight, unsigned fish) {
    uint16_t *strip = &turn->now.strips[last_alongside(turn, fish)];
    ++*strip;
    list_result(turn, weight, &turn->now, turn->swimming - (*strip > turn->race->length));
    --*strip;
}

static void list_boat(const expansion *turn, uint64_t weight) {
    river after;
    after.boat = (uint16_t)(turn->now.boat + 1);
    unsigned netted = turn->now.strips[0] == after.boat ? last_alongside(turn, 0) + 1 : 0;
    after.caught = (uint16_t)(turn->now.caught + netted);
    for (unsigned fish = netted; fish < turn->swimming; fish++) after.strips[fish - netted] = turn->now.strips[fish];
    list_result(turn, weight, &after, turn->swimming - netted);
}

static void list_choice(expansion *turn, uint64_t weight, const ek_strategy *strategy) {
    ek_builder_add_choice(turn->builder, weight, RACE_FISH_WIN, turn->swimming);
    if (ek_strategy_is_own(strategy)) {
        list_swim(turn, 1, strategy->own == RACE_FRONT ? turn->swimming - 1 : 0);
    } else {
        for (unsigned fish = 0; fish < turn->swimming; fish++) list_swim(turn, 1, fish);
    }
}

static void list_turn(const ek_setup *setup, const ek_lineup *lineup, const void *key, size_t size,
                      ek_graph_builder *builder) {
    const race_setup *race = race_setup_of(setup);
    expansion turn;
    turn.race = race;
    turn.builder = builder;
    turn.swimming = (unsigned)((size - key_size(0)) / sizeof(uint16_t));
    memcpy(&turn.now, key, size);
    unsigned caught = turn.now.caught, safe = race->fish - caught - turn.swimming;
    unsigned idle = (race->caught_moves_boat ? 0 : caught) + (race->safe_moves_fish ? 0 : safe);

    ek_builder_add_draw(builder, 1, race->colours);
    list_boat(&turn, race->fishers + (race->caught_moves_boat ? caught : 0));
    for (unsigned first = 0, last; first < turn.swimming; first = last + 1) {
        last = last_alongside(&turn, first);
        list_swim(&turn, last + 1 - first, last);
    }
    if (race->safe_moves_fish && safe > 0) list_choice(&turn, safe, &lineup->sides[RACE_FISH_WIN]);
    if (idle > 0) ek_builder_add_state(builder, idle, key, size);
}

static void list_beginning(const ek_setup *setup, const ek_lineup *lineup, ek_graph_builder *builder) {
    (void)lineup;
    river start = start_of(race_setup_of(setup));
    ek_builder_add_state(builder, 1, &start, key_size(race_setup_of(setup)->fish));
}

/* Exact. Any fish that started behind the boat may have been caught, and the others may be anywhere from their start to
 * the sea, ahead of the boat. The caught ones can be taken to be those that started last in line. */
static double count_states(const ek_setup *setup, const ek_lineup *lineup) {
    (void)lineup;
    const race_setup *race = race_setup_of(setup);
    river start = start_of(race);
    unsigned sea = race->length + 1;
    double placings[RACE_MAX_LENGTH + 2] = {0}, states = 0; /* of the fish so far, on this strip and beyond */
    for (unsigned strip = 1; strip <= sea; strip++) placings[strip] = 1;
    for (unsigned caught = race->fish; caught-- > 0;) {
        for (unsigned strip = sea - 1; strip >= 1; strip--)
            placings[strip] = placings[strip + 1] + (strip >= start.strips[caught] ? placings[strip] : 0);
        /* Less the one placing with all in the sea. */
        for (unsigned boat = caught > 0 ? start.strips[caught - 1] : 0; boat < race->length; boat++)
            states += placings[boat + 1] - 1;
    }
    return states;
}

static void key_of_instance(const ek_instance *base, ek_bytes *out) {
    const race_instance *instance = (const race_instance *)base;
    river now = {.boat = (uint16_t)instance->boat, .caught = (uint16_t)instance->caught};
    unsigned swimming = 0;
    for (unsigned fish = 0; fish < race_setup_of(base->setup)->fish; fish++)
        if (instance->fish[fish].status == RACE_SWIMMING)
            insert_strip(now.strips, swimming++, instance->fish[fish].strip);
    ek_bytes_add(out, &now, key_size(swimming));
}

const ek_expander ek_race_expander = {
    .least_states = count_states,
    .begin = list_beginning,
    .turn = list_turn,
    .key = key_of_instance,
};
