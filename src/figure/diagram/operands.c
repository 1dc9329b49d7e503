#include "figure/diagram/operands.h"

#include "base/number.h"

char *gpss_block_dup_operands(const GpssModel *model, const GpssStatement *block,
                              const char *letters)
{
    GString *text = g_string_new(NULL);
    gsize length = 0;
    for (const char *letter = letters; *letter; letter++) {
        const GpssExpr *operand = block->operands[*letter - 'A'];
        if (operand) {
            g_autofree char *written = gpss_model_dup_text(model, operand->span);
            g_string_append(text, written);
            if (*letter == 'A' && block->sign != 0)
                g_string_append_c(text, block->sign > 0 ? '+' : '-');
            length = text->len;
        }
        g_string_append_c(text, ',');
    }
    return g_string_free(g_string_truncate(text, length), FALSE);
}

GpssEntityKind gpss_block_reports_on(GpssVerb verb)
{
    static const GpssEntityKind kinds[GPSS_N_VERBS] = {
        [GPSS_VERB_SEIZE] = GPSS_ENTITY_FACILITY, [GPSS_VERB_PREEMPT] = GPSS_ENTITY_FACILITY,
        [GPSS_VERB_ENTER] = GPSS_ENTITY_STORAGE,  [GPSS_VERB_QUEUE] = GPSS_ENTITY_QUEUE,
        [GPSS_VERB_LINK] = GPSS_ENTITY_CHAIN,
    };
    return kinds[verb];
}

char *gpss_block_dup_entity(const GpssStatement *block)
{
    const GpssExpr *operand = block->operands[0];
    if (operand && operand->kind == GPSS_EXPR_INTEGER)
        return g_strdup(gpss_number_fixed(operand->number, 0).text);
    return operand && operand->kind == GPSS_EXPR_NAME ? g_strdup(operand->text) : NULL;
}
