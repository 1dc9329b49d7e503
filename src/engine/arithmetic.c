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

    double dividend = trunc(left.number), divisor = trunc(right.number);
    if (divisor == 0 || (op == GPSS_OP_REMAINDER && divisor < 0))
        return arithmetic_fail_division(sim);
    bool small = fabs(dividend) < 0x1p53 && fabs(divisor) < 0x1p53;
    double remainder =
        small ? (double)((int64_t)dividend % (int64_t)divisor) : fmod(dividend, divisor);
    return cell_whole(op == GPSS_OP_REMAINDER ? remainder : (dividend - remainder) / divisor);
}
