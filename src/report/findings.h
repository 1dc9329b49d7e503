/* What an experienced reader would notice in a report, in plain words. */
#pragma once

#include "lang/edit.h"
#include "report/report.h"

typedef enum {
    GPSS_FINDING_BOTTLENECK,
    GPSS_FINDING_NO_BOTTLENECK,
    GPSS_FINDING_HEAVY_LOSS,
    GPSS_FINDING_GROWING_QUEUE,
    GPSS_FINDING_STUCK,
    GPSS_FINDING_IDLE_END,
    GPSS_FINDING_UNUSED_BLOCKS,
    GPSS_FINDING_FEW_OBSERVATIONS,
    GPSS_FINDING_OPEN_CLASS,
    GPSS_FINDING_UNKNOWN_WAITS,
} GpssFindingKind;

typedef struct {
    GpssFindingKind kind;
    char *text; /* in the user's language */
    /* The row that it is about, or the first of several. */
    GpssSection section;
    guint row;
    /* Better operands for a table, such as "10,5,20"; or NULL. */
    GpssEdits *fix;
} GpssFinding;

/* An array of GpssFinding pointers. `snapshot` is the one that the report was made from, or NULL
 * for a report read from text, which then gets no fixes. */
GPtrArray *gpss_report_list_findings(const GpssReport *report, const GpssSnapshot *snapshot);

/* Whether it calls the results or the model into doubt, rather than describing them. */
bool gpss_finding_is_warning(const GpssFinding *finding);

/* The facility or storage that the findings call the bottleneck, or NULL. */
const GpssEntityInfo *gpss_snapshot_find_bottleneck(const GpssSnapshot *snapshot);
/* Whether the findings would tell of one. Quick, since it makes no report. */
bool gpss_snapshot_has_growing_queue(const GpssSnapshot *snapshot);
/* Whether more have left a queue than the `known` values of its QTABLE or its histogram; and why.
 */
bool gpss_queue_has_other_waits(const GpssQueueInfo *queue, double known);
char *gpss_queue_explain_unknown_waits(const GpssQueueInfo *queue, double known);
