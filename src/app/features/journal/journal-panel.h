/* The run's journal, and a command line for any statement. */
#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_JOURNAL_PANEL (wb_journal_panel_get_type())
G_DECLARE_FINAL_TYPE(WbJournalPanel, wb_journal_panel, WB, JOURNAL_PANEL, WbPanel)
