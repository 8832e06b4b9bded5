#include "engine/restrictions/offer.h"

#include <stdlib.h>
#include <string.h>

#include "base/value/flat_forms.h"

typedef struct ek_offered_option {
    unsigned kinds;  /* a bit for each kind of restriction that it falls under */
    size_t place;    /* in the offer */
    size_t original; /* of the option that has this entry's index as its place */
} offered_option;

enum { BANNED = 1 << EK_BAN, FORCED = 1 << EK_FORCE, WATCHED = 1 << EK_WATCH };

static const ek_decision *whole_of(const ek_decision *decision) { return ((const ek_offer *)decision)->whole; }

static bool show_tag(const ek_decision *decision, ek_flat *out, ek_error *error) {
    return whole_of(decision)->details->tag(whole_of(decision), out, error);
}

static bool show_option(const ek_decision *decision, size_t option, ek_flat *out, ek_error *error) {
    size_t original = ek_offer_original((const ek_offer *)decision, option);
    return whole_of(decision)->details->option(whole_of(decision), original, out, error);
}

static bool show_view(const ek_decision *decision, ek_flat *out, ek_error *error) {
    return whole_of(decision)->details->view(whole_of(decision), out, error);
}

static bool show_twin(const ek_decision *decision, const ek_flat_node *option, ek_flat *out, ek_error *error) {
    return whole_of(decision)->details->twin(whole_of(decision), option, out, error);
}

static const ek_decision_details details = {
    .tag = show_tag, .option = show_option, .view = show_view, .twin = show_twin};

static bool restricts(const ek_restrictions *restrictions, size_t side) {
    for (size_t i = 0; i < restrictions->count; i++)
        if (restrictions->items[i].sides >> side & 1) return true;
    return false;
}

static bool make_room(ek_offer *offer, size_t count, ek_error *error) {
    if (count > offer->capacity) {
        free(offer->options);
        offer->options = calloc(2 * count, sizeof *offer->options);
        offer->capacity = offer->options != NULL ? 2 * count : 0;
    }
    if (offer->options == NULL) return ek_fail_memory(error);
    memset(offer->options, 0, count * sizeof *offer->options);
    return true;
}

/* NULL after a failure. Most options are texts, which are their own names. */
static const char *name_of(ek_offer *offer, size_t option, ek_error *error) {
    ek_flat_clear(&offer->flat);
    if (!offer->whole->details->option(offer->whole, option, &offer->flat, error)) return NULL;
    if (offer->flat.nodes->kind == EK_FLAT_TEXT) return offer->flat.nodes->value.symbol->text;
    offer->name.size = 0;
    ek_flat_name(offer->flat.nodes, &offer->name);
    if (!offer->name.failed) return ek_bytes_text(&offer->name);
    ek_fail_memory(error);
    return NULL;
}

static bool concerns_tag(const ek_restrictions *restrictions, size_t side, const char *tag) {
    for (size_t i = 0; i < restrictions->count; i++)
        if (ek_restricted_name(&restrictions->items[i], side, tag) != NULL) return true;
    return false;
}

static bool mark_options(ek_offer *offer, const ek_restrictions *restrictions, const char *tag, ek_error *error) {
    for (size_t option = 0; option < offer->whole->option_count; option++) {
        const char *name = name_of(offer, option, error);
        if (name == NULL) return false;
        for (size_t i = 0; i < restrictions->count; i++) {
            const char *wanted = ek_restricted_name(&restrictions->items[i], offer->whole->side, tag);
            if (wanted == NULL || strcmp(wanted, name) != 0) continue;
            offer->options[option].kinds |= 1U << restrictions->items[i].kind;
            offer->notices |= ek_restriction_notice(i);
        }
    }
    return true;
}

/* Only the options of the highest rank remain, so a ban gives way where nothing else is left. */
static int rank_of(const offered_option *option) { return option->kinds & BANNED ? 0 : option->kinds & FORCED ? 2 : 1; }

static void keep_highest_rank(ek_offer *offer) {
    size_t count = offer->whole->option_count, kept = 0;
    int highest = 0;
    for (size_t i = 0; i < count; i++)
        if (rank_of(&offer->options[i]) > highest) highest = rank_of(&offer->options[i]);
    for (size_t i = 0; i < count; i++) {
        offered_option *option = &offer->options[i];
        option->place = EK_NOT_OFFERED;
        if (rank_of(option) != highest) continue;
        option->place = kept;
        offer->options[kept++].original = i;
        offer->has_watched |= (option->kinds & WATCHED) != 0;
    }
    offer->decision.option_count = kept;
    offer->narrowed = kept < count;
}

bool ek_offer_make(ek_offer *offer, const ek_restrictions *restrictions, const ek_decision *whole, ek_error *error) {
    offer->decision = (ek_decision){.side = whole->side, .option_count = whole->option_count, .details = &details};
    offer->whole = whole;
    offer->narrowed = offer->has_watched = false;
    if (!restricts(restrictions, whole->side)) return true;
    offer->tag.size = 0;
    if (!ek_decision_tag_name(whole, &offer->flat, &offer->tag, error)) return false;
    const char *tag = ek_bytes_text(&offer->tag);
    if (!concerns_tag(restrictions, whole->side, tag)) return true;
    if (!make_room(offer, whole->option_count, error) || !mark_options(offer, restrictions, tag, error)) return false;
    keep_highest_rank(offer);
    return true;
}

void ek_offer_free(ek_offer *offer) {
    free(offer->options);
    ek_flat_free(&offer->flat);
    ek_bytes_free(&offer->tag);
    ek_bytes_free(&offer->name);
}

size_t ek_offer_original(const ek_offer *offer, size_t option) {
    return offer->narrowed ? offer->options[option].original : option;
}

size_t ek_offer_place(const ek_offer *offer, size_t original) {
    return offer->narrowed ? offer->options[original].place : original;
}

bool ek_offer_is_watched(const ek_offer *offer, size_t original) {
    return offer->has_watched && (offer->options[original].kinds & WATCHED) != 0;
}
