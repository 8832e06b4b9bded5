#include "wire/read/values/table_value.h"

#include "wire/read/values/scalar.h"

enum { MOST_LEVELS = 32, MOST_DOTS = 10, MOST_DOTTED_NAMES = 1000 }; /* the first is a script's own limit */

typedef struct {
    ek_decoder *decoder;
    const char *field;
    size_t depth;
    bool guesses; /* numbers are allowed where the default is silent */
} place;

/* The part of a table's default that shows what kind of thing belongs where `child` is. */
static const ek_value *model_for(const ek_value *model, const ek_value *child, const ek_value *same_place) {
    enum { LARGEST_RECORD = 256 }; /* a larger table holds one kind of thing, and would be slow to search */
    if (model == NULL || model->kind < EK_LIST) return model;
    const ek_value *namesake =
        child->name == NULL || model->count > LARGEST_RECORD ? same_place : ek_get(model, child->name);
    return namesake != NULL ? namesake : ek_first(model);
}

/* A script can tell 2 from 2.0, and the way that a number was typed must not change the answer. */
static ek_value as_kind(const ek_value *value, ek_value_kind wanted) {
    ek_value made = {.kind = EK_NULL};
    if (wanted == EK_INTEGER || wanted == EK_REAL || value->kind == EK_REAL) made = ek_as_number(value);
    if (wanted == EK_REAL && made.kind == EK_INTEGER) made = (ek_value){.kind = EK_REAL, .real = (double)made.integer};
    if (wanted == EK_BOOLEAN && value->kind == EK_TEXT) made = ek_as_boolean(value);
    return made.kind != EK_NULL ? made : *value;
}

static bool put_typed(place at, ek_value *parent, const char *name, const ek_value *value, const ek_value *model) {
    ek_decoder *decoder = at.decoder;
    ek_value_kind wanted = model != NULL ? model->kind : at.guesses ? EK_INTEGER : EK_NULL;
    bool takes_list = wanted == EK_LIST || (wanted == EK_OBJECT && model->count == 0);
    if (ek_is_repeated(decoder, value) && !takes_list)
        return ek_fail_twice(decoder, name != NULL ? ek_join_field(&decoder->scratch, at.field, name) : at.field);
    at.guesses |= takes_list && (value->kind == EK_TEXT || ek_is_repeated(decoder, value));
    if (takes_list && value->kind == EK_TEXT) value = ek_split_commas(&decoder->scratch, value->text);
    if (value->kind < EK_LIST) {
        ek_value scalar = as_kind(value, wanted);
        return ek_made(decoder, ek_put_alias(&decoder->scratch, parent, name, &scalar)) != NULL;
    }
    if (++at.depth > MOST_LEVELS)
        return ek_fail(decoder->error, EK_BAD_REQUEST, at.field,
                       "%s nests tables more than %d levels deep, which is the limit. Make it flatter.", at.field,
                       MOST_LEVELS);
    ek_value *table = ek_put_alias(&decoder->scratch, parent, name, &(ek_value){.kind = value->kind});
    const ek_value *same_place = ek_first(model);
    EK_EACH (child, value) {
        if (!ek_decoder_check(decoder, 0) ||
            !put_typed(at, table, child->name, child, model_for(model, child, same_place)))
            return false;
        if (same_place != NULL) same_place = same_place->next;
    }
    return true;
}

/* An object is copied, since a later name may add to it. */
static void put_extensible(ek_arena *arena, ek_value *parent, const char *name, const ek_value *value) {
    ek_value *object =
        ek_put_alias(arena, parent, name, value->kind == EK_OBJECT ? &(ek_value){.kind = EK_OBJECT} : value);
    EK_EACH (member, value->kind == EK_OBJECT ? value : NULL) put_extensible(arena, object, member->name, member);
}

static bool put_nested(ek_decoder *decoder, ek_value *table, const ek_value *member, const char *field) {
    ek_arena *arena = &decoder->scratch;
    ek_dotted name = ek_split_name(arena, member->name);
    for (size_t depth = 0; name.rest != NULL && depth < MOST_DOTS; depth++) {
        ek_value *inner = ek_get_mutable(table, name.head);
        if (inner != NULL && inner->kind != EK_OBJECT) break;
        table = inner != NULL ? inner : ek_put_object(arena, table, name.head);
        name = ek_split_name(arena, name.rest);
    }
    const char *whole = ek_join_field(arena, field, member->name);
    if (ek_get(table, name.head) != NULL) return ek_fail_twice(decoder, whole);
    if (name.rest != NULL)
        return ek_fail(decoder->error, EK_BAD_REQUEST, whole, "This name has too many dots. Give %s as JSON.", field);
    put_extensible(arena, table, name.head, member);
    return ek_decoder_check(decoder, 0);
}

/* Dots nest only in names that came with the rule's own, as in `ladders.4=14`; in a JSON table they are data. */
static const ek_value *nest(ek_decoder *decoder, const ek_value *joined, const char *field) {
    if (joined->count > MOST_DOTTED_NAMES) {
        ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s comes in too many parts. Give it as one object.", field);
        return NULL;
    }
    ek_value *table = ek_put_object(&decoder->scratch, NULL, NULL);
    EK_EACH (member, joined)
        if (!put_nested(decoder, table, member, field)) return NULL;
    return ek_made(decoder, table);
}

const ek_value *ek_read_table_value(ek_decoder *decoder, const ek_value *model, const ek_given *given,
                                    const char *field) {
    const ek_value *value = given->joined != NULL ? nest(decoder, given->value, field) : given->value;
    ek_value holder = {.kind = EK_LIST};
    if (value == NULL || !put_typed((place){.decoder = decoder, .field = field}, &holder, NULL, value, model))
        return NULL;
    return ek_made(decoder, holder.first);
}

/* The table's own entries that are gone; if none is, those within them. It walks only `after`, which is small. */
static size_t count_dropped(ek_path_finder *finder, const ek_value *before, const ek_value *after) {
    size_t kept = 0, within = 0;
    if (ek_first(before) == NULL || after->kind != EK_OBJECT) return 0;
    EK_EACH (child, after) {
        const ek_path_match *match = ek_path_find(finder, before, child->name);
        if (match == NULL) continue;
        kept++;
        within += count_dropped(finder, match->value, child);
    }
    return kept < before->count ? before->count - kept : within;
}

bool ek_note_replaced(ek_decoder *decoder, const char *rule, const ek_given *given, const ek_value *before,
                      const ek_value *after) {
    ek_request *request = decoder->request;
    size_t dropped = ek_first(given->joined) != NULL ? count_dropped(&decoder->paths, before, after) : 0;
    for (size_t i = 0; i < request->replaced_count; i++)
        if (request->replaced[i].rule == rule) return dropped > 0;
    ek_replaced_table *tables =
        dropped > 0 ? ek_arena_alloc(&request->arena, request->replaced_count + 1, sizeof *tables) : NULL;
    if (tables == NULL) return false;
    for (size_t i = 0; i < request->replaced_count; i++) tables[i] = request->replaced[i];
    tables[request->replaced_count++] = (ek_replaced_table){
        .rule = rule, .example = ek_join_field(&request->arena, rule, given->joined->first->name), .dropped = dropped};
    request->replaced = tables;
    return true;
}
