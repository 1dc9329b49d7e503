/* PLUS procedures -> instructions. */
#include "engine/compile/compiler.h"

static void declare_local(Compiler *compiler, char *key)
{
    guint index = g_hash_table_size(compiler->locals);
    if (g_hash_table_contains(compiler->locals, key))
        g_free(key);
    else
        g_hash_table_insert(compiler->locals, key, GUINT_TO_POINTER(index + 1));
}

/* The report lists its name, with the value of any global one that is spelt the same. */
static void declare_scalar(Compiler *compiler, const char *name)
{
    slot_of_name(compiler, name);
    declare_local(compiler, g_strdup(name));
}

/* A TEMPORARY holds for the whole procedure, wherever it stands. */
static void declare_temporaries(Compiler *compiler, const GpssPlus *statement)
{
    const GpssExpr *target = statement->target;
    if (statement->kind == GPSS_PLUS_TEMPORARY && target->kind == GPSS_EXPR_NAME) {
        declare_scalar(compiler, target->text);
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

const Code *compile_procedure(Compiler *compiler, const GpssProcedure *procedure)
{
    slot_of_name(compiler, procedure->name);
    compiler->locals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    compiler->labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < procedure->n_arguments; i++)
        declare_scalar(compiler, procedure->arguments[i]->text);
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
