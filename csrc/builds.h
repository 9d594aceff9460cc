/* The kernel is compiled once for each instruction set, from the same source, chunk.h. */
#pragma once
/* System headers come first, so that no target pragma applies to them. */
#include <pthread.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "cache.h"
#include "plan.h"

typedef void chunk_counter(scope *scope, const plan *plan, cache *cache, uint64_t first,
                           uint64_t last, ep_rows *rows);

INTERNAL chunk_counter count_chunk_portable, count_chunk_avx2, count_chunk_avx512;
