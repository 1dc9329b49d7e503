/* The commands that define entities and give values. */
#include "engine/blocks/blocks.h"
#include "engine/commands.h"
#include "engine/integration.h"
#include "engine/matrix.h"

static const GpssOverride *find_override(const GpssSim *sim, const Statement *command)
{
    for (guint i = 0; i < sim->options->overrides->len; i++) {
        const GpssOverride *override = &g_array_index(sim->options->overrides, GpssOverride, i);
        if (g_str_equal(override->name, command->source->label))
            return override;
    }
    return NULL;
}

/* In `Pool EQU 3`, `Pool STORAGE 5` the EQU is only a number, and an override means the capacity.
 */
static bool names_a_storage(const GpssModel *model, const char *name)
{
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if (command->verb == GPSS_VERB_STORAGE && g_str_equal(command->label, name))
            return true;
    }
    return false;
}

/* In place of a fraction, 1 stays a real: TRANSFER would read the integer as one in a thousand. */
static Cell overridden(const Operand *written, double value)
{
    bool was_fraction = written->form == OPERAND_CONSTANT &&
                        written->constant.kind == GPSS_VALUE_REAL && written->constant.number <= 1;
    return value != trunc(value) || (was_fraction && value == 1) ? cell_real(value)
                                                                 : cell_whole(value);
}

static void equate(GpssSim *sim, const Statement *command)
{
    /* Real reports show that the name takes a system number before it gets its own value. */
    if (sim->names[command->label].state == NAME_VALUELESS)
        sim->next_system_number++;
    const GpssOverride *override = command->span ? find_override(sim, command) : NULL;
    Cell value = override && !names_a_storage(sim->model, override->name)
                     ? overridden(&command->a, override->value)
                     : operand_stored(sim, &command->a);
    if (!sim_failed(sim))
        name_assign(sim, command->label, value);
}

static void define_storage(GpssSim *sim, const Statement *command)
{
    const GpssOverride *override = command->span ? find_override(sim, command) : NULL;
    double capacity = override ? override->value : operand_number(sim, &command->a);
    int32_t units = number_to_index(sim, capacity);
    Entity *storage = entity_define(sim, GPSS_ENTITY_STORAGE, command->label);
    if (!storage)
        return;
    if (units < storage->level.content) {
        sim_fail(sim, FAULT_OVER_CAPACITY, entity_label(sim, storage), AS_TEXT(units),
                 AS_TEXT(storage->level.content));
        return;
    }
    storage->storage.capacity = units;
    storage_serve(sim, storage);
    entity_changed(sim, storage);
}

static void define_matrix(GpssSim *sim, const Statement *command)
{
    const Operand *operands[] = {&command->b, &command->c, &command->d,
                                 &command->e, &command->f, &command->g};
    Cell sizes[GPSS_MAX_DIMENSIONS];
    int32_t count = 0;
    for (; count < GPSS_MAX_DIMENSIONS && operand_given(operands[count]); count++)
        sizes[count] = operand_value(sim, operands[count]);
    Matrix matrix;
    if (!matrix_shape(sim, &matrix, sizes, count))
        return;
    Entity *entity = entity_define(sim, GPSS_ENTITY_MATRIX, command->label);
    if (!entity)
        return;
    matrix.elements = g_new(Cell, matrix.n_elements);
    matrix_fill(&matrix, cell_whole(0));
    entity_drop_contents(sim, entity);
    entity->matrix = matrix;
    entity_count_contents(sim, entity);
    entity_changed(sim, entity);
}

static void attach_to_queue(GpssSim *sim, Entity *table, Entity *queue)
{
    table->table.queue = queue->number;
    table->table.next_of_queue = queue->queue.first_table;
    queue->queue.first_table = table->id;
}

static void detach_from_queue(GpssSim *sim, const Entity *table)
{
    if (!table->table.queue)
        return;
    Id *link = &entity_find(sim, GPSS_ENTITY_QUEUE, table->table.queue)->queue.first_table;
    while (*link != table->id)
        link = &entity_at(sim, *link)->table.next_of_queue;
    *link = table->table.next_of_queue;
}

static void define_table(GpssSim *sim, const Statement *command)
{
    name_number(sim, command->label);
    bool of_queue = command->source->verb == GPSS_VERB_QTABLE;
    Entity *queue = of_queue ? operand_entity(sim, &command->a, GPSS_ENTITY_QUEUE) : NULL;
    Table table = {.definition = command};
    table.first_limit = operand_number(sim, &command->b);
    table.width = operand_number(sim, &command->c);
    table.per_width = quotient(1, table.width);
    table.n_classes = operand_integer(sim, &command->d, 1, 1);
    if (!(table.width > 0))
        sim_fail(sim, FAULT_NOT_POSITIVE, AS_TEXT(table.width));
    if (table.n_classes > LIMIT_CLASSES)
        sim_fail(sim, FAULT_TOO_BIG, gpss_number_count(LIMIT_CLASSES).text);
    if (sim_failed(sim) || !sim_afford(sim, table.n_classes * sizeof(double)))
        return;
    Entity *entity = entity_define(sim, GPSS_ENTITY_TABLE, command->label);
    if (!entity)
        return;

    detach_from_queue(sim, entity);
    entity_drop_contents(sim, entity);
    table.frequencies = g_new0(double, table.n_classes);
    entity->table = table;
    entity_count_contents(sim, entity);
    if (queue)
        attach_to_queue(sim, entity, queue);
}

static void define_variable(GpssSim *sim, const Statement *command)
{
    Entity *variable = entity_define(sim, GPSS_ENTITY_VARIABLE, command->label);
    if (variable)
        variable->variable = command;
}

static Cell initial_value(GpssSim *sim, const Operand *value)
{
    /* The one keyword here is UNSPECIFIED, which is also what any keyword evaluates to. */
    return operand_given(value) ? operand_stored(sim, value) : cell_whole(1);
}

static void initialise(GpssSim *sim, const Statement *command)
{
    const GpssExpr *target = command->a.expr;
    bool is_sna = target->kind == GPSS_EXPR_SNA;
    GpssEntityKind kind = is_sna ? gpss_sna_entity(target->sna) : GPSS_ENTITY_MATRIX;
    Entity *entity = operand_entity(sim, is_sna ? &command->c : &command->a, kind);
    Cell value = initial_value(sim, &command->b);
    if (sim_failed(sim))
        return;

    if (kind == GPSS_ENTITY_SAVEVALUE) {
        entity->value = value;
    } else if (kind == GPSS_ENTITY_SWITCH) {
        entity->value = cell_truth(cell_number(sim, value) != 0);
    } else if (!is_sna) {
        matrix_fill(&entity->matrix, value);
        sim_spend(sim, entity->matrix.n_elements);
    } else {
        Cell row = operand_value(sim, &command->d), column = operand_value(sim, &command->e);
        Cell *element = matrix_element_in_plane(sim, &entity->matrix, row, column);
        if (element)
            *element = value;
    }
    entity_changed(sim, entity);
}

void definition_execute(GpssSim *sim, const Statement *command)
{
    switch (command->source->verb) {
    case GPSS_VERB_EQU:
        equate(sim, command);
        break;
    case GPSS_VERB_STORAGE:
        define_storage(sim, command);
        break;
    case GPSS_VERB_MATRIX:
        define_matrix(sim, command);
        break;
    case GPSS_VERB_TABLE:
    case GPSS_VERB_QTABLE:
        define_table(sim, command);
        break;
    case GPSS_VERB_VARIABLE:
    case GPSS_VERB_FVARIABLE:
    case GPSS_VERB_BVARIABLE:
        define_variable(sim, command);
        break;
    case GPSS_VERB_FUNCTION:
        function_define(sim, command);
        break;
    case GPSS_VERB_INITIAL:
        initialise(sim, command);
        break;
    case GPSS_VERB_INTEGRATE:
        integration_define(sim, command);
        break;
    default:
        break;
    }
}
