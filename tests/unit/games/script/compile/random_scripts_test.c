/* Generated scripts, in Lua and compiled. For a longer search, set RANDOM_SCRIPTS to a first seed and a count. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "unit/games/script/compile/generator.h"
#include "unit/games/script/compile/twins.h"

enum { GAMES = 12, USUAL_SCRIPTS = 5 };

Test(random_scripts, play_alike) {
    char *range = getenv("RANDOM_SCRIPTS");
    uint64_t first = range != NULL ? strtoull(range, &range, 10) : 1;
    uint64_t count = range != NULL ? strtoull(range, NULL, 10) : USUAL_SCRIPTS, ended = 0, handed_back = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        ek_bytes source = {0}, name = {0};
        generate_script(seed, &source);
        ek_bytes_format(&name, "script %llu", (unsigned long long)seed);
        twin_result result = play_twins((twin_request){
            .name = ek_bytes_text(&name), .source = ek_bytes_text(&source), .games = GAMES, .max_turns = 30});
        cr_expect(result.compilation.compiled, "%s: %s", ek_bytes_text(&name), result.compilation.reason);
        if (result.compilation.reason != NULL)
            cr_log_info("%s, line %d: %s", ek_bytes_text(&name), result.compilation.line, result.compilation.reason);
        ended += result.ended;
        handed_back += result.compilation.reason != NULL;
        ek_bytes_free(&source);
        ek_bytes_free(&name);
    }
    cr_expect_gt(ended, count * GAMES / 2, "most games should get past their first turns");
    cr_expect_leq(handed_back, count / 5);
}
