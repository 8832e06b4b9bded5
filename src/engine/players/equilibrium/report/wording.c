#include "engine/players/equilibrium/report/wording.h"

#include <math.h>
#include <string.h>

#include "base/value/flat_forms.h"
#include "engine/rules.h"

enum { MAX_PHRASES = 24, MAX_PHRASE_BYTES = 100, MAX_OPTIONS_NAMED = 6 };

#define RARE 0.005 /* and as near as a chance must be to a simple fraction */

static void write_key(const char *key, ek_bytes *out) {
    for (; *key != '\0'; key++) ek_bytes_add_byte(out, *key == '_' || (unsigned char)*key < ' ' ? ' ' : (uint8_t)*key);
}

static const char *cut_phrase(ek_bytes *phrase) {
    if (phrase->size > MAX_PHRASE_BYTES && !phrase->failed) {
        phrase->size = MAX_PHRASE_BYTES;
        while (phrase->size > 0 && (phrase->data[phrase->size] & 0xc0) == 0x80) phrase->size--;
        ek_bytes_add_text(phrase, "...");
    }
    return ek_bytes_text(phrase);
}

static void write_entry(const char *key, const ek_flat_node *entry, ek_bytes *out) {
    bool flag = entry->kind == EK_FLAT_BOOLEAN || entry->kind == EK_FLAT_TABLE;
    if (flag && entry->value.integer == 0) ek_bytes_add_text(out, "no ");
    write_key(key, out);
    if (entry->kind == EK_FLAT_BOOLEAN || (flag && entry->value.integer == 0)) return;
    bool lone_item = entry->span == 1 && entry[1].key_kind == EK_FLAT_INTEGER && entry[1].key.integer == 1;
    ek_bytes_add_byte(out, ' ');
    (entry->kind == EK_FLAT_TEXT ? ek_flat_name : ek_flat_write)(lone_item ? entry + 1 : entry, out);
}

static bool is_record(const ek_flat_node *view) {
    if (view->kind != EK_FLAT_TABLE) return false;
    EK_FLAT_EACH (entry, view) {
        if (entry->key_kind != EK_FLAT_TEXT) return false;
    }
    return true;
}

ek_value *eq_view_phrases(ek_arena *arena, const ek_flat_node *view) {
    ek_value *phrases = ek_put_object(arena, NULL, NULL);
    ek_bytes key = {0}, phrase = {0};
    if (is_record(view)) {
        EK_FLAT_EACH (entry, view) {
            if (phrases == NULL || phrases->count == MAX_PHRASES) break;
            key.size = phrase.size = 0;
            ek_flat_name(&(ek_flat_node){.kind = EK_FLAT_TEXT, .value = entry->key}, &key);
            write_entry(ek_bytes_text(&key), entry, &phrase);
            ek_put_text(arena, phrases, cut_phrase(&key), cut_phrase(&phrase));
        }
    } else {
        write_entry("view", view, &phrase);
        ek_put_text(arena, phrases, "view", cut_phrase(&phrase));
    }
    arena->failed |= key.failed || phrase.failed;
    ek_bytes_free(&key);
    ek_bytes_free(&phrase);
    return phrases;
}

static const char *joint(size_t index, size_t count) { return index == 0 ? "" : index + 1 == count ? " and " : ", "; }

size_t eq_write_news(const ek_value *phrases, const ek_value *known, bool note_missing, ek_bytes *out) {
    const ek_value *news[2 * MAX_PHRASES];
    size_t count = 0;
    EK_EACH (phrase, phrases) {
        if (strcmp(phrase->text, ek_text(ek_get(known, phrase->name), "")) != 0) news[count++] = phrase;
    }
    size_t present = count;
    EK_EACH (phrase, note_missing ? known : NULL) {
        if (ek_get(phrases, phrase->name) == NULL) news[count++] = phrase;
    }
    for (size_t i = 0; i < count; i++) {
        ek_bytes_format(out, "%s%s", joint(i, count), i < present ? news[i]->text : "no ");
        if (i >= present) write_key(news[i]->name, out);
    }
    return count;
}

static void write_share(double chance, ek_bytes *out) {
    static const struct {
        double chance;
        const char *words;
    } fractions[] = {{1 / 2.0, "half"},      {1 / 3.0, "a third"},        {2 / 3.0, "two thirds"},
                     {1 / 4.0, "a quarter"}, {3 / 4.0, "three quarters"}, {1 / 6.0, "a sixth"}};
    for (size_t i = 0; i < EK_COUNT(fractions); i++) {
        if (fabs(chance - fractions[i].chance) > RARE) continue;
        ek_bytes_format(out, "%s of the time", fractions[i].words);
        return;
    }
    ek_bytes_format(out, "%.0f%% of the time", 100 * chance);
}

/* Fills `named` with the likeliest options that are not rare, in that order. */
static size_t find_likeliest(const double *chances, size_t count, size_t named[MAX_OPTIONS_NAMED + 1]) {
    size_t found = 0;
    for (size_t option = 0; option < count; option++) {
        if (chances[option] <= RARE) continue;
        size_t place = found;
        for (; place > 0 && chances[named[place - 1]] < chances[option] - 1e-9; place--)
            named[place] = named[place - 1];
        named[place] = option;
        found += found < MAX_OPTIONS_NAMED;
    }
    return found;
}

void eq_write_mix(const ek_value *names, const double *chances, ek_bytes *out) {
    size_t named[MAX_OPTIONS_NAMED + 1] = {0}, count = find_likeliest(chances, names->count, named);
    if (count > 0 && chances[named[0]] >= 1 - RARE) {
        ek_bytes_format(out, "%salways picks %s", chances[named[0]] < 1 - 1e-9 ? "almost " : "",
                        ek_text(ek_at(names, named[0]), ""));
        return;
    }
    double rest = 1;
    for (size_t i = 0; i < count; i++) rest -= chances[named[i]];
    bool more = rest > 4 * RARE;
    ek_bytes_add_text(out, count > 0 ? "picks " : "spreads its choice over many options");
    for (size_t i = 0; i < count; i++) {
        const char *name = ek_text(ek_at(names, named[i]), "");
        bool bracketed = strpbrk(name, "0123456789") != NULL; /* or the numbers would run together */
        ek_bytes_format(out, "%s%s %s", joint(i, count + more), name, bracketed ? "(" : "");
        write_share(chances[named[i]], out);
        if (bracketed) ek_bytes_add_byte(out, ')');
    }
    if (more && count > 0) ek_bytes_add_text(out, " and others the rest");
}
