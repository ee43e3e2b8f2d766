from edgewater import Deployment, Problem


def place(problem: Problem) -> Deployment:
    """Gives each app the idlest server with room."""
    deployment = Deployment(problem)
    servers = list(problem.servers)
    for app in problem.apps:
        by_load = sorted(servers, key=deployment.utilisation)
        for server in by_load:
            if deployment.admit(app, server):
                break
    print(len(deployment.placement()), "admitted")
    return deployment
