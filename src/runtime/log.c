#include "runtime/log.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "games/script/compile/settings.h"

enum { MAX_LINE = 1200, MAX_BACKLOG = 1 << 20, BATCH_MICROSECONDS = 10000 };

struct ek_log {
    pthread_t writer;
    ek_bytes batch; /* the writer's */
    pthread_mutex_t lock;
    pthread_cond_t has_lines;
    ek_bytes backlog;
    uint64_t dropped;
    bool closing;
};

ek_timestamp ek_timestamp_now(void) {
    struct timespec now;
    struct tm parts;
    ek_timestamp stamp;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(stamp.text, sizeof stamp.text, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(stamp.text + length, sizeof stamp.text - length, ".%03dZ", (int)(now.tv_nsec / 1000000));
    return stamp;
}

static void write_all(const ek_bytes *batch) {
    for (size_t sent = 0; sent < batch->size;) {
        ssize_t written = write(STDERR_FILENO, batch->data + sent, batch->size - sent);
        if (written >= 0)
            sent += (size_t)written;
        else if (errno == EAGAIN)
            usleep(BATCH_MICROSECONDS);
        else if (errno != EINTR)
            return;
    }
}

/* The pause after each write lets a busy server's lines share a system call. */
static void *write_batches(void *context) {
    ek_log *log = context;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    for (bool closing = false; !closing;) {
        pthread_mutex_lock(&log->lock);
        while (log->backlog.size == 0 && !log->closing) pthread_cond_wait(&log->has_lines, &log->lock);
        ek_bytes empty = {.data = log->batch.data, .capacity = log->batch.capacity};
        log->batch = log->backlog;
        log->backlog = empty;
        closing = log->closing;
        pthread_mutex_unlock(&log->lock);

        pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
        write_all(&log->batch);
        if (!closing) usleep(BATCH_MICROSECONDS);
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    }
    return NULL;
}

static void log_compiler_failure(void *log, const char *sentence) {
    ek_log_line(log, "event=compiler_unavailable detail=\"%s\"", ek_log_value(sentence).text);
}

static void send_compiler_failure_to(ek_log *log) {
    ek_compile_settings settings = ek_compile_current_settings();
    settings.log = log != NULL ? log_compiler_failure : NULL;
    settings.log_context = log;
    ek_compile_configure(settings);
}

ek_log *ek_log_open(ek_error *error) {
    ek_log *log = malloc(sizeof *log);
    if (log != NULL) {
        *log = (ek_log){.lock = PTHREAD_MUTEX_INITIALIZER, .has_lines = PTHREAD_COND_INITIALIZER};
        if (pthread_create(&log->writer, NULL, write_batches, log) == 0) {
            send_compiler_failure_to(log);
            return log;
        }
    }
    free(log);
    ek_fail(error, EK_INTERNAL, NULL, "The log's thread could not start.");
    return NULL;
}

void ek_log_close(ek_log *log) {
    if (log == NULL) return;
    send_compiler_failure_to(NULL);
    pthread_mutex_lock(&log->lock);
    log->closing = true;
    pthread_cond_signal(&log->has_lines);
    pthread_mutex_unlock(&log->lock);

    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec++;
    if (pthread_timedjoin_np(log->writer, NULL, &deadline) != 0) {
        pthread_cancel(log->writer);
        pthread_join(log->writer, NULL);
    }
    ek_bytes_free(&log->batch);
    ek_bytes_free(&log->backlog);
    free(log);
}

void ek_log_line(ek_log *log, const char *format, ...) {
    char line[MAX_LINE];
    char *end = stpcpy(stpcpy(stpcpy(line, "time="), ek_timestamp_now().text), " ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(end, (size_t)(line + sizeof line - end), format, arguments);
    va_end(arguments);
    for (; *end != '\0'; end++)
        if ((unsigned char)*end < ' ' || *end == '\x7f') *end = '?';
    *end++ = '\n';

    pthread_mutex_lock(&log->lock);
    if (log->backlog.size == 0) pthread_cond_signal(&log->has_lines);
    if (log->backlog.size < MAX_BACKLOG)
        ek_bytes_add(&log->backlog, line, (size_t)(end - line));
    else
        log->dropped++;
    pthread_mutex_unlock(&log->lock);
}

ek_log_text ek_log_value(const char *text) {
    ek_log_text value;
    snprintf(value.text, sizeof value.text, "%s", text);
    for (char *mark = value.text; (mark = strpbrk(mark, "\"\\")) != NULL;) *mark = *mark == '"' ? '\'' : '/';
    return value;
}

uint64_t ek_log_dropped(ek_log *log) {
    pthread_mutex_lock(&log->lock);
    uint64_t dropped = log->dropped;
    pthread_mutex_unlock(&log->lock);
    return dropped;
}
