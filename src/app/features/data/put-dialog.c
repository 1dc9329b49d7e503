#include "app/features/data/put-dialog.h"

#include "app/features/data/memory.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "lang/building/draws.h"
#include "lang/editing/describe.h"
#include "lang/shifts.h"

#include <string.h>

#define STATE "put-state"

typedef struct {
    GtkWidget *dialog;
    GtkDropDown *chooser;
    GtkLabel *preview;
    WbFitPutFunc done;
    WbDocument *document;
    GpssModel *model;
    GpssFits *fits; /* NULL for arrival rates */
    char *column;   /* the name that the project has for the values */
    GpssRates rates;
    GtkDropDown *unit, *start;
    const GpssCandidate *candidate;
    GPtrArray *places;
    GpssEdits *edits; /* for the chosen place, or NULL */
    char *operand;
} State;

static void free_state(gpointer data)
{
    State *self = data;
    g_object_unref(self->document);
    gpss_model_unref(self->model);
    g_clear_pointer(&self->fits, gpss_fits_unref);
    g_ptr_array_unref(self->places);
    g_clear_pointer(&self->edits, gpss_edits_free);
    g_free(self->operand);
    g_free(self->column);
    g_free(self);
}

static const GpssStatement *get_place(const State *self)
{
    return self->places->pdata[gtk_drop_down_get_selected(self->chooser)];
}

static char *describe_place(const GpssModel *model, const GpssStatement *place)
{
    g_autofree char *brief = gpss_statement_dup_brief(model, place);
    g_autofree char *file = g_path_get_basename(model->files[place->span.file].name);
    GString *text = g_string_new(NULL);
    if (place->span.file > 0)
        g_string_append_printf(text, "%s:", file);
    g_string_append_printf(text, "%d  ", place->span.line);
    if (place->label)
        g_string_append_printf(text, "%s ", gpss_model_spell(model, place->label));
    g_string_append(text, brief);
    if (place->comment)
        g_string_append_printf(text, " ; %s", place->comment);
    return g_string_free(text, FALSE);
}

static guint guess_place(const State *self, const GpssStatement *selected)
{
    g_autoptr(GPtrArray) uses = wb_data_list_uses(self->document, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GpssDrawHints hints = {self->fits ? self->fits->heading : "", selected};
    for (guint i = 0; i < uses->len; i++) {
        const GpssDataUse *use = uses->pdata[i];
        if (g_strcmp0(use->name, self->column) == 0)
            hints.own = use->operands;
        else if (use->operands)
            g_strv_builder_addv(builder, (const char **)use->operands);
    }
    g_auto(GStrv) others = g_strv_builder_end(builder);
    hints.others = others;
    return gpss_draw_guess_place(self->model, self->places, &hints);
}

static GpssEdits *write_edits(State *self, GError **error)
{
    if (self->fits) {
        GpssDraw draw = {get_place(self), self->fits->ranking->data, self->candidate,
                         self->fits->heading};
        return gpss_draw_write(self->model, &draw, &self->operand, error);
    }
    self->rates.unit = wb_unit_choice_get_seconds(self->unit);
    self->rates.start = (int)gtk_drop_down_get_selected(self->start);
    return gpss_rates_write(self->model, get_place(self), &self->rates, &self->operand, error);
}

/* The changed lines, without their comments or a FUNCTION's points. */
static void describe_rates(GString *text, const GpssEdits *edits)
{
    g_autoptr(GRegex) passed = g_regex_new(" *;.*|^\\d+,.*\\n?", G_REGEX_MULTILINE, 0, NULL);
    for (guint i = 0; i < edits->list->len; i++) {
        g_autofree char *lines =
            g_regex_replace_literal(passed, gpss_edits_get(edits, i)->text, -1, 0, "", 0, NULL);
        gpss_list_append(text, "\n", "%s", g_strstrip(lines));
    }
}

static void chosen_cb(State *self)
{
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&self->edits, gpss_edits_free);
    g_clear_pointer(&self->operand, g_free);
    self->edits = write_edits(self, &error);
    g_autoptr(GString) text = g_string_new(error ? error->message : NULL);
    if (self->edits && !self->fits)
        describe_rates(text, self->edits);
    for (guint i = 0; self->edits && self->fits && i < self->edits->list->len; i++) {
        const char *added = gpss_edits_get(self->edits, i)->text;
        int length = (int)strcspn(added, "\n");
        g_string_append_printf(text, "%s%.*s%s%s", i ? "\n" : "", length, added,
                               added[length] ? "\n…" : "",
                               *added ? "" : _("The old FUNCTION is removed."));
    }
    while (g_string_replace(text, "\t", " ", 0) + g_string_replace(text, "  ", " ", 0) > 0)
        continue;
    gtk_label_set_text(self->preview, text->str);
    wb_widget_set_class(self->preview, "error", error);
    wb_widget_set_class(self->preview, "monospace", !error);
    wb_enable_answer(self->dialog, !error);
}

static void answered_cb(gpointer parent, const char *answer, GtkWidget *form)
{
    const State *self = g_object_get_data(G_OBJECT(form), STATE);
    if (!self->edits)
        return;
    if (!wb_document_apply_edits(self->document, self->edits)) {
        wb_toast(parent, _("The model has changed meanwhile. Try again."));
        return;
    }
    WbLine line = wb_line_of_statement(self->model, get_place(self));
    const GpssEdit *first = gpss_edits_get(self->edits, 0);
    bool is_above = first->file == get_place(self)->span.file && first->start.line <= line.number;
    line.number -= is_above ? first->end.line - first->start.line : 0;
    for (const char *c = first->text; is_above && *c; c++)
        line.number += *c == '\n';
    wb_document_select_line(self->document, line, parent);
    if (self->done)
        self->done(parent, self->fits, self->candidate, self->operand);
}

static GtkWidget *make_clock(State *self)
{
    int minute = 60 * self->rates.start;
    gpss_rates_read_clock(self->model, &self->rates.unit, &minute);
    g_autoptr(GPtrArray) hours = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (int hour = 0; hour < GPSS_HOURS_IN_DAY; hour++)
        g_ptr_array_add(hours, g_strdup_printf("%02d:00", hour));
    self->unit = wb_unit_choice_new();
    wb_unit_choice_set_seconds(self->unit, self->rates.unit);
    self->start = wb_drop_down_new(_("The run begins at"));
    wb_drop_down_set(self->start, (const char *const *)hours->pdata, (guint)minute / 60);
    GtkGrid *grid = wb_grid_new();
    wb_grid_add_row(grid, _("Unit of time"), self->unit);
    wb_grid_add_row(grid, _("The run begins at"), self->start);
    gtk_widget_set_hexpand(GTK_WIDGET(self->unit), TRUE);
    g_signal_connect_swapped(self->unit, "notify::selected", G_CALLBACK(chosen_cb), self);
    g_signal_connect_swapped(self->start, "notify::selected", G_CALLBACK(chosen_cb), self);
    return GTK_WIDGET(grid);
}

static GtkWidget *make_form(State *self, const GpssStatement *selected)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < self->places->len; i++)
        g_ptr_array_add(names, describe_place(self->model, self->places->pdata[i]));
    self->chooser = wb_drop_down_new(_("Where to put it"));
    wb_drop_down_set(self->chooser, (const char *const *)names->pdata, guess_place(self, selected));
    self->preview = wb_label_new(NULL, NULL);
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
    gtk_widget_set_size_request(form, 440, -1);
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->chooser));
    if (!self->fits)
        gtk_box_append(GTK_BOX(form), make_clock(self));
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->preview));
    g_object_set_data_full(G_OBJECT(form), STATE, self, free_state);
    g_signal_connect_swapped(self->chooser, "notify::selected", G_CALLBACK(chosen_cb), self);
    return form;
}

/* Takes over the references in `given`. */
static void ask(GtkWidget *parent, State given, const char *question, const char *if_no_place)
{
    State *self = g_memdup2(&given, sizeof given);
    self->model = gpss_model_ref(wb_document_translate(self->document));
    WbLine line = wb_document_get_selected_line(self->document);
    int32_t file = gpss_model_find_file(self->model, line.path);
    const GpssStatement *selected = file >= 0 && line.number > 0
                                        ? gpss_statement_at_line(self->model, file, line.number)
                                        : NULL;
    self->places = gpss_model_list_draws(self->model, selected);
    g_autofree bool *shifts = gpss_model_mark_shifts(self->model);
    for (guint i = self->places->len; !self->fits && i-- > 0;) {
        const GpssStatement *place = self->places->pdata[i];
        if (place->verb != GPSS_VERB_GENERATE || (shifts && shifts[place->block]))
            g_ptr_array_remove_index(self->places, i);
    }
    g_autoptr(GError) error = NULL;
    if (!gpss_model_check(self->model, &error) || self->places->len == 0) {
        wb_show_message(parent, _("It Cannot Be Put in the Model"),
                        error ? error->message : if_no_place);
        free_state(self);
        return;
    }
    self->dialog = wb_ask_for(parent, _("Put in the Model"), question, make_form(self, selected),
                              _("_Put"), answered_cb, parent);
    chosen_cb(self);
}

void wb_put_fit(GtkWidget *parent, WbDocument *document, const char *column, GpssFits *fits,
                const GpssCandidate *candidate, WbFitPutFunc done)
{
    ask(parent,
        (State){.done = done,
                .document = g_object_ref(document),
                .column = g_strdup(column),
                .fits = gpss_fits_ref(fits),
                .candidate = candidate},
        candidate->is_rejected
            ? _("The tests reject this distribution. Choose the block that is to "
                "draw from it all the same.")
            : _("Choose the block that is to draw these values."),
        _("The model has no ADVANCE or GENERATE yet. Write or draw the block first."));
}

void wb_put_rates(GtkWidget *parent, WbDocument *document, const GpssRates *rates,
                  WbFitPutFunc done)
{
    ask(parent, (State){.done = done, .document = g_object_ref(document), .rates = *rates},
        _("Choose the GENERATE that is to make these arrivals."),
        _("The model has no GENERATE for its customers yet. Write or draw the block first."));
}
