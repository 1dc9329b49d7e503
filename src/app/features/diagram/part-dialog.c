#include "app/features/diagram/part-dialog.h"

#include "app/features/diagram/time-field.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"
#include "lang/building/load.h"

#include <math.h>

enum {
    MOST_LOADS = 3,
    MINUTES_IN_HOUR = 60,
};

enum {
    RUN_UNITS,
    RUN_HOURS,
    RUN_CUSTOMERS,
};

/* A field that the part lacks is NULL. */
typedef struct {
    WbForm form;
    GpssPartForm *values;
    int32_t number; /* of the part's first block; 0 for a new one */
    GArray *places; /* GpssArrowPlace, of a new one */
    GtkDropDown *place, *run_unit;
    GtkWidget *name, *channels, *priority, *limit, *percentage, *run, *breaks;
    WbTimeField time, working, repair;
    GtkLabel *load;
} PartForm;

const char *wb_part_get_name(GpssPartKind kind)
{
    static const char *const names[GPSS_N_PART_KINDS] = {
        NC_("part", "Source"), NC_("part", "Queue"),   NC_("part", "Server"), NC_("part", "Delay"),
        NC_("part", "Branch"), NC_("part", "Refusal"), NC_("part", "Exit"),
    };
    return g_dpgettext2(GETTEXT_PACKAGE, "part", names[kind]);
}

static void read_entry(GtkWidget *entry, char **value)
{
    if (entry)
        gpss_field_set(value, gtk_editable_get_text(GTK_EDITABLE(entry)));
}

static void read_run(PartForm *self, const GpssNames *names)
{
    GpssRunLength *run = &self->values->run;
    guint unit = gtk_drop_down_get_selected(self->run_unit);
    run->kind = unit == RUN_CUSTOMERS ? GPSS_RUN_FOR_CUSTOMERS : GPSS_RUN_FOR_TIME;
    read_entry(self->run, &run->amount);
    double minutes = MINUTES_IN_HOUR * gpss_value_evaluate(names, run->amount);
    if (unit == RUN_HOURS && isfinite(minutes))
        gpss_field_set(&run->amount, gpss_number_editable(minutes).text);
}

static void read_fields(PartForm *self, const GpssNames *names)
{
    GpssPartForm *values = self->values;
    read_entry(self->name, &values->name);
    read_entry(self->channels, &values->channels);
    read_entry(self->priority, &values->priority);
    read_entry(self->limit, &values->limit);
    read_entry(self->percentage, &values->percentage);
    if (values->has_time)
        wb_time_field_read(&self->time, names, &values->time);
    if (self->run)
        read_run(self, names);
    if (self->breaks) {
        values->breaks = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->breaks));
        wb_time_field_read(&self->working, names, &values->working);
        wb_time_field_read(&self->repair, names, &values->repair);
        wb_form_show_row(self->working.box, values->breaks);
        wb_form_show_row(self->repair.box, values->breaks);
    }
}

static void make(WbForm *form, GpssRewrite *rewrite)
{
    PartForm *self = (PartForm *)form;
    read_fields(self, rewrite->names);
    if (self->number) {
        gpss_change_part(rewrite, self->number, self->values);
        return;
    }
    GpssArrowPlace place = g_array_index(self->places, GpssArrowPlace,
                                         self->place ? gtk_drop_down_get_selected(self->place) : 0);
    if (self->values->kind == GPSS_PART_KIND_REFUSAL) {
        g_autoptr(GpssPartForm) there = gpss_part_form_new(rewrite, GPSS_PART_KIND_REFUSAL, place);
        wb_form_show_row(self->limit, there->limit != NULL);
    }
    gpss_insert_part(rewrite, self->values, place);
}

static int compare_loads(gconstpointer first, gconstpointer second)
{
    double a = ((const GpssLoad *)first)->load, b = ((const GpssLoad *)second)->load;
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a < b) - (a > b);
}

/* Of the form's own server or, for any other part, of the busiest ones. */
static void show_loads(WbForm *form, const GpssRewrite *finished)
{
    PartForm *self = (PartForm *)form;
    g_autoptr(GpssRewrite) result = finished ? gpss_rewrite_new(finished->result) : NULL;
    g_autoptr(GArray) loads =
        result ? gpss_loads_new(result) : g_array_new(FALSE, FALSE, sizeof(GpssLoad));
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_server = self->values->kind == GPSS_PART_KIND_SERVER, is_overloaded = false;
    g_array_sort(loads, compare_loads);
    for (guint i = 0, count = 0; result && i < loads->len && count < MOST_LOADS; i++) {
        const GpssLoad *load = &g_array_index(loads, GpssLoad, i);
        g_autofree char *name = gpss_model_dup_text(result->model, load->take->operands[0]->span);
        if (!(load->load > 0) || (is_server && g_ascii_strcasecmp(name, self->values->name) != 0))
            continue;
        g_string_append(text, count++ ? "\n" : "");
        g_string_append_printf(text,
                               load->load < 1 ? _("Load on %s: %s")
                                              : _("Load on %s: %s, more than it can keep up with"),
                               name, gpss_number_prose(load->load, 2).text);
        is_overloaded |= load->load >= 1;
    }
    gtk_label_set_text(self->load, text->str);
    wb_widget_set_class(self->load, "warning", is_overloaded);
}

static void clear(WbForm *form)
{
    gpss_part_form_free(((PartForm *)form)->values);
    g_clear_pointer(&((PartForm *)form)->places, g_array_unref);
}

static void add_run(PartForm *self)
{
    const char *const units[] = {_("units of time"), _("hours, of 60 units each"), _("customers"),
                                 NULL};
    const GpssRunLength *run = &self->values->run;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    self->run = wb_form_new_entry(&self->form, _("Run for"), run->amount, NULL, 0);
    self->run_unit =
        wb_form_new_choice(&self->form, _("Measure of the run"), units,
                           run->kind == GPSS_RUN_FOR_CUSTOMERS ? RUN_CUSTOMERS : RUN_UNITS);
    gtk_box_append(GTK_BOX(box), self->run);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->run_unit));
    wb_form_add_row(&self->form, _("Run for"), box);
}

static void add_breakdowns(PartForm *self)
{
    self->breaks = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("It _breaks down"),
                                "use-underline", TRUE, "active", self->values->breaks, NULL);
    g_signal_connect_swapped(self->breaks, "toggled", G_CALLBACK(wb_form_check), self);
    wb_form_add_row(&self->form, NULL, self->breaks);
    wb_time_field_add(&self->working, &self->form, _("Works for"), &self->values->working, false);
    wb_time_field_add(&self->repair, &self->form, _("Repair takes"), &self->values->repair, false);
}

/* Returns the field to begin in, or NULL. */
static GtkWidget *add_fields(PartForm *self)
{
    const GpssPartForm *values = self->values;
    GpssPartKind kind = values->kind;
    if (values->name && !self->number)
        self->name = wb_form_add_entry(&self->form, C_("title", "Name"), values->name, NULL, 0);
    if (kind == GPSS_PART_KIND_SERVER && values->channels)
        self->channels = wb_form_add_entry(&self->form, _("Channels"), values->channels, NULL, 0);
    if (values->has_time)
        wb_time_field_add(&self->time, &self->form,
                          kind == GPSS_PART_KIND_SOURCE   ? _("Time between arrivals")
                          : kind == GPSS_PART_KIND_SERVER ? _("Service time")
                                                          : _("Time"),
                          &values->time, true);
    if (kind == GPSS_PART_KIND_SOURCE)
        self->priority = wb_form_add_entry(&self->form, _("Priority"), values->priority, "0", 0);
    if (kind == GPSS_PART_KIND_SOURCE && values->run.kind != GPSS_RUN_OWN_WAY)
        add_run(self);
    if (kind == GPSS_PART_KIND_QUEUE || values->limit)
        self->limit = wb_form_add_entry(&self->form, _("At most waiting"), values->limit,
                                        kind == GPSS_PART_KIND_QUEUE ? _("no limit") : NULL, 0);
    if (kind == GPSS_PART_KIND_BRANCH)
        self->percentage =
            wb_form_add_entry(&self->form, _("Turn aside, %"), values->percentage, NULL, 0);
    if (kind == GPSS_PART_KIND_SERVER)
        add_breakdowns(self);
    self->load = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "width-chars", 36,
                              "max-width-chars", 36, NULL);
    wb_form_add_row(&self->form, NULL, GTK_WIDGET(self->load));
    return self->name         ? self->name
           : values->has_time ? self->time.a
           : self->limit      ? self->limit
                              : self->percentage;
}

static PartForm *new_form(WbDocument *document, GpssModel *model, GpssPartForm *values)
{
    static const WbFormClass class = {make, show_loads, clear};
    PartForm *self = wb_form_new(&class, sizeof *self, document, model);
    self->values = values;
    return self;
}

static void add_places(PartForm *self, const GpssScheme *scheme, int chosen)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    self->places = g_array_new(FALSE, TRUE, sizeof(GpssArrowPlace));
    g_array_set_size(self->places, 1);
    g_ptr_array_add(names, g_strdup(_("on its own, to be joined later")));
    for (guint i = 0; i < scheme->links->len; i++) {
        const GpssLink *link = &g_array_index(scheme->links, GpssLink, i);
        const GpssElement *from = gpss_scheme_get_element(scheme, link->from),
                          *to = gpss_scheme_get_element(scheme, link->to);
        g_autofree char *start = gpss_element_dup_title(from), *end = gpss_element_dup_title(to);
        g_array_append_vals(self->places, &(GpssArrowPlace){from->block, to->block}, 1);
        g_ptr_array_add(names, g_strdup_printf("%s → %s", start, end));
    }
    g_ptr_array_add(names, NULL);
    if (scheme->links->len == 0)
        return;
    self->place = wb_form_new_choice(&self->form, C_("on the scheme", "Place"),
                                     (const char *const *)names->pdata, (guint)(chosen + 1));
    wb_drop_down_make_shrinkable(self->place);
    wb_form_add_row(&self->form, C_("on the scheme", "Place"), GTK_WIDGET(self->place));
}

void wb_ask_new_part(GtkWidget *parent, WbDocument *document, GpssModel *model,
                     const GpssScheme *scheme, GpssPartKind kind, int link)
{
    g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
    PartForm *self =
        new_form(document, model, gpss_part_form_new(rewrite, kind, (GpssArrowPlace){0}));
    add_places(self, scheme, link);
    wb_form_present(&self->form, parent, wb_part_get_name(kind), _("_Add"), add_fields(self));
}

void wb_ask_part_change(GtkWidget *parent, WbDocument *document, GpssModel *model, int32_t number)
{
    g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
    g_autoptr(GpssPartForm) values = gpss_part_form_read(rewrite, number);
    if (!values) {
        wb_carry_out(parent, document, rewrite);
        return;
    }
    g_autofree char *heading = g_strjoin(" ", wb_part_get_name(values->kind), values->name, NULL);
    PartForm *self = new_form(document, model, g_steal_pointer(&values));
    self->number = number;
    wb_form_present(&self->form, parent, heading, _("_Apply"), add_fields(self));
}
