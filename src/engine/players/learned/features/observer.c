#include "engine/players/learned/features/observer.h"

#include <stdlib.h>

enum { MAX_OFFERED = 12 }; /* so few options tell something of the situation, such as how much can be spent */

bool learned_observer_open(learned_observer *observer, const learned_schema *schema, unsigned sides, ek_error *error) {
    observer->sides = sides;
    if (schema->has_views) observer->memories = malloc(schema->sides * sizeof *observer->memories);
    bool opened =
        learned_encoder_open(&observer->encoder, schema) && (!schema->has_views || observer->memories != NULL);
    return opened || ek_fail_memory(error);
}

void learned_observer_close(learned_observer *observer) {
    learned_encoder_free(&observer->encoder);
    ek_flat_free(&observer->flat);
    free(observer->bounds);
    free(observer->option_digests);
    free(observer->memories);
}

void learned_observer_start_game(learned_observer *observer) {
    observer->has_described = false;
    observer->index.pattern = PATTERN_UNKNOWN;
    learned_turn_log_clear(&observer->turn);
    for (size_t side = 0; observer->memories != NULL && side < observer->encoder.schema->sides; side++)
        learned_memory_clear(&observer->memories[side]);
}

static bool is_sound(const learned_observer *observer, ek_error *error) {
    return (!observer->flat.failed && !observer->encoder.failed) || ek_fail_memory(error);
}

static bool flatten_view(learned_observer *observer, ek_instance *instance, size_t side, ek_error *error) {
    ek_flat_clear(&observer->flat);
    return instance->setup->game->view(instance, side, &observer->flat, error) && is_sound(observer, error);
}

bool learned_observer_see_turn(learned_observer *observer, ek_instance *instance, ek_error *error) {
    learned_encoder *encoder = &observer->encoder;
    observer->index.pattern = PATTERN_UNKNOWN;
    learned_turn_log_clear(&observer->turn);
    for (size_t side = 0; observer->memories != NULL && side < encoder->schema->sides; side++) {
        if ((observer->sides >> side & 1) == 0) continue;
        if (!flatten_view(observer, instance, side, error)) return false;
        learned_encoder_start(encoder, side);
        learned_memory_see_view(&observer->memories[side], encoder, learned_encode_view(encoder, observer->flat.nodes));
    }
    return true;
}

static bool reserve_outputs(learned_observer *observer, size_t options, ek_error *error) {
    size_t outputs = options + learned_estimate_count(EK_MAX_SIDES);
    observer->options = observer->outputs = options;
    if (outputs < observer->output_capacity) return true;
    free(observer->bounds);
    free(observer->option_digests);
    observer->bounds = malloc(2 * outputs * sizeof *observer->bounds);
    observer->option_digests = malloc(2 * outputs * sizeof *observer->option_digests);
    observer->output_capacity = observer->bounds != NULL && observer->option_digests != NULL ? 2 * outputs : 0;
    return observer->output_capacity > 0 || ek_fail_memory(error);
}

/* Seats share what they learn, and each keeps a correction of its own. Where the state is turned that has to be small,
 * since whatever seats learn apart they learn unequally well. */
static inline void add_seat_correction(learned_encoder *encoder, uint64_t name, learned_feature_kind kind) {
    const learned_schema *schema = encoder->schema;
    if (schema->sides == 1 || schema->is_unequal) return;
    learned_encoder_add(encoder, learned_name(name + NAME_SEAT, encoder->seat), schema->is_turned ? 0.2F : 1, kind);
}

static void add_estimates(learned_observer *observer) {
    learned_encoder *encoder = &observer->encoder;
    for (size_t i = 0; i < learned_estimate_count(encoder->schema->sides); i++) {
        uint64_t name = learned_name(learned_encoder_root(encoder, NAME_CHANCE), i);
        learned_encoder_add(encoder, name, 1, FEATURE_PLAIN);
        add_seat_correction(encoder, name, FEATURE_PLAIN);
        observer->bounds[++observer->outputs] = encoder->count;
    }
}

/* Gives a digest of what the side knows, but for its options. */
static uint64_t add_knowledge(learned_observer *observer, const ek_flat_node *tag) {
    learned_encoder *encoder = &observer->encoder;
    uint64_t digest = learned_encode_view(encoder, ek_flat_next(tag));
    if (observer->memories != NULL) {
        learned_memory *memory = &observer->memories[encoder->seat];
        learned_memory_see_view(memory, encoder, digest);
        learned_memory_recall(memory, encoder);
        digest = memory->history;
    } else {
        digest = learned_name(digest, learned_turn_log_recall(&observer->turn, encoder));
    }
    if (observer->index.pattern != PATTERN_UNKNOWN && observer->index.side == encoder->seat)
        learned_encode_chosen_index(encoder, observer->index.pattern, observer->index.number);
    digest = learned_name(digest, learned_encode_tag(encoder, tag));
    add_seat_correction(encoder, learned_name(NAME_BIAS, 0), FEATURE_PLAIN);
    return digest;
}

static uint64_t add_options(learned_observer *observer, const ek_flat_node *tag) {
    learned_encoder *encoder = &observer->encoder;
    const ek_flat_node *option = ek_flat_next(ek_flat_next(tag));
    uint64_t all = 0;
    observer->bounds[0] = encoder->count;
    for (size_t i = 0; i < observer->options; i++, option = ek_flat_next(option)) {
        uint64_t digest = observer->option_digests[i] = learned_encode_option(encoder, tag, option);
        add_seat_correction(encoder, digest, FEATURE_RARE);
        observer->bounds[i + 1] = encoder->count;
        all += digest;
    }
    return all;
}

bool learned_observer_describe(learned_observer *observer, const ek_decision *decision, bool with_estimates,
                               ek_error *error) {
    learned_encoder *encoder = &observer->encoder;
    const learned_schema *schema = encoder->schema;
    ek_flat_clear(&observer->flat);
    if (!ek_decision_flatten(decision, &observer->flat, error) || !is_sound(observer, error) ||
        !reserve_outputs(observer, decision->option_count, error))
        return false;
    learned_encoder_start(encoder, decision->side);
    learned_encoder_add(encoder, learned_encoder_root(encoder, NAME_BIAS), 1, FEATURE_PLAIN);
    uint64_t known = add_knowledge(observer, observer->flat.nodes);
    if (!is_sound(observer, error)) return false;

    /* These inputs follow from the options, so their places are kept. */
    size_t offered = observer->options <= MAX_OFFERED ? observer->options : 0, kept = encoder->count;
    encoder->count += (uint32_t)offered + schema->is_small;
    uint64_t options = add_options(observer, observer->flat.nodes);
    for (size_t i = 0; i < offered; i++)
        encoder->features[kept++] =
            (learned_feature){learned_name(observer->option_digests[i], NAME_OFFERED), 0.5F, FEATURE_RARE};
    if (schema->is_small) {
        uint64_t name = learned_name(known, schema->is_turned && !schema->has_views ? 0 : decision->side);
        encoder->features[kept] = (learned_feature){learned_name(name + options, NAME_SITUATION), 2, FEATURE_RARE};
    }
    if (with_estimates) add_estimates(observer);
    observer->has_described = true;
    return is_sound(observer, error);
}

static bool digest_option(learned_observer *observer, const ek_decision *decision, size_t pick, uint64_t *digest,
                          ek_error *error) {
    ek_flat *flat = &observer->flat;
    ek_flat_clear(flat);
    if (!decision->details->tag(decision, flat, error) || !decision->details->option(decision, pick, flat, error) ||
        !is_sound(observer, error))
        return false;
    learned_encoder_start(&observer->encoder, decision->side);
    *digest = learned_encode_option(&observer->encoder, flat->nodes, ek_flat_next(flat->nodes));
    return true;
}

/* A choice of one option can still show a side something, so it is remembered. */
static bool remember_choice(learned_observer *observer, const ek_decision *decision, size_t pick, ek_error *error) {
    if ((observer->sides >> decision->side & 1) == 0) return true;
    if (!observer->has_described && !learned_observer_describe(observer, decision, false, error)) return false;
    learned_memory_see_choice(&observer->memories[decision->side], observer->option_digests[pick]);
    return true;
}

static bool log_choice(learned_observer *observer, const ek_decision *decision, size_t pick, ek_error *error) {
    if (decision->option_count == 1) return true;
    uint64_t digest = observer->has_described ? observer->option_digests[pick] : 0;
    if (!observer->has_described && !digest_option(observer, decision, pick, &digest, error)) return false;
    learned_turn_log_choice(&observer->turn, decision->side, digest);
    return true;
}

static void note_index(learned_observer *observer, size_t side, size_t pick) {
    const learned_schema *schema = observer->encoder.schema;
    const ek_flat_node *tag = observer->flat.nodes, *option = ek_flat_next(ek_flat_next(tag));
    for (size_t i = 0; i < pick; i++) option = ek_flat_next(option);
    uint32_t pattern = learned_schema_field(schema, PATTERN_OPTIONS, learned_tag_key(tag))->pattern;
    bool is_index = option->kind == EK_FLAT_INTEGER && schema->patterns[pattern].is_index;
    observer->index.side = side;
    observer->index.pattern = is_index ? pattern : PATTERN_UNKNOWN;
    observer->index.number = is_index ? option->value.integer : 0;
}

bool learned_observer_see_choice(learned_observer *observer, const ek_decision *decision, size_t pick,
                                 ek_error *error) {
    bool seen = (observer->memories != NULL ? remember_choice : log_choice)(observer, decision, pick, error);
    if (seen && observer->has_described && observer->encoder.schema->has_indexes)
        note_index(observer, decision->side, pick);
    observer->has_described = false;
    return seen;
}

static void rename_from(learned_encoder *encoder, size_t first, uint64_t salt) {
    for (size_t i = first; i < encoder->count; i++)
        encoder->features[i].name = learned_name(encoder->features[i].name, salt);
}

bool learned_observer_describe_position(learned_observer *observer, ek_instance *instance, size_t seat,
                                        ek_error *error) {
    learned_encoder *encoder = &observer->encoder;
    size_t sides = encoder->schema->sides;
    if (!reserve_outputs(observer, 0, error)) return false;
    learned_encoder_start(encoder, seat);
    learned_encoder_add(encoder, learned_encoder_root(encoder, NAME_BIAS), 1, FEATURE_PLAIN);
    for (size_t after = 0; after < (encoder->schema->has_views ? sides : 1); after++) {
        size_t first = encoder->count;
        encoder->seat = (seat + after) % sides;
        if (!flatten_view(observer, instance, encoder->seat, error)) return false;
        learned_encode_view(encoder, observer->flat.nodes);
        if (after > 0) rename_from(encoder, first, after);
    }
    encoder->seat = seat;
    add_seat_correction(encoder, learned_name(NAME_BIAS, 0), FEATURE_PLAIN);
    observer->bounds[0] = encoder->count;
    add_estimates(observer);
    return is_sound(observer, error);
}
