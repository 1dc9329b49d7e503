"""Textbook results that the examples are held to. Rates are per unit of time."""
from collections.abc import Sequence
from math import exp, factorial


def erlang_c(servers: int, offered: float) -> float:
    """The share of requests that wait in M/M/n."""
    all_busy = offered**servers / factorial(servers) / (1 - offered / servers)
    return all_busy / (all_busy + sum(offered**k / factorial(k) for k in range(servers)))


def mmn_wait(rate: float, service: float, servers: int = 1) -> float:
    return erlang_c(servers, rate * service) * service / (servers - rate * service)


def mm1_loss(load: float, places: int) -> float:
    return load ** (places + 1) / sum(load**k for k in range(places + 2))


def uniform_square(low: float, high: float) -> float:
    """The mean square of a uniform distribution."""
    return (low * low + low * high + high * high) / 3


def priority_waits(classes: Sequence[tuple[float, float, float]]) -> list[float]:
    """Cobham's formula. A class is its rate, and the mean and mean square of its service; the
    most urgent comes first. For one class this is the Pollaczek-Khinchine formula."""
    work_left = sum(rate * square / 2 for rate, _, square in classes)
    waits, load = [], 0.0
    for rate, mean, _ in classes:
        waits.append(work_left / ((1 - load) * (1 - load - rate * mean)))
        load += rate * mean
    return waits


def stay_with_breakdowns(rate: float, service: float, uptime: float, repair: float) -> float:
    """Avi-Itzhak and Naor's model A, for a fixed service and exponential uptimes and repairs."""
    in_order = uptime / (uptime + repair)
    completion = service / in_order
    completion_square = completion**2 + service / uptime * 2 * repair**2
    wait = rate * completion_square / (2 * (1 - rate * completion))
    return wait + (1 - in_order) * repair + completion


def poisson_excess(mean: float, level: int) -> float:
    """By how much a Poisson variable exceeds the level, on average."""
    short = sum((level - k) * exp(-mean) * mean**k / factorial(k) for k in range(level))
    return mean - level + short


def mean_value_analysis(users: int, thinking: float, demands: list[float]) -> tuple[float, float]:
    """The throughput and the response time of a closed network of single servers."""
    present = [0.0] * len(demands)
    throughput = response = 0.0
    for population in range(1, users + 1):
        stays = [demand * (1 + ahead) for demand, ahead in zip(demands, present)]
        response = sum(stays)
        throughput = population / (thinking + response)
        present = [throughput * stay for stay in stays]
    return throughput, response
