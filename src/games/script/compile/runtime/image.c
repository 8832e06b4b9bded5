#include "games/script/compile/runtime/image.h"

#include <string.h>

#include "games/script/compile/runtime/pairs.h"
#include "games/script/compile/runtime/tables.h"
#include "games/script/load/program.h"
#include "games/script/sandbox/limits.h"

/* A function pays for its last stretch when it returns, so compiled code may owe this many instructions. */
enum { UNPAID = 100000 };

static rt_word intern(machine *m, const char *bytes, size_t length) {
    rt_word word = texts_intern(&m->texts, bytes, length);
    machine_require(m, word != RT_NIL);
    return word;
}

/* Those that the code names come first, in its order. */
static void add_texts(machine *m, frozen_world *world, machine_image *image) {
    frozen_text **named = machine_allocate(m, m->named_texts * sizeof(frozen_text *));
    rt_word *symbols = rt_allocate(&m->core, world->symbol_count);
    for (frozen_text *each = world->texts; each != NULL; each = each->next)
        if (each->number >= 0) named[each->number] = each;
    for (size_t i = 0; i < m->named_texts; i++) {
        intern(m, named[i]->bytes, named[i]->length);
        if (named[i]->symbol < 0 && named[i]->length > image->longest_text) image->longest_text = named[i]->length;
    }
    for (frozen_text *each = world->texts; each != NULL; each = each->next) {
        rt_word word = intern(m, each->bytes, each->length);
        each->number = (int)rt_text_place(word);
        text_of(&m->texts, word)->saved = each->symbol;
        if (each->symbol >= 0) symbols[each->symbol] = word;
    }
    for (size_t i = 0; i < image->setup->outcome_count; i++) {
        rt_word word = intern(m, image->setup->outcomes[i], strlen(image->setup->outcomes[i]));
        text_of(&m->texts, word)->outcome = (int)i;
        if (i < image->setup->side_count) image->sides[i] = word;
        if (strlen(image->setup->outcomes[i]) > image->longest_text)
            image->longest_text = strlen(image->setup->outcomes[i]);
    }
    image->symbols = symbols;
}

/* `in_play` is whether compiled code can get hold of it. */
static rt_word word_of(machine *m, machine_image *image, const frozen_value *value, bool in_play) {
    switch (value->kind) {
    case KIND_NIL: return RT_NIL;
    case KIND_INTEGER: return rt_wide(&m->core, value->integer);
    case KIND_REAL: return rt_box_real(&m->core, value->real);
    case KIND_TABLE: return value->table->word;
    case KIND_FUNCTION: return value->closure->word;
    case KIND_TEXT:
        if (in_play && value->text->symbol < 0 && value->text->length > image->longest_text)
            image->longest_text = value->text->length;
        return rt_text((unsigned)value->text->number);
    default: return rt_boolean(value->kind == KIND_TRUE);
    }
}

static void place_objects(machine *m, frozen_world *world, machine_image *image) {
    rt_word *tables = rt_allocate(&m->core, world->table_count + 1);
    for (size_t number = 1; number <= world->table_count; number++) {
        frozen_table *table = &world->tables[number - 1];
        int layout = table->class_of_table != NULL ? class_root(table->class_of_table)->layout : 0;
        size_t listed = 0;
        for (size_t i = 0; i < table->count; i++) listed += table->entries[i].key.kind == KIND_INTEGER;
        /* Room for both first, so that they lie together. */
        size_t words = 1 + m->layouts[layout].slot_count + listed;
        machine_release(m, machine_allocate(m, sizeof(constant_header) + sizeof(rt_table) + words * sizeof(rt_word)));
        constant_header *header = machine_allocate(m, sizeof *header);
        header->number = number;
        rt_table *made = table_new(m, layout, listed);
        made->mark = RT_MARK_CONSTANT;
        table->word = tables[number] = rt_tagged(made, RT_TABLE);
    }
    for (frozen_closure *closure = world->closures; closure != NULL; closure = closure->next) {
        rt_closure *made = rt_allocate(&m->core, 1 + (size_t)closure->upvalue_count);
        made->function = (rt_word)closure->function;
        closure->word = rt_tagged(made, RT_FUNCTION);
    }
    image->tables = tables;
}

static void fill_table(machine *m, machine_image *image, const frozen_table *frozen) {
    rt_table *table = rt_table_of(frozen->word);
    bool in_play = frozen->class_of_table != NULL;
    for (const frozen_entry *entry = frozen->entries; entry < frozen->entries + frozen->count; entry++)
        table_set(&m->core, table, word_of(m, image, &entry->key, in_play), word_of(m, image, &entry->value, in_play));
    if (in_play) table_spread(m, table);
    constant_of(table)->pairs = pairs_of(m, table);
}

static void fill_roots(machine *m, const frozen_world *world, const translation *translated, machine_image *image) {
    rt_word *strategies = rt_allocate(&m->core, world->strategy_count);
    unsigned long *constants = machine_allocate(m, translated->constant_count * sizeof *constants);
    for (size_t i = 0; i < world->strategy_count; i++) strategies[i] = world->strategies[i].closure->word;
    for (size_t i = 0; i < translated->constant_count; i++) {
        const frozen_value *value = translated->constants[i];
        rt_word word = word_of(m, image, value, true);
        constants[i] = value->kind == KIND_INTEGER ? (rt_word)value->integer
                       : value->kind == KIND_REAL  ? rt_bits_of_real(value->real)
                                                   : word;
    }
    image->strategies = strategies;
    image->constants = constants;
    image->setup_function = world->setup.closure->word;
    image->turn = world->turn.closure->word;
    image->view = world->view.kind == KIND_FUNCTION ? world->view.closure->word : RT_NIL;
}

static __attribute__((noinline)) bool fill(machine *m, frozen_world *world, const translation *translated,
                                           machine_image *image) {
    jmp_buf escape;
    m->escape = &escape;
    if (_setjmp(escape) != 0) return false;
    tables_fill_host(&m->core.host);
    add_texts(m, world, image);
    place_objects(m, world, image);
    for (size_t i = 0; i < world->table_count; i++) fill_table(m, image, &world->tables[i]);
    for (const frozen_closure *closure = world->closures; closure != NULL; closure = closure->next)
        for (int i = 0; i < closure->upvalue_count; i++)
            rt_closure_of(closure->word)->upvalues[i] = word_of(m, image, &closure->upvalues[i], true);
    fill_roots(m, world, translated, image);
    return true;
}

machine *image_build(const ek_setup *setup, frozen_world *world, const translation *translated, const ek_budget *budget,
                     machine_image *image) {
    machine *m = machine_new(NULL, &translated->layouts, budget);
    if (m == NULL) return NULL;
    *image = (machine_image){
        .setup = setup,
        .layouts = translated->layouts,
        .state_layout = translated->state_layout,
        .blank_view_layout = translated->blank_view_layout,
        .texts = &m->texts,
        .table_count = world->table_count,
        .symbol_count = world->symbol_count,
        .constant_count = translated->constant_count,
        .most_instructions = (SCRIPT_MAX_INSTRUCTIONS - UNPAID) / (long)(1 + world->longest_text / 1024),
        .uses_memo = translated->uses_memo,
        .notes_ignored_measures = script_game_of(setup)->usage.returns_nil_first,
    };
    bool filled = fill(m, world, translated, image);
    m->escape = NULL;
    if (filled) return m;
    machine_free(m);
    return NULL;
}
