#include "report/findings-private.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "lang/outcomes.h"
#include "replay/entities.h"
#include "report/measure.h"
#include "stats/fit/round.h"

#include <math.h>

#define FULL_LAST_CLASS 0.1
#define FULL_FIRST_CLASS 0.5
#define HEAVY_LOSS 0.25

enum {
    FEW_OBSERVATIONS = 30,
    GOOD_CLASS_COUNT = 20,
};

static void free_finding(gpointer data)
{
    GpssFinding *finding = data;
    g_free(finding->text);
    g_clear_pointer(&finding->fix, gpss_edits_free);
    g_free(finding);
}

guint findings_count(const Reader *self, GpssFindingKind kind)
{
    guint count = 0;
    for (guint i = 0; i < self->findings->len; i++)
        count += ((GpssFinding *)self->findings->pdata[i])->kind == kind;
    return count;
}

GpssFinding *findings_add(Reader *self, GpssFindingKind kind, GpssSection section, guint row,
                          char *text)
{
    GpssFinding *finding = g_new0(GpssFinding, 1);
    *finding = (GpssFinding){kind, text, section, row};
    g_ptr_array_add(self->findings, finding);
    return finding;
}

void findings_list_item(Listing *listing, GpssSection section, guint row, char *item)
{
    if (listing->count == 0)
        *listing = (Listing){g_string_new(NULL), 0, section, row};
    gpss_list_append_capped(listing->text, ", ", item, listing->count++, MOST_LISTED);
    g_free(item);
}

char *findings_locate_blocks(const Reader *self, guint first, guint last)
{
    if (!self->snapshot) {
        GpssNumberText from = whole(figure(self, GPSS_SECTION_BLOCKS, first, "number"));
        GpssNumberText to = whole(figure(self, GPSS_SECTION_BLOCKS, last, "number"));
        return first == last ? g_strdup_printf(_("block %s"), from.text)
                             : g_strdup_printf(_("blocks %s–%s"), from.text, to.text);
    }
    const GpssModel *model = self->snapshot->model;
    GpssSpan from = model->blocks[first]->span, to = model->blocks[last]->span;
    g_autofree char *lines = from.line == to.line
                                 ? g_strdup_printf(_("line %d"), from.line)
                                 : g_strdup_printf(_("lines %d–%d"), from.line, to.line);
    if (from.file == 0)
        return g_steal_pointer(&lines);
    /* Translators: a place such as "lines 7–9", and a file's name. */
    return g_strdup_printf(C_("place in a file", "%s of %s"), lines,
                           model->files[from.file].base_name);
}

typedef struct {
    guint row; /* of the block that refuses */
    double share;
} Loss;

static gint compare_losses(gconstpointer a, gconstpointer b)
{
    return gpss_compare_doubles(&((const Loss *)b)->share, &((const Loss *)a)->share);
}

/* A limited queue never grows, so an overload shows only in what it turns away. */
static void find_heavy_losses(Reader *self)
{
    if (!self->snapshot || !gpss_report_count_rows(self->report, GPSS_SECTION_BLOCKS))
        return;
    g_autoptr(GArray) outcomes = gpss_model_list_outcomes(self->snapshot->model);
    g_autoptr(GArray) losses = g_array_new(FALSE, FALSE, sizeof(Loss));
    for (guint i = 0; i < outcomes->len; i++) {
        const GpssOutcome *outcome = &g_array_index(outcomes, GpssOutcome, i);
        Loss loss = {(guint)outcome->block - 1, gpss_outcome_evaluate(outcome, self->snapshot)};
        if (outcome->kind == GPSS_OUTCOME_LOST && loss.share >= HEAVY_LOSS &&
            self->snapshot->blocks[outcome->whole - 1].entries >= FEW_OBSERVATIONS)
            g_array_append_val(losses, loss);
    }
    if (losses->len == 0)
        return;
    g_array_sort(losses, compare_losses);
    Listing listing = {0};
    for (guint i = 0; i < MIN(losses->len, MOST_LISTED + 1); i++) {
        const Loss *loss = &g_array_index(losses, Loss, i);
        g_autofree char *place = findings_locate_blocks(self, loss->row, loss->row);
        findings_list_item(&listing, GPSS_SECTION_BLOCKS, loss->row,
                           g_strdup_printf("%s (%s)", percent(loss->share).text, place));
    }
    g_autofree char *shares = g_string_free(listing.text, FALSE);
    findings_add(self, GPSS_FINDING_HEAVY_LOSS, listing.section, listing.row,
                 /* Translators: a list such as "40% (line 7), 31% (line 12)". */
                 g_strdup_printf(_("A large share of transactions is turned away: %s. The mean "
                                   "waits are only of those let in."),
                                 shares));
}

static bool is_unused(const Reader *self, guint row)
{
    return figure(self, GPSS_SECTION_BLOCKS, row, "entries") == 0 &&
           !(self->snapshot && self->snapshot->blocks[row].entered_earlier);
}

static bool is_generate(const Reader *self, guint row)
{
    const GpssCell *type = gpss_report_get_cell(self->report, GPSS_SECTION_BLOCKS, row, "type");
    return g_strcmp0(type->text, "GENERATE") == 0;
}

/* The last row of the unused blocks that begin at `row`, within one segment and one file. */
static guint find_last_unused(const Reader *self, guint row)
{
    const GpssStatement *const *blocks = self->snapshot ? self->snapshot->model->blocks : NULL;
    while (row + 1 < gpss_report_count_rows(self->report, GPSS_SECTION_BLOCKS) &&
           is_unused(self, row + 1) && !is_generate(self, row + 1) &&
           (!blocks || blocks[row]->span.file == blocks[row + 1]->span.file))
        row++;
    return row;
}

static void find_unused_blocks(Reader *self)
{
    const GpssSection blocks = GPSS_SECTION_BLOCKS;
    /* A run that is under way may yet reach any block, and a report's text does not say which
     * were entered before its RESET. */
    if (self->snapshot ? self->snapshot->termination_count > 0
                       : gpss_report_count_rows(self->report, GPSS_SECTION_GENERAL) > 0 &&
                             figure(self, GPSS_SECTION_GENERAL, 0, "start_time") > 0)
        return;
    Listing unreached = {0}, barren = {0};
    for (guint row = 0; row < gpss_report_count_rows(self->report, blocks); row++) {
        if (!is_unused(self, row))
            continue;
        guint last = find_last_unused(self, row);
        findings_list_item(is_generate(self, row) ? &barren : &unreached, blocks, row,
                           findings_locate_blocks(self, row, last));
        row = last;
    }
    if (unreached.count > 0) {
        g_autofree char *places = g_string_free(unreached.text, FALSE);
        findings_add(self, GPSS_FINDING_UNUSED_BLOCKS, blocks, unreached.row,
                     g_strdup_printf(_("Blocks that no transaction entered: %s. Check the way to "
                                       "them, unless they are for a rare case."),
                                     places));
    }
    if (barren.count > 0) {
        g_autofree char *places = g_string_free(barren.text, FALSE);
        findings_add(self, GPSS_FINDING_UNUSED_BLOCKS, blocks, barren.row,
                     g_strdup_printf(_("Segments whose GENERATE made no transaction before the run "
                                       "ended: %s."),
                                     places));
    }
}

typedef struct {
    guint first, end;
    double total;
} Classes;

/* Moves on from the classes of the table in the row before. */
static void advance_classes(const Reader *self, guint row, Classes *classes)
{
    classes->first = classes->end;
    classes->end = gpss_report_find_list_end(self->report, GPSS_SECTION_TABLES, row, classes->end);
    classes->total = 0;
    for (guint i = classes->first; i < classes->end; i++)
        classes->total += figure(self, GPSS_PART_CLASSES, i, "frequency");
}

static void find_few_observations(Reader *self)
{
    static const GpssSection sections[] = {GPSS_SECTION_QUEUES, GPSS_SECTION_TABLES,
                                           GPSS_SECTION_CHAINS, GPSS_SECTION_FACILITIES};
    Listing listing = {0};
    Classes classes = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        GpssSection section = sections[i];
        for (guint row = 0; row < gpss_report_count_rows(self->report, section); row++) {
            if (section == GPSS_SECTION_TABLES)
                advance_classes(self, row, &classes);
            double count = section == GPSS_SECTION_TABLES ? classes.total
                                                          : figure(self, section, row, "entries");
            /* A longer run is no cure for a line that nobody leaves. */
            bool is_line = section == GPSS_SECTION_QUEUES || section == GPSS_SECTION_CHAINS;
            bool is_stuck = is_line && figure(self, section, row, "content") == count;
            if (count > 0 && count < FEW_OBSERVATIONS && !is_stuck)
                findings_list_item(&listing, section, row,
                                   g_strdup_printf("%s %s (%s)",
                                                   gpss_part_get_layout(section)->fields[0].heading,
                                                   name_of(self, section, row), whole(count).text));
        }
    }
    if (listing.count == 0)
        return;
    g_autofree char *names = g_string_free(listing.text, FALSE);
    findings_add(
        self, GPSS_FINDING_FEW_OBSERVATIONS, listing.section, listing.row,
        g_strdup_printf(_("Some means rest on very few observations: %s. Run for longer, or "
                          "repeat the run in a study, before you rely on them."),
                        names));
}

/* Without the dust of binary fractions, and with the decimal point that model text needs. */
static GpssNumberText operand(double value)
{
    GpssNumberText number = gpss_number_brief(value, 9);
    g_strdelimit(number.text, ",", '.');
    return number;
}

/* Classes over the values seen, but no further than four deviations, so that one stray value does
 * not squeeze the rest into a single class. */
static char *suggest_operands(const GpssTableInfo *table)
{
    double low = MAX(table->minimum, table->mean - 4 * table->deviation);
    double high = MIN(table->maximum, table->mean + 4 * table->deviation);
    double span = high > low ? high - low : MAX(fabs(high), 1);
    if (!(span > 1e-6 && fabs(low) + span < 1e9))
        return NULL;
    double width = gpss_round_step(span / GOOD_CLASS_COUNT);
    if (table->minimum == floor(table->minimum) && table->maximum == floor(table->maximum))
        width = MAX(width, 1);
    double first = ceil(low / width - 1e-9) * width;
    if (first > low || high == low)
        first -= width;
    int count = (int)ceil((high - first) / width) + 2;
    return g_strdup_printf("%s,%s,%d", operand(first).text, operand(width).text, count);
}

/* NULL unless exactly one command defines the table. */
static const GpssStatement *find_definition(const GpssModel *model, const char *name)
{
    const GpssStatement *found = NULL;
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if ((command->verb != GPSS_VERB_TABLE && command->verb != GPSS_VERB_QTABLE) ||
            !command->label || g_ascii_strcasecmp(command->label, name) != 0)
            continue;
        if (found)
            return NULL;
        found = command;
    }
    return found;
}

static void offer_operands(const Reader *self, GpssFinding *finding)
{
    const GpssTableInfo *table = &self->snapshot->tables[finding->row];
    g_autofree char *operands = suggest_operands(table);
    if (!operands)
        return;
    g_autofree char *cause = finding->text;
    g_autofree char *remedy = g_strdup_printf(
        _("With %s as operands B, C and D the classes would cover nearly all the values."),
        operands);
    finding->text = g_strconcat(cause, " ", remedy, NULL);

    const GpssStatement *command = find_definition(self->snapshot->model, table->entity.label);
    if (!command)
        return;
    GpssSpan span = command->operands[1]->span;
    span.length = command->span.column + command->span.length - span.column;
    finding->fix = gpss_edits_new_replacing(self->snapshot->model, span, operands);
}

static double open_share(const Reader *self, const Classes *classes, guint row, const char *end)
{
    bool open = isnan(figure(self, GPSS_PART_CLASSES, row, end));
    return open ? figure(self, GPSS_PART_CLASSES, row, "frequency") / classes->total : 0;
}

static char *describe_open_class(const Reader *self, guint row, const Classes *classes)
{
    const char *name = name_of(self, GPSS_SECTION_TABLES, row);
    double above = figure(self, GPSS_PART_CLASSES, classes->end - 1, "lower");
    double share = open_share(self, classes, classes->end - 1, "upper");
    if (share > FULL_LAST_CLASS && !isnan(above))
        return g_strdup_printf(_("Table %s has %s of its values in the last, open class (above "
                                 "%s), where their shape is lost."),
                               name, percent(share).text, gpss_number_brief(above, 6).text);

    /* A first class that ends at 0 is there to count those who did not wait. */
    double below = figure(self, GPSS_PART_CLASSES, classes->first, "upper");
    share = open_share(self, classes, classes->first, "lower");
    const GpssTableInfo *table = self->snapshot ? &self->snapshot->tables[row] : NULL;
    bool one_value = table ? table->minimum >= MIN(below, table->maximum) : below == 0;
    if (share > FULL_FIRST_CLASS && !isnan(below) && !one_value)
        return g_strdup_printf(_("Table %s has %s of its values in the first, open class (up to "
                                 "%s), where their shape is lost."),
                               name, percent(share).text, gpss_number_brief(below, 6).text);
    return NULL;
}

static void find_open_classes(Reader *self)
{
    Classes classes = {0};
    for (guint row = 0; row < gpss_report_count_rows(self->report, GPSS_SECTION_TABLES); row++) {
        advance_classes(self, row, &classes);
        if (classes.total <= 0 || findings_count(self, GPSS_FINDING_OPEN_CLASS) == MOST_LISTED)
            continue;
        char *text = describe_open_class(self, row, &classes);
        if (!text)
            continue;
        GpssFinding *finding =
            findings_add(self, GPSS_FINDING_OPEN_CLASS, GPSS_SECTION_TABLES, row, text);
        if (self->snapshot)
            offer_operands(self, finding);
    }
}

/* Such a QTABLE shows a mean of 0, or that of some waits only. */
static void find_blind_tables(Reader *self)
{
    const GpssSnapshot *snapshot = self->snapshot;
    for (int32_t row = 0; snapshot && row < snapshot->n_tables; row++) {
        const GpssTableInfo *table = &snapshot->tables[row];
        const GpssQueueInfo *queue =
            gpss_snapshot_find_entity(snapshot, GPSS_ENTITY_QUEUE, table->queue);
        if (queue && gpss_queue_has_other_waits(queue, table->total) &&
            findings_count(self, GPSS_FINDING_UNKNOWN_WAITS) < MOST_LISTED)
            findings_add(self, GPSS_FINDING_UNKNOWN_WAITS, GPSS_SECTION_TABLES, (guint)row,
                         gpss_queue_explain_unknown_waits(queue, table->total));
    }
}

static void find_uncounted_zero_waits(Reader *self)
{
    for (guint row = 0;
         self->snapshot && row < gpss_report_count_rows(self->report, GPSS_SECTION_QUEUES); row++) {
        const GpssQueueInfo *queue = &self->snapshot->queues[row];
        if (queue->unknown_waits > 0 &&
            findings_count(self, GPSS_FINDING_UNKNOWN_WAITS) < MOST_LISTED)
            findings_add(self, GPSS_FINDING_UNKNOWN_WAITS, GPSS_SECTION_QUEUES, row,
                         g_strdup_printf(_("In the queue %s, ENTRY(0) and AVE.(-0) may be too low: "
                                           "its DEPART is passed by other transactions than those "
                                           "that joined it. Its other figures are right."),
                                         queue->entity.title));
    }
}

bool gpss_queue_has_other_waits(const GpssQueueInfo *queue, double known)
{
    return (double)(queue->entries - queue->content) > known;
}

char *gpss_queue_explain_unknown_waits(const GpssQueueInfo *queue, double known)
{
    if (known > 0)
        return g_strdup_printf(
            _("Only some of the waits in the queue %s are counted one by one: %s of %s. A wait is "
              "known only if the same transaction passes both QUEUE and DEPART. The queue’s mean "
              "time, in the report, covers them all."),
            queue->entity.title, gpss_number_count((int64_t)known).text,
            gpss_number_count(queue->entries - queue->content).text);
    return g_strdup_printf(
        queue->entries == queue->content
            ? _("No transaction has left the queue %s, so no wait is known.")
            : _("The waits in the queue %s are not known one by one, because its DEPART is passed "
                "by other transactions than those that joined it. The queue’s mean time, in the "
                "report, is right. For a histogram, let the same transaction pass both blocks."),
        queue->entity.title);
}

GPtrArray *gpss_report_list_findings(const GpssReport *report, const GpssSnapshot *snapshot)
{
    Reader self = {report, snapshot, g_ptr_array_new_with_free_func(free_finding)};
    findings_add_congestion(&self);
    find_heavy_losses(&self);
    find_open_classes(&self);
    find_blind_tables(&self);
    find_uncounted_zero_waits(&self);
    find_unused_blocks(&self);
    find_few_observations(&self);
    return self.findings;
}

bool gpss_finding_is_warning(const GpssFinding *finding)
{
    return finding->kind != GPSS_FINDING_BOTTLENECK &&
           finding->kind != GPSS_FINDING_NO_BOTTLENECK && finding->kind != GPSS_FINDING_HEAVY_LOSS;
}
