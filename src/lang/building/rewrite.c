#include "lang/building/rewrite.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "lang/building/addresses.h"
#include "lang/building/layout.h"

typedef struct {
    const GpssStatement *statement;
    GpssStatementText *text;
    bool is_removed;
} Change;

/* With neither `text` nor `moved`, an empty line. */
typedef struct {
    int32_t line;
    GpssStatementText *text;
    const GpssStatement *moved;
} Addition;

static char *dup_span(const GpssModel *model, GpssSpan span)
{
    return span.length > 0 ? gpss_model_dup_text(model, span) : NULL;
}

GpssStatementText *gpss_statement_text_read(const GpssModel *model, const GpssStatement *statement)
{
    GpssStatementText *text = g_new(GpssStatementText, 1);
    *text = (GpssStatementText){statement->label ? dup_span(model, statement->label_span) : NULL,
                                statement->verb, statement->op, statement->sign};
    gpss_field_set(&text->comment, statement->comment);
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++)
        if (statement->operands[i])
            text->operands[i] = dup_span(model, statement->operands[i]->span);
    return text;
}

void gpss_statement_text_free(GpssStatementText *text)
{
    g_free(text->label);
    g_free(text->comment);
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++)
        g_free(text->operands[i]);
    g_free(text);
}

void gpss_field_set(char **field, const char *value)
{
    g_autofree char *trimmed = g_strstrip(g_strdelimit(g_strdup(value ? value : ""), "\r\n", ' '));
    g_free(*field);
    *field = *trimmed ? g_steal_pointer(&trimmed) : NULL;
}

void gpss_statement_text_assign(GpssStatementText *text, const GpssStatementText *from)
{
    text->verb = from->verb;
    text->op = from->op;
    text->sign = from->sign;
    gpss_field_set(&text->label, from->label);
    gpss_field_set(&text->comment, from->comment);
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++)
        gpss_field_set(&text->operands[i], from->operands[i]);
}

static void free_change(gpointer change)
{
    gpss_statement_text_free(((Change *)change)->text);
    g_free(change);
}

static void free_addition(gpointer addition)
{
    g_clear_pointer(&((Addition *)addition)->text, gpss_statement_text_free);
    g_free(addition);
}

GpssRewrite *gpss_rewrite_new(GpssModel *model)
{
    GpssRewrite *self = g_new0(GpssRewrite, 1);
    self->model = gpss_model_ref(model);
    self->flow = gpss_flow_new(model);
    self->names = gpss_flow_get_names(self->flow);
    self->ways_in = g_new0(int32_t, model->n_blocks + 2);
    for (int32_t block = 1; block <= model->n_blocks; block++)
        GPSS_FOR_EACH_EXIT (exit, self->flow, block)
            self->ways_in[exit->to]++;
    self->changes = g_hash_table_new_full(NULL, NULL, NULL, free_change);
    self->taken_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->additions = g_ptr_array_new_with_free_func(free_addition);
    if (gpss_model_find_error(model)) {
        gpss_rewrite_refuse(self, NULL, "%s", _("Mend this error in the text first."));
        self->place = gpss_model_find_error(model)->span;
    }
    return self;
}

void gpss_rewrite_free(GpssRewrite *self)
{
    g_hash_table_unref(self->changes);
    g_hash_table_unref(self->taken_names);
    g_ptr_array_unref(self->additions);
    g_clear_pointer(&self->result, gpss_model_unref);
    gpss_flow_free(self->flow);
    gpss_model_unref(self->model);
    g_free(self->ways_in);
    g_free(self->refusal);
    g_free(self);
}

void gpss_rewrite_refuse(GpssRewrite *self, const GpssStatement *cause, const char *format, ...)
{
    if (self->refusal)
        return;
    va_list arguments;
    va_start(arguments, format);
    self->refusal = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    self->place = cause ? cause->span : (GpssSpan){0};
}

const GpssStatement *gpss_rewrite_get_block(const GpssRewrite *self, int32_t number)
{
    return gpss_find_block(self->model, number);
}

static bool check_own(GpssRewrite *self, const GpssStatement *statement)
{
    if (statement->span.file != 0)
        gpss_rewrite_refuse(self, statement, "%s",
                            _("This statement is in an included file. Change it in the text."));
    return statement->span.file == 0;
}

static Change *get_change(GpssRewrite *self, const GpssStatement *statement)
{
    /* A statement of another file is refused, so its key need only differ from any line. */
    gpointer key = GINT_TO_POINTER(check_own(self, statement) ? statement->span.line : 0);
    Change *change = g_hash_table_lookup(self->changes, key);
    if (!change) {
        change = g_new(Change, 1);
        *change = (Change){statement, gpss_statement_text_read(self->model, statement)};
        g_hash_table_insert(self->changes, key, change);
    }
    return change;
}

GpssStatementText *gpss_rewrite_change(GpssRewrite *self, const GpssStatement *statement)
{
    return get_change(self, statement)->text;
}

void gpss_rewrite_remove(GpssRewrite *self, const GpssStatement *statement)
{
    get_change(self, statement)->is_removed = true;
}

bool gpss_rewrite_is_removed(const GpssRewrite *self, const GpssStatement *statement)
{
    const Change *change =
        g_hash_table_lookup(self->changes, GINT_TO_POINTER(statement->span.line));
    return change && change->statement == statement && change->is_removed;
}

int32_t gpss_rewrite_above(GpssRewrite *self, const GpssStatement *statement)
{
    return check_own(self, statement) ? statement->span.line : 1;
}

int32_t gpss_rewrite_below(GpssRewrite *self, const GpssStatement *statement)
{
    return gpss_rewrite_above(self, statement) + 1;
}

static void add(GpssRewrite *self, Addition addition)
{
    g_ptr_array_add(self->additions, g_memdup2(&addition, sizeof addition));
}

GpssStatementText *gpss_rewrite_add(GpssRewrite *self, int32_t line, GpssVerb verb,
                                    const char *operand, const char *comment)
{
    GpssStatementText *text = g_new0(GpssStatementText, 1);
    text->verb = verb;
    gpss_field_set(&text->operands[0], operand);
    gpss_field_set(&text->comment, comment);
    add(self, (Addition){line, text});
    return text;
}

void gpss_rewrite_add_blank(GpssRewrite *self, int32_t line)
{
    add(self, (Addition){line});
}

void gpss_rewrite_move(GpssRewrite *self, const GpssStatement *statement, int32_t line)
{
    gpss_rewrite_remove(self, statement);
    add(self, (Addition){line, .moved = statement});
}

const char *gpss_rewrite_new_name(GpssRewrite *self, const char *stem)
{
    for (int number = 1;; number++) {
        g_autofree char *name = number > 1 ? g_strdup_printf("%s%d", stem, number) : g_strdup(stem);
        g_autofree char *upper = g_ascii_strup(name, -1);
        if (!gpss_names_find(self->names, upper) &&
            !g_hash_table_contains(self->taken_names, upper)) {
            g_hash_table_insert(self->taken_names, g_steal_pointer(&upper), name);
            return g_steal_pointer(&name);
        }
    }
}

const char *gpss_rewrite_label(GpssRewrite *self, const GpssStatement *block, const char *stem)
{
    if (block->label && block->span.file != 0)
        return block->label;
    GpssStatementText *text = gpss_rewrite_change(self, block);
    if (!text->label)
        gpss_field_set(&text->label, gpss_rewrite_new_name(self, stem));
    return text->label;
}

static bool adds_block(const Addition *addition)
{
    return addition->moved || (addition->text && gpss_verb_is_block(addition->text->verb));
}

/* The line of each addition, in order. */
static GArray *list_added_lines(const GpssRewrite *self, bool only_blocks)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (guint i = 0; i < self->additions->len; i++) {
        const Addition *addition = self->additions->pdata[i];
        if (!only_blocks || adds_block(addition))
            g_array_append_val(lines, addition->line);
    }
    g_array_sort(lines, gpss_compare_ints);
    return lines;
}

/* Refuses if a block that is addressed by its number would get another. Returns how many blocks
 * there will be. */
static int32_t check_numbers(GpssRewrite *self)
{
    g_autoptr(GArray) lines = list_added_lines(self, true);
    int32_t shift = 0, first = 0, last = 0, added = (int32_t)lines->len;
    guint next = 0;
    for (int32_t number = 1; number <= self->model->n_blocks; number++) {
        const GpssStatement *block = gpss_rewrite_get_block(self, number);
        for (; block->span.file == 0 && next < lines->len &&
               g_array_index(lines, int32_t, next) <= block->span.line;
             next++)
            shift++;
        bool is_removed = gpss_rewrite_is_removed(self, block);
        if (shift != 0 || is_removed) {
            first = first ? first : number;
            last = number;
        }
        shift -= is_removed;
        added -= is_removed;
    }
    const GpssStatement *counted =
        first ? gpss_find_counted_address(self->model, first, last) : NULL;
    if (counted)
        gpss_rewrite_refuse(self, counted, "%s",
                            _("This statement finds blocks by their numbers, which would change. "
                              "Give it labels, or make the change in the text."));
    return self->model->n_blocks + added;
}

/* Returns how many lines it added. */
static int32_t write_additions(GpssRewrite *self, GString *out, char **lines, int32_t line,
                               bool is_last, int32_t written)
{
    int32_t count = 0;
    GpssColumns columns = gpss_columns_near(self->model, lines, line);
    for (guint i = 0; i < self->additions->len; i++) {
        const Addition *addition = self->additions->pdata[i];
        if (addition->line != line && !(is_last && addition->line > line))
            continue;
        if (addition->text)
            gpss_append_statement(out, addition->text, columns);
        else if (addition->moved)
            g_string_append(out, lines[addition->moved->span.line - 1]);
        else if (out->len == 0 || g_str_has_suffix(out->str, "\n\n"))
            continue;
        g_string_append_c(out, '\n');
        count++;
        if (adds_block(addition) && self->place.length == 0)
            self->place = (GpssSpan){0, written + count, 1, 1};
    }
    return count;
}

static char *write_text(GpssRewrite *self)
{
    g_auto(GStrv) lines = g_strsplit_set(self->model->files[0].text, "\n", -1);
    int32_t count = (int32_t)g_strv_length(lines), written = 0;
    bool ends_line = count == 0 || !*lines[count - 1];
    count -= count > 0 && ends_line;
    GString *out = g_string_new(NULL);
    g_autoptr(GArray) added = list_added_lines(self, false);
    for (int32_t line = 1; line <= count; line++) {
        if (g_array_binary_search(added, &line, gpss_compare_ints, NULL))
            written += write_additions(self, out, lines, line, false, written);
        const Change *change = g_hash_table_lookup(self->changes, GINT_TO_POINTER(line));
        if (change && self->place.line == 0)
            self->place.line = written + 1;
        if (change && change->is_removed)
            continue;
        if (change)
            gpss_append_changed_line(out, self->model, change->statement, lines[line - 1],
                                     change->text, gpss_columns_near(self->model, lines, line));
        else
            g_string_append(out, lines[line - 1]);
        g_string_append_c(out, '\n');
        written++;
    }
    if (write_additions(self, out, lines, count + 1, true, written) == 0 && !ends_line &&
        out->len > 0)
        g_string_truncate(out, out->len - 1);
    return g_string_free(out, FALSE);
}

bool gpss_rewrite_finish(GpssRewrite *self, GpssFiles *files)
{
    int32_t n_blocks = self->refusal ? 0 : check_numbers(self);
    if (self->refusal)
        return false;
    g_autofree char *text = write_text(self);
    g_autoptr(GpssModel) result =
        gpss_model_new(text, self->model->files[0].name, &self->model->settings, files);
    const GpssDiagnostic *error = gpss_model_find_error(result);
    if (error)
        gpss_rewrite_refuse(self, NULL, "%s %s", error->message,
                            error->remedy ? error->remedy : "");
    else if (result->n_blocks != n_blocks)
        gpss_rewrite_refuse(self, NULL, "%s",
                            _("A comment runs across these lines. Make the change in the text."));
    else
        self->result = g_steal_pointer(&result);
    return self->result != NULL;
}
