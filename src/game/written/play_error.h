/* What can go wrong in play. Some of these name a value, which we call the culprit. */
#ifndef NEW21_GAME_WRITTEN_PLAY_ERROR_H
#define NEW21_GAME_WRITTEN_PLAY_ERROR_H

enum play_error {
    PLAY_OK,
    PLAY_DIVIDES_BY_ZERO,
    PLAY_VALUE_TOO_LARGE,
    PLAY_FRACTION_TOO_LONG,
    PLAY_NOT_WHOLE,
    PLAY_BAD_INDEX,
    PLAY_BAD_CHANCE,
    PLAY_NEGATIVE_WEIGHT,
    PLAY_WRONG_SUM,
    PLAY_WEIGHTS_TOO_LONG,
    PLAY_NO_FACES,
    PLAY_BACKWARD_RANGE,
    PLAY_EMPTY_DECK,
    PLAY_ENDLESS_DIE,
    PLAY_NO_OUTCOME,
    PLAY_NO_OPTIONS,
    PLAY_TOO_MANY_OPTIONS,
    PLAY_STALLED,
    PLAY_BAD_DIE,    /* The dice notation has refused a die, and has set an error that says why. */
    PLAY_INTERRUPTED /* The meter has set an error. The game is not to blame. */
};

#endif
