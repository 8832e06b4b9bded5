#include "games/script/compile/translate/library/game_calls.h"

#include "games/script/compile/translate/routines.h"

enum { MOST_SAID = 100 };

static value_list one_integer(const frame *f, bool wide, const char *expression) {
    return list_of_one(f, temporary(f, (type){.kinds = KIND_INTEGER, .wide = wide}, expression));
}

/* The host takes at most 2^62 faces, so that every result fits in a word. */
static value_list call_roll(frame *f, const library_call *call) {
    operand low, high;
    bool ranged = call->function == BUILTIN_RANDOM && call->arguments.least + (call->arguments.pack != NULL) > 1;
    if (!expect_length(f, call->arguments, 1 + ranged, 1 + ranged) || !whole_argument(f, call, ranged, &high))
        return no_values;
    if (!ranged) return one_integer(f, false, code(f, "m->host.roll(m, %s)", high.code));
    if (!whole_argument(f, call, 0, &low)) return no_values;
    guard(f, code(f, "%s <= %s", low.code, high.code));
    return one_integer(f, true, code(f, "m->host.roll(m, %s - %s + 1) + %s - 1", high.code, low.code, low.code));
}

/* A count that was a whole float comes back as an integer. */
static type draw_from(const frame *f, operand bag) {
    type keys = class_of(f->in, bag.type)->keys;
    table_class *tables = class_of(f->in, bag.type);
    if (class_read(f->in, tables, type_of_kinds(keys.kinds)).kinds & KIND_REAL)
        class_write(f->in, tables, type_of_kinds(keys.kinds & (KIND_INTEGER | KIND_TEXT | KIND_BOOLEAN)),
                    type_of_kinds(KIND_INTEGER));
    return type_narrowed(keys, KIND_INTEGER | KIND_TEXT | KIND_BOOLEAN);
}

static value_list call_take(frame *f, const library_call *call) {
    operand bag;
    if (!expect_length(f, call->arguments, 1, 1) || !table_argument(f, call, 0, &bag)) return no_values;
    operand key = temporary(f, type_of_kinds(KIND_TEXT), code(f, "m->host.take(m, %s)", table_code(f, bag)));
    type keys = draw_from(f, bag);
    if (keys.kinds == 0) give_up(f, REASON_VALUE);
    return list_of_one(f, from_word(f, keys, key.code));
}

static value_list call_deal(frame *f, const library_call *call) {
    operand bag, count;
    if (!expect_length(f, call->arguments, 2, 2) || !table_argument(f, call, 0, &bag) ||
        !whole_argument(f, call, 1, &count))
        return no_values;
    operand drawn = new_table(f, 0);
    type keys = draw_from(f, bag);
    if (keys.kinds & KIND_INTEGER) infer_set(f->in, &site_class(f)->grows);
    class_write(f->in, site_class(f), keys, type_of_kinds(KIND_INTEGER));
    emit(f, "m->host.deal(m, %s, %s, %s);", table_code(f, bag), count.code, table_code(f, drawn));
    return list_of_one(f, drawn);
}

static value_list call_dice(frame *f, const library_call *call) {
    operand count, faces = list_at(f, call->arguments, 1);
    if (!expect_length(f, call->arguments, 2, 2) || !whole_argument(f, call, 0, &count) ||
        !expect(f, &faces, KIND_NUMBER | KIND_TABLE))
        return no_values;
    type face = type_of_kinds(faces.type.kinds & KIND_NUMBER ? KIND_INTEGER : 0);
    if (faces.type.kinds & KIND_TABLE) face = type_union(f->in, face, item_type(f, faces));
    if (call->function == BUILTIN_DICE_SUM)
        return one_integer(f, true, code(f, "m->host.dice_sum(m, %s, %s)", count.code, as_word(f, faces)));
    operand results = new_table(f, 0);
    note_items(f, results, (operand){.type = face});
    emit(f, "m->host.dice(m, %s, %s, %s);", count.code, as_word(f, faces), table_code(f, results));
    return list_of_one(f, results);
}

type infer_view(frame *f) {
    translator *t = f->t;
    type state = type_of_class(t->state);
    if (f->in->world->view.kind != KIND_FUNCTION) return state;
    type seen = call_from_host(f, type_of_constant(f->in, &f->in->world->view),
                               (type[]){state, type_of_kinds(KIND_TEXT)}, 2, true);
    return type_narrowed(type_union(f->in, type_of_class(t->blank_view), seen), ~(unsigned)(KIND_NIL | KIND_FUNCTION));
}

static value_list call_choose(frame *f, const library_call *call) {
    operand side = list_at(f, call->arguments, 0), options, tag = list_at(f, call->arguments, 2);
    if (!expect_length(f, call->arguments, 2, 3) || !expect(f, &side, KIND_TEXT) ||
        !table_argument(f, call, 1, &options))
        return no_values;
    frozen_world *world = f->in->world;
    type shown[] = {infer_view(f), type_of_class(class_of(f->in, options.type)), type_of_kinds(KIND_TEXT), tag.type};
    for (size_t i = 0; i < world->strategy_count; i++)
        call_from_host(f, type_of_constant(f->in, &world->strategies[i]), shown, 4, true);
    operand chosen =
        temporary(f, type_of_kinds(KIND_TEXT),
                  code(f, "m->host.choose(m, %s, %s, %s)", side.code, table_code(f, options), as_word(f, tag)));
    type option = type_narrowed(item_type(f, options), ~(unsigned)KIND_NIL);
    if (option.kinds == 0) give_up(f, REASON_VALUE);
    return list_of_one(f, from_word(f, option, chosen.code));
}

static value_list call_count(frame *f, const library_call *call) {
    operand name = list_at(f, call->arguments, 0);
    operand amount = integer_operand(f, 1);
    int given = call->arguments.count + (call->arguments.pack != NULL) > 1 ? 2 : 1;
    if (expect_length(f, call->arguments, given, given) && expect(f, &name, KIND_TEXT) &&
        (given == 1 || whole_argument(f, call, 1, &amount)))
        emit(f, "m->host.count(m, %s, %s);", name.code, amount.code);
    return no_values;
}

static value_list call_on_list(frame *f, const library_call *call) {
    operand list;
    if (!expect_length(f, call->arguments, 1, 1) || !table_argument(f, call, 0, &list)) return no_values;
    if (call->function == BUILTIN_SPIN)
        return one_integer(f, false, code(f, "m->host.spin(m, %s)", table_code(f, list)));
    note_exposed(f, list.type);
    emit(f, "m->host.shuffle(m, %s);", table_code(f, list));
    return list_of_one(f, list);
}

value_list call_game_function(frame *f, const library_call *call) {
    switch (call->function) {
    case BUILTIN_ROLL:
    case BUILTIN_RANDOM: return call_roll(f, call);
    case BUILTIN_SPIN:
    case BUILTIN_SHUFFLE: return call_on_list(f, call);
    case BUILTIN_TAKE: return call_take(f, call);
    case BUILTIN_DEAL: return call_deal(f, call);
    case BUILTIN_DICE:
    case BUILTIN_DICE_SUM: return call_dice(f, call);
    case BUILTIN_CHOOSE: return call_choose(f, call);
    case BUILTIN_COUNT: return call_count(f, call);
    default: expect_length(f, call->arguments, 0, MOST_SAID); return no_values; /* where anyone listens, Lua plays */
    }
}
