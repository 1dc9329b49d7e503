/* Expressions -> instructions. */
#include "engine/compile/compiler.h"
#include "engine/plus/library.h"
#include "lang/shifts.h"

void emit_arguments(Compiler *compiler, const GpssExpr *expr, int32_t first)
{
    for (int32_t i = first; i < expr->n_args; i++)
        emit_expression(compiler, expr->args[i]);
}

void emit_direct_sna(Compiler *compiler, GpssSna sna, const GpssExpr *specifier)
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

void emit_sna(Compiler *compiler, const GpssExpr *expr)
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
char *matrix_key(const char *name)
{
    return g_strconcat(name, "[", NULL);
}

int32_t find_local_matrix(const Compiler *compiler, const char *name)
{
    g_autofree char *key = matrix_key(name);
    return find_local(compiler, key);
}

/* Loads the element or, given a value, stores that. */
void emit_element(Compiler *compiler, const GpssExpr *element, const GpssExpr *value)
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

static void emit_busy_on_duty(Compiler *compiler, const GpssExpr *server)
{
    if (server->kind == GPSS_EXPR_NAME)
        emit_name(compiler, server->text, OP_NAME_NUMBER);
    else
        emit_expression(compiler, server);
    emit(compiler, 0, (Instruction){OP_BUSY_ON_DUTY});
}

static Opcode opcode_of_call(GpssBuiltin builtin)
{
    if (builtin == GPSS_BUILTIN_NONE)
        return OP_CALL;
    if (builtin == GPSS_BUILTIN_DOCOMMAND || builtin == GPSS_BUILTIN_EXIT)
        return OP_COMMAND;
    return library_is_numeric(builtin) ? OP_NUMERIC : OP_BUILTIN;
}

static void emit_call(Compiler *compiler, const GpssExpr *expr)
{
    if (!compiler->grows && gpss_expr_is_busy_on_duty(gpss_sim_get_model(compiler->sim), expr)) {
        emit_busy_on_duty(compiler, expr->args[0]);
        return;
    }
    for (int32_t i = 0; i < expr->n_args; i++) {
        if (expr->args[i]->kind == GPSS_EXPR_NAME)
            emit_name(compiler, expr->args[i]->text, name_opcode_for(expr->builtin));
        else
            emit_expression(compiler, expr->args[i]);
    }
    Instruction call = {opcode_of_call(expr->builtin), .builtin = expr->builtin,
                        .count = expr->n_args};
    if (call.opcode == OP_CALL)
        call.a = slot_of_procedure(compiler, expr->text);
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

/* Only the model's own get one: those that an experiment pastes into commands would pile up. */
static Slot slot_of_string(Compiler *compiler, const char *text)
{
    g_autofree char *quoted = g_strconcat("\"", text, NULL);
    return compiler->grows && compiler->has_spans ? name_add(compiler->grows, quoted) : 0;
}

void emit_expression(Compiler *compiler, const GpssExpr *expr)
{
    switch (expr->kind) {
    case GPSS_EXPR_INTEGER:
    case GPSS_EXPR_REAL:
        emit_constant(compiler, constant_of(expr));
        break;
    case GPSS_EXPR_STRING:
        emit(compiler, 1,
             (Instruction){OP_STRING, .a = slot_of_string(compiler, expr->text),
                           .text = expr->text});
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
Code *finish_code(Compiler *compiler)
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
