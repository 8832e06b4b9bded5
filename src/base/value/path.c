#include "base/value/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *ek_path_name(const ek_value *child) {
    return child->name != NULL ? child->name : ek_text(ek_get(child, "name"), NULL);
}

/* What follows `step` at the start of `path`: "" or a dot and more. NULL if the path starts otherwise. */
static const char *after_step(const char *path, const char *step) {
    if (step == NULL) return NULL;
    size_t length = strlen(step);
    return strncmp(path, step, length) == 0 && (path[length] == '\0' || path[length] == '.') ? path + length : NULL;
}

/* `steps` gets the value after each step, where it is not NULL. */
static ek_value *follow(const ek_value *table, const char *path, const ek_value **steps);

static ek_value *enter(ek_value *child, const char *rest, const ek_value **steps) {
    ek_value *found = *rest == '\0' ? child : follow(child, rest + 1, steps != NULL ? steps + 1 : NULL);
    if (found != NULL && steps != NULL) *steps = child;
    return found;
}

static ek_value *follow_position(const ek_value *list, const char *path, const ek_value **steps) {
    char *rest;
    unsigned long position = strtoul(path, &rest, 10);
    if (!isdigit((uint8_t)*path) || (*rest != '\0' && *rest != '.') || position < 1 || position > list->count)
        return NULL;
    ek_value *item = list->first;
    while (item != NULL && --position > 0) item = item->next;
    return item != NULL ? enter(item, rest, steps) : NULL;
}

/* A name may hold dots of its own, so each one that fits is tried. */
static ek_value *follow(const ek_value *table, const char *path, const ek_value **steps) {
    if (ek_first(table) == NULL) return NULL;
    for (ek_value *child = table->first; child != NULL; child = child->next) {
        const char *rest = after_step(path, ek_path_name(child));
        ek_value *found = rest != NULL ? enter(child, rest, steps) : NULL;
        if (found != NULL) return found;
    }
    return table->kind == EK_LIST ? follow_position(table, path, steps) : NULL;
}

const ek_value *ek_path_get(const ek_value *table, const char *path) { return follow(table, path, NULL); }

bool ek_path_set(ek_arena *arena, ek_value *table, const char *path, const ek_value *value) {
    ek_value *place = follow(table, path, NULL);
    if (place != NULL) ek_assign(arena, place, value);
    return place != NULL;
}

static bool has_word_for_name(const ek_value *child) {
    const char *name = ek_path_name(child);
    return name != NULL && name[strspn(name, "-0123456789")] != '\0';
}

static void add_step(const ek_value *parent, const ek_value *child, ek_bytes *out) {
    size_t position = 1;
    for (const ek_value *other = parent->first; other != child; other = other->next) position++;
    if (ek_path_name(child) != NULL)
        ek_bytes_add_text(out, ek_path_name(child));
    else
        ek_bytes_format(out, "%zu", position);
}

static void add_later_steps(const ek_value *const *steps, ek_bytes *out) {
    for (size_t i = 1; steps[i] != NULL; i++) {
        if (i > 1) ek_bytes_add_byte(out, ' ');
        add_step(steps[i - 1], steps[i], out);
    }
}

void ek_path_describe(const char *rule, const ek_value *table, const char *path, ek_bytes *out) {
    const ek_value *steps[EK_MAX_VALUE_DEPTH + 2] = {NULL};
    if (follow(table, path, steps) == NULL) {
        ek_bytes_format(out, "%s.%s", rule, path);
    } else if (has_word_for_name(steps[0]) && steps[1] != NULL) {
        ek_bytes_format(out, "%s's ", ek_path_name(steps[0]));
        add_later_steps(steps, out);
    } else if (has_word_for_name(steps[0])) {
        ek_bytes_format(out, "%s in %s", ek_path_name(steps[0]), rule);
    } else {
        add_later_steps(steps, out);
        ek_bytes_add_text(out, steps[1] != NULL ? " in entry " : "entry ");
        add_step(table, steps[0], out);
        ek_bytes_format(out, " of %s", rule);
    }
}
