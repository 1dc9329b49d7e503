#include "study/baseline.h"

#include <math.h>

double gpss_study_read_own_value(const GpssModel *model, const char *name)
{
    g_autoptr(GPtrArray) values = gpss_study_list_definitions(model, name);
    const GpssExpr *value = values->len == 1 ? values->pdata[0] : NULL;
    return value && gpss_expr_is_number(value) ? value->number : NAN;
}

static bool has_applied_values(const GpssStudy *study, const GpssModel *model)
{
    for (guint i = 0; i < study->inputs->len; i++) {
        const GpssStudyInput *input = study->inputs->pdata[i];
        if (!isnan(input->applied) &&
            (!input->name || input->applied != gpss_study_read_own_value(model, input->name)))
            return false;
    }
    /* What a variant replaces is not noted. */
    return !study->variants;
}

double gpss_study_get_earlier_value(const GpssStudy *study, const GpssModel *model,
                                    const char *name)
{
    for (guint i = 0; i < study->inputs->len; i++) {
        const GpssStudyInput *input = study->inputs->pdata[i];
        if (!isnan(input->applied) && input->name && gpss_study_names_match(input->name, name))
            return has_applied_values(study, model) ? input->earlier : NAN;
    }
    return NAN;
}

void gpss_study_note_applied(GpssStudy *study, const GpssModel *model, const GpssStudyPlan *plan,
                             guint point)
{
    bool keeps_earlier = has_applied_values(study, model);
    for (guint i = 0; i < study->inputs->len; i++) {
        GpssStudyInput *input = study->inputs->pdata[i];
        int column = input->name ? gpss_study_plan_find_column(plan, input->name) : -1;
        if (column < 0)
            continue;
        if (!keeps_earlier || isnan(input->applied))
            input->earlier = gpss_study_read_own_value(model, input->name);
        input->applied = gpss_study_plan_get_values(plan, point)[column];
    }
}
