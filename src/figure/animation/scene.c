#include "figure/animation/scene.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "figure/diagram/overlay.h"
#include "figure/text.h"

#include <math.h>

enum {
    MOST_TRAVELLERS = 60,
    BUFFER_CELLS = 4,
    PITCH = 10, /* of a buffer's cells, and of the rows of dots below an element */
    ROW_LENGTH = 8,
    ROWS = 3,
    CHANNEL_RADIUS = 20, /* at the least */
    REFUSAL_DROP = 40,
};

#define DOT 3.8

GpssScene *gpss_scene_new(const GpssScheme *scheme, const GpssStays *stays, double time,
                          double travel)
{
    GpssScene *scene = g_new(GpssScene, 1);
    *scene = (GpssScene){g_new0(GpssElementState, scheme->elements->len + 1),
                         g_array_new(FALSE, FALSE, sizeof(GpssTraveller))};
    for (guint i = gpss_stays_count_begun(stays, time); i-- > 0;) {
        const GpssElementStay *stay = gpss_stays_get(stays, i);
        GpssElementState *state = &scene->states[stay->element];
        /* It does not travel on after it has left, unless that was the end of it. */
        bool travels = time - stay->start < travel && stay->route[0] && !stay->goes_on &&
                       (stay->end > time || stay->end == stay->start) &&
                       scene->travellers->len < MOST_TRAVELLERS;
        if (travels)
            g_array_append_vals(scene->travellers,
                                &(GpssTraveller){stay, (time - stay->start) / travel}, 1);
        else if (stay->end <= time)
            continue;
        else if (stay->kind == GPSS_STAY_CUSTOMER)
            state->customers++;
        else if (stay->kind == GPSS_STAY_OFF_DUTY)
            state->off_duty += stay->units;
        else
            state->is_out_of_service = true;
    }
    return scene;
}

void gpss_scene_free(GpssScene *scene)
{
    g_free(scene->states);
    g_array_unref(scene->travellers);
    g_free(scene);
}

static void paint_dot(cairo_t *cr, GpssXY at, double radius, GpssColour colour)
{
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    gpss_set_colour(cr, colour);
    cairo_fill(cr);
}

static void paint_cross(cairo_t *cr, GpssXY at, double reach, GpssColour colour)
{
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, at.x - reach, at.y - side * reach);
        cairo_line_to(cr, at.x + reach, at.y + side * reach);
    }
    gpss_set_colour(cr, colour);
    cairo_set_line_width(cr, MAX(1.2, reach / 5));
    cairo_stroke(cr);
}

/* Of rows that fill from the right, where the front of a line is. */
static GpssXY find_place(const GpssNode *node, int64_t index)
{
    int64_t row = index / ROW_LENGTH;
    return (GpssXY){
        gpss_rect_middle(node->body).x + PITCH * (3.5 - (double)(index % ROW_LENGTH)),
        (node->results_box.width > 0 ? node->results_box.y : gpss_rect_bottom(node->box) + 20) +
            PITCH * (0.5 + (double)row)};
}

static void paint_count(cairo_t *cr, const GpssNode *node, int64_t count,
                        const GpssPalette *palette)
{
    GpssXY corner = {gpss_rect_right(node->body), node->body.y};
    GpssNumberText text = gpss_number_count(count);
    double width = 8 + 7.0 * (double)g_utf8_strlen(text.text, -1);
    gpss_rounded_rectangle(cr, corner.x - 5, corner.y - 5, width, 15, 7);
    gpss_set_colour(cr, palette->accent);
    cairo_fill(cr);
    gpss_set_colour(cr, gpss_colour_contrast(palette->accent));
    gpss_text_draw(cr, &(GpssFont){.size = 11, .bold = true}, text.text, corner.x - 5 + width / 2,
                   corner.y + 2.5, 0.5, 0.5);
}

static void paint_line(cairo_t *cr, const GpssNode *node, int64_t count, const GpssPalette *palette)
{
    for (int64_t i = 0; i < MIN(count, BUFFER_CELLS + ROWS * ROW_LENGTH); i++) {
        GpssXY cell = {gpss_rect_right(node->body) - PITCH * (0.5 + (double)i),
                       gpss_rect_middle(node->body).y};
        paint_dot(cr, i < BUFFER_CELLS ? cell : find_place(node, i - BUFFER_CELLS), DOT,
                  palette->accent);
    }
}

/* A filled dot for each busy channel, a ring for an idle one, a cross for one that is out. */
static void paint_channel_row(cairo_t *cr, const GpssNode *node, int64_t count,
                              const GpssElementState *state, const GpssPalette *palette)
{
    for (int64_t i = 0; i < MIN(count, (int64_t)ROWS * ROW_LENGTH); i++) {
        int64_t column = i % ROW_LENGTH, in_row = MIN(ROW_LENGTH, count);
        GpssXY at = find_place(node, i - 2 * column + ROW_LENGTH - 1);
        at.x += (double)(ROW_LENGTH - in_row) * PITCH / 2;
        if (i < state->customers) {
            paint_dot(cr, at, DOT, palette->accent);
        } else if (state->is_out_of_service || i >= count - state->off_duty) {
            paint_cross(cr, at, DOT - 1, palette->error);
        } else {
            paint_dot(cr, at, DOT, palette->muted);
            paint_dot(cr, at, DOT - 1, palette->background);
        }
    }
}

static void paint_channels(cairo_t *cr, const GpssNode *node, int64_t count,
                           const GpssElementState *state, const GpssPalette *palette)
{
    GpssXY middle = gpss_rect_middle(node->body);
    if (count != 1) {
        paint_channel_row(cr, node, count ? count : state->customers + state->off_duty, state,
                          palette);
    } else if (state->customers > 0) {
        cairo_new_path(cr);
        cairo_arc(cr, middle.x, middle.y, node->body.height / 2, 0, 2 * G_PI);
        gpss_set_colour_alpha(cr, palette->accent, 0.45);
        cairo_fill(cr);
    }
    if (state->is_out_of_service || (count == 1 && state->off_duty > 0))
        paint_cross(cr, middle, CHANNEL_RADIUS * 0.7, palette->error);
}

static void paint_traveller(cairo_t *cr, const GpssDrawing *drawing, const GpssTraveller *traveller,
                            const GpssPalette *palette)
{
    const GpssElementStay *stay = traveller->stay;
    int legs = 1;
    while (legs < GPSS_STAY_ROUTE && stay->route[legs])
        legs++;
    double along = traveller->part * legs;
    int leg = legs - 1 - MIN((int)along, legs - 1);
    bool drops = leg == 0 && stay->kind == GPSS_STAY_REFUSED;
    const GpssNode *valve = drops ? gpss_drawing_find(drawing, stay->element) : NULL;
    GpssXY at;
    if (valve)
        at = (GpssXY){gpss_rect_middle(valve->body).x,
                      gpss_rect_middle(valve->body).y + REFUSAL_DROP * (along - floor(along))};
    else if (!gpss_drawing_locate_move(drawing, stay->route[leg],
                                       leg ? stay->route[leg - 1] : stay->element,
                                       along - floor(along), &at))
        return;
    paint_dot(cr, at, DOT + 2.5, palette->background);
    paint_dot(cr, at, DOT + 1.5, drops ? palette->error : palette->accent);
}

void gpss_scene_paint(const GpssScene *scene, const GpssScheme *scheme, const GpssDrawing *drawing,
                      cairo_t *cr, GpssStyle style)
{
    const GpssPalette *palette = gpss_palette_get(style);
    for (guint i = 0; i < drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        if (node->number < 1)
            continue;
        const GpssElement *element = gpss_scheme_get_element(scheme, (guint)node->number - 1);
        const GpssElementState *state = &scene->states[node->number];
        bool is_channel = element->kind == GPSS_ELEMENT_CHANNEL;
        if (element->kind == GPSS_ELEMENT_BUFFER)
            paint_line(cr, node, state->customers, palette);
        else if (is_channel)
            paint_channels(cr, node, element->count, state, palette);
        if (state->customers > (is_channel && element->count == 1))
            paint_count(cr, node, state->customers, palette);
    }
    for (guint i = 0; i < scene->travellers->len; i++)
        paint_traveller(cr, drawing, &g_array_index(scene->travellers, GpssTraveller, i), palette);
}

char *gpss_scene_describe(const GpssScene *scene, const GpssScheme *scheme)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < scheme->elements->len; i++) {
        const GpssElement *element = gpss_scheme_get_element(scheme, i);
        const GpssElementState *state = &scene->states[i + 1];
        if (element->kind != GPSS_ELEMENT_BUFFER && element->kind != GPSS_ELEMENT_CHANNEL)
            continue;
        g_autofree char *title = gpss_element_dup_title(element);
        gpss_list_append(text, "; ", "%s: %s", title, gpss_number_count(state->customers).text);
        if (state->is_out_of_service)
            g_string_append_printf(text, ", %s", _("out of service"));
    }
    return g_string_free(text, FALSE);
}
