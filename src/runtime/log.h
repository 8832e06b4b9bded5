/* The server's log, on standard error. A thread of its own does the writing, so a slow or stuck reader holds up no
 * request: past a bounded backlog, lines are dropped and counted. */
#ifndef EK_RUNTIME_LOG_H
#define EK_RUNTIME_LOG_H

#include "base/error.h"

typedef struct ek_log ek_log;

/* Until it is closed, it also takes the one line that says that scripts cannot be compiled. */
ek_log *ek_log_open(ek_error *error);

/* Writes what is left, if the reader takes it within a second. Accepts NULL. */
void ek_log_close(ek_log *log);

/* From any thread: one line of name=value pairs, after the time. Control characters become '?'. */
void ek_log_line(ek_log *log, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Text for use between double quotes, which it cannot close. Use it in place: `ek_log_value(detail).text`. */
typedef struct {
    char text[sizeof(ek_error){0}.detail];
} ek_log_text;
ek_log_text ek_log_value(const char *text);

uint64_t ek_log_dropped(ek_log *log);

/* The present in RFC 3339, in UTC, to the millisecond. */
typedef struct {
    char text[32];
} ek_timestamp;
ek_timestamp ek_timestamp_now(void);

#endif
