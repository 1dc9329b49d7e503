#include "app/document/suggestions.h"
#include "app/features/study/cards.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

enum {
    NAME_CHARS = 20,
    LONG_NAME_CHARS = 25,
    LIMIT_CHARS = 6,
    ROWS_PER_STEP = 4,
};

enum {
    NAME_COLUMN,
    EXPRESSION_COLUMN,
    LEAST_COLUMN,
    MOST_COLUMN,
    REMOVE_COLUMN,
};

static const struct {
    GpssEntityKind entity;
    const char *title;
} groups[] = {
    {GPSS_ENTITY_NONE, N_("Your measures")},
    {GPSS_SUGGESTED_OUTCOME, N_("Losses and throughput")},
    {GPSS_ENTITY_FACILITY, N_("Facilities")},
    {GPSS_ENTITY_STORAGE, N_("Storages")},
    {GPSS_ENTITY_QUEUE, N_("Queues")},
    {GPSS_ENTITY_TABLE, N_("Tables")},
    {GPSS_ENTITY_SAVEVALUE, N_("Savevalues")},
    {GPSS_ENTITY_VARIABLE, N_("Variables")},
    {GPSS_ENTITY_BLOCK, N_("Blocks")},
};

static void fill_menu(WbCard *card, GMenu *menu)
{
    g_autoptr(GArray) measures = wb_suggest_measures(wb_studies_get_document(card->studies));
    for (gsize group = 0; group < G_N_ELEMENTS(groups); group++) {
        g_autoptr(GMenu) items = g_menu_new();
        for (guint i = 0, count = 0; i < measures->len && count <= WB_CARD_LONGEST_MENU; i++) {
            const GpssSuggestedMeasure *measure = &g_array_index(measures, GpssSuggestedMeasure, i);
            if (measure->entity != groups[group].entity ||
                gpss_study_find_measure(card->study, measure->name) >= 0)
                continue;
            if (count++ < WB_CARD_LONGEST_MENU)
                wb_menu_append_plain(items, measure->name, "win.study-add-measure",
                                     g_variant_new("(ss)", measure->name, measure->expression));
            else
                g_menu_append(items, _("_Another, from the Report…"), "win.study-pick-figure");
        }
        if (g_menu_model_get_n_items(G_MENU_MODEL(items)) > 0)
            g_menu_append_submenu(menu, _(groups[group].title), G_MENU_MODEL(items));
    }
    g_autoptr(GMenu) others = g_menu_new();
    g_menu_append(others, _("A _Percentile or a Share…"), "win.study-add-spread");
    g_menu_append(others, _("Any _Expression"), "win.study-add-measure(('', ''))");
    g_menu_append(others, _("A Figure of the _Report…"), "win.study-pick-figure");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(others));
}

static const char *read_name(GpssStudy *study, const char *text, gpointer target)
{
    wb_goal_follow_renaming(study, *(char **)target, text);
    gpss_study_set_text(target, text);
    return NULL;
}

static const char *read_expression(GpssStudy *study, const char *text, gpointer target)
{
    GpssStudyMeasure *measure = target;
    /* What the user said that it is in the theory outlasts an edit; a guess does not. */
    if (measure->quantity ==
        gpss_study_guess_quantity(measure->expression ? measure->expression : ""))
        measure->quantity = gpss_study_guess_quantity(text);
    gpss_study_set_text(&measure->expression, text);
    return NULL;
}

static const char *read_limit(GpssStudy *study, const char *text, gpointer target)
{
    double limit = NAN;
    if (*text && !gpss_number_parse(text, &limit))
        return _("give a number, or leave it empty.");
    *(double *)target = limit;
    return NULL;
}

static void remove_measure(GpssStudy *study, gpointer measure)
{
    wb_goal_forget(study, ((GpssStudyMeasure *)measure)->name);
    g_ptr_array_remove(study->measures, measure);
}

static GtkWidget *get_cell(WbCard *card, int column, int row)
{
    return gtk_grid_get_child_at(card->grid, column, row);
}

static void fill_limit(GtkWidget *field, double *limit)
{
    wb_card_retarget(field, limit, isnan(*limit) ? NULL : gpss_number_editable(*limit).text);
}

/* Row 0 has the headings. */
static void fill_row(WbCard *card, int row)
{
    GpssStudyMeasure *measure = card->study->measures->pdata[row - 1];
    GtkWidget *name = get_cell(card, NAME_COLUMN, row);
    wb_card_retarget(name, &measure->name, measure->name);
    /* Long names often differ only at their ends, so they take more room where there is some. */
    int length = measure->name ? (int)g_utf8_strlen(measure->name, -1) : 0;
    gtk_editable_set_max_width_chars(GTK_EDITABLE(name),
                                     CLAMP(length, NAME_CHARS, LONG_NAME_CHARS));
    wb_card_retarget(get_cell(card, EXPRESSION_COLUMN, row), measure, measure->expression);
    fill_limit(get_cell(card, LEAST_COLUMN, row), &measure->at_least);
    fill_limit(get_cell(card, MOST_COLUMN, row), &measure->at_most);
    wb_card_retarget(get_cell(card, REMOVE_COLUMN, row), measure, NULL);
}

static void add_row(WbCard *card)
{
    guint number = (guint)card->n_rows;
    g_autofree char *name = g_strdup_printf(_("Name of measure %u"), number);
    g_autofree char *expression = g_strdup_printf(_("Expression of measure %u"), number);
    g_autofree char *least = g_strdup_printf(_("Lower limit of measure %u"), number);
    g_autofree char *most = g_strdup_printf(_("Upper limit of measure %u"), number);
    g_autofree char *remove = g_strdup_printf(_("Remove Measure %u"), number);
    wb_card_add_row(
        card, wb_card_field_new(card, read_name, NULL, name, NULL, NULL, NAME_CHARS),
        wb_card_field_new(card, read_expression, NULL, expression, NULL, "N$Lost/N$Came", 0),
        wb_card_field_new(card, read_limit, NULL, least, NULL, NULL, LIMIT_CHARS),
        wb_card_field_new(card, read_limit, NULL, most, NULL, NULL, LIMIT_CHARS),
        wb_card_remove_button_new(card, remove, remove_measure, NULL), NULL);
    fill_row(card, card->n_rows - 1);
}

static void update(WbCard *card)
{
    int count = (int)card->study->measures->len;
    for (int added = 0; card->may_grow && added < ROWS_PER_STEP && card->n_rows <= count; added++)
        add_row(card);
    card->lacks_rows = card->n_rows <= count;
    wb_card_show_row(card, 0, count > 0);
}

/* Fields are slow to make and to free, so the next study takes them over. */
static void refill(WbCard *card)
{
    wb_card_cut_rows(card, 1 + (int)card->study->measures->len);
    for (int row = 1; row < card->n_rows; row++)
        fill_row(card, row);
}

static GtkWidget *new_heading(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "css-classes",
                        (const char *[]){"caption", "dim-label", NULL}, NULL);
}

WbCard *wb_measures_card_new(WbStudies *studies)
{
    WbCard *card = wb_card_new(studies, _("What to Measure"));
    wb_card_add_menu(card, _("Add a Measure"), fill_menu);
    wb_card_add_row(card, new_heading(C_("title", "Name")), new_heading(_("Expression")),
                    new_heading(_("At least")), new_heading(_("At most")), NULL);
    card->update = update;
    card->refill = refill;
    return card;
}
