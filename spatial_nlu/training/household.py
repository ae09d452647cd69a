"""The model-written taxonomy of household things, and tidying scenarios drawn from it."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from spatial_nlu.planning.common_sense.network import plain
from spatial_nlu.training.bundled import bundled

_VARIANTS = 3  # of each thing, with a word before it
_THEME = 450  # entries that a group must cover to be a theme
_LEAST = 4  # things that a rule must cover


class Entry(NamedTuple):
    text: str
    thing: str  # the text without its added word
    concepts: frozenset[str]


class Scenario(NamedTuple):
    """`contents` and `loose` hold indices of entries, and `homes` the container of each loose one."""

    containers: list[str]
    contents: list[list[int]]
    loose: list[int]
    homes: list[int]


def _columns(row: str) -> list[list[str]]:
    return [[plain(word) for word in column.split(",") if word.strip()] for column in row.split("|")]


class Household:
    def __init__(self, rng: Random) -> None:
        data = bundled("household")
        self.places: dict[str, list[str]] = {}
        self.plain_containers: list[str] = data["plain"].split(", ")
        things: dict[str, set[str]] = defaultdict(set)
        self._groups: dict[str, list[str]] = {}
        for kind, row in data["kinds"].items():
            self._groups[kind], self.places[kind], members = _columns(row)
            for thing in members:
                things[thing] |= {kind, *(f"any {group}" for group in (kind, *self._groups[kind]))}
        groups = {group for groups in self._groups.values() for group in groups}
        qualities = {f"any {name}": _columns(row) for name, row in data["qualities"].items()}
        self.kinds = list(self.places)
        self.concepts = self.kinds + sorted({f"any {group}" for group in groups} | qualities.keys())
        self.entries: list[Entry] = []
        fillers, known = _columns(data["fillers"])[0], set(self.concepts)
        for thing, concepts in things.items():
            suited = [name for name, (_, suits, _) in qualities.items() if concepts & {f"any {one}" for one in suits}]
            own = frozenset((concepts | {name for name, row in qualities.items() if thing in row[2]}) & known)
            self.entries.append(Entry(thing, thing, own))
            self.entries.append(Entry(f"{rng.choice(fillers)} {thing}", thing, own))
            for name in rng.sample(suited, min(len(suited), _VARIANTS)):
                self.entries.append(Entry(f"{rng.choice(qualities[name][0])} {thing}", thing, own | {name}))
        self._index(qualities.keys() - {f"any {group}" for group in groups})

    def _index(self, qualities: set[str]) -> None:
        """A rule is a concept, or a word that several things share. A theme is a broad group, as of one room."""
        covered: dict[str, set[int]] = defaultdict(set)
        for k, entry in enumerate(self.entries):
            for name in (*entry.concepts, *(f"word {word}" for word in entry.thing.split())):
                covered[name].add(k)
        self._rules = {name: ks for name, ks in covered.items() if len({self.entries[k].thing for k in ks}) >= _LEAST}
        self._themes = [name for name in self.concepts if name not in qualities and len(covered[name]) > _THEME]
        self._plain = {k for k, entry in enumerate(self.entries) if entry.text == entry.thing}

    def scenario(self, rng: Random) -> Scenario:
        """Each container takes one or two rules. Where rules overlap, the narrower wins."""
        themes = [self._rules[name] for name in rng.sample(self._themes, rng.choice([1, 1, 2, 3]))]
        pools = [sorted(theme) for theme in themes] + [range(len(self.entries))] * (rng.random() < 0.4)
        count = rng.randint(2, 5)
        rules: dict[str, set[int]] = {}
        while len(rules) < count + (rng.random() < 0.3):
            pool = rng.choice(pools)
            entry = self.entries[rng.choice(pool)]
            names = sorted(self._rules.keys() & {*entry.concepts, *(f"word {word}" for word in entry.thing.split())})
            name = rng.choices(names, [2 if n in self.places else 0.5 if n.startswith("word ") else 1 for n in names])[
                0
            ]
            rules[name] = self._rules[name].intersection(pool) if name not in self.places else self._rules[name]
        owners = {name: k if k < count else rng.randrange(count) for k, name in enumerate(rules)}
        per_rule, empty_share = rng.choice([1, 2, 2, 2, 2, 3, 5]), rng.choice([0, 0, 0, 0, 0.4, 1])
        is_empty = [rng.random() < empty_share for _ in range(count)]
        named = zip(rules, is_empty, strict=False)
        labels = [self._label(name, rules[name], 0.7 if empty else 0.25, rng) for name, empty in named]
        scenario = Scenario(labels, [[] for _ in labels], [], [])
        taken: set[int] = set()
        for name in sorted(rules, key=lambda name: len(rules[name])):
            free = sorted(rules[name] - taken)
            taken |= rules[name]
            weights = [4 if k in self._plain else 1 for k in free]
            drawn = list({self.entries[k].thing: k for k in rng.choices(free, weights, k=12)}.values()) if free else []
            if len(drawn) < 3:
                return self.scenario(rng)
            shown = 0 if is_empty[owners[name]] else per_rule
            scenario.contents[owners[name]] += drawn[2 : 2 + shown]
            scenario.loose.extend(drawn[:2])
            scenario.homes.extend([owners[name]] * 2)
        return scenario

    def _label(self, rule: str, members: set[int], telling_share: float, rng: Random) -> str:
        if rng.random() > telling_share:
            return rng.choice(self.plain_containers)
        if rng.random() < 0.3:
            return f"{rule.removeprefix('any ').removeprefix('word ')} {rng.choice(['bin', 'box', 'tray'])}"
        kind = min(self.entries[rng.choice(sorted(members))].concepts & self.places.keys())
        return rng.choice(self.places[kind])
