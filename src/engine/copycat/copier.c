#include "engine/copycat/copier.h"

#include "base/value/flat_forms.h"

static ek_answer stop_with(ek_copier *copier, ek_copy_result result) {
    copier->stop = result;
    return EK_STOP;
}

static void forget_move(ek_copier *copier) { copier->move.size = copier->pending = copier->answered = 0; }

/* Puts the options of the pending move in `options`, one after another. */
static bool recall_move(ek_copier *copier) {
    ek_reader reader = {.data = copier->move.data, .left = copier->move.size};
    ek_flat_clear(&copier->options);
    while (reader.left > 0 && !copier->options.failed) ek_flat_from_key(&reader, &copier->options);
    copier->driver->failed |= copier->options.failed || copier->move.failed;
    return !copier->driver->failed || ek_fail_memory(copier->driver->work.error);
}

void ek_copier_name_move(ek_copier *copier, ek_bytes *name) {
    name->failed |= !recall_move(copier);
    const ek_flat_node *option = copier->options.nodes;
    for (size_t i = 0; i < copier->pending && !name->failed; i++, option = ek_flat_next(option)) {
        if (i > 0) ek_bytes_add_text(name, ", ");
        ek_flat_name(option, name);
    }
}

static ek_answer choose_for_opponent(ek_copier *copier, const ek_decision *decision) {
    if (copier->path != NULL && copier->depth == EK_MOST_PICKS) return stop_with(copier, EK_COPY_TOO_DEEP);
    if (copier->answered > 0) forget_move(copier);
    if (copier->pending == EK_MOST_CHOICES) return stop_with(copier, EK_COPY_HAS_NO_ANSWER);
    size_t pick = copier->path != NULL ? ek_odometer_pick(copier->path, copier->depth++, decision->option_count)
                                       : ek_random_below(copier->random, decision->option_count);
    const ek_flat_node *option = ek_driver_option(copier->driver, decision, pick);
    if (option == NULL) return EK_STOP;
    ek_flat_key(option, &copier->move);
    copier->pending++;
    return (ek_answer)pick;
}

static ek_answer find_image(ek_copier *copier, const ek_decision *decision) {
    ek_driver *driver = copier->driver;
    ek_parsed_move move = {0};
    const ek_flat_node *option = copier->options.nodes;
    for (size_t i = 0; i < copier->pending; i++, option = ek_flat_next(option))
        driver->failed |= !ek_parse_option(&driver->work, &driver->names, option, &move);
    ek_parsed_move image = ek_maps_image(copier->maps, &move);
    for (size_t pick = 0; pick < decision->option_count && !driver->failed; pick++) {
        ek_parsed_move offered = {0};
        if (ek_driver_parse(driver, decision, pick, &offered) && ek_same_choice(&image, copier->answered, &offered, 0))
            return (ek_answer)pick;
    }
    return stop_with(copier, EK_COPY_HAS_NO_ANSWER);
}

static ek_answer find_twin(ek_copier *copier, const ek_decision *decision) {
    ek_driver *driver = copier->driver;
    const ek_flat_node *option = copier->options.nodes;
    for (size_t i = 0; i < copier->answered; i++) option = ek_flat_next(option);
    ek_flat_clear(&driver->flat);
    if (!decision->details->twin(decision, option, &driver->flat, &copier->twin_fault)) {
        driver->failed = copier->twin_fault.code != EK_BAD_SCRIPT;
        if (driver->failed) *driver->work.error = copier->twin_fault;
        return stop_with(copier, EK_COPY_TWIN_FAILS);
    }
    if (driver->flat.nodes->kind == EK_FLAT_NIL) return stop_with(copier, EK_COPY_TWIN_FAILS);
    uint64_t wanted = ek_flat_hash(driver->flat.nodes);
    for (size_t pick = 0; pick < decision->option_count; pick++) {
        const ek_flat_node *offered = ek_driver_option(driver, decision, pick);
        if (offered == NULL || ek_flat_hash(offered) == wanted) return offered != NULL ? (ek_answer)pick : EK_STOP;
    }
    return stop_with(copier, EK_COPY_HAS_NO_ANSWER);
}

/* The first whole answer makes the example. */
static void note_example(ek_copier *copier, const ek_decision *decision, size_t pick) {
    const ek_flat_node *option = ek_driver_option(copier->driver, decision, pick);
    if (copier->answered == 0) copier->example[0].size = copier->example[1].size = 0;
    if (copier->answered == 0) ek_copier_name_move(copier, &copier->example[0]);
    if (copier->answered > 0) ek_bytes_add_text(&copier->example[1], ", ");
    if (option != NULL) ek_flat_name(option, &copier->example[1]);
    copier->has_copied = copier->answered + 1 == copier->pending;
}

/* Where there is only one option it is taken, image or not. */
static ek_answer choose_for_copier(ek_copier *copier, const ek_decision *decision) {
    if (copier->opening != NULL && copier->opened < copier->opening->length)
        return (ek_answer)copier->opening->picks[copier->opened++];
    if (copier->pending == 0) return decision->option_count == 1 ? 0 : stop_with(copier, EK_COPY_HAS_NO_ANSWER);
    if (!recall_move(copier)) return EK_STOP;
    ek_answer answer = decision->option_count == 1 ? 0
                       : copier->maps != NULL      ? find_image(copier, decision)
                                                   : find_twin(copier, decision);
    if (answer == EK_STOP) return EK_STOP;
    if (!copier->has_copied) note_example(copier, decision, (size_t)answer);
    if (++copier->answered == copier->pending) forget_move(copier);
    return answer;
}

static ek_answer choose(void *chooser, const ek_decision *decision) {
    ek_copier *copier = chooser;
    return decision->side == copier->side ? choose_for_copier(copier, decision) : choose_for_opponent(copier, decision);
}

ek_copy_result ek_copier_step(ek_copier *copier, bool in_begin, ek_odometer *path) {
    ek_driver *driver = copier->driver;
    if (in_begin) forget_move(copier);
    if (in_begin) copier->opened = 0;
    copier->path = path;
    copier->depth = 0;
    driver->choose = choose;
    driver->chooser = copier;
    switch (ek_driver_step(driver, in_begin)) {
    case EK_RESULT_PLAYING: return EK_COPY_GOES_ON;
    case EK_RESULT_STOPPED: return copier->stop;
    case EK_RESULT_CHANCE: return EK_COPY_MEETS_CHANCE;
    case EK_RESULT_FAILED: return EK_COPY_FAILED;
    default:
        return driver->winner == copier->side ? EK_COPY_WINS
               : driver->winner == EK_NOBODY  ? EK_COPY_DRAWS
                                              : EK_COPY_LOSES;
    }
}

bool ek_copier_save(ek_copier *copier, ek_bytes *out) {
    ek_driver *driver = copier->driver;
    out->size = 0;
    ek_pack_unsigned(out, copier->opened);
    ek_pack_unsigned(out, copier->pending);
    ek_pack_unsigned(out, copier->answered);
    ek_pack_unsigned(out, copier->move.size);
    ek_bytes_add(out, copier->move.data, copier->move.size);
    return driver->setup->game->save(driver->instance, out, driver->work.error) &&
           (!(out->failed || copier->move.failed) || ek_fail_memory(driver->work.error));
}

bool ek_copier_load(ek_copier *copier, const uint8_t *position, size_t size) {
    ek_driver *driver = copier->driver;
    ek_reader reader = {.data = position, .left = size};
    copier->opened = (uint8_t)ek_unpack_unsigned(&reader);
    copier->pending = (uint8_t)ek_unpack_unsigned(&reader);
    copier->answered = (uint8_t)ek_unpack_unsigned(&reader);
    size_t move_size = ek_unpack_unsigned(&reader);
    copier->move.size = 0;
    ek_bytes_add(&copier->move, reader.data, move_size);
    return driver->setup->game->load(driver->instance, reader.data + move_size, reader.left - move_size,
                                     driver->work.error);
}

void ek_copier_free(ek_copier *copier) {
    ek_bytes_free(&copier->move);
    ek_bytes_free(&copier->example[0]);
    ek_bytes_free(&copier->example[1]);
    ek_flat_free(&copier->options);
}
