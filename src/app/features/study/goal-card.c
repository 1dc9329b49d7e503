#include "app/features/study/cards.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

#include <string.h>

enum {
    MOST_UNSEARCHED = 24
};

static bool is_objective(const GpssStudy *study, const char *name)
{
    return study->goal != GPSS_GOAL_NONE &&
           gpss_study_names_match(study->objective ? study->objective : "", name ? name : "");
}

void wb_goal_follow_renaming(GpssStudy *study, const char *old_name, const char *name)
{
    if (is_objective(study, old_name))
        gpss_study_set_text(&study->objective, name);
}

void wb_goal_forget(GpssStudy *study, const char *name)
{
    if (is_objective(study, name))
        study->goal = GPSS_GOAL_NONE;
}

/* The names of the inputs and the measures, borrowed. The last measure comes first, since an
 * objective such as a cost is added after the usual ones. */
static GPtrArray *list_objectives(const GpssStudy *study)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < study->inputs->len; i++)
        g_ptr_array_add(names, ((GpssStudyInput *)study->inputs->pdata[i])->name);
    for (guint i = study->measures->len; i-- > 0;) {
        char *name = ((GpssStudyMeasure *)study->measures->pdata[i])->name;
        g_ptr_array_add(names, name ? name : "");
    }
    if (study->variants)
        g_ptr_array_extend(names, study->variants->names, NULL, NULL);
    return names;
}

/* The choices are: none, the least of each objective, then the greatest of each. */
static void choose(WbCard *card, guint chosen, gpointer unused)
{
    GpssStudy *study = card->study;
    g_autoptr(GPtrArray) names = list_objectives(study);
    study->goal = GPSS_GOAL_NONE;
    if (chosen == 0 || names->len == 0)
        return;
    study->goal = chosen <= names->len ? GPSS_GOAL_MINIMISE : GPSS_GOAL_MAXIMISE;
    gpss_study_set_text(&study->objective, names->pdata[(chosen - 1) % names->len]);
}

static void update(WbCard *card)
{
    const GpssStudy *study = card->study;
    g_autoptr(GPtrArray) names = list_objectives(study);
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(choices, g_strdup(_("Do not choose one")));
    guint chosen = 0;
    for (GpssGoal goal = GPSS_GOAL_MINIMISE; goal <= GPSS_GOAL_MAXIMISE; goal++) {
        for (guint i = 0; i < names->len; i++) {
            const char *name = names->pdata[i];
            if (goal == study->goal && is_objective(study, name))
                chosen = choices->len;
            g_ptr_array_add(choices, g_strdup_printf(goal == GPSS_GOAL_MINIMISE ? _("Least: %s")
                                                                                : _("Greatest: %s"),
                                                     name));
        }
    }
    GtkDropDown *list = GTK_DROP_DOWN(gtk_widget_get_last_child(GTK_WIDGET(card->heading)));
    wb_drop_down_set(list, (const char *const *)choices->pdata, chosen);
    gtk_drop_down_set_enable_search(list, choices->len > MOST_UNSEARCHED);
    wb_card_show_row(card, card->n_rows - 2,
                     !study->searches && study->goal != GPSS_GOAL_NONE && study->inputs->len > 0 &&
                         !study->variants && study->models->len == 0);
    wb_card_show_row(card, card->n_rows - 1, study->searches);
}

static void set_up_choice(GObject *factory, GtkListItem *item)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL);
    GtkExpression *choice = gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item");
    gtk_expression_bind(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, choice, "string"),
                        label, "label", item);
    gtk_list_item_set_child(item, label);
}

static char *dup_after_colon(GtkStringObject *choice, gpointer unused)
{
    const char *text = gtk_string_object_get_string(choice), *colon = strstr(text, ": ");
    return g_strdup(colon ? colon + 2 : text);
}

static bool focus_search(GtkWidget *widget)
{
    if (!gtk_widget_get_visible(widget))
        return false;
    if (GTK_IS_SEARCH_ENTRY(widget))
        return gtk_widget_grab_focus(widget);
    GtkWidget *child = gtk_widget_get_first_child(widget);
    while (child && !focus_search(child))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

static void list_shown_cb(GtkWidget *popover, gpointer unused)
{
    focus_search(popover);
}

/* GTK's search matches only the start of a text. This makes "co" find "Least: Cost". */
static void search_by_names(GtkDropDown *self)
{
    g_autoptr(GtkExpression) searched = gtk_cclosure_expression_new(
        G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK(dup_after_colon), NULL, NULL);
    gtk_drop_down_set_expression(self, searched);
    /* GTK's own rows would show only the searched text. */
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_choice), NULL);
    gtk_drop_down_set_list_factory(self, factory);
    /* The first time that it opens, GTK gives the keys to the list. */
    g_signal_connect_after(gtk_widget_get_last_child(GTK_WIDGET(self)), "show",
                           G_CALLBACK(list_shown_cb), NULL);
}

static void add_button(WbCard *card, const char *label, const char *action, const char *tooltip)
{
    wb_card_add_row(card,
                    g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "halign",
                                 GTK_ALIGN_START, "tooltip-text", tooltip, NULL),
                    NULL);
}

WbCard *wb_goal_card_new(WbStudies *studies)
{
    WbCard *card = wb_card_new(studies, _("The Best Point"));
    const GpssStudy *study = card->study;
    GtkDropDown *list =
        wb_card_choice_new(card, _("Objective"), (const char *[]){NULL}, 0, choose, NULL);
    search_by_names(list);
    wb_box_add(card->heading, list);
    wb_card_add_hint(card, _("It is chosen among the points that meet the limits above."));
    add_button(card, _("Search for the Best"), "win.study-search",
               _("Runs only the promising points, however many there are in all"));
    add_button(card, _("Run Every Point Instead"), "win.study-use-grid",
               _("The study now searches, and so runs only the promising points"));
    gtk_widget_set_visible(GTK_WIDGET(card), study->inputs->len > 0 || study->variants ||
                                                 study->models->len > 0 || study->goal ||
                                                 study->searches);
    card->update = update;
    return card;
}
