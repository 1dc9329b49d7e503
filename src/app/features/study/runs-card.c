#include "app/features/study/cards.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"

enum {
    NUMBER_CHARS = 8,
    USUAL_PERCENT = 5,
};

typedef enum {
    FIXED_NUMBER,
    RELATIVE_PRECISION,
    ABSOLUTE_PRECISION,
} Rule;

/* In the order in which they are added. */
enum {
    ROW_RULE,
    ROW_PRECISION,
    ROW_RUNS,
    ROW_MOST_RUNS,
    ROW_BUDGET,
    ROW_START,
    ROW_CONFIDENCE,
    ROW_WARMUP,
    ROW_SEED,
    ROW_COMMANDS,
};

static Rule get_rule(const GpssStudy *study)
{
    if (study->precision <= 0)
        return FIXED_NUMBER;
    return study->is_relative ? RELATIVE_PRECISION : ABSOLUTE_PRECISION;
}

static GpssNumberText format_precision(const GpssStudy *study)
{
    return gpss_number_editable(study->precision * (study->is_relative ? 100 : 1));
}

static void choose_rule(WbCard *card, guint rule, gpointer unused)
{
    GpssStudy *study = card->study;
    study->is_relative = rule == RELATIVE_PRECISION;
    study->precision = rule == FIXED_NUMBER ? 0 : study->is_relative ? USUAL_PERCENT / 100.0 : 1;
    wb_card_set_field(card, &study->precision, format_precision(study).text);
    /* A field that is about to be hidden must not keep a typo. */
    wb_card_set_field(card, &study->max_runs, gpss_number_fixed(study->max_runs, 0).text);
}

static const char *read_count(GpssStudy *study, const char *text, gpointer target)
{
    int64_t count;
    if (!gpss_number_parse_whole(text, 1, INT32_MAX, &count))
        return _("give a whole number from 1 up.");
    *(int32_t *)target = (int32_t)count;
    return NULL;
}

static const char *read_budget(GpssStudy *study, const char *text, gpointer target)
{
    study->budget = 0;
    return *text ? read_count(study, text, target) : NULL;
}

static const char *read_start(GpssStudy *study, const char *text, gpointer target)
{
    int64_t count = 0;
    if (*text && !gpss_number_parse_whole(text, 1, INT32_MAX, &count))
        return _("give a whole number from 1 up.");
    study->start = count;
    return NULL;
}

static const char *read_precision(GpssStudy *study, const char *text, gpointer target)
{
    g_autofree char *bare = g_strdup(text);
    if (study->is_relative)
        g_strdelimit(bare, "%", ' ');
    double precision;
    if (!gpss_number_parse(bare, &precision) || precision < 1e-12)
        return _("give a number above 0.");
    study->precision = study->is_relative ? precision / 100 : precision;
    return NULL;
}

static const char *read_confidence(GpssStudy *study, const char *text, gpointer target)
{
    g_autofree char *bare = g_strdelimit(g_strdup(text), "%", ' ');
    double percent;
    if (!gpss_number_parse(bare, &percent))
        return _("give a percentage, such as 95.");
    study->confidence = percent / 100;
    return NULL;
}

static const char *read_warmup(GpssStudy *study, const char *text, gpointer target)
{
    double time = 0;
    if (*text && (!gpss_number_parse(text, &time) || time < 0))
        return _("give a model time, or leave it empty.");
    study->warmup = time;
    return NULL;
}

static void add_number(WbCard *card, WbFieldReader read, const char *label, const char *after)
{
    GtkWidget *field = wb_card_field_new(card, read, NULL, label, NULL, NULL, NUMBER_CHARS);
    wb_card_add_labelled(card, label, field, after);
}

static GtkWidget *get_control(WbCard *card, int row)
{
    return gtk_widget_get_first_child(gtk_grid_get_child_at(card->grid, 1, row));
}

static void fill_number(WbCard *card, int row, gpointer target, double value)
{
    wb_card_retarget(get_control(card, row), target,
                     value > 0 ? gpss_number_editable(value).text : NULL);
}

static void set_hint(WbCard *card, gpointer target, const char *text)
{
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(wb_card_find_field(card, target))),
                       text);
}

static void update(WbCard *card)
{
    GpssStudy *study = card->study;
    const GpssModel *model = wb_document_get_model(wb_studies_get_document(card->studies));
    bool is_fixed = get_rule(study) == FIXED_NUMBER;
    wb_card_show_row(card, ROW_RULE, !study->searches);
    wb_card_show_row(card, ROW_PRECISION, !study->searches && !is_fixed);
    wb_card_show_row(card, ROW_RUNS, !study->searches);
    wb_card_show_row(card, ROW_MOST_RUNS, !study->searches && !is_fixed);
    wb_card_show_row(card, ROW_BUDGET, study->searches);
    if (model->n_errors == 0 && !study->commands && !gpss_model_starts_itself(model))
        wb_card_show_row(card, ROW_START, true);
    set_hint(card, &study->precision,
             /* xgettext:no-c-format */
             study->is_relative ? _("% of the mean, to each side")
                                : _("in the measure’s own units, to each side"));
    set_hint(card, &study->runs, is_fixed ? _("at each point") : _("to begin with, at each point"));
}

static void remove_commands(GpssStudy *study, gpointer unused)
{
    gpss_study_set_text(&study->commands, NULL);
}

static void add_commands(WbCard *card)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
    gtk_box_append(box, wb_label_new(card->study->commands, "monospace"));
    gtk_box_append(
        box, wb_card_remove_button_new(card, _("Run the Model as It Is"), remove_commands, NULL));
    wb_card_add_labelled(card, _("Each run"), box, _("in place of the model’s own runs"));
}

static GtkWidget *new_rules(WbCard *card)
{
    const char *rules[] = {_("After a fixed number of runs"), _("At a relative precision"),
                           _("At an absolute precision"), NULL};
    return GTK_WIDGET(wb_card_choice_new(card, _("When to stop"), rules, get_rule(card->study),
                                         choose_rule, NULL));
}

static void refill(WbCard *card)
{
    GpssStudy *study = card->study;
    GtkWidget *rules = get_control(card, ROW_RULE);
    /* A list would open with the cursor on the choice for the last study. */
    if (gtk_drop_down_get_selected(GTK_DROP_DOWN(rules)) != get_rule(study)) {
        GtkBox *box = GTK_BOX(gtk_widget_get_parent(rules));
        gtk_box_remove(box, rules);
        gtk_box_append(box, new_rules(card));
    }
    fill_number(card, ROW_PRECISION, &study->precision,
                study->precision * (study->is_relative ? 100 : 1));
    fill_number(card, ROW_RUNS, &study->runs, study->runs);
    fill_number(card, ROW_MOST_RUNS, &study->max_runs, study->max_runs);
    fill_number(card, ROW_BUDGET, &study->budget, study->budget);
    fill_number(card, ROW_START, &study->start, (double)study->start);
    fill_number(card, ROW_CONFIDENCE, &study->confidence, study->confidence * 100);
    fill_number(card, ROW_WARMUP, &study->warmup, study->warmup);
    fill_number(card, ROW_SEED, &study->seed, study->seed);
    wb_card_cut_rows(card, ROW_COMMANDS);
    if (study->commands)
        add_commands(card);
    wb_card_show_row(card, ROW_START, study->start > 0 && !study->commands);
}

WbCard *wb_runs_card_new(WbStudies *studies)
{
    WbCard *card = wb_card_new(studies, _("How Many Runs"));
    wb_card_add_labelled(card, C_("study", "Stop"), new_rules(card), NULL);
    add_number(card, read_precision, _("Precision"), "");
    add_number(card, read_count, _("Number of runs"), "");
    add_number(card, read_count, _("Most runs"), _("at each point"));
    add_number(card, read_budget, _("Budget of runs"),
               _("if empty, it suits the number of inputs"));
    add_number(card, read_start, _("Termination count"), _("for the START that the model lacks"));
    add_number(card, read_confidence, _("Confidence level"), "%");
    add_number(card, read_warmup, _("Warm-up period"), _("statistics are reset at this time"));
    add_number(card, read_count, C_("study", "Seed"), _("another gives other random numbers"));
    card->update = update;
    card->refill = refill;
    wb_card_refill(card, studies);
    return card;
}
