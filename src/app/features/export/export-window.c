#include "app/features/export/export-window.h"

#include "app/features/export/job.h"
#include "app/support/resources.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "project/runs.h"
#include "project/studies.h"

#define WB_TYPE_EXPORT_WINDOW (wb_export_window_get_type())
G_DECLARE_FINAL_TYPE(WbExportWindow, wb_export_window, WB, EXPORT_WINDOW, AdwWindow)

struct _WbExportWindow {
    AdwWindow parent;
    WbDocument *document;
    AdwComboRow *format;
    GtkWidget *chapter_row, *colour_row, *accept;
    GtkSpinButton *chapter;
    GtkSwitch *colour;
    GtkGrid *parts;
    GtkCheckButton *checks[GPSS_N_TOPICS];
};

G_DEFINE_FINAL_TYPE(WbExportWindow, wb_export_window, ADW_TYPE_WINDOW)

enum {
    PARTS_IN_A_COLUMN = (GPSS_N_TOPICS + 1) / 2
};

/* The list cuts a name short at about 20 characters. */
static const char *const format_names[GPSS_N_PAPER_FORMATS] = {
    [GPSS_FORMAT_DOCX] = N_("Word document (DOCX)"),  [GPSS_FORMAT_ODT] = N_("OpenDocument (ODT)"),
    [GPSS_FORMAT_PDF] = N_("PDF document"),           [GPSS_FORMAT_MARKDOWN] = N_("Markdown text"),
    [GPSS_FORMAT_XLSX] = N_("Excel workbook (XLSX)"),
};

static GpssPaperFormat get_format(WbExportWindow *self)
{
    return adw_combo_row_get_selected(self->format);
}

static GpssTopics get_topics(WbExportWindow *self)
{
    GpssTopics topics = 0;
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        if (gtk_check_button_get_active(self->checks[topic]))
            topics |= GPSS_TOPIC_BIT(topic);
    return topics;
}

static void update(WbExportWindow *self)
{
    GpssTopics held = gpss_topics_for_format(get_format(self));
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        gtk_widget_set_sensitive(GTK_WIDGET(self->checks[topic]),
                                 (held & GPSS_TOPIC_BIT(topic)) != 0);
    gtk_widget_set_sensitive(self->chapter_row, get_format(self) != GPSS_FORMAT_XLSX);
    gtk_widget_set_sensitive(self->colour_row, get_format(self) != GPSS_FORMAT_XLSX);
    gtk_widget_set_sensitive(self->accept, (held & get_topics(self)) != 0);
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
        .topics = get_topics(self),
        .chapter = (guint)gtk_spin_button_get_value_as_int(self->chapter),
        .in_colour = gtk_switch_get_active(self->colour),
    };
    wb_export_start(WB_WINDOW(gtk_window_get_transient_for(owner)), self->document, choices);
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

static guint count_kept_runs(const GpssProject *project)
{
    g_autoptr(GPtrArray) runs = gpss_project_dup_runs(project);
    guint count = 0;
    for (guint i = 0; i < runs->len; i++)
        count += ((GpssKeptRun *)runs->pdata[i])->pinned;
    return count;
}

/* A part that comes from the project gets a count, so that an empty one is no surprise. */
static char *name_part(GpssTopic topic, const GpssProject *project)
{
    const char *title = gpss_topic_get_title(topic);
    if (topic == GPSS_TOPIC_COMPARISONS)
        return g_strdup_printf(_("%s (kept: %u)"), title, count_kept_runs(project));
    if (topic != GPSS_TOPIC_STUDIES)
        return g_strdup(title);
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(project);
    return g_strdup_printf(_("%s (kept: %u)"), title, studies->len);
}

static void fill(WbExportWindow *self)
{
    g_autoptr(GpssExportChoices) last = wb_export_dup_choices(self->document);
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++) {
        g_autofree char *name = name_part(topic, wb_document_get_project(self->document));
        GtkWidget *check = gtk_check_button_new_with_label(name);
        self->checks[topic] = GTK_CHECK_BUTTON(check);
        gtk_check_button_set_active(self->checks[topic],
                                    (last->topics & GPSS_TOPIC_BIT(topic)) != 0);
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(update), self);
        gtk_grid_attach(self->parts, check, (int)topic / PARTS_IN_A_COLUMN,
                        (int)topic % PARTS_IN_A_COLUMN, 1, 1);
    }

    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (GpssPaperFormat format = 0; format < GPSS_N_PAPER_FORMATS; format++)
        gtk_string_list_append(names, _(format_names[format]));
    adw_combo_row_set_model(self->format, G_LIST_MODEL(names));
    GpssPaperFormat format;
    if (last->path && gpss_paper_format_for_path(last->path, &format, NULL))
        adw_combo_row_set_selected(self->format, format);
    g_signal_connect_swapped(self->format, "notify::selected", G_CALLBACK(update), self);

    gtk_spin_button_set_range(self->chapter, 0, GPSS_MAX_CHAPTER);
    gtk_spin_button_set_value(self->chapter, last->chapter);
    gtk_switch_set_active(self->colour, last->in_colour);
    update(self);
}

static void finalize(GObject *object)
{
    g_object_unref(WB_EXPORT_WINDOW(object)->document);
    G_OBJECT_CLASS(wb_export_window_parent_class)->finalize(object);
}

static void wb_export_window_class_init(WbExportWindowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                WB_RESOURCE("ui/features/export/export-window.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbExportWindow, format);
    gtk_widget_class_bind_template_child(widget_class, WbExportWindow, chapter_row);
    gtk_widget_class_bind_template_child(widget_class, WbExportWindow, colour_row);
    gtk_widget_class_bind_template_child(widget_class, WbExportWindow, accept);
    gtk_widget_class_bind_template_child(widget_class, WbExportWindow, chapter);
    gtk_widget_class_bind_template_child(widget_class, WbExportWindow, colour);
    gtk_widget_class_bind_template_child(widget_class, WbExportWindow, parts);
    gtk_widget_class_bind_template_callback(widget_class, accept_cb);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void wb_export_window_init(WbExportWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void wb_show_export_window(WbWindow *parent)
{
    WbExportWindow *self = g_object_new(WB_TYPE_EXPORT_WINDOW, "transient-for", parent, NULL);
    self->document = g_object_ref(wb_window_get_document(parent));
    fill(self);
    gtk_widget_grab_focus(self->accept);
    gtk_window_present(GTK_WINDOW(self));
}
