#include "study/write-up/remarks.h"

#include "base/lists.h"
#include "study/write-up/parts.h"

static const struct {
    const char *sign, *words;
} wordings[GPSS_N_REMARKS] = {
    [GPSS_REMARK_BEST] = {"★", N_("best")},
    [GPSS_REMARK_TIED] = {"☆", N_("as good as the best")},
    [GPSS_REMARK_MEETS] = {"✓", N_("meets the limits")},
    [GPSS_REMARK_BARELY_MEETS] = {"≈", N_("barely meets the limits")},
    [GPSS_REMARK_BREAKS] = {"✗", N_("outside the limits")},
    [GPSS_REMARK_AGREES] = {"✓", N_("within the interval")},
    [GPSS_REMARK_DISAGREES] = {"✗", N_("outside the interval")},
    [GPSS_REMARK_UNSTABLE] = {"∞", N_("unstable load")},
    [GPSS_REMARK_GROWING] = {"↑", N_("a queue keeps growing")},
    [GPSS_REMARK_ROUGH] = {"?", N_("precision not reached")},
    [GPSS_REMARK_FAILED] = {"!", N_("some runs failed")},
};

GpssRemarks gpss_remarks_on_point(const GpssStudyResults *results, guint index)
{
    const GpssStudyPoint *point = &results->points[index];
    return (GpssRemarks){
        .applies = {[GPSS_REMARK_BEST] = results->best == (int)index,
                    [GPSS_REMARK_TIED] = point->is_tied,
                    [GPSS_REMARK_MEETS] = point->feasibility == GPSS_FEASIBLE_YES,
                    [GPSS_REMARK_BARELY_MEETS] = point->feasibility == GPSS_FEASIBLE_BARELY,
                    [GPSS_REMARK_BREAKS] = point->feasibility == GPSS_FEASIBLE_NO,
                    [GPSS_REMARK_UNSTABLE] = point->is_unstable,
                    [GPSS_REMARK_GROWING] = !point->is_unstable && gpss_study_point_grows(point),
                    [GPSS_REMARK_ROUGH] = point->lacks_precision,
                    [GPSS_REMARK_FAILED] = point->n_failed > 0},
        .n_failed = point->n_failed,
    };
}

/* NULL if none applies. */
static char *join(const GpssRemarks *remarks, GpssRemarkForm form)
{
    GString *text = g_string_new(NULL);
    for (GpssRemark i = 0; i < GPSS_N_REMARKS; i++) {
        if (!remarks->applies[i])
            continue;
        if (form == GPSS_REMARKS_IN_SIGNS) {
            g_string_append(text, wordings[i].sign);
            continue;
        }
        g_string_append(text, text->len ? "; " : "");
        if (i == GPSS_REMARK_FAILED)
            g_string_append_printf(text, P_("%u run failed", "%u runs failed", remarks->n_failed),
                                   remarks->n_failed);
        else
            g_string_append(text, _(wordings[i].words));
    }
    return g_string_free(text, !text->len);
}

char *gpss_study_write_remark(const GpssStudyResults *results, guint point)
{
    GpssRemarks remarks = gpss_remarks_on_point(results, point);
    return join(&remarks, GPSS_REMARKS_IN_WORDS);
}

void gpss_remarks_add_column(GpssRemarkColumn *column, GpssRemarkForm place)
{
    if (column->sheet && column->form == place)
        gpss_sheet_add_column(column->sheet, "remark",
                              place == GPSS_REMARKS_IN_WORDS ? _("Remark") : "", NULL);
}

void gpss_remarks_add_cell(GpssRemarkColumn *column, GpssRemarkForm place,
                           const GpssRemarks *remarks)
{
    if (!column->sheet || column->form != place)
        return;
    g_autofree char *text = join(remarks, place);
    gpss_sheet_add_text(column->sheet, text);
    for (GpssRemark i = 0; i < GPSS_N_REMARKS; i++)
        column->has_sign[i] |= remarks->applies[i] && place == GPSS_REMARKS_IN_SIGNS;
}

void gpss_remarks_explain_signs(const GpssRemarkColumn *column, GpssStudySection *section)
{
    g_autoptr(GString) key = g_string_new(NULL);
    for (GpssRemark i = 0; i < GPSS_N_REMARKS; i++) {
        if (column->has_sign[i])
            gpss_list_append(key, ";  ", "%s\u00a0%s", wordings[i].sign, _(wordings[i].words));
    }
    if (key->len)
        gpss_section_say(section, "%s", key->str);
}
