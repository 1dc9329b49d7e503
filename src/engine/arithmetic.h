/* The operators. Integers stay integers while they fit 32 bits. */
#pragma once

#include "engine/operand.h"

static inline Cell arithmetic_real(GpssSim *sim, double number)
{
    if (RARELY(!isfinite(number))) {
        sim_fail(sim, FAULT_NO_RESULT);
        return cell_real(0);
    }
    return cell_real(number);
}

static inline bool are_whole(Cell left, Cell right)
{
    return left.kind == GPSS_VALUE_INTEGER && right.kind == GPSS_VALUE_INTEGER;
}

static inline Cell arithmetic_result(GpssSim *sim, double number, Cell left, Cell right)
{
    return are_whole(left, right) ? cell_whole(number) : arithmetic_real(sim, number);
}

static inline Cell arithmetic_unary(GpssSim *sim, GpssOperator op, Cell operand)
{
    double number = cell_number(sim, operand);
    return op == GPSS_OP_NOT ? cell_truth(number == 0)
                             : arithmetic_result(sim, 0 - number, operand, operand);
}

/* Kept out of the machine's loop. The rare ones are powers, remainders and whole division. */
Cell arithmetic_fail_division(GpssSim *sim);
Cell arithmetic_rare(GpssSim *sim, GpssOperator op, double left, double right, bool is_whole);

static ALWAYS_INLINE Cell arithmetic_binary(GpssSim *sim, GpssOperator op, Cell left, Cell right)
{
    double a = cell_number(sim, left), b = cell_number(sim, right);
    switch (op) {
    case GPSS_OP_ADD:
        return arithmetic_result(sim, a + b, left, right);
    case GPSS_OP_SUBTRACT:
        return arithmetic_result(sim, a - b, left, right);
    case GPSS_OP_MULTIPLY:
        return arithmetic_result(sim, a * b, left, right);
    case GPSS_OP_DIVIDE:
        return USUALLY(b != 0) ? arithmetic_real(sim, a / b) : arithmetic_fail_division(sim);
    case GPSS_OP_LESS:
        return cell_truth(a < b);
    case GPSS_OP_LESS_EQUAL:
        return cell_truth(a <= b);
    case GPSS_OP_GREATER:
        return cell_truth(a > b);
    case GPSS_OP_GREATER_EQUAL:
        return cell_truth(a >= b);
    case GPSS_OP_EQUAL:
        return cell_truth(a == b);
    case GPSS_OP_NOT_EQUAL:
        return cell_truth(a != b);
    case GPSS_OP_AND:
        return cell_truth(a != 0 && b != 0);
    case GPSS_OP_OR:
        return cell_truth(a != 0 || b != 0);
    default:
        return arithmetic_rare(sim, op, a, b, are_whole(left, right));
    }
}
