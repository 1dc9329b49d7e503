#include "engine/machine.h"

#include "base/i18n.h"
#include "engine/arithmetic.h"
#include "engine/commands.h"
#include "engine/matrix.h"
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

static inline void reserve(Machine *machine, int32_t n_cells)
{
    if (RARELY(machine->depth + n_cells > machine->capacity)) {
        machine->capacity = machine->depth + n_cells + machine->capacity / 2;
        machine->stack = g_renew(Cell, machine->stack, machine->capacity);
    }
}

static inline void push_unspecified(Machine *machine, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        machine->stack[machine->depth++] = CELL_UNSPECIFIED;
}

/* The arguments are on the stack, and become its first locals. */
static inline void push_frame(Machine *machine, const Code *code)
{
    if (RARELY(machine->n_frames == machine->frames_capacity)) {
        machine->frames_capacity = MAX(8, 2 * machine->frames_capacity);
        machine->frames = g_renew(Frame, machine->frames, machine->frames_capacity);
    }
    machine->frames[machine->n_frames++] = (Frame){code, 0, machine->depth - code->n_arguments};
    reserve(machine, code->n_locals + code->most_depth);
    push_unspecified(machine, code->n_locals - code->n_arguments);
}

static void trace_call(GpssSim *sim, const Code *procedure)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int32_t i = procedure->n_arguments; i > 0; i--) {
        g_autofree char *text = cell_show(sim, sim->machine.stack[sim->machine.depth - i]);
        g_string_append_printf(line, "%s%s", text, i > 1 ? ", " : "");
    }
    sim_journal(sim, _("Call of %s(%s)"), procedure->procedure->name, line->str);
}

static bool counts_match(GpssSim *sim, const Code *procedure, int32_t n_arguments)
{
    if (n_arguments != procedure->n_arguments)
        sim_fail(sim, FAULT_ARGUMENT_COUNT, procedure->procedure->name,
                 AS_TEXT(procedure->n_arguments), AS_TEXT(n_arguments));
    return !sim_failed(sim);
}

static void call(GpssSim *sim, const Instruction *instruction)
{
    const Code *procedure = sim->names[instruction->a].procedure;
    if (!procedure || procedure->procedure->is_experiment) {
        sim_fail(sim, FAULT_NO_PROCEDURE, name_text(sim, instruction->a));
    } else if (sim->machine.n_frames >= LIMIT_CALL_DEPTH) {
        sim_fail(sim, FAULT_TOO_DEEP, AS_TEXT(LIMIT_CALL_DEPTH));
    } else if (counts_match(sim, procedure, instruction->count) && sim_turn(sim)) {
        if (sim->settings.plus_trace)
            trace_call(sim, procedure);
        push_frame(&sim->machine, procedure);
    }
}

/* A temporary matrix lies on the stack above the locals: the number of its dimensions, their
 * sizes, its elements. Its local holds where that starts. */
static void new_matrix(GpssSim *sim, int32_t local, int32_t n_dimensions)
{
    Machine *machine = &sim->machine;
    const Frame *frame = &machine->frames[machine->n_frames - 1];
    machine->depth -= n_dimensions;
    Matrix matrix;
    if (!matrix_shape(sim, &matrix, machine->stack + machine->depth, n_dimensions))
        return;
    if (machine->depth + matrix.n_elements > LIMIT_ELEMENTS) {
        sim_fail(sim, FAULT_TOO_BIG, gpss_number_count(LIMIT_ELEMENTS).text);
        return;
    }
    reserve(machine, 1 + n_dimensions + matrix.n_elements + frame->code->most_depth);
    machine->stack[frame->base + local] = cell_whole(machine->depth);
    machine->stack[machine->depth++] = cell_whole(n_dimensions);
    for (int32_t i = 0; i < n_dimensions; i++)
        machine->stack[machine->depth++] = cell_whole(matrix.sizes[i]);
    push_unspecified(machine, matrix.n_elements);
}

static Cell *local_element(GpssSim *sim, Cell local, const Cell *indices, int32_t count)
{
    if (local.kind == GPSS_VALUE_UNSPECIFIED) {
        sim_fail(sim, FAULT_UNSPECIFIED);
        return NULL;
    }
    Cell *header = sim->machine.stack + (int32_t)local.number;
    Matrix matrix = {.n_dimensions = (int32_t)header->number};
    for (int32_t i = 0; i < matrix.n_dimensions; i++)
        matrix.sizes[i] = (int32_t)header[1 + i].number;
    matrix.elements = header + 1 + matrix.n_dimensions;
    return matrix_element(sim, &matrix, indices, count);
}

/* `cells` holds the matrix's number, then the indices. */
static Cell *global_element(GpssSim *sim, const Instruction *instruction, const Cell *cells)
{
    Entity *entity = instruction->a ? entity_named(sim, GPSS_ENTITY_MATRIX, instruction->a)
                                    : entity_get(sim, GPSS_ENTITY_MATRIX, cell_number(sim, *cells));
    if (!entity)
        return NULL;
    if (instruction->opcode != OP_SET_ELEMENT) {
        entity_consulted(sim, entity);
        if (entity == &sim->blank) {
            entity->value = cell_whole(0);
            return &entity->value;
        }
    } else if (sim->watching) {
        sim_fail(sim, FAULT_WATCH_CHANGES);
        return NULL;
    } else {
        entity_changed(sim, entity);
    }
    if (instruction->opcode == OP_MX)
        return matrix_element_in_plane(sim, &entity->matrix, cells[1], cells[2]);
    return matrix_element(sim, &entity->matrix, cells + 1, instruction->count);
}

static void access_element(GpssSim *sim, const Instruction *instruction)
{
    Machine *machine = &sim->machine;
    Opcode opcode = instruction->opcode;
    bool sets = opcode == OP_SET_ELEMENT || opcode == OP_SET_LOCAL_ELEMENT;
    bool local = opcode == OP_LOCAL_ELEMENT || opcode == OP_SET_LOCAL_ELEMENT;
    Cell value = machine->stack[machine->depth - 1];
    machine->depth -= instruction->count + sets + !local;

    const Cell *cells = machine->stack + machine->depth;
    const Cell *locals = machine->stack + machine->frames[machine->n_frames - 1].base;
    Cell *element = local ? local_element(sim, locals[instruction->a], cells, instruction->count)
                          : global_element(sim, instruction, cells);
    if (element && sets)
        *element = value;
    else if (element)
        machine->stack[machine->depth++] = *element;
}

/* Points the failure at the innermost PLUS statement, which says more than the block does. */
static void locate_failure(GpssSim *sim, int32_t first_frame)
{
    const Machine *machine = &sim->machine;
    for (int32_t i = machine->n_frames - 1; i >= first_frame && !sim->failure.span; i--) {
        const Frame *frame = &machine->frames[i];
        if (frame->code->procedure && !sim->failure.procedure)
            sim->failure.procedure = frame->code->procedure->name;
        sim->failure.span = frame->code->instructions[MAX(frame->next - 1, 0)].span;
    }
}

typedef struct {
    int32_t first_frame;
    bool may_wait; /* nothing of the evaluation is on the C stack but this call */
    uint64_t first_serial;
} Activation;

/* Whether the machine goes on after it. */
static bool call_library(GpssSim *sim, const Instruction *instruction, Activation activation)
{
    Machine *machine = &sim->machine;
    int32_t first = machine->depth - instruction->count;
    bool is_command = instruction->builtin == GPSS_BUILTIN_DOCOMMAND;
    Cell result = cell_whole(0);
    if (!is_command)
        result =
            library_call(sim, instruction->builtin, machine->stack + first, instruction->count);
    else if (activation.may_wait)
        commands_do(sim, machine->stack[first], instruction->span);
    else
        sim_fail(sim, FAULT_NOT_IN_EXPERIMENT);
    machine->depth = first;
    machine->stack[machine->depth++] = result;
    if (strings_want_sweeping(sim))
        strings_sweep(sim, activation.first_serial);
    return !is_command && !(activation.may_wait && sim->exit_wanted);
}

static bool loop_back(GpssSim *sim, Activation activation)
{
    if (strings_want_sweeping(sim))
        strings_sweep(sim, activation.first_serial);
    return sim_turn(sim) && !(activation.may_wait && sim->pause_wanted);
}

/* The instructions that may evaluate further, move the stack or change the frame. They see the
 * machine's state in memory. Returns whether the machine goes on. */
static bool execute_with_care(GpssSim *sim, const Instruction *instruction, Activation activation)
{
    Machine *machine = &sim->machine;
    Frame *frame = &machine->frames[machine->n_frames - 1];
    Cell value;
    switch (instruction->opcode) {
    case OP_SNA_AT:
        value = machine->stack[machine->depth - 1];
        value = sna_read_at(sim, instruction->sna, cell_number(sim, value));
        machine->stack[machine->depth - 1] = value;
        return true;
    case OP_BUILTIN:
        return call_library(sim, instruction, activation);
    case OP_CALL:
        call(sim, instruction);
        return true;
    case OP_NEW_MATRIX:
        new_matrix(sim, instruction->a, instruction->count);
        return true;
    case OP_JUMP:
        frame->next = instruction->a;
        return loop_back(sim, activation);
    default:
        access_element(sim, instruction);
        return true;
    }
}

/* Runs until the activation's first frame returns, leaving its result on the stack, and says
 * whether it did. The simple instructions keep the machine's state in registers. */
static bool execute(GpssSim *sim, Activation activation)
{
    Machine *machine = &sim->machine;
    for (;;) {
        int32_t level = machine->n_frames - 1, base = machine->frames[level].base;
        const Instruction *first = machine->frames[level].code->instructions;
        const Instruction *next = first + machine->frames[level].next, *instruction = next;
        Cell *top = machine->stack + machine->depth;
        bool simple = true;
        while (simple && !sim_failed(sim)) {
            instruction = next++;
            switch (instruction->opcode) {
            case OP_CONSTANT:
                *top++ = instruction->constant;
                break;
            case OP_STRING:
                *top++ = cell_string(sim, instruction->text);
                break;
            case OP_NAME:
                *top++ = name_value(sim, instruction->a);
                break;
            case OP_NAME_NUMBER:
                *top++ = name_number(sim, instruction->a);
                break;
            case OP_NAME_AS_IT_IS:
                *top++ = sim->names[instruction->a].value;
                break;
            case OP_LOCAL:
                *top++ = machine->stack[base + instruction->a];
                break;
            case OP_SNA: {
                /* A variable or function is evaluated above us, and may move the stack. */
                machine->depth = (int32_t)(top - machine->stack);
                Cell value = sna_read(sim, instruction->sna, instruction->a);
                top = machine->stack + machine->depth;
                *top++ = value;
                break;
            }
            case OP_TRUNCATE:
                if (top[-1].kind == GPSS_VALUE_REAL)
                    top[-1] = cell_whole(trunc(top[-1].number));
                break;
            case OP_UNARY:
                top[-1] = arithmetic_unary(sim, instruction->op, top[-1]);
                break;
            case OP_BINARY:
                top--;
                top[-1] = arithmetic_binary(sim, instruction->op, top[-1], top[0]);
                break;
            case OP_BINARY_CONSTANT:
                top[-1] = arithmetic_binary(sim, instruction->op, top[-1], instruction->constant);
                break;
            case OP_DROP:
                top--;
                break;
            case OP_JUMP:
                simple = first + instruction->a >= next;
                next = simple ? first + instruction->a : next;
                break;
            case OP_JUMP_UNLESS:
                if (cell_number(sim, *--top) == 0 && !sim_failed(sim))
                    next = first + instruction->a;
                break;
            case OP_SET_NAME:
                name_assign(sim, instruction->a, *--top);
                break;
            case OP_SET_LOCAL:
                machine->stack[base + instruction->a] = *--top;
                break;
            default:
                simple = false;
            }
        }
        machine->depth = (int32_t)(top - machine->stack);
        machine->frames[level].next = (int32_t)(next - first);
        if (sim_failed(sim))
            return false;

        if (instruction->opcode == OP_RETURN) {
            machine->stack[base] = top[-1];
            machine->depth = base + 1;
            if (--machine->n_frames == activation.first_frame)
                return true;
        } else if (!execute_with_care(sim, instruction, activation) || sim_failed(sim)) {
            if (sim_failed(sim) && machine->n_frames > level)
                machine->frames[level].next = (int32_t)(next - first);
            return false;
        }
    }
}

Cell machine_evaluate(GpssSim *sim, const Code *code)
{
    Machine *machine = &sim->machine;
    Activation activation = {machine->n_frames, false, sim->strings.serial};
    int32_t depth = machine->depth;
    push_frame(machine, code);
    bool returned = execute(sim, activation);
    if (RARELY(!returned))
        locate_failure(sim, activation.first_frame);
    machine->n_frames = activation.first_frame;
    machine->depth = depth;
    return returned ? machine->stack[depth] : cell_whole(0);
}

void machine_begin_experiment(GpssSim *sim, const Code *experiment, const Operand *arguments,
                              int32_t n_arguments)
{
    Machine *machine = &sim->machine;
    if (!counts_match(sim, experiment, n_arguments))
        return;
    for (int32_t i = 0; i < n_arguments; i++) {
        Cell value = operand_stored(sim, &arguments[i]);
        reserve(machine, 1);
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
