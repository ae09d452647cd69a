import math
from random import Random

import pytest

from spatial_nlu.planning.arranging import Stage, moves_for
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.shapes import SHAPES
from spatial_nlu.planning.structures import Structure, assemblies, assembly
from spatial_nlu.training import evaluate_structures, specimens
from spatial_nlu.training.specimens import TABLE, by_hand, stands, with_loose
from spatial_nlu.world.errors import InputError, RefusedError
from spatial_nlu.world.scene import SceneObject

KINDS = specimens.kinds("tuned")


def block(name, x=0.0, y=0.0, level=0, width=0.04, length=1, **more):
    fields = {"id": name, "label": "block", "color": name.rstrip("0123456789") or None} | more
    position = (x * (width + 0.002), y * (width + 0.002), (level + 0.5) * width)
    return SceneObject(position=position, size=(length * width, width, width), **fields)


def loose(count, width=0.04, **more):
    return [block(f"gray{n}", width=width, **more) for n in range(count)]


def table(parts, blocks=()):
    return with_loose(parts, blocks, Random(0))


def spare(scene):
    built = assembly(scene)
    return [item for item in scene.objects if item not in built]


def made(build, scene):
    for move in moves_for(Stage(builds=[build]), scene, Limits()):
        scene = move.made_in(scene)
    return [scene[part.id] for part in build.parts]


def taught(name, *sizes):
    return Structure.of(name, [by_hand(KINDS[name][size], Random(n), 0.04) for n, size in enumerate(sizes or [None])])


def tower(*colours):
    return [block(colour, level=level) for level, colour in enumerate(colours)]


ARCH = [block("red", -1), block("blue", 1), block("green", level=1, length=3)]


def test_this_is_the_structure_and_not_what_lies_about():
    bowl = SceneObject(id="bowl", label="bowl", shape="bowl", position=(0, 0.09, 0.02), size=(0.12, 0.12, 0.04))
    supply = [block(f"gray{n}", 1.6 * n - 4, -3) for n in range(6)]
    scene = TABLE.with_objects([*supply, bowl, block("pink", 2.8, 0.5, yaw=0.6), *ARCH])
    assert assembly(scene) == assembly(scene, ["blue"]) == ARCH
    assert assemblies(scene) == [supply, ARCH]
    assert assembly(TABLE) == assembly(TABLE.with_objects([bowl, supply[0]])) == []


@pytest.mark.parametrize(
    ("parts", "missing"),
    [
        (ARCH, ""),
        ([], "all of it: a long block on 2 blocks side by side, with gaps"),
        (ARCH[:2], "a long block on the red block and the blue block"),
        ([*ARCH, block("pink", level=2)], "the pink block is out of place"),
        (
            [block("red", -0.5), block("blue", 0.5), ARCH[2]],
            "the right spacing of its parts",
        ),
    ],
)
def test_what_an_arch_lacks_is_said(parts, missing):
    match = taught("arch").recognise(table(parts, loose(3)))
    assert (match.is_whole, match.missing.replace("blue block and the red", "red block and the blue")) == (
        not missing,
        missing,
    )


def test_a_hole_is_found_and_filled_without_moving_the_rest():
    row, parts = (
        taught("row", 5),
        [block(name, 1.1 * x) for name, x in (("red", 0), ("blue", 1), ("green", 3), ("pink", 4))],
    )
    scene = table(parts, loose(2))
    assert row.recognise(scene).missing in {
        f"a block between the {a} block and the {b} block" for a, b in (("blue", "green"), ("green", "blue"))
    }
    (move,) = moves_for(Stage(builds=[row.finish(scene, scene.objects[4:])]), scene, Limits())
    assert move.ends[0] == pytest.approx(block("", 2.2, id="hole").position, abs=0.003)


def test_a_part_out_of_place_is_put_right_and_a_whole_one_is_left_alone():
    whole = [block("red", -4), block("blue", -4, level=1), block("green", -4, level=2)]
    scene = table([*whole, block("pink", 3), block("cyan", 3, level=1), block("brown", 4)], loose(1))
    moves = moves_for(Stage(builds=[taught("tower", 3).finish(scene, scene.objects)]), scene, Limits())
    assert [move.object for move in moves] == ["brown"]


def test_a_row_of_spares_is_not_taken_for_pillars():
    spares = [*(block(f"gray{n}", 2 * n - 5, -3) for n in range(6)), block("cyan", 0, 3.5, length=3)]
    build = taught("arch").finish(TABLE.with_objects([*spares, *ARCH[:2]]), spares)
    assert {part.id for part in build.parts} == {"red", "blue", "cyan"}
    with pytest.raises(RefusedError, match="no part"):
        taught("arch").finish(TABLE.with_objects(spares), spares)


def test_the_top_of_a_pile_that_would_stop_the_hand_is_moved_first():
    scene = table(tower("red", "blue", "green"), loose(1))
    build = taught("chair").finish(scene, spare(scene))
    assert [move.object for move in moves_for(Stage(builds=[build]), scene, Limits())] == ["green", "gray0"]
    assert stands(KINDS["chair"][None], made(build, scene))


@pytest.mark.parametrize("name", ["row", "staircase", "pyramid", "wall", "battlements", "arcade"])
def test_one_example_gives_a_size_that_was_never_shown(name):
    shown, *_, larger = KINDS[name]
    structure = taught(name, shown)
    scene = table([], specimens.blocks_for(KINDS[name][larger], Random(0), 0.03, "new"))
    assert structure.size == shown
    assert stands(KINDS[name][larger], made(structure.build(scene.objects, larger), scene))


def test_other_sizes_have_the_name_only_on_evidence():
    five = table(tower("red", "blue", "green", "pink", "cyan"))
    assert not taught("tower", 4).recognise(five).is_whole
    assert taught("tower", 3, 4).recognise(five).size == 5
    assert not taught("tower", 3, 4).recognise(table(tower("red", "blue"))).is_whole
    assert taught("staircase", 3).recognise(table(by_hand(KINDS["staircase"][4], Random(1), 0.03))).is_whole


def test_it_is_extended_at_the_end_that_has_room():
    scene = table([block("red", 4.4), block("blue", 5.4), block("green", 6.4)], loose(2))
    parts = made(taught("row", 3).extend(scene, spare(scene), by=2), scene)
    assert stands(KINDS["row"][5], parts)
    assert set(scene.objects[:3]) < set(parts)


def test_colour_counts_only_when_examples_agree():
    flag, other = tower("red", "white", "blue"), table(tower("red", "green", "blue"))
    assert Structure.of("flag", [flag]).recognise(other).is_whole
    twice = Structure.of("flag", [flag, flag])
    assert twice.recognise(other).missing == "a white block in place of the green block"
    scene = table([], [block(name) for name in ("green", "blue", "white", "red")])
    assert [part.color for part in made(twice.build(scene.objects), scene)] == ["red", "white", "blue"]
    beacon = Structure.of(
        "beacon", [tower(a, b, "red") for a, b in (("blue", "pink"), ("cyan", "gray"), ("pink", "blue"))]
    )
    assert beacon.recognise(table(tower("green", "white", "red"))).is_whole
    assert not beacon.recognise(other).is_whole


def test_sizes_that_taper_are_kept():
    def pile(*widths):
        return [block(f"gray{n}", width=w).at((0, 0, sum(widths[:n]) + w / 2)) for n, w in enumerate(widths)]

    spire, scene = Structure.of("spire", [pile(0.05, 0.04, 0.03)]), table([], pile(0.028, 0.06, 0.044))
    assert [part.size[0] for part in made(spire.build(scene.objects), scene)] == [0.06, 0.044, 0.028]
    assert not spire.recognise(table(pile(0.04, 0.04, 0.04))).is_whole
    assert Structure.of("pile", [pile(0.04, 0.05, 0.03)]).recognise(table(pile(0.04, 0.04, 0.04))).is_whole


def test_the_gap_of_an_arch_suits_its_lintel_and_its_pillars_are_level():
    scene = table([], [block("pink", width=0.05), *loose(2, 0.03), block("cyan", length=2.25)])
    left, right, lintel = made(taught("arch").build(scene.objects), scene)
    assert {left.id, right.id} == {"gray0", "gray1"}
    assert 0.05 < math.dist(left.position, right.position) < lintel.size[0]


def test_a_ring_is_known_at_any_turn():
    def ring(turn, count=6):
        angles = [turn + math.tau * n / count for n in range(count)]
        return [block(f"red{n}", 1.7 * math.cos(a), 1.7 * math.sin(a), yaw=a) for n, a in enumerate(angles)]

    structure, scene = Structure.of("ring", [assembly(table(ring(0), loose(2)))]), table([], loose(6, 0.035))
    assert structure.recognise(table(ring(0.4))).is_whole
    assert structure.recognise(table(made(structure.build(scene.objects), scene))).is_whole
    assert structure.recognise(table(ring(0.4)[1:])).absent == 1


def test_a_support_that_the_camera_misses_is_inferred():
    seen = table(ARCH[1:])
    assert not taught("arch").recognise(seen).is_whole
    assert taught("arch").recognise(seen.model_copy(update={"stamp": 1.0})).is_whole
    assert Structure.of("arch", [ARCH[1:]]).recognise(table(ARCH)).is_whole


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("is_flat", [False, True])
def test_a_built_in_shape_knows_what_it_builds(name, is_flat):
    shape, scene = Structure.of_shape(name, is_flat), table([], loose(9 if name == "square" else 6, 0.03))
    parts = made(shape.build(scene.objects), scene)
    assert len(parts) == len(scene.objects)
    assert shape.recognise(table(parts)).is_whole


@pytest.mark.parametrize(
    ("ask", "reason"),
    [
        (lambda: taught("staircase", 3).build(loose(5)), "too few blocks: it takes 6 blocks, and I have 5"),
        (lambda: taught("staircase", 3).build([]), "too few blocks"),
        (lambda: taught("staircase", 3).build(loose(5), 10**6), "too few blocks"),
        (lambda: taught("staircase", 3).build(loose(5), -1), "smallest staircase is of size 2"),
        (lambda: taught("arch").build(loose(5)), "no block long enough"),
        (lambda: taught("arch").build(loose(5), 2), "does not repeat"),
        (lambda: taught("arch").finish(table([], loose(4)), loose(4)), "no part of an arch"),
        (lambda: taught("arch").finish(table(ARCH), loose(4)), "all its parts already"),
        (lambda: taught("tower", 3).extend(table(tower("red", "blue", "pink")), loose(4), 3), "size 3 already"),
        (lambda: taught("tower", 3).extend(TABLE, loose(4)), "no part of a tower"),
        (lambda: Structure.of("dot", [ARCH[:1]]), "from 2 to"),
        (lambda: Structure.of("nothing", []), "from 2 to"),
    ],
)
def test_a_refusal_gives_its_reason(ask, reason):
    with pytest.raises(RefusedError, match=reason):
        ask()


def test_an_unknown_shape_is_bad_input():
    with pytest.raises(InputError, match="The shapes are row"):
        Structure.of_shape("blob")


def test_the_judge_rejects_near_misses():
    drawing, rng = KINDS["pyramid"][3], Random(0)
    assert stands(drawing, by_hand(drawing, rng, 0.04))
    for fault in ("missing", "shifted", "extra"):
        assert not stands(drawing, by_hand(specimens.near_miss(drawing, fault, rng), rng, 0.04))


def test_noisy_examples_are_recognised_and_rebuilt():
    for evaluate in (evaluate_structures.evaluate_recognising, evaluate_structures.evaluate_building):
        figures = evaluate(1, 0, is_real=False, groups=["tuned"])
        assert min(figures.values()) > 0.9
