"""What things are and where they are kept: the shipped model, and a user's own file."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.planning.common_sense.concepts import Probe, Things
from spatial_nlu.planning.common_sense.locations import Locations, read_locations
from spatial_nlu.planning.common_sense.network import Array, Network
from spatial_nlu.world.assets import asset

FILE_NAME = "belonging.safetensors"
_SPREAD = 0.1  # a place's name counts e times less for each such fall in cosine
_ANYWHERE = 0.01  # anything may turn up anywhere
_BY_HEAD = 0.3  # a "blue bowl" is a bowl, but a "toy box" is not just any box
_BY_ASSOCIATION = 5.0
_BY_FILE = 3.0


@dataclass(frozen=True)
class Knowledge:
    probe: Probe
    rates: Array  # the share of all things to which each concept applies
    names: Array  # the vector of each concept's name
    places: Array  # the vector of each known place
    kept: Array  # how usual each place is for each kind
    scorer: Network  # see `likeness`
    locations: Locations | None = None

    @classmethod
    def load(cls, path: Path | str | None = None) -> "Knowledge":
        """`path` is a file of locations, to add to the shipped knowledge."""
        return replace(_shipped(), locations=Locations(read_locations(Path(path)))) if path else _shipped()

    @classmethod
    def read(cls, weights: Path) -> "Knowledge":
        arrays = Weights.read(weights).arrays
        probe = Probe(Network.stored_in(arrays, "probe"), len(arrays["kept"]))
        scorer = Network.stored_in(arrays, "scorer")
        return cls(probe, arrays["rates"], arrays["names"], arrays["places"], arrays["kept"], scorer)

    def arrays(self) -> dict[str, Array]:
        tables = {"rates": self.rates, "names": self.names, "places": self.places, "kept": self.kept}
        return tables | self.probe.network.arrays("probe") | self.scorer.arrays("scorer")

    def suitability(self, things: Things, places: Things) -> Array:
        """A log score for each thing in each place: it is usual there, or the place is named after its like."""
        matches = _match(self.places, places.vectors) + _BY_HEAD * _match(self.places, places.heads)
        usual = things.concepts[:, : len(self.kept)] @ self.kept @ matches
        named = things.concepts @ np.maximum(_match(self.names, places.vectors), _match(self.names, places.qualifiers))
        listed = self.locations.chances(things, places) if self.locations else 0
        association = things.vectors @ places.vectors.T
        return np.asarray(np.log(_ANYWHERE + usual + named + _BY_FILE * listed) + _BY_ASSOCIATION * association)


def _match(known: Array, given: Array) -> Array:
    return np.asarray(np.exp((known @ given.T - 1) / _SPREAD))


@cache
def _shipped() -> Knowledge:
    return Knowledge.read(asset("models", FILE_NAME))
