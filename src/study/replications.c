#include "study/replications.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "lang/counters.h"
#include "lang/flow.h"
#include "source/source.h"
#include "study/expression.h"

#include <string.h>

/* What a definition or an INITIAL sets. */
typedef struct {
    const GpssStatement *own;     /* the model's, before its first START; or NULL */
    const GpssStatement *current; /* as the commands have it so far */
    GPtrArray *by_run;            /* `current` at the start of each run */
    const GpssStatement *latest;  /* that the commands gave; or NULL */
} Setting;

typedef struct {
    const GpssModel *model, *script; /* the same, unless there is a command file */
    const char *name;                /* of that file */
    GpssFlow *flow;                  /* of the model */
    GError **error;

    GPtrArray *settings; /* in the order in which they first come */
    GHashTable *by_key;
    guint n_runs;
    GString *run, *first_run;   /* from the first START to the last; empty between runs */
    const GpssStatement *start; /* the latest */
    GPtrArray *pending; /* since that START: of this run if another follows, else of the next */
    GPtrArray *records; /* MSAVEVALUE, SAVEVALUE and SHOW */
} Reader;

bool gpss_model_has_replications(const GpssModel *model)
{
    bool has_started = false, has_cleared = false;
    for (int32_t i = 0; i < model->n_commands; i++) {
        GpssVerb verb = model->commands[i]->verb;
        if (verb == GPSS_VERB_START && has_cleared)
            return true;
        has_started |= verb == GPSS_VERB_START;
        has_cleared |= has_started && verb == GPSS_VERB_CLEAR;
    }
    return false;
}

G_GNUC_PRINTF(3, 4)
static bool refuse(const Reader *reader, GpssSpan span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *file = span.file ? reader->script->files[span.file].name : reader->name;
    return span.line ? gpss_refuse(reader->error, "%s:%d: %s", file, span.line, message)
                     : gpss_refuse(reader->error, "%s: %s", file, message);
}

/* Settings */

static void free_setting(gpointer data)
{
    g_ptr_array_unref(((Setting *)data)->by_run);
    g_free(data);
}

static bool is_setting(const GpssStatement *statement)
{
    return !statement->block &&
           (statement->verb == GPSS_VERB_INITIAL || gpss_verb_info(statement->verb)->needs_label);
}

static Setting *find_setting(Reader *reader, const GpssModel *source,
                             const GpssStatement *statement)
{
    g_autofree char *target = statement->verb == GPSS_VERB_INITIAL
                                  ? gpss_model_dup_text(source, statement->operands[0]->span)
                                  : g_strdup(statement->label);
    g_autofree char *upper = g_ascii_strup(target, -1);
    g_autofree char *key = g_strdup_printf("%d %s", statement->verb, upper);
    Setting *setting = g_hash_table_lookup(reader->by_key, key);
    if (!setting) {
        setting = g_memdup2(&(Setting){.by_run = g_ptr_array_new()}, sizeof *setting);
        g_ptr_array_set_size(setting->by_run, (gint)reader->n_runs);
        g_ptr_array_add(reader->settings, setting);
        g_hash_table_insert(reader->by_key, g_steal_pointer(&key), setting);
    }
    return setting;
}

static void take_setting(Reader *reader, const GpssStatement *statement)
{
    Setting *setting = find_setting(reader, reader->script, statement);
    setting->current = setting->latest = statement;
}

static bool is_zeroing(const GpssStatement *statement)
{
    return !statement || (statement->verb == GPSS_VERB_INITIAL &&
                          gpss_expr_is_literal(statement->operands[1], 0));
}

static bool set_alike(const GpssStatement *a, const GpssStatement *b)
{
    if (a == b || !a || !b)
        return a == b || (is_zeroing(a) && is_zeroing(b));
    bool alike = a->verb != GPSS_VERB_FUNCTION;
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++)
        alike &= gpss_expr_equal(a->operands[i], b->operands[i]);
    return alike;
}

static bool varies(const Setting *setting)
{
    for (guint run = 1; run < setting->by_run->len; run++) {
        if (!set_alike(setting->by_run->pdata[0], setting->by_run->pdata[run]))
            return true;
    }
    return false;
}

/* In upper case; NULL for an entity that goes by number. */
static const char *get_name(const GpssStatement *statement)
{
    if (statement->label)
        return statement->label;
    const GpssExpr *target = statement->operands[0];
    if (target->kind == GPSS_EXPR_SNA && target->n_args)
        target = target->args[0];
    return gpss_expr_is_name(target) ? target->text : NULL;
}

/* Such as the matrix of results, or the number of the run, which only says where a figure goes. */
static bool is_bookkeeping(const Reader *reader, const Setting *setting)
{
    const char *text = get_name(setting->latest);
    const GpssName *name = text ? gpss_names_find(gpss_flow_get_names(reader->flow), text) : NULL;
    if (!name)
        return text && (setting->latest->verb == GPSS_VERB_MATRIX ||
                        setting->latest->verb == GPSS_VERB_INITIAL);
    for (guint i = 0; i < name->uses->len; i++) {
        const GpssNameUse *use = &g_array_index(name->uses, GpssNameUse, i);
        const GpssStatement *user = use->statement;
        bool sets_it = user && (use->kind == GPSS_USE_DEFINITION ||
                                (user->verb == GPSS_VERB_INITIAL && use->operand == 0));
        if (!sets_it && !(user && user->verb == GPSS_VERB_MSAVEVALUE && use->operand < 3))
            return false;
    }
    return setting->latest->verb != GPSS_VERB_QTABLE && varies(setting);
}

/* Runs */

/* With single blanks, so that equal runs have equal texts. */
static void append_statement(GString *text, const GpssModel *source, const GpssStatement *statement)
{
    g_autofree char *line = gpss_model_dup_text(source, statement->span);
    g_autoptr(GRegex) blanks = g_regex_new("\"[^\"]*\"(*SKIP)(*FAIL)|\\s+", 0, 0, NULL);
    g_autofree char *tidy = g_regex_replace_literal(blanks, line, -1, 0, " ", 0, NULL);
    gpss_list_append(text, "\n", "%s", tidy);
}

static void take_start(Reader *reader, const GpssStatement *start)
{
    if (!reader->run->len) {
        reader->n_runs++;
        for (guint i = 0; i < reader->settings->len; i++) {
            Setting *setting = reader->settings->pdata[i];
            g_ptr_array_add(setting->by_run, (gpointer)setting->current);
        }
    }
    for (guint i = 0; i < reader->pending->len; i++)
        append_statement(reader->run, reader->script, reader->pending->pdata[i]);
    g_ptr_array_set_size(reader->pending, 0);
    g_autofree char *count = gpss_model_dup_text(reader->script, start->operands[0]->span);
    gpss_list_append(reader->run, "\n", "START %s", count);
    reader->start = start;
}

static bool end_run(Reader *reader)
{
    for (guint i = 0; i < reader->pending->len; i++) {
        if (is_setting(reader->pending->pdata[i]))
            take_setting(reader, reader->pending->pdata[i]);
    }
    g_ptr_array_set_size(reader->pending, 0);
    if (!reader->first_run->len)
        g_string_assign(reader->first_run, reader->run->str);
    bool is_alike =
        !reader->run->len || g_ascii_strcasecmp(reader->first_run->str, reader->run->str) == 0;
    g_string_truncate(reader->run, 0);
    return is_alike ||
           refuse(reader, reader->start->span,
                  _("This run has other STARTs or RESETs than the first, and a study repeats one "
                    "run. Make them alike."));
}

static bool take(Reader *reader, const GpssStatement *statement)
{
    switch (statement->verb) {
    case GPSS_VERB_START:
        take_start(reader, statement);
        return true;
    case GPSS_VERB_CLEAR:
        return end_run(reader);
    case GPSS_VERB_MSAVEVALUE:
    case GPSS_VERB_SAVEVALUE:
    case GPSS_VERB_SHOW:
        g_ptr_array_add(reader->records, (gpointer)statement);
        return true;
    case GPSS_VERB_RMULT:
    case GPSS_VERB_REPORT:
    case GPSS_VERB_EXIT:
        return true;
    default:
        break;
    }
    bool is_in_order = is_setting(statement) || statement->verb == GPSS_VERB_RESET;
    /* What the model does before its first run stays in it. */
    if (!is_in_order && (reader->n_runs || reader->script != reader->model))
        return refuse(reader, statement->span,
                      _("A study has nothing that does what %s does here. Remove the line, or move "
                        "it into the model, before the first START."),
                      gpss_verb_name(statement->verb));
    if (reader->run->len)
        g_ptr_array_add(reader->pending, (gpointer)statement);
    else if (is_setting(statement))
        take_setting(reader, statement);
    return true;
}

/* In a model, a block among the commands counts as one of them if no transaction can reach it. */
static bool is_command(const Reader *reader, const GpssStatement *block)
{
    return reader->script != reader->model ||
           (reader->n_runs && !gpss_flow_is_reachable(reader->flow, block->block) &&
            (block->verb == GPSS_VERB_MSAVEVALUE || block->verb == GPSS_VERB_SAVEVALUE));
}

static bool read_script(Reader *reader)
{
    const GpssModel *script = reader->script;
    const GpssDiagnostic *fault = gpss_model_find_error(script);
    if (fault)
        return refuse(reader, fault->span, "%s %s", fault->message, fault->remedy);
    for (int32_t i = 0, n_own = gpss_model_find_first_start(reader->model); i < n_own; i++) {
        const GpssStatement *command = reader->model->commands[i];
        if (!is_setting(command))
            continue;
        Setting *setting = find_setting(reader, reader->model, command);
        setting->own = setting->current = command;
    }
    for (int32_t i = 0; i < script->n_statements; i++) {
        const GpssStatement *statement = script->statements[i];
        if ((!statement->block || is_command(reader, statement)) && !take(reader, statement))
            return false;
    }
    if (!end_run(reader))
        return false;
    if (script != reader->model && script->n_procedures)
        return refuse(reader, script->procedures[0]->span,
                      _("A study cannot keep this definition. Move it into the model."));
    return reader->n_runs > 1 ||
           refuse(reader, (GpssSpan){0},
                  _("There are no repeated runs here: each needs a START, with a CLEAR before the "
                    "next."));
}

/* Points */

static bool can_vary(const Reader *reader, const Setting *setting)
{
    const GpssStatement *latest = setting->latest;
    bool is_constant = (latest->verb == GPSS_VERB_EQU || latest->verb == GPSS_VERB_STORAGE) &&
                       gpss_study_find_constant(reader->model, latest->label);
    for (guint run = 0; is_constant && run < reader->n_runs; run++) {
        const GpssStatement *statement = setting->by_run->pdata[run];
        is_constant = statement && gpss_expr_is_number(statement->operands[0]);
    }
    return is_constant ||
           refuse(
               reader, latest->span,
               _("This changes from run to run, but a study varies only the numbers of the "
                 "model’s own EQU and STORAGE. Put the number in an EQU of the model, and change "
                 "that between the runs."));
}

static double get_value(const Setting *setting, guint run)
{
    return ((const GpssStatement *)setting->by_run->pdata[run])->operands[0]->number;
}

/* Adds a variant for each set of values. Gives the most runs that one of them has. */
static guint gather_variants(const Reader *reader, const GPtrArray *varied, GpssVariants *variants)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint most = 0;
    for (guint run = 0; run < reader->n_runs; run++) {
        GString *key = g_string_new(NULL);
        for (guint i = 0; i < varied->len; i++)
            gpss_list_append(key, "\n", "%s",
                             gpss_number_exact(get_value(varied->pdata[i], run)).text);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key->str)) + 1;
        g_hash_table_insert(counts, g_string_free(key, FALSE), GUINT_TO_POINTER(count));
        most = MAX(most, count);
        if (count > 1)
            continue;
        g_ptr_array_add(variants->labels, g_strdup_printf("%u", variants->labels->len + 1));
        for (guint i = 0; i < varied->len; i++)
            g_array_append_vals(variants->values, &(double){get_value(varied->pdata[i], run)}, 1);
    }
    return most;
}

/* Gives how many values the input has. */
static guint add_input(GpssStudy *study, const char *name, const Setting *setting)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) values = g_string_new(NULL);
    for (guint run = 0; run < setting->by_run->len; run++) {
        GpssNumberText value = gpss_number_exact(get_value(setting, run));
        if (g_hash_table_add(seen, g_strdup(value.text)))
            gpss_list_append(values, "; ", "%s", value.text);
    }
    gpss_study_add_input(study, name, values->str);
    return g_hash_table_size(seen);
}

/* The constants become inputs if the runs go through all their combinations, and else variants. */
static void lay_out_points(const Reader *reader, const GPtrArray *varied, GpssStudy *study)
{
    g_autoptr(GpssVariants) variants = gpss_variants_new();
    guint runs = gather_variants(reader, varied, variants);
    if (runs > 1)
        study->runs = (int32_t)runs;
    double n_combinations = 1;
    for (guint i = 0; i < varied->len; i++) {
        const Setting *setting = varied->pdata[i];
        char *name = gpss_model_dup_text(reader->script, setting->latest->label_span);
        g_ptr_array_add(variants->names, name);
        n_combinations *= add_input(study, name, setting);
    }
    if (n_combinations > variants->labels->len) {
        g_ptr_array_set_size(study->inputs, 0);
        study->variants = g_steal_pointer(&variants);
    }
}

static bool set_runs(const Reader *reader, GpssStudy *study)
{
    g_autoptr(GPtrArray) varied = g_ptr_array_new();
    g_autoptr(GString) commands = g_string_new(NULL);
    for (guint i = 0; i < reader->settings->len; i++) {
        Setting *setting = reader->settings->pdata[i];
        if (!setting->latest)
            continue;
        const GpssStatement *first = setting->by_run->pdata[0];
        bool is_idle = is_bookkeeping(reader, setting);
        if (!is_idle && varies(setting)) {
            if (!can_vary(reader, setting))
                return false;
            g_ptr_array_add(varied, setting);
        } else if (first && !set_alike(first, setting->own) && (!is_idle || varies(setting))) {
            if (first->verb == GPSS_VERB_FUNCTION)
                return refuse(reader, first->span,
                              _("A study cannot keep this definition. Move it into the model."));
            append_statement(commands, reader->script, first);
        }
    }
    lay_out_points(reader, varied, study);
    const GpssExpr *count = reader->start->operands[0];
    gpss_list_append(commands, "\n", "%s", reader->first_run->str);
    if (!strchr(commands->str, '\n') && count->kind == GPSS_EXPR_INTEGER &&
        !gpss_model_starts_itself(reader->model))
        study->start = (int64_t)count->number;
    else
        gpss_study_set_text(&study->commands, commands->str);
    return true;
}

/* Measures */

static bool is_sna(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_SNA;
}

/* As a mean over the runs does, which a study works out itself. */
static bool reads_records(const GPtrArray *records, const GpssExpr *expr)
{
    bool is_store = gpss_expr_is_sna(expr, GPSS_SNA_X) || gpss_expr_is_sna(expr, GPSS_SNA_MX);
    bool found = false;
    for (guint i = 0; is_store && !found && i < records->len; i++) {
        const GpssStatement *record = records->pdata[i];
        found = record->verb ==
                    (expr->sna == GPSS_SNA_X ? GPSS_VERB_SAVEVALUE : GPSS_VERB_MSAVEVALUE) &&
                gpss_expr_equal(record->operands[0], expr->args[0]);
    }
    for (int32_t i = 0; !found && i < expr->n_args; i++)
        found = reads_records(records, expr->args[i]);
    return found;
}

static void add_measure(const Reader *reader, const GpssModel *source, const GpssStatement *record,
                        GpssStudy *study)
{
    const GpssExpr *figure = record->operands[record->verb == GPSS_VERB_MSAVEVALUE  ? 3
                                              : record->verb == GPSS_VERB_SAVEVALUE ? 1
                                                                                    : 0];
    if (!gpss_expr_find(figure, is_sna) || gpss_expr_find(figure, gpss_expr_reads_xact) ||
        study->measures->len > GPSS_STUDY_MAX_MEASURES || reads_records(reader->records, figure))
        return;
    g_autofree char *text = gpss_model_dup_text(source, figure->span);
    const char *expression = text;
    if (figure->parenthesised && g_str_has_prefix(text, "(") && g_str_has_suffix(text, ")")) {
        text[strlen(text) - 1] = '\0';
        expression++;
    }
    if (gpss_study_find_measure(study, expression) < 0)
        gpss_study_add_measure(study, expression, expression)->quantity =
            gpss_study_guess_quantity(expression);
}

/* Whether it is among the last blocks of a timer, which record a run's figures as it ends. */
static bool ends_run_by_timer(const GpssModel *model, int32_t index)
{
    int32_t first = index, last = index;
    while (first > 0 && (model->blocks[first]->verb == GPSS_VERB_MSAVEVALUE ||
                         model->blocks[first]->verb == GPSS_VERB_SAVEVALUE))
        first--;
    while (last + 1 < model->n_blocks && (model->blocks[last]->verb == GPSS_VERB_MSAVEVALUE ||
                                          model->blocks[last]->verb == GPSS_VERB_SAVEVALUE))
        last++;
    return model->blocks[first]->verb == GPSS_VERB_GENERATE &&
           model->blocks[last]->verb == GPSS_VERB_TERMINATE && model->blocks[last]->operands[0];
}

static void add_measures(const Reader *reader, GpssStudy *study)
{
    for (guint i = 0; i < reader->records->len; i++)
        add_measure(reader, reader->script, reader->records->pdata[i], study);
    const GpssModel *model = reader->model;
    for (int32_t i = 0; i < model->n_blocks; i++) {
        if (model->blocks[i]->verb == GPSS_VERB_MSAVEVALUE && ends_run_by_timer(model, i))
            add_measure(reader, model, model->blocks[i], study);
    }
}

GpssStudy *gpss_study_load_replications(const GpssModel *model, GpssFiles *files, const char *path,
                                        const char *encoding, GError **error)
{
    if (!gpss_model_check(model, error))
        return NULL;
    g_autoptr(GpssSource) source = path ? gpss_source_load(path, encoding, error) : NULL;
    if (path && !source)
        return NULL;
    g_autofree char *name = path ? g_filename_display_name(path) : NULL;
    bool is_own = !source || g_str_equal(source->text, model->files[0].text);
    g_autoptr(GpssModel) script =
        is_own ? NULL : gpss_model_new_interactive(source->text, &model->settings, files);
    g_autoptr(GpssFlow) flow = gpss_flow_new(model);
    g_autoptr(GPtrArray) settings = g_ptr_array_new_with_free_func(free_setting);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) run = g_string_new(NULL), first_run = g_string_new(NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new(), records = g_ptr_array_new();
    Reader reader = {
        .model = model,
        .script = script ? script : model,
        .name = script ? name : model->files[0].name,
        .flow = flow,
        .error = error,
        .settings = settings,
        .by_key = by_key,
        .run = run,
        .first_run = first_run,
        .pending = pending,
        .records = records,
    };
    g_autoptr(GpssStudy) study = gpss_study_new(NULL);
    if (!read_script(&reader) || !set_runs(&reader, study))
        return NULL;
    add_measures(&reader, study);
    return g_steal_pointer(&study);
}
