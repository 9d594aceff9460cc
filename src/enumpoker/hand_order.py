BEST_FIRST = "AA KK".split()
