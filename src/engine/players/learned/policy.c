#include "engine/players/learned/policy.h"

#include <stdlib.h>

#include "engine/players/learned/cache.h"
#include "engine/players/learned/features/schema_pack.h"
#include "engine/players/learned/report.h"
#include "engine/players/learned/training/plan.h"
#include "engine/players/learned/training/survey.h"
#include "engine/restrictions/restrictions.h"

enum { MAX_BYTES = 256 << 20 };

typedef struct {
    ek_policy_request request;
    unsigned sides, setting;
    learned_model *model;
    bool is_ready;
    size_t stages_done;
    learned_schema *surveyed; /* until its stage ends */
    learned_replica trained[LEARNED_REPLICAS];
    ek_account account;
} training;

static void close_policy(void *policy) {
    training *self = policy;
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) learned_replica_free(&self->trained[i]);
    learned_schema_free(self->surveyed);
    learned_model_release(self->model);
    ek_account_close(&self->account);
    free(self);
}

/* The other sides' strategies are left out, since training never meets them. */
static void write_key(const training *self, const learned_model *start, ek_bytes *key) {
    const ek_policy_request *request = &self->request;
    const ek_game *game = request->setup->game;
    const ek_objective *objective = &request->lineup->objective;
    ek_pack_unsigned(key, request->seed);
    ek_pack_unsigned(key, self->setting);
    ek_pack_unsigned(key, request->max_turns);
    ek_pack_unsigned(key, start != NULL ? ek_text_hash((const char *)start->key.data, start->key.size) : 0);
    ek_pack_text(key, objective->measure != NULL ? objective->measure : "");
    ek_pack_unsigned(key, objective->minimise);
    ek_restrictions_pack(request->lineup->restrictions, key);
    ek_value_pack(request->setup->rules, key);
    ek_pack_text(key, game->source != NULL ? game->source : game->name);
}

static uint64_t games_from_nothing(const training *self, const learned_schema *schema) {
    return self->setting > 0 ? self->setting : learned_default_games(schema);
}

static bool start_from(training *self, const learned_model *start) {
    learned_model *model = self->model;
    model->schema = learned_schema_copy(start->schema);
    model->games = learned_refresher_games(games_from_nothing(self, start->schema));
    model->games_before = start->games_before + start->games;
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) {
        model->replicas[i].scales = start->replicas[i].scales;
        model->replicas[i].scales.tick = 0;
        if (!learned_network_copy(&model->replicas[i].network, &start->replicas[i].network)) return false;
    }
    return model->schema != NULL;
}

static bool open_model(training *self, const learned_model *start) {
    self->model = learned_model_new();
    if (self->model == NULL) return false;
    write_key(self, start, &self->model->key);
    if (self->model->key.failed) return false;
    learned_model *kept = learned_cache_find(&self->model->key);
    if (kept != NULL) {
        learned_model_release(self->model);
        self->model = kept;
        self->is_ready = true;
        return true;
    }
    if (start != NULL) return start_from(self, start);
    for (size_t i = 0; i < LEARNED_REPLICAS; i++)
        if (!learned_network_open(&self->model->replicas[i].network)) return false;
    return true;
}

static void *open_policy(const ek_policy_request *request, unsigned sides, const void *neighbour,
                         const ek_budget *budget, ek_error *error) {
    const learned_model *start = neighbour != NULL ? learned_policy_model(neighbour) : NULL;
    if (start != NULL && start->schema->sides != request->setup->side_count) start = NULL;
    training *self = calloc(1, sizeof *self);
    if (self != NULL) {
        self->request = *request;
        self->sides = sides;
        self->setting = request->lineup->sides[__builtin_ctz(sides)].setting;
        self->account = ek_account_open(budget, MAX_BYTES, "Training");
        if (open_model(self, start)) return self;
        close_policy(self);
    }
    ek_fail_memory(error);
    return NULL;
}

static size_t stage_count(const training *self) { return learned_stage_count(self->model->schema, self->model->games); }

static size_t parts(const void *policy) {
    const training *self = policy;
    return self->is_ready ? 0 : self->model->schema == NULL ? 1 : LEARNED_REPLICAS;
}

static bool run_part(void *policy, size_t part, const ek_budget *budget, ek_error *error) {
    training *self = policy;
    const learned_model *model = self->model;
    if (model->schema == NULL) {
        learned_schema_free(self->surveyed);
        self->surveyed = learned_survey(&self->request, self->setting, budget, error);
        return self->surveyed != NULL;
    }
    learned_course course = {&self->request, model->schema, part, model->games, model->games_before > 0};
    learned_replica_free(&self->trained[part]);
    if (!learned_replica_copy(&self->trained[part], &model->replicas[part])) return ek_fail_memory(error);
    return learned_run_stage(&course, self->stages_done, &self->trained[part], budget, error);
}

/* In training, a replica also has its copy and that copy's gradients. */
static bool charge(training *self, ek_error *error) {
    size_t bytes = 0;
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) bytes += 3 * learned_replica_bytes(&self->trained[i]);
    return bytes <= self->account.held || ek_account_charge(&self->account, bytes - self->account.held, error);
}

static void finish(training *self) {
    size_t bytes = learned_model_bytes(self->model);
    if (self->account.held > bytes) ek_account_refund(&self->account, self->account.held - bytes);
    self->is_ready = true;
    learned_cache_keep(self->model);
}

static bool end_stage(void *policy, bool *ready, const ek_budget *budget, ek_error *error) {
    (void)budget;
    training *self = policy;
    learned_model *model = self->model;
    if (model->schema == NULL) {
        model->schema = self->surveyed;
        model->games = games_from_nothing(self, model->schema);
        self->surveyed = NULL;
    } else if (!self->is_ready) {
        if (!charge(self, error)) return false;
        for (size_t i = 0; i < LEARNED_REPLICAS; i++) {
            learned_replica_free(&model->replicas[i]);
            model->replicas[i] = self->trained[i];
            self->trained[i] = (learned_replica){0};
        }
        if (++self->stages_done == stage_count(self)) finish(self);
    }
    *ready = self->is_ready;
    return true;
}

static double progress(const void *policy) {
    const training *self = policy;
    if (self->is_ready || self->model->schema == NULL) return self->is_ready;
    return (double)self->stages_done / (double)stage_count(self);
}

static void save(const void *policy, ek_bytes *out) {
    const training *self = policy;
    size_t done = self->is_ready ? stage_count(self) : self->stages_done;
    ek_pack_unsigned(out, done);
    if (done == 0) return;
    ek_pack_unsigned(out, ek_text_hash((const char *)self->model->key.data, self->model->key.size));
    learned_schema_pack(self->model->schema, out);
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) learned_replica_pack(&self->model->replicas[i], out);
}

static bool unpack_model(const training *self, ek_reader *reader, learned_model *model) {
    const ek_bytes *key = &self->model->key;
    if (ek_unpack_unsigned(reader) != ek_text_hash((const char *)key->data, key->size)) return false;
    ek_bytes_add(&model->key, key->data, key->size);
    const ek_setup *setup = self->request.setup;
    model->schema = learned_schema_new(setup->side_count, setup->game->traits.has_views);
    if (model->key.failed || model->schema == NULL || !learned_schema_unpack(reader, model->schema)) return false;
    model->games_before = self->model->games_before;
    model->games = model->games_before > 0 ? self->model->games : games_from_nothing(self, model->schema);
    for (size_t i = 0; i < LEARNED_REPLICAS; i++)
        if (!learned_replica_unpack(reader, &model->replicas[i])) return false;
    return true;
}

static bool restore(void *policy, ek_reader *reader, bool *ready, ek_error *error) {
    training *self = policy;
    uint64_t done = ek_unpack_unsigned(reader);
    if (done == 0 && !reader->failed) return true;
    learned_model *model = learned_model_new();
    bool is_sound =
        model != NULL && unpack_model(self, reader, model) && done <= learned_stage_count(model->schema, model->games);
    if (is_sound && !self->is_ready) {
        learned_model_release(self->model);
        self->model = learned_model_retain(model);
        self->stages_done = done;
        if (done == stage_count(self)) finish(self);
    }
    learned_model_release(model);
    *ready = self->is_ready;
    return is_sound || ek_fail(error, EK_INTERNAL, NULL, "A checkpoint of training cannot be read.");
}

static bool report(const void *policy, bool explain, ek_arena *arena, ek_value *parent, ek_warnings *warnings,
                   const ek_budget *budget, ek_error *error) {
    (void)explain, (void)budget;
    const training *self = policy;
    learned_put_learning(arena, parent, self->model, LEARNED_CURVE_STEPS);
    learned_warn_if_unsettled(warnings, self->model, &self->request.lineup->objective);
    return !arena->failed || ek_fail_memory(error);
}

static void preview(const void *policy, ek_arena *arena, ek_value *object) {
    const training *self = policy;
    if (self->model->schema == NULL || (self->stages_done == 0 && !self->is_ready)) return;
    size_t steps = self->is_ready ? LEARNED_CURVE_STEPS : self->stages_done * LEARNED_CURVE_STEPS / stage_count(self);
    learned_put_learning(arena, object, self->model, steps);
}

static void describe(const void *policy, ek_bytes *words) { learned_describe(learned_policy_model(policy), words); }

const ek_policy_type learned_policy_type = {
    .open = open_policy,
    .close = close_policy,
    .parts = parts,
    .run_part = run_part,
    .end_stage = end_stage,
    .progress = progress,
    .save = save,
    .restore = restore,
    .preview = preview,
    .report = report,
    .describe = describe,
};

const learned_model *learned_policy_model(const void *policy) { return ((const training *)policy)->model; }

unsigned learned_policy_sides(const void *policy) { return ((const training *)policy)->sides; }
