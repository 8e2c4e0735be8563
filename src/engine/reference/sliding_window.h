/* The sliding window, written once. reference.c includes this file twice, with NUMBER and its
 * operations defined first for double and then for mpq_t.
 *
 * The chance to pass through a total is the sum of the chances of the W totals before it, over W.
 * Totals from the threshold on are final: they are counted, and do not enter the window. A die
 * that is not plain has such a window for each run of equally likely faces. */

/* Adds to `sum` the chance of a final total from `first` up to `end`. */
static void SLIDE(NUMBER *sum, const struct game *game, uint64_t first, uint64_t end)
{
    size_t kept = lesser(game->threshold, game->longest) + 1;
    assert(kept > 1);
    NUMBER *visits = NEW_NUMBERS(kept);
    NUMBER *sums = NEW_NUMBERS(game->count);
    NUMBER *divisors = NEW_NUMBERS(game->count);
    NUMBER *scratch = NEW_NUMBERS(2);
    NUMBER *chance = &scratch[0];
    NUMBER *share = &scratch[1];
    for (size_t i = 0; i < game->count; i++)
        SET_RATIO(divisors[i], game->total, game->windows[i].weight);

    SET_WHOLE(visits[0], 1);
    for (uint64_t total = 1; total < end && !work_stopped(game->work); total++) {
        SET_WHOLE(*chance, 0);
        for (size_t i = 0; i < game->count; i++) {
            /* Before the game's start these wrap round, and so lie past the threshold too. */
            uint64_t enters = total - game->windows[i].first;
            uint64_t leaves = total - game->windows[i].last - 1;
            if (enters < game->threshold)
                ADD(sums[i], visits[enters % kept]);
            if (leaves < game->threshold)
                SUBTRACT(sums[i], visits[leaves % kept]);
            DIVIDE(*share, sums[i], divisors[i]);
            ADD(*chance, *share);
        }
        if (total < game->threshold)
            SET(visits[total % kept], *chance);
        else if (total >= first)
            ADD(*sum, *chance);
    }
    FREE_NUMBERS(visits, kept);
    FREE_NUMBERS(sums, game->count);
    FREE_NUMBERS(divisors, game->count);
    FREE_NUMBERS(scratch, 2);
}

#undef SLIDE
#undef NUMBER
#undef NEW_NUMBERS
#undef FREE_NUMBERS
#undef SET
#undef SET_WHOLE
#undef SET_RATIO
#undef ADD
#undef SUBTRACT
#undef DIVIDE
