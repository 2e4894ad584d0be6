"""The command line. A command's module is imported only when it runs, which keeps `--help` instant."""

import argparse
import gc
import importlib
import io
import sys
from pathlib import Path

from nineweights.errors import UserError


def _conductivity(written: str) -> float:
    from nineweights.figures.fields import parse_number

    try:
        if (number := parse_number(written)) > 0:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{written!r} is not a positive number")


def _crop(written: str) -> tuple[int, ...]:
    edges = [edge.strip() for edge in written.split(",")]
    if len(edges) != 4 or not all(edge.isdecimal() for edge in edges):
        raise argparse.ArgumentTypeError(f"{written!r} is not four whole numbers, such as 0,0,1024,690")
    return tuple(map(int, edges))


def _port(written: str) -> int:
    if not written.isdecimal() or int(written) > 65535:
        raise argparse.ArgumentTypeError(f"{written!r} is not a number from 0 to 65535")
    return int(written)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nineweights", description="Builds a self-contained explorable course about convolutions."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose.capitalize() + ".")

    build = command("build", "build a course into a site, with its downloads")
    new = command("new", "start an editable course from the built-in one")
    serve = command("serve", "preview a course, and reload it on every save")
    figures = command("figures", "list the figures, or one figure's options and numbers")
    solve = command("conductivity", "solve micrographs for their conductivity")

    where = "the course folder (default: the course here, or else the built-in one)"
    for subparser in (build, serve):
        subparser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=where)
    build.add_argument("--out", type=Path, help="where the site goes (default: DIR/site)")
    new.add_argument("folder", type=Path, metavar="DIR", help="where the course goes")
    serve.add_argument(
        "--port", type=_port, default=8000, help="on 127.0.0.1 (default: 8000; 0 for any free one)"
    )

    figures.add_argument("name", nargs="?", metavar="NAME")

    solve.add_argument("images", nargs="+", type=Path, metavar="IMAGE")
    solve.add_argument("--k-dark", type=_conductivity, default=1.0, metavar="K", help="default: 1")
    solve.add_argument("--k-light", type=_conductivity, default=10.0, metavar="K", help="default: 10")
    solve.add_argument("--json", dest="as_json", action="store_true", help="print the results as JSON")
    solve.add_argument("--page", type=int, help="which page of a stack, from 1")
    solve.add_argument("--crop", type=_crop, metavar="L,T,R,B", help="the part to use, in pixels")
    solve.add_argument("--threshold", type=float, help="stored values above this are the light phase")
    solve.add_argument(
        "--labels",
        type=Path,
        metavar="FILE",
        help="a copy with red strokes on the light phase and blue on the dark, or a finished mask",
    )
    solve.add_argument(
        "--save",
        type=Path,
        metavar="DIR",
        help="draw the segmentation and heat flow, or the candidates, into DIR",
    )
    return parser


def main(arguments: list[str] | None = None) -> None:
    # A build makes many objects and hardly any cycles, so the usual frequent collections are wasted.
    gc.set_threshold(1_000_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows has a code page without − or most people's file names.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = vars(_parser().parse_args(arguments))
    try:
        importlib.import_module(f"nineweights.commands.{options.pop('command')}").run(**options)
        # Spares the interpreter a last, slow search for cycles.
        gc.freeze()
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename2 or error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
