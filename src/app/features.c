/* The list of features. Nothing else outside a feature's folder names it. It has no header, which
 * would hide the C library's features.h. */
#include "app/application.h"

#include "app/features/charts/charts-panel.h"
#include "app/features/data/data-panel.h"
#include "app/features/debug/debug-panel.h"
#include "app/features/diagram/diagram-panel.h"
#include "app/features/editing/commands.h"
#include "app/features/export/export.h"
#include "app/features/journal/journal-panel.h"
#include "app/features/manual/manual-window.h"
#include "app/features/problems/problems-panel.h"
#include "app/features/report/report-panel.h"
#include "app/features/run/run-controls.h"
#include "app/features/run/status-bar.h"
#include "app/features/study/study-panel.h"
#include "app/features/watch/watch-panel.h"
#include "base/i18n.h"

/* Tabs, and the commands in each menu, stand in this order. */
/* clang-format off */
static const WbPanelInfo panels[] = {
    {"run-controls", wb_run_controls_get_type, WB_PLACE_HEADER},
    {"diagram", wb_diagram_panel_get_type, WB_PLACE_SIDE, NC_("panel", "Diagram"),
     N_("Diagram panel"), N_("Go to the Diagram"), "<Control>2"},
    {"report", wb_report_panel_get_type, WB_PLACE_SIDE, NC_("panel", "Report"),
     N_("Report panel"), N_("Go to the Report"), "<Control>3"},
    {"charts", wb_charts_panel_get_type, WB_PLACE_SIDE, NC_("panel", "Charts"),
     N_("Charts panel"), N_("Go to the Charts"), "<Control>4"},
    {"data", wb_data_panel_get_type, WB_PLACE_SIDE, NC_("panel", "Data"),
     N_("Data panel"), N_("Go to the Data"), "<Control>d"},
    {"study", wb_study_panel_get_type, WB_PLACE_SIDE, NC_("panel", "Study"),
     N_("Study panel"), N_("Go to the Study"), "<Control>5"},
    {"debug", wb_debug_panel_get_type, WB_PLACE_SIDE, NC_("panel", "Debug"),
     N_("Debug panel"), N_("Go to the Debugger"), "<Control>6"},
    {"watch", wb_watch_panel_get_type, WB_PLACE_SIDE, NC_("panel", "Watch"),
     N_("Watch panel"), N_("Go to the Animation"), "<Control>9"},
    {"problems", wb_problems_panel_get_type, WB_PLACE_BOTTOM, NC_("panel", "Problems"),
     N_("Problems panel"), N_("Go to the Problems"), "<Control>7"},
    {"journal", wb_journal_panel_get_type, WB_PLACE_BOTTOM, NC_("panel", "Journal"),
     N_("Journal panel"), N_("Go to the Journal"), "<Control>8", .is_tall = true},
    {"status-bar", wb_status_bar_get_type, WB_PLACE_STATUS},
};
/* clang-format on */

void wb_add_features(WbWindow *window)
{
    wb_manual_attach(window);
    wb_editing_attach(window);
    for (gsize i = 0; i < G_N_ELEMENTS(panels); i++)
        wb_window_add_panel(window, &panels[i]);
    wb_export_attach(window);
}
