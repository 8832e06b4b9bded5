#include <criterion/criterion.h>
#include <string.h>

#include "base/value/path.h"
#include "engine/rules.h"
#include "sheet/rewrite.h"
#include "wire/read/syntax/json_reader.h"

static ek_decoder decoder;
static ek_error error;

static void free_arena(void) { ek_arena_free(&decoder.scratch); }

TestSuite(sheets, .timeout = 60, .fini = free_arena);

static const char CARDS[] = "[{'name': 'a', 'hit_points': 1, 'odds': 0.5, 'rare': false}]";
static const char FACTIONS[] = "{'knight': {'hp': 1, 'tags': ['x'], 'cost': {'gold': 1}}, 'orc': {'hp': 2, 'tags': [], "
                               "'cost': {'gold': 1}, 'rage': 1}}";

/* Apostrophes stand for quotes. */
static char *quoted(const char *text) {
    char *copy = ek_arena_alloc(&decoder.scratch, strlen(text) + 1, 1);
    for (size_t i = 0; text[i] != '\0'; i++) copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return copy;
}

static ek_value *parsed(const char *json) {
    static const ek_budget budget;
    decoder.budget = &budget;
    decoder.error = &error;
    ek_value *value = ek_read_json(&decoder, quoted(json), NULL);
    cr_assert(value != NULL, "%s", error.detail);
    return value;
}

static const ek_sheet *read_sheet(const char *model, const char *text) {
    const ek_value *table = parsed(model);
    ek_sheet_context context = {"cards", "tables.cards", &decoder.scratch, decoder.budget, &error};
    return ek_read_sheet(&context, quoted(text), table, &decoder.scratch);
}

static const ek_sheet *expect_table(const char *model, const char *text, const char *json) {
    const ek_sheet *sheet = read_sheet(model, text);
    cr_assert(sheet != NULL, "%s\nwas refused: %s", text, error.detail);
    cr_expect(ek_value_equal(sheet->table, parsed(json)), "%s\nis not %s", text, json);
    return sheet;
}

static void expect_refusal(const char *model, const char *text, const char *words) {
    cr_assert(read_sheet(model, text) == NULL, "%s\nwas accepted", text);
    cr_expect(strstr(error.detail, words) != NULL, "%s\ngave: %s", text, error.detail);
}

/* What is written must also read back as the changed table. */
static void expect_rewritten(const char *model, const char *text, const char *changes, const char *expected) {
    const ek_sheet *sheet = read_sheet(model, text);
    cr_assert(sheet != NULL, "%s", error.detail);
    ek_value *table = ek_put_copy(&decoder.scratch, NULL, NULL, sheet->table);
    EK_EACH (change, parsed(changes)) cr_assert(ek_path_set(&decoder.scratch, table, change->name, change));
    ek_bytes out = {0};
    cr_assert(ek_sheet_rewrite(sheet, table, &out));
    cr_expect_str_eq(ek_bytes_text(&out), quoted(expected), "Got %s", ek_bytes_text(&out));
    const ek_sheet *again = read_sheet(model, ek_bytes_text(&out));
    cr_expect(again != NULL && ek_value_equal(again->table, table));
    ek_bytes_free(&out);
}

Test(sheets, a_file_as_people_save_it_gives_the_clean_files_table) {
    const char *files[] = {
        "name,hit_points,odds,rare\nelf,1200,0.25,true\norc,-3,1.125,false\n",
        "name;hit_points;odds;rare\r\nelf;1.200;0,25;WAHR\r\norc;-3;1,125;FALSCH",
        "\ufeffName\tHit Points\t Odds \tRARE\relf\t1 200\t25%\tyes\rorc\t\u22123\t1.125\t\r",
        "'My cards, v2',,,,\n\n,,,,\n,Rare,Name,HitPoints,,Odds,\n,x,elf,'1,200',,.25,\n,,,,,,\n,,orc,-3.0,,1.125\n",
        "sep=;\nname;hit_points;odds;rare;text\nelf;1200;0.25;1;'a; b\r\nc ''d'' e'\norc;-3;1.125;0;12' tall\n",
        "name,hit_points,odds,rare\n'elf', '1200' ,'0,25',Y\nname,hit_points,odds,rare\norc,-3,'1,125',N\nTotal,1,,\n",
    };
    for (size_t i = 0; i < EK_COUNT(files); i++)
        expect_table(CARDS, files[i],
                     "[{'name': 'elf', 'hit_points': 1200, 'odds': 0.25, 'rare': true}, {'name': 'orc', 'hit_points': "
                     "-3, 'odds': 1.125, 'rare': false}]");
}

Test(sheets, records_go_by_name_with_lists_nested_parts_and_optional_columns) {
    const char *table = "{'knight': {'hp': 3, 'tags': ['a', 'b'], 'cost': {'gold': 4}}, 'Elf': {'hp': 5, 'tags': [], "
                        "'cost': {'gold': 6}, 'rage': 7}}";
    expect_table(FACTIONS, "Faction,HP,Tags,Cost gold,Rage\nKnight,3,'a, b',4,\nElf,5,,6,7", table);
    expect_table(FACTIONS, "art,hp,tags,cost.gold,rage,name\nk.png,3,a;b,4,,knight\ne.png,5,,6,7,Elf", table);
    expect_table(FACTIONS, ",hp,tags,cost.gold,rage\nElf,5,,6,7\nknight,3,a|b,4", table);
}

Test(sheets, what_the_game_does_not_use_is_listed) {
    const ek_sheet *sheet = expect_table("[{'n': 1}]", "n,art,,,text\n1,a,b,,c\n,note\n", "[{'n': 1}]");
    cr_expect(ek_value_equal(sheet->unused, parsed("['row 3', 'art', 'column C', 'text']")));
}

Test(sheets, a_fault_names_its_row_its_column_and_its_cause) {
    const struct {
        const char *rows, *words;
    } faults[] = {
        {"a,two,1,no", "row 3, column B (hit_points): \"two\" is not a whole number"},
        {"a,2.5,1,no", "row 3, column B (hit_points): \"2.5\" is not a whole number"},
        {"a,,1,no", "row 3, column B (hit_points): the cell is empty"},
        {"a,1.000,1,no", "\"1.000\" is ambiguous"},
        {"a,1,'1,250',no", "column C (odds): \"1,250\" is ambiguous"},
        {"a,20%,1,no", "25% may mean"},
        {"a,'1,2,3',1,no", "not a whole number"},
        {"a,=B1+1,1,no", "is a formula"},
        {"'a\nb',1,1,no\r\n\r\nc,1,1,maybe", "row 5, column D (rare): \"maybe\" is neither"},
        {",1,1,no", "row 3, column A (name): this entry has no name"},
        {"a,1,0,5,no", "row 3, column E: \"no\" stands beyond"},
        {"'a,1,1,no\nb,1,1,no", "row 3, column A: this cell starts with a quote"},
        {"'Big' Bob,1,1,no\n'c',1,1,no", "row 3, column A: this cell starts with a quote"},
        {"", "no entries"},
    };
    for (size_t i = 0; i < EK_COUNT(faults); i++)
        expect_refusal(CARDS,
                       ek_arena_format(&decoder.scratch, "Cards\r\nname,hit_points,odds,rare\r\n%s", faults[i].rows),
                       faults[i].words);
}

Test(sheets, a_fault_in_the_header_says_what_is_needed) {
    expect_refusal(CARDS, "name,hit_pionts,odds,rare\na,1,1,no", "Is \"hit_pionts\" meant to be hit_points?");
    expect_refusal(CARDS, "name,odds,hit_points,Odds,rare\na,1,1,1,no", "columns B and D are both named odds");
    expect_refusal(CARDS, "a,1,1,no", "no header row");
    expect_refusal(CARDS, "\n,,\n", "is empty");
    expect_refusal(FACTIONS, "hp,tags,cost.gold\n1,a,1", "no column for the entries");
    expect_refusal(FACTIONS, "name,hp,tags,cost.gold\norc,1,a,1\nOrc,1,a,1", "row 2 is named \"orc\" too");
}

Test(sheets, only_the_changed_cells_are_rewritten_in_the_files_own_manner) {
    const char *text =
        "\ufeffCards;;\r\nName;Art;Hit points;Odds;Rare\r\nelf;'a;\nb'; 01 ;0,50;Yes\r\n\r\norc;=A1;'2';50%;FALSE";
    expect_rewritten(CARDS, text, "{}", text);
    expect_rewritten(
        CARDS, text,
        "{'elf.hit_points': 7, 'elf.odds': 1.125, 'elf.rare': false, 'orc.hit_points': -4, 'orc.odds': 0.07, "
        "'orc.rare': true}",
        "\ufeffCards;;\r\nName;Art;Hit points;Odds;Rare\r\nelf;'a;\nb'; 7 ;1,1250;No\r\n\r\norc;=A1;'-4';7%;TRUE");
    expect_rewritten(CARDS, "name,hit_points,odds,rare\na,1,'0,5',1\nb,1,1,0\n", "{'b.odds': 0.25, 'b.rare': true}",
                     "name,hit_points,odds,rare\na,1,'0,5',1\nb,1,'0,25',1\n");
}

Test(sheets, a_blank_cell_at_the_end_of_a_row_can_be_filled) {
    const char *model = "[{'n': 1, 'a': false, 'b': false}]",
               *changes = "{'1.a': true, '1.b': true, '2.b': true, '3.b': true}";
    expect_rewritten(model, "n,a,x,b\n1\n2,,,,\n3,", changes, "n,a,x,b\n1,TRUE,,TRUE\n2,,,TRUE,\n3,,,TRUE");
}

Test(sheets, text_that_is_written_stays_text) {
    const ek_sheet *sheet = read_sheet("[{'t': 'a'}]", "t\nold\n");
    ek_bytes out = {0};
    cr_assert(ek_sheet_rewrite(sheet, parsed("[{'t': '=1+2, \\'x\\''}]"), &out));
    cr_expect_str_eq(ek_bytes_text(&out), "t\n\"'=1+2, \"\"x\"\"\"\n");
    cr_expect(!ek_sheet_rewrite(sheet, parsed("[]"), &out));
    ek_bytes_free(&out);
}

Test(sheets, prices_and_accountants_numbers_are_read_and_a_currency_is_kept) {
    expect_table("[{'n': 1}]", "n;x\n$4\n5 €\n(6)\n7-\n-$8\n９\n",
                 "[{'n': 4}, {'n': 5}, {'n': -6}, {'n': -7}, {'n': -8}, {'n': 9}]");
    expect_rewritten("[{'n': 1}]", "n\n$4\n5 €\n", "{'1.n': 6, '2.n': 7}", "n\n$6\n7 €\n");
    const char *others[] = {"(5", "--5", "3-4", "$", "5+"};
    for (size_t i = 0; i < EK_COUNT(others); i++)
        expect_refusal("[{'n': 1}]", ek_arena_format(&decoder.scratch, "n\n%s", others[i]), "not a whole number");
}

Test(sheets, a_keyword_is_spelt_as_the_script_spells_it_but_a_name_as_the_user_does) {
    expect_table("[{'name': 'moat', 'kind': 'dark_art', 'tags': ['cheap']}]",
                 "name,kind,tags\nMoat,Dark Art,CHEAP;New\n",
                 "[{'name': 'Moat', 'kind': 'dark_art', 'tags': ['cheap', 'New']}]");
}
