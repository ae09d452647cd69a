"""Reading photos."""

import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from spatial_nlu.world.errors import InputError

MAX_PIXELS = 80_000_000


def read_photo(path: str | Path, upright: bool = True) -> Image.Image:
    """In RGB, and turned as a viewer would show it."""
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path) as opened,
        ):
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            photo = ImageOps.exif_transpose(opened) if upright else opened
            return (photo.point(lambda value: value / 257) if photo.mode == "I;16" else photo).convert("RGB")
    except Image.DecompressionBombError:
        raise InputError(f"{path}: larger than the limit of {MAX_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise InputError(f"{path}: not an image") from None
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or f"damaged or cut off: {error}"
        raise InputError(f"{path}: {cause}") from None
