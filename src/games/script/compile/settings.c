#include "games/script/compile/settings.h"

#include <pthread.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ek_compile_settings current;
static bool logged;

void ek_compile_configure(ek_compile_settings settings) {
    pthread_mutex_lock(&lock);
    current = settings;
    pthread_mutex_unlock(&lock);
}

ek_compile_settings ek_compile_current_settings(void) {
    pthread_mutex_lock(&lock);
    ek_compile_settings settings = current;
    pthread_mutex_unlock(&lock);
    return settings;
}

void compile_log_failure(const char *sentence) {
    pthread_mutex_lock(&lock);
    if (!logged && current.log != NULL) current.log(current.log_context, sentence);
    if (!logged && current.log == NULL) fprintf(stderr, "evenkeel: %s\n", sentence);
    logged = true;
    pthread_mutex_unlock(&lock);
}
