#include "engine/players/learned/model.h"

#include <stdlib.h>

learned_model *learned_model_new(void) {
    learned_model *model = calloc(1, sizeof *model);
    if (model != NULL) atomic_init(&model->references, 1);
    return model;
}

learned_model *learned_model_retain(learned_model *model) {
    atomic_fetch_add(&model->references, 1);
    return model;
}

void learned_model_release(learned_model *model) {
    if (model == NULL || atomic_fetch_sub(&model->references, 1) > 1) return;
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) learned_replica_free(&model->replicas[i]);
    learned_schema_free(model->schema);
    ek_bytes_free(&model->key);
    free(model);
}

size_t learned_model_bytes(const learned_model *model) {
    size_t bytes = sizeof *model + sizeof *model->schema + model->key.capacity;
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) bytes += learned_replica_bytes(&model->replicas[i]);
    return bytes;
}
