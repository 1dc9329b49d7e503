#include "app/features/export/export-window.h"

#include "app/features/export/job.h"
#include "app/features/export/outline-list.h"
#include "app/features/export/preview-jobs.h"
#include "app/features/export/preview.h"
#include "app/support/job-queue.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

#define WB_TYPE_EXPORT_WINDOW (wb_export_window_get_type())
G_DECLARE_FINAL_TYPE(WbExportWindow, wb_export_window, WB, EXPORT_WINDOW, AdwWindow)

struct _WbExportWindow {
    AdwWindow parent;
    WbDocument *document;
    WbMaker *maker; /* NULL once an export has taken it over */
    WbJobQueue listing, laying_out;
    GArray *pages; /* of each line; NULL while they are being found */
    GpssOutlineStart asked_start;
    GpssOutline *given, *listed; /* as the project had it, and with the lines that it then got */

    WbOutlineList *list;
    WbPreview *preview;
    GtkMenuButton *start;
    GtkDropDown *format;
    GtkSpinButton *chapter;
    GtkCheckButton *colour;
    GtkEditable *heading;
    GtkWidget *progress, *problems;
    GtkLabel *count, *problem;
};

G_DEFINE_FINAL_TYPE(WbExportWindow, wb_export_window, ADW_TYPE_WINDOW)

/* The list cuts a name short at about 20 characters. */
static const char *const format_names[GPSS_N_PAPER_FORMATS] = {
    [GPSS_FORMAT_DOCX] = N_("Word document (DOCX)"),  [GPSS_FORMAT_ODT] = N_("OpenDocument (ODT)"),
    [GPSS_FORMAT_PDF] = N_("PDF document"),           [GPSS_FORMAT_MARKDOWN] = N_("Markdown text"),
    [GPSS_FORMAT_XLSX] = N_("Excel workbook (XLSX)"),
};

static GpssPaperFormat get_format(WbExportWindow *self)
{
    return gtk_drop_down_get_selected(self->format);
}

static GpssOutline *dup_kept_outline(WbExportWindow *self)
{
    return gpss_project_choose_outline(wb_document_get_project(self->document));
}

static void keep_outline(WbExportWindow *self, const GpssOutline *outline)
{
    g_autoptr(GpssOutline) titled = gpss_outline_copy(outline);
    g_free(titled->title);
    titled->title = wb_entry_dup_trimmed(self->heading);
    if (!*titled->title)
        g_clear_pointer(&titled->title, g_free);
    gpss_project_set_outline(wb_document_get_project(self->document), titled);
    wb_document_project_changed(self->document);
}

static void show_busy(WbExportWindow *self)
{
    bool is_busy = wb_job_queue_is_busy(&self->listing) || wb_job_queue_is_busy(&self->laying_out);
    gtk_widget_set_visible(self->progress, is_busy);
    gtk_widget_set_visible(GTK_WIDGET(self->count), !is_busy);
}

static void lay_out(WbExportWindow *self)
{
    if (!self->maker || !wb_outline_list_get(self->list) || wb_job_queue_is_busy(&self->listing))
        return;
    WbPreviewJob *job = wb_preview_job_new(self->maker, wb_outline_list_get(self->list));
    g_autoptr(GpssOutline) kept = dup_kept_outline(self);
    g_free(job->outline->title);
    job->outline->title = g_strdup(kept->title);
    job->wanted = (GpssCoursework){
        .format = get_format(self),
        .chapter = (guint)gtk_spin_button_get_value_as_int(self->chapter),
        .figure_style =
            gtk_check_button_get_active(self->colour) ? GPSS_STYLE_LIGHT : GPSS_STYLE_MONO,
    };
    g_clear_pointer(&self->pages, g_array_unref);
    wb_job_queue_replace(&self->laying_out, job);
    gtk_widget_set_sensitive(GTK_WIDGET(self->list), get_format(self) != GPSS_FORMAT_XLSX);
    show_busy(self);
}

static void line_selected_cb(WbExportWindow *self, guint line)
{
    if (self->pages && line < self->pages->len && g_array_index(self->pages, guint, line))
        wb_preview_scroll_to(self->preview, g_array_index(self->pages, guint, line));
}

static void laid_out_cb(gpointer owner, gpointer data, gpointer result, const GError *error)
{
    WbExportWindow *self = owner;
    WbPreviewJob *job = data;
    g_autoptr(GString) problems = g_string_new(error ? error->message : NULL);
    for (guint i = 0; !error && i < job->warnings->len; i++)
        g_string_append_printf(problems, "%s%s", i ? "\n" : "", (char *)job->warnings->pdata[i]);
    gtk_label_set_text(self->problem, problems->str);
    gtk_widget_set_visible(self->problems, problems->len > 0);
    wb_preview_set_pages(self->preview, job->pictures);
    guint count = error ? 0 : job->pictures->len;
    g_autofree char *text = g_strdup_printf(ngettext("%u page", "%u pages", count), count);
    bool is_workbook = job->wanted.format == GPSS_FORMAT_XLSX;
    gtk_label_set_text(self->count, error         ? ""
                                    : is_workbook ? _("A workbook holds every table")
                                                  : text);
    show_busy(self);
    if (error || is_workbook)
        return;
    self->pages = g_array_ref(job->pages);
    wb_outline_list_show_pages(self->list, self->pages);
    line_selected_cb(self, (guint)wb_outline_list_get_selected(self->list));
}

static void listed_cb(gpointer owner, gpointer data, gpointer result, const GError *error)
{
    WbExportWindow *self = owner;
    WbPreviewJob *job = data;
    g_clear_pointer(&self->listed, gpss_outline_free);
    self->listed = gpss_outline_copy(job->outline);
    wb_outline_list_set(self->list, job->outline, job->offers);
    lay_out(self);
}

static void stop_work(WbExportWindow *self)
{
    wb_job_queue_cancel(&self->listing);
    wb_job_queue_cancel(&self->laying_out);
    if (self->maker)
        g_cancellable_cancel(wb_maker_get_cancellable(self->maker));
    g_clear_pointer(&self->maker, wb_maker_unref);
}

/* A study that only the last outline needed is not waited for. */
static void list_outline(WbExportWindow *self)
{
    if (!self->maker || wb_job_queue_is_busy(&self->laying_out)) {
        stop_work(self);
        self->maker = wb_maker_new(self->document);
        wb_maker_show_progress(self->maker, GTK_PROGRESS_BAR(self->progress));
    }
    g_clear_pointer(&self->given, gpss_outline_free);
    self->given = dup_kept_outline(self);
    gtk_menu_button_set_label(self->start, gpss_outline_start_get_title(self->given->start));
    gtk_widget_set_sensitive(GTK_WIDGET(self->list), FALSE);
    g_clear_pointer(&self->pages, g_array_unref);
    wb_job_queue_replace(&self->listing, wb_preview_job_new(self->maker, self->given));
    show_busy(self);
}

static void outline_changed_cb(WbExportWindow *self)
{
    g_autoptr(GpssOutline) outline =
        gpss_outline_revise(self->given, self->listed, wb_outline_list_get(self->list));
    keep_outline(self, outline);
    lay_out(self);
}

static void heading_changed_cb(WbExportWindow *self)
{
    if (!self->maker)
        return;
    g_autoptr(GpssOutline) outline = dup_kept_outline(self);
    keep_outline(self, outline);
    lay_out(self);
}

static void start_anew(gpointer owner, const char *id, GtkWidget *extra)
{
    WbExportWindow *self = owner;
    g_autoptr(GpssOutline) outline = dup_kept_outline(self);
    outline->start = self->asked_start;
    outline->is_arranged = false;
    g_clear_pointer(&outline->title_page, g_free);
    g_array_set_size(outline->lines, 0);
    keep_outline(self, outline);
    list_outline(self);
}

static void start_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbExportWindow *self = WB_EXPORT_WINDOW(widget);
    self->asked_start = (GpssOutlineStart)g_variant_get_int32(parameter);
    g_autoptr(GpssOutline) kept = gpss_project_dup_outline(wb_document_get_project(self->document));
    const WbAnswer answers[] = {{"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {0}};
    if (kept && (kept->is_arranged || kept->title_page))
        wb_ask(widget, _("Replace Your Outline?"),
               kept->is_arranged
                   ? _("The order and the headings that you have given it will be lost.")
                   : _("The title page that you have given it will be lost."),
               NULL, answers, start_anew, self);
    else
        start_anew(self, NULL, NULL);
}

static void file_chosen_cb(gpointer owner, const char *path)
{
    WbExportWindow *self = owner;
    GpssPaperFormat format;
    g_autoptr(GError) error = NULL;
    if (!gpss_paper_format_for_path(path, &format, &error)) {
        wb_show_message(owner, _("Could Not Export"), error->message);
        return;
    }
    GpssExportChoices *choices = g_new(GpssExportChoices, 1);
    *choices = (GpssExportChoices){
        .path = g_strdup(path),
        .chapter = (guint)gtk_spin_button_get_value_as_int(self->chapter),
        .in_colour = gtk_check_button_get_active(self->colour),
    };
    g_autoptr(WbMaker) maker = g_steal_pointer(&self->maker);
    wb_export_start(WB_WINDOW(gtk_window_get_transient_for(owner)), self->document, choices, maker);
    gtk_window_destroy(owner);
}

static void accept_cb(WbExportWindow *self)
{
    gtk_spin_button_update(self->chapter);
    const char *suffix = gpss_paper_format_get_suffix(get_format(self));
    g_autofree char *ending = g_strconcat(".", suffix, NULL);
    g_autofree char *name = wb_document_suggest_name(self->document, ending);
    const WbFileType types[] = {{_(format_names[get_format(self)]), suffix}, {0}};
    wb_choose_save(GTK_WIDGET(self), _("Save the Document"), name, types, file_chosen_cb, self);
}

static void fill(WbExportWindow *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (GpssOutlineStart start = 0; start < GPSS_N_OUTLINES; start++)
        wb_menu_append_plain(menu, gpss_outline_start_get_title(start), "export.start",
                             g_variant_new_int32(start));
    gtk_menu_button_set_menu_model(self->start, G_MENU_MODEL(menu));

    g_autoptr(GpssExportChoices) last = wb_export_dup_choices(self->document);
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (GpssPaperFormat format = 0; format < GPSS_N_PAPER_FORMATS; format++)
        gtk_string_list_append(names, _(format_names[format]));
    gtk_drop_down_set_model(self->format, G_LIST_MODEL(names));
    GpssPaperFormat format;
    if (last->path && gpss_paper_format_for_path(last->path, &format, NULL))
        gtk_drop_down_set_selected(self->format, format);
    gtk_spin_button_set_range(self->chapter, 0, GPSS_MAX_CHAPTER);
    gtk_spin_button_set_value(self->chapter, last->chapter);
    gtk_check_button_set_active(self->colour, last->in_colour);
    g_autoptr(GpssOutline) outline = dup_kept_outline(self);
    gtk_editable_set_text(self->heading, outline->title ? outline->title : "");
    list_outline(self);
}

static void dispose(GObject *object)
{
    WbExportWindow *self = WB_EXPORT_WINDOW(object);
    stop_work(self);
    g_clear_pointer(&self->pages, g_array_unref);
    g_clear_pointer(&self->given, gpss_outline_free);
    g_clear_pointer(&self->listed, gpss_outline_free);
    G_OBJECT_CLASS(wb_export_window_parent_class)->dispose(object);
}

/* Something else may hold the window for a while after it is closed. */
static void unrealize(GtkWidget *widget)
{
    stop_work(WB_EXPORT_WINDOW(widget));
    GTK_WIDGET_CLASS(wb_export_window_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    g_object_unref(WB_EXPORT_WINDOW(object)->document);
    G_OBJECT_CLASS(wb_export_window_parent_class)->finalize(object);
}

static void wb_export_window_class_init(WbExportWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    widget->unrealize = unrealize;
    g_type_ensure(WB_TYPE_OUTLINE_LIST);
    g_type_ensure(WB_TYPE_PREVIEW);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/export/export-window.ui"));
    gtk_widget_class_bind_template_child(widget, WbExportWindow, list);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, preview);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, start);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, format);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, chapter);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, colour);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, heading);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, progress);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, problems);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, count);
    gtk_widget_class_bind_template_child(widget, WbExportWindow, problem);
    gtk_widget_class_bind_template_callback(widget, accept_cb);
    gtk_widget_class_bind_template_callback(widget, lay_out);
    gtk_widget_class_bind_template_callback(widget, outline_changed_cb);
    gtk_widget_class_bind_template_callback(widget, heading_changed_cb);
    gtk_widget_class_bind_template_callback(widget, line_selected_cb);
    gtk_widget_class_install_action(widget, "export.start", "i", start_cb);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void wb_export_window_init(WbExportWindow *self)
{
    static const WbJobKind listing = {wb_preview_job_list, listed_cb, wb_preview_job_free};
    static const WbJobKind laying_out = {wb_preview_job_lay_out, laid_out_cb, wb_preview_job_free};
    self->listing = (WbJobQueue){&listing, self};
    self->laying_out = (WbJobQueue){&laying_out, self};
    gtk_widget_init_template(GTK_WIDGET(self));
}

void wb_show_export_window(WbWindow *parent)
{
    WbExportWindow *self = g_object_new(WB_TYPE_EXPORT_WINDOW, "transient-for", parent, NULL);
    self->document = g_object_ref(wb_window_get_document(parent));
    fill(self);
    gtk_window_present(GTK_WINDOW(self));
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
}
