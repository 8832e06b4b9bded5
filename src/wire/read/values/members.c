#include "wire/read/values/members.h"

#include <string.h>

#include "base/text/text.h"

ek_dotted ek_split_name(ek_arena *arena, const char *name) {
    const char *dot = strchr(name, '.');
    if (dot == NULL) return (ek_dotted){name, NULL};
    return (ek_dotted){ek_arena_text_n(arena, name, (size_t)(dot - name)), dot + 1};
}

const char *ek_join_field(ek_arena *arena, const char *parent, const char *name) {
    if (parent == NULL) return name;
    char *field = ek_arena_alloc(arena, strlen(parent) + strlen(name) + 2, 1);
    if (field == NULL) return "";
    stpcpy(stpcpy(stpcpy(field, parent), "."), name);
    return field;
}

ek_value *ek_put_alias(ek_arena *arena, ek_value *parent, const char *name, const ek_value *value) {
    ek_value *alias = ek_put_null(arena, parent, parent != NULL && parent->kind == EK_OBJECT ? "" : NULL);
    if (alias == NULL) return NULL;
    *alias = *value;
    alias->name = name;
    alias->next = NULL;
    return alias;
}

static void add_members(ek_arena *arena, ek_value *object, const ek_value *source) {
    EK_EACH (member, source) ek_put_alias(arena, object, member->name, member);
}

bool ek_given_add(ek_decoder *decoder, ek_given *slot, const char *rest, const ek_value *value, const char *parent,
                  const char *name) {
    ek_arena *arena = &decoder->scratch;
    if (!ek_decoder_check(decoder, 0)) return false;
    if (slot->value == NULL && rest == NULL) {
        slot->value = value;
        return true;
    }
    if ((slot->value != NULL && slot->value->kind != EK_OBJECT) || (rest == NULL && value->kind != EK_OBJECT))
        return ek_fail_twice(decoder, ek_join_field(arena, parent, name));
    if (slot->joined == NULL) {
        slot->joined = ek_put_object(arena, NULL, NULL);
        add_members(arena, slot->joined, slot->value);
        slot->value = slot->joined;
    }
    if (rest == NULL)
        add_members(arena, slot->joined, value);
    else
        ek_put_alias(arena, slot->joined, rest, value);
    return !arena->failed || ek_fail_memory(decoder->error);
}

int ek_find_member(ek_arena *arena, const char *typed, const char *const *names, size_t count, const char **rest) {
    *rest = NULL;
    int index = ek_name_find(typed, names, count);
    if (index >= 0 || strchr(typed, '.') == NULL) return index;
    ek_dotted dotted = ek_split_name(arena, typed);
    *rest = dotted.rest;
    return ek_name_find(dotted.head, names, count);
}

bool ek_sort_members(ek_decoder *decoder, const ek_value *object, const char *const *names, size_t count,
                     const char *field, ek_given *slots) {
    EK_EACH (member, object) {
        const char *rest;
        int index = ek_find_member(&decoder->scratch, member->name, names, count, &rest);
        if (index < 0) {
            ek_fail(decoder->error, EK_BAD_REQUEST, ek_join_field(&decoder->scratch, field, member->name),
                    "%s has no part named \"%.80s\".", field, member->name);
            return ek_suggest_name(decoder->error, member->name, names, count);
        }
        if (!ek_given_add(decoder, &slots[index], rest, member, field, names[index])) return false;
    }
    return true;
}
