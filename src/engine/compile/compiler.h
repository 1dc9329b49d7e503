/* What the parts of the compiler share. engine/code.h is its interface. */
#pragma once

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

static inline gpointer keep(Compiler *compiler, gpointer allocation)
{
    g_ptr_array_add(compiler->unit->allocations, allocation);
    return allocation;
}

static inline bool in_gpss_pc(const Compiler *compiler)
{
    return compiler->sim->settings.gpss_pc;
}

static inline Slot slot_of_procedure(Compiler *compiler, const char *name)
{
    Slot slot = compiler->grows ? name_add(compiler->grows, name) : name_find(compiler->sim, name);
    if (!slot)
        compiler->unknown_name = name;
    return slot;
}

static inline Slot slot_of_name(Compiler *compiler, const char *name)
{
    Slot slot = slot_of_procedure(compiler, name);
    if (compiler->grows)
        compiler->grows->names[slot].listed = true;
    return slot;
}

/* The slot of a NAME or INTEGER. A watch gets 0 for a number that has no slot. */
static inline Slot slot_of(Compiler *compiler, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_NAME)
        return slot_of_name(compiler, expr->text);
    int32_t number = (int32_t)expr->number;
    return compiler->grows ? name_add_literal(compiler->grows, number)
                           : name_find_literal(compiler->sim, number);
}

static inline int32_t find_local(const Compiler *compiler, const char *name)
{
    return (compiler->locals ? GPOINTER_TO_INT(g_hash_table_lookup(compiler->locals, name)) : 0) -
           1;
}

static inline Instruction *instruction_at(const Compiler *compiler, int32_t index)
{
    return &g_array_index(compiler->instructions, Instruction, index);
}

static inline int32_t here(const Compiler *compiler)
{
    return (int32_t)compiler->instructions->len;
}

/* `effect` is what it does to the depth of the stack. */
static inline int32_t emit(Compiler *compiler, int32_t effect, Instruction instruction)
{
    instruction.span = compiler->span;
    g_array_append_val(compiler->instructions, instruction);
    compiler->depth += effect;
    compiler->most_depth = MAX(compiler->most_depth, compiler->depth);
    return here(compiler) - 1;
}

static inline void emit_constant(Compiler *compiler, Cell constant)
{
    emit(compiler, 1, (Instruction){OP_CONSTANT, .constant = constant});
}

static inline void emit_truncation(Compiler *compiler, bool wanted)
{
    if (wanted)
        emit(compiler, 0, (Instruction){OP_TRUNCATE});
}

static inline Cell constant_of(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_INTEGER ? cell_whole(expr->number)
                                           : cell_real(expr->number + 0.0);
}

void emit_arguments(Compiler *compiler, const GpssExpr *expr, int32_t first);
void emit_direct_sna(Compiler *compiler, GpssSna sna, const GpssExpr *specifier);
void emit_sna(Compiler *compiler, const GpssExpr *expr);
char *matrix_key(const char *name);
int32_t find_local_matrix(const Compiler *compiler, const char *name);
void emit_element(Compiler *compiler, const GpssExpr *element, const GpssExpr *value);
void emit_expression(Compiler *compiler, const GpssExpr *expr);
Code *finish_code(Compiler *compiler);
const Code *compile_procedure(Compiler *compiler, const GpssProcedure *procedure);
