/* What the parts of the coursework document share. */
#pragma once

#include "export/coursework/coursework.h"

typedef struct {
    const GpssCoursework *wanted;
    GpssModel *model;
    const GpssProject *project;
    const GpssRunResults *results; /* NULL if no chosen part needs it */
    GPtrArray *seeds;              /* phrases, for the run, the kept runs and the studies */
    GCancellable *cancellable;
    GpssPaper *paper;
} GpssAssembly;

/* Each adds one part, under a heading that is already there. */
typedef void GpssTopicWriter(GpssAssembly *assembly);

GpssTopicWriter gpss_write_scheme, gpss_write_definitions, gpss_write_diagram, gpss_write_listing,
    gpss_write_report_tables, gpss_write_classic_reports, gpss_write_charts, gpss_write_comparisons,
    gpss_write_studies;

/* Records the seeds of the kept run or the study with that name. */
void gpss_assembly_add_seeds(GpssAssembly *assembly, const char *name, const char *seeds);
/* Warns that the thing with that name is missing from the document. */
void gpss_assembly_leave_out(GpssAssembly *assembly, const char *name, const GError *error);
/* Such as "Report 2". */
char *gpss_name_report(const GpssRunReport *report);
