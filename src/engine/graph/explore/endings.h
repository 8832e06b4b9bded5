/* The different ways in which a game can end, numbered from 0: each is an outcome with the values of its measures. */
#ifndef EK_GRAPH_ENDINGS_H
#define EK_GRAPH_ENDINGS_H

#include "engine/graph/keys.h"
#include "engine/tally/tally.h"

/* The outcome of the one ending that stands for dice which exploring did not follow to their end. */
enum { EK_TRUNCATED = EK_MAX_OUTCOMES };

/* All zeros is empty. */
typedef struct {
    ek_keys records;
    size_t measure_count;
    char measure_names[EK_MAX_MEASURES][EK_MAX_NAME + 1];
} ek_endings;

/* The ending's number, new or old; EK_NO_KEY after a failure. */
uint32_t ek_endings_add(ek_work *work, ek_endings *endings, const ek_ending *ending);

static inline uint32_t ek_endings_count(const ek_endings *endings) { return endings->records.count; }

/* The number of the ending EK_TRUNCATED, or EK_NO_KEY. */
uint32_t ek_endings_truncation(const ek_endings *endings);

size_t ek_endings_outcome(const ek_endings *endings, uint32_t number);

/* The names in `ending` last as long as `endings`. */
void ek_endings_read(const ek_endings *endings, uint32_t number, ek_ending *ending);

/* False where this ending lacks the measure, which is an index into `measure_names`. */
bool ek_endings_measure(const ek_endings *endings, uint32_t number, size_t measure, int64_t *value);

#endif
