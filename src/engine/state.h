/* Everything that a run changes. Records refer to one another by index; the only pointers lead to
 * immutable code, or are caches that a copy drops. */
#pragma once

#include "engine/code.h"
#include "engine/random/alias.h"
#include "engine/random/distributions.h"
#include "engine/store/demand-index.h"
#include "engine/store/future.h"
#include "engine/store/int-map.h"
#include "engine/store/rank-index.h"

/* A transaction is in one place, and may be on retry, interrupt and group chains besides. */
typedef enum {
    PLACE_GONE,
    PLACE_MOVING,
    PLACE_CURRENT,
    PLACE_FUTURE,
    PLACE_DELAY,
    PLACE_PENDING,
    PLACE_MATCH,
    PLACE_USER,
    PLACE_RETRY,     /* on retry chains alone */
    PLACE_SUSPENDED, /* preempted off the FEC, with `time` left */
    PLACE_HELD,      /* may not go on until its preemptions end */
    N_PLACES
} Place;

enum {
    XACT_UNBORN = 1 << 0,  /* on its way to its GENERATE block */
    XACT_DELAYED = 1 << 1, /* the delay indicator */
    XACT_TRACED = 1 << 2,
    /* Already counted in its next block: a TRANSFER or EXECUTE that it tries again. */
    XACT_RESIDENT = 1 << 3,
    XACT_PREEMPTS = 1 << 4,  /* waits at a PREEMPT, not a SEIZE */
    XACT_CONTINUES = 1 << 5, /* may own the facility it waits for while that is unavailable */
    XACT_IN_COHORT = 1 << 6,
    XACT_OF_SHIFT = 1 << 7,                                        /* what it takes goes off duty */
    XACT_NEEDS_CARE = XACT_RESIDENT | XACT_TRACED | XACT_OF_SHIFT, /* to enter a block */
};

struct Xact {
    Id after, before; /* on the chain of its place */
    int32_t current, next;
    int32_t priority;
    uint16_t place, flags; /* not bytes, a store to which may alias anything */
    uint32_t ticket;       /* of its one valid future event */
    Id queue; /* the queue that it joined first; the others are among its memberships */
    double queue_time;
    double time, mark_time;
    int64_t number;

    int64_t assembly_set;
    Id retries; /* the inner loop reads this and the next as one word */
    int32_t n_preemptions;
    Id memberships;
    int32_t n_owned;
    Id parameters;
    Id holder;        /* the entity whose delay, pending, match or user chain it is on */
    int32_t executed; /* the block that its EXECUTE performs */
    int32_t demand;   /* units that it waits for, or relatives still to come */
    double rank;      /* on an ordered chain */
};

typedef struct {
    Id next;
    int32_t number;
    Cell value;
} Parameter;

/* Transactions, linked through their own records. */
typedef struct {
    Id head, tail;
    int32_t length;
    RankIndex *last_of_rank; /* a cache, made when a search of an ordered chain grows long */
} Chain;

/* A transaction's place on a member chain, or a further queue that it is in. */
typedef struct {
    Id next_of_xact;
    Id xact, entity;
    Id after, before;
    bool came_by_preempt, continues; /* on an interrupt chain */
    double since;
} Membership;

/* A retry, interrupt or group chain: one that a transaction may be on many of. */
typedef struct {
    Id head, tail;
    int32_t length;
} MemberChain;

/* A count and its integral over time. As in GPSS World, whose last digits depend on it, the
 * integral is kept as the times of all exits less the times of all entries. */
typedef struct {
    int64_t content, entries, maximum;
    double time_sum;
} Level;

/* See duty.h. The sums are integrals over time, kept as a Level's is. */
typedef struct {
    bool has_shifts;
    int64_t held;
    double held_sum, closed_sum;
} Duty;

typedef struct {
    double count, sum, sum_of_squares;
} Moments;

typedef struct {
    const Statement *definition;
    int32_t queue; /* of a QTABLE */
    Id next_of_queue;
    double first_limit, width, per_width, minimum, maximum;
    int32_t n_classes;
    double *frequencies;
    Moments weighted, unweighted;
} Table;

typedef struct {
    int32_t n_dimensions, sizes[GPSS_MAX_DIMENSIONS], n_elements;
    Cell *elements;
} Matrix;

typedef struct {
    const Statement *definition;
    int32_t n_points;
    bool is_random;
    double *xs;
    AliasColumn *columns;
} Function;

typedef struct OpenedFile OpenedFile;

/* A cache of the files that were opened, as they then were. */
typedef struct {
    GHashTable *by_name;
    OpenedFile *last;
    struct Entity *last_stream; /* that PLUS used */
    size_t n_bytes;
} OpenedFiles;

typedef struct {
    GPtrArray *lines; /* GRefString; NULL while closed */
    char *path;       /* a GRefString; NULL for a memory stream */
    int32_t position, error;
    size_t n_bytes;
    OpenedFile *opened;    /* if not NULL, the lines and the path are its, and must not change */
    bool changed, unsaved; /* `unsaved` until the user has been warned */
} DataStream;

typedef struct Cohort Cohort; /* see cohort.h */

typedef struct Entity {
    MemberChain retry;
    GpssChanges readers; /* see changes.h */
    Id id;
    GpssEntityKind kind;
    int32_t number;
    Slot name;
    bool available;
    Level level;
    Chain waiting;       /* its delay, user or match chain */
    MemberChain members; /* its interrupt chain, or a group's members */
    union {
        struct {
            Id owner;
            bool came_by_preempt;
            Chain pending;
        } facility;
        struct {
            int64_t capacity, minimum;
            int32_t least_demand; /* no waiter asks for less */
            int64_t n_skipped;    /* since `demands` was last made */
            DemandIndex *demands; /* a cache, made when skipping has cost as much */
        } storage;
        struct {
            int64_t zero_entries;
            int64_t unknown_waits; /* units taken out by transactions that had not joined */
            Id first_table;
        } queue;
        struct {
            bool link_indicator;
            int64_t order; /* what the members' ranks were made from; 0 if they mean nothing */
        } user_chain;
        struct {
            bool had_guests; /* on its match chain: waiters who are in an EXECUTE block */
        } block;
        Table table;
        Matrix matrix;
        Function function;
        DataStream stream;
        const Statement *variable;
        RandomStream *random;
        IntMap numbers; /* of a numeric group */
        Cell value;     /* of a savevalue or logic switch */
    };
    Cohort *cohort;             /* on its retry chain */
    int32_t wakes_until_search; /* for a cohort */
    Duty duty;                  /* of a facility or storage */
} Entity;

typedef enum {
    NAME_VALUELESS,
    NAME_SYSTEM,
    NAME_LABEL,
    NAME_USER,
    NAME_LITERAL,
} NameState;

typedef struct {
    Cell value;
    NameState state;
    bool listed;       /* in the report: not a literal, or a procedure that is only called */
    bool has_entities; /* any is cached below */
    bool is_in_plans;  /* the fast path takes its value for a constant */
    bool varies;       /* so it did, and the run changed the value */
    const Code *procedure;
    Entity *entities[GPSS_N_ENTITY_KINDS];
} Name;

/* The spelling of each slot. Copies share it until one of them meets a new name. */
typedef struct {
    gatomicrefcount references;
    GHashTable *slots;
    GPtrArray *texts; /* GRefString */
} Symbols;

typedef enum {
    FAST_NONE,
    FAST_GENERATE,
    FAST_ADVANCE,
    FAST_TERMINATE,
    FAST_QUEUE,
    FAST_DEPART,
    FAST_SEIZE,
    FAST_RELEASE,
    FAST_ENTER,
    FAST_LEAVE,
    /* From here on, those that may stand anywhere in a stretch, and never end it. */
    FAST_JUMP,
    FAST_CHANCE,
    FAST_CHOICE,
    FAST_TEST,
    FAST_GATE,
    FAST_ASSIGN,
    FAST_SAVEVALUE,
    FAST_MARK,
    FAST_TABULATE,
} FastBlockKind;

typedef enum {
    TIME_EXPONENTIAL,
    TIME_UNIFORM,
    TIME_FUNCTION, /* operand `a`, times the scale */
    TIME_PLAIN,    /* operand `a` */
} TimeDistribution;

typedef enum {
    PLAIN_CONSTANT,
    PLAIN_CONTENT,
    PLAIN_CELL,
    PLAIN_PARAMETER,
    PLAIN_TRANSIT,
    PLAIN_CLOCK,    /* since a moment */
    PLAIN_FUNCTION, /* a random one, whose points are numbers; the block holds its stream */
} PlainForm;

/* An operand whose value is at hand. */
typedef struct {
    PlainForm form;
    GpssValueKind kind; /* of a constant */
    union {
        double number;
        int32_t parameter;
        const Level *level;
        const Cell *cell;
        const double *moment;
        const Function *function;
    };
} PlainOperand;

/* A block's operands, where they are plain enough for the fast path. */
typedef struct {
    FastBlockKind kind;
    int32_t number; /* of the block */
    union {
        int32_t units; /* or a GENERATE's priority, or a TERMINATE's count */
        int32_t parameter, step;
        GpssKeyword op;
    };
    union {
        TimeDistribution distribution;
        int32_t sign;
    };
    union {
        struct {
            double location, scale; /* of its time */
        };
        struct {
            /* Where it sends a transaction on a no and on a yes; 0 if it refuses it. Or the first
             * and last of its choices. */
            int32_t exits[2];
            double parts; /* in a thousand */
        };
    };
    union {
        Entity *entity;
        RandomStream *stream;
    };
    PlainOperand a, b;
} FastBlock;

typedef struct {
    int64_t entries;
    FastBlock fast;
    int64_t balance; /* see block_count_residents() */
    BlockAction *action;
    const Statement *code;
    bool is_planned; /* `fast` is up to date */
    bool is_watched; /* a transaction has waited on its counts */
    bool primed;
    bool entered_earlier; /* before the last RESET or CLEAR */
    GpssChanges readers;
    int64_t generated; /* toward a GENERATE's limit */
    int64_t entries_at_reset;
} Block;

/* A power of two turns a number into an address by one shift. */
G_STATIC_ASSERT(sizeof(void *) != 8 || sizeof(Block) == 128);

typedef struct {
    const Code *code;
    int32_t next; /* instruction */
    int32_t base; /* of its locals on the stack */
} Frame;

typedef struct {
    Cell *stack;
    int32_t depth, capacity;
    Frame *frames;
    int32_t n_frames, frames_capacity;
    int32_t nesting; /* of evaluations on the C stack */
} Machine;

typedef struct {
    Id next_free;
    uint64_t serial;
    char *text; /* a GRefString, or NULL if the record is free */
} PooledString;

typedef struct {
    Pool pool;
    uint64_t serial;
    size_t n_bytes, collect_at;
} Strings;

typedef struct {
    Unit *unit;
    const Statement *statement;
    const GpssSpan *site;
} QueuedCommand;

typedef struct {
    int64_t xact;
    int32_t block;
} StopCondition;

typedef struct {
    int64_t position, xact;
} Attempt;

typedef struct {
    Id *ids;
    int32_t length, capacity;
    const Cell *element; /* the last of a matrix that was read */
} Consulted;

typedef struct {
    Slot variable;
    const Statement *definition;
    bool is_on;
} Integral;

typedef enum {
    MOTION_NONE,
    MOTION_TO_COUNT, /* START or CONTINUE */
    MOTION_BY_STEPS,
} Motion;

/* What went wrong, until the run has wound down far enough to tell it. */
typedef struct {
    GpssSimStatus status; /* PAUSED while all is well */
    const char *code, *remedy;
    char *cause;
    const GpssSpan *span;
    const char *procedure;
    GpssStop told;
    char *message;
} Failure;

struct GpssSim {
    /* The inner loop's own. */
    int64_t position;
    int64_t pause_at; /* the inner loop ends here; 0 calls the scheduler's attention at once */
    double clock;
    Id active;
    Id subject;    /* whose attributes SNAs read; the active one, but for the time of an operand */
    Id retired;    /* the last one destroyed, kept so that it can still be read */
    Block *blocks; /* from 1, with a trap past the last */
    Name *names;
    Pool xacts;
    Chain current_chain;
    int64_t last_xact_number, termination_count;
    int32_t n_xacts, n_cancelled_events;
    /* Of new events. Each cancelling changes it, and it is odd, so a cancelled event never has its
     * transaction's ticket again. */
    uint32_t ticket;
    bool follows_moves;  /* something needs to hear of every block entry */
    int32_t fuel;        /* work until the next look at the outside world */
    GpssChanges changes; /* that the host has not been told of */
    GpssChanges reader;  /* the bit of the watch that is being evaluated */
    GpssChanges clock_readers, subject_readers, termination_readers;
    Future future;

    GpssModel *model;
    GpssSettings settings;
    GpssRunOptions *options;
    GpssFiles *files;
    GHashTable *written_files; /* path -> text, both GRefString */
    OpenedFiles opened;
    GPtrArray *units; /* those whose code may still run */
    GpssSimHost host;

    int32_t n_blocks, n_names, names_capacity, next_system_number;
    Symbols *symbols;
    Slot tie_stream, generate_stream, advance_stream, transfer_stream;
    GPtrArray *entities; /* by Id */
    IntMap entity_ids;   /* by kind and number */
    size_t entity_bytes; /* what they hold besides their records */
    Pool parameters, memberships;
    IntMap xact_ids; /* by number; kept from the first search on */
    bool xacts_are_indexed;
    IntMap families; /* their ends on each match chain, by block and assembly set */
    IntMap jumps;    /* counts, by the two blocks */
    SpareNormal spare_normal;
    Strings strings;
    Machine machine;

    GQueue commands, experiment_commands; /* QueuedCommand */
    bool conducting;                      /* an experiment, whose frames are the machine's lowest */
    guint n_options_queued;               /* of options->commands */
    bool exit_wanted;
    Motion motion;
    const GpssSpan *motion_site; /* the command that began it */
    int64_t start_count, steps_end;
    int64_t earlier_terminations; /* before the last START or CLEAR */
    bool report_at_end, halted, skips_rmult;
    int32_t n_reports;
    double start_time;
    double warmup; /* infinite once it is over */

    GArray *stop_conditions;
    Attempt announced, stopped; /* the last that paused the run, and must not again */
    bool follows_counts;   /* of blocks: a watch reads them, or a transaction has waited on them */
    bool plans_are_stale;  /* a command may have changed what the fast path relies on */
    uint64_t n_unbindings; /* of all the blocks at once */
    bool may_form_cohorts; /* nobody watches the attempts */
    GSList *cohorts;

    GArray *integrals;
    double integration_step;

    /* Set for the time of one evaluation or block. */
    const GpssSpan *site;
    bool consulting, watching, tries_typed_block;
    Id upcoming; /* a command's subject from the FEC, whose M1 runs to its departure */
    Consulted consulted;
    GArray *moves;        /* GpssMove, not yet told to the host */
    Entity blank;         /* what a watch reads in place of an entity that does not exist */
    RandomStream scratch; /* and what it draws from */

    GpssWorldFaults world_faults; /* met so far */
    bool seeds_are_settled;       /* see related-streams.h */
    GpssReseeding reseeding;
    bool warned_of_standstill;
    Failure failure;
    bool pause_wanted;
    int64_t turns;             /* of PLUS loops and integration */
    int64_t elapsed, began_at; /* microseconds, for the timeout */
};

static inline Xact *xact_at(const GpssSim *sim, Id id)
{
    return pool_at(&sim->xacts, id);
}

static inline Id xact_id(const GpssSim *sim, const Xact *xact)
{
    return pool_id(&sim->xacts, xact);
}

/* Whoever entered a block and not the next one is still in it, so a transaction that goes straight
 * on need only be counted in. The balance makes up for births, deaths and jumps. */
static inline int32_t block_count_residents(const Block *block)
{
    return (int32_t)(block->entries - block[1].entries + block->balance);
}

/* Balances an entry by a transaction that did not come from the block above. */
static inline void block_balance_arrival(Block *block)
{
    block[-1].balance++;
}

/* Balances the exit of a transaction that does not go to the block below. */
static inline void block_balance_departure(Block *block)
{
    block->balance--;
}

static inline Entity *entity_at(const GpssSim *sim, Id id)
{
    return sim->entities->pdata[id];
}

static inline Membership *membership_at(const GpssSim *sim, Id id)
{
    return pool_at(&sim->memberships, id);
}

static inline Parameter *parameter_at(const GpssSim *sim, Id id)
{
    return pool_at(&sim->parameters, id);
}
