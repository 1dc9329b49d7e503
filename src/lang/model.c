#include "lang/model.h"

#include "base/error.h"
#include "lang/names.h"
#include "lang/parser.h"

#include <string.h>

enum {
    /* How many characters of a long line are quoted on either side of a fault. */
    QUOTED_CONTEXT = 100
};

typedef struct {
    GpssModel public;
    GpssArena arena;
    GHashTable *labels;
    GHashTable *spellings; /* made when first needed, by any thread */
    const char ***lines;   /* for each file, where each of its lines starts */
    int32_t *n_lines;
} Model;

static GpssParser start(Model *model, const GpssSettings *settings, GpssFiles *files)
{
    model->public.settings = settings ? *settings : gpss_settings_default();
    model->labels = g_hash_table_new(g_str_hash, g_str_equal);
    return (GpssParser){
        .arena = &model->arena,
        .notes = gpss_notes_start(&model->arena),
        .settings = model->public.settings,
        .disk = files,
        .files = g_array_new(FALSE, FALSE, sizeof(GpssModelFile)),
        .comments = g_array_new(FALSE, FALSE, sizeof(GpssComment)),
        .blocks = g_ptr_array_new(),
        .commands = g_ptr_array_new(),
        .statements = g_ptr_array_new(),
        .procedures = g_ptr_array_new(),
        .unread_words = g_ptr_array_new(),
        .labels = model->labels,
        .procedure_names = g_hash_table_new(g_str_hash, g_str_equal),
    };
}

/* Frees the array. */
static void *keep(Model *model, GPtrArray *array, int32_t *count)
{
    g_autoptr(GPtrArray) owned = array;

    *count = (int32_t)owned->len;
    return gpss_arena_copy_pointers(&model->arena, owned);
}

static void index_lines(Model *model)
{
    size_t n_files = (size_t)model->public.n_files;

    model->lines = gpss_arena_alloc(&model->arena, n_files * sizeof *model->lines);
    model->n_lines = gpss_arena_alloc(&model->arena, n_files * sizeof *model->n_lines);
    for (size_t i = 0; i < n_files; i++) {
        GPtrArray *lines = g_ptr_array_new();
        const char *at = model->public.files[i].text;

        do
            g_ptr_array_add(lines, (void *)at);
        while ((at = strchr(at, '\n')) && at++);
        model->lines[i] = keep(model, lines, &model->n_lines[i]);
    }
}

static void find_repeated_files(GArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        GpssModelFile *file = &g_array_index(files, GpssModelFile, i);

        while (g_strcmp0(g_array_index(files, GpssModelFile, file->first).path, file->path) != 0)
            file->first++;
    }
}

static GpssModel *finish(Model *model, GpssParser *p)
{
    GpssModel *result = &model->public;

    find_repeated_files(p->files);
    result->n_files = (int32_t)p->files->len;
    result->files =
        gpss_arena_copy(p->arena, p->files->data, p->files->len * sizeof(GpssModelFile));
    result->n_comments = (int32_t)p->comments->len;
    result->comments =
        gpss_arena_copy(p->arena, p->comments->data, p->comments->len * sizeof(GpssComment));
    result->blocks = keep(model, p->blocks, &result->n_blocks);
    result->commands = keep(model, p->commands, &result->n_commands);
    result->statements = keep(model, p->statements, &result->n_statements);
    result->procedures = keep(model, p->procedures, &result->n_procedures);
    result->unread_words = keep(model, p->unread_words, &result->n_unread_words);
    result->diagnostics = gpss_notes_finish(&p->notes, &result->n_diagnostics);
    result->n_errors = p->notes.n_errors;
    index_lines(model);
    g_array_unref(p->files);
    g_array_unref(p->comments);
    g_hash_table_unref(p->procedure_names);
    g_clear_pointer(&p->assigned_words, g_hash_table_unref);
    return result;
}

GpssModel *gpss_model_new(const char *text, const char *name, const GpssSettings *settings,
                          GpssFiles *files)
{
    Model *model = g_atomic_rc_box_new0(Model);
    GpssParser parser = start(model, settings, files);

    gpss_parse_file(&parser, text, name ? name : "");
    return finish(model, &parser);
}

GpssModel *gpss_model_new_interactive(const char *text, const GpssSettings *settings,
                                      GpssFiles *files)
{
    Model *model = g_atomic_rc_box_new0(Model);
    GpssParser parser = start(model, settings, files);

    parser.interactive = true;
    gpss_parse_file(&parser, text, "");
    return finish(model, &parser);
}

GpssModel *gpss_model_new_expression(const char *text, const GpssSettings *settings)
{
    Model *model = g_atomic_rc_box_new0(Model);
    GpssParser parser = start(model, settings, NULL);

    gpss_parse_lone_expression(&parser, text);
    return finish(model, &parser);
}

GpssModel *gpss_model_ref(GpssModel *model)
{
    return g_atomic_rc_box_acquire(model);
}

static void clear(void *data)
{
    Model *model = data;

    g_hash_table_unref(model->labels);
    g_clear_pointer(&model->spellings, g_hash_table_unref);
    gpss_arena_clear(&model->arena);
}

void gpss_model_unref(GpssModel *model)
{
    g_atomic_rc_box_release_full(model, clear);
}

const GpssDiagnostic *gpss_model_find_error(const GpssModel *model)
{
    for (int32_t i = 0; i < model->n_diagnostics; i++)
        if (model->diagnostics[i].severity == GPSS_SEVERITY_ERROR)
            return &model->diagnostics[i];
    return NULL;
}

bool gpss_model_check(const GpssModel *model, GError **error)
{
    const GpssDiagnostic *first = gpss_model_find_error(model);
    if (!first)
        return true;
    const char *name = model->files[first->span.file].name;
    if (*name)
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_TRANSLATION, "%s:%d:%d: %s %s", name,
                    first->span.line, first->span.column, first->message, first->remedy);
    else
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_TRANSLATION, "%s %s", first->message,
                    first->remedy);
    return false;
}

bool gpss_model_has_command(const GpssModel *model, GpssVerb verb)
{
    for (int32_t i = 0; i < model->n_commands; i++) {
        if (model->commands[i]->verb == verb)
            return true;
    }
    return false;
}

bool gpss_model_starts_itself(const GpssModel *model)
{
    return gpss_model_has_command(model, GPSS_VERB_START) ||
           gpss_model_has_command(model, GPSS_VERB_STEP) ||
           gpss_model_has_command(model, GPSS_VERB_CONDUCT);
}

bool gpss_model_answers_in_journal(const GpssModel *model)
{
    return gpss_model_has_command(model, GPSS_VERB_SHOW) ||
           gpss_model_has_command(model, GPSS_VERB_CONDUCT);
}

bool gpss_model_has_same_text(const GpssModel *model, const GpssModel *other)
{
    bool same = model->n_files == other->n_files;

    for (int32_t i = 0; same && model != other && i < model->n_files; i++)
        same = g_str_equal(model->files[i].text, other->files[i].text);
    return same;
}

int32_t gpss_model_find_file(const GpssModel *model, const char *path)
{
    for (int32_t i = 0; i < model->n_files; i++) {
        if (g_strcmp0(model->files[i].path, path) == 0)
            return i;
    }
    return -1;
}

int32_t gpss_model_find_label(const GpssModel *model, const char *label)
{
    const GpssStatement *block = g_hash_table_lookup(((const Model *)model)->labels, label);

    return block ? block->block : 0;
}

const GpssStatement *gpss_find_block(const GpssModel *model, int32_t number)
{
    return number >= 1 && number <= model->n_blocks ? model->blocks[number - 1] : NULL;
}

bool gpss_model_calls_own_function(const GpssModel *model, const GpssExpr *expr, const char *name)
{
    bool calls =
        gpss_expr_is_call(expr, GPSS_BUILTIN_NONE) && g_ascii_strcasecmp(expr->text, name) == 0;
    for (int32_t i = 0; calls && i < model->n_procedures; i++)
        calls = !g_str_equal(model->procedures[i]->name, expr->text);
    return calls;
}

static const char *find_line(const GpssModel *public, GpssSpan span)
{
    const Model *model = (const Model *)public;

    if (span.file < 0 || span.file >= public->n_files || span.line < 1 ||
        span.line > model->n_lines[span.file])
        return "";
    return model->lines[span.file][span.line - 1];
}

/* Stops at the end of the line. */
static const char *skip_characters(const char *at, int32_t count)
{
    while (count-- > 0 && *at && *at != '\n')
        at = g_utf8_next_char(at);
    return at;
}

char *gpss_model_dup_text(const GpssModel *model, GpssSpan span)
{
    const char *from = skip_characters(find_line(model, span), span.column - 1);

    return g_strndup(from, (size_t)(skip_characters(from, span.length) - from));
}

/* Control characters in someone else's file must not reach the terminal. */
static void append_printable(GString *out, const char *from, const char *to)
{
    for (; from < to; from = g_utf8_next_char(from)) {
        gunichar character = g_utf8_get_char(from);
        g_string_append_unichar(out, character != '\t' && g_unichar_iscntrl(character) ? ' '
                                                                                       : character);
    }
}

static void append_quotation(GString *out, const GpssModel *model, GpssSpan span)
{
    int32_t hidden = MAX(0, span.column - 1 - QUOTED_CONTEXT);
    int32_t length = CLAMP(span.length, 1, QUOTED_CONTEXT);
    const char *from = skip_characters(find_line(model, span), hidden);
    const char *fault = skip_characters(from, span.column - 1 - hidden);

    g_string_append(out, "\n    ");
    append_printable(out, from, skip_characters(fault, length + QUOTED_CONTEXT));
    g_string_append(out, "\n    ");
    for (const char *at = from; at < fault; at = g_utf8_next_char(at))
        g_string_append_c(out, *at == '\t' ? '\t' : ' ');
    for (int32_t i = 0; i < length; i++)
        g_string_append_c(out, i == 0 ? '^' : '~');
}

char *gpss_model_format_diagnostic(const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    GString *out = g_string_new(model->files[diagnostic->span.file].name);

    /* The severity stays in English, for the editors and scripts that read these lines. */
    g_string_append_printf(out, "%s%d:%d: %s: ", out->len ? ":" : "", diagnostic->span.line,
                           diagnostic->span.column,
                           diagnostic->severity == GPSS_SEVERITY_ERROR ? "error" : "warning");
    append_printable(out, diagnostic->message, strchr(diagnostic->message, '\0'));
    g_string_append_printf(out, " [%s]", diagnostic->code);
    append_quotation(out, model, diagnostic->span);
    g_string_append(out, "\n    ");
    append_printable(out, diagnostic->remedy, strchr(diagnostic->remedy, '\0'));
    return g_string_free(out, FALSE);
}

const char *gpss_model_spell(const GpssModel *model, const char *name)
{
    Model *self = (Model *)model;
    if (g_once_init_enter(&self->spellings)) {
        GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_autoptr(GpssNames) names = gpss_names_new(model);
        const GPtrArray *list = gpss_names_list(names);
        for (guint i = 0; i < list->len; i++) {
            const char *each = ((const GpssName *)list->pdata[i])->name;
            g_hash_table_insert(spellings, g_strdup(each), gpss_names_spell(names, each));
        }
        g_once_init_leave(&self->spellings, spellings);
    }
    const char *spelling = g_hash_table_lookup(self->spellings, name);
    return spelling ? spelling : name;
}
