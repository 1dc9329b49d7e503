/* The parts of a DOCX file, and the relations that lead from one to another. */
#pragma once

#include "export/living/office.h"

#define GPSS_DOCX_RELATIONS "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"

/* These go by the relation of `part` whose attribute has that value; "" is the package itself.
 * They give NULL if there is none, or if it leads out of the file. */
char *gpss_docx_dup_related_name(GpssOffice *office, const char *part, const char *attribute,
                                 const char *value);
GpssPart *gpss_docx_get_related(GpssOffice *office, const char *part, const char *type);
/* To a new part in "word/". Returns the relation's id. */
const char *gpss_docx_add_relation(GpssOffice *office, const GpssPart *part, const char *type,
                                   const char *name, const char *content_type);

/* For the dialect. */
bool gpss_docx_load(GpssOffice *office, GError **error);
GpssPart *gpss_docx_get_properties(GpssOffice *office);
void gpss_docx_finish(GpssOffice *office);
