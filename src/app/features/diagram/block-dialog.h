/* The form of any block, made from the language's tables. */
#pragma once

#include "app/document/document.h"

void wb_ask_new_block(GtkWidget *parent, WbDocument *document, GpssModel *model, int32_t after);
void wb_ask_block_change(GtkWidget *parent, WbDocument *document, GpssModel *model, int32_t number);
