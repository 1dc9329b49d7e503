#include "project/rename.h"

#include "lang/editing/uses.h"
#include "project/charts.h"
#include "project/measures.h"
#include "project/outline.h"
#include "project/scheme-edits.h"
#include "project/studies.h"

typedef struct {
    const char *old, *name;
    bool only_in_snas;
    bool has_changed;
} Renaming;

/* `*text` may be NULL. */
static void rewrite(Renaming *renaming, char **text)
{
    if (!*text)
        return;
    g_autofree char *before = *text;
    *text =
        gpss_rename_in_expression(before, renaming->old, renaming->name, renaming->only_in_snas);
    renaming->has_changed |= !g_str_equal(before, *text);
}

static void rename_in_measures(GpssProject *project, Renaming renaming)
{
    g_autoptr(GArray) measures = gpss_project_dup_measures(project);
    for (guint i = 0; i < measures->len; i++) {
        rewrite(&renaming, &g_array_index(measures, GpssUserMeasure, i).expression);
        rewrite(&renaming, &g_array_index(measures, GpssUserMeasure, i).expected);
    }
    if (renaming.has_changed)
        gpss_project_set_measures(project, measures);
}

static void rename_in_study(GpssStudy *study, Renaming *renaming)
{
    int namesake = gpss_study_find_measure(study, renaming->old);
    renaming->only_in_snas = false;
    for (guint i = 0; i < study->inputs->len; i++)
        rewrite(renaming, &((GpssStudyInput *)study->inputs->pdata[i])->name);
    for (guint i = 0; study->variants && i < study->variants->names->len; i++)
        rewrite(renaming, (char **)&study->variants->names->pdata[i]);
    for (GpssParameter i = 0; i < GPSS_N_PARAMETERS; i++)
        rewrite(renaming, &study->parameters[i]);
    if (study->objective && gpss_study_find_measure(study, study->objective) < 0)
        rewrite(renaming, &study->objective);
    for (int i = 0; i < (int)study->measures->len; i++) {
        GpssStudyMeasure *measure = study->measures->pdata[i];
        renaming->only_in_snas = false;
        rewrite(renaming, &measure->formula);
        renaming->only_in_snas = namesake >= 0 && namesake < i;
        rewrite(renaming, &measure->expression);
    }
}

static void rename_in_studies(GpssProject *project, Renaming renaming)
{
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(project);
    for (guint i = 0; i < studies->len; i++)
        rename_in_study(studies->pdata[i], &renaming);
    if (renaming.has_changed)
        gpss_project_set_studies(project, studies);
}

static void rename_in_charts(GpssProject *project, Renaming renaming, const char *label)
{
    g_autoptr(GPtrArray) charts = gpss_project_dup_charts(project);
    Renaming of_label = {renaming.old, label};
    for (guint i = 0; i < charts->len; i++) {
        GpssChartSpec *chart = charts->pdata[i];
        rewrite(&of_label, &chart->entity);
        for (char **expression = chart->expressions; expression && *expression; expression++)
            rewrite(&renaming, expression);
    }
    if (renaming.has_changed || of_label.has_changed)
        gpss_project_set_charts(project, charts);
}

/* The keys that hold names are function:LABEL, chart:KIND:LABEL and chart:plot:EXPRESSIONS. */
static bool rename_in_key(char **key, Renaming renaming, const char *label)
{
    g_auto(GStrv) parts = g_strsplit(*key, ":", -1);
    guint subject = g_str_has_prefix(*key, "function:") ? 1
                    : g_str_has_prefix(*key, "chart:")  ? 2
                                                        : 0;
    if (subject == 0 || subject >= g_strv_length(parts))
        return false;
    if (!g_str_has_prefix(*key, "chart:plot:"))
        renaming.name = label;
    g_auto(GStrv) expressions = g_strsplit(parts[subject], ";", -1);
    for (char **expression = expressions; *expression; expression++)
        rewrite(&renaming, expression);
    g_free(parts[subject]);
    parts[subject] = g_strjoinv(";", expressions);
    g_free(*key);
    *key = g_strjoinv(":", parts);
    return renaming.has_changed;
}

static void rename_in_outline(GpssProject *project, Renaming renaming, const char *label)
{
    g_autoptr(GpssOutline) outline = gpss_project_dup_outline(project);
    bool has_changed = false;
    for (guint i = 0; outline && i < outline->lines->len; i++)
        if (gpss_outline_get_line(outline, i)->kind == GPSS_LINE_ITEM)
            has_changed |= rename_in_key(&gpss_outline_get_line(outline, i)->text, renaming, label);
    for (guint i = 0; outline && i < outline->added->len; i++)
        has_changed |= rename_in_key((char **)&outline->added->pdata[i], renaming, label);
    if (has_changed)
        gpss_project_set_outline(project, outline);
}

void gpss_project_rename(GpssProject *project, const char *old, const char *name)
{
    g_autofree char *old_label = g_ascii_strup(old, -1), *label = g_ascii_strup(name, -1);
    Renaming renaming = {old_label, name};
    rename_in_measures(project, renaming);
    rename_in_studies(project, renaming);
    rename_in_charts(project, renaming, label);
    rename_in_outline(project, renaming, label);
    gpss_project_rename_in_scheme(project, old_label, label);
}
