#include "app/document/suggestions.h"
#include "app/features/study/cards.h"
#include "base/i18n.h"

/* The grid has a row for each parameter, and then one for each measure. */
enum {
    FIRST_MEASURE_ROW = GPSS_N_PARAMETERS,
    OWN_FORMULAS = GPSS_N_SYSTEMS, /* as a choice, after the systems */
    ROWS_PER_STEP = 3,
};

static const char **list_titles(const GpssTerm *terms, int count, const char *last)
{
    const char **titles = g_new0(const char *, (gsize)count + 2);
    for (int i = 0; i < count; i++)
        titles[i] = _(terms[i].title);
    titles[count] = last;
    return titles;
}

static GtkDropDown *get_list(WbCard *card)
{
    return GTK_DROP_DOWN(gtk_widget_get_last_child(GTK_WIDGET(card->heading)));
}

static guint get_choice(WbCard *card)
{
    return gtk_drop_down_get_selected(get_list(card));
}

static void choose_system(WbCard *card, guint chosen, gpointer unused)
{
    GpssStudy *study = card->study;
    study->system = chosen == OWN_FORMULAS ? GPSS_SYSTEM_NONE : chosen;
    wb_suggest_parameters(wb_document_get_model(wb_studies_get_document(card->studies)), study);
    for (int i = 0; i < GPSS_N_PARAMETERS; i++)
        wb_card_set_field(card, &study->parameters[i], study->parameters[i]);
    for (guint i = 0; i < study->measures->len && chosen == GPSS_SYSTEM_NONE; i++) {
        GpssStudyMeasure *measure = study->measures->pdata[i];
        gpss_study_set_text(&measure->formula, NULL);
        wb_card_set_field(card, &measure->formula, NULL);
    }
}

static void choose_quantity(WbCard *card, guint chosen, gpointer target)
{
    GpssStudyMeasure *measure = target;
    measure->quantity = chosen;
    if (measure->quantity == GPSS_QUANTITY_NONE)
        return;
    gpss_study_set_text(&measure->formula, NULL);
    wb_card_set_field(card, &measure->formula, NULL);
}

static void add_measure(WbCard *card, GpssStudyMeasure *measure, guint number)
{
    g_autofree const char **titles = list_titles(gpss_quantities, GPSS_N_QUANTITIES, NULL);
    g_autofree char *quantity = g_strdup_printf(_("What measure %u is in the theory"), number);
    g_autofree char *formula = g_strdup_printf(_("Formula for measure %u"), number);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box),
                   GTK_WIDGET(wb_card_choice_new(card, quantity, titles, measure->quantity,
                                                 choose_quantity, measure)));
    gtk_box_append(GTK_BOX(box), wb_card_text_field_new(card, &measure->formula, formula,
                                                        _("a formula of the constants"), 0));
    wb_card_add_labelled(card, "", box, NULL);
}

static void update(WbCard *card)
{
    const GpssStudy *study = card->study;
    int last_new_row = card->n_rows + (card->may_grow ? ROWS_PER_STEP : 0) - 1;
    for (GpssParameter i = 0; i < GPSS_N_PARAMETERS; i++)
        wb_card_show_row(card, (int)i, gpss_system_takes(study->system, i));
    for (guint i = 0; i < study->measures->len; i++) {
        GpssStudyMeasure *measure = study->measures->pdata[i];
        int row = FIRST_MEASURE_ROW + (int)i;
        /* These rows are slow to make, and most studies never show them. */
        if (row == card->n_rows && get_choice(card) == GPSS_SYSTEM_NONE)
            break;
        card->lacks_rows = row == last_new_row + 1;
        if (card->lacks_rows)
            break;
        if (row == card->n_rows)
            add_measure(card, measure, i + 1);
        GtkWidget *formula = wb_card_find_field(card, &measure->formula);
        GtkWidget *quantity = gtk_widget_get_prev_sibling(formula);
        wb_card_show_row(card, row, get_choice(card) != GPSS_SYSTEM_NONE);
        gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(card->grid, 0, row)),
                           measure->name ? measure->name : "");
        gtk_drop_down_set_selected(GTK_DROP_DOWN(quantity), measure->quantity);
        gtk_widget_set_visible(quantity, study->system != GPSS_SYSTEM_NONE);
        gtk_widget_set_visible(formula, !study->system || !measure->quantity || measure->formula);
    }
}

static guint guess_choice(const GpssStudy *study)
{
    for (guint i = 0; i < study->measures->len && study->system == GPSS_SYSTEM_NONE; i++) {
        if (((GpssStudyMeasure *)study->measures->pdata[i])->formula)
            return OWN_FORMULAS;
    }
    return study->system;
}

static void add_list(WbCard *card)
{
    g_autofree const char **titles =
        list_titles(gpss_systems, GPSS_N_SYSTEMS, _("Your own formulas"));
    titles[GPSS_SYSTEM_NONE] = C_("theory", "None");
    gtk_box_append(card->heading,
                   GTK_WIDGET(wb_card_choice_new(card, _("Theory"), titles,
                                                 guess_choice(card->study), choose_system, NULL)));
}

static void refill(WbCard *card)
{
    GpssStudy *study = card->study;
    wb_card_cut_rows(card, FIRST_MEASURE_ROW + (int)study->measures->len);
    for (int row = 0; row < card->n_rows; row++) {
        GtkWidget *control = gtk_widget_get_first_child(gtk_grid_get_child_at(card->grid, 1, row));
        if (row < FIRST_MEASURE_ROW) {
            wb_card_retarget(control, &study->parameters[row], study->parameters[row]);
            continue;
        }
        GpssStudyMeasure *measure = study->measures->pdata[row - FIRST_MEASURE_ROW];
        wb_card_retarget(gtk_widget_get_first_child(control), measure, NULL);
        wb_card_retarget(gtk_widget_get_last_child(control), &measure->formula, measure->formula);
    }
    if (get_choice(card) == guess_choice(study))
        return;
    /* A list would open with the cursor on the choice for the last study. */
    gtk_box_remove(card->heading, GTK_WIDGET(get_list(card)));
    add_list(card);
}

WbCard *wb_theory_card_new(WbStudies *studies)
{
    WbCard *card = wb_card_new(studies, _("Theory to Compare With"));
    GpssStudy *study = card->study;
    for (int i = 0; i < GPSS_N_PARAMETERS; i++) {
        const char *title = _(gpss_parameters[i].title);
        wb_card_add_labelled(card, title,
                             wb_card_text_field_new(card, &study->parameters[i], title,
                                                    _("a number, a constant or an expression"), 0),
                             NULL);
    }
    add_list(card);
    card->update = update;
    card->refill = refill;
    return card;
}
