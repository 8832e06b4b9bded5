/* The warning for a ban that matched no option. */
#ifndef EK_RESTRICTIONS_UNUSED_H
#define EK_RESTRICTIONS_UNUSED_H

#include "engine/game.h"
#include "engine/warnings.h"

/* `notices` are those of the games played or explored. A ban that they do not vouch for is looked for in a fixed set of
 * random games, which also give the nearest name. It does nothing for a lineup without restrictions. */
bool ek_warn_of_unused_bans(const ek_setup *setup, const ek_lineup *lineup, unsigned notices, ek_warnings *warnings,
                            const ek_budget *budget, ek_error *error);

#endif
