#include "app/features/data/put-dialog.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "lang/building/draws.h"
#include "lang/editing/describe.h"

#include <string.h>

#define STATE "put-state"

typedef struct {
    GtkWidget *dialog;
    GtkDropDown *chooser;
    GtkLabel *preview;
    WbFitPutFunc done;
    WbDocument *document;
    GpssModel *model;
    GpssFits *fits;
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
    gpss_fits_unref(self->fits);
    g_ptr_array_unref(self->places);
    g_clear_pointer(&self->edits, gpss_edits_free);
    g_free(self->operand);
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

/* One that mentions the heading; or else the selected one; or else the first ADVANCE. */
static int rate_place(const GpssStatement *place, const char *description, const char *heading,
                      const GpssStatement *selected)
{
    g_autofree char *stem = g_strstrip(g_strndup(heading, strcspn(heading, "([,")));
    bool mentions = *stem && g_str_match_string(stem, description, FALSE);
    return 4 * mentions + 2 * (place == selected) + (place->verb == GPSS_VERB_ADVANCE);
}

static void chosen_cb(State *self)
{
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&self->edits, gpss_edits_free);
    g_clear_pointer(&self->operand, g_free);
    GpssDraw draw = {get_place(self), self->fits->ranking->data, self->candidate,
                     self->fits->heading};
    self->edits = gpss_draw_write(self->model, &draw, &self->operand, &error);
    g_autoptr(GString) text = g_string_new(error ? error->message : NULL);
    for (guint i = 0; self->edits && i < self->edits->list->len; i++) {
        const char *added = gpss_edits_get(self->edits, i)->text;
        int length = (int)strcspn(added, "\n");
        g_string_append_printf(text, "%.*s%s", length, added, added[length] ? "\n…\n" : "");
    }
    while (g_string_replace(text, "\t", " ", 0) + g_string_replace(text, "  ", " ", 0) > 0)
        continue;
    gtk_label_set_text(self->preview, text->str);
    wb_widget_set_class(self->preview, "error", error);
    wb_widget_set_class(self->preview, "monospace", !error);
    wb_enable_answer(self->dialog, "put", !error);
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
    for (const char *c = gpss_edits_get(self->edits, 0)->text; *c; c++)
        line.number += *c == '\n';
    wb_document_select_line(self->document, line, parent);
    self->done(parent, self->fits, self->candidate, self->operand);
}

static GtkWidget *make_form(State *self, const GpssStatement *selected)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    guint best = 0;
    for (int i = 0, most = 0; i < (int)self->places->len; i++) {
        g_ptr_array_add(names, describe_place(self->model, self->places->pdata[i]));
        int rating =
            rate_place(self->places->pdata[i], names->pdata[i], self->fits->heading, selected);
        best = rating > most ? (guint)i : best;
        most = MAX(most, rating);
    }
    self->chooser = wb_drop_down_new(_("Where to put it"));
    wb_drop_down_set(self->chooser, (const char *const *)names->pdata, best);
    self->preview = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                 "xalign", 0.0, NULL);
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
    gtk_widget_set_size_request(form, 440, -1);
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->chooser));
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->preview));
    g_object_set_data_full(G_OBJECT(form), STATE, self, free_state);
    g_signal_connect_swapped(self->chooser, "notify::selected", G_CALLBACK(chosen_cb), self);
    return form;
}

void wb_put_fit(GtkWidget *parent, WbDocument *document, GpssFits *fits,
                const GpssCandidate *candidate, WbFitPutFunc done)
{
    GpssModel *model = wb_document_translate(document);
    WbLine line = wb_document_get_selected_line(document);
    int32_t file = gpss_model_find_file(model, line.path);
    const GpssStatement *selected =
        file >= 0 && line.number > 0 ? gpss_statement_at_line(model, file, line.number) : NULL;
    g_autoptr(GPtrArray) places = gpss_model_list_draws(model, selected);
    g_autoptr(GError) error = NULL;
    if (!gpss_model_check(model, &error) || places->len == 0) {
        wb_show_message(parent, _("It Cannot Be Put in the Model"),
                        error ? error->message
                              : _("The model has no ADVANCE or GENERATE yet. Write or draw the "
                                  "block first."));
        return;
    }
    State *self = g_new(State, 1);
    *self = (State){.done = done,
                    .document = g_object_ref(document),
                    .model = gpss_model_ref(model),
                    .fits = gpss_fits_ref(fits),
                    .candidate = candidate,
                    .places = g_steal_pointer(&places)};
    const WbAnswer answers[] = {{"put", _("_Put"), ADW_RESPONSE_SUGGESTED}, {0}};
    self->dialog = wb_ask(parent, _("Put in the Model"),
                          candidate->is_rejected
                              ? _("The tests reject this distribution. Choose the block that is to "
                                  "draw from it all the same.")
                              : _("Choose the block that is to draw these values."),
                          make_form(self, selected), answers, answered_cb, parent);
    chosen_cb(self);
}
