#include "engine/random/lottery.h"

#include <string.h>

/* The records lie in rows, each of which closes up when one is taken from it. */
enum {
    ROW = 32
};

static Id take_from_row(Id *row, int32_t length, int32_t nth)
{
    Id id = row[nth];
    /* Most lotteries are of two, where the draw should decide no branch. */
    if (length <= 2)
        row[0] = row[length - 1 - nth];
    else
        memmove(row + nth, row + nth + 1, (length - nth - 1) * sizeof *row);
    return id;
}

/* `tree` is a Fenwick tree of the rows' lengths, over a power of two. Finds the row of the nth
 * record, makes `nth` count within it, and shortens it. No branch depends on the draw. */
static int32_t shorten_row(int32_t *tree, int32_t n_rows, int32_t *nth)
{
    int32_t row = 0;
    for (int32_t step = n_rows / 2; step; step /= 2) {
        int32_t *before = &tree[row + step], is_past = -(*before <= *nth);
        *nth -= *before & is_past;
        row += step & is_past;
        *before -= 1 + is_past;
    }
    return row;
}

static void draw_from_rows(RandomStream *stream, Id *ids, int32_t count, Id *drawn)
{
    int32_t n_rows = 1 << g_bit_storage((gulong)(count - 1) / ROW);
    g_autofree int32_t *tree = g_new(int32_t, n_rows);
    for (int32_t end = 1; end < n_rows; end++)
        tree[end] = MIN(count, end * ROW) - MIN(count, (end & (end - 1)) * ROW);

    /* The places come first, so that fetching the records holds up no search. */
    for (int32_t i = 0; i < count; i++) {
        int32_t nth = (int32_t)random_below(stream, (uint32_t)(count - i));
        int32_t row = shorten_row(tree, n_rows, &nth);
        drawn[i] = row * ROW + nth;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t nth = drawn[i] % ROW, start = drawn[i] - nth;
        drawn[i] = take_from_row(ids + start, MIN(ROW, count - start), nth);
    }
}

void lottery_draw(RandomStream *stream, Id *ids, int32_t count, Id *drawn)
{
    if (count > ROW) {
        draw_from_rows(stream, ids, count, drawn);
        return;
    }
    for (int32_t left = count; left > 0; left--)
        *drawn++ = take_from_row(ids, left, (int32_t)random_below(stream, (uint32_t)left));
}
