"""Reads Callgrind profiles, and compares a lazily bound run with an LD_BIND_NOW one.

The second never enters the trampoline, so outside the linker both must have the same edges.

usage: callgraph.py ORACLE PROFILE
"""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

Function = tuple[str, str]  # the object's file name, and the function's name
Edge = tuple[Function, Function]

NAME_TABLES = {"ob": "ob", "cob": "ob", "fn": "fn", "cfn": "fn"}
NAME_TABLES.update(dict.fromkeys(("fl", "fi", "fe", "cfi", "cfl"), "fl"))


def in_linker(function: Function) -> bool:
    return re.fullmatch(r"ld(64|-.*)?\.so.*", function[0]) is not None


@dataclass
class Graph:
    calls: Counter[Edge] = field(default_factory=Counter)
    edge_cost: Counter[Edge] = field(default_factory=Counter)
    self_cost: Counter[Function] = field(default_factory=Counter)

    def program_edges(self) -> dict[Edge, int]:
        return {edge: n for edge, n in self.calls.items() if not any(map(in_linker, edge))}


def read(path: Path) -> Graph:
    """Takes profiles with one event. Callgrind's recursion levels, f'2, are merged."""
    graph = Graph()
    tables: dict[tuple[str, str], str] = {}
    state: dict[str, str] = {}

    def function(object_key: str, name_key: str) -> Function:
        return Path(state.get(object_key, state["ob"])).name, re.sub(r"'\d+$", "", state[name_key])

    for line in path.read_text(errors="replace").splitlines():
        if setting := re.fullmatch(r"(\w+)=(?:\((\d+)\) ?)?(.*)", line):
            key, number, value = setting.groups()
            if number and key in NAME_TABLES:
                value = tables.setdefault((NAME_TABLES[key], number), value)
            state[key] = value
        elif costs := re.fullmatch(r"(?:(?:[-+]?\d\w*|\*) )+(\d+) *", line):
            if "calls" not in state:
                graph.self_cost[function("ob", "fn")] += int(costs[1])
                continue
            edge = function("ob", "fn"), function("cob", "cfn")
            graph.calls[edge] += int(state.pop("calls").split()[0])
            graph.edge_cost[edge] += int(costs[1])
            state.pop("cob", None)
    if not graph.self_cost:
        raise ValueError(f"{path}: not a Callgrind profile")
    return graph


def instruction_costs(path: Path, name: str) -> Counter[int]:
    """The self cost at each address of one function, in a profile written with --dump-instr."""
    text = path.read_text()
    number = re.findall(rf"fn=\((\d+)\) {re.escape(name)}\n", text)[0]
    body = re.split(r"\nfn=", re.split(rf"\nfn=\({number}\).*", text)[1])[0]
    costs: Counter[int] = Counter()
    for address, cost in re.findall(r"^(0x\w+) \d+ (\d+)$", re.sub(r"calls=.*\n.*", "", body), re.M):
        costs[int(address, 16)] += int(cost)
    return costs


def faults(oracle: Graph, profile: Graph) -> dict[str, list[Edge]]:
    """The edges that are missing, false or miscounted; kinds with none are left out."""
    right, seen = oracle.program_edges(), profile.program_edges()
    # The linker calls ifunc resolvers and constructors in both runs. Nothing else may hang under it.
    expected = {edge[1] for edge in oracle.calls if in_linker(edge[0])}
    captured = [e for e in profile.calls if in_linker(e[0]) and not in_linker(e[1])]
    found = {
        "missing": [edge for edge in right if edge not in seen],
        "false": [edge for edge in seen if edge not in right]
        + [edge for edge in captured if edge[1] not in expected],
        "miscounted": [edge for edge in right if seen.get(edge, right[edge]) != right[edge]],
    }
    return {kind: sorted(edges) for kind, edges in found.items() if edges}


def main(oracle_path: str, profile_path: str) -> int:
    oracle = read(Path(oracle_path))
    found = faults(oracle, read(Path(profile_path)))
    counts = (f"{len(found.get(kind, []))} {kind}" for kind in ("missing", "false", "miscounted"))
    print(f"{len(oracle.program_edges())} edges:", ", ".join(counts))
    for kind, edges in found.items():
        for caller, callee in edges:
            print(f"  {kind:10} {caller[1]!a} -> {callee[1]!a}".replace("'", ""))
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
