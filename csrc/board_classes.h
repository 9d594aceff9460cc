/* Sorts boards into classes that give the unnamed seats the same graph.
 *
 * The plan's view says which suits and which order of streets the labels can tell apart. */
#pragma once
#include "boards.h"

typedef struct {
    uint64_t ranks[MAX_GROUPS]; /* of each merged group, 4 bits for each rank */
    uint64_t suits[4];          /* what each visible suit holds, in the order of the slots */
} class_key;

static class_key classify_board(const view *view, const board *board, int *slot_of) {
    class_key key = {0};
    uint64_t merged[MAX_GROUPS] = {0}, holding[4];
    for (int g = 0; g < MAX_GROUPS; g++) {
        merged[view->merged_group[g]] |= board->cards[g];
        for (uint64_t rest = board->cards[g]; rest; rest &= rest - 1)
            key.ranks[view->merged_group[g]] += bit(4 * (lowest(rest) & 15));
    }
    int visible_count = 0;
    for (int suit = 0; suit < 4; suit++) {
        bool visible = view->pinned_suits >> suit & 1;
        for (int r = 0; r < view->rule_count; r++) {
            uint64_t cards = cards_of_groups(board->cards, view->rules[r].groups);
            visible |= count_bits(suit_ranks(cards, suit)) >= view->rules[r].least;
        }
        holding[suit] = 1 + suit_class(view->partition, suit);
        for (int g = 0; g < MAX_GROUPS; g++)
            holding[suit] = holding[suit] << 13 | suit_ranks(merged[g], suit);
        holding[suit] *= visible;
        visible_count += visible;
    }
    for (int suit = 0; suit < 4; suit++) {
        int slot = 0;
        for (int other = 0; other < 4; other++)
            slot +=
                holding[other] > holding[suit] || (holding[other] == holding[suit] && other < suit);
        key.suits[slot] = holding[suit];
        slot_of[suit] = MIN(slot, visible_count);
    }
    return key;
}
