#include "app/settings-window.h"

#include "base/i18n.h"

#include <adwaita.h>
#include <math.h>

typedef enum {
    SWITCH,
    SIX_DECIMALS, /* a switch over an integer */
    STREAM,
    TIE_STREAM, /* which may be 0 */
    TOLERANCE,  /* shown as the number of correct digits */
} Kind;

typedef struct {
    Kind kind;
    gsize offset;
    const char *title, *subtitle;
} Row;

#define FIELD(name) offsetof(GpssSettings, name)
#define SECTION(name, title)                                                                       \
    {                                                                                              \
        SWITCH, FIELD(sections[GPSS_SECTION_##name]), title                                        \
    }

static const Row language_rows[] = {
    {SWITCH, FIELD(swap_star_and_hash), N_("Multiply with *"),
     N_("Then # marks indirect addressing")},
    {SWITCH, FIELD(gpss_pc), N_("GPSS/PC compatibility"),
     N_("Whole-number times and the older syntax")},
    {SWITCH, FIELD(missing_parameter_is_zero), N_("Read a missing parameter as 0"),
     N_("Otherwise it is an error stop")},
    {SWITCH, FIELD(stream_error_stops), N_("Stop on data stream errors")},
    {SWITCH, FIELD(plus_trace), N_("Trace PLUS calls in the journal")},
    {TOLERANCE, FIELD(integration_tolerance), N_("Digits of precision in integration"),
     N_("6 is a tolerance of one millionth")},
    {0},
};

static const Row stream_rows[] = {
    {TIE_STREAM, FIELD(tie_stream), N_("Simultaneous events"),
     N_("0 keeps them in the order they were scheduled")},
    {STREAM, FIELD(generate_stream), "GENERATE"},
    {STREAM, FIELD(advance_stream), "ADVANCE"},
    {STREAM, FIELD(transfer_stream), "TRANSFER"},
    {0},
};

static const Row report_rows[] = {
    {SWITCH, FIELD(automatic_reports), N_("Make a report after each START")},
    {SIX_DECIMALS, FIELD(decimals), N_("Six decimal places instead of three")},
    {0},
};

static const Row section_rows[] = {
    SECTION(GENERAL, N_("General information")),
    SECTION(NAMES, N_("Names")),
    SECTION(BLOCKS, N_("Blocks")),
    SECTION(FACILITIES, N_("Facilities")),
    SECTION(QUEUES, N_("Queues")),
    SECTION(STORAGES, N_("Storages")),
    SECTION(TABLES, N_("Tables")),
    SECTION(CHAINS, N_("User chains")),
    SECTION(XACT_GROUPS, N_("Transaction groups")),
    SECTION(NUMERIC_GROUPS, N_("Numeric groups")),
    SECTION(SWITCHES, N_("Logic switches")),
    SECTION(SAVEVALUES, N_("Savevalues")),
    SECTION(MATRICES, N_("Matrices")),
    SECTION(CEC, N_("Current events chain")),
    SECTION(FEC, N_("Future events chain")),
    {0},
};

static double read_value(const Row *row, const GpssSettings *settings)
{
    const void *field = (const char *)settings + row->offset;
    if (row->kind == SWITCH)
        return *(const bool *)field;
    if (row->kind == TOLERANCE)
        return round(-log10(*(const double *)field));
    int32_t number = *(const int32_t *)field;
    return row->kind == SIX_DECIMALS ? number == 6 : number;
}

static void write_value(const Row *row, GpssSettings *settings, int value)
{
    void *field = (char *)settings + row->offset;
    if (row->kind == SWITCH)
        *(bool *)field = value;
    else if (row->kind == TOLERANCE)
        *(double *)field = 1 / pow(10, value);
    else if (row->kind == SIX_DECIMALS)
        *(int32_t *)field = value ? 6 : 3;
    else
        *(int32_t *)field = value;
}

static void changed_cb(GtkWidget *control, GParamSpec *property, WbDocument *document)
{
    GpssSettings settings = wb_document_get_settings(document);
    int value = GTK_IS_SWITCH(control) ? gtk_switch_get_active(GTK_SWITCH(control))
                                       : gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(control));
    write_value(g_object_get_data(G_OBJECT(control), "row"), &settings, value);
    wb_document_set_settings(document, &settings);
}

static GtkWidget *control_new(const Row *row, WbDocument *document)
{
    GpssSettings settings = wb_document_get_settings(document);
    double value = read_value(row, &settings);
    bool is_switch = row->kind == SWITCH || row->kind == SIX_DECIMALS;
    GtkWidget *control;
    if (is_switch) {
        control = g_object_new(GTK_TYPE_SWITCH, "active", value != 0, NULL);
    } else {
        double most = row->kind == TOLERANCE ? 9 : MAX(9999, value);
        control = gtk_spin_button_new_with_range(row->kind == TIE_STREAM ? 0 : 1, most, 1);
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(control), value);
    }
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    g_object_set_data(G_OBJECT(control), "row", (gpointer)row);
    g_signal_connect_object(control, is_switch ? "notify::active" : "notify::value",
                            G_CALLBACK(changed_cb), document, 0);
    return control;
}

static void add_group(AdwPreferencesPage *page, const char *title, const Row *rows,
                      WbDocument *document)
{
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
    for (const Row *row = rows; row->title; row++) {
        GtkWidget *control = control_new(row, document);
        AdwActionRow *line = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(row->title), "subtitle",
                                          row->subtitle ? _(row->subtitle) : "", NULL);
        adw_action_row_add_suffix(line, control);
        adw_action_row_set_activatable_widget(line, control);
        adw_preferences_group_add(group, GTK_WIDGET(line));
    }
    adw_preferences_page_add(page, group);
}

void wb_show_model_settings(GtkWindow *parent, WbDocument *document)
{
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    add_group(page, _("Simulation"), language_rows, document);
    add_group(page, _("Random Number Streams"), stream_rows, document);
    add_group(page, _("Standard Report"), report_rows, document);
    add_group(page, _("Sections of the Report"), section_rows, document);

    g_autofree char *title =
        g_strdup_printf(_("Settings of “%s”"), wb_document_get_title(document));
    GtkWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", title, "transient-for", parent,
                     "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);
    adw_preferences_window_add(ADW_PREFERENCES_WINDOW(window), page);
    g_signal_connect_object(document, "closed", G_CALLBACK(gtk_window_close), window,
                            G_CONNECT_SWAPPED);
    gtk_window_present(window);
}
