#include "engine/machine.h"

#include "base/i18n.h"
#include "engine/arithmetic.h"
#include "engine/commands.h"
#include "engine/duty.h"
#include "engine/machine-matrices.h"
#include "engine/plus/library.h"
#include "engine/string-pool.h"

#include <string.h>

void machine_clear(Machine *machine)
{
    g_free(machine->stack);
    g_free(machine->frames);
}

void machine_detach(Machine *machine)
{
    Cell *stack = g_new(Cell, machine->capacity);
    if (machine->depth)
        memcpy(stack, machine->stack, machine->depth * sizeof(Cell));
    machine->stack = stack;
    machine->frames = g_memdup2(machine->frames, machine->n_frames * sizeof(Frame));
    machine->frames_capacity = machine->n_frames;
}

static inline Frame *add_frame(Machine *machine)
{
    if (RARELY(machine->n_frames == machine->frames_capacity)) {
        machine->frames_capacity = MAX(8, 2 * machine->frames_capacity);
        machine->frames = g_renew(Frame, machine->frames, machine->frames_capacity);
    }
    return &machine->frames[machine->n_frames++];
}

/* The arguments are on the stack, and become its first locals. */
static inline void push_frame(Machine *machine, const Code *code)
{
    *add_frame(machine) = (Frame){code, 0, machine->depth - code->n_arguments};
    machine_reserve(machine, code->n_locals + code->most_depth);
    machine_push_unspecified(machine, code->n_locals - code->n_arguments);
}

static void trace_call(GpssSim *sim, const Code *procedure)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int32_t i = procedure->n_arguments; i > 0; i--) {
        g_autofree char *text = cell_show(sim, sim->machine.stack[sim->machine.depth - i]);
        g_string_append_printf(line, "%s%s", text, i > 1 ? ", " : "");
    }
    sim_journal(sim, _("Call of %s(%s)"), gpss_model_spell(sim->model, procedure->procedure->name),
                line->str);
}

static bool counts_match(GpssSim *sim, const Code *procedure, int32_t n_arguments)
{
    if (n_arguments != procedure->n_arguments)
        sim_fail(sim, FAULT_ARGUMENT_COUNT,
                 gpss_model_spell(sim->model, procedure->procedure->name),
                 AS_TEXT(procedure->n_arguments), AS_TEXT(n_arguments));
    return !sim_failed(sim);
}

static void call(GpssSim *sim, const Instruction *instruction)
{
    const Code *procedure = sim->names[instruction->a].procedure;
    if (!procedure || procedure->procedure->is_experiment) {
        sim_fail(sim, FAULT_NO_PROCEDURE, name_title(sim, instruction->a));
    } else if (sim->machine.n_frames >= LIMIT_CALL_DEPTH) {
        sim_fail(sim, FAULT_TOO_DEEP, AS_TEXT(LIMIT_CALL_DEPTH));
    } else if (counts_match(sim, procedure, instruction->count) && sim_turn(sim)) {
        if (sim->settings.plus_trace)
            trace_call(sim, procedure);
        push_frame(&sim->machine, procedure);
    }
}

/* Points the failure at the innermost PLUS statement, which says more than the block does. */
static void locate_failure(GpssSim *sim, int32_t first_frame)
{
    const Machine *machine = &sim->machine;
    for (int32_t i = machine->n_frames - 1; i >= first_frame && !sim->failure.span; i--) {
        const Frame *frame = &machine->frames[i];
        if (frame->code->procedure && !sim->failure.procedure)
            sim->failure.procedure = gpss_model_spell(sim->model, frame->code->procedure->name);
        sim->failure.span = frame->code->instructions[MAX(frame->next - 1, 0)].span;
    }
}

typedef struct {
    int32_t first_frame;
    bool may_wait; /* nothing of the evaluation is on the C stack but this call */
    uint64_t first_serial;
} Activation;

static inline void sweep_strings(GpssSim *sim, uint64_t first_serial)
{
    if (strings_want_sweeping(sim))
        strings_sweep(sim, first_serial);
}

/* Whether the machine goes on after it. */
static bool call_command(GpssSim *sim, const Instruction *instruction, Activation activation)
{
    Machine *machine = &sim->machine;
    int32_t first = machine->depth - instruction->count;
    bool is_exit = instruction->builtin == GPSS_BUILTIN_EXIT;
    if (is_exit)
        library_call(sim, instruction->builtin, machine->stack + first, instruction->count);
    else if (activation.may_wait)
        commands_do(sim, machine->stack[first], instruction->span);
    else
        sim_fail(sim, FAULT_NOT_IN_EXPERIMENT);
    machine->depth = first;
    machine->stack[machine->depth++] = cell_whole(0);
    sweep_strings(sim, activation.first_serial);
    return is_exit && !activation.may_wait;
}

static bool loop_back(GpssSim *sim, Activation activation)
{
    sweep_strings(sim, activation.first_serial);
    return sim_turn(sim) && !(activation.may_wait && sim->pause_wanted);
}

/* The instructions that may change the frame or wait, and a jump back. They see the machine's state
 * in memory. Returns whether the machine goes on. */
static bool execute_with_care(GpssSim *sim, const Instruction *instruction, Activation activation)
{
    Machine *machine = &sim->machine;
    Frame *frame = &machine->frames[machine->n_frames - 1];
    switch (instruction->opcode) {
    case OP_COMMAND:
        return call_command(sim, instruction, activation);
    case OP_CALL:
        call(sim, instruction);
        return true;
    case OP_NEW_MATRIX:
        machine_new_matrix(sim, instruction->a, instruction->count);
        return true;
    default:
        frame->next = instruction->a;
        return loop_back(sim, activation);
    }
}

static inline Cell read_string(GpssSim *sim, const Instruction *instruction)
{
    Name *name = &sim->names[instruction->a];
    if (name->value.kind == GPSS_VALUE_STRING)
        return name->value;
    Cell string = cell_string(sim, instruction->text);
    if (instruction->a)
        *name = (Name){string, NAME_LITERAL};
    return string;
}

/* The part of the machine's state that simple instructions keep out of memory. */
typedef struct {
    const Instruction *first, *next;
    Cell *top;
    int32_t base;
    uint64_t first_serial; /* of the activation */
} Registers;

static ALWAYS_INLINE void push_local(const Machine *machine, const Instruction *instruction,
                                     Registers *r)
{
    *r->top++ = cell_read(&machine->stack[r->base + instruction->a]);
}

/* A jump through the table of opcodes costs more than these instructions do, so an instruction
 * that they often follow does them too. */
static ALWAYS_INLINE void push_further(const Machine *machine, Registers *r)
{
    if (r->next->opcode == OP_LOCAL)
        push_local(machine, r->next++, r);
    while (r->next->opcode == OP_CONSTANT)
        *r->top++ = r->next++->constant;
}

static ALWAYS_INLINE void set_local(const Machine *machine, const Instruction *instruction,
                                    Registers *r)
{
    machine->stack[r->base + instruction->a] = cell_read(--r->top);
    push_further(machine, r);
}

static ALWAYS_INLINE void jump_unless(GpssSim *sim, const Instruction *jump, Cell condition,
                                      Registers *r)
{
    if (cell_number(sim, condition) == 0 && !sim_failed(sim))
        r->next = r->first + jump->a;
}

static ALWAYS_INLINE void push_or_branch(GpssSim *sim, Cell result, Registers *r)
{
    if (r->next->opcode != OP_JUMP_UNLESS || sim_failed(sim)) {
        *r->top++ = result;
        return;
    }
    jump_unless(sim, r->next++, result, r);
    push_further(&sim->machine, r);
}

static ALWAYS_INLINE void call_library(GpssSim *sim, const Instruction *instruction, Registers *r)
{
    /* A journal's listener may evaluate a watch above us, and move the stack. */
    Machine *machine = &sim->machine;
    machine->depth = (int32_t)(r->top - machine->stack);
    Cell result =
        library_call(sim, instruction->builtin, r->top - instruction->count, instruction->count);
    machine->depth += 1 - instruction->count;
    r->top = machine->stack + machine->depth;
    r->top[-1] = result;
    sweep_strings(sim, r->first_serial);
}

static ALWAYS_INLINE void access_local_element(GpssSim *sim, const Instruction *instruction,
                                               Registers *r)
{
    bool sets = instruction->opcode == OP_SET_LOCAL_ELEMENT;
    r->top -= instruction->count + sets;
    Cell *element = machine_local_element(sim, sim->machine.stack[r->base + instruction->a], r->top,
                                          instruction->count);
    if (!sets)
        *r->top++ = element ? *element : cell_whole(0);
    else if (element)
        *element = r->top[instruction->count];
}

/* Whether the instruction was a simple one, and has been done with no failure. */
static ALWAYS_INLINE bool execute_simple(GpssSim *sim, const Instruction *instruction, Registers *r)
{
    Machine *machine = &sim->machine;
    switch (instruction->opcode) {
    case OP_CONSTANT:
        *r->top++ = instruction->constant;
        push_further(machine, r);
        return true;
    case OP_STRING:
        *r->top++ = read_string(sim, instruction);
        break;
    case OP_NAME:
        *r->top++ = name_value(sim, instruction->a);
        break;
    case OP_NAME_NUMBER:
        *r->top++ = name_number(sim, instruction->a);
        break;
    case OP_NAME_AS_IT_IS:
        *r->top++ = sim->names[instruction->a].value;
        return true;
    case OP_LOCAL:
        push_local(machine, instruction, r);
        push_further(machine, r);
        return true;
    case OP_SNA: {
        /* A variable or function is evaluated above us, and may move the stack. */
        machine->depth = (int32_t)(r->top - machine->stack);
        Cell value = sna_read(sim, instruction->sna, instruction->a);
        r->top = machine->stack + machine->depth;
        *r->top++ = value;
        break;
    }
    case OP_SNA_AT: {
        machine->depth = (int32_t)(r->top - machine->stack);
        Cell value = sna_read_at(sim, instruction->sna, cell_number(sim, r->top[-1]));
        r->top = machine->stack + machine->depth;
        r->top[-1] = value;
        break;
    }
    case OP_BUSY_ON_DUTY:
        r->top[-1] = duty_read(sim, cell_number(sim, r->top[-1]));
        break;
    case OP_MX:
    case OP_ELEMENT:
        r->top -= instruction->count;
        r->top[-1] = machine_read_element(sim, instruction, r->top - 1);
        break;
    case OP_SET_ELEMENT:
        r->top -= instruction->count + 2;
        machine_set_element(sim, instruction, r->top);
        break;
    case OP_LOCAL_ELEMENT:
    case OP_SET_LOCAL_ELEMENT:
        access_local_element(sim, instruction, r);
        break;
    case OP_BUILTIN:
        call_library(sim, instruction, r);
        if (r->next->opcode == OP_SET_LOCAL && !sim_failed(sim))
            set_local(machine, r->next++, r);
        break;
    case OP_NUMERIC:
        r->top -= instruction->count - 1;
        r->top[-1] =
            library_call_numeric(sim, instruction->builtin, r->top - 1, instruction->count);
        break;
    case OP_TRUNCATE:
        if (r->top[-1].kind == GPSS_VALUE_REAL)
            r->top[-1] = cell_whole(trunc(r->top[-1].number));
        return true;
    case OP_UNARY:
        r->top[-1] = arithmetic_unary(sim, instruction->op, r->top[-1]);
        break;
    case OP_BINARY:
        r->top -= 2;
        push_or_branch(sim, arithmetic_binary(sim, instruction->op, r->top[0], r->top[1]), r);
        break;
    case OP_BINARY_CONSTANT:
        r->top--;
        push_or_branch(sim, arithmetic_binary(sim, instruction->op, *r->top, instruction->constant),
                       r);
        break;
    case OP_DROP:
        r->top--;
        push_further(machine, r);
        return true;
    case OP_JUMP:
        if (r->first + instruction->a < r->next)
            return false;
        r->next = r->first + instruction->a;
        return true;
    case OP_JUMP_UNLESS:
        jump_unless(sim, instruction, *--r->top, r);
        break;
    case OP_SET_NAME:
        name_assign(sim, instruction->a, *--r->top);
        break;
    case OP_SET_LOCAL:
        set_local(machine, instruction, r);
        return true;
    case OP_COMMAND:
    case OP_CALL:
    case OP_RETURN:
    case OP_NEW_MATRIX:
        return false;
    default:
        __builtin_unreachable();
    }
    return !sim_failed(sim);
}

/* Returns the instruction that is not simple, or the one that failed. */
static ALWAYS_INLINE const Instruction *execute_while_simple(GpssSim *sim, Registers *registers)
{
    const Instruction *instruction;
    do
        instruction = registers->next++;
    while (execute_simple(sim, instruction, registers));
    return instruction;
}

/* Runs until the activation's first frame returns, leaving its result on the stack, and says
 * whether it did. */
static G_GNUC_NO_INLINE bool execute(GpssSim *sim, Activation activation)
{
    Machine *machine = &sim->machine;
    while (!sim_failed(sim)) {
        int32_t level = machine->n_frames - 1;
        const Frame *frame = &machine->frames[level];
        const Instruction *first = frame->code->instructions;
        Registers r = {first, first + frame->next, machine->stack + machine->depth, frame->base,
                       activation.first_serial};
        const Instruction *instruction = execute_while_simple(sim, &r);
        machine->depth = (int32_t)(r.top - machine->stack);
        machine->frames[level].next = (int32_t)(r.next - first);
        if (sim_failed(sim))
            return false;

        if (instruction->opcode == OP_RETURN) {
            machine->stack[r.base] = cell_read(r.top - 1);
            machine->depth = r.base + 1;
            if (--machine->n_frames == activation.first_frame)
                return true;
        } else if (!execute_with_care(sim, instruction, activation) || sim_failed(sim)) {
            if (sim_failed(sim) && machine->n_frames > level)
                machine->frames[level].next = (int32_t)(r.next - first);
            return false;
        }
    }
    return false;
}

/* Takes an expression on from its first instruction that is not simple. */
static Cell finish_in_frame(GpssSim *sim, Frame frame, uint64_t first_serial)
{
    Machine *machine = &sim->machine;
    Activation activation = {machine->n_frames, false, first_serial};
    *add_frame(machine) = frame;
    bool returned = execute(sim, activation);
    if (RARELY(!returned))
        locate_failure(sim, activation.first_frame);
    machine->n_frames = activation.first_frame;
    machine->depth = frame.base;
    return returned ? machine->stack[frame.base] : cell_whole(0);
}

/* Most expressions are simple throughout, and need no frame. */
Cell machine_evaluate(GpssSim *sim, const Code *code)
{
    Machine *machine = &sim->machine;
    if (sim_failed(sim))
        return cell_whole(0);
    machine_reserve(machine, code->most_depth);
    const Instruction *first = code->instructions;
    Registers r = {first, first, machine->stack + machine->depth, machine->depth,
                   sim->strings.serial};
    const Instruction *instruction = execute_while_simple(sim, &r);
    if (instruction->opcode == OP_RETURN || sim_failed(sim)) {
        machine->depth = r.base;
        return sim_failed(sim) ? cell_whole(0) : r.top[-1];
    }
    machine->depth = (int32_t)(r.top - machine->stack);
    return finish_in_frame(sim, (Frame){code, (int32_t)(instruction - first), r.base},
                           r.first_serial);
}

bool machine_evaluate_part(GpssSim *sim, const Code *code, int32_t length, Cell *values)
{
    Machine *machine = &sim->machine;
    machine_reserve(machine, code->most_depth);
    Registers r = {code->instructions, code->instructions, machine->stack + machine->depth,
                   machine->depth};
    while (r.next < r.first + length && !sim_failed(sim))
        execute_simple(sim, r.next++, &r);
    machine->depth = r.base;
    if (sim_failed(sim))
        return false;
    memcpy(values, machine->stack + r.base, (r.top - (machine->stack + r.base)) * sizeof(Cell));
    return true;
}

void machine_begin_experiment(GpssSim *sim, const Code *experiment, const Operand *arguments,
                              int32_t n_arguments)
{
    Machine *machine = &sim->machine;
    if (!counts_match(sim, experiment, n_arguments))
        return;
    for (int32_t i = 0; i < n_arguments; i++) {
        Cell value = operand_stored(sim, &arguments[i]);
        machine_reserve(machine, 1);
        machine->stack[machine->depth++] = value;
    }
    push_frame(machine, experiment);
    sim->conducting = true;
}

void machine_resume_experiment(GpssSim *sim)
{
    if (execute(sim, (Activation){0, true, 0})) {
        machine_abandon_experiment(sim);
        sim_journal(sim, "%s", _("The experiment has ended."));
    } else if (sim_failed(sim)) {
        locate_failure(sim, 0);
    }
}

void machine_abandon_experiment(GpssSim *sim)
{
    sim->conducting = false;
    sim->machine.n_frames = 0;
    sim->machine.depth = 0;
}
