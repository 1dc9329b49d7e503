/* Blocks and commands -> operands, and a whole translation -> a unit. */
#include "engine/compile/compiler.h"

#include "lang/shifts.h"

static bool is_plain_exponential(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_CALL && expr->builtin == GPSS_BUILTIN_EXPONENTIAL &&
           expr->args[0]->kind == GPSS_EXPR_INTEGER && expr->args[0]->number >= 1 &&
           gpss_expr_is_number(expr->args[1]) && gpss_expr_is_number(expr->args[2]) &&
           expr->args[1]->number >= 0 && expr->args[1]->number < 1e100 &&
           expr->args[2]->number > 0 && expr->args[2]->number < 1e100;
}

static Operand operand_of_code(Compiler *compiler, const GpssExpr *expr)
{
    return (Operand){OPERAND_CODE, .code = finish_code(compiler), .expr = expr};
}

/* In GPSS/PC mode, `keeps_fraction` spares a function modifier and the result of SHOW. */
static Operand compile_operand(Compiler *compiler, const GpssExpr *expr, bool keeps_fraction)
{
    if (!expr)
        return (Operand){OPERAND_EMPTY};
    if (expr->kind == GPSS_EXPR_KEYWORD || expr->kind == GPSS_EXPR_SNA_CLASS)
        return (Operand){OPERAND_KEYWORD, .expr = expr};
    if (expr->kind == GPSS_EXPR_NAME)
        return (Operand){OPERAND_NAME, slot_of(compiler, expr), .expr = expr};
    if (gpss_expr_is_number(expr)) {
        /* Seeds and counts that an experiment pastes into commands would only pile up as slots. */
        bool could_be_entity = expr->kind == GPSS_EXPR_INTEGER && compiler->has_spans;
        Slot slot = could_be_entity ? slot_of(compiler, expr) : 0;
        return (Operand){OPERAND_CONSTANT, slot, constant_of(expr), .expr = expr};
    }

    bool is_simple = !in_gpss_pc(compiler);
    if (is_simple && expr->kind == GPSS_EXPR_SNA && !expr->indirect && expr->sna != GPSS_SNA_MX) {
        Slot slot = expr->n_args ? slot_of(compiler, expr->args[0]) : 0;
        if (slot || !expr->n_args)
            return (Operand){OPERAND_SNA, slot, .expr = expr};
    }
    if (is_simple && compiler->grows && is_plain_exponential(expr))
        return (Operand){OPERAND_EXPONENTIAL, slot_of(compiler, expr->args[0]),
                         constant_of(expr->args[1]), expr->args[2]->number, .expr = expr};

    if (keeps_fraction && gpss_expr_is_sna(expr, GPSS_SNA_FN))
        emit_sna(compiler, expr);
    else
        emit_expression(compiler, expr);
    emit_truncation(compiler, in_gpss_pc(compiler) && !keeps_fraction);
    return operand_of_code(compiler, expr);
}

/* The entity that an SNA names, as an operand of its own. */
static Operand compile_specifier(Compiler *compiler, const GpssExpr *sna)
{
    const GpssExpr *specifier = sna->args[0];
    if (!sna->indirect)
        return (Operand){OPERAND_NAME, slot_of(compiler, specifier), .expr = specifier};
    emit_direct_sna(compiler, GPSS_SNA_P, specifier);
    return operand_of_code(compiler, specifier);
}

static void compile_points(Compiler *compiler, Statement *function)
{
    const GpssStatement *source = function->source;
    Operand *xs = keep(compiler, g_new(Operand, 2 * source->n_points)), *ys = xs + source->n_points;
    for (int32_t i = 0; i < source->n_points; i++) {
        xs[i] = compile_operand(compiler, source->points[i].x, false);
        ys[i] = compile_operand(compiler, source->points[i].y, false);
    }
    function->xs = xs;
    function->ys = ys;
    if (gpss_expr_is_sna(source->operands[0], GPSS_SNA_RN))
        function->b = compile_specifier(compiler, source->operands[0]);
}

static void compile_initial_target(Compiler *compiler, Statement *initial, const GpssExpr *target)
{
    initial->c = compile_specifier(compiler, target);
    if (target->sna == GPSS_SNA_MX) {
        initial->d = compile_operand(compiler, target->args[1], false);
        initial->e = compile_operand(compiler, target->args[2], false);
    }
}

static void compile_conduct(Compiler *compiler, Statement *conduct, const GpssExpr *call)
{
    Operand *arguments = keep(compiler, g_new(Operand, call->n_args));
    for (int32_t i = 0; i < call->n_args; i++)
        arguments[i] = compile_operand(compiler, call->args[i], false);
    conduct->xs = arguments;
    conduct->label = slot_of_procedure(compiler, call->text);
}

static bool keeps_fraction(const GpssStatement *source, int32_t index)
{
    bool is_timed = source->verb == GPSS_VERB_GENERATE || source->verb == GPSS_VERB_ADVANCE;
    const GpssExpr *expr = source->operands[index];
    return source->verb == GPSS_VERB_SHOW ||
           (is_timed && index == 1 && gpss_expr_is_sna(expr, GPSS_SNA_FN) && !expr->parenthesised);
}

static void compile_statement(Compiler *compiler, Statement *statement, const GpssStatement *source)
{
    GpssVerb verb = source->verb;
    const GpssExpr *first = source->operands[0];
    statement->source = source;
    statement->span = compiler->has_spans ? &source->span : NULL;
    statement->label = source->label ? slot_of_name(compiler, source->label) : 0;
    if (verb == GPSS_VERB_CONDUCT) {
        if (first)
            compile_conduct(compiler, statement, first);
        return;
    }

    compiler->truncates_operations =
        in_gpss_pc(compiler) && (verb == GPSS_VERB_VARIABLE || verb == GPSS_VERB_BVARIABLE);
    Operand *operands[] = {&statement->a, &statement->b, &statement->c, &statement->d,
                           &statement->e, &statement->f, &statement->g, &statement->h};
    /* Operand A of MATRIX is unused, and may be any word. */
    for (int32_t i = verb == GPSS_VERB_MATRIX; i < GPSS_MAX_OPERANDS; i++)
        *operands[i] = compile_operand(compiler, source->operands[i], keeps_fraction(source, i));
    compiler->truncates_operations = false;

    if (verb == GPSS_VERB_FUNCTION)
        compile_points(compiler, statement);
    else if (verb == GPSS_VERB_INITIAL && first->kind == GPSS_EXPR_SNA)
        compile_initial_target(compiler, statement, first);
}

static Statement *compile_statements(Compiler *compiler, const GpssStatement *const *sources,
                                     int32_t count)
{
    Statement *statements = keep(compiler, g_new0(Statement, count));
    for (int32_t i = 0; i < count; i++)
        compile_statement(compiler, &statements[i], sources[i]);
    return statements;
}

static Unit *compile(Compiler *compiler, GpssModel *model)
{
    Unit *unit = compiler->unit = g_atomic_rc_box_new0(Unit);
    unit->model = gpss_model_ref(model);
    unit->allocations = g_ptr_array_new_with_free_func(g_free);
    compiler->instructions = g_array_new(FALSE, FALSE, sizeof(Instruction));

    unit->blocks = compile_statements(compiler, model->blocks, model->n_blocks);
    unit->commands = compile_statements(compiler, model->commands, model->n_commands);
    unit->procedures = keep(compiler, g_new(const Code *, model->n_procedures));
    for (int32_t i = 0; i < model->n_procedures; i++)
        unit->procedures[i] = compile_procedure(compiler, model->procedures[i]);
    g_array_unref(compiler->instructions);
    return unit;
}

Unit *unit_compile(GpssSim *sim, GpssModel *model, UnitKind kind)
{
    Unit *unit = compile(&(Compiler){sim, sim, .has_spans = kind == UNIT_MODEL}, model);
    g_autofree bool *shifts = kind == UNIT_MODEL ? gpss_model_mark_shifts(model) : NULL;
    for (int32_t i = 0; shifts && i < model->n_blocks; i++)
        unit->blocks[i].is_shift = shifts[i + 1];
    return unit;
}

Unit *unit_compile_watch(const GpssSim *sim, GpssModel *model, const char **unknown_name)
{
    Compiler compiler = {sim};
    g_autoptr(Unit) unit = compile(&compiler, model);
    *unknown_name = compiler.unknown_name;
    return compiler.unknown_name ? NULL : g_steal_pointer(&unit);
}

Unit *unit_ref(Unit *unit)
{
    return g_atomic_rc_box_acquire(unit);
}

static void clear_unit(gpointer data)
{
    Unit *unit = data;
    gpss_model_unref(unit->model);
    g_ptr_array_unref(unit->allocations);
}

void unit_unref(Unit *unit)
{
    g_atomic_rc_box_release_full(unit, clear_unit);
}
