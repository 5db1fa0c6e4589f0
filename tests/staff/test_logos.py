"""Logos as phones, scanners and editors save them, and the other fields of their form."""

import io
import random
import re
import struct

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from league import logos
from league.models import League
from players.registration import create_guest
from staff.models import Action


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def drawn(upload):
    return Image.open(io.BytesIO(logos.as_square_png(upload)))


def exif(*entries):
    """Each entry is a tag, a type, a count and four bytes."""
    table = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + table + bytes(4)


TURNED = (0x0112, 3, 1, b"\x06")


@pytest.mark.django_db
def test_a_phones_photo_is_scaled_and_set_upright(administrator):
    noise = Image.frombytes("L", (2016, 1512), random.Random(1).randbytes(2016 * 1512))
    photo = saved(noise.resize((6048, 4536), 0), "JPEG", quality=20, exif=exif(TURNED))
    assert len(photo) > 4 * 2**20
    page = administrator.send("league/", name="Owls", logo=SimpleUploadedFile("a.jpg", photo))
    assert "is saved" in page
    logo = Image.open(io.BytesIO(League.objects.get().logo))
    assert (logo.size, logo.getbbox(), logo.info) == ((512, 512), (64, 0, 448, 512), {})


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("tags", "is_turned"),
    [
        (exif(TURNED, (0x011A, 2, 4, b"odd")), True),  # a resolution in words
        (exif((0x0100, 2, 4, b"odd"), TURNED), True),
        (exif((0x0112, 2, 3, b"up")), False),
        (exif((0x0112, 3, 1, b"\x63")), False),
        (b"Exif\0\0II", False),
    ],
    ids=range(5),
)
def test_odd_exif_does_no_harm(kind, tags, is_turned):
    logo = drawn(saved(Image.new("RGB", (64, 32)), kind, exif=tags))
    assert logo.getbbox() == ((128, 0, 384, 512) if is_turned else (0, 128, 512, 384))


def test_sixteen_bit_grey_keeps_its_shades_and_its_transparency():
    image = Image.new("I;16", (512, 512), 0x4000)
    image.putpixel((0, 0), 0x8000)
    logo = drawn(saved(image, "PNG", transparency=0x8000))
    assert (logo.getpixel((256, 256)), logo.getpixel((0, 0))[3]) == ((64, 64, 64, 255), 0)


def test_a_logo_may_be_a_thin_line():
    assert drawn(saved(Image.new("RGB", (5000, 1)), "PNG")).size == (512, 512)


@pytest.mark.django_db
def test_a_line_break_counts_once(administrator):
    assert "is saved" in administrator.send("league/", name="Owls", welcome="a\r\n" * 499 + "ab")
    assert League.objects.get().welcome == "a\n" * 499 + "ab"
    assert "it has 1001" in administrator.send("league/", name="O", welcome="a\r\n" * 500 + "a")
    administrator.act("hide-player", create_guest(), reason="a\r\n" * 249 + "ab")
    assert Action.objects.latest("id").reason == "a\n" * 249 + "ab"


@pytest.mark.django_db
def test_with_no_logo_the_admin_has_the_apps_icon(administrator):
    [icon] = re.findall(r'<link rel="icon" href="(.*?)"', administrator.get("/admin/").text)
    assert icon.endswith("icon.svg")
