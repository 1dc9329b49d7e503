#include "app/features/report/history-page.h"

#include "app/document/history.h"
#include "app/features/report/report-check.h"
#include "app/shell/other-models.h"
#include "app/shell/window.h"
#include "app/support/preferences.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "app/widgets/section.h"
#include "base/i18n.h"
#include "project/other-models.h"
#include "report/compare.h"

enum {
    NEWEST_SHOWN = 4 /* more would push the comparison out of sight */
};

struct _WbHistoryPage {
    GtkBox parent;
    GtkBox *content;
    GtkListBox *list;
    GtkToggleButton *show_all;
    GtkLabel *note;
    WbReportCheck *check;
    GtkCheckButton *only_differing;
    WbSection *lines, *figures;

    WbDocument *document;
    WbHistory *history;
    GSignalGroup *signals;
    bool list_outdated;
};

G_DEFINE_FINAL_TYPE(WbHistoryPage, wb_history_page, GTK_TYPE_BOX)

static WbHistoryEntry *get_entry(WbHistoryPage *self, guint index)
{
    GPtrArray *entries = self->history ? wb_history_get_entries(self->history) : NULL;
    return entries && index < entries->len ? entries->pdata[index] : NULL;
}

static char *describe_comparison(WbHistoryPage *self)
{
    if (!get_entry(self, 0))
        return g_strdup(_("Each run is kept here with the text and the settings that produced it, "
                          "so that you can set any of them side by side."));
    guint selected = 0;
    const WbHistoryEntry *entry;
    for (guint i = 0; (entry = get_entry(self, i)); i++) {
        selected += entry->selected;
        if (entry->selected && entry->error)
            return g_strdup_printf(_("“%s” cannot be made again: %s"), entry->run->name,
                                   entry->error);
        if (entry->selected && !entry->run_report)
            return g_strdup_printf(_("Making “%s” again…"), entry->run->name);
    }
    return selected < 2 ? g_strdup(_("Tick two or more runs to compare them.")) : NULL;
}

static void show_comparison(WbHistoryPage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (self->history)
        wb_history_replay_selected(self->history);
    wb_report_check_follow(self->check, self->document);
    g_autoptr(GPtrArray) runs = g_ptr_array_new(), names = g_ptr_array_new();
    g_autoptr(GPtrArray) run_reports = g_ptr_array_new();
    const WbHistoryEntry *entry;
    int n_runs = 0;
    for (guint i = 0; (entry = get_entry(self, i)); i++) {
        if (entry->selected && !entry->imported)
            g_ptr_array_add(runs, entry->run);
        if (entry->selected && entry->run_report) {
            /* Other models come last, as the differences are from the first. */
            int place = entry->is_model ? -1 : n_runs++;
            g_ptr_array_insert(names, place, entry->run->name);
            g_ptr_array_insert(run_reports, place, entry->run_report);
        }
    }
    g_autoptr(GpssSheet) lines =
        runs->len > 1 ? gpss_kept_runs_compare((GpssKeptRun **)runs->pdata, runs->len) : NULL;
    g_autoptr(GpssSheet) figures =
        run_reports->len > 0
            ? gpss_compare_figures((const char **)names->pdata,
                                   (GpssRunReport **)run_reports->pdata, run_reports->len,
                                   gtk_check_button_get_active(self->only_differing)
                                       ? GPSS_COMPARED_DIFFERING
                                       : GPSS_COMPARED_ALL)
            : NULL;
    wb_section_set_sheet(self->lines, lines && lines->cells->len > 0 ? lines : NULL);
    wb_section_set_sheet(self->figures, figures);
    bool differ = gtk_check_button_get_active(self->only_differing);
    wb_widget_take_item_key(self->lines, g_strdup("comparison:lines-of:"));
    wb_widget_take_item_key(self->figures,
                            g_strdup(differ ? "comparison:of:" : "comparison:all-of:"));
    g_autofree char *note = describe_comparison(self);
    bool alike = !note && figures && figures->cells->len == 0;
    wb_label_show(self->note, alike ? _("The results are the same.") : note);
}

static void ticked_cb(GtkCheckButton *check, WbHistoryPage *self)
{
    guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(check), "index"));
    wb_history_select(self->history, get_entry(self, index), gtk_check_button_get_active(check));
}

static void add_item(GMenu *menu, const char *label, const char *action, guint index)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, action, "u", index);
    g_menu_append_item(menu, item);
}

/* Made at the first click, since twenty menus would take a visible moment. */
static void fill_menu(GtkMenuButton *button, gpointer data)
{
    if (gtk_menu_button_get_menu_model(button))
        return;
    guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "index"));
    g_autoptr(GMenu) menu = g_menu_new();
    if (!get_entry(data, index)->imported) {
        add_item(menu, _("_Show Its Report and Charts"), "history.show", index);
        add_item(menu, _("Open Its _Text in a New Tab"), "history.open-text", index);
    }
    if (get_entry(data, index)->is_model)
        add_item(menu, _("_Open"), "history.open-model", index);
    else
        add_item(menu, _("Re_name…"), "history.rename", index);
    add_item(menu, _("_Forget"), "history.forget", index);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static GtkWidget *new_row(WbHistoryPage *self, guint index)
{
    const WbHistoryEntry *entry = get_entry(self, index);
    const GpssKeptRun *run = entry->run;
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", run->name, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", name, "active", entry->selected,
                                    "hexpand", TRUE, NULL);
    wb_name_widget(check, run->name);
    g_object_set_data(G_OBJECT(check), "index", GUINT_TO_POINTER(index));
    g_signal_connect(check, "toggled", G_CALLBACK(ticked_cb), self);

    g_autofree char *time = run->time ? g_date_time_format(run->time, "%Y-%m-%d %H:%M") : NULL;
    GtkWidget *when = gtk_label_new(entry->is_model   ? _("Another model")
                                    : entry->imported ? _("From a file")
                                                      : time);
    gtk_widget_add_css_class(when, "dim-label");
    GtkWidget *pin = g_object_new(GTK_TYPE_IMAGE, "icon-name", "view-pin-symbolic", "visible",
                                  run->pinned, "tooltip-text", _("Kept until you forget it"), NULL);

    g_autofree char *menu_name = g_strdup_printf(_("Actions for “%s”"), run->name);
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic",
                                   "has-frame", FALSE, "tooltip-text", menu_name, NULL);
    wb_name_widget(menu, menu_name);
    g_object_set_data(G_OBJECT(menu), "index", GUINT_TO_POINTER(index));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(menu), fill_menu, self, NULL);

    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *children[] = {check, pin, when, menu};
    for (gsize i = 0; i < G_N_ELEMENTS(children); i++)
        gtk_box_append(box, children[i]);
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "focusable",
                        FALSE, NULL);
}

static void show_list(WbHistoryPage *self)
{
    self->list_outdated = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->list_outdated)
        return;
    wb_list_box_empty(self->list);
    guint n_older = 0;
    for (guint i = 0; get_entry(self, i); i++) {
        bool is_older = get_entry(self, i + NEWEST_SHOWN) && !get_entry(self, i)->selected;
        n_older += is_older;
        if (!is_older || gtk_toggle_button_get_active(self->show_all))
            gtk_list_box_prepend(self->list, new_row(self, i));
    }
    gtk_widget_set_visible(GTK_WIDGET(self->list), get_entry(self, 0) != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->show_all),
                           n_older > 0 || (gtk_toggle_button_get_active(self->show_all) &&
                                           get_entry(self, NEWEST_SHOWN)));
}

static void map_cb(WbHistoryPage *self)
{
    if (self->list_outdated)
        show_list(self);
    show_comparison(self);
}

static WbHistoryEntry *get_target(GtkWidget *page, GVariant *index)
{
    return get_entry(WB_HISTORY_PAGE(page), g_variant_get_uint32(index));
}

static void show_run(GtkWidget *widget, const char *action, GVariant *index)
{
    g_autoptr(GError) error = NULL;
    if (wb_history_show(WB_HISTORY_PAGE(widget)->history, get_target(widget, index), &error))
        gtk_widget_activate_action(widget, "win.report-page", "s", "tables");
    else
        wb_show_message(widget, _("The Run Cannot Be Made Again"), error->message);
}

static void open_text(GtkWidget *widget, const char *action, GVariant *index)
{
    const GpssKeptRun *run = get_target(widget, index)->run;
    GpssProject *project = gpss_project_new();
    gpss_project_set_settings_over(project, wb_get_usual_settings(), &run->settings);
    g_autoptr(WbDocument) document = wb_document_new(run->name, run->text, project);
    wb_window_add_document(WB_WINDOW(gtk_widget_get_root(widget)), document);
}

static void renamed_cb(gpointer history, const char *id, GtkWidget *field)
{
    g_autofree char *name = wb_entry_dup_trimmed(field);
    GPtrArray *entries = wb_history_get_entries(history);
    /* A run that ended meanwhile may have moved the entries. */
    for (guint i = 0; *name && i < entries->len; i++) {
        WbHistoryEntry *entry = entries->pdata[i];
        if (entry->run == g_object_get_data(G_OBJECT(field), "run"))
            wb_history_rename(history, entry, name);
    }
}

static void rename_run(GtkWidget *widget, const char *action, GVariant *index)
{
    GpssKeptRun *run = get_target(widget, index)->run;
    GtkWidget *field = wb_dialog_entry_new(C_("title", "Name"), run->name, NULL);
    g_object_set_data_full(G_OBJECT(field), "run", gpss_kept_run_ref(run),
                           (GDestroyNotify)gpss_kept_run_unref);
    wb_ask_for(widget, _("Rename the Run"), _("A run that you name is kept until you forget it."),
               field, _("_Rename"), renamed_cb, WB_HISTORY_PAGE(widget)->history);
}

static void open_model(GtkWidget *widget, const char *action, GVariant *index)
{
    g_autoptr(GpssFiles) files = wb_document_new_files(WB_HISTORY_PAGE(widget)->document);
    wb_open_other_model(widget, files, get_target(widget, index)->run->name);
}

static void forget_run(GtkWidget *widget, const char *action, GVariant *index)
{
    WbHistoryPage *self = WB_HISTORY_PAGE(widget);
    WbHistoryEntry *entry = get_target(widget, index);
    g_autofree char *model = entry->is_model ? g_strdup(entry->run->name) : NULL;
    wb_history_remove(self->history, entry);
    g_auto(GStrv) left = gpss_project_list_models(wb_document_get_project(self->document));
    if (model && g_strv_contains((const char *const *)left, model))
        wb_toast(widget, _("The model stays for as long as a study compares it"));
}

/* Tints a line where it differs from the first run's. */
static void look_at_line(guint row, guint column, WbCellLook *look, gpointer view)
{
    const GpssCell *cells = gpss_sheet_get_cell(wb_sheet_view_get_sheet(view), row, 0);
    if (column == 0)
        look->css_class = "dim-label";
    else
        look->css_class = g_strcmp0(cells[column].text, cells[1].text) != 0 ? "accent" : NULL;
}

void wb_history_page_set_document(WbHistoryPage *self, WbDocument *document)
{
    self->document = document;
    self->history = document ? wb_document_get_history(document) : NULL;
    g_signal_group_set_target(self->signals, self->history);
    wb_report_check_follow(self->check, NULL);
    show_list(self);
    show_comparison(self);
}

static void wb_history_page_dispose(GObject *object)
{
    WbHistoryPage *self = WB_HISTORY_PAGE(object);
    self->history = NULL;
    g_clear_object(&self->signals);
    G_OBJECT_CLASS(wb_history_page_parent_class)->dispose(object);
}

static void wb_history_page_class_init(WbHistoryPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = wb_history_page_dispose;
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/report/history-page.ui"));
    gtk_widget_class_bind_template_child(widget, WbHistoryPage, content);
    gtk_widget_class_bind_template_child(widget, WbHistoryPage, list);
    gtk_widget_class_bind_template_child(widget, WbHistoryPage, show_all);
    gtk_widget_class_bind_template_child(widget, WbHistoryPage, note);
    gtk_widget_class_bind_template_callback(widget, map_cb);
    gtk_widget_class_bind_template_callback(widget, show_list);
    gtk_widget_class_install_action(widget, "history.show", "u", show_run);
    gtk_widget_class_install_action(widget, "history.open-text", "u", open_text);
    gtk_widget_class_install_action(widget, "history.open-model", "u", open_model);
    gtk_widget_class_install_action(widget, "history.rename", "u", rename_run);
    gtk_widget_class_install_action(widget, "history.forget", "u", forget_run);
}

static void wb_history_page_init(WbHistoryPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->check = wb_box_add(self->content, g_object_new(WB_TYPE_REPORT_CHECK, NULL));
    self->lines = wb_section_new(true);
    WbSheetView *lines = wb_section_get_view(self->lines);
    wb_sheet_view_set_hooks(lines, &(WbSheetHooks){.look = look_at_line, .data = lines});
    gtk_box_append(self->content, GTK_WIDGET(self->lines));

    self->figures = wb_section_new(true);
    self->only_differing =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Only what differs"), "active", TRUE, NULL);
    g_signal_connect_swapped(self->only_differing, "toggled", G_CALLBACK(show_comparison), self);
    wb_section_add_control(self->figures, GTK_WIDGET(self->only_differing));
    gtk_box_append(self->content, GTK_WIDGET(self->figures));

    self->signals = g_signal_group_new(WB_TYPE_HISTORY);
    g_signal_group_connect_swapped(self->signals, "changed", G_CALLBACK(show_list), self);
    g_signal_group_connect_swapped(self->signals, "compared", G_CALLBACK(show_comparison), self);
}
