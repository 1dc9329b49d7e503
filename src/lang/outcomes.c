#include "lang/outcomes.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "lang/flow.h"

enum {
    MOST_OF_A_KIND = 100,
    LONGEST_WALK = 100, /* in blocks, along one unbranched stretch */
};

const char *const gpss_outcome_functions[GPSS_N_OUTCOME_KINDS] = {"Lost", "Throughput"};

typedef struct {
    GArray *sources;    /* int32_t: the blocks with an exit to it; NULL if there are none */
    int32_t next;       /* where all that enter it go; 0 if they part, or go nowhere */
    int32_t lost_to;    /* of a refusal: where the refused go */
    int32_t part;       /* towards the block that stands for its connected part of the model */
    bool is_on_way_out; /* of the refused */
    bool leads_to_service;
    bool has_served, has_unserved; /* such transactions may leave it */
    bool is_counted;
} Node;

typedef struct {
    const GpssModel *model;
    GpssFlow *flow;
    Node *nodes; /* by block number */
    bool has_unknown_exit;
    GArray *outcomes;
} Search;

static const GpssStatement *get_block(const Search *search, int32_t block)
{
    return search->model->blocks[block - 1];
}

static bool is_block(const Search *search, int32_t number)
{
    return number >= 1 && number <= search->model->n_blocks;
}

static bool begins_service(GpssVerb verb)
{
    return gpss_verb_takes_server(verb) || verb == GPSS_VERB_QUEUE || verb == GPSS_VERB_LINK;
}

/* Whether a transaction goes straight through it, and as one. */
static bool is_passed(const Search *search, int32_t block)
{
    GpssVerb verb = get_block(search, block)->verb;
    return search->nodes[block].next && !begins_service(verb) && verb != GPSS_VERB_ADVANCE &&
           verb != GPSS_VERB_GENERATE && verb != GPSS_VERB_SPLIT && verb != GPSS_VERB_ASSEMBLE &&
           verb != GPSS_VERB_GATE && verb != GPSS_VERB_TEST && verb != GPSS_VERB_GATHER &&
           verb != GPSS_VERB_MATCH;
}

static int32_t find_part(const Search *search, int32_t block)
{
    Node *nodes = search->nodes;
    while (nodes[block].part != block)
        block = nodes[block].part = nodes[nodes[block].part].part;
    return block;
}

static void link_block(Search *search, int32_t block)
{
    int32_t n_own = 0, next = 0;
    GPSS_FOR_EACH_EXIT (exit, search->flow, block) {
        search->has_unknown_exit |= exit->to == 0;
        if (gpss_exit_is_own(exit->kind)) {
            n_own++;
            next = exit->to;
        }
        if (!is_block(search, exit->to))
            continue;
        Node *target = &search->nodes[exit->to];
        if (!target->sources)
            target->sources = g_array_new(FALSE, FALSE, sizeof(int32_t));
        g_array_append_val(target->sources, block);
        search->nodes[find_part(search, exit->to)].part = find_part(search, block);
    }
    search->nodes[block].next = n_own == 1 && is_block(search, next) ? next : 0;
}

/* The block from which all its transactions come; or 0. */
static int32_t find_only_source(const Search *search, int32_t block)
{
    const GArray *sources = search->nodes[block].sources;
    bool is_open = search->has_unknown_exit && get_block(search, block)->label;
    return sources && sources->len == 1 && !is_open ? g_array_index(sources, int32_t, 0) : 0;
}

static void mark_ways_to_service(const Search *search)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (int32_t block = 1; is_block(search, block); block++) {
        if (begins_service(get_block(search, block)->verb))
            g_array_append_val(found, block);
    }
    for (guint i = 0; i < found->len; i++) {
        Node *node = &search->nodes[g_array_index(found, int32_t, i)];
        if (!node->leads_to_service && node->sources)
            g_array_append_vals(found, node->sources->data, node->sources->len);
        node->leads_to_service = true;
    }
}

/* Refusals */

/* A test of a transaction's own parameters, or of chance, sorts rather than refuses, unless
 * SELECT or COUNT has just filled the parameter. */
static bool reads_state(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_SNA && expr->sna != GPSS_SNA_P && expr->sna != GPSS_SNA_PR &&
           expr->sna != GPSS_SNA_FN;
}

static bool is_random(const GpssExpr *expr)
{
    return gpss_expr_is_sna(expr, GPSS_SNA_RN);
}

static bool can_turn_away(const Search *search, int32_t block)
{
    const GpssStatement *statement = get_block(search, block);
    if (gpss_flow_count_exits(search->flow, block) < 2 ||
        gpss_expr_find(statement->operands[0], is_random) ||
        gpss_expr_find(statement->operands[1], is_random))
        return false;
    GpssVerb before = block > 1 ? get_block(search, block - 1)->verb : GPSS_VERB_GENERATE;
    if (statement->verb == GPSS_VERB_TEST)
        return before == GPSS_VERB_SELECT || before == GPSS_VERB_COUNT ||
               gpss_expr_find(statement->operands[0], reads_state) ||
               gpss_expr_find(statement->operands[1], reads_state);
    return statement->verb == GPSS_VERB_GATE || statement->verb == GPSS_VERB_SELECT ||
           gpss_flow_get_exits(search->flow, block)->kind == GPSS_EXIT_CHOICE;
}

static bool leads_straight_out(const Search *search, int32_t block)
{
    for (int i = 0; i < LONGEST_WALK && is_block(search, block) && is_passed(search, block); i++)
        block = search->nodes[block].next;
    return is_block(search, block) && get_block(search, block)->verb == GPSS_VERB_TERMINATE;
}

/* Where it sends the refused; 0 if it is no refusal. */
static int32_t find_way_out(const Search *search, int32_t block)
{
    int32_t way_out = 0;
    bool offers_service = false;
    GPSS_FOR_EACH_EXIT (exit, search->flow, block) {
        if (leads_straight_out(search, exit->to))
            way_out = exit->to;
        else if (is_block(search, exit->to))
            offers_service |= search->nodes[exit->to].leads_to_service;
    }
    return offers_service && can_turn_away(search, block) ? way_out : 0;
}

/* A transaction that tries one channel after another has asked for service once, at the first. */
static int32_t find_first_try(const Search *search, int32_t block)
{
    int32_t first = block;
    for (int i = 0; i < LONGEST_WALK && (block = find_only_source(search, block)); i++) {
        if (can_turn_away(search, block))
            first = block;
        else if (!is_passed(search, block))
            break;
    }
    return first;
}

static void add_term(GArray *terms, int32_t block, bool is_subtracted, bool is_current)
{
    g_array_append_vals(terms, &(GpssCountTerm){block, is_subtracted, is_current}, 1);
}

/* Adds how many have left the block. */
static void count_departures(const Search *search, int32_t block, bool is_subtracted, GArray *terms)
{
    add_term(terms, block, is_subtracted, false);
    GpssVerb verb = get_block(search, block)->verb;
    if (verb != GPSS_VERB_TERMINATE && !is_passed(search, block))
        add_term(terms, block, !is_subtracted, true);
}

/* Adds the entries of `to` less those from other blocks, if each of those sends all it has. */
static bool count_remainder(const Search *search, int32_t from, int32_t to, GArray *terms)
{
    const GArray *sources = search->nodes[to].sources;
    bool can_tell = !(search->has_unknown_exit && get_block(search, to)->label) &&
                    (is_passed(search, to) || get_block(search, to)->verb == GPSS_VERB_TERMINATE);
    for (guint i = 0; can_tell && i < sources->len; i++) {
        int32_t source = g_array_index(sources, int32_t, i);
        int32_t n_exits = gpss_flow_count_exits(search->flow, source);
        can_tell =
            source == from ||
            (n_exits == 1 && search->nodes[source].next &&
             (is_passed(search, source) || get_block(search, source)->verb == GPSS_VERB_ADVANCE));
    }
    if (!can_tell)
        return false;
    add_term(terms, to, false, false);
    for (guint i = 0; i < sources->len; i++) {
        if (g_array_index(sources, int32_t, i) != from)
            count_departures(search, g_array_index(sources, int32_t, i), true, terms);
    }
    return true;
}

/* Adds how many have gone from one block to the other. False if the counts cannot tell. */
static bool count_passage(const Search *search, int32_t from, int32_t to, GArray *terms)
{
    /* RESET counts the transactions that wait in a block as entries, which upsets only the second
     * way of counting. */
    if (count_remainder(search, from, to, terms))
        return true;
    add_term(terms, from, false, false);
    /* Only one that has been sent on to a block that may keep it out stays behind. */
    bool may_stay = false;
    GPSS_FOR_EACH_EXIT (exit, search->flow, from) {
        if (exit->to == to || !gpss_exit_is_own(exit->kind))
            continue;
        if (!is_block(search, exit->to) || find_only_source(search, exit->to) != from)
            return false;
        add_term(terms, exit->to, true, false);
        GpssVerb verb = get_block(search, exit->to)->verb;
        may_stay |=
            exit->kind != GPSS_EXIT_CHOICE &&
            (gpss_verb_takes_server(verb) || verb == GPSS_VERB_GATE || verb == GPSS_VERB_TEST);
    }
    if (may_stay)
        add_term(terms, from, true, true);
    return true;
}

static GArray *new_terms(void)
{
    return g_array_new(FALSE, FALSE, sizeof(GpssCountTerm));
}

static void find_refusals(const Search *search)
{
    for (int32_t block = 1; is_block(search, block); block++) {
        int32_t way_out =
            gpss_flow_is_reachable(search->flow, block) ? find_way_out(search, block) : 0;
        if (!way_out)
            continue;
        search->nodes[block].lost_to = way_out;
        const GpssStatement *labelled = NULL;
        for (int32_t at = way_out; at; at = search->nodes[at].next) {
            search->nodes[at].is_on_way_out = true;
            labelled = !labelled && get_block(search, at)->label ? get_block(search, at) : labelled;
        }
        g_autoptr(GArray) terms = new_terms();
        if (search->outcomes->len == MOST_OF_A_KIND ||
            !count_passage(search, block, way_out, terms))
            continue;
        GpssOutcome outcome = {
            GPSS_OUTCOME_LOST, block,
            .place = labelled ? gpss_model_dup_text(search->model, labelled->label_span) : NULL,
            .terms = g_steal_pointer(&terms), .whole = find_first_try(search, block)};
        g_array_append_val(search->outcomes, outcome);
    }
}

/* Throughput */

static void push_exits(const Search *search, int32_t block, bool of_served, GArray *found)
{
    GPSS_FOR_EACH_EXIT (exit, search->flow, block) {
        bool is_own = gpss_exit_is_own(exit->kind) || exit->kind == GPSS_EXIT_COPY;
        if (is_block(search, exit->to) &&
            (!of_served || (is_own && exit->to != search->nodes[block].lost_to)))
            g_array_append_val(found, exit->to);
    }
}

static void mark_served(const Search *search)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (int32_t block = 1; is_block(search, block); block++) {
        if (gpss_verb_frees_server(get_block(search, block)->verb) &&
            !search->nodes[block].is_on_way_out && gpss_flow_is_reachable(search->flow, block))
            g_array_append_val(found, block);
    }
    for (guint i = 0; i < found->len; i++) {
        int32_t block = g_array_index(found, int32_t, i);
        if (!search->nodes[block].has_served)
            push_exits(search, block, true, found);
        search->nodes[block].has_served = true;
    }
}

/* They are the new, the refused, and those that another transaction has sent on. */
static void mark_unserved(const Search *search)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (int32_t block = 1; is_block(search, block); block++) {
        if (get_block(search, block)->verb == GPSS_VERB_GENERATE ||
            search->nodes[block].is_on_way_out)
            g_array_append_val(found, block);
        GPSS_FOR_EACH_EXIT (exit, search->flow, block) {
            if ((exit->kind == GPSS_EXIT_UNLINKED || exit->kind == GPSS_EXIT_DISPLACED) &&
                is_block(search, exit->to))
                g_array_append_val(found, exit->to);
        }
    }
    for (guint i = 0; i < found->len; i++) {
        int32_t block = g_array_index(found, int32_t, i);
        Node *node = &search->nodes[block];
        if (node->has_unserved ||
            (gpss_verb_frees_server(get_block(search, block)->verb) && !node->is_on_way_out))
            continue;
        node->has_unserved = true;
        push_exits(search, block, false, found);
    }
}

static bool has_own_exit(const Search *search, int32_t from, int32_t to)
{
    bool found = false;
    GPSS_FOR_EACH_EXIT (exit, search->flow, from)
        found |= exit->to == to && gpss_exit_is_own(exit->kind);
    return found;
}

/* Adds how many of the served reach that TERMINATE. Where others reach it too, they are counted
 * further back, before the ways join. False if the counts cannot tell. */
static bool count_served(const Search *search, int32_t end, GArray *terms)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_array_append_val(found, end);
    for (guint i = 0; i < found->len; i++) {
        int32_t block = g_array_index(found, int32_t, i);
        Node *node = &search->nodes[block];
        if (!node->has_served || node->is_counted)
            continue;
        node->is_counted = true;
        if (!node->has_unserved) {
            count_departures(search, block, false, terms);
            continue;
        }
        for (guint j = 0; j < node->sources->len; j++) {
            int32_t from = g_array_index(node->sources, int32_t, j);
            const Node *source = &search->nodes[from];
            if (!source->has_served || source->lost_to == block ||
                !has_own_exit(search, from, block))
                continue;
            if (source->next)
                g_array_append_val(found, from);
            else if (source->has_unserved || !count_passage(search, from, block, terms))
                return false;
        }
    }
    return true;
}

typedef struct {
    GArray *terms;
    int32_t last_release;
    bool is_random, is_unknown;
} Part;

static void read_into_part(const Search *search, int32_t block, Part *part)
{
    const GpssStatement *statement = get_block(search, block);
    const GpssExpr *interval = statement->operands[0];
    if (statement->verb == GPSS_VERB_GENERATE && interval)
        part->is_random |= statement->operands[1] || !gpss_expr_is_plain(interval);
    if (!search->nodes[block].has_served)
        return;
    if (gpss_verb_frees_server(statement->verb))
        part->last_release = block;
    if (statement->verb == GPSS_VERB_TERMINATE) {
        part->terms = part->terms ? part->terms : new_terms();
        part->is_unknown |= !count_served(search, block, part->terms);
    }
}

/* One for each connected part. Beside random arrivals, a part that runs to a timetable is taken for
 * a shift or a break. */
static void find_throughputs(const Search *search)
{
    mark_served(search);
    mark_unserved(search);
    g_autofree Part *parts = g_new0(Part, (gsize)search->model->n_blocks + 1);
    for (int32_t block = 1; is_block(search, block); block++)
        read_into_part(search, block, &parts[find_part(search, block)]);
    bool has_random = false;
    for (int32_t block = 1; is_block(search, block); block++)
        has_random |= parts[block].terms && parts[block].is_random;
    for (int32_t block = 1, count = 0; is_block(search, block); block++) {
        Part *part = &parts[find_part(search, block)];
        g_autoptr(GArray) terms = g_steal_pointer(&part->terms);
        if (!terms || !terms->len || part->is_unknown || part->is_random != has_random ||
            count++ >= MOST_OF_A_KIND)
            continue;
        const GpssExpr *released = get_block(search, part->last_release)->operands[0];
        GpssOutcome outcome = {GPSS_OUTCOME_THROUGHPUT, part->last_release,
                               .terms = g_steal_pointer(&terms)};
        if (gpss_expr_is_name(released))
            outcome.place = gpss_model_dup_text(search->model, released->name_span);
        g_array_append_val(search->outcomes, outcome);
    }
}

/* Names */

static void write_count(GString *text, const GpssModel *model, int32_t block, bool is_current)
{
    const GpssStatement *statement = model->blocks[block - 1];
    g_autofree char *name = statement->label ? gpss_model_dup_text(model, statement->label_span)
                                             : g_strdup_printf("%d", block);
    g_string_append_printf(text, "%s%s%s", is_current ? "W" : "N", statement->label ? "$" : "",
                           name);
}

static char *write_formula(const GpssModel *model, const GpssOutcome *outcome)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < outcome->terms->len; i++) {
        const GpssCountTerm *term = &g_array_index(outcome->terms, GpssCountTerm, i);
        g_string_append(text, term->is_subtracted ? "-" : i ? "+" : "");
        write_count(text, model, term->block, term->is_current);
    }
    if (outcome->terms->len > 1)
        g_string_append_c(g_string_prepend_c(text, '('), ')');
    g_string_append(text, outcome->whole ? "/" : "/C1");
    if (outcome->whole)
        write_count(text, model, outcome->whole, false);
    return g_string_free(text, FALSE);
}

static void name_outcome(const Search *search, guint index)
{
    GpssOutcome *outcome = &g_array_index(search->outcomes, GpssOutcome, index);
    guint n_alike = 0, n_namesakes = 0;
    for (guint i = 0; i < search->outcomes->len; i++) {
        const GpssOutcome *other = &g_array_index(search->outcomes, GpssOutcome, i);
        if (other->kind != outcome->kind)
            continue;
        n_alike++;
        outcome->ordinal += i <= index;
        n_namesakes +=
            other->place && outcome->place && g_ascii_strcasecmp(other->place, outcome->place) == 0;
    }
    g_autofree char *which = n_alike > 1 && n_namesakes == 1
                                 ? g_strdup(outcome->place)
                                 : g_strdup_printf("%d", outcome->ordinal);
    const char *title = outcome->kind == GPSS_OUTCOME_LOST ? _("Share lost") : _("Throughput");
    outcome->title = g_strjoin(" ", title, n_alike > 1 ? which : NULL, NULL);
    outcome->call = g_strdup_printf("%s(%s)", gpss_outcome_functions[outcome->kind], which);
    outcome->formula = write_formula(search->model, outcome);
}

static void clear_outcome(gpointer data)
{
    GpssOutcome *outcome = data;
    g_free(outcome->place);
    g_array_unref(outcome->terms);
    g_free(outcome->title);
    g_free(outcome->formula);
    g_free(outcome->call);
}

GArray *gpss_model_list_outcomes(const GpssModel *model)
{
    g_autoptr(GpssFlow) flow = gpss_flow_new(model);
    g_autofree Node *nodes = g_new0(Node, (gsize)model->n_blocks + 1);
    Search search = {model, flow, nodes,
                     .outcomes = gpss_array_new(sizeof(GpssOutcome), clear_outcome)};
    for (int32_t block = 1; block <= model->n_blocks; block++)
        nodes[block].part = block;
    for (int32_t block = 1; block <= model->n_blocks; block++) {
        if (gpss_flow_is_reachable(flow, block))
            link_block(&search, block);
    }
    mark_ways_to_service(&search);
    find_refusals(&search);
    find_throughputs(&search);
    for (guint i = 0; i < search.outcomes->len; i++)
        name_outcome(&search, i);
    for (int32_t block = 1; block <= model->n_blocks; block++)
        g_clear_pointer(&nodes[block].sources, g_array_unref);
    return search.outcomes;
}
