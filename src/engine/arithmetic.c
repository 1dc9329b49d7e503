#include "engine/arithmetic.h"

Cell arithmetic_fail_division(GpssSim *sim)
{
    sim_fail(sim, FAULT_DIVISION);
    return cell_whole(0);
}

Cell arithmetic_rare(GpssSim *sim, GpssOperator op, double left, double right, bool is_whole)
{
    if (op == GPSS_OP_POWER) {
        Cell power = arithmetic_real(sim, pow(left, right));
        return is_whole && right >= 0 ? cell_whole(power.number) : power;
    }

    /* The usual case needs no wide division. */
    if (left >= 0 && left <= INT32_MAX && right >= 1 && right <= INT32_MAX) {
        uint32_t dividend = (uint32_t)left, divisor = (uint32_t)right;
        return cell_count(op == GPSS_OP_REMAINDER ? dividend % divisor : dividend / divisor);
    }
    double dividend = trunc(left), divisor = trunc(right);
    if (divisor == 0 || (op == GPSS_OP_REMAINDER && divisor < 0))
        return arithmetic_fail_division(sim);
    double remainder = fmod(dividend, divisor);
    return cell_whole(op == GPSS_OP_REMAINDER ? remainder : (dividend - remainder) / divisor);
}
