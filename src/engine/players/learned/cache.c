#include "engine/players/learned/cache.h"

#include <pthread.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static learned_model *models[LEARNED_CACHE_MODELS]; /* the latest first */
static size_t model_count;

static size_t place_of(const ek_bytes *key) {
    size_t at = 0;
    while (at < model_count &&
           (models[at]->key.size != key->size || memcmp(models[at]->key.data, key->data, key->size) != 0))
        at++;
    return at;
}

/* Overwrites the one at `place`. */
static void put_first(learned_model *model, size_t place) {
    for (; place > 0; place--) models[place] = models[place - 1];
    models[0] = model;
}

static void trim(size_t most_models, size_t most_bytes) {
    size_t kept = 0, bytes = 0;
    while (kept < model_count && kept < most_models && (bytes += learned_model_bytes(models[kept])) <= most_bytes)
        kept++;
    while (model_count > kept) learned_model_release(models[--model_count]);
}

learned_model *learned_cache_find(const ek_bytes *key) {
    pthread_mutex_lock(&lock);
    size_t at = place_of(key);
    learned_model *model = at < model_count ? learned_model_retain(models[at]) : NULL;
    if (model != NULL) put_first(model, at);
    pthread_mutex_unlock(&lock);
    return model;
}

void learned_cache_keep(learned_model *model) {
    size_t bytes = learned_model_bytes(model);
    pthread_mutex_lock(&lock);
    if (bytes <= LEARNED_CACHE_BYTES && place_of(&model->key) == model_count) {
        trim(LEARNED_CACHE_MODELS - 1, LEARNED_CACHE_BYTES - bytes);
        put_first(learned_model_retain(model), model_count++);
    }
    pthread_mutex_unlock(&lock);
}

void learned_cache_clear(void) {
    pthread_mutex_lock(&lock);
    trim(0, 0);
    pthread_mutex_unlock(&lock);
}
