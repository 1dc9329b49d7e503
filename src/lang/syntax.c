#include "lang/syntax.h"

#include <glib.h>

GpssKeyword gpss_statement_get_keyword(const GpssStatement *statement, int32_t index)
{
    const GpssExpr *operand = statement->operands[index];

    return operand && operand->kind == GPSS_EXPR_KEYWORD ? operand->keyword : GPSS_KEYWORD_NONE;
}

static GpssOperandInfo required_entity(GpssEntityKind kind)
{
    return (GpssOperandInfo){.role = GPSS_ROLE_ENTITY, .entity = kind, .required = true};
}

static GpssOperandInfo describe_transfer(GpssKeyword mode, int32_t index, GpssOperandInfo info)
{
    bool computed = mode == GPSS_KEYWORD_FN || mode == GPSS_KEYWORD_P;

    if (computed && index == 1)
        return required_entity(mode == GPSS_KEYWORD_FN ? GPSS_ENTITY_FUNCTION
                                                       : GPSS_ENTITY_PARAMETER);
    if (computed && index == 2)
        return (GpssOperandInfo){.role = GPSS_ROLE_NUMBER};
    if (mode == GPSS_KEYWORD_SBR && index == 2)
        return required_entity(GPSS_ENTITY_PARAMETER);
    info.required = mode == GPSS_KEYWORD_SBR && index == 1;
    return info;
}

static GpssOperandInfo describe_search(const GpssStatement *statement, int32_t index,
                                       GpssOperandInfo info)
{
    GpssEntityKind kind = gpss_keyword_entity(statement->op);
    const GpssExpr *class = statement->operands[4];
    bool extreme = statement->op == GPSS_KEYWORD_MIN || statement->op == GPSS_KEYWORD_MAX;

    if (index == 3 || index == 4) {
        info.required = statement->op && kind == GPSS_ENTITY_NONE && (index == 4 || !extreme);
    } else if (index == 1 || index == 2) {
        if (kind == GPSS_ENTITY_NONE && class && class->kind == GPSS_EXPR_SNA_CLASS)
            kind = gpss_sna_entity(class->sna);
        if (kind != GPSS_ENTITY_NONE)
            return required_entity(kind);
    }
    return info;
}

GpssOperandInfo gpss_statement_describe_operand(const GpssStatement *statement, int32_t index)
{
    GpssOperandInfo info = gpss_verb_info(statement->verb)->operands[index];

    switch (statement->verb) {
    case GPSS_VERB_TRANSFER:
        return describe_transfer(gpss_statement_get_keyword(statement, 0), index, info);
    case GPSS_VERB_COUNT:
    case GPSS_VERB_SELECT:
        return describe_search(statement, index, info);
    case GPSS_VERB_GATE:
        return index == 0 && statement->op ? required_entity(gpss_keyword_entity(statement->op))
                                           : info;
    case GPSS_VERB_JOIN:
    case GPSS_VERB_EXAMINE:
        return index == 0 && statement->operands[1] ? required_entity(GPSS_ENTITY_NUMERIC_GROUP)
                                                    : info;
    case GPSS_VERB_REMOVE:
        return index == 0 && statement->operands[2] ? required_entity(GPSS_ENTITY_NUMERIC_GROUP)
                                                    : info;
    default:
        return info;
    }
}

bool gpss_expr_is_number(const GpssExpr *expr)
{
    return expr && (expr->kind == GPSS_EXPR_INTEGER || expr->kind == GPSS_EXPR_REAL);
}

bool gpss_expr_is_name(const GpssExpr *expr)
{
    return expr && expr->kind == GPSS_EXPR_NAME;
}

bool gpss_expr_is_plain(const GpssExpr *expr)
{
    return gpss_expr_is_number(expr) || gpss_expr_is_name(expr);
}

bool gpss_expr_is_sna(const GpssExpr *expr, GpssSna sna)
{
    return expr && expr->kind == GPSS_EXPR_SNA && expr->sna == sna;
}

bool gpss_expr_is_literal(const GpssExpr *expr, double value)
{
    return gpss_expr_is_number(expr) && expr->number == value;
}

bool gpss_expr_is_call(const GpssExpr *expr, GpssBuiltin builtin)
{
    return expr && expr->kind == GPSS_EXPR_CALL && expr->builtin == builtin;
}

bool gpss_expr_is_operation(const GpssExpr *expr, GpssOperator op)
{
    return expr && expr->kind == GPSS_EXPR_OPERATION && expr->op == op;
}

bool gpss_expr_reads_xact(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_SNA && (expr->indirect || gpss_sna_needs_xact(expr->sna));
}

bool gpss_expr_equal(const GpssExpr *a, const GpssExpr *b)
{
    if (!a || !b)
        return a == b;
    /* `sna` stands for whichever member of the union is in use. */
    if (a->kind != b->kind || a->indirect != b->indirect || a->sna != b->sna ||
        a->number != b->number || a->n_args != b->n_args || g_strcmp0(a->text, b->text) != 0)
        return false;
    for (int32_t i = 0; i < a->n_args; i++) {
        if (!gpss_expr_equal(a->args[i], b->args[i]))
            return false;
    }
    return true;
}

const GpssExpr *gpss_expr_find(const GpssExpr *expr, bool (*matches)(const GpssExpr *))
{
    if (!expr || matches(expr))
        return expr;
    for (int32_t i = 0; i < expr->n_args; i++) {
        const GpssExpr *found = gpss_expr_find(expr->args[i], matches);
        if (found)
            return found;
    }
    return NULL;
}

static void list_nodes(const GpssExpr *expr, GPtrArray *nodes)
{
    if (!expr)
        return;
    g_ptr_array_add(nodes, (gpointer)expr);
    for (int32_t i = 0; i < expr->n_args; i++)
        list_nodes(expr->args[i], nodes);
}

void gpss_statement_list_nodes(const GpssStatement *statement, GPtrArray *nodes)
{
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++)
        list_nodes(statement->operands[i], nodes);
    for (int32_t i = 0; i < statement->n_points; i++)
        list_nodes(statement->points[i].y, nodes);
}

void gpss_plus_list_nodes(const GpssPlus *plus, GPtrArray *nodes)
{
    list_nodes(plus->target, nodes);
    list_nodes(plus->value, nodes);
    for (int32_t i = 0; i < plus->n_children; i++)
        gpss_plus_list_nodes(plus->children[i], nodes);
}

int gpss_span_compare(GpssSpan a, GpssSpan b)
{
    if (a.file != b.file)
        return a.file - b.file;
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

bool gpss_span_touches(GpssSpan span, GpssSpan at)
{
    return span.file == at.file && span.line == at.line && span.column <= at.column &&
           at.column <= span.column + span.length;
}
