#include "app/features/run/questions.h"

#include "app/document/debugging.h"
#include "app/document/history.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "debug/inspect/naming.h"

/* Gives NULL if the text will do, and otherwise what is wrong with it. */
typedef char *(*CheckFunc)(WbRun *run, const char *text);

/* An entry whose text is checked as it is typed. It belongs to the box that it describes. */
typedef struct {
    WbRun *run;
    CheckFunc check;
    GtkWidget *dialog, *entry, *problem;
    WbWindow *window;
    const char *action;
    WbLine line;
} Field;

static void field_free(Field *field)
{
    g_object_unref(field->run);
    g_free(field);
}

static Field *field_of(GtkWidget *box)
{
    return g_object_get_data(G_OBJECT(box), "field");
}

static void check_field(Field *field)
{
    g_autofree char *text = wb_entry_dup_trimmed(field->entry);
    g_autofree char *problem = field->check(field->run, text);

    wb_label_show(field->problem, problem);
    wb_enable_answer(field->dialog, !problem);
}

static Field *ask(WbWindow *window, const char *heading, const char *body, const char *name,
                  const char *text, const WbAnswer *answers, CheckFunc check, WbAnswerFunc answered)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Field *field = g_new0(Field, 1);

    field->window = window;
    field->run = g_object_ref(wb_document_get_run(wb_window_get_document(window)));
    field->check = check;
    field->entry = wb_box_add(box, wb_dialog_entry_new(name, text, NULL));
    field->problem = wb_box_add(box, wb_problem_label_new());
    wb_label_show(field->problem, NULL);
    g_object_set_data_full(G_OBJECT(box), "field", field, (GDestroyNotify)field_free);

    field->dialog = wb_ask(GTK_WIDGET(window), heading, body, box, answers, answered,
                           wb_window_get_document(window));
    g_signal_connect_swapped(field->entry, "changed", G_CALLBACK(check_field), field);
    gtk_widget_grab_focus(field->entry);
    return field;
}

static bool parse_count(const char *text, int64_t *count)
{
    return gpss_number_parse_whole(text, 1, INT32_MAX, count);
}

static char *check_count(WbRun *run, const char *text)
{
    int64_t count;

    if (parse_count(text, &count))
        return NULL;
    g_autofree char *usage =
        g_strdup_printf(_("Type a whole number from 1 to %s."), gpss_number_count(INT32_MAX).text);
    return gpss_number_explain_refusal(text, usage);
}

/* The first that needs no arguments, or else the first; or NULL. */
static const GpssProcedure *find_experiment(const GpssModel *model)
{
    const GpssProcedure *found = NULL;

    for (int32_t i = 0; i < model->n_procedures; i++) {
        const GpssProcedure *procedure = model->procedures[i];
        if (procedure->is_experiment && (!found || (found->n_arguments && !procedure->n_arguments)))
            found = procedure;
    }
    return found;
}

static char *write_conduct(const GpssModel *model, const GpssProcedure *experiment)
{
    GString *command = g_string_new(NULL);

    g_string_printf(command, "CONDUCT %s(", gpss_model_spell(model, experiment->name));
    for (int32_t i = 0; i < experiment->n_arguments; i++)
        g_string_append_printf(command, "%s%s", i ? "," : "",
                               gpss_model_spell(model, experiment->arguments[i]->text));
    return g_string_free(g_string_append_c(command, ')'), FALSE);
}

static void conduct(const Field *field, WbDocument *document)
{
    const GpssModel *model = wb_document_translate(document);
    const GpssProcedure *experiment = find_experiment(model);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    g_autoptr(GError) error = NULL;

    if (!experiment)
        return;
    g_ptr_array_add(options->commands, write_conduct(model, experiment));
    if (wb_run_start(field->run, NULL, options, 0, &error))
        wb_window_show_panel(field->window, "journal");
    else
        wb_show_message(GTK_WIDGET(field->window), _("The Model Cannot Run"), error->message);
}

static void count_answered(gpointer document, const char *id, GtkWidget *box)
{
    const Field *field = field_of(box);
    g_autofree char *text = wb_entry_dup_trimmed(field->entry);
    int64_t count;

    if (wb_window_get_document(field->window) != document)
        return;
    if (g_str_equal(id, "conduct")) {
        conduct(field, document);
    } else if (parse_count(text, &count)) {
        wb_run_set_start_count(field->run, count);
        g_action_group_activate_action(G_ACTION_GROUP(field->window), field->action, NULL);
    }
}

/* A segment of just GENERATE and a counting TERMINATE is a timer, which is meant to fire once. */
static bool has_timer(const GpssModel *model)
{
    int counting = 0, timers = 0;

    for (int32_t i = 0; i < model->n_blocks; i++) {
        const GpssStatement *block = model->blocks[i];
        const GpssExpr *count = block->operands[0];

        if (block->verb != GPSS_VERB_TERMINATE || !count ||
            (count->kind == GPSS_EXPR_INTEGER && count->number == 0))
            continue;
        counting++;

        int32_t start = i - 1;
        while (start > 0 && (model->blocks[start]->verb == GPSS_VERB_SAVEVALUE ||
                             model->blocks[start]->verb == GPSS_VERB_TABULATE))
            start--;
        timers += start >= 0 && model->blocks[start]->verb == GPSS_VERB_GENERATE;
    }
    return counting > 0 && timers == counting;
}

/* The count last given, which History has even after a restart; or 0. */
static int64_t recall_count(WbDocument *document)
{
    const GPtrArray *entries = wb_history_get_entries(wb_document_get_history(document));
    int64_t count = wb_run_get_start_count(wb_document_get_run(document));

    for (guint i = entries->len; count <= 0 && i-- > 0;)
        count = ((const WbHistoryEntry *)entries->pdata[i])->run->options->start_count;
    return count;
}

static int64_t suggest_count(WbDocument *document)
{
    int64_t count = recall_count(document);

    return count > 0 ? count : has_timer(wb_document_get_model(document)) ? 1 : 100;
}

static void ask_count(WbWindow *window, const char *action, const char *button)
{
    WbDocument *document = wb_window_get_document(window);
    const GpssModel *model = wb_document_get_model(document);
    bool is_plain_run = g_str_equal(action, "run") || g_str_equal(action, "restart");
    const GpssProcedure *experiment = is_plain_run ? find_experiment(model) : NULL;
    const WbAnswer answers[] = {
        {"conduct", _("Run the _Experiment")}, {"accept", button, ADW_RESPONSE_SUGGESTED}, {0}};
    bool can_conduct = experiment && experiment->n_arguments == 0;
    g_autoptr(GString) body = g_string_new(
        _("It has no START command. The run ends when TERMINATE blocks have counted down from "
          "this number. For a model with a timer segment, it is usually 1."));

    if (experiment) {
        g_autofree char *command = write_conduct(model, experiment);
        g_string_append(body, "\n\n");
        g_string_append_printf(
            body,
            can_conduct ? _("The model also has an experiment, %s, which makes its own runs.")
                        : _("The model also has an experiment. To run it, type %s under the "
                            "Journal, with values for the arguments."),
            command);
    }
    ask(window, _("How Long Should the Model Run?"), body->str, _("START count"),
        gpss_number_fixed((double)suggest_count(document), 0).text,
        can_conduct ? answers : answers + 1, check_count, count_answered)
        ->action = action;
}

void wb_ask_start_count(WbWindow *window, const char *action)
{
    ask_count(window, action, _("_Run"));
}

void wb_recall_start_count(WbWindow *window, const char *action)
{
    WbDocument *document = wb_window_get_document(window);
    int64_t count = recall_count(document);

    if (count <= 0) {
        ask_count(window, action, _("C_ontinue"));
        return;
    }
    wb_run_set_start_count(wb_document_get_run(document), count);
    g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

static char *check_condition(WbRun *run, const char *text)
{
    g_autoptr(GError) error = NULL;

    return !*text || wb_run_check_expression(run, text, &error) ? NULL : g_strdup(error->message);
}

static void condition_answered(gpointer document, const char *id, GtkWidget *box)
{
    const Field *field = field_of(box);
    g_autofree char *text = wb_entry_dup_trimmed(field->entry);

    wb_run_set_breakpoint(field->run, field->line, *text ? text : NULL);
}

void wb_ask_breakpoint_condition(WbWindow *window, WbLine line)
{
    WbRun *run = wb_document_get_run(wb_window_get_document(window));

    line = wb_run_find_breakpoint_line(run, line);
    if (line.number == 0) {
        wb_toast(GTK_WIDGET(window), _("A breakpoint needs a line with a block."));
        return;
    }

    const char *condition = wb_run_get_breakpoint_condition(run, line);
    g_autofree char *heading = g_strdup_printf(_("Breakpoint on Line %d"), line.number);
    const WbAnswer answers[] = {{"accept", _("_Set"), ADW_RESPONSE_SUGGESTED}, {0}};
    ask(window, heading,
        _("The run pauses when a transaction has entered this block and the condition holds, such "
          "as Q$Line > 5 or P$Kind = 2. With no condition, it pauses every time."),
        _("Condition"), condition ? condition : "", answers, check_condition, condition_answered)
        ->line = line;
}
