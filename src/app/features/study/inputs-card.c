#include "app/document/suggestions.h"
#include "app/features/study/cards.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "project/other-models.h"

enum {
    COUNT_COLUMN = 2,
    FEW_CONSTANTS = 10,
};

static bool is_varied(const GpssStudy *study, const char *name)
{
    for (guint i = 0; i < study->inputs->len; i++)
        if (gpss_study_names_match(((GpssStudyInput *)study->inputs->pdata[i])->name, name))
            return true;
    for (guint i = 0; study->variants && i < study->variants->names->len; i++)
        if (gpss_study_names_match(study->variants->names->pdata[i], name))
            return true;
    return false;
}

static GMenu *list_models(WbCard *card)
{
    GMenu *menu = g_menu_new();
    g_auto(GStrv) names =
        gpss_project_list_models(wb_document_get_project(wb_studies_get_document(card->studies)));
    for (GStrv name = names; *name; name++) {
        if (!g_ptr_array_find_with_equal_func(card->study->models, *name, g_str_equal, NULL))
            wb_menu_append_plain(menu, *name, "win.study-add-model", g_variant_new_string(*name));
    }
    g_menu_append(menu, _("Another _Model…"), "win.study-choose-model");
    return menu;
}

/* The constants that are not varied yet, as written and as shown. */
static GStrv list_constants(WbStudies *studies, GStrv *titles)
{
    const GpssModel *model = wb_document_get_model(wb_studies_get_document(studies));
    g_autoptr(GPtrArray) constants = wb_list_constants(model);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new(), shown = g_strv_builder_new();
    for (guint i = 0; i < constants->len; i++) {
        const GpssStatement *constant = constants->pdata[i];
        g_autofree char *name = gpss_model_dup_text(model, constant->label_span);
        g_autofree char *capacity = g_strdup_printf(_("%s (capacity)"), name);
        if (is_varied(wb_studies_get_current(studies), name))
            continue;
        g_strv_builder_add(names, name);
        g_strv_builder_add(shown, constant->verb == GPSS_VERB_STORAGE ? capacity : name);
    }
    *titles = g_strv_builder_end(shown);
    return g_strv_builder_end(names);
}

static void constant_chosen_cb(gpointer parent, const char *id, GtkWidget *list)
{
    GStrv names = g_object_get_data(G_OBJECT(list), "names");
    guint chosen = gtk_drop_down_get_selected(GTK_DROP_DOWN(list));
    if (chosen < g_strv_length(names))
        gtk_widget_activate_action(parent, "win.study-add-input", "s", names[chosen]);
}

void wb_ask_for_constant(GtkWidget *parent, WbStudies *studies)
{
    g_auto(GStrv) titles = NULL;
    GStrv names = list_constants(studies, &titles);
    GtkDropDown *list = wb_drop_down_new(C_("of the model", "Constant"));
    g_object_set_data_full(G_OBJECT(list), "names", names, (GDestroyNotify)g_strfreev);
    g_autoptr(GtkExpression) text =
        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
    g_object_set(list, "expression", text, "enable-search", TRUE, NULL);
    wb_drop_down_set(list, (const char *const *)titles, WB_CARD_LONGEST_MENU);
    wb_ask_for(parent, _("Add an Input"), NULL, list, _("Vary It"), constant_chosen_cb, parent);
}

static void fill_menu(WbCard *card, GMenu *menu)
{
    g_auto(GStrv) titles = NULL;
    g_auto(GStrv) constants = list_constants(card->studies, &titles);
    g_autoptr(GMenu) names = g_menu_new(), others = g_menu_new();
    guint count = g_strv_length(constants);
    for (guint i = 0; i < MIN(count, WB_CARD_LONGEST_MENU); i++)
        wb_menu_append_plain(names, titles[i], "win.study-add-input",
                             g_variant_new_string(constants[i]));
    if (count > WB_CARD_LONGEST_MENU)
        g_menu_append(names, _("Another _Constant…"), "win.study-choose-constant");
    g_menu_append(others, _("A _Number in the Model…"), "win.study-vary-number");
    g_menu_append(others, _("_Variants from a CSV File…"), "win.study-load-variants");
    g_autoptr(GMenu) models = list_models(card);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(models));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(others));
    /* A long list would push the other choices out of sight. */
    g_menu_insert_section(menu, count > FEW_CONSTANTS ? -1 : 0, NULL, G_MENU_MODEL(names));
}

static void count_values(WbCard *card)
{
    for (guint i = 0; i < card->study->inputs->len; i++) {
        const GpssStudyInput *input = card->study->inputs->pdata[i];
        g_autoptr(GArray) values = gpss_study_parse_values(input->values, NULL);
        g_autofree char *count =
            values ? g_strdup_printf(ngettext("%u value", "%u values", values->len), values->len)
                   : g_strdup("");
        gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(card->grid, COUNT_COLUMN, (int)i)),
                           count);
        wb_widget_set_class(wb_card_find_field(card, &input->values), "error", !values);
    }
}

static void remove_input(GpssStudy *study, gpointer input)
{
    wb_goal_forget(study, ((GpssStudyInput *)input)->name);
    g_ptr_array_remove(study->inputs, input);
}

static GtkWidget *new_name(const char *name)
{
    return g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);
}

static GtkWidget *new_count(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "width-chars", 10,
                        "css-classes", (const char *[]){"dim-label", NULL}, NULL);
}

static void add_input(WbCard *card, GpssStudyInput *input)
{
    g_autofree char *values = g_strdup_printf(_("Values of %s"), input->name);
    g_autofree char *remove = g_strdup_printf(_("Remove %s"), input->name);
    wb_card_add_row(card, new_name(input->name),
                    wb_card_text_field_new(card, &input->values, values, "1; 2; 5", 0),
                    new_count(NULL), wb_card_remove_button_new(card, remove, remove_input, input),
                    NULL);
}

static void remove_variants(GpssStudy *study, gpointer unused)
{
    for (guint i = 0; i < study->variants->names->len; i++)
        wb_goal_forget(study, study->variants->names->pdata[i]);
    g_clear_pointer(&study->variants, gpss_variants_unref);
    study->wants_key = false;
}

static void key_toggled_cb(GtkCheckButton *button, WbCard *card)
{
    card->study->wants_key = gtk_check_button_get_active(button);
    wb_studies_edited(card->studies);
}

static void add_variants(WbCard *card, const GpssVariants *variants)
{
    guint n_rows = variants->labels->len;
    g_autofree char *names = gpss_texts_join(variants->names, ", "),
                    *ignored = gpss_texts_join(variants->ignored, ", ");
    g_autofree char *count = g_strdup_printf(ngettext("%u row", "%u rows", n_rows), n_rows);
    GtkWidget *columns = wb_label_new(names, NULL);
    gtk_widget_set_hexpand(columns, TRUE);
    wb_card_add_row(
        card, new_name(_("Variants:")), columns, new_count(count),
        wb_card_remove_button_new(card, _("Remove the Variants"), remove_variants, NULL), NULL);
    if (*ignored) {
        g_autofree char *hint =
            g_strdup_printf(_("These columns name no constant, and were left out: %s."), ignored);
        gtk_box_append(GTK_BOX(card), wb_label_new(hint, "warning"));
    }
}

static void remove_model(GpssStudy *study, gpointer name)
{
    g_ptr_array_remove(study->models, name);
    /* The points are numbered anew. */
    study->compared[0] = study->compared[1] = 0;
}

static void add_model(WbCard *card, char *name)
{
    g_autofree char *remove = g_strdup_printf(_("Remove %s"), name);
    GtkWidget *label = wb_label_new(name, NULL);
    gtk_widget_set_hexpand(label, TRUE);
    wb_card_add_row(card, new_name(_("Compare with:")), label, new_count(NULL),
                    wb_card_remove_button_new(card, remove, remove_model, name), NULL);
}

static void add_key_choice(WbCard *card)
{
    GtkWidget *key = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Make an answer key"), "active",
                                  card->study->wants_key, NULL);
    g_signal_connect(key, "toggled", G_CALLBACK(key_toggled_cb), card);
    gtk_box_append(GTK_BOX(card), key);
}

WbCard *wb_inputs_card_new(WbStudies *studies)
{
    WbCard *card = wb_card_new(studies, _("What to Vary"));
    const GpssStudy *study = card->study;
    wb_card_add_menu(card, _("Add an Input"), fill_menu);
    for (guint i = 0; i < study->inputs->len; i++)
        add_input(card, study->inputs->pdata[i]);
    if (study->inputs->len > 0)
        wb_card_add_hint(card, _("A list such as 1; 2; 5, or a range such as 1:4 or 10:50:5."));
    else if (!study->variants && !study->models->len)
        wb_card_add_hint(card, _("Nothing: the model runs as it is, with other random numbers each "
                                 "time."));
    for (guint i = 0; i < study->models->len; i++)
        add_model(card, study->models->pdata[i]);
    if (study->variants)
        add_variants(card, study->variants);
    if (study->variants || study->wants_key)
        add_key_choice(card);
    card->update = count_values;
    return card;
}
