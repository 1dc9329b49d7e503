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
    bool reports =
        gpss_verb_takes_server(verb) || verb == GPSS_VERB_QUEUE || verb == GPSS_VERB_LINK;
    return reports ? gpss_verb_info(verb)->operands[0].entity : GPSS_ENTITY_NONE;
}

char *gpss_block_dup_entity(const GpssStatement *block)
{
    const GpssExpr *operand = block->operands[0];
    if (operand && operand->kind == GPSS_EXPR_INTEGER)
        return g_strdup(gpss_number_fixed(operand->number, 0).text);
    return operand && operand->kind == GPSS_EXPR_NAME ? g_strdup(operand->text) : NULL;
}
