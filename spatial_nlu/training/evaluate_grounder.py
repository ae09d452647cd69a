"""The grounder's figures."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

from spatial_nlu.dialogue.conversation import Grounder
from spatial_nlu.training.corpora import LOGOS, in_paper_subset, is_digit_build, read_blocks, read_jsonl
from spatial_nlu.training.example import Example
from spatial_nlu.training.operator_set import is_right, read_cases
from spatial_nlu.training.scoring import answer, calibration_error, mean, score
from spatial_nlu.training.synthetic import synthetic_example

Figures = dict[str, float]


def evaluate_subset(grounder: Grounder, data: Path) -> Figures:
    """The part of Blocks that the Lang-UNet paper reports on."""
    scores = score(grounder, list(filter(in_paper_subset, read_blocks(data, "labelled", "dev"))), "subset")
    return {
        "instructions": len(scores),
        "start right": mean(s.is_right_object for s in scores),
        "end within tolerance": mean(s.is_right_end for s in scores),
    }


def evaluate_blocks(grounder: Grounder, data: Path) -> Figures:
    labelled = score(grounder, read_blocks(data, "labelled", "dev"), "labelled")
    figures = {
        "labelled: mean end error, widths": mean(s.error for s in labelled),
        "labelled: acts on": mean(s.acts for s in labelled),
        "labelled: right when it acts": mean(s.is_right for s in labelled if s.acts),
        "labelled: calibration error": calibration_error(labelled),
    }
    for corpus in ("blank", "3d"):
        scores = score(grounder, read_blocks(data, corpus, "dev"), corpus)
        figures[f"{corpus}: right block"] = mean(s.is_right_object for s in scores)
        figures[f"{corpus}: mean end error, widths"] = mean(s.error for s in scores)
        figures[f"{corpus}: calibration error"] = calibration_error(scores)
    return figures


def evaluate_referring(grounder: Grounder, data: Path) -> Figures:
    scores = score(grounder, read_jsonl(data / "referring" / "dev.jsonl"), "referring")
    return {"right block": mean(s.is_right_object for s in scores)}


def evaluate_synthetic(grounder: Grounder, count: int, seed: int) -> Figures:
    scores = score(grounder, [synthetic_example(Random(f"{seed}/{n}")) for n in range(count)], "synthetic")
    return {"right object": mean(s.is_right_object for s in scores)}


def evaluate_operator(grounder: Grounder) -> Figures:
    figures: Figures = {}
    for name in ("dev", "held_out"):
        decided = [(case, answer(grounder, case.scene, case.text)[0]) for case in read_cases(name)]
        figures[f"{name}: sentences"] = len(decided)
        figures[f"{name}: right"] = mean(is_right(*pair) for pair in decided)
        figures[f"{name}: wrong moves"] = sum(
            decision.verdict == "act" and not is_right(case, decision) for case, decision in decided
        )
    return figures


def evaluate_invariance(grounder: Grounder, data: Path, seed: int) -> Figures:
    """Labelled dev as it is, with other names, and moved on a table that has grown to match."""
    rng, examples = Random(seed), read_blocks(data, "labelled", "dev")
    variants = {
        "as it is": examples,
        "renamed": [_renamed(e, rng) for e in examples],
        "shifted": [_shifted(e, rng) for e in examples],
    }
    return {
        f"right, {name}": mean(s.is_right for s in score(grounder, variant, name)) for name, variant in variants.items()
    }


def _renamed(example: Example, rng: Random) -> Example:
    """Only names that are spelt out and cannot be distances are exchanged, so the sentence stays true."""
    text = example.text.lower()
    if is_digit_build(example):
        names = [str(n) for n in range(7, len(example.scene.objects) + 1)]
        names = [] if re.search(r"seven|eight|nine|ten\b|eleven|twelve|teen|twenty|\dth", text) else names
    else:
        names = [logo for logo in LOGOS if re.search(rf"\b{logo}\b", text)]
    spare = [
        logo
        for logo in ("kodak", "lego", "nokia", "fiat", "visa", "sony", "ikea", "nike")
        if not is_digit_build(example)
    ]
    new = dict(zip(names, rng.sample(spare or names, len(spare or names)), strict=False))

    def rename(words: str) -> str:
        return re.sub(rf"\b(?:{'|'.join(new)})\b", lambda found: new[found[0]], words) if new else words

    objects = [item.model_copy(update={"label": rename(item.label)}) for item in example.scene.objects]
    return replace(example, text=rename(text), scene=example.scene.with_objects(objects))


def _shifted(example: Example, rng: Random) -> Example:
    dx, dy = rng.uniform(-0.05, 0.05), rng.uniform(-0.05, 0.05)
    scene, (x, y, z) = example.scene, example.end or (0, 0, 0)
    objects = tuple(item.at((item.position[0] + dx, item.position[1] + dy, item.position[2])) for item in scene.objects)
    table = (scene.table[0] + 2 * abs(dx), scene.table[1] + 2 * abs(dy))
    return replace(
        example, scene=scene.model_copy(update={"objects": objects, "table": table}), end=(x + dx, y + dy, z)
    )
