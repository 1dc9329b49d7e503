#include "report/findings.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

#define SATURATED_UTILISATION 0.95
#define FULL_LAST_CLASS 0.1
#define FULL_FIRST_CLASS 0.5

enum {
    FEW_OBSERVATIONS = 30,
    SHORTEST_GROWING_QUEUE = 8,
    MOST_LISTED = 5, /* of one kind, however large the model */
    GOOD_CLASS_COUNT = 20,
};

typedef struct {
    const GpssReport *report;
    const GpssSnapshot *snapshot;
    GPtrArray *findings;
} Reader;

static void free_finding(gpointer data)
{
    GpssFinding *finding = data;
    g_free(finding->text);
    g_free(finding->fix);
    g_free(finding);
}

static guint count_findings(const Reader *self, GpssFindingKind kind)
{
    guint count = 0;
    for (guint i = 0; i < self->findings->len; i++)
        count += ((GpssFinding *)self->findings->pdata[i])->kind == kind;
    return count;
}

/* Takes `text` over. */
static GpssFinding *add(Reader *self, GpssFindingKind kind, GpssSection section, guint row,
                        char *text)
{
    GpssFinding *finding = g_new0(GpssFinding, 1);
    *finding = (GpssFinding){kind, text, section, row};
    g_ptr_array_add(self->findings, finding);
    return finding;
}

static double figure(const Reader *self, GpssPart part, guint row, const char *key)
{
    return gpss_report_get_number(self->report, part, row, key);
}

static const char *name_of(const Reader *self, GpssPart part, guint row)
{
    return gpss_report_get_cell(self->report, part, row, "name")->text;
}

static GpssNumberText whole(double count)
{
    return gpss_number_fixed(count, 0);
}

static GpssNumberText percent(double share)
{
    GpssNumberText number = gpss_number_brief(100 * share, 1);
    g_strlcat(number.text, "%", sizeof number.text);
    return number;
}

static const GpssSection servers[] = {GPSS_SECTION_FACILITIES, GPSS_SECTION_STORAGES};

static void find_bottleneck(Reader *self)
{
    GpssSection section = 0;
    guint row = 0;
    double highest = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(servers); i++) {
        for (guint k = 0; k < gpss_report_count_rows(self->report, servers[i]); k++) {
            if (figure(self, servers[i], k, "utilisation") > highest) {
                highest = figure(self, servers[i], k, "utilisation");
                section = servers[i];
                row = k;
            }
        }
    }
    if (highest <= 0)
        return;
    bool facility = section == GPSS_SECTION_FACILITIES;
    const char *name = name_of(self, section, row);
    char *text;
    if (highest < GPSS_BUSY_UTILISATION)
        text = g_strdup_printf(_("There is no bottleneck: the highest utilisation, that of %s, "
                                 "is only %s."),
                               name, percent(highest).text);
    else
        text = g_strdup_printf(
            facility ? _("The bottleneck is facility %s, which is busy %s of the time.")
                     : _("The bottleneck is storage %s, with %s of its capacity in use."),
            name, percent(highest).text);
    add(self,
        highest < GPSS_BUSY_UTILISATION ? GPSS_FINDING_NO_BOTTLENECK : GPSS_FINDING_BOTTLENECK,
        section, row, text);
}

/* By chance alone, even a queue that only just copes stays near the root of its entries. */
static bool is_backlog(double content, double entries)
{
    return content >= SHORTEST_GROWING_QUEUE && content >= 1.5 * sqrt(entries);
}

/* A queue that grows steadily ends near its maximum, and well above its mean. */
static void find_growing_queues(Reader *self, GpssSection section)
{
    for (guint row = 0; row < gpss_report_count_rows(self->report, section); row++) {
        double content = figure(self, section, row, "content");
        double mean = figure(self, section, row, "average_content");
        if (!is_backlog(content, figure(self, section, row, "entries")) ||
            content < 0.8 * figure(self, section, row, "maximum") || mean > 0.85 * content ||
            count_findings(self, GPSS_FINDING_GROWING_QUEUE) == MOST_LISTED)
            continue;
        add(self, GPSS_FINDING_GROWING_QUEUE, section, row,
            g_strdup_printf(
                _("The queue %s keeps growing: its length is %s at the end, against a mean of "
                  "%s. Arrivals outrun service, so its averages depend on how long "
                  "the run is."),
                name_of(self, section, row), whole(content).text, gpss_number_brief(mean, 1).text));
    }
}

/* Without a QUEUE block, the pile shows only on the server's delay chain. */
static void find_growing_delay_chains(Reader *self, GpssSection section)
{
    for (guint row = 0; row < gpss_report_count_rows(self->report, section); row++) {
        double delayed = figure(self, section, row, "delayed");
        if (!is_backlog(delayed, delayed + figure(self, section, row, "entries")) ||
            figure(self, section, row, "utilisation") < SATURATED_UTILISATION ||
            count_findings(self, GPSS_FINDING_GROWING_QUEUE) == MOST_LISTED)
            continue;
        add(self, GPSS_FINDING_GROWING_QUEUE, section, row,
            g_strdup_printf(_("Transactions pile up in front of %s, which is hardly ever idle. "
                              "Still waiting at the end: %s."),
                            name_of(self, section, row), whole(delayed).text));
    }
}

static void find_growth(Reader *self)
{
    find_growing_queues(self, GPSS_SECTION_QUEUES);
    find_growing_queues(self, GPSS_SECTION_CHAINS);
    if (count_findings(self, GPSS_FINDING_GROWING_QUEUE) > 0)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(servers); i++)
        find_growing_delay_chains(self, servers[i]);
}

typedef struct {
    GString *text;
    guint count;
    GpssSection section;
    guint row;
} Listing;

/* Takes `item` over. */
static void list_item(Listing *listing, GpssSection section, guint row, char *item)
{
    if (listing->count == 0)
        *listing = (Listing){g_string_new(item), 0, section, row};
    else if (listing->count <= MOST_LISTED)
        g_string_append_printf(listing->text, ", %s", listing->count < MOST_LISTED ? item : "…");
    listing->count++;
    g_free(item);
}

static void find_unused_blocks(Reader *self)
{
    const GpssSection blocks = GPSS_SECTION_BLOCKS;
    Listing listing = {0};
    guint count = gpss_report_count_rows(self->report, blocks), unused = 0;
    for (guint row = 0; row < count; row++) {
        guint first = row;
        while (row < count && figure(self, blocks, row, "entries") == 0)
            row++;
        if (row == first)
            continue;
        unused += row - first;
        GpssNumberText from = whole(figure(self, blocks, first, "number"));
        GpssNumberText to = whole(figure(self, blocks, row - 1, "number"));
        const char *type = gpss_report_get_cell(self->report, blocks, first, "type")->text;
        list_item(&listing, blocks, first,
                  row - first > 1 ? g_strdup_printf("%s–%s", from.text, to.text)
                                  : g_strdup_printf("%s (%s)", from.text, type));
    }
    if (listing.count == 0)
        return;
    g_autofree char *numbers = g_string_free(listing.text, FALSE);
    add(self, GPSS_FINDING_UNUSED_BLOCKS, blocks, listing.row,
        g_strdup_printf(unused == 1 ? _("No transaction entered block %s. Check the way to it.")
                                    : _("No transaction entered blocks %s. Check the way to them."),
                        numbers));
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
            if (count > 0 && count < FEW_OBSERVATIONS)
                list_item(&listing, section, row,
                          g_strdup_printf("%s %s (%s)",
                                          gpss_part_get_layout(section)->fields[0].heading,
                                          name_of(self, section, row), whole(count).text));
        }
    }
    if (listing.count == 0)
        return;
    g_autofree char *names = g_string_free(listing.text, FALSE);
    add(self, GPSS_FINDING_FEW_OBSERVATIONS, listing.section, listing.row,
        g_strdup_printf(_("Some means rest on very few observations: %s. Run for longer, or "
                          "repeat the run in a study, before you rely on them."),
                        names));
}

/* The least of 1, 2 and 5 times a power of ten that is no less than `width`. */
static double round_width(double width)
{
    double power = pow(10, floor(log10(width)));
    double leading = width / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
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
    double width = round_width(span / GOOD_CLASS_COUNT);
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
            g_strcmp0(command->label, name) != 0)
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
        _("With %s as operands B, C and D the classes would cover the values."), operands);
    finding->text = g_strconcat(cause, " ", remedy, NULL);

    const GpssStatement *command = find_definition(self->snapshot->model, table->entity.label);
    if (!command || command->span.file != 0)
        return;
    finding->fix = g_steal_pointer(&operands);
    finding->fix_span = command->operands[1]->span;
    finding->fix_span.length =
        command->span.column + command->span.length - finding->fix_span.column;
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
        if (classes.total <= 0 || count_findings(self, GPSS_FINDING_OPEN_CLASS) == MOST_LISTED)
            continue;
        char *text = describe_open_class(self, row, &classes);
        if (!text)
            continue;
        GpssFinding *finding = add(self, GPSS_FINDING_OPEN_CLASS, GPSS_SECTION_TABLES, row, text);
        if (self->snapshot)
            offer_operands(self, finding);
    }
}

GPtrArray *gpss_report_list_findings(const GpssReport *report, const GpssSnapshot *snapshot)
{
    Reader self = {report, snapshot, g_ptr_array_new_with_free_func(free_finding)};
    find_bottleneck(&self);
    find_growth(&self);
    find_open_classes(&self);
    find_unused_blocks(&self);
    find_few_observations(&self);
    return self.findings;
}

bool gpss_finding_is_warning(const GpssFinding *finding)
{
    return finding->kind != GPSS_FINDING_BOTTLENECK && finding->kind != GPSS_FINDING_NO_BOTTLENECK;
}
