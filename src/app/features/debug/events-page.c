/* The first events of the model, as a table of chains and as a timing diagram. */
#include "app/features/debug/page.h"

#include "app/support/job-queue.h"
#include "app/widgets/chart-command.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "app/widgets/figure-output.h"
#include "base/i18n.h"
#include "figure/timing/timing.h"

enum {
    FIRST_COUNT = 10,
    PAPER_WIDTH = 640,
    MOVES_COLUMN = 5,
};

typedef struct {
    const WbDebugState *state;
    GtkWidget *widget, *area, *tools;
    GtkSpinButton *count;
    GtkStack *stack;
    GtkLabel *message, *moves;
    GtkCheckButton *monochrome;
    WbSheetView *table;

    GpssRecipe *recipe; /* with `n_events`, what was last asked for */
    int n_events;
    WbJobQueue recording;
    GpssFirstEvents *first_events;
    GpssTiming *timing; /* of it, laid out for the area's width; or NULL */
} Page;

typedef struct {
    GpssRecipe *recipe;
    int n_events;
} Request;

static void request_free(gpointer request)
{
    gpss_recipe_unref(((Request *)request)->recipe);
    g_free(request);
}

static gpointer record(gpointer data, GCancellable *cancellable, GError **error)
{
    const Request *request = data;

    return gpss_first_events_record(request->recipe, request->n_events, cancellable, error);
}

static void lay_out(Page *page)
{
    g_clear_pointer(&page->timing, gpss_timing_free);
    if (!page->first_events)
        return;

    GpssTiming *least = gpss_timing_new(page->first_events, 0);
    gtk_drawing_area_set_content_width(GTK_DRAWING_AREA(page->area), (int)least->width);
    gpss_timing_free(least);
    page->timing = gpss_timing_new(page->first_events, gtk_widget_get_width(page->area));
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(page->area), (int)page->timing->height);
    gtk_widget_queue_draw(page->area);
}

/* Shows an event's moves in full, since their column is mostly past the edge of the panel. */
static void show_moves(Page *page, guint row)
{
    const GpssSheet *events = page->first_events ? page->first_events->events : NULL;
    const char *moves = events && row < gpss_sheet_count_rows(events)
                            ? gpss_sheet_get_cell(events, row, MOVES_COLUMN)->text
                            : NULL;
    g_autofree char *text =
        moves ? g_strdup_printf(_("Moves of event %u — %s"), row + 1, moves) : NULL;

    wb_label_show(page->moves, text);
}

/* Takes `first_events` over. Without one, `message` says why. */
static void show_first_events(Page *page, GpssFirstEvents *first_events, const char *message)
{
    bool empty = !first_events || gpss_sheet_count_rows(first_events->events) == 0;

    g_clear_pointer(&page->timing, gpss_timing_free);
    g_clear_pointer(&page->first_events, gpss_first_events_free);
    page->first_events = first_events;
    wb_sheet_view_set_sheet(page->table, first_events ? first_events->events : NULL);
    wb_sheet_view_select_row(page->table, empty ? -1 : 0);
    show_moves(page, 0);
    wb_label_show(page->message,
                  first_events && empty ? _("No transaction moves in this model.") : message);
    gtk_widget_set_visible(GTK_WIDGET(page->stack), !empty);
    gtk_widget_set_sensitive(page->tools, !empty);
    lay_out(page);
}

static void recorded_cb(gpointer page, gpointer request, gpointer events, const GError *error)
{
    show_first_events(page, events, error ? error->message : NULL);
}

static const WbJobKind recording_kind = {record, recorded_cb, request_free,
                                         (GDestroyNotify)gpss_first_events_free};

static void name_items(Page *page)
{
    GtkWidget *shown = gtk_stack_get_visible_child(page->stack);
    if (!shown || !gtk_widget_get_root(page->widget))
        return;
    bool shows_table =
        gtk_widget_is_ancestor(GTK_WIDGET(page->table), shown) || shown == GTK_WIDGET(page->table);
    wb_widget_take_item_key(
        page->widget,
        g_strdup_printf("%s:%d", shows_table ? "events" : "timing", MAX(page->n_events, 1)));
}

static void cancel(Page *page)
{
    wb_job_queue_cancel(&page->recording);
    g_clear_pointer(&page->recipe, gpss_recipe_unref);
}

/* The run's own, while it is of this text. NULL if the text has errors. */
static GpssRecipe *choose_recipe(const WbDebugState *state)
{
    GpssModel *model = wb_document_get_model(state->document);

    if (wb_run_get_recipe(state->run) && !wb_run_is_stale(state->run))
        return gpss_recipe_ref(wb_run_get_recipe(state->run));
    if (model->n_errors > 0)
        return NULL;

    g_autoptr(GpssFiles) files = wb_document_new_files(state->document);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    int64_t count = wb_run_get_start_count(state->run);
    options->start_count = count > 0 ? count : INT32_MAX;
    return gpss_recipe_new(model, options, files);
}

static bool begin_alike(const GpssRecipe *a, const GpssRecipe *b)
{
    return a && b && a->model == b->model && a->files == b->files && a->sent->len == b->sent->len;
}

static void refresh(GtkWidget *widget)
{
    Page *page = wb_debug_page_get_data(widget);
    g_autoptr(GpssRecipe) recipe = choose_recipe(page->state);
    int n_events = gtk_spin_button_get_value_as_int(page->count);

    if (begin_alike(recipe, page->recipe) && n_events == page->n_events)
        return;
    cancel(page);
    if (!recipe) {
        show_first_events(page, NULL,
                          _("The first events appear here once the model has no errors."));
        return;
    }

    page->recipe = gpss_recipe_ref(recipe);
    page->n_events = n_events;
    name_items(page);

    Request request = {g_steal_pointer(&recipe), n_events};
    wb_job_queue_send(&page->recording, g_memdup2(&request, sizeof request));
}

static GpssStyle paper_style(const Page *page)
{
    return gtk_check_button_get_active(page->monochrome) ? GPSS_STYLE_MONO : GPSS_STYLE_LIGHT;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const Page *page = data;
    GpssStyle style = wb_get_screen_style(gtk_check_button_get_active(page->monochrome));
    gpss_set_colour(cr, gpss_palette_get(style)->background);
    cairo_paint(cr);
    if (page->timing) {
        GpssFigure figure = gpss_timing_figure(page->timing);
        figure.paint(&figure, cr, style);
    }
}

static void area_resized_cb(Page *page, int width)
{
    g_clear_pointer(&page->timing, gpss_timing_free);
    if (page->first_events)
        page->timing = gpss_timing_new(page->first_events, width);
}

static bool shows_table(const Page *page)
{
    return g_str_equal(gtk_stack_get_visible_child_name(page->stack), "table");
}

static void save_diagram(gpointer widget, const char *path)
{
    const Page *page = wb_debug_page_get_data(widget);
    g_autoptr(GError) error = NULL;

    if (page->first_events) {
        g_autoptr(GpssTiming) timing = gpss_timing_new(page->first_events, PAPER_WIDTH);
        GpssFigure figure = gpss_timing_figure(timing);

        gpss_figure_save(&figure, paper_style(page), path, &error);
        wb_report_saved(widget, path, error);
    }
}

static void export_diagram(gpointer data)
{
    const Page *page = data;
    const WbFileType types[] = {
        {_("SVG image"), "svg"}, {_("PNG image"), "png"}, {_("PDF document"), "pdf"}, {0}};
    g_autofree char *name = wb_document_suggest_name(page->state->document, "-timing.svg");

    wb_choose_save(page->widget, _("Export Timing Diagram"), name, types, save_diagram,
                   page->widget);
}

static void save_cb(Page *page)
{
    if (shows_table(page))
        gtk_widget_activate_action(GTK_WIDGET(page->table), "sheet.save", NULL);
    else
        export_diagram(page);
}

static void copy_cb(Page *page)
{
    if (shows_table(page)) {
        gtk_widget_activate_action(GTK_WIDGET(page->table), "sheet.copy", NULL);
        return;
    }

    g_autoptr(GpssTiming) timing = gpss_timing_new(page->first_events, PAPER_WIDTH);
    GpssFigure figure = gpss_timing_figure(timing);
    wb_copy_figure(page->widget, &figure, paper_style(page), _("Timing diagram copied"));
}

static void add_views(Page *page)
{
    GtkWidget *table = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *diagram = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    page->table = WB_SHEET_VIEW(wb_sheet_view_new());
    g_object_set(page->table, "vexpand", TRUE, "margin-start", 12, "margin-end", 12,
                 "margin-bottom", 8, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(page->table), "frame");
    g_signal_connect_swapped(page->table, "cell-selected", G_CALLBACK(show_moves), page);
    gtk_box_append(GTK_BOX(table), GTK_WIDGET(page->table));
    page->moves = wb_debug_page_add_label(table, NULL, "debug-footer");
    g_object_set(page->moves, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_stack_add_titled(page->stack, table, "table", _("Table of Chains"));

    page->area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
    wb_name_widget(page->area, _("Timing Diagram"));
    wb_chart_command_offer(page->area, export_diagram, page);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(page->area), draw, page, NULL);
    g_signal_connect_swapped(page->area, "resize", G_CALLBACK(area_resized_cb), page);
    gtk_box_append(GTK_BOX(diagram), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", page->area,
                                                  "vexpand", TRUE, NULL));
    page->monochrome = GTK_CHECK_BUTTON(gtk_check_button_new_with_label(_("Black and white")));
    gtk_widget_add_css_class(GTK_WIDGET(page->monochrome), "debug-footer");
    g_signal_connect_swapped(page->monochrome, "toggled", G_CALLBACK(gtk_widget_queue_draw),
                             page->area);
    gtk_box_append(GTK_BOX(diagram), GTK_WIDGET(page->monochrome));
    gtk_stack_add_titled(page->stack, diagram, "timing", _("Timing Diagram"));
}

static GtkWidget *build_bar(Page *page)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    page->count =
        GTK_SPIN_BUTTON(gtk_spin_button_new_with_range(1, GPSS_FIRST_EVENTS_MAX_COUNT, 1));
    gtk_spin_button_set_value(page->count, FIRST_COUNT);
    wb_name_widget(page->count, _("Number of events"));
    gtk_widget_set_tooltip_text(GTK_WIDGET(page->count), _("Number of events"));
    g_signal_connect_swapped(page->count, "value-changed", G_CALLBACK(refresh), page->widget);
    page->tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    wb_box_add_tool(page->tools, "edit-copy-symbolic", _("Copy the Events"), G_CALLBACK(copy_cb),
                    page);
    wb_box_add_tool(page->tools, "document-save-symbolic", _("Export the Events"),
                    G_CALLBACK(save_cb), page);
    gtk_box_append(GTK_BOX(page->tools), wb_item_menu_button_new());

    gtk_widget_add_css_class(bar, "debug-page");
    gtk_box_append(GTK_BOX(bar), g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", page->stack, NULL));
    gtk_box_append(GTK_BOX(bar),
                   g_object_new(GTK_TYPE_LABEL, "label", C_("events", "First"), "hexpand", TRUE,
                                "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(GTK_BOX(bar), GTK_WIDGET(page->count));
    gtk_box_append(GTK_BOX(bar), page->tools);
    return bar;
}

static void page_free(gpointer data)
{
    Page *page = data;

    cancel(page);
    g_clear_pointer(&page->timing, gpss_timing_free);
    g_clear_pointer(&page->first_events, gpss_first_events_free);
    g_free(page);
}

static GtkWidget *build(const WbDebugState *state)
{
    Page *page = g_new0(Page, 1);

    page->state = state;
    page->recording = (WbJobQueue){&recording_kind, page};
    page->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    wb_widget_take_item_key(page->widget, NULL);
    page->stack = GTK_STACK(gtk_stack_new());
    add_views(page);
    gtk_box_append(GTK_BOX(page->widget), build_bar(page));
    page->message = wb_debug_page_add_label(page->widget, NULL, "debug-page");
    gtk_box_append(GTK_BOX(page->widget), GTK_WIDGET(page->stack));
    g_signal_connect_swapped(page->stack, "notify::visible-child", G_CALLBACK(name_items), page);
    g_signal_connect_swapped(page->widget, "unmap", G_CALLBACK(cancel), page);
    return wb_debug_page_bind(page->widget, page, page_free);
}

const WbDebugPage wb_events_page = {"events", NC_("debug page", "Events"), false, build, refresh};
