#include "app/features/data/data-panel.h"

#include "app/features/data/arrivals-page.h"
#include "app/features/data/memory.h"
#include "app/features/data/put-dialog.h"
#include "app/shell/recent.h"
#include "app/support/job-queue.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/fit-view.h"
#include "app/widgets/notice.h"
#include "base/i18n.h"
#include "data/spreadsheet.h"
#include "lang/building/draws.h"
#include "source/disk.h"

/* A document keeps its last WbDataReading under this key. */
#define READING "data-reading"

enum {
    /* A reading that ends sooner shows no sign of waiting. A longer one shows its progress this
     * often. */
    PATIENCE_MS = 250,
};

struct _WbDataPanel {
    WbPanel panel;

    GtkWidget *toolbar, *times_bar, *empty, *waiting;
    GtkDropDown *source, *sheet, *column, *dates, *times, *unit;
    WbNotice *notice;
    GtkStack *stack;
    AdwStatusPage *failure;
    WbFitView *fit;
    WbArrivalsPage *arrivals;

    WbJobQueue queue;
    GFileMonitor *monitor;
    GtkProgressBar *bar;
    GAsyncQueue *news; /* of the reading under way */
    guint patience_source;
    bool showing; /* the controls are being set, and not by the user */
};

G_DEFINE_FINAL_TYPE(WbDataPanel, wb_data_panel, WB_TYPE_PANEL)

static WbDataReading *get_reading(WbDataPanel *self)
{
    return self->panel.document ? g_object_get_data(G_OBJECT(self->panel.document), READING) : NULL;
}

static void set_reading(WbDataPanel *self, WbDataReading *reading)
{
    g_object_set_data_full(G_OBJECT(self->panel.document), READING, reading,
                           (GDestroyNotify)wb_data_reading_free);
}

static const GpssDataHeading *get_heading(const WbDataReading *reading, guint index)
{
    return gpss_data_file_get_heading(reading->file, (int)index);
}

static const char *get_choice(GtkDropDown *chooser)
{
    GtkStringObject *item = gtk_drop_down_get_selected_item(chooser);
    return item ? gtk_string_object_get_string(item) : "";
}

/* Showing */

static GPtrArray *choices_new(void)
{
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

/* Returns its place. */
static guint add_once(GPtrArray *choices, const char *text)
{
    guint place = choices->len;
    if (!g_ptr_array_find_with_equal_func(choices, text, g_str_equal, &place))
        g_ptr_array_add(choices, g_strdup(text));
    return place;
}

static void offer(GtkDropDown *chooser, const GPtrArray *choices, guint chosen, guint fewest)
{
    wb_drop_down_set(chooser, (const char *const *)choices->pdata, chosen);
    gtk_widget_set_visible(GTK_WIDGET(chooser), choices->len >= fewest);
}

static void offer_sources(WbDataPanel *self, const WbDataReading *reading)
{
    g_autoptr(GPtrArray) uses = wb_data_list_uses(self->panel.document, NULL);
    g_autoptr(GPtrArray) sources = choices_new();
    for (guint i = 0; i < uses->len; i++)
        add_once(sources, ((GpssDataUse *)uses->pdata[i])->file);
    offer(self->source, sources, add_once(sources, reading->use->file), 1);
}

/* Those of the file or, without one, those that the project keeps. */
static void offer_columns(WbDataPanel *self, const WbDataReading *reading)
{
    g_autoptr(GPtrArray) sheets = choices_new(), columns = choices_new();
    g_autoptr(GPtrArray) uses = wb_data_list_uses(self->panel.document, reading->use->file);
    guint count = reading->file ? reading->file->columns->len : uses->len;
    const char *sheet =
        reading->file ? get_heading(reading, (guint)MAX(reading->index, 0))->sheet : "";
    guint chosen = G_MAXUINT;
    for (guint i = 0; i < count && !reading->file; i++) {
        const GpssDataUse *use = uses->pdata[i];
        g_ptr_array_add(columns, g_strdup(use->name));
        chosen = g_strcmp0(use->name, reading->use->name) == 0 ? i : chosen;
    }
    for (guint i = 0; i < count && reading->file; i++) {
        const GpssDataHeading *heading = get_heading(reading, i);
        add_once(sheets, heading->sheet);
        if (!g_str_equal(heading->sheet, sheet))
            continue;
        chosen = (int)i == reading->index ? columns->len : chosen;
        g_ptr_array_add(columns, *heading->title
                                     ? g_strdup(heading->title)
                                     : g_strdup_printf(_("Column %d"), heading->number));
    }
    /* One that has gone from the file stands last, so that any other can be chosen. */
    if (chosen == G_MAXUINT && reading->use->column)
        g_ptr_array_add(columns, g_strdup(reading->use->column));
    offer(self->sheet, sheets, add_once(sheets, sheet), 2);
    offer(self->column, columns, chosen, 1);
}

/* They appear only for dates and times, and only those that can change something. */
static void offer_forms(WbDataPanel *self, const WbDataReading *reading)
{
    bool has_times = reading && reading->index >= 0 &&
                     get_heading(reading, (guint)reading->index)->kind != GPSS_DATA_NUMBERS;
    gtk_widget_set_visible(self->times_bar, has_times);
    if (!has_times)
        return;
    const GpssDataUse *use = reading->use;
    gtk_drop_down_set_selected(self->dates, use->dates);
    gtk_drop_down_set_selected(self->times, use->times);
    gtk_drop_down_set_selected(self->unit, use->unit);
    gtk_widget_set_visible(
        GTK_WIDGET(self->dates),
        use->dates || use->is_timestamps ||
            g_error_matches(reading->error, GPSS_DATA_DOUBT, GPSS_DATA_DOUBT_DATES));
    gtk_widget_set_visible(GTK_WIDGET(self->unit), reading->column && !use->is_timestamps);
}

static void show_page(WbDataPanel *self, const WbDataReading *reading)
{
    GpssFits *fits = reading ? reading->fits : NULL;
    g_autofree char *key =
        reading && !reading->error ? g_strconcat("fit:", reading->use->name, NULL) : NULL;
    wb_fit_view_set_fits(self->fit, fits, fits ? reading->use->look : GPSS_USUAL_FIT_LOOK, key);
    const GpssArrivals *arrivals = reading ? reading->arrivals : NULL;
    wb_arrivals_page_show(self->arrivals, arrivals, key);
    if (!reading || !reading->error) {
        gtk_stack_set_visible_child(self->stack, fits       ? GTK_WIDGET(self->fit)
                                                 : arrivals ? GTK_WIDGET(self->arrivals)
                                                            : self->empty);
        return;
    }
    g_autofree char *markup = g_markup_escape_text(reading->error->message, -1);
    adw_status_page_set_description(self->failure, markup);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->failure));
}

static void file_changed_cb(WbDataPanel *self, GFile *file, GFile *other, GFileMonitorEvent event);

static void watch(WbDataPanel *self, const char *path)
{
    g_clear_object(&self->monitor);
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    self->monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(file_changed_cb), self,
                                G_CONNECT_SWAPPED);
}

static void show(WbDataPanel *self)
{
    const WbDataReading *reading = get_reading(self);
    g_clear_handle_id(&self->patience_source, g_source_remove);
    self->showing = true;
    gtk_widget_set_visible(self->toolbar, reading != NULL);
    if (reading) {
        offer_sources(self, reading);
        offer_columns(self, reading);
    }
    offer_forms(self, reading);
    self->showing = false;
    bool is_lost = reading && reading->column && reading->keeps_values && !reading->use->values;
    wb_notice_show(self->notice,
                   is_lost
                       ? _("These values are too many to keep in the project. To have them in "
                           "documents and after a restart, put their file in the model’s folder.")
                       : NULL,
                   NULL, NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "data.forget", reading != NULL);
    show_page(self, reading);
    watch(self, reading ? reading->path : NULL);
}

/* Reading */

static void catch_up(WbDataPanel *self);

static void read_cb(gpointer owner, gpointer job, gpointer result, const GError *error)
{
    WbDataPanel *self = owner;
    WbDataReading *reading = result;
    set_reading(self, reading);
    if (!reading->error) {
        wb_data_name(self->panel.document, reading->use, reading->column->heading);
        wb_data_remember(self->panel.document, reading->use, reading->file && !reading->path);
    }
    show(self);
    catch_up(self);
}

static const WbJobKind reading_kind = {wb_data_reading_work, read_cb,
                                       (GDestroyNotify)wb_data_reading_free,
                                       (GDestroyNotify)wb_data_reading_free};

static gboolean patience_cb(gpointer data)
{
    WbDataPanel *self = data;
    gtk_stack_set_visible_child(self->stack, self->waiting);
    for (WbDataNews *news; (news = g_async_queue_try_pop(self->news)); wb_data_news_free(news)) {
        gtk_progress_bar_set_text(self->bar, news->text);
        gtk_progress_bar_set_fraction(self->bar, news->fraction);
    }
    return G_SOURCE_CONTINUE;
}

static void start(WbDataPanel *self, WbDataReading *request)
{
    g_clear_pointer(&self->news, g_async_queue_unref);
    self->news = g_async_queue_ref(request->news);
    gtk_progress_bar_set_text(self->bar, _("Reading the file"));
    gtk_progress_bar_set_fraction(self->bar, 0);
    if (!self->patience_source)
        self->patience_source = g_timeout_add(PATIENCE_MS, patience_cb, self);
    wb_job_queue_replace(&self->queue, request);
}

static void cancel_cb(WbDataPanel *self)
{
    wb_job_queue_cancel(&self->queue);
    show(self);
}

/* Of the source with that label or, with NULL, of any. */
static void read_remembered(WbDataPanel *self, const char *label)
{
    g_autoptr(GPtrArray) uses = wb_data_list_uses(self->panel.document, label);
    if (uses->len > 0)
        start(self, wb_data_request_use(self->panel.document, wb_data_find_current(uses)));
}

static void read_file_again(WbDataPanel *self)
{
    const WbDataReading *reading = get_reading(self);
    WbDataReading *request = wb_data_reading_new_beside(reading, gpss_data_use_copy(reading->use));
    g_clear_pointer(&request->file, gpss_data_file_unref);
    start(self, request);
}

static void file_changed_cb(WbDataPanel *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && !wb_job_queue_is_busy(&self->queue))
        read_file_again(self);
}

/* The file may have changed while it was being read, or while another tab was on show. */
static void catch_up(WbDataPanel *self)
{
    if (!self->panel.document || !gtk_widget_get_mapped(GTK_WIDGET(self)) ||
        wb_job_queue_is_busy(&self->queue))
        return;
    const WbDataReading *reading = get_reading(self);
    if (!reading)
        read_remembered(self, NULL);
    else if (reading->path && reading->stamp != wb_data_stamp_file(reading->path))
        read_file_again(self);
}

/* The one with that place among those of the chosen sheet. */
static void read_column(WbDataPanel *self, guint place)
{
    const WbDataReading *reading = get_reading(self);
    g_autoptr(GPtrArray) uses = wb_data_list_uses(self->panel.document, reading->use->file);
    if (!reading->file && place < uses->len)
        start(self, wb_data_request_use(self->panel.document, uses->pdata[place]));
    for (guint i = 0; reading->file && i < reading->file->columns->len; i++) {
        if (!g_str_equal(get_heading(reading, i)->sheet, get_choice(self->sheet)) || place-- != 0)
            continue;
        GpssDataUse *use =
            wb_data_recall(self->panel.document, reading->use->file, reading->file, (int)i);
        start(self, wb_data_reading_new_beside(reading, use));
        return;
    }
}

static void choice_cb(WbDataPanel *self, GParamSpec *property, GtkDropDown *chooser)
{
    if (self->showing || !get_reading(self))
        return;
    if (chooser == self->source)
        read_remembered(self, get_choice(chooser));
    else
        read_column(self, chooser == self->column ? gtk_drop_down_get_selected(chooser) : 0);
}

static void form_cb(WbDataPanel *self)
{
    const WbDataReading *reading = get_reading(self);
    if (self->showing || !reading)
        return;
    GpssDataUse *use = gpss_data_use_copy(reading->use);
    use->dates = gtk_drop_down_get_selected(self->dates);
    use->times = gtk_drop_down_get_selected(self->times);
    use->unit = gtk_drop_down_get_selected(self->unit);
    use->look.width = use->look.limit = NAN;
    start(self, wb_data_reading_new_beside(reading, use));
}

/* Commands */

/* Data belong to a model, so they get an empty one if there is none. */
static void come_forward(WbDataPanel *self)
{
    if (!self->panel.run)
        g_action_group_activate_action(G_ACTION_GROUP(self->panel.window), "new-tab", NULL);
    wb_window_show_panel(self->panel.window, "data");
}

static void open_path(gpointer data, const char *path)
{
    WbDataPanel *self = data;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) bytes = gpss_read_file(path, &error);
        wb_recent_remove(path);
        wb_show_message(GTK_WIDGET(self), _("Could Not Open"), bytes ? path : error->message);
        return;
    }
    come_forward(self);
    if (gpss_path_is_spreadsheet(path))
        wb_recent_add(path);
    start(self, wb_data_request_file(self->panel.document, path));
}

static void open_file_cb(GSimpleAction *action, GVariant *path, gpointer self)
{
    open_path(self, g_variant_get_bytestring(path));
}

static void open_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const WbFileType types[] = {
        {_("Spreadsheets and text"), "csv tsv xlsx txt"}, {_("All files")}, {0}};
    wb_choose_open(self, _("Open Data"), types, false, open_path, self);
}

static void pasted_cb(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(WbDataPanel) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!self->panel.window || !gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    if (!text || !*text) {
        wb_toast(GTK_WIDGET(self), _("Copy a column of numbers first"));
        return;
    }
    come_forward(self);
    start(self, wb_data_request_text(self->panel.document, text));
}

static void paste_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(self), NULL, pasted_cb,
                                  g_object_ref(self));
}

static void forget_cb(GtkWidget *widget, const char *name, GVariant *parameter)
{
    WbDataPanel *self = WB_DATA_PANEL(widget);
    wb_job_queue_cancel(&self->queue);
    wb_data_forget(self->panel.document, get_reading(self)->use->name);
    set_reading(self, NULL);
    show(self);
    catch_up(self);
}

static void look_changed_cb(WbDataPanel *self)
{
    GpssDataUse *use = get_reading(self)->use;
    use->look = wb_fit_view_get_look(self->fit);
    wb_data_remember(self->panel.document, use, false);
}

static void note_put(gpointer data, const GpssFits *fits, const GpssCandidate *candidate,
                     const char *operand)
{
    WbDataPanel *self = data;
    const WbDataReading *reading = get_reading(self);
    if (!reading || reading->fits != fits || reading->error)
        return;
    GpssDataUse *use = reading->use;
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    for (GStrv old = use->operands; old && *old; old++)
        if (!g_str_equal(*old, operand) &&
            gpss_model_draws_from(wb_document_translate(self->panel.document), *old))
            g_strv_builder_add(operands, *old);
    g_strv_builder_add(operands, operand);
    g_strfreev(use->operands);
    use->operands = g_strv_builder_end(operands);
    use->count = fits ? (int64_t)fits->ranking->data->n : reading->arrivals->count;
    use->is_rejected = candidate && candidate->is_rejected;
    wb_data_remember(self->panel.document, use, true);
}

static void put_cb(WbDataPanel *self)
{
    const WbDataReading *reading = get_reading(self);
    guint chosen = gpss_fits_find(reading->fits, reading->use->look.distribution);
    wb_put_fit(GTK_WIDGET(self), self->panel.document, reading->use->name, reading->fits,
               gpss_fits_get(reading->fits, chosen), note_put);
}

static void compare_cb(WbDataPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.overlay-observed", "s",
                               get_reading(self)->use->name);
}

static void put_rates_cb(WbDataPanel *self)
{
    wb_put_rates(GTK_WIDGET(self), self->panel.document, &get_reading(self)->arrivals->rates,
                 note_put);
}

static void attach(WbPanel *panel)
{
    static const WbCommand commands[] = {
        {{"open-data", open_cb}, N_("Open _Data…"), NULL, WB_GROUP_FILE},
        {{"open-data-file", open_file_cb, "ay"}},
        {{"paste-data", paste_cb},
         N_("Paste a Column"),
         "<Shift><Control>v",
         WB_GROUP_FILE,
         WB_COMMAND_NO_MENU},
    };
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), panel);
}

static void follow_document(WbPanel *panel)
{
    WbDataPanel *self = WB_DATA_PANEL(panel);
    wb_job_queue_cancel(&self->queue);
    show(self);
    catch_up(self);
}

static void wb_data_panel_dispose(GObject *object)
{
    WbDataPanel *self = WB_DATA_PANEL(object);
    wb_job_queue_cancel(&self->queue);
    g_clear_handle_id(&self->patience_source, g_source_remove);
    g_clear_object(&self->monitor);
    g_clear_pointer(&self->news, g_async_queue_unref);
    G_OBJECT_CLASS(wb_data_panel_parent_class)->dispose(object);
}

static void wb_data_panel_class_init(WbDataPanelClass *class)
{
    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_data_panel_dispose;
    g_type_ensure(WB_TYPE_ARRIVALS_PAGE);
    g_type_ensure(WB_TYPE_FIT_VIEW);
    g_type_ensure(WB_TYPE_NOTICE);

    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget, "data.forget", NULL, forget_cb);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste-data",
                                        NULL);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/data/data-panel.ui"));
    gtk_widget_class_bind_template_child(widget, WbDataPanel, toolbar);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, empty);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, waiting);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, bar);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, source);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, sheet);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, column);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, times_bar);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, dates);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, times);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, unit);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, notice);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, stack);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, failure);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, fit);
    gtk_widget_class_bind_template_child(widget, WbDataPanel, arrivals);
    gtk_widget_class_bind_template_callback(widget, put_rates_cb);
    gtk_widget_class_bind_template_callback(widget, choice_cb);
    gtk_widget_class_bind_template_callback(widget, form_cb);
    gtk_widget_class_bind_template_callback(widget, cancel_cb);
    gtk_widget_class_bind_template_callback(widget, look_changed_cb);
}

static void wb_data_panel_init(WbDataPanel *self)
{
    self->queue = (WbJobQueue){&reading_kind, self};
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkDropDown *choosers[] = {self->source, self->sheet, self->column,
                               self->dates,  self->times, self->unit};
    for (gsize i = 0; i < G_N_ELEMENTS(choosers); i++)
        wb_drop_down_make_shrinkable(choosers[i]);
    GtkWidget *put = gtk_button_new_with_label(_("Put in the Model"));
    gtk_widget_add_css_class(put, "suggested-action");
    g_signal_connect_swapped(put, "clicked", G_CALLBACK(put_cb), self);
    GtkWidget *compare = gtk_button_new_with_label(_("Compare with the Run"));
    g_signal_connect_swapped(compare, "clicked", G_CALLBACK(compare_cb), self);
    GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(buttons), put);
    gtk_box_append(GTK_BOX(buttons), compare);
    wb_fit_view_add_control(self->fit, buttons);
    g_signal_connect_after(self, "map", G_CALLBACK(catch_up), NULL);
}
