"""Every image format through Pillow."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from typing import IO, TYPE_CHECKING

import cv2
import numpy as np
from PIL import Image, ImageOps

from gridlens.files import nclx
from gridlens.files.channels import as_rgb
from gridlens.files.filetypes import MAX_MEGAPIXELS, check_pages, check_size
from gridlens.shared.errors import GridlensError, InputError

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

    from gridlens.shared.evidence import Array

_ARRAY_MODES = ("L", "RGB", "RGBA", "F", "I", "I;16", "I;16L", "I;16B", "I;16N")
_BLOCK = 1 << 22
"""Bytes that are decoded at once. After each block, Pillow waits for other threads."""
_STRIP = 64


def decode(
    file: IO[bytes], format: str, page: int, keep_alpha: bool = False
) -> tuple[Array, bytes | None]:
    """The oriented RGB pixels and the colour profile of a page, counting from 1."""
    with _opened(file, format) as image:
        if page > 1:  # A HEIF file opens at its primary image, which need not be its first.
            image.seek(page - 1)
        is_cut_to_eight_bits = image.mode in ("RGB", "RGBA") and ";16" in str(image.tile)
        pixels, profile = _pixels(image, keep_alpha)
        if is_cut_to_eight_bits and _has_low_bits_only(image):
            return _at_full_depth(file, page), profile
        return pixels, profile


def _has_low_bits_only(image: Image.Image) -> bool:
    """Cameras and scanners store 10 to 14 bits in 16, of which Pillow keeps the upper 8."""
    bands = np.asarray(image.getextrema())
    has_transparency = bands[3:, 0].sum() < bands[3:, 1].sum()
    return bool(bands[:3].max() < 1 << (14 - 8)) and not has_transparency


def _at_full_depth(file: IO[bytes], page: int) -> Array:
    file.seek(0)
    data, flags = np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH
    _, [bgr] = cv2.imdecodemulti(data, flags, None, (page - 1, page))
    return as_rgb(bgr[..., ::-1])


def from_pillow(image: Image.Image, keep_alpha: bool = False) -> tuple[Array, bytes | None]:
    """Like `decode`, for the caller's own image, which is left as it is."""
    with _damage_reported(image.format or "image"):
        check_size(*image.size)
        return _pixels(image.copy(), keep_alpha)


def count_frames(file: IO[bytes], format: str) -> int:
    with _opened(file, format) as image:
        count = 1
        with suppress(EOFError):
            while True:
                image.seek(count)
                count += 1
                check_pages(count)
        return count


def to_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """Convert from a colour profile. One that cannot be used is ignored, as viewers do."""
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError, OSError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        target = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, target, outputMode="RGB") or image
    return image


@contextmanager
def _opened(file: IO[bytes], format: str) -> Iterator[ImageFile]:
    if format == "HEIF" and format not in Image.OPEN:
        _register_heif()
    if Image.MAX_IMAGE_PIXELS is not None:  # Pillow's own limit is lower than ours.
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_MEGAPIXELS * 1_000_000)
    file.seek(0)
    with _damage_reported(format), Image.open(file, formats=[format]) as image:
        image.decodermaxblock = _BLOCK
        yield image


def _register_heif() -> None:
    for plugin in ("pi_heif", "pillow_heif"):
        if find_spec(plugin):
            import_module(plugin).register_heif_opener()
            return
    raise InputError("HEIC needs a decoder: run `pip install pillow-heif`, or save it as JPEG")


@contextmanager
def _damage_reported(format: str) -> Iterator[None]:
    try:
        yield
    except (GridlensError, MemoryError):
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"the image passes the limit of {MAX_MEGAPIXELS} megapixels") from None
    except Exception as error:  # Decoders report damage with exceptions of almost any type.
        raise InputError(f"the {format} file is truncated or damaged") from error


def _pixels(image: Image.Image, keep_alpha: bool) -> tuple[Array, bytes | None]:
    check_size(*image.size)
    image.load()
    with suppress(Exception):  # Damaged EXIF data is no reason to refuse sound pixels.
        ImageOps.exif_transpose(image, in_place=True)
    profile, codes = image.info.get("icc_profile"), image.info.get("nclx_profile")
    if profile and image.mode in ("CMYK", "L"):
        image = to_srgb(image, profile)
        profile = None
    if image.has_transparency_data and not image.mode.startswith("I"):
        image = image if image.mode == "RGBA" else image.convert("RGBA")
    elif image.mode not in _ARRAY_MODES:
        image = image.convert("RGB")
    if codes and not profile:
        pixels = as_rgb(_array(image), keep_alpha=True)
        pixels = nclx.in_srgb(pixels, codes["color_primaries"], codes["transfer_characteristics"])
        return as_rgb(pixels, keep_alpha), None
    return as_rgb(_array(image), keep_alpha), profile


def _array(image: Image.Image) -> Array:
    """In strips, since Pillow makes two whole copies on the way."""
    like = np.asarray(image.crop((0, 0, image.width, 1)))
    pixels = np.empty((image.height, *like.shape[1:]), like.dtype)
    for top in range(0, image.height, _STRIP):
        strip = pixels[top : top + _STRIP]
        strip[:] = image.crop((0, top, image.width, top + len(strip)))
    return pixels
