/* What the editor asks about a model, which is usually half typed. */
#include "fuzz/targets.h"
#include "lang/editing/comment.h"
#include "lang/editing/complete.h"
#include "lang/editing/constants.h"
#include "lang/editing/curve.h"
#include "lang/editing/describe.h"
#include "lang/editing/hint.h"
#include "lang/editing/outline.h"
#include "lang/editing/uses.h"

static void apply(GpssEdits *edits)
{
    if (edits) {
        g_free(gpss_edits_apply(edits, 0));
        gpss_edits_free(edits);
    }
}

static void ask_at(const GpssModel *model, const GpssNames *names, int line, int column)
{
    GpssPlace place = gpss_place_find(model->files[0].text, line, column);
    g_auto(GpssHint) slot = {0};
    g_auto(GpssHint) word = {0};
    g_autoptr(GArray) uses = gpss_uses_find(model, (GpssSpan){0, line, column});

    g_array_unref(gpss_complete(model, names, &place));
    gpss_hint_for_slot(&place, &slot);
    gpss_hint_for_word(&place, &word);
    g_free(gpss_hint_dup_signature(&place));
    if (uses)
        apply(gpss_rename(model, (GpssSpan){0, line, column}, "Renamed_", NULL));
    else
        apply(gpss_name_literal(model, (GpssSpan){0, line, column}, "Named_", NULL, NULL));
}

void fuzz_editing(const GpssModel *model)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);
    const char *text = model->files[0].text;
    int line = 1, column = 1;

    for (int32_t i = 0; i < model->n_blocks; i++)
        g_free(gpss_describe_statement(model, names, model->blocks[i]));
    for (int32_t i = 0; i < model->n_commands; i++) {
        g_free(gpss_describe_statement(model, names, model->commands[i]));
        g_free(gpss_curve_new(names, model->commands[i]));
    }
    g_array_unref(gpss_outline_new(model, 0));
    g_free(gpss_toggle_comment(text));

    gsize cursor = g_str_hash(text) % ((gsize)g_utf8_strlen(text, -1) + 1);
    for (const char *at = text; cursor-- > 0; at = g_utf8_next_char(at)) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    ask_at(model, names, line, column);
}
