#include "engine/code.h"

#include "engine/names.h"

typedef struct {
    const GpssSim *sim;
    GpssSim *grows; /* the same, or NULL for a watch */
    Unit *unit;
    bool has_spans;
    const char *unknown_name;

    GArray *instructions;
    int32_t depth, most_depth;
    const GpssSpan *span;
    bool truncates_operations;
    GHashTable *locals, *labels; /* name -> 1 + its index; NULL outside a procedure */
} Compiler;

static gpointer keep(Compiler *compiler, gpointer allocation)
{
    g_ptr_array_add(compiler->unit->allocations, allocation);
    return allocation;
}

static bool in_gpss_pc(const Compiler *compiler)
{
    return compiler->sim->settings.gpss_pc;
}

static Slot slot_of_procedure(Compiler *compiler, const char *name)
{
    Slot slot = compiler->grows ? name_add(compiler->grows, name) : name_find(compiler->sim, name);
    if (!slot)
        compiler->unknown_name = name;
    return slot;
}

static Slot slot_of_name(Compiler *compiler, const char *name)
{
    Slot slot = slot_of_procedure(compiler, name);
    if (compiler->grows)
        compiler->grows->names[slot].listed = true;
    return slot;
}

/* Of a NAME or INTEGER. A watch gets 0 for a number that has no slot. */
static Slot slot_of(Compiler *compiler, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_NAME)
        return slot_of_name(compiler, expr->text);
    int32_t number = (int32_t)expr->number;
    return compiler->grows ? name_add_literal(compiler->grows, number)
                           : name_find_literal(compiler->sim, number);
}

static int32_t find_local(const Compiler *compiler, const char *name)
{
    return (compiler->locals ? GPOINTER_TO_INT(g_hash_table_lookup(compiler->locals, name)) : 0) -
           1;
}

static Instruction *instruction_at(const Compiler *compiler, int32_t index)
{
    return &g_array_index(compiler->instructions, Instruction, index);
}

static int32_t here(const Compiler *compiler)
{
    return (int32_t)compiler->instructions->len;
}

/* `effect` is what it does to the depth of the stack. */
static int32_t emit(Compiler *compiler, int32_t effect, Instruction instruction)
{
    instruction.span = compiler->span;
    g_array_append_val(compiler->instructions, instruction);
    compiler->depth += effect;
    compiler->most_depth = MAX(compiler->most_depth, compiler->depth);
    return here(compiler) - 1;
}

static void emit_constant(Compiler *compiler, Cell constant)
{
    emit(compiler, 1, (Instruction){OP_CONSTANT, .constant = constant});
}

static void emit_truncation(Compiler *compiler, bool wanted)
{
    if (wanted)
        emit(compiler, 0, (Instruction){OP_TRUNCATE});
}

static Cell constant_of(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_INTEGER ? cell_whole(expr->number)
                                           : cell_real(expr->number + 0.0);
}

static void emit_expression(Compiler *compiler, const GpssExpr *expr);

static void emit_arguments(Compiler *compiler, const GpssExpr *expr, int32_t first)
{
    for (int32_t i = first; i < expr->n_args; i++)
        emit_expression(compiler, expr->args[i]);
}

static void emit_direct_sna(Compiler *compiler, GpssSna sna, const GpssExpr *specifier)
{
    bool is_local = specifier->kind == GPSS_EXPR_NAME && find_local(compiler, specifier->text) >= 0;
    Slot slot = is_local ? 0 : slot_of(compiler, specifier);
    if (!slot)
        emit_expression(compiler, specifier);
    emit(compiler, slot ? 1 : 0, (Instruction){slot ? OP_SNA : OP_SNA_AT, .sna = sna, .a = slot});
}

/* Pushes the matrix's number, or a filler where the returned slot says which it is. */
static Slot emit_matrix(Compiler *compiler, const GpssExpr *mx)
{
    if (mx->indirect) {
        emit_direct_sna(compiler, GPSS_SNA_P, mx->args[0]);
        return 0;
    }
    emit_constant(compiler, constant_of(mx->args[0]));
    return slot_of(compiler, mx->args[0]);
}

static void emit_sna(Compiler *compiler, const GpssExpr *expr)
{
    if (expr->sna == GPSS_SNA_MX) {
        Slot matrix = emit_matrix(compiler, expr);
        emit_arguments(compiler, expr, 1);
        emit(compiler, -2, (Instruction){OP_MX, .a = matrix, .count = 2});
    } else if (expr->n_args == 0) {
        emit(compiler, 1, (Instruction){OP_SNA, .sna = expr->sna});
    } else if (expr->indirect) {
        emit_direct_sna(compiler, GPSS_SNA_P, expr->args[0]);
        emit(compiler, 0, (Instruction){OP_SNA_AT, .sna = expr->sna});
    } else {
        emit_direct_sna(compiler, expr->sna, expr->args[0]);
    }
}

static void emit_name(Compiler *compiler, const char *name, Opcode if_global)
{
    int32_t local = find_local(compiler, name);
    if (local >= 0)
        emit(compiler, 1, (Instruction){OP_LOCAL, .a = local});
    else
        emit(compiler, 1, (Instruction){if_global, .a = slot_of_name(compiler, name)});
}

/* A local that is a temporary matrix has its own entry, so that a scalar is never taken for one. */
static char *matrix_key(const char *name)
{
    return g_strconcat(name, "[", NULL);
}

static int32_t find_local_matrix(const Compiler *compiler, const char *name)
{
    g_autofree char *key = matrix_key(name);
    return find_local(compiler, key);
}

/* Loads the element or, given a value, stores that. */
static void emit_element(Compiler *compiler, const GpssExpr *element, const GpssExpr *value)
{
    int32_t local = find_local_matrix(compiler, element->text), depth = compiler->depth;
    Instruction access = {.a = local, .count = element->n_args};
    if (local >= 0) {
        access.opcode = value ? OP_SET_LOCAL_ELEMENT : OP_LOCAL_ELEMENT;
    } else {
        access.opcode = value ? OP_SET_ELEMENT : OP_ELEMENT;
        access.a = slot_of_name(compiler, element->text);
        emit_constant(compiler, cell_whole(0));
    }
    emit_arguments(compiler, element, 0);
    if (value) {
        emit_expression(compiler, value);
        emit_truncation(compiler, in_gpss_pc(compiler));
    }
    emit(compiler, depth + !value - compiler->depth, access);
}

/* Some procedures take a matrix or a parameter by its bare name. */
static Opcode name_opcode_for(GpssBuiltin builtin)
{
    switch (builtin) {
    case GPSS_BUILTIN_ANOVA:
    case GPSS_BUILTIN_EFFECTS:
    case GPSS_BUILTIN_RSM_FITSURFACETODATA:
    case GPSS_BUILTIN_QUERYXNPARAMETER:
        return OP_NAME_NUMBER;
    case GPSS_BUILTIN_DATATYPE:
        return OP_NAME_AS_IT_IS;
    default:
        return OP_NAME;
    }
}

static void emit_call(Compiler *compiler, const GpssExpr *expr)
{
    for (int32_t i = 0; i < expr->n_args; i++) {
        if (expr->args[i]->kind == GPSS_EXPR_NAME)
            emit_name(compiler, expr->args[i]->text, name_opcode_for(expr->builtin));
        else
            emit_expression(compiler, expr->args[i]);
    }
    Instruction call = {OP_BUILTIN, .builtin = expr->builtin, .count = expr->n_args};
    if (expr->builtin == GPSS_BUILTIN_NONE) {
        call.opcode = OP_CALL;
        call.a = slot_of_procedure(compiler, expr->text);
    }
    emit(compiler, 1 - expr->n_args, call);
}

static void emit_operation(Compiler *compiler, const GpssExpr *expr)
{
    emit_expression(compiler, expr->args[0]);
    if (expr->n_args == 1) {
        emit(compiler, 0, (Instruction){OP_UNARY, .op = expr->op});
    } else if (gpss_expr_is_number(expr->args[1])) {
        Cell right = constant_of(expr->args[1]);
        emit(compiler, 0, (Instruction){OP_BINARY_CONSTANT, .op = expr->op, .constant = right});
    } else {
        emit_expression(compiler, expr->args[1]);
        emit(compiler, -1, (Instruction){OP_BINARY, .op = expr->op});
    }
    emit_truncation(compiler, compiler->truncates_operations);
}

static void emit_expression(Compiler *compiler, const GpssExpr *expr)
{
    switch (expr->kind) {
    case GPSS_EXPR_INTEGER:
    case GPSS_EXPR_REAL:
        emit_constant(compiler, constant_of(expr));
        break;
    case GPSS_EXPR_STRING:
        emit(compiler, 1, (Instruction){OP_STRING, .text = expr->text});
        break;
    case GPSS_EXPR_NAME:
        emit_name(compiler, expr->text, OP_NAME);
        break;
    case GPSS_EXPR_SNA:
        emit_sna(compiler, expr);
        emit_truncation(compiler, in_gpss_pc(compiler));
        break;
    case GPSS_EXPR_OPERATION:
        emit_operation(compiler, expr);
        break;
    case GPSS_EXPR_CALL:
        emit_call(compiler, expr);
        break;
    case GPSS_EXPR_ELEMENT:
        emit_element(compiler, expr, NULL);
        break;
    default:
        emit_constant(compiler, CELL_UNSPECIFIED);
    }
}

/* Ends the code with a return of the value on the stack. */
static Code *finish_code(Compiler *compiler)
{
    emit(compiler, -1, (Instruction){OP_RETURN});
    Code *code = keep(compiler, g_new0(Code, 1));
    size_t size = compiler->instructions->len * sizeof(Instruction);
    code->instructions = keep(compiler, g_memdup2(compiler->instructions->data, size));
    code->most_depth = compiler->most_depth;
    g_array_set_size(compiler->instructions, 0);
    compiler->most_depth = 0;
    return code;
}

static void declare_local(Compiler *compiler, char *key)
{
    guint index = g_hash_table_size(compiler->locals);
    if (g_hash_table_contains(compiler->locals, key))
        g_free(key);
    else
        g_hash_table_insert(compiler->locals, key, GUINT_TO_POINTER(index + 1));
}

/* A TEMPORARY holds for the whole procedure, wherever it stands. */
static void declare_temporaries(Compiler *compiler, const GpssPlus *statement)
{
    const GpssExpr *target = statement->target;
    if (statement->kind == GPSS_PLUS_TEMPORARY && target->kind == GPSS_EXPR_NAME) {
        declare_local(compiler, g_strdup(target->text));
    } else if (statement->kind == GPSS_PLUS_TEMPORARY) {
        compiler->span = compiler->has_spans ? &statement->span : NULL;
        emit_arguments(compiler, target, 0);
        declare_local(compiler, matrix_key(target->text));
        int32_t local = find_local_matrix(compiler, target->text), count = target->n_args;
        emit(compiler, -count, (Instruction){OP_NEW_MATRIX, .a = local, .count = count});
    }
    for (int32_t i = 0; i < statement->n_children; i++)
        declare_temporaries(compiler, statement->children[i]);
}

static void emit_assignment(Compiler *compiler, const GpssExpr *target, const GpssExpr *value)
{
    if (target->kind == GPSS_EXPR_ELEMENT) {
        emit_element(compiler, target, value);
        return;
    }
    emit_expression(compiler, value);
    emit_truncation(compiler, in_gpss_pc(compiler));
    int32_t local = find_local(compiler, target->text);
    if (local >= 0)
        emit(compiler, -1, (Instruction){OP_SET_LOCAL, .a = local});
    else
        emit(compiler, -1, (Instruction){OP_SET_NAME, .a = slot_of_name(compiler, target->text)});
}

static void emit_plus(Compiler *compiler, const GpssPlus *statement);

static void emit_conditional(Compiler *compiler, const GpssPlus *statement)
{
    const GpssSpan *span = compiler->span;
    int32_t top = here(compiler);
    emit_expression(compiler, statement->value);
    int32_t skip = emit(compiler, -1, (Instruction){OP_JUMP_UNLESS});
    emit_plus(compiler, statement->children[0]);
    compiler->span = span;
    if (statement->kind == GPSS_PLUS_WHILE) {
        emit(compiler, 0, (Instruction){OP_JUMP, .a = top});
    } else if (statement->n_children > 1) {
        int32_t over_else = emit(compiler, 0, (Instruction){OP_JUMP});
        instruction_at(compiler, skip)->a = here(compiler);
        emit_plus(compiler, statement->children[1]);
        skip = over_else;
    }
    instruction_at(compiler, skip)->a = here(compiler);
}

static void emit_plus(Compiler *compiler, const GpssPlus *statement)
{
    compiler->span = compiler->has_spans ? &statement->span : NULL;
    switch (statement->kind) {
    case GPSS_PLUS_ASSIGN:
        emit_assignment(compiler, statement->target, statement->value);
        return;
    case GPSS_PLUS_CALL:
        emit_expression(compiler, statement->value);
        emit(compiler, -1, (Instruction){OP_DROP});
        return;
    case GPSS_PLUS_IF:
    case GPSS_PLUS_WHILE:
        emit_conditional(compiler, statement);
        return;
    case GPSS_PLUS_GOTO:
        emit(compiler, 0, (Instruction){OP_JUMP, .text = statement->target->text});
        return;
    case GPSS_PLUS_RETURN:
        if (statement->value)
            emit_expression(compiler, statement->value);
        else
            emit_constant(compiler, cell_whole(0));
        emit_truncation(compiler, in_gpss_pc(compiler));
        emit(compiler, -1, (Instruction){OP_RETURN});
        return;
    case GPSS_PLUS_LABEL:
        g_hash_table_insert(compiler->labels, (gpointer)statement->target->text,
                            GINT_TO_POINTER(here(compiler)));
        break;
    default:
        break;
    }
    for (int32_t i = 0; i < statement->n_children; i++)
        emit_plus(compiler, statement->children[i]);
}

static const Code *compile_procedure(Compiler *compiler, const GpssProcedure *procedure)
{
    slot_of_procedure(compiler, procedure->name);
    compiler->locals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    compiler->labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < procedure->n_arguments; i++)
        declare_local(compiler, g_strdup(procedure->arguments[i]->text));
    declare_temporaries(compiler, procedure->body);
    emit_plus(compiler, procedure->body);
    for (int32_t i = 0; i < here(compiler); i++) {
        Instruction *jump = instruction_at(compiler, i);
        if (jump->opcode == OP_JUMP && jump->text)
            jump->a = GPOINTER_TO_INT(g_hash_table_lookup(compiler->labels, jump->text));
    }
    emit_constant(compiler, cell_whole(0));

    Code *code = finish_code(compiler);
    code->procedure = procedure;
    code->n_arguments = procedure->n_arguments;
    code->n_locals = (int32_t)g_hash_table_size(compiler->locals);
    g_clear_pointer(&compiler->locals, g_hash_table_unref);
    g_clear_pointer(&compiler->labels, g_hash_table_unref);
    compiler->span = NULL;
    return code;
}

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

    bool is_simple = compiler->grows && !in_gpss_pc(compiler);
    if (is_simple && expr->kind == GPSS_EXPR_SNA && !expr->indirect && expr->sna != GPSS_SNA_MX)
        return (Operand){OPERAND_SNA, expr->n_args ? slot_of(compiler, expr->args[0]) : 0,
                         .expr = expr};
    if (is_simple && is_plain_exponential(expr))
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
    return compile(&(Compiler){sim, sim, .has_spans = kind == UNIT_MODEL}, model);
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
