/* OPEN, READ, WRITE, SEEK and CLOSE. */
#include "engine/data-stream.h"
#include "engine/blocks/blocks.h"
#include "engine/string-pool.h"

static Entity *stream_of(GpssSim *sim, const Statement *block)
{
    if (operand_given(&block->b))
        return operand_entity(sim, &block->b, GPSS_ENTITY_DATA_STREAM);
    return entity_get(sim, GPSS_ENTITY_DATA_STREAM, 1);
}

void block_OPEN(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    TextBuffer buffer;
    const char *name = cell_text(sim, operand_value(sim, &block->a), &buffer);
    Entity *stream = stream_of(sim, block);
    if (!sim_failed(sim) && data_stream_open(sim, stream, name))
        go_to(sim, xact, &block->c);
}

void block_READ(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t parameter = operand_parameter(sim, &block->a);
    Entity *stream = stream_of(sim, block);
    Cell line = sim_failed(sim) ? CELL_UNSPECIFIED : data_stream_read(sim, stream);
    if (line.kind == GPSS_VALUE_STRING)
        *xact_parameter(sim, xact, parameter) = line;
    else
        go_to(sim, xact, &block->c);
}

void block_WRITE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    TextBuffer buffer;
    const char *text = cell_text(sim, operand_value(sim, &block->a), &buffer);
    Entity *stream = stream_of(sim, block);
    bool replaces = operand_keyword(&block->d) == GPSS_KEYWORD_OFF;
    if (!sim_failed(sim) && data_stream_write(sim, stream, text, replaces))
        go_to(sim, xact, &block->c);
}

void block_SEEK(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    double position = operand_number(sim, &block->a);
    Entity *stream = stream_of(sim, block);
    if (!sim_failed(sim))
        data_stream_seek(sim, stream, position);
}

void block_CLOSE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t parameter = operand_given(&block->a) ? operand_parameter(sim, &block->a) : 0;
    Entity *stream = stream_of(sim, block);
    if (sim_failed(sim))
        return;
    int32_t code = data_stream_close(sim, stream);
    if (parameter)
        *xact_parameter(sim, xact, parameter) = cell_whole(code);
    if (code)
        go_to(sim, xact, &block->c);
}
