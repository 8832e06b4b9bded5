/* `rule_info`. Each key is a rule's name, or a path into a table rule, and `*` in it stands for any part of a name. */
#ifndef EK_SCRIPT_RULE_INFO_H
#define EK_SCRIPT_RULE_INFO_H

#include "games/script/declare/rule_reader.h"

/* Needs the rules, with their defaults. */
void script_read_rule_info(script_rule_reader *read);

#endif
