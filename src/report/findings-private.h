/* What the makers of findings share. */
#pragma once

#include "base/number.h"
#include "report/findings.h"

enum {
    MOST_LISTED = 5 /* of one kind, however large the model */
};

typedef struct {
    const GpssReport *report;
    const GpssSnapshot *snapshot; /* or NULL */
    GPtrArray *findings;
} Reader;

/* Items with commas between them, and the row of the first. */
typedef struct {
    GString *text;
    guint count;
    GpssSection section;
    guint row;
} Listing;

/* These two take their text over. */
GpssFinding *findings_add(Reader *self, GpssFindingKind kind, GpssSection section, guint row,
                          char *text);
void findings_list_item(Listing *listing, GpssSection section, guint row, char *item);

guint findings_count(const Reader *self, GpssFindingKind kind);
/* Where the blocks in those rows stand: "line 7", "lines 7–9 of shifts.gps", or "blocks 3–5" for a
 * report that came without its model. */
char *findings_locate_blocks(const Reader *self, guint first, guint last);

/* The bottleneck, the queues that grow, and the transactions that are stuck. */
void findings_add_congestion(Reader *self);

static inline double figure(const Reader *self, GpssPart part, guint row, const char *key)
{
    return gpss_report_get_number(self->report, part, row, key);
}

static inline const char *name_of(const Reader *self, GpssPart part, guint row)
{
    return gpss_report_get_cell(self->report, part, row, "name")->text;
}

static inline GpssNumberText whole(double count)
{
    return gpss_number_fixed(count, 0);
}

static inline GpssNumberText percent(double share)
{
    GpssNumberText number = gpss_number_brief(100 * share, 1);
    g_strlcat(number.text, "%", sizeof number.text);
    return number;
}
