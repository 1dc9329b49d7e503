#include "app/features/study/results-common.h"

#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "base/lists.h"

void wb_show_written(WbSection *section, const GpssStudySection *written)
{
    if (!written) {
        wb_section_set_sheet(section, NULL);
        return;
    }
    g_autofree char *text = gpss_texts_join(written->paragraphs, "\n");
    wb_section_set_contents(section, written->title, written->sheet, text);
}

void wb_list_measures(GtkDropDown *list, const GpssStudyResults *results, guint usual)
{
    const GpssStudyPlan *plan = results->plan;
    guint count = plan->study->measures->len, chosen = gtk_drop_down_get_selected(list);
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        names[i] = gpss_study_plan_get_measure(plan, i)->name;
    guint offered = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(list), "offered"));
    if (chosen >= count || (chosen == offered && results->is_complete)) {
        chosen = usual;
        g_object_set_data(G_OBJECT(list), "offered", GUINT_TO_POINTER(chosen));
    }
    wb_drop_down_set(list, names, chosen);
}

char *wb_name_point(const GpssStudyPlan *plan, guint point)
{
    g_autofree char *values = gpss_study_plan_name_point(plan, point);
    if (!plan->columns->len)
        return g_steal_pointer(&values);
    return g_strdup_printf("%u: %s", point + 1, values);
}

void wb_mark_study_part(gpointer widget, const GpssStudyPlan *plan, const char *part, int measure,
                        guint model)
{
    GString *key = g_string_new(NULL);
    g_string_printf(key, "study:%s:%s", plan->study->name, part);
    if (measure >= 0)
        g_string_append_printf(key, ":%s", gpss_study_plan_get_measure(plan, (guint)measure)->name);
    if (model > 0)
        g_string_append_printf(key, ":%s", (char *)plan->study->models->pdata[model - 1]);
    wb_widget_take_item_key(widget, g_string_free(key, FALSE));
}

void wb_mark_study_choice(gpointer widget, const char *chooser, const char *choice)
{
    wb_widget_take_item_key(widget,
                            g_strjoin(":", wb_widget_get_item_key(widget), chooser, choice, NULL));
}
