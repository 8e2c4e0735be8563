#include "engine/board/player.h"

static struct place with_outcome(const struct player *player, struct place place, int64_t face)
{
    if (place.over && player->subject != OF_TOTAL)
        place.total = player->subject == OF_OVERSHOOT ? place.total - player->board.k
                      : player->subject == OF_LAST    ? face
                                                      : 0;
    return place;
}

static struct place start_of(const struct chain *chain, uint64_t index)
{
    const struct player *player = (const struct player *)chain;
    return with_outcome(player, board_start(&player->board, player->start + (int64_t)index), 0);
}

struct place player_move(const struct player *player, int64_t state, int64_t face)
{
    return with_outcome(player, board_move(&player->board, state, face), face);
}

static struct place move_of(const struct chain *chain, int64_t state, size_t index)
{
    return player_move((const struct player *)chain, state, chain->moves->faces[index]);
}

static bool holds(const struct chain *chain, int64_t state)
{
    const struct board *board = &((const struct player *)chain)->board;
    return layout_has(&chain->layout, state) &&
           (!board->rules->has_ace || board_holds(board, state));
}

void player_init_for(struct player *player, const struct question *question, uint64_t row,
                     enum side_of_race side, const struct moves *moves, struct reach reach)
{
    bool starts_vary = side == FIRST_PLAYER && question_ranges_over(question, ARG_START);
    struct point point = question_row(question, starts_vary ? 0 : row);
    *player = (struct player){
        {.move_count = moves ? (double)moves->weights.length : reach.count,
         moves ? log2_of(moves->total) : reach.bits,
         moves,
         starts_vary ? question->rows : 1,
         start_of,
         move_of,
         holds},
        {&question->game->rules, (int64_t)threshold_of(question, point, side == SECOND_PLAYER),
         question->quantity == VISIT, (int64_t)point.of[ARG_X]},
        reach,
        question->subject,
        (int64_t)point.of[side == FIRST_PLAYER ? ARG_START : ARG_START2],
        row,
    };
    layout_init(&player->chain.layout, &player->board, reach, player->start, player->chain.starts,
                question->quantity != RACE);
}

void player_init(struct player *player, const struct question *question, uint64_t row,
                 enum side_of_race side, const struct moves *moves)
{
    player_init_for(player, question, row, side, moves, reach_of(question, side));
}

void player_clear(struct player *player)
{
    layout_clear(&player->chain.layout);
}
