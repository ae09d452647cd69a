"""Whole tasks from one sentence: on a known scene, and then in physics."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from manual import ROOT, example
from things import block, bowl, table, thing

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation, Resources
from spatial_nlu.dialogue.language_model import LanguageModel
from spatial_nlu.motion.planner import MotionPlanner
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.evaluate_economy import evaluate_economy
from spatial_nlu.training.evaluate_episodes import EPISODES, attempt, episode
from spatial_nlu.training.evaluate_tasks import judge, read_cases
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.relations import holds, is_in
from spatial_nlu.world.scene import SceneObject

SCENE = table(block("red", -0.2, -0.1), block("green", -0.05, -0.12), block("blue", 0.1, -0.12), bowl(0.15, 0.1))
ALL_IN = "put all the blocks in the bowl"


def talk(grounder, *texts, scene=SCENE, **resources):
    conversation = Conversation(grounder, DryRun(scene), resources=Resources(**resources))
    return [conversation.say(text) for text in texts]


def named(label, x, y, size=(0.04, 0.04, 0.04), **more):
    return SceneObject(id=label, label=label, position=(x, y, size[2] / 2), size=size, **more)


def table_after(turn, scene):
    return scene.with_objects([scene[pose.id].at(pose.position, pose.yaw) for pose in turn.objects])


@pytest.mark.parametrize("case", list(read_cases("dev")), ids=lambda case: " // ".join(case.say))
def test_each_task_ends_as_it_was_asked(grounder, case):
    turn, unmet = judge(grounder, case)
    assert unmet == [], turn.message


def test_plans_take_the_fewest_moves(grounder):
    figures = evaluate_economy(grounder, 25, 0)
    assert figures["not achieved"] == 0 and figures["worst ratio"] <= 1.1


def test_words_that_training_never_saw_name_things(grounder):
    things = [named("flange", -0.2, -0.1, color="ochre"), named("grommet", 0, -0.1, color="taupe")]
    scene = table(*things, named("ferrule", 0.2, -0.1, color="ochre"), bowl(0, 0.1))
    assert talk(grounder, "put all the ochre things in the bowl", scene=scene)[0].moves == ["flange", "ferrule"]
    assert talk(grounder, "stack the ferrule, the grommet and the flange", scene=scene)[0].moves == [
        "grommet",
        "flange",
    ]


@pytest.mark.parametrize("rest", ["upside down", "and juggle them", "while whistling", "in order of price"])
def test_a_part_that_is_not_understood_is_named_and_nothing_moves(grounder, rest):
    (turn,) = talk(grounder, f"{ALL_IN} {rest}")
    assert turn.status in ("asked", "refused") and not turn.moves
    assert any(word in turn.message for word in rest.split() if len(word) > 4)


def test_an_unusual_request_is_done_as_said(grounder):
    scene = table(named("plate", -0.15, 0, (0.12, 0.12, 0.01)), named("cup", 0.1, 0), named("spoon", 0.2, -0.12))
    after = table_after(
        talk(grounder, "put the plate on the cup, then put the spoon on the plate", scene=scene)[0], scene
    )
    assert after["cup"].position == scene["cup"].position and after["spoon"].bottom > after["plate"].bottom > 0.03


def test_a_table_is_set_with_no_directions(grounder):
    cutlery = (named(label, x, -0.2, (0.02, 0.16, 0.01)) for label, x in (("fork", 0.3), ("knife", -0.3)))
    scene = table(named("plate", 0, 0, (0.2, 0.2, 0.02), shape="cylinder"), *cutlery, size=(0.8, 0.6))
    after = table_after(talk(grounder, "set the table", scene=scene)[0], scene)
    assert holds("left", after["fork"], after["plate"], after) and holds("right", after["knife"], after["plate"], after)


def test_a_plan_is_shown_with_its_timeline_before_it_is_agreed(grounder):
    conversation, proposals = Conversation(grounder, DryRun(SCENE)), []
    conversation.confirms, conversation.on_proposal = True, proposals.append
    asked = conversation.say(
        "put the red block in the bowl, wait 20 seconds, then put the green block on the blue block"
    )
    steps = proposals[-1].steps
    assert (asked.status, asked.moves) == ("asked", [])
    assert [step.words.split()[0] for step in steps] == ["put", "wait", "put"] and steps[2].start - steps[0].end == 20
    assert f"about {round(steps[-1].end)} seconds" in conversation.say("how long will that take?").message
    assert conversation.say("yes").moves == ["red", "green"]


def test_a_task_is_undone_and_redone_as_a_whole(grounder):
    swapped, undone, redone = talk(grounder, "swap the red block and the blue block", "undo", "redo")
    assert table_after(undone, SCENE) == SCENE and redone.objects == swapped.objects


def test_a_task_with_one_move_out_of_reach_is_refused_before_the_first(grounder, cell):
    scene = table(*SCENE.objects, block("pink", 0.95, -0.15), size=(2, 0.4))
    rehearse = MotionPlanner(cell.with_table(scene.table, False)).rehearse
    turn = Conversation(grounder, DryRun(scene, rehearse)).say(ALL_IN)
    assert (turn.status, turn.moves) == ("refused", []) and "pink block: it is out of reach" in turn.message


def test_it_says_where_it_last_saw_a_thing(grounder):
    executor = DryRun(table(*SCENE.objects, named("key", 0.15, 0.1)))
    conversation = Conversation(grounder, executor)
    conversation.say("where is the bowl?")
    executor._scene = SCENE
    assert "I last saw the key" in conversation.say("where is the key?").message


@pytest.mark.parametrize("name", EPISODES)
def test_a_task_is_completed_in_physics(grounder, name):
    is_complete, is_claimed, reply = attempt(grounder, episode(name, "test"))
    assert is_complete and is_claimed, reply


def meddled(cell, grounder, scene, meddle):
    """`meddle` is called once, after the first move."""
    rig, done = Rig(cell, scene), []

    def look_again():
        if rig.executor._hand.moved and not done:
            done.append(meddle(rig))
            rig.forget_frame()
        return rig.look()

    rig.executor._sight._look = look_again
    return rig, Conversation(grounder, rig.executor)


def move_blue(rig):
    rig.simulation.bullet.resetBasePositionAndOrientation(
        rig.simulation.bodies["blue"], (-0.2, 0.1, 0.02), (0, 0, 0, 1)
    )


def test_it_plans_again_when_a_block_is_moved_by_hand(grounder, cell):
    rig, conversation = meddled(cell, grounder, SCENE, move_blue)
    turn = conversation.say("put the red block in the bowl, then put the green block on the blue block")
    truth = rig.simulation.truth()
    assert turn.status == "done" and len(turn.moves) == 2, turn.message
    assert holds("on", truth["green"], truth["blue"], truth) and truth["blue"].position[0] < -0.19


def test_a_stopped_task_is_finished_on_resume(grounder, cell):
    rig, conversation = meddled(cell, grounder, SCENE, lambda rig: rig.arm.stop())
    assert conversation.say(ALL_IN).status == "stopped"
    rig.arm.halt.clear()
    assert conversation.say("resume").status == "done"
    truth = rig.simulation.truth()
    assert all(is_in(item, truth["bowl"]) for item in truth.others("bowl"))


def test_a_wait_is_waited_and_a_stop_cuts_it_short(grounder, cell):
    rig = Rig(cell, SCENE)
    conversation, began = Conversation(grounder, rig.executor), time.monotonic()
    assert conversation.say("wait two seconds").status == "done" and time.monotonic() - began >= 2
    threading.Timer(1, rig.arm.stop).start()
    turn = conversation.say("wait five minutes, then put the red block in the bowl")
    assert (turn.status, turn.moves) == ("stopped", [])


def test_it_looks_under_a_cover(grounder, cell):
    lid = thing("box", "brown", -0.1, 0.05, (0.06, 0.06, 0.06)).at((-0.1, 0.05, 0.05))
    scene = table(block("green", 0.2, -0.1), block("red", -0.1, 0.05, width=0.02), lid)
    rig = Rig(cell, scene)
    assert not any(item.color == "red" for item in rig.look().objects)
    turn = Conversation(grounder, rig.executor).say("find the red block")
    assert turn.status == "done" and turn.message.startswith("I found the red block under"), turn.message


@pytest.fixture
def model():
    """A local server that gives each request the `reply`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": server.reply}}]}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


RIDDLE = "would the ruby and its emerald friend care to bathe"


def bathing(*colors):
    place = {"relations": ["in"], "of": [{"names": [["bowl"]]}]}
    return json.dumps({"goals": [{"kind": "put", "things": [{"names": [[c]]} for c in colors], "place": place}]})


def test_a_language_model_gets_only_what_is_not_understood_and_its_plan_is_asked_about(grounder, model):
    model.reply = bathing("red", "green")
    plain, asked, done = talk(grounder, "swap red and blue", RIDDLE, "yes", language_model=LanguageModel(model.url))
    assert [path for path, _ in model.requests] == ["/v1/chat/completions"]
    assert (plain.status, asked.status, asked.moves, done.moves) == ("done", "asked", [], ["red", "green"])


@pytest.mark.parametrize(
    "reply", [bathing("purple"), "__import__('os').system('true')", '{"goals": [{"kind": "explode"}]}', None, "{}"]
)
def test_a_bad_reply_of_a_language_model_moves_nothing(grounder, model, reply):
    model.reply = reply
    turns = talk(grounder, RIDDLE, "yes", language_model=LanguageModel(model.url))
    assert model.requests and turns[0].status == "refused" and not turns[1].moves


def test_a_language_model_that_is_down_is_reported(grounder, model):
    model.shutdown()
    model.server_close()
    assert "does not answer" in talk(grounder, RIDDLE, language_model=LanguageModel(model.url))[0].message


def test_plan_takes_a_language_model(model, demo_file, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    model.reply = bathing("red", "green")
    assert main([model.url if "://" in word else word for word in example("--language-model").arguments]) == 0
    assert "I moved the red block and the green block." in capsys.readouterr().out
    assert main(["plan", "--scene", str(demo_file), "--language-model", "llama", RIDDLE]) == 2
