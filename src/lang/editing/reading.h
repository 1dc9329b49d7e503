/* What the describe*.c files share: the sentences so far, and operands as words. */
#pragma once

#include "base/i18n.h"
#include "base/number.h"
#include "lang/names.h"

enum {
    A,
    B,
    C,
    D,
    E,
    F
};

typedef struct {
    const GpssModel *model;
    const GpssNames *names;
    const GpssStatement *statement;
    const GpssExpr *const *operands;
    GString *out;
    GPtrArray *scratch; /* strings that live until the reading is done */
} Reading;

static inline const char *keep(Reading *r, char *text)
{
    g_ptr_array_add(r->scratch, text);
    return text;
}

#define PHRASE(r, ...) keep(r, g_strdup_printf(__VA_ARGS__))

/* Adds a sentence. */
G_GNUC_PRINTF(2, 3)
static inline void say(Reading *r, const char *format, ...)
{
    va_list arguments;

    if (r->out->len > 0)
        g_string_append_c(r->out, ' ');
    va_start(arguments, format);
    g_string_append_vprintf(r->out, format, arguments);
    va_end(arguments);
}

static inline const char *number(Reading *r, double value)
{
    return keep(r, g_strdup(gpss_number_brief(value, 6).text));
}

static inline const char *text_of(Reading *r, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_REAL)
        return number(r, expr->number);
    return keep(r, gpss_model_dup_text(r->model, expr->span));
}

/* Like text_of(), but a constant that EQU names is given by its value. */
static inline const char *value_of(Reading *r, const GpssExpr *expr)
{
    double value;

    return gpss_names_evaluate(r->names, expr, &value) ? number(r, value) : text_of(r, expr);
}

static inline const char *operand(Reading *r, int index)
{
    return r->operands[index] ? text_of(r, r->operands[index]) : "1";
}

static inline const char *destination(Reading *r, int index)
{
    return r->operands[index] ? operand(r, index) : C_("destination", "the next block");
}

static inline const char *label(Reading *r)
{
    return keep(r, gpss_model_dup_text(r->model, r->statement->label_span));
}

static inline GpssKeyword keyword(const Reading *r, int index)
{
    return gpss_statement_get_keyword(r->statement, index);
}

static inline bool constant(const Reading *r, const GpssExpr *expr, double *value)
{
    return gpss_names_evaluate(r->names, expr, value);
}

/* What chooses the plural form beside operand(): its value, or many if only the run can tell. */
static inline int how_many(const Reading *r, int index)
{
    double value = 1;

    if (r->operands[index] && !constant(r, r->operands[index], &value))
        return 100;
    return (int)CLAMP(value, 0, G_MAXINT);
}

static inline const char *sna_of_operand_a(Reading *r, const char *class)
{
    const GpssExpr *a = r->operands[A];

    if (a->kind == GPSS_EXPR_NAME || a->kind == GPSS_EXPR_INTEGER)
        return PHRASE(r, "%s%s%s", class, a->kind == GPSS_EXPR_NAME ? "$" : "", operand(r, A));
    return PHRASE(r, _("%s number %s"), class, operand(r, A));
}

void gpss_read_generate(Reading *r);
void gpss_read_advance(Reading *r);
void gpss_read_transfer(Reading *r);
void gpss_read_test(Reading *r);
void gpss_read_gate(Reading *r);
void gpss_read_link(Reading *r);
void gpss_read_unlink(Reading *r);
void gpss_read_search(Reading *r);
