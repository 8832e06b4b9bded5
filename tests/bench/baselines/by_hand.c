/* Three of the games in games/, under their default rules and own strategies, as a C programmer would write them. It is
 * what a perfect compiler of scripts could reach.
 * Usage: by_hand line_up|ladders|guilds GAMES. Prints games a CPU second, the mean turns and the first side's share. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NOBODY = -1 };

static uint64_t generator = 7, turns;

/* One multiplication a draw (a wyrand step), and one to scale it. */
static int below(int bound) {
    generator += 0xa0761d6478bd642fU;
    unsigned __int128 product = (unsigned __int128)generator * (generator ^ 0xe7037ed1a0b428dbU);
    return (int)((uint32_t)((uint64_t)product ^ (uint64_t)(product >> 64)) * (uint64_t)bound >> 32);
}

enum { WIDTH = 7, HEIGHT = 6, NEEDED = 4 };

typedef struct {
    int heights[WIDTH], discs[WIDTH][HEIGHT];
} rack;

static int alike(const rack *r, int x, int y, int dx, int dy, int player) {
    for (int found = 0;; found++) {
        x += dx, y += dy;
        if (x < 0 || x >= WIDTH || y < 0 || y >= r->heights[x] || r->discs[x][y] != player) return found;
    }
}

static int line_up(void) {
    static const int axes[4][2] = {{0, 1}, {1, 0}, {1, -1}, {1, 1}};
    rack r;
    memset(r.heights, 0, sizeof r.heights);
    for (int player = 0;; player = 1 - player) {
        int free_stacks[WIDTH], count = 0;
        turns++;
        for (int x = 0; x < WIDTH; x++)
            if (r.heights[x] < HEIGHT) free_stacks[count++] = x;
        if (count == 0) return NOBODY;
        int x = free_stacks[below(count)], y = r.heights[x]++;
        r.discs[x][y] = player;
        for (int axis = 0; axis < 4; axis++) {
            int dx = axes[axis][0], dy = axes[axis][1];
            if (alike(&r, x, y, dx, dy, player) + 1 + alike(&r, x, y, -dx, -dy, player) >= NEEDED) return player;
        }
    }
}

enum { SEATS = 3, SUMS = 13, TOPS_NEEDED = 3, DARING = 5 };

static const int rungs[SUMS] = {[2] = 3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3};

typedef struct {
    int kept[SEATS][SUMS], claimed[SUMS], markers[SUMS], marker_count, moves, seat;
} wall;

static int rung(const wall *w, int sum) { return w->markers[sum] > 0 ? w->markers[sum] : w->kept[w->seat][sum]; }

static bool usable(const wall *w, int sum) {
    return w->claimed[sum] == 0 && rung(w, sum) < rungs[sum] && (w->marker_count < 3 || w->markers[sum] > 0);
}

/* False if the dice allow no move. */
static bool climb(wall *w) {
    int a = 1 + below(6), b = 1 + below(6), c = 1 + below(6), d = 1 + below(6);
    int sums[6] = {a + b, c + d, a + c, b + d, a + d, b + c}, favourite = NOBODY;
    double highest = -1;
    for (int first = 0; first < 6; first++) {
        if (!usable(w, sums[first])) continue;
        double merit = 0;
        for (int i = 0; i < 2; i++) merit = merit + rungs[sums[first ^ i]] / 13.0 + (w->markers[sums[first ^ i]] > 0);
        if (merit > highest) favourite = first, highest = merit;
    }
    for (int i = 0; i < 2 && favourite != NOBODY; i++) {
        int sum = sums[favourite ^ i];
        if (!usable(w, sum)) continue;
        w->marker_count += w->markers[sum] == 0;
        w->markers[sum] = rung(w, sum) + 1;
        w->moves++;
    }
    return favourite != NOBODY;
}

static bool rest(wall *w) {
    int tops = 0;
    for (int sum = 2; sum < SUMS; sum++) {
        if (w->markers[sum] > 0) w->kept[w->seat][sum] = w->markers[sum];
        if (w->markers[sum] == rungs[sum]) w->claimed[sum] = 1 + w->seat;
        tops += w->claimed[sum] == 1 + w->seat;
    }
    return tops >= TOPS_NEEDED;
}

static int ladders(void) {
    for (wall w = {0};;) {
        turns++;
        if (climb(&w)) {
            if (w.marker_count < 3 || w.moves < DARING) continue;
            if (rest(&w)) return w.seat;
        }
        memset(w.markers, 0, sizeof w.markers);
        w.marker_count = w.moves = 0;
        w.seat = (w.seat + 1) % SEATS;
    }
}

enum { TIN, BRONZE, AMBER, HUT, BARN, MANOR, MASON, KINDS = 11, HAND_SIZE = 5, MOST_CARDS = 200 };

static const struct {
    int price, stock, coins, land, craft, cards, plays, purchases, wage;
} catalogue[KINDS] = {
    {.price = 0, .stock = 46, .coins = 1},
    {.price = 3, .stock = 40, .coins = 2},
    {.price = 6, .stock = 30, .coins = 3},
    {.price = 2, .stock = 8, .land = 1},
    {.price = 5, .stock = 8, .land = 3},
    {.price = 8, .stock = 8, .land = 6},
    {.price = 4, .stock = 10, .craft = 1, .cards = 3},
    {.price = 3, .stock = 10, .craft = 1, .cards = 1, .plays = 2},
    {.price = 5, .stock = 10, .craft = 1, .cards = 1, .plays = 1, .purchases = 1, .wage = 1},
    {.price = 5, .stock = 10, .craft = 1, .cards = 2, .plays = 1},
    {.price = 5, .stock = 10, .craft = 1, .plays = 2, .purchases = 1, .wage = 2},
};

typedef struct {
    int count, cards[MOST_CARDS];
} heap;

typedef struct {
    heap deck, hand, used;
    int land, masons;
} guild;

static void add(heap *to, int card) { to->cards[to->count++] = card; }

static void pour(heap *from, heap *to) {
    for (int i = 0; i < from->count; i++) add(to, from->cards[i]);
    from->count = 0;
}

static int find(const heap *in, int card) {
    for (int i = 0; i < in->count; i++)
        if (in->cards[i] == card) return i;
    return NOBODY;
}

static void draw_cards(guild *g, int wanted) {
    for (; wanted > 0; wanted--) {
        if (g->deck.count == 0) pour(&g->used, &g->deck);
        if (g->deck.count == 0) return;
        int *drawn = &g->deck.cards[below(g->deck.count)];
        add(&g->hand, *drawn);
        *drawn = g->deck.cards[--g->deck.count];
    }
}

/* Gives the coins that the crafts earn. */
static int work(guild *g, heap *on_table, int *purchases) {
    int coins = 0;
    for (int plays = 1; plays > 0; plays--) {
        int place = g->hand.count - 1;
        while (place >= 0 && !catalogue[g->hand.cards[place]].craft) place--;
        if (place < 0) break;
        int card = g->hand.cards[place];
        for (g->hand.count--; place < g->hand.count; place++) g->hand.cards[place] = g->hand.cards[place + 1];
        add(on_table, card);
        plays += catalogue[card].plays, *purchases += catalogue[card].purchases, coins += catalogue[card].wage;
        draw_cards(g, catalogue[card].cards);
    }
    return coins;
}

static int thrifty(const heap *options, const guild *g, const int *stock) {
    if (find(options, MANOR) >= 0) return MANOR;
    if (stock[MANOR] <= 4 && find(options, BARN) >= 0) return BARN;
    if (find(options, AMBER) >= 0) return AMBER;
    if (g->masons == 0 && find(options, MASON) >= 0) return MASON;
    return find(options, BRONZE) >= 0 ? BRONZE : NOBODY;
}

static void shop(guild *g, int *stock, int purchases, int coins) {
    for (heap options; purchases > 0; purchases--) {
        options.count = 0;
        for (int card = 0; card < KINDS; card++)
            if (catalogue[card].price <= coins && stock[card] > 0) add(&options, card);
        int card = thrifty(&options, g, stock);
        if (card == NOBODY) return;
        coins -= catalogue[card].price, stock[card]--;
        g->land += catalogue[card].land, g->masons += card == MASON;
        add(&g->used, card);
    }
}

static int guilds(void) {
    int stock[KINDS];
    guild both[2];
    for (int card = 0; card < KINDS; card++) stock[card] = catalogue[card].stock;
    for (guild *g = both; g < both + 2; g++) {
        g->deck.count = g->hand.count = g->used.count = g->masons = g->land = 0;
        for (int place = 1; place <= 10; place++) add(&g->deck, place > 7 ? HUT : TIN);
        draw_cards(g, HAND_SIZE);
    }
    heap on_table;
    on_table.count = 0;
    for (guild *g = both;; g = g == both ? both + 1 : both) {
        int purchases = 1, coins = work(g, &on_table, &purchases), sold_out = 0;
        turns++;
        for (int i = 0; i < g->hand.count; i++) coins += catalogue[g->hand.cards[i]].coins;
        shop(g, stock, purchases, coins);
        pour(&on_table, &g->used);
        pour(&g->hand, &g->used);
        draw_cards(g, HAND_SIZE);
        for (int card = 0; card < KINDS; card++) sold_out += stock[card] == 0;
        if (stock[MANOR] == 0 || sold_out >= 3)
            return both[0].land == both[1].land ? NOBODY : both[0].land < both[1].land;
    }
}

int main(int count, char **arguments) {
    if (count != 3) return EXIT_FAILURE;
    const char *name = arguments[1];
    int (*play)(void) = strcmp(name, "line_up") == 0 ? line_up : strcmp(name, "ladders") == 0 ? ladders : guilds;
    long games = strtol(arguments[2], NULL, 10), first_wins = 0;
    for (long game = 0; game < games; game++) first_wins += play() == 0;
    printf("%.0f %.4f %.4f\n", (double)games / ((double)clock() / CLOCKS_PER_SEC), (double)turns / (double)games,
           (double)first_wins / (double)games);
    return EXIT_SUCCESS;
}
