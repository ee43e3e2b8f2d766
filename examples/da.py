"""DA, the Delay Aware algorithm: each bolt goes where its own delay is least."""

from edgewater import Deployment, Problem


def place(problem: Problem) -> Deployment:
    deployment = Deployment(problem)
    for name, app in problem.apps.items():
        if not app.bolts:
            deployment.admit(name, {})
        for bolt in app.bolts:
            delays = {}
            for server in problem.servers:
                delay = deployment.try_put(name, bolt, server)
                if delay is not None:
                    delays[server] = delay
            if not delays:
                deployment.remove(name)
                break
            deployment.put(name, bolt, min(delays, key=lambda server: delays[server]))
    return deployment
