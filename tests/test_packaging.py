import runpy
import struct
import tomllib
from pathlib import Path

from assets.make import icon

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
CONTENTS = runpy.run_path(str(ROOT / "packaging/contents.py"))


def test_every_package_goes_into_the_wheel():
    found = {
        ".".join(init.parent.relative_to(ROOT).parts)
        for init in ROOT.glob("lanparty/**/__init__.py")
    }
    assert found | {"lanparty.assets"} == set(SETUP["packages"])


def test_every_asset_goes_into_the_wheel():
    patterns = SETUP["package-data"]["lanparty.assets"]
    assets = [
        path for path in (ROOT / "assets").iterdir() if path.is_file() and path.suffix != ".py"
    ]
    assert assets
    assert all(any(asset.match(pattern) for pattern in patterns) for asset in assets)


def make_files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_every_module_goes_into_the_built_program(tmp_path):
    make_files(tmp_path, "lanparty/__init__.py", "lanparty/web/__init__.py", "lanparty/web/lazy.py")
    found = CONTENTS["modules"](tmp_path / "lanparty")
    assert found == ["lanparty", "lanparty.web", "lanparty.web.lazy"]


def test_data_of_any_kind_goes_into_the_built_program_beside_its_package(tmp_path):
    make_files(tmp_path, "assets/words/en.json", "assets/make/icon.py", "lanparty/web/page.html")
    make_files(tmp_path, "lanparty/__pycache__/host.pyc")
    assert {(Path(file).name, folder) for file, folder in CONTENTS["data_files"](tmp_path)} == {
        ("__init__.py", "lanparty/assets"),
        ("en.json", "lanparty/assets/words"),
        ("page.html", "lanparty/web"),
    }


def test_an_installed_game_goes_into_the_built_program(tmp_path, monkeypatch):
    make_files(tmp_path, "darts-1.dist-info/METADATA")
    points = "[lanparty.games]\ndarts = darts:GAME\n[console_scripts]\nthrow = darts.cli:main\n"
    (tmp_path / "darts-1.dist-info/METADATA").write_text("Name: darts\nVersion: 1\n")
    (tmp_path / "darts-1.dist-info/entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(tmp_path)
    modules = {point.module for point in CONTENTS["entry_points"]()}
    assert "darts" in modules and "darts.cli" not in modules


def test_the_windows_icon_s_directory_points_at_each_image(monkeypatch):
    monkeypatch.setattr(icon, "png", lambda size: b"image %d" % size)
    data = icon.ico()
    assert struct.unpack_from("<HHH", data) == (0, 1, 4)
    for width, height, length, start in struct.iter_unpack("<BB6xII", data[6 : 6 + 4 * 16]):
        assert width == height
        assert data[start : start + length] == b"image %d" % (width or 256)


def test_the_macos_icon_s_blocks_fill_it_exactly(monkeypatch):
    monkeypatch.setattr(icon, "png", lambda size: b"image %d" % size)
    data, at, blocks = icon.icns(), 8, {}
    assert struct.unpack_from(">4sI", data) == (b"icns", len(data))
    while at != len(data):
        kind, length = struct.unpack_from(">4sI", data, at)
        blocks[kind], at = data[at + 8 : at + length], at + length
    assert (blocks[b"ic08"], blocks[b"ic09"]) == (b"image 256", b"image 512")
