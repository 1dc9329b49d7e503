#include "app/features/diagram/palette.h"

#include "app/features/diagram/part-dialog.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

#include <math.h>

enum {
    ICON_WIDTH = 32,
    ICON_HEIGHT = 18,
    DRAG_THRESHOLD = 8,
};

typedef struct {
    GpssPartKind kind;
    GtkWidget *palette;
    WbPartDragFunc dragged;
    gpointer data;
    bool is_dragged;
} Part;

/* Lines through the points of each icon; a negative x lifts the pen. */
static const signed char *const strokes[GPSS_N_PART_KINDS] = {
    [GPSS_PART_KIND_SOURCE] = (const signed char[]){18, 9, 30, 9, -26, 6, 30, 9, 26, 12, 0},
    [GPSS_PART_KIND_QUEUE] = (const signed char[]){4,  3,   27, 3,  27, 15,  4, 15, -22, 3, 22,
                                                   15, -17, 3,  17, 15, -12, 3, 12, 15,  0},
    [GPSS_PART_KIND_SERVER] = (const signed char[]){2, 9, 9, 9, -23, 9, 30, 9, 0},
    [GPSS_PART_KIND_DELAY] = (const signed char[]){10, 2, 22, 2, 10, 16, 22, 16, 10, 2, 0},
    [GPSS_PART_KIND_BRANCH] = (const signed char[]){2,  5,  30, 5,  -26, 2,  30, 5,  26, 8,  -11, 5,
                                                    11, 14, 24, 14, -20, 11, 24, 14, 20, 17, 0},
    [GPSS_PART_KIND_REFUSAL] = (const signed char[]){9, 1,  23, 9,   23, 1,  9,  9,  9,  1, -16,
                                                     5, 16, 17, -13, 13, 16, 17, 19, 13, 0},
    [GPSS_PART_KIND_EXIT] =
        (const signed char[]){4, 9, 22, 9, -17, 5, 22, 9, 17, 13, -25, 2, 25, 16, 0},
};

static void draw_icon_cb(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    GpssPartKind kind = GPOINTER_TO_UINT(data);
    GdkRGBA ink = wb_widget_get_color(GTK_WIDGET(area));
    gdk_cairo_set_source_rgba(cr, &ink);
    cairo_translate(cr, floor((width - ICON_WIDTH) / 2.0) + 0.5, 0.5);
    cairo_set_line_width(cr, 1.2);
    for (const signed char *point = strokes[kind]; point[0]; point += 2)
        (point[0] < 0 ? cairo_move_to : cairo_line_to)(cr, abs(point[0]), point[1]);
    cairo_new_sub_path(cr);
    if (kind == GPSS_PART_KIND_SOURCE || kind == GPSS_PART_KIND_SERVER)
        cairo_arc(cr, kind == GPSS_PART_KIND_SOURCE ? 11 : 16, 9, 7, 0, 2 * G_PI);
    cairo_stroke(cr);
}

static void report(Part *part, GtkGestureDrag *drag, double dx, double dy, bool drops)
{
    double x, y;
    gtk_gesture_drag_get_start_point(drag, &x, &y);
    gtk_widget_translate_coordinates(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag)),
                                     part->palette, x + dx, y + dy, &x, &y);
    part->dragged(part->data, part->kind, x, y, drops);
}

static void drag_update_cb(GtkGestureDrag *drag, double dx, double dy, Part *part)
{
    if (!part->is_dragged && hypot(dx, dy) < DRAG_THRESHOLD)
        return;
    part->is_dragged = true;
    gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_set_cursor_from_name(part->palette, "grabbing");
    report(part, drag, dx, dy, false);
}

static void drag_end_cb(GtkGestureDrag *drag, double dx, double dy, Part *part)
{
    gtk_widget_set_cursor(part->palette, NULL);
    if (part->is_dragged)
        report(part, drag, dx, dy, true);
    part->is_dragged = false;
}

static GtkWidget *new_button(Part model)
{
    GtkWidget *icon = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", ICON_WIDTH,
                                   "content-height", ICON_HEIGHT, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon_cb,
                                   GUINT_TO_POINTER(model.kind), NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), icon);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", wb_part_get_name(model.kind),
                                              "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                              (const char *[]){"caption", NULL}, NULL));
    GtkWidget *button = g_object_new(
        GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "hexpand", TRUE, "tooltip-text",
        _("Drag it onto an arrow, or click to add it after the selected element"), NULL);
    wb_name_widget(button, wb_part_get_name(model.kind));
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", (int)model.kind);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.diagram-add-part");

    Part *part = g_memdup2(&model, sizeof model);
    g_object_set_data_full(G_OBJECT(button), "part", part, g_free);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_CAPTURE);
    g_signal_connect(drag, "drag-update", G_CALLBACK(drag_update_cb), part);
    g_signal_connect(drag, "drag-end", G_CALLBACK(drag_end_cb), part);
    gtk_widget_add_controller(button, GTK_EVENT_CONTROLLER(drag));
    return button;
}

void wb_fill_palette(GtkBox *palette, WbPartDragFunc dragged, gpointer data)
{
    for (GpssPartKind kind = 0; kind < GPSS_N_PART_KINDS; kind++)
        gtk_box_append(palette, new_button((Part){kind, GTK_WIDGET(palette), dragged, data}));
}
