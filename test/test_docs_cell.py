"""The manual's commands that start a cell, or that need one running."""

import contextlib
import math
import os
import shutil
import signal
import ssl
import subprocess
import urllib.request

import pytest
import trustme
import yaml
from cells import COMMAND, Client, running
from manual import ROOT, example
from std_msgs.msg import String

pytestmark = [pytest.mark.usefixtures("ros"), pytest.mark.real_time]
NAMESPACE = ["--namespace", "manual"]  # so that no other cell on this machine hears


@contextlib.contextmanager
def started(arguments, folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments], cwd=folder, text=True, bufsize=1, **pipes) as process:
        try:
            yield process
        except BaseException:
            process.send_signal(signal.SIGINT)
            raise
    assert process.returncode == 0


@pytest.fixture(scope="class")
def first_run(tmp_path_factory):
    with started([*example("spatial-nlu sim").arguments, *NAMESPACE], tmp_path_factory.mktemp("first")) as process:
        yield process


@pytest.fixture(scope="class")
def client(first_run):
    return Client("manual")


class TestTheFirstRun:
    def test_its_dialogue_is_printed_as_it_is_written(self, first_run, client):
        lines = example("asked: Which one").text.splitlines(keepends=True)
        first_run.stdin.writelines(line.removeprefix("> ") for line in lines[::2])
        assert [first_run.stdout.readline() for _ in lines] == lines
        assert math.dist(client.truth("small_yellow"), (0.15, 0.06, 0.018)) <= 0.005

    def test_the_published_message_moves_a_block(self, client):
        """The ROS wheels have no `ros2`, so this publishes what it would."""
        *_, topic, kind, fields = example("ros2 topic pub").words
        assert (topic.split("/")[-1], kind) == ("instruction", "std_msgs/String")
        client.instruction.publish(message := String(**yaml.safe_load(fields)))
        client.wait(lambda: any(turn["text"] == message.data for turn in client.results))
        assert math.dist(client.truth("red")[:2], (0.15, 0.06)) < 0.05

    @pytest.mark.parametrize(
        ("command", "reply"), [(example("spatial-nlu stop"), "Stopped"), (example("spatial-nlu enable"), "enabled")]
    )
    def test_a_command_calls_its_service(self, client, command, reply):
        assert reply in subprocess.check_output([*COMMAND, *command.arguments, *NAMESPACE], text=True, timeout=60)

    def page_of(self, arguments, tls=None, **options):
        """On a free port of loopback, whatever address the example gives."""
        command = [*COMMAND, *arguments, *NAMESPACE, "--host", "127.0.0.1", "--port", "0"]
        with running(command, stderr=subprocess.PIPE, **options) as console:
            address = console.stderr.readline().removeprefix("The console is at ").strip()
            direct = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls)
            )
            with direct.open(address, timeout=30) as page:
                return address.partition(":")[0], b"spatial_nlu console" in page.read()

    def test_the_console_serves_its_page(self, client):
        assert self.page_of(example("spatial-nlu console").arguments) == ("http", True)

    def test_the_console_serves_its_page_over_tls(self, client, tmp_path):
        command, authority, tls = example("--certificate cell.pem"), trustme.CA(), ssl.create_default_context()
        authority.configure_trust(tls)
        issued = authority.issue_cert("127.0.0.1")
        issued.cert_chain_pems[0].write_to_path(tmp_path / "cell.pem")
        issued.private_key_pem.write_to_path(tmp_path / "cell.key")
        environment = os.environ | dict([command.words[0].split("=")])
        assert self.page_of(command.arguments, tls, cwd=tmp_path, env=environment) == ("https", True)


def test_sim_takes_a_copied_cell_and_weights_of_ones_own(tmp_path):
    """Two examples in one start, which is most of the cost."""
    shutil.copy(ROOT / "config/ur5e.yaml", tmp_path / "my_cell.yaml")
    (tmp_path / "out/tuned").mkdir(parents=True)
    shutil.copy(ROOT / "models/grounder.safetensors", tmp_path / "out/tuned")
    with started([*example("sim --cell").arguments, *example("sim --weights").arguments[1:]], tmp_path) as cell:
        assert cell.communicate("put the red block in the bowl\n", 300)[0].endswith("done: I moved the red block.\n")
