#include "engine/graph/explore/endings.h"

#include <stdio.h>
#include <string.h>

/* A record is the outcome's byte and then, for each measure, the byte of its index and its value. */
enum { MEASURE_BYTES = 1 + sizeof(int64_t) };

static bool find_measure(ek_endings *endings, const char *name, size_t *index, ek_error *error) {
    for (*index = 0; *index < endings->measure_count; ++*index)
        if (strcmp(endings->measure_names[*index], name) == 0) return true;
    if (endings->measure_count == EK_MAX_MEASURES)
        return ek_fail(error, EK_BAD_SCRIPT, "script", "A game may have at most %d measures, and \"%s\" is one more.",
                       EK_MAX_MEASURES, name);
    snprintf(endings->measure_names[endings->measure_count++], EK_MAX_NAME + 1, "%s", name);
    return true;
}

uint32_t ek_endings_add(ek_work *work, ek_endings *endings, const ek_ending *ending) {
    uint8_t record[1 + EK_MAX_MEASURES * MEASURE_BYTES];
    record[0] = (uint8_t)ending->outcome;
    size_t size = 1;
    for (size_t i = 0; i < ending->measure_count; i++, size += MEASURE_BYTES) {
        size_t index;
        if (!find_measure(endings, ending->measures[i].name, &index, work->error)) return EK_NO_KEY;
        record[size] = (uint8_t)index;
        memcpy(&record[size + 1], &ending->measures[i].value, sizeof(int64_t));
    }
    return ek_keys_add(work, &endings->records, record, size);
}

uint32_t ek_endings_truncation(const ek_endings *endings) {
    return ek_keys_find(&endings->records, &(uint8_t){EK_TRUNCATED}, 1);
}

void ek_endings_read(const ek_endings *endings, uint32_t number, ek_ending *ending) {
    size_t size;
    const uint8_t *record = ek_keys_at(&endings->records, number, &size);
    ending->outcome = record[0];
    ending->sharers = 0;
    ending->measure_count = 0;
    for (size_t at = 1; at < size; at += MEASURE_BYTES, ending->measure_count++) {
        ending->measures[ending->measure_count].name = endings->measure_names[record[at]];
        memcpy(&ending->measures[ending->measure_count].value, &record[at + 1], sizeof(int64_t));
    }
}

size_t ek_endings_outcome(const ek_endings *endings, uint32_t number) {
    size_t size;
    return ek_keys_at(&endings->records, number, &size)[0];
}

bool ek_endings_measure(const ek_endings *endings, uint32_t number, size_t measure, int64_t *value) {
    size_t size;
    const uint8_t *record = ek_keys_at(&endings->records, number, &size);
    for (size_t at = 1; at < size; at += MEASURE_BYTES) {
        if (record[at] != measure) continue;
        memcpy(value, &record[at + 1], sizeof *value);
        return true;
    }
    return false;
}
