#include "builds.h"

/* Other widths let a test run the wider builds' logic on any processor. */
#ifndef LANES_FOR_PORTABLE
#define LANES_FOR_PORTABLE 4
#endif
#define LANES LANES_FOR_PORTABLE
#define count_chunk count_chunk_portable
#include "chunk.h"

int32_t ep_strength(uint64_t cards) { return best_five(cards & DECK, splat(0), splat(0), 0)[0]; }
