// The entries of the glossary.
import { catalogue } from "../../core/mainThread";

interface Entry {
  /** What a `Term` calls it. */
  name: string;
  title: string;
  meaning: string;
}

const ENTRIES: [name: string, title: string, meaning: string][] = [
  [
    "application",
    "Application",
    "Spouts, bolts and sinks joined by streams, without cycles. It is admitted whole or not at all.",
  ],
  [
    "bolt",
    "Bolt",
    "A step that processes tuples. It needs processor time, and choosing its server is the problem that the algorithms solve.",
  ],
  [
    "bound",
    "Bound",
    "A value that no placement of the same applications can get below. “2.78× bound” is 2.78 times that value, and “bound +4%” is 4% above it. The best placement may itself lie above the bound.",
  ],
  [
    "critical_path",
    "Critical path",
    "The chain of streams and bolts that sets a sink's delay. Speeding up anything else changes nothing.",
  ],
  [
    "cores",
    "Cores",
    "One tuple runs on one core, so more cores serve more tuples at once and make none faster. A server without a number of cores is taken for one very fast core.",
  ],
  [
    "deadline",
    "Deadline",
    "The most that any sink of an application should take. It is for a share of the tuples, such as 99%, or for their mean. The four algorithms ignore it; the plan keeps to it.",
  ],
  [
    "tag",
    "Tag",
    "A word on a server or its site, such as gpu or cloud. A bolt can require some tags and avoid others.",
  ],
  ["demand", "Demand", "The cycles a second that a bolt needs: its cycles per tuple times its input rate."],
  [
    "greedy",
    "Greedy",
    "Taking whatever is best for the present step, and never going back. It is quick, and may miss the best whole.",
  ],
  [
    "idle_power",
    "Idle power",
    "What a server draws when it is on and has no work. Its power rises from there to its maximum at full load, in a straight line unless it has a measured curve.",
  ],
  [
    "latency",
    "Latency",
    "The time that a link takes however little it carries. Queueing and the tuple's size add to it.",
  ],
  ["local_network", "Local network", "Joins the servers of one site. It has a capacity, and no latency."],
  [
    "pareto_front",
    "Pareto front",
    "The placements that no other betters in both delay and energy. Along it, less of one costs more of the other.",
  ],
  [
    "placement",
    "Placement",
    "A server for each bolt. It fits if every stream has a route, no server, link or local network is full, memory suffices, and pins and tags are kept to.",
  ],
  ["rejected", "Rejected", "An application that found no room is left out, with all its bolts."],
  [
    "program",
    "Program",
    "An algorithm written in Python, which is part of the scenario. One that somebody else wrote runs only after you press Run programs.",
  ],
  [
    "replicas",
    "Replicas",
    "Copies of a bolt that share its input equally. With an efficiency β below 1, together they need more cycles than the one bolt did.",
  ],
  ["rule", "Rule", "A formula of your own that scores each server, and runs as a further algorithm."],
  [
    "selectivity",
    "Selectivity",
    "A bolt's output rate over its input rate. A filter's is below 1, and a bolt that splits tuples has one above 1.",
  ],
  [
    "sink",
    "Sink",
    "Where an application's results arrive. It is pinned to a server, and uses no processor time.",
  ],
  [
    "site",
    "Site",
    "A small data centre: servers on one local network. Links join sites, and one without servers only forwards.",
  ],
  [
    "spout",
    "Spout",
    "A source of tuples, such as a sensor. It is pinned to a server, and uses no processor time.",
  ],
  [
    "stream",
    "Stream",
    "The tuples that go from one component to another. It loads every link on its route, and nothing within one server.",
  ],
  ["tuple", "Tuple", "One item of data, such as a reading or a picture."],
  [
    "utilisation",
    "Utilisation",
    "Load over capacity, of a server, link or local network. Waiting grows without limit as it nears 100%, so it must stay below that.",
  ],
];

/** It includes the core's algorithms and metrics, so call it only once the core has started. */
export const glossary = (): Entry[] =>
  [
    ...ENTRIES.map(([name, title, meaning]) => ({ name, title, meaning })),
    ...catalogue.algorithms.map(({ id, name, summary }) => ({ name: id, title: name, meaning: summary })),
    ...catalogue.metrics.map(({ id, label, meaning }) => ({ name: id, title: label, meaning })),
  ].sort((a, b) => a.title.localeCompare(b.title, "en"));
