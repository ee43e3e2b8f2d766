"""EFDA, Energy Efficient and Delay Aware: each application goes whole to its quickest server."""

from edgewater import Deployment, Problem


def place(problem: Problem) -> Deployment:
    deployment = Deployment(problem)
    for name in problem.apps:
        delays = {}
        for server in problem.servers:
            delay = deployment.try_admit(name, server)
            if delay is not None:
                delays[server] = delay
        if delays:
            deployment.admit(name, min(delays, key=lambda server: delays[server]))
    return deployment
