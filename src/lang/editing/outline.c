#include "lang/editing/outline.h"

#include "base/lists.h"
#include "lang/editing/describe.h"

enum {
    MAX_TITLE = 100
};

static void clear_landmark(gpointer data)
{
    GpssLandmark *landmark = data;

    g_free(landmark->title);
    g_free(landmark->detail);
}

static GArray *new_landmarks(void)
{
    return gpss_array_new(sizeof(GpssLandmark), clear_landmark);
}

/* With its columns closed up. */
static char *dup_compact_text(const GpssModel *model, GpssSpan span)
{
    g_autofree char *text = gpss_model_dup_text(model, span);
    GString *compact = g_string_new(g_strdelimit(g_strstrip(text), "\t", ' '));
    while (g_string_replace(compact, "  ", " ", 0) > 0)
        continue;
    return g_string_free(compact, FALSE);
}

static void add_statement(GArray *outline, const GpssModel *model, int32_t file,
                          const GpssStatement *statement)
{
    bool starts_segment = statement->verb == GPSS_VERB_GENERATE;

    if (statement->span.file != file || (statement->block && !statement->label && !starts_segment))
        return;

    char *text = gpss_statement_dup_brief(model, statement);
    GpssLandmark landmark = {statement->span, text, g_strdup(statement->comment),
                             statement->block && !starts_segment};
    if (statement->label) {
        g_free(landmark.detail);
        landmark.title = gpss_model_dup_text(model, statement->label_span);
        landmark.detail = text;
    }
    g_array_append_val(outline, landmark);
}

static int compare_landmarks(gconstpointer a, gconstpointer b)
{
    return gpss_span_compare(((const GpssLandmark *)a)->span, ((const GpssLandmark *)b)->span);
}

GArray *gpss_outline_new(const GpssModel *model, int32_t file)
{
    GArray *outline = new_landmarks();

    for (int32_t i = 0; i < model->n_statements; i++)
        add_statement(outline, model, file, model->statements[i]);
    for (int32_t i = 0; i < model->n_procedures; i++) {
        const GpssProcedure *procedure = model->procedures[i];

        if (procedure->span.file != file)
            continue;
        GpssLandmark landmark = {procedure->span, gpss_model_dup_text(model, procedure->span),
                                 g_strdup(procedure->is_experiment ? "EXPERIMENT" : "PROCEDURE")};
        g_array_append_val(outline, landmark);
    }
    g_array_sort(outline, compare_landmarks);
    return outline;
}

GArray *gpss_outline_new_for_uses(const GpssModel *model, const GArray *uses)
{
    GArray *landmarks = new_landmarks();

    for (guint i = 0; i < uses->len; i++) {
        const GpssNameUse *use = &g_array_index(uses, GpssNameUse, i);
        GpssSpan line = {use->span.file, use->span.line, 1, MAX_TITLE};
        bool on_first_line = use->statement && use->statement->span.line == line.line;
        const char *comment = on_first_line ? use->statement->comment : NULL;
        GpssLandmark landmark = {
            use->span, dup_compact_text(model, on_first_line ? use->statement->span : line),
            g_strdup(model->n_files > 1 ? model->files[line.file].name : comment)};

        g_array_append_val(landmarks, landmark);
    }
    return landmarks;
}
