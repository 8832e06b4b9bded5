/* What a replay says about a turn. None of it is charged to the script, so listening never changes a game. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "games/script/play.h"

static void append(script_play *play, const char *text, size_t length) {
    if (play->words_full || length == 0) return;
    if (play->word_bytes > 0 && play->word_bytes < SCRIPT_MAX_WORDS) play->words[play->word_bytes++] = ' ';
    size_t room = SCRIPT_MAX_WORDS - play->word_bytes;
    play->words_full = length > room;
    for (size_t i = 0; i < length && i < room; i++)
        play->words[play->word_bytes++] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
}

void script_narrate(script_play *play, const char *format, ...) {
    char sentence[300];
    va_list values;
    va_start(values, format);
    vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    append(play, sentence, strlen(sentence));
}

void script_add_words(script_play *play, const char *text, size_t length) {
    if (length == 0) return;
    if (!play->script_spoke) {
        play->script_spoke = true;
        play->words_full = false;
        play->word_bytes = 0;
    }
    append(play, text, length);
}

void script_speak(script_play *play, bool in_setup) {
    if (play->word_bytes == 0) {
        if (!in_setup) play->oracle->say(play->oracle, "A turn passes without a roll or a choice.");
        return;
    }
    snprintf(play->words + play->word_bytes, sizeof play->words - play->word_bytes, "%s",
             play->words_full ? " ..." : "");
    ek_utf8_repair(play->words);
    play->oracle->say(play->oracle, play->words);
}
