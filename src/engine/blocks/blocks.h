/* The 53 blocks, a file for each family. An action is tried on the active transaction: it either
 * calls block_enter() and does its work, or refuses by leaving the transaction on some chain. */
#pragma once

#include "engine/operand.h"
#include "engine/scheduler.h"
#include "engine/xact.h"

#define BLOCK(id, ...) BlockAction block_##id;
#define COMMAND(id, ...)
#include "lang/verbs.def"
#undef BLOCK
#undef COMMAND

/* Sets up the run's blocks, with a trap at each end. */
void blocks_init(GpssSim *sim, const Unit *unit);

/* Whether the block would let the transaction in. Changes nothing but random streams. */
bool block_would_admit(GpssSim *sim, const Xact *xact, const Statement *block);

/* Whether a TEST, GATE or TRANSFER that refuses one transaction is sure to refuse any other of the
 * same priority, and to change nothing by it. Some transaction must be waiting there. */
bool block_treats_all_alike(GpssSim *sim, const Statement *block);

/* Whether it is a TEST that, having refused a transaction, is sure to refuse it again for as long
 * as its parameters and the one matrix element that was read stay as they are. */
bool block_awaits_element(GpssSim *sim, const Statement *block);

/* Tries a typed block once on the active transaction. */
void block_try_typed(GpssSim *sim, const Statement *block);

/* What one family needs of another. */
void generate_prime(GpssSim *sim);
bool advance_would_admit(GpssSim *sim, const Xact *xact, const Statement *block);
bool facility_would_admit(GpssSim *sim, const Xact *xact, const Statement *block);
bool storage_would_admit(GpssSim *sim, const Statement *block);
bool condition_would_admit(GpssSim *sim, const Xact *xact, const Statement *block);
void storage_serve(GpssSim *sim, Entity *storage);
void match_chain_remove(GpssSim *sim, Xact *xact);
bool match_chain_holds_relative(GpssSim *sim, int32_t block, const Xact *xact);
/* Whether another member of the transaction's assembly set is anywhere in the block. */
bool block_holds_relative(GpssSim *sim, int32_t block, const Xact *xact);
void user_chain_remove(GpssSim *sim, Xact *xact);
/* Call this when another transaction changes an attribute of a user chain's member. */
void user_chain_forget_order(GpssSim *sim, const Xact *member);

/* How many transactions UNLINK, REMOVE or ALTER may take, and whether it took enough. */
enum {
    QUOTA_ALL = INT32_MAX
};

static inline int32_t operand_quota(GpssSim *sim, const Operand *operand)
{
    return operand->form == OPERAND_KEYWORD ? QUOTA_ALL
                                            : operand_integer(sim, operand, 1, QUOTA_ALL);
}

static inline bool quota_is_met(int32_t quota, int32_t taken)
{
    return taken > 0 && (quota == QUOTA_ALL || taken == quota);
}

/* Sends the transaction to the block that the operand names, if there is one. */
static inline void go_to(GpssSim *sim, Xact *xact, const Operand *destination)
{
    int32_t block = operand_block(sim, destination, xact->next);
    if (!sim_failed(sim))
        xact->next = block;
}

static inline void set_parameter(GpssSim *sim, Xact *xact, const Operand *parameter, Cell value)
{
    int32_t number = operand_parameter(sim, parameter);
    if (!sim_failed(sim))
        *xact_parameter(sim, xact, number) = value;
}

/* Refuses the transaction, onto the delay chain of a facility or storage. */
static inline void delay(GpssSim *sim, Xact *xact, Entity *entity)
{
    xact->flags |= XACT_DELAYED;
    xact->place = PLACE_DELAY;
    xact->holder = entity->id;
    chain_insert_behind_peers(sim, &entity->waiting, xact, xact->priority);
}
