"""A kernel slides over an image."""

from nineweights.figures.built_in.kernels import DUCK, EFFECT, STAGE_PANELS, duck_tables
from nineweights.figures.definition import FigureDefinition, Panel
from nineweights.figures.fields import Choice, Field, Number
from nineweights.figures.gallery import image_field
from nineweights.figures.kernels import KERNEL_MEASURES, kernel_field
from nineweights.settings.science import Settings
from precompute.kernels import SIZES


def _state(settings: Settings) -> dict[str, Field]:
    image = image_field(settings, "steel")
    return {
        "image": image._replace(options=list(dict.fromkeys([*image.options, "tiny-grid", DUCK]))),
        "kernel": kernel_field(settings, "sobel_x"),
        "size": Choice(3, SIZES),
        "padding": Choice(0, [0, 1, 2, 3]),
        "mode": Choice("zeros", ["zeros", "replicate", "reflect", "circular"]),
        "stride": Choice(1, [1, 2, 3]),
        "dilation": Choice(1, [1, 2, 3]),
        "row": Number(35, 0, 101),
        "column": Number(50, 0, 101),
        "zoom": Number(16, 1, 16),
    }


FIGURE = FigureDefinition(
    tables=duck_tables,
    state=_state,
    controls=(
        *("image", "file", "kernel", "kernel_size"),
        *("padding", "mode", "stride", "dilation", "play", "formula", "zoom"),
    ),
    panels={
        **STAGE_PANELS,
        "formula": Panel(
            "the output size, worked out", controls=("kernel_size", "padding", "stride", "dilation")
        ),
        "effect": EFFECT,
        "magnifier": Panel("the image, enlarged until it is numbers", ("zoom",), only_on_request=True),
        "borders": Panel("the image with each kind of padding", only_on_request=True),
        "places": Panel(
            "every place of the window along one row",
            ("kernel_size", "padding", "stride"),
            only_on_request=True,
        ),
    },
    measures={
        "sum": "the output pixel under the cursor",
        **KERNEL_MEASURES,
        "input_size": "the image's rows",
        "output_size": "the feature map's rows; 0 if the window does not fit",
        "size_change": "output_size − input_size",
        "kernel_size": "the kernel's rows",
        "span": "the rows from the window's first pixel to its last",
        "padding": "as set",
        "stride": "as set",
        "dilation": "as set",
    },
    credited=lambda settings: settings.images,
)
