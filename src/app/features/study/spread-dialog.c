#include "app/features/study/spread-dialog.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"
#include "study/suggestions.h"

typedef struct {
    GArray *entities; /* the tables and queues */
    GtkWidget *dialog, *number;
    GtkDropDown *source, *spread;
    GtkLabel *number_title;
} Form;

static void free_form(gpointer data)
{
    g_array_unref(((Form *)data)->entities);
    g_free(data);
}

static bool read_number(const Form *form, double *number)
{
    g_autofree char *text = wb_entry_dup_trimmed(form->number);
    return gpss_number_parse(text, number) &&
           (gtk_drop_down_get_selected(form->spread) == GPSS_SPREAD_WITHIN ||
            gpss_spread_check_percent(*number, NULL));
}

static void check_form(Form *form)
{
    double number;
    bool is_valid = read_number(form, &number);
    wb_widget_set_class(form->number, "error",
                        !is_valid && *gtk_editable_get_text(GTK_EDITABLE(form->number)));
    wb_enable_answer(form->dialog, is_valid);
}

static void spread_chosen_cb(Form *form)
{
    bool is_share = gtk_drop_down_get_selected(form->spread) == GPSS_SPREAD_WITHIN;
    const char *title = is_share ? C_("of a share", "Limit") : _("Per cent");
    gtk_label_set_text(form->number_title, title);
    wb_name_widget(form->number, title);
    gtk_editable_set_text(GTK_EDITABLE(form->number), is_share ? "" : "90");
    check_form(form);
}

static void answer_cb(gpointer parent, const char *id, GtkWidget *extra)
{
    const Form *form = g_object_get_data(G_OBJECT(extra), "form");
    double number;
    if (!read_number(form, &number))
        return;
    GpssSuggestedMeasure measure =
        gpss_suggest_spread(form->entities, gtk_drop_down_get_selected(form->source),
                            gtk_drop_down_get_selected(form->spread), number);
    gtk_widget_activate_action(parent, "win.study-add-measure", "(ss)", measure.name,
                               measure.expression);
    gpss_suggested_measure_clear(&measure);
}

static GArray *list_sources(WbDocument *document)
{
    g_autoptr(GpssFiles) files = wb_document_new_files(document);
    GArray *entities = gpss_study_list_entities(wb_document_translate(document), files);
    for (guint i = entities->len; i-- > 0;) {
        if (!gpss_study_entity_has_values(&g_array_index(entities, GpssStudyEntity, i)))
            g_array_remove_index(entities, i);
    }
    return entities;
}

static void show_sources(const Form *form)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < form->entities->len; i++) {
        const GpssStudyEntity *entity = &g_array_index(form->entities, GpssStudyEntity, i);
        g_ptr_array_add(titles,
                        g_strdup_printf(entity->kind == GPSS_ENTITY_QUEUE ? _("Waits in queue %s")
                                                                          : _("Table %s"),
                                        entity->name));
    }
    wb_drop_down_set(form->source, (const char *const *)titles->pdata, 0);
}

void wb_ask_for_spread(GtkWidget *parent, WbDocument *document)
{
    g_autoptr(GArray) entities = list_sources(document);
    if (entities->len == 0) {
        wb_toast(parent, _("The model has no queue or table"));
        return;
    }
    Form *form = g_new(Form, 1);
    *form =
        (Form){g_steal_pointer(&entities), .number = wb_dialog_entry_new("", NULL, NULL),
               .source = wb_drop_down_new(_("Values")), .spread = wb_drop_down_new(_("Measure"))};
    GtkGrid *grid = wb_grid_new();
    g_object_set_data_full(G_OBJECT(grid), "form", form, free_form);
    show_sources(form);
    wb_drop_down_set(form->spread,
                     (const char *[]){_("Percentile"), _("Share within a limit"), NULL}, 0);
    wb_grid_add_row(grid, _("Values"), form->source);
    wb_grid_add_row(grid, _("Measure"), form->spread);
    form->number_title = wb_grid_add_row(grid, "", form->number);

    form->dialog = wb_ask_for(parent, _("A Percentile or a Share"),
                              _("A percentile is the value that so many per cent do not exceed. A "
                                "share is from 0 to 1."),
                              grid, _("_Add"), answer_cb, parent);
    g_signal_connect_swapped(form->number, "changed", G_CALLBACK(check_form), form);
    g_signal_connect_swapped(form->spread, "notify::selected", G_CALLBACK(spread_chosen_cb), form);
    spread_chosen_cb(form);
    gtk_widget_grab_focus(GTK_WIDGET(form->source));
}
