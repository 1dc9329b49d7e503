/* What a report's rows and cells are, in words and in the model. */
#pragma once

#include "report/report.h"

/* Such as "QUEUE LINE", "LOC 3" or "TABLE WAIT, RANGE ≤ 20.000". */
char *gpss_report_name_row(const GpssReport *report, GpssPart part, guint row);
/* The same with the column's heading after it. */
char *gpss_report_name_cell(const GpssReport *report, GpssPart part, guint row, guint column);

/* The cell in a sentence with its own value, in the user's language: "320 of 460 did not wait."
 * NULL for a cell that only names its row. `unit` is of model time, such as "min"; or NULL. */
char *gpss_report_explain(const GpssReport *report, GpssPart part, guint row, guint column,
                          const char *unit);

/* The expression that gives the cell, such as "QT$LINE"; NULL if there is none. */
char *gpss_report_dup_expression(const GpssReport *report, GpssPart part, guint row, guint column);
/* A name for it as a measure, such as "LINE_average_time". */
char *gpss_report_suggest_measure_name(const GpssReport *report, GpssPart part, guint row,
                                       guint column);

/* The statement that the row is about: the block, a transaction's block, the command that defines
 * the entity, or the first block that uses it. NULL if the text does not show one. */
const GpssStatement *gpss_report_find_statement(const GpssReport *report, GpssPart part, guint row,
                                                const GpssModel *model);
/* The row of a section that the statement is about, or -1. */
int gpss_report_find_row(const GpssReport *report, GpssSection section,
                         const GpssStatement *statement);
