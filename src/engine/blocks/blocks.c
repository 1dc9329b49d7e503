/* The table of actions, and the ways of trying a block other than walking into it. */
#include "engine/blocks/blocks.h"

static BlockAction *const actions[GPSS_N_VERBS] = {
#define BLOCK(id, ...) block_##id,
#define COMMAND(id, ...) NULL,
#include "lang/verbs.def"
#undef BLOCK
#undef COMMAND
};

static void run_past_last_block(GpssSim *sim, Xact *xact, const Statement *block)
{
    sim_fail(sim, FAULT_PAST_LAST_BLOCK);
}

void blocks_init(GpssSim *sim, const Unit *unit)
{
    sim->n_blocks = unit->model->n_blocks;
    sim->blocks = g_new0(Block, sim->n_blocks + 2);
    sim->blocks[sim->n_blocks + 1] =
        (Block){.fast.number = sim->n_blocks + 1, .action = run_past_last_block};
    for (int32_t number = 1; number <= sim->n_blocks; number++) {
        const Statement *code = &unit->blocks[number - 1];
        sim->blocks[number] =
            (Block){.fast.number = number, .action = actions[code->source->verb], .code = code};
        if (code->label) {
            sim->names[code->label].value = cell_whole(number);
            sim->names[code->label].state = NAME_LABEL;
        }
    }
}

bool block_would_admit(GpssSim *sim, const Xact *xact, const Statement *block)
{
    switch (block ? block->source->verb : GPSS_VERB_TERMINATE) {
    case GPSS_VERB_SEIZE:
    case GPSS_VERB_PREEMPT:
        return facility_would_admit(sim, xact, block);
    case GPSS_VERB_ENTER:
        return storage_would_admit(sim, block);
    case GPSS_VERB_TEST:
    case GPSS_VERB_GATE:
        return condition_would_admit(sim, xact, block);
    case GPSS_VERB_ADVANCE:
        return advance_would_admit(sim, xact, block);
    default:
        return true;
    }
}

/* While it is resident, the transaction's next block is the EXECUTE itself, so that whichever
 * chain the performed block leaves it on brings it back here. */
void block_EXECUTE(GpssSim *sim, Xact *xact, const Statement *block)
{
    if (!(xact->flags & XACT_RESIDENT))
        block_enter(sim, xact);
    int32_t number = operand_block(sim, &block->a, 0);
    if (sim_failed(sim))
        return;
    const Block *performed = &sim->blocks[number];
    GpssVerb verb = performed->code->source->verb;
    if (verb == GPSS_VERB_EXECUTE || verb == GPSS_VERB_GENERATE) {
        sim_fail(sim, FAULT_WRONG_BLOCK, AS_TEXT(number), gpss_verb_name(verb));
        return;
    }
    xact->flags |= XACT_RESIDENT;
    xact->next = xact->current;
    xact->executed = number;
    performed->action(sim, xact, performed->code);
}

typedef enum {
    TYPED_REFUSED,    /* it could leave the transaction waiting in a block that is then gone */
    TYPED_MOVES,      /* it takes the transaction out of whatever it waits for */
    TYPED_NEEDS_XACT, /* it changes what a living transaction holds */
    TYPED_ANY_TIME,   /* also after the run, on a transaction that is gone or not yet born */
} TypedUse;

static TypedUse typed_use(const Statement *block)
{
    GpssKeyword mode = operand_keyword(&block->a);
    switch (block->source->verb) {
    case GPSS_VERB_TRANSFER:
        return mode == GPSS_KEYWORD_BOTH || mode == GPSS_KEYWORD_ALL ? TYPED_REFUSED : TYPED_MOVES;
    case GPSS_VERB_ASSEMBLE:
    case GPSS_VERB_GATHER:
    case GPSS_VERB_MATCH:
    case GPSS_VERB_EXECUTE:
        return TYPED_REFUSED;
    case GPSS_VERB_TERMINATE:
    case GPSS_VERB_ADVANCE:
    case GPSS_VERB_LINK:
    case GPSS_VERB_BUFFER:
    case GPSS_VERB_PRIORITY:
    case GPSS_VERB_ADOPT:
        return TYPED_MOVES;
    case GPSS_VERB_SEIZE:
    case GPSS_VERB_PREEMPT:
    case GPSS_VERB_QUEUE:
    case GPSS_VERB_JOIN:
    case GPSS_VERB_SPLIT:
        return TYPED_NEEDS_XACT;
    default:
        return TYPED_ANY_TIME;
    }
}

static bool is_in_model(const Xact *xact)
{
    return xact->place != PLACE_GONE && !(xact->flags & XACT_UNBORN);
}

/* The transaction enters no block, and keeps its route and waits unless the block redirects it. */
static void act_in_place(GpssSim *sim, Xact *xact, const Statement *block)
{
    int32_t route = xact->next;
    bool follows_moves = sim->follows_moves;
    sim->tries_typed_block = sim->follows_moves = true;
    actions[block->source->verb](sim, xact, block);
    sim->tries_typed_block = false;
    sim->follows_moves = follows_moves || sim->follows_counts;

    xact = xact_at(sim, sim->active);
    if (!is_in_model(xact))
        xact->next = route;
    else if (xact->next != route)
        displace(sim, xact, xact->next);
}

static void try_on_active(GpssSim *sim, const Statement *block)
{
    TypedUse use = typed_use(block);
    Xact *xact = sim->active ? xact_at(sim, sim->active) : NULL;
    if (!xact || (use != TYPED_ANY_TIME && !is_in_model(xact)))
        sim_fail(sim, FAULT_NO_XACT, gpss_verb_name(block->source->verb));
    else if (use == TYPED_REFUSED || !block_would_admit(sim, xact, block))
        sim_fail(sim, FAULT_TYPED_BLOCK_HOLDS);
    if (!xact || sim_failed(sim))
        return;

    if (use == TYPED_MOVES) {
        displace(sim, xact, xact->next);
        chain_remove(sim, &sim->current_chain, xact);
        xact->place = PLACE_MOVING;
    }
    act_in_place(sim, xact, block);
    if (xact_at(sim, sim->active)->place == PLACE_MOVING)
        schedule_first(sim, xact_at(sim, sim->active));
}

void block_try_typed(GpssSim *sim, const Statement *block)
{
    Id last_moved = sim->active, retired = sim->retired;
    sim->active = sim->subject = scheduler_find_subject(sim);
    try_on_active(sim, block);
    /* The record of one that is gone lasts only until the next one goes. */
    if (sim->retired == retired)
        sim->active = sim->subject = last_moved;
    scheduler_announce_moves(sim);
}
