#include "study/report/warnings.h"

#include "base/text/text.h"
#include "study/words.h"

void ek_warn_of_unfinished(ek_warnings *warnings, double share, uint64_t max_turns) {
    if (share <= 0) return;
    ek_bytes words = {0};
    ek_bytes_add_text(&words, "The measures leave out the ");
    ek_add_percent(&words, share);
    if (max_turns == 0) {
        ek_bytes_add_text(&words, " of games that can never end. Give the game a rule that ends them, such as a draw.");
    } else {
        ek_bytes_format(&words,
                        " of games that were unfinished at turn %s. Raise max_turns, or give the game a rule that ends "
                        "them.",
                        ek_grouped(max_turns).text);
    }
    ek_warn(warnings, "unfinished", "%s", ek_keep_words(&warnings->arena, &words));
}

void ek_gather_warnings(ek_warnings *into, const ek_warning *first) {
    for (const ek_warning *warning = first; warning != NULL; warning = warning->next)
        if (!ek_warnings_have(into, warning->code)) ek_warn(into, warning->code, "%s", warning->detail);
}

void ek_put_reply_warnings(ek_arena *arena, ek_value *document, const ek_request *request, const ek_warning *first) {
    ek_warnings all = {0};
    for (size_t i = 0; i < request->replaced_count; i++)
        ek_warn(&all, "table-replaced", "%s", ek_describe_replaced(&request->replaced[i], &all.arena));
    ek_warnings_merge(&all, &(ek_warnings){.first = (ek_warning *)first});
    ek_put_warnings(arena, document, &all);
    ek_warnings_free(&all);
}

const ek_warning *ek_code_warnings(ek_codec *codec, const ek_warning *first) {
    if (codec->in == NULL) {
        for (const ek_warning *warning = first; ek_code_flag(codec, warning != NULL) && warning != NULL;
             warning = warning->next) {
            ek_code_text(codec, warning->code);
            ek_code_text(codec, warning->detail);
        }
        return first;
    }
    ek_warning *read = NULL;
    for (ek_warning **link = &read; ek_code_flag(codec, false); link = &(*link)->next) {
        *link = ek_arena_alloc(codec->arena, 1, sizeof **link);
        if (*link == NULL) break;
        (*link)->code = ek_code_text(codec, NULL);
        (*link)->detail = ek_code_text(codec, NULL);
    }
    return read;
}
