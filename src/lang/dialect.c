#include "lang/dialect.h"

#include "base/i18n.h"

#include <string.h>

static const GpssDialectWord table[] = {
    {GPSS_DIALECT_VERB, " BLET ", "GPSS/H",
     N_("Use SAVEVALUE for a global value, or ASSIGN for a parameter.")},
    {GPSS_DIALECT_VERB, " LET ", "GPSS/H", N_("Give a name its value with EQU, or use INITIAL.")},
    {GPSS_DIALECT_VERB, " INTEGER REAL VCHAR CHAR ", "GPSS/H",
     N_("Remove the declaration: savevalues and EQU names need none.")},
    {GPSS_DIALECT_VERB, " PUTPIC BPUTPIC PUTSTRING BPUTSTRING PRINT ", "GPSS/H",
     N_("Keep the result in a savevalue, which the report prints, or write it with OPEN, WRITE "
        "and CLOSE.")},
    {GPSS_DIALECT_VERB, " GETLIST BGETLIST GETSTRING BGETSTRING FILEDEF BFILEDEF BCLOSE ", "GPSS/H",
     N_("Use the blocks OPEN, READ, WRITE and CLOSE.")},
    {GPSS_DIALECT_VERB, " DO ENDDO ELSEIF ENDIF HERE ", "GPSS/H",
     N_("Repeat runs with a PLUS EXPERIMENT, or with a study.")},
    {GPSS_DIALECT_VERB, " BRMULT BRESET BCLEAR BSTORAGE ", "GPSS/H",
     N_("Use the command of the same name without the B, between runs.")},
    {GPSS_DIALECT_VERB, " SYN ", "GPSS/H", N_("Give a name its value with EQU, or use INITIAL.")},
    {GPSS_DIALECT_VERB, " MACRO STARTMACRO ENDMACRO ", "GPSS/H",
     N_("Write the blocks out, or make them a subroutine for TRANSFER SBR.")},
    {GPSS_DIALECT_VERB, " REALLOCATE UNLIST LIST NOXREF OPERCOL CONTROL PAGE EJECT OUTPUT ",
     "GPSS/H", N_("Remove this line: it is not needed here.")},
    {GPSS_DIALECT_VERB, " HELP ", "GPSS/PC", N_("Write a PROCEDURE and call it in a PLUS block.")},
    {GPSS_DIALECT_VERB, " ANOVA RESULT ", "GPSS/PC",
     N_("Keep the results in a MATRIX, and call the procedure ANOVA on it.")},
    {GPSS_DIALECT_VERB,
     " MOVE ANITRACE DELETE DISPLAY DOS EDIT EVENTS GROUPS MICROWINDOW PLOT RENUMBER SAVE "
     "USERCHAINS WINDOW ",
     "GPSS/PC", N_("Remove this line: it is not needed here.")},
    {GPSS_DIALECT_SNA, " PH PF PB PL ", "GPSS/H",
     N_("Parameters have no types here: write P1 or P$Name, and leave the type out of ASSIGN.")},
    {GPSS_DIALECT_SNA, " XH XF XB XL ", "GPSS/H",
     N_("Savevalues have no types here: write X1 or X$Name, and leave the type out of SAVEVALUE.")},
    {GPSS_DIALECT_SNA, " MH ML ", "GPSS/H",
     N_("Matrices have no types here: write MX$Name(row,column).")},
    {GPSS_DIALECT_PROCEDURE, " RVEXPO ", "GPSS/H", N_("Write (Exponential(stream,0,mean)).")},
    {GPSS_DIALECT_PROCEDURE, " RVNORM ", "GPSS/H", N_("Write (Normal(stream,mean,deviation)).")},
    {GPSS_DIALECT_PROCEDURE, " RVTRI ", "GPSS/H",
     N_("Write (Triangular(stream,min,max,mode)); the mode comes last.")},
};

const GpssDialectWord *gpss_dialect_find(GpssDialectKind kind, const char *word)
{
    g_autofree char *upper = g_ascii_strup(word, -1);
    g_autofree char *key = g_strconcat(" ", upper, " ", NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (table[i].kind == kind && strstr(table[i].words, key))
            return &table[i];
    }
    return NULL;
}

void gpss_dialect_explain(GpssNotes *notes, GpssSeverity severity, GpssSpan span, const char *word,
                          const GpssDialectWord *entry)
{
    (severity == GPSS_SEVERITY_ERROR ? gpss_notes_error : gpss_notes_warn)(
        notes, "other-dialect", span, _("%s belongs to %s; GPSS World does not have it."), word,
        entry->dialect);
    gpss_notes_advise(notes, "%s", _(entry->advice));
}
