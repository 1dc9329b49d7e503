/* The gestures of the block diagram. Blocks go by their numbers. */
#pragma once

#include "lang/building/rewrite.h"

/* Refuses a field that would be read as several, such as an operand "0,5". */
void gpss_check_fields(GpssRewrite *rewrite, const GpssStatementText *text);

/* After block 0 is before the first, or the only one. */
void gpss_insert_block(GpssRewrite *rewrite, int32_t after, const GpssStatementText *text);
/* A new label is also written wherever the old one stood. */
void gpss_change_block(GpssRewrite *rewrite, int32_t number, const GpssStatementText *text);
void gpss_move_block(GpssRewrite *rewrite, int32_t number, int32_t after);
/* Jumps to it then lead to the next block that stays. */
void gpss_delete_block(GpssRewrite *rewrite, int32_t number);

/* The operand that the block's exit to another block is written in, or -1 if it can have none. */
int32_t gpss_block_find_exit(const GpssStatement *block);
/* Points that exit at the target. A block that has none gets a TRANSFER after it. */
void gpss_lead_exit(GpssRewrite *rewrite, int32_t number, int32_t target);

/* For the gestures of the Q-scheme. */

/* Whether a transaction can pass from it to the next block. */
bool gpss_block_goes_on(const GpssRewrite *rewrite, const GpssStatement *block);
bool gpss_block_is_jump(const GpssStatement *block);
GpssStatementText *gpss_add_jump(GpssRewrite *rewrite, int32_t line, const char *label);
/* The line for the blocks of a model that has none yet. */
int32_t gpss_find_room_for_blocks(GpssRewrite *rewrite);
