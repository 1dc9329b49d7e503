#include "figure/diagram/symbols/symbols.h"

#include "figure/diagram/operands.h"
#include "figure/diagram/symbols/pen.h"

#include <math.h>

enum {
    WRAP_BODY = 150,
    WRAP_FLAG = 110,
};

static const GpssShape *find_shape(GpssVerb verb)
{
    static const GpssShape plain = {gpss_pen_draw_plain, GPSS_TONE_PLAIN, "ABCDEFGH", ""};
    if (gpss_flagged_shapes[verb].draw)
        return &gpss_flagged_shapes[verb];
    return gpss_body_shapes[verb].draw ? &gpss_body_shapes[verb] : &plain;
}

/* In these modes of TRANSFER the other operands say more than the exits can. */
static bool computes_destination(const GpssStatement *block)
{
    const GpssExpr *mode = block->operands[0];
    return block->verb == GPSS_VERB_TRANSFER && mode && mode->kind == GPSS_EXPR_KEYWORD &&
           mode->keyword != GPSS_KEYWORD_BOTH && mode->keyword != GPSS_KEYWORD_SIM;
}

static char *dup_inside(const GpssModel *model, const GpssStatement *block)
{
    const char *letters = find_shape(block->verb)->inside;
    char *operands =
        gpss_block_dup_operands(model, block, computes_destination(block) ? "ABCDEFGH" : letters);
    if (block->op == GPSS_KEYWORD_NONE || block->verb == GPSS_VERB_TEST)
        return operands;
    char *text = g_strjoin(" ", gpss_keyword_name(block->op), operands, NULL);
    g_free(operands);
    return g_strchomp(text);
}

GpssSymbol gpss_symbol_draw(const GpssModel *model, const GpssStatement *block)
{
    const GpssShape *shape = find_shape(block->verb);
    g_autofree char *inside = dup_inside(model, block);
    g_autofree char *flag = gpss_block_dup_operands(model, block, shape->flag);
    bool wide_flag = shape->flag[0] && shape->flag[1];
    GpssPen pen = {
        .drawing = gpss_drawing_new(),
        .tone = shape->tone,
        .relation = block->op,
        .name = gpss_phrase(gpss_verb_name(block->verb), GPSS_FACE_NAME, INFINITY),
        .inside = gpss_phrase(inside, GPSS_FACE_OPERAND, WRAP_BODY),
        .flag = gpss_phrase(flag, GPSS_FACE_OPERAND, wide_flag ? WRAP_BODY : WRAP_FLAG),
    };
    GpssNode *node = gpss_drawing_add_node(pen.drawing, block->block, block->block);
    shape->draw(&pen);
    node->body = pen.body;
    pen.symbol.drawing = pen.drawing;
    return pen.symbol;
}
