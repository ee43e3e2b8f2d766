"""The chain of benches/simulation.js in SimPy. Its links only add latency, which spares it their queues."""

import json
import random
import time
from collections.abc import Generator

import simpy

RATE, SERVICE_S, LATENCY_S, SECONDS = 40.0, 0.02, 0.005, 2000.0
Process = Generator[simpy.Event, None, None]

environment = simpy.Environment()
servers = [simpy.Resource(environment) for _ in range(3)]
draw = random.Random(1).expovariate
ages: list[float] = []


def travel() -> Process:
    born = environment.now
    for server in servers:
        yield environment.timeout(LATENCY_S)
        with server.request() as turn:
            yield turn
            yield environment.timeout(draw(1 / SERVICE_S))
    ages.append(environment.now - born)


def emit() -> Process:
    while True:
        yield environment.timeout(draw(RATE))
        environment.process(travel())


environment.process(emit())
started = time.perf_counter()
environment.run(SECONDS)
print(
    json.dumps({"tuples_per_s": len(ages) / (time.perf_counter() - started), "mean_s": sum(ages) / len(ages)})
)
