/* Complete graphs on cards with labelled edges, their twins, and their canonical keys.
 *
 * A label is a small integer, 0 for no edge. Plane p has bit p of every edge's label, as a mask
 * of neighbours for each card. A card's own bit in its row means nothing. */
#pragma once
#include "base.h"

enum { MAX_PLANES = 24, MAX_KEY_WORDS = 16 + MAX_PLANES * 23 };

typedef struct {
    int planes;
    uint64_t rows[MAX_PLANES][64];
} graph;

/* Some of the cards, in classes of twins: cards that relate alike to all the others. */
typedef struct {
    uint64_t cards;
    int count;
    uint64_t classes[52];
} subgraph;

INLINE int label_of(const graph *graph, int card, int other) {
    int label = 0;
    for (int p = 0; p < graph->planes; p++) label |= (graph->rows[p][card] >> other & 1) << p;
    return label;
}

/* The cards of `among` whose edges to `card` do not have this label. */
INLINE uint64_t unlike(const graph *graph, int card, int label, uint64_t among) {
    uint64_t different = label >> graph->planes ? ~0ULL : 0;
    for (int p = 0; p < graph->planes; p++)
        different |= graph->rows[p][card] ^ -(uint64_t)(label >> p & 1);
    return different & among & ~bit(card);
}

INLINE void restrict_to(subgraph *part, const subgraph *whole, uint64_t cards) {
    int count = 0;
    for (int c = 0; c < whole->count; c++) {
        part->classes[count] = whole->classes[c] & cards;
        count += part->classes[count] != 0;
    }
    part->cards = whole->cards & cards;
    part->count = count;
}

static void merge_twins(const graph *graph, subgraph *sub) {
    uint64_t first_plane[52], leaders[52];
    int count = 0;
    for (int c = 0; c < sub->count; c++) {
        uint64_t members = sub->classes[c], leader = members & -members;
        int card = lowest(leader), twin = 0;
        for (; twin < count; twin++) {
            uint64_t others = sub->cards & ~(leader | leaders[twin]);
            if ((graph->rows[0][card] ^ first_plane[twin]) & others) continue;
            uint64_t different = 0;
            for (int p = 1; p < graph->planes; p++)
                different |= graph->rows[p][card] ^ graph->rows[p][lowest(leaders[twin])];
            if (!(different & others)) break;
        }
        if (twin < count) {
            sub->classes[twin] |= members;
        } else {
            first_plane[count] = graph->rows[0][card];
            leaders[count] = leader;
            sub->classes[count++] = members;
        }
    }
    sub->count = count;
}

/* Sorts the classes by their degrees, so that most isomorphic graphs get one key. */
static void sort_classes(const graph *graph, subgraph *sub) {
    uint64_t order[52];
    for (int c = 0; c < sub->count; c++) {
        uint64_t members = sub->classes[c], others = sub->cards & ~(members & -members), rank = 0;
        for (int p = 0; p < graph->planes; p++)
            rank = 67 * rank + count_bits(graph->rows[p][lowest(members)] & others);
        rank = 64 * rank + count_bits(members);
        int at = c;
        for (; at && order[at - 1] > rank; at--) {
            order[at] = order[at - 1];
            sub->classes[at] = sub->classes[at - 1];
        }
        order[at] = rank;
        sub->classes[at] = members;
    }
}

typedef struct {
    uint64_t *words, pending;
    int count, bits;
} bit_writer;

INLINE void write_bits(bit_writer *out, uint64_t value, int bits) {
    out->pending |= value << out->bits;
    if ((out->bits += bits) < 64) return;
    out->words[out->count++] = out->pending;
    out->bits -= 64;
    out->pending = value >> (bits - out->bits);
}

/* Writes all that defines the subgraph, with `base`, and returns the number of words. */
static int write_key(const graph *graph, const subgraph *sub, int base, uint64_t *words) {
    bit_writer out = {.words = words};
    int leader[52], second[52];
    write_bits(&out, sub->count, 6);
    write_bits(&out, base, MAX_PLANES);
    for (int c = 0; c < sub->count; c++) {
        uint64_t members = sub->classes[c], rest = members & (members - 1);
        leader[c] = lowest(members);
        second[c] = rest ? lowest(rest) : 63; /* not a card, so never a neighbour */
        write_bits(&out, count_bits(members), 6);
    }
    for (int p = 0; p < graph->planes; p++) {
        for (int c = 0; c < sub->count; c++) {
            uint64_t row = graph->rows[p][leader[c]] & sub->cards, bits = row >> second[c] & 1;
            for (int other = 0; other < c; other++) bits += bits + (row >> leader[other] & 1);
            write_bits(&out, bits, c + 1);
        }
    }
    words[out.count++] = out.pending;
    while (!words[out.count - 1]) out.count--; /* empty planes at the end change nothing */
    return out.count;
}
