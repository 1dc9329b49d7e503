#include "figure/diagram/column.h"

#include "base/lists.h"
#include "figure/diagram/operands.h"

#include <math.h>
#include <string.h>

enum {
    ARROW_LENGTH = 22,
    JOIN_HEIGHT = 26,  /* of the point where jumps join the spine, above the symbol */
    BRANCH_PITCH = 28, /* between exits that leave the spine below a symbol */
    BREAK_HEIGHT = 16, /* more room below a block that nothing falls out of */
    FOOT_HEIGHT = 44,  /* for the connector that ends a column cut short */
    LANE_PITCH = 14,
    LONG_JUMP = 16,     /* in blocks */
    COMMON_NOTES = 220, /* one symbol wider than this does not push all the notes aside */
    RESULTS_WIDTH = 136,
};

typedef enum {
    LEFT,
    RIGHT,
    NEITHER,
} Side;

typedef struct {
    const GpssStatement *block;
    const GpssWays *ways;
    GpssSymbol symbol;
    GpssRect extent; /* of the symbol with its text, from its own origin */
    GpssPhrase comment;
    double results_height;
    double top, foot; /* of the symbol; below its exits, where the way onward is captioned */
    guint node;
    bool fallen_into, continued;
    Side lanes_side; /* from which lanes arrive */
    int32_t n_lanes;
} Row;

typedef struct {
    const GpssWay *way;
    int row, target_row;
    bool from_port; /* rather than from the spine */
    double y, target_y;
    Side side;   /* NEITHER where it takes connectors */
    double lane; /* its distance from the spine; 0 until it is placed */
} Jump;

typedef struct {
    const GpssColumnSource *source;
    GpssDrawing *drawing;
    GArray *rows, *jumps;
    /* How far from the spine each side is taken. Cell 2r is above the symbol of row r, and cell
     * 2r + 1 beside it. */
    double *skyline[2];
} Column;

static Row *row_at(const Column *column, int index)
{
    return &g_array_index(column->rows, Row, index);
}

static Jump *jump_at(const Column *column, int index)
{
    return &g_array_index(column->jumps, Jump, index);
}

static double sign_of(Side side)
{
    return side == RIGHT ? 1 : -1;
}

static void occupy(Column *column, int cell, GpssRect box)
{
    if (box.width <= 0)
        return;
    column->skyline[LEFT][cell] = MAX(column->skyline[LEFT][cell], ceil(-box.x));
    column->skyline[RIGHT][cell] = MAX(column->skyline[RIGHT][cell], ceil(gpss_rect_right(box)));
}

static double highest(const Column *column, Side side, int first_cell, int last_cell)
{
    double reach = 0;
    for (int cell = first_cell; cell <= last_cell; cell++)
        reach = MAX(reach, column->skyline[side][cell]);
    return reach;
}

static double exit_y(const Row *row, int jump)
{
    if (jump == 0)
        return row->top + row->symbol.port_y;
    return row->top + ceil(gpss_rect_bottom(row->extent)) + BRANCH_PITCH * jump - 9;
}

/* Returns how far down the row reaches. */
static double measure_row(const GpssColumnSource *source, Row *row, double y)
{
    const GpssStatement *block = row->block;
    row->ways = &source->ways[block->block];
    row->symbol = gpss_symbol_draw(source->model, block);
    row->extent = gpss_drawing_measure(row->symbol.drawing);
    if (source->options.comments && block->comment)
        row->comment = gpss_phrase(block->comment + strspn(block->comment, "*;"), GPSS_FACE_COMMENT,
                                   source->comment_width);
    if (source->options.results && gpss_block_reports_on(block->verb) != GPSS_ENTITY_NONE)
        row->results_height = 2 * GPSS_LINE_HEIGHT + 2;

    bool joined = block->label || row->continued || source->arrivals[block->block] > 0;
    row->top = y + (joined ? JOIN_HEIGHT + 21 : ARROW_LENGTH);
    row->foot = row->top + ceil(gpss_rect_bottom(row->extent));
    if (row->ways->n_jumps > 1)
        row->foot = exit_y(row, row->ways->n_jumps - 1) + 10;
    double bottom = row->foot + (row->ways->onward.caption ? GPSS_LINE_HEIGHT - 2 : 0);
    return MAX(bottom, row->top + row->comment.height + row->results_height - 4);
}

static void gather_rows(Column *column, int32_t *next, double max_height)
{
    const GpssColumnSource *source = column->source;
    double y = 0;
    for (; *next <= source->last; ++*next) {
        Row row = {.block = source->model->blocks[*next - 1], .lanes_side = NEITHER};
        bool first = column->rows->len == 0, follows = source->ways[*next - 1].onward.target > 0;
        if (!first && row.block->verb == GPSS_VERB_GENERATE)
            return;
        row.fallen_into = follows && !first;
        row.continued = follows && first;
        y = measure_row(source, &row, y + (follows || first ? 0 : BREAK_HEIGHT));
        if (!first && y + (row.ways->onward.target > 0 ? FOOT_HEIGHT : 0) > max_height) {
            gpss_drawing_unref(row.symbol.drawing);
            return;
        }
        g_array_append_val(column->rows, row);
    }
}

static void gather_jumps(Column *column)
{
    int32_t first_block = row_at(column, 0)->block->block;
    for (int r = 0; r < (int)column->rows->len; r++) {
        const Row *row = row_at(column, r);
        for (int i = 0; i < row->ways->n_jumps; i++) {
            const GpssWay *way = &row->ways->jumps[i];
            Jump jump = {way, r, way->target - first_block, i == 0, exit_y(row, i), 0, NEITHER};
            if (way->partner || jump.target_row < 0 || jump.target_row >= (int)column->rows->len ||
                abs(jump.target_row - r) > LONG_JUMP)
                jump.target_row = -1;
            else
                jump.target_y = row_at(column, jump.target_row)->top - JOIN_HEIGHT;
            g_array_append_val(column->jumps, jump);
        }
    }
}

static bool spans(const Jump *jump, double y)
{
    return y > MIN(jump->y, jump->target_y) && y < MAX(jump->y, jump->target_y);
}

static bool would_cross(const Column *column, const Jump *jump, Side side)
{
    const Jump *first = jump_at(column, 0), *end = first + column->jumps->len, *other = jump;
    while (other > first && other[-1].row >= jump->row - 2 * LONG_JUMP)
        other--;
    for (; other < end && other->row <= jump->row + 2 * LONG_JUMP; other++) {
        if (other->side == side && other->target_row != jump->target_row &&
            spans(jump, other->y) != spans(jump, other->target_y))
            return true;
    }
    return false;
}

static void choose_side(Column *column, Jump *jump)
{
    Row *target = row_at(column, jump->target_row);
    bool right_is_open = !jump->from_port || row_at(column, jump->row)->symbol.port_right > 0;
    for (Side side = LEFT; side <= (right_is_open ? RIGHT : LEFT); side++) {
        if ((target->lanes_side == NEITHER || target->lanes_side == side) &&
            !would_cross(column, jump, side)) {
            jump->side = target->lanes_side = side;
            target->n_lanes++;
            return;
        }
    }
}

static int compare_lengths(gconstpointer first, gconstpointer second)
{
    const Jump *a = *(Jump *const *)first, *b = *(Jump *const *)second;
    double difference = fabs(a->y - a->target_y) - fabs(b->y - b->target_y);
    return (difference > 0) - (difference < 0);
}

/* The jumps that stay near home, shortest first, so that they take the innermost lanes. */
static GPtrArray *list_short_jumps(const Column *column)
{
    GPtrArray *jumps = g_ptr_array_new();
    for (int i = 0; i < (int)column->jumps->len; i++) {
        if (jump_at(column, i)->target_row >= 0)
            g_ptr_array_add(jumps, jump_at(column, i));
    }
    g_ptr_array_sort(jumps, compare_lengths);
    return jumps;
}

/* Writes one line that stands on `y`, from `distance` outwards. */
static GpssRect write_outwards(Column *column, const char *text, Side side, double distance,
                               double y)
{
    GpssPhrase phrase = gpss_phrase(text, GPSS_FACE_CAPTION, INFINITY);
    return gpss_drawing_add_phrase(column->drawing, &phrase, sign_of(side) * distance,
                                   y - GPSS_LINE_HEIGHT, side == LEFT ? 1 : 0);
}

static void draw_symbol(Column *column, int index)
{
    Row *row = row_at(column, index);
    row->node = column->drawing->nodes->len;
    gpss_drawing_insert(column->drawing, row->symbol.drawing, -INFINITY, INFINITY,
                        (GpssXY){0, row->top});
    occupy(column, 2 * index + 1, row->extent);
    if (column->source->options.results) {
        GpssNode *node = &g_array_index(column->drawing->nodes, GpssNode, row->node);
        node->entries_box = (GpssRect){8, row->top - 14, 52, GPSS_LINE_HEIGHT};
        node->current_box = (GpssRect){-46, row->top - 15, 36, 14};
        occupy(column, 2 * index, gpss_rect_union(node->entries_box, node->current_box));
    }
}

/* Its label, and the connector at which far jumps arrive. */
static void draw_entrance(Column *column, int index)
{
    const Row *row = row_at(column, index);
    int32_t block = row->block->block;
    bool from_afar = row->continued || column->source->arrivals[block] > row->n_lanes;
    if (!from_afar && !row->block->label)
        return;
    g_autofree char *name = gpss_block_dup_name(column->source->model, block);
    double y = row->top - JOIN_HEIGHT;
    if (!from_afar) {
        g_autofree char *label = g_strdup_printf("(%s)", name);
        Side side = row->lanes_side == RIGHT ? RIGHT : LEFT;
        occupy(column, 2 * index,
               write_outwards(column, label, side, 12, row->n_lanes > 0 ? y - 3 : y + 9));
        return;
    }
    GpssArrow arrow = {.to = block, .target = block, .n_points = 2};
    GpssRect box;
    if (row->fallen_into || row->n_lanes > 0) {
        bool left = row->lanes_side == RIGHT;
        arrow.points[0] = (GpssXY){left ? -26 : 26, y};
        arrow.points[1] = (GpssXY){0, y};
        box = gpss_drawing_add_connector(column->drawing, name, block, arrow.points[0], left);
    } else {
        box = gpss_drawing_add_connector(column->drawing, name, block, (GpssXY){0, y - 4}, 0.5);
        arrow.points[0] = (GpssXY){0, gpss_rect_bottom(box)};
        arrow.points[1] = (GpssXY){0, row->top};
    }
    occupy(column, 2 * index, box);
    gpss_drawing_add_arrow(column->drawing, arrow);
}

static void draw_way_onward(Column *column, int index)
{
    const Row *row = row_at(column, index);
    const GpssWay *way = &row->ways->onward;
    if (way->target == 0)
        return;
    occupy(column, 2 * index + 1,
           write_outwards(column, way->caption, RIGHT, 8, row->foot + GPSS_LINE_HEIGHT + 1));
    GpssArrow arrow = {row->block->block, way->target, way->target, .n_points = 2,
                       .points = {{0, row->top + row->symbol.height}}};
    if (index + 1 < (int)column->rows->len) {
        arrow.points[1].y = row_at(column, index + 1)->top;
    } else {
        arrow.to = 0;
        arrow.points[1].y = row->foot + FOOT_HEIGHT - GPSS_CONNECTOR_HEIGHT;
        GpssXY middle = {0, arrow.points[1].y + GPSS_CONNECTOR_HEIGHT / 2.0};
        occupy(column, 2 * index + 1,
               gpss_drawing_add_connector(column->drawing, way->name, way->target, middle, 0.5));
    }
    gpss_drawing_add_arrow(column->drawing, arrow);
}

/* The arrow of a jump as far as its first horizontal stretch, which ends at `x`. */
static GpssArrow begin_jump(const Column *column, const Jump *jump, double x)
{
    const Row *row = row_at(column, jump->row);
    GpssArrow arrow = {.from = row->block->block,
                       .target = jump->way->target,
                       .dashed = jump->way->by_others || jump->way->partner,
                       .headless = jump->way->partner};
    if (jump->from_port) {
        double port = x > 0 ? row->symbol.port_right : row->symbol.port_left;
        arrow.points[arrow.n_points++] = (GpssXY){port, jump->y};
    } else {
        arrow.points[arrow.n_points++] = (GpssXY){0, row->top + row->symbol.height};
        arrow.points[arrow.n_points++] = (GpssXY){0, jump->y};
    }
    arrow.points[arrow.n_points++] = (GpssXY){x, jump->y};
    return arrow;
}

/* Its caption and, if it goes far, its connector. */
static void draw_departure(Column *column, const Jump *jump)
{
    const Row *row = row_at(column, jump->row);
    const GpssWay *way = jump->way;
    Side side = jump->side == RIGHT ? RIGHT : LEFT;
    double distance = 10;
    if (jump->from_port)
        distance = (row->block->verb == GPSS_VERB_TEST ? 14 : 6) +
                   ceil(side == LEFT ? -row->extent.x : gpss_rect_right(row->extent));
    g_autofree char *caption = NULL;
    if (jump->side != NEITHER)
        caption = g_strdup_printf("%s (%s)", way->caption ? way->caption : "", way->name);
    GpssRect box =
        write_outwards(column, caption ? caption : way->caption, side, distance, jump->y - 2);
    occupy(column, 2 * jump->row + 1, box);
    if (jump->side != NEITHER)
        return;
    GpssXY end = {-distance - MAX(18, ceil(box.width) + 12), jump->y};
    occupy(column, 2 * jump->row + 1,
           gpss_drawing_add_connector(column->drawing, way->name, way->target, end, 1));
    gpss_drawing_add_arrow(column->drawing, begin_jump(column, jump, end.x));
}

/* The lane of an earlier jump to the same block, if it can be drawn out to take this one too. */
static double find_shared_lane(const Column *column, const Jump *jump)
{
    int step = jump->target_y > jump->y ? 1 : -1;
    for (int i = (int)(jump - jump_at(column, 0)) + step; i >= 0 && i < (int)column->jumps->len;
         i += step) {
        const Jump *other = jump_at(column, i);
        if (!spans(jump, other->y))
            break;
        if (other->target_row != jump->target_row || other->lane <= 0 || other->row == jump->row)
            continue;
        int from = 2 * jump->row + 1, to = 2 * other->row + 1 - step;
        double reach = highest(column, jump->side, MIN(from, to), MAX(from, to));
        return reach + LANE_PITCH / 2.0 <= other->lane ? other->lane : 0;
    }
    return 0;
}

static void draw_lane(Column *column, Jump *jump)
{
    int first_cell = MIN(2 * jump->row + 1, 2 * jump->target_row);
    int last_cell = MAX(2 * jump->row + 1, 2 * jump->target_row);
    jump->lane = find_shared_lane(column, jump);
    if (jump->lane <= 0)
        jump->lane = highest(column, jump->side, first_cell, last_cell) + LANE_PITCH;
    double x = sign_of(jump->side) * jump->lane;
    for (int cell = first_cell; cell <= last_cell; cell++)
        occupy(column, cell, (GpssRect){MIN(x, 0), 0, jump->lane, 0});

    const Row *target = row_at(column, jump->target_row);
    GpssArrow arrow = begin_jump(column, jump, x);
    arrow.to = arrow.target;
    arrow.points[arrow.n_points++] = (GpssXY){x, jump->target_y};
    arrow.points[arrow.n_points++] = (GpssXY){0, jump->target_y};
    if (!target->fallen_into)
        arrow.points[arrow.n_points++] = (GpssXY){0, target->top};
    gpss_drawing_add_arrow(column->drawing, arrow);
}

static void draw_notes(Column *column)
{
    double common = 0;
    for (int r = 0; r < (int)column->rows->len; r++) {
        const Row *row = row_at(column, r);
        double reach = column->skyline[RIGHT][2 * r + 1];
        if (reach <= COMMON_NOTES && row->comment.height + row->results_height > 0)
            common = MAX(common, reach);
    }
    for (int r = 0; r < (int)column->rows->len; r++) {
        const Row *row = row_at(column, r);
        double height = row->comment.height + row->results_height;
        double x = MAX(common, column->skyline[RIGHT][2 * r + 1]) + 16;
        double y = row->top + MAX(-4, floor((row->symbol.height - height) / 2));
        gpss_drawing_add_phrase(column->drawing, &row->comment, x, y, 0);
        GpssNode *node = &g_array_index(column->drawing->nodes, GpssNode, row->node);
        node->entity_kind = gpss_block_reports_on(row->block->verb);
        if (node->entity_kind != GPSS_ENTITY_NONE)
            node->entity = gpss_block_dup_entity(row->block);
        if (row->results_height > 0)
            node->results_box =
                (GpssRect){x, y + row->comment.height + 1, RESULTS_WIDTH, row->results_height - 1};
    }
}

static void clear_row(gpointer row)
{
    gpss_drawing_unref(((Row *)row)->symbol.drawing);
}

GpssDrawing *gpss_column_draw(const GpssColumnSource *source, int32_t *next, double max_height)
{
    g_autoptr(GArray) rows = gpss_array_new(sizeof(Row), clear_row);
    g_autoptr(GArray) jumps = g_array_new(FALSE, FALSE, sizeof(Jump));
    Column column = {source, gpss_drawing_new(), rows, jumps};
    gather_rows(&column, next, max_height);
    gather_jumps(&column);
    g_autofree double *left = column.skyline[LEFT] = g_new0(double, 2 * rows->len);
    g_autofree double *right = column.skyline[RIGHT] = g_new0(double, 2 * rows->len);

    g_autoptr(GPtrArray) short_jumps = list_short_jumps(&column);
    for (guint i = 0; i < short_jumps->len; i++)
        choose_side(&column, short_jumps->pdata[i]);
    for (int r = 0; r < (int)rows->len; r++) {
        draw_symbol(&column, r);
        draw_entrance(&column, r);
        draw_way_onward(&column, r);
    }
    for (int i = 0; i < (int)jumps->len; i++)
        draw_departure(&column, jump_at(&column, i));
    for (guint i = 0; i < short_jumps->len; i++) {
        Jump *jump = short_jumps->pdata[i];
        if (jump->side != NEITHER)
            draw_lane(&column, jump);
    }
    draw_notes(&column);
    return column.drawing;
}
