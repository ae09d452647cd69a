"""The command line's arguments. Each command imports what it needs only when it runs."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from spatial_nlu.world.errors import InputError, SpatialNluError

_CONTROLS = {
    "stop": "halt the arm, keeping its grip",
    "resume": "go on with what was stopped",
    "home": "give up what was stopped, and move the arm out of the way",
    "release": "set down what is held",
    "put_down": "set down what is held, even if the cell does not know what it is",
    "faster": "raise the speed by a quarter of full speed",
    "slower": "lower the speed by a quarter of full speed",
    "enable": "let the arm move",
    "disable": "halt the arm, and refuse every move until it is enabled",
}


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above zero, got {text!r}")
    return int(text)


def _probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, got {text!r}")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="spatial-nlu", description="Tell a robot arm what to do.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    device, model, dry, ros, cell = (argparse.ArgumentParser(add_help=False) for _ in range(5))
    device.add_argument("--device", help="cpu, cuda, cuda:1, ... (default: CUDA where there is one)")
    cell.add_argument("--cell", required=True, help="the real cell's file")
    weights = argparse.ArgumentParser(add_help=False, parents=[device])
    weights.add_argument(
        "--weights", type=Path, metavar="FILE", help="a grounder from `train`, in place of the shipped one"
    )
    model.add_argument(
        "--model", choices=["shipped", "paper"], default="shipped", help="`paper` is the network as published"
    )
    source = dry.add_mutually_exclusive_group(required=True)
    source.add_argument("--scene", metavar="FILE", help="a scene file, JSON or YAML")
    source.add_argument("--batch", metavar="FILE", help="JSON Lines, or - for standard input; prints a line for each")
    dry.add_argument("--cell", help="also check reach and grasps, for this cell file or shipped cell")
    dry.add_argument("--threshold", type=_probability, help="the confidence needed to act")
    dry.add_argument("--json", action="store_true", help="print JSON, as --batch does")
    ros.add_argument("--namespace", help="the cell's ROS namespace")
    ros.add_argument("--discovery", choices=["localhost", "subnet"], default="localhost", help="who can reach the cell")

    extras = argparse.ArgumentParser(add_help=False)
    extras.add_argument(
        "--console",
        nargs="?",
        type=int,
        const=8765,
        metavar="PORT",
        help="start the console too; port 0 is any free one",
    )
    extras.add_argument("--speech", action="store_true", help="start the speech node too")
    extras.add_argument("--params", type=Path, metavar="FILE", help="a ROS parameter file in place of the shipped one")

    def add(name: str, summary: str, module: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, parents=parents)
        command.set_defaults(module=module)
        return command

    sim = add("sim", "run the whole stack on a simulated arm", "sim", weights, ros, extras)
    sim.add_argument("--scene", metavar="FILE", default="", help="a scene file (default: the demo scene)")
    sim.add_argument("--cell", default="panda", help="a cell file, or the name of a shipped cell (default: panda)")
    sim.add_argument("--say", action="append", default=[], metavar="TEXT", help="an instruction; may be repeated")
    mode = sim.add_mutually_exclusive_group()
    mode.add_argument("--serve", action="store_true", help="serve the topics in real time until interrupted")
    mode.add_argument("--prompt", action="store_true", help="after --say, go on to a prompt if at a terminal")
    sim.add_argument("--json", action="store_true", help="print a TURN a line, with the simulator's true poses")
    sim.add_argument("--gui", action="store_true", help="show PyBullet's window")
    sim.add_argument("--record", metavar="FILE.gif", default="", help="save an animation")

    real = add("real", "run the stack on a real arm and camera", "real", cell, weights, ros, extras)
    real.add_argument("--nodes", choices=["all", "robot", "models"], default="all", help="which run on this machine")
    real.add_argument("--serve", action="store_true", help="serve the topics with no prompt")

    console = add("console", "serve the operator's web page for a running cell", "serve", ros)
    console.add_argument("--host", help="the address to listen on; any but loopback needs SPATIAL_NLU_TOKEN and TLS")
    console.add_argument("--port", type=int, help="default: 8765; 0 for any free one")
    console.add_argument("--certificate", metavar="FILE.pem", help="for TLS")
    console.add_argument("--key", metavar="FILE.pem", help="the certificate's private key")

    speech = add("speech", "listen and speak for a running cell", "serve", ros, device)
    speech.add_argument("--microphone", nargs="?", const="default", metavar="NAME", help="listen to it")
    speech.add_argument("--wake-word", metavar="WORD", help="hands-free: obey what follows it")
    speech.add_argument("--speak", action="store_true", default=None, help="say the replies aloud")
    speech.add_argument("--keep-audio", action="store_true", default=None, help="save the sound of each instruction")

    transcribe = add("transcribe", "turn recordings into text", "transcribe", device)
    transcribe.add_argument("audio", nargs="+", metavar="AUDIO", help="WAV, FLAC, Ogg or MP3")
    transcribe.add_argument("--scene", metavar="FILE", help="a scene file whose labels to listen for")
    transcribe.add_argument("--json", action="store_true", help="print a line of JSON for each file")

    replay = add("replay", "list the log, or rerun one of its commands in simulation", "replay", weights)
    replay.add_argument("entry", nargs="?", metavar="ENTRY", help="its number in the list, or last")
    replay.add_argument("--cell", default="panda", help="the cell to simulate")
    replay.add_argument(
        "--export", type=Path, metavar="FILE.jsonl", help="save the corrected commands, for train --extra"
    )
    replay.add_argument("--json", action="store_true")

    calibrate = add("calibrate", "find a running real cell's camera and table", "calibrate", ros)
    calibrate.add_argument("--cell", help="the real cell's file")
    way = calibrate.add_mutually_exclusive_group()
    way.add_argument("--print", type=Path, metavar="FILE.pdf", dest="sheet", help="only save the marker, to print")
    way.add_argument(
        "--touch", action="store_true", help="from points that you touch with the tool (default for a webcam)"
    )
    calibrate.add_argument("--yes", action="store_true", help="the marker is fitted and the table is clear: do not ask")

    doctor = add("doctor", "check the installation and a cell, and say how to mend them", "doctor", ros)
    doctor.add_argument("--cell", help="a real cell's file, to check its topics, controller and calibration too")

    detect = add("detect", "find objects in photos", "detect", device)
    detect.add_argument("images", nargs="+", metavar="IMAGE")
    detect.add_argument(
        "--label", action="append", default=[], metavar="TEXT", help="what to look for; may be repeated"
    )
    detect.add_argument("--json", action="store_true", help="print a line of JSON for each image")

    teach = add("teach", "learn classes from labelled photos", "teach", device)
    teach.add_argument("--photos", type=Path, required=True, metavar="DIR", help="photos with Pascal VOC or COCO boxes")

    lessons = add("lessons", "list, forget, export or import what has been taught", "lessons")
    lessons.add_argument("action", nargs="?", choices=["list", "forget", "export", "import"], default="list")
    lessons.add_argument("target", nargs="*", metavar="WORD|FILE", help="the word to forget, or the file")
    lessons.add_argument("--json", action="store_true", help="list a line of JSON for each")
    lessons.add_argument("--yes", action="store_true", help="replace earlier lessons, or the file, without asking")

    download = add("download", "fetch the larger models ahead of their first use", "download")
    download.add_argument("groups", nargs="*", metavar="GROUP", help="objects, speech, voice (default: all)")

    ground = add("ground", "find the object and the place that one instruction means", "ground", dry, weights, model)
    ground.add_argument("text", nargs="*", help="the instruction, with --scene")
    ground.add_argument(
        "--plot",
        nargs="?",
        const=Path("grounding.png"),
        type=Path,
        metavar="FILE",
        help="draw the maps and the attention",
    )

    plan = add("plan", "try a conversation on a scene file, with no camera or arm", "plan", dry, weights, model)
    plan.add_argument("text", nargs="*", help="the utterances, each in quotes, with --scene")
    plan.add_argument("--say", action="append", default=[], metavar="TEXT", help="another utterance")
    plan.add_argument(
        "--language-model", default="", metavar="URL", help="an OpenAI-compatible API, for what is not understood"
    )
    plan.add_argument("--language-model-name", default="", metavar="NAME", help="the model to ask it for")
    plan.add_argument("--locations", default="", metavar="FILE.tsv", help="where things are found, for searches")

    train = add("train", "train a grounder, or fine-tune the shipped one", "train", weights)
    train.add_argument(
        "--model",
        choices=["shipped", "paper", "listener", "reader", "encoder", "belonging", "templates"],
        default="shipped",
        help="`encoder` only downloads and converts the text encoder",
    )
    train.add_argument("--data", type=Path, metavar="DIR", help="the folder that holds blocks/")
    train.add_argument("--extra", type=Path, metavar="FILE.jsonl", help="fine-tune on these examples of your own")
    train.add_argument(
        "--out",
        type=Path,
        default=Path("out/train"),
        metavar="DIR",
        help="for the weights and the checkpoint to resume from",
    )
    train.add_argument("--steps", type=_positive)
    train.add_argument("--seed", type=int, default=0)

    evaluate = add("evaluate", "measure the figures in the docs", "evaluate", weights, model)
    evaluate.add_argument(
        "suites",
        nargs="*",
        metavar="SUITE",
        help="subset, blocks, referring, synthetic, operator, invariance (these by default); "
        "detector, webcam, main-job, blocks-sim, calibration, photos, doubt, descriptions, acts, "
        "tasks, episodes, fewest-moves, notes, looks, recognising, building, "
        "tidying, hiding, templates, speech, speech-dev, digits",
    )
    evaluate.add_argument("--data", type=Path, metavar="DIR", help="the folder that holds blocks/ and referring/")
    evaluate.add_argument("--count", type=_positive, help="how many cases, for the suites that draw them")
    evaluate.add_argument("--seed", type=int, default=0)
    evaluate.add_argument("--json", action="store_true")

    explore = add("explore", "let a simulated arm learn its space from its own movement, and reach with it", "explore")
    explore.add_argument("--out", type=Path, default=Path("out/explore"), metavar="DIR", help="the run's folder")
    explore.add_argument("--seed", type=int, help="for the scene, the movements and the weights (default: 0)")
    explore.add_argument("--transitions", type=_positive, help="movements in each condition (default: 40000)")
    explore.add_argument("--steps", type=_positive, help="of training in each condition (default: 15000)")
    explore.add_argument("--anchors", type=_positive, help="known points, 3 or more (default: 4)")
    explore.add_argument(
        "--no-controls", dest="controls", action="store_false", default=None, help="skip the two control conditions"
    )
    explore.add_argument(
        "--reach",
        type=float,
        nargs=2,
        action="append",
        metavar=("X", "Y"),
        help="only reach this place, in metres from the base, with the run saved in --out; may be repeated",
    )
    explore.add_argument("--json", action="store_true")

    for name, summary in _CONTROLS.items():
        add(name.replace("_", "-"), summary, "control", ros)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """0 when the input was handled, whatever the robot decided; 2 for bad input; 1 for a fault."""
    options = _parser().parse_args(arguments)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads spin, and slow torch's
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a label may not fit the terminal's encoding
    try:
        importlib.import_module(f"spatial_nlu.cli.{options.module}").run(options)
        sys.stdout.flush()
    except SpatialNluError as error:
        print(f"spatial-nlu: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except ModuleNotFoundError as error:
        print(
            f"spatial-nlu: {options.command} needs {error.name}. Source ROS 2, or install spatial_nlu[all].",
            file=sys.stderr,
        )
        return 1
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"spatial-nlu: {error}", file=sys.stderr)
            return 1
    except KeyboardInterrupt:
        return 130
    return 0
