#include "engine/graph/explore/path.h"

#include <string.h>

enum { LONGEST_PERIOD = 4, REPEATED_QUESTIONS = 12 };

const ek_handful_results *ek_path_prepare_handful(ek_work *work, ek_path *path, const ek_handful *handful,
                                                  uint64_t most) {
    if (path->handful_count == path->handfuls_made) {
        ek_handful_results *more = ek_work_reserve(work, path->handfuls, path->handfuls_made + 1, sizeof *more);
        if (more == NULL) return NULL;
        path->handfuls = more;
        more[path->handfuls_made++] = (ek_handful_results){0};
    }
    ek_handful_results *results = &path->handfuls[path->handful_count];
    return ek_handful_results_first(results, handful, most, work->budget, work->error) ? results : NULL;
}

bool ek_path_push(ek_work *work, ek_path *path, ek_question question, const uint64_t *weights) {
    question.weights = path->weight_count;
    question.handful = path->handful_count;
    path->questions[path->depth++] = question;
    path->handful_count += question.kind == EK_ASK_HANDFUL;
    if (weights == NULL) return true;
    if (!EK_RESERVE(work, path->weights, path->weight_count + question.count)) return false;
    memcpy(path->weights + path->weight_count, weights, question.count * sizeof *weights);
    path->weight_count += question.count;
    return true;
}

bool ek_path_advance(ek_path *path) {
    while (path->depth > 0 && path->questions[path->depth - 1].answers_left == 0) {
        const ek_question *dropped = &path->questions[--path->depth];
        path->weight_count = dropped->weights;
        path->handful_count = dropped->handful;
    }
    if (path->depth == 0) return false;
    ek_question *last = &path->questions[path->depth - 1];
    last->answers_left--;
    last->answer++;
    if (last->kind == EK_ASK_HANDFUL) ek_handful_results_next(&path->handfuls[last->handful]);
    while (ek_path_weight(path) == 0) last->answer++;
    return true;
}

static bool repeats_with(const ek_path *path, size_t period) {
    for (size_t i = path->depth - REPEATED_QUESTIONS + period; i < path->depth; i++) {
        const ek_question *later = &path->questions[i], *earlier = later - period;
        if (later->answer != earlier->answer || later->kind != earlier->kind || later->count != earlier->count)
            return false;
    }
    return true;
}

size_t ek_path_period(const ek_path *path) {
    for (size_t period = 1; path->depth >= REPEATED_QUESTIONS && period <= LONGEST_PERIOD; period++)
        if (repeats_with(path, period)) return period;
    return 0;
}

void ek_path_free(ek_work *work, ek_path *path) {
    for (size_t i = 0; i < path->handfuls_made; i++) ek_handful_results_free(&path->handfuls[i]);
    ek_work_free(work, path->handfuls);
    ek_work_free(work, path->weights);
}
