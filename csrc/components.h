/* Breaks the aggregates of a question into graphs that the solver can count, and joins the counts.
 *
 * A component takes one view of each aggregate:
 *   a sum       is tracked by a variable, and matchings that reach its cap drop out;
 *   a capped sum may instead be ignored, so that subtraction gives those that reach the cap;
 *   a greatest  keeps the edges up to one value, and the next value's count is a difference. */
#pragma once
#include "grid.h"
#include "solver.h"

enum { NO_NEXT_VALUE = INT32_MAX };

typedef struct {
    bool tracked[EP_MAX_AGGREGATES];
    int32_t most[EP_MAX_AGGREGATES], next[EP_MAX_AGGREGATES]; /* for a greatest */
    operand values[EP_MAX_AGGREGATES];
    lanes spare[EP_MAX_AGGREGATES];
    _Alignas(lanes) int32_t labels[GRID_CELLS];
} component;

/* The least value on any edge that is above `floor`. */
static int32_t next_value(const axis *grid, operand values, int32_t floor) {
    lanes least = splat(NO_NEXT_VALUE);
    for (int v = 0; v < grid->count / LANES; v++) {
        lanes value = vector_at(values, v), counts = (value > floor) & (load(grid->layer, v) != 0);
        least = lesser_of(least, choose(counts, value, least));
    }
    int32_t next = NO_NEXT_VALUE;
    for (int lane = 0; lane < LANES; lane++) next = MIN(next, least[lane]);
    return next;
}

static void label_grid(const run *run, const solver *solver, component *component) {
    const axis *grid = &run->axes[EP_GRID];
    int vectors = grid->count / LANES;
    memcpy(component->labels, grid->layer, grid->count * sizeof(int32_t));
    for (int a = 0; a < run->plan->aggregate_count; a++) {
        const aggregate *aggregate = &run->plan->aggregates[a];
        if (aggregate->kind != EP_GREATEST && !component->tracked[a]) continue;
        uint32_t most = aggregate->kind == EP_GREATEST ? component->most[a] : aggregate->cap - 1;
        lanes unit = splat(solver->ring.stride[a] << solver->layer_bits);
        for (int v = 0; v < vectors; v++) {
            lanes label = load(component->labels, v), value = vector_at(component->values[a], v);
            lanes kept = (label != 0) & ((unsigned_lanes)value <= most);
            store(component->labels, v, plus(label, times(value, unit)) & kept);
        }
    }
}

/* Builds the component's graph in the solver, and gives all its cards in classes of twins. */
static void build_graph(const run *run, solver *solver, const card_classes *classes,
                        component *component, subgraph *whole) {
    label_grid(run, solver, component);
    lanes bits = {0};
    for (int v = 0; v < run->axes[EP_GRID].count / LANES; v++) bits |= load(component->labels, v);
    int used = 1;
    for (int lane = 0; lane < LANES; lane++) used |= bits[lane];
    graph *graph = &solver->graph;
    graph->planes = bit_length(used);

    for (int row = 0; row < classes->row_count; row++) {
        uint64_t members = whole->classes[row] = classes->members[classes->class_of_row[row]];
        const int32_t *labels = component->labels + row * grid_width(classes);
        for (int p = 0; p < graph->planes; p++) {
            uint64_t neighbours = 0;
            for (int slot = 0; slot < classes->slot_count; slot++) {
                uint64_t ranks = 0;
                for (int v = 0; v < 16 / LANES; v++) {
                    unsigned_lanes label = (unsigned_lanes)load(labels + 16 * slot, v);
                    ranks |= sign_bits((lanes)(label << (31 - p))) << LANES * v;
                }
                neighbours |= ranks * classes->slot_columns[slot];
            }
            for (uint64_t rest = members; rest; rest &= rest - 1)
                graph->rows[p][lowest(rest)] = neighbours;
        }
    }
    whole->cards = classes->deck;
    whole->count = classes->row_count;
    merge_twins(graph, whole);
}

/* Adds weight * row to the outcome, and takes it from the next value of each greatest. */
static void add_counts(run *run, const component *component, int32_t *outcome, int from,
                       const wide *row, wide weight) {
    const plan *plan = run->plan;
    wide *sums = map_at(&run->outcomes, outcome);
    for (int k = lowest(plan->sizes); k <= plan->unnamed; k++) sums[k] += weight * row[k];
    for (int a = from; a < plan->aggregate_count; a++) {
        if (plan->aggregates[a].kind != EP_GREATEST || component->next[a] == NO_NEXT_VALUE) continue;
        outcome[plan->key.count + a] = component->next[a];
        add_counts(run, component, outcome, a + 1, row, -weight);
        outcome[plan->key.count + a] = component->most[a];
    }
}

static void add_polynomial(run *run, const ring *ring, const component *component,
                           const int32_t *key, const polynomial *counts, wide weight) {
    const plan *plan = run->plan;
    int32_t outcome[EP_MAX_WORDS + EP_MAX_AGGREGATES], *values = outcome + plan->key.count;
    for (int w = 0; w < plan->key.count; w++) outcome[w] = key[w];
    for (int m = 0; m < counts->rows; m++) {
        if (!(degrees_used(counts->at[m], plan->unnamed) & plan->sizes)) continue;
        for (int a = 0; a < plan->aggregate_count; a++) {
            const aggregate *aggregate = &plan->aggregates[a];
            values[a] = aggregate->kind == EP_GREATEST ? component->most[a]
                        : component->tracked[a]        ? m / ring->stride[a] % aggregate->cap
                                                       : aggregate->cap;
        }
        add_counts(run, component, outcome, 0, counts->at[m], weight);
    }
}

/* So far the outcome at a sum's cap has every deal. Takes away those that stay below the cap. */
static void subtract_below_caps(run *run) {
    const plan *plan = run->plan;
    map *outcomes = &run->outcomes;
    for (int a = 0; a < plan->aggregate_count; a++) {
        if (plan->aggregates[a].kind != EP_CAPPED_SUM) continue;
        for (uint32_t index = 0, count = outcomes->count; index < count; index++) {
            int32_t capped[EP_MAX_WORDS + EP_MAX_AGGREGATES];
            memcpy(capped, map_key(outcomes, index), outcomes->width * sizeof *capped);
            if (capped[plan->key.count + a] == plan->aggregates[a].cap) continue;
            capped[plan->key.count + a] = plan->aggregates[a].cap;
            wide *all = map_at(outcomes, capped), *below = map_value(outcomes, index);
            for (int k = 0; k <= plan->unnamed; k++) all[k] -= below[k];
        }
    }
}
