#include "lang/building/draws.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "lang/building/layout.h"
#include "lang/building/run-length.h"
#include "lang/streams.h"

#include <string.h>

enum {
    /* Streams with smaller numbers are related to stream 1, and GPSS World leaves them so. */
    FIRST_NEW_STREAM = 101,
    LONGEST_NAME = 20,
    SHORTEST_PART = 4,
};

static bool is_time(const GpssStatement *statement)
{
    return statement->verb == GPSS_VERB_ADVANCE || statement->verb == GPSS_VERB_GENERATE;
}

static bool is_variable(const GpssStatement *statement)
{
    return statement->verb == GPSS_VERB_VARIABLE || statement->verb == GPSS_VERB_FVARIABLE;
}

/* The index of the operand that a distribution would stand in, or -1. */
static int find_operand(const GpssStatement *statement)
{
    if (is_time(statement) || is_variable(statement) || statement->verb == GPSS_VERB_SPLIT)
        return 0;
    return statement->verb == GPSS_VERB_ASSIGN || statement->verb == GPSS_VERB_SAVEVALUE ? 1 : -1;
}

/* The statement, and the variables and functions that its operands name outright. */
static GPtrArray *list_sources(const GpssNames *names, const GpssStatement *statement)
{
    GPtrArray *sources = g_ptr_array_new();
    g_ptr_array_add(sources, (gpointer)statement);
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++) {
        const GpssExpr *operand = statement->operands[i];
        GpssSna sna = gpss_expr_is_sna(operand, GPSS_SNA_FN) ? GPSS_SNA_FN : GPSS_SNA_V;
        const GpssStatement *definition = gpss_names_follow_sna(names, operand, sna);
        if (definition)
            g_ptr_array_add(sources, (gpointer)definition);
    }
    return sources;
}

static GArray *list_streams(const GpssModel *model, const GpssNames *names,
                            const GPtrArray *statements)
{
    GpssStreamSearch search = {&model->settings, names, g_array_new(FALSE, FALSE, sizeof(int32_t))};
    for (guint i = 0; i < statements->len; i++)
        gpss_streams_search_statement(&search, statements->pdata[i]);
    return search.numbers;
}

static bool is_offered(const GpssModel *model, const GpssNames *names,
                       const GpssStatement *statement)
{
    if (statement->verb == GPSS_VERB_GENERATE)
        return statement->operands[0] && !gpss_block_is_timer(model, statement->block, false);
    if (statement->verb == GPSS_VERB_ADVANCE)
        return true;
    g_autoptr(GPtrArray) sources = list_sources(names, statement);
    g_autoptr(GArray) streams = list_streams(model, names, sources);
    return streams->len > 0;
}

GPtrArray *gpss_model_list_draws(const GpssModel *model, const GpssStatement *also)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);
    GPtrArray *places = g_ptr_array_new();
    for (int32_t i = 0; i < model->n_statements; i++) {
        const GpssStatement *place = model->statements[i];
        if (find_operand(place) >= 0 && (place == also || is_offered(model, names, place)))
            g_ptr_array_add(places, (gpointer)place);
    }
    return places;
}

/* The operand that it draws from, or NULL. A thinning TEST has its rates in B. */
static const GpssExpr *get_drawn(const GpssStatement *statement)
{
    int index = statement->verb == GPSS_VERB_TEST ? 1 : find_operand(statement);
    return index >= 0 ? statement->operands[index] : NULL;
}

/* Adds to the set those of the statements that draw from the operand. */
static void find_drawing(const GpssModel *model, const char *operand, GHashTable *found)
{
    g_autoptr(GpssModel) wanted = gpss_model_new_expression(operand, &model->settings);
    bool is_valid = wanted->n_errors == 0 && wanted->n_commands == 1;
    for (int32_t i = 0; is_valid && i < model->n_statements; i++)
        if (gpss_expr_equal(get_drawn(model->statements[i]), wanted->commands[0]->operands[0]))
            g_hash_table_add(found, (gpointer)model->statements[i]);
}

static GHashTable *find_drawing_any(const GpssModel *model, GStrv operands)
{
    GHashTable *found = g_hash_table_new(NULL, NULL);
    for (; operands && *operands; operands++)
        find_drawing(model, *operands, found);
    return found;
}

/* The name in a V$ or FN$ operand, or NULL. */
static const GpssName *find_named(const GpssNames *names, const GpssExpr *operand, GpssSna sna)
{
    bool is_named =
        gpss_expr_is_sna(operand, sna) && !operand->indirect && gpss_expr_is_name(operand->args[0]);
    return is_named ? gpss_names_find(names, operand->args[0]->text) : NULL;
}

static bool is_used_once(const GpssName *name)
{
    return name->uses->len == 2; /* the other is its definition */
}

static char *dup_letters(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    GString *letters = g_string_new(NULL);
    for (const char *c = folded; *c; c = g_utf8_next_char(c))
        if (g_unichar_isalnum(g_utf8_get_char(c)))
            g_string_append_unichar(letters, g_utf8_get_char(c));
    return g_string_free(letters, FALSE);
}

/* A word begins with the stem; or, if the stem is too long to be there by chance, it is anywhere,
 * as "xray" is in "TXray" and "X-ray". */
static bool mentions(const GpssModel *model, const GpssStatement *place, const char *stem)
{
    g_autofree char *code = gpss_model_dup_text(model, place->span);
    g_autofree char *text = g_strjoin(" ", code, place->comment, NULL);
    g_autofree char *letters = dup_letters(text), *wanted = dup_letters(stem);
    return *wanted && (g_str_match_string(stem, text, FALSE) ||
                       (g_utf8_strlen(wanted, -1) >= SHORTEST_PART && strstr(letters, wanted)));
}

guint gpss_draw_guess_place(const GpssModel *model, const GPtrArray *places,
                            const GpssDrawHints *hints)
{
    g_autofree char *stem = g_strstrip(g_strndup(hints->heading, strcspn(hints->heading, "([,")));
    g_autoptr(GHashTable) own = find_drawing_any(model, hints->own);
    g_autoptr(GHashTable) taken = find_drawing_any(model, hints->others);
    g_autoptr(GpssNames) names = gpss_names_new(model);
    guint best = 0;
    for (int i = 0, most = -1; i < (int)places->len; i++) {
        const GpssStatement *place = places->pdata[i];
        /* A block stands for its variable, unless that also serves blocks of other kinds. */
        const GpssName *name = find_named(names, get_drawn(place), GPSS_SNA_V);
        const GpssStatement *variable = name ? name->definitions[GPSS_ENTITY_VARIABLE] : NULL;
        guint index = (guint)i;
        if (variable && variable->verb == GPSS_VERB_FVARIABLE &&
            (is_used_once(name) || mentions(model, variable, stem)) &&
            !g_ptr_array_find((GPtrArray *)places, variable, &index))
            index = (guint)i;
        int rating = 16 * mentions(model, place, stem) +
                     8 * !g_hash_table_contains(taken, places->pdata[index]) +
                     4 * (place == hints->selected) +
                     2 * g_hash_table_contains(own, places->pdata[index]) +
                     (place->verb == GPSS_VERB_ADVANCE);
        best = rating > most ? index : best;
        most = MAX(most, rating);
    }
    return best;
}

const GpssStatement *gpss_draw_find_own_function(const GpssNames *names, const GpssExpr *operand)
{
    const GpssName *name = find_named(names, operand, GPSS_SNA_FN);
    return name && is_used_once(name) ? name->definitions[GPSS_ENTITY_FUNCTION] : NULL;
}

static bool is_taken(const GArray *streams, int32_t stream, bool or_related)
{
    for (guint i = 0; i < streams->len; i++) {
        int32_t other = g_array_index(streams, int32_t, i);
        if (other == stream || (or_related && gpss_seeds_relate(other, stream)))
            return true;
    }
    return false;
}

/* A stream of its own lets the alternatives of a study share their random numbers. */
int32_t gpss_draw_choose_stream(const GpssModel *model, const GpssNames *names,
                                const GpssStatement *place)
{
    g_autoptr(GPtrArray) sources = list_sources(names, place);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (int32_t i = 0; i < model->n_statements; i++)
        if (!g_ptr_array_find(sources, model->statements[i], NULL))
            g_ptr_array_add(rest, (gpointer)model->statements[i]);
    g_autoptr(GArray) own = list_streams(model, names, sources);
    g_autoptr(GArray) others = list_streams(model, names, rest);
    gpss_streams_search_procedures(&(GpssStreamSearch){&model->settings, names, others}, model);
    if (own->len == 1 && !is_taken(others, g_array_index(own, int32_t, 0), false))
        return g_array_index(own, int32_t, 0);
    int32_t stream = others->len ? FIRST_NEW_STREAM : 1;
    while (is_taken(others, stream, true))
        stream++;
    return stream;
}

char *gpss_draw_dup_new_name(const GpssNames *names, const char *stem)
{
    for (int number = 1;; number++) {
        g_autofree char *name = number > 1 ? g_strdup_printf("%s%d", stem, number) : g_strdup(stem);
        g_autofree char *upper = g_ascii_strup(name, -1);
        if (!gpss_names_find(names, upper) && !gpss_word_is_reserved(upper, strlen(upper)))
            return g_steal_pointer(&name);
    }
}

static char *name_function(const GpssNames *names, const char *heading)
{
    g_autofree char *word = g_strndup(heading, strspn(heading, G_CSET_A_2_Z G_CSET_a_2_z));
    *word = g_ascii_toupper(*word);
    bool suits =
        strlen(word) > 2 && strlen(word) <= LONGEST_NAME && (guchar)heading[strlen(word)] < 0x80;
    return gpss_draw_dup_new_name(names, suits ? word : "Measured");
}

/* Above the blocks of the file and any START, and above the comments that head them. */
int32_t gpss_draw_find_room(const GpssModel *model, const GpssStatement *place)
{
    g_auto(GStrv) lines = g_strsplit_set(model->files[place->span.file].text, "\n", -1);
    int32_t line = place->span.line;
    for (int32_t i = 0; i < model->n_statements; i++) {
        const GpssStatement *statement = model->statements[i];
        if (statement->span.file == place->span.file &&
            (statement->block || statement->verb == GPSS_VERB_START))
            line = MIN(line, statement->span.line);
    }
    int32_t top = line;
    while (top > 1 && (*lines[top - 2] == '*' || *lines[top - 2] == ';'))
        top--;
    /* Those at the very top head the whole file. */
    return top > 1 ? top : line;
}

/* One in another file may serve other models too. */
static const GpssStatement *find_old_function(const GpssNames *names, const GpssStatement *place)
{
    const GpssStatement *old = gpss_draw_find_own_function(names, get_drawn(place));
    bool is_replaced = old && old->span.file == place->span.file &&
                       gpss_expr_is_sna(old->operands[0], GPSS_SNA_RN);
    return is_replaced ? old : NULL;
}

static void replace_function(GpssEdits *edits, const GpssStatement *old, const char *text)
{
    gpss_edits_add(edits, old->span.file, (GpssTextPoint){old->span.line, 1},
                   (GpssTextPoint){old->points[old->n_points - 1].y->span.line + 1, 1}, text);
}

/* The comment of a FUNCTION that was written here is the heading of its values. */
static bool is_of_column(const GpssStatement *function, const char *heading)
{
    g_autofree char *comment = NULL;
    gpss_field_set(&comment, heading);
    return g_strcmp0(function->comment, comment) == 0;
}

static void add_function(GpssEdits *edits, const GpssDraw *draw, const GpssStatement *old,
                         char *name, int32_t stream, char **lines)
{
    g_autofree char *points = gpss_grouped_write_points(draw->data);
    g_auto(GStrv) parts = g_strsplit(points, "\n", 2);
    g_autofree char *argument = g_strdup_printf("RN%d", stream), *comment = NULL;
    gpss_field_set(&comment, draw->heading);
    GpssStatementText text = {name, GPSS_VERB_FUNCTION, .operands = {argument, parts[0]},
                              .comment = comment};
    g_autoptr(GString) out = g_string_new(NULL);
    gpss_append_statement(out, &text,
                          gpss_columns_of(draw->place, lines[draw->place->span.line - 1]));
    g_string_append_printf(out, "\n%s", parts[1]);
    if (old) {
        replace_function(edits, old, out->str);
        return;
    }
    GpssTextPoint at = {gpss_draw_find_room(edits->model, draw->place), 1};
    gpss_edits_add(edits, draw->place->span.file, at, at, out->str);
}

static void change_statement(GpssEdits *edits, const GpssStatement *place, const char *operand,
                             const char *line)
{
    g_autoptr(GpssStatementText) text = gpss_statement_text_read(edits->model, place);
    int index = find_operand(place);
    gpss_field_set(&text->operands[index], operand);
    /* What follows is a spread or a function to multiply by. */
    if (is_time(place) || place->verb == GPSS_VERB_ASSIGN)
        gpss_field_set(&text->operands[index + 1], NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    gpss_append_changed_line(out, edits->model, place, line, text, gpss_columns_of(place, line));
    GpssSpan verb = place->verb_span;
    gpss_edits_add(edits, verb.file, (GpssTextPoint){verb.line, verb.column},
                   (GpssTextPoint){verb.line, (int32_t)g_utf8_strlen(line, -1) + 1},
                   g_utf8_offset_to_pointer(out->str, verb.column - 1));
}

GpssEdits *gpss_draw_write(const GpssModel *model, const GpssDraw *draw, char **operand,
                           GError **error)
{
    const GpssStatement *place = draw->place;
    if (!gpss_model_check(model, error))
        return NULL;
    if (is_time(place) && draw->data->sorted[0] < 0)
        return gpss_refuse(
            error,
            _("A time cannot be negative, but the least value is %s. Correct the data, or "
              "choose another block."),
            gpss_number_editable(draw->data->sorted[0]).text);
    g_autoptr(GpssNames) names = gpss_names_new(model);
    g_auto(GStrv) lines = g_strsplit_set(model->files[place->span.file].text, "\n", -1);
    int32_t stream = gpss_draw_choose_stream(model, names, place);
    GpssEdits *edits = gpss_edits_new(model);
    const GpssStatement *old = find_old_function(names, place);
    if (draw->candidate->estimate.family) {
        if (old)
            replace_function(edits, old, "");
        g_autofree char *call = gpss_fitted_write_call(&draw->candidate->estimate, stream);
        *operand = is_variable(place) ? g_strndup(call + 1, strlen(call) - 2) : g_strdup(call);
    } else {
        g_autofree char *name = old && is_of_column(old, draw->heading)
                                    ? gpss_model_dup_text(model, old->label_span)
                                    : name_function(names, draw->heading);
        add_function(edits, draw, old, name, stream, lines);
        *operand = g_strconcat("FN$", name, NULL);
    }
    change_statement(edits, place, *operand, lines[place->span.line - 1]);
    return edits;
}

bool gpss_model_draws_from(const GpssModel *model, const char *operand)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    find_drawing(model, operand, found);
    return g_hash_table_size(found) > 0;
}
