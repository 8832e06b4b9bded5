#include "wire/read/top_level.h"

#include <string.h>
#include <strings.h>

#include "base/text/text.h"
#include "games/registry.h"
#include "wire/read/task_list.h"

/* The field that a member names, whole or before its first dot; or -1. Most names are plain lower case, which can be a
 * field only by its exact spelling, and ruling out every other spelling would be most of the work of decoding. */
static int find_field(ek_decoder *decoder, const char *typed, const char **rest) {
    *rest = NULL;
    if (strcasecmp(typed, "maximize") == 0) return EK_FIELD_MAXIMISE;
    if (strcasecmp(typed, "minimize") == 0) return EK_FIELD_MINIMISE;
    if (typed[strspn(typed, "abcdefghijklmnopqrstuvwxyz_")] == '\0') {
        for (int id = 0; id < EK_FIELD_COUNT; id++)
            if (typed[0] == ek_fields[id].name[0] && strcmp(typed, ek_fields[id].name) == 0) return id;
        return -1;
    }
    const char *names[EK_FIELD_COUNT];
    for (int id = 0; id < EK_FIELD_COUNT; id++) names[id] = ek_fields[id].name;
    return ek_find_member(&decoder->scratch, typed, names, EK_FIELD_COUNT, rest);
}

static bool comes_first(const ek_top_level *top, int id, const char *rest) {
    return rest == NULL && (id == EK_FIELD_GAME || id == EK_FIELD_SCRIPT || (id == EK_FIELD_TASK && top->is_job));
}

bool ek_sort_first_fields(ek_decoder *decoder, const ek_value *document, ek_top_level *top) {
    EK_EACH (member, document) {
        const char *rest;
        int id = find_field(decoder, member->name, &rest);
        if (!ek_decoder_check(decoder, 0)) return false;
        if (comes_first(top, id, rest) &&
            !ek_given_add(decoder, &top->slots[id], NULL, member, NULL, ek_fields[id].name))
            return false;
    }
    return true;
}

static bool uses(const ek_top_level *top, int id) {
    return id == EK_FIELD_TASK ? top->is_job : ek_has_field(top->fields, id);
}

static bool accepts(const ek_top_level *top, int id) {
    return ek_has_field(top->fields, id) || ek_fields[id].is_tolerated;
}

static bool yields(const ek_top_level *top, int id) {
    ek_yielding yielding = ek_fields[id].yielding;
    return yielding == EK_ALWAYS_YIELDS || (yielding == EK_YIELDS_ELSEWHERE && !uses(top, id));
}

static bool fail_other_route(ek_decoder *decoder, const ek_top_level *top, int id) {
    const char *name = ek_fields[id].name;
    return ek_fail(decoder->error, EK_BAD_REQUEST, name, "%s does not apply to %s. Leave it out, or use %s.", name,
                   top->route, ek_tasks_using(&decoder->scratch, (ek_field_id)id, "or"));
}

/* A newcomer who sets a rule of one game often has not named that game. */
static void point_to_owner(ek_decoder *decoder, const char *typed) {
    bool found = false;
    for (size_t i = 1; i < ek_registry_count() && !found; i++) {
        ek_error ignored;
        const ek_game *game = ek_registry_open(i, decoder->budget, &ignored);
        for (size_t rule = 0; game != NULL && rule < game->rule_count && !found; rule++)
            found = ek_name_matches(typed, game->rules[rule].name);
        if (found) ek_error_append(decoder->error, " It is a rule of %s: add game=%s.", game->name, game->name);
        ek_game_release(game);
    }
}

static bool fail_unknown(ek_decoder *decoder, const ek_top_level *top, const char *typed) {
    const ek_game *game = decoder->request->game;
    const char **names = ek_decoder_alloc(decoder, &decoder->scratch, game->rule_count + EK_FIELD_COUNT, sizeof *names);
    if (names == NULL) return false;
    size_t count = game->rule_count;
    memcpy(names, decoder->rule_names, count * sizeof *names);
    for (int id = EK_FIELD_GAME; id < EK_FIELD_COUNT; id++)
        if (accepts(top, id)) names[count++] = ek_fields[id].name;

    ek_fail(decoder->error, EK_BAD_REQUEST, typed, "\"%.80s\" is neither a field of %s nor a rule of %s.", typed,
            top->route, game->source != NULL ? "this game" : game->name);
    if (ek_field_value(top, EK_FIELD_GAME) == NULL && ek_field_value(top, EK_FIELD_SCRIPT) == NULL)
        point_to_owner(decoder, typed);
    return ek_suggest_name(decoder->error, ek_split_name(&decoder->scratch, typed).head, names, count);
}

static bool names_rule(ek_decoder *decoder, const char *typed) {
    const char *rest;
    size_t count = decoder->request->game->rule_count;
    return ek_find_member(&decoder->scratch, typed, decoder->rule_names, count, &rest) >= 0;
}

static bool sort_member(ek_decoder *decoder, const ek_value *member, ek_top_level *top, ek_value *loose_rules) {
    const char *rest;
    int id = find_field(decoder, member->name, &rest);
    if (comes_first(top, id, rest)) return true;
    if (!ek_decoder_check(decoder, 0)) return false;
    if ((id < 0 || yields(top, id)) && names_rule(decoder, member->name)) {
        ek_put_alias(&decoder->scratch, loose_rules, member->name, member);
        return true;
    }
    bool is_shadowed = id >= 0 && ek_fields[id].yielding == EK_ALWAYS_YIELDS && names_rule(decoder, ek_fields[id].name);
    if (id < 0 || is_shadowed || (id <= EK_FIELD_SCRIPT && rest != NULL))
        return fail_unknown(decoder, top, member->name);
    if (!accepts(top, id) && ek_is_given(member)) return fail_other_route(decoder, top, id);
    return ek_given_add(decoder, &top->slots[id], rest, member, NULL, ek_fields[id].name);
}

bool ek_sort_other_fields(ek_decoder *decoder, const ek_value *document, ek_top_level *top) {
    ek_value *loose_rules = ek_put_object(&decoder->scratch, NULL, NULL);
    EK_EACH (member, document)
        if (!sort_member(decoder, member, top, loose_rules)) return false;
    if (ek_first(loose_rules) == NULL) return true;

    ek_given *rules = &top->slots[EK_FIELD_RULES];
    if (!ek_is_given(rules->value)) *rules = (ek_given){0};
    /* Where `rules` is no object, its reader says so. */
    if (rules->value != NULL && rules->value->kind != EK_OBJECT) return true;
    return ek_given_add(decoder, rules, NULL, loose_rules, NULL, "rules");
}

bool ek_is_unused(const ek_top_level *top, ek_field_id id, const ek_request *request) {
    bool is_exact = ek_tasks[request->task]->method == EK_METHOD_EXACT && request->method == EK_METHOD_EXACT;
    if (is_exact && ek_has_field(EK_SAMPLING_FIELDS, (int)id)) return true;
    return id != EK_FIELD_FORMAT && !ek_has_field(top->fields, (int)id);
}
