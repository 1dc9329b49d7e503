#pragma once

#include "app/features/diagram/canvas.h"
#include "app/features/diagram/diagram-panel.h"
#include "app/features/diagram/line-map.h"
#include "app/support/job-queue.h"
#include "figure/diagram/diagram.h"
#include "figure/diagram/scheme.h"

typedef struct WbDiagramOutput WbDiagramOutput;

struct _WbDiagramPanel {
    WbPanel panel;
    GtkStack *stack;
    AdwStatusPage *empty_page;
    WbCanvas *canvas;
    GtkLabel *note;
    GtkButton *zoom_button;
    GtkWidget *insert_button;
    GtkBox *palette;
    GMenuModel *block_menu, *element_menu;

    GpssDiagramKind kind;
    bool comments, results, monochrome, folds;
    GpssXY room;        /* that the picture was last asked to fill; or zero */
    int32_t open_block; /* its section is the open one, when sections are folded */

    /* What is on show. A hidden panel lets it fall behind. */
    bool behind;
    GpssModel *model;
    GArray *lines; /* a WbLineMap for each file of that model, to the text as it is now */
    GpssScheme *scheme;
    GArray *sections; /* GpssFragment, if the block diagram is folded */
    GpssDrawing *drawing;
    double scheme_width;
    guint view_source;
    WbJobQueue laying_out; /* a large model, whose last picture stays on show meanwhile */
    bool owes_fit;

    /* The copying or exporting that is under way. */
    WbDiagramOutput *output;
    WbJobQueue writing;
    guint output_timer;
    GtkWidget *output_dialog; /* weak */
};

/* Lays the document's model out again, now, on another thread, or when the panel is next shown. */
void wb_diagram_panel_rebuild(WbDiagramPanel *self);
/* The same for another document or view, with nothing kept of the last picture. */
void wb_diagram_panel_start_afresh(WbDiagramPanel *self);
/* Brings the picture up to date at once, even if the panel is hidden. */
void wb_diagram_panel_catch_up(WbDiagramPanel *self);
void wb_diagram_panel_restyle(WbDiagramPanel *self);

/* Brings that block into the picture, if its section is folded. */
void wb_diagram_panel_unfold(WbDiagramPanel *self, int32_t number);

/* False if there is no picture, or it is hidden and so falls behind. */
bool wb_diagram_panel_is_showing(WbDiagramPanel *self);

/* Between the numbers of the picture, its blocks, and the lines of the document as it is now. Each
 * gives 0 or NULL for none. */
const GpssStatement *wb_diagram_panel_get_block(WbDiagramPanel *self, int32_t number);
WbLine wb_diagram_panel_find_line(WbDiagramPanel *self, const GpssStatement *block);
int32_t wb_diagram_panel_find_number(WbDiagramPanel *self, WbLine line);
/* The line of the selected block. */
WbLine wb_diagram_panel_get_line(WbDiagramPanel *self);
const GpssElement *wb_diagram_panel_get_element(WbDiagramPanel *self);

/* diagram-run.c */
void wb_diagram_panel_watch_runs(WbDiagramPanel *self);
void wb_diagram_panel_show_run(WbDiagramPanel *self);
void wb_diagram_panel_show_results(WbDiagramPanel *self);
/* The run's snapshot, if results are wanted and it is of the text on show; else NULL. */
GpssSnapshot *wb_diagram_panel_get_fresh_snapshot(WbDiagramPanel *self);
/* For the tooltip and for screen readers; NULL if there is no such number. */
char *wb_diagram_panel_dup_description(WbDiagramPanel *self, int32_t number);
void wb_diagram_panel_announce_selection(WbDiagramPanel *self);

/* diagram-gestures.c */
void wb_diagram_panel_add_gestures(WbDiagramPanel *self);
void wb_diagram_panel_enable_gestures(WbDiagramPanel *self);

/* diagram-arrange.c */
void wb_diagram_panel_add_arranging(WbDiagramPanel *self);
void wb_diagram_panel_enable_arranging(WbDiagramPanel *self);

/* diagram-output.c */
/* Writes the picture to that file or, with NULL, to the clipboard, on another thread. */
void wb_diagram_panel_start_output(WbDiagramPanel *self, const char *path);
/* Cancels it, if it is still under way. */
void wb_diagram_panel_end_output(WbDiagramPanel *self);

/* diagram-commands.c */
void wb_diagram_panel_add_commands(WbDiagramPanel *self);
void wb_diagram_panel_enable_commands(WbDiagramPanel *self);
