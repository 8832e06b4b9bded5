/* Why compiled code hands a game back to Lua. It is shown only where Lua then finds no fault. */
#ifndef EK_SCRIPT_COMPILE_REASONS_H
#define EK_SCRIPT_COMPILE_REASONS_H

typedef enum {
    REASON_VALUE,
    REASON_KIND,
    REASON_TOP_LEVEL_LOCAL,
    REASON_FUNCTION,
    REASON_CLOSE,
    REASON_INSTRUCTIONS,
    REASON_DEPTH,
    REASON_MEMORY,
    REASON_TEXT,
    REASON_FRACTION_KEY
} hand_back_reason;

static inline const char *hand_back_words(hand_back_reason reason) {
    switch (reason) {
    case REASON_KIND: return "it relies on Lua to convert a value, such as text to a number";
    case REASON_TOP_LEVEL_LOCAL: return "it assigns a top-level local during play";
    case REASON_FUNCTION: return "it calls a library function in a way that only Lua can";
    case REASON_CLOSE: return "it has a variable that is to be closed";
    case REASON_INSTRUCTIONS: return "a turn comes near the limit on instructions";
    case REASON_DEPTH: return "its calls nest very deep";
    case REASON_MEMORY: return "a turn makes more than 8 MiB of tables";
    case REASON_TEXT: return "it makes a string of over 1,000 bytes, or a great many strings in one turn";
    case REASON_FRACTION_KEY: return "it uses a fraction as a key";
    default: return "it meets a value that compiled code leaves to Lua, such as text used as a number";
    }
}

#endif
