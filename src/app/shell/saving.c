#include "app/shell/saving.h"

#include "app/document/document-file.h"
#include "app/document/parts.h"
#include "app/shell/recent.h"
#include "app/shell/session.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "replay/seed-line.h"
#include "source/disk.h"
#include "source/output.h"

enum {
    MOST_NAMED = 8
};

static void choose_name(WbTab *self);

static GpssSourceFormat utf8_format(const GpssSourceFormat *format)
{
    return (GpssSourceFormat){.encoding = g_intern_string("UTF-8"), .line_end = format->line_end};
}

/* A container saved under a text file's name becomes text. */
static GpssSourceFormat format_for(WbDocument *document, GFile *file)
{
    static const char *const suffixes[] = {
        [GPSS_SOURCE_PLAIN] = "",
        [GPSS_SOURCE_RTF] = ".rtf",
        [GPSS_SOURCE_NATIVE_MODEL] = ".gps",
        [GPSS_SOURCE_NATIVE_REPORT] = ".gpr",
    };
    const GpssSourceFormat *format = wb_document_get_format(document);
    GFile *own = wb_document_get_file(document);
    if ((own && g_file_equal(own, file)) ||
        gpss_path_has_suffix(g_file_peek_path(file), suffixes[format->kind]))
        return *format;
    return utf8_format(format);
}

static void write_file(WbTab *self, bool as_utf8);

/* The text is saved, but its project may not be. */
static void go_on(WbTab *self)
{
    wb_document_flush_project(self->document);
    if (self->after_saving && wb_document_has_unsaved_work(self->document))
        wb_tab_ask_to_save(self, self->after_saving);
    else if (self->after_saving)
        self->after_saving(self);
}

static void failure_answered_cb(gpointer self, const char *answer, GtkWidget *extra)
{
    if (g_str_equal(answer, "utf-8"))
        write_file(self, true);
    else
        choose_name(self);
}

static void explain_failure(WbTab *self, const GError *error)
{
    WbAnswer answers[] = {{"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED}, {0}};
    if (error->domain == G_CONVERT_ERROR)
        answers[0] = (WbAnswer){"utf-8", _("Save in _UTF-8"), ADW_RESPONSE_SUGGESTED};
    wb_ask(GTK_WIDGET(self), _("Could Not Save"), error->message, NULL, answers,
           failure_answered_cb, self);
}

static void write_file(WbTab *self, bool as_utf8)
{
    g_autoptr(GFile) file = g_file_new_for_path(self->saving_path);
    GpssSourceFormat format = format_for(self->document, file);
    if (as_utf8)
        format = utf8_format(&format);

    g_autoptr(GError) error = NULL;
    if (wb_document_is_report(self->document) && format.kind == GPSS_SOURCE_PLAIN) {
        /* The tab stays a report; as a text file it would be taken for a model. */
        g_autofree char *text = wb_document_dup_text(self->document);
        gpss_source_save(&format, text, self->saving_path, &error);
        wb_report_saved(GTK_WIDGET(self), self->saving_path, error);
    } else if (wb_document_save(self->document, file, &format, self->with_pinned_runs, &error)) {
        wb_recent_add(self->saving_path);
        wb_tab_check_disk(self);
    } else {
        explain_failure(self, error);
    }
    if (!error)
        go_on(self);
}

static void set_saving_path(WbTab *self, const char *path)
{
    g_free(self->saving_path);
    self->saving_path = g_strdup(path);
}

static bool refuse_if_open(WbTab *self, const char *path, WbTab *except)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    WbTab *holder = wb_find_tab(file);
    if (!holder || holder == except)
        return false;
    g_autofree char *body =
        g_strdup_printf(_("“%s” is open in a tab. Close it, or choose another name."),
                        wb_document_get_title(holder->document));
    wb_show_message(GTK_WIDGET(self), _("Could Not Save"), body);
    return true;
}

static char *dup_project_name(WbTab *self)
{
    g_autofree char *path = gpss_project_path_for(self->saving_path);
    return g_filename_display_basename(path);
}

static void files_answered_cb(gpointer owner, const char *answer, GtkWidget *extra)
{
    WbTab *self = owner;
    g_autoptr(GError) error = NULL;
    if (g_str_equal(answer, "leave") ||
        wb_document_copy_left_behind(self->document, self->saving_path, &error))
        write_file(self, false);
    else
        wb_show_message(GTK_WIDGET(self), _("Could Not Save"), error->message);
}

static void ask_about_files(WbTab *self)
{
    g_autoptr(GPtrArray) names = wb_document_list_left_behind(self->document, self->saving_path);
    if (names->len == 0) {
        write_file(self, false);
        return;
    }
    g_autoptr(GString) body =
        g_string_new(_("The model uses files that the new folder does not have:"));
    for (guint i = 0; i < MIN(names->len, MOST_NAMED + 1); i++) {
        g_autofree char *name = g_filename_display_name(names->pdata[i]);
        g_string_append_printf(body, "\n%s", i < MOST_NAMED ? name : "…");
    }
    const WbAnswer answers[] = {
        {"leave", _("_Leave Out")}, {"take", _("_Take Along"), ADW_RESPONSE_SUGGESTED}, {0}};
    wb_ask(GTK_WIDGET(self), _("Copy the Model’s Files Too?"), body->str, NULL, answers,
           files_answered_cb, self);
}

static void runs_answered_cb(gpointer owner, const char *answer, GtkWidget *extra)
{
    WbTab *self = owner;
    self->with_pinned_runs = g_str_equal(answer, "take");
    ask_about_files(self);
}

static void ask_about_runs(WbTab *self)
{
    g_autofree char *text = wb_document_dup_text(self->document);
    guint count = gpss_project_file_count_old_texts(wb_document_get_project_file(self->document),
                                                    self->saving_path, text);
    if (count == 0) {
        runs_answered_cb(self, "leave", NULL);
        return;
    }
    g_autofree char *name = dup_project_name(self);
    g_autofree char *body = g_strdup_printf(
        ngettext("%u run that you kept holds an earlier text of the model. Anyone who gets “%s” "
                 "could read that text.",
                 "%u runs that you kept hold earlier texts of the model. Anyone who gets “%s” "
                 "could read those texts.",
                 count),
        count, name);
    const WbAnswer answers[] = {{"leave", _("_Leave Out")}, {"take", _("_Take Along")}, {0}};
    wb_ask(GTK_WIDGET(self), _("Take the Kept Runs Along?"), body, NULL, answers, runs_answered_cb,
           self);
}

static void settings_answered_cb(gpointer self, const char *answer, GtkWidget *extra)
{
    if (g_str_equal(answer, "replace"))
        ask_about_runs(self);
    else
        choose_name(self);
}

static void ask_about_settings(WbTab *self)
{
    if (wb_document_is_report(self->document) ||
        !gpss_project_file_would_displace(wb_document_get_project_file(self->document),
                                          self->saving_path)) {
        ask_about_runs(self);
        return;
    }
    g_autofree char *name = dup_project_name(self);
    g_autofree char *body =
        g_strdup_printf(_("“%s” holds the settings of another model with that name. Replacing them "
                          "may change that model’s results."),
                        name);
    const WbAnswer answers[] = {{"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE},
                                {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
                                {0}};
    wb_ask(GTK_WIDGET(self), _("Replace the Settings?"), body, NULL, answers, settings_answered_cb,
           self);
}

static void name_chosen_cb(gpointer self, const char *path)
{
    if (refuse_if_open(self, path, self))
        return;
    set_saving_path(self, path);
    ask_about_settings(self);
}

static void choose_name(WbTab *self)
{
    WbDocument *document = self->document;
    g_autofree char *name = wb_document_get_file(document)
                                ? g_strdup(wb_document_get_title(document))
                                : wb_document_suggest_name(document, ".gps");
    WbFileType types[] = {{_("GPSS models"), "gps gpss txt"}, {_("Text files"), "txt"}, {0}};
    if (wb_document_is_report(document))
        types[0] = (WbFileType){_("GPSS World reports"), "gpr"};
    wb_choose_save(GTK_WIDGET(self), _("Save As"), name, types, name_chosen_cb, self);
}

static void overwrite_answered_cb(gpointer self, const char *answer, GtkWidget *extra)
{
    if (g_str_equal(answer, "overwrite"))
        write_file(self, false);
    else
        choose_name(self);
}

static void ask_to_overwrite(WbTab *self)
{
    g_autofree char *body = g_strdup_printf(
        _("Another program has changed “%s” since it was opened. Saving would lose those changes."),
        wb_document_get_title(self->document));
    const WbAnswer answers[] = {
        {"overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE}, {"save-as", _("Save _As…")}, {0}};
    wb_ask(GTK_WIDGET(self), _("Overwrite the File?"), body, NULL, answers, overwrite_answered_cb,
           self);
}

/* Rewriting an untouched container would only lose its fonts and colours. */
static bool is_worth_writing(WbDocument *document)
{
    return wb_document_is_modified(document) ||
           wb_document_get_format(document)->kind == GPSS_SOURCE_PLAIN;
}

void wb_tab_save(WbTab *self, WbTabFunc then)
{
    self->after_saving = then;
    GFile *file = wb_document_get_file(self->document);
    if (!file) {
        choose_name(self);
        return;
    }
    set_saving_path(self, g_file_peek_path(file));
    WbDiskState state = wb_document_check_disk(self->document);
    if (state == WB_DISK_CHANGED)
        ask_to_overwrite(self);
    else if (state == WB_DISK_GONE || is_worth_writing(self->document))
        write_file(self, false);
    else
        go_on(self);
}

void wb_tab_save_as(WbTab *self)
{
    self->after_saving = NULL;
    choose_name(self);
}

static void close_answered_cb(gpointer owner, const char *answer, GtkWidget *extra)
{
    WbTab *self = owner;
    if (g_str_equal(answer, "save")) {
        wb_tab_save(self, self->after_saving);
    } else if (g_str_equal(answer, "save-as")) {
        choose_name(self);
    } else {
        self->discarded = true;
        if (self->after_saving)
            self->after_saving(self);
    }
}

static void ask_about_project(WbTab *self, const char *problem)
{
    g_autofree char *loss = g_strdup_printf(_("Your changes to the studies, settings, charts or "
                                              "kept runs of “%s” are not saved, and will be lost."),
                                            wb_document_get_title(self->document));
    g_autofree char *body = g_strconcat(loss, "\n\n", problem, NULL);
    const WbAnswer answers[] = {{"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
                                {0}};
    wb_ask(GTK_WIDGET(self), _("Save the Project Elsewhere?"), body, NULL, answers,
           close_answered_cb, self);
}

void wb_tab_ask_to_save(WbTab *self, WbTabFunc then)
{
    self->after_saving = then;
    const char *problem = wb_document_get_project_problem(self->document);
    if (problem && !wb_document_is_modified(self->document)) {
        ask_about_project(self, problem);
        return;
    }
    g_autofree char *body =
        g_strdup_printf(_("“%s” has unsaved changes, which will be lost if you do not save them."),
                        wb_document_get_title(self->document));
    const WbAnswer answers[] = {
        {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
        {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
        {0},
    };
    wb_ask(GTK_WIDGET(self), _("Save Changes?"), body, NULL, answers, close_answered_cb, self);
}

static void export_chosen_cb(gpointer owner, const char *path)
{
    WbTab *self = owner;
    WbDocument *document = wb_document_get_main(self->document);
    if (refuse_if_open(self, path, NULL))
        return;
    GpssSourceFormat format = {
        .kind = GPSS_SOURCE_NATIVE_MODEL,
        .header = wb_document_get_format(document)->header,
    };
    GpssModel *model = wb_document_translate(document);
    g_autoptr(GpssFiles) files = wb_document_new_files(document);
    GpssReseeding reseeding = gpss_seed_line_find(model, files);
    g_autofree char *text =
        reseeding ? gpss_seed_line_insert(model, reseeding) : wb_document_dup_text(document);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = gpss_source_encode(&format, text, &error);
    if (bytes)
        gpss_write_output(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error);
    wb_report_saved(GTK_WIDGET(self), path, error);
    if (!error && reseeding & GPSS_RESEEDING_HIGH) {
        g_autofree char *advice = gpss_reseeding_dup_advice(reseeding);
        wb_show_message(GTK_WIDGET(self), _("GPSS World Will Give Other Digits"), advice);
    }
}

void wb_tab_export_native(WbTab *self)
{
    g_autofree char *name =
        wb_document_suggest_name(wb_document_get_main(self->document), "-gpss-world.gps");
    const WbFileType types[] = {{_("GPSS World models"), "gps"}, {0}};
    wb_choose_save(GTK_WIDGET(self), _("Export for GPSS World"), name, types, export_chosen_cb,
                   self);
}
