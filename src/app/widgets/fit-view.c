#include "app/widgets/fit-view.h"

#include "app/widgets/chart-view.h"
#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "app/widgets/section.h"
#include "base/i18n.h"
#include "base/lists.h"

enum {

    QUANTILES = GPSS_SHOW_CUMULATIVE + 1, /* the picture after those of GpssHistogramShow */
};

struct _WbFitView {
    AdwBin parent;

    GtkLabel *answer, *notes;
    GtkWidget *head, *picture_box, *width_label, *width;
    GtkDropDown *picture;
    WbChartView *chart;
    WbSection *ranking, *tests, *classes, *statistics;

    GpssFits *fits;
    GpssFitLook look;
    char *key;
    bool showing; /* the controls are being set, and not by the user */
};

G_DEFINE_FINAL_TYPE(WbFitView, wb_fit_view, ADW_TYPE_BIN)

static void set_part(WbFitView *self, gpointer widget, const char *part)
{
    wb_widget_take_item_key(widget, self->key ? g_strconcat(self->key, ":", part, NULL) : NULL);
}

static void show_notes(WbFitView *self, const char *warning)
{
    g_autoptr(GString) text = g_string_new(warning);
    for (guint i = 0; i < self->fits->notes->len; i++)
        gpss_list_append(text, " ", "%s", (const char *)self->fits->notes->pdata[i]);
    wb_label_show(self->notes, text->str);
}

static void show_picture(WbFitView *self)
{
    const GpssCandidate *tested = gpss_fits_find_tested(self->fits, self->look.distribution);
    bool is_plot = tested && gtk_drop_down_get_selected(self->picture) == QUANTILES;
    g_autoptr(GpssRunChart) histogram = gpss_fits_draw_histogram(self->fits, self->look);
    g_autoptr(GpssChart) plot = is_plot ? gpss_fits_draw_quantiles(self->fits, tested) : NULL;
    wb_chart_view_set_chart(self->chart, plot ? plot : histogram->chart);
    set_part(self, self->picture_box, plot ? "qq" : "histogram");
    gtk_widget_set_visible(self->width_label, !plot);
    gtk_widget_set_visible(self->width, !plot);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->width),
                                   gpss_number_editable(histogram->classes.width).text);
    wb_section_set_contents(self->statistics, _("Statistics"), histogram->statistics, NULL);
    show_notes(self, histogram->warning);
}

static void show_candidate(WbFitView *self)
{
    const GpssFits *fits = self->fits;
    const char *name = self->look.distribution;
    g_autofree char *answer =
        gpss_fits_dup_answer(fits, gpss_fits_get(fits, gpss_fits_find(fits, name)));
    gtk_label_set_text(self->answer, answer);
    const GpssCandidate *tested = gpss_fits_find_tested(fits, name);
    g_autoptr(GpssSheet) tests = tested ? gpss_fits_tabulate_tests(tested) : NULL;
    g_autoptr(GpssSheet) classes = tested ? gpss_fits_tabulate_classes(fits, tested) : NULL;
    wb_section_set_contents(self->tests, tests ? tests->title : NULL, tests,
                            gpss_fits_explain_tests());
    wb_section_set_sheet(self->classes, classes);
    show_picture(self);
}

static void select_candidate(WbFitView *self)
{
    if (self->fits && wb_section_is_expanded(self->ranking))
        wb_sheet_view_select_row(wb_section_get_view(self->ranking),
                                 (int)gpss_fits_find(self->fits, self->look.distribution));
}

static void forget_picture(WbFitView *self)
{
    wb_chart_view_reset_zoom(self->chart);
    wb_chart_view_select_point(self->chart, -1, -1);
}

void wb_fit_view_set_fits(WbFitView *self, GpssFits *fits, GpssFitLook look, const char *key)
{
    g_autoptr(GpssFits) old = self->fits;
    g_autofree char *old_key = self->key;
    self->fits = fits ? gpss_fits_ref(fits) : NULL;
    self->look = look;
    self->key = g_strdup(key);
    if (fits != old)
        forget_picture(self);
    g_autoptr(GpssSheet) ranking = fits ? gpss_fits_tabulate_ranking(fits) : NULL;
    wb_section_set_sheet(self->ranking, ranking);
    gtk_widget_set_visible(adw_bin_get_child(ADW_BIN(self)), fits != NULL);
    if (!fits) {
        wb_chart_view_set_chart(self->chart, NULL);
        return;
    }
    self->showing = true;
    if (gtk_drop_down_get_selected(self->picture) != QUANTILES)
        gtk_drop_down_set_selected(self->picture, look.show);
    gtk_editable_set_text(GTK_EDITABLE(self->width),
                          look.width > 0 ? gpss_number_editable(look.width).text : "");
    self->showing = false;
    set_part(self, self->ranking, "ranking");
    set_part(self, self->tests, "tests");
    set_part(self, self->classes, "classes");
    set_part(self, self->statistics, "statistics");
    select_candidate(self);
    show_candidate(self);
}

GpssFitLook wb_fit_view_get_look(WbFitView *self)
{
    return self->look;
}

void wb_fit_view_add_control(WbFitView *self, GtkWidget *control)
{
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(self->head), control);
}

static void look_changed(WbFitView *self, void (*show)(WbFitView *))
{
    if (self->showing || !self->fits)
        return;
    show(self);
    g_signal_emit_by_name(self, "changed");
}

static void picture_cb(WbFitView *self)
{
    guint picture = gtk_drop_down_get_selected(self->picture);
    if (picture < QUANTILES)
        self->look.show = picture;
    forget_picture(self);
    look_changed(self, show_picture);
}

static void width_cb(WbFitView *self)
{
    g_autofree char *text = wb_entry_dup_trimmed(self->width);
    double width = NAN;
    bool is_valid = !*text || (gpss_number_parse(text, &width) && width > 0);
    wb_widget_set_class(self->width, "error", !is_valid);
    if (!is_valid || self->showing)
        return;
    self->look.width = width;
    look_changed(self, show_picture);
}

static void mark_moved_cb(WbFitView *self, guint mark, double x)
{
    self->look.limit = x;
    look_changed(self, show_picture);
}

static void row_selected_cb(WbFitView *self, guint row)
{
    self->look.distribution = row ? g_intern_string(gpss_fits_get(self->fits, row)->name) : NULL;
    look_changed(self, show_candidate);
}

static void look_up_cell(guint row, guint column, WbCellLook *look, gpointer data)
{
    const GpssFits *fits = WB_FIT_VIEW(data)->fits;
    if (fits && row < fits->ranking->candidates->len && gpss_fits_get(fits, row)->is_rejected)
        look->css_class = "dim-label";
}

static void add_picture(WbFitView *self, GtkWidget *page)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    self->picture = wb_drop_down_new(_("Picture to show"));
    wb_drop_down_set(self->picture,
                     (const char *[]){C_("chart", "Counts"), C_("chart", "Shares"),
                                      C_("chart", "Cumulative"), _("Q-Q plot"), NULL},
                     0);
    gtk_widget_set_hexpand(GTK_WIDGET(self->picture), TRUE);
    g_signal_connect_swapped(self->picture, "notify::selected", G_CALLBACK(picture_cb), self);
    self->width_label = g_object_new(GTK_TYPE_LABEL, "label", _("Class width"), "ellipsize",
                                     PANGO_ELLIPSIZE_END, NULL);
    self->width = wb_entry_new(_("Class width"), NULL, NULL, 5);
    g_signal_connect_swapped(self->width, "changed", G_CALLBACK(width_cb), self);
    gtk_box_append(GTK_BOX(bar), GTK_WIDGET(self->picture));
    gtk_box_append(GTK_BOX(bar), self->width_label);
    gtk_box_append(GTK_BOX(bar), self->width);
    self->chart = wb_chart_view_add_to_page(page, bar, "fit");
    self->picture_box = gtk_widget_get_parent(GTK_WIDGET(self->chart));
    g_signal_connect_swapped(self->chart, "mark-moved", G_CALLBACK(mark_moved_cb), self);
}

static void wb_fit_view_dispose(GObject *object)
{
    WbFitView *self = WB_FIT_VIEW(object);
    g_clear_pointer(&self->fits, gpss_fits_unref);
    g_clear_pointer(&self->key, g_free);
    G_OBJECT_CLASS(wb_fit_view_parent_class)->dispose(object);
}

static void wb_fit_view_class_init(WbFitViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_fit_view_dispose;
    g_signal_new("changed", WB_TYPE_FIT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void wb_fit_view_init(WbFitView *self)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_widget_add_css_class(page, "panel-page");
    self->head = wb_box_add(page, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    self->answer = wb_box_add(self->head, wb_label_new(NULL, "heading"));
    gtk_widget_set_hexpand(GTK_WIDGET(self->answer), TRUE);
    self->notes = wb_box_add(page, wb_label_new(NULL, "notice"));
    add_picture(self, page);
    self->ranking = wb_box_add(page, wb_section_new(true));
    self->tests = wb_box_add(page, wb_section_new(true));
    self->classes = wb_box_add(page, wb_section_new(false));
    self->statistics = wb_box_add(page, wb_section_new(false));
    WbSheetView *ranking = wb_section_get_view(self->ranking);
    wb_sheet_view_set_hooks(ranking, &(WbSheetHooks){look_up_cell, .data = self});
    g_signal_connect_swapped(ranking, "cell-selected", G_CALLBACK(row_selected_cb), self);
    g_signal_connect_swapped(self->ranking, "toggled", G_CALLBACK(select_candidate), self);
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", page, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "vexpand", TRUE, "visible", FALSE, NULL));
}
