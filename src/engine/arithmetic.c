#include "engine/arithmetic.h"

Cell arithmetic_fail_division(GpssSim *sim)
{
    sim_fail(sim, FAULT_DIVISION);
    return cell_whole(0);
}

Cell arithmetic_rare(GpssSim *sim, GpssOperator op, Cell left, Cell right)
{
    if (op == GPSS_OP_POWER) {
        Cell power = arithmetic_real(sim, pow(left.number, right.number));
        return right.number >= 0 ? arithmetic_result(sim, power.number, left, right) : power;
    }

    /* The usual case needs no wide division. */
    if (left.number >= 0 && left.number <= INT32_MAX && right.number >= 1 &&
        right.number <= INT32_MAX) {
        uint32_t dividend = (uint32_t)left.number, divisor = (uint32_t)right.number;
        return cell_count(op == GPSS_OP_REMAINDER ? dividend % divisor : dividend / divisor);
    }
    double dividend = trunc(left.number), divisor = trunc(right.number);
    if (divisor == 0 || (op == GPSS_OP_REMAINDER && divisor < 0))
        return arithmetic_fail_division(sim);
    double remainder = fmod(dividend, divisor);
    return cell_whole(op == GPSS_OP_REMAINDER ? remainder : (dividend - remainder) / divisor);
}
