/* A Q-scheme lies on a grid of ranks and rows. Every element has a cell, every link has the cells
 * of one row to itself, and links change rows only in the gutters between ranks. In a tangled
 * scheme, links that would cross end at a connector that names where they lead. */
#include "figure/diagram/bands.h"
#include "figure/diagram/elements.h"

#include <math.h>

enum {
    TRACK_PITCH = 12,
    GUTTER_LEAD = 14, /* before the first track; twice that follows the last, for the arrowhead */
    ROW_GAP = 22,
    CAPTION_WIDTH = 90,
    NARROWEST_FOLD = 640,
    FOLD_WIDTHS = 10,
    MOST_CROSSINGS = 6, /* that the eye can still follow */
    MOST_UNTANGLINGS = 4,
    LONGEST_CONNECTOR = 20, /* in bytes of marks; a further one begins another connector */
};

#define GOOD_SCALE 0.8

typedef struct {
    GpssDrawing *drawing;
    double reach;
    int rank, row;
    bool open, ranked, placed;
    GPtrArray *edges; /* that leave it */
    int fork, join;   /* its tracks in the gutters after and before it, from 1; 0 if none */
} Vertex;

typedef struct {
    Vertex *from, *to;
    GpssPhrase caption;
    bool back;
    bool is_first; /* the one by which its target is reached, and which is therefore always drawn */
    int row;
    guint link;
} Edge;

/* How many rows are taken in each half of each rank, on one side of the first row. Half 2r is the
 * left one of rank r. */
typedef struct {
    int *taken;
    int n_rows;
} Side;

typedef struct {
    int n_forks, n_joins; /* tracks in the gutter before it */
    double gutter, left, width;
} Rank;

typedef struct {
    double above, below, y;
} Line;

typedef struct {
    guint n_elements; /* the vertices after these are connectors */
    guint n_vertices, n_edges;
    int n_ranks;
    Side below, above; /* the first row counts as below; rows above it have negative numbers */
    Vertex *vertices;
    Edge *edges;
    Rank *ranks; /* with one more, for the gutter after the last */
    Line *rows;  /* points at row 0 */
} Grid;

/* Depth first, without recursion: a scheme may be a chain of thousands. */
typedef struct {
    Vertex *vertex;
    guint next_edge;
} Frame;

/* The next edge to follow from the top of the stack, or NULL after taking that vertex off. */
static Edge *next_edge(GArray *stack, Vertex **vertex)
{
    Frame *top = &g_array_index(stack, Frame, stack->len - 1);
    *vertex = top->vertex;
    if (top->next_edge < top->vertex->edges->len)
        return top->vertex->edges->pdata[top->next_edge++];
    g_array_set_size(stack, stack->len - 1);
    return NULL;
}

static void push(GArray *stack, Vertex *vertex)
{
    g_array_append_vals(stack, &(Frame){vertex}, 1);
}

/* Marks the edges that close loops, and lists each vertex after all that it leads on to. */
static void sort_from(Vertex *root, GPtrArray *finished)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Frame));
    root->open = root->ranked = true;
    for (push(stack, root); stack->len > 0;) {
        Vertex *vertex;
        Edge *edge = next_edge(stack, &vertex);
        if (!edge) {
            vertex->open = false;
            g_ptr_array_add(finished, vertex);
        } else if (edge->to->ranked) {
            edge->back = edge->to->open;
        } else {
            edge->to->open = edge->to->ranked = true;
            push(stack, edge->to);
        }
    }
}

static void move_up_to_targets(Vertex *source)
{
    for (guint i = 0; i < source->edges->len; i++) {
        const Edge *edge = source->edges->pdata[i];
        int rank = edge->to->rank - 1 - (edge->caption.n_lines > 0);
        source->rank = i == 0 ? rank : MIN(source->rank, rank);
    }
}

static GPtrArray *rank_vertices(Grid *grid, const GpssScheme *scheme)
{
    GPtrArray *roots = g_ptr_array_new();
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    for (guint i = 0; i < grid->n_elements; i++) {
        if (gpss_scheme_get_element(scheme, i)->kind == GPSS_ELEMENT_SOURCE) {
            g_ptr_array_add(roots, &grid->vertices[i]);
            sort_from(&grid->vertices[i], finished);
        }
    }
    /* Parts that are still to be joined have no source. */
    for (guint i = 0; i < grid->n_vertices; i++) {
        if (!grid->vertices[i].ranked)
            sort_from(&grid->vertices[i], finished);
    }
    guint n_sources = roots->len;
    for (guint i = finished->len; i-- > 0;)
        g_ptr_array_add(roots, finished->pdata[i]);
    for (guint i = finished->len; i-- > 0;) {
        const Vertex *vertex = finished->pdata[i];
        grid->n_ranks = MAX(grid->n_ranks, vertex->rank + 1);
        for (guint k = 0; k < vertex->edges->len; k++) {
            Edge *edge = vertex->edges->pdata[k];
            /* A caption needs a cell between the two. */
            if (!edge->back)
                edge->to->rank =
                    MAX(edge->to->rank, vertex->rank + 1 + (edge->caption.n_lines > 0));
        }
    }
    for (guint i = 0; i < n_sources; i++)
        move_up_to_targets(roots->pdata[i]);
    return roots;
}

static int first_free_row(const Side *side, int first_half, int last_half)
{
    int row = 0;
    for (int half = first_half; half <= last_half; half++)
        row = MAX(row, side->taken[half]);
    return row;
}

static void take_row(Side *side, int first_half, int last_half, int row)
{
    for (int half = first_half; half <= last_half; half++)
        side->taken[half] = MAX(side->taken[half], row + 1);
    side->n_rows = MAX(side->n_rows, row + 1);
}

static void settle(Grid *grid, Vertex *vertex, int row)
{
    vertex->row = row;
    vertex->placed = true;
    take_row(&grid->below, 2 * vertex->rank, 2 * vertex->rank + 1, row);
}

static void lay_tracks(Grid *grid, const Edge *edge)
{
    Vertex *from = edge->from, *to = edge->to;
    if (edge->row != from->row && from->fork == 0)
        from->fork = ++grid->ranks[from->rank + 1].n_forks;
    if (edge->row != to->row && to->join == 0)
        to->join = ++grid->ranks[to->rank].n_joins;
}

/* An edge that leaves the row of either end also takes the near half of the cell under that end.
 * That keeps two edges from ever sharing a horizontal stretch of a gutter by accident. */
static void place_edge(Grid *grid, Edge *edge)
{
    Vertex *from = edge->from, *to = edge->to;
    int first = 2 * from->rank + 1, last = 2 * to->rank + !to->placed;
    bool level_with_target = to->placed && to->row == from->row;
    if (first_free_row(&grid->below, first + 1, last - level_with_target) <= from->row)
        edge->row = from->row;
    else
        edge->row = first_free_row(&grid->below, first, last);
    take_row(&grid->below, first, last, edge->row);
    edge->is_first = !to->placed;
    if (!to->placed)
        settle(grid, to, edge->row);
    lay_tracks(grid, edge);
}

/* Whether more than `n_rows` rows run through either of the gutters in which a loop turns. */
static bool loop_would_cross(const Grid *grid, const Side *side, int first, int last, int n_rows)
{
    const int *taken = side->taken;
    return (first > 0 && MIN(taken[first - 1], taken[first]) > n_rows) ||
           (last + 1 < 2 * grid->n_ranks && MIN(taken[last], taken[last + 1]) > n_rows);
}

/* Under its system, unless it would cross something there and can go over the top instead. */
static void place_loop(Grid *grid, Edge *loop)
{
    int first = 2 * loop->to->rank, last = 2 * loop->from->rank + 1;
    bool over = loop->from->row == 0 && loop->to->row == 0 &&
                loop_would_cross(grid, &grid->below, first, last, 1) &&
                !loop_would_cross(grid, &grid->above, first, last, 0);
    Side *side = over ? &grid->above : &grid->below;
    int row = first_free_row(side, first, last);
    take_row(side, first, last, row);
    loop->row = over ? -1 - row : row;
    lay_tracks(grid, loop);
}

/* Where a source's straight line ends, or meets what is placed already. */
static const Vertex *find_line_end(const Vertex *root)
{
    const Vertex *end = root;
    while (!end->placed && end->edges->len > 0 && !((Edge *)end->edges->pdata[0])->back)
        end = ((Edge *)end->edges->pdata[0])->to;
    return end;
}

static int compare_spans(gconstpointer first, gconstpointer second)
{
    const Edge *a = *(Edge *const *)first, *b = *(Edge *const *)second;
    return (a->from->rank - a->to->rank) - (b->from->rank - b->to->rank);
}

static void place_loops(Grid *grid, GPtrArray *loops)
{
    g_ptr_array_sort(loops, compare_spans);
    for (guint i = 0; i < loops->len; i++)
        place_loop(grid, loops->pdata[i]);
    g_ptr_array_set_size(loops, 0);
}

/* Loops run under their system, so they wait until a source begins a separate one. */
static void place_from(Grid *grid, Vertex *root, GPtrArray *loops)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Frame));
    const Vertex *end = find_line_end(root);
    if (!end->placed)
        place_loops(grid, loops);
    root->row = first_free_row(&grid->below, 2 * root->rank, 2 * (end->rank - end->placed) + 1);
    settle(grid, root, root->row);
    for (push(stack, root); stack->len > 0;) {
        Vertex *vertex;
        Edge *edge = next_edge(stack, &vertex);
        if (edge && edge->back) {
            g_ptr_array_add(loops, edge);
        } else if (edge) {
            if (!edge->to->placed)
                push(stack, edge->to);
            place_edge(grid, edge);
        }
    }
}

static int caption_rank(const Edge *edge)
{
    return edge->from->rank + !edge->back;
}

static void make_room(Grid *grid, int rank, int row, GpssRect box)
{
    double half_width = ceil(MAX(-box.x, gpss_rect_right(box)));
    grid->ranks[rank].width = MAX(grid->ranks[rank].width, 2 * half_width);
    grid->rows[row].above = MAX(grid->rows[row].above, ceil(-box.y));
    grid->rows[row].below = MAX(grid->rows[row].below, ceil(gpss_rect_bottom(box)));
}

static void size_cells(Grid *grid)
{
    for (const Vertex *v = grid->vertices; v < grid->vertices + grid->n_vertices; v++)
        make_room(grid, v->rank, v->row, gpss_drawing_measure(v->drawing));
    for (const Edge *e = grid->edges; e < grid->edges + grid->n_edges; e++) {
        GpssRect box = {-e->caption.width / 2, -e->caption.height - 3, e->caption.width,
                        e->caption.height + 6};
        make_room(grid, caption_rank(e), e->row, box);
    }
    double x = 0, y = 0;
    for (Rank *rank = grid->ranks; rank <= grid->ranks + grid->n_ranks; rank++) {
        int n_tracks = rank->n_forks + rank->n_joins;
        rank->gutter = x;
        rank->left = x + (n_tracks > 0 ? 3 * GUTTER_LEAD + (n_tracks - 1) * TRACK_PITCH : 24);
        x = rank->left + rank->width;
    }
    for (Line *row = grid->rows - grid->above.n_rows; row < grid->rows + grid->below.n_rows;
         row++) {
        row->y = y + row->above;
        y = row->y + row->below + ROW_GAP;
    }
}

static GpssXY centre_of(const Grid *grid, int rank, int row)
{
    return (GpssXY){grid->ranks[rank].left + grid->ranks[rank].width / 2, grid->rows[row].y};
}

static double track_x(const Rank *rank, int track)
{
    return rank->gutter + GUTTER_LEAD + (MAX(track, 1) - 1) * TRACK_PITCH;
}

static GpssArrow route_edge(const Grid *grid, const Edge *edge)
{
    const Vertex *from = edge->from, *to = edge->to;
    GpssXY start = centre_of(grid, from->rank, from->row), end = centre_of(grid, to->rank, to->row);
    const Rank *last = &grid->ranks[to->rank];
    double out = track_x(&grid->ranks[from->rank + 1], from->fork);
    double in = track_x(last, last->n_forks + to->join), y = grid->rows[edge->row].y;
    return (GpssArrow){
        .from = (int32_t)(from - grid->vertices) + 1,
        .to = to < grid->vertices + grid->n_elements ? (int32_t)(to - grid->vertices) + 1 : 0,
        .n_points = 6,
        .points = {{start.x + from->reach, start.y},
                   {out, start.y},
                   {out, y},
                   {in, y},
                   {in, end.y},
                   {end.x - to->reach, end.y}},
    };
}

static void draw_edge(const Grid *grid, const Edge *edge, GpssDrawing *drawing)
{
    GpssXY place = centre_of(grid, caption_rank(edge), edge->row);
    gpss_drawing_add_arrow(drawing, route_edge(grid, edge));
    gpss_drawing_add_phrase(drawing, &edge->caption, place.x, place.y - edge->caption.height - 3,
                            0.5);
}

static void add_edge(Grid *grid, const GpssScheme *scheme, guint number, guint to)
{
    const GpssLink *link = &g_array_index(scheme->links, GpssLink, number);
    Edge *edge = &grid->edges[grid->n_edges++];
    *edge = (Edge){&grid->vertices[link->from], &grid->vertices[to],
                   gpss_phrase(link->caption, GPSS_FACE_CAPTION, CAPTION_WIDTH), .link = number};
    g_ptr_array_add(edge->from->edges, edge);
}

/* The cut links of an element share a connector, except those that have a caption. */
static void add_connectors(Grid *grid, const GpssScheme *scheme, const bool *is_cut)
{
    g_autofree GString **shared = g_new0(GString *, grid->n_elements + 1);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < scheme->links->len; i++) {
        const GpssLink *link = &g_array_index(scheme->links, GpssLink, i);
        if (!is_cut[i])
            continue;
        const char *mark = gpss_scheme_get_element(scheme, link->to)->mark;
        if (!link->caption && shared[link->from] && shared[link->from]->len < LONGEST_CONNECTOR) {
            g_string_append_printf(shared[link->from], ", %s", mark);
            continue;
        }
        g_ptr_array_add(texts, g_string_new(mark));
        if (!link->caption)
            shared[link->from] = texts->pdata[texts->len - 1];
        add_edge(grid, scheme, i, grid->n_vertices++);
    }
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *text = g_string_free(texts->pdata[i], FALSE);
        Vertex *vertex = &grid->vertices[grid->n_elements + i];
        *vertex = (Vertex){gpss_drawing_new(), gpss_connector_width(text) / 2,
                           .edges = g_ptr_array_new()};
        gpss_drawing_add_connector(vertex->drawing, text, 0, (GpssXY){0, 0}, 0.5);
    }
}

static Grid *new_grid(const GpssScheme *scheme, GpssLayoutOptions options, const bool *is_cut)
{
    guint n_elements = scheme->elements->len, n_links = scheme->links->len;
    Grid *grid = g_new(Grid, 1);
    /* One spare in each, since the loops count from these pointers even when there are none. */
    *grid = (Grid){n_elements, n_elements, .vertices = g_new0(Vertex, n_elements + n_links + 1),
                   .edges = g_new0(Edge, n_links + 1)};
    for (guint i = 0; i < n_elements; i++) {
        Vertex *vertex = &grid->vertices[i];
        vertex->edges = g_ptr_array_new();
        vertex->drawing = gpss_element_draw(gpss_scheme_get_element(scheme, i), (int32_t)i + 1,
                                            options.results, &vertex->reach);
    }
    for (guint i = 0; i < n_links; i++)
        if (!is_cut[i])
            add_edge(grid, scheme, i, g_array_index(scheme->links, GpssLink, i).to);
    add_connectors(grid, scheme, is_cut);

    g_autoptr(GPtrArray) roots = rank_vertices(grid, scheme);
    grid->ranks = g_new0(Rank, grid->n_ranks + 1);
    grid->below.taken = g_new0(int, 2 * grid->n_ranks);
    grid->above.taken = g_new0(int, 2 * grid->n_ranks);
    g_autoptr(GPtrArray) loops = g_ptr_array_new();
    for (guint i = 0; i < roots->len; i++)
        if (!((Vertex *)roots->pdata[i])->placed)
            place_from(grid, roots->pdata[i], loops);
    place_loops(grid, loops);
    grid->rows = g_new0(Line, grid->above.n_rows + grid->below.n_rows + 1) + grid->above.n_rows;
    size_cells(grid);
    return grid;
}

static void free_grid(Grid *grid)
{
    for (guint i = 0; i < grid->n_vertices; i++) {
        gpss_drawing_unref(grid->vertices[i].drawing);
        g_ptr_array_unref(grid->vertices[i].edges);
    }
    g_free(grid->rows - grid->above.n_rows);
    g_free(grid->above.taken);
    g_free(grid->below.taken);
    g_free(grid->ranks);
    g_free(grid->edges);
    g_free(grid->vertices);
    g_free(grid);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, free_grid)

static bool lies_inside(double value, double one_end, double other_end)
{
    return (value - one_end) * (value - other_end) < 0;
}

/* Whether a level stretch of the one passes through an upright stretch of the other. */
static bool passes_through(const GpssArrow *level, const GpssArrow *upright)
{
    for (const GpssXY *a = level->points; a < level->points + level->n_points; a += 2)
        for (const GpssXY *b = upright->points + 1; b < upright->points + upright->n_points - 1;
             b += 2)
            if (lies_inside(b->x, a[0].x, a[1].x) && lies_inside(a->y, b[0].y, b[1].y))
                return true;
    return false;
}

static bool cross(const GpssArrow *a, const GpssArrow *b)
{
    return passes_through(a, b) || passes_through(b, a);
}

/* If more than `allowed` pairs of links cross, marks links to be cut until none do, those that
 * cross the most first. Returns whether it marked any. */
static bool cut_crossing_links(const Grid *grid, guint allowed, bool *is_cut)
{
    g_autofree GpssArrow *arrows = g_new(GpssArrow, grid->n_edges + 1);
    g_autofree int *counts = g_new0(int, grid->n_edges + 1);
    guint n_pairs = 0;
    for (guint i = 0; i < grid->n_edges; i++) {
        arrows[i] = route_edge(grid, &grid->edges[i]);
        for (guint k = 0; k < i; k++) {
            bool crosses = cross(&arrows[i], &arrows[k]);
            counts[i] += crosses;
            counts[k] += crosses;
            n_pairs += crosses;
        }
    }
    bool has_cut = false;
    while (n_pairs > allowed) {
        guint worst = grid->n_edges;
        for (guint i = 0; i < grid->n_edges; i++)
            if (!grid->edges[i].is_first && counts[i] >= MAX(1, counts[worst]))
                worst = i;
        if (worst == grid->n_edges)
            break;
        has_cut = is_cut[grid->edges[worst].link] = true;
        counts[worst] = 0;
        for (guint i = 0; i < grid->n_edges; i++)
            counts[i] -= cross(&arrows[i], &arrows[worst]);
    }
    return has_cut;
}

/* In one band. Fills `cuts` with where it may be folded, and `extents` with the box round each
 * element and its texts, about the middle of its body. */
static GpssDrawing *lay_out(const GpssScheme *scheme, GpssLayoutOptions options, GArray *cuts,
                            GpssRect *extents)
{
    g_autofree bool *is_cut = g_new0(bool, scheme->links->len + 1);
    g_autoptr(Grid) grid = new_grid(scheme, options, is_cut);
    /* The rest move when some are cut, and may then cross anew. */
    for (int i = 0;
         i < MOST_UNTANGLINGS && cut_crossing_links(grid, i ? 0 : MOST_CROSSINGS, is_cut); i++) {
        free_grid(grid);
        grid = new_grid(scheme, options, is_cut);
    }
    GpssDrawing *drawing = gpss_drawing_new();
    for (guint i = 0; i < grid->n_edges; i++)
        draw_edge(grid, &grid->edges[i], drawing);
    for (guint i = 0; i < grid->n_vertices; i++) {
        const Vertex *vertex = &grid->vertices[i];
        gpss_drawing_insert(drawing, vertex->drawing, -INFINITY, INFINITY,
                            centre_of(grid, vertex->rank, vertex->row));
        if (i < grid->n_elements)
            extents[i] = gpss_drawing_measure(vertex->drawing);
    }
    for (int rank = 1; rank < grid->n_ranks; rank++)
        g_array_append_vals(cuts, &(double){grid->ranks[rank].left - GUTTER_LEAD}, 1);
    return drawing;
}

static void apply_drags(GpssDrawing *sheet, const GpssScheme *scheme, const GpssRect *extents)
{
    for (guint i = 0; i < scheme->elements->len; i++) {
        GpssXY shift = gpss_scheme_get_element(scheme, i)->shift;
        if (shift.x != 0 || shift.y != 0)
            gpss_drawing_drag(sheet, (int32_t)i + 1, extents[i], shift);
    }
    gpss_drawing_frame(sheet, GPSS_DIAGRAM_MARGIN);
}

GPtrArray *gpss_layout_scheme_pages(const GpssScheme *scheme, GpssLayoutOptions options,
                                    GpssXY size)
{
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree GpssRect *extents = g_new(GpssRect, scheme->elements->len);
    g_autoptr(GpssDrawing) band = lay_out(scheme, options, cuts, extents);
    GPtrArray *sheets = gpss_drawing_fold(band, cuts, size);
    for (guint i = 0; i < sheets->len; i++)
        apply_drags(sheets->pdata[i], scheme, extents);
    return sheets;
}

GpssDrawing *gpss_layout_scheme(const GpssScheme *scheme, GpssLayoutOptions options,
                                double max_width)
{
    g_autoptr(GPtrArray) sheets =
        gpss_layout_scheme_pages(scheme, options, (GpssXY){max_width, INFINITY});
    return gpss_drawing_ref(sheets->pdata[0]);
}

GpssDrawing *gpss_layout_scheme_within(const GpssScheme *scheme, GpssLayoutOptions options,
                                       GpssXY room, double *scale)
{
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree GpssRect *extents = g_new(GpssRect, scheme->elements->len);
    g_autoptr(GpssDrawing) band = lay_out(scheme, options, cuts, extents);
    GpssDrawing *best = NULL;
    /* From the widest down, so that it is folded more only for a real gain. */
    for (int i = FOLD_WIDTHS; i >= 0; i--) {
        double width = i == FOLD_WIDTHS ? INFINITY : NARROWEST_FOLD * pow(1.13, i);
        g_autoptr(GPtrArray) sheets = gpss_drawing_fold(band, cuts, (GpssXY){width, INFINITY});
        GpssDrawing *sheet = sheets->pdata[0];
        double fit = fmin(room.x / sheet->width, room.y / sheet->height);
        if (best && (*scale >= GOOD_SCALE || fit < 1.03 * *scale))
            continue;
        g_clear_pointer(&best, gpss_drawing_unref);
        best = gpss_drawing_ref(sheet);
        *scale = fit;
    }
    apply_drags(best, scheme, extents);
    *scale = fmin(room.x / best->width, room.y / best->height);
    return best;
}
