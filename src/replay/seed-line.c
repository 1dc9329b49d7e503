#include "replay/seed-line.h"

#include <string.h>

enum {
    /* Bounds the commands that come before the first block. */
    MOST_TURNS = 1000000
};

GpssReseeding gpss_seed_line_find(GpssModel *model, GpssFiles *files)
{
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->start_count = 1;
    options->max_blocks = MOST_TURNS;
    g_autoptr(GpssSim) sim = gpss_sim_new(model, options, files, NULL);
    if (!sim)
        return GPSS_RESEEDING_NONE;
    while (gpss_sim_run(sim, 1) == GPSS_SIM_PAUSED && gpss_sim_get_position(sim) < 1)
        continue;
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    return snapshot->reseeding;
}

static const char *skip_heading(const char *text)
{
    for (;;) {
        const char *first = text + strspn(text, " \t"), *end = strchr(first, '\n');
        if (!end || !strchr("*;\n", *first))
            return text;
        text = end + 1;
    }
}

/* Lines the statement up with the model's first block that has an operand and no label. */
static char *lay_out(const GpssModel *model, const char *operands)
{
    static const char verb[] = "RMULT";
    for (int32_t i = 0; i < model->n_blocks; i++) {
        const GpssStatement *block = model->blocks[i];
        GpssSpan span = block->verb_span;
        if (block->label || block->op || !block->operands[0] || span.file != 0)
            continue;
        int32_t width = block->operands[0]->span.column - span.column;
        g_autofree char *start = gpss_model_dup_text(
            model, (GpssSpan){0, span.line, 1, block->operands[0]->span.column - 1});
        int indent = (int)strspn(start, " \t");
        const char *tabs = strchr(start + indent, '\t');
        if (tabs)
            return g_strdup_printf("%.*s%s%.*s%s\n", indent, start, verb, (int)strspn(tabs, "\t"),
                                   tabs, operands);
        return g_strdup_printf("%.*s%-*s %s\n", indent, start,
                               width > span.length + 1 || indent > 1 ? width - 1 : 0, verb,
                               operands);
    }
    return g_strdup_printf(" %s %s\n", verb, operands);
}

char *gpss_seed_line_insert(const GpssModel *model, GpssReseeding reseeding)
{
    const char *text = model->files[0].text;
    GString *result = g_string_new(text);
    g_autofree char *operands = gpss_reseeding_dup_operands(reseeding);
    if (operands) {
        g_autofree char *line = lay_out(model, operands);
        g_string_insert(result, skip_heading(text) - text, line);
    }
    return g_string_free(result, FALSE);
}
