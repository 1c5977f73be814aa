import math
from itertools import combinations

from lanparty.games.looks import LOOKS, Stroke
from lanparty.games.scene import Cue
from lanparty.protocol.values import CHARACTERS
from lanparty.ui.drawing.acting import Acting
from lanparty.ui.drawing.characters import CAST
from lanparty.ui.drawing.field import turned

PIXELS = 24


def covers(stroke, x, y):
    x, y = turned(x - stroke.x, y - stroke.y, -stroke.turn)
    w, h = stroke.width / 2, stroke.height / 2
    if stroke.form == "arc":
        return abs(math.hypot(x, y) - w) <= h and abs(math.atan2(y, x)) <= stroke.sweep / 2
    if stroke.form == "diamond":
        return abs(x) / w + abs(y) / h <= 1
    if stroke.form == "rect":
        return abs(x) <= w and abs(y) <= h
    return math.hypot(max(0, abs(x) - (w - h)), y) <= h


def silhouette(face):
    strokes = [Stroke("disc", 0, 0, 1, 1), *face.behind, *face.front]
    lit = [stroke for stroke in strokes if stroke.paint != "stage"]
    span = range(-PIXELS - 2, PIXELS + 3)
    return {
        (x, y) for x in span for y in span if any(covers(s, x / PIXELS, y / PIXELS) for s in lit)
    }


def test_any_two_silhouettes_differ_by_a_fifth_of_the_body():
    outlines = {face.name: silhouette(face) for face in CAST.faces}
    body = math.pi * PIXELS**2 / 4
    alike = [
        (a, b) for a, b in combinations(outlines, 2) if len(outlines[a] ^ outlines[b]) < body / 5
    ]
    assert (len(outlines), alike) == (CHARACTERS, [])


def test_nothing_sticks_out_by_more_than_half_the_body():
    assert max(max(map(abs, at)) for face in CAST.faces for at in silhouette(face)) <= PIXELS


def test_every_paint_and_every_face_of_a_cue_exists():
    parts = [part for face in CAST.faces for part in (face.behind, face.front)]
    parts += [part for look in CAST.expressions.values() for part in (look.eyes, look.pupils)]
    paints = {stroke.paint for part in (*parts, *CAST.reactions) for stroke in part}
    assert paints <= {None, *LOOKS.colours}
    assert {effect.face for effect in LOOKS.cues.values()} <= {None, *CAST.expressions}


def test_eyes_look_the_way_that_the_piece_goes():
    acting = Acting()
    for step in range(20):
        gaze = acting.pose(0, -step, 0, 0).gaze
    assert gaze[0] < -0.9 and gaze[1] == 0


def test_a_fall_shows_for_a_moment_and_a_hit_does_not_cut_it_short():
    acting = Acting()
    acting.follow([Cue("fall", 1, 0, 0, 3), Cue("bump", 2, 0, 0, 3)], 10)
    assert [acting.expression(3, at) for at in (10.1, 20)] == ["fall", "plain"]
    assert acting.expression(2, 10.1) == "plain"


def test_a_hit_squashes_for_a_moment_unless_motion_is_reduced():
    acting = Acting()
    acting.follow([Cue("bump", 1, 0, 0, 0)], 10)
    assert acting.squash(0, 10) > 0 == acting.squash(0, 11)
    acting.calm = True
    assert acting.pose(0, 0, 0, 10) == ("hit", (0, 0), 0)
