#include "engine/players/learned/training/episode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 16384, MAX_TERMS = 1 << 20 };

static bool reserve_step(learned_episode *episode) {
    if (episode->step_count < episode->step_capacity) return true;
    size_t capacity = 2 * episode->step_count + 16;
    learned_step *steps = aligned_alloc(_Alignof(learned_step), capacity * sizeof *steps);
    if (steps == NULL) return false;
    if (episode->step_count > 0) memcpy(steps, episode->steps, episode->step_count * sizeof *steps);
    free(episode->steps);
    episode->steps = steps;
    episode->step_capacity = capacity;
    return true;
}

static bool reserve_terms(learned_episode *episode, size_t count) {
    if (count <= episode->term_capacity) return true;
    learned_term *terms = realloc(episode->terms, 2 * count * sizeof *terms);
    if (terms == NULL) return false;
    episode->terms = terms;
    episode->term_capacity = 2 * count;
    return true;
}

static bool reserve_outputs(learned_episode *episode, size_t count) {
    if (count <= episode->output_capacity) return true;
    uint32_t *bounds = realloc(episode->bounds, 2 * count * sizeof *bounds);
    if (bounds != NULL) episode->bounds = bounds;
    float *outputs = realloc(episode->outputs, 2 * count * sizeof *outputs);
    if (outputs != NULL) episode->outputs = outputs;
    float *chances = realloc(episode->chances, 2 * count * sizeof *chances);
    if (chances != NULL) episode->chances = chances;
    float *anchors = realloc(episode->anchors, 2 * count * sizeof *anchors);
    if (anchors != NULL) episode->anchors = anchors;
    if (bounds == NULL || outputs == NULL || chances == NULL || anchors == NULL) return false;
    episode->output_capacity = 2 * count;
    return true;
}

learned_step *learned_episode_add(learned_episode *episode, const uint32_t *bounds, size_t outputs) {
    if (episode->step_count == MAX_STEPS || episode->term_count > MAX_TERMS) learned_episode_clear(episode);
    size_t term_count = episode->term_count + bounds[outputs], output_count = episode->output_count + outputs + 1;
    if (!reserve_step(episode) || !reserve_terms(episode, term_count) || !reserve_outputs(episode, output_count))
        return NULL;
    learned_step *step = &episode->steps[episode->step_count++];
    step->first_term = episode->term_count;
    step->first_output = episode->output_count;
    step->outputs = outputs;
    memcpy(episode->bounds + step->first_output, bounds, (outputs + 1) * sizeof *bounds);
    episode->term_count = term_count;
    episode->output_count = output_count;
    return step;
}

void learned_episode_free(learned_episode *episode) {
    free(episode->steps);
    free(episode->terms);
    free(episode->bounds);
    free(episode->outputs);
    free(episode->chances);
    free(episode->anchors);
}
