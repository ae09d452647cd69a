import os

import pytest

from spatial_nlu.world.assets import asset
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.scene import Scene

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ["ROS_DOMAIN_ID"] = str(40 + os.getpid() % 50)


@pytest.fixture(scope="session")
def grounder():
    from spatial_nlu.grounding.grounder import Grounder

    return Grounder(device="cpu")


@pytest.fixture(scope="session")
def cell():
    return Cell.named()


@pytest.fixture(scope="session")
def demo_file():
    return asset("config", "scenes", "demo.yaml")


@pytest.fixture(scope="session")
def demo(demo_file):
    return Scene.load(demo_file)
