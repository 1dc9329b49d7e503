#include "figure/diagram/elements.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

enum {
    RADIUS = 20,
    TEXT_WIDTH = 112,
    STACK_GAP = 8,
};

/* Returns the height of the text, which lies above `y` or below it. */
static double write_beside(GpssDrawing *drawing, const char *text, GpssFace face, double y,
                           bool above)
{
    GpssPhrase phrase = gpss_phrase(text, face, TEXT_WIDTH);
    gpss_drawing_add_phrase(drawing, &phrase, 0, above ? y - phrase.height : y, 0.5);
    return phrase.height;
}

static double fit_circle(const char *mark)
{
    return MAX(RADIUS, ceil(gpss_text_width(mark, GPSS_FACE_NAME) / 2 + 5));
}

static void draw_circle(GpssDrawing *drawing, GpssTone tone, const char *mark, double y, double r)
{
    GPSS_OUTLINE(drawing, tone, GPSS_STROKE_FILLED, gpss_arc(0, y, r, r, 0, 360));
    write_beside(drawing, mark, GPSS_FACE_NAME, y - GPSS_LINE_HEIGHT / 2.0, false);
}

static double draw_single(GpssDrawing *drawing, GpssTone tone, const char *mark)
{
    double r = fit_circle(mark);
    draw_circle(drawing, tone, mark, 0, r);
    return r;
}

/* Channels side by side between a fork and a join. Of more than three, the first and the last. */
static double draw_channels(GpssDrawing *drawing, const GpssElement *element)
{
    g_autofree char *last = g_strjoin(
        ".", element->mark, element->count ? gpss_number_fixed(element->count, 0).text : "n", NULL);
    int shown = element->count == 3 ? 3 : 2;
    bool elided = element->count != shown;
    double r = fit_circle(last), reach = r + 14;
    double top = -(shown == 3 ? 2 * r + STACK_GAP : r + (elided ? 12 : STACK_GAP / 2));
    for (int i = 0; i < shown; i++) {
        double y = top - 2 * top * i / (shown - 1);
        for (int side = -1; side <= 1; side += 2)
            GPSS_OUTLINE(drawing, GPSS_TONE_STORAGE, GPSS_STROKE_OPEN, gpss_corner(side * reach, 0),
                         gpss_corner(side * reach, y), gpss_corner(side * r, y));
        g_autofree char *mark = g_strdup_printf("%s.%d", element->mark, i + 1);
        draw_circle(drawing, GPSS_TONE_STORAGE, i == shown - 1 ? last : mark, y, r);
    }
    for (int dot = -1; elided && dot <= 1; dot++)
        GPSS_OUTLINE(drawing, GPSS_TONE_STORAGE, GPSS_STROKE_FILLED,
                     gpss_arc(0, 5 * dot, 0.5, 0.5, 0, 360));
    return reach;
}

static double draw_buffer(GpssDrawing *drawing, const char *mark)
{
    const double cell = 10, half_height = 16;
    double head = 2 * ceil(gpss_text_width(mark, GPSS_FACE_NAME) / 2) + 16;
    double reach = head / 2 + 2 * cell;
    gpss_drawing_add_box(drawing, GPSS_TONE_QUEUE,
                         (GpssRect){-reach, -half_height, 2 * reach, 2 * half_height}, 0);
    for (int i = 1; i <= 4; i++)
        GPSS_OUTLINE(drawing, GPSS_TONE_QUEUE, GPSS_STROKE_OPEN,
                     gpss_corner(reach - i * cell, -half_height),
                     gpss_corner(reach - i * cell, half_height));
    GpssPhrase phrase = gpss_phrase(mark, GPSS_FACE_NAME, INFINITY);
    gpss_drawing_add_phrase(drawing, &phrase, head / 2 - reach, -phrase.height / 2, 0.5);
    return reach;
}

static double draw_valve(GpssDrawing *drawing, int32_t number)
{
    const double reach = 12, drop = 40;
    for (int side = -1; side <= 1; side += 2)
        GPSS_OUTLINE(drawing, GPSS_TONE_CHOICE, GPSS_STROKE_FILLED, gpss_corner(0, 0),
                     gpss_corner(side * reach, -8), gpss_corner(side * reach, 8));
    gpss_drawing_add_arrow(drawing,
                           (GpssArrow){number, .n_points = 2, .points = {{0, 0}, {0, drop}}});
    write_beside(drawing, _("lost"), GPSS_FACE_CAPTION, drop + 3, false);
    return reach;
}

static double draw_group(GpssDrawing *drawing, const char *mark)
{
    double reach = fit_circle(mark) + 8;
    gpss_drawing_add_box(drawing, GPSS_TONE_FAMILY,
                         (GpssRect){-reach, -RADIUS, 2 * reach, 2 * RADIUS}, 8);
    write_beside(drawing, mark, GPSS_FACE_NAME, -GPSS_LINE_HEIGHT / 2.0, false);
    return reach;
}

static double draw_shape(GpssDrawing *drawing, const GpssElement *element, int32_t number)
{
    switch (element->kind) {
    case GPSS_ELEMENT_SOURCE:
        return draw_single(drawing, GPSS_TONE_SOURCE, element->mark);
    case GPSS_ELEMENT_BUFFER:
        return draw_buffer(drawing, element->mark);
    case GPSS_ELEMENT_CHANNEL:
        return element->count == 1 ? draw_single(drawing, GPSS_TONE_FACILITY, element->mark)
                                   : draw_channels(drawing, element);
    case GPSS_ELEMENT_DELAY:
        return draw_single(drawing, GPSS_TONE_DELAY, element->mark);
    case GPSS_ELEMENT_GROUP:
        return draw_group(drawing, element->mark);
    case GPSS_ELEMENT_VALVE:
        return draw_valve(drawing, number);
    default:
        GPSS_OUTLINE(drawing, GPSS_TONE_SINK, GPSS_STROKE_FILLED, gpss_arc(0, 0, 6, 6, 0, 360));
        return 6;
    }
}

GpssDrawing *gpss_element_draw(const GpssElement *element, int32_t number, bool results,
                               double *reach)
{
    GpssDrawing *drawing = gpss_drawing_new();
    GpssNode *node = gpss_drawing_add_node(drawing, number, element->block);
    *reach = draw_shape(drawing, element, number);
    node->body = node->box;
    node->entity_kind = element->server ? element->server_kind : element->entity_kind;
    node->entity =
        node->entity_kind ? g_strdup(element->server ? element->server : element->entity) : NULL;
    node->carriers = element->carriers;
    node->rest = element->rest;
    node->passes_to = element->passes_to;
    node->later_tests = element->later_tests ? g_array_ref(element->later_tests) : NULL;

    double top = node->box.y - 5, bottom = gpss_rect_bottom(node->box) + 5;
    if (element->kind == GPSS_ELEMENT_VALVE || element->kind == GPSS_ELEMENT_EXIT) {
        top -= write_beside(drawing, element->detail, GPSS_FACE_CAPTION, top, true);
        top -= write_beside(drawing, element->mark, GPSS_FACE_NAME, top, true);
    } else {
        bottom += write_beside(drawing, element->detail, GPSS_FACE_CAPTION, bottom, false);
    }
    if (element->kind == GPSS_ELEMENT_GROUP && element->passes_to > 0)
        bottom += write_beside(drawing, _("lost"), GPSS_FACE_NAME, bottom, false);
    const char *name = element->name;
    if (!name && element->kind == GPSS_ELEMENT_EXIT)
        write_beside(drawing, _("exit"), GPSS_FACE_CAPTION, bottom, false);
    write_beside(drawing, name, GPSS_FACE_OPERAND, top, true);
    if (element->kind == GPSS_ELEMENT_VALVE)
        bottom = gpss_rect_bottom(gpss_drawing_measure(drawing));
    if (results && (element->kind == GPSS_ELEMENT_BUFFER || element->kind == GPSS_ELEMENT_CHANNEL ||
                    element->passes_to > 0 || element->server)) {
        node->results_box = (GpssRect){-56, bottom + 2, 112, 2 * GPSS_LINE_HEIGHT + 1};
        node->results_centred = true;
    }
    return drawing;
}
