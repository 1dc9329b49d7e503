#include "app/document/suggestions.h"
#include "app/features/study/cards.h"
#include "app/features/study/number-dialog.h"
#include "app/features/study/spread-dialog.h"
#include "app/features/study/study-panel-private.h"
#include "app/shell/other-models.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "data/variants.h"
#include "study/baseline.h"

static void run_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    WbStudies *studies = wb_study_panel_reveal(self, "plan");
    wb_study_results_page_show(self->results, NULL);
    if (wb_studies_run(studies))
        wb_study_panel_reveal(self, "results");
    else
        wb_toast(data, _("The study cannot run yet"));
}

static void set_searching(WbStudyPanel *self, bool searches)
{
    WbStudies *studies = wb_study_panel_reveal(self, "plan");
    /* The field with the typo might be hidden by the change. */
    if (wb_studies_has_typos(studies))
        return;
    wb_studies_get_current(studies)->searches = searches;
    wb_studies_edited(studies);
}

static void search_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    set_searching(self, true);
    run_cb(action, parameter, self);
}

static void use_grid_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    set_searching(self, false);
}

static void apply_best_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    GpssStudyResults *shown = self->studies ? wb_studies_get_results(self->studies) : NULL;
    if (!shown || shown->best < 0)
        return;
    g_autoptr(GpssStudyResults) results = gpss_study_results_ref(shown);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssModel) model = gpss_model_ref(wb_document_translate(self->panel.document));
    g_autoptr(GpssEdits) edits =
        gpss_study_plan_dup_edits(results->plan, (guint)results->best, model, &error);
    WbStudies *studies = self->studies;
    if (!edits) {
        wb_toast(data, error->message);
    } else if (wb_document_apply_edits(self->panel.document, edits)) {
        gpss_study_note_applied(wb_studies_get_current(studies), model, results->plan,
                                (guint)results->best);
        wb_studies_edited(studies);
        wb_toast(data, _("The model now has these values"));
    }
}

static void cancel_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    wb_studies_cancel(self->studies);
}

static void add_input(GtkWidget *panel, const char *name)
{
    WbStudyPanel *self = WB_STUDY_PANEL(panel);
    if (!self->panel.document)
        return;
    WbStudies *studies = wb_study_panel_reveal(self, "plan");
    g_autofree char *values = wb_suggest_values(wb_document_translate(self->panel.document), name);
    GpssStudyInput *input = gpss_study_add_input(wb_studies_get_current(studies), name, values);
    wb_studies_replaced(studies);
    wb_study_form_focus(self->form, &input->values);
}

static void add_input_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const char *name = g_variant_get_string(parameter, NULL);
    if (*name)
        add_input(self, name);
}

static void choose_constant_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_ask_for_constant(self, wb_study_panel_reveal(self, "plan"));
}

static void vary_number_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    wb_name_number(data, self->panel.document, add_input);
}

static void tell_of_constant(GtkWidget *panel, const char *name)
{
    g_autofree char *text = g_strdup_printf(_("%s is now a constant"), name);
    g_autofree char *action = g_strconcat("win.study-add-input::", name, NULL);
    wb_toast_with_action(panel, text, _("Vary It"), action);
}

static void name_number_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    wb_name_number(data, self->panel.document, tell_of_constant);
}

static void go_live(GtkWidget *panel, const char *name)
{
    g_settings_set_boolean(wb_get_preferences(), "live", TRUE);
}

static void add_slider_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    if (self->panel.run)
        wb_name_number(data, self->panel.document, go_live);
}

static void load_variants(gpointer data, const char *path)
{
    WbStudyPanel *self = data;
    if (!self->panel.document)
        return;
    g_autoptr(GError) error = NULL;
    GpssVariants *variants =
        gpss_variants_load(path, NULL, wb_document_translate(self->panel.document), &error);
    if (!variants) {
        wb_show_message(data, _("The Variants Cannot Be Read"), error->message);
        return;
    }
    WbStudies *studies = wb_study_panel_reveal(self, "plan");
    GpssStudy *study = wb_studies_get_current(studies);
    g_clear_pointer(&study->variants, gpss_variants_unref);
    study->variants = variants;
    study->wants_key = true;
    wb_studies_replaced(studies);
}

static void load_variants_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const WbFileType types[] = {
        {_("Spreadsheets"), "csv tsv txt xlsx xlsm"}, {_("All files")}, {NULL}};
    wb_choose_open(self, _("Open a Table of Variants"), types, false, load_variants, self);
}

/* The paired test and the analysis of variance are what a second model is added for. */
static void add_model(gpointer panel, const char *name)
{
    WbStudies *studies = wb_study_panel_reveal(panel, "plan");
    GpssStudy *study = wb_studies_get_current(studies);
    const GpssStudyPlan *plan = wb_studies_get_plan(studies);
    if (!study->models->len) {
        study->wants_anova = true;
        study->compared[0] = 1;
        study->compared[1] = plan ? (int32_t)plan->n_points + 1 : 2;
    }
    gpss_study_add_model(study, name);
    wb_studies_replaced(studies);
}

static void add_model_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    add_model(self, g_variant_get_string(parameter, NULL));
}

static void choose_model_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_choose_other_model(self, add_model);
}

static GpssStudyMeasure *find_expression(const GpssStudy *study, const char *expression)
{
    for (guint i = 0; i < study->measures->len && *expression; i++) {
        GpssStudyMeasure *measure = study->measures->pdata[i];
        if (measure->expression && gpss_study_names_match(measure->expression, expression))
            return measure;
    }
    return NULL;
}

static char *choose_measure_name(const GpssStudy *study, const char *wish)
{
    char *name = *wish ? g_strdup(wish) : NULL;
    for (guint number = *wish ? 2 : study->measures->len + 1;
         !name || gpss_study_find_measure(study, name) >= 0; number++) {
        g_free(name);
        name = g_strdup_printf("%s %u", *wish ? wish : _("Measure"), number);
    }
    return name;
}

static void add_measure_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    const char *wish, *expression;
    g_variant_get(parameter, "(&s&s)", &wish, &expression);
    WbStudies *studies = wb_study_panel_reveal(self, "plan");
    GpssStudy *study = wb_studies_get_current(studies);
    GpssStudyMeasure *measure = find_expression(study, expression);
    if (measure) {
        wb_toast(data, _("The study measures this already"));
    } else if (study->measures->len < GPSS_STUDY_MAX_MEASURES) {
        g_autofree char *name = choose_measure_name(study, wish);
        measure = gpss_study_add_measure(study, name, expression);
        measure->quantity = gpss_study_guess_quantity(expression);
        wb_studies_replaced(studies);
    } else {
        g_autofree char *text =
            g_strdup_printf(_("A study has at most %d measures."), GPSS_STUDY_MAX_MEASURES);
        wb_toast(data, text);
        return;
    }
    wb_study_form_focus(self->form, &measure->name);
}

static void remove_usual_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    WbStudies *studies = wb_study_panel_reveal(self, "plan");
    g_autoptr(GpssStudy) usual = wb_suggest_study(self->panel.document, NULL);
    if (gpss_study_remove_unused_measures(wb_studies_get_current(studies), usual))
        wb_studies_replaced(studies);
    else
        wb_toast(data, _("All the measures are your own, or are in use"));
}

static void add_spread_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbStudyPanel *self = data;
    wb_ask_for_spread(data, self->panel.document);
}

static void pick_figure_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_widget_activate_action(self, "win.report-page", "s", "tables");
    wb_toast(self, _("Select a figure, then press “To the Study”"));
}

static void new_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_studies_add(wb_study_panel_reveal(self, "plan"), NULL);
}

/* `path` is NULL for the model's own commands. */
static void convert_runs(gpointer data, const char *path)
{
    WbStudyPanel *self = data;
    if (!self->panel.document)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssStudy) study = wb_suggest_replications(self->panel.document, path, &error);
    if (!study) {
        wb_show_message(data, _("The Commands Cannot Become a Study"), error->message);
        return;
    }
    wb_studies_adopt(wb_study_panel_reveal(self, "plan"), study);
    wb_toast(data, _("The study starts each run afresh, with seeds of its own"));
}

static void from_model_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    convert_runs(self, NULL);
}

static void from_file_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const WbFileType types[] = {{_("Command files"), "txt gps gpss"}, {_("All files")}, {NULL}};
    wb_choose_open(self, _("Open a File of Repeated Runs"), types, false, convert_runs, self);
}

static void duplicate_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    WbStudies *studies = wb_study_panel_reveal(self, "plan");
    wb_studies_add(studies, wb_studies_get_current(studies));
}

static void name_given_cb(gpointer studies, const char *id, GtkWidget *field)
{
    g_autofree char *name = wb_entry_dup_trimmed(field);
    if (!*name)
        return;
    gpss_study_set_text(&wb_studies_get_current(studies)->name, name);
    wb_studies_edited(studies);
}

static WbStudies *reveal_as_it_is(WbStudyPanel *self)
{
    return wb_study_panel_reveal(self, gtk_stack_get_visible_child_name(self->pages));
}

static void rename_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    WbStudies *studies = reveal_as_it_is(self);
    GtkWidget *field =
        wb_dialog_entry_new(C_("title", "Name"), wb_studies_get_current(studies)->name, NULL);
    wb_ask_for(self, _("Rename the Study"), NULL, field, _("_Rename"), name_given_cb, studies);
}

static void deletion_agreed_cb(gpointer studies, const char *id, GtkWidget *extra)
{
    wb_studies_remove_current(studies);
}

static void delete_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    WbStudies *studies = reveal_as_it_is(self);
    g_autofree char *body = g_strdup_printf(_("The plan and the results of “%s” will be lost."),
                                            wb_studies_get_current(studies)->name);
    const WbAnswer answers[] = {{"delete", _("_Delete"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
    wb_ask(self, _("Delete the Study?"), body, NULL, answers, deletion_agreed_cb, studies);
}

void wb_study_panel_add_commands(WbStudyPanel *self)
{
    static const WbCommand commands[] = {
        {{"study-run", run_cb},
         N_("Run the Stud_y"),
         "<Shift><Control>r",
         WB_GROUP_RUN,
         WB_COMMAND_NEEDS_DOCUMENT},
        {{"add-slider", add_slider_cb}},
        {{"name-number", name_number_cb},
         N_("Turn a Number into a _Constant…"),
         "<Shift>F2",
         WB_GROUP_EDIT,
         WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-cancel", cancel_cb}},
        {{"study-search", search_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-use-grid", use_grid_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-apply-best", apply_best_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-add-input", add_input_cb, "s"}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-add-model", add_model_cb, "s"}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-choose-model", choose_model_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-choose-constant", choose_constant_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-vary-number", vary_number_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-load-variants", load_variants_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-add-measure", add_measure_cb, "(ss)"}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-remove-usual", remove_usual_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-add-spread", add_spread_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-pick-figure", pick_figure_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-new", new_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-from-model", from_model_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-from-file", from_file_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-duplicate", duplicate_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-rename", rename_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"study-delete", delete_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
    };
    wb_window_add_commands(self->panel.window, commands, G_N_ELEMENTS(commands), self);
}
