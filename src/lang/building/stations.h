/* The statements that make up a part, for the files that carry out parts.h. */
#pragma once

#include "lang/building/blocks.h"
#include "lang/building/parts.h"

/* Each is NULL where the model has none, or has something more involved. */
typedef struct {
    const GpssStatement *take, *service, *give_back;
    const GpssStatement *storage, *gate;
    const GpssStatement *failure; /* in the middle of the six blocks of its breakdowns */
} GpssServer;

bool gpss_block_takes_server(const GpssStatement *block);
GpssServer gpss_server_read(const GpssRewrite *rewrite, const GpssStatement *take);
/* The one DEPART of a QUEUE that is the only one of its queue; or NULL. */
const GpssStatement *gpss_queue_find_depart(const GpssRewrite *rewrite, const GpssStatement *queue);
/* The TEST just above a QUEUE that turns customers away when it is full; or NULL. */
const GpssStatement *gpss_queue_find_limit(const GpssRewrite *rewrite, const GpssStatement *queue);
/* Whether it is such a TEST, or a GATE that does the same for a server. */
bool gpss_block_is_refusal(const GpssRewrite *rewrite, const GpssStatement *block);
bool gpss_block_is_branch(const GpssStatement *block);
/* Where a part is entered: for a server that may be its queue, and for a queue its limit. */
const GpssStatement *gpss_part_find_entrance(const GpssRewrite *rewrite,
                                             const GpssStatement *block);

/* Refuses if a statement that this gesture neither removes nor changes names the entity of operand
 * A. */
void gpss_check_entity_unused(GpssRewrite *rewrite, const GpssStatement *block);

/* The blocks that a transaction passes along the arrow, ends included, as int32_t; or NULL. */
GArray *gpss_arrow_trace(const GpssRewrite *rewrite, GpssArrowPlace place);
/* The line below the last block of the segment that holds that one. */
int32_t gpss_find_segment_end(GpssRewrite *rewrite, const GpssStatement *block);

/* These add the blocks above that line, and return the first. */
GpssStatementText *gpss_add_exit(GpssRewrite *rewrite, int32_t line, const char *label,
                                 const char *comment);
void gpss_add_breakdowns(GpssRewrite *rewrite, const GpssPartForm *form, const char *name,
                         bool is_storage, int32_t line);
void gpss_add_storage(GpssRewrite *rewrite, const char *name, const char *channels);
/* A refusal above a QUEUE, SEIZE or ENTER of the model. `limit` is for a QUEUE. */
void gpss_add_refusal(GpssRewrite *rewrite, const GpssStatement *guarded, const char *limit);
/* Sets operand A of a fractional TRANSFER. */
void gpss_write_percentage(GpssRewrite *rewrite, const char *percentage,
                           GpssStatementText *transfer);
/* Removes the TERMINATE to which only that operand of a block leads, if there is one. */
void gpss_remove_own_exit(GpssRewrite *rewrite, const GpssExpr *destination);
