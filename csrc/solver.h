/* Counts the matchings of a labelled graph. docs/methods.md derives each step.
 *
 * "In base c" means with label c subtracted from every edge, so that edges labelled c vanish. */
#pragma once
#include "cache.h"
#include "graph.h"
#include "polynomial.h"

enum { MAX_BRANCHINGS = 1 << 23, SPARE_POLYNOMIALS = 2 * 53 + 1 };

typedef struct {
    scope *scope;
    cache *cache;
    ring ring;
    graph graph;
    const uint64_t *weights; /* a label is monomial << layer_bits | layer */
    int layer_bits, degree;
    int branchings;
    int spares_taken;
    polynomial spares[SPARE_POLYNOMIALS];
    uint8_t *packed;
} solver;

static void init_solver(solver *solver, scope *scope, cache *cache, const plan *plan,
                        const range *range) {
    solver->scope = scope;
    solver->cache = cache;
    solver->weights = range->weight;
    solver->layer_bits = bit_length(range->layer_count);
    solver->degree = plan->unnamed;
    init_ring(scope, &solver->ring, plan);
    NEW(scope, solver->packed, most_packed_bytes(&solver->ring));
}

/* Spares form a stack: give them back by lowering spares_taken. */
INLINE polynomial *take_spare(solver *solver) {
    polynomial *spare = &solver->spares[solver->spares_taken++];
    if (!spare->at) NEW(solver->scope, spare->at, solver->ring.size);
    return spare;
}

INLINE term term_of(const solver *solver, int label, int64_t times) {
    int64_t weight = solver->weights[label & (bit(solver->layer_bits) - 1)];
    return (term){(signed_wide)(weight * times), label >> solver->layer_bits};
}

INLINE void change_base(solver *solver, polynomial *p, int from, int to, int vertices, int degree) {
    if (from == to) return;
    shift(&solver->ring, p, term_of(solver, from, 1), vertices, degree);
    shift(&solver->ring, p, term_of(solver, to, -1), vertices, degree);
}

/* Up to two edges, in base 0: all ordered pairs of edges, less those that meet at a card. An
 * edge meets itself at two cards, so it is given back once. */
static void count_by_degrees(solver *solver, const subgraph *sub, int degree, polynomial *out) {
    const ring *ring = &solver->ring;
    set_to_one(out);
    if (!degree) return;
    /* Until the end, the sums of degree 1 are twice too large, and those of degree 2 eight times. */
    for (int c = 0; c < sub->count; c++) {
        int card = lowest(sub->classes[c]), size = count_bits(sub->classes[c]), count = 0;
        term ends[52];
        for (uint64_t rest = sub->cards & ~bit(card); rest;) {
            int label = label_of(&solver->graph, card, lowest(rest));
            uint64_t others = unlike(&solver->graph, card, label, rest);
            int edges = count_bits(rest ^ others);
            rest = others;
            if (!label) continue;
            term edge = term_of(solver, label, 1), all = ends[count++] = term_of(solver, label, edges);
            wide of_class = size * all.coefficient;
            row_for(out, all.monomial)[1] += of_class;
            if (degree < 2) continue;
            for (int e = 0; e < count; e++) {
                if (!product_survives(ring, all.monomial, ends[e].monomial)) continue;
                wide met = e < count - 1 ? 8 * ends[e].coefficient
                                         : 4 * all.coefficient - 2 * edge.coefficient;
                row_for(out, all.monomial + ends[e].monomial)[2] -= of_class * met;
            }
        }
    }
    for (int m = 0, rows = out->rows; degree == 2 && m < rows; m++)
        for (int n = 0; out->at[m][1] && n < rows; n++)
            if (out->at[n][1] && product_survives(ring, m, n))
                row_for(out, m + n)[2] += out->at[m][1] * out->at[n][1];
    for (int m = 0; m < out->rows; m++) {
        out->at[m][1] /= 2;
        out->at[m][2] /= 8;
    }
}

static void solve(solver *solver, const subgraph *whole, uint64_t cards, int degree, int base,
                  polynomial *out);

/* The graph in one base: each class's neighbours, and the connected parts. */
typedef struct {
    int base, edges, part_count;
    uint64_t neighbours[52], parts[26];
} sparse_graph;

static void see_in_base(const graph *graph, const subgraph *sub, int base, sparse_graph *seen) {
    uint64_t unplaced = 0;
    seen->base = base;
    seen->edges = seen->part_count = 0;
    for (int c = 0; c < sub->count; c++) {
        uint64_t near = unlike(graph, lowest(sub->classes[c]), base, sub->cards);
        seen->neighbours[c] = near;
        seen->edges += count_bits(near);
        unplaced |= (uint64_t)(near != 0) << c;
    }
    while (unplaced) {
        uint64_t part = sub->classes[lowest(unplaced)], before;
        do {
            before = unplaced;
            for (uint64_t rest = unplaced; rest; rest &= rest - 1) {
                int c = lowest(rest);
                uint64_t joins = -(uint64_t)((part & sub->classes[c]) != 0);
                part |= joins & (seen->neighbours[c] | sub->classes[c]);
                unplaced &= ~(joins & bit(c));
            }
        } while (unplaced != before && unplaced);
        seen->parts[seen->part_count++] = part;
    }
}

INLINE bool falls_apart(const sparse_graph *seen, const subgraph *sub) {
    return seen->parts[0] != sub->cards;
}

static void multiply_parts(solver *solver, const subgraph *sub, const sparse_graph *seen,
                           int degree, polynomial *out) {
    polynomial *factor = take_spare(solver), *product = take_spare(solver);
    solve(solver, sub, seen->parts[0], degree, seen->base, out);
    for (int p = 1; p < seen->part_count; p++) {
        solve(solver, sub, seen->parts[p], degree, seen->base, factor);
        multiply(&solver->ring, product, factor, out, degree);
        polynomial swapped = *out;
        *out = *product;
        *product = swapped;
    }
    solver->spares_taken -= 2;
}

/* A card of lowest degree stays unmatched, or pairs with a card of each neighbouring class. */
static void branch(solver *solver, const subgraph *sub, const sparse_graph *seen, int degree,
                   polynomial *out) {
    stop_if_cancelled(solver->scope);
    if (++solver->branchings > MAX_BRANCHINGS) fail(solver->scope, EP_TOO_HARD);
    int chosen = 0;
    for (int c = 1; c < sub->count; c++)
        if (count_bits(seen->neighbours[c]) < count_bits(seen->neighbours[chosen])) chosen = c;
    int card = lowest(sub->classes[chosen]);
    uint64_t rest = sub->cards & ~bit(card);
    solve(solver, sub, rest, degree, seen->base, out);
    polynomial *paired = take_spare(solver);
    for (int c = 0; c < sub->count; c++) {
        uint64_t partners = sub->classes[c] & seen->neighbours[chosen];
        if (!partners) continue;
        int label = label_of(&solver->graph, card, lowest(partners)), ways = count_bits(partners);
        solve(solver, sub, rest & ~(partners & -partners), degree - 1, seen->base, paired);
        add_with_edge(&solver->ring, out, paired, term_of(solver, label, ways), degree);
        add_with_edge(&solver->ring, out, paired, term_of(solver, seen->base, -ways), degree);
    }
    solver->spares_taken--;
}

/* Finds a base in which the graph falls apart, or else the one in which it is sparsest. Such a
 * label is on some edge of every card. Returns the base that `out` is in. */
static int split_or_branch(solver *solver, const subgraph *sub, int degree, polynomial *out) {
    sparse_graph views[2], *best = NULL, *trial = views;
    int card = lowest(sub->classes[sub->count / 2]);
    for (uint64_t rest = sub->cards & ~bit(card); rest;) {
        int label = label_of(&solver->graph, card, lowest(rest));
        rest = unlike(&solver->graph, card, label, rest);
        see_in_base(&solver->graph, sub, label, trial);
        if (falls_apart(trial, sub)) {
            multiply_parts(solver, sub, trial, degree, out);
            return label;
        }
        if (!best || trial->edges < best->edges) {
            best = trial;
            trial = views + (trial == views);
        }
    }
    branch(solver, sub, best, degree, out);
    return best->base;
}

static void solve(solver *solver, const subgraph *whole, uint64_t cards, int degree, int base,
                  polynomial *out) {
    subgraph sub;
    restrict_to(&sub, whole, cards);
    int vertices = count_bits(sub.cards);
    degree = MIN(degree, vertices / 2);
    if (degree <= 2) {
        count_by_degrees(solver, &sub, degree, out);
        change_base(solver, out, 0, base, vertices, degree);
        return;
    }
    merge_twins(&solver->graph, &sub);
    if (sub.count == 1) {
        int label = label_of(&solver->graph, lowest(sub.cards), lowest(sub.cards & (sub.cards - 1)));
        set_to_one(out);
        change_base(solver, out, label, base, vertices, degree);
        return;
    }

    sort_classes(&solver->graph, &sub);
    uint64_t words[MAX_KEY_WORDS];
    int word_count = write_key(&solver->graph, &sub, base, words);
    cache_key key = {0, word_count * sizeof *words, words};
    for (int w = 0; w < word_count; w++) key.hash = mix(key.hash, words[w]);
    if (cache_get(solver->cache, key, solver->packed) && unpack(out, solver->packed, degree)) return;

    change_base(solver, out, split_or_branch(solver, &sub, degree, out), base, vertices, degree);
    if (!cache_put(solver->cache, key, solver->packed, pack(solver->packed, out, degree)))
        fail(solver->scope, EP_NO_MEMORY);
}

/* The matchings among `cards`, up to the table size. The result lasts until the next call. */
static const polynomial *count_matchings(solver *solver, const subgraph *whole, uint64_t cards) {
    solver->branchings = solver->spares_taken = 0;
    polynomial *result = take_spare(solver);
    solve(solver, whole, cards, solver->degree, 0, result);
    return result;
}
