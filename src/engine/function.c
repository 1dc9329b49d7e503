/* FUNCTION entities. */
#include "engine/operand.h"

static char type_of(const Function *function)
{
    return function->definition->source->function_type;
}

static int32_t millionths(double probability)
{
    return (int32_t)lround(probability * RANDOM_GRAIN);
}

/* The outcomes of type C are the segments, and last the final point by itself; those of the other
 * types are the points. Probability that the points leave out goes to the nearest outcome. */
static AliasColumn *build_alias_table(const Function *function)
{
    int32_t count = function->n_points, below = 0;
    g_autofree int32_t *weights = g_new(int32_t, count);
    for (int32_t i = 0; i < count; i++) {
        int32_t end = i + (type_of(function) == 'C');
        int32_t above = i == count - 1 ? RANDOM_GRAIN : millionths(function->xs[end]);
        weights[i] = above - below;
        below = above;
    }
    AliasColumn *columns = g_new(AliasColumn, count);
    alias_build(columns, weights, count);
    return columns;
}

static bool points_are_valid(const Function *function)
{
    const double *xs = function->xs;
    for (int32_t i = 1; i < function->n_points; i++) {
        if (xs[i] < xs[i - 1])
            return false;
    }
    return !function->is_random || (xs[0] >= 0 && xs[function->n_points - 1] <= 1);
}

void function_define(GpssSim *sim, const Statement *command)
{
    /* The function's own name takes its number before any name in its points. */
    name_number(sim, command->label);
    const GpssExpr *argument = command->a.expr;
    Function function = {
        .definition = command,
        .n_points = command->source->n_points,
        .is_random = argument->kind == GPSS_EXPR_SNA && argument->sna == GPSS_SNA_RN,
        .xs = g_new(double, command->source->n_points),
    };
    for (int32_t i = 0; i < function.n_points; i++)
        function.xs[i] = cell_number(sim, operand_stored(sim, &command->xs[i]));
    if (!points_are_valid(&function))
        sim_fail(sim, FAULT_BAD_POINTS, gpss_model_spell(sim->model, command->source->label));

    Entity *entity = entity_define(sim, GPSS_ENTITY_FUNCTION, command->label);
    if (!entity) {
        g_free(function.xs);
        return;
    }
    if (function.is_random)
        function.columns = build_alias_table(&function);
    entity_drop_contents(sim, entity);
    entity->function = function;
}

static inline Cell point_value(GpssSim *sim, const Function *function, int32_t point)
{
    const Operand *y = &function->definition->ys[point];
    return y->form == OPERAND_CONSTANT ? y->constant : operand_stored(sim, y);
}

static inline Cell interpolate(GpssSim *sim, const Function *function, int32_t point, double share)
{
    double from = cell_number(sim, point_value(sim, function, point));
    double to =
        cell_number(sim, point_value(sim, function, MIN(point + 1, function->n_points - 1)));
    return cell_real(from + (to - from) * share);
}

Cell function_draw(GpssSim *sim, const Function *function, RandomStream *stream)
{
    int32_t outcome = alias_draw(function->columns, function->n_points, stream);
    if (type_of(function) == 'C')
        return interpolate(sim, function, outcome, random_unit(stream));
    return point_value(sim, function, outcome);
}

static Cell draw(GpssSim *sim, const Function *function)
{
    const Operand *number = &function->definition->b;
    RandomStream *stream = NULL;
    if (number->form == OPERAND_CODE) {
        const Entity *entity = operand_entity(sim, number, GPSS_ENTITY_RANDOM);
        stream = entity ? entity->random : NULL;
    } else {
        stream = stream_named(sim, number->slot);
    }
    return stream ? function_draw(sim, function, stream) : cell_whole(0);
}

/* The first point with x >= argument, or else the last. */
static int32_t find_point(const Function *function, double argument)
{
    /* No branch depends on the argument. */
    int32_t low = 0;
    for (int32_t count = function->n_points; count > 1; count -= count / 2)
        low += (function->xs[low + count / 2 - 1] < argument) * (count / 2);
    return low;
}

static Cell look_up(GpssSim *sim, const Function *function)
{
    double argument = operand_number(sim, &function->definition->a);
    char type = type_of(function);
    if (type == 'L' || type == 'M') {
        if (argument >= 1 && argument < function->n_points + 1.0)
            return point_value(sim, function, (int32_t)argument - 1);
        sim_fail(sim, FAULT_BAD_INDEX, AS_TEXT(trunc(argument)), AS_TEXT(function->n_points));
        return cell_whole(0);
    }
    if (type == 'C' && sim->settings.gpss_pc)
        argument = trunc(argument);
    int32_t point = find_point(function, argument);
    const double *xs = function->xs;
    if (type != 'C' || point == 0 || argument >= xs[point])
        return point_value(sim, function, point);
    double share = (argument - xs[point - 1]) / (xs[point] - xs[point - 1]);
    return interpolate(sim, function, point - 1, share);
}

Cell function_evaluate(GpssSim *sim, const Entity *entity)
{
    const Function *function = &entity->function;
    if (!function->definition || !machine_descend(sim))
        return cell_whole(0);
    Cell value = function->is_random ? draw(sim, function) : look_up(sim, function);
    machine_ascend(sim);
    if (sim->settings.gpss_pc && type_of(function) != 'C' && value.kind == GPSS_VALUE_REAL)
        return cell_whole(trunc(value.number));
    return value;
}
