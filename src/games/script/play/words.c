#include "games/script/play/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text/text.h"

/* Moves a cut at `length` back to the start of a character. */
static size_t whole_characters(const char *text, size_t length) {
    for (size_t back = 0; back < 3 && length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80; back++) length--;
    return length;
}

static void append(script_words *words, const char *text, size_t length) {
    if (words->full || length == 0) return;
    if (words->size > 0 && words->size < SCRIPT_MAX_WORDS) words->text[words->size++] = ' ';
    size_t room = SCRIPT_MAX_WORDS - words->size;
    words->full = length > room;
    if (words->full) length = whole_characters(text, room);
    for (size_t i = 0; i < length; i++)
        words->text[words->size++] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
}

void script_narrate(script_words *words, const char *format, ...) {
    char sentence[300];
    va_list values;
    va_start(values, format);
    vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    append(words, sentence, strlen(sentence));
}

void script_add_words(script_words *words, const char *text, size_t length) {
    if (length == 0) return;
    if (!words->own) {
        words->own = true;
        words->full = false;
        words->size = 0;
    }
    append(words, text, length);
}

void script_speak(script_words *words, ek_oracle *oracle, bool in_setup) {
    if (words->size == 0) {
        if (!in_setup) oracle->say(oracle, "A turn passes without a roll or a choice.");
        return;
    }
    snprintf(words->text + words->size, sizeof words->text - words->size, "%s", words->full ? " ..." : "");
    ek_utf8_repair(words->text);
    oracle->say(oracle, words->text);
}
