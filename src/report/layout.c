#include "report/layout.h"

#include "base/i18n.h"

#include <string.h>

#define NAME GPSS_FIELD_NAME
#define COUNT GPSS_FIELD_COUNT
#define REAL GPSS_FIELD_REAL
#define SHARE GPSS_FIELD_SHARE
#define LIMIT GPSS_FIELD_LIMIT
#define VALUE GPSS_FIELD_VALUE

/* clang-format off */
#define ENTITY(heading, width, caption) {"name", heading, NAME, 1, -(width), NULL, caption}
#define RETRY(width) \
    {"retry", "RETRY", COUNT, 1, width, NULL, N_("Waiting to retry"), \
     N_("Transactions waiting for its state to change, to try a block again: {retry}.")}
#define AVAILABLE(heading, width, expression) \
    {"available", heading, COUNT, 1, width, expression, N_("Availability"), \
     N_("Availability is {available}: 1 means in service, whether busy or idle; 0 means taken " \
        "out of service.")}

static const GpssField general[] = {
    {"start_time", "START TIME", REAL, 0, 21, "AC1-C1", N_("Start time"),
     N_("Statistics were gathered from time {start_time}, the last RESET or CLEAR.")},
    {"end_time", "END TIME", REAL, 1, 18, "AC1", N_("End time"),
     N_("The clock reached {end_time}, so the statistics cover {period} {unit}.")},
    {"blocks", "BLOCKS", COUNT, 1, 5, NULL, N_("Number of blocks"),
     N_("Blocks in the model: {blocks}.")},
    {"facilities", "FACILITIES", COUNT, 1, 8, NULL, N_("Number of facilities"),
     N_("Facilities that the run has used: {facilities}.")},
    {"storages", "STORAGES", COUNT, 1, 10, NULL, N_("Number of storages"),
     N_("Storages that the model defines: {storages}.")},
};

static const GpssField names[] = {
    {"name", "NAME", NAME, 10, -22, NULL, N_("Name")},
    {"value", "VALUE", VALUE, 1, 14, NULL, N_("Value"),
     N_("{name} stands for {value}. A label stands for its block’s number, and other names are "
        "numbered from 10000 unless given a value. This is not a result.")},
};

static const GpssField blocks[] = {
    {"label", "LABEL", NAME, 0, -16, NULL, N_("Label")},
    {"number", "LOC", COUNT, 1, 4, NULL, N_("Block number")},
    {"type", "BLOCK TYPE", NAME, 4, -12, NULL, N_("Block type")},
    {"entries", "ENTRY COUNT", COUNT, 1, 9, "N@", N_("Entries"),
     N_("Entries into block {number} ({type}): {entries}. A refused attempt is not an entry.")},
    {"current", "CURRENT COUNT", COUNT, 1, 13, "W@", N_("In the block now"),
     N_("Transactions now in block {number} ({type}), with those that the next block refused: "
        "{current}.")},
    RETRY(7),
};

static const GpssField facilities[] = {
    ENTITY("FACILITY", 14, N_("Facility")),
    {"entries", "ENTRIES", COUNT, 1, 7, "FC@", N_("Captures"),
     N_("Times that {name} was seized or preempted: {entries}.")},
    {"utilisation", "UTIL.", SHARE, 1, 8, "FR@/1000", N_("Utilisation"),
     N_("{name} was busy {utilisation%} of the time, and idle for the rest.")},
    {"average_time", "AVE. TIME", REAL, 1, 11, "FT@", N_("Mean holding time"),
     N_("A transaction held {name} for {average_time} {unit} on average.")},
    AVAILABLE("AVAIL.", 2, "FV@"),
    {"owner", "OWNER", COUNT, 1, 8, NULL, N_("Owning transaction"),
     N_("The number of the transaction that holds {name} now is {owner}; 0 means idle.")},
    {"pending", "PEND", COUNT, 1, 4, NULL, N_("Waiting to preempt"),
     N_("Transactions waiting to preempt {name} in interrupt mode: {pending}.")},
    {"interrupted", "INTER", COUNT, 1, 4, NULL, N_("Interrupted"),
     N_("Transactions whose service at {name} is interrupted now: {interrupted}.")},
    RETRY(5),
    {"delayed", "DELAY", COUNT, 1, 6, NULL, N_("Waiting to seize"),
     N_("Transactions waiting to seize {name} now: {delayed}.")},
};

static const GpssField queues[] = {
    ENTITY("QUEUE", 16, N_("Queue")),
    {"maximum", "MAX", COUNT, 1, 4, "QM@", N_("Greatest length"),
     N_("The length of {name} reached {maximum}. One who passes without waiting still counts "
        "as 1.")},
    {"content", "CONT.", COUNT, 1, 4, "Q@", N_("Current length"),
     N_("Still in {name}: {content} of the {entries} that entered.")},
    {"entries", "ENTRY", COUNT, 1, 6, "QC@", N_("Entries"),
     N_("Entries into {name}, with or without a wait: {entries}.")},
    {"zero_entries", "ENTRY(0)", COUNT, 1, 6, "QZ@", N_("Entries with no wait"),
     N_("{zero_entries} of {entries} did not wait.")},
    {"average_content", "AVE.CONT.", REAL, 1, 9, "QA@", N_("Mean length"),
     N_("The length of {name}, averaged over time, was {average_content}.")},
    {"average_time", "AVE.TIME", REAL, 1, 10, "QT@", N_("Mean wait"),
     N_("The mean wait was {average_time} {unit}, counting those who did not wait.")},
    {"average_nonzero_time", "AVE.(-0)", REAL, 1, 10, "QX@", N_("Mean wait of those who waited"),
     N_("Those who did wait spent {average_nonzero_time} {unit} in {name} on average.")},
    RETRY(3),
};

static const GpssField storages[] = {
    ENTITY("STORAGE", 16, N_("Storage")),
    {"capacity", "CAP.", COUNT, 1, 4, "S@+R@", N_("Capacity"),
     N_("Units that {name} has in all: {capacity}.")},
    {"remaining", "REM.", COUNT, 1, 4, "R@", N_("Free units"),
     N_("Units free now: {remaining} of {capacity}.")},
    {"minimum", "MIN.", COUNT, 1, 3, NULL, N_("Fewest in use"),
     N_("The fewest units in use at once: {minimum} of {capacity}.")},
    {"maximum", "MAX.", COUNT, 1, 5, "SM@", N_("Most in use"),
     N_("The most units in use at once: {maximum} of {capacity}.")},
    {"entries", "ENTRIES", COUNT, 1, 8, "SC@", N_("Entries"),
     N_("Units of {name} taken in all: {entries}. This counts units, not transactions.")},
    AVAILABLE("AVL.", 3, "SV@"),
    {"average_content", "AVE.C.", REAL, 1, 8, "SA@", N_("Mean units in use"),
     N_("Units in use, averaged over time: {average_content} of {capacity}.")},
    {"utilisation", "UTIL.", SHARE, 1, 6, "SR@/1000", N_("Utilisation"),
     N_("On average {utilisation%} of {name} was in use: {average_content} of {capacity}.")},
    RETRY(4),
    {"delayed", "DELAY", COUNT, 1, 4, NULL, N_("Waiting to enter"),
     N_("Transactions waiting to enter {name} now: {delayed}.")},
};

static const GpssField tables[] = {
    ENTITY("TABLE", 14, N_("Table")),
    {"mean", "MEAN", REAL, 1, 8, "TB@", N_("Mean"),
     N_("The values entered in {name} average {mean}.")},
    {"deviation", "STD.DEV.", REAL, 1, 8, "TD@", N_("Standard deviation"),
     N_("The values spread about their mean of {mean} with a standard deviation of "
        "{deviation}.")},
    RETRY(27),
};

#define CLASS_RANGE N_("This class counts the values above {lower} up to and including {upper}.")
static const GpssField classes[] = {
    ENTITY("TABLE", 14, N_("Table")),
    {"lower", "RANGE >", LIMIT, 0, 40, NULL, N_("Lower limit"), CLASS_RANGE},
    {"upper", "RANGE ≤", LIMIT, 1, 12, NULL, N_("Upper limit"), CLASS_RANGE},
    {"frequency", "FREQUENCY", COUNT, 1, 13, NULL, N_("Frequency"),
     N_("Values above {lower} up to and including {upper}: {frequency}.")},
    {"cumulative_percent", "CUM.%", REAL, 1, 8, NULL, N_("Cumulative frequency, %"),
     N_("{cumulative_percent%} of the values were no greater than {upper}.")},
};

static const GpssField user_chains[] = {
    ENTITY("USER CHAIN", 16, N_("User chain")),
    {"content", "SIZE", COUNT, 1, 5, "CH@", N_("Current length"),
     N_("Still in {name}: {content} of the {entries} that entered.")},
    RETRY(4),
    {"average_content", "AVE.CONT", REAL, 1, 10, "CA@", N_("Mean length"),
     N_("The length of {name}, averaged over time, was {average_content}.")},
    {"entries", "ENTRIES", COUNT, 1, 8, "CC@", N_("Entries"),
     N_("Transactions linked to {name}: {entries}.")},
    {"maximum", "MAX", COUNT, 1, 5, "CM@", N_("Greatest length"),
     N_("The length of {name} reached {maximum}.")},
    {"average_time", "AVE.TIME", REAL, 1, 12, "CT@", N_("Mean stay"),
     N_("A transaction stayed on {name} for {average_time} {unit} on average.")},
};

#define GROUP_SIZE(expression) \
    {"size", "GROUP SIZE", COUNT, 1, 14, expression, N_("Group size"), \
     N_("Members of {name} now: {size}.")}
static const GpssField xact_groups[] = {
    ENTITY("XACT GROUP", 16, N_("Transaction group")), GROUP_SIZE("GT@"), RETRY(11),
};
static const GpssField numeric_groups[] = {
    ENTITY("NUMERIC GROUP", 16, N_("Numeric group")), GROUP_SIZE("GN@"), RETRY(11),
};

static const GpssField switches[] = {
    ENTITY("LOGICSWITCH", 16, N_("Logic switch")),
    {"value", "VALUE", COUNT, 1, 6, "LS@", N_("State"),
     N_("{name} is {value} now: 1 means set, and 0 reset.")},
    RETRY(12),
};

static const GpssField savevalues[] = {
    ENTITY("SAVEVALUE", 16, N_("Savevalue")),
    RETRY(9),
    {"value", "VALUE", VALUE, 1, 14, "X@", N_("Value"), N_("{name} holds {value} now.")},
};

static const GpssField matrices[] = {ENTITY("MATRIX", 16, N_("Matrix")), RETRY(4)};

static const GpssField elements[] = {
    ENTITY("MATRIX", 16, N_("Matrix")),
    {"indices", "INDICES", NAME, 26, -13, NULL, N_("Indices")},
    {"value", "VALUE", VALUE, 1, 14, NULL, N_("Value"),
     N_("{name}{indices} holds {value} now. Elements that hold 0 are not listed.")},
};

#define XACT {"xact", "XN", COUNT, 0, 6, NULL, N_("Transaction number")}
#define XACT_PRIORITY \
    {"priority", "PRI", COUNT, 1, 4, NULL, N_("Priority"), \
     N_("Transaction {xact} has priority {priority}; higher ones move first.")}
#define XACT_PLACE \
    {"assembly_set", "ASSEM", COUNT, 3, 4, NULL, N_("Assembly set"), \
     N_("Transaction {xact} belongs to assembly set {assembly_set}, as do its copies.")}, \
    {"current", "CURRENT", COUNT, 1, 6, NULL, N_("Current block"), \
     N_("Transaction {xact} is in block {current}; 0 means not yet in the model.")}, \
    {"next", "NEXT", COUNT, 1, 6, NULL, N_("Next block"), \
     N_("Transaction {xact} will try block {next} next.")}
static const GpssField current_events[] = {
    XACT, XACT_PRIORITY,
    {"mark_time", "M1", REAL, 1, 15, NULL, N_("Mark time"),
     N_("Transaction {xact} was created or last marked at time {mark_time}.")},
    XACT_PLACE,
};
static const GpssField future_events[] = {
    XACT, XACT_PRIORITY,
    {"departure_time", "BDT", REAL, 1, 15, NULL, N_("Block departure time"),
     N_("Transaction {xact} is due to move at time {departure_time}.")},
    XACT_PLACE,
};

static const GpssField parameters[] = {
    XACT,
    {"parameter", "PARAMETER", NAME, 52, -9, NULL, N_("Parameter")},
    {"value", "VALUE", VALUE, 1, 9, NULL, N_("Parameter value"),
     N_("Parameter {parameter} of transaction {xact} holds {value}.")},
};

#define FIELDS(entity, fields) GPSS_ENTITY_##entity, fields, G_N_ELEMENTS(fields)
static const GpssPartLayout layouts[GPSS_N_PARTS] = {
    [GPSS_SECTION_GENERAL] = {"general", N_("General information"),
        "           START TIME           END TIME  BLOCKS  FACILITIES  STORAGES",
        FIELDS(NONE, general), -1, GPSS_PART_NONE},
    [GPSS_SECTION_NAMES] = {"names", N_("Names"),
        "              NAME                       VALUE  ",
        FIELDS(NONE, names), 0, GPSS_PART_NONE},
    [GPSS_SECTION_BLOCKS] = {"blocks", N_("Blocks"),
        " LABEL              LOC  BLOCK TYPE     ENTRY COUNT CURRENT COUNT RETRY",
        FIELDS(BLOCK, blocks), 1, GPSS_PART_NONE},
    [GPSS_SECTION_FACILITIES] = {"facilities", N_("Facilities"),
        "FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY",
        FIELDS(FACILITY, facilities), 0, GPSS_PART_NONE},
    [GPSS_SECTION_QUEUES] = {"queues", N_("Queues"),
        "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME   AVE.(-0) RETRY",
        FIELDS(QUEUE, queues), 0, GPSS_PART_NONE},
    [GPSS_SECTION_STORAGES] = {"storages", N_("Storages"),
        "STORAGE            CAP. REM. MIN. MAX.  ENTRIES AVL.  AVE.C. UTIL. RETRY DELAY",
        FIELDS(STORAGE, storages), 0, GPSS_PART_NONE},
    [GPSS_SECTION_TABLES] = {"tables", N_("Tables"),
        "TABLE              MEAN    STD.DEV.       RANGE           RETRY FREQUENCY CUM.%",
        FIELDS(TABLE, tables), 0, GPSS_PART_CLASSES},
    [GPSS_SECTION_CHAINS] = {"user_chains", N_("User chains"),
        "USER CHAIN         SIZE RETRY  AVE.CONT   ENTRIES  MAX     AVE.TIME",
        FIELDS(CHAIN, user_chains), 0, GPSS_PART_NONE},
    [GPSS_SECTION_XACT_GROUPS] = {"xact_groups", N_("Transaction groups"),
        "XACT GROUP              GROUP SIZE       RETRY",
        FIELDS(XACT_GROUP, xact_groups), 0, GPSS_PART_NONE},
    [GPSS_SECTION_NUMERIC_GROUPS] = {"numeric_groups", N_("Numeric groups"),
        "NUMERIC GROUP           GROUP SIZE       RETRY",
        FIELDS(NUMERIC_GROUP, numeric_groups), 0, GPSS_PART_NONE},
    [GPSS_SECTION_SWITCHES] = {"switches", N_("Logic switches"),
        "LOGICSWITCH          VALUE        RETRY",
        FIELDS(SWITCH, switches), 0, GPSS_PART_NONE},
    [GPSS_SECTION_SAVEVALUES] = {"savevalues", N_("Savevalues"),
        "SAVEVALUE               RETRY       VALUE",
        FIELDS(SAVEVALUE, savevalues), 0, GPSS_PART_NONE},
    [GPSS_SECTION_MATRICES] = {"matrices", N_("Matrices"),
        "MATRIX             RETRY     INDICES            NUMERIC VALUE",
        FIELDS(MATRIX, matrices), 0, GPSS_PART_ELEMENTS},
    [GPSS_SECTION_CEC] = {"cec", N_("Current events chain"),
        "CEC XN   PRI          M1      ASSEM  CURRENT  NEXT  PARAMETER    VALUE",
        FIELDS(NONE, current_events), 0, GPSS_PART_CEC_PARAMETERS},
    [GPSS_SECTION_FEC] = {"fec", N_("Future events chain"),
        "FEC XN   PRI         BDT      ASSEM  CURRENT  NEXT  PARAMETER    VALUE",
        FIELDS(NONE, future_events), 0, GPSS_PART_FEC_PARAMETERS},
    [GPSS_PART_CLASSES] = {"classes", N_("Frequency classes"), NULL,
        FIELDS(TABLE, classes), 2, GPSS_PART_NONE},
    [GPSS_PART_ELEMENTS] = {"elements", N_("Matrix elements"), NULL,
        FIELDS(MATRIX, elements), 1, GPSS_PART_NONE},
    [GPSS_PART_CEC_PARAMETERS] = {"parameters", N_("Parameters on the current events chain"), NULL,
        FIELDS(NONE, parameters), 1, GPSS_PART_NONE},
    [GPSS_PART_FEC_PARAMETERS] = {"parameters", N_("Parameters on the future events chain"), NULL,
        FIELDS(NONE, parameters), 1, GPSS_PART_NONE},
};
/* clang-format on */

const GpssPartLayout *gpss_part_get_layout(GpssPart part)
{
    return &layouts[part];
}

GpssSection gpss_part_get_section(GpssPart part)
{
    GpssSection section = 0;
    while ((GpssPart)section != part && layouts[section].list != part)
        section++;
    return section;
}

int gpss_part_find_field(GpssPart part, const char *key)
{
    for (guint i = 0; i < layouts[part].n_fields; i++)
        if (strcmp(layouts[part].fields[i].key, key) == 0)
            return (int)i;
    return -1;
}

GpssSheet *gpss_part_new_sheet(GpssPart part)
{
    const GpssPartLayout *layout = &layouts[part];
    GpssSheet *sheet = gpss_sheet_new(_(layout->title));
    for (guint i = 0; i < layout->n_fields; i++) {
        const GpssField *field = &layout->fields[i];
        gpss_sheet_add_column(sheet, field->key, field->heading, _(field->caption));
    }
    return sheet;
}
