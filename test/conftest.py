import os

import pytest

from spatial_nlu.world.assets import asset
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.scene import Scene

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests run side by side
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


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    os.environ["SPATIAL_NLU_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SPATIAL_NLU_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def ros():
    import rclpy

    rclpy.init()
    yield
    rclpy.shutdown()


@pytest.fixture(scope="session")
def control_msgs(ros):
    from interfaces import provide_control_msgs

    provide_control_msgs()
