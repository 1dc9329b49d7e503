/* The form of a part of the Q-scheme, in the words of a problem statement. */
#pragma once

#include "app/document/document.h"
#include "figure/diagram/scheme.h"
#include "lang/building/parts.h"

/* In the user's language. */
const char *wb_part_get_name(GpssPartKind kind);

/* `link` is the index of the scheme's link that is offered as the place, or -1 for none. */
void wb_ask_new_part(GtkWidget *parent, WbDocument *document, GpssModel *model,
                     const GpssScheme *scheme, GpssPartKind kind, int link);
/* Says why instead, if no form fits the part that begins at that block. */
void wb_ask_part_change(GtkWidget *parent, WbDocument *document, GpssModel *model, int32_t number);
