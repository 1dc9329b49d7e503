#include "lang/editing/complete.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "lang/editing/help.h"
#include "lang/editing/snippets.h"

enum {
    MAX_NAMES = 200 /* more would only slow the typing that narrows them down */
};

typedef struct {
    const GpssModel *model;
    const GpssNames *names;
    const GpssPlace *place;
    GArray *proposals;
} Completion;

static bool begins_as_typed(const Completion *c, const char *text)
{
    return g_ascii_strncasecmp(text, c->place->word, c->place->typed) == 0;
}

static void propose(Completion *c, GpssProposalKind kind, const char *text, const char *ending,
                    const char *summary)
{
    if (begins_as_typed(c, text)) {
        GpssProposal proposal = {kind, g_strconcat(text, ending, NULL), summary};

        g_array_append_val(c->proposals, proposal);
    }
}

static void propose_verbs(Completion *c)
{
    for (GpssVerb verb = 0; verb < GPSS_N_VERBS; verb++) {
        const GpssVerbInfo *info = gpss_verb_info(verb);

        if (c->place->has_label ? info->is_block || info->needs_label : !info->needs_label)
            propose(c, GPSS_PROPOSAL_VERB, info->name, "", _(gpss_help_verb(verb)->summary));
    }
    if (c->place->has_label)
        return;
    propose(c, GPSS_PROPOSAL_VERB, "PROCEDURE", "", _("Defines a procedure."));
    propose(c, GPSS_PROPOSAL_VERB, "EXPERIMENT", "",
            _("Defines an experiment, which CONDUCT starts and which may use DoCommand."));
    for (const GpssSnippet *snippet = gpss_snippets; snippet->id; snippet++)
        propose(c, GPSS_PROPOSAL_SNIPPET, snippet->id, "", _(snippet->title));
}

static void propose_keywords(Completion *c, GpssKeywordSet keywords)
{
    for (GpssKeyword keyword = 1; keyword < GPSS_N_KEYWORDS; keyword++) {
        if (keywords & GPSS_KEYWORD_BIT(keyword))
            propose(c, GPSS_PROPOSAL_WORD, gpss_keyword_name(keyword), "",
                    _(gpss_help_keyword_in(c->place->verb, keyword)));
    }
}

static bool is_in_scope(const GpssProcedure *procedure, const GpssPlace *place)
{
    return procedure->span.file == place->file && procedure->first_line <= place->line &&
           place->line <= procedure->last_line;
}

/* What a use shows the name to be, if that suits `kind`, where NONE asks for a value; or NULL. */
static const char *qualify(const Completion *c, const GpssNameUse *use, GpssEntityKind kind)
{
    bool defined_only = kind == GPSS_ENTITY_BLOCK || gpss_entity_kind_needs_definition(kind);

    /* The half-typed word is a name too, as far as the translator knows. */
    if (use->span.file == c->place->file && use->span.line == c->place->line &&
        use->kind != GPSS_USE_DEFINITION)
        return NULL;
    if (kind != GPSS_ENTITY_NONE) {
        bool counts =
            use->kind == GPSS_USE_DEFINITION || (use->kind == GPSS_USE_ENTITY && !defined_only);

        return counts && use->entity == kind ? gpss_entity_kind_noun(kind) : NULL;
    }
    if (use->kind == GPSS_USE_PROCEDURE)
        return _("PLUS procedure");
    if (use->kind == GPSS_USE_ASSIGNMENT || (use->kind == GPSS_USE_DEFINITION && !use->entity))
        return C_("operand", "user variable");
    return NULL;
}

static void propose_use(Completion *c, const GpssNameUse *use, const char *summary)
{
    g_autofree char *spelling = gpss_model_dup_text(c->model, use->span);

    if (use->kind == GPSS_USE_PROCEDURE)
        propose(c, GPSS_PROPOSAL_PROCEDURE, spelling, "(", summary);
    else
        propose(c, GPSS_PROPOSAL_NAME, spelling, "", summary);
}

static void propose_names(Completion *c, GpssEntityKind kind)
{
    const GPtrArray *list = gpss_names_list(c->names);

    for (guint i = 0; i < list->len && c->proposals->len < MAX_NAMES; i++) {
        const GpssName *name = list->pdata[i];
        const char *summary = NULL;

        for (guint j = 0; !summary && j < name->uses->len && begins_as_typed(c, name->name); j++) {
            const GpssNameUse *use = &g_array_index(name->uses, GpssNameUse, j);

            summary = qualify(c, use, kind);
            if (summary)
                propose_use(c, use, summary);
        }
    }
}

static void propose_local(const GpssNameUse *use, void *data)
{
    Completion *c = data;

    if (use->kind == GPSS_USE_LOCAL_DEFINITION && is_in_scope(use->procedure, c->place))
        propose_use(c, use, _("local name"));
}

static void propose_snas(Completion *c, bool bare_classes)
{
    for (GpssSna sna = 0; sna < GPSS_N_SNAS; sna++) {
        bool atomic = gpss_sna_entity(sna) == GPSS_ENTITY_NONE;
        const char *ending = sna == GPSS_SNA_RN ? "1" : "$";

        if (!(bare_classes && atomic))
            propose(c, GPSS_PROPOSAL_SNA, gpss_sna_name(sna), atomic || bare_classes ? "" : ending,
                    _(gpss_help_sna(sna)));
    }
}

static void propose_values(Completion *c)
{
    propose_names(c, GPSS_ENTITY_NONE);
    propose_snas(c, false);
    for (GpssBuiltin builtin = 1; builtin < GPSS_N_BUILTINS; builtin++) {
        if (gpss_builtin_family(builtin) != GPSS_FAMILY_EXTERNAL)
            propose(c, GPSS_PROPOSAL_PROCEDURE, gpss_builtin_name(builtin), "(",
                    _(gpss_help_builtin(builtin)->summary));
    }
}

static void propose_operand(Completion *c)
{
    const GpssPlace *place = c->place;
    GpssOperandInfo info = gpss_place_describe_operand(place);

    if (info.entity != GPSS_ENTITY_NONE)
        propose_names(c, info.entity);
    propose_keywords(c, info.keywords);
    if (place->operand == 0 && !place->op && place->typed > 0)
        propose_keywords(c, gpss_verb_info(place->verb)->operators);

    switch (info.role) {
    case GPSS_ROLE_ENTITY:
    case GPSS_ROLE_DESTINATION:
        /* An SNA may give the number, but only a name is likely. */
        if (c->proposals->len == 0 && place->typed > 0)
            propose_snas(c, false);
        break;
    case GPSS_ROLE_SNA_CLASS:
        propose_snas(c, true);
        break;
    case GPSS_ROLE_USER_VARIABLE:
        propose_names(c, GPSS_ENTITY_NONE);
        break;
    case GPSS_ROLE_NONE:
    case GPSS_ROLE_KEYWORD:
    case GPSS_ROLE_FUNCTION_TYPE:
    case GPSS_ROLE_UNUSED:
        break;
    default:
        if (place->typed > 0 || !info.keywords)
            propose_values(c);
    }
}

static void propose_plus(Completion *c)
{
    gpss_model_walk_names(c->model, propose_local, c);
    for (GpssPlusWord word = 1; word < GPSS_N_PLUS_WORDS && !c->place->nested; word++)
        propose(c, GPSS_PROPOSAL_VERB, gpss_plus_word_name(word), "",
                _("A word of the PLUS language."));
    propose_values(c);
}

static void clear_proposal(gpointer proposal)
{
    g_free(((GpssProposal *)proposal)->text);
}

GArray *gpss_complete(const GpssModel *model, const GpssNames *names, const GpssPlace *place)
{
    Completion c = {model, names, place, gpss_array_new(sizeof(GpssProposal), clear_proposal)};
    if (place->kind == GPSS_PLACE_TEXT || place->filled)
        return c.proposals;

    if (place->in_sna)
        propose_names(&c, place->indirect ? GPSS_ENTITY_PARAMETER : gpss_sna_entity(place->sna));
    else if (place->kind == GPSS_PLACE_HEAD)
        propose_verbs(&c);
    else if (place->kind == GPSS_PLACE_OPERATOR)
        propose_keywords(&c, gpss_verb_info(place->verb)->operators);
    else if (place->kind == GPSS_PLACE_PLUS)
        propose_plus(&c);
    else if (place->kind == GPSS_PLACE_OPERAND && !place->nested)
        propose_operand(&c);
    else
        propose_values(&c);

    if (place->kind == GPSS_PLACE_POINTS && !place->in_sna)
        propose_names(&c, GPSS_ENTITY_BLOCK);
    return c.proposals;
}

bool gpss_complete_is_narrow(const GpssPlace *place)
{
    if (place->in_sna || place->kind == GPSS_PLACE_OPERATOR)
        return true;
    if (place->kind != GPSS_PLACE_OPERAND || place->nested)
        return false;

    GpssOperandInfo info = gpss_place_describe_operand(place);
    return info.entity != GPSS_ENTITY_NONE || info.keywords || info.role == GPSS_ROLE_SNA_CLASS;
}
