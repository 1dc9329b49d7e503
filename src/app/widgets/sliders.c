#include "app/widgets/sliders.h"

#include "app/widgets/controls.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SLIDERS = 50,
    MOST_DIGITS = 9,
};

#define LARGEST_VALUE 2e9

typedef struct {
    const GpssStatement *command;
    GtkAdjustment *scale;
    GtkSpinButton *spin;
} Slider;

struct _WbSliders {
    GtkGrid parent;
    GpssModel *model;
    GArray *sliders;
    bool quiet; /* they are being moved from code */
};

G_DEFINE_FINAL_TYPE(WbSliders, wb_sliders, GTK_TYPE_GRID)

static guint moved_signal;

static double written_value(const GpssStatement *command)
{
    return command->operands[0]->number;
}

/* Without the dust that steps of 0.1 leave. */
static double get_value(const Slider *slider)
{
    GpssNumberText text = gpss_number_fixed(gtk_spin_button_get_value(slider->spin),
                                            (int)gtk_spin_button_get_digits(slider->spin));
    return g_ascii_strtod(text.text, NULL);
}

static bool has_moved(const Slider *slider)
{
    return fabs(get_value(slider) - written_value(slider->command)) >= pow(10, -MOST_DIGITS);
}

static bool defines(const GpssStatement *command)
{
    return command->label && (command->verb == GPSS_VERB_EQU || command->verb == GPSS_VERB_STORAGE);
}

/* An override would replace every value of a name that is given several. */
static bool is_constant(const GpssModel *model, const GpssStatement *command)
{
    const GpssExpr *value = command->operands[0];
    if (!defines(command) || (value->kind != GPSS_EXPR_INTEGER && value->kind != GPSS_EXPR_REAL) ||
        fabs(value->number) > LARGEST_VALUE / 2)
        return false;
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *other = model->commands[i];
        if (other != command && defines(other) && strcmp(other->label, command->label) == 0)
            return false;
    }
    return true;
}

/* A whole number moves in whole steps; a real in a hundred or so, and no coarser than it is typed.
 */
static int choose_digits(const GpssExpr *value)
{
    if (value->kind == GPSS_EXPR_INTEGER)
        return 0;
    int digits = value->number == 0 ? 2 : MAX(1, 1 - (int)floor(log10(fabs(value->number))));
    while (digits < MOST_DIGITS &&
           g_ascii_strtod(gpss_number_fixed(value->number, digits).text, NULL) != value->number)
        digits++;
    return MIN(digits, MOST_DIGITS);
}

static void spun_cb(GtkSpinButton *spin, WbSliders *self)
{
    GtkAdjustment *scale = g_object_get_data(G_OBJECT(spin), "scale");
    double value = gtk_spin_button_get_value(spin);
    gtk_adjustment_set_lower(scale, MIN(value, gtk_adjustment_get_lower(scale)));
    gtk_adjustment_set_upper(scale, MAX(value, gtk_adjustment_get_upper(scale)));
    gtk_adjustment_set_value(scale, value);
    if (!self->quiet)
        g_signal_emit(self, moved_signal, 0);
}

/* A text that is no number leaves the value as it was. */
static int read_cb(GtkSpinButton *spin, double *value)
{
    if (!gpss_number_parse(gtk_editable_get_text(GTK_EDITABLE(spin)), value)) {
        *value = gtk_spin_button_get_value(spin);
        gtk_widget_error_bell(GTK_WIDGET(spin));
    }
    return TRUE;
}

static void slid_cb(GtkAdjustment *scale, GtkSpinButton *spin)
{
    gtk_spin_button_set_value(spin, gtk_adjustment_get_value(scale));
}

/* The slider spans nothing to twice the value; the field beside it takes any value. */
static void add_slider(WbSliders *self, const GpssStatement *command)
{
    double value = written_value(command);
    int digits = choose_digits(command->operands[0]);
    double step = pow(10, -digits);
    double reach = MAX(fabs(value), value == 0 && digits > 0 ? 1 : 5 * step);
    double least = command->verb == GPSS_VERB_STORAGE ? 1 : -LARGEST_VALUE;
    double lower = value > 0 ? MIN(step, value) : value < 0 ? value - reach : 0;
    Slider slider = {
        command,
        gtk_adjustment_new(value, lower, value + reach, step, MAX(step, reach / 5), 0),
        GTK_SPIN_BUTTON(
            gtk_spin_button_new(gtk_adjustment_new(value, least, LARGEST_VALUE, step, 10 * step, 0),
                                step, (guint)digits)),
    };
    GtkWidget *scale = g_object_new(GTK_TYPE_SCALE, "adjustment", slider.scale, "round-digits",
                                    digits, "hexpand", TRUE, NULL);
    gtk_editable_set_width_chars(GTK_EDITABLE(slider.spin), 6);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(slider.spin), 6);
    g_object_set_data_full(G_OBJECT(slider.spin), "scale", g_object_ref(slider.scale),
                           g_object_unref);
    g_signal_connect_object(slider.scale, "value-changed", G_CALLBACK(slid_cb), slider.spin, 0);
    g_signal_connect(slider.spin, "input", G_CALLBACK(read_cb), NULL);
    g_signal_connect_object(slider.spin, "value-changed", G_CALLBACK(spun_cb), self, 0);

    g_autofree char *name = gpss_model_dup_text(self->model, command->label_span);
    GtkWidget *row[] = {g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 16, NULL),
                        scale, GTK_WIDGET(slider.spin)};
    for (int i = 0; i < (int)G_N_ELEMENTS(row); i++) {
        wb_name_widget(row[i], name);
        gtk_grid_attach(GTK_GRID(self), row[i], i, (int)self->sliders->len, 1, 1);
    }
    g_array_append_val(self->sliders, slider);
}

static bool is_same_constant(const GpssStatement *a, const GpssStatement *b)
{
    return a->verb == b->verb && strcmp(a->label, b->label) == 0 &&
           a->operands[0]->kind == b->operands[0]->kind && written_value(a) == written_value(b);
}

static GPtrArray *list_constants(const GpssModel *model)
{
    GPtrArray *constants = g_ptr_array_new();
    for (int32_t i = 0; model && i < model->n_commands && constants->len < MOST_SLIDERS; i++)
        if (is_constant(model, model->commands[i]))
            g_ptr_array_add(constants, (gpointer)model->commands[i]);
    return constants;
}

static Slider *slider_at(WbSliders *self, guint index)
{
    return &g_array_index(self->sliders, Slider, index);
}

/* The overrides of those moved sliders whose constants are among the new ones, unchanged. */
static GpssRunOptions *dup_surviving_options(WbSliders *self, const GPtrArray *constants)
{
    GpssRunOptions *options = gpss_run_options_new();
    for (guint i = 0; i < self->sliders->len; i++) {
        const Slider *slider = slider_at(self, i);
        for (guint k = 0; k < constants->len && has_moved(slider); k++)
            if (is_same_constant(slider->command, constants->pdata[k]))
                gpss_run_options_override(options, slider->command->label, get_value(slider));
    }
    return options;
}

void wb_sliders_set_model(WbSliders *self, GpssModel *model)
{
    g_autoptr(GPtrArray) constants = list_constants(model);
    g_autoptr(GpssRunOptions) moved = dup_surviving_options(self, constants);
    g_autoptr(GpssModel) old = self->model;
    self->model = model ? gpss_model_ref(model) : NULL;

    guint same = 0;
    for (; same < MIN(constants->len, self->sliders->len) &&
           is_same_constant(slider_at(self, same)->command, constants->pdata[same]);
         same++)
        slider_at(self, same)->command = constants->pdata[same];
    self->quiet = true;
    for (guint i = self->sliders->len; i-- > same;)
        gtk_grid_remove_row(GTK_GRID(self), (int)i);
    g_array_set_size(self->sliders, same);
    for (guint i = same; i < constants->len; i++)
        add_slider(self, constants->pdata[i]);
    wb_sliders_set_values(self, moved);
}

guint wb_sliders_count(WbSliders *self)
{
    return self->sliders->len;
}

void wb_sliders_set_values(WbSliders *self, const GpssRunOptions *options)
{
    self->quiet = true;
    for (guint i = 0; i < self->sliders->len; i++) {
        const Slider *slider = slider_at(self, i);
        double value = written_value(slider->command);
        for (guint k = 0; options && k < options->overrides->len; k++) {
            const GpssOverride *override = &g_array_index(options->overrides, GpssOverride, k);
            if (strcmp(override->name, slider->command->label) == 0)
                value = override->value;
        }
        gtk_spin_button_set_value(slider->spin, value);
    }
    self->quiet = false;
}

GpssRunOptions *wb_sliders_dup_options(WbSliders *self)
{
    g_autoptr(GPtrArray) constants = list_constants(self->model);
    return dup_surviving_options(self, constants);
}

GpssEdits *wb_sliders_dup_edits(WbSliders *self)
{
    GpssEdits *edits = gpss_edits_new(self->model);
    for (guint i = 0; i < self->sliders->len; i++) {
        const Slider *slider = slider_at(self, i);
        int digits = (int)gtk_spin_button_get_digits(slider->spin);
        if (has_moved(slider))
            gpss_edits_replace(edits, slider->command->operands[0]->span,
                               gpss_number_fixed(get_value(slider), digits).text);
    }
    return edits;
}

static void wb_sliders_finalize(GObject *object)
{
    WbSliders *self = WB_SLIDERS(object);
    g_array_unref(self->sliders);
    g_clear_pointer(&self->model, gpss_model_unref);
    G_OBJECT_CLASS(wb_sliders_parent_class)->finalize(object);
}

static void wb_sliders_class_init(WbSlidersClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_sliders_finalize;
    moved_signal = g_signal_new("moved", WB_TYPE_SLIDERS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void wb_sliders_init(WbSliders *self)
{
    self->sliders = g_array_new(FALSE, FALSE, sizeof(Slider));
    gtk_grid_set_row_spacing(GTK_GRID(self), 3);
}
